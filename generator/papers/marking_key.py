"""An exam's marking key."""

from dataclasses import replace

from dashpot.documents.tree import (
    Block,
    Document,
    Equations,
    Paragraph,
)
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import Draft
from dashpot.generator.papers.exam import lettered
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import problem_heading, titled


def marking_key(assignment: Assignment, draft: Draft, to: Addressee) -> Document:
    blocks: list[Block] = []
    for problem in draft.problems:
        blocks.append(problem_heading(problem))
        blocks += [lettered(each, tuple(map(_compact, each.part.answer))) for each in problem.parts]
    document = titled(assignment, draft, to, blocks, subtitle="Marking key")
    return replace(document, one_page=True)


def _compact(block: Block) -> Block:
    """A short result as inline maths, so that the one-page key can use larger type."""
    if not isinstance(block, Equations):
        return block
    first, *others = block.lines
    # A line of text would break several values after an equals sign.
    if others or any(each in first for each in (r"\frac", r"\begin", "quad")):
        return replace(block, boxed=False)
    return Paragraph(f"${first.replace('&', '')}$")
