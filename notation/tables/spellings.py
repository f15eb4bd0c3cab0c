"""The spellings of letters, signs and functions, and the limits on an answer."""

import unicodedata

LIMITS = {
    "characters": 20_000,
    "brackets": 30,  # one inside another
    "height": 60,  # of the tree
    "word": 100,  # characters of names run together
    "digits": 60,
    "decades": 300,  # the exponent of 1e300
    "primes": 6,
    "lines": 200,
    "entries": 2_500,
    "splits": 6,  # of one word into names
    "bars": 6,  # that could either open or close
    "bounds": 12,  # of an inequality
}

# Marks in the plain spelling, to which every answer is reduced before it is parsed.
BREAK = "\x01"  # ends a word without being a space
FAULT = "\ufffd"
EULER = "ⅇ"
IMAGINARY = ("i", "j", "ⅈ")  # the last is for a problem that has taken both letters
BRACKETS = {"(": ")", "[": "]", "{": "}", "⟦": "⟧"}  # the last pair encloses a \frac

# Each letter by its name, which is Unicode's but for the b of lambda: "theta", "Theta".
GREEK: dict[str, str] = {}
for _letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ":
    _name = unicodedata.name(_letter).split()[-1].replace("LAMDA", "LAMBDA")
    GREEK[_name.title() if _letter.isupper() else _name.lower()] = _letter

CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")
_HYPERBOLIC = tuple(f"{name}h" for name in CIRCULAR)
INVERSES = {name: f"a{name}" for name in CIRCULAR + _HYPERBOLIC}
FUNCTIONS = {
    **{name: name for name in (*INVERSES, *INVERSES.values())},
    **{f"arc{name}": inverse for name, inverse in INVERSES.items()},
    **{f"ar{name}": INVERSES[name] for name in _HYPERBOLIC},
    **{name: name for name in ("exp", "ln", "log10", "sqrt", "abs")},
    **{"log": "ln", "log_10": "log10", "log_{10}": "log10", "cosec": "csc", "fabs": "abs"},
}
# These are no reserved words: a problem may have a value called sign or power.
MORE_FUNCTIONS = {
    **dict.fromkeys(("sgn", "signum"), "sign"),
    **dict.fromkeys(("log_2", "log_{2}"), "log2"),
    **dict.fromkeys(("log_e", "log_{e}"), "ln"),
}
# And these are functions only before a bracket, so that `log2` is still ln(2).
CALLED = {
    **{name: name for name in ("sign", "atan2", "atan2d", "log2", "pow", "hypot", "nthroot")},
    **{name: name for name in ("cbrt", "deg2rad", "rad2deg", "heaviside", "dirac")},
    **{f"{way}{name}d": f"{way}{name}d" for name in CIRCULAR for way in ("", "a")},
    **{"arctan2": "atan2", "power": "pow", "radians": "deg2rad", "absolute": "abs"},
    **dict.fromkeys(("Heaviside", "HeavisideTheta", "UnitStep", "unitstep", "step"), "heaviside"),
    **{"DiracDelta": "dirac", "Abs": "abs"},
}
# How many arguments a function takes, if not one.
ARGUMENTS = {
    **{name: [2] for name in ("pow", "atan2", "hypot", "nthroot")},
    **{name: [1, 2] for name in ("ln", "heaviside")},
}
# The functions that take degrees, and those that give them, each with its form in radians.
OF_DEGREES = {**{f"{name}d": name for name in CIRCULAR}, "deg2rad": "deg2rad"}
IN_DEGREES = {**{f"a{name}d": f"a{name}" for name in CIRCULAR}, "atan2d": "atan2"}
IN_DEGREES["rad2deg"] = "rad2deg"
POLAR = ("angle", "cis")  # words for ∠

# Undeclared, and before a bracket that has t in it.
SPARE_FUNCTIONS = {
    **dict.fromkeys(("u", "u_s", "u_{s}", "H"), "heaviside"),
    **dict.fromkeys(("delta", "δ"), "dirac"),
}
# Words that are never the imaginary unit times some names.
NOT_COMPLEX = [
    *("id", "idk", "if", "iff", "ii", "ill", "im", "imag", "img", "in", "inf", "int", "into"),
    *("is", "it", "its", "hi", "si", "anti", "multi", "semi", "jam", "jar", "job", "jump", "just"),
    *("adjust", "major"),
]

