"""Finds overlaps and crossings in a finished scene."""

from itertools import combinations

from dashpot.documents.scene import Label, Scene
from dashpot.drawing.canvas.geometry import Box, edges, segments_cross
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import BODY, CONNECTOR

# Ropes lie on rims, teeth interlock, and connectors are pinned to the middle of a thin bar.
_SKIN = 0.12


def overlaps(scene: Scene) -> list[str]:
    """Describes each label on a label or a line, connector through a body, or body on a body."""
    labels = [(shape, label_box(shape)) for shape in scene.shapes if isinstance(shape, Label)]
    outlines = _outlines(scene)
    faults = [
        f"the labels {first.latex} and {second.latex} overlap"
        for (first, first_box), (second, second_box) in combinations(labels, 2)
        if first_box.meets(second_box)
    ]
    faults += [
        f"the label {label.latex} touches a line" for label, box in labels if _is_cut(box, outlines)
    ]
    bodies = [outline for outline in outlines if outline.pen == BODY]
    connectors = [outline for outline in outlines if outline.pen == CONNECTOR]
    for body in bodies:
        if any(_enters(line, body) and not _ends_on(line, body) for line in connectors):
            faults.append(f"a connector runs through {_name(body, scene)}")
    for first, second in combinations(bodies, 2):
        if not _concentric(first, second) and (_enters(first, second) or _enters(second, first)):
            faults.append(f"{_name(first, scene)} overlaps {_name(second, scene)}")
    return faults


def crossings(scene: Scene) -> int:
    """How many pairs of connectors cross. Some systems cannot be drawn without."""
    connectors = [outline for outline in _outlines(scene) if outline.pen == CONNECTOR]
    return sum(_cross(first, second) for first, second in combinations(connectors, 2))


def _outlines(scene: Scene) -> list[Outline]:
    return [Outline.of(shape) for shape in scene.shapes if not isinstance(shape, Label)]


def _is_cut(box: Box, outlines: list[Outline]) -> bool:
    """Whether a line runs through the box. Lines hidden by a later, filled shape do not count."""
    for outline in reversed(outlines):
        if outline.cuts(box):
            return True
        if outline.pen.fill and outline.holds(box.centre):
            return False
    return False


def _enters(outline: Outline, body: Outline) -> bool:
    if not outline.box.meets(body.box.grown(-_SKIN)):
        return False
    return any(body.holds(point, _SKIN) for point in outline.samples(0.1))


def _ends_on(line: Outline, body: Outline) -> bool:
    """Whether a connector ends on the face of a disk, as at an axle or a drum. That is allowed."""
    is_round = body.radius or len(body.points) > 20
    return bool(is_round) and (body.holds(line.points[0]) or body.holds(line.points[-1]))


def _concentric(first: Outline, second: Outline) -> bool:
    return abs(first.box.centre - second.box.centre) < 0.02 and first.box != second.box


def _name(body: Outline, scene: Scene) -> str:
    for shape in scene.shapes:
        if isinstance(shape, Label) and body.holds(complex(*shape.at)):
            return f"the body {shape.latex}"
    return "a body"


def _cross(first: Outline, second: Outline) -> bool:
    if not first.box.meets(second.box):
        return False
    return any(
        segments_cross(one, other)
        for one in edges(first.points, first.closed)
        for other in edges(second.points, second.closed)
    )
