"""Draws what is connected to what, in a row of bodies between two walls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dashpot.errors import InputError
from dashpot.problems.sampling.chance import Chance

MOST_TRIES = 5000
MOST_BYPASSES = 2  # connectors that pass a body; more make a figure hard to read
MOST_TWINS = 1  # pairs of like connectors side by side


@dataclass(frozen=True, order=True)
class Tie:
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

    def places_for(self, kind: str) -> list[Tie]:
        bodies = range(1, self.right_wall)
        if kind == "friction":
            return [Tie(body, body, kind) for body in bodies if body not in self.frictionless]
        ties = [Tie(left, left + 1, kind) for left in range(self.right_wall)]
        ties += [Tie(body - 1, body + 1, kind) for body in sorted(self.bypassable)]
        return [
            tie
            for tie in ties
            if not (self.meshed and tie.left == self.meshed)
            and (tie.left, tie.right) != (0, self.right_wall)
        ]


def draw_ties(
    chance: Chance, row: Row, springs: int, dampers: int, damping: Sequence[str]
) -> list[Tie]:
    """Draws so many springs and dampers (of the `damping` kinds) that make a sound system."""
    elastic = row.places_for("spring")
    viscous = [tie for kind in damping for tie in row.places_for(kind)]
    for _ in range(MOST_TRIES if viscous or not dampers else 0):
        ties = [chance.choice(elastic) for _ in range(springs)]
        ties += [chance.choice(viscous) for _ in range(dampers)]
        if _is_clear(ties) and _is_sound(ties, row):
            return sorted(ties)
    raise InputError(
        "options",
        f"{row.bodies} bodies cannot be joined clearly by {springs} springs and {dampers} dampers",
        "Ask for fewer springs or dampers, or for more bodies or kinds of element.",
    )


def _is_clear(ties: Sequence[Tie]) -> bool:
    repeats = Counter(ties) - Counter(set(ties))
    bypasses = sum(tie.right - tie.left > 1 for tie in ties)
    no_double_friction = all(tie.kind != "friction" for tie in repeats)
    return repeats.total() <= MOST_TWINS and bypasses <= MOST_BYPASSES and no_double_friction


def _is_sound(ties: Sequence[Tie], row: Row) -> bool:
    """Whether neighbours are coupled and springs hold every body, so that rest is unique."""
    pairs = {(tie.left, tie.right) for tie in ties}
    mesh = [(row.meshed, row.meshed + 1)] if row.meshed else []
    needed = {(body, body + 1) for body in range(1, row.bodies)}
    needed.update(pair for body in row.two_sided for pair in ((body - 1, body), (body, body + 1)))
    elastic = [(tie.left, tie.right) for tie in ties if tie.kind == "spring"] + mesh
    held = {0, row.right_wall}
    for _ in range(row.bodies):
        held.update(place for pair in elastic if held.intersection(pair) for place in pair)
    return needed <= pairs.union(mesh) and len(held) == row.bodies + 2
