"""Draws the bodies on a shaft, side-on and a little from the right.

Each rotor shows its right-hand face, and "counterclockwise" is as that face is seen.
"""

from math import sqrt

from dashpot.documents.scene import Pen
from dashpot.drawing import symbols
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.geometry import DOWN, LEFT, RIGHT, UP, arc, heading
from dashpot.drawing.layout.columns import Column
from dashpot.drawing.layout.face_marks import name_at
from dashpot.drawing.layout.lanes import Lanes
from dashpot.drawing.layout.parts import Mark, Piece, Solid, Terminal
from dashpot.drawing.layout.plan import Plan
from dashpot.drawing.naming import body_label, coordinate_label, tex
from dashpot.drawing.pens import BODY, FACE, LOAD, MOTION, RIGID, THIN
from dashpot.drawing.symbols import FILM

_DEPTH = 0.2  # half the width of a face


def bulge(rotor: Column, across: float) -> float:
    """How far a face stands out from its middle at this height."""
    return _DEPTH * sqrt(max(0, 1 - (across / rotor.high) ** 2))


def draw_bodies(piece: Piece, plan: Plan, lanes: Lanes) -> None:
    for column in lanes.columns:
        body = column.body
        {"rotor": _rotor, "gear": _gear}.get(column.role, _joint)(piece, column)
        taken = [tie.ways[end] for tie, end in column.contacts]
        if column.rubs:
            side = next((side for side in (DOWN, UP) if side not in taken), DOWN)
            _bearing(piece, column, side)
            taken.append(side)
        middle = column.centre
        for tie, end in column.contacts:
            piece.terminals[tie.name, end] = Terminal(middle + tie.ways[end] * column.high)
        if label := coordinate_label(body, body.turns):
            piece.marks.append(_turning(column, body.sense, label, MOTION, (UP, DOWN)))
        for load in plan.system.loads:
            if load.port.body == body.name:
                piece.marks.append(_turning(column, load.sense, tex(load.symbol), LOAD, (DOWN, UP)))
        meshed = [tie.ways[end] for tie, end in column.contacts]
        low, high = column.low - 0.8 * (DOWN not in meshed), column.high + 0.8 * (UP not in meshed)
        ends = complex(middle, low), complex(middle, high)
        piece.solids.append(Solid.strip(body.name, *ends, column.width + 0.5))


def _ellipse(
    centre: complex, width: float, height: float, start: float, stop: float
) -> list[complex]:
    points = arc(0, 1, start, stop)
    return [centre + complex(point.real * width, point.imag * height) for point in points]


def _barrel(piece: Piece, column: Column) -> None:
    near = _ellipse(column.start, _DEPTH, column.high, 90, 270)
    far = _ellipse(column.stop, _DEPTH, column.high, -90, 90)
    piece.canvas.polygon([*near, *far], BODY)
    piece.canvas.polygon(_ellipse(column.stop, _DEPTH, column.high, 0, 360)[:-1], FACE)


def _rotor(piece: Piece, column: Column) -> None:
    _barrel(piece, column)
    if label := body_label(column.body):
        piece.canvas.text(label, column.centre - _DEPTH + 0.01)


def _gear(piece: Piece, column: Column) -> None:
    _barrel(piece, column)
    teeth = round(column.high * 14)
    for tooth in range(1, teeth):
        rim = heading(90 + 180 * tooth / teeth)
        point = complex(rim.real * _DEPTH, rim.imag * column.high)
        piece.canvas.line([column.start + point, column.stop + point], THIN)
    names = [body_label(column.body), *map(tex, column.body.radii)]
    edges = ((column.stop + _DEPTH * 0.8, RIGHT), (column.start - _DEPTH * 0.8, LEFT))
    heights = (share * column.high for share in (0.62, -0.62, 0.85, -0.85))
    spots = [(complex(along, height), side) for height in heights for along, side in edges]
    piece.marks.append(name_at(r",\,".join(filter(None, names)), spots, rank=0))


def _joint(piece: Piece, column: Column) -> None:
    column.low, column.high = min(column.low, -0.22), max(column.high, 0.22)
    ends = (complex(column.start, column.low), complex(column.start, column.high))
    piece.front.line(ends, RIGID)


def _bearing(piece: Piece, column: Column, side: complex) -> None:
    middle = column.centre + side * (column.high + FILM)
    half = side * UP * column.width / 2
    symbols.friction(piece.canvas, middle - half, middle + half)
    symbols.anchorage(piece.canvas, middle, -side, column.width + 0.4)
    label = r",\,".join(tex(span.symbol) for span in column.rubs)
    piece.canvas.label(label, middle + side * 0.2, side)


def _turning(
    column: Column, sense: int, label: str, pen: Pen, sides: tuple[complex, complex]
) -> Mark:
    """An arrow that arches over the rim, or under it, or else round the shaft beside it."""
    options = []
    middle = column.centre

    def add(points: list[complex], side: complex) -> None:
        options.append(Canvas())
        symbols.arrow_along(options[-1], points[::sense], pen)
        top = max(points, key=lambda point: (point * side.conjugate()).real)
        options[-1].label(label, top, side, color=pen.color)

    def arch(side: complex, rise: float) -> None:
        start = 20 if side == UP else 200
        centre = middle + side * (column.high + rise)
        add(_ellipse(centre, 0.2 + max(0.2, column.width / 2), 0.34, start, start + 140), side)

    for side in sides:
        arch(side, 0.02)
    for distance in (0.5, 0.95):
        for along in (column.start - distance - 0.15, column.stop + distance):
            for side in sides:
                add(_ellipse(along, 0.17, 0.42, 30, 330), side)
    for side in (UP, DOWN):
        arch(side, 0.8)
    return Mark(options)
