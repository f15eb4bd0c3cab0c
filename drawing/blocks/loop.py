"""The block diagram of one loop with negative feedback. All texts are LaTeX."""

from collections.abc import Sequence

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow_along, junction
from dashpot.drawing.canvas.geometry import rectangle
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import BODY, CONNECTOR, WHITE

_RADIUS, _WIRE, _PADDING = 0.26, 0.8, 0.5 + 0.4j


def loop_diagram(signals: Sequence[str], controller: str, plant: str, sensor: str) -> Canvas:
    """`signals` are the reference, the plant's input and its output. The sensor may be empty."""
    canvas = Canvas()

    def size(latex: str) -> complex:
        inner = label_size(latex) + _PADDING
        return complex(max(inner.real, 1.2), max(inner.imag, 0.9))

    def wire(start: float, signal: str) -> float:
        length = max(_WIRE, label_size(signal).real + 0.6)
        arrow_along(canvas, [start, start + length], CONNECTOR)
        canvas.text(signal, start + length / 2 + 1j * (0.12 + label_size(signal).imag / 2))
        return start + length

    def block(left: complex, latex: str, is_plant: bool = False) -> float:
        centre, whole = left + size(latex).real / 2, size(latex)
        canvas.polygon(rectangle(centre, whole.real, whole.imag), BODY if is_plant else WHITE)
        canvas.text(latex, centre)
        return left.real + whole.real

    meeting = wire(0, signals[0]) + _RADIUS
    canvas.circle(meeting, _RADIUS, WHITE)
    canvas.text("+", meeting - 0.45 - 0.27j, 8)
    canvas.text("-", meeting + 0.27 - 0.45j, 8)
    end = block(wire(block(wire(meeting + _RADIUS, ""), controller), signals[1]), plant, True)
    tap = max(end + 0.5, meeting + size(sensor).real + 2 * _WIRE)
    canvas.line([end, tap], CONNECTOR)
    junction(canvas, tap)
    wire(tap, signals[2])
    below = -1j * (size(controller).imag / 2 + 0.4 + (size(sensor).imag / 2 if sensor else 0.2))
    back = [tap, tap + below]
    if sensor:
        left = (meeting + tap - size(sensor).real) / 2 + below
        arrow_along(canvas, [*back, block(left, sensor) + below], CONNECTOR)
        back = [left]
    arrow_along(canvas, [*back, meeting + below, meeting - 1j * _RADIUS], CONNECTOR)
    return canvas
