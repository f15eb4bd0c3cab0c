"""Parses dates and times as platforms, forms and people write them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone

from dashpot.classroom.months import month_named

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
CLOCK = re.compile(
    r"(?:(?<![\d.])(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]\.?m\b\.?)?"
    r"|\b(\d{1,2})(\d\d) ([ap]m)\b)"  # a file's name can hold no colon: `105 AM`
    r"\s*(z\b|utc\b(?![+-])|(?:gmt|utc)?\s*[+-]\d{1,2}(?::?\d\d)?\b)?"
)
NUMERIC_DATE = re.compile(r"\b(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)(?!\d)")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
SECONDS = {"day": 86400, "hour": 3600, "min": 60, "sec": 1}


def parse_time(text: str, day_first: bool | None = None) -> datetime | None:
    """The time, or None if it cannot be read or if day and month could be either way round.

    A day without a time is that day's end. A zone's name, such as EST, is taken as local time.
    """
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if re.fullmatch(r"[4-6]\d{4}([.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * SECONDS["day"])
        return SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    clock = CLOCK.search(text)
    rest = f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text
    with suppress(ValueError):
        if day := parse_day(rest, day_first):
            return datetime.combine(day, parse_clock(clock) if clock else time(23, 59, 59))
    return None


def iso_time(text: str, day_first: bool | None = None) -> str:
    """The time in ISO 8601, or "" if it cannot be read."""
    moment = parse_time(text, day_first)
    return moment.isoformat() if moment else ""


def parse_day(text: str, day_first: bool | None) -> date | None:
    if found := re.search(r"\b(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})(?!\d)", text):
        return date(int(found[1]), int(found[2]), int(found[3]))
    if found := NUMERIC_DATE.search(text):
        first, second, year = int(found[1]), int(found[3]), 2000 + int(found[4]) % 100
        if first > 12 or first == second or found[2] == "." or (day_first and second <= 12):
            return date(year, second, first)
        return date(year, first, second) if second > 12 or day_first is False else None
    month = month_named(text)
    numbers = re.findall(r"\d+", text)
    if not month or len(numbers) != 2:
        return None
    day, full_year = numbers if len(numbers[0]) <= 2 else numbers[::-1]
    return date(2000 + int(full_year) % 100, month, int(day))


def parse_clock(found: re.Match[str]) -> time:
    hour, minute = int(found[1] or found[5]), int(found[2] or found[6])
    if half := found[4] or found[7]:
        hour = hour % 12 + (12 if half.startswith("p") else 0)
    zone = None
    if found[8]:
        offset = re.search(r"([+-])(\d{1,2}?):?(\d\d)?$", found[8])
        shift = (
            timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) if offset else timedelta()
        )
        zone = timezone(-shift if offset and offset[1] == "-" else shift)
    return time(hour, minute, int(found[3] or 0), tzinfo=zone)


def puts_day_first(column: Iterable[str], near: date | None) -> bool | None:
    """Whether a column's dates put the day first, judged by their values and the due date."""
    numeric = [text for text in column if NUMERIC_DATE.search(text)]
    for found in filter(None, map(NUMERIC_DATE.search, numeric)):
        if max(int(found[1]), int(found[3])) > 12:
            return int(found[1]) > 12
    if near is None:
        return None

    def is_near(day_first: bool) -> bool:
        moments = filter(None, (parse_time(text, day_first) for text in numeric))
        return all(abs(moment.date() - near) <= timedelta(days=21) for moment in moments)

    fitting = [day_first for day_first in (True, False) if is_near(day_first)]
    return fitting[0] if len(fitting) == 1 else None
