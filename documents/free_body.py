"""Draws a body with any list of arrows, such as a student's. A point is x + jy, in centimetres.

Nothing says where these arrows act. So they stand in rows beside the body and in columns above and
below it, where no label can meet another.
"""

from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import asin, pi

from dashpot.documents.layout import measure
from dashpot.documents.scene import (
    POINTS_PER_CM,
    Circle,
    Label,
    Pen,
    Polyline,
    Scene,
    Shape,
    shaft_and_head,
)
from dashpot.documents.subset.maths import parse_maths

PLAIN = Pen(1.0)
WRONG = Pen(1.3, "#A8261D")  # it is also crossed
MISSING = Pen(1.0, "#1A4F9C", dashed=True)
_BODY = Pen(0.9, fill="#E6EDF5")
_LENGTH = 0.95
_GAP = 0.1
_COLUMN = 0.42
_TURN = 0.95  # the height of a torque's row


@dataclass(frozen=True)
class Load:
    label: str  # LaTeX
    way: complex  # a unit vector, or 0 for a torque
    sense: int = 0  # of a torque: 1 is counterclockwise
    pen: Pen = PLAIN


def size_of(latex: str) -> complex:
    """A label's width + j height, with a margin for the error of the estimate."""
    row = parse_maths(latex)
    return complex(1.1 * measure.width(row) + 0.2, measure.height(row) + 0.1) * 10 / POINTS_PER_CM


def free_body(name: str, loads: Sequence[Load], slope: complex, turns: bool, alt: str) -> Scene:
    """A block whose base lies along `slope`, or a disk if it turns."""
    right, up, left, down = ([x for x in loads if _side(x) == side] for side in (1, 1j, -1, -1j))
    rows = {1: _rows(right), -1: _rows(left)}
    tall = max([0.5, *(abs(at) + _pitch(x) / 2 for each in rows.values() for x, at in each)])
    wide = max(0.65, size_of(name).real / 2 + 0.15, _COLUMN * max(len(up), len(down)) / 2 + 0.1)
    corners = [slope * complex(x * wide, y * tall) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    radius = max(wide, tall + 0.05) if turns else abs(corners[0])
    reach = complex(radius, radius) if turns else _extent(corners)[1]
    shapes: list[Shape] = []
    for side, each in rows.items():
        for load, at in each:
            shapes += _beside(load, side, at, slope, reach.real, radius)
    low, high = _extent([reach, -reach, *_corners(shapes)])
    shapes += _columns(up, 1, slope, max(reach.imag + _LENGTH, high.imag + 0.35))
    shapes += _columns(down, -1, slope, max(reach.imag + _LENGTH, 0.35 - low.imag))
    # The body covers the tails, which begin inside it.
    shapes.append(Circle((0, 0), round(radius, 3), _BODY) if turns else _line(corners, _BODY, True))
    shapes += [Label((0, 0), name)] * bool(name)
    low, high = _extent([reach, -reach, *_corners(shapes)])
    return Scene(tuple(shapes), (*_point(low - 0.1 - 0.1j), *_point(high + 0.1 + 0.1j)), alt)


def _side(load: Load) -> complex:
    """A torque rises on its side of the body."""
    return load.sense or 1j ** (round(phase(load.way) / (pi / 2)) % 4)


def _pitch(load: Load) -> float:
    return max(size_of(load.label).imag + 0.12, _TURN * abs(load.sense))


def _rows(loads: list[Load]) -> list[tuple[Load, float]]:
    """Each load's height. They are in the order in which they fan out, so that none cross."""
    loads = sorted(loads, key=lambda load: -round(load.way.imag, 3))
    pitches = list(map(_pitch, loads))
    ends = zip(loads, pitches, accumulate(pitches), strict=True)
    return [(load, sum(pitches) / 2 - end + pitch / 2) for load, pitch, end in ends]


def _beside(
    load: Load, side: int, at: float, slope: complex, reach: float, radius: float
) -> Iterator[Shape]:
    if load.sense:
        radius += 0.28
        first, last = (asin((at + way * (_TURN / 2 - 0.07)) / radius) for way in (-1, 1))
        arc = (rect(radius, first + (last - first) * step / 8) for step in range(9))
        points = [complex(side * point.real, point.imag) for point in arc]
        crossed, end = points[3], complex(side * (max(abs(x.real) for x in points) + _GAP), at)
    else:
        tail = slope * 1j * at
        end = tail + load.way * (side * (reach + _LENGTH) - tail.real) / load.way.real
        points, crossed = [tail, end], end - load.way * 0.55
    yield from _arrow(points, crossed, load.pen)
    yield _label(load, end + side * (_GAP + size_of(load.label).real / 2))


def _columns(loads: list[Load], way: int, slope: complex, start: float) -> Iterator[Shape]:
    """The outer arrows are the shortest, and the labels point outward over them."""
    loads = sorted(loads, key=lambda load: round(load.way.real, 3))
    step = max((size_of(load.label).imag + 0.06 for load in loads), default=0)
    for index, load in enumerate(loads):
        offset, size = index - (len(loads) - 1) / 2, size_of(load.label)
        tail = slope * offset * _COLUMN
        height = start + step * min(index, len(loads) - 1 - index)
        tip = tail + load.way * (way * height - tail.imag) / load.way.imag
        yield from _arrow([tail, tip], tip - load.way * 0.55, load.pen)
        aside = (size.real / 2 - 0.15) * ((offset > 0) - (offset < 0))
        yield _label(load, tip + aside + way * 1j * (size.imag / 2 + 0.03))


def _arrow(points: list[complex], crossed: complex, pen: Pen) -> Iterator[Shape]:
    shaft, head = shaft_and_head(points, pen)
    yield _line(shaft, pen)
    yield _line(head, Pen(0.2, pen.color, pen.color), True)
    along = (points[-1] - points[0]) / abs(points[-1] - points[0])
    for stroke in (0.13 + 0.13j, 0.13 - 0.13j) if pen == WRONG else ():
        yield _line([crossed - along * stroke, crossed + along * stroke], replace(pen, width=1.5))


def _label(load: Load, at: complex) -> Label:
    return Label(_point(at), load.label, color=load.pen.color)


def _line(points: Iterable[complex], pen: Pen, closed: bool = False) -> Polyline:
    return Polyline(tuple(map(_point, points)), closed, pen)


def _point(point: complex) -> tuple[float, float]:
    return round(point.real, 3) + 0.0, round(point.imag, 3) + 0.0


def _corners(shapes: Iterable[Shape]) -> Iterator[complex]:
    for shape in shapes:
        if isinstance(shape, Label):
            yield from (complex(*shape.at) + size_of(shape.latex) / half for half in (-2, 2))
        elif isinstance(shape, Polyline):
            yield from (complex(*point) for point in shape.points)


def _extent(points: Sequence[complex]) -> tuple[complex, complex]:
    across, up = [point.real for point in points], [point.imag for point in points]
    return complex(min(across), min(up)), complex(max(across), max(up))
