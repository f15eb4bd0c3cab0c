"""A simulated response, which is read as the exact one of a linear model is."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from sympy import Expr, Symbol

from dashpot.dynamics.numeric.response import crests
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.integration import Sample, steps
from dashpot.dynamics.simulation.rates import Rates


@dataclass(frozen=True, eq=False)
class Trajectory:
    """The samples of a simulation. A corner's time is sampled twice, so jumps plot upright."""

    rates: Rates
    samples: tuple[Sample, ...]
    _known: dict[str | Expr, np.ndarray] = field(default_factory=dict, init=False)

    @cached_property
    def times(self) -> np.ndarray:
        return np.array([each.time for each in self.samples])

    def of(self, output: str | Expr) -> np.ndarray:
        if output not in self._known:
            self._known[output] = np.array(list(self._values(output)), float)
        return self._known[output]

    def _values(self, output: str | Expr) -> Iterable[float]:
        form, constants = self.rates.form, self.rates.constants
        formula = form.resolved(Symbol(output) if isinstance(output, str) else output)
        function, idle = form.compiled([formula]), ([0.0] * len(form.unknowns), form.signs)
        is_solved = {each.name for each in formula.free_symbols} & {*form.unknowns, *form.signs}
        for time, state, signs, interval in self.samples:
            given = interval.given(time)
            unknowns, switches = self.rates.solved(time, state, given, signs) if is_solved else idle
            yield function(constants, time, state, unknowns, given, switches)[0]

    def at(self, output: str | Expr, time: float) -> float:
        return float(np.interp(time, self.times, self.of(output)))

    def maximum(self, output: str | Expr, sign: int = 1) -> tuple[float, float]:
        """The time and the value of the output's maximum; with a `sign` of -1, of its minimum."""
        times, heights = self.times, sign * self.of(output)
        found = [(times[heights.argmax()], heights.max())]
        for piece in np.split(np.arange(len(times)), np.flatnonzero(np.diff(times) <= 0) + 1):
            found += zip(*crests(times[piece], heights[piece])[1:3], strict=True)
        time, height = max(found, key=lambda each: each[1])
        return float(time), float(sign * height)

    def peak(self, output: str | Expr) -> tuple[float, float]:
        """The time and the signed value at which the output is farthest from zero."""
        return max(self.maximum(output), self.maximum(output, -1), key=lambda each: abs(each[1]))


def trajectory(
    rates: Rates,
    signals: Mapping[str, Signal],
    end: float,
    start: Mapping[str, float],
) -> Trajectory:
    """The response from just before t = 0. States that are not in `start` are zero."""
    state = [start.get(name, 0.0) for name in rates.form.states]
    return Trajectory(rates, tuple(_thinned(steps(rates, signals, state, end), end)))


def _thinned(samples: Iterator[Sample], end: float) -> list[Sample]:
    """Drops samples so close together that their differences are noise, and would make crests."""
    kept: list[Sample] = []
    for each in samples:
        if len(kept) > 1 and kept[-2].interval is each.interval:
            since = max(kept[-2].time - each.interval.early, 1e-6 * end)
            if each.time - kept[-2].time < min(3e-4 * end, 0.1 * since):
                kept.pop()
        kept.append(each)
    return kept
