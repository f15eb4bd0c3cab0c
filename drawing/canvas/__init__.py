"""The canvas that figures are drawn on. It places labels last, each at the nearest clear spot."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Concatenate, ParamSpec

from dashpot.documents.scene import Circle, Label, Pen, Point, Polyline, Scene
from dashpot.drawing.canvas.geometry import UP, Box, edges, heading, segments_cross, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import BODY, HATCH, INK, LINE

Spot = tuple[complex, complex]  # a point to be near, and the direction to lie in from it

P = ParamSpec("P")

CLEARANCE = 0.055
_GAP = 0.08
_MARGIN = 0.08


class CrowdedError(Exception):
    """There is no clear spot for a label near what it names."""

    def __init__(self, latex: str) -> None:
        super().__init__(latex)
        self.latex = latex


@dataclass(frozen=True)
class _PendingLabel:
    latex: str
    spots: tuple[Spot, ...]
    size: float
    color: str


@dataclass
class Canvas:
    shapes: list[Polyline | Circle] = field(default_factory=list)
    texts: list[Label] = field(default_factory=list)
    pending: list[_PendingLabel] = field(default_factory=list)

    def line(self, points: Iterable[complex], pen: Pen = LINE) -> None:
        self.shapes.append(Polyline(tuple(map(_point, points)), False, pen))

    def polygon(self, points: Iterable[complex], pen: Pen = BODY) -> None:
        self.shapes.append(Polyline(tuple(map(_point, points)), True, pen))

    def circle(self, centre: complex, radius: float, pen: Pen = BODY) -> None:
        self.shapes.append(Circle(_point(centre), round(radius, 3), pen))

    def text(self, latex: str, at: complex, size: float = 10, color: str = INK) -> None:
        """A label that is centred exactly here, such as the name inside a block."""
        if latex:
            self.texts.append(Label(_point(at), latex, size, color))

    def label(
        self,
        latex: str,
        near: complex,
        toward: complex = UP,
        otherwise: Sequence[Spot] = (),
        size: float = 10,
        color: str = INK,
    ) -> None:
        """A label beside a point, or beside one of the other spots if that is crowded."""
        if latex:
            self.pending.append(_PendingLabel(latex, ((near, toward), *otherwise), size, color))

    def include(self, other: "Canvas", shift: complex = 0) -> None:
        """Draws another canvas onto this one."""
        for shape in other.shapes:
            if isinstance(shape, Circle):
                self.circle(complex(*shape.center) + shift, shape.radius, shape.pen)
            else:
                draw = self.polygon if shape.closed else self.line
                draw((complex(*point) + shift for point in shape.points), shape.pen)
        for text in other.texts:
            self.text(text.latex, complex(*text.at) + shift, text.size, text.color)
        for label in other.pending:
            spots = tuple((near + shift, toward) for near, toward in label.spots)
            self.pending.append(replace(label, spots=spots))

    def preferred_boxes(self) -> list[Box]:
        """Where the pending labels would lie if nothing were in their way."""
        first_choices = (replace(label, spots=label.spots[:1]) for label in self.pending)
        return [list(_candidates(label, range(1)))[-1][1] for label in first_choices]

    def extent(self) -> Box:
        boxes = [*(Outline.of(shape).box for shape in self.shapes), *self.preferred_boxes()]
        return Box.around(corner for box in boxes for corner in box.corners)

    def scene(self, alt: str, nearby: bool = False) -> Scene:
        """With `nearby`, a label that would lie over a centimetre away raises CrowdedError."""
        outlines = [Outline.of(shape) for shape in self.shapes]
        labels = list(self.texts)
        taken = [label_box(label) for label in labels]
        for label in self.pending:
            box = _place(label, outlines, taken, nearby)
            taken.append(box)
            labels.append(Label(_point(box.centre), label.latex, label.size, label.color))
        boxes = [*taken, *(outline.box for outline in outlines)]
        whole = Box.around(corner for box in boxes for corner in box.corners).grown(_MARGIN)
        low, high = complex(whole.left, whole.bottom), complex(whole.right, whole.top)
        return Scene((*self.shapes, *labels), (*_point(low), *_point(high)), alt)


def sketch(
    draw: Callable[Concatenate[Canvas, P], object], *args: P.args, **kwargs: P.kwargs
) -> Canvas:
    """A new canvas that holds only what `draw` puts on it."""
    canvas = Canvas()
    draw(canvas, *args, **kwargs)
    return canvas


def _point(point: complex) -> Point:
    # Rounding hides the last bits of sine and cosine, which differ between machines.
    return round(point.real + 1e-7, 3) + 0.0, round(point.imag + 1e-7, 3) + 0.0


def _place(label: _PendingLabel, outlines: list[Outline], taken: list[Box], nearby: bool) -> Box:
    """Finds a clear spot for a label, if possible with no line between it and what it names."""
    reach = Box.around(near for near, _ in label.spots).grown(1.5 + abs(label_size(label.latex)))
    close = [outline for outline in outlines if outline.box.meets(reach)]
    for near, box in _candidates(label, range(8)):
        if _is_clear(box, label, close, taken) and _is_in_sight(near, box, close):
            return box
    for _, box in _candidates(label, range(9) if nearby else count()):
        if _is_clear(box, label, outlines, taken):
            return box
    raise CrowdedError(label.latex)


def _is_in_sight(near: complex, box: Box, outlines: list[Outline]) -> bool:
    sight = (near + unit(box.centre - near) * 0.05, box.centre)
    around = Box.around(sight)
    return not any(
        segments_cross(sight, edge)
        for outline in outlines
        if outline.pen != HATCH and outline.box.meets(around)
        for edge in edges(outline.points, outline.closed)
    )


def _candidates(label: _PendingLabel, rings: Iterable[int]) -> Iterator[tuple[complex, Box]]:
    """Boxes for a label, best first, each with the point that it labels."""
    size = label_size(label.latex, label.size)
    for ring in rings:
        gap = _GAP + 0.07 * ring * (1 + ring / 12)
        turns = (0, 25, -25, 50, -50, 90, -90, 135, -135, 180)[: 1 + 2 * ring]
        for turn in turns:
            for near, toward in label.spots:
                direction = unit(toward) * heading(turn)
                across, up = abs(direction.real), abs(direction.imag)
                # On a slant the box first reaches its point by an edge, and then by a corner.
                by_corner = (across * size.real + up * size.imag) / 2
                by_edge = 0.5 / max(across / size.real, up / size.imag)
                for reach in dict.fromkeys(
                    (round((by_edge + by_corner) / 2, 6), round(by_corner, 6))
                ):
                    yield near, Box.centred(near + direction * (gap + reach), size)


def _is_clear(box: Box, label: _PendingLabel, outlines: list[Outline], taken: list[Box]) -> bool:
    padded = box.grown(CLEARANCE)
    if any(padded.meets(other) for other in taken):
        return False
    for outline in outlines:
        if not outline.box.meets(padded):
            continue
        if outline.cuts(padded):
            return False
        # A label may lie on a body only if what it names does.
        on_body = outline.pen.fill and outline.holds(box.centre)
        if on_body and not any(outline.holds(near, 0.02) for near, _ in label.spots):
            return False
    return True
