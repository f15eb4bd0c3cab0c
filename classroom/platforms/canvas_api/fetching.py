"""Downloads the submissions, with a list of their owners and times."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from dashpot.classroom import limits
from dashpot.classroom.intake.origins import origin_of
from dashpot.classroom.platforms.canvas import FETCHED_HEADINGS
from dashpot.classroom.platforms.canvas_api.plans import Plan, Step
from dashpot.classroom.platforms.canvas_api.session import Connection
from dashpot.classroom.reports.gradebook import Cell, csv_bytes
from dashpot.record.transaction import write_atomically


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
        when = [getattr(submission, "submitted_at", None), seconds_late(submission)]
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


def seconds_late(submission: Any) -> float | None:
    """Canvas's count of lateness. None if it has no due date, so that the run's own applies."""
    if getattr(submission, "late", True):  # the count stays positive when lateness is waived
        return getattr(submission, "seconds_late", None)
    is_waived = getattr(submission, "late_policy_status", None)
    return 0 if is_waived or getattr(submission, "cached_due_date", True) else None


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
