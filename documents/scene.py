"""A line drawing that every output format can show. Lengths are centimetres, and y points up."""

from dataclasses import dataclass, replace

Point = tuple[float, float]

POINTS_PER_CM = 72 / 2.54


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
