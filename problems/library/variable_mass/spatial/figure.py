"""The aircraft in three views, laid out from its ports, and the rocket in two."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import copysign, cos, radians, sin

import sympy
from sympy import Expr

from dashpot.documents.scene import Pen, Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, ellipse, encloses, heading, unit
from dashpot.drawing.canvas.pens import DASHED, FACE, LOAD, MOTION, SHAFT, SUPPORT, THIN, WHITE
from dashpot.drawing.mechanics import symbols
from dashpot.problems.library.variable_mass.figure import HULL, mirrored
from dashpot.problems.library.variable_mass.momentum import Port
from dashpot.problems.library.variable_mass.spatial.options import Layout, Opening
from dashpot.problems.writing.bridge import to_latex

X, Y, Z = range(3)
REACH = (2.1, 1.4, 0.7)  # centimetres from C to the furthest port, along each axis
JET = 0.95  # the length of an arrow
GUIDE = Pen(0.3, "#777777")
# Outlines as they are seen. WING and FIN are the halves of plan views, from the root's front.
PROFILE = (-3 + 0.15j, -3 + 0.45j, -2.2 + 0.7j, 1.6 + 0.9j, 2.4 + 0.55j, 3, 2.5 - 0.7j, -2.3 - 0.7j)
FIN = (-1.8 + 0.6j, -2.6 + 1.4j, -3 + 1.4j, -2.9 + 0.4j)
PLAN = (-3 + 0.25j, -2 + 0.6j, 1.9 + 0.8j, 2.6 + 0.4j, 3)
WING = (-2.6 + 0.3j, -2.6 + 1.7j, -1.7 + 1.7j, 0.9 + 0.6j)


@dataclass(frozen=True)
class View:
    """The axes that point right and down, and the one along which it has dimensions."""

    title: str
    right: int
    down: int
    measured: int
    outlines: tuple[list[complex], ...]

    @property
    def ways(self) -> dict[int, complex]:
        return {self.right: RIGHT, self.down: DOWN}


_SPAN = [-1.7 - 0.78j, -1.7 - 0.66j, 0.1j, 1.7 - 0.66j, 1.7 - 0.78j, -0.4j]
VIEWS = (
    View("the right side", X, Z, Z, (list(FIN), list(PROFILE))),
    View("behind", Y, Z, Y, (_SPAN, [-0.08, 1.4j, 0.08], ellipse(0.1j, 0.85, 0.8))),
    View("above", X, Y, X, (mirrored(WING), mirrored(PLAN))),
)


def aircraft(layout: Layout) -> tuple[Scene, ...]:
    return tuple(_view(view, layout) for view in VIEWS)


def _view(view: View, layout: Layout) -> Scene:
    ports = [(each, port) for each in layout.openings for port in each.ports]
    offsets = {axis: dict(_offsets([x for _, x in ports], axis, layout)) for axis in view.ways}
    spots: dict[complex, list[tuple[Opening, Port]]] = {}
    for opening, port in ports:
        shifts = (
            offsets[axis].get(port.position[axis], 0) * way for axis, way in view.ways.items()
        )
        at = sum(shifts, 0j)
        spots.setdefault(at, []).append((opening, port))
    canvas, jets = Canvas(), Canvas()
    for at, here in spots.items():
        if not any(encloses(outline, 0.8 * at) for outline in view.outlines):
            canvas.line([0.3 * at, at], SHAFT)  # the duct to a port outside the body
        for normal, enters in dict.fromkeys((port.normal, x.is_intake) for x, port in here):
            _jet(jets, at, {way: normal[axis] for axis, way in view.ways.items()}, enters, layout)
        names = (r"\mathrm{in}" + x.label[2:] if x.is_intake else x.label for x, _ in here)
        jets.circle(at, 0.09, WHITE)
        jets.label(", ".join(dict.fromkeys(names)), at, heading(135), _around(at), size=9)
    for outline in view.outlines:
        canvas.polygon(outline, FACE)
    body, way = canvas.extent(), view.ways[view.measured]
    side, level = (UP, 0.65) if way == RIGHT else (LEFT, 1.1)
    clear = 0.3 + max((at / side).real for at in (*body.corners, *jets.extent().corners))
    measured = sorted(offsets[view.measured].items(), key=lambda pair: abs(pair[1]))
    for index, (coordinate, offset) in enumerate(measured):
        line = side * (clear + level * sum(other * offset > 0 for _, other in measured[:index]))
        size, end = to_latex(coordinate if offset > 0 else -coordinate), line + offset * way
        annotations.dimension(
            canvas, *((line, end) if offset * (side / way).imag > 0 else (end, line)), size
        )
        feet = (at for at in spots if (at / way).real == offset)
        canvas.line([min(feet, key=lambda at: (at / side).real), end], GUIDE)
        canvas.line([0, line], GUIDE)
    for axis, end in ((view.right, body.right + 0.7), (view.down, (body.bottom - 0.9) * UP)):
        annotations.arrow(canvas, 0, end, "xyz"[axis], MOTION)
    canvas.include(jets)
    symbols.mass_centre(canvas, 0)
    canvas.label("C", 0, heading(135), _around(0), size=9)
    return _titled(canvas, view.title, "The aircraft, with its axes, ports and their dimensions")


def _offsets(ports: list[Port], axis: int, layout: Layout) -> Iterator[tuple[Expr, float]]:
    """Where each coordinate is drawn. Only their order is true, so that none is crowded."""
    values = {port.position[axis]: layout.typical(port.position[axis]) for port in ports}
    sizes = sorted({abs(value) for value in values.values()} - {0})
    for coordinate, value in values.items():
        if value:
            share = (sizes.index(abs(value)) + 1.6) / (len(sizes) + 0.6)
            yield coordinate, copysign(share * REACH[axis], value)


def _jet(
    canvas: Canvas, at: complex, parts: dict[complex, Expr], enters: bool, layout: Layout
) -> None:
    """The arrow of the gas, with its angle to an axis if this view shows that truly."""
    seen = sum(layout.typical(part) * way for way, part in parts.items())
    for datum, other in (tuple(parts), tuple(parts)[::-1]):
        for angle in (each.args[0] for each in parts[datum].atoms(sympy.cos)):
            is_true = (parts[datum] ** 2, parts[other] ** 2) == (
                sympy.cos(angle) ** 2,
                sympy.sin(angle) ** 2,
            )
            if is_true and angle.is_Symbol and 0 < (size := layout.typical(angle)) < radians(90):
                along, across = (copysign(1, layout.typical(parts[x])) * x for x in (datum, other))
                size = max(size, radians(28))  # wide enough to be seen
                seen = along * cos(size) + across * sin(size)
                annotations.slope_angle(canvas, at, along * JET, seen, to_latex(angle), 0.7, DASHED)
    if abs(seen) > 0.15:
        ends = [at + unit(seen) * 0.09, at + unit(seen) * JET * max(abs(seen), 0.6)]
        annotations.arrow_along(canvas, ends[::-1] if enters else ends, LOAD)


def rocket() -> tuple[Scene, ...]:
    side, tail, centre, radius = Canvas(), Canvas(), 2.4, 0.55
    side.polygon(mirrored(tuple(complex(at.real, 1.8 * at.imag) for at in HULL)))
    for height in (radius * UP, 0, radius * DOWN):
        side.polygon([at + height for at in mirrored((0.3 + 0.14j, 0.6 + 0.06j))], SUPPORT)
        annotations.arrow(side, 0.2 + height, height - 0.6, "" if height else "Q")
    annotations.dimension(side, 0.3, centre, "l_n", 1.1)
    for foot in (0.3 + 0.75j, centre):
        side.line([foot, foot.real + 1.1j], GUIDE)
    tail.circle(0, 1.15)
    tail.circle(0, 0.85, DASHED)
    for number in range(8):
        tail.circle(0.85 * heading(45 * number + 22.5), 0.13, SUPPORT)
    annotations.arrow_along(tail, [0, 0.85 * heading(135)], THIN)
    tail.label("R_n", 0.35 * heading(135), heading(45), size=9)
    for canvas, at, name, right, down in ((side, centre, "x", 2.5, 1.4), (tail, 0, "y", 1.7, 1.6)):
        annotations.arrow(canvas, at, at + right, name, MOTION)
        annotations.arrow(canvas, at, at + down * DOWN, "z", MOTION)
        symbols.mass_centre(canvas, at)
        canvas.label("C", at + 0.08 * heading(-45), heading(-45), size=9)
    alt = "The rocket, with its axes and its ring of nozzles"
    return _titled(side, "the side", alt), _titled(tail, "the tail", alt)


def _around(at: complex) -> list[tuple[complex, complex]]:
    return [(at, heading(angle)) for angle in (45, -135, -45)]


def _titled(canvas: Canvas, title: str, alt: str) -> Scene:
    canvas.label(
        rf"\text{{from {title}}}",
        (canvas.extent().bottom - 0.05) * UP + canvas.extent().centre.real,
        DOWN,
        size=8,
    )
    return canvas.scene(f"{alt}, seen from {title}.")
