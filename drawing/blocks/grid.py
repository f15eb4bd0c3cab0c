"""Places a block diagram's rows on a grid, and draws their blocks and wires."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from math import ceil

from dashpot.documents.scene import Pen
from dashpot.drawing.blocks.nodes import Blank, Gain, Node, Source, Sum, inputs_of, shown
from dashpot.drawing.blocks.router import Cell, Router
from dashpot.drawing.blocks.rows import Row
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow_along, junction
from dashpot.drawing.canvas.geometry import rectangle
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import BODY, CONNECTOR, INK, LOAD_COLOR, MOTION_COLOR, WHITE

_GRID = 0.28
_RADIUS = _GRID
_CASCADE = 5  # cells between the circles of one junction
_SUMS_APART = 7
_BLANK = Pen(0.7, LOAD_COLOR, "#FFFFFF", dashed=True)


@dataclass(frozen=True)
class _Inlet:
    signal: str
    goal: Cell
    arriving: Cell
    tip: complex


@dataclass
class Grid:
    rows: Sequence[Row]
    canvas: Canvas = field(default_factory=Canvas)
    router: Router = field(default_factory=Router)
    inlets: list[_Inlet] = field(default_factory=list)
    widths: dict[str, int] = field(default_factory=dict)  # of blocks that are wider than need be
    lengths: dict[str, int] = field(default_factory=dict)  # and of their wires
    junctions: dict[int, int] = field(default_factory=dict)  # where a row's is, by its height
    tap_at: dict[str, int] = field(default_factory=dict)

    def draw(self) -> Canvas:
        for upper, lower in pairwise(self.rows):
            lower.y = upper.y - _pitch(upper, lower)
        self._line_up([row for row in self.rows if row.is_main])
        for row in sorted(self.rows, key=lambda row: not row.is_main):
            self._row(row)
        for inlet in self.inlets:
            self.router.reserved[inlet.goal] = inlet.signal
        for inlet in sorted(self.inlets, key=self._distance):
            self._wire(inlet)
        return self.canvas

    def _line_up(self, rows: Sequence[Row]) -> None:
        """Gives the rows of integrators common columns, so that wires between them are straight."""
        for column in zip_longest(
            *([node for node in row.nodes if not isinstance(node, Sum)] for row in rows)
        ):
            nodes = list(filter(None, column))
            for node in nodes:
                self.widths[node.name] = max(map(_width, nodes))
                self.lengths[node.name] = max(map(_wire_length, nodes))

    def _distance(self, inlet: _Inlet) -> int:
        return abs(self.router.taps[inlet.signal][0][1] - inlet.goal[1])

    def _row(self, row: Row) -> None:
        """Draws a row, with its first block near x = 0 to 6 and its junction and inputs behind."""
        head, way = row.nodes[0], row.way
        blocks = [node for node in row.nodes if not isinstance(node, Sum)]
        length = sum(_width(node) + _wire_length(node) for node in blocks)
        x = 0 if way > 0 else length - (_wire_length(blocks[-1]) - 1 if blocks else -6)
        if isinstance(head, Source) and not row.is_main:
            x = -length - 7 if way > 0 else max(self.tap_at.values(), default=0) + length + 5
        if isinstance(head, Sum):
            at = x - way * (_wire_length(head) + self._sign_room(head, row) + 1)
            if way < 0:
                at = max(at, *(self.tap_at.get(name, at) for name in inputs_of(head)))
                if abs(self.junctions.get(row.y + _SUMS_APART, -99) - at) < 4:
                    at += 4  # out of the way of the wires to the junction above
                self.junctions[row.y] = at
            self._junction(row, head, at)
            self._outlet(head, row, at + way, x, _at(at, row.y) + way * _RADIUS, bool(blocks))
        elif not isinstance(head, Source):
            self._inlet(head.input, (x, row.y), (way, 0), _at(x, row.y))
        self._string(blocks, row, x, ends_in_block=False)

    def _string(self, blocks: Sequence[Node], row: Row, x: int, ends_in_block: bool) -> None:
        for node in blocks:
            far = x + row.way * self.widths.get(node.name, _width(node))
            self._block(node, x, far, row.y)
            x = far + row.way * self.lengths.get(node.name, _wire_length(node))
            self._outlet(
                node, row, far, x, _at(far, row.y), ends_in_block or node is not blocks[-1]
            )

    def _block(self, node: Node, near: int, far: int, y: int) -> None:
        centre, text = (_at(near, y) + _at(far, y)) / 2, _text(node)
        height = _height(node)
        is_blank = isinstance(node, Gain) and isinstance(node.latex, Blank)
        if not isinstance(node, Source):
            pen = _BLANK if is_blank else WHITE if isinstance(node, Gain) else BODY
            self.canvas.polygon(rectangle(centre, abs(far - near) * _GRID, height), pen)
        self.canvas.text(text, centre, color=LOAD_COLOR if is_blank else INK)
        half = int(height / 2 / _GRID + 0.6)
        self.router.block(range(min(near, far), max(near, far) + 1), range(y - half, y + half + 1))

    def _outlet(
        self, node: Node, row: Row, near: int, far: int, start: complex, feeds: bool
    ) -> None:
        """Draws the wire that leaves a node, with its signal's name above it."""
        way, y = row.way, row.y
        signal = "" if isinstance(node, Source) else node.signal
        cells = [(x, y) for x in range(near, far + way, way)]
        room = self._sign_room(node, row)
        named = _cells(signal) + room
        if signal:
            size = label_size(signal, 9)
            at = _at(near + way * room, y) + complex(
                way * (0.1 + size.real / 2), 0.07 + size.imag / 2
            )
            self.canvas.text(signal, at, 9, MOTION_COLOR)
            self.router.block((x for x, _ in cells[: named + 1]), range(y, y + 3))
        if feeds or row.is_main:
            arrow_along(self.canvas, [start, _at(far, y)], CONNECTOR)
            self.router.taps[node.name] = cells[named + 1 : -2] or cells[-3:-2]
        else:
            cells = cells[: named + 2]
            self.canvas.line([start, _at(*cells[-1])], CONNECTOR)
            self.router.taps[node.name] = cells[-1:]
        self.router.lay(node.name, cells)
        self.tap_at[node.name] = self.router.taps[node.name][-1][0]

    def _sign_room(self, node: Node, row: Row) -> int:
        """The cells that a blank for a sign from above takes, before the name of the sum."""
        above = {name for each in self.rows if each.y > row.y for name in each.names}
        signs = node.inputs if isinstance(node, Sum) and node.signal else ()
        return 2 * any(name in above and isinstance(sign, Blank) for name, sign in signs)

    def _junction(self, row: Row, node: Sum, x: int) -> None:
        """Draws a summing junction: one circle, or several in line if it has many inputs."""
        way, y = row.way, row.y
        heights = {name: each.y for each in self.rows for name in each.names}
        lead = row.lead[-1].name if row.lead else ""
        behind = next((each for each in node.inputs if each[0] == lead), None)
        rest = sorted(
            (each for each in node.inputs if each is not behind),
            key=lambda each: abs(heights[each[0]] - y),
        )
        above = [each for each in rest if heights[each[0]] > y]
        below = [each for each in rest if heights[each[0]] <= y]
        fuller = max(below, above, key=len)
        if behind is None and len(fuller) > 1:
            behind = fuller.pop()
        circles = max(1, len(above), len(below))
        step = _CASCADE + any(isinstance(sign, Blank) for _, sign in node.inputs)
        for index in range(circles):
            at = x - way * step * index
            self.canvas.circle(_at(at, y), _RADIUS, WHITE)
            self.router.block(range(at - 1, at + 2), range(y - 1, y + 2))
            for side, entries in ((1, above), (-1, below)):
                for name, sign in entries[index : index + 1]:
                    self._inlet(name, (at, y + side), (0, -side), _at(at, y) + side * _RADIUS * 1j)
                    self._sign(sign, at + way, y + 2 * side, way, -0.05 * way - 0.07j * side)
            tip = _at(at, y) - way * _RADIUS
            if index < circles - 1:
                arrow_along(self.canvas, [_at(at - way * step, y) + way * _RADIUS, tip], CONNECTOR)
                self.router.block(range(at - way * step, at, way), range(y, y + 1))
                self._sign("+", at - 2 * way, y + 1, 0)
            elif behind:
                self._sign(behind[1], at - 2 * way, y + 1, -way)
                if row.lead:
                    length = sum(_width(each) + _wire_length(each) for each in row.lead)
                    start = at - way * (length + 1)
                    self._string(row.lead, row, start, ends_in_block=True)
                    for name in inputs_of(row.lead[0]):
                        self._inlet(name, (start, y), (way, 0), _at(start, y))
                else:
                    self._inlet(behind[0], (at - way, y), (way, 0), tip, run=4)

    def _sign(self, sign: str | Blank, x: int, y: int, side: int, nudge: complex = 0) -> None:
        """Draws an input's sign, or the blank in its place, which extends toward `side`."""
        if isinstance(sign, Blank):
            size = label_size(shown(sign), 8)
            at = _at(x, y) + side * (size.real / 2 - 0.1)
            self.canvas.polygon(rectangle(at, size.real + 0.1, size.imag + 0.1), _BLANK)
            self.canvas.text(shown(sign), at, 8, LOAD_COLOR)
            self.router.block((x, x + side, x + 2 * side), range(y, y + 1))
        else:
            self.canvas.text(f"{{{sign}}}", _at(x, y) + nudge, 8)
            self.router.block((x,), range(y, y + 1))

    def _inlet(self, signal: str, port: Cell, arriving: Cell, tip: complex, run: int = 2) -> None:
        cells = [
            (port[0] - arriving[0] * back, port[1] - arriving[1] * back) for back in range(run + 1)
        ]
        self.router.blocked.update(cells[:-1])
        self.inlets.append(_Inlet(signal, cells[-1], arriving, tip))

    def _wire(self, inlet: _Inlet) -> None:
        taps = list(self.router.taps[inlet.signal])
        path = self.router.route(inlet.signal, inlet.goal, inlet.arriving)
        is_loose_end = len(taps) == 1 and not any(
            row.is_main and inlet.signal in row.names for row in self.rows
        )
        if not is_loose_end:
            junction(self.canvas, _at(*path[0]))
        turns = [
            cell
            for before, cell, after in zip(path, path[1:], path[2:], strict=False)
            if before[0] != after[0] and before[1] != after[1]
        ]
        corners = (_at(*cell) for cell in dict.fromkeys((path[0], *turns, path[-1])))
        arrow_along(self.canvas, [*corners, inlet.tip], CONNECTOR)


