"""Free bodies: each element's force on each body, and their sum along each coordinate."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.model import (
    DRY,
    Balance,
    Members,
    Role,
    Size,
    Store,
    Term,
    gathered,
    is_odd,
)
from dashpot.dynamics.symbols import rate
from dashpot.mechanics.bodies import GROUND, Bodies, Body, Port, travel
from dashpot.mechanics.directions import DOWN, UP, Direction
from dashpot.mechanics.lumped.spans import Applied, Span
from dashpot.mechanics.quantities import GRAVITY


@dataclass(frozen=True)
class Arrow:
    """One force or couple on a free body. It points as drawn while its size is positive."""

    element: str  # for a weight or a normal force, the body whose it is
    kind: str  # a span's kind, or force, torque, weight or normal
    role: Role
    body: str
    size: Size
    port: Port
    direction: Direction | None  # None for a couple
    sense: int = 0  # of a couple: +1 is counterclockwise
    other: str = ""  # the body that feels the reaction
    across: bool = False  # it does not enter the motion


def stretch(span: Span, bodies: Bodies, order: int = 0) -> Members:
    """A connector's stretch, or a derivative of it, as a sum over the coordinates."""
    ends = ((1, span.second, span.arrival), (-1, span.first, span.direction))
    return gathered(
        (sign * share, rate(coordinate, order))
        for sign, port, direction in ends
        if port.body != GROUND and bodies[port.body].status != "held"
        for share, coordinate in travel(port, bodies[port.body], direction)
    )


def tension(span: Span, stretching: Members, bodies: Bodies, normal: Expr) -> tuple[int, Size]:
    """A connector's tension, as a sign and a size. Only dry friction needs the normal force."""
    if not span.law:
        return 1, Size(span.symbol)
    if span.formula is None:
        return Size(span.symbol).of(stretching)
    if span.is_dry:
        return Size(span.symbol * normal, law=DRY).of(stretching)
    way = 1 if is_odd(span.formula) else _positive_way(span, bodies)
    sign, size = Size(S.One, law=span.formula).of(tuple((way * f, x) for f, x in stretching))
    return way * sign, size


def _positive_way(span: Span, bodies: Bodies) -> int:
    """A twist or a sliding is no stretch: it is positive as the coordinate of the second end is."""
    body = bodies.get(span.second.body) or bodies[span.first.body]
    if span.direction is None:
        return body.sense
    return -1 if span.kind == "friction" and body.along == -span.direction else 1


def span_arrows(span: Span, sign: int, size: Size) -> Iterator[Arrow]:
    """The arrows that a connector puts on its ends. In tension it pulls them together."""
    role = span.law.role if span.law else Role.COUPLING
    ends = (
        (span.first, span.second, span.direction, sign),
        (span.second, span.first, span.arrival, -sign),
    )
    for port, other, line, way in ends:
        if port.body != GROUND:
            direction, sense = (line.times(way), 0) if line else (None, way)
            where = (port, direction, sense, other.body)
            yield Arrow(span.name, span.kind, role, port.body, size, *where)


def free_bodies(
    bodies: Bodies,
    stretches: Mapping[Span, Members],
    loads: Sequence[Applied],
    weights: bool,
    taken: set[str],
) -> dict[str, tuple[Arrow, ...]]:
    """The arrows on each body. Without `weights`, forces are changes from those at rest."""
    arrows: dict[str, list[Arrow]] = {name: [] for name in bodies}
    normals = dict.fromkeys(stretches, S.One)
    if rubbing := [span for span in stretches if span.needs_normal]:
        pressed = free_bodies(bodies, {}, loads, True, taken)
        normals |= {span: _normal(span.second.body, bodies, pressed) for span in rubbing}
    for name, body in bodies.items():
        if body.mass != 0 and body.along and weights:
            across = body.along.dot(DOWN) == 0
            size, port = Size(body.mass * GRAVITY), Port(name, "center")
            weight = Arrow(name, "weight", Role.BIAS, name, size, port, DOWN, across=across)
            arrows[name].append(weight)
    for span, members in stretches.items():
        sign, size = tension(span, members, bodies, normals[span])
        for arrow in span_arrows(span, sign, size) if members else ():
            arrows[arrow.body].append(arrow)
    for load in loads:
        name, size = load.port.body, Size(load.symbol)
        where = (load.port, load.direction, load.sense)
        arrows[name].append(Arrow(load.name, load.kind, Role.SOURCE, name, size, *where))
    if weights:
        for arrow in _normal_arrows(bodies, taken):
            arrows[arrow.body].append(arrow)
    return {name: tuple(each) for name, each in arrows.items()}


