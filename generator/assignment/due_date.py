"""A due date, read and written the same way in every locale."""

import re
from datetime import date, datetime, time

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
CURE = "Write it as 2027-02-12, or with a time and its zone as 2027-02-12T23:59:00-05:00."

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_NAMED_MONTH = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?"
    r"(?:(?P<before>\d\d?)(?:st|nd|rd|th)?[-. ]+)?(?P<month>[a-z]{3,})[-., ]+"
    r"(?:(?P<after>\d\d?)(?:st|nd|rd|th)?[, ]+)?(?P<year>\d{4})"
)
_WITH_CLOCK = re.compile(
    r"(?P<day>.+?),?(?: at)? (?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)


def read_due(value: object) -> datetime | date | None:
    """A due date, from a TOML date or from text that has only one reading."""
    if value is None or isinstance(value, date):
        return value
    if not isinstance(value, str):
        raise ValueError(CURE)
    text = " ".join(value.lower().split())
    try:
        readings = _dates_in(text) or _times_in(text) or {datetime.fromisoformat(text.upper())}
    except ValueError:
        raise ValueError(CURE) from None
    if len(readings) > 1:
        raise ValueError(f"It could be {' or '.join(map(show_due, sorted(readings)))}. {CURE}")
    return readings.pop()


def show_due(due: datetime | date) -> str:
    day = f"{due.day} {MONTHS[due.month - 1]} {due.year}"
    if not isinstance(due, datetime):
        return day
    return f"{day}, {due:%H:%M} {due.tzname() or ''}".rstrip()


def _times_in(text: str) -> set[date]:
    if not (found := _WITH_CLOCK.fullmatch(text)) or not (found["minute"] or found["half"]):
        return set()
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    return {datetime.combine(day, clock) for day in _dates_in(found["day"])}


def _dates_in(text: str) -> set[date]:
    if found := _YEAR_FIRST.fullmatch(text):
        return {date(*map(int, found.groups()))}
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        orders = ((first, second), (second, first))
        return {date(year, month, day) for month, day in orders if month <= 12}
    if (found := _NAMED_MONTH.fullmatch(text)) and bool(found["before"]) != bool(found["after"]):
        day = int(found["before"] or found["after"])
        return {
            date(int(found["year"]), number, day)
            for number, name in enumerate(MONTHS, start=1)
            if name.lower().startswith(found["month"])
        }
    return set()
