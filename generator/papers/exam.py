"""An exam: answer pages that are alike in every version, then the questions."""

from collections.abc import Iterator
from dataclasses import replace

from dashpot.documents.layout.blocks import height
from dashpot.documents.tree import (
    AnswerBox,
    Block,
    Document,
    PageBreak,
    Paragraph,
    Question,
    Room,
)
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.areas import areas, drawn_on, opened_below
from dashpot.generator.papers.drafting import AssignedPart, Draft
from dashpot.generator.papers.handout import identity, instructions, opening, room_to_draw
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import questions, titled
from dashpot.generator.papers.points import show_points
from dashpot.problems.variant import Blocks

# Centimetres, on the safe side for both engines. Pages are filled by these, not by the engine,
# so that their number is known beforehand.
PAGE = 21.0
TITLE_BLOCK = 8.5
AROUND_A_BOX = 1.3
LINE = 0.55
LINES_BY_HAND = 2  # a handwritten line needs this many typed ones
LINES_TO_DRAW = 13
MOST_LINES = 18
# In an exam there is no other paper to work on, so a part gets more room than in homework.
MORE_ROOM = 1.6
LEAST_ROOM, MOST_ROOM = 3.0, 12.0
SPARE_ROOM = 19.0
DIRECTIONS = Paragraph(
    "Write each final answer inside its box. Show your working under the question, where it is "
    "marked too. Keep clear of the codes in the corners, and hand in every page."
)
SPARE = Paragraph("This page is for more working. Say which part it belongs to.")


def exam(assignment: Assignment, draft: Draft, to: Addressee, pattern: Draft) -> Document:
    """The exam paper. `pattern` is one draft, shared by all versions, that sizes the boxes."""
    blocks = [*_answer_pages(assignment, pattern, to), PageBreak()]
    blocks += () if _on_the_cover(assignment) else instructions(assignment)
    for problem in draft.problems:
        blocks += [PageBreak()] if problem.number > 1 else []
        blocks += opening(problem)
        blocks += opened_below([drawn_on(problem, b) for b in questions(problem, _room_to_work)])
    # A name in the title block could wrap, and so move the boxes.
    document = titled(assignment, draft, Addressee(to.paper), blocks, subtitle=_subtitle(to))
    footer = ", ".join(filter(None, (to.caption, to.name)))
    return replace(document, footer=footer, hidden_fields=identity(assignment, to))


def blank_template(assignment: Assignment, pattern: Draft) -> Document:
    nobody = Addressee(pattern.id)
    blocks = list(_answer_pages(assignment, pattern, nobody))
    return titled(assignment, pattern, nobody, blocks, subtitle=_subtitle(nobody))


def _subtitle(to: Addressee) -> str:
    return f"Version {to.version}" if to.version else "Answer pages"


def _room_to_work(each: AssignedPart) -> Blocks:
    # A part that is drawn may have outlines to draw on, which look like the place for the answer.
    reminder = Paragraph(f"This space is for working. Give your final answer in box {each.label}.")
    asked = each.part.room
    room = Room(max(asked, min(asked * MORE_ROOM, MOST_ROOM), LEAST_ROOM))
    return (
        *[reminder] * each.manual,
        *areas("working", each.label, (room, *each.part.graph_paper)),
    )


def _on_the_cover(assignment: Assignment) -> Blocks:
    """The instructions, unless they are too long for the first page."""
    blocks = instructions(assignment)
    return blocks if TITLE_BLOCK + height(blocks) < PAGE else ()


def _answer_pages(assignment: Assignment, pattern: Draft, to: Addressee) -> Iterator[Block]:
    yield AnswerBox("name", LINES_BY_HAND, "Name")
    yield AnswerBox("written id" if to.student else "student", LINES_BY_HAND, "Student ID")
    yield from _on_the_cover(assignment)
    yield DIRECTIONS
    pages, used = 1, TITLE_BLOCK + height(_on_the_cover(assignment))
    for each in pattern.parts:
        box, tall = _box(each)
        if used + tall > PAGE:
            yield PageBreak()
            pages, used = pages + 1, 0
        used += tall
        yield lettered(each, areas("answer", each.label, (box,)))
    if pages % 2:  # so that the questions begin on a sheet of their own, to lay beside these
        yield from (PageBreak(), SPARE, *areas("working", "", (Room(SPARE_ROOM),)))


def _box(each: AssignedPart) -> tuple[Block, float]:
    if each.manual:
        room = room_to_draw(each)
        return room, room.height + AROUND_A_BOX
    lines = min(each.part.entry.lines * LINES_BY_HAND, MOST_LINES)
    if each.part.entry.bodies:
        lines = max(lines, LINES_TO_DRAW)
    return AnswerBox(each.label, lines), lines * LINE + AROUND_A_BOX


def lettered(each: AssignedPart, blocks: Blocks) -> Question:
    return Question(each.label, show_points(each.points), blocks)
