"""Blank out Markdown, comments and the wrappers that programs print.

Each character keeps its place, so that a message still points at what was typed.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from dashpot.notation.finding.decimals import with_points
from dashpot.notation.finding.units import is_unit

Change = tuple[int, str]  # a place, and the characters that replace those from there on

_LINE = r"(?m)^[ \t]*"
_NUMBER = r"[-+]?[0-9.]+(?:e[-+]?[0-9]+)?[ij]?"
_TAG = r"(?:[Ee]q(?:n|uation)?\.? ?)?(?:\d|[IVi]{1,3})"
# The groups of each are blanked.
_MARKS = (
    rf"{_LINE}(```.*|~~~.*|[-=_*]{{3,}}[ \t]*$|(?:syms|import|from \w+ import|clc|clear)\b.*)",
    r"(?<![\w)\]}'.])(\*\*|__)(?=[^\s*])[^\n]{1,400}?(?<=\S)(\1)(?![\w(])",
    r"(?<![^\s(])(\*)(?=[A-Za-z])[^\n*]{1,200}(?<=\S)(\*)(?![^\s.,:;)])",
    r"(?<![\w)'`])(`)[^\n`]{1,400}(`)(?![\w`])",
    rf"{_LINE}(#{{1,6}}(?= .*:\W*$)|>{{1,3}} ?|[•◦▪‣]|\* |(?:In |Out)\[\d+\]:|ans(?=[ \t]*=))",
    rf"{_LINE}(\d\) |[a-h]\) (?=.*=)|- (?=\s*(?:[A-Za-z]{{4,}}[ :]|\$|\\\()))",
    rf"{_LINE}([(\[]{_TAG}[)\]][:.]?|(?:Eq(?:n|uation)?\.? ?\(?\d|I{{1,3}})[:.)]+) (?=.*=)",
    rf"(?m)(?<=[^\s*/^+=-])[ \t]((?:\.{{2,9}}|-{{2,9}}|…)?[ \t]{{0,40}}[(\[]{_TAG}[)\]])[ \t]*$",
    r"\b((?:np|numpy)\.(?:float|complex|int)\d*\()[^()\n]{1,60}(\))",
    r"""(<Quantity\()[^,\n]{1,40}(, ['"])[^'"\n]{1,40}(['"]\)>)""",
    r"(?m)(?<![?!])(\?+|!+|:-?\))(?=\s|$)",
    r"""(['"])\w{1,30}(\1)(?=:)""",
    r"(\\checkmark|\\blacksquare|\\qed|(?<==) ?@\(t\)|(?<==) ?lambda t:|[⎢⎥⎜⎟⎤⎞⎣⎝])",
    r"(\\(?:under|over)brace\{)(?s:.{1,2000}?)(\}[_^](?:\w|\{(?:[^{}]|\{[^{}]*\}){1,40}\}))",
)
_ON_EVERY_LINE = (r"- ", r"\d{1,2}\. ")  # on one line only, these are a sign and a number
_BRACKET_ENDS = str.maketrans("⎡⎛⎦⎠\r", "[[]] ")
_IMPLIES = (
    r"<?={1,2}>|[⇒⟹⟶∴⇔⟺]"
    r"|\\(?:Rightarrow|Longrightarrow|Leftrightarrow|implies|iff|therefore)(?![A-Za-z])"
)
_ARROW = r"-{1,2}>|→|\\(?:to|rightarrow|longrightarrow)(?![A-Za-z])"
_COMMENT = r"(?m)(?:^|(?<=[\s;]));?[ \t]?(%+|#+|//)(.*)$"
# Each is a pattern, and what it becomes.
_RESPELT = (
    (r"(?<=\w),(?=(?:eq|ss|st|max|peak|static)\b)", "_"),  # x1,eq
    (" (?=[\u0307\u0308])", "\u200b"),  # Word parts a dot from its letter
    ("ᵧ", "y"),
    (r"(?<=[\])])\^T(?= ?[*·\w])", "' "),
    (r"(?<=\b[A-Za-z])\.T$", "  "),
)
_TABLE = r"(?m)^([^\n]*\n[ \t]*\|?[ :]*-{2,}[-: ]*\|[-:| ]*)$((?:\n[^\n|]*\|[^\n]*)*)"


def without_markup(typed: str) -> str:
    """The words and the mathematics, without what only lays them out."""
    text = "".join(" " if _is_ornament(letter) else letter for letter in typed)
    for pattern in _MARKS:
        text = _put(text, _groups(pattern, text))
    lines = text.split("\n")
    stated = [line for line in lines if "=" in line or ":" in line]
    for mark in _ON_EVERY_LINE:
        marked = [line for line in stated or lines if re.match(rf"\s*{mark}", line)]
        if len(marked) > 1 and 2 * len(marked) >= len(stated):
            text = _put(text, _groups(rf"{_LINE}({mark})", text))
    return text.translate(_BRACKET_ENDS)


def for_the_grammar(text: str, arrows_point: bool, has_percent: bool) -> str:
    """`arrows_point` if → is a direction, and `has_percent` if % may be the answer's unit."""
    implies = _IMPLIES if arrows_point else f"{_IMPLIES}|{_ARROW}"
    text = re.sub(implies, lambda found: ";".ljust(len(found[0])), text)
    text = re.sub(_COMMENT, lambda found: _comment(found, has_percent), text)
    for pattern, new in _RESPELT:
        text = re.sub(pattern, new, text, flags=re.MULTILINE)
    # Unicode has no small y for R₁y.
    text = re.sub("[₀-₉](?=[yz])", lambda digit: unicodedata.normalize("NFKD", digit[0]), text)
    for changes in (_tables, _calls, _dictionaries, _printed_rows, _barred_rows, _round_columns):
        text = _put(text, changes(text))
    return with_points(text)


def headings_at(text: str, place: int) -> str:
    """The headings of the row and the column of a Markdown table in which a place lies."""
    for table in re.finditer(_TABLE, text) if "--" in text else ():
        if table.start(2) <= place < table.end(2):
            row = text[text.rindex("\n", 0, place) : place].strip().removeprefix("|").split("|")
            columns = table[1].split("\n")[0].strip().removeprefix("|").split("|")
            return f"{row[0]} {''.join(columns[len(row) - 1 : len(row)])}"
    return ""


def _put(text: str, changes: Iterable[Change]) -> str:
    letters = list(text)
    for start, new in changes:
        letters[start : start + len(new)] = new
    return "".join(letters)


def _groups(pattern: str, text: str) -> Iterator[Change]:
    for found in re.finditer(pattern, text):
        for group, marks in enumerate(found.groups(""), 1):
            yield max(0, found.start(group)), " " * len(marks)


def _is_ornament(letter: str) -> bool:
    """Ticks, stars and emoji."""
    return letter > "\u2600" and letter != "\ufffd" and unicodedata.category(letter) == "So"


def _comment(found: re.Match[str], has_percent: bool) -> str:
    follows_number = found.string[max(0, found.start() - 9) : found.start()].strip()[-1:].isdigit()
    is_percent = follows_number and has_percent and found[1] == "%"
    if not is_percent and re.fullmatch(
        rf" *(?:= *)?{_NUMBER} ?[^\s0-9]{{1,9}} *", found[2]
    ):  # the result
        return found[2].replace("=", " ").rjust(len(found[0])).replace(" ", "=", 1)
    return found[0] if is_percent else " " * len(found[0])


def _tables(text: str) -> Iterator[Change]:
    """A Markdown table loses its heading, and each row becomes `first: second; third`."""
    for table in re.finditer(_TABLE, text) if "--" in text else ():
        yield table.start(), re.sub(r"[^\n]", " ", table[1])
        for row in re.finditer(r"[^\n]+", table[2]):
            inner = 0
            for bar in re.finditer(r"\|(?=([^|]*))", row[0]):
                before, cell = row[0][: bar.start()].strip(), bar[1].strip()
                parts = bool(before and cell) and not (before[-1].isdigit() and is_unit(cell))
                inner += parts
                mark = " " if not parts else ":" if inner == 1 else ";"
                yield table.start(2) + row.start() + bar.start(), mark


def _marks_within(text: str, opening: int) -> Iterator[tuple[int, str]]:
    """The commas and colons just inside a bracket, and then the bracket that closes it."""
    depth = 0
    for mark in re.compile(r"[][(){},:]").finditer(text, opening, opening + 4000):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if not depth or (depth == 1 and mark[0] in ",:"):
            yield mark.start(), mark[0]
        if not depth:
            return


def _calls(text: str) -> Iterator[Change]:
    """SymPy's Eq(left, right), and Python's dict(a=1, b=2)."""
    for found in list(re.finditer(r"\b(?:(?:sp\.|sympy\.|sym\.)?Eq|(\w{1,30} ?= ?)?dict)\(", text))[
        :50
    ]:
        marks = dict(_marks_within(text, found.end() - 1))
        is_equation = found[0].endswith("Eq(")
        if [*marks.values()][-1:] == [")"] and (len(marks) == 2 or not is_equation):
            yield found.start(), " " * len(found[0])
            yield from ((place, "=" if is_equation else ";") for place in marks)
            yield max(marks), " "


def _dictionaries(text: str) -> Iterator[Change]:
    """Python's {x1: a, x2: b}."""
    opening = r"(\b\w{1,30} ?= ?)?(\[?)\{(?=\s{0,9}[\w()]{1,30} {0,2}:)"
    for found in list(re.finditer(opening, text))[:10]:
        marks = list(_marks_within(text, found.end() - 1))
        if marks and marks[-1][1] == "}":
            yield found.start(), " " * len(found[0])
            yield from ((place, {":": "=", ",": ";", "}": " "}[mark]) for place, mark in marks)
            if found[2] and text.startswith("]", marks[-1][0] + 1):
                yield marks[-1][0] + 1, " "


def _printed_rows(text: str) -> Iterator[Change]:
    """MATLAB prints a matrix of numbers without brackets."""
    row = rf"[ \t]{{1,40}}{_NUMBER}(?:[ \t]{{1,40}}{_NUMBER}){{0,20}}"
    for found in re.finditer(
        rf"(?m)=[ \t\n]{{0,9}}(\n{row}(?:[ \t]{{0,9}}\n{row}){{0,20}}) *$", text
    ):
        if len(found[1].split()) > 1:  # the indent makes room for the brackets
            yield found.start(1), f"[{found[1].strip()}]".rjust(len(found[1]))


def _barred_rows(text: str) -> Iterator[Change]:
    """A row such as ( 0 | 1 | -k/m )."""
    for found in re.finditer(r"(?m)[(\[] [^|\n]{1,80}(?: \| [^|\n]{1,80}){1,20} [)\]] *$", text):
        yield found.start(), f"[{found[0].rstrip()[1:-1].replace(' | ', ',  ')}]"


def _round_columns(text: str) -> Iterator[Change]:
    """A column such as (x1; x2)."""
    for found in (
        re.finditer(r"\((?:[^()=\n]|\([^()=\n]{0,80}\)){1,400}\)", text) if ";" in text else ()
    ):
        if ";" in found[0] and not re.search("[a-z]{3} [a-z]{2}", found[0]):
            yield from ((found.start(), "["), (found.end() - 1, "]"))
