"""The figures of the jet engine and the rocket, each in its moving control volume."""

from dashpot.documents.scene import Pen, Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP
from dashpot.drawing.canvas.pens import LOAD, MOTION, MOTION_COLOR, SUPPORT, THIN
from dashpot.drawing.mechanics import symbols

CONTROL_SURFACE = Pen(0.6, MOTION_COLOR, dashed=True)
# The upper half of each outline, from the rear to the front.
NACELLE = (0.42j, 0.9 + 0.6j, 2.0 + 0.74j, 3.2 + 0.76j, 3.8 + 0.7j, 4.0 + 0.6j)
CORE = (0.6, 1.3 + 0.24j, 2.8 + 0.3j, 3.4 + 0.2j, 3.7)
HULL = (0.6 + 0.42j, 3.3 + 0.42j, 3.7 + 0.35j, 4.05 + 0.2j, 4.3)
NOZZLE = (0.36j, 0.3 + 0.27j, 0.6 + 0.12j)


def jet_engine() -> Scene:
    canvas = Canvas()
    canvas.polygon(mirrored(NACELLE))
    canvas.polygon(mirrored(CORE), SUPPORT)
    _control_volume(canvas, 4.0, 1.1)
    _stream(canvas, -0.1, 0.25, "Q_a + Q_f,\\ w_j", "p_j,\\ A_j")
    _stream(canvas, 5.1, 0.4, "Q_a,\\ w_\\mathrm{in}", "p_\\mathrm{in},\\ A_\\mathrm{in}")
    annotations.arrow(canvas, 2.0 + 0.95j, 2.0 + 0.32j, pen=LOAD)
    canvas.label("Q_f", 2.05 + 0.5j, RIGHT, size=9, color=LOAD.color)
    annotations.arrow(canvas, 2.6 + 1.45j, 3.8 + 1.45j, "V", MOTION)
    canvas.label("p_a", 0.8 + 1.1j, UP)
    return canvas.scene(
        "A jet engine flying to the right inside a dashed control volume. Air enters at the "
        "front, fuel is added, and both leave at the rear."
    )


def rocket(pitching: bool = False) -> Scene:
    canvas = Canvas()
    canvas.polygon(mirrored(NOZZLE), SUPPORT)
    canvas.polygon(mirrored(HULL))
    if pitching:
        _stream(canvas, -0.1, 0.22, "Q", "")
        symbols.mass_centre(canvas, 2.4)
        annotations.dimension(canvas, 0, 2.4, "l_n", -0.85)
        canvas.line([2.4 - 0.1j, 2.4 - 0.8j], THIN)
        canvas.line([-0.42j, -0.8j], THIN)
        annotations.arc_arrow(canvas, 2.4, 0.85, 45, 135, r"\Omega")
        return canvas.scene("A rocket that pitches about its mass centre, ahead of its nozzle.")
    _control_volume(canvas, 4.6, 0.8)
    _stream(canvas, -0.1, 0.22, "Q,\\ w", "p_x,\\ A_x")
    canvas.text("M_0 - Q t", 2.1)
    annotations.arrow(canvas, 2.9 + 1.15j, 4.1 + 1.15j, "v", MOTION)
    canvas.label("p_a", 0.8 + 0.8j, UP)
    return canvas.scene(
        "A rocket inside a dashed control volume. Gas leaves through the nozzle at the rear."
    )


def mirrored(upper: tuple[complex, ...]) -> list[complex]:
    return [*upper, *(point.conjugate() for point in reversed(upper))]


def _control_volume(canvas: Canvas, length: float, half: float) -> None:
    corners = [half * UP, length + half * UP, length + half * DOWN, half * DOWN, half * UP]
    canvas.line(corners, CONTROL_SURFACE)
    middle = length / 2 + half * DOWN
    canvas.label(r"\text{control volume}", middle, DOWN, size=8, color=MOTION_COLOR)


def _stream(canvas: Canvas, start: float, half: float, above: str, below: str) -> None:
    """Arrows of gas that flows rearwards, with one label above them and one below."""
    for height in (-half, 0, half):
        tail = complex(start, height)
        annotations.arrow(canvas, tail, tail + LEFT)
    middle = start - (0.4 if start > 0 else 0.6 + 0.02 * len(above))
    canvas.label(above, complex(middle, half + 0.1), UP, color=LOAD.color)
    canvas.label(below, complex(middle, -half - 0.1), DOWN)
