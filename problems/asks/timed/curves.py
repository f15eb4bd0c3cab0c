"""What can be read off the plot of one coordinate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dashpot.dynamics.numeric.response import Response
from dashpot.grader.follow_through.follows import Measure
from dashpot.problems.asks.framework.ask import NEAR
from dashpot.problems.asks.framework.readings import Reading
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import name_latex

NEGLIGIBLE = 0.002  # of the peak: the absolute tolerance of a value that may lie near zero
TOO_CLOSE = 0.001  # of the peak: a second crest this near makes its time a matter of chance


@dataclass(frozen=True, eq=False)
class Curve:
    """One output of a response, with its peak and its static value."""

    name: str
    unit: str
    response: Response
    static: float | None = None
    plateau: float = 0.0  # a time at which the inputs are those of the static value

    @cached_property
    def _samples(self) -> tuple[np.ndarray, np.ndarray]:
        times, first = np.unique(self.response.times, return_index=True)
        return times, self.response.of(self.name)[first]

    @cached_property
    def is_two_sided(self) -> bool:
        """Whether it swings as far one way as the other. Its peak is then the positive one."""
        _, heights = self._samples
        return bool(abs(heights.max() + heights.min()) < 2 * NEAR * abs(heights).max())

    @cached_property
    def peak(self) -> tuple[float, float]:
        """The time and the value of the peak."""
        return (self.response.maximum if self.is_two_sided else self.response.peak)(self.name)

    @cached_property
    def margin(self) -> float:
        """The share by which the peak beats every other crest, and both ends of the curve."""
        (when, peak), (times, heights) = self.peak, self._samples
        if not peak:
            return 0.0
        heights = heights / peak
        slopes, steps = np.diff(heights) / np.diff(times), np.diff(times)
        before = np.flatnonzero((slopes[:-1] > 0) & (slopes[1:] <= 0))
        before = before[(when < times[before]) | (when > times[before + 2])]
        # Each crest is that of the parabola through three samples.
        bend = (slopes[before + 1] - slopes[before]) / (steps[before] + steps[before + 1])
        slope = slopes[before] + bend * steps[before]
        crests = heights[before + 1] - slope**2 / (4 * bend)
        return 1 - float(max([heights[0], heights[-1], *crests]))

    @property
    def has_peak_time(self) -> bool:
        return self.margin > TOO_CLOSE

    @property
    def peaks_at_the_end(self) -> bool:
        return bool(self.peak[0] >= self.response.times[-1] * (1 - TOO_CLOSE))

    @property
    def overshoot(self) -> float:
        """The overshoot, in per cent of the static value."""
        return max(100 * (self.peak[1] / self.static - 1), 0.0) if self.static else 0.0

    def reading(self, what: str) -> Reading:
        name, unit, latex = self.name, self.unit, name_latex(self.name)
        time, peak = self.peak
        label, small = reading_name(name, what), NEGLIGIBLE * abs(peak)
        if what == "peak":
            measure = Measure("maximum" if self.is_two_sided else "peak", unit, name)
            return Reading(label, f"\\text{{peak }} {latex}", peak, measure)
        if what == "peak_time":
            measure = Measure("maximum_time" if self.is_two_sided else "peak_time", "s", name)
            return Reading(label, "\\text{at } t", time, measure)
        if what == "final":
            end = float(self.response.times[-1])
            final = self.response.at(name, end)
            final = final if abs(final) > 1e-6 * abs(peak) else 0.0
            measure = Measure("value", unit, name, end)
            return Reading(label, f"{latex}({shown(end, 's')})", final, measure, small)
        static, measure = self.static or 0.0, Measure("static", unit, name, self.plateau)
        return Reading(label, f"\\text{{static }} {latex}", static, measure, 0 if static else small)


def reading_name(coordinate: str, what: str) -> str:
    stem = coordinate.replace("_", "").replace("'", "_rate")
    return f"{stem}_{what}"
