"""The shapes of an input in time."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, sin

from dashpot.dynamics.numeric.response import Segment


@dataclass(frozen=True)
class Signal:
    """An input as a function of time. It is zero before its first time, which is 0 by default.

    A ramp with two times reaches its amplitude at the second and stays there. With fewer it never
    ends, and the amplitude is its slope.
    """

    shape: str = "step"
    amplitude: float = 1.0
    times: tuple[float, ...] = ()
    frequency: float = 0.0  # rad/s

    def segments(self) -> list[Segment]:
        height, start = self.amplitude, self.times[0] if self.times else 0.0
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
