"""The figure of each mechanism."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, ellipse, heading, rectangle, unit
from dashpot.drawing.canvas.pens import (
    BODY,
    DASHED,
    FLOOR,
    LINE,
    MOTION,
    SOLID,
    SUPPORT,
    THIN,
    WHITE,
)
from dashpot.drawing.mechanics import symbols
from dashpot.problems.library.constraints.mechanisms import JOINTS


def mechanism_figure(name: str, alt: str) -> Scene:
    canvas = Canvas()
    FIGURES[name](canvas)
    return canvas.scene(alt)


def _axes(canvas: Canvas, origin: complex) -> None:
    for name, reach in (("x", -0.5 - 0.4j), ("y", 0.8), ("z", 0.8j)):
        annotations.arrow(canvas, origin, origin + reach, name, MOTION)


def _plane(canvas: Canvas) -> None:
    canvas.polygon([-2.9 - 0.9j, 1.7 - 0.9j, 2.9 + 0.7j, -1.7 + 0.7j], WHITE)


def _ball(canvas: Canvas, centre: complex, radius: float) -> None:
    canvas.circle(centre, radius)
    canvas.line(ellipse(centre, radius, radius * 0.3, 180, 360), THIN)
    canvas.line(ellipse(centre, radius, radius * 0.3, 0, 180), DASHED)


def _particle_on_sphere(canvas: Canvas) -> None:
    _ball(canvas, 0, 1.4)
    particle = 0.7 + 0.8j
    canvas.line([0, particle], DASHED)
    canvas.circle(0, 0.03, SOLID)
    canvas.circle(particle, 0.09, SOLID)
    canvas.label("P", particle - 0.08, LEFT + UP)
    _axes(canvas, -2.8 - 0.9j)


def _dumbbell(canvas: Canvas) -> None:
    ends = (0j, 2.8 + 1.2j)
    canvas.line(ends, FLOOR)
    for number, end in enumerate(ends, start=1):
        canvas.circle(end, 0.12, SOLID)
        canvas.label(f"P_{number}", end + 0.12j, UP)
    canvas.label("L", sum(ends) / 2, UP)
    _axes(canvas, -1.9 + 0j)


def _ball_joint(canvas: Canvas) -> None:
    along = heading(58)
    canvas.line([0, along], FLOOR)
    canvas.polygon(ellipse(along * 1.7, 1.1, 0.65, tilt=58), BODY)
    canvas.line(ellipse(along * 1.7, 0.2, 0.65, 90, 270, tilt=58), THIN)
    canvas.polygon([-0.35 - 0.45j, 0.35 - 0.45j, 0.28, -0.28], SUPPORT)
    canvas.circle(0, 0.17, WHITE)
    symbols.anchorage(canvas, -0.45j, UP, 1.4)
    canvas.label("O", -0.25 + 0.1j, LEFT + UP)
    _axes(canvas, -2.2 + 0.3j)


def _two_bearings(canvas: Canvas) -> None:
    symbols.rod(canvas, 0, 4, 0.1)
    canvas.polygon(ellipse(2, 0.9, 0.7), BODY)
    canvas.line(ellipse(2, 0.22, 0.7, 90, 270), THIN)
    for name, at in (("A", 0), ("B", 4)):
        symbols.pivot(canvas, at, DOWN, 0.9)
        canvas.circle(at, 0.14, WHITE)
        canvas.label(name, at + 0.14j, UP)
    _axes(canvas, -1.9 - 0.4j)


def _linkage(name: str, canvas: Canvas) -> None:
    joints = [complex(*joint) for joint in JOINTS[name]]
    hangs = name.endswith("pendulum")
    if name == "slider_crank":
        canvas.polygon(rectangle(joints[-1], 0.9, 0.56), SUPPORT)
        symbols.ground(canvas, joints[-1] - 1.1 - 0.28j, joints[-1] + 1.1 - 0.28j)
        canvas.line([0, joints[-1] - 0.45], DASHED)
    elif not hangs:
        symbols.pivot(canvas, joints[-1])
    symbols.pivot(canvas, 0, UP if hangs else DOWN)
    for start, end in pairwise(joints):
        symbols.rod(canvas, start, end)
    middle = sum(joints) / len(joints)
    for letter, joint in zip("OABCDE", joints[:-1] if hangs else joints, strict=False):
        symbols.pin(canvas, joint)
        outward = LEFT + DOWN / 2 if hangs else unit(joint - middle + 1j)
        canvas.label(letter, joint + outward * 0.14, outward)


def _bead_on_driven_rod(canvas: Canvas) -> None:
    along = heading(32)
    canvas.line([0, 3.2], DASHED)
    symbols.rod(canvas, 0, along * 3.8, 0.08)
    symbols.pivot(canvas, 0)
    canvas.circle(along * 2.6, 0.15, SOLID)
    canvas.label("P", along * 2.6 + 0.15j, UP)
    annotations.arc_arrow(canvas, 0, 1.3, 0, 30, r"\Omega t")


def _wheel_on_line(canvas: Canvas) -> None:
    symbols.ground(canvas, -2.2, 2.2)
    canvas.circle(1j, 1)
    canvas.line([1j, 1j + heading(-35)], LINE)
    symbols.pin(canvas, 1j)
    canvas.label("r", 1j + heading(-35) / 2, UP + RIGHT)
    annotations.arc_arrow(canvas, 1j, 1.25, 120, 60, r"\phi")
    annotations.arrow(canvas, 1.3 + 1j, 2.1 + 1j, "x", MOTION)


def _skate(canvas: Canvas) -> None:
    along, centre = heading(30), 2 + 1.3j
    annotations.arrow(canvas, 0, 4.4, "x", MOTION)
    annotations.arrow(canvas, 0, 2.6j, "y", MOTION)
    canvas.polygon(ellipse(centre, 1.05, 0.36, tilt=30), BODY)
    canvas.line([centre - along * 0.7, centre + along * 0.7], FLOOR)
    canvas.circle(centre, 0.05, SOLID)
    canvas.line([centre, centre + 2], DASHED)
    canvas.line([centre, centre + along * 2.1], DASHED)
    annotations.arc_arrow(canvas, centre, 1.5, 0, 30, r"\psi")
    canvas.label(r"\text{seen from above}", 2.2 + 0j, DOWN, size=8)


def _track(canvas: Canvas) -> None:
    shares = (step / 12 for step in range(13))
    canvas.line([complex(-2.1 * share, -0.1 - 0.6 * share**2) for share in shares], DASHED)


def _upright_disk(canvas: Canvas) -> None:
    _plane(canvas)
    _track(canvas)
    for shift in (-0.09 + 0.02j, 0):
        canvas.polygon(ellipse(0.9j + shift, 0.66, 1.0, tilt=-6), BODY)
    symbols.pin(canvas, 0.9j)
    canvas.line([0.9j, 2.5j], DASHED)
    annotations.arrow_along(canvas, ellipse(2.25j, 0.4, 0.13, 130, 410), MOTION)
    canvas.label(r"\psi", 0.4 + 2.25j, RIGHT, color=MOTION.color)
    annotations.arrow_along(canvas, ellipse(0.9j, 0.9, 1.2, 45, -5), MOTION)
    canvas.label(r"\phi", 0.85 + 1.35j, RIGHT, color=MOTION.color)
    _axes(canvas, -3.6 + 0.6j)


def _rolling_sphere(canvas: Canvas) -> None:
    _plane(canvas)
    _track(canvas)
    _ball(canvas, 0.8j, 0.95)
    _axes(canvas, -3.6 + 0.6j)


FIGURES: dict[str, Callable[[Canvas], None]] = {
    **{name: partial(_linkage, name) for name in JOINTS},
    "particle_on_sphere": _particle_on_sphere,
    "dumbbell": _dumbbell,
    "ball_joint": _ball_joint,
    "two_bearings": _two_bearings,
    "bead_on_driven_rod": _bead_on_driven_rod,
    "wheel_on_line": _wheel_on_line,
    "skate": _skate,
    "upright_disk": _upright_disk,
    "rolling_sphere": _rolling_sphere,
}
