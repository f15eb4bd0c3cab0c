"""Breaks a figure that is too long for a page into strips, joined by lettered match lines."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from string import ascii_uppercase

from dashpot.documents.scene import Circle, Label, Pen, Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import DOWN, RIGHT, UP, Box, dot, edges
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import DASHED, HATCH

# A page takes these with its lettering shrunk to no less than about two thirds.
_WIDEST, _TALLEST = 24, 22
_ROW, _COLUMN = 19, 15


def folded(scene: Scene, detour: float = 0) -> Scene:
    """A cut moves as far as `detour` from its even share of the length, to sever one line fewer."""
    left, bottom, right, top = scene.bounds
    width, height = right - left, top - bottom
    if width > _WIDEST and width > 2.5 * height:
        way, start, length, strips = RIGHT, left, width, ceil(width / _ROW)
    elif height > _TALLEST and height > 2.5 * width:
        way, start, length, strips = DOWN, -top, height, ceil(height / _COLUMN)
    else:
        return scene
    aims = (start + length * strip / strips for strip in range(1, strips))
    cuts = [cut for aim in aims if (cut := _cut_near(scene, way, aim, detour)) is not None]
    whole, onward, used = Canvas(), (DOWN if way == RIGHT else RIGHT), 0.0
    for index, (low, high) in enumerate(pairwise([start - 1, *cuts, start + length + 1])):
        strip = _strip(scene, way, low, high)
        near, far = _range(strip.extent(), onward)
        for letter, cut in ((index - 1, low), (index, high)):
            if cut in cuts:
                ends = (way * cut + onward * across for across in (near - 0.1, far + 0.1))
                _match_line(strip, next(ends), next(ends), ascii_uppercase[letter % 26])
        whole.include(strip, onward * (used - near) - way * max(low, start))
        used += far - near + 1.1
    return whole.scene(scene.alt)


def _range(box: Box, way: complex) -> tuple[float, float]:
    places = [dot(corner, way) for corner in box.corners]
    return min(places), max(places)


def _cut_near(scene: Scene, way: complex, aim: float, detour: float) -> float | None:
    """The position nearest to `aim` where a cut crosses only plain, straight lines."""
    taken = []
    for shape in scene.shapes:
        if isinstance(shape, Label):
            taken.append(_range(label_box(shape), way))
        elif (outline := Outline.of(shape)).closed or not _is_plain(shape.pen):
            taken.append(_range(outline.box, way))
        elif shape.pen != HATCH:
            slanting = (
                edge
                for edge in pairwise(outline.points)
                if abs(dot(edge[1] - edge[0], way * UP)) > 0.002
            )
            taken += [_range(Box.around(edge), way) for edge in slanting]
    places = (aim + side * 0.04 * step for step in range(90) for side in (1, -1))
    clear = (at for at in places if not any(low - 0.08 < at < high + 0.08 for low, high in taken))
    spans = [_range(Outline.of(e).box, way) for e in scene.shapes if not isinstance(e, Label)]

    def cost(at: float) -> float:
        return abs(at - aim) + detour * sum(low < at < high for low, high in spans)

    return min(clear, key=cost, default=None) if detour else next(clear, None)


def _is_plain(pen: Pen) -> bool:
    """Whether a line may be cut: a coloured one is an arrow, unless it is as broad as a pipe."""
    return pen.color in ("#000000", HATCH.color) or pen.width > 3


def _strip(scene: Scene, way: complex, low: float, high: float) -> Canvas:
    strip = Canvas()
    for shape in scene.shapes:
        if isinstance(shape, Label):
            if low < dot(complex(*shape.at), way) <= high:
                strip.texts.append(shape)
        elif isinstance(shape, Circle) or shape.closed:
            if low < dot(Outline.of(shape).points[0], way) <= high:
                strip.shapes.append(shape)
        else:
            for run in _clipped(Outline.of(shape).points, way, low, high):
                strip.line(run, shape.pen)
    return strip


def _clipped(
    points: Sequence[complex], way: complex, low: float, high: float
) -> Iterator[list[complex]]:
    run: list[complex] = []
    for start, end in edges(points, closed=False):
        first, last = dot(start, way), dot(end, way)
        if max(first, last) <= low or min(first, last) > high:
            continue
        shares = [0.0, 1.0]
        if first != last:
            shares = [(min(high, max(low, at)) - first) / (last - first) for at in (first, last)]
        run += [start + (end - start) * share for share in shares[bool(run) :]]
        if shares[1] < 1:
            yield run
            run = []
    if run:
        yield run


def _match_line(strip: Canvas, start: complex, end: complex, letter: str) -> None:
    strip.line([start, end], DASHED)
    strip.label(rf"\mathrm{{{letter}}}", start, start - end, size=8)
