"""A key: everything that grading one part needs, as plain data."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

# A function of time, as pieces (start, formula in t) in order. It is zero before the first.
# A pulse: (("t_1", "F_0"), ("t_2", "0")). A constant: (("0", "f"),).
Signal = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Mistake:
    """A typical wrong answer, and what to tell the student who gives it."""

    id: str  # the same in every part and variant that the mistake reaches
    answer: str  # in the syntax of the part's key
    say: str  # the full explanation
    hint: str = ""  # points the way and gives nothing away


@dataclass(frozen=True, eq=False)
class Key:
    kind: str
    text: str  # typed as the answer, it earns full marks
    symbols: tuple[str, ...] = ()
    varying: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    rtol: float = 0.01
    atol: float | None = None  # in the unit of the key
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON data that the kind reads
    mistakes: tuple[Mistake, ...] = ()
    follows: Mapping[str, Any] = field(default_factory=dict)  # JSON data for follow-through

    def to_data(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return data | {"mistakes": [vars(mistake) for mistake in self.mistakes]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Key":
        names = {name: tuple(data[name]) for name in ("symbols", "varying", "positive")}
        mistakes = tuple(Mistake(**mistake) for mistake in data["mistakes"])
        return cls(**{**data, **names, "mistakes": mistakes})

    @cached_property
    def digest(self) -> str:
        """Equal for equal keys, so that a class's shared key is prepared once."""
        return sha256(json.dumps(self.to_data(), sort_keys=True).encode()).hexdigest()[:24]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


@dataclass(frozen=True)
class Names:
    """The names of the whole problem."""

    symbols: tuple[str, ...]
    varying: tuple[str, ...]
    positive: tuple[str, ...] = ()

    def key(self, kind: str, text: str, details: Mapping[str, Any]) -> Key:
        return Key(kind, text, self.symbols, self.varying, self.positive, details=details)


@dataclass(frozen=True)
class ModelText:
    """The true equations of a linear system."""

    equations: str  # the key of its `eom` part
    inputs: tuple[str, ...] = ()  # the varying names that are given: forces, driven coordinates
    constraints: tuple[str, ...] = ()  # for coordinates that the equations leave out: "x = r*phi"


def signal_data(signals: Mapping[str, Signal]) -> dict[str, list[list[str]]]:
    return {name: [list(piece) for piece in pieces] for name, pieces in signals.items()}


def row_text(entries: Sequence[str]) -> str:
    return f"[{', '.join(entries)}]"
