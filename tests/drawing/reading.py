"""Reads a scene as a student does: by what is drawn, with no help from the layout."""

from itertools import pairwise

from dashpot.documents.scene import Label, Polyline
from dashpot.drawing.canvas.geometry import cross, distance_to_segment, unit
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import BODY, SUPPORT


def labels(scene):
    return [shape.latex for shape in scene.shapes if isinstance(shape, Label)]


def label(scene, latex):
    (found,) = (each for each in scene.shapes if isinstance(each, Label) and each.latex == latex)
    return found


def place(scene, latex):
    return complex(*label(scene, latex).at)


def body(scene, latex):
    """The outline of the body on which this is written."""
    outlines = (Outline.of(each) for each in scene.shapes if not isinstance(each, Label))
    solid = (each for each in outlines if each.pen in (BODY, SUPPORT))
    return next(each for each in solid if each.holds(place(scene, latex)))


def arrows(scene, color):
    """The points of each arrow of this colour, from its tail to its tip."""
    return [
        [*(complex(*point) for point in shaft.points), complex(*head.points[0])]
        for shaft, head in pairwise(scene.shapes)
        if isinstance(head, Polyline) and len(head.points) == 3 and head.pen.fill == color
    ]


def arrow(scene, latex):
    """The arrow that is nearest to a label of its own colour."""
    written = label(scene, latex)
    box = label_box(written)

    def distance(points):
        edges = pairwise(points)
        return min(
            distance_to_segment(corner, *edge)
            for edge in edges
            for corner in (box.centre, *box.corners)
        )

    return min(arrows(scene, written.color), key=distance)


def direction(scene, latex):
    points = arrow(scene, latex)
    return unit(points[-1] - points[0])


def sense(scene, latex):
    """+1 if the arrow curves counterclockwise."""
    points = arrow(scene, latex)
    bend = cross(points[1] - points[0], points[2] - points[1])
    return 1 if bend > 0 else -1
