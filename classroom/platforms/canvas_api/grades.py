"""Posts the final totals, and checks that each arrived as it was meant."""

from functools import partial
from typing import Any

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.platforms.canvas_api import checks
from dashpot.classroom.platforms.canvas_api.plans import NotAsMeant, Plan, Step, enrolled
from dashpot.classroom.platforms.canvas_api.session import Connection
from dashpot.classroom.reports.import_file import scaling
from dashpot.classroom.scoring.results import shown
from dashpot.errors import InputError
from dashpot.record.decisions import read_decisions
from dashpot.record.late import LatePolicy

ONE_LATE_POLICY = (
    "Turn off the deduction under Late Policies in Canvas's gradebook. Or leave lateness to "
    "Canvas: take [late] out of the assignment and generate again, undo dashpot's extensions and "
    "penalties, and grade again."
)


def plan_grades(context: DecisionContext, canvas: Connection, scale: bool) -> Plan:
    results, decisions = context.current_results(), read_decisions(context.stored.folder)
    checks.require_published(canvas)
    factor = scaling(canvas.setting("points_possible"), results.students[0].out_of, scale)
    scores = {each.id: shown(each.score * factor) for each in results.students if each.final}
    checks.require_own_scores(canvas, [float(score) for score in scores.values()])
    plan = Plan()
    submissions = enrolled(context, canvas, plan)
    plan.advice.append(checks.posting_advice(canvas, submissions.values()))

    has_own_policy = LatePolicy.from_data(context.stored.run.late).percent_per_day > 0
    canvas_deducts, clashes = canvas.has_late_policy(), []
    for student, submission in submissions.items():
        if student not in scores:
            plan.left_out.append(f"{student}: the total is not final")
            continue
        if getattr(submission, "excused", False):
            plan.left_out.append(f"{student}: excused in Canvas")
            continue
        if reason := checks.out_of_date(submission, results.by_id[student], results, decisions):
            plan.withheld.append(f"{student}: {reason}")
            continue
        score, posted = scores[student], entered_score(submission)
        settles_lateness = has_own_policy or any(
            decisions.find(kind, student) for kind in ("extension", "penalty")
        )
        if deducted(submission) or (canvas_deducts and getattr(submission, "late", False)):
            if settles_lateness:
                clashes.append(student)
            else:
                plan.advice.append(f"Canvas's late policy lowers the grade of {student}.")
        if score == shown(posted):
            plan.done_before += 1
        else:
            words = f"post {score}" + ("" if posted is None else f" in place of {shown(posted)}")
            plan.steps.append(
                Step(student, words, partial(post, submission, score, settles_lateness))
            )
    if clashes:
        cause = (
            "dashpot's totals already allow for lateness, and Canvas's late policy would take "
            f"more points off for {', '.join(clashes)}"
        )
        raise InputError("", cause, ONE_LATE_POLICY)
    return plan


def entered_score(submission: Any) -> float | None:
    """The score before Canvas's own late penalty."""
    return getattr(submission, "entered_score", getattr(submission, "score", None))


def deducted(submission: Any) -> float:
    return float(getattr(submission, "points_deducted", None) or 0)


def post(submission: Any, score: str, settles_lateness: bool) -> None:
    attempt = getattr(submission, "attempt", None)
    # Without the preference, "8" is read as the grade named 8 if the grading scheme has one.
    reply = submission.edit(submission={"posted_grade": score}, prefer_points_over_scheme=True)
    stored = entered_score(reply)
    if shown(stored) != score:
        words = f"Canvas stored {'no score' if stored is None else shown(stored)} instead"
        cure = "Edit the assignment, set Display Grade as to Points, and send the grades again."
        raise NotAsMeant(words, cure)
    if settles_lateness and deducted(reply):
        words = f"Canvas's late policy then took off {shown(deducted(reply))} more points"
        raise NotAsMeant(words, ONE_LATE_POLICY)
    if getattr(reply, "attempt", None) != attempt:
        words = "Canvas stored it, but on an attempt that has only just been handed in"
        raise NotAsMeant(words, checks.FETCH_AGAIN)
