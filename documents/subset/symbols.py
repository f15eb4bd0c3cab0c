"""The commands of the subset."""

from dashpot.documents.subset.nodes import Atom, Role


def _pairs(listing: str) -> dict[str, str]:
    words = listing.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_SYMBOLS: dict[Role, str] = {
    "letter": """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ
        vartheta ϑ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ
        varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω ell ℓ imath ı jmath ȷ""",
    "ordinary": """Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ
        Omega Ω infty ∞ partial ∂ nabla ∇ hbar ℏ prime ′ angle ∠ triangle △ square □ forall ∀
        exists ∃ neg ¬ emptyset ∅ varnothing ∅ Re ℜ Im ℑ top ⊤ bot ⊥ ldots … dots … cdots ⋯
        vdots ⋮ ddots ⋱ checkmark ✓ vert | Vert ‖ | ‖ backslash \\ % % # # & & $ $ _ _""",
    "binary": """pm ± mp ∓ times × cdot ⋅ div ÷ ast ∗ star ⋆ circ ∘ bullet ∙ oplus ⊕ ominus ⊖
        otimes ⊗ odot ⊙ cap ∩ cup ∪ wedge ∧ land ∧ vee ∨ lor ∨ setminus ∖ dagger †""",
    "relation": """le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃
        cong ≅ equiv ≡ propto ∝ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ doteq ≐ triangleq ≜ in ∈ notin ∉
        subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ perp ⟂ parallel ∥ mid ∣ to → rightarrow →
        leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔
        longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹
        Longleftarrow ⟸ Longleftrightarrow ⟺ implies ⟹ impliedby ⟸ iff ⟺ mapsto ↦ uparrow ↑
        downarrow ↓ updownarrow ↕ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ circlearrowleft ↺
        circlearrowright ↻ curvearrowleft ↶ curvearrowright ↷ therefore ∴ because ∵""",
    "open": "{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖",
    "close": "} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖",
    "punctuation": "colon :",
    "large": "sum ∑ prod ∏ int ∫ iint ∬ iiint ∭ oint ∮",
}
_WORDS: dict[Role, str] = {
    "function": """sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp ln log lg
        arg deg dim ker""",
    "limit": "lim max min sup inf det gcd",
}
_KEYBOARD: dict[Role, str] = {
    "ordinary": "./|!?@",
    "binary": "+",
    "relation": "=<>:",
    "open": "([",
    "close": ")]",
    "punctuation": ",;",
}

COMMANDS = {
    f"\\{name}": Atom(character, role, f"\\{name}")
    for role, listing in _SYMBOLS.items()
    for name, character in _pairs(listing).items()
} | {
    f"\\{name}": Atom(name, role, f"\\{name}")
    for role, listing in _WORDS.items()
    for name in listing.split()
}
# Reversed, so that the first command for a character is the one that spells it.
CHARACTERS = {atom.text: atom for atom in reversed(COMMANDS.values()) if not atom.text.isascii()}
CHARACTERS |= {key: Atom(key, role, key) for role, keys in _KEYBOARD.items() for key in keys}
CHARACTERS |= {
    "-": Atom("−", "binary", "-"),
    "−": Atom("−", "binary", "-"),
    "*": Atom("∗", "binary", "*"),
    "°": Atom("°", "ordinary", r"\text{\textdegree}"),
    "·": COMMANDS[r"\cdot"],
    "µ": COMMANDS[r"\mu"],
    "\N{OHM SIGN}": COMMANDS[r"\Omega"],
    "%": COMMANDS[r"\%"],
    "#": COMMANDS[r"\#"],
}
COMMANDS |= {r"\degree": CHARACTERS["°"], r"\lt": CHARACTERS["<"], r"\gt": CHARACTERS[">"]}
PRIME = COMMANDS[r"\prime"]

FENCES = {
    "": ".", "(": "(", ")": ")", "[": "[", "]": "]", "{": r"\{", "}": r"\}", "|": "|", "‖": r"\|",
    "⟨": r"\langle", "⟩": r"\rangle", "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil",
    "⌉": r"\rceil", "/": "/",
}  # fmt: skip
BIG_SIZES = ("middle", "big", "Big", "bigg", "Bigg")
MATRICES = {
    "matrix": ("", ""), "smallmatrix": ("", ""), "pmatrix": ("(", ")"), "bmatrix": ("[", "]"),
    "Bmatrix": ("{", "}"), "vmatrix": ("|", "|"), "Vmatrix": ("‖", "‖"),
}  # fmt: skip
SPACES = {
    r"\,": 1 / 6, r"\:": 2 / 9, r"\>": 2 / 9, r"\;": 5 / 18, r"\!": -1 / 6, "\\ ": 1 / 3,
    "~": 1 / 3, "\\\n": 1 / 3, r"\thinspace": 1 / 6, r"\enspace": 0.5, r"\quad": 1.0,
    r"\qquad": 2.0,
}  # fmt: skip

