"""Sends handouts and feedback, as comments with files."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from canvasapi.upload import Uploader

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.platforms.canvas_api import checks
from dashpot.classroom.platforms.canvas_api.plans import NotAsMeant, Plan, Step, enrolled
from dashpot.classroom.platforms.canvas_api.session import Connection
from dashpot.errors import InputError
from dashpot.record.decisions import read_decisions
from dashpot.record.paths import handout_place, sheet_file
from dashpot.record.run import paper_id

AFTER_HANDOUTS = (
    "After a comment, Canvas shows that student's later grade at once, even under manual posting. "
    f"To hold grades back, make the policy manual after the deadline, and {checks.HIDE_GRADES}."
)


def plan_handouts(context: DecisionContext, canvas: Connection) -> Plan:
    checks.require_published(canvas)
    if canvas.setting("post_manually"):
        cause = "the assignment posts grades manually, so students would not see their handouts"
        raise InputError("", cause, f"Make its grade posting policy automatic. {AFTER_HANDOUTS}")
    plan, folder = Plan(advice=[AFTER_HANDOUTS]), context.stored.folder
    text = f"Your handout for {context.stored.run.title} is attached."
    for student, submission in enrolled(context, canvas, plan).items():
        paper = paper_id(context.students.students[student])
        handout = folder / handout_place(paper).pdf
        sheets = [folder / sheet_file(paper, ending) for ending in ("html", "txt")]
        if not handout.is_file():
            plan.left_out.append(f"{student}: there is no handout to send")
        elif attempts_with(submission, handout):
            plan.done_before += 1
        else:
            files = [handout, *filter(Path.is_file, sheets)]
            plan.steps.append(comment_step(canvas, student, submission, files, text))
    return plan


def plan_feedback(context: DecisionContext, canvas: Connection) -> Plan:
    results, decisions = context.current_results(), read_decisions(context.stored.folder)
    checks.require_published(canvas)
    plan = Plan()
    submissions = enrolled(context, canvas, plan)
    plan.advice.append(checks.posting_advice(canvas, submissions.values()))
    text = f"Your feedback for {context.stored.run.title} is attached."
    for student, submission in submissions.items():
        result, file = results.by_id.get(student), context.graded / "feedback" / f"{student}.pdf"
        if not (result and result.final and file.is_file()):
            plan.left_out.append(f"{student}: there is no final feedback to send")
        elif reason := checks.out_of_date(submission, result, results, decisions):
            plan.withheld.append(f"{student}: {reason}")
        elif latest_attempt(submission) in attempts_with(submission, file):
            plan.done_before += 1
        else:
            plan.steps.append(comment_step(canvas, student, submission, [file], text))
    return plan


def stamp(file: Path) -> str:
    return f"[dashpot {sha256(file.read_bytes()).hexdigest()[:10]}]"


def latest_attempt(submission: Any) -> int:
    return int(getattr(submission, "attempt", None) or 1)


def attempts_with(submission: Any, file: Path) -> set[int]:
    """The attempts on which a comment has this file. Older versions of Canvas do not say which."""
    mark = stamp(file)
    return {
        int(comment.get("attempt", latest_attempt(submission)) or 1)
        for comment in getattr(submission, "submission_comments", [])
        if mark in (comment.get("comment") or "")
    }


def comment_step(
    canvas: Connection, student: str, submission: Any, files: Sequence[Path], text: str
) -> Step:
    words = f"send {', '.join(file.name for file in files)}"
    return Step(student, words, partial(attach, canvas, submission, files, text))


def attach(canvas: Connection, submission: Any, files: Sequence[Path], text: str) -> None:
    """Post a comment with files. Until the comment is posted, the uploads are invisible."""
    place = (
        f"courses/{submission.course_id}/assignments/{submission.assignment_id}"
        f"/submissions/{submission.user_id}/comments/files"
    )
    ids = [Uploader(canvas.requester, place, file).start()[1]["id"] for file in files]
    comment = {"text_comment": f"{text} {stamp(files[0])}", "file_ids": ids}
    if attempt := getattr(submission, "attempt", None):  # or it would belong to the first
        comment["attempt"] = attempt
    if latest_attempt(submission.edit(comment=comment)) not in attempts_with(submission, files[0]):
        cure = "Look at that submission in SpeedGrader. The student may just have handed in again."
        raise NotAsMeant("Canvas does not show the comment on the latest attempt", cure)
