"""How much a wrong answer is worth: the defaults, and an assignment's changes to them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from dashpot.errors import InputError, suggest

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Policy:
    """How partial credit is given. Each number is a share from 0 to 1."""

    partial: float = 1.0  # of the credit that the right pieces of a wrong answer earn
    follow_through: float = 1.0  # of the credit earned against the student's own earlier answer
    recognised_mistake: float = 0.5  # the least that an answer one typical mistake away earns
    non_minimal: float = 1.0  # for a valid model that has more states than it needs
    not_smallest: float = 0.5  # the most for such states, where a smallest set was asked for
    missing_unit: float = 0.75  # for a right number with no unit
    numbers_for_symbols: float = 0.5  # for a right answer in numbers, where symbols were asked for
    symbols_for_numbers: float = 0.5  # and for one in symbols, where numbers were
    squared: float = 0.5  # for the square of a frequency
    read_bare_numbers: bool = True  # if not, a number with no unit is unreadable
    follow_any_answer: bool = True  # if not, only one that is recognised or earned half is followed
    reward_guessable: bool = False  # whether a choice, a count or zeros earn `recognised_mistake`
    hold_unreadable: bool = True  # whether a total with an unreadable part waits for the instructor

    @classmethod
    def from_data(cls, table: Settings, defaults: Settings | None = None) -> "Policy":
        """The policy of a [credit] table. `defaults` are those of a run that exists already."""
        known = cls().to_data()
        given = {name: _checked(name, value, known) for name, value in table.items()}
        # The default shares shrink with `partial`, so that 0 makes every part all or nothing.
        usual = {
            name: value * given.get("partial", 1) if 0 < value < 1 else value
            for name, value in {**known, **(defaults or {})}.items()
        }
        return cls(**usual | given)

    def to_data(self) -> dict[str, Any]:
        return asdict(self)


# What a run of format 1 means by a setting that it does not store.
FORMAT_1_POLICY = Policy(
    recognised_mistake=0.0,
    not_smallest=1.0,
    missing_unit=0.0,
    numbers_for_symbols=0.0,
    squared=0.0,
    read_bare_numbers=False,
    follow_any_answer=False,
    reward_guessable=True,
)


def _checked(name: str, value: Any, known: Settings) -> Any:
    place = f"credit.{name}"
    if name not in known:
        raise InputError(place, f"there is no setting {name!r}", suggest(name, list(known)))
    if isinstance(known[name], bool):
        if value not in (True, False):
            cure = "Write true or false, without quotes."
            raise InputError(place, f"{value!r} is neither true nor false", cure)
        return bool(value)
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        cure = "Write a number from 0 to 1 (0.5 for half), or true or false."
        raise InputError(place, f"{value!r} is not a share of the credit", cure)
    return float(value)
