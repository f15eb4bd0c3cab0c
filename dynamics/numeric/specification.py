"""What a closed loop achieves, and how far that is from what is required of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import degrees, inf, isnan, log, log10, nan
from typing import NamedTuple

import numpy as np

from dashpot.dynamics.numeric.feedback import Feedback
from dashpot.dynamics.numeric.margins import margins
from dashpot.dynamics.numeric.step import StepResponse

EQUAL = 0.02  # how near its limit a measure that must equal it has to come
CANCELLED = 0.005  # how near a pole a zero hides it, as a share of its rate of decay
_ROUND_OFF = 1e-9
_ZERO = 1e-30  # stands for zero in a ratio
_WELL_MET = 1e-6  # the least ratio of a measure to its limit that counts

# The noun and the unit of each. The names are stored in the record, and never change.
MEASURES = {
    "overshoot": ("overshoot", "%"),
    "steady_error": ("steady error", ""),
    "settling_time": ("settling time", "s"),
    "rise_time": ("rise time", "s"),
    "peak_time": ("peak time", "s"),
    "time_constant": ("time constant", "s"),
    "phase_margin": ("phase margin", "deg"),
    "gain_margin": ("gain margin", "dB"),
    "zeta": ("damping ratio", ""),
    "omega_n": ("natural frequency", "rad/s"),
}
RELATIONS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least", "=": "equal to"}


class Requirement(NamedTuple):
    measure: str
    relation: str
    limit: float  # in the measure's unit

    @property
    def readings(self) -> tuple[str, ...]:
        """The measures of which one must meet it: textbooks estimate a settling time."""
        return (self.measure, *["settling_estimate"] * (self.measure == "settling_time"))

    @property
    def sides(self) -> tuple["Requirement", ...]:
        """The one-sided requirements that say the same."""
        if self.relation != "=":
            return (self,)
        upper = self._replace(relation="<=", limit=self.limit * (1 + EQUAL))
        lower = self._replace(relation=">=", limit=self.limit * (1 - EQUAL))
        return (upper, lower) if self.limit else (upper,)

    def miss(self, value: float) -> float:
        """The logarithm of the factor by which a value misses: at most 0 if it meets the limit."""
        if isnan(value):
            return inf
        if self.relation == "=":
            return max(side.miss(value) for side in self.sides)
        if "<" in self.relation:
            return log(max(value / (self.limit or _ZERO), _WELL_MET)) - _ROUND_OFF
        return log(max(self.limit / (value or _ZERO), _WELL_MET)) - _ROUND_OFF


@dataclass(frozen=True, eq=False)
class Performance:
    """The measures of a loop, each in its unit and found only when it is asked for."""

    feedback: Feedback
    reference: str = "step"  # of the steady error
    _found: dict[str, float] = field(default_factory=dict)

    def __getitem__(self, measure: str) -> float:
        """NaN if the loop has no such measure, as when it is unstable."""
        if measure not in self._found:
            try:
                with np.errstate(all="ignore"):
                    self._found[measure] = self._measured(measure) if self.is_stable else nan
            except (ValueError, ArithmeticError):
                self._found[measure] = nan
        return self._found[measure]

    def miss(self, requirement: Requirement) -> float:
        return min(requirement.miss(self[each]) for each in requirement.readings)

    def meets(self, requirements: Iterable[Requirement]) -> bool:
        return self.is_stable and all(self.miss(each) <= 0 for each in requirements)

    @cached_property
    def is_stable(self) -> bool:
        return self.feedback.is_stable

    @cached_property
    def step(self) -> StepResponse:
        return StepResponse(self.feedback.closed)

    @cached_property
    def poles(self) -> list[complex]:
        """Those that show in the response, slowest first. A zero cancels one, even if rounded."""
        closed = self.feedback.closed
        poles = sorted(closed.poles, key=lambda pole: -pole.real)
        for zero in closed.zeros:
            near = [pole for pole in poles if abs(pole - zero) < -CANCELLED * pole.real]
            if near and len(poles) > 1:
                poles.remove(near[0])
        return poles

    @cached_property
    def dominant(self) -> tuple[complex, complex]:
        """The complex poles nearest the imaginary axis, or else the two slowest real ones."""
        poles = self.poles if len(self.poles) > 1 else self.feedback.poles
        upper = next((pole for pole in poles if pole.imag), None)
        first, second, *_ = (upper, upper.conjugate()) if upper else poles
        return first, second

    def _measured(self, measure: str) -> float:
        match measure:
            case "overshoot":
                # If the slowest poles are complex, there is one, even if it is too small to find.
                rings = any(pole.imag for pole in self.poles[:1])
                return max(100 * self.step.overshoot, _ROUND_OFF * rings)
            case "steady_error":
                return abs(self.feedback.final_error(self.reference))
            case "settling_estimate":
                return 4 * self["time_constant"]
            case "time_constant":
                return -1 / max(pole.real for pole in self.poles)
            case "phase_margin":  # of a stable loop, a margin of either sign is room to spare
                return abs(degrees(margins(self.feedback.open).phase))
            case "gain_margin":
                return abs(20 * log10(margins(self.feedback.open).gain))
            case "omega_n":
                return float(abs(self.dominant[0] * self.dominant[1]) ** 0.5)
            case "zeta":
                return -sum(self.dominant).real / (2 * self["omega_n"])
            case "settling_time":
                return self.step.settling_time
            case "rise_time":
                return self.step.rise_time
            case "peak_time":
                return self.step.peak_time
        raise KeyError(measure)
