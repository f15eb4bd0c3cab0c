"""Adds arrows and names to a figure, each in the least crowded of its possible places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, floor

from dashpot.drawing.canvas import CLEARANCE, Canvas
from dashpot.drawing.canvas.geometry import Box
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.mechanics.lumped.pieces import Piece

Cell = tuple[int, int]

_CELL = 0.1


def add_marks(canvas: Canvas, placed: Sequence[tuple[Piece, complex]]) -> None:
    """Adds the marks of these pieces, which are already on the canvas at these places."""
    used = _Occupancy()
    used.add(canvas, 0)
    marks = []
    for piece, place in placed:
        own = (
            _strokes(piece.canvas, place) | _strokes(piece.front, place)
            if len(placed) > 1
            else used.inked
        )
        marks += [(mark, place, own) for mark in piece.marks]
    for mark, shift, own in sorted(marks, key=lambda entry: entry[0].rank):
        best, least = None, float("inf")
        for index, option in enumerate(mark.options):
            handicap = 2.5 * bool(index) + 0.1 * index
            if handicap >= least:
                break
            if (cost := handicap + used.cost(option, shift, mark.on_face, own)) < least:
                best, least = option, cost
        if best:
            canvas.include(best, shift)
            used.add(best, shift)
            own |= _strokes(best, shift)


@dataclass
class _Occupancy:
    """The cells of a fine grid that are already in use."""

    outlines: list[Outline] = field(default_factory=list)
    inked: set[Cell] = field(default_factory=set)
    lettered: set[Cell] = field(default_factory=set)

    def add(self, canvas: Canvas, shift: complex) -> None:
        self.outlines += _outlines(canvas, shift)
        self.inked |= _strokes(canvas, shift)
        self.lettered.update(_lettering(canvas, shift))

    def cost(self, option: Canvas, shift: complex, on_face: bool, own: set[Cell]) -> float:
        strokes, letters = _strokes(option, shift), set(_lettering(option, shift))
        if option.shapes:  # it may touch what it stands on
            foot = Outline.of(option.shapes[0]).points[0] + shift
            strokes -= _around({(_index(foot.real), _index(foot.imag))}, 1)
        cost = 5.0 * len(strokes & self.inked) + 6 * len(strokes & self.lettered)
        cost += 0.5 * len(letters & self.inked) + 2 * len(letters & self.lettered)
        boxes = (*map(label_box, option.texts), *option.preferred_boxes())
        cost += 25 * sum(self._is_cramped(box, shift, option) for box in boxes)
        points = [complex(x + 0.2, y + 0.2) * _CELL for x, y in strokes | letters]
        box = Box.around(points)
        for outline in self.outlines:
            if not (outline.pen.fill and outline.box.meets(box)):
                continue
            corner = outline.points[0] + outline.radius
            is_own = (_index(corner.real), _index(corner.imag)) in own
            if not (on_face and is_own):
                cost += sum(map(outline.holds, points))
        if on_face:
            return cost
        # Open space is better still: a mark between two bodies might belong to either.
        return cost + 0.35 * len((_around(strokes | letters, 3) & self.inked) - own)

    def _is_cramped(self, box: Box, shift: complex, option: Canvas) -> bool:
        """Whether a line would displace a label. The grid is too coarse to tell."""
        room = box.moved(shift).grown(CLEARANCE)
        return any(outline.cuts(room) for outline in (*self.outlines, *_outlines(option, shift)))


def _outlines(canvas: Canvas, shift: complex) -> list[Outline]:
    moved = Canvas()
    moved.include(Canvas(canvas.shapes), shift)
    return [Outline.of(shape) for shape in moved.shapes]


def _around(cells: set[Cell], reach: int) -> set[Cell]:
    steps = range(-reach, reach + 1)
    wider = {(x + step, y) for x, y in cells for step in steps}
    return {(x, y + step) for x, y in wider for step in steps}


def _index(length: float) -> int:
    return floor(length / _CELL + 0.3137)  # an odd phase keeps round lengths off the cells' edges


def _strokes(canvas: Canvas, shift: complex) -> set[Cell]:
    points = (point + shift for shape in canvas.shapes for point in Outline.of(shape).samples(0.07))
    return {(_index(point.real), _index(point.imag)) for point in points}


def _lettering(canvas: Canvas, shift: complex) -> Iterator[Cell]:
    for box in (*map(label_box, canvas.texts), *canvas.preferred_boxes()):
        left, bottom = _index(box.left + shift.real), _index(box.bottom + shift.imag)
        for across in range(ceil((box.right - box.left) / _CELL) + 1):
            for up in range(ceil((box.top - box.bottom) / _CELL) + 1):
                yield left + across, bottom + up
