"""One student's design problem, solved."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import inf

import numpy as np

from dashpot.dynamics.numeric.feedback import Feedback
from dashpot.dynamics.numeric.specification import MEASURES, Performance, Requirement
from dashpot.problems.asks.feedback.gain_terms import GainTerms, Terms
from dashpot.problems.asks.feedback.search import (
    Point,
    Ranges,
    Sweep,
    common,
    good_point,
    joined,
    round_gains,
)

RATES = {"settling_time": 6, "rise_time": 2, "peak_time": 4, "time_constant": 1.5}  # omega_n t
OUTSIDE = 1.25  # how far beyond its range a gain lies that leaves a requirement unchecked


class Designed:
    def __init__(
        self,
        feedback: Callable[[Point], Feedback],
        spec: Sequence[Requirement],
        reference: str,
        gains: GainTerms,
        terms: Terms,
    ) -> None:
        self.spec, self.terms, self.is_single = spec, terms, len(gains.gains) == 1
        # Each requirement is swept over the same gains.
        self.measured = lru_cache(maxsize=512)(lambda at: Performance(feedback(at), reference))
        wanted = [RATES[x.measure] / x.limit for x in spec if x.measure in RATES and x.limit]
        wanted += [each.limit for each in spec if each.measure == "omega_n" and each.limit]
        own = [abs(zero) for each in terms.values() for zero in each.zeros if zero] or wanted or [1]
        frequencies = sorted({*wanted, *np.geomspace(min(own) / 2, max(own) * 2, 5).tolist()})
        self.likely = [gains.balanced(terms, each) for each in frequencies]

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.measured, [gain for (gain,) in self.likely])

    @cached_property
    def bounds(self) -> dict[Requirement, dict[str, Ranges]]:
        """For a single gain: where each reading of each requirement is met."""
        return {each: {x: self.sweep.meeting(each, x) for x in each.readings} for each in self.spec}

    def ranges(self, without: Requirement | None = None) -> Ranges:
        """The values of a single gain that are right."""
        each = (joined(found.values()) for one, found in self.bounds.items() if one != without)
        return common([self.sweep.stable, *each])

    @cached_property
    def point(self) -> Point:
        """The key's design. It is empty if none is found."""
        if not self.is_single:
            return good_point(self.measured, self.spec, self.likely) or ()
        by_all_readings = common(x for found in self.bounds.values() for x in found.values())
        usual = self.likely[len(self.likely) // 2][0]
        gains = (x for each in (by_all_readings, self.ranges()) for x in round_gains(each, usual))
        return next(((gain,) for gain in gains if self.measured((gain,)).meets(self.spec)), ())

    @property
    def chosen(self) -> Performance:
        return self.measured(self.point)

    @property
    def obstacle(self) -> str:
        """What no design achieves."""
        if self.is_single and not self.sweep.stable:
            return "the loop is stable"
        for each, found in self.bounds.items() if self.is_single else ():
            if not any(found.values()):
                return f"the loop is stable and its {MEASURES[each.measure][0]} is as required"
        return "the loop is stable and meets all the requirements at once"

    @property
    def is_easy(self) -> bool:
        if self.is_single:
            return self.ranges() == self.sweep.stable
        others = (tuple(gain * factor for gain in self.point) for factor in (0.1, 10))
        return all(self.measured(each).meets(self.spec) for each in others)

    def unchecked(self) -> Iterator[tuple[Requirement, float]]:
        """For each requirement, a single gain that meets only the others."""
        ends = (
            [x for low, high in self.ranges() for x in (low / OUTSIDE, high * OUTSIDE)]
            if self.is_single
            else []
        )
        gains = [float(f"{each:.3g}") for each in ends if 0 < each < inf]
        for each in self.spec:
            others = [one for one in self.spec if one != each]
            found = (x for x in gains if others and self.measured((x,)).meets(others))
            if gain := next(found, None):
                yield each, gain
