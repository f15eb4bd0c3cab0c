"""Draws the bodies on a shaft, side-on and a little from the right.

Each rotor shows its right-hand face, and "counterclockwise" is as that face is seen.
"""

from dataclasses import replace
from math import sqrt

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, dot, ellipse, heading
from dashpot.drawing.canvas.pens import BODY, FACE, LOAD, MOTION, RIGID, SHAFT, THIN
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import body_label, coordinate_label, tex
from dashpot.drawing.mechanics.lumped.columns import Column
from dashpot.drawing.mechanics.lumped.disks import largest_first
from dashpot.drawing.mechanics.lumped.face_marks import name_at
from dashpot.drawing.mechanics.lumped.lanes import GEAR, GEAR_STEP, Lanes
from dashpot.drawing.mechanics.lumped.pieces import Mark, Piece, Solid, Terminal
from dashpot.drawing.mechanics.lumped.plan import Plan
from dashpot.drawing.mechanics.symbols import FILM

_DEPTH = 0.2  # half the width of a face


def bulge(rotor: Column, across: float) -> float:
    """How far a rotor's elliptical face stands out from its middle at this height."""
    return _DEPTH * sqrt(max(0, 1 - (across / rotor.high) ** 2))


def draw_bodies(piece: Piece, plan: Plan, lanes: Lanes) -> None:
    for column in lanes.columns:
        body = column.body
        {"rotor": _rotor, "gear": _gears}.get(column.role, _joint)(piece, column)
        meshed = [tie.ways[end] for tie, end in column.contacts]
        if column.rubs:
            _bearing(piece, _steps(column)[0], UP if DOWN in meshed else DOWN)
        if label := coordinate_label(body, body.turns):
            piece.marks.append(_turning(column, body.sense, label, MOTION, (UP, DOWN)))
        for load in plan.loads_on(body.name):
            piece.marks.append(_turning(column, load.sense, tex(load.symbol), LOAD, (DOWN, UP)))
        for step in _steps(column):
            low, high = step.low - 0.8 * (DOWN not in meshed), step.high + 0.8 * (UP not in meshed)
            ends = complex(step.centre, low), complex(step.centre, high)
            piece.solids.append(Solid.strip(body.name, *ends, step.width + 0.5))


def _steps(column: Column) -> list[Column]:
    """The wheels of a compound gear, largest and leftmost first. Any other body is one step."""
    count = len(column.body.radii)
    if column.role != "gear" or count < 2:
        return [column]
    radii = [column.high * (1 - 0.9 * index / count) for index in range(count)]
    return [
        replace(
            column, start=column.start + GEAR_STEP * index, width=GEAR, low=-radius, high=radius
        )
        for index, radius in enumerate(radii)
    ]


def _barrel(piece: Piece, column: Column) -> None:
    near = ellipse(column.start, _DEPTH, column.high, 90, 270)
    far = ellipse(column.stop, _DEPTH, column.high, -90, 90)
    piece.canvas.polygon([*near, *far], BODY)
    piece.canvas.polygon(ellipse(column.stop, _DEPTH, column.high, 0, 360)[:-1], FACE)


def _rotor(piece: Piece, column: Column) -> None:
    _barrel(piece, column)
    piece.canvas.text(body_label(column.body), column.centre - _DEPTH + 0.01)


def _gears(piece: Piece, column: Column) -> None:
    steps = dict(zip(largest_first(column.body), _steps(column), strict=True))
    for index, (radius, step) in enumerate(steps.items()):
        if index:
            piece.canvas.line([step.stop - GEAR_STEP, step.start], SHAFT)
        _barrel(piece, step)
        teeth = round(step.high * 14)
        for tooth in range(1, teeth):
            rim = heading(90 + 180 * tooth / teeth)
            point = complex(rim.real * _DEPTH, rim.imag * step.high)
            piece.canvas.line([step.start + point, step.stop + point], THIN)
        edges = [(step.stop + _DEPTH * 0.8, RIGHT), (step.start - _DEPTH * 0.8, LEFT)]
        heights = (share * step.high for share in (0.62, -0.62, 0.85, -0.85))
        sides = edges[::-1] if len(steps) > 1 and not index else edges
        spots = [(complex(along, height), side) for height in heights for along, side in sides]
        name = "" if index else body_label(column.body) + r",\,"
        piece.marks.append(name_at(name + tex(radius), spots, rank=0))
    for tie, end in column.contacts:
        step = steps[tie.ports[end].distance]
        piece.terminals[tie.name, end] = Terminal(step.centre + tie.ways[end] * step.high)


def _joint(piece: Piece, column: Column) -> None:
    column.low, column.high = min(column.low, -0.22), max(column.high, 0.22)
    ends = (complex(column.start, column.low), complex(column.start, column.high))
    piece.front.line(ends, RIGID)
    spots = [(ends[0], DOWN), (ends[1], UP)]
    piece.marks.append(name_at(body_label(column.body), spots, rank=2))


def _bearing(piece: Piece, column: Column, side: complex) -> None:
    middle = column.centre + side * (column.high + FILM)
    half = side * UP * column.width / 2
    dry = all(span.is_dry for span in column.rubs)
    symbols.friction(piece.canvas, middle - half, middle + half, dry)
    symbols.anchorage(piece.canvas, middle, -side, column.width + 0.4)
    label = r",\,".join(tex(span.symbol) for span in column.rubs)
    piece.canvas.label(label, middle + side * 0.2, side)


def _turning(
    column: Column, sense: int, label: str, pen: Pen, sides: tuple[complex, complex]
) -> Mark:
    """An arrow that arches over the rim, or under it, or else round the shaft beside it."""
    options = []
    widest = _steps(column)[0]

    def add(points: list[complex], side: complex) -> None:
        options.append(Canvas())
        annotations.arrow_along(options[-1], points[::sense], pen)
        top = max(points, key=lambda point: dot(point, side))
        options[-1].label(label, top, side, color=pen.color)

    def arch(side: complex, rise: float) -> None:
        start = 20 if side == UP else 200
        centre = widest.centre + side * (column.high + rise)
        add(ellipse(centre, 0.2 + max(0.2, widest.width / 2), 0.34, start, start + 140), side)

    for side in sides:
        arch(side, 0.02)
    for distance in (0.36, 0.8):
        for along in (column.start - distance - 0.15, column.stop + distance):
            for side in sides:
                add(ellipse(along, 0.17, 0.42, 30, 330), side)
    for side in (UP, DOWN):
        arch(side, 0.8)
    return Mark(options)
