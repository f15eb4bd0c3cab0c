"""Adds each mark in the least crowded of the ways that it can be drawn."""

from collections.abc import Iterable, Iterator
from math import ceil, floor

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.geometry import Box
from dashpot.drawing.layout.parts import Mark
from dashpot.drawing.outlines import Outline, label_box

Cell = tuple[int, int]

_CELL = 0.1


def add_marks(canvas: Canvas, marks: Iterable[tuple[Mark, complex]]) -> None:
    """Each mark comes with the place of the piece that it was drawn for."""
    outlines = [Outline.of(shape) for shape in canvas.shapes]
    filled = [outline for outline in outlines if outline.pen.fill and outline.closed]
    inked = {cell for outline in outlines for cell in _stroke(outline, 0)}
    lettered = set(_lettering(canvas, 0))

    def crowding(option: Canvas, shift: complex, on_face: bool) -> float:
        strokes = {cell for shape in option.shapes for cell in _stroke(Outline.of(shape), shift)}
        letters = set(_lettering(option, shift))
        cost = len(strokes & inked) + len(strokes & lettered) * 1.5
        cost += len(letters & inked) * 2 + len(letters & lettered)
        if not on_face:
            points = [complex(x + 0.5, y + 0.5) * _CELL for x, y in strokes | letters]
            box = Box.around(points)
            near = [outline for outline in filled if outline.box.meets(box)]
            cost += sum(outline.holds(point) for outline in near for point in points)
        return cost

    for mark, shift in sorted(marks, key=lambda pair: pair[0].rank):
        best, least = None, float("inf")
        for index, option in enumerate(mark.options):
            # A mark touches its own body in a cell or two, so a later option must be clearly better.
            handicap = 2.5 * bool(index) + 0.1 * index
            if handicap >= least:
                break
            if (cost := handicap + crowding(option, shift, mark.on_face)) < least:
                best, least = option, cost
        if best:
            canvas.include(best, shift)
            inked.update(
                cell for shape in best.shapes for cell in _stroke(Outline.of(shape), shift)
            )
            lettered.update(_lettering(best, shift))


def _index(length: float) -> int:
    return floor(length / _CELL + 0.3137)  # an odd phase keeps round lengths off the cells' edges


def _stroke(outline: Outline, shift: complex) -> Iterator[Cell]:
    for point in outline.samples(_CELL * 0.7):
        yield _index(point.real + shift.real), _index(point.imag + shift.imag)


def _lettering(canvas: Canvas, shift: complex) -> Iterator[Cell]:
    for box in (*map(label_box, canvas.texts), *canvas.wished_boxes()):
        left, bottom = _index(box.left + shift.real), _index(box.bottom + shift.imag)
        for across in range(ceil((box.right - box.left) / _CELL) + 1):
            for up in range(ceil((box.top - box.bottom) / _CELL) + 1):
                yield left + across, bottom + up
