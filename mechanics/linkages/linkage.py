"""A linkage: pendulums, carts and beads, with their springs, dampers and loads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr, Symbol

from dashpot.errors import InputError
from dashpot.mechanics.directions import RIGHT, UP, Direction, read_direction
from dashpot.mechanics.elements import Damper, Element, Friction, Load, Mass, Node, Spring, Swinging
from dashpot.mechanics.linkages.attachments import Push, Tie, read_push, read_tie
from dashpot.mechanics.linkages.members import Member, Members, carries, read_members
from dashpot.mechanics.listing import check_listing, frozen
from dashpot.mechanics.quantities import LAWS, Parameter, by_name, check_distinct

MOST_MEMBERS = 5


@dataclass(frozen=True)
class Reaction:
    """One component of the force in a joint."""

    name: str
    member: str
    direction: Direction  # in which it acts on that member while it is positive


@dataclass(frozen=True, init=False)
class Linkage:
    """Open chains of bodies in a vertical plane. Every spring is relaxed where all is zero.

    `axes` are the directions of x and y, along which the forces in the pins are resolved.
    """

    elements: tuple[Element, ...]
    axes: tuple[Direction, ...]

    def __init__(self, *elements: Element, axes: Sequence[str] = ("right", "up")) -> None:
        directions = tuple(read_direction(each, "axes") for each in axes)
        if len(directions) != 2 or {each.axis for each in directions} != {RIGHT, UP}:
            cure = 'Give the directions of x and y: axes = ["right", "up"].'
            raise InputError("axes", "the axes must be one level and one vertical", cure)
        vars(self).update(elements=tuple(map(frozen, elements)), axes=directions)
        for each in elements:
            if not isinstance(each, Swinging | Mass | Node | Spring | Damper | Friction | Load):
                raise InputError(
                    f"system.{each.name}",
                    f"a {each.kind} cannot be used among pendulums",
                    "Use pendulums, rods, beads, masses, springs, dampers, friction and loads.",
                )
        check_listing(self.elements, MOST_MEMBERS)
        check_distinct(self.parameters, self._variables(), {push.name for push in self.pushes})
        self._check_can_move()

    @cached_property
    def members(self) -> Members:
        return read_members(self.elements)

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        connectors = (
            each for each in self.elements if isinstance(each, Spring | Damper | Friction)
        )
        return tuple(read_tie(each, self.members) for each in connectors)

    @cached_property
    def pushes(self) -> tuple[Push, ...]:
        loads = (each for each in self.elements if isinstance(each, Load))
        return tuple(read_push(each, self.members) for each in loads)

    @property
    def free(self) -> tuple[Member, ...]:
        return tuple(each for each in self.members.values() if not each.driven)

    @property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(each.coordinate for each in self.free)

    @property
    def inputs(self) -> tuple[str, ...]:
        driven = (each.coordinate for each in self.members.values() if each.driven)
        return tuple(dict.fromkeys((*(push.symbol.name for push in self.pushes), *driven)))

    @property
    def varying(self) -> tuple[str, ...]:
        return self.coordinates + self.inputs

    @cached_property
    def reactions(self) -> tuple[Reaction, ...]:
        """Two in each pin, and the normal force of each cart's track."""
        found = []
        for name, member in self.members.items():
            stem = member.reaction if "_" in member.reaction else f"{member.reaction}_"
            for letter, axis in zip("xy", self.axes, strict=True) if member.swings else ():
                found.append(Reaction(stem + letter, name, axis.times(member.feels)))
            if track := member.mass != 0 and member.along and member.along.axis:
                outward = RIGHT if track == UP else track.turned(track.tilt or 1)
                found.append(Reaction(member.reaction, name, outward))
        return tuple(found)

    @cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        return by_name(self._constants())

    @cached_property
    def variables(self) -> Mapping[str, Parameter]:
        return by_name(self._variables())

    def _constants(self) -> Iterator[Parameter]:
        members = self.members.items()
        yield from (Parameter(each.mass.name, "mass", name) for name, each in members if each.mass)
        for name, member in members:
            for distance in (*member.points.values(), member.center):
                lengths = _names(distance, but=Symbol(member.coordinate))
                yield from (Parameter(each, "length", name) for each in lengths)
        for name, member in members:
            quantity = "moment of inertia" if member.inertia.is_Symbol else "radius of gyration"
            own = _names(member.inertia, but=member.mass)
            yield from (Parameter(each, quantity, name) for each in own)
        for tie in self.ties:
            prefix = "torsional " if tie.heading is None else ""
            yield Parameter(tie.symbol.name, prefix + LAWS[tie.kind], tie.name)
        slopes = [(each.along, name) for name, each in members]
        slopes += [(each.direction, each.name) for each in self.ties]
        slopes += [(each.direction, each.name) for each in self.pushes]
        yield from (
            Parameter(way.angle, "angle", name) for way, name in slopes if way and way.angle
        )
        yield Parameter("g", "acceleration of gravity")

    def _variables(self) -> Iterator[Parameter]:
        for name, member in self.members.items():
            yield Parameter(member.coordinate, "angle" if member.swings else "position", name)
        yield from (Parameter(push.symbol.name, push.kind, push.name) for push in self.pushes)
        yield from (Parameter(each.name, "force", each.member) for each in self.reactions)

    def _check_can_move(self) -> None:
        if not self.free:
            raise InputError("system", "every body is driven", "Leave one body free.")
        for member in self.free:
            name = member.name
            carried = (
                each for each in self.members.values() if carries(name, each.name, self.members)
            )
            own = member.inertia != 0 or member.mass * member.center != 0
            if not own and not any(each.name != name and each.mass for each in carried):
                cure = "Put a bead on it, or make it a pendulum with a length."
                raise InputError(f"system.{name}", f"{name} has no inertia to swing with", cure)


def _names(expr: Expr, but: Expr) -> list[str]:
    return sorted(each.name for each in expr.free_symbols if each != but)
