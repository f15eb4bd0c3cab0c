"""Fitting pictures, tables and listings to the page, and estimating heights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from dashpot.documents import tree
from dashpot.documents.layout import measure
from dashpot.documents.layout.equations import displays
from dashpot.documents.scene import Scene
from dashpot.documents.subset.tokens import OutsideSubset

Runs = tuple[tuple[str, str], ...]  # a line of code, as pieces of (style, text)

PICTURE_GAP = 0.7  # centimetres, as all lengths here
TALLEST_PICTURE = 18.0
TALLEST_TABLE = 17.0
CELL_PADDING = 0.45
FRAME = 0.6  # around a boxed answer
SURE = 0.88  # an estimate below this share of the room is certain to fit
CODE_LINE = 0.41
CODE_LETTER = 0.182

KEYWORDS = {
    "matlab": "function end if elseif else for while return switch case otherwise break",
    "python": "def return import from as if elif else for while in and or not lambda pass",
    "text": "",
}
CODE_TOKEN = {
    "matlab": re.compile(r"""(%.*)|"[^"]*"|(?<![\w)\]'])'[^']*'|(\w+)|."""),
    "python": re.compile(r"""(#.*)|"[^"]*"|'[^']*'|(\w+)|."""),
    "text": re.compile(r"(^\s*#.*)|(\w+)|."),
}


@dataclass(frozen=True)
class Placed:
    picture: Scene | tree.Graphic
    scale: float

    @property
    def width(self) -> float:
        return self.scale * natural_size(self.picture)[0]


def natural_size(picture: Scene | tree.Graphic) -> tuple[float, float]:
    if isinstance(picture, Scene):
        left, bottom, right, top = picture.bounds
        return max(right - left, 0.01), max(top - bottom, 0.01)
    return picture.width, 0.75 * picture.width


def picture_rows(pictures: Sequence[Scene | tree.Graphic], room: float) -> list[list[Placed]]:
    """Sorts pictures into rows, side by side as long as they need to shrink only slightly."""
    rows: list[list[Scene | tree.Graphic]] = []
    for picture in pictures:
        if rows and _row_scale([*rows[-1], picture], room) >= 0.85:
            rows[-1].append(picture)
        else:
            rows.append([picture])
    return [[Placed(picture, _row_scale(row, room)) for picture in row] for row in rows]


def _row_scale(row: Sequence[Scene | tree.Graphic], room: float) -> float:
    widths, heights = zip(*map(natural_size, row), strict=True)
    across = (room - 0.05 - PICTURE_GAP * (len(row) - 1)) / sum(widths)
    return round(min(1.0, across, TALLEST_PICTURE / max(heights)), 4)


def column_widths(table: tree.Table, room: float) -> list[float]:
    """Each column's width. The widest wrap and share the room; 0 means "as wide as needed"."""
    columns = zip_longest(table.header, *table.rows, fillvalue="")
    natural = [max(map(measure.text_width, cells)) for cells in columns]
    count = len(natural)
    left = room - CELL_PADDING * count
    wrapped = set(range(count))
    for at in sorted(wrapped, key=natural.__getitem__):
        if natural[at] * 1.05 > max(left / len(wrapped), 2.5):
            break
        left -= natural[at] * 1.05
        wrapped.remove(at)
    share = round(max(left / max(len(wrapped), 1), 2.5), 2)
    return [share if at in wrapped else 0 for at in range(count)]


@lru_cache(maxsize=2048)
def is_tight(block: tree.Equations | tree.Table, room: float) -> bool:
    """Whether a block may not fit, so that the engine must measure it and scale it down."""
    try:
        if isinstance(block, tree.Equations):
            rows = displays(block.lines, room - FRAME * block.boxed)
            too_tall = any(measure.height(row) > 40 for row in rows)
            return too_tall or any(measure.EM * measure.width(row) > SURE * room for row in rows)
        columns = zip_longest(block.header, *block.rows, fillvalue="")
        least = sum(max(map(measure.unbroken_width, cells)) + CELL_PADDING for cells in columns)
    except OutsideSubset:
        return True
    return least > room or _height(block, room) > TALLEST_TABLE


