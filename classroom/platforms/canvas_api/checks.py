"""What must hold in Canvas before a grade or a comment is sent."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from dashpot.classroom.intake.origins import origin_of
from dashpot.classroom.platforms.canvas_api.fetching import seconds_late
from dashpot.classroom.platforms.canvas_api.session import Connection
from dashpot.classroom.scoring.results import Results, StudentResult
from dashpot.errors import InputError
from dashpot.record.decisions import Decisions

HIDE_GRADES = "choose Hide grades in the assignment's column of the gradebook"
FETCH_AGAIN = "Run `dashpot canvas fetch` and `dashpot grade` again, and then this command."


def require_published(canvas: Connection) -> None:
    if canvas.setting("published") is False:
        cause = "the assignment is not published, so Canvas takes no grades or comments for it"
        raise InputError("", cause, "Publish it in Canvas.")


def require_own_scores(canvas: Connection, scores: Collection[float]) -> None:
    """Refuse an assignment that would not store these scores, one for each student."""
    kind, possible = canvas.setting("grading_type"), canvas.setting("points_possible")
    if kind == "not_graded" or (kind == "pass_fail" and not set(scores) <= {0, possible}):
        setting = "Not Graded" if kind == "not_graded" else "Complete/Incomplete"
        cause = f"the assignment is set to {setting}, so Canvas would not store these scores"
        raise InputError("", cause, "Edit it in Canvas, and set Display Grade as to Points.")
    if canvas.setting("group_category_id") and not canvas.setting(
        "grade_group_students_individually"
    ):
        cause = "this is a group assignment, so Canvas would give each grade to a whole group"
        cure = "Edit it in Canvas, and tick Assign grades to each student individually."
        raise InputError("", cause, cure)
    if canvas.setting("moderated_grading") and not canvas.setting("grades_published"):
        cause = "the assignment is moderated, so Canvas would keep the grades as provisional"
        raise InputError("", cause, "Release its grades first, or use one without moderation.")


def posting_advice(canvas: Connection, submissions: Collection[Any]) -> str:
    """When students will see what is sent. Refuses if manual posting would fail to hide it."""
    if not canvas.setting("post_manually"):
        return "The assignment posts automatically, so students see this at once."
    posted = [each for each in submissions if getattr(each, "posted_at", None)]
    if not posted:
        return "The assignment posts manually: students see this when you choose Post grades."
    if all(getattr(each, "score", None) is None for each in posted):
        cause = (
            f"the assignment posts manually, yet {len(posted)} students would see this at once, "
            "because a comment such as the handout has marked their submission as posted"
        )
        raise InputError("", cause, f"First {HIDE_GRADES}, or make the posting policy automatic.")
    return f"Grades are already posted for {len(posted)} students, who see this at once."


def out_of_date(
    submission: Any, result: StudentResult, results: Results, decisions: Decisions
) -> str:
    """Why the result is not that of the submission as Canvas has it now, or ""."""
    when = getattr(submission, "submitted_at", None)
    if not when or result.overridden:
        return ""
    account = f"_{submission.user_id}_"
    unused = (e.file for e in results.unmatched if e.student == result.id or account in e.file)
    files = [file for file in (*result.files, *unused) if is_from_canvas(file)]
    if not files:  # work that came another way, or was marked by hand, stands
        is_graded = result.files or any(part.decided for part in result.parts)
        return "" if is_graded else "Canvas has a submission that was not graded"

    marks = [f"_{attachment.id}_" for attachment in submission.attachments]
    marks += ["_text.html"] if getattr(submission, "body", None) else []
    is_replaced = not all(any(mark in file for file in files) for mark in marks)
    is_timed = bool(result.submitted) and all(map(is_from_canvas, result.files))
    moment = datetime.fromisoformat
    if is_replaced or (is_timed and moment(result.submitted) != moment(when)):
        return "Canvas has a later attempt than the one that was graded"
    is_charged = result.penalty and not decisions.find("penalty", result.id)
    if is_charged and seconds_late(submission) == 0 and all(map(is_from_canvas, result.files)):
        return "the total has a late penalty, but Canvas no longer counts the work as late"
    return ""


def is_from_canvas(file: str) -> bool:
    return origin_of(file).platform.startswith("canvas")
