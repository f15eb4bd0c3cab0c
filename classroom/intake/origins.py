"""What a platform's download says of each file: in its name, or in a list that comes with it."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from dashpot.classroom.intake.hand_in import Origin, Unreadable
from dashpot.classroom.roster.headings import column_named
from dashpot.classroom.roster.people import people_in, platform_of
from dashpot.classroom.tables import Table, parse_number
from dashpot.classroom.times import parse_time, puts_day_first, seconds_late

MOODLE = re.compile(r"(?:^|/)([^/]*)_(\d+)_assignsubmission_[a-z]+")
BLACKBOARD = re.compile(r"([^/]+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(\.txt$|_)")
BRIGHTSPACE = re.compile(r"(?:^|/)(\d+)-\d+ - ([^/]+?) - ([^/]*?\d{4}[^/]*?)(?:/| - )")
GRADESCOPE = re.compile(r"(?:^|/)submission_(\d+)(?:/|\.pdf$)")
CANVAS = re.compile(
    r"(?:^|/)([^\d/ ][^/ ]*?)_(LATE_|late_)?(\d+)_(?:\d+_[^/]+|(?:text|link)\.html)$"
)
GRADESCOPE_LIST = "submission_metadata.yml"
RECEIPT_TEXT = re.compile(r"^Submission Field:\n(.*?)^Comments:", re.MULTILINE | re.DOTALL)


def origin_of(name: str) -> Origin:
    """The outermost name wins, since students choose the inner ones."""
    found = [
        (match.start(), rank, match)
        for rank, pattern in enumerate((MOODLE, BLACKBOARD, BRIGHTSPACE, GRADESCOPE, CANVAS))
        if (match := pattern.search(name))
    ]
    if not found:
        return Origin()
    *_, match = min(found, key=lambda hit: (name.count("/", 0, hit[0] + 1), hit[1]))
    if match.re is MOODLE:
        return Origin("moodle", match[2], match[1])
    if match.re is BLACKBOARD:  # "<assignment>_<username>", which only the roster can part
        return Origin(
            "blackboard", match[1], time=iso(f"{match[2]} {':'.join(match.group(3, 4, 5))}")
        )
    if match.re is BRIGHTSPACE:
        return Origin("brightspace", match[1], match[2], time=iso(match[3]))
    if match.re is GRADESCOPE:
        return Origin("gradescope", match[1])
    return Origin("canvas", match[3], match[1], late=bool(match[2]))


def iso(text: str, day_first: bool | None = None) -> str:
    moment = parse_time(text, day_first)
    return moment.isoformat() if moment else ""


def is_receipt(name: str) -> bool:
    found = BLACKBOARD.search(name)
    return bool(found and found[6] == ".txt")


def receipt_text(receipt: str) -> str:
    """What the student typed into Blackboard's text box, which only the receipt holds."""
    found = RECEIPT_TEXT.search(receipt)
    text = found[1].strip() if found else ""
    return "" if text.startswith("There is no student submission") else text


def listed_in_export(table: Table, due: date | None) -> Iterator[tuple[str, Origin]]:
    """An export ties the platform's ids to students; Moodle's also says when they handed in."""
    modified = column_named(table.header, "Last modified (submission)")
    modified = modified or column_named(table.header, "Submitted at")
    counted = column_named(table.header, "Seconds late")  # these two are from `canvas fetch`
    status = column_named(table.header, "Status")
    day_first = puts_day_first((row.cell(modified) for row in table.rows), due)
    platform = {"canvas": "canvas", "moodle worksheet": "moodle"}.get(platform_of(table), "")
    for person in people_in(table):
        student = person.student
        user = student.aliases.get(platform or "username")
        lateness = seconds_late(person.row.cell(status))
        if counted is not None:
            lateness = parse_number(person.row.cell(counted))
        if user and not person.left_out:
            yield (
                f"{platform or 'username'}:{user.casefold()}",
                Origin(
                    name=student.name,
                    number=student.id or student.aliases.get("username", ""),
                    email=student.email,
                    time=iso(person.row.cell(modified), day_first),
                    late=bool(lateness),
                    seconds_late=lateness,
                ),
            )


def listed_by_gradescope(text: str) -> Iterator[tuple[str, Origin]]:
    import yaml

    try:
        # This loader builds only strings, lists and tables, so ids keep their zeros.
        submissions: dict[str, Any] = yaml.load(text, Loader=yaml.BaseLoader)
        for folder, facts in submissions.items():
            submitters = facts.get(":submitters") or []
            if len(submitters) == 1:  # a group's file is matched by the id inside it
                name, number, email = (
                    submitters[0].get(f":{key}", "").strip() for key in ("name", "sid", "email")
                )
                when = iso(facts.get(":created_at", ""))
                user = re.sub(r"\D", "", folder)
                yield f"gradescope:{user}", Origin(name=name, number=number, email=email, time=when)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise Unreadable("Gradescope's list of submissions is damaged") from None
