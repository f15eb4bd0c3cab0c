"""The exact response of a transfer function to a unit step, and its measures.

The response is a sum of terms c t^k e^(pt). Each term is sampled at its own pace and only while
it lasts, so a fast pole costs no more than a slow one. Where ringing would take too many samples,
the terms' envelopes rule out most of the time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import factorial, fsum, inf
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.rational import RationalFunction

BAND = 0.02
SAME_POLE = 1e-3  # of their rate of decay; merging two such poles changes the response by 1e-6
NO_OVERSHOOT = 1e-9
LIFETIME = 24  # time constants
SAMPLES_PER_RADIAN = 5
WINDOW, MOST_WINDOWS = 1500, 2000  # samples that are taken at once; intervals in one search


@dataclass(frozen=True, eq=False)
class StepResponse:
    """From rest, for t > 0, without any impulse. The measures raise ValueError if they have none.

    They count in the direction of the final value, so that a negative gain changes only `final`.
    """

    transfer: RationalFunction

    def at(self, times: Any) -> Any:
        """Its value at a time, or at each of an array. It need not settle."""
        return _sum(self._terms, times)

    @cached_property
    def final(self) -> float:
        if not self.transfer.is_stable:
            raise ValueError("the step response does not settle")
        return self.transfer.top[-1] / self.transfer.bottom[-1]

    @property
    def time_constant(self) -> float:
        """That of the slowest pole; for a pair, that of its envelope."""
        return float(-1 / self._transient[0].real.max())

    @property
    def overshoot(self) -> float:
        """As a fraction of the final value. It is 0 if the response never passes that."""
        if not self.final:
            raise ValueError("the step response returns to zero")
        return max(self.peak[1] / self.final - 1, 0.0)

    @property
    def peak_time(self) -> float:
        if self.peak[0] == inf:
            raise ValueError("the step response has no peak")
        return self.peak[0]

    @cached_property
    def peak(self) -> tuple[float, float]:
        """Its time and value: (inf, final) with no overshoot. If final is 0, either sign counts."""
        final, time, best = self.final, inf, NO_OVERSHOOT * abs(self.final)

        def height(errors: Any) -> Any:
            return np.sign(final) * errors if final else abs(errors)

        def hope(early: float, late: float) -> float:
            return float(height(self._bounds(early, late)).max()) - best * (1 + 1e-6)

        for times, errors in self._windows(hope, lambda *half: -hope(*half)):
            index = height(errors).argmax()
            if height(errors[index]) > best:
                time, best = float(times[index]), float(height(errors[index]))
        return time, final if time == inf else float(self.at(time))

    @property
    def rise_time(self) -> float:
        return self.time_to(0.9) - self.time_to(0.1)

    @property
    def settling_time(self) -> float:
        return self.time_within(BAND)

    def time_to(self, fraction: float) -> float:
        """When it first reaches this fraction of the final value."""
        if not (final := self.final):
            raise ValueError("the step response returns to zero")

        def hope(early: float, late: float) -> float:
            return float((self._bounds(early, late) / final).max()) + 1 - fraction

        for times, errors in self._windows(hope, lambda early, _: early):
            if (reached := np.flatnonzero(errors / final >= fraction - 1)).size:
                ends = times[max(reached[0] - 1, 0)], times[reached[0]]
                return self._crossing((fraction - 1) * final, *ends)
        raise ValueError(f"the step response never reaches {fraction:.0%} of its final value")

    def time_within(self, band: float) -> float:
        """When it enters the band for good: a fraction of the final value, or if 0 of the peak."""
        width = band * abs(self.final or self.peak[1])

        def hope(early: float, late: float) -> float:
            return float(abs(self._bounds(early, late)).max()) - width

        for times, errors in self._windows(hope, lambda early, _: -early):
            if (outside := np.flatnonzero(abs(errors) > width)).size:
                ends = times[outside[-1]], times[min(outside[-1] + 1, len(times) - 1)]
                return self._crossing(np.sign(errors[outside[-1]]) * width, *ends)
        return 0.0

    @cached_property
    def _terms(self) -> tuple[np.ndarray, ...]:
        return _expanded(self.transfer.top, [0j, *self.transfer.poles])

    @cached_property
    def _transient(self) -> tuple[np.ndarray, ...]:
        """The terms that die away, whose sum is the error: the response less its final value."""
        if not self.transfer.is_stable or not self.transfer.order:
            raise ValueError("the step response has no transient that dies away")
        return tuple(each[self._terms[0] != 0] for each in self._terms)

    @cached_property
    def _lives(self) -> np.ndarray:
        poles, powers, factors = self._transient
        sizes = abs(factors) / (-poles.real) ** powers / (abs(self.final) or inf)
        return (LIFETIME + 4 * powers + np.log(np.maximum(sizes, 1))) / -poles.real

    def _bounds(self, early: float, late: float) -> np.ndarray:
        """Limits below and above the error between two times."""
        poles, powers, factors = self._transient
        times = np.array([*np.broadcast_arrays(early, late, powers / -poles.real)]).clip(
            early, late
        )
        sizes = times**powers * np.exp(poles.real * times)
        envelopes = np.outer([-1, 1, 1], abs(factors) * sizes.max(0))
        ends = np.where(poles.imag, envelopes, factors * sizes)
        return np.array([ends.real.min(0).sum(), ends.real.max(0).sum()])

    def _windows(
        self, hope: Callable[[float, float], float], order: Callable[[float, float], float]
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Times and errors, with every turning point, in the intervals whose `hope` is positive."""
        waiting = [(0.0, float(self._lives.max()))]
        for _ in range(MOST_WINDOWS):
            if not waiting:
                return
            early, late = waiting.pop()
            if self._counts(early, late).sum() <= WINDOW and not early and not waiting:
                yield self._whole
            elif hope(early, late) < 0:
                continue
            elif self._counts(early, late).sum() <= WINDOW:
                yield self._sampled(early, late)
            else:
                halves = (early, (early + late) / 2), ((early + late) / 2, late)
                waiting += sorted(halves, key=lambda half: -order(*half))
        raise ValueError("the step response rings for too long to be measured")

    def _counts(self, early: float, late: float) -> np.ndarray:
        spans = self._lives.clip(early, late) - early
        return np.ceil(spans * abs(self._transient[0]) * SAMPLES_PER_RADIAN)

    @cached_property
    def _whole(self) -> tuple[np.ndarray, np.ndarray]:
        return self._sampled(0.0, float(self._lives.max()))

    def _sampled(self, early: float, late: float) -> tuple[np.ndarray, np.ndarray]:
        grids = zip(self._lives.clip(early, late), self._counts(early, late), strict=True)
        times = np.unique(np.hstack([late, *(np.linspace(early, e, int(n) + 1) for e, n in grids)]))
        signs = np.sign(_sum(self._slope, times))
        before = np.flatnonzero(signs[:-1] * signs[1:] < 0)
        turns = _solved(self._slope, 0.0, times[before], times[before + 1])
        times = np.insert(times, before + 1, turns)
        return times, _sum(self._transient, times)

    @cached_property
    def _slope(self) -> tuple[np.ndarray, ...]:
        return _derivative(self._transient)

    def _crossing(self, error: float, early: float, late: float) -> float:
        return float(_solved(self._transient, error, np.array(early), np.array(late)))


