"""Decisions on one student: overrides, comments, extensions, penalties, and whose a file is."""

from collections.abc import Sequence
from hashlib import sha256
from math import isfinite
from pathlib import Path

from dashpot.classroom import limits
from dashpot.classroom.decisions.context import DecisionContext, find_part
from dashpot.classroom.intake.hand_in import HandIn, Received
from dashpot.classroom.intake.kept import read_received
from dashpot.classroom.intake.matching import Matcher
from dashpot.classroom.paper.naming import pages_or_copy_named
from dashpot.classroom.paper.uploads import PAPERS_OF_A_CLASS, Upload, count_papers, uploads_among
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.results import rounded, shown
from dashpot.classroom.times import parse_time
from dashpot.errors import InputError, suggest
from dashpot.record.decisions import Decision, Decisions, read_decisions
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
    points = context.points_of(student)
    most = points.get(part.label, part.points) if part else rounded(sum(points.values()))
    if score is not None and score > most and not bonus:
        cause = f"{score:g} is more than the {shown(most)} points possible"
        raise InputError("--score", cause, "Add --bonus if that is meant.")
    check_range(score, "--score", 1e6 if bonus else most)
    judged = part.answer if part else None
    return Decision("override", score, *subject, judged=judged, reason=reason, out_of=most)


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


def owner(
    context: DecisionContext, file: str, student: str | None, version: str = ""
) -> list[Decision]:
    """Whose a file, page or copy is ("" for nobody, None to withdraw), and a file's version."""
    run, decisions = context.stored.run, read_decisions(context.stored.folder)
    received = read_received(context.graded, context.results.assignment) or Received()
    student_id = student and context.students.require(student).id
    if subjects := pages_or_copy_named(context.results, file):
        if version:
            raise InputError("--version", "this is for a whole file", "Leave it out.")
        return [Decision(kind, student_id, about=id) for kind, id in subjects]
    matcher = Matcher(run, received.directory, decisions)
    matches = matcher.match_all(received.hand_ins)
    uploads = uploads_among(matches, matcher)
    numbered = [x.match.hand_in for x in uploads if x.name == file != x.match.hand_in.file]
    found = numbered[0] if numbered else hand_in_named(context, received.hand_ins, uploads, file)
    if student_id and (papers := count_papers(found.pages)) >= PAPERS_OF_A_CLASS:
        cause = f"{found.file} has pages of {papers} papers, so it is not one student's"
        raise InputError("", cause, f'Name one page, as in "{file}, page 1".')
    # Naming one of a student's own files chooses among those that they have now.
    own = [match.hand_in.digest for match in matches if student_id and match.student == student_id]
    seen = tuple(own) if found.digest in own and not version else ()
    made = [Decision("owner", student_id, about=found.file, judged=found.digest, seen=seen)]

    letter = version.strip().upper()
    if version and letter not in run.versions:
        cure = f"Give one of {', '.join(run.versions)}." if run.versions else "Leave it out."
        raise InputError("--version", f"this run has no version {version!r}", cure)
    had_one = decisions.find("version", part=found.digest, about=found.file)
    if version or (student is None and had_one):
        made.append(Decision("version", letter or None, about=found.file, judged=found.digest))
    return made


def hand_in_named(
    context: DecisionContext, hand_ins: Sequence[HandIn], uploads: Sequence[Upload], file: str
) -> HandIn:
    """The file with this name, or with a name that ends so; or the one that is at this path."""
    wanted, path = file.replace("\\", "/"), Path(file)
    found = [each for each in hand_ins if each.file == wanted]
    found = found or [
        each
        for each in hand_ins
        if each.file.endswith(f"/{wanted}") or wanted.endswith(f"/{each.file}")
    ]
    if found[1:] and path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
        digest = sha256(path.read_bytes()).hexdigest()
        found = [each for each in found if each.digest and digest.startswith(each.digest)] or found
    if not found:
        cure = suggest(wanted, (unused.file for unused in context.results.unmatched))
        cure = cure if cure.startswith("Did") else "Give its name as report.html lists it."
        raise InputError("", f"no file named {file!r} was handed in", cure)
    if len({(each.file, each.digest) for each in found}) > 1:
        longer = [each.file for each in found if each.file != wanted]
        longer += [x.name for x in uploads if x.match.hand_in.file == wanted != x.name]
        cure = f"Give more of its name, as in {longer[0]!r}." if longer else "Give its whole path."
        raise InputError("", f"{len(found)} files are named {file!r}", cure)
    return found[0]
