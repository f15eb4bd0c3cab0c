"""Routes wires on a grid by A* search: short, with few bends and crossings, and no overlaps."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import pairwise

Cell = tuple[int, int]

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_BEND, _CROSSING, _BESIDE, _FORBIDDEN = 3, 7, 1, 500


@dataclass
class Router:
    blocked: set[Cell] = field(default_factory=set)
    reserved: dict[Cell, str] = field(default_factory=dict)  # the ways into ports
    wires: dict[tuple[Cell, int], str] = field(default_factory=dict)  # by cell and axis
    taps: dict[str, list[Cell]] = field(default_factory=dict)  # where each signal may branch

    def lay(self, signal: str, path: list[Cell]) -> None:
        for one, other in pairwise(path):
            axis = int(one[0] == other[0])
            self.wires[one, axis] = self.wires[other, axis] = signal

    def route(self, signal: str, goal: Cell, arriving: Cell) -> list[Cell]:
        """Lays a path from the signal's wires to `goal`, from where it goes on by `arriving`."""
        queue: list[tuple[int, int, Cell, int, tuple[Cell, int] | None]] = []
        for cell in self.taps[signal]:
            heappush(queue, (_distance(cell, goal), 0, cell, -1, None))
        came: dict[tuple[Cell, int], tuple[Cell, int] | None] = {}
        left, bottom, right, top = self._limits(goal)
        while True:
            _, saved, cell, heading, previous = heappop(queue)
            if (cell, heading) in came:
                continue
            came[cell, heading] = previous
            if cell == goal:
                break
            for turn, step in enumerate(_STEPS):
                onward = (cell[0] + step[0], cell[1] + step[1])
                if (heading >= 0 and abs(turn - heading) == 2) or (onward, turn) in came:
                    continue
                if not (left <= onward[0] <= right and bottom <= onward[1] <= top):
                    continue
                cost = self._toll(signal, onward, turn % 2) - saved
                if turn != heading:
                    crossed = any(self.wires.get((cell, axis), signal) != signal for axis in (0, 1))
                    cost += _FORBIDDEN if crossed else _BEND
                if onward == goal and step != arriving:
                    cost += _BEND
                estimate = cost + _distance(onward, goal) + _BEND * _must_bend(onward, goal)
                heappush(queue, (estimate, -cost, onward, turn, (cell, heading)))
        path, state = [], came[cell, heading]
        while state:
            path.append(state[0])
            state = came[state]
        path = [*reversed(path), goal]
        self.lay(signal, path)
        self.taps[signal] += path[1:]
        return path

    def block(self, xs: Iterable[int], ys: range) -> None:
        self.blocked.update((x, y) for x in xs for y in ys)

    def _limits(self, goal: Cell) -> tuple[int, int, int, int]:
        """The bounds of the search: a little beyond all that is drawn."""
        xs, ys = zip(goal, *self.blocked, *(cell for cell, _ in self.wires), strict=True)
        return min(xs) - 2, min(ys) - 2, max(xs) + 2, max(ys) + 2

    def _toll(self, signal: str, cell: Cell, axis: int) -> int:
        if self.reserved.get(cell) != signal and (cell in self.blocked or cell in self.reserved):
            return _FORBIDDEN
        if (cell, axis) in self.wires or self.wires.get((cell, 1 - axis)) == signal:
            return _FORBIDDEN
        x, y = cell
        beside = ((x + 1, y), (x - 1, y)) if axis else ((x, y + 1), (x, y - 1))
        crowded = (beside[0], axis) in self.wires or (beside[1], axis) in self.wires
        return 1 + _CROSSING * ((cell, 1 - axis) in self.wires) + _BESIDE * crowded


def _distance(cell: Cell, goal: Cell) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def _must_bend(cell: Cell, goal: Cell) -> bool:
    return cell[0] != goal[0] and cell[1] != goal[1]
