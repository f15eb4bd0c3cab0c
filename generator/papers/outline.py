"""What a handout and a key have in common: the title block, and each problem's skeleton."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from dashpot.documents.tree import (
    Block,
    Document,
    Heading,
    Inline,
    Listing,
    Paragraph,
    Question,
    Table,
)
from dashpot.generator.assignment.due_date import show_due
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Draft
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.points import show_points
from dashpot.problems.variant import Blocks, Given

LONGEST_COLUMN = 4  # more givens than this are set in two columns, if they fit
WIDEST_PAIR = 34  # characters in a given's meaning


def titled(
    assignment: Assignment, draft: Draft, to: Addressee, blocks: Sequence[Block], subtitle: str = ""
) -> Document:
    facts = {
        "Name": to.name,
        "Student ID": to.student,
        "Version": to.version,
        "Date" if assignment.mode == "exam" else "Due": assignment.due and show_due(assignment.due),
        "Total": show_points(draft.points),
    }
    preambles = [assignment.preamble, *(problem.variant.preamble for problem in draft.problems)]
    return Document(
        title=assignment.title,
        course=assignment.course,
        subtitle=subtitle,
        facts=tuple((name, value) for name, value in facts.items() if value),
        footer=to.caption,
        paper=assignment.paper,
        preamble="\n".join(dict.fromkeys(filter(None, preambles))),
        blocks=tuple(blocks),
    )


def problem_heading(problem: AssignedProblem) -> Heading:
    return Heading(problem.variant.title, 1, str(problem.number), show_points(problem.points))


def givens_table(givens: Sequence[Given], narrow: bool = False) -> Blocks:
    """The table of given values. A long one is set in two halves, unless it must be narrow."""
    if not givens:
        return ()
    rows: list[tuple[Inline, ...]] = [
        (given.meaning, f"${given.latex}$", f"${given.value}$") for given in givens
    ]
    header: tuple[Inline, ...] = ("Quantity", "Symbol", "Value")
    if not any(given.meaning for given in givens):
        header, rows = header[1:], [row[1:] for row in rows]
    align = "lcl"[-len(header) :]
    pairs_fit = not narrow and all(len(str(g.meaning)) <= WIDEST_PAIR for g in givens)
    if len(rows) > LONGEST_COLUMN and pairs_fit:
        half = (len(rows) + 1) // 2
        right = [*rows[half:], ("",) * len(header)]
        rows = [left + other for left, other in zip(rows[:half], right, strict=False)]
        header, align = header * 2, align * 2
    return (Table(header, tuple(rows), align=align),)


def sections(problem: AssignedProblem) -> Iterator[tuple[Blocks, list[AssignedPart]]]:
    """The sections that have a part set: the heading and introduction of each, and its parts."""
    by_name = {each.part.name: each for each in problem.parts}
    numbers = (f"{problem.number}.{shown}" for shown in count(1))
    for section in problem.variant.sections:
        if chosen := [by_name[part.name] for part in section.parts if part.name in by_name]:
            heading = [Heading(section.title, 2, next(numbers))] if section.title else []
            yield (*heading, *section.intro), chosen


def printed_prompt(each: AssignedPart, skeletons: bool = True) -> Blocks:
    prompt = (each.manual and each.part.paper_prompt) or each.part.prompt
    prompt = tuple(block for block in prompt if skeletons or not isinstance(block, Listing))
    return (*prompt, Paragraph(each.part.entry.figures)) if each.part.entry.figures else prompt


def questions(
    problem: AssignedProblem, after_prompt: Callable[[AssignedPart], Blocks], skeletons: bool = True
) -> Iterator[Block]:
    """Each section's introduction, then its lettered parts."""
    for intro, parts in sections(problem):
        yield from intro
        for each in parts:
            blocks = (*printed_prompt(each, skeletons), *after_prompt(each))
            yield Question(each.label, show_points(each.points), blocks)
