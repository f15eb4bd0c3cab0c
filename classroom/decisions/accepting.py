"""Accepting leftovers: the instructor has looked, and the scores stand as they are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.scoring.leftovers import Leftover, settled
from dashpot.classroom.scoring.marks import has_changed
from dashpot.classroom.scoring.results import PartResult, StudentResult
from dashpot.record.decisions import Decision, Decisions, read_decisions


def accept_leftovers(
    context: DecisionContext, named: Sequence[str], undo: bool, reason: str
) -> tuple[list[Decision], list[str]]:
    """The decisions of `dashpot accept`, and the lines that say what they do."""
    students = [*dict.fromkeys(map(context.result_of, named))] or context.results.students
    before = read_decisions(context.stored.folder)
    if undo:
        made = withdrawals(students, before)
        return made, [f"Acceptances withdrawn: {len(made)}." if made else "Nothing was accepted."]
    accepted = list(acceptances(students, before, reason))
    lines = ["Accepted as graded:" if accepted else "There is nothing to accept."]
    lines += [f"  {decision.student}: {leftover.in_words}" for decision, leftover in accepted]
    undecided = [
        student.id
        for student in students
        if not all(each.can_be_accepted for each in still_open(student, before))
    ]
    if undecided:
        some = ", ".join(undecided[:12]) + (", ..." if undecided[12:] else "")
        lines.append(f"A part still needs its score, which `dashpot review` takes: {some}")
    return [decision for decision, _ in accepted], lines


def still_open(student: StudentResult, decisions: Decisions) -> list[Leftover]:
    """What the last grading left open, less what has been decided since."""

    def is_marked(part: PartResult) -> bool:
        subject = (student.id, part.problem, part.name)
        if any(decisions.is_disputed((kind, *subject, "")) for kind in ("mark", "override")):
            return False
        mark = decisions.find("mark", *subject)
        stands = mark and not has_changed(mark, part, mark.value)
        return bool(stands or decisions.find("override", *subject))

    marked = [part.label for part in student.parts if is_marked(part)]
    reopened = (each for each in student.leftovers if not each.excuse)
    return [each for each in settled(reopened, student.id, marked, decisions) if each.is_open]


def acceptances(
    students: Iterable[StudentResult], decisions: Decisions, reason: str = ""
) -> Iterator[tuple[Decision, Leftover]]:
    """A decision for each leftover that the grades show, so that none covers later work."""
    for student in students:
        for leftover in still_open(student, decisions):
            if leftover.can_be_accepted:
                made = Decision("acceptance", True, student.id, about=leftover.id, reason=reason)
                yield made, leftover


def withdrawals(students: Iterable[StudentResult], decisions: Decisions) -> list[Decision]:
    ids = {student.id for student in students}
    accepted = (each for each in decisions.standing() if each.kind == "acceptance")
    return [replace(each, value=None, reason="") for each in accepted if each.student in ids]
