"""Arranging a document for a single page."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from dashpot.documents.layout.blocks import height
from dashpot.documents.layout.measure import TEXT_WIDTH
from dashpot.documents.tree import Block, Heading, PageBreak

ROOM = 19.0  # centimetres under the title
GUTTER = 0.8
# Columns, and their width before scaling.
ARRANGEMENTS = ((1, TEXT_WIDTH), (2, 9.5), (2, 11.0), (2, 13.0), (2, 15.0), (3, 12.0), (3, 15.0))


def in_columns(blocks: Sequence[Block]) -> tuple[list[Sequence[Block]], float]:
    """The columns, and their width, that fit one page with the largest type."""
    flowing = [block for block in blocks if not isinstance(block, PageBreak)]
    choices = [(_balanced(flowing, count, width), width) for count, width in ARRANGEMENTS]
    return max(choices, key=lambda choice: _scale(*choice))


def _scale(columns: list[Sequence[Block]], width: float) -> float:
    across = len(columns) * (width + GUTTER) - GUTTER
    tallest = max(height(column, width) for column in columns)
    return min(1, TEXT_WIDTH / across, ROOM / max(tallest, 1))


def _balanced(blocks: Sequence[Block], count: int, width: float) -> list[Sequence[Block]]:
    tops = [0.0, *accumulate(height([block], width) for block in blocks)]
    allowed = [at for at in range(len(tops)) if not (at and isinstance(blocks[at - 1], Heading))]
    targets = [tops[-1] * column / count for column in range(1, count)]
    cuts = [min((abs(tops[at] - target), at) for at in allowed)[1] for target in targets]
    return [blocks[start:end] for start, end in pairwise([0, *cuts, len(blocks)])]
