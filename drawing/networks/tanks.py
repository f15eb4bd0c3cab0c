"""The figure of a liquid-level system: tanks on one floor, and the pipes between and below them."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from dashpot.documents.scene import POINTS_PER_CM, Pen, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow, arrow_along, junction
from dashpot.drawing.canvas.folding import folded
from dashpot.drawing.canvas.geometry import DOWN, LEFT, UP, Box, rectangle, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import FLOOR, LINE, LOAD, MOTION, SOLID, THIN, WHITE
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.networks.row.layout import Layout, Style, layout_of
from dashpot.drawing.networks.row.marks import input_label, mark_path, width_of
from dashpot.drawing.networks.row.paths import store_at
from dashpot.drawing.networks.row.plan import BELOW, plan_of
from dashpot.networks.elements import Law, Orifice
from dashpot.networks.graph import GROUND, Branch, Network

_BLUE = "#D3E6F5"
_BORE = 0.08  # half a pipe's width
_LIQUID = Pen(0, fill=_BLUE)
_CORE = Pen(round(2 * _BORE * POINTS_PER_CM - LINE.width, 2), _BLUE)
_HEIGHT = 2.1  # of a tank
_DRAIN = r"\text{drain}"


def tank_schematic(network: Network, alt: str) -> Scene:
    plan = plan_of(network, {GROUND}, (BELOW,), abreast=1)
    style = Style(partial(_least, network), partial(_margin, network), lambda _: 0.9 + 0.6j, 0.05)
    layout, canvas = layout_of(network, plan, style), Canvas()
    pipes = [piece for route in layout.routes for piece in layout.pieces(route)]
    mouths = [route.points[end] for route in layout.routes for end in (0, -1)]
    for place, level in _levels(network).items():
        box = layout.boxes[place]
        free = [complex(x) not in mouths for x in (box.left, box.right)]
        _vessel(canvas, network, place, box, level, free)
    junctions = {at: box for at, box in layout.boxes.items() if _is_junction(network, at)}
    for box in junctions.values():
        pipes += _header(canvas, box, mouths + [at for _, at in layout.feeds])
    pipes += _inflows(canvas, network, layout)
    for pipe in pipes:
        for side in (UP, DOWN):
            canvas.line(_beside(pipe, side * _BORE), LINE)
    for pipe in pipes:  # over the walls, which opens every joint
        canvas.line(pipe, _CORE)
    for route in layout.routes:
        mark_path(canvas, network, route.path, route.stretch, _restriction, _joint)
        for node, end in zip(route.path.ends, (0, -1), strict=True):
            if node not in network.potentials:
                way = unit(route.points[end] - route.points[-1 - end])
                canvas.label(_DRAIN, route.points[end] + way * _BORE, way, size=8)
    for place, box in junctions.items():
        top = box.centre + UP * _joint(canvas, box.centre, 1)
        spots = [(top + side * _BORE, side + UP) for side in (1, -1)]
        canvas.label(tex(network.potentials[place]), top, UP, spots)
    return folded(canvas.scene(alt))


def _is_junction(network: Network, place: str) -> bool:
    return place in network.potentials and not store_at(network, place)


def _labels(network: Network, own: Branch) -> tuple[str, str]:
    """A vessel's level, and its area or what it is."""
    if own.obeys is Law.CAPACITY:
        return tex(network.potentials[own.name]), tex(own.symbol)
    return input_label(own.symbol), r"\text{reservoir}"


def _least(network: Network, place: str) -> Box:
    if not (own := store_at(network, place)):
        return Box(0, 0, 0, 0)
    level, name = (label_size(each).real for each in _labels(network, own))
    half = max(1.5, level + 0.75, name + 0.75) / 2
    return Box(-half, -_BORE, half, _HEIGHT - _BORE)


def _margin(network: Network, place: str) -> float:
    return width_of(network.potentials[place]) * 0.8 if _is_junction(network, place) else 0


