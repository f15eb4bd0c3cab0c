"""Joins a circuit to its mechanism, with a dashed line from each motor to what it drives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter

from dashpot.documents.scene import Circle, Label, Pen, Polyline, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import UP, Box
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import BODY, LOAD, LOAD_COLOR

COUPLING = Pen(0.7, "#555555", dashed=True)

_WIDEST = 19  # a page takes this with its lettering hardly shrunk
_GAP = 1.0
_LANE = 0.3  # from a figure's edge to a line that goes round it


@dataclass(frozen=True)
class Drive:
    start: complex  # the right side of a motor
    body: str  # the LaTeX of the name of what it drives
    effort: str  # and that of its torque or force


def coupled(circuit: Scene, mechanism: Scene, drives: Sequence[Drive]) -> Scene:
    own, other = Box(*circuit.bounds), Box(*mechanism.bounds)
    goals = {drive.start: _goals(mechanism, drive) for drive in drives}
    if own.right - own.left + _GAP + other.right - other.left <= _WIDEST:
        rises = [own.centre.imag - other.centre.imag]
        rises += [at.imag - box.centre.imag for at, boxes in goals.items() for box in boxes]
        shifts = [complex(own.right + _GAP - other.left, rise) for rise in rises]
    else:
        shifts = [complex(own.centre.real - other.centre.real, own.bottom - 2 * _LANE - other.top)]
    figures = (_joined(circuit, mechanism, shift, goals) for shift in shifts)
    return min(figures, key=itemgetter(0))[1].scene(circuit.alt)


def _goals(mechanism: Scene, drive: Drive) -> list[Box]:
    """Where a motor's line may end: at the body that bears that name, or else at its arrow's."""
    canvas = _canvas(mechanism)
    names = [complex(*each.at) for each in canvas.texts if each.latex == drive.body]
    outlines = (Outline.of(each) for each in canvas.shapes if each.pen == BODY)
    bodies = [each.box for each in outlines if len(names) == 1 and each.holds(names[0])]
    arrows = (e for e in canvas.texts if (e.latex, e.color) == (drive.effort, LOAD_COLOR))
    return [box.grown(0.1) for box in (*bodies[:1], *map(label_box, arrows))]


def _joined(
    circuit: Scene, mechanism: Scene, shift: complex, goals: Mapping[complex, list[Box]]
) -> tuple[float, Canvas]:
    """The figure with the mechanism moved so, after a measure of how untidy it is."""
    own, other = Box(*circuit.bounds), Box(*mechanism.bounds).moved(shift)
    canvas = _canvas(circuit)
    canvas.include(_canvas(mechanism), shift)
    boxes = [label_box(each).grown(0.04) for each in canvas.texts]
    cost = 2 * (max(own.top, other.top) - min(own.bottom, other.bottom))
    for start, ends in goals.items():
        # Like a shaft, the line may pass through the curved arrow of a torque.
        outlines = [Outline.of(e) for e in canvas.shapes if e.pen != LOAD or not _is_curved(e)]
        routes = (
            (_length(route) + 3 * choice, route)
            for choice, goal in enumerate(ends)
            for route in _routes(start, goal.moved(shift), own, other)
        )
        clear = (e for e in sorted(routes, key=itemgetter(0)) if _is_clear(e[1], boxes, outlines))
        price, route = next(clear, (100, None))
        if route:
            canvas.line(route, COUPLING)
        cost += price
    return cost, canvas


def _is_curved(shape: Polyline | Circle) -> bool:
    return isinstance(shape, Polyline) and len(shape.points) > 2


def _routes(start: complex, goal: Box, own: Box, other: Box) -> Iterator[list[complex]]:
    """Ways to each side of the goal, by the lanes around the mechanism."""
    left, right, level = other.left - _GAP / 2, other.right + _LANE, goal.centre.imag
    lane = left if other.left > own.right else own.right + _LANE
    ways = [[complex(lane, level), complex(goal.left if lane < goal.left else goal.right, level)]]
    for y, side in ((other.bottom - _LANE, goal.bottom), (other.top + _LANE, goal.top)):
        corner = complex(lane, y)
        ways.append([corner, goal.centre.real + UP * y, goal.centre.real + UP * side])
        for x, end in ((left, goal.left), (right, goal.right)):
            ways.append([corner, complex(x, y), complex(x, level), complex(end, level)])
    for way in ways:
        points = [start, complex(lane, start.imag), *way]
        yield [start, *(at for before, at in pairwise(points) if abs(at - before) > 1e-6)]


def _length(route: list[complex]) -> float:
    return sum(abs(end - start) + 1 for start, end in pairwise(route))


def _is_clear(route: list[complex], boxes: list[Box], outlines: list[Outline]) -> bool:
    legs = [Box.around(leg) for leg in pairwise([route[0] + 0.15, *route[1:]])]
    return not any(box.meets(leg) for box in boxes for leg in legs) and not any(
        outline.cuts(leg.grown(0.08)) for outline in outlines for leg in legs
    )


def _canvas(scene: Scene) -> Canvas:
    labels = [each for each in scene.shapes if isinstance(each, Label)]
    return Canvas([each for each in scene.shapes if not isinstance(each, Label)], labels)
