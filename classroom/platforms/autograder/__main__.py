"""Runs inside Gradescope: grades one submission, and writes `results/results.json`."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from dashpot.classroom.intake.attempts import choose_attempt
from dashpot.classroom.intake.files import find_files
from dashpot.classroom.intake.hand_in import HandIn, Origin
from dashpot.classroom.intake.matching import Matcher
from dashpot.classroom.intake.reading import receive
from dashpot.classroom.reports.pages import shortened
from dashpot.classroom.reports.part_feedback import cause_for_student, verdict_in_words
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.scoring.results import PartResult, StudentResult
from dashpot.classroom.scoring.scorer import Scorer, ScoringJob, score_all
from dashpot.classroom.scoring.verdicts import BY_HAND
from dashpot.grader.judge import read_as
from dashpot.grader.key import Key
from dashpot.grader.own_names import in_own_names
from dashpot.record.decisions import read_decisions
from dashpot.record.store import StoredRun, open_run
from dashpot.record.transaction import write_atomically

AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
ONE_PAPER = (
    "Not graded: a group gets one score, so it must hand in the answers to one member's paper. "
    "Put that member's id on the sheet's `student:` line, and hand in again."
)


def main(root: Path) -> None:
    results = AS_TEXT | {"stdout_visibility": "hidden"} | grade_submission(root)
    write_atomically(
        root / "results" / "results.json", json.dumps(results, allow_nan=False).encode()
    )


def grade_submission(root: Path) -> dict[str, Any]:
    stored = open_run(root / "source" / "run")
    show = json.loads((root / "source" / "settings.json").read_bytes())["show"]
    facts = json.loads((root / "submission_metadata.json").read_bytes())
    scorer = Scorer(stored, read_decisions(stored.folder))
    students, users = ClassList(stored.run.students), facts.get("users") or []
    members = sorted({student_of(user, students) for user in users} - {""})
    if users and not members:
        return refusal(
            "You are not on the roster that the papers were made for: tell your instructor."
        )

    files = find_files([root / "submission"])
    hand_ins = receive(files, set(stored.parts()), None, jobs=1).hand_ins
    owners = members if len(members) < 2 else named_members(members, hand_ins, students)
    if len(owners) != 1 and members:
        return refusal(ONE_PAPER)
    origin = submitted_by(owners[0], facts) if owners else Origin()
    matcher = Matcher(stored.run, {}, scorer.decisions)
    matches = matcher.match_all(replace(hand_in, origin=origin) for hand_in in hand_ins)
    # An instructor's trial run has no user, so the sheet itself says whose it is.
    student_id = origin.number or next((match.student for match in matches if match.student), "")
    problems = [f"{match.hand_in.file}: {match.remark}" for match in matches if not match.student]
    if not student_id:
        return refusal("\n".join(("No file says whose paper it answers.", *problems)))

    student = matcher.students.students[student_id]
    attempt = choose_attempt(student, matches, stored.run.versions, scorer.calendar)
    problems += [f"{unused.file}: {unused.reason}" for unused in attempt.unused]
    if not attempt.used:
        return refusal("\n".join(("No answers could be read. Please hand in again.", *problems)))
    [result] = score_all(scorer, [ScoringJob(student, attempt)], jobs=1)
    return {
        "score": round(result.score, 2),
        "output": "\n".join(overview(result, problems)),
        "visibility": "visible",
        "tests": list(tests(stored, result, show)),
        "extra_data": {"student": student_id, "pending": result.pending},
    }


def refusal(words: str) -> dict[str, Any]:
    return {"score": 0, "output": words, "visibility": "visible"}


def student_of(user: dict[str, Any], students: ClassList) -> str:
    email, number = (str(user.get(name) or "") for name in ("email", "sid"))
    return students.identified(email) or students.identified(number)


def named_members(
    members: Sequence[str], hand_ins: Sequence[HandIn], students: ClassList
) -> list[str]:
    """The members of a group whom its sheets name. Gradescope lists them in no order."""
    named = {students.mentioned(hand_in.sheet.student) for hand_in in hand_ins if hand_in.sheet}
    return [member for member in members if member in named]


def submitted_by(student: str, facts: dict[str, Any]) -> Origin:
    """When the work came, and how late. A group has the latest of its members' due dates."""
    when, late = facts.get("created_at") or "", None
    assignments = (user.get("assignment") or facts.get("assignment") for user in facts["users"])
    dues = [each["due_date"] for each in assignments if each and each.get("due_date")]
    if when and dues:  # the deadline's own minute is still on time
        minute = datetime.fromisoformat(when).replace(second=0, microsecond=0)
        late = max(0, (minute - max(map(datetime.fromisoformat, dues))).total_seconds())
    return Origin("gradescope", number=student, time=when, seconds_late=late)


def overview(result: StudentResult, problems: list[str]) -> Iterator[str]:
    yield f"Your answers were taken from {', '.join(result.files)}. Check below how each was read."
    yield from (f"Not graded: {problem}" for problem in problems)
    yield from (f"Note: {note}" for note in result.notes if not note.startswith("markers"))
    if result.late:
        yield "This submission is late."
    if not result.final:
        yield "The score is not final: your instructor still has to look at this submission."


def tests(stored: StoredRun, result: StudentResult, show: str) -> Iterator[dict[str, Any]]:
    issued = stored.paper(result.paper).parts
    for part in result.parts:
        words = reading(part, issued[part.label].key)
        yield {"name": f"{part.label}: how it was read", "output": words, "visibility": "visible"}
    # Keys never appear here: one student's deadline may pass before another's extension ends.
    level = (
        show if show != "readings" else "verdict" if stored.run.feedback == "verdict" else "hint"
    )
    for part in result.parts:
        lines = (verdict_in_words(part), cause_for_student(part, level), part.comment)
        yield {
            "name": f"{part.label}: score",
            "score": round(part.score or 0, 2),
            "max_score": round(part.points, 2),
            "status": "passed" if part.status == "correct" else "failed",
            "output": "\n".join(filter(None, lines)),
            "visibility": "after_due_date" if show == "readings" else "visible",
        }


def reading(part: PartResult, key: Key) -> str:
    """How an answer was read. The verdict is not used, because it could hint at the key."""
    if part.manual:
        return BY_HAND
    if not part.answer:
        return "No answer was found."
    if part.doubt:
        return part.doubt
    seen = read_as(part.answer, key)
    if seen.status == "invalid":
        return shortened(f"This cannot be read. {seen.hint or seen.message}")
    return shortened(f"Read as: {in_own_names(seen.read_as, part.answer, key) or part.answer}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
