"""Blank out Markdown, numbering, ornaments and the prompts of programs.

Each character keeps its place, so that a message still points at what was typed.
"""

import re
import unicodedata

from dashpot.notation.finding.text import code, tables
from dashpot.notation.finding.text.decimals import with_points
from dashpot.notation.finding.text.edits import blanks, changed

_LINE = r"(?m)^[ \t]*"
_TAG = r"(?:[Ee]q(?:n|uation)?\.? ?)?(?:\d|[IV]{1,3}|i{1,3}|iv)"
# The groups of each are blanked.
_MARKS = (
    rf"{_LINE}(```.*|~~~.*|[-=_*]{{3,}}[ \t]*$|(?:syms|import|from \w+ import|clc|clear)\b.*)",
    r"(?<![\w)\]}'.])(\*\*|__)(?=[^\s*])[^\n]{1,400}?(?<=\S)(\1)(?![\w(])",
    r"(?<![^\s(])(\*)(?=[A-Za-z])[^\n*]{1,200}(?<=\S)(\*)(?![^\s.,:;)])",
    r"(?<![\w)'`])(`)[^\n`]{1,400}(`)(?![\w`])",
    rf"{_LINE}(#{{1,6}}(?= .*:\W*$)|>{{1,3}} ?|[•◦▪‣]|\* |(?:In |Out)\[\d+\]:|ans(?=[ \t]*=))",
    rf"{_LINE}(\d\) |[a-h]\) (?=.*=)|\(?(?:i{{1,3}}|iv|vi{{0,3}})\) )",
    rf"{_LINE}(- )(?=\s*(?:[A-Za-z]{{4,}}[ :]|\$|\\\())",
    rf"{_LINE}([(\[]{_TAG}[)\]][:.]?|(?:Eq(?:n|uation)?\.? ?\(?\d|I{{1,3}})[:.)]+) (?=.*=)",
    rf"(?m)(?<=[^\s*/^+=-])[ \t]((?:[-.…]{{2,30}}|…)?[ \t]{{0,40}}[(\[]{_TAG}[)\]])[ \t]*$",
    r"\b((?:np|numpy)\.(?:float|complex|int)\d*\()[^()\n]{1,60}(\))",
    r"""(<Quantity\()[^,\n]{1,40}(, ['"])[^'"\n]{1,40}(['"]\)>)""",
    r"""(['"])\w{1,30}(\1)(?=:)|(?<=: )(['"])-?[0-9][^'"\n]{0,30}(\3)""",
    r"(\\checkmark|\\blacksquare|\\qed|(?<==) ?@\(t\)|(?<==) ?lambda t:)",
    rf"{_LINE}([{{｛] )(?=[^}}｝]*$)|(…+)(?= ?[①-⑳]|$)",
    r"([⎢⎥⎜⎟⎤⎞⎣⎝①-⑳]|:-?\)(?!\S))",
    r"(\\(?:under|over)brace\{)(?s:.{1,2000}?)(\}[_^](?:\w|\{(?:[^{}]|\{[^{}]*\}){1,40}\}))",
)
_ANGLED = r"(= ?)[<⟨]([^<>=\n,]{1,200},[^<>=\n]{1,400})[>⟩]"  # T = <1, 2, 3>
_ON_EVERY_LINE = (r"- ", r"\d{1,2}\. ")  # on one line only, these are a sign and a number
_PUNCTUATION = str.maketrans("⎡⎛【⎦⎠】、，；：（）＝。\r", "[[[]]],,;:()=; ")
# Each of these ends a statement.
_STOPS = (
    r"<?={1,2}>|[⇒⟹⟶∴∵⇔⟺]|(?<![?!])[?!]+(?!\S)|(?<= )(?:\.{3}|…) (?=\w)"
    r"|\\(?:Rightarrow|Longrightarrow|Leftrightarrow|implies|iff|therefore)(?![A-Za-z])"
    r"|[\u3040-\u9fff\uac00-\ud7a3]+|[\u0400-\u04ff]{3,}|\b[A-Za-z]*[éèêàâçñöüßøåíóúáãõ][a-z]{2,}"
)
_ARROW = r"-{1,2}>|→|(?:<-{1,2}|←) (?=[A-Za-z]{2})|\\(?:to|rightarrow|longrightarrow)(?![A-Za-z])"
# Each is a pattern, and what it becomes.
_RESPELT = (
    (r"(?<=\w),(?=(?:eq|ss|st|max|peak|static)\b)", "_"),  # x1,eq
    (" (?=[\u0307\u0308])", "\u200b"),  # Word parts a dot from its letter
    ("ᵧ", "y"),
    (r"(?<=[ωw])[0n],(?=[1-9] ?=)", "\u200b\u200b"),  # ω0,1
    (r"\broot(?=\()", "sqrt"),
    (r"(?:(?<=\bis )|(?<== )|(?<=^))[Zz]ero\b(?!s| [a-z]+ing)", "0   "),
    (r"(?:(?<=\bis )|(?<== )|(?<=^))minus (?=[0-9])", "     -"),
    (r"(?<=[0-9] minutes) and(?= [0-9])", "    "),
    (r"(?<=\S) @ ", " * "),
    (r" (?=@\S)", "\u200b"),  # between the rows of Word's matrix
    (r"(?<=[\])])ᵀ(?= ?[*·\w])", "'"),
    (r"(?<=[\])])\^T(?= ?[*·\w])", "' "),
    (r"(?<=\b[A-Za-z])\.T$", "  "),
)
_LISTED_FORCES = r"= ?\[([^][\n]*,[^][\n]*)\]"  # M1 = [fa, -k x]
# A full stop as a times sign, as in m1.g. The group is one that is something else.
_DOT = (
    r"(\b(?:np|numpy|c?math|sympy|sp|sym)\.|\b(?:i\.e|e\.g|w\.r\.t|d\.o\.f)\.?"
    r"|\.(?:diff|T|[ej](?![A-Za-z])))"
    r"|(?<=[\w)'])\.(?=[^\W\d_]|\()"
)
_LAYOUTS = (
    tables.table_rows,
    code.calls,
    code.dictionaries,
    tables.barred_rows,
    tables.round_matrices,
)


