"""The figure of a thermal system: bodies, surfaces, surroundings, and the resistances between."""

from collections.abc import Collection
from functools import partial
from math import pi, sin

from dashpot.documents.scene import Pen, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow, arrow_along
from dashpot.drawing.canvas.folding import folded
from dashpot.drawing.canvas.geometry import DOWN, LEFT, UP, Box, edges, rectangle, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import CONNECTOR, FLOOR, LOAD, SUPPORT
from dashpot.drawing.mechanics.labels import name_label, tex
from dashpot.drawing.networks.row.layout import FEED, Layout, Route, Style, layout_of
from dashpot.drawing.networks.row.marks import JOINT, input_label, mark_path, width_of
from dashpot.drawing.networks.row.paths import store_at
from dashpot.drawing.networks.row.plan import ABOVE, BELOW, plan_of
from dashpot.networks.elements import Law
from dashpot.networks.graph import Branch, Network

_AMBIENT = Pen(0.3, "#777777", "#F4EFE4")
_LONG = 21  # a row that may have to be folded, which a band would prevent
_PLATE = 0.12  # the thickness of a surface
_ZIGZAG = 0.42  # half the length of a resistance


def heat_schematic(network: Network, alt: str) -> Scene:
    ambient = {each.name for each in network.obeying(Law.POTENTIAL_SOURCE)}
    plan = plan_of(network, ambient, (ABOVE, BELOW), abreast=4)
    first = plan.row[0]
    from_left = next((each for each in plan.feeds if each.ends[1] == first), None)
    plan.feeds = [each for each in plan.feeds if each is not from_left]
    style = Style(partial(_least, network), partial(_margin, network), partial(_beyond, network))
    layout, canvas = layout_of(network, plan, style), Canvas()
    for place, box in layout.boxes.items():
        if place in ambient:
            ends = (end for r in layout.routes for end in (r.points[0], r.points[-1]))
            _surroundings(canvas, box, [end for end in ends if box.distance_to(end) < 0.01])
    for run in layout.outlets:
        _bands(canvas, network, layout, run)
    for route in layout.routes:
        _wire(canvas, layout, route)
        mark_path(canvas, network, route.path, route.stretch, _zigzag, _plate)
    for place, box in layout.boxes.items():
        _place(canvas, network, place, box)
    for heater, foot in layout.feeds:
        at = complex(foot.real, _drawn(layout.boxes[heater.ends[1]]).top)
        arrow(canvas, at + UP * FEED, at, input_label(heater.symbol), label_at_tail=True)
    if from_left:
        at = complex(layout.boxes[first].left)
        arrow_along(canvas, [at + LEFT * FEED, at], LOAD)
        canvas.label(input_label(from_left.symbol), at + LEFT * FEED, LEFT, color=LOAD.color)
    return folded(canvas.scene(alt))


def _lines(network: Network, own: Branch) -> tuple[str, str]:
    if own.obeys is Law.CAPACITY:
        return tex(own.symbol), tex(network.potentials[own.name])
    name = "" if own.name == own.symbol else name_label(own.name)
    return name, input_label(own.symbol)


def _least(network: Network, place: str) -> Box:
    if own := store_at(network, place):
        widest = max(label_size(line).real for line in _lines(network, own))
        height = 1.3 if own.obeys is Law.CAPACITY else 1.9
        return Box.centred(0, complex(max(1.2, widest + 0.45), height))
    return Box.centred(0, complex(_PLATE, _PLATE))


def _margin(network: Network, place: str) -> float:
    return 0 if store_at(network, place) else width_of(network.potentials[place]) * 0.8


def _band_label(network: Network, node: str) -> str:
    own = store_at(network, node)
    assert own
    return r",\ ".join(filter(None, _lines(network, own)))


def _beyond(network: Network, node: str) -> complex:
    return complex(label_size(_band_label(network, node)).real + 0.5, 0.8)


def _drawn(box: Box) -> Box:
    """A place's outline. A surface stands upright, unless it needs a width for its ports."""
    if box.right - box.left > 2 * _PLATE:
        return box
    return Box.around([*box.corners, box.centre + UP * JOINT, box.centre + DOWN * JOINT])


def _place(canvas: Canvas, network: Network, place: str, box: Box) -> None:
    if own := store_at(network, place):
        if own.obeys is Law.CAPACITY:
            canvas.polygon(box.corners)
        above, below = _lines(network, own)
        canvas.text(above, box.centre + 0.26j)
        canvas.text(below, box.centre - 0.26j * bool(above))
        return
    box = _drawn(box)
    canvas.polygon(box.corners, SUPPORT)
    spots = [(corner, unit(corner.real - box.centre.real) + UP) for corner in box.corners[2:]]
    canvas.label(tex(network.potentials[place]), complex(box.centre.real, box.top), UP, spots)


def _bands(canvas: Canvas, network: Network, layout: Layout, run: list[Route]) -> None:
    """The surroundings that a run of resistances ends in: one band, unless the figure may fold."""
    node, boxes = run[0].path.nodes[-1], list(layout.boxes.values())
    size, ends = _beyond(network, node), [route.points[-1] for route in run]
    away = UP if ends[0].imag > 0 else DOWN
    is_long = boxes[-1].right - boxes[0].left > _LONG
    for group in [[end] for end in ends] if is_long else [ends]:
        middles = (Box.centred(end + away * size.imag / 2, size) for end in group)
        box = Box.around(corner for middle in middles for corner in middle.corners)
        _surroundings(canvas, box, group)
        canvas.text(_band_label(network, node), box.centre)


def _surroundings(canvas: Canvas, box: Box, touched: Collection[complex]) -> None:
    """A region with a straight face where it is touched. Elsewhere it breaks off in a wavy line."""
    outline, faces = [], []
    for start, end in edges(box.corners, closed=True):
        if any(Box.around((start, end)).distance_to(point) < 0.01 for point in touched):
            faces.append((start, end))
            outline.append(start)
            continue
        steps = 8 * max(1, round(abs(end - start) / 0.7))
        ripple = unit(end - start) * UP * 0.04
        outline += [
            start + (end - start) * n / steps + ripple * sin(n * pi / 4) for n in range(steps)
        ]
    canvas.polygon(outline, _AMBIENT)
    for face in faces:
        canvas.line(face, FLOOR)


def _wire(canvas: Canvas, layout: Layout, route: Route) -> None:
    for piece in layout.pieces(route):
        canvas.line(piece, CONNECTOR)


def _zigzag(canvas: Canvas, branch: Branch, at: complex, along: complex) -> None:
    canvas.polygon(rectangle(at, 2 * _ZIGZAG, 0.1, along), Pen(0, fill="#FFFFFF"))
    teeth = [complex(_ZIGZAG * (n - 2.5) / 3, 0.16 * (-1) ** n) for n in range(6)]
    canvas.line([at + along * point for point in (-_ZIGZAG, *teeth, _ZIGZAG)], CONNECTOR)


def _plate(canvas: Canvas, at: complex, along: complex) -> float:
    canvas.polygon(rectangle(at, _PLATE, 2 * JOINT, along), SUPPORT)
    return JOINT
