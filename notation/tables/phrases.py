"""Customary phrases of one kind of answer, and the plain syntax that each is turned into.

A part's form lists the groups that apply to it. The rules of a group are applied in order to the
answer as it was typed, and `$1` stands for what a pattern's first group matched.
"""

_GIVES = r"(?= {0,3}(?:[=≈:]|\\approx))"
_AT = r"(?: ?\([^()=]{1,16}\))?"
_TRANSFER = rf"(?:[GHT]|[A-Z]\w{{0,4}}{_AT}/[A-Z]\w{{0,4}}){_AT}"
_ANGLE = r"([0-9.]{1,12} ?(?:°|deg(?:rees)?|rad(?:ians)?))"
_BY = r"(?:s|g?ing)?(?: behind)?(?: the input)?(?: by| of| ?[=:]) ?"
_FOR = r"[ ,]{0,4}\(?(?:\b(?:for|if|when|where|with) {1,3})?"
_AND_SO_ON = r"(?:, ?[0-9]){0,4},? ?(?:\.{2,3}|…|\\l?dots|etc\.?)?"
_THEN = r"[ ,;.\n]{0,6}(?:(?:and|or|but) )?(?:[ab]_?\{?n\}? ?=)?"
_WHERE = {"odd": "(1 - (-1)^n)/2", "even": "(1 + (-1)^n)/2"}


def _parity(name: str, first: str) -> tuple[str, str]:
    words = rf"\bn {{1,3}}(?:is |= ?)?{name}\b|\b(?:all )?{name}\b(?: (?:values of )?n\b)?"
    return rf"{_FOR}(?:{words}|\bn ?= ?{first}{_AND_SO_ON})(?: only)?\)?", f"@{name}"


def _cases(first: str, second: str) -> tuple[str, str]:
    pattern = rf"=(?: ?\{{)?{_CASE}@{first}{_THEN}{_CASE}@(?:{second}|else)(?: ?\}})?"
    return pattern, f"= ($1)*{_WHERE[first]} + ($2)*{_WHERE[second]}"


_UNIT = (
    r"[VANWKmC]|[Vv]olts?|[Aa]mp(?:ere)?s?|met(?:er|re)s?|rad(?:ians?)?|(?:m|rad|m\^3)/s(?:\^2)?"
    r"|N[ *·]?m|(?:°|deg) ?[CF]"
)
_CASE = rf" {{0,3}}([^=;@\n]{{1,200}}?)(?: (?:{_UNIT}))?"
_LAST = r"(?=[ $.]{0,9}(?:[;\n]|$))"
_NUMBER = r"[0-9.]{1,12}(?:[eE]-?[0-9]{1,2})?"
_PREFIXES = {"m": "/1000", "c": "/100", "[uµμ]": "/1000000", "k": "*1000"}
_PREFIXED = r"(?:[VANW]|m(?:/s(?:\^2)?)?|rad(?:/s)?)"
_ANY_UNIT = rf"(?:[mcuµμk]{_PREFIXED}|{_UNIT})"
# A number that starts a term, and what may follow its unit: 2 m - (3 m) exp(-t).
_SIZE = rf"((?:^|[-+−=≈]) ?\(?{_NUMBER}) ?"
_OF_A_TERM = r"(?= [-+−] |\)? ?[*·]? ?(?:e\^|\\?(?:exp|sin|cos)|[(\[]1 ?[-+−]))"
_RATIO_UNIT = r"(?: ?[A-Za-z][A-Za-z/*()^0-9]{0,14})?"
_PERCENT = r"(?:\\?%|\b[Pp]er ?cent(?:age)?)"
_BAND = r"(?:2 ?\\?%)"
# A gain that is given in both ways is judged by the first.
_BOTH_WAYS = [
    (r"(= ?[0-9][^=;,\n(B]{0,24}?),? or (-?[0-9.]{1,12} ?dB)", "$1 ($2)"),
    (r"(dB),? or ([0-9][-0-9.e]{0,14}(?: [A-Za-z/]{1,8})?)(?=[;,\n]|$)", "$1 ($2)"),
]


