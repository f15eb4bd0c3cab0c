"""Draws a connector of any kind between two points."""

from collections.abc import Sequence

from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import UP, dot, unit
from dashpot.drawing.canvas.pens import CONNECTOR, RIGID, SHAFT
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.lumped.pieces import LANE
from dashpot.mechanics.lumped.spans import Span


def connector(
    canvas: Canvas, span: Span, start: complex, end: complex, outward: complex = 0
) -> None:
    """Draws one connector. Its label prefers the `outward` side, then above, then the right."""
    along, middle = unit(end - start), (start + end) / 2
    side = 1 if dot(along * UP, outward or 0.1 + 1j) > 0 else -1
    label, symbol = tex(span.symbol), CONNECTORS[span.kind]
    if symbol.draw is None:
        canvas.line([start, end], CONNECTOR)
        if not symbol.flexible:
            canvas.line([start, end], SHAFT if span.direction is None else RIGID)
        annotations.label_beside(canvas, label, middle, along * UP * side, 0.03)
        return
    draw = symbols.slider if span.is_dry else symbol.draw
    backward = dot(along, 1 + 0.9j) <= 0
    if span.formula is not None and not span.is_dry:
        symbols.not_linear(canvas, middle, -along if backward else along)
    if symbol.has_front and backward:
        half = draw(canvas, end, start, label, -side)
    else:
        half = draw(canvas, start, end, label, side)
    if span.direction is None:
        canvas.line([start, middle - along * half], SHAFT)
        canvas.line([middle + along * half, end], SHAFT)


def lead(canvas: Canvas, spans: Sequence[Span], start: complex, end: complex) -> None:
    """Draws the plain rope, rod or shaft that leads to these connectors."""
    if abs(end - start) > 0.01:
        canvas.line([start, end], CONNECTOR)
        if spans[0].direction is None:
            canvas.line([start, end], SHAFT)


def bundle(
    canvas: Canvas,
    spans: Sequence[Span],
    start: complex,
    end: complex,
    wide: Sequence[bool],
    lift: complex = 0,
) -> None:
    """Draws parallel connectors, with a yoke at each end that is not `wide` enough for them."""
    if len(spans) == 1:
        connector(canvas, spans[0], start, end)
        return
    along = unit(end - start)
    across = along * UP if dot(along * UP, 1 + 1j) > 0 else -along * UP
    half = across * LANE * (len(spans) - 1) / 2
    ends = []
    for point, inward, is_wide in zip((start, end), (along, -along), wide, strict=True):
        yoke = point if is_wide else point + inward * 0.25
        if not is_wide:
            lead(canvas, spans, point, yoke)
            canvas.line([yoke + lift - half, yoke + lift + half], RIGID)
        ends.append(yoke + lift - half)
    for index, span in enumerate(spans):
        shift = across * LANE * index
        connector(canvas, span, ends[0] + shift, ends[1] + shift, -across if not index else across)
