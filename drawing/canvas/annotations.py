"""Arrows, dimensions and angle marks, for figures of any kind. Angles are in degrees."""

from dashpot.documents.scene import Pen, shaft_and_head
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import DOWN, UP, angle_of, arc, heading, unit
from dashpot.drawing.canvas.pens import LOAD, MOTION, SOLID, THIN


def arrow_along(canvas: Canvas, points: list[complex], pen: Pen) -> None:
    """A line whose last point is the tip of an arrowhead."""
    shaft, head = shaft_and_head(points, pen)
    canvas.line(shaft, pen)
    canvas.polygon(head, Pen(0.2, pen.color, pen.color))


def arrow(
    canvas: Canvas,
    tail: complex,
    tip: complex,
    latex: str = "",
    pen: Pen = LOAD,
    label_at_tail: bool = False,
) -> None:
    """A straight arrow, labelled beyond one end, or beside it if there is no room there."""
    arrow_along(canvas, [tail, tip], pen)
    end, other = (tail, tip) if label_at_tail else (tip, tail)
    outward, beside = unit(end - other), end + (other - end) * 0.3
    sides = sorted((outward * UP, outward * DOWN), key=lambda side: -side.imag - side.real / 9)
    spots = [(beside + side * 0.08, side) for side in sides]
    canvas.label(latex, end, outward, spots, color=pen.color)


def arc_arrow(
    canvas: Canvas,
    centre: complex,
    radius: float,
    start: float,
    stop: float,
    latex: str = "",
    pen: Pen = MOTION,
) -> None:
    """An angle or a torque: counter-clockwise when `stop` is the greater angle."""
    arrow_along(canvas, arc(centre, radius, start, stop), pen)
    middle, *ends = (heading(angle) for angle in ((start + stop) / 2, stop, start))
    spots = [(centre + radius * end, end) for end in ends]
    canvas.label(latex, centre + radius * middle, middle, spots, color=pen.color)


def angle_mark(
    canvas: Canvas, vertex: complex, start: float, stop: float, latex: str, radius: float = 0.8
) -> None:
    """An angle between two lines, labelled between them."""
    canvas.line(arc(vertex, radius, start, stop), THIN)
    middle = heading((start + stop) / 2)
    canvas.label(latex, vertex + radius * middle, middle)


def slope_angle(
    canvas: Canvas, at: complex, datum: complex, way: complex, latex: str, radius: float, pen: Pen
) -> None:
    """A reference line of the length of `datum`, and the smaller angle from it to `way`."""
    canvas.line([at, at + datum], pen)
    start = angle_of(datum)
    angle_mark(canvas, at, start, start + angle_of(way / datum), latex, radius)


def dimension(canvas: Canvas, start: complex, end: complex, latex: str, offset: float = 0) -> None:
    """A length, drawn `offset` to the left of the way from start to end."""
    side = unit(end - start) * (UP if offset >= 0 else DOWN)
    first, last = start + side * abs(offset), end + side * abs(offset)
    middle = (first + last) / 2
    for tip in (first, last):
        canvas.line([tip - side * 0.1, tip + side * 0.1], THIN)
        arrow_along(canvas, [middle, tip], THIN)
    spots = [(first + (last - first) * share, side) for share in (0.33, 0.67)]
    canvas.label(latex, middle, side, [*spots, (middle, -side)])


def label_beside(canvas: Canvas, latex: str, middle: complex, side: complex, half: float) -> None:
    """Labels a symbol of some half-width on one side, or else on the other."""
    canvas.label(latex, middle + side * half, side, [(middle - side * half, -side)])


def junction(canvas: Canvas, at: complex) -> None:
    canvas.circle(at, 0.05, SOLID)
