"""The arrows and bearings of a body that is seen face-on. A bar counts as having radius 0."""

from collections.abc import Sequence
from math import degrees

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas, annotations, sketch
from dashpot.drawing.canvas.geometry import DOWN, UP, angle_of, arc, heading, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import CONNECTOR, LINE, MOTION
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.lumped.pieces import Mark, Piece
from dashpot.mechanics.lumped.spans import Span

AROUND = (50, 130, 90, -50, -130, 0, 180, -90, 25, 155, -25, -155)


def turning(piece: Piece, sense: int, label: str, pen: Pen) -> Mark:
    """A curved arrow: round a rim or a bar's pivot, or else past the tip of the bar."""
    radii = (piece.radius + 0.25, piece.radius + 0.6) if piece.radius else (0.85, 1.2)
    angles = AROUND if piece.radius else (90, -90, 0, 180)
    places = [(0j, radius, float(angle)) for radius in radii for angle in angles]
    # At a tip it is bent more than the true arc, which would pass for a straight arrow.
    places += [(tip - unit(tip) * 0.3, 0.8, angle_of(tip)) for tip in piece.tips if tip]
    options = []
    for centre, radius, angle in places:
        half = sense * min(45, degrees(0.47 / radius))
        ends = (angle - half, angle + half)
        options.append(sketch(annotations.arc_arrow, centre, radius, *ends, label, pen))
    return Mark(options, rank=1 if piece.radius else 2)


def travel(piece: Piece, way: complex, label: str) -> Mark:
    """The coordinate arrow of a centre that moves."""
    sides = sorted((way * UP, way * DOWN), key=lambda side: -side.imag - side.real / 2)
    if piece.radius:
        stems = [(side * piece.radius, side, stem) for stem in (0.3, 0.65) for side in sides]
        return Mark([sketch(symbols.coordinate, *stem, way, label) for stem in stems], rank=0)
    options = [
        sketch(annotations.arrow, way * 0.12, way * 0.85, label, MOTION),
        sketch(annotations.arrow, -way * 0.85, -way * 0.14, label, MOTION, label_at_tail=True),
        *(sketch(symbols.coordinate, way * 0.25, side, 0.45, way, label) for side in sides),
    ]
    return Mark(options, rank=1)


def force(piece: Piece, point: complex, way: complex, label: str, hemmed_in: bool) -> Mark:
    """A force's arrow. If connectors lie on both sides, it overlaps one, to stay on its line."""
    length = 0.9 + piece.to_rim(point)
    options = [
        sketch(symbols.force, point, point + way * length, way, label),
        sketch(symbols.force, point - way * 0.07, point - way * length, way, label),
    ]
    return Mark(options[:1] if hemmed_in else options, on_face=True, rank=0)


def bearing(piece: Piece, span: Span) -> Mark:
    """A torsional connector to the ground: a spiral spring from the hub, or a brake shoe."""
    draw = _shoe if CONNECTORS[span.kind].about_pin == "drag" else _from_hub
    angles = (-90, 90, 180, 0, -135, -45, 135, 45)
    return Mark([sketch(draw, piece.radius, angle, span) for angle in angles], on_face=True, rank=0)


def name_at(label: str, spots: Sequence[tuple[complex, complex]], rank: int) -> Mark:
    size = 10 if label_size(label).real < 1.15 else 8
    return Mark(
        [sketch(Canvas.label, label, *spot, size=size) for spot in spots], on_face=True, rank=rank
    )


def _shoe(canvas: Canvas, radius: float, angle: float, span: Span) -> None:
    if not radius:
        radius = 0.4
        canvas.line([0, *arc(0, radius, angle - 50, angle + 50), 0], LINE)
    back = symbols.shoe(canvas, 0, radius, angle)
    canvas.label(tex(span.symbol), back * heading(angle), heading(angle))


def _from_hub(canvas: Canvas, radius: float, angle: float, span: Span) -> None:
    """A spiral spring, a fixed shaft or any other symbol, from the hub to the ground."""
    way, symbol, pen = heading(angle), CONNECTORS[span.kind], CONNECTOR if radius else LINE
    foot = way * (max(radius, 0.4) + 0.4)
    if symbol.draw and symbol.about_pin == "straight":
        foot += way
        canvas.line([0, way * radius], pen)
        symbol.draw(canvas, way * radius, foot, "", 1)
    else:
        turns = (0,) if symbol.is_link else range(0, 811, 15)
        coil = [(0.06 + 0.3 * turn / 810) * heading(angle + turn - 810) for turn in turns]
        canvas.line([*coil, foot], pen)
        if span.formula is not None:
            symbols.not_linear(canvas, 0, way * 1j)
    symbols.anchorage(canvas, foot, -way, 0.6)
    canvas.label(tex(span.symbol), foot + way * 0.18, way)
