"""Collects wires, then draws them with a dot where three meet and a hop where two cross."""

from collections import defaultdict
from dataclasses import dataclass, field

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import junction
from dashpot.drawing.canvas.geometry import heading
from dashpot.drawing.canvas.pens import CONNECTOR
from dashpot.drawing.networks.circuits import symbols

Run = tuple[float, float, float]  # where its line is, and from where to where it goes on that line

_HOP = [0.13 * heading(180 - 20 * step) for step in range(10)]


@dataclass
class Wiring:
    level: list[Run] = field(default_factory=list)
    upright: list[Run] = field(default_factory=list)
    joints: set[tuple[float, float]] = field(default_factory=set)  # the ends of all wires
    marked: set[tuple[float, float]] = field(default_factory=set)
    terminals: set[tuple[float, float]] = field(default_factory=set)

    def add(self, start: complex, end: complex) -> None:
        (left, low), (right, high) = ends = sorted(map(_rounded, (start, end)))
        self.joints.update(ends)
        if left < right:
            self.level.append((low, left, right))
        elif low < high:
            self.upright.append((left, low, high))

    def mark(self, at: complex) -> None:
        """Asks for a dot at a named node, though fewer than three wires may meet there."""
        self.marked.add(_rounded(at))

    def terminal(self, at: complex) -> None:
        self.terminals.add(_rounded(at))

    def draw(self, canvas: Canvas) -> None:
        level, upright = _merged(self.level), _merged(self.upright)
        for x, low, high in upright:
            joints = sorted(y for on, y in self.joints if on == x and low <= y <= high)
            canvas.line((complex(x, y) for y in joints), CONNECTOR)
        for y, left, right in level:
            met = (x for x, low, high in upright if left < x < right and low < y < high)
            hops = (complex(x, y) + at for x in met if (x, y) not in self.joints for at in _HOP)
            canvas.line([complex(left, y), *hops, complex(right, y)], CONNECTOR)
        for x, y in sorted(self.joints | self.marked):
            if _arms(level, y, x) + _arms(upright, x, y) > 2 or (x, y) in self.marked:
                junction(canvas, complex(x, y))
        for at in sorted(self.terminals):
            symbols.terminal(canvas, complex(*at))


def _rounded(at: complex) -> tuple[float, float]:
    return round(at.real + 1e-5, 3), round(at.imag + 1e-5, 3)


def _merged(runs: list[Run]) -> list[Run]:
    lines = defaultdict[float, list[Run]](list)
    for line, start, end in sorted(runs):
        if lines[line] and start <= lines[line][-1][2]:
            _, start, before = lines[line].pop()
            end = max(end, before)
        lines[line].append((line, start, end))
    return [run for each in lines.values() for run in each]


def _arms(runs: list[Run], line: float, at: float) -> int:
    return sum((start < at <= end) + (start <= at < end) for on, start, end in runs if on == line)
