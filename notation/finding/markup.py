"""Blank out Markdown, comments and the wrappers that programs print.

Each character keeps its place, so that a message still points at what was typed.
"""

import re
import unicodedata
from collections.abc import Iterator

from dashpot.notation.finding.units import is_unit

_LINE = r"(?m)^[ \t]*"
_NUMBER = r"[-+]?[0-9.]+(?:e[-+]?[0-9]+)?[ij]?"
# The groups of each are blanked.
_MARKS = (
    rf"{_LINE}(```.*|~~~.*|[-=_*]{{3,}}[ \t]*$|(?:syms|import|from \w+ import|clc|clear)\b.*)",
    r"(?<![\w)\]}'.])(\*\*|__)(?=[^\s*])[^\n]{1,400}?(?<=\S)(\1)(?![\w(])",
    r"(?<![^\s(])(\*)(?=[A-Za-z])[^\n*]{1,200}(?<=\S)(\*)(?![^\s.,:;)])",
    r"(?<![\w)'`])(`)[^\n`]{1,400}(`)(?![\w`])",
    rf"{_LINE}(#{{1,6}} |>{{1,3}} ?|[•◦▪‣]|\* |(?:In |Out)\[\d+\]:|ans[ \t]*=|[a-h]\) |\d\) )",
    rf"{_LINE}(- )(?=\s*(?:[A-Za-z]{{4,}}[ :]|\$|\\\())",
    rf"{_LINE}(\(\d\)[:.]?|\[\d\]|Eq(?:n|uation)?\.? ?\(?\d\)?[:.)]) (?=.*=)",
    r"(?m)(?<=[^\s*/^+=-])[ \t]((?:\.{2,}|-{2,}|…)?[ \t]{0,40}[(\[](?:[Ee]q\.? ?)?\d[)\]])[ \t]*$",
    r"\b((?:np|numpy)\.(?:float|complex|int)\d*\()[^()\n]{1,60}(\))",
    r"(?m)(\?+|!+(?!=)|:-?\))(?=\s|$)",
    r"""(?<=[{,] )(['"])\w{1,30}(\1)(?=:)|(?<=\{)(['"])\w{1,30}(\3)(?=:)""",
    r"(\\checkmark|\\blacksquare|\\qed)",
)
_ON_EVERY_LINE = (r"- ", r"\d{1,2}\. ")  # on one line only, these are a sign and a number
_IMPLIES = (
    r"<?={1,2}>|[⇒⟹⟶∴⇔⟺]"
    r"|\\(?:Rightarrow|Longrightarrow|Leftrightarrow|implies|iff|therefore)(?![A-Za-z])"
)
_ARROW = r"-{1,2}>|→|\\(?:to|rightarrow|longrightarrow)(?![A-Za-z])"
_COMMENT = r"(?m)(?:^|(?<=[\s;]));?[ \t]?(%+|#+|//)(.*)$"


def without_markup(typed: str, arrows_point: bool, has_percent: bool) -> str:
    """`arrows_point` if → is a direction, and `has_percent` if % may be the answer's unit."""
    text = "".join(" " if _is_ornament(letter) else letter for letter in typed.replace("\r", " "))
    for pattern in _MARKS:
        text = _put(text, _groups(pattern, text))
    stated = [line for line in text.split("\n") if "=" in line or ":" in line]
    for mark in _ON_EVERY_LINE:
        marked = [line for line in stated or text.split("\n") if re.match(rf"\s*{mark}", line)]
        if len(marked) > 1 and 2 * len(marked) >= len(stated):
            text = _put(text, _groups(rf"{_LINE}({mark})", text))
    implies = _IMPLIES if arrows_point else f"{_IMPLIES}|{_ARROW}"
    text = re.sub(implies, lambda found: ";".ljust(len(found[0])), text)
    text = re.sub(_COMMENT, lambda found: _comment(found, has_percent), text)
    for changes in (_tables, _equations, _dictionaries, _printed_rows):
        text = _put(text, list(changes(text)))
    return text


Change = tuple[int, str]


def _put(text: str, changes: list[Change]) -> str:
    letters = list(text)
    for start, new in changes:
        letters[start : start + len(new)] = new
    return "".join(letters)


