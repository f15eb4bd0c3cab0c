"""The springs, dampers and loads of a linkage."""

from dataclasses import dataclass

from sympy import Expr, S, Symbol, factor_terms

from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.directions import RIGHT, Direction, read_direction, read_sense
from dashpot.mechanics.elements import Load, Passive, SpringOrDamper, Torque, read_symbol
from dashpot.mechanics.linkages.members import MemberMap, Place, find_place, position
from dashpot.mechanics.linkages.vectors import heading_of


@dataclass(frozen=True)
class LinkageSpan:
    """A spring, damper or friction: torsional in a pin, along a rod, or of fixed direction."""

    name: str
    law: Passive
    symbol: Symbol
    first: Place
    second: Place
    heading: Expr | None  # from its first end to its second; None if it is torsional
    stretch: Expr  # zero when every coordinate is
    direction: Direction | None = None  # of one that keeps its direction

    @property
    def kind(self) -> str:
        return self.law.kind

    @property
    def role(self) -> Role:
        return self.law.role


@dataclass(frozen=True)
class LinkageLoad:
    """A force or a torque that is applied to a linkage."""

    name: str
    kind: str  # force or torque
    symbol: Symbol
    at: Place
    heading: Expr | None
    sense: int = 0
    direction: Direction | None = None  # of a force that keeps its direction


def read_span(element: SpringOrDamper, members: MemberMap) -> LinkageSpan:
    name = canonical(element.name)
    place = f"system.{name}"
    symbol = read_symbol(element)
    first, second = _ends(element, members, place)
    if first.body == second.body:
        raise InputError(f"{place}.ends", f"both ends of {name} are on one body", "Change one end.")
    ends = [members.get(each.body) for each in (first, second)]
    for sign, bead, rod in ((1, ends[1], first), (-1, ends[0], second)):
        if bead and bead.kind == "bead" and bead.mount.body == rod.body:
            start, stop = (bead.mount, bead.middle)[::sign]
            stretch = sign * bead.displacement
            return LinkageSpan(name, element, symbol, start, stop, bead.heading, stretch)
    along = getattr(element, "along", None)
    pairs = zip(ends, (second, first), strict=True)
    pinned = any(each and each.swings and each.mount.body == other.body for each, other in pairs)
    if pinned and not (first.name or second.name or along):
        first, second = _turning_with(first, members), _turning_with(second, members)
        twist = _angle(second, members) - _angle(first, members)
        return LinkageSpan(name, element, symbol, first, second, None, twist)
    tracks = [each.along for each in ends if each and each.along]
    direction = tracks[0] if tracks else RIGHT
    direction = RIGHT if direction.axis == RIGHT else direction
    if along:
        direction = read_direction(along, f"{place}.along")
    heading = heading_of(direction)
    gap = position(second, members).component(heading) - position(first, members).component(heading)
    at_zero = gap.xreplace({Symbol(each.coordinate): S.Zero for each in members.values()})
    stretch = factor_terms((gap - at_zero).expand())
    if stretch == 0 and not any(each.held for each in members.values()):
        cause = f"{name} never stretches, as its ends cannot move {direction.words}"
        raise InputError(place, cause, "Change its ends or its `along`.")
    return LinkageSpan(name, element, symbol, first, second, heading, stretch, direction)


def _turning_with(place: Place, members: MemberMap) -> Place:
    """The place whose rotation this one shares: for a bead, that of its rod."""
    member = members.get(place.body)
    return member.mount if member and member.kind == "bead" else place


def _angle(place: Place, members: MemberMap) -> Expr:
    member = members.get(place.body)
    return member.sense * member.displacement if member else S.Zero


def _ends(element: SpringOrDamper, members: MemberMap, place: str) -> list[Place]:
    if getattr(element, "over", None):
        raise InputError(f"{place}.over", "there are no pulleys among pendulums", "Remove `over`.")
    if element.ends:
        return [find_place(end, members, f"{place}.ends") for end in element.ends]
    slider = find_place(getattr(element, "on", None) or GROUND, members, f"{place}.on")
    if slider.body == GROUND:
        cure = 'Write on = "m" for friction in the pin or the slider of m.'
        raise InputError(place, f"it is not clear where {element.name} rubs", cure)
    mount = members[slider.body].mount
    return [Place(mount.body, mount.distance), Place(slider.body, slider.distance)]


def read_load(element: Load, members: MemberMap) -> LinkageLoad:
    name = canonical(element.name)
    place = f"system.{name}"
    symbol = read_symbol(element)
    at = find_place(element.on, members, f"{place}.on")
    if at.body == GROUND:
        raise InputError(f"{place}.on", f"{name} cannot move the ground", "Put it on a body.")
    member = members[at.body]
    if isinstance(element, Torque):
        if not member.swings:
            raise InputError(f"{place}.on", f"{at.body} does not turn", f"Make {name} a force.")
        sense = read_sense(element.sense, f"{place}.sense") if element.sense else member.sense
        return LinkageLoad(name, "torque", symbol, at, None, sense)
    if member.kind == "bead" and not element.along:
        return LinkageLoad(name, "force", symbol, at, member.heading)
    direction = member.along or RIGHT
    if element.along:
        direction = read_direction(element.along, f"{place}.along")
    return LinkageLoad(name, "force", symbol, at, heading_of(direction), direction=direction)
