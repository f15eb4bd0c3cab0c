"""Draws what is connected to what, in a row of bodies between two walls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dashpot.errors import InputError
from dashpot.mechanics.lumped.orientation import connected
from dashpot.problems.sampling.chance import Chance

MOST_TRIES = 5000
MOST_BYPASSES = 2  # connectors that pass a body; more make a figure hard to read
MOST_TWINS = 1  # pairs of like connectors side by side


@dataclass(frozen=True, order=True)
class Connection:
    """A connector between two places in the row. Place 0 is the left wall, then the bodies."""

    left: int
    right: int
    kind: str  # spring, damper, or friction, which has both ends at its body


@dataclass(frozen=True)
class Row:
    """The layout of a row of bodies, which says where connectors may go."""

    bodies: int
    bypassable: frozenset[int] = frozenset()  # the bodies that a connector may pass
    meshed: int = 0  # this body's gear meshes with the next one's
    frictionless: frozenset[int] = frozenset()
    two_sided: frozenset[int] = frozenset()  # bodies that need a connector on each side

    @property
    def right_wall(self) -> int:
        return self.bodies + 1

    def places_for(self, kind: str) -> list[Connection]:
        bodies = range(1, self.right_wall)
        if kind == "friction":
            return [Connection(at, at, kind) for at in bodies if at not in self.frictionless]
        connections = [Connection(left, left + 1, kind) for left in range(self.right_wall)]
        connections += [Connection(body - 1, body + 1, kind) for body in sorted(self.bypassable)]
        return [
            each
            for each in connections
            if not (self.meshed and each.left == self.meshed)
            and (each.left, each.right) != (0, self.right_wall)
        ]


def draw_connections(
    chance: Chance, row: Row, springs: int, dampers: int, damping: Sequence[str]
) -> list[Connection]:
    """Draws so many springs and dampers (of the `damping` kinds) that make a sound system."""
    elastic = row.places_for("spring")
    viscous = [each for kind in damping for each in row.places_for(kind)]
    for _ in range(MOST_TRIES if viscous or not dampers else 0):
        connections = [chance.choice(elastic) for _ in range(springs)]
        connections += [chance.choice(viscous) for _ in range(dampers)]
        if _is_clear(connections) and _is_sound(connections, row):
            return sorted(connections)
    raise InputError(
        "options",
        f"{row.bodies} bodies cannot be joined clearly by {springs} springs and {dampers} dampers",
        "Ask for fewer springs or dampers, or for more bodies or kinds of element.",
    )


def _is_clear(connections: Sequence[Connection]) -> bool:
    repeats = Counter(connections) - Counter(set(connections))
    bypasses = sum(each.right - each.left > 1 for each in connections)
    no_double_friction = all(each.kind != "friction" for each in repeats)
    return repeats.total() <= MOST_TWINS and bypasses <= MOST_BYPASSES and no_double_friction


def _is_sound(connections: Sequence[Connection], row: Row) -> bool:
    """Whether neighbours are coupled and springs hold every body, so that rest is unique."""
    pairs = {(each.left, each.right) for each in connections}
    mesh = [(row.meshed, row.meshed + 1)] if row.meshed else []
    needed = {(body, body + 1) for body in range(1, row.bodies)}
    needed.update(pair for body in row.two_sided for pair in ((body - 1, body), (body, body + 1)))
    elastic = [(each.left, each.right) for each in connections if each.kind == "spring"] + mesh
    held = connected({0, row.right_wall}, [set(pair) for pair in elastic])
    return needed <= pairs.union(mesh) and len(held) == row.bodies + 2
