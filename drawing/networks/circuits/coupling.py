"""Joins a circuit to its mechanism, with a dashed line from each motor to its arrow."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from dashpot.documents.scene import Label, Pen, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import UP, Box
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import LOAD_COLOR

COUPLING = Pen(0.7, "#555555", dashed=True)

_WIDEST = 19  # a page takes this with its lettering hardly shrunk
_GAP = 1.0
_LANE = 0.3  # from a figure's edge to a line that goes round it


def coupled(circuit: Scene, mechanism: Scene, shafts: Mapping[str, complex]) -> Scene:
    """`shafts` has the right side of each motor, by the LaTeX of its constant."""
    own, other = Box(*circuit.bounds), Box(*mechanism.bounds)
    arrows = {at: box for name, at in shafts.items() if (box := _arrow(mechanism, name, shafts))}
    if own.right - own.left + _GAP + other.right - other.left <= _WIDEST:
        rises = [own.centre.imag - other.centre.imag]
        rises += [at.imag - box.centre.imag for at, box in arrows.items()]
        shifts = [complex(own.right + _GAP - other.left, rise) for rise in rises]
    else:
        shifts = [complex(own.centre.real - other.centre.real, own.bottom - 2 * _LANE - other.top)]
    figures = (_joined(circuit, mechanism, shift, arrows) for shift in shifts)
    return min(figures, key=lambda figure: figure[0])[1].scene(circuit.alt)


def _arrow(mechanism: Scene, constant: str, shafts: Mapping[str, complex]) -> Box | None:
    """The label of the load that has this constant in it, or of the only load."""
    loads = [e for e in mechanism.shapes if isinstance(e, Label) and e.color == LOAD_COLOR]
    word = re.compile(rf"(?<![A-Za-z{{]){re.escape(constant)}(?![_}}])")
    if len(loads) > 1 or len(shafts) > 1:
        loads = [each for each in loads if word.search(each.latex)]
    return label_box(loads[0]) if len(loads) == 1 else None


def _joined(
    circuit: Scene, mechanism: Scene, shift: complex, arrows: Mapping[complex, Box]
) -> tuple[float, Canvas]:
    """The figure with the mechanism moved so, and a measure of how untidy it is."""
    canvas, own, other = _canvas(circuit), Box(*circuit.bounds), Box(*mechanism.bounds).moved(shift)
    canvas.include(_canvas(mechanism), shift)
    cost = 2 * (max(own.top, other.top) - min(own.bottom, other.bottom))
    for start, arrow in arrows.items():
        boxes = [label_box(each).grown(0.04) for each in canvas.texts]
        outlines = [Outline.of(each) for each in canvas.shapes]
        routes = sorted(_routes(start, arrow.moved(shift).grown(0.1), own, other), key=_length)
        route = next((each for each in routes if _is_clear(each, boxes, outlines)), None)
        if route:
            canvas.line(route, COUPLING)
        cost += _length(route) if route else 100
    return cost, canvas


def _routes(start: complex, goal: Box, own: Box, other: Box) -> Iterator[list[complex]]:
    """Ways to each side of the goal, by the lanes around the mechanism."""
    left, right, level = other.left - _GAP / 2, other.right + _LANE, goal.centre.imag
    lane = left if other.left > own.right else max(right, own.right + _LANE)
    ways = [[complex(lane, level), complex(goal.left if lane == left else goal.right, level)]]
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
