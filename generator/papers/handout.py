"""The homework handout: the problems, with boxes for the answers."""

from collections.abc import Iterator
from dataclasses import replace

from dashpot.documents.tree import (
    AnswerBox,
    Block,
    Callout,
    Document,
    PageBreak,
    Paragraph,
    Plain,
    Room,
    Table,
)
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.areas import areas, drawn_on
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Draft
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import givens_table, problem_heading, questions, titled
from dashpot.problems.variant import Blocks

ROOM_TO_DRAW = 7.0  # centimetres

# What is meant, and how to type it. No problem uses these symbols together, so none is a key.
SPELLINGS = (
    (r"$c_1 \ddot{y}_1 = -a\,(\dot{y}_1 - \dot{y}_2)$", "c1 y1'' = -a (y1' - y2')"),
    (r"$\sqrt{a/(2c)} + h^2 \sin\phi$", "sqrt(a/(2c)) + h^2 sin(phi)"),
    (r"$\begin{bmatrix} 1 & a \\ -c & 0 \end{bmatrix}$", "[1, a; -c, 0]"),
    (r"$12.34\,\mathrm{m/s}$ and $45^\circ$", "12.34 m/s and 45 deg"),
)
TYPING_GUIDE = Callout(
    "note",
    "Typing your answers",
    (
        Paragraph(
            "Type in the boxes and save this PDF (do not print it to a new one), or use your "
            "answer sheet. Use the symbols of the problem; any equal form is right. Give each "
            "equation or value its own line. Give numbers to four figures, with their units."
        ),
        Table(
            ("For", "type"),
            tuple((meant, Plain(typed, code=True)) for meant, typed in SPELLINGS),
            align="ll",
        ),
    ),
)


def handout(assignment: Assignment, draft: Draft, to: Addressee) -> Document:
    def after_prompt(each: AssignedPart) -> Blocks:
        hint = hint_callout(each) if assignment.hints else ()
        label, entry = each.label, each.part.entry
        if each.manual:
            return (*hint, *areas("answer", label, each.part.graph_paper or (room_to_draw(each),)))
        room = areas("working", label, (Room(each.part.room), *each.part.graph_paper))
        return (*hint, *room, AnswerBox(label, entry.lines, entry.how))

    blocks: list[Block] = [*instructions(assignment)]
    if not to.student:
        blocks.append(AnswerBox("student", caption="Your student ID"))
    if not all(each.manual for each in draft.parts):
        blocks.append(TYPING_GUIDE)
    for problem in draft.problems:
        blocks += [PageBreak()] if problem.number > 1 else []
        blocks += opening(problem)
        blocks += (drawn_on(problem, block) for block in questions(problem, after_prompt))
    return replace(titled(assignment, draft, to, blocks), hidden_fields=identity(assignment, to))


def identity(assignment: Assignment, to: Addressee) -> tuple[tuple[str, str], ...]:
    """The hidden PDF fields that tell the grader the student, assignment and version."""
    fields = {"student": to.student, "assignment": assignment.id, "version": to.version}
    return tuple((name, value) for name, value in fields.items() if value)


def instructions(assignment: Assignment) -> Blocks:
    paragraphs = assignment.instructions.split("\n\n")
    return tuple(Paragraph(text.strip()) for text in paragraphs if text.strip())


def opening(problem: AssignedProblem, narrow: bool = False) -> Iterator[Block]:
    yield problem_heading(problem)
    yield from problem.variant.statement
    yield from givens_table(problem.givens, narrow)


def hint_callout(each: AssignedPart) -> Blocks:
    return (Callout("hint", "Hint", (Paragraph(each.part.hint),)),) if each.part.hint else ()


def room_to_draw(each: AssignedPart) -> Room:
    return Room(max(each.part.room, ROOM_TO_DRAW), framed=True)
