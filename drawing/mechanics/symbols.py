"""The symbols of a mechanics textbook. Points are complex numbers, and angles are in degrees."""

from math import cos, pi, sin

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow, arrow_along, label_beside
from dashpot.drawing.canvas.geometry import DOWN, RIGHT, UP, arc, dot, heading, unit
from dashpot.drawing.canvas.pens import (
    CONNECTOR,
    FLOOR,
    HATCH,
    LINE,
    MOTION,
    SOLID,
    SUPPORT,
    THIN,
    WHITE,
)

COIL_RADIUS = 0.16
FILM = 0.14  # the gap between two surfaces that rub
WHEEL_RADIUS = 0.14
TOOTH = 0.25  # from one tooth to the next


def ground(canvas: Canvas, start: complex, end: complex) -> None:
    """A fixed surface, hatched on the right as seen from start to end."""
    along, length = unit(end - start), abs(end - start)
    strokes = max(2, round(length / 0.16))
    for stroke in range(1, strokes + 1):
        root = start + along * length * stroke / strokes
        canvas.line([root, root + along * (-0.15 - 0.17j)], HATCH)
    canvas.line([start, end], FLOOR)


def anchorage(canvas: Canvas, at: complex, facing: complex, length: float = 0.8) -> None:
    """A short piece of ground, whose free side points toward `facing`."""
    half = unit(facing) * DOWN * length / 2
    ground(canvas, at - half, at + half)


def spring(canvas: Canvas, start: complex, end: complex, latex: str = "", side: int = 1) -> float:
    """A coil between straight leads. Its label prefers the left (1) or the right (-1)."""
    along, middle = unit(end - start), (start + end) / 2
    length = min(1.1, abs(end - start) - 0.3)
    turns, bulge = max(3, round(length / 0.21)) + 0.5, 0.085
    steps = round(turns * 16)
    coil = []
    for step in range(steps + 1):
        angle = 2 * pi * turns * step / steps
        advance = (length - 2 * bulge) * (step / steps - 0.5) - bulge * cos(angle)
        coil.append(middle + along * complex(advance, COIL_RADIUS * sin(angle)))
    canvas.line([start, *coil, end], CONNECTOR)
    label_beside(canvas, latex, middle, along * UP * side, COIL_RADIUS)
    return length / 2


def damper(canvas: Canvas, start: complex, end: complex, latex: str = "", side: int = 1) -> float:
    """A dashpot, with its cylinder towards the start."""
    along, middle = unit(end - start), (start + end) / 2
    for stroke in (
        (0.24 + 0.17j, -0.22 + 0.17j, -0.22 - 0.17j, 0.24 - 0.17j),
        (0.02 + 0.115j, 0.02 - 0.115j),
    ):
        canvas.line([middle + along * point for point in stroke], CONNECTOR)
    canvas.line([start, middle - along * 0.22], CONNECTOR)
    canvas.line([middle + along * 0.02, end], CONNECTOR)
    label_beside(canvas, latex, middle, along * UP * side, 0.17)
    return 0.3


def slider(canvas: Canvas, start: complex, end: complex, latex: str = "", side: int = 1) -> float:
    """Dry friction as a connector: two plates that overlap, with a rough face between them."""
    along, middle = unit(end - start), (start + end) / 2
    for tip, way in ((start, -1), (end, 1)):
        bend = middle + along * way * 0.32
        edge = bend + along * way * FILM / 2 * 1j
        canvas.line([tip, bend, edge, edge - along * way * 0.54], CONNECTOR)
    face = middle - along * FILM / 2 * 1j
    friction(canvas, face - along * 0.21, face + along * 0.21, dry=True)
    label_beside(canvas, latex, middle, along * UP * side, 0.17)
    return 0.32


def not_linear(canvas: Canvas, middle: complex, along: complex) -> None:
    """The mark of an element that is not linear: a slanting stroke with a bent foot."""
    stroke = (-0.42 - 0.22j, -0.24 - 0.22j, 0.3 + 0.22j)
    canvas.line([middle + along * point for point in stroke], LINE)


