"""Tables, in Markdown or in columns, and matrices that are laid out like them."""

import re
from collections.abc import Iterator

from dashpot.notation.finding.text.edits import Change
from dashpot.notation.finding.text.units import is_unit

_MARKDOWN = r"(?m)^([^\n]*\n[ \t]*\|?[ :]*-{2,}[-: ]*\|[-:| ]*)$((?:\n[^\n|]*\|[^\n]*)*)"
_GAP = r"\t+| {2,}"
_COLUMNS = r"(?m)^([^\n=]*[A-Za-z]{2}[^\n=]*)((?:\n[^\n=]*(?:\t| {2})[^\n=]*){2,})"
_ROUND = r"\((?:[^()=]|\([^()=\n]{0,80}\)){1,800}\)"


def table_rows(text: str) -> Iterator[Change]:
    """A table loses its heading, and each row becomes `first: second; third`."""
    for table in _tables(text):
        yield table.start(), re.sub(r"[^\n]", " ", table[1])
        for row in re.finditer(r"[^\n]+", table[2]):
            inner = 0
            for gap in re.finditer(r"\|" if "|" in table[1] else _GAP, row[0]):
                before = row[0][: gap.start()].strip()
                cell = re.split(rf"\||{_GAP}", row[0][gap.end() :].lstrip(" "))[0].strip()
                parts = bool(before and cell) and not (before[-1].isdigit() and is_unit(cell))
                inner += parts
                mark = " " if not parts else ":" if inner == 1 else ";"
                yield table.start(2) + row.start() + gap.start(), mark


def _tables(text: str) -> list[re.Match[str]]:
    if "--" in text and "|" in text:
        return list(re.finditer(_MARKDOWN, text))
    found = re.finditer(_COLUMNS, text) if re.search(_GAP, text) else ()
    return [each for each in found if _is_regular(each)]


def _cells(line: str) -> list[str]:
    if "|" in line:
        return line.strip().removeprefix("|").split("|")
    return re.split(_GAP, line.strip())


def _is_regular(table: re.Match[str]) -> bool:
    """Whether each row has a name and then a number under each heading."""
    headings, *rows = map(_cells, table[0].split("\n"))
    return len(headings) > 1 and all(
        len(row) - len(headings) in (0, 1)
        and len(row) == len(rows[0])
        and re.match("[-0-9]", row[1])
        for row in rows
    )


def headings_at(text: str, place: int) -> str:
    """The headings of the row and the column in which a place lies, if it is in a table."""
    for table in _tables(text):
        if table.start(2) < place < table.end(2):
            start = text.rindex("\n", 0, place)
            row, before = _cells(text[start + 1 :].split("\n")[0]), _cells(text[start : place + 1])
            columns = _cells(table[1].split("\n")[0])
            columns = [""] * (len(row) - len(columns)) + columns
            return f"{row[0]} {''.join(columns[len(before) - 1 : len(before)])}"
    return ""


def barred_rows(text: str) -> Iterator[Change]:
    """A row such as ( 0 | 1 | -k/m )."""
    for found in re.finditer(r"(?m)[(\[] [^|\n]{1,80}(?: \| [^|\n]{1,80}){1,20} [)\]] *$", text):
        yield found.start(), f"[{found[0].rstrip()[1:-1].replace(' | ', ',  ')}]"


def round_matrices(text: str) -> Iterator[Change]:
    """A column such as (x1; x2), or rows between round brackets."""
    for found in re.finditer(_ROUND, text):
        has_rows = ";" in found[0] or ("\n" in found[0] and not set(found[0]) & set("[,"))
        if has_rows and not re.search("[a-z]{3} [a-z]{2}", found[0]):
            yield from ((found.start(), "["), (found.end() - 1, "]"))