def without_markup(typed: str) -> str:
    """The words and the mathematics, without what only lays them out."""
    text = "".join(" " if _is_ornament(letter) else letter for letter in typed)
    for pattern in _MARKS:
        text = changed(text, blanks(pattern, text))
    text = re.sub(_ANGLED, r"\1(\2)", text)
    lines = text.split("\n")
    stated = [line for line in lines if "=" in line or ":" in line]
    for mark in _ON_EVERY_LINE:
        marked = [line for line in stated or lines if re.match(rf"\s*{mark}", line)]
        if len(marked) > 1 and 2 * len(marked) >= len(stated):
            text = changed(text, blanks(rf"{_LINE}({mark})", text))
    return changed(text, code.printed_rows(text)).translate(_PUNCTUATION)


def for_the_grammar(text: str, arrows_point: bool, has_percent: bool) -> str:
    """`arrows_point` if → is a direction, and `has_percent` if % may be the answer's unit."""
    stops = _STOPS if arrows_point else f"{_STOPS}|{_ARROW}"
    text = re.sub(stops, lambda found: ";".ljust(len(found[0])), text)
    text = code.without_comments(text, has_percent)
    text = changed(text, code.columns_of_products(text))
    for pattern, new in _RESPELT:
        text = re.sub(pattern, new, text, flags=re.MULTILINE)
    # Unicode has no small y for R₁y.
    text = re.sub(
        "(?<![₀-₉])[₀-₉](?=[A-Za-z])", lambda digit: unicodedata.normalize("NFKD", digit[0]), text
    )
    text = re.sub(_DOT, lambda found: found[0] if found[1] else "*", text)
    for changes in _LAYOUTS:
        text = changed(text, changes(text))
    if arrows_point:
        text = re.sub(_LISTED_FORCES, lambda found: f":{found[1]} ".rjust(len(found[0])), text)
    return with_points(text)


def _is_ornament(letter: str) -> bool:
    """Ticks, stars and emoji."""
    return letter > "\u2600" and letter != "\ufffd" and unicodedata.category(letter) == "So"
