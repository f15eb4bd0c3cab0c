"""The path of a tie: straight, or round an ideal pulley."""

from dataclasses import dataclass, replace
from math import radians, tan

from dashpot.drawing.canvas.geometry import RIGHT, UP, angle_of, arc, cross, dot, unit
from dashpot.drawing.mechanics.lumped.pieces import LANE, Knobs, Solid, Terminal, Tie

_PULLEY = 0.3
_WIDE_PULLEY = 0.6  # for a rope that turns right round, to keep its two sides apart
_STEP = 0.7


@dataclass(frozen=True)
class Route:
    tie: Tie
    ends: tuple[Terminal, Terminal]
    points: tuple[complex, ...]  # its ends, and between them where it meets and leaves a pulley
    centre: complex = 0
    radius: float = 0
    offset: float = 0  # how far to its left the second end lies from the line of the first
    fault: float = 0

    def moved(self, shift: complex) -> "Route":
        points = tuple(point + shift for point in self.points)
        return replace(self, points=points, centre=self.centre + shift)

    @property
    def lift(self) -> complex:
        return max((end.lift for end in self.ends), key=abs)

    @property
    def legs(self) -> list[tuple[complex, complex]]:
        """The straight stretches outside the pieces, each directed away from its piece."""
        first, last = (
            point + way * end.clear
            for point, way, end in zip(
                self.points[:: len(self.points) - 1], self.tie.ways, self.ends, strict=True
            )
        )
        if self.radius:
            return [(first, self.points[1]), (last, self.points[2])]
        return [(first, last)]

    def solids(self) -> list[Solid]:
        name, spans = self.tie.name, self.tie.spans
        if self.tie.kind == "contact":
            return []
        width = 0.25 if self.tie.only_links else 0.7 + LANE * (len(spans) - 1)
        legs = self.legs
        solids = [Solid.strip(name, *leg, width if leg is legs[-1] else 0.25) for leg in legs]
        if self.radius:
            solids.append(Solid(name, tuple(arc(self.centre, self.radius + 0.1, 0, 360)[:-1:5])))
        if self.tie.grounded:
            foot, half = self.points[-1], self.tie.ways[1] * UP * max(0.35, width / 2)
            solids.append(Solid.strip(name, foot - half, foot + half, 0.3))
        return solids


def shortest(tie: Tie, ends: tuple[Terminal, Terminal]) -> float:
    """The clear length that a tie's symbols need."""
    if tie.kind == "mount":
        return 0.4
    if tie.only_links:
        return 1.5 if len(tie.spans) == 1 else 1.8
    yokes = sum(not end.wide for end in ends) if len(tie.spans) > 1 else 0
    return 1.75 + 0.2 * yokes


def free_route(tie: Tie, ends: tuple[Terminal, Terminal], knobs: Knobs) -> Route:
    """The route of a tie whose second end has not been placed yet."""
    start, (leaves, returns) = ends[0].point, tie.ways
    if tie.kind == "contact":
        return Route(tie, ends, (start, start))
    length = shortest(tie, ends) + _STEP * knobs.get(("length", tie.name), 0)
    if tie.kind != "bent" or dot(leaves, returns) < -0.999:
        return Route(tie, ends, (start, start + leaves * (ends[0].clear + length + ends[1].clear)))
    turn, radius = _turn(tie), _radius(tie, knobs)
    meets = start + leaves * (ends[0].clear + 1.6 + _STEP * knobs.get(("lead", tie.name), 0))
    centre = meets + leaves * UP * turn * radius
    parts = centre + returns * UP * turn * radius
    end = parts - returns * (length + 0.5 + ends[1].clear)
    return Route(tie, ends, (start, meets, parts, end), centre, radius)


def closing_route(tie: Tie, ends: tuple[Terminal, Terminal], knobs: Knobs) -> Route:
    """The route of a tie whose ends are both placed. Its `fault` says how badly it fits."""
    start, end = ends[0].point, ends[1].point
    leaves, returns = tie.ways
    offset = cross(leaves, end - start)
    if tie.kind == "contact":
        return Route(tie, ends, (start, end), fault=abs(end - start))
    need = shortest(tie, ends) - 0.3
    if tie.kind != "bent" or dot(leaves, returns) < -0.999:
        room = dot(leaves, end - start) - ends[0].clear - ends[1].clear
        on_rims = all(port.kind == "rim" for port in tie.ports)
        crooked = max(0, abs(offset) - room / 4) if on_rims else abs(offset)
        fault = max(0, need - room) + min(crooked, 1 + crooked / 10)
        return Route(tie, ends, (start, end), offset=offset, fault=fault)
    if dot(leaves, returns) > 0.999:
        radius = max(abs(offset) / 2, 0.05)
        reach = max(ends[0].clear + 1, dot(leaves, end - start) + ends[1].clear + need + 0.6)
        meets = start + leaves * (reach + _STEP * knobs.get(("length", tie.name), 0))
        parts = meets + leaves * UP * offset
        fault = max(0, _PULLEY - radius)
        return Route(
            tie, ends, (start, meets, parts, end), (meets + parts) / 2, radius, fault=fault
        )
    turn, radius = _turn(tie), _PULLEY
    corner = start + leaves * cross(end - start, returns) / cross(leaves, returns)
    setback = radius * tan(radians(abs(angle_of(-returns / leaves))) / 2)
    meets, parts = corner - leaves * setback, corner - returns * setback
    rooms = dot(meets - start, leaves) - ends[0].clear, dot(parts - end, returns) - ends[1].clear
    fault = max(0, 0.6 - rooms[0]) + max(0, need - rooms[1])
    centre = meets + leaves * UP * turn * radius
    return Route(tie, ends, (start, meets, parts, end), centre, radius, fault=fault)


def _turn(tie: Tie) -> int:
    """+1 if the rope turns left, -1 if right. A U-turn goes to the right or downward."""
    leaves, returns = tie.ways
    bend = cross(leaves, -returns)
    if abs(bend) < 1e-6:
        bend = dot(leaves * UP, unit(RIGHT - UP * 1.1))
    return 1 if bend > 0 else -1


def _radius(tie: Tie, knobs: Knobs) -> float:
    usual = _WIDE_PULLEY if dot(*tie.ways) > 0.9 else _PULLEY
    return usual + 0.2 * knobs.get(("size", tie.name), 0)
