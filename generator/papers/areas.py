"""Names the areas of a handout that are written in by hand, so that scans can be cropped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dashpot.documents.pages import is_kept_whole
from dashpot.documents.tree import Block, Figure, PageBreak, Question, Room
from dashpot.generator.papers.drafting import AssignedProblem
from dashpot.problems.variant import Blocks

NAME_FIELDS = ("name", "student", "written id")
LEAST_ROOM = 0.8  # centimetres; less is only a gap
# An area is named "kind:label:trait".
PRINTED_IN = "printed"
OPEN_BELOW = "open"  # if no area follows on its page, nothing is printed below it


def areas(kind: str, label: str, blocks: Blocks) -> Blocks:
    """The blocks, whose rooms and figures become the part's areas unless they are some already."""

    def named(block: Block) -> Block:
        if isinstance(block, Figure) and not block.area:
            return replace(block, area=f"{kind}:{label}:{PRINTED_IN}")
        if isinstance(block, Room) and not block.area and block.height >= LEAST_ROOM:
            return replace(block, area=f"{kind}:{label}:")
        return block

    return tuple(map(named, blocks))


def drawn_on(problem: AssignedProblem, block: Block) -> Block:
    """A part that is drawn may have outlines in its prompt, and students draw on those."""
    by_hand = {each.label for each in problem.parts if each.manual}
    if isinstance(block, Question) and block.label in by_hand:
        return replace(block, blocks=areas("working", block.label, block.blocks))
    return block


def opened_below(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with each room that may end a page marked so: working runs on to the foot."""
    for block, following in zip(blocks, (*blocks[1:], PageBreak()), strict=True):
        moves_whole = isinstance(following, Question) and is_kept_whole(following)
        if isinstance(block, Question) and (moves_whole or isinstance(following, PageBreak)):
            *others, last = block.blocks
            if isinstance(last, Room) and last.area:
                block = replace(block, blocks=(*others, replace(last, area=last.area + OPEN_BELOW)))
        yield block