# Each accent's combining character.
ACCENTS = {
    "dot": "\u0307", "ddot": "\u0308", "dddot": "\u20db", "hat": "\u0302", "widehat": "\u0302",
    "bar": "\u0304", "tilde": "\u0303", "widetilde": "\u0303", "vec": "\u20d7",
    "overrightarrow": "\u20d7", "check": "\u030c", "breve": "\u0306",
}  # fmt: skip
FACES = ("mathrm", "mathbf", "mathit", "mathsf", "mathtt", "mathcal", "mathbb", "boldsymbol")
CLASSES = ("mathord", "mathbin", "mathrel", "mathop")
SIZES = ("displaystyle", "textstyle", "scriptstyle")
PHANTOMS = ("phantom", "hphantom", "vphantom")
STROKES = ("cancel", "bcancel", "xcancel")
BRACES = ("underbrace", "overbrace")
MARKS = frozenset(
    (*ACCENTS, *FACES, *CLASSES, *PHANTOMS, *STROKES, *BRACES, "boxed", "overline", "underline")
)
PAIRS = frozenset(("frac", "dfrac", "tfrac", "binom", "overset", "underset", "cancelto"))
SYNONYMS = _pairs(
    r"""\bm \boldsymbol \pmb \boldsymbol \mathscr \mathcal \cfrac \dfrac \stackrel \overset
    \dbinom \binom \tbinom \binom \dotsc \ldots \dotsb \cdots"""
)
COLORS = _pairs(
    """red #B3261E blue #1F4E9E green #1E7B34 orange #B85C00 purple #6A3D9A gray #666666
    black #000000"""
)

TEXT_IN_MATHS = {
    r"\text": "", r"\textrm": "", r"\textnormal": "", r"\textup": "", r"\mbox": "",
    r"\textbf": "bold", r"\textit": "italic", r"\emph": "italic", r"\texttt": "code",
}  # fmt: skip
TEXT_STYLES = TEXT_IN_MATHS | {
    r"\textsl": "italic", r"\underline": "underline", r"\textsuperscript": "superscript",
    r"\textsubscript": "subscript",
}  # fmt: skip
TEXT_SWITCHES = _pairs(
    r"\bfseries bold \bf bold \itshape italic \it italic \em italic \ttfamily code \tt code"
)
TEXT_SYMBOLS = _pairs(
    r"""\% % \& & \# # \_ _ \$ $ \{ { \} } \ldots … \dots … \textellipsis … \textdegree °
    \degree ° \textbackslash \ \textasciitilde ~ \textasciicircum ^ \textless < \textgreater >
    \textbar | \textendash – \textemdash — \textquotesingle ' \textquotedbl " \textbullet •
    \textmu µ \texttimes × \textpm ± \S § \P ¶ \dag † \copyright © \pounds £ \ss ß \ae æ \AE Æ
    \oe œ \OE Œ \o ø \O Ø \aa å \AA Å \l ł \L Ł \i ı \LaTeX LaTeX \TeX TeX \checkmark ✓"""
) | {
    "\\ ": " ", "\\\n": " ", r"\,": "\u202f", r"\thinspace": "\u202f", r"\;": " ", r"\:": " ",
    r"\enspace": "\u2002", r"\quad": "\u2003", r"\qquad": "\u2003\u2003", "~": "\u00a0",
    # These only advise TeX on spacing and hyphens.
    r"\-": "", r"\/": "", r"\@": "", r"\noindent": "",
}  # fmt: skip
TEXT_ACCENTS = {
    r"\'": "\u0301", r"\`": "\u0300", r"\^": "\u0302", r"\"": "\u0308", r"\~": "\u0303",
    r"\=": "\u0304", r"\.": "\u0307", r"\c": "\u0327", r"\v": "\u030c", r"\u": "\u0306",
    r"\H": "\u030b", r"\r": "\u030a", r"\k": "\u0328",
}  # fmt: skip
SUPERSCRIPTS = dict(zip("0123456789+−=()niT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True))
