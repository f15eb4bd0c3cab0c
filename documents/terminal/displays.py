"""Displayed maths as lines of text, with matrices drawn out and equations aligned."""

import unicodedata
from itertools import groupby

from dashpot.documents.layout.equations import lines_of
from dashpot.documents.subset.nodes import Atom, Fenced, Grid, Marked, Node, Row
from dashpot.documents.terminal.maths import line

# Top, middle and bottom.
TALL = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "|": "│││"}


def columns(text: str) -> int:
    """How many cells of a terminal the text fills."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.category(letter) == "Mn" for letter in text)


def padded(text: str, width: int, side: str = "l") -> str:
    gap = " " * (width - columns(text))
    return gap + text if side == "r" else text + gap


def display(rows: list[Row], width: int) -> list[str]:
    equations = [cells for row in rows for cells in lines_of(row)]
    halves = [
        (cells[0], sum(cells[1:], ())) if cells[1:] else ((), cells[0]) for cells in equations
    ]
    lefts = [_drawn(left) for left, _ in halves]
    margin = max((columns(left[0]) for left in lefts), default=0)
    shown: list[str] = []
    was_tall = False
    for left, (left_row, right) in zip(lefts, halves, strict=True):
        aligned = [padded(text, margin, "r") for text in left]
        drawn = _beside([aligned, _drawn(right, after=bool(margin))])
        if len(drawn) > 1 and columns(drawn[0]) > width:
            drawn = [line(left_row + right)]
        shown += [""] * bool(shown and (was_tall or len(drawn) > 1)) + drawn
        was_tall = len(drawn) > 1
    return [text.rstrip() for text in shown]


def _is_tall(node: Node) -> bool:
    match node:
        case Fenced(_, (Grid(),), _) | Grid():
            return True
        case Marked("boxed" | "displaystyle", body):
            return any(map(_is_tall, body))
    return False


def _drawn(row: Row, after: bool = False) -> list[str]:
    """A row as lines of equal width. With `after`, a leading + or - is spaced as an operator."""
    parts = []
    for tall, run in groupby(row, _is_tall):
        if tall:
            parts += [_tall(node) for node in run]
        else:
            nodes = tuple(run)
            operand = (Atom("\0", "ordinary", ""),) if parts or after else ()
            parts.append([line(operand + nodes).replace("\0", "")])
    return _beside(parts)


def _tall(node: Node) -> list[str]:
    if isinstance(node, Marked):
        return _drawn(node.body)
    opening, closing = (node.open, node.close) if isinstance(node, Fenced) else ("", "")
    grid = node.body[0] if isinstance(node, Fenced) else node
    assert isinstance(grid, Grid)
    count = max(map(len, grid.rows))
    cells = [[line(cell).strip() for cell in (*row, *[()] * count)[:count]] for row in grid.rows]
    widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
    side = "r" if grid.kind == "matrix" else "l"
    body = ["  ".join(map(padded, row, widths, side * count)) for row in cells]
    return _beside([_fence(opening, len(body)), body, _fence(closing, len(body))])


def _fence(fence: str, height: int) -> list[str]:
    if height == 1 or fence not in TALL:
        return [fence] * height
    top, middle, bottom = list(TALL[fence])
    return [top, *[middle] * (height - 2), bottom]


def _beside(parts: list[list[str]]) -> list[str]:
    height = max(map(len, parts), default=1)
    joined = [""] * height
    for part in parts:
        width = max(map(columns, part))
        above = (height - len(part)) // 2
        filled = [""] * above + part + [""] * (height - len(part) - above)
        joined = [left + padded(text, width) for left, text in zip(joined, filled, strict=True)]
    return joined
