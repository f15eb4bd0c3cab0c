"""Tables, text boxes and the numbers of lists, laid out as the lines of a typed sheet."""

from collections.abc import Sequence

from dashpot.classroom.formats.spans import PICTURE, Document
from dashpot.classroom.intake.typed import HEADER, WITH_COLON


def begins_entry(line: str) -> bool:
    return bool(WITH_COLON.match(line) or HEADER.match(line))


def is_label(cell: str) -> bool:
    return bool(WITH_COLON.fullmatch(cell.rstrip(".:") + ":"))


def floating(document: Document, text: str) -> str:
    """What to leave where a text box is anchored. The box itself may be beside another part."""
    if begins_entry(text.lstrip()):
        document.margins.append(text)
        return ""
    return f" {text.strip()}{PICTURE}" if text.strip() else ""


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """A line for each row, or for each column where the labels run along the top."""
    cells = [[cell.strip() for cell in row] for row in rows if row]
    tops = list(map(is_label, cells[0])) if len(cells) > 1 else []
    if sum(tops) > 1 and all(tops[1:]):
        if len(set(map(len, cells))) == 1:
            cells = [list(column) for column in zip(*cells, strict=True)]
        else:  # cells were merged, so it is unclear which label an answer is under
            cells[:1] = [[cell, PICTURE] for cell in cells[0]]
    return "".join(map(_row_text, cells))


def _row_text(row: Sequence[str]) -> str:
    pieces = []
    for cell in filter(None, row):
        pieces += ["\n" if begins_entry(cell) else "\t", cell]
    return "".join(pieces[1:]) + "\n"


def numeral(count: int, style: str) -> str:
    """A list's count in the style `1`, `a` or `A`. No other style can make a label."""
    if style in ("a", "A") and 0 < count <= 26:
        return chr(ord(style) + count - 1)
    return str(count) if style == "1" else "•"


def list_number(shown: str) -> str:
    """The number that a program shows before a paragraph. A bullet is left out."""
    number = shown.strip()[:40]
    is_bullet = "•" in number or number == "o" or not any(map(str.isalnum, number))
    return "" if is_bullet or not number.isascii() else f"{number} "
