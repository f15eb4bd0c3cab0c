"""What both interpreters share: their faults, their budget, and the parameters that code reads."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dashpot.errors import suggest

MAX_CHARACTERS = 10_000
MAX_NESTING = 40
MAX_CALL_DEPTH = 8
MAX_ELEMENTS = 20_000
MAX_STEPS = 250_000  # for all the calls that one verdict needs
ELEMENTS_PER_STEP = 20


class ProgramError(Exception):
    """The program is faulty: MATLAB or Python would stop too."""


class OutsideSubset(Exception):
    """The program may well be right, but it does something that is not interpreted here."""


class OverBudget(OutsideSubset):
    pass


class Budget:
    def __init__(self) -> None:
        self.steps = MAX_STEPS
        self.depth = 0

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget("it takes too many steps")

    def allocate(self, elements: float) -> None:
        """Charge for an array of this size, before it is made."""
        if not elements <= MAX_ELEMENTS:
            raise OutsideSubset(f"it makes an array of more than {MAX_ELEMENTS} elements")
        self.spend(max(0, int(elements)) // ELEMENTS_PER_STEP)

    @contextmanager
    def call(self) -> Iterator[None]:
        if self.depth >= MAX_CALL_DEPTH:
            raise OutsideSubset("its functions call one another too deeply")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1


class Input(float):
    """An input read by name. Code may use it as its present value, or call it with a time."""

    signal: Callable[[float], float]

    @classmethod
    def at(cls, signal: Callable[[float], float], time: float) -> "Input":
        value = cls(signal(time))
        value.signal = signal
        return value


@dataclass(frozen=True)
class Unknown:
    """The value of a variable whose assignment, outside any function, was not interpreted."""

    reason: str


@dataclass
class Parameters:
    """The `params` of one call. It notes which names the program reads."""

    values: Mapping[str, float]
    signals: Mapping[str, Callable[[float], float]] = field(default_factory=dict)
    time: float = 0.0
    read: set[str] = field(default_factory=set)
    spellings: dict[str, str | None] = field(default_factory=dict)  # what `declared` has found
    own: dict[str, Any] = field(default_factory=dict)  # fields that the program added

    def declared(self, spelling: str) -> str | None:
        """The problem's name for a spelling: `k1` is `K_1` unless there is a `k_1` too."""
        if spelling not in self.spellings:
            bare, names = spelling.replace("_", ""), (*self.values, *self.signals)
            exact = [name for name in names if name.replace("_", "") == bare]
            folded = [name for name in names if name.replace("_", "").lower() == bare.lower()]
            matches = exact or folded
            self.spellings[spelling] = matches[0] if len(matches) == 1 else None
        return self.spellings[spelling]

    def get(self, spelling: str) -> Any:
        if spelling in self.own:
            return self.own[spelling]
        name = self.declared(spelling)
        if name is None:
            cure = suggest(spelling, [*self.values, *self.signals])
            raise ProgramError(f"the problem has no parameter `{spelling}`. {cure}")
        self.read.add(name)
        if name in self.signals:
            return Input.at(self.signals[name], self.time)
        return float(self.values[name])


def broadcast_size(*values: Any) -> int:
    return int(np.prod(np.broadcast_shapes(*map(np.shape, values))))


def interpolate(times: Any, levels: Any, at: Any, outside: Any) -> Any:
    """Straight lines through a table. Beyond it: `outside` (a pair), or the end lines if None."""
    times, levels = np.ravel(times).astype(float), np.ravel(levels).astype(float)
    if len(times) != len(levels) or len(times) < 2:
        raise ProgramError("the two vectors of the interpolation differ in length")
    order = np.argsort(times, kind="stable")
    times, levels = times[order], levels[order]
    if outside is not None:
        return np.interp(at, times, levels, *outside)
    first, last = np.diff(levels)[[0, -1]] / np.diff(times)[[0, -1]]
    beyond = first * np.minimum(at - times[0], 0) + last * np.maximum(at - times[-1], 0)
    return np.interp(at, times, levels) + beyond