def table_pieces(table: tree.Table, widths: Sequence[float]) -> list[list[tuple[tree.Inline, ...]]]:
    """The rows, padded to one length, in pieces that each fit on a page."""
    parts: list[list[tuple[tree.Inline, ...]]] = [[]]
    used = 0.0
    for row in table.rows:
        tall = _row_height(row, widths)
        if parts[-1] and used + tall > TALLEST_TABLE:
            parts.append([])
            used = 0
        parts[-1].append(row + ("",) * (len(widths) - len(row)))
        used += tall
    return parts


def _row_height(row: Sequence[tree.Inline], widths: Sequence[float]) -> float:
    cells = zip(row, widths, strict=False)
    tallest = max((measure.text_height(cell, wide) for cell, wide in cells if wide), default=0)
    return max(tallest, measure.LINE) + 0.12


@lru_cache(maxsize=256)
def code_lines(listing: tree.Listing, columns: int) -> tuple[Runs, ...]:
    """A listing as highlighted lines. A long line continues after a run of style "wrap"."""
    lines = []
    for line in listing.code.expandtabs(4).strip("\n").splitlines():
        current: list[tuple[str, str]] = []
        left = columns
        for style, text in _code_runs(line, listing.language):
            while len(text) > left:
                cut = text.rfind(" ", 0, left) + 1 or (0 if len(text) < 20 else left)
                lines.append((*current, (style, text[:cut])))
                current, left, text = [("wrap", "")], columns - 4, text[cut:]
            current.append((style, text))
            left -= len(text)
        lines.append(tuple(current))
    return tuple(lines)


@lru_cache(maxsize=1024)
def _code_runs(line: str, language: str) -> Runs:
    runs: list[tuple[str, str]] = []
    keywords = KEYWORDS[language].split()
    for token in CODE_TOKEN[language].finditer(line):
        style = "comment" if token[1] else "keyword" if token[2] in keywords else "plain"
        earlier = runs.pop()[1] if runs and runs[-1][0] == style else ""
        runs.append((style, earlier + token[0]))
    return tuple(runs)


def box_height(box: tree.AnswerBox) -> float:
    return round(0.45 + 0.5 * box.lines, 2)


def height(blocks: Sequence[tree.Block], room: float = measure.TEXT_WIDTH) -> float:
    """About how many centimetres of the page the blocks take."""
    return sum(_height(block, room) + 0.25 for block in blocks)


def _height(block: tree.Block, room: float) -> float:
    match block:
        case tree.Paragraph(text, lead):
            return measure.text_height((lead, *measure.pieces(text)), room)
        case tree.Equations(lines):
            try:
                return measure.EM * sum(map(measure.height, displays(lines, room))) + 0.3
            except OutsideSubset:
                return 1.5 * len(lines)
        case tree.Figure(pictures, caption):
            return measure.text_height(caption, room) + sum(
                max(placed.scale * natural_size(placed.picture)[1] for placed in row) + 0.3
                for row in picture_rows(pictures, room)
            )
        case tree.Table(header, rows, caption):
            widths = column_widths(block, room)
            body = sum(_row_height(row, widths) for row in (header, *rows))
            return body + measure.text_height(caption, room) + 0.4
        case tree.Listing():
            return CODE_LINE * len(code_lines(block, code_columns(room))) + 1
        case tree.Bullets(items):
            return sum(measure.text_height(item, room - 0.7) + 0.1 for item in items)
        case tree.Callout(blocks=blocks):
            return height(blocks, room - measure.CALLOUT_INSET) + 1
        case tree.Question(blocks=blocks):
            return height(blocks, room - measure.QUESTION_INDENT)
        case tree.Heading():
            return 1.2
        case tree.AnswerBox(caption=caption):
            return box_height(block) + measure.text_height(caption, room)
        case tree.Room(tall):
            return tall
    return 0


def code_columns(room: float) -> int:
    return int((room - measure.CALLOUT_INSET) / CODE_LETTER)
