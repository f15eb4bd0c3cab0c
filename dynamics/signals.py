"""The shapes of an input in time."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, cos, inf, sin, tau
from typing import NamedTuple

from dashpot.dynamics.numeric.response import Segment
from dashpot.errors import InputError

MOST_PERIODS = 50  # of a wave with corners
PERIODIC = ("square", "triangle", "sawtooth", "pulse_train")


class Side(NamedTuple):
    """A straight side of a periodic wave of amplitude 1. Its times are in periods."""

    start: float
    end: float
    first: float  # its value at the start
    slope: float = 0.0


def outline(shape: str, duty: float = 0.5) -> list[Side]:
    """The sides of one period. A pulse train is on for the share `duty` of it."""
    return {
        "square": [Side(0, 0.5, 1), Side(0.5, 1, -1)],
        "triangle": [Side(0, 0.25, 0, 4), Side(0.25, 0.75, 1, -4), Side(0.75, 1, -1, 4)],
        "sawtooth": [Side(0, 1, 0, 1)],
        "pulse_train": [Side(0, duty, 1), Side(duty, 1, 0)],
    }[shape]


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
    duty: float = 0.5  # of a pulse train

    @property
    def height(self) -> float:
        """The input's value when it is at its amplitude."""
        return self.level + self.amplitude

    def segments(self, end: float) -> list[Segment]:
        """Its segments up to this time, or beyond."""
        raised = [each._replace(level=each.level + self.level) for each in self._shape(end)]
        return [Segment(-inf, self.level)] * bool(self.level) + raised

    def sides(self, end: float) -> list[Side]:
        """Those of a periodic wave that begin before the end."""
        if (periods := end * self.frequency / tau - 1e-9) > MOST_PERIODS:
            cause = f"the wave has more than {MOST_PERIODS} periods before the end"
            raise InputError("ask", cause, "Choose an earlier end, with `until`.")
        return [
            each._replace(start=n + each.start, end=n + each.end)
            for n in range(ceil(periods))
            for each in outline(self.shape, self.duty)
            if n + each.start < periods
        ]

    def _shape(self, end: float) -> list[Segment]:
        height, start = self.amplitude, self.times[0] if self.times else 0.0
        if self.shape == "none":
            return []
        if self.shape == "impulse":
            return [Segment(start, impulse=height)]
        if self.shape in PERIODIC:
            speed = self.frequency
            return [
                Segment(at * tau / speed, height * (first - rise * at), height * rise * speed / tau)
                for at, _, first, rise in self.sides(end)
            ]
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
