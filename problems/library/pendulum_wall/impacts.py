"""The motion of a pendulum that strikes a wall, in the small-angle or the exact model."""

from dataclasses import dataclass
from itertools import pairwise
from math import acos, asin, cos, sin, sqrt
from typing import Literal


@dataclass(frozen=True)
class Event:
    kind: Literal["peak", "impact", "rebound"]
    number: int  # the release is peak 0
    time: float
    angle: float
    rate: float


@dataclass(frozen=True)
class WallPendulum:
    """Angles are from the downward vertical. The bob's angle is never less than the wall's."""

    length: float
    gravity: float
    release: float
    restitution: float
    contact_time: float = 0.0
    wall: float = 0.0
    exact: bool = False

    @property
    def frequency(self) -> float:
        return sqrt(self.gravity / self.length)

    def energy(self, angle: float) -> float:
        """The potential energy, divided by m g L."""
        return 2 * sin(angle / 2) ** 2 if self.exact else angle**2 / 2

    def rate_at_wall(self, peak: float) -> float:
        return self.frequency * sqrt(2 * max(self.energy(peak) - self.energy(self.wall), 0))

    def peak_after(self, rate: float) -> float:
        """The angle at which a bob that leaves the wall at this rate stops."""
        energy = self.energy(self.wall) + (rate / self.frequency) ** 2 / 2
        return 2 * asin(sqrt(energy / 2)) if self.exact else sqrt(2 * energy)

    def swing_phase(self, peak: float) -> float:
        """The time between a peak and the wall, multiplied by the natural frequency."""
        if not self.exact:
            return acos(_clamp(self.wall / peak))
        from scipy.special import ellipk, ellipkinc

        modulus = sin(peak / 2)
        amplitude = asin(_clamp(sin(self.wall / 2) / modulus))
        # SciPy takes the parameter, which is the square of the modulus.
        return float(ellipk(modulus**2) - ellipkinc(amplitude, modulus**2))

    def angle_near(self, peak: Event, time: float) -> float:
        """The angle at a time during the swing to or from this peak."""
        phase = self.frequency * (time - peak.time)
        if not self.exact:
            return peak.angle * cos(phase)
        from scipy.special import ellipj

        modulus = sin(peak.angle / 2)
        _, cn, dn, _ = ellipj(phase, modulus**2)
        return 2 * asin(modulus * cn / dn)

    def events(self, cycles: int) -> list[Event]:
        events = [Event("peak", 0, 0.0, self.release, 0.0)]
        for number in range(1, cycles + 1):
            last = events[-1]
            rate = self.rate_at_wall(last.angle)
            struck = last.time + self.swing_phase(last.angle) / self.frequency
            left = struck + self.contact_time
            peak = self.peak_after(self.restitution * rate)
            events += [
                Event("impact", number, struck, self.wall, -rate),
                Event("rebound", number, left, self.wall, self.restitution * rate),
                Event("peak", number, left + self.swing_phase(peak) / self.frequency, peak, 0.0),
            ]
        return events

    def peaks(self, cycles: int) -> list[Event]:
        return [event for event in self.events(cycles) if event.kind == "peak"]

    def motion(self, cycles: int, points: int = 24) -> tuple[list[float], list[float]]:
        """Times and angles, with `points` steps for each swing to or from the wall."""
        events = self.events(cycles)
        times, angles = [], []
        for start, end in pairwise(events):
            if start.kind == "impact":
                continue
            peak = start if start.kind == "peak" else end
            for step in range(points + 1):
                times.append(start.time + (end.time - start.time) * step / points)
                angles.append(self.angle_near(peak, times[-1]))
        return times, angles


def _clamp(ratio: float) -> float:
    return max(-1.0, min(1.0, ratio))
