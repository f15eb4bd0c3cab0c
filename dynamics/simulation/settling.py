"""Where a model that is not linear comes to rest, and how long that takes, by a trial run."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import isfinite, nan

import numpy as np
from sympy import Expr

from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.integration import Sample, steps
from dashpot.dynamics.simulation.rates import Rates
from dashpot.dynamics.simulation.trajectory import Trajectory
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError

FOR_EVER = 1e9  # seconds
BAND, BEYOND = 0.02, 1.25  # a plot runs this much longer than the response takes to enter the band
MOST_TURNS = 16
LEVEL = 1e-4  # of all that a state has moved


@dataclass(frozen=True, eq=False)
class Trial:
    """A rough run, under inputs that level off, until nothing changes or it has swung enough."""

    rates: Rates
    signals: Mapping[str, Signal]
    start: Mapping[str, float]

    @cached_property
    def _samples(self) -> list[Sample]:
        samples: list[Sample] = []
        state = [self.start.get(name, 0.0) for name in self.rates.form.states]
        with suppress(InputError):  # as much of it as could be followed still tells
            samples.extend(steps(self.rates, self.signals, state, FOR_EVER))
        return samples

    @cached_property
    def _curves(self) -> tuple[np.ndarray, np.ndarray]:
        """The times since the inputs' last corner, and each state at those."""
        last = [each for each in self._samples if each.interval is self._samples[-1].interval]
        times = np.array([each.time - each.interval.early for each in last])
        shape = (len(last), len(self.rates.form.states))
        return times, np.array([each.state for each in last]).reshape(shape).T

    def _is_level(self, curve: np.ndarray) -> bool:
        times, _ = self._curves
        late = curve[max(int(np.searchsorted(times, times[-1] / 4)) - 1, 0) :]
        return bool(np.ptp(late) <= LEVEL * np.ptp(curve) + 1e-9 * abs(curve[-1]))

    @cached_property
    def span(self) -> float:
        """A time after the last corner in which it settles or swings several times, or else 0."""
        if len(self._samples) < 2:
            return 0.0
        (times, curves), spans = self._curves, [0.0]
        for curve in (each for each in curves if np.ptp(each) > 1e-7 * abs(each).max()):
            turns = _turns(curve)
            times_of = [times[turns[MOST_TURNS - 1]]] if len(turns) >= MOST_TURNS else []
            if self._is_level(curve):
                away = abs(curve - curve[-1]) / abs(curve - curve[-1]).max()
                last = np.flatnonzero(away > BAND)[-1]
                pair = [last + 1, last]
                times_of.append(BEYOND * np.interp(BAND, away[pair], times[pair]))
            elif turns and not times_of:
                times_of.append(times[turns[-1]])
            spans.append(min(times_of, default=0.0))
        if self._samples[-1].time >= FOR_EVER:
            return float(max(spans))
        has_run_away = len(self._samples) < self.rates.accuracy.most
        return float(times[-1] / 2 if has_run_away else max(spans) or times[-1])

    @cached_property
    def rest(self) -> Sample | None:
        """Where it ends up. A state that does not settle is NaN, as a position at a steady speed.

        There is none if a contact sticks, since it could as well have stuck elsewhere.
        """
        if len(self._samples) < 2 or 0 in (last := self._samples[-1]).signs:
            return None
        times, curves = self._curves
        if last.time >= FOR_EVER or all(map(self._is_level, curves)):
            state = [_cleaned(each[-1], each) if self._is_level(each) else nan for each in curves]
            return last._replace(state=state)
        # It still swings. If the far ends of the swings all lead to one rest, it will end there.
        late = curves[:, np.searchsorted(times, times[-1] / 2) :]
        ends = {int(place) for each in late for place in (each.argmin(), each.argmax())}
        found = (rest_near(last._replace(state=late[:, place].tolist())) for place in ends)
        rests = [each.state for each in found if each]
        spread = np.ptp(rests, axis=0) if len(rests) == len(ends) else np.inf
        if np.any(spread > LEVEL * np.ptp(curves, axis=1)):
            return None
        return last._replace(state=list(map(_cleaned, rests[0], curves)))

    def static(self, output: str | Expr) -> float | None:
        return value_at(self.rest, output)


def value_at(rest: Sample | None, output: str | Expr) -> float | None:
    """An output in a steady state, if it has a value there."""
    try:
        value = float(Trajectory(rest.interval.rates, (rest,)).of(output)[0]) if rest else nan
    except (ArithmeticError, ValueError):
        return None
    return value if isfinite(value) else None


def rest_near(guess: Sample) -> Sample | None:
    """The steady state that is found from a guess, if there is one and it is not unstable."""
    from scipy.optimize import root

    rates, given = guess.interval.rates, guess.interval.given(guess.time)
    # A position on which nothing depends may drift, and then its speed need not be zero.
    lower = ({base_name(x) + "'" * n for n in range(order_of(x) + 1)} for x in rates.form.states)
    felt = np.array([bool(names & rates.form.felt) for names in lower], bool)

    def whole(levels: np.ndarray) -> list[float]:
        state = np.full(len(felt), nan)
        state[felt] = levels
        return list(state.tolist())

    def slopes(levels: np.ndarray) -> np.ndarray:
        return np.array(rates.of_states(guess.time, whole(levels), given, guess.signs))[felt]

    if rates.form.switches or not felt.any():
        return None
    try:
        start = np.array(guess.state)[felt]
        levels = root(slopes, start, tol=1e-12).x
        sizes = 1e-6 * (abs(levels) + abs(start)) + 1e-12
        changes = np.array([slopes(levels + x) - slopes(levels - x) for x in np.diag(sizes)]).T / 2
        poles = np.linalg.eigvals(changes / sizes)
    except (ArithmeticError, ValueError):
        return None
    is_found = (abs(slopes(levels)) <= abs(changes).sum(axis=1)).all()
    is_stable = (poles.real <= 1e-6 * abs(poles)).all()
    return guess._replace(state=whole(levels)) if is_found and is_stable else None


def _turns(curve: np.ndarray) -> list[int]:
    """The places at which a curve turns back by enough to be seen."""
    least, turns, way, far = 1e-3 * np.ptp(curve), [], 0.0, 0
    heights = curve.tolist()
    for place, height in enumerate(heights):
        change = height - heights[far]
        if change * way > 0:
            far = place
        elif abs(change) > least:
            turns += [far] * bool(way)
            way, far = change, place
    return turns


def _cleaned(value: float, curve: np.ndarray) -> float:
    return 0.0 if abs(value) <= 1e-6 * np.ptp(curve) else float(value)
