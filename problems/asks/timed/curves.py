"""What can be read off the plot of one coordinate."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np

from dashpot.dynamics.numeric.response import Response, crests
from dashpot.dynamics.simulation.trajectory import Trajectory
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
SUDDEN = 0.002  # of the time axis: a peak that comes sooner looks like part of the start
PEAKS: Final = ("peak", "maximum", "minimum")  # by `sense`
PEAK_TIMES: Final = ("peak_time", "maximum_time", "minimum_time")
FLAT = 1e-6  # of the peak: a curve that dwells this near it, as a body that sticks, has no crest


@dataclass(frozen=True, eq=False)
class Curve:
    """One output of a response, with its peak and its static value."""

    name: str
    unit: str
    response: Response | Trajectory
    static: float | None = None
    plateau: float = 0.0  # a time at which the inputs are those of the static value
    scale: float = 0.0  # of the whole motion and its loads, beside which round-off is told
    on_rise: bool = False  # it has no natural zero, so that it is judged by its change
    time_unit: str = "s"
    early: float = 0.0  # a time at which it is well under way, if any is wanted

    @cached_property
    def zero(self) -> float:
        """The value from which its peak and its tolerances are taken."""
        return float(self.response.of(self.name)[0]) if self.on_rise else 0.0

    @cached_property
    def _samples(self) -> tuple[np.ndarray, np.ndarray]:
        times, first = np.unique(self.response.times, return_index=True)
        return times, self.response.of(self.name)[first] - self.zero

    @cached_property
    def is_two_sided(self) -> bool:
        """Whether it swings as far one way as the other. Its peak is then the positive one."""
        _, heights = self._samples
        return bool(abs(heights.max() + heights.min()) < 2 * NEAR * abs(heights).max())

    @cached_property
    def sense(self) -> int:
        """1 if its peak is its greatest value, -1 if its least, and 0 if its farthest from zero."""
        _, heights = self._samples
        if self.on_rise and not self.is_two_sided:
            return 1 if heights.max() >= -heights.min() else -1
        return int(self.is_two_sided)

    @cached_property
    def peak(self) -> tuple[float, float]:
        """The time and the value of the peak."""
        response = self.response
        return response.maximum(self.name, self.sense) if self.sense else response.peak(self.name)

    @property
    def height(self) -> float:
        return self.peak[1] - self.zero

    @cached_property
    def _crests(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each crest's time, height as a share of the peak, bend, and whether it is the peak."""
        when, (times, heights) = self.peak[0], self._samples
        before, moments, tops, bend = crests(times, heights / self.height)
        return moments, tops, bend, (when >= times[before]) & (when <= times[before + 2])

    @cached_property
    def margin(self) -> float:
        """The share by which the peak beats every other crest, and both ends of the curve."""
        peak, (times, heights) = self.height, self._samples
        if not peak:
            return 0.0
        at_top = heights / peak > 1 - FLAT
        if np.diff(times)[at_top[:-1] & at_top[1:]].sum() > OF_A_PLOT * times[-1]:
            return 0.0
        _, tops, _, is_peak = self._crests
        return 1 - float(max([heights[0] / peak, heights[-1] / peak, *tops[~is_peak]]))

    @property
    def is_still(self) -> bool:
        """Whether all that it shows is round-off, as when loads balance or a body is at a node."""
        return bool(abs(self.height) <= ROUNDING * max(self.scale, 100 * abs(self.zero)))

    @property
    def has_peak_time(self) -> bool:
        is_sudden = self.early and self.peak[0] < SUDDEN * self.response.times[-1]
        return self.margin > TOO_CLOSE and not (self.is_still or is_sudden)

    @property
    def peaks_within(self) -> bool:
        """Whether its peak can be told from both ends of the curve."""
        times, heights = self._samples
        ends = (np.interp(SUDDEN * times[-1], times, heights), heights[0], heights[-1])
        return bool(self.height) and max(each / self.height for each in ends) < 1 - NEAR

    @property
    def peaks_at_the_end(self) -> bool:
        return bool(self.peak[0] >= self.response.times[-1] * (1 - TOO_CLOSE))

    @property
    def overshoot(self) -> float:
        """The overshoot, in per cent of the static value."""
        rise = self.level and self.level - self.zero
        return max(100 * (self.height / rise - 1), 0.0) if abs(rise) > ROUNDING * self.zero else 0.0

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
        if self.on_rise:
            rise = max(abs(self.height), abs(self.level - self.zero) * (what == "static"))
            atol = OF_A_PLOT * (self.scale if self.is_still else rise)
            return replace(reading, atol=atol, on_rise=True)
        if self.is_still:
            return replace(reading, value=0.0, atol=NEGLIGIBLE * self.scale)
        if what == "early":  # on a slope, a plot is read no better than its height allows
            return replace(reading, rtol=OF_A_PLOT, atol=OF_A_PLOT / 2 * abs(self.height))
        if what != "static":
            return replace(reading, rtol=OF_A_PLOT)
        if self.level:
            return reading
        return replace(reading, value=0.0, atol=NEGLIGIBLE * abs(self.peak[1]))

    def for_fairness(self, what: str) -> Reading:
        """The reading with the tolerance within which no mistake should land."""
        return self.for_key(what) if self.on_rise else self.reading(what)

    def _timed(self, reading: Reading) -> Reading:
        """A blunt crest is hard to time, and one that looks as high as the peak is right too."""
        when, peak, (axis, heights) = self.peak[0], self.height, self._samples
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
            measure = Measure(PEAKS[self.sense], unit, name)
            return Reading(label, f"\\text{{peak }} {latex}", peak, measure)
        if what == "peak_time":
            measure = Measure(PEAK_TIMES[self.sense], self.time_unit, name)
            return Reading(label, "\\text{at } t", time, measure)
        if what in ("final", "early"):
            end = float(self.response.times[-1]) if what == "final" else self.early
            final = self.response.at(name, end)
            final = final if abs(final) > 1e-6 * abs(peak) else 0.0
            measure = Measure("value", unit, name, end)
            return Reading(label, f"{latex}({shown(end, self.time_unit)})", final, measure, small)
        static, measure = self.static or 0.0, Measure("static", unit, name, self.plateau)
        return Reading(label, f"\\text{{static }} {latex}", static, measure, 0 if static else small)


def reading_name(coordinate: str, what: str) -> str:
    stem = coordinate.replace("_", "").replace("'", "_rate")
    return f"{stem}_{what}"