def _groups(pattern: str, text: str) -> list[Change]:
    return [
        (found.start(group), " " * len(found[group]))
        for found in re.finditer(pattern, text)
        for group in range(1, len(found.groups()) + 1)
        if found[group]
    ]


def _is_ornament(letter: str) -> bool:
    """Ticks, stars and emoji."""
    return letter > "\u2600" and letter != "\ufffd" and unicodedata.category(letter) == "So"


def _comment(found: re.Match[str], has_percent: bool) -> str:
    """A comment is blanked, but for a unit that it gives to the number before it."""
    follows_number = found.string[: found.start()].rstrip("; \t")[-1:].isdigit()
    if follows_number and has_percent and found[1] == "%":
        return found[0]
    unit = re.match(r"\s*(?:in )?([^,;]{0,30}?)\s*(?:[,;(]|$)", found[2])
    if follows_number and unit and is_unit(unit[1]):
        return unit[1].rjust(found.start(2) - found.start() + unit.end(1)).ljust(len(found[0]))
    return " " * len(found[0])


def _tables(text: str) -> Iterator[Change]:
    """A Markdown table loses its heading, and each row becomes `first: second, third`."""
    rule = r"[ \t]*\|?[ :]*-{2,}[-:| ]*\|[-:| ]*"
    for table in re.finditer(rf"(?m)^([^\n]*\n{rule})$((?:\n[^\n|]*\|[^\n]*)*)", text):
        yield table.start(), re.sub(r"[^\n]", " ", table[1])
        for row in re.finditer(r"[^\n]+", table[2]):
            inner = 0
            for bar in re.finditer(r"\|(?=([^|]*))", row[0]):
                before, cell = row[0][: bar.start()].strip(), bar[1].strip()
                parts = bool(before and cell) and not (before[-1].isdigit() and is_unit(cell))
                inner += parts
                mark = " " if not parts else ":" if inner == 1 else ","
                yield table.start(2) + row.start() + bar.start(), mark
    # The statements that follow a semicolon in code print nothing more.
    for end in re.finditer(r"(?<=[0-9]);(?= +[A-Za-z°])[^\n=]*$", text, re.MULTILINE):
        if is_unit(end[0][1:].strip()):
            yield end.start(), " "


def _marks_within(text: str, opening: int) -> Iterator[tuple[int, str]]:
    """The commas and colons just inside a bracket, and then the bracket that closes it."""
    depth = 0
    for mark in re.compile(r"[][(){},:]").finditer(text, opening, opening + 4000):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if not depth or (depth == 1 and mark[0] in ",:"):
            yield mark.start(), mark[0]
        if not depth:
            return


def _equations(text: str) -> Iterator[Change]:
    """SymPy's Eq(left, right)."""
    for found in list(re.finditer(r"\b(?:sp\.|sympy\.|sym\.)?Eq\(", text))[:200]:
        marks = list(_marks_within(text, found.end() - 1))
        if [mark for _, mark in marks] == [",", ")"]:
            yield from (
                (found.start(), " " * len(found[0])),
                (marks[0][0], "="),
                (marks[1][0], " "),
            )


def _dictionaries(text: str) -> Iterator[Change]:
    """Python's {x1: a, x2: b}."""
    for found in list(re.finditer(r"(\w+ ?= ?)?(\[?)\{(?=\s*[\w()]{1,30} ?:)", text))[:10]:
        marks = list(_marks_within(text, found.end() - 1))
        if marks and marks[-1][1] == "}":
            yield found.start(), " " * len(found[0])
            yield from ((place, {":": "=", ",": ";", "}": " "}[mark]) for place, mark in marks)
            if found[2] and text.startswith("]", marks[-1][0] + 1):
                yield marks[-1][0] + 1, " "


def _printed_rows(text: str) -> Iterator[Change]:
    """MATLAB prints a matrix of numbers without brackets."""
    row = rf"[ \t]*{_NUMBER}(?:[ \t]+{_NUMBER})*[ \t]*"
    for found in re.finditer(rf"=[ \t\n]*(\n)({row}(?:\n{row})*)$", text, re.MULTILINE):
        if len(found[2].split()) > 1:
            last = found.start(2) + len(found[2].rstrip())
            shifted = "[" + text[found.end(1) : last].lstrip(" ") + "]"
            if len(shifted) <= last - found.start(1):  # the indent makes room for the bracket
                yield found.start(1), shifted.rjust(last - found.start(1))