def _at(x: int, y: int) -> complex:
    return complex(x, y) * _GRID


def _text(node: Node) -> str:
    return shown(node.latex) if isinstance(node, Source | Gain) else r"\int"


def _cells(signal: str) -> int:
    return ceil(label_size(signal, 9).real / _GRID + 0.2) if signal else 0


def _height(node: Node) -> float:
    return 0 if isinstance(node, Sum) else max(0.66, label_size(_text(node)).imag + 0.14)


def _width(node: Node) -> int:
    padding = 0.1 if isinstance(node, Source) else 0.3
    return max(
        1 if isinstance(node, Source) else 3, ceil((label_size(_text(node)).real + padding) / _GRID)
    )


def _wire_length(node: Node) -> int:
    if isinstance(node, Source):
        return 4
    return max(3, _cells(node.signal) + (2 if isinstance(node, Sum | Gain) else 3))


def _pitch(upper: Row, lower: Row) -> int:
    """The number of cells between two rows. A junction's inlets reach three cells out."""
    junctions = [isinstance(row.nodes[0], Sum) for row in (upper, lower)]
    if all(junctions) and upper.way == lower.way:
        return _SUMS_APART
    heights = [max(map(_height, (*row.lead, *row.nodes))) for row in (upper, lower)]
    return max(4 + sum(junctions), ceil(sum(heights) / 2 / _GRID + 1))
