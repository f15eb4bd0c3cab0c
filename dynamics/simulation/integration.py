"""Steps through time, and stops at each corner of an input and wherever a contact sticks."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import pi
from typing import Any, NamedTuple

import numpy as np

from dashpot.dynamics.numeric.response import Segment, segment_at
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.rates import Numbers, Rates, Signs
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError

HUGE = 1e30
STEPS_IN_A_PERIOD = 24


class RunawayError(InputError):
    """With these numbers, the response cannot be followed to its end."""


class Sample(NamedTuple):
    time: float
    state: list[float]
    signs: Signs
    interval: "Interval"


@dataclass(frozen=True, eq=False)
class Interval:
    """The time between two corners of the inputs."""

    rates: Rates
    early: float
    late: float
    inputs: Sequence[tuple[Segment, int]]  # each of the given: its input, and which derivative

    def given(self, time: float) -> list[float]:
        return self._constant or [segment.at(time, order) for segment, order in self.inputs]

    @cached_property
    def _constant(self) -> list[float]:
        varies = any(segment.slope or segment.frequency for segment, _ in self.inputs)
        return [] if varies else [segment.at(0.0, order) for segment, order in self.inputs]

    def signs(self, time: float, state: Numbers) -> Signs:
        gaps = self.rates.gaps(time, state, self.given(time))
        return tuple((gap > band) - (gap < -band) for gap, band in gaps)

    def leeway(self, time: float, state: Numbers, signs: Signs) -> float:
        """It falls below zero when a contact that slides stops, or one that rests starts."""
        gaps = zip(signs, self.rates.gaps(time, state, self.given(time)), strict=True)
        return min(way * gap if way else 2 * band - abs(gap) for way, (gap, band) in gaps)


def steps(
    rates: Rates,
    signals: Mapping[str, Signal],
    start: Numbers,
    end: float,
) -> Iterator[Sample]:
    """The solver's steps from just after t = 0. Each corner is sampled twice."""
    segments = {name: signals[name].segments(end) for name in rates.form.model.inputs}
    corners = sorted({s.start for each in segments.values() for s in each if 0 < s.start < end})
    accuracy = rates.accuracy
    periods = (2 * pi / each.frequency for each in signals.values() if each.frequency)
    longest = min([end / accuracy.fewest, *(each / STEPS_IN_A_PERIOD for each in periods)])

    def interval(early: float, late: float) -> Interval:
        given = ((segments[base_name(name)], order_of(name)) for name in rates.form.given)
        return Interval(rates, early, late, [(segment_at(each, early), n) for each, n in given])

    before, state, count = interval(-1.0, 0.0), list(start), 0
    try:
        for early, late in pairwise((0.0, *corners, end)):
            now = interval(early, late)
            for sample in _within(now, _jumped(state, before, now), accuracy.rtol, longest):
                if (count := count + 1) > accuracy.most:
                    cause = f"the response takes more than {accuracy.most:,} steps to simulate"
                    raise InputError("ask", cause, "Choose an earlier end, with `until`.")
                yield sample
            before, state = now, sample.state
    except InputError:
        raise
    except (ArithmeticError, ValueError) as error:
        cause = "the response grows without bound, or reaches a state where the equations fail"
        raise RunawayError("ask", cause, "Choose an earlier end, or other values.") from error


def _jumped(state: list[float], before: Interval, now: Interval) -> list[float]:
    """The state after the impulses at a corner: an input's own, or the rate of its jump."""
    time, rates, names = now.early, now.rates, now.rates.form.given
    old, new, signs = before.given(time), now.given(time), (1,) * len(rates.form.switches)
    kicked = list(new)
    for index, (segment, order) in enumerate(now.inputs):
        if order and names[index] in rates.form.felt:
            change = new[index - 1] - old[index - 1]
            kicked[index] += change if abs(change) > 1e-9 * abs(new[index - 1]) else 0.0
        elif not order and segment.start == time:
            kicked[index] += segment.impulse
    if kicked == new or not state:
        return state
    after, plain = (rates.of_states(time, state, each, signs) for each in (kicked, new))
    return [level + a - b for level, a, b in zip(state, after, plain, strict=True)]


def _within(
    interval: Interval, state: list[float], rtol: float, longest: float
) -> Iterator[Sample]:
    time, late = interval.early, interval.late
    signs = interval.signs(time, state) if interval.rates.form.switches else ()
    yield Sample(time, state, signs, interval)
    while late - time > 1e-12 * late:
        solver = _solver(interval, time, state, signs, rtol, longest)
        while solver.status == "running":
            with warnings.catch_warnings(action="ignore"):  # a failure shows in the status
                solver.step()
            if solver.status == "failed" or not sum(map(abs, solver.y.tolist())) < HUGE:
                raise ArithmeticError
            time, state = solver.t, solver.y.tolist()[: len(state)]
            if signs and interval.leeway(time, state, signs) < 0:
                time, state = _event(interval, solver, signs, len(state))
                yield Sample(time, state, signs, interval)
                signs = interval.signs(time, state)
                break
            yield Sample(time, state, signs, interval)


def _solver(
    interval: Interval, time: float, state: Numbers, signs: Signs, rtol: float, longest: float
) -> Any:
    """LSODA, which turns to a stiff method by itself. A model with no states gets an idle one."""
    from scipy.integrate import LSODA

    of_states, given = interval.rates.of_states, interval.given

    def slopes(time: float, state: np.ndarray) -> Numbers:
        return of_states(time, state.tolist(), given(time), signs)

    first = min(max(1e-9 * min(longest, 1e-3), 1e-13 * time), interval.late - time)
    function = slopes if state else lambda *_: [0.0]
    return LSODA(
        function, time, state or [0.0], interval.late, first, 0, longest, rtol, 1e-5 * rtol
    )


def _event(interval: Interval, solver: Any, signs: Signs, count: int) -> tuple[float, list[float]]:
    """The moment within the last step at which a contact stops or starts, and the state then."""
    from scipy.optimize import brentq

    between = solver.dense_output()

    def leeway(time: float) -> float:
        return interval.leeway(time, between(time).tolist()[:count], signs)

    early = solver.t_old
    time = brentq(leeway, early, solver.t, xtol=1e-300, disp=False) if leeway(early) > 0 else early
    return time, between(time).tolist()[:count]
