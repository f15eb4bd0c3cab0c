"""The assignment's [late] table: what lateness costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any
from zoneinfo import ZoneInfo

from dashpot.errors import InputError, suggest

LARGEST = {"percent_per_day": 100, "max_percent": 100, "grace_minutes": 100_000}


@dataclass(frozen=True)
class LatePolicy:
    percent_per_day: float = 0  # of the points possible, for each day begun
    max_percent: float = 100
    grace_minutes: float = 0
    zone: str = ""  # of a due date that names none: "America/New_York"

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "LatePolicy":
        for name, value in data.items():
            place = f"late.{name}"
            if name not in cls.__dataclass_fields__:
                cure = suggest(name, cls.__dataclass_fields__)
                raise InputError(place, "there is no such setting", cure)
            if name == "zone":
                check_zone(value)
            elif type(value) not in (int, float) or not 0 <= value <= LARGEST[name]:
                cure = f"Write a number from 0 to {LARGEST[name]}, without quotes or a % sign."
                raise InputError(place, f"{value!r} cannot be used", cure)
        return cls(**data)

    def percent(self, lateness: timedelta) -> float:
        if lateness <= timedelta(minutes=self.grace_minutes):
            return 0
        return min(ceil(lateness / timedelta(days=1)) * self.percent_per_day, self.max_percent)


def check_zone(name: Any) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, OSError, TypeError, ValueError):
        cure = 'Use a name such as "America/New_York" or "Europe/Berlin".'
        raise InputError("late.zone", f"there is no time zone {name!r}", cure) from None
