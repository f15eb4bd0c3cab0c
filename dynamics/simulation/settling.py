"""Where a model that is not linear comes to rest, and how long that takes, by a trial run."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from scipy.optimize import root

from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.integration import Sample, steps
from dashpot.dynamics.simulation.rates import Numbers, Rates
from dashpot.errors import InputError

FOR_EVER = 1e9  # seconds
MOST_STEPS = 1200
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
        run = steps(self.rates, self.signals, state, FOR_EVER, 1e-5)
        with suppress(InputError):  # the part of a runaway that could be followed still tells
            for sample in islice(run, MOST_STEPS):
                samples.append(sample)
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
        late = curve[np.searchsorted(times, times[-1] / 4) - 1 :]
        is_long = self._samples[-1].time >= FOR_EVER or times[-1] > 1e-6
        return bool(is_long and np.ptp(late) <= LEVEL * np.ptp(curve) + 1e-9 * abs(curve[-1]))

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
        has_run_away = self._samples[-1].time < FOR_EVER and len(self._samples) < MOST_STEPS
        return float(times[-1] / 2 if has_run_away else max(spans))

    @cached_property
    def rest(self) -> dict[str, float]:
        """The value of each state that settles. A position may drift while its speed settles."""
        if len(self._samples) < 2:
            return {}
        (times, curves), last, states = self._curves, self._samples[-1], self.rates.form.states
        if last.time >= FOR_EVER or all(map(self._is_level, curves)):
            level = zip(states, curves, strict=True)
            return {n: _clean(x[-1], x) for n, x in level if self._is_level(x)}
        # It still swings. If the far ends of the swings all lead to one rest, it will end there.
        late = curves[:, np.searchsorted(times, times[-1] / 2) :]
        ends = {int(place) for each in late for place in (each.argmin(), each.argmax())}
        found = [rest_near(self.rates, late[:, n], last.interval.given(last.time)) for n in ends]
        if not found or any(each is None for each in found):
            return {}
        rests = np.array(found).T
        if (np.ptp(rests, axis=1) > LEVEL * np.ptp(curves, axis=1)).any():
            return {}
        return {n: _clean(x[0], curve) for n, x, curve in zip(states, rests, curves, strict=True)}


def rest_near(rates: Rates, guess: Numbers | np.ndarray, given: Numbers) -> np.ndarray | None:
    """The steady state that is found from a guess, if there is one and it is not unstable."""

    def slopes(state: np.ndarray) -> np.ndarray:
        return np.array(rates.of_states(FOR_EVER, state.tolist(), given, ()))

    if rates.form.switches:
        return None
    try:
        state = root(slopes, guess, tol=1e-12).x
        sizes = 1e-6 * (abs(state) + np.abs(guess)) + 1e-12
        changes = np.array([slopes(state + x) - slopes(state - x) for x in np.diag(sizes)]).T / 2
        poles = np.linalg.eigvals(changes / sizes)
    except (ArithmeticError, ValueError):
        return None
    is_found = (abs(slopes(state)) <= abs(changes).sum(axis=1)).all()
    return np.array(state) if is_found and (poles.real <= 1e-6 * abs(poles)).all() else None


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


def _clean(value: float, curve: np.ndarray) -> float:
    return float(value) if abs(value) > 1e-6 * np.ptp(curve) else 0.0
