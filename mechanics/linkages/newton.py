"""Newton and Euler: what acts on each body, the forces in the joints, and the equations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from sympy import Add, Expr, S, Symbol, pi

from dashpot.dynamics.symbols import GRAVITY, rate
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages.attachments import Tie
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.members import Member, Place, carries, path_to, position
from dashpot.mechanics.linkages.terms import Term, Terms
from dashpot.mechanics.linkages.vectors import Vector, heading_of, time_derivative


@dataclass(frozen=True)
class Action:
    """A force along a heading, or with no heading a counterclockwise couple."""

    kind: str  # that of a connector or a load, or weight or reaction
    element: str
    at: Place
    size: Expr
    heading: Expr | None

    @property
    def force(self) -> Vector:
        return Vector() if self.heading is None else Vector.along(self.size, self.heading)


def tension(tie: Tie, linkage: Linkage) -> Expr:
    if tie.kind == "spring":
        return tie.symbol * tie.stretch
    return tie.symbol * time_derivative(tie.stretch, linkage.varying).factor()


def applied(linkage: Linkage) -> Iterator[Action]:
    """All that acts on the bodies, but for the forces in their joints."""
    for name, member in linkage.members.items():
        if member.mass != 0:
            yield Action("weight", name, member.middle, member.mass * GRAVITY, -pi / 2)
    for tie in linkage.ties:
        for sign, end in ((1, tie.first), (-1, tie.second)):
            if end.body != GROUND:
                yield Action(tie.kind, tie.name, end, sign * tension(tie, linkage), tie.heading)
    for push in linkage.pushes:
        yield Action(push.kind, push.name, push.at, (push.sense or 1) * push.symbol, push.heading)


def free_body(linkage: Linkage, name: str) -> tuple[Action, ...]:
    """All that acts on a pendulum or a cart that carries no bead."""
    actions = [each for each in applied(linkage) if each.at.body == name]
    for reaction in linkage.reactions:
        member, size = linkage.members[reaction.member], Symbol(reaction.name)
        if member.name == name:
            at = Place(name) if member.swings else member.middle
            actions.append(Action("reaction", name, at, size, heading_of(reaction.direction)))
        elif member.mount.body == name:
            heading = heading_of(-reaction.direction)
            actions.append(Action("reaction", member.name, member.mount, size, heading))
    return tuple(actions)


def acceleration(linkage: Linkage, member: Member) -> Vector:
    return position(member.middle, linkage.members).rate(linkage.varying).rate(linkage.varying)


def _inertial(member: Member, owner: str, expr: Expr) -> Iterator[Term]:
    pieces = Add.make_args((member.mass * expr).expand())
    accelerating = [
        each for each in pieces if any(s.name.endswith("''") for s in each.free_symbols)
    ]
    yield Term("inertia", member.name, owner, Add(*accelerating))
    yield Term("rate", member.name, owner, Add(*(p for p in pieces if p not in accelerating)))


def _needed(linkage: Linkage, name: str, heading: Expr) -> Iterator[Term]:
    """The force along a heading that its joint must supply to a member and all that it carries."""
    members = linkage.members
    for each in members.values():
        if carries(name, each.name, members):
            yield from _inertial(each, name, acceleration(linkage, each).component(heading))
    for action in applied(linkage):
        if carries(name, action.at.body, members):
            yield Term(action.kind, action.element, name, -action.force.component(heading))


def _turning(linkage: Linkage, member: Member) -> Iterator[Term]:
    """Moments about its pin. What it carries acts where that is joined to it."""
    members, name = linkage.members, member.name

    def moment(force: Vector, at: Place) -> Expr:
        arms = [step.distance for step in path_to(at, members) if step.body == name]
        return member.sense * force.moment(arms[0], member.heading) if arms else S.Zero

    yield Term("spin", name, name, member.inertia * rate(member.coordinate, 2))
    for each in members.values():
        yield from _inertial(each, name, moment(acceleration(linkage, each), each.middle))
    for action in applied(linkage):
        couple = action.size if action.heading is None and action.at.body == name else 0
        turning = moment(action.force, action.at) + member.sense * couple
        yield Term(action.kind, action.element, name, -turning)


def _gathered(terms: Iterable[Term]) -> Terms:
    """The two ends of a connector as one term, and none that is zero."""
    sums: dict[tuple[str, str, str], Expr] = {}
    for term in terms:
        cause = (term.kind, term.element, term.owner)
        sums[cause] = sums.get(cause, S.Zero) + term.expr
    return tuple(Term(*cause, expr) for cause, expr in sums.items() if expr.expand() != 0)


@lru_cache(maxsize=32)
def equations(linkage: Linkage) -> dict[str, Terms]:
    """For each coordinate, terms that add up to zero. No joint's force is left in them."""
    return {
        each.coordinate: _gathered(
            _turning(linkage, each) if each.swings else _needed(linkage, each.name, each.heading)
        )
        for each in linkage.free
    }


@lru_cache(maxsize=32)
def reactions(linkage: Linkage) -> dict[str, Terms]:
    """Each component of a joint's force, in the coordinates, their rates and accelerations."""
    return {
        each.name: _gathered(_needed(linkage, each.member, heading_of(each.direction)))
        for each in linkage.reactions
    }


def moment_equation(linkage: Linkage, member: Member) -> tuple[Terms, Terms]:
    """Inertia, and the moments with the joints' forces: about a fixed pin, or the mass centre."""
    about = S.Zero if member.mount.body == GROUND else member.center
    name, acceleration = member.name, rate(member.coordinate, 2)
    inertia = (
        Term("spin", name, name, member.inertia * acceleration),
        Term("offset", name, name, member.mass * (member.center - about) ** 2 * acceleration),
    )
    moments = []
    for each in free_body(linkage, name):
        couple = each.size if each.heading is None else 0
        turning = couple + each.force.moment(each.at.distance - about, member.heading)
        moments.append(Term(each.kind, each.element, name, member.sense * turning))
    return inertia, _gathered(moments)
