"""An exam's marking key: all the results on the first page, and then the rubric."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dashpot.documents.layout.columns import in_pages, scale_on_one_page
from dashpot.documents.tree import Block, Document, Equations, PageBreak, Paragraph
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import Draft
from dashpot.generator.papers.exam import lettered
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import problem_heading, titled

LEGIBLE = 0.7  # the least scale at which the rubric shares the first page
WORKING = Paragraph(
    "Mark the working as well as the answer in the box: it shows which mistake was made, and may "
    "earn credit where the box is wrong or empty."
)


def marking_key(
    assignment: Assignment, draft: Draft, to: Addressee, rubric: Sequence[Block]
) -> Document:
    results = [WORKING, *_results(draft)]
    blocks = [*results, *rubric]
    if scale_on_one_page(blocks) < LEGIBLE:
        blocks = [*results, *(x for page in in_pages(rubric) for x in (PageBreak(), *page))]
    document = titled(assignment, draft, to, blocks, subtitle="Marking key")
    return replace(document, one_page=True)


def _results(draft: Draft) -> Iterator[Block]:
    for problem in draft.problems:
        yield problem_heading(problem)
        for each in problem.parts:
            yield lettered(each, tuple(map(_compact, each.part.answer)))


def _compact(block: Block) -> Block:
    """A short result as inline maths, so that the one-page key can use larger type."""
    if not isinstance(block, Equations):
        return block
    first, *others = block.lines
    # A line of text would break several values after an equals sign.
    if others or any(each in first for each in (r"\frac", r"\begin", "quad")):
        return replace(block, boxed=False)
    return Paragraph(f"${first.replace('&', '')}$")
