"""The bodies of a linkage. Each hangs from the ground or from one other, by a pin or a slider."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sympy import Expr, S, Symbol, pi

from dashpot.dynamics.symbols import canonical, checked_name, parameter
from dashpot.errors import InputError, suggest
from dashpot.mechanics.bodies import GROUND, GROUND_NAMES, find_body
from dashpot.mechanics.directions import Direction, read_direction, read_sense
from dashpot.mechanics.elements import Bead, Element, Mass, Node, Pendulum, Rod, read_symbol
from dashpot.mechanics.linkages.vectors import Vector, heading_of
from dashpot.mechanics.quantities import length


@dataclass(frozen=True)
class Place:
    """A point at a distance along a member's line, or the ground."""

    body: str = GROUND
    distance: Expr = S.Zero
    name: str = ""  # empty where the author named only the body


@dataclass(frozen=True)
class Member:
    """One body of a linkage, with its one coordinate and the joint that carries it."""

    name: str
    kind: str  # pendulum, cart or bead
    coordinate: str
    mass: Expr
    heading: Expr  # of its line: a pendulum's rod, or the way in which a slider slides
    center: Expr  # the distance of its mass centre along that line
    mount: Place = Place()  # where its line starts
    inertia: Expr = S.Zero  # about its mass centre
    points: Mapping[str, Expr] = field(default_factory=dict, hash=False)
    sense: int = 0  # of a pendulum: +1 if its angle is counterclockwise
    upright: bool = False
    along: Direction | None = None  # of a cart
    driven: bool = False
    held: bool = False
    reaction: str = ""  # the name of the force in its joint
    feels: int = 1  # -1 if that name is of the force on what carries it

    @property
    def swings(self) -> bool:
        return self.kind == "pendulum"

    @property
    def noun(self) -> str:
        if self.mass == 0:
            return "rod" if self.swings else "support"
        return self.kind

    @property
    def displacement(self) -> Expr:
        return S.Zero if self.held else Symbol(self.coordinate)

    @property
    def middle(self) -> Place:
        return Place(self.name, self.center)


MemberMap = Mapping[str, Member]


def read_members(elements: Sequence[Element], given: Mapping[str, str]) -> dict[str, Member]:
    """The members, each after its carrier. `given` maps some names to "hold" or "drive"."""
    described = {
        canonical(each.name): each
        for each in elements
        if isinstance(each, Pendulum | Rod | Bead | Mass | Node)
    }
    members = {name: _member(name, element) for name, element in described.items()}
    for name, restraint in given.items():
        member = members[name]
        members[name] = _held(member) if restraint == "hold" else replace(member, driven=True)
    mounted: dict[str, Member] = {}
    while waiting := [name for name in members if name not in mounted]:
        for name in waiting:
            on, place = getattr(described[name], "on", None) or GROUND, f"system.{name}.on"
            if find_place(on, members, place).body in (GROUND, *mounted):
                mounted[name] = _mounted(members[name], find_place(on, mounted, place), mounted)
        if not mounted.keys() & waiting:
            cause = f"{waiting[0]} does not hang from the ground, however far one follows `on`"
            raise InputError(f"system.{waiting[0]}.on", cause, "Remove `on` from one body.")
    return _with_reactions(mounted)


def _member(name: str, element: Pendulum | Rod | Bead | Mass | Node) -> Member:
    place = f"system.{name}"
    if isinstance(element, Node) and (element.turns or not (element.driven and element.moves)):
        cause = "among pendulums, a junction can only be a support that is moved along a line"
        raise InputError(place, cause, 'Write moves = "u", driven = true; or give it a mass.')
    # A moving support is a cart without mass.
    mass = S.Zero if isinstance(element, Node) else read_symbol(element)
    if isinstance(element, Pendulum | Rod):
        return _pendulum(name, element, mass, place)
    moves = checked_name(element.moves, f"{place}.moves")
    if isinstance(element, Bead):
        center = length(element.offset, f"{place}.offset") + Symbol(moves)
        return Member(name, "bead", moves, mass, S.Zero, center)
    along = read_direction(element.along or "right", f"{place}.along")
    cart = Member(name, "cart", moves, mass, heading_of(along), Symbol(moves))
    return replace(cart, along=along, driven=element.driven)


