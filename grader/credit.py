"""How much a wrong answer is worth: the defaults, and an assignment's changes to them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from dashpot.errors import InputError, suggest


@dataclass(frozen=True)
class Policy:
    """How partial credit is given. Each setting is a share from 0 to 1."""

    partial: float = 1.0  # of the credit that the right pieces of a wrong answer earn
    follow_through: float = 1.0  # of the credit earned against the student's own earlier answer
    recognised_mistake: float = 0.0  # the least that an answer one typical mistake away earns
    non_minimal: float = 1.0  # for a valid model that has more states than it needs
    hold_unreadable: bool = True  # whether a total with an unreadable part waits for the instructor

    @classmethod
    def from_data(cls, table: Mapping[str, Any]) -> "Policy":
        """The policy of an assignment's [credit] table."""
        known = [setting.name for setting in fields(cls)]
        for name, share in table.items():
            place = f"credit.{name}"
            if name not in known:
                raise InputError(place, f"there is no setting {name!r}", suggest(name, known))
            if not isinstance(share, int | float) or not 0 <= share <= 1:
                cure = "Write a number from 0 to 1 (0.5 for half), or true or false."
                raise InputError(place, f"{share!r} is not a share of the credit", cure)
        return cls(**{name: float(share) for name, share in table.items()})
