"""Finds gains that meet a specification: the whole range of one, or a good point for several."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise, product
from math import exp, inf, log

import numpy as np

from dashpot.dynamics.numeric.specification import Performance, Requirement

Point = tuple[float, ...]
Ranges = list[tuple[float, float]]
Measured = Callable[[Point], Performance]

STRIDE, FINEST_STRIDE = 0.7, 0.1  # between gains that are tried, in their logarithm
BEYOND = (2.0, 4.0, 7.0, 11.0)  # the same for those outside the loop's own scales
WORST_MISS = 20.0
COMFORT = 0.15  # the share of each limit that a chosen design tries to keep in hand
SCATTERED, STARTS = 150, 4  # points that are tried if the likely ones fail; descents from them


class Sweep:
    """One gain, tried from far below to far above the `scales` at which it changes the loop."""

    def __init__(self, measured: Measured, scales: Sequence[float]) -> None:
        self._at = lambda level: measured((exp(level),))
        low, high = log(min(scales)) - 2, log(max(scales)) + 2
        inner = np.linspace(low, high, int((high - low) / STRIDE) + 2).tolist()
        self._levels = sorted([*inner, *(x for gap in BEYOND for x in (low - gap, high + gap))])
        self.stable = self._where(self._instability, self._levels, (0.0, inf))

    def _instability(self, level: float) -> float:
        found = self._at(level)
        growth = max((pole.real / (abs(pole) or 1) for pole in found.feedback.poles), default=-1)
        return growth if found.is_stable else max(growth, 1e-12)

    def meeting(self, requirement: Requirement, reading: str) -> Ranges:
        """The stable gains at which this reading of a requirement is met."""
        found = self.stable
        for side in requirement.sides:

            def miss(level: float, side: Requirement = side) -> float:
                return min(max(side.miss(self._at(level)[reading]), -WORST_MISS), WORST_MISS)

            found = [x for ends in found for x in self._where(miss, self._within(*ends), ends)]
        return found

    def _within(self, low: float, high: float) -> list[float]:
        first, last = log(low) if low else -inf, log(high)
        inset = min(0.002, (last - first) / 4)
        levels = (first + inset, *self._levels, last - inset)
        return sorted(each for each in levels if first + inset / 2 < each < last - inset / 2)

    @staticmethod
    def _where(
        miss: Callable[[float], float], levels: Iterable[float], ends: tuple[float, float]
    ) -> Ranges:
        from scipy.optimize import brentq

        misses = {level: miss(level) for level in levels}
        waiting = list(pairwise(misses))
        while waiting:  # a near miss may hide a narrow range between its neighbours
            low, high = waiting.pop()
            one, other = misses[low], misses[high]
            is_near = min(abs(one), abs(other)) < min(high - low, STRIDE) / 2
            if is_near and high - low > FINEST_STRIDE and abs(one - other) > 0.004:
                middle = (low + high) / 2
                misses[middle] = miss(middle)
                waiting += [(low, middle), (middle, high)]
        changes = [x for x in pairwise(sorted(misses)) if len({misses[n] <= 0 for n in x}) > 1]
        edges = [ends[0], *(exp(brentq(miss, *each, xtol=2e-5)) for each in changes), ends[1]]
        return list(pairwise(edges))[misses[min(misses)] > 0 :: 2]


def common(groups: Iterable[Ranges]) -> Ranges:
    def both(one: Ranges, other: Ranges) -> Ranges:
        found = ((max(a[0], b[0]), min(a[1], b[1])) for a, b in product(one, other))
        return [(low, high) for low, high in found if low < high]

    return reduce(both, groups, [(0.0, inf)])


def joined(groups: Iterable[Ranges]) -> Ranges:
    found: Ranges = []
    for low, high in sorted(each for group in groups for each in group):
        if found and low <= found[-1][1]:
            low, high = found[-1][0], max(found.pop()[1], high)
        found.append((low, high))
    return found


def round_gains(ranges: Ranges, usual: float) -> Iterator[float]:
    """Gains in the middle of each range, the widest and the roundest first."""
    for low, high in sorted(ranges, key=lambda each: (each[0] / each[1], each)):
        if high == inf:
            low, high = (low, 2 * low) if low else (usual / 2, 2 * usual)
        low, high = (low, min(high, 4 * low)) if low > high / 1e3 else (high / 2, high)
        rounded = (_rounded((low + high) / 2, figures) for figures in range(1, 7))
        yield from (x for x in rounded if abs(x - (low + high) / 2) <= 0.3 * (high - low))


def _rounded(value: float, figures: int) -> float:
    return float(f"{value:.{figures}g}")


def is_determined(spec: Sequence[Requirement], gains: int) -> bool:
    """Whether there are equations enough to make the design a solution, and not a choice."""
    return sum(each.relation == "=" and each.limit > 0 for each in spec) >= gains


def good_point(
    measured: Measured, spec: Sequence[Requirement], likely: Sequence[Point]
) -> Point | None:
    """Round gains that meet the specification, with room to spare if there is any."""
    from scipy.optimize import least_squares

    is_exact = is_determined(spec, len(likely[0]))

    def faults(levels: Iterable[float], comfort: float) -> np.ndarray:
        found = measured(tuple(exp(min(max(each, -40), 40)) for each in levels))
        return np.array([min(_fault(found, each, comfort), WORST_MISS) for each in spec])

    def descended(levels: np.ndarray, comfort: float) -> np.ndarray:
        def shifted(shift: np.ndarray) -> np.ndarray:
            return faults(levels + shift, comfort)

        if not faults(levels, comfort).any():
            return levels
        return levels + least_squares(shifted, 0 * levels, ftol=1e-2, gtol=1e-8, max_nfev=15).x

    def rounded(levels: np.ndarray) -> Point | None:
        exact, best = np.exp(levels.clip(-40, 40)), np.linalg.norm(faults(levels, COMFORT))
        for figures in range(1, 7):
            point = tuple(_rounded(each, figures) for each in exact)
            loss = 5e-5 if is_exact else 0.02 * figures**3
            is_as_good = np.linalg.norm(faults(np.log(point), COMFORT)) <= best + loss
            if is_as_good and measured(point).meets(spec):
                return point
        return None

    # Staggered, or a controller's zero would start on its own pole.
    centres = np.log(likely) + [0, -0.4, 0.4, 0.2][: len(likely[0])]
    # Multiples of irrational numbers fill a box evenly, and need no random numbers.
    shifts = np.outer(range(SCATTERED), np.sqrt([2, 3, 5, 7, 11, 13][: centres.shape[1]])) % 1
    scattered = centres[np.arange(SCATTERED) % len(centres)] + 9 * (shifts - 0.5)
    best = None
    for starts, count in ((centres, 1), (scattered, STARTS)):
        for levels in sorted(starts, key=lambda x: np.linalg.norm(faults(x, COMFORT)))[:count]:
            for comfort in (COMFORT, COMFORT / 15):
                point = rounded(levels := descended(levels, comfort))
                if point and all(_meets_every_reading(measured(point), each) for each in spec):
                    return point
                best = best or point
    return best


def _meets_every_reading(found: Performance, requirement: Requirement) -> bool:
    misses = (requirement.miss(found[each]) for each in requirement.readings)
    return requirement.relation == "=" or max(misses) <= 0


def _fault(found: Performance, requirement: Requirement, comfort: float) -> float:
    """What a descent drives to zero. With full comfort, every reading must be met."""
    if requirement.relation == "=" and requirement.limit:
        return requirement._replace(relation="<=").miss(found[requirement.readings[-1]])
    misses = [requirement.miss(found[each]) for each in requirement.readings]
    return max((max if comfort == COMFORT else min)(misses) + comfort, 0.0)