def _held(member: Member) -> Member:
    heading = member.heading.subs(member.displacement, 0)
    center = member.center.subs(member.displacement, 0)
    return replace(member, heading=heading, center=center, driven=False, held=True)


def _pendulum(name: str, element: Pendulum | Rod, mass: Expr, place: str) -> Member:
    turns = checked_name(element.turns, f"{place}.turns")
    sense = -1 if element.upright else 1
    if element.sense:
        sense = read_sense(element.sense, f"{place}.sense")
    heading = (pi if element.upright else -pi) / 2 + sense * Symbol(turns)
    points = {key: length(text, f"{place}.points.{key}") for key, text in element.points.items()}
    named = (element.reaction or "").removeprefix("-")
    member = Member(
        name, "pendulum", turns, S.Zero, heading, S.Zero,
        points=points,
        sense=sense,
        upright=element.upright,
        reaction=checked_name(named, f"{place}.reaction") if named else "",
        feels=-1 if named and named != element.reaction else 1,
    )  # fmt: skip
    if isinstance(element, Rod):
        return member
    if element.gyration and element.inertia:
        raise InputError(place, f"{name} has both `gyration` and `inertia`", "Keep one of them.")
    inertia = S.Zero
    if element.gyration:
        inertia = mass * parameter(checked_name(element.gyration, f"{place}.gyration")) ** 2
    if element.inertia:
        inertia = parameter(checked_name(element.inertia, f"{place}.inertia"))
    center = length(element.length, f"{place}.length")
    return replace(member, mass=mass, inertia=inertia, center=center)


def _mounted(member: Member, on: Place, members: MemberMap) -> Member:
    place, carrier = f"system.{member.name}.on", members.get(on.body)
    if member.kind == "cart" and carrier:
        cure = "Remove `on`, or make it a bead on a rod."
        raise InputError(place, "among pendulums, a block can run only on the ground", cure)
    if member.kind == "bead":
        if not (carrier and carrier.swings) or on.name:
            cure = 'Name a rod or a pendulum, such as arm = { rod = true, turns = "theta" }.'
            raise InputError(place, f"{member.name} has no rod to slide on", cure)
        return replace(member, mount=Place(on.body), heading=carrier.heading)
    if carrier and carrier.swings and on.distance == 0:
        cure = f'Give {on.body} points = {{ A = "l" }}, and write on = "{on.body}.A".'
        raise InputError(place, f"{member.name} would hang from the pin of {on.body}", cure)
    return replace(member, mount=on)


def _with_reactions(members: dict[str, Member]) -> dict[str, Member]:
    for letter, kind in (("R", "pendulum"), ("N", "cart")):
        like = [each for each in members.values() if each.kind == kind]
        for number, each in enumerate(like, start=1):
            default = f"{letter}_{number}" if len(like) > 1 else letter
            members[each.name] = replace(each, reaction=each.reaction or default)
    return members


def find_place(text: str, members: MemberMap, place: str) -> Place:
    """Resolves `ground`, `m`, `m.center` or `m.A` to a place. A bare name is the mass centre."""
    name, _, point = (piece.strip() for piece in str(text).partition("."))
    if name in GROUND_NAMES and name not in members and not point:
        return Place()
    member = find_body(name, members, place)
    if point in member.points:
        return Place(member.name, member.points[point], point)
    if point not in ("", "center", "centre"):
        known = [f"{member.name}.{each}" for each in ("center", *member.points)]
        raise InputError(place, f"{member.name} has no point {point!r}", suggest(text, known))
    return Place(member.name, member.center, point and "center")


def path_to(place: Place, members: MemberMap) -> list[Place]:
    """The step along each member, from the ground out to this place."""
    if place.body == GROUND:
        return []
    member = members[place.body]
    if member.kind == "bead":
        return path_to(Place(member.mount.body, place.distance), members)
    return [*path_to(member.mount, members), place]


def position(place: Place, members: MemberMap) -> Vector:
    """The position vector of a place, from the fixed point at which its chain of members starts."""
    steps = path_to(place, members)
    vectors = (Vector.along(each.distance, members[each.body].heading) for each in steps)
    return sum(vectors, Vector())


def carries(name: str, other: str, members: MemberMap) -> bool:
    """Whether `other` is the member `name`, or hangs from it, directly or through others."""
    return other != GROUND and (other == name or carries(name, members[other].mount.body, members))