def _scaled(prefix: str, factor: str) -> list[tuple[str, str]]:
    """A unit such as mA, after the whole formula, or else after the number of each term."""
    unit = prefix + _PREFIXED
    return [
        (rf"{_SIZE}{unit}{_OF_A_TERM}(?=[^=≈;\n]{{1,400}} {unit}{_LAST})", "$1"),
        (rf"(^|[=≈:;\n])([^=≈:;\n]+) {unit}{_LAST}", f"$1($2){factor}"),
        (rf"{_SIZE}{unit}{_OF_A_TERM}", f"$1{factor}*1"),
    ]


PHRASES = {
    "gain": [
        *_BOTH_WAYS,
        (rf"\|{_TRANSFER}\|_?\{{?dB\}}? ?= ?([-−]?{_NUMBER})(?= *(?:[;,\n]|$))", "gain = $1 dB"),
        (rf"(?:20 ?\\?log(?:_?\{{?10\}}?)? ?)?\|{_TRANSFER}\|(?:_?\{{?dB\}}?)?{_GIVES}", "gain"),
        (rf"(?:∠|\\angle|\bangle|\barg|\bphase) ?(?:{_TRANSFER}|\({_TRANSFER}\)){_GIVES}", "phase"),
        (rf"(?:∠|\\angle){_GIVES}", "phase"),
        (r"\b[Pp]hase (?:angle|shift)\b", "phase"),
        (rf"\b(?:[Pp]hase )?[Ll]ag{_BY}{_ANGLE}", "phase = -$1"),
        (rf"\b(?:[Pp]hase )?[Ll]ead{_BY}{_ANGLE}", "phase = $1"),
        (r"\b(?:attenuated|amplified) to ", "gain = "),
        (rf"= ?{_ANGLE} \(?lag(?:ging)?\b\)?", "= -$1"),
        (rf"{_ANGLE} \(?(?:lag(?:ging)?|lead(?:ing)?)\b\)?", "$1"),
        (  # a phasor that ends the answer gives both
            rf"^(?![\s\S]*(?:[Gg]ain|[Pp]hase))([\s\S]*\n)?(?:[^\n]*[=≈])?[ $]*([-−]?{_NUMBER}"
            rf"{_RATIO_UNIT}) ?(?:∠|\\angle) ?\(?([-+−]? ?{_NUMBER} ?(?:°|\^\{{?\\circ\}}?"
            rf"|deg(?:rees)?|rad)?)\)?({_RATIO_UNIT})[ $.\n]*$",
            "$1gain = $2$4; phase = $3",
        ),
    ],
    "step": [
        (rf"{_PERCENT} ?(?:O\.?S\.?|[Oo]vershoot){_GIVES}", "overshoot"),
        (rf"\b(?:OS|[Oo]vershoot) ?\(?\\?%\)?{_GIVES}", "overshoot"),
        (r"\bP\.O\.|\b(?:[Mm]ax(?:imum)?|[Pp]eak) overshoot", "overshoot"),
        (rf"(^|[;,\n] ?){_BAND} (?=[Ss]ettling)", "$1"),
        (rf"(?: ?\({_BAND}\)|, ?{_BAND}(?=\}}))(?=\}}? ?[=≈:])", ""),
        (r"\b[Tt]ime (?:to|of)(?: the)?(?: first)? peak\b", "peak_time"),
        (r"\b([Pp]eak|[Rr]ise|[Ss]ettling) [Tt]ime\b", "$1_time"),
        (r"\b[Tt]ime [Cc]onstant\b", "time_constant"),
        (rf"\b(?:[Ff]inal|[Ss]teady[ -][Ss]tate)(?: [Vv]alue| rise| change)?{_GIVES}", "final"),
        (rf"\b(?![eu])\w{{1,10}}\((?:∞|inf|\\infty)\){_GIVES}", "final"),
    ],
    "margin": [
        *_BOTH_WAYS,
        (r"\b([GP])\.M\.", "$1M"),
        (r"\b([Gg]ain|[Pp]hase)[ _-][Mm]argin (?:is\b|=) ?", "$1_margin = "),
        (r"\b([Gg]ain|[Pp]hase)[ -][Mm]argin\b", "$1_margin"),
        (r"^ *(∞|inf[a-z]{0,5}|none)(?=[,;\n])", "gain_margin = $1"),
    ],
    "infinite": [
        (r"(?: is|→|->|\\to) {0,3}(?=-?(?:∞|\\infty|infinit[ey]\b|inf\b))", " = "),
        (r"= *infinit[ey]\b", "= ∞"),
    ],
    "all gains": [
        (
            r"^ *(?:(?:[Ss]table )?(?:[Ff]or )?(?:[Aa]ll|[Aa]ny|[Ee]very)(?: positive)?"
            r"(?: values? of)?(?: gains?| values?| [Kk]\w{0,9})?|[Aa]lways(?: stable)?)\.? *$",
            "(0, inf)",
        )
    ],
    "response": [
        (r"([)\]}*·t] ?)1 ?\(t\)", "$1 heaviside(t)"),
        # The input of a given model is called u, and so is the unit step.
        (
            r"(?<![A-Za-su-z_\\])(?:u(?:_?\{?[s0]\}?)?|H) ?\((t(?: ?- ?[0-9.]{1,12})?)\)(?! ?=)",
            " heaviside($1)",
        ),
        (rf"{_FOR}(?:all )?\bt ?(?:>=?|≥|\\geq?) ?0(?![0-9.]*[1-9])\)?\.? *$", ""),
        (r"([0-9]) ?rad(?:ians)?(?= ?[)}])", "$1"),
        # A unit gets one spelling. It is then taken off, since it may also be a symbol, as m is.
        (r"(?:\{\})?\^\{?\\circ\}? ?(?:\\(?:text|mathrm)\{([CF])\}|([CF])\b)", " °$1$2"),
        (rf"\\(?:text|mathrm)\{{ ?({_ANY_UNIT})\}}", " $1"),
        (rf"(?:\\[,; ]|~| ){{1,4}}(?={_ANY_UNIT}(?![A-Za-z]))", " "),
        (rf" (?:in |[(\[](?:in )?)({_ANY_UNIT})[)\]]?{_LAST}", " $1"),
        (rf"([)\]])({_ANY_UNIT}){_LAST}", "$1 $2"),
        (rf"\$ ({_ANY_UNIT}){_LAST}", " $1"),
        (rf"((?:τ|tau) ?= ?{_NUMBER}) ?ms\b", "$1/1000"),
        (rf"((?:τ|tau) ?= ?{_NUMBER}) ?s(?:ec(?:onds)?)?\b", "$1"),
    ],
    "prefix": [rule for prefix, factor in _PREFIXES.items() for rule in _scaled(prefix, factor)],
    "unit": [
        (rf"([-0-9t)\]}}]) {_ANY_UNIT}{_LAST}", "$1"),
        (rf"{_SIZE}{_ANY_UNIT}{_OF_A_TERM}", "$1"),
    ],
    "transform": [(rf"([0-9)\]}}]) (?:m|(?:{_UNIT})[*·]s){_LAST}", "$1")],
    "coefficient": [
        (r"\\(?:begin|end)\{cases\}|\\q?quad|&", " "),
        (r"\\\\", ", "),
        (r"\\(?:text|mathrm)\{([a-z ]{1,20})\}", " $1 "),
        (r"\bzero\b", "0"),
        (r"(cos|sin) ?(n ?(?:π|\\?pi)|(?:π|\\?pi) ?n)(?![ *]*[/A-Za-z]\b)", "$1($2)"),
        (rf"{_FOR}(?:\b(?:all|every) n\b|\bn ?(?:>=|≥) ?1\b|\bn ?= ?1, ?2{_AND_SO_ON})\)?", ""),
        _parity("odd", "1, ?3"),
        _parity("even", "2, ?4"),
        (r"[ ,]{0,4}\(?\b(?:otherwise|else)\b\)?(?! {0,3}[-0-9(])", "@else"),
        (r"\b(?:otherwise|else) {1,3}0(?![0-9.])", "0@else"),
        (r"(@odd|@even) ?=([^=;,@\n]{1,200})", " =$2$1"),
        _cases("odd", "even"),
        _cases("even", "odd"),
        (rf"([ab]_?n ?=[^=;\n]{{0,200}}[0-9n)]) (?:{_UNIT})(?=[,;\n]|$)", "$1"),
        *((rf"={_CASE}@{name}", f"= ($1)*{factor}") for name, factor in _WHERE.items()),
    ],
}
