"""The areas that shapes cover, for placing labels and for finding overlaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from dashpot.documents.scene import Circle, Label, Pen, Polyline
from dashpot.drawing.canvas.geometry import Box, arc, distance_to_segment, edges, encloses
from dashpot.drawing.canvas.label_sizes import label_size


@dataclass(frozen=True)
class Outline:
    """The geometry of a shape: a polyline, or if it has a radius, a circle about `points[0]`."""

    points: tuple[complex, ...]
    closed: bool
    radius: float
    pen: Pen
    box: Box

    @staticmethod
    def of(shape: Polyline | Circle) -> "Outline":
        if isinstance(shape, Circle):
            centre = complex(*shape.center)
            box = Box.around([centre]).grown(shape.radius)
            return Outline((centre,), True, shape.radius, shape.pen, box)
        points = tuple(complex(*point) for point in shape.points)
        return Outline(points, shape.closed, 0, shape.pen, Box.around(points))

    def samples(self, spacing: float) -> Iterator[complex]:
        """Points along the line, no farther apart than this."""
        points = arc(self.points[0], self.radius, 0, 360) if self.radius else self.points
        for start, end in edges(points, self.closed):
            steps = max(1, ceil(abs(end - start) / spacing))
            yield from (start + (end - start) * step / steps for step in range(steps + 1))

    def cuts(self, box: Box) -> bool:
        if not self.pen.width or not self.box.meets(box):
            return False
        if self.radius:
            farthest = max(abs(corner - self.points[0]) for corner in box.corners)
            return box.distance_to(self.points[0]) <= self.radius <= farthest
        return any(box.is_cut_by(start, end) for start, end in edges(self.points, self.closed))

    def holds(self, point: complex, depth: float = 0) -> bool:
        """Whether a point is inside, and more than `depth` from the edge."""
        if not self.closed or self.box.distance_to(point):
            return False
        if self.radius:
            return abs(point - self.points[0]) < self.radius - depth
        if not encloses(self.points, point):
            return False
        sides = edges(self.points, closed=True)
        return not depth or all(distance_to_segment(point, *side) > depth for side in sides)


def label_box(label: Label) -> Box:
    return Box.centred(complex(*label.at), label_size(label.latex, label.size))
