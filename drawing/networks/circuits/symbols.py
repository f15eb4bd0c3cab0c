"""The symbols of a textbook on circuits. Points are complex numbers."""

from math import cos, pi, sin

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow_along
from dashpot.drawing.canvas.geometry import DOWN, RIGHT, UP, rectangle
from dashpot.drawing.canvas.pens import BODY, LINE, SOLID, SUPPORT, WHITE

SYMBOL = Pen(0.9)
# Half of each symbol's length and width.
HALF = {
    "resistor": 0.42 + 0.14j,
    "nonlinear": 0.42 + 0.3j,
    "inductor": 0.45 + 0.17j,
    "capacitor": 0.07 + 0.27j,
    "voltage_source": 0.36 + 0.36j,
    "current_source": 0.36 + 0.36j,
    "motor": 0.5 + 0.38j,
    "coil": 0.45 + 0.42j,
}
OPAMP = 1.5 + 0.85j  # its length, and half its height
PIN = 0.5  # from an op-amp's axis to each input
EARTH = 0.2  # the height of the symbol of ground


def element(canvas: Canvas, shape: str, middle: complex, along: complex) -> None:
    """A symbol without its leads. `along` points from its first end to its second."""
    half = HALF[shape].real
    # What has no polarity is drawn the same way whichever end is first.
    axis = RIGHT if along.real else DOWN

    def at(*points: complex) -> list[complex]:
        return [middle + axis * point for point in points]

    if shape in ("resistor", "nonlinear"):
        teeth = (complex((tooth - 2.5) * half / 3, 0.14 * (-1) ** tooth) for tooth in range(6))
        canvas.line(at(-half, *teeth, half), SYMBOL)
        if shape == "nonlinear":
            canvas.line(at(-0.5 - 0.29j, -0.3 - 0.29j, 0.34 + 0.29j), LINE)
    elif shape in ("inductor", "coil"):
        if shape == "coil":
            for side in (0.33j, -0.33j):
                canvas.polygon(rectangle(middle + axis * side, 0.8, 0.18, axis), SUPPORT)
        angles = (pi * step / 8 for step in range(7 * 8 + 1))
        loops = (
            complex((half - 0.1) * (a / (3.5 * pi) - 1) - 0.1 * cos(a), 0.16 * sin(a))
            for a in angles
        )
        canvas.line(at(*loops), SYMBOL)
    elif shape == "capacitor":
        for plate in (-half, half):
            canvas.line(at(plate - 0.27j, plate + 0.27j), SYMBOL)
    elif shape == "motor":
        canvas.polygon(rectangle(middle, 2 * half, 0.24, axis), SOLID)
        canvas.circle(middle, HALF[shape].imag, BODY)
        canvas.text(r"\mathrm{M}", middle)
    else:
        canvas.circle(middle, half, BODY)
        if shape == "current_source":
            arrow_along(canvas, [middle - along * 0.23, middle + along * 0.25], LINE)
        else:
            signs(canvas, middle - along * 0.17, middle + along * 0.17, LINE)


def signs(canvas: Canvas, plus: complex, minus: complex, pen: Pen) -> None:
    for at, way in ((plus, RIGHT), (plus, UP), (minus, RIGHT)):
        canvas.line([at - way * 0.075, at + way * 0.075], pen)


def opamp(canvas: Canvas, back: complex, plus: float) -> None:
    """A triangle that points right from the middle of its back. `plus` is that input's height."""
    canvas.polygon([back + UP * OPAMP.imag, back + DOWN * OPAMP.imag, back + OPAMP.real], BODY)
    signs(canvas, back + 0.2 + 0.92j * plus, back + 0.2 - 0.92j * plus, LINE)


def earth(canvas: Canvas, at: complex) -> None:
    for step, half in enumerate((0.24, 0.15, 0.06)):
        middle = at + DOWN * step * EARTH / 2
        canvas.line([middle - half, middle + half], SYMBOL)


def terminal(canvas: Canvas, at: complex) -> None:
    canvas.circle(at, 0.065, WHITE)
