"""A line drawing that every output format can show. Lengths are centimetres, and y points up."""

from dataclasses import dataclass, replace

Point = tuple[float, float]

POINTS_PER_CM = 72 / 2.54
_HEAD = 0.2


@dataclass(frozen=True)
class Pen:
    width: float = 0.7  # points; 0 draws no outline
    color: str = "#000000"
    fill: str | None = None
    dashed: bool = False


@dataclass(frozen=True)
class Polyline:
    """Also arcs, and arrowheads (closed and filled), so that all formats draw them alike."""

    points: tuple[Point, ...]
    closed: bool = False
    pen: Pen = Pen()


@dataclass(frozen=True)
class Circle:
    center: Point
    radius: float
    pen: Pen = Pen()


@dataclass(frozen=True)
class Label:
    at: Point  # its centre
    latex: str  # maths, without dollars; words go in \text{}
    size: float = 10  # points
    color: str = "#000000"


Shape = Polyline | Circle | Label


@dataclass(frozen=True)
class Scene:
    shapes: tuple[Shape, ...]  # later shapes cover earlier ones
    bounds: tuple[float, float, float, float]  # left, bottom, right, top; labels included
    alt: str  # what a screen reader says

    def padded(self, across: float, up: float) -> "Scene":
        """The same drawing with this much more empty space on each side."""
        left, bottom, right, top = self.bounds
        return replace(self, bounds=(left - across, bottom - up, right + across, top + up))


def shaft_and_head(points: list[complex], pen: Pen) -> tuple[list[complex], list[complex]]:
    """The line and the triangle of an arrow whose tip is the last point. A point is x + jy."""
    length = _HEAD * (0.65 + 0.4 * pen.width)
    tip, shaft = points[-1], points[:-1]
    while len(shaft) > 1 and abs(shaft[-1] - tip) < length:
        shaft.pop()
    along = (tip - shaft[-1]) / abs(tip - shaft[-1])
    base = tip - along * length
    barb = along * 1j * length * 0.3
    return [*shaft, base + along * 0.02], [tip, base + barb, base - barb]
