"""A line drawing that every output format can show. Lengths are centimetres, and y points up."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Anchor = Literal[
    "center", "north", "south", "east", "west",
    "north east", "north west", "south east", "south west",
]  # fmt: skip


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
    at: Point
    latex: str  # maths, without dollars; words go in \text{}
    anchor: Anchor = "center"  # the side of the label that lies at `at`, with no padding
    size: float = 10  # points
    color: str = "#000000"


Shape = Polyline | Circle | Label


@dataclass(frozen=True)
class Scene:
    shapes: tuple[Shape, ...]  # later shapes cover earlier ones
    bounds: tuple[float, float, float, float]  # left, bottom, right, top; labels included
    alt: str  # what a screen reader says