def friction(canvas: Canvas, start: complex, end: complex, dry: bool = False) -> None:
    """On the left as seen from start to end: an oil film's row of crosses, or a rough face."""
    along, length = unit(end - start), abs(end - start)
    marks = max(2, round(length / FILM))
    marks += dry * marks
    for first in (0,) if dry else (0, 1):
        heights = (FILM * ((mark + first) % 2) for mark in range(marks + 1))
        zigzag = [complex(length * mark / marks, height) for mark, height in enumerate(heights)]
        canvas.line([start + along * point for point in zigzag], THIN)


def wheel(canvas: Canvas, centre: complex) -> None:
    canvas.circle(centre, WHEEL_RADIUS, WHITE)
    canvas.circle(centre, 0.02, SOLID)


def pin(canvas: Canvas, at: complex) -> None:
    canvas.circle(at, 0.055, WHITE)


def pulley(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.circle(centre, radius, WHITE)
    canvas.circle(centre, radius - 0.07, THIN)
    pin(canvas, centre)


def gear(
    canvas: Canvas, centre: complex, radius: float, tooth_at: float, gap: bool, pen: Pen
) -> None:
    """A toothed wheel of this pitch radius, with a tooth (or a gap) centred at an angle."""
    teeth = 4 * max(2, round(2 * pi * radius / TOOTH / 4))
    profile = ((-0.32, -0.055), (-0.16, 0.055), (0.16, 0.055), (0.32, -0.055))
    outline = [
        centre + (radius + rise) * heading(tooth_at + 360 * (tooth + share + gap / 2) / teeth)
        for tooth in range(teeth)
        for share, rise in profile
    ]
    canvas.polygon(outline, pen)


def shoe(canvas: Canvas, centre: complex, radius: float, angle: float) -> float:
    """A brake shoe: a fixed, curved surface that rubs on a rim. Returns its outer radius."""
    half, back = min(50, 24 / radius), radius + FILM
    angles = [angle - half + half * step / 3 for step in range(7)]
    for first in (0, 1):
        radii = [(radius, back)[(step + first) % 2] for step in range(7)]
        canvas.line(
            [centre + out * heading(at) for out, at in zip(radii, angles, strict=True)], THIN
        )
    for way in map(heading, angles):
        canvas.line([centre + back * way, centre + way * (back + 0.17 + 0.12j)], HATCH)
    canvas.line(arc(centre, back, angle - half - 4, angle + half + 4), FLOOR)
    return back + 0.18


def pivot(canvas: Canvas, at: complex, toward: complex = DOWN, height: float = 0.5) -> None:
    """A pin on a triangular bracket, with the ground in the direction `toward`."""
    toward = unit(toward)
    foot = at + toward * height
    canvas.polygon([at, foot + toward * 0.24j, foot - toward * 0.24j], SUPPORT)
    anchorage(canvas, foot, -toward, 0.85)
    pin(canvas, at)


def rod(canvas: Canvas, start: complex, end: complex, width: float = 0.18) -> None:
    """A rigid bar with round ends."""
    along = unit(end - start)
    far = [end + along * point for point in arc(0, width / 2, -90, 90)[::3]]
    near = [start + along * point for point in arc(0, width / 2, 90, 270)[::3]]
    canvas.polygon([*far, end + along * UP * width / 2, *near, start + along * DOWN * width / 2])


def mass_centre(canvas: Canvas, at: complex) -> None:
    canvas.circle(at, 0.09, Pen(0.4, fill="#FFFFFF"))
    for start in (0, 180):
        canvas.polygon([at, *arc(at, 0.09, start, start + 90)], SOLID)


def coordinate(
    canvas: Canvas, foot: complex, away: complex, stem: float, direction: complex, latex: str
) -> None:
    """A datum line standing away from a body, with an arrow in the positive direction."""
    away = unit(away)
    canvas.line([foot, foot + away * (stem + 0.1)], Pen(0.4, MOTION.color))
    start = foot + away * stem
    arrow(canvas, start, start + unit(direction) * 0.6, latex, MOTION)


def force(canvas: Canvas, root: complex, far: complex, way: complex, latex: str) -> None:
    """An arrow between a body and the label at `far`. It pulls or pushes, as `way` points."""
    pulls = dot(way, far - root) > 0
    arrow(canvas, *((root, far) if pulls else (far, root)), latex, label_at_tail=not pulls)


def gravity(canvas: Canvas, at: complex) -> None:
    arrow_along(canvas, [at, at + DOWN * 0.7], LINE)
    label_beside(canvas, "g", at + DOWN * 0.3, RIGHT, 0.03)
