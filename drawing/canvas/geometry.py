"""Plane geometry. A point or direction is the complex number x + jy, in centimetres, with y up."""

from cmath import exp, phase
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, degrees, radians

RIGHT, UP, LEFT, DOWN = 1 + 0j, 1j, -1 + 0j, -1j


def heading(degrees: float) -> complex:
    """The unit vector at this angle, counter-clockwise from the right."""
    return exp(1j * radians(degrees))


def angle_of(direction: complex) -> float:
    return degrees(phase(direction))


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def arc(centre: complex, radius: float, start: float, stop: float) -> list[complex]:
    """Points on a circle from one angle to another, in degrees."""
    steps = max(2, ceil(abs(stop - start) / 8))
    angles = (start + (stop - start) * step / steps for step in range(steps + 1))
    return [centre + radius * heading(angle) for angle in angles]


def ellipse(
    centre: complex, wide: float, high: float, start: float = 0, stop: float = 360, tilt: float = 0
) -> list[complex]:
    """Points on an ellipse with these half-axes, turned by `tilt`. Angles are in degrees."""
    ring, along = arc(0, 1, start, stop), heading(tilt)
    return [centre + complex(wide * at.real, high * at.imag) * along for at in ring]


def rectangle(
    centre: complex, width: float, height: float, along: complex = RIGHT
) -> list[complex]:
    """The corners of a rectangle whose width lies along a direction."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [centre + along * complex(x * width, y * height) / 2 for x, y in corners]


def edges(points: Sequence[complex], closed: bool) -> Iterator[tuple[complex, complex]]:
    return pairwise([*points, points[0]] if closed else points)


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    run = end - start
    share = dot(point - start, run) / abs(run) ** 2 if run else 0
    return abs(start + run * min(1, max(0, share)) - point)


def segments_cross(one: tuple[complex, complex], other: tuple[complex, complex]) -> bool:
    """Whether two segments cross. Touching at an end does not count."""
    for (start, end), points in ((one, other), (other, one)):
        before, after = (cross(end - start, point - start) for point in points)
        if before * after >= 0 or min(abs(before), abs(after)) < 0.004 * abs(end - start):
            return False
    return True


def encloses(corners: Sequence[complex], point: complex) -> bool:
    """Whether a point is inside a polygon, by ray casting."""
    inside = False
    for start, end in edges(corners, closed=True):
        if (start.imag > point.imag) != (end.imag > point.imag):
            share = (point.imag - start.imag) / (end.imag - start.imag)
            inside ^= start.real + share * (end.real - start.real) > point.real
    return inside


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle whose sides are parallel to the axes."""

    left: float
    bottom: float
    right: float
    top: float

    @staticmethod
    def around(points: Iterable[complex]) -> "Box":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def centred(centre: complex, size: complex) -> "Box":
        low, high = centre - size / 2, centre + size / 2
        return Box(low.real, low.imag, high.real, high.imag)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.bottom + self.top) / 2

    @property
    def corners(self) -> list[complex]:
        return rectangle(self.centre, self.right - self.left, self.top - self.bottom)

    def moved(self, shift: complex) -> "Box":
        across, up = shift.real, shift.imag
        return Box(self.left + across, self.bottom + up, self.right + across, self.top + up)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.bottom <= other.top
            and other.bottom <= self.top
        )

    def distance_to(self, point: complex) -> float:
        across = max(self.left - point.real, 0, point.real - self.right)
        up = max(self.bottom - point.imag, 0, point.imag - self.top)
        return abs(complex(across, up))

    def is_cut_by(self, start: complex, end: complex) -> bool:
        """Whether any part of a segment lies in the box (Liang and Barsky's clipping)."""
        first, last = 0.0, 1.0
        for origin, run, low, high in (
            (start.real, end.real - start.real, self.left, self.right),
            (start.imag, end.imag - start.imag, self.bottom, self.top),
        ):
            if abs(run) < 1e-12:
                if not low <= origin <= high:
                    return False
                continue
            enters, leaves = sorted(((low - origin) / run, (high - origin) / run))
            first, last = max(first, enters), min(last, leaves)
            if first > last:
                return False
        return True
