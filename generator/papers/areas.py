"""Names the areas of a handout that are written in by hand, so that scans can be cropped."""

from dataclasses import replace

from dashpot.documents.tree import Block, Figure, Question, Room
from dashpot.generator.papers.drafting import AssignedProblem
from dashpot.problems.variant import Blocks

NAME_FIELDS = ("name", "student", "written id")
LEAST_ROOM = 0.8  # centimetres; less is only a gap


def areas(kind: str, label: str, blocks: Blocks) -> Blocks:
    """The blocks, whose rooms and figures become the part's areas unless they are some already."""

    def named(block: Block) -> Block:
        if isinstance(block, Figure) and not block.area:
            return replace(block, area=f"{kind}:{label}:printed")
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


def parse_area(name: str) -> tuple[str, str, bool]:
    """An area's kind, its part's label, and whether something is printed in it."""
    kind, label, printed = name.split(":")
    return kind, label, bool(printed)
