"""Decisions on one student: overrides, comments, extensions, penalties, and whose a file is."""

from math import isfinite

from dashpot.classroom.decisions.context import DecisionContext, find_part
from dashpot.classroom.intake.kept import read_received
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.results import shown
from dashpot.classroom.times import parse_time
from dashpot.errors import InputError, suggest
from dashpot.record.decisions import Decision, Decisions
from dashpot.record.run import paper_id


def check_range(value: float | None, place: str, most: float) -> None:
    if value is not None and not (isfinite(value) and 0 <= value <= most):
        cause = f"{value:g} is out of range"
        raise InputError(place, cause, f"Give a number from 0 to {shown(most)}.")


def subject_of(context: DecisionContext, student: str, label: str | None) -> tuple[str, str, str]:
    found = context.students.require(student)
    if label is None:
        return found.id, "", ""
    problem, part = find_part(context.stored.paper(paper_id(found)), label)
    return found.id, problem.ref, part.name


def override(
    context: DecisionContext,
    student: str,
    label: str | None,
    score: float | None,
    bonus: bool,
    reason: str,
) -> Decision:
    """The decision that sets a part's score or the total. A score of None withdraws it."""
    subject = subject_of(context, student, label)
    part = context.part_result(student, label) if label else None
    most = part.points if part else context.result_of(student).out_of
    if score is not None and score > most and not bonus:
        cause = f"{score:g} is more than the {shown(most)} points possible"
        raise InputError("--score", cause, "Add --bonus if that is meant.")
    check_range(score, "--score", 1e6 if bonus else most)
    judged = part.answer if part else None
    return Decision("override", score, *subject, judged=judged, reason=reason)


def comment(context: DecisionContext, student: str, label: str | None, text: str) -> Decision:
    return Decision("comment", text.strip() or None, *subject_of(context, student, label))


def extension(context: DecisionContext, student: str, until: str | None, reason: str) -> Decision:
    moment = None if until is None else parse_time(until)
    if until is not None and moment is None:
        cure = "Write 2027-02-15 for the end of that day, or 2027-02-15T17:00."
        raise InputError("UNTIL", f"{until!r} is not a date that can be read one way only", cure)
    calendar = Deadlines(context.stored.run, Decisions())
    if moment and calendar.due and calendar.local(moment) < calendar.due:
        cause = f"{until} is before the due time, {calendar.due:%Y-%m-%d %H:%M}"
        raise InputError("UNTIL", cause, "Give a later date, or --undo to end an extension.")
    value = moment and moment.isoformat()
    return Decision("extension", value, context.students.require(student).id, reason=reason)


def penalty(context: DecisionContext, student: str, percent: float | None, reason: str) -> Decision:
    check_range(percent, "PERCENT", 100)
    return Decision("penalty", percent, context.students.require(student).id, reason=reason)


def owner(context: DecisionContext, file: str, student: str | None) -> Decision:
    """The decision on whose a file is: "" for nobody, None to withdraw. The name may be partial."""
    received = read_received(context.graded, context.results.assignment)
    hand_ins = received.hand_ins if received else ()
    wanted = file.replace("\\", "/")
    found = [each for each in hand_ins if each.file == wanted]
    found = found or [
        each
        for each in hand_ins
        if each.file.endswith(f"/{wanted}") or wanted.endswith(f"/{each.file}")
    ]
    if not found:
        cure = suggest(wanted, (unused.file for unused in context.results.unmatched))
        cure = cure if cure.startswith("Did") else "Give its name as report.html lists it."
        raise InputError("", f"no file named {file!r} was handed in", cure)
    if len(found) > 1:
        cure = f"Give more of its name, as in {found[0].file!r}."
        raise InputError("", f"{len(found)} files are named {file!r}", cure)
    student_id = student and context.students.require(student).id
    return Decision("owner", student_id, about=found[0].file, judged=found[0].digest)
