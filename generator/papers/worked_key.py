"""The worked key, laid out as a textbook's solution."""

from collections.abc import Iterator

from dashpot.documents.tree import (
    Block,
    Callout,
    Document,
    Equations,
    Inline,
    PageBreak,
    Paragraph,
    Plain,
)
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Draft
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import givens_table, problem_heading, questions, titled
from dashpot.problems.variant import Blocks, Commentary


def worked_key(assignment: Assignment, draft: Draft, to: Addressee) -> Document:
    blocks: list[Block] = []
    for problem in draft.problems:
        blocks += [PageBreak()] if blocks else []
        blocks += _worked_problem(problem)
    return titled(assignment, draft, to, blocks, subtitle="Worked key")


def _worked_problem(problem: AssignedProblem) -> Iterator[Block]:
    variant, said = problem.variant, problem.variant.commentary()
    yield problem_heading(problem)
    yield from _led("Given", (*variant.statement, *givens_table(problem.givens)))
    # What to find is written for the whole problem, and would be untrue of a selection.
    if len(problem.parts) == len(variant.parts):
        yield from _line("Find", said.find)
    yield from _led("Approach", said.approach)
    yield from questions(problem, solution, skeletons=False)  # the solution fills them in
    yield from _afterword(said)


def remarks(problem: AssignedProblem) -> Blocks:
    """What the key says of the whole problem, apart from its parts' solutions."""
    said = problem.variant.commentary()
    return (*_led("Approach", said.approach), *_afterword(said))


def _afterword(said: Commentary) -> Iterator[Block]:
    yield from _led("Check", said.check)
    yield from _line("Topic", said.topic)
    yield from _led("Key relations", (Equations(said.relations),) if said.relations else ())
    yield from _line("Why this works", said.why)
    yield from _led("Common pitfall", said.pitfall)
    yield from _line("Source", said.source)


def solution(each: AssignedPart) -> Blocks:
    return (Callout("solution", Plain(f"Solution {each.label}"), each.part.steps()),)


def _line(lead: str, text: Inline) -> Blocks:
    return (Paragraph(text, lead),) if text else ()


def _led(lead: str, blocks: Blocks) -> Blocks:
    """The blocks, opened by a bold word."""
    if blocks and isinstance(first := blocks[0], Paragraph) and not first.lead:
        return (Paragraph(first.text, lead), *blocks[1:])
    return (Paragraph("", lead), *blocks) if blocks else ()