def _outward(body: Body) -> Direction | None:
    """The direction in which its surface pushes a body that lies on one."""
    if body.mass == 0 or body.along is None or body.along.axis == UP:
        return None
    return body.along.axis.turned(body.along.tilt or 1)


def _normal_arrows(bodies: Bodies, taken: set[str]) -> Iterator[Arrow]:
    lying = [body for body in bodies.values() if _outward(body)]
    names = [f"N_{body.name.partition('_')[2]}".rstrip("_") for body in lying]
    if len(set(names)) < len(names) or taken & set(names):
        numbered = (f"N_{number}" for number in range(1, len(taken) + len(lying) + 1))
        names = [name for name in numbered if name not in taken]
    for body, name in zip(lying, names, strict=False):
        outward, size = _outward(body), Size(Symbol(name))
        assert outward
        pairs = ((body.name, body.on or GROUND, outward), (body.on, body.name, -outward))
        for on, other, direction in pairs:
            if on:
                where = (Port(on, "center"), direction, 0, other)
                yield Arrow(body.name, "normal", Role.COUPLING, on, size, *where, across=True)


def normal_sizes(bodies: Bodies, arrows: Mapping[str, Sequence[Arrow]]) -> dict[str, Expr]:
    """Each normal force, by its name."""
    return {
        str(arrow.size.coefficient): _normal(name, bodies, arrows)
        for name, own in arrows.items()
        for arrow in own
        if arrow.kind == "normal" and arrow.element == name
    }


def _normal(lying: str, bodies: Bodies, arrows: Mapping[str, Sequence[Arrow]]) -> Expr:
    """The normal force under a body, from the balance across its motion."""

    def pressing(name: str, inward: Direction) -> Expr:
        own = (
            arrow.size.expr * arrow.direction.dot(inward)
            for arrow in arrows[name]
            if arrow.direction and arrow.kind != "normal"
        )
        riders = (pressing(body.name, inward) for body in bodies.values() if body.on == name)
        return Add(*own, *riders)

    outward = _outward(bodies[lying])
    assert outward
    return pressing(lying, -outward)


def balances(body: Body, arrows: Sequence[Arrow]) -> Iterator[Balance]:
    """A body's balance for each coordinate. A force's arm is its port's travel per coordinate."""
    terms: dict[str, list[Term]] = {coordinate: [] for coordinate in body.coordinates}
    for arrow in arrows:
        for share, coordinate in travel(arrow.port, body, arrow.direction):
            sign = -1 if share.could_extract_minus_sign() else 1
            way = sign * (arrow.sense or 1)
            terms[coordinate].append(Term(arrow.element, arrow.role, way, arrow.size, sign * share))
    moving, turning = (body.moves, body.mass, "N"), (body.turns, body.inertia, "N*m")
    for coordinate, inertia, unit in (moving, turning):
        if coordinate:
            members = gathered([(inertia, rate(coordinate, 2))])
            yield Balance(body.name, coordinate, members, tuple(terms[coordinate]), unit)


def stores(free: Sequence[Balance], spans: Sequence[Span]) -> tuple[Store, ...]:
    """The stores of energy: each inertia, then each storing connector in order of appearance."""
    found = {}
    for balance in free:
        for inertia, _ in balance.storage:
            speed = ((S.One, rate(balance.coordinate)),)
            found[balance.coordinate] = Store(balance.element, "inertia", inertia, speed, "kinetic")
    kinds = {span.name: span.kind for span in spans}
    for term in (term for each in free for term in each.terms):
        if energy := {Role.RESTORING: "potential", Role.STORAGE: "kinetic"}.get(term.role):
            size, kind = term.size, kinds[term.element]
            level = tuple((f, Symbol(each.name.removesuffix("'"))) for f, each in size.argument)
            store = Store(term.element, kind, size.coefficient, level, energy, size.law)
            found.setdefault(f"in {term.element}", store)
    return tuple(found.values())
