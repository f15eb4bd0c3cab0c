"""Draws the items of a sketch, and their labels, as one scene."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.documents.scene import Pen, Scene
from dashpot.drawing.canvas import Canvas, CrowdedError, sketch
from dashpot.drawing.canvas.geometry import DOWN, LEFT, UP, dot, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import BODY, DASHED, INK, THIN
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.sketches.kinds import KINDS, Placed
from dashpot.drawing.sketches.placing import LARGEST, WAYS, Item, Layout, points_of
from dashpot.errors import InputError

# Not BODY itself, which `overlaps` would report: an author may put a wheel on a cart.
_BODY = replace(BODY, width=0.85)


def draw_sketch(items: Mapping[str, Item], alt: str) -> Scene:
    canvas, layout = Canvas(), Layout()
    for name, item in items.items():
        try:
            canvas.include(_drawn(item, layout.add(name, item)))
        except InputError as error:
            raise InputError(f"figure.{name}.{error.place}", error.cause, error.cure) from None
    for kind, shape in layout.placed.values():
        if kind == "pivot":  # its pin shows through whatever hangs on it
            symbols.pin(canvas, shape.at)
    if not canvas.shapes:
        raise InputError("figure", "the figure has no lines", "Add an item, such as a block.")
    try:
        scene = canvas.scene(alt, nearby=True)
    except CrowdedError as error:
        name = [name for name, item in items.items() if item.label == error.latex][-1]
        cause = f"there is no room for the label {error.latex} near its item"
        raise InputError(f"figure.{name}", cause, "Move the items apart, or shorten it.") from None
    left, bottom, right, top = scene.bounds
    if max(right - left, top - bottom) > LARGEST:
        cause = f"the figure is {right - left:.1f} cm wide and {top - bottom:.1f} cm high"
        raise InputError("figure", cause, f"Keep it within {LARGEST} cm each way.")
    return scene


def _drawn(item: Item, shape: Placed) -> Canvas:
    kind = KINDS[item.kind]
    canvas = sketch(kind.draw, shape, item.label)
    if item.side or not kind.has_label:
        color = canvas.pending[0].color if canvas.pending else INK
        canvas.pending, canvas.texts = [], []
        _label(canvas, item, shape, color)
    for word in (word for word in item.between if word in WAYS):
        canvas.line([shape.at, shape.at + WAYS[word] * (shape.radius + 0.4)], DASHED)
    canvas.shapes = [replace(each, pen=_pen(each.pen, item)) for each in canvas.shapes]
    return canvas


def _pen(pen: Pen, item: Item) -> Pen:
    is_arrowhead = pen.fill == pen.color and pen.width < THIN.width
    if item.dashed and not is_arrowhead:
        return replace(DASHED, color=pen.color, fill=pen.fill and "#FFFFFF")
    return _BODY if pen == BODY else pen


def _label(canvas: Canvas, item: Item, shape: Placed, color: str) -> None:
    """Puts the label inside a body that has room for it, or else beside the item."""
    form, side, half = KINDS[item.kind].form, WAYS.get(item.side), shape.half
    size, points = label_size(item.label) / 2, points_of(item.kind, shape)
    spare = half.real - abs(size) if shape.radius else min((half - size).real, (half - size).imag)
    if item.kind in ("disc", "block") and not side and spare > 0.08:
        canvas.text(item.label, shape.at)
        return
    if form == "body":
        ways = [side] if side else [shape.way * way for way in (UP, 1, -1, DOWN)]
        spots = [(max(points.values(), key=lambda at: dot(at, way)), way) for way in ways]
    elif form == "arc":
        way = side or unit(points["middle"] - shape.at)
        spots = [(shape.at + shape.radius * way if side else points["middle"], way)]
    elif item.kind == "parabola":
        spots = [(points["top"], side or UP)]
    elif form == "span":
        normals = [shape.way * UP, shape.way * DOWN]
        ways = [max(normals, key=lambda way: dot(way, side))] if side else normals
        spots = [(shape.middle + way * shape.height / 2, way) for way in ways]
        if side and abs(dot(side, shape.way)) > 0.9:  # beyond one end
            spots = [(max(points.values(), key=lambda at: dot(at, side)), side)]
    else:
        way = side or (shape.way * UP if item.kind == "pivot" else UP + LEFT)
        spots = [(shape.at + unit(way) * 0.06, way)]
    canvas.label(item.label, *spots[0], spots[1:], color=color)