def _levels(network: Network) -> dict[str, float]:
    """How full each vessel is drawn: as in steady flow if all pipes and all inflows were alike."""
    nodes = [GROUND, *network.potentials]
    balance, supply = np.eye(len(nodes)) / 1000, np.zeros(len(nodes))
    for each in network.branches:
        first, second = map(nodes.index, each.ends)
        if each.obeys is Law.RESISTANCE:
            balance[np.ix_((first, second), (first, second))] += ((1, -1), (-1, 1))
        elif each.obeys is Law.FLOW_SOURCE:
            supply[second] += 1
        elif each.obeys is Law.POTENTIAL_SOURCE:  # held high, by a broad pipe
            balance[first, first] += 1000
            supply[first] += 1000 * len(nodes)
    steady = dict(zip(nodes[1:], np.linalg.solve(balance[1:, 1:], supply[1:]), strict=True))
    vessels = [each.name for each in network.obeying(Law.CAPACITY, Law.POTENTIAL_SOURCE)]
    highest = max(steady.values(), default=0) or 1
    return {name: round(0.95 + 0.75 * float(steady[name] / highest), 2) for name in vessels}


def _vessel(
    canvas: Canvas, network: Network, place: str, box: Box, level: float, free: Sequence[bool]
) -> None:
    """An open tank. A reservoir has no wall on a `free` side, as it goes on beyond the figure."""
    own = store_at(network, place)
    assert own
    low_left, low_right, top_right, top_left = box.corners
    surface = [low_right + UP * level, low_left + UP * level]
    canvas.polygon([low_left, low_right, *surface], _LIQUID)
    canvas.line(surface, Pen(0.5, MOTION.color))
    walls = [top_left, low_left, low_right, top_right]
    if own.obeys is Law.POTENTIAL_SOURCE:
        walls = walls[1:] if free[0] else walls[:-1] if free[1] else walls
    canvas.line(walls, FLOOR)
    height, name = _labels(network, own)
    foot = low_left + 0.2
    for tip in (foot, foot + UP * level):
        arrow_along(canvas, [foot + UP * level / 2, tip], THIN)
    canvas.text(height, foot + complex(0.12 + label_size(height).real / 2, level * 0.5 + 0.2))
    canvas.text(name, low_right + complex(-0.15 - label_size(name).real / 2, 0.33))


def _header(canvas: Canvas, box: Box, mouths: Sequence[complex]) -> list[list[complex]]:
    """The pipe, if any, that a junction's own pipes branch from. Its ends are closed."""
    xs = [mouth.real for mouth in mouths if box.distance_to(mouth) < 0.01] or [box.left]
    ends = [complex(min(xs)), complex(max(xs))]
    canvas.polygon(Box.around(ends).grown(_BORE).corners, Pen(LINE.width, fill=_BLUE))
    return [ends] if min(xs) < max(xs) else []


def _inflows(canvas: Canvas, network: Network, layout: Layout) -> list[list[complex]]:
    """Draws the arrow of each inflow. Returns its spout, or its pipe into a junction."""
    pipes = []
    for inflow, at in layout.feeds:
        label = input_label(inflow.symbol)
        if store_at(network, inflow.ends[1]):
            pipes.append([at + 0.6j + LEFT * 0.45, at + 0.6j, at + 0.3j])
            arrow_along(canvas, [at + 0.17j, at + DOWN * 0.42], LOAD)
            canvas.label(label, at + 0.68j, UP, color=LOAD.color)
        else:
            pipes.append([at, at + 0.7j])
            arrow(canvas, at + 1.45j, at + 0.82j, label, label_at_tail=True)
    return pipes


def _beside(points: Sequence[complex], offset: complex) -> list[complex]:
    """The parallel to a line whose corners are square."""
    ways = [unit(end - start) for start, end in pairwise(points)]
    shifts = [ways[0], *(one + other for one, other in pairwise(ways)), ways[-1]]
    return [point + shift * offset for point, shift in zip(points, shifts, strict=True)]


def _restriction(canvas: Canvas, branch: Branch, at: complex, along: complex) -> None:
    """A valve's bow tie, or an orifice plate."""
    if isinstance(branch.element, Orifice):
        for side in (UP, DOWN):
            canvas.polygon(rectangle(at + along * side * 0.125, 0.06, 0.19, along), SOLID)
        return
    canvas.polygon(rectangle(at, 0.52, 0.3, along), Pen(0, fill="#FFFFFF"))
    for way in (along, -along):
        canvas.polygon([at, at + way * (0.26 + 0.19j), at + way * (0.26 - 0.19j)], WHITE)


def _joint(canvas: Canvas, at: complex, along: complex) -> float:
    junction(canvas, at)
    return _BORE
