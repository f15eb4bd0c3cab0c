"""A plan of what to send to Canvas, and carrying it out.

What has been sent is read from Canvas itself, not from a log of our own. So a command that was cut
short at any moment can be run again, from any machine, and sends nothing twice.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.platforms.canvas_api.session import CanvasFailed, Connection
from dashpot.classroom.roster.class_list import ClassList
from dashpot.errors import InputError

MOST_FAILURES_IN_A_ROW = 3


class NotAsMeant(CanvasFailed):
    """Canvas accepted a change, but its reply shows something else. Nothing more is sent."""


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
    withheld: list[str] = field(default_factory=list)  # final, but out of date; each with why
    advice: list[str] = field(default_factory=list)


def carry_out(plan: Plan, canvas: Connection) -> Iterator[tuple[Step, CanvasFailed | None]]:
    """Take the plan's steps. Yields each with its failure, if it failed."""
    failures = 0
    for step in plan.steps:
        try:
            with canvas.guarded():
                step.take()
        except CanvasFailed as failure:
            failures = MOST_FAILURES_IN_A_ROW if isinstance(failure, NotAsMeant) else failures + 1
            yield step, failure
        else:
            failures = 0
            yield step, None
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
    if not any(found.values()):
        cause = "none of the run's students has this assignment in Canvas"
        cure = "Check the address, and that the assignment is assigned to them."
        raise InputError("URL", cause, cure)
    for student, submissions in found.items():
        if len(submissions) != 1:
            plan.left_out.append(f"{student}: {len(submissions) or 'no'} Canvas accounts fit")
    return {
        student: submissions[0] for student, submissions in found.items() if len(submissions) == 1
    }


def identify(user_id: int, user: dict[str, Any], students: ClassList) -> str:
    found = students.by("canvas", str(user_id)) or students.by("id", user.get("sis_user_id") or "")
    return found or students.identified(user.get("login_id") or "")
