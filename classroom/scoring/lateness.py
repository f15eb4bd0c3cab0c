"""Deadlines, extensions, and what lateness costs."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platforms import platform_named
from dashpot.classroom.times import iso_time
from dashpot.record.decisions import Decisions
from dashpot.record.late import LatePolicy
from dashpot.record.run import Run

# With no zone named, a day has ended once it has ended everywhere. The machine's is not used.
LAST_ZONE = timezone(timedelta(hours=-12))
HOW_LATE = "it is marked late, but by how much is not known"


@dataclass(frozen=True)
class Lateness:
    late: bool = False
    percent: float = 0
    note: str = ""
    doubt: str = ""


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
        """An extension never shortens: the class's due time may since have passed it."""
        extension = self.decisions.find("extension", student)
        if extension is None:
            return self.due
        return max(self.local(extension.value), self.due or datetime.min)

    def keys_held_until(self) -> datetime | None:
        """The end of the last extension, or the due time, while that is still to come."""
        extended = [d.student for d in self.decisions.standing() if d.kind == "extension"]
        last = max(filter(None, (self.due, *map(self.deadline, extended))), default=None)
        return last if last and self.local(datetime.now(UTC)) <= last else None

    def lateness(self, student: str, origin: Origin) -> Lateness:
        """Of a time that can be read in two ways, the reading that costs less is charged."""
        readings = [origin] if origin.time else readings_of(origin) or [origin]
        found = min((self.by_policy(student, each) for each in readings), key=cost)
        if decided := self.decisions.find("penalty", student):
            return Lateness(found.late, decided.value, f"late penalty set to {decided.value:g}%")
        return found

    def doubt(self, student: str, origin: Origin) -> str:
        """Why the penalty is not known, if it is not."""
        costs = self.policy.percent_per_day and self.policy.max_percent
        if not costs or self.decisions.find("penalty", student):
            return ""
        found = self.lateness(student, origin)
        others = [self.by_policy(student, each).percent for each in readings_of(origin)]
        # A guess from the due date is good enough, unless it is what costs the student marks.
        if any(p < found.percent if origin.time else p != found.percent for p in others):
            return f"the time {origin.unclear_time!r} is unclear, and decides the late penalty"
        is_known = origin.time or others or origin.late or origin.seconds_late is not None
        if is_known or self.due is None or platform_named(origin.platform).marks_late_files:
            return found.doubt
        if origin.unclear_time:
            return f"the time {origin.unclear_time[:40]!r} cannot be read, so no penalty was taken"
        return "the time of handing in is not known, so no late penalty was taken"

    def by_policy(self, student: str, origin: Origin) -> Lateness:
        """An extension never costs: the platform may have given a longer one, or none be needed."""
        deadlines = dict.fromkeys((self.deadline(student), self.due))
        return min((self.against(deadline, origin) for deadline in deadlines), key=cost)

    def against(self, deadline: datetime | None, origin: Origin) -> Lateness:
        extended = deadline != self.due
        # A platform's own count takes in the extensions that were given there.
        if origin.time and deadline and (extended or origin.seconds_late is None):
            # A deadline of 23:59 lasts to that minute's end.
            delay = self.local(origin.time).replace(second=0, microsecond=0) - deadline
        elif origin.seconds_late is not None:
            granted = deadline - self.due if deadline and self.due else timedelta()
            delay = timedelta(seconds=origin.seconds_late) - granted
            dropped = platform_named(origin.platform).rounding(origin.seconds_late)
            latest = delay + timedelta(seconds=dropped)
            by_clock = self.local(origin.time) - deadline if origin.time and deadline else None
            if dropped and by_clock and delay - timedelta(minutes=1) <= by_clock <= latest:
                delay = by_clock
            elif self.policy.percent(delay) != self.policy.percent(latest):
                note = f"late by {spoken(delay)} to {spoken(latest)}"
                doubt = f"it is {note}, and the exact time decides the late penalty"
                return Lateness(True, self.policy.percent(delay), note, doubt)
        elif origin.late and extended:
            note = "marked late with no time given, so taken as within the extension"
            return Lateness(note=note, doubt=HOW_LATE)
        elif origin.late:
            percent = min(self.policy.percent_per_day, self.policy.max_percent)
            note = "marked late with no time given, so taken as one day"
            return Lateness(True, percent, note, HOW_LATE * (percent < self.policy.max_percent))
        else:
            return Lateness()
        if delay <= timedelta():
            return Lateness()
        return Lateness(True, self.policy.percent(delay), f"late by {spoken(delay)}")


def readings_of(origin: Origin) -> list[Origin]:
    """The origin with the day of its unclear time read first, and with the month read first."""
    times = (iso_time(origin.unclear_time, day_first) for day_first in (True, False))
    return [replace(origin, time=time) for time in times if time] if origin.unclear_time else []


def cost(lateness: Lateness) -> tuple[float, bool]:
    return lateness.percent, lateness.late


def spoken(delay: timedelta) -> str:
    hours, minutes = divmod(delay.seconds // 60, 60)
    amounts = ((delay.days, "d"), (hours, "h"), (minutes, "min"))
    return " ".join(f"{count} {unit}" for count, unit in amounts if count) or "under a minute"
