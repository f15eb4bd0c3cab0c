"""The blank answer sheet, as a text file."""

from functools import lru_cache
from textwrap import indent, wrap

from dashpot.documents.terminal import inline_text
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedPart, Draft
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.key_listing import answer_lines
from dashpot.generator.papers.points import show_points

GUIDE = """\
Type each answer after its label. It may run over several lines.
Lines that start with # are ignored. Save the file as plain text, and hand it in.
Examples: c1 y1'' = -a (y1' - y2')    sqrt(a/(2c))    [1, a; -c, 0]    12.34 m/s"""


def typed_sheet(assignment: Assignment, draft: Draft, to: Addressee) -> str:
    lines = [_comment(", ".join(filter(None, (assignment.course, assignment.title, to.name))))]
    lines += [indent(GUIDE, "# "), "", f"student: {to.student}", f"assignment: {assignment.id}"]
    lines += [f"version: {to.version}"] if to.version else []
    for problem in draft.problems:
        lines += ["", _comment(f"Problem {problem.number}. {inline_text(problem.variant.title)}")]
        for each in problem.parts:
            lines += ["", *_blank(each)]
    return "\n".join(lines) + "\n"


def _blank(each: AssignedPart) -> list[str]:
    worth = f"({show_points(each.points)})"
    if each.manual:
        return [_comment(f"Part {each.label} {worth} is answered on paper.")]
    entry = each.part.entry
    how = " ".join(filter(None, (entry.figures, inline_text(entry.how))))
    return [_comment(f"{worth} {how}"), answer_lines(each.label, entry.blank)]


@lru_cache(maxsize=256)
def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in wrap(" ".join(text.split()), 96))
