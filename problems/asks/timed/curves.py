"""What can be read off the plot of one coordinate."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dashpot.dynamics.numeric.response import Response
from dashpot.grader.follow_through.follows import Measure
from dashpot.problems.asks.framework.ask import NEAR
from dashpot.problems.asks.framework.readings import Reading
from dashpot.problems.writing.numbers import ROUNDING, shown
from dashpot.problems.writing.words import name_latex

NEGLIGIBLE = 0.002  # of the peak: the absolute tolerance of a value that may lie near zero
TOO_CLOSE = 0.001  # of the peak: a second crest this near makes its time a matter of chance
OF_A_PLOT = 0.02  # how closely a plot is read, as a share of a height or of the time axis
LOOKS_LEVEL = 0.01  # of the peak: where a crest has dropped by less, it still looks like its top
MOST_CRESTS = 40


@dataclass(frozen=True, eq=False)
class Curve:
    """One output of a response, with its peak and its static value."""

    name: str
    unit: str
    response: Response
    static: float | None = None
    plateau: float = 0.0  # a time at which the inputs are those of the static value
    scale: float = 0.0  # of the whole motion and its loads, beside which round-off is told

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
    def _crests(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each crest's time, height as a share of the peak, bend, and whether it is the peak."""
        (when, peak), (times, heights) = self.peak, self._samples
        heights = heights / peak
        slopes, steps = np.diff(heights) / np.diff(times), np.diff(times)
        before = np.flatnonzero((slopes[:-1] > 0) & (slopes[1:] <= 0))
        # Each crest is that of the parabola through three samples.
        bend = (slopes[before + 1] - slopes[before]) / (steps[before] + steps[before + 1])
        slope = slopes[before] + bend * steps[before]
        tops = heights[before + 1] - slope**2 / (4 * bend)
        is_peak = (when >= times[before]) & (when <= times[before + 2])
        return times[before + 1] - slope / (2 * bend), tops, bend, is_peak

    @cached_property
    def margin(self) -> float:
        """The share by which the peak beats every other crest, and both ends of the curve."""
        peak, (_, heights) = self.peak[1], self._samples
        if not peak:
            return 0.0
        _, tops, _, is_peak = self._crests
        return 1 - float(max([heights[0] / peak, heights[-1] / peak, *tops[~is_peak]]))

    @property
    def is_still(self) -> bool:
        """Whether all that it shows is round-off, as when loads balance or a body is at a node."""
        return bool(abs(self.peak[1]) <= ROUNDING * self.scale)

    @property
    def has_peak_time(self) -> bool:
        return self.margin > TOO_CLOSE and not self.is_still

    @property
    def peaks_at_the_end(self) -> bool:
        return bool(self.peak[0] >= self.response.times[-1] * (1 - TOO_CLOSE))

    @property
    def overshoot(self) -> float:
        """The overshoot, in per cent of the static value."""
        return max(100 * (self.peak[1] / self.level - 1), 0.0) if self.level else 0.0

    @property
    def level(self) -> float:
        """The static value, or zero if there is none or it is round-off."""
        static = self.static or 0.0
        return static if abs(static) > ROUNDING * max(abs(self.peak[1]), self.scale) else 0.0

    def for_key(self, what: str) -> Reading:
        """The reading with the tolerance of a plot, and with zero in place of round-off."""
        reading = self.reading(what)
        if what == "peak_time":
            return self._timed(reading) if self.has_peak_time else reading
        if self.is_still:
            return replace(reading, value=0.0, atol=NEGLIGIBLE * self.scale)
        if what != "static":
            return replace(reading, rtol=OF_A_PLOT)
        if self.level:
            return reading
        return replace(reading, value=0.0, atol=NEGLIGIBLE * abs(self.peak[1]))

    def _timed(self, reading: Reading) -> Reading:
        """A blunt crest is hard to time, and one that looks as high as the peak is right too."""
        (when, peak), (axis, heights) = self.peak, self._samples
        times, tops, bends, is_peak = self._crests
        width = max(np.sqrt(-LOOKS_LEVEL / bends[is_peak]), default=0.0)
        rtol = max(OF_A_PLOT, min(width, OF_A_PLOT * axis[-1]) / when)
        alike = list(times[~is_peak & (tops >= 1 - OF_A_PLOT)][:MOST_CRESTS])
        if heights[-1] / peak >= 1 - OF_A_PLOT and heights[-1] / peak > heights[-2] / peak:
            alike.append(axis[-1])  # a crest that the plot cuts off
        also = tuple(float(f"{each:.4g}") for each in alike)
        return replace(reading, rtol=float(rtol), also=also)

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