def _sum(terms: Sequence[np.ndarray], times: Any) -> Any:
    poles, powers, factors = terms
    column = np.asarray(times, float)[..., None]
    return ((column**powers * np.exp(poles * column)) @ factors).real


def _derivative(terms: Sequence[np.ndarray]) -> tuple[np.ndarray, ...]:
    """Each pole's terms stand together, in rising powers."""
    poles, powers, factors = terms
    return poles, powers, poles * factors + np.append((powers * factors)[1:], 0)


def _solved(terms: Sequence[np.ndarray], level: float, early: Any, late: Any) -> Any:
    """Where the sum crosses a level, between each pair of times (bracketed Newton)."""
    slope, side = _derivative(terms), np.sign(_sum(terms, early) - level)
    time, tolerance = (early + late) / 2, 1e-7 * (late - early)
    with np.errstate(divide="ignore", invalid="ignore"):
        for _ in range(30):
            gap = _sum(terms, time) - level
            early, late = np.where(gap * side > 0, (time, late), (early, time))
            better = time - gap / _sum(slope, time)
            better = np.where((early <= better) & (better <= late), better, (early + late) / 2)
            time, moved = better, abs(better - time)
            if (moved <= tolerance).all():
                break
    return time


def _expanded(top: Sequence[float], poles: Sequence[complex]) -> tuple[np.ndarray, ...]:
    """The p, k and c of each term of the inverse transform. One term stands for a pair."""
    groups: list[list[complex]] = []
    for pole in poles:  # poles that rounding has split would have huge residues
        near = [g for g in groups if any(abs(pole - p) <= SAME_POLE * abs(pole.real) for p in g)]
        groups = [*(g for g in groups if g not in near), [pole, *(p for g in near for p in g)]]
    centres = [complex(fsum(p.real for p in g), fsum(p.imag for p in g)) / len(g) for g in groups]
    terms = []
    for centre, group in zip(centres, groups, strict=True):
        if centre.imag < 0:
            continue
        # Cover up the pole, and expand what is left in powers of s - p.
        orders = range(len(group))
        series = [np.polyval(np.polyder(top, k), centre) / factorial(k) for k in orders]
        for other in (c for c, g in zip(centres, groups, strict=True) if g is not group for _ in g):
            for k in orders:
                series[k] = (series[k] - (series[k - 1] if k else 0)) / (centre - other)
        both = 2 if centre.imag else 1
        terms += [(centre, k, both * series[-1 - k] / factorial(k)) for k in orders]
    return tuple(map(np.array, zip(*terms, strict=True)))
