"""Lays a plot out as strokes and glyphs. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from dashpot.documents.scene import POINTS_PER_CM
from dashpot.drawing.canvas.geometry import Box
from dashpot.drawing.plots.glyphs import DOT, Stamp, extent, stamps_of
from dashpot.drawing.plots.panels import Axis, Mark, Panel
from dashpot.drawing.plots.scales import Scale, scale_for

Array = NDArray[np.float64]

_LEFT, _RIGHT, _BOTTOM, _BETWEEN, _LEGEND = 44, 10, 29, 9, 14
_COLORS = ("#1A4F9C", "#C2410C", "#15803D", "#7E22CE", "#0E7490", "#A16207", "#BE185D")
# Curves differ in their dashes too, for those who print in grey.
_DASHES = ((), (6, 1.4), (5, 1.4, 1, 1.4), (1.5, 1.4))


@dataclass(frozen=True)
class Stroke:
    lines: Sequence[Any]  # each a sequence of (x, y)
    color: str
    width: float
    dashes: tuple[float, ...]


@dataclass
class PlotLayout:
    """A plot that is ready to be written as a file."""

    width: float
    height: float = 0
    strokes: list[Stroke] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)

    def write(
        self, text: str, x: float, y: float, align: float = 0.5, size: float = 9, up: bool = False
    ) -> None:
        self.stamps += stamps_of(text, x, y, align, size, up)

    def stroke(
        self, lines: Sequence[Any], color: str, width: float, dashes: tuple[float, ...] = ()
    ) -> None:
        if lines:
            self.strokes.append(Stroke(lines, color, width, dashes))


def compose(panels: Sequence[Panel], x_label: str, width: float, x_axis: Axis) -> PlotLayout:
    layout = PlotLayout(width * POINTS_PER_CM)
    xs = [series.x for panel in panels for series in panel.series]
    across = scale_for(x_axis, xs, 0, _LEFT, width * POINTS_PER_CM - _RIGHT)
    ticks = across.ticks()
    for x, text in ticks:
        layout.write(text, x, _BOTTOM - 11, size=8)
    layout.write(x_label, (across.start + across.stop) / 2, 4)
    bottom = float(_BOTTOM)
    for panel in reversed(panels):
        ys = [series.y for series in panel.series]
        ys.append([*(mark.y for mark in panel.marks), *(level.at for level in panel.levels)])
        margin = 0.17 if panel.marks or panel.levels else 0.08
        up = scale_for(panel.y_axis, ys, margin, bottom, bottom + panel.height * POINTS_PER_CM)
        if panel.equal_scales:
            up = replace(up, stop=bottom + float(across(across.low + up.high - up.low)) - _LEFT)
        _frame(layout, across, up, [x for x, _ in ticks])
        layout.write(panel.y_label, 12, (up.start + up.stop) / 2, up=True)
        over_grid = len(layout.strokes)
        labels = _annotate(layout, panel, across, up, _curves(layout, panel, across, up))
        if x_axis.fine or panel.y_axis.fine:
            layout.strokes[over_grid:over_grid] = map(_ground, labels)
        bottom = up.stop + _legend(layout, panel, across, up.stop) + _BETWEEN
    layout.height = bottom - _BETWEEN + 4
    return layout


def _frame(layout: PlotLayout, across: Scale, up: Scale, xs: list[float]) -> None:
    left, right, bottom, top = across.start, across.stop, up.start, up.stop
    ticks = up.ticks()
    grid = [[(x, bottom), (x, top)] for x in xs] + [[(left, y), (right, y)] for y, _ in ticks]
    minor = [[(x, bottom), (x, top)] for x in across.minor_ticks()]
    minor += [[(left, y), (right, y)] for y in up.minor_ticks()]
    layout.stroke(minor, "#D0D0D0", 0.3)  # dark enough to survive a photocopier
    layout.stroke(grid, "#9A9A9A" if minor else "#E2E2E2", 0.4)
    frame = [[(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]]
    frame += [[(x, bottom), (x, bottom + 3)] for x in xs]
    frame += [[(left, y), (left + 3, y)] for y, _ in ticks]
    layout.stroke(frame, "black", 0.5)
    for y, text in ticks:
        layout.write(text, left - 3, y - 2.6, align=1, size=8)


def _style(panel: Panel, index: int) -> tuple[str, float, tuple[float, ...]]:
    series = panel.series[index]
    style = index if series.style is None else series.style
    width, dashes = (0.8, (3, 2.5)) if series.dashed else (1.1, _DASHES[style % len(_DASHES)])
    return _COLORS[style % len(_COLORS)], 0.5 if series.thin else width, dashes


def _cut_off(points: Array, across: Scale, up: Scale) -> Array:
    """The parts of a curve that lie inside the frame, with a NaN before each."""
    frame = (100 * across.start, 100 * up.start, 100 * across.stop, 100 * up.stop)
    path = Path(100 * points).cleaned(remove_nans=True, clip=frame)  # it cuts one unit outside
    vertices, codes = np.asarray(path.vertices)[:-1] / 100, np.asarray(path.codes)[:-1]
    return np.insert(vertices, np.flatnonzero(codes == Path.MOVETO), np.nan, axis=0)


def _curves(layout: PlotLayout, panel: Panel, across: Scale, up: Scale) -> Array:
    """Draws the curves, and returns closely spaced points on them for labels to avoid."""
    covered = [np.empty((0, 2))]
    for index, series in enumerate(panel.series):
        x, y = across(np.asarray(series.x, dtype=float)), up(np.asarray(series.y, dtype=float))
        points = np.column_stack([x, y])
        if across.axis.limits or up.axis.limits:
            points = _cut_off(points, across, up)
        finite = np.isfinite(points).all(axis=1)
        pieces = np.split(points, np.flatnonzero(~finite))
        unbroken = [piece[np.isfinite(piece).all(axis=1)] for piece in pieces]
        layout.stroke([piece for piece in unbroken if len(piece) > 1], *_style(panel, index))
        points = points[finite]
        if len(points):
            run = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
            steps = np.linspace(0, run[-1], min(20000, int(run[-1] / 2) + 2))
            covered.append(np.column_stack([np.interp(steps, run, axis) for axis in points.T]))
    return np.concatenate(covered)


def _annotate(
    layout: PlotLayout, panel: Panel, across: Scale, up: Scale, covered: Array
) -> list[Box]:
    """Draws the rules and the marks, and returns the places of their labels."""
    inside = Box(across.start, up.start, across.stop, up.stop)
    moments = [rule for rule in panel.moments if across.holds(rule.at)]
    levels = [rule for rule in panel.levels if up.holds(rule.at)]
    rules = [[(inside.left, up(rule.at)), (inside.right, up(rule.at))] for rule in levels]
    rules += [[(across(rule.at), inside.bottom), (across(rule.at), inside.top)] for rule in moments]
    layout.stroke(rules, "#555555", 0.6, (1, 1.6))
    covered = np.concatenate(
        [covered, *(np.linspace(start, end, 150) for start, end in np.array(rules))]
    )
    wishes = []
    for mark in panel.marks:
        if (across.axis.limits and not across.holds(mark.x)) or not up.holds(mark.y):
            continue
        x, y = across(mark.x), up(mark.y)
        _symbol(layout, mark, x, y)
        wishes.append((mark.text, [complex(x, y)]))
    for rule in levels:
        xs = np.linspace(inside.right, inside.left, 9)
        wishes.append((rule.text, [complex(x, up(rule.at)) for x in xs]))
    for rule in moments:
        ys = np.linspace(inside.top, inside.bottom, 5)
        wishes.append((rule.text, [complex(across(rule.at), y) for y in ys]))
    taken: list[Box] = []
    for text, anchors in wishes:
        if text.strip():
            written = extent(text, 8)
            box = _clearest(_places(written, anchors), inside, covered, taken)
            taken.append(box)
            layout.write(text, box.left, box.bottom - written.bottom, align=0, size=8)
    return taken


def _ground(label: Box) -> Stroke:
    """A white patch that hides the grid behind a label."""
    middle, height = (label.bottom + label.top) / 2, round(label.top - label.bottom + 2, 2)
    return Stroke([[(label.left - 1, middle), (label.right + 1, middle)]], "white", height, ())


def _symbol(layout: PlotLayout, mark: Mark, x: float, y: float) -> None:
    if mark.symbol == "dot":
        layout.stamps.append(Stamp(DOT, x, y, 1.9))
    elif mark.symbol == "x":
        layout.stroke([[(x - 3, y - way), (x + 3, y + way)] for way in (3, -3)], "black", 1)
    else:
        turn = np.linspace(0, 2 * np.pi, 25)
        layout.stroke([np.column_stack([x + 3 * np.cos(turn), y + 3 * np.sin(turn)])], "black", 1)


def _places(text: Box, anchors: list[complex]) -> Iterator[Box]:
    size = complex(text.right, text.top - text.bottom)
    for gap in (3.5, 7, 12, 20):
        for anchor in anchors:
            for way in (1j, -1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j, 1, -1):
                reach = size / 2 + gap * (1 + 1j)
                shift = complex(way.real * reach.real, way.imag * reach.imag)
                yield Box.centred(anchor + shift, size)


def _clearest(places: Iterator[Box], inside: Box, covered: Array, taken: list[Box]) -> Box:
    x, y = covered.T
    tried = []
    for place in places:
        box = place.grown(1.5)
        if any(inside.distance_to(corner) for corner in box.corners):
            faults = 2000
        elif any(box.meets(other) for other in taken):
            faults = 1000
        else:
            faults = int(
                np.sum((box.left < x) & (x < box.right) & (box.bottom < y) & (y < box.top))
            )
        if not faults:
            return place
        tried.append((faults, place))
    return min(tried, key=lambda pair: pair[0])[1]


def _legend(layout: PlotLayout, panel: Panel, across: Scale, top: float) -> float:
    """Draws the legend above the panel, where it hides nothing, and returns its height."""
    x, rows = across.stop, 0
    for index, series in enumerate(panel.series):
        if not series.label.strip():
            continue
        box = extent(series.label, 9)
        width = 23 + box.right - box.left
        if x + width > across.stop:
            x, rows = across.start, rows + 1
        y = top + 5 + (rows - 1) * _LEGEND
        layout.stroke([[(x, y + 2.5), (x + 19, y + 2.5)]], *_style(panel, index))
        layout.write(series.label, x + 23, y, align=0)
        x += width + 14
    return rows * _LEGEND