# What may follow a letter to make a time derivative of it.
RATES = {"'": 1, "dot": 1, "ddot": 2, "dddot": 3, "doubledot": 2, "double_dot": 2, "prime": 1}

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₕₖₗₘₙₚₛₜᵢᵣᵤᵥⱼᵦᵧᵨᵩ"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵃᵇᶜᵈᵉᵍᵏᵐᵗˣ"

# A character that is not here is decomposed (NFKD), and its pieces are looked up in turn.
CHARACTERS = {
    **dict.fromkeys("−–—‐‑‒﹣", "-"),
    **dict.fromkeys("·⋅∙•×∗✕⨯", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("′’‘´`ʹʼ\u0307˙", "'"),
    **dict.fromkeys('"″”“ʺ\u0308¨', "''"),
    **dict.fromkeys("‴\u20db", "'''"),
    **dict.fromkeys("°º˚∘◦ᵒ", "°"),
    **dict.fromkeys("≈≃≅≡", "="),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad\u2061\ufe0f\u200e\u200f", ""),
    **dict.fromkeys("\u2028\u2029\x0b\x0c\x85\r", "\n"),
    **dict.fromkeys("ℯⅇ", EULER),
    **dict.fromkeys("ⅈⅉ", IMAGINARY[-1]),
    **dict.fromkeys("∠∡∢", "∠"),
    **dict.fromkeys("≤⩽≦", "≤"),
    **dict.fromkeys("≥⩾≧", "≥"),
    **dict.fromkeys("∈∊", "∈"),
    **{
        "≠": "≠",
        "∪": "∪",
        "∞": "∞",
        "∧": " and ",
        "∨": " or ",
        "‖": "|",
        "∥": "∥",
        "℃": "°C",
        "℉": "°F",
    },
    # An accent makes another name.
    **{"\u0302": "_{hat}", "\u0303": "_{tilde}", "\u0304": "_{bar}", "\u0305": "_{bar}"},
    **{"\t": " ", "\u2062": BREAK, "ˆ": "^", "∣": "|", "∆": "Δ", "±": "±", "∓": "∓"},
    **{"↑": " up ", "↓": " down ", "←": " left ", "→": " right ", "∫": " int "},
    **dict.fromkeys("①②③④⑤⑥⑦⑧⑨", FAULT),  # a line's number is no factor
    **{"↺": " ccw ", "↻": " cw "},
    # Word's linear format: unseen brackets, and the marks of a matrix and of stacked equations.
    **{"〖": "{", "〗": "}", "■": "■", "█": "█", "┤": ""},
    **{"√": f"{BREAK}sqrt{BREAK}", "⟨": "(", "⟩": ")", "ɸ": "φ", "ɵ": "θ"},
    **{
        character: f"⟦{fraction}⟧"
        for character, fraction in zip(
            "½⅓⅔¼¾⅕⅙⅛", ["1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "1/6", "1/8"], strict=True
        )
    },
}

_VARIANTS = ("epsilon", "theta", "phi", "rho", "kappa")
_LAYOUT = (
    "displaystyle textstyle scriptstyle limits nonumber notag rm it bf hline ! left right mleft "
    "mright middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr ( ) [ ]"
)
# LaTeX commands without arguments.
COMMANDS = {
    **GREEK,
    **{f"var{name}": GREEK[name] for name in _VARIANTS},
    **{name: f"{BREAK}{name}" for name in (*FUNCTIONS, "sgn", "sign", "cis") if name.isalpha()},
    **dict.fromkeys(("le", "leq", "leqslant", "leqq"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant", "geqq"), "≥"),
    **{"lt": "<", "gt": ">", "ne": "≠", "neq": "≠", "in": "∈", "cup": "∪", "infty": "∞"},
    **{"land": " and ", "wedge": " and ", "lor": " or ", "parallel": "∥", "vee": " or "},
    **{"angle": "∠", "measuredangle": "∠", "celsius": "°C", "degreeCelsius": "°C"},
    **dict.fromkeys(_LAYOUT.split(), ""),
    **dict.fromkeys((",", ";", ":", " ", ">", "\n", "space", "thinspace", "enspace"), " "),
    **dict.fromkeys(("cdot", "cdotp", "times", "ast", "bullet"), "*"),
    **dict.fromkeys(("approx", "simeq", "equiv", "cong", "coloneqq"), "="),
    **dict.fromkeys(("circ", "degree", "deg", "textdegree"), "°"),
    **dict.fromkeys(("vert", "mid", "Vert"), "|"),
    **dict.fromkeys(("top", "intercal"), "T"),
    **dict.fromkeys(("newline", "cr"), "\n"),
    **{"div": "/", "slash": "/", "pm": "±", "mp": "∓", "%": "%", "_": "_", "ell": "l"},
    **{"prime": "'", "doubleprime": "''", "{": "{", "}": "}", "lbrace": "{", "rbrace": "}"},
    **{"lbrack": "[", "rbrack": "]", "lparen": "(", "rparen": ")", "langle": "(", "rangle": ")"},
    **{"lvert": f"{BREAK}abs(", "rvert": ")", "sim": "~", "surd": f"{BREAK}sqrt{BREAK}"},
    **{f"{way}arrow": f" {way} " for way in ("up", "down", "left", "right")},
    **{"circlearrowleft": " ccw ", "circlearrowright": " cw ", "int": " int "},
    **{"differentialD": "d", "exponentialE": EULER, "imaginaryI": "i", "imaginaryJ": "j"},
}
# LaTeX commands with arguments. #1 and #2 stand for the arguments.
MACROS = {
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"), "⟦{#1}/{#2}⟧"),
    **dict.fromkeys(
        [
            "mathrm",
            "text",
            "textrm",
            "textit",
            "textbf",
            "textnormal",
            "mathit",
            "mathbf",
            "mathsf",
            "mathtt",
            "mathnormal",
            "boldsymbol",
            "bm",
            "mbox",
            "si",
            "unit",
            "num",
            "vec",
            "underline",
        ],
        "#1",
    ),
    **dict.fromkeys(("hspace", "label", "tag", "phantom", "color"), " #0"),
    **dict.fromkeys(("SI", "qty"), "#1 #2"),
    **{"operatorname": f"{BREAK}#1", "sqrt": BREAK + "sqrt{#1}", "abs": BREAK + "abs{#1}"},
    **{"dot": "#1'", "ddot": "#1''", "dddot": "#1'''", "boxed": "{#1}", "fbox": "{#1}"},
    **{accent: f"#1_{{{accent}}}" for accent in ("bar", "hat", "tilde")},
    **{"overline": "#1_{bar}", "widehat": "#1_{hat}", "widetilde": "#1_{tilde}", "phase": "∠#1"},
    **{"displaylines": "#1", "textcolor": "#2", "binom": "[{#1};{#2}]"},
}
ROOT = "{{#2}^{1/{#1}}}"  # \sqrt[#1]{#2}
MATRIX_ENVIRONMENTS = ["bmatrix", "pmatrix", "Bmatrix", "matrix", "smallmatrix", "array"]
LINE_ENVIRONMENTS = [
    "aligned",
    "align",
    "alignat",
    "cases",
    "dcases",
    "gather",
    "gathered",
    "equation",
    "split",
    "eqnarray",
    "multline",
    "displaymath",
]

_NAME = r"[A-Za-zΑ-ω][A-Za-zΑ-ω0-9_]*"
_OF_TIME = rf"({_NAME})(?:\(t\))?"
_DIFF = rf"\b(?:diff|Derivative)\({_OF_TIME}"
_TWICE = r"(?:(?:t, ?)?2|t, ?t|\(t, ?2\))\)"
_FLOAT = r"[0-9]{1,20}(?:\.[0-9]{1,20})?(?:e[-+][0-9]{1,3})?"
_ANGLE_SIGN = "|".join(("∠", *POLAR))
_ANGLE = r" ?(?:-?[0-9.]{1,20} ?(?:°|deg(?:rees?)?\b)|\([^()]{1,20}\))"
OPERAND = r"[(⟦{1]|s?[A-Za-z](?![A-Za-z])|s?[RLZ][A-Za-z]{1,2}(?![A-Za-z])"  # after || or //
IMPEDANCES = "RLZs"  # one of these letters begins a name in whatever adds as reciprocals
_SUBSCRIPT = r"(_\{[^{}]{0,40}\}|_[A-Za-zΑ-ω0-9])"

# Each is a pattern; what its matches become, with #1 and #2 for its groups; and a cue, without
# which in the text the pattern cannot match and is not tried.
BEFORE_LATEX = [
    (r"\\left *\|", r"\lvert ", "|"),
    (r"\\right *\|", r"\rvert ", "|"),
    (r"\\left *(?:\\\{|\\lbrace)(?= *\\begin[\s\S]{0,4000}?\\right *\.)", "", r"\begin"),
    (r"\\(?:left|right) *\.", "", "."),
    # MathLive leaves the d of dx/dt outside
    (r"\\differentialD *\\frac\{", r"\frac{d", r"\differentialD"),
    (r"\{,\}", ",", "{,}"),
    (r"\$\$ *\$\$|\$ +\$|\\\] *\\\[|\\\) *\\\(", r"\quad ", ""),  # one formula after another
    (r"_\\(max|min)|_\{\\(max|min)\}", "_{#1#2}", r"\m"),
    (r"(\\begin\{(?:array|alignat\*?)\}) *\{[lcr| 1-9]{1,40}\}", "#1", r"\begin"),
    (r"(\\begin\{[A-Za-z]{0,5}matrix\*\})\[[lcr]\]", "#1", "*}"),
    (r"\\\\ *\[[0-9.]{1,6}[a-z]{2}\]", "\\\\", "\\\\"),
]
# What may stand before a variable for its deviation, longest first, by the name that it spells.
DEVIATIONS = {
    **{"delta_": "delta", "delta": "delta", "δ": "delta"},
    **{"Delta_": "Delta", "Delta": "Delta", "Δ": "Delta"},
    "d": "d",
}
AFTER_LATEX = [
    (r"(?<![A-Za-z])(?:np|numpy|math)\.degrees(?=\()", BREAK + "rad2deg", ".degrees"),
    (r"(?<![A-Za-z])(?:np|numpy|math|cmath|sympy|sp|sym)\.e(?![A-Za-z])", EULER, ".e"),
    (r"(?<![A-Za-z])(?:np|numpy|math|cmath|sympy|sp|sym)\.(?=[A-Za-z])", BREAK, "."),
    # A product entry by entry must not pass for a product of matrices.
    (r"(?<=\]) ?\.\*(?= ?\[)|(?<=\]\)) ?\*(?= ?\x01?array)", FAULT, "]"),
    # SymPy makes a column of it
    (r"(?<![A-Za-z])Matrix\((\[[^\[\];]{1,2000}\])\)", "(#1')", "Matrix"),
    (r"(?<![A-Za-z])(?:as)?array ?\(", "(", "array"),
    (r"(?<![A-Za-z])[Mm]atrix ?\(", "(", "atrix"),
    (r"(?<=\]), ?dtype ?= ?\x01?float(?:64)?", "", "dtype"),
    (r"■8?(?=\()", "", "■"),
    (r"\{?█(?=\()", "", "█"),
    (r"&(?= ?=)", "", "&"),
    (r"(?<=[^ ]) ?&(?= ?[^ ])", ", ", "&"),
    (r"(?<=[^ =\[(])@(?=[^@)]{1,2000}[@)])", ";", "@"),
    (r"_\(([A-Za-zΑ-ω0-9,]{1,20}) ?\)", "_{#1}", "_("),
    (r"(?:\(t\))?\.diff\(t?\)", "'", ".diff"),
    (r"(?:\(t\))?\.diff\(" + _TWICE, "''", ".diff"),
    (_DIFF + r"(?:, ?t)?\)", "(#1')", "i"),
    (_DIFF + ", ?" + _TWICE, "(#1'')", ","),
    (rf"(?<![A-Za-zΑ-ω0-9_])dot\(({_NAME})\)", "#1'", "dot("),
    (rf"(?<![A-Za-zΑ-ω0-9_])ddot\(({_NAME})\)", "#1''", "dot("),
    (r"\b(d2?[A-Za-zΑ-ω][A-Za-z0-9_]{0,12}?)_?(dt2?)\b", "#1/#2", "dt"),  # dxdt
    (r"\.\.\. {0,80}(?:\n|$)", " ", "..."),
    (r"\.(?=[*/^'])", "", "."),
    # NumPy prints [-1.+2.j -1.-2.j].
    (r"(?<=[0-9])\.(?=(?:[-+][-+0-9.e]{1,40})?j(?![A-Za-z]))", "", "j"),
    (rf"(?<=[0-9]j) +(?=-?{_FLOAT} {{0,9}}[-+]{_FLOAT}j[-+0-9.ej \n]{{0,400}}\])", ", ", "j "),
    (r"<=(?!>)|=<", "≤", "<"),
    (r"(?<![-=<])>=", "≥", ">="),
    (r"!=", "≠", "!="),
    (r"\*\*", "^", "**"),
    (r"==|:=|~=(?= ?[0-9])", "=", "="),
    (r"\^ ?\{ ?('{1,6}) ?\}|\^ ?('{1,6})", "#1#2", "^"),
    (r"\^\{('{1,6}) ?([0-9])\}", "#1^{#2}", "^{'"),
    (r"(?<=\{)\{ ?d\}", "d", "d}"),
    (r"(?<=d)\{t\}", "t", "d{t}"),
    (r"(?<=/)\(dt\)(?=\^)", "dt", "(dt)"),
    (r"(?<=/)([({]?) ?d t(?![a-z])", "#1dt", "d t"),
    (r"(?:\{\})?\^ ?(?:\{ ?° ?\}|°)|(?<=[0-9])\^(?:o|\{o\})(?![A-Za-z])", "°", "^"),
    (r"_\{([^{}']{1,40})('{1,6})\}", "_{#1}#2", "_{"),  # MathLive puts the prime of x_1' below
    (r"(\^\{[^{}]{1,40}\}|\^[0-9])" + _SUBSCRIPT, "#2#1", "_"),
    # MathType writes {x}_{1}, and SymPy x{(t)}.
    (r"(?<![\^_/⟦])\{([A-Za-zΑ-ω]'{0,6})\}(?=_|\(t\))", BREAK + "#1", "{"),
    (r"(?<=[A-Za-zΑ-ω0-9}'])\{\(t ?\)\}", "(t)", "{(t"),
    (r"(?<=[A-Za-zΑ-ω0-9}])[ -](?:double[ -]dot|ddot|dot dot)(?![A-Za-z])", "''", "dot"),
    (r"(?<=[A-Za-zΑ-ω0-9}])[ -]dot(?![A-Za-z])", "'", "dot"),
    (r"(Δ|Delta) (?=[A-Za-zΑ-ω])", "#1", " "),
    (r"\+/-|\(\+-\)", "±", "+"),
    (r"-/\+", "∓", "-/+"),
    (r"\bplus(?: or |/| )minus\b", "±", "plus"),
    # Bars that touch, as in |a||b|, have a lone one after them. A comment begins with a word.
    (rf"(?<=[A-Za-z0-9)}}⟧]) ?(?:\|\|(?![^|\n]{{0,200}}\|(?!\|))|//) ?(?={OPERAND})", "∥", ""),
    (r"(?<=[0-9 ])/_(?= ?-?[0-9])", "∠", "/_"),
    (r"\^(-?[ij] ?[0-9.]{1,20} ?°)", "^(#1)", "°"),
    # An angle in brackets is in radians. A unit that stands before the angle goes after it.
    (rf"({_ANGLE_SIGN}) ?\(?([-0-9.πpi/* ]{{0,19}}[0-9πi])\)? ?rad(?:ians?)?\b", "#1(#2)", "rad"),
    (rf"(?<=[0-9]) ?([kmμu]?[VANmΩ]|k?ohms?) ?(∠{_ANGLE})", "#2 #1", "∠"),
    (rf"(?<=[0-9]) ?([kmμu]?[VANmΩ]|k?ohms?) (angle{_ANGLE})", " #2 #1", " angle"),
    (r"(?<=\bint) {0,3}_\{?0\}? ?\^\{?t\}?", "", "int"),  # an integrator's limits
]
