"""How a linkage is put together: pendulums, carts and beads, with connectors and loads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

from sympy import Expr, Symbol

from dashpot.dynamics.model import Quantity
from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.mechanics.bodies import find_body
from dashpot.mechanics.directions import RIGHT, UP, Direction, read_direction
from dashpot.mechanics.elements import (
    DryFriction,
    Element,
    Load,
    Mass,
    Node,
    SpringOrDamper,
    Swinging,
)
from dashpot.mechanics.linkages.attachments import LinkageLoad, LinkageSpan, read_load, read_span
from dashpot.mechanics.linkages.members import Member, MemberMap, carries, read_members
from dashpot.mechanics.listing import check_listing, frozen
from dashpot.mechanics.quantities import by_name, check_distinct, coefficient, quantity

MOST_MEMBERS = 5


@dataclass(frozen=True)
class Reaction:
    """One component of the force in a joint."""

    name: str
    member: str
    direction: Direction  # in which it acts on that member while it is positive


@dataclass(frozen=True, init=False)
class Kinematics:
    """The bodies of a linkage, what is attached to them, and its symbols."""

    elements: tuple[Element, ...]
    axes: tuple[Direction, ...]
    restraints: tuple[tuple[str, str], ...]  # a body, and "hold" or "drive"

    def __init__(self, *elements: Element, axes: Sequence[str] = ("right", "up")) -> None:
        directions = tuple(read_direction(each, "axes") for each in axes)
        if len(directions) != 2 or {each.axis for each in directions} != {RIGHT, UP}:
            cure = 'Give the directions of x and y: axes = ["right", "up"].'
            raise InputError("axes", "the axes must be one level and one vertical", cure)
        vars(self).update(elements=tuple(map(frozen, elements)), axes=directions, restraints=())
        for each in elements:
            if isinstance(each, DryFriction) or getattr(each, "law", None):
                cause = "among pendulums, springs, dampers and friction must be linear"
                cure = "Remove `law`." if hasattr(each, "law") else "Use viscous `friction`."
                raise InputError(f"system.{each.name}", cause, cure)
            is_connector = isinstance(each, SpringOrDamper) and each.order < 2
            if not (is_connector or isinstance(each, Swinging | Mass | Node | Load)):
                raise InputError(
                    f"system.{each.name}",
                    f"a {each.kind} cannot be used among pendulums",
                    "Use pendulums, rods, beads, masses, springs, dampers, friction and loads.",
                )
        check_listing(self.elements, MOST_MEMBERS)
        check_distinct(self.parameters, self._variables(), {load.name for load in self.loads})
        self._check_can_move()

    def hold(self, names: Iterable[str]) -> Self:
        """The same linkage with the coordinates of these bodies fixed at zero."""
        return self._restrained(names, "hold")

    def drive(self, names: Iterable[str]) -> Self:
        """The same linkage with the coordinates of these bodies given, as inputs."""
        return self._restrained(names, "drive")

    def without(self, names: Iterable[str]) -> Self:
        """The same linkage less the connectors and loads that have these names."""
        gone = set(map(canonical, names))
        left = tuple(each for each in self.elements if canonical(each.name) not in gone)
        return self._changed(elements=left)

    def _restrained(self, names: Iterable[str], how: str) -> Self:
        added = ((find_body(name, self.members, how).name, how) for name in names)
        return self._changed(restraints=(*self.restraints, *added))

    def _changed(self, **changes: object) -> Self:
        changed = object.__new__(type(self))
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        vars(changed).update(own | changes)
        changed._check_can_move()
        return changed

    @cached_property
    def members(self) -> MemberMap:
        return read_members(self.elements, dict(self.restraints))

    @cached_property
    def spans(self) -> tuple[LinkageSpan, ...]:
        connectors = (each for each in self.elements if isinstance(each, SpringOrDamper))
        return tuple(read_span(each, self.members) for each in connectors)

    @cached_property
    def loads(self) -> tuple[LinkageLoad, ...]:
        loads = (each for each in self.elements if isinstance(each, Load))
        return tuple(read_load(each, self.members) for each in loads)

    @property
    def free(self) -> tuple[Member, ...]:
        return tuple(each for each in self.members.values() if not (each.driven or each.held))

    @property
    def moving(self) -> tuple[Member, ...]:
        """The free members, and all that they carry."""
        members = self.members
        return tuple(
            each
            for each in members.values()
            if any(carries(free.name, each.name, members) for free in self.free)
        )

    @property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(each.coordinate for each in self.free)

    @property
    def inputs(self) -> tuple[str, ...]:
        driven = (each.coordinate for each in self.members.values() if each.driven)
        return tuple(dict.fromkeys((*(load.symbol.name for load in self.loads), *driven)))

    @property
    def varying(self) -> tuple[str, ...]:
        return self.coordinates + self.inputs

    @cached_property
    def reactions(self) -> tuple[Reaction, ...]:
        """The joint forces: two components in each pin, and the normal force on each cart."""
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
    def parameters(self) -> Mapping[str, Quantity]:
        return by_name(self._constants())

    @cached_property
    def variables(self) -> Mapping[str, Quantity]:
        return by_name(self._variables())

    def _constants(self) -> Iterator[Quantity]:
        members = self.members.items()
        yield from (quantity(each.mass.name, "mass", name) for name, each in members if each.mass)
        for name, member in members:
            for distance in (*member.points.values(), member.center):
                lengths = _names(distance, but=Symbol(member.coordinate))
                yield from (quantity(each, "length", name) for each in lengths)
        for name, member in members:
            noun = "moment of inertia" if member.inertia.is_Symbol else "radius of gyration"
            own = _names(member.inertia, but=member.mass)
            yield from (quantity(each, noun, name) for each in own)
        for span in self.spans:
            yield coefficient(span.symbol, span.law, span.name, span.heading is None)
        slopes = [(each.along, name) for name, each in members]
        slopes += [(each.direction, each.name) for each in self.spans]
        slopes += [(each.direction, each.name) for each in self.loads]
        yield from (quantity(way.angle, "angle", name) for way, name in slopes if way and way.angle)
        yield quantity("g", "acceleration of gravity")

    def _variables(self) -> Iterator[Quantity]:
        for name, member in self.members.items():
            yield quantity(member.coordinate, "angle" if member.swings else "position", name)
        yield from (quantity(load.symbol.name, load.kind, load.name) for load in self.loads)
        yield from (quantity(each.name, "force", each.member) for each in self.reactions)

    def _check_can_move(self) -> None:
        if not self.free:
            raise InputError("system", "every body is held or driven", "Leave one body free.")
        members = self.members
        for member in self.free:
            name = member.name
            carried = (each for each in members.values() if carries(name, each.name, members))
            own = member.inertia != 0 or member.mass * member.center != 0
            if not own and not any(each.name != name and each.mass for each in carried):
                cure = "Put a bead on it, or make it a pendulum with a length."
                raise InputError(f"system.{name}", f"{name} has no inertia to swing with", cure)


def _names(expr: Expr, but: Expr) -> list[str]:
    return sorted(each.name for each in expr.free_symbols if each != but)
