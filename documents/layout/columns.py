"""Arranging a document for a single page, or for a few crowded ones."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from dashpot.documents.layout.blocks import height
from dashpot.documents.layout.measure import TEXT_WIDTH
from dashpot.documents.tree import Block, Heading

ROOM = 19.0  # centimetres under the title
LATER_ROOM = 26.0  # on a later page, as `height` overestimates it
GUTTER = 0.8
SMALL_COLUMN = 11.0  # two of these scale the type to about 8 points
# Columns, and their width before scaling.
ARRANGEMENTS = ((1, TEXT_WIDTH), (2, 9.5), (2, 11.0), (2, 13.0), (2, 15.0), (3, 12.0), (3, 15.0))


def in_columns(blocks: Sequence[Block], room: float = ROOM) -> tuple[list[Sequence[Block]], float]:
    """The columns, and their width, that fit one page with the largest type."""
    choices = [(_balanced(blocks, count, width), width) for count, width in ARRANGEMENTS]
    return max(choices, key=lambda choice: _scale(choice[0], choice[1], room))


def scale_on_one_page(blocks: Sequence[Block]) -> float:
    return _scale(*in_columns(blocks), ROOM)


def in_pages(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """The blocks in pages of small type. One that starts within a section repeats its heading."""
    room = 2 * LATER_ROOM * (2 * SMALL_COLUMN + GUTTER) / TEXT_WIDTH
    page: list[Block] = []
    heading: list[Block] = []
    used = 0.0
    for block in blocks:
        is_heading, tall = isinstance(block, Heading), height([block], SMALL_COLUMN)
        if page and used + tall > room and not isinstance(page[-1], Heading):
            yield page
            page = [] if is_heading else [*heading]
            used = height(page, SMALL_COLUMN)
        heading = [block] if is_heading else heading
        page.append(block)
        used += tall
    if page:
        yield page


def _scale(columns: list[Sequence[Block]], width: float, room: float) -> float:
    across = len(columns) * (width + GUTTER) - GUTTER
    tallest = max(height(column, width) for column in columns)
    return min(1, TEXT_WIDTH / across, room / max(tallest, 1))


def _balanced(blocks: Sequence[Block], count: int, width: float) -> list[Sequence[Block]]:
    tops = [0.0, *accumulate(height([block], width) for block in blocks)]
    allowed = [at for at in range(len(tops)) if not (at and isinstance(blocks[at - 1], Heading))]
    targets = [tops[-1] * column / count for column in range(1, count)]
    cuts = [min((abs(tops[at] - target), at) for at in allowed)[1] for target in targets]
    return [blocks[start:end] for start, end in pairwise([0, *cuts, len(blocks)])]
