"""Inputs in time. Between its corners, each is a line plus a sinusoid."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, sin

from dashpot.errors import InputError, suggest

# How many times each shape may be given.
SHAPES = {
    "step": (0, 1),
    "pulse": (2,),
    "trapezoid": (4,),
    "ramp": (0, 1, 2),
    "sine": (0, 1),
    "one_minus_cosine": (0, 1),
}


@dataclass(frozen=True)
class Signal:
    """Zero before its first time, which is 0 by default.

    A ramp with two times reaches its amplitude at the second and stays there. With fewer it never
    ends, and the amplitude is its slope.
    """

    shape: str = "step"
    amplitude: float = 1.0
    times: tuple[float, ...] = ()
    frequency: float = 0.0  # rad/s

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise InputError("shape", f"{self.shape!r} is not a shape", suggest(self.shape, SHAPES))
        if len(self.times) not in SHAPES[self.shape]:
            counts = " or ".join(map(str, SHAPES[self.shape]))
            cause = f"a {self.shape} cannot have {len(self.times)} times"
            raise InputError("times", cause, f"Give {counts}.")
        if any(late < early for early, late in pairwise((0, *self.times))):
            raise InputError("times", "the times go backward", "List them in order, from 0 on.")

    def piece(self, time: float) -> tuple[float, float, float, float]:
        """From this time to the next corner, the factors of 1, t, sin(wt) and cos(wt)."""
        height, start = self.amplitude, self.times[0] if self.times else 0.0
        if time < start:
            return 0.0, 0.0, 0.0, 0.0
        phase = self.frequency * start
        if self.shape == "sine":
            return 0.0, 0.0, height * cos(phase), -height * sin(phase)
        if self.shape == "one_minus_cosine":
            return height, 0.0, -height * sin(phase), -height * cos(phase)
        if self.shape == "ramp" and len(self.times) < 2:
            return -height * start, height, 0.0, 0.0
        corners = self._corners(start)
        for (early, low), (late, high) in pairwise(corners):
            if early <= time < late:
                slope = (high - low) / (late - early)
                return low - slope * early, slope, 0.0, 0.0
        return corners[-1][1], 0.0, 0.0, 0.0

    def at(self, time: float) -> float:
        level, slope, sine, cosine = self.piece(time)
        phase = self.frequency * time
        return level + slope * time + sine * sin(phase) + cosine * cos(phase)

    def _corners(self, start: float) -> list[tuple[float, float]]:
        height = self.amplitude
        if self.shape == "step":
            return [(start, height)]
        if self.shape == "pulse":
            return [(start, height), (self.times[1], height), (self.times[1], 0.0)]
        return list(zip(self.times, (0.0, height, height, 0.0), strict=False))
