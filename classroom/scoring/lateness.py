"""Deadlines, extensions, and what lateness costs."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dashpot.classroom.intake.hand_in import Origin
from dashpot.record.decisions import Decisions
from dashpot.record.late import LatePolicy
from dashpot.record.run import Run

# With no zone named, a day has ended once it has ended everywhere. The machine's is not used.
LAST_ZONE = timezone(timedelta(hours=-12))


@dataclass(frozen=True)
class Lateness:
    late: bool = False
    percent: float = 0
    note: str = ""


class Deadlines:
    """Each student's deadline, and the penalty for missing it."""

    def __init__(self, run: Run, decisions: Decisions) -> None:
        self.policy = LatePolicy.from_data(run.late)
        self.decisions = decisions
        due = run.due
        if due is not None and not isinstance(due, datetime):
            due = datetime.combine(due, time(23, 59, 59))
        self.zone: tzinfo | None = ZoneInfo(self.policy.zone) if self.policy.zone else None
        self.zone = self.zone or (due.tzinfo if due else None)
        self.due = due and self.local(due)

    def local(self, moment: datetime | str) -> datetime:
        """The time in the class's time zone, with the zone removed."""
        if isinstance(moment, str):
            moment = datetime.fromisoformat(moment)
        if moment.tzinfo and (self.zone or not moment.utcoffset()):
            moment = moment.astimezone(self.zone or LAST_ZONE)
        return moment.replace(tzinfo=None)

    def deadline(self, student: str) -> datetime | None:
        extension = self.decisions.find("extension", student)
        return self.local(extension.value) if extension else self.due

    def keys_held_until(self) -> datetime | None:
        """The end of the last extension, or the due time, while that is still to come."""
        extended = [d.student for d in self.decisions.standing() if d.kind == "extension"]
        last = max(filter(None, (self.due, *map(self.deadline, extended))), default=None)
        return last if last and self.local(datetime.now(UTC)) <= last else None

    def lateness(self, student: str, origin: Origin) -> Lateness:
        found = self.by_policy(student, origin)
        if decided := self.decisions.find("penalty", student):
            return Lateness(found.late, decided.value, f"late penalty set to {decided.value:g}%")
        return found

    def by_policy(self, student: str, origin: Origin) -> Lateness:
        deadline = self.deadline(student)
        extended = deadline != self.due
        # A platform's own count takes in the extensions that were given there.
        if origin.time and deadline and (extended or origin.seconds_late is None):
            # A deadline of 23:59 lasts to that minute's end.
            delay = self.local(origin.time).replace(second=0, microsecond=0) - deadline
        elif origin.seconds_late is not None:
            granted = deadline - self.due if deadline and self.due else timedelta()
            delay = timedelta(seconds=origin.seconds_late) - granted
        elif origin.late and extended:
            return Lateness(note="marked late with no time given, so taken as within the extension")
        elif origin.late:
            percent = min(self.policy.percent_per_day, self.policy.max_percent)
            return Lateness(True, percent, "marked late with no time given, so taken as one day")
        else:
            return Lateness()
        if delay <= timedelta():
            return Lateness()
        return Lateness(True, self.policy.percent(delay), f"late by {spoken(delay)}")


def spoken(delay: timedelta) -> str:
    hours, minutes = divmod(delay.seconds // 60, 60)
    amounts = ((delay.days, "d"), (hours, "h"), (minutes, "min"))
    return " ".join(f"{count} {unit}" for count, unit in amounts if count) or "under a minute"
