"""Handouts, submissions, feedback and grades through Canvas's API.

What has been sent is read from Canvas itself, not from a log of our own. So a command that was cut
short at any moment can be run again, from any machine, and sends nothing twice.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from canvasapi.upload import Uploader

from dashpot.classroom import limits
from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.intake.origins import origin_of
from dashpot.classroom.platforms.canvas import FETCHED_HEADINGS
from dashpot.classroom.platforms.canvas_api.session import CanvasFailed, Connection
from dashpot.classroom.reports.gradebook import Cell, csv_bytes
from dashpot.classroom.reports.import_file import scaling
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.scoring.results import shown
from dashpot.errors import InputError
from dashpot.record.paths import handout_place, sheet_file
from dashpot.record.run import paper_id
from dashpot.record.transaction import write_atomically

MOST_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Step:
    student: str
    words: str
    take: Callable[[], object]


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    done_before: int = 0
    left_out: list[str] = field(default_factory=list)  # each with its reason


def carry_out(plan: Plan, canvas: Connection) -> Iterator[tuple[Step, str]]:
    """Take the plan's steps. Yields each with the reason for its failure, or ""."""
    failures = 0
    for step in plan.steps:
        try:
            with canvas.guarded():
                step.take()
        except CanvasFailed as failure:
            failures += 1
            yield step, str(failure)
        else:
            failures = 0
            yield step, ""
        if failures == MOST_FAILURES_IN_A_ROW:
            return


def enrolled(context: DecisionContext, canvas: Connection, plan: Plan) -> dict[str, Any]:
    """Canvas's submission of each of the run's students, matched by id and never by name."""
    found: dict[str, list[Any]] = {student: [] for student in context.students.students}
    for submission in canvas.submissions():
        user = getattr(submission, "user", {})
        if student := identify(submission.user_id, user, context.students):
            found[student].append(submission)
        elif user.get("name") != "Test Student":
            plan.left_out.append(f"{user.get('name', submission.user_id)}: not in the run")
    for student, submissions in found.items():
        if len(submissions) != 1:
            plan.left_out.append(f"{student}: {len(submissions) or 'no'} Canvas accounts fit")
    return {
        student: submissions[0] for student, submissions in found.items() if len(submissions) == 1
    }


def identify(user_id: int, user: dict[str, Any], students: ClassList) -> str:
    found = students.by("canvas", str(user_id)) or students.by("id", user.get("sis_user_id") or "")
    return found or students.identified(user.get("login_id") or "")


def plan_handouts(context: DecisionContext, canvas: Connection) -> Plan:
    def files_of(student: str) -> list[Path]:
        folder, paper = context.stored.folder, paper_id(context.students.students[student])
        handout = folder / handout_place(paper).pdf
        sheets = [folder / sheet_file(paper, ending) for ending in ("html", "txt")]
        return [handout, *filter(Path.is_file, sheets)] if handout.is_file() else []

    if getattr(canvas.assignment, "post_manually", False):
        cause = "the assignment posts grades manually, so students would not see their handouts"
        raise InputError("", cause, "Set its grade posting policy to automatic while they work.")
    return plan_comments(context, canvas, "handout", files_of)


def plan_feedback(context: DecisionContext, canvas: Connection) -> Plan:
    final = {student.id for student in context.current_results().students if student.final}

    def files_of(student: str) -> list[Path]:
        feedback = context.graded / "feedback" / f"{student}.pdf"
        return [feedback] if student in final and feedback.is_file() else []

    return plan_comments(context, canvas, "final feedback", files_of)


def plan_comments(
    context: DecisionContext, canvas: Connection, what: str, files_of: Callable[[str], list[Path]]
) -> Plan:
    plan = Plan()
    for student, submission in enrolled(context, canvas, plan).items():
        files = files_of(student)
        if not files:
            plan.left_out.append(f"{student}: there is no {what} to send")
            continue
        stamp = f"[dashpot {sha256(files[0].read_bytes()).hexdigest()[:10]}]"
        comments = getattr(submission, "submission_comments", [])
        if any(stamp in (comment.get("comment") or "") for comment in comments):
            plan.done_before += 1
            continue
        text = f"Your {what.split()[-1]} for {context.stored.run.title} is attached. {stamp}"
        words = f"send {', '.join(file.name for file in files)}"
        plan.steps.append(Step(student, words, partial(attach, canvas, submission, files, text)))
    return plan


