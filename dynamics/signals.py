"""The shapes of an input in time."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, cos, inf, pi, sin

from dashpot.dynamics.numeric.response import Segment
from dashpot.errors import InputError

MOST_PERIODS = 50  # of a square wave


@dataclass(frozen=True)
class Signal:
    """An input as a function of time. It is zero before its first time, which is 0 by default.

    A ramp with two times reaches its amplitude at the second and stays there. With fewer it never
    ends, and the amplitude is its slope. That of an impulse is its area. The whole shape stands on
    `level`, which the input had before t = 0 too.
    """

    shape: str = "step"
    amplitude: float = 1.0
    times: tuple[float, ...] = ()
    frequency: float = 0.0  # rad/s
    level: float = 0.0

    @property
    def height(self) -> float:
        """The input's value when it is at its amplitude."""
        return self.level + self.amplitude

    def segments(self, end: float) -> list[Segment]:
        """Its segments up to this time, or beyond."""
        raised = [each._replace(level=each.level + self.level) for each in self._shape(end)]
        return [Segment(-inf, self.level)] * bool(self.level) + raised

    def half_periods(self, end: float) -> range:
        """The numbers of a square wave's halves that begin before the end."""
        if (count := ceil(end * self.frequency / pi - 1e-9)) > 2 * MOST_PERIODS:
            cause = f"the square wave has more than {MOST_PERIODS} periods before the end"
            raise InputError("ask", cause, "Choose an earlier end, with `until`.")
        return range(count)

    def _shape(self, end: float) -> list[Segment]:
        height, start = self.amplitude, self.times[0] if self.times else 0.0
        if self.shape == "none":
            return []
        if self.shape == "impulse":
            return [Segment(start, impulse=height)]
        if self.shape == "square":
            halves = self.half_periods(end)
            return [Segment(n * pi / self.frequency, (-1) ** n * height) for n in halves]
        sine, cosine = (height * of(self.frequency * start) for of in (sin, cos))
        if self.shape == "step":
            return [Segment(start, height)]
        if self.shape == "pulse":
            return [Segment(start, height), Segment(self.times[1])]
        if self.shape == "sine":
            return [Segment(start, 0.0, 0.0, cosine, -sine, self.frequency)]
        if self.shape == "one_minus_cosine":
            return [Segment(start, height, 0.0, -sine, -cosine, self.frequency)]
        if len(self.times) < 2:
            return [Segment(start, -height * start, height)]
        corners = list(zip(self.times, (0.0, height, height, 0.0), strict=False))
        sides = []
        for (early, low), (late, high) in pairwise(corners):
            slope = (high - low) / (late - early) if late > early else 0.0
            sides.append(Segment(early, low - slope * early, slope))
        return [*sides, Segment(*corners[-1])]
