"""Sample a right-hand-side function at chosen times and states, and compare two of them."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

Rates = Callable[[float, np.ndarray], np.ndarray]

ROUND_OFF = 1e-9
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly and never meet a round number
_MOST_LITERALS = 14
_EVEN_TIMES = 12
_ROUNDED = 0.006  # the most that rounding to three figures changes a number, and a little
_SCALES = (1.0, 300.0, 0.01)


@dataclass(frozen=True)
class Trials:
    """Where to try a function, if its system has sizes of its own or does not hold everywhere."""

    until: float = 0.0  # the latest time
    states: Sequence[Sequence[float]] = ()
    defined: Sequence[str] = ()  # formulas that are above zero wherever it must be right


@dataclass(frozen=True)
class Difference:
    """Where two functions differ. Rows and columns count from zero."""

    gains: list[tuple[int, int]]
    forcing: list[tuple[int, float]]  # a row, and the first time at which it is wrong
    elsewhere: list[int]  # rows whose gains change with the time or the state

    @property
    def rows(self) -> list[int]:
        return [row for row, _ in self.gains + self.forcing] + self.elsewhere

    def __bool__(self) -> bool:
        return bool(self.rows)


@dataclass(frozen=True)
class Sample:
    times: Sequence[float]
    forcing: np.ndarray  # at each time, with the state at zero
    gains: np.ndarray  # the change for a unit of each state, at the first time
    moved: np.ndarray  # the change at each time for that time's own state


def times_around(corners: Iterable[float], literals: Iterable[float]) -> list[float]:
    """Just before and after each number at which a function may switch, and between them."""
    own = sorted(number for number in literals if 0 < number < 1e9)
    spread = (
        own if len(own) <= _MOST_LITERALS else own[:: len(own) // _MOST_LITERALS + 1] + own[-1:]
    )
    known = [corner for corner in corners if corner > 0]
    marks = sorted({0.0, *known, *spread})
    span = 1.5 * max(known or marks[-1:]) or 10.0
    times = [span * (place + _GOLDEN) / _EVEN_TIMES for place in range(_EVEN_TIMES)]
    for first, last in pairwise([*marks, 1.5 * marks[-1] + 1]):
        times += [first + (last - first) * share for share in (0.0123, _GOLDEN, 0.9871)]
    return sorted(times)


def times_within(corners: Iterable[float], literals: Iterable[float], until: float) -> list[float]:
    """The same up to an end, but not so near a corner that its rounded time could be the cause."""
    known = sorted({0.0, *(corner / until for corner in corners if corner < until), 1.0})
    own = [number / until for number in literals if 1e-4 < number / until < 1]
    even = [(place + _GOLDEN) / _EVEN_TIMES for place in range(_EVEN_TIMES)]
    times = [time for time in (*times_around(known, own), *even) if time < 1]

    def is_clear(time: float) -> bool:
        early, late = known[(place := bisect_right(known, time)) - 1], known[place]
        return min(time - early, late - time) > min(_ROUNDED * time, 0.3 * (late - early))

    return sorted(until * time for time in times if is_clear(time))


def lost_term(errors: np.ndarray, effects: Iterable[np.ndarray]) -> bool | None:
    """Whether errors that the tolerance allows are a small term that is left out or reversed.

    Each of `effects` is what one term adds at the same probes. None, if the errors are large enough
    to hide a term, but are not plainly that.
    """
    found: bool | None = False
    for effect in (each for each in effects if np.abs(each).max(initial=0.0) > 1e3 * ROUND_OFF):
        share = np.vdot(errors, effect) / np.vdot(effect, effect)
        for times in (1, 2):
            if np.abs(errors + times * effect).max() < 0.05 * np.abs(effect).max():
                return True
        found = None if abs(share) > 0.4 else found
    return found


def state_for(place: int, size: int) -> np.ndarray:
    shares = (np.arange(1, size + 1) ** 2 + place * size) * _GOLDEN % 1
    return (2 * shares - 1) * _SCALES[place % len(_SCALES)]


def gains_of(rates: Rates, size: int, time: float) -> np.ndarray:
    still = rates(time, np.zeros(size))
    return np.column_stack([rates(time, unit) - still for unit in np.eye(size)])


def sample(rates: Rates, size: int, times: Sequence[float], positive: bool = False) -> Sample:
    forcing = np.array([rates(time, np.zeros(size)) for time in times])
    states = [state_for(place, size) for place in range(len(times))]
    states = [abs(each) for each in states] if positive else states
    moved = np.array([rates(*point) for point in zip(times, states, strict=True)]) - forcing
    return Sample(times, forcing, gains_of(rates, size, times[0]), moved)


def differ(typed: Sample, true: Sample, rtol: float) -> Difference:
    """Compare each coefficient on its own, so that a large term cannot hide a small one."""
    size = len(true.gains)
    level = np.nanmax(np.abs(true.forcing), axis=0)
    noise = ROUND_OFF * (level + np.abs(true.gains).max(axis=1))
    gains = ~(np.abs(typed.gains - true.gains) <= rtol * np.abs(true.gains) + noise[:, None])
    allowed = rtol * (np.abs(true.forcing) + level / 5) + noise
    checked = _checked(typed, true)
    forcing = ~(np.abs(typed.forcing - true.forcing) <= allowed) & checked
    states = np.array([state_for(place, size) for place in range(len(true.times))])
    reach = np.abs(states) @ np.abs(true.gains).T + np.abs(true.moved)
    moved = ~(np.abs(typed.moved - true.moved) <= rtol * reach + noise) & checked
    moved &= np.isfinite(typed.forcing)
    return Difference(
        [(int(row), int(column)) for row, column in np.argwhere(gains)],
        [
            (row, true.times[forcing[:, row].argmax()])
            for row in range(size)
            if forcing[:, row].any()
        ],
        [row for row in range(size) if moved[:, row].any() and not gains[row].any()],
    )


def _checked(typed: Sample, true: Sample) -> np.ndarray:
    """Which samples count. A table for interp1 may end after the input's last change."""
    times = np.array(true.times)
    steps = np.abs(np.diff(true.forcing, axis=0)).max(axis=1) > 0
    last_change = times[1:][steps].max(initial=0.0)
    defined = np.isfinite(true.forcing) & np.isfinite(true.moved)
    ended = np.isnan(typed.forcing).any(axis=1) & (times > 1.15 * last_change)
    return defined & ~(ended & (last_change > 0))[:, None]