def attach(canvas: Connection, submission: Any, files: Sequence[Path], text: str) -> None:
    """Post a comment with files. Until the comment is posted, the uploads are invisible."""
    place = (
        f"courses/{submission.course_id}/assignments/{submission.assignment_id}"
        f"/submissions/{submission.user_id}/comments/files"
    )
    ids = [Uploader(canvas.requester, place, file).start()[1]["id"] for file in files]
    submission.edit(comment={"text_comment": text, "file_ids": ids})


def plan_grades(context: DecisionContext, canvas: Connection, scale: bool) -> Plan:
    results = context.current_results().by_id
    possible = getattr(canvas.assignment, "points_possible", None)
    factor = scaling(possible, context.results.students[0].out_of, scale)
    plan = Plan()
    for student, submission in enrolled(context, canvas, plan).items():
        result = results.get(student)
        # `score` has Canvas's own late penalty taken off, and `entered_score` has not.
        posted = getattr(submission, "entered_score", getattr(submission, "score", None))
        if result is None or not result.final:
            plan.left_out.append(f"{student}: the total is not final")
        elif getattr(submission, "excused", False):
            plan.left_out.append(f"{student}: excused in Canvas")
        elif (score := shown(result.score * factor)) == shown(posted):
            plan.done_before += 1
        else:
            words = f"post {score}" + ("" if posted is None else f" in place of {shown(posted)}")
            post = partial(submission.edit, submission={"posted_grade": score})
            plan.steps.append(Step(student, words, post))
    return plan


def plan_fetch(canvas: Connection, folder: Path) -> Plan:
    """Plan the downloads, named as in Canvas's own zip, and list their owners and times."""
    plan = Plan()
    rows: list[Sequence[Cell]] = [FETCHED_HEADINGS]
    wanted: dict[str, Callable[[], bytes]] = {}
    for submission in canvas.submissions():
        user = getattr(submission, "user", {})
        who = [
            user.get("sortable_name"),
            submission.user_id,
            user.get("sis_user_id"),
            user.get("login_id"),
        ]
        when = [getattr(submission, name, None) for name in ("submitted_at", "seconds_late")]
        rows.append(["" if cell is None else str(cell) for cell in (*who, *when)])
        name = re.sub(r"[\W\d_]", "", (who[0] or "").lower())[:30] or "student"
        wanted |= dict(contents(canvas, submission, f"{name}_{int(submission.user_id)}"))

    for name, read in wanted.items():
        if (folder / name).is_file():
            plan.done_before += 1
        else:
            plan.steps.append(Step(name, "fetch", partial(save, folder / name, read)))
    write_atomically(folder / "canvas.csv", csv_bytes(rows))
    for path in list(folder.iterdir()):
        if origin_of(path.name).platform == "canvas" and path.name not in wanted:
            path.unlink()  # fetched before, and since replaced by a later attempt
    return plan


def contents(
    canvas: Connection, submission: Any, prefix: str
) -> Iterator[tuple[str, Callable[[], bytes]]]:
    if body := getattr(submission, "body", None):
        yield f"{prefix}_{int(getattr(submission, 'attempt', 0) or 0)}_text.html", body.encode
    if url := getattr(submission, "url", None):
        yield f"{prefix}_link.html", url.encode
    for file in submission.attachments:
        original = re.sub(r"[^\w. -]", "_", file.display_name)[-50:].rstrip(". ") or "file"
        name = f"{prefix}_{int(file.id)}_{original}"
        if getattr(file, "size", 0) > limits.FILE_BYTES:  # an empty file stands in, to be listed
            yield f"{name} (over {limits.megabytes(limits.FILE_BYTES)}, not fetched)", bytes
        else:
            yield name, partial(canvas.download, file.url)


def save(path: Path, read: Callable[[], bytes]) -> None:
    write_atomically(path, read())
