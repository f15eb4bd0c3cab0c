"""The data that the stages of the layout share: pieces, ties, terminals, solids and marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import Box, rectangle, unit
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.mechanics.bodies import GROUND, Port
from dashpot.mechanics.lumped.spans import Span

LANE = 0.94  # between parallel connectors: room for two symbols and a label
RADIUS = 0.78  # of a wheel, and so the height at which a single connector runs over a floor

End = tuple[str, int]  # a tie's name, and 0 for its first end or 1 for its second
# Adjustments, 0 by default, by which the assembly makes room: ("length", "k_1") lengthens a tie.
Knobs = Mapping[tuple[str, str], float]


@dataclass(frozen=True)
class Tie:
    """Connectors that run side by side from one piece to another, or to the ground."""

    name: str
    kind: Literal["line", "bent", "shaft", "contact", "mount"]
    spans: tuple[Span, ...]
    ports: tuple[Port, Port]
    ways: tuple[complex, complex]  # in which it leaves each of its ends

    @property
    def grounded(self) -> bool:
        """Whether it ends on the ground, which is always its second end."""
        return self.ports[1].body == GROUND

    @property
    def only_links(self) -> bool:
        return all(CONNECTORS[span.kind].is_link for span in self.spans)

    @property
    def toothed(self) -> bool:
        return self.kind == "contact" and CONNECTORS[self.spans[0].kind].toothed


Ends = Sequence[tuple[Tie, int]]


def ends_on(body: str, ties: Sequence[Tie]) -> Ends:
    """Each tie that meets this body, with the end (0 or 1) by which it does."""
    return [(tie, end) for tie in ties for end in (0, 1) if tie.ports[end].body == body]


@dataclass(frozen=True)
class Terminal:
    """Where a tie meets a piece."""

    point: complex
    clear: float = 0  # how far the tie must run before it is clear of the piece
    wide: bool = False  # a face that takes parallel connectors without a yoke
    lift: complex = 0  # parallel connectors are centred this far off the point, to clear a floor


@dataclass(frozen=True)
class Solid:
    """A convex area that nothing else should enter."""

    owner: str
    corners: tuple[complex, ...]

    @staticmethod
    def strip(owner: str, start: complex, end: complex, width: float) -> "Solid":
        along = unit(end - start) if end != start else 1
        return Solid(owner, tuple(rectangle((start + end) / 2, abs(end - start), width, along)))

    @property
    def box(self) -> Box:
        return Box.around(self.corners)

    def moved(self, shift: complex) -> "Solid":
        return Solid(self.owner, tuple(corner + shift for corner in self.corners))


@dataclass
class Floor:
    """A surface to roll or slide on, hatched on the right as seen from start to end."""

    start: complex
    end: complex
    angle: str = ""  # the name of its slope

    @property
    def along(self) -> complex:
        return unit(self.end - self.start)


@dataclass(frozen=True)
class Mark:
    """An arrow or a name, drawn in several possible places, best first. One of them is used."""

    options: list[Canvas]
    on_face: bool = False  # it is meant to lie on its body
    rank: int = 1  # lower ranks choose first


@dataclass
class Piece:
    """A chain or a single body, drawn about its own origin."""

    canvas: Canvas = field(default_factory=Canvas)
    front: Canvas = field(default_factory=Canvas)  # drawn over the ties
    solids: list[Solid] = field(default_factory=list)
    terminals: dict[End, Terminal] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    floor: Floor | None = None
    radius: float = 0  # of a disk
    is_backdrop: bool = False  # other pieces are drawn over it
    tips: tuple[complex, complex] = (0, 0)  # of a bar

    def to_rim(self, point: complex) -> float:
        """How far a point on a disk's face is from the rim, at right angles to its radius."""
        return sqrt(max(0, self.radius**2 - abs(point) ** 2))
