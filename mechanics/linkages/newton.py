"""Newton and Euler: what acts on each body, the forces in the joints, and the equations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sympy import Add, Expr, S, Symbol, pi

from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import rate
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages.attachments import LinkageSpan
from dashpot.mechanics.linkages.contributions import Contribution, Contributions
from dashpot.mechanics.linkages.kinematics import Kinematics, Reaction
from dashpot.mechanics.linkages.members import Member, Place, carries, path_to, position
from dashpot.mechanics.linkages.vectors import Vector, heading_of, time_derivative
from dashpot.mechanics.quantities import GRAVITY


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


def tension(span: LinkageSpan, linkage: Kinematics) -> Expr:
    if span.role is Role.RESTORING:
        return span.symbol * span.stretch
    return span.symbol * time_derivative(span.stretch, linkage.varying).factor()


def applied(linkage: Kinematics) -> Iterator[Action]:
    """The weights, connector forces and loads: all that acts, except the forces in the joints."""
    for name, member in linkage.members.items():
        if member.mass != 0:
            yield Action("weight", name, member.middle, member.mass * GRAVITY, -pi / 2)
    for span in linkage.spans:
        for sign, end in ((1, span.first), (-1, span.second)):
            if end.body != GROUND:
                yield Action(span.kind, span.name, end, sign * tension(span, linkage), span.heading)
    for load in linkage.loads:
        yield Action(load.kind, load.name, load.at, (load.sense or 1) * load.symbol, load.heading)


def free_body(linkage: Kinematics, name: str) -> tuple[Action, ...]:
    """The forces and couples on a pendulum or a cart. It must carry no bead."""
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


def acceleration(linkage: Kinematics, member: Member) -> Vector:
    return position(member.middle, linkage.members).rate(linkage.varying).rate(linkage.varying)


def _inertial(member: Member, owner: str, expr: Expr) -> Iterator[Contribution]:
    pieces = Add.make_args((member.mass * expr).expand())
    accelerating = [p for p in pieces if any(s.name.endswith("''") for s in p.free_symbols)]
    of_rates = [piece for piece in pieces if piece not in accelerating]
    yield Contribution("inertia", member.name, owner, Add(*accelerating))
    yield Contribution("rate", member.name, owner, Add(*of_rates))


def _needed(linkage: Kinematics, name: str, heading: Expr) -> Iterator[Contribution]:
    """The force along a heading that its joint must supply to a member and all that it carries."""
    members = linkage.members
    for each in members.values():
        if carries(name, each.name, members):
            yield from _inertial(each, name, acceleration(linkage, each).component(heading))
    for action in applied(linkage):
        if carries(name, action.at.body, members):
            yield Contribution(action.kind, action.element, name, -action.force.component(heading))


def _turning(linkage: Kinematics, member: Member) -> Iterator[Contribution]:
    """The terms of a member's moment equation about its pin, with those of all that it carries."""
    members, name = linkage.members, member.name

    def moment(force: Vector, at: Place) -> Expr:
        arms = [step.distance for step in path_to(at, members) if step.body == name]
        return member.sense * force.moment(arms[0], member.heading) if arms else S.Zero

    yield Contribution("spin", name, name, member.inertia * rate(member.coordinate, 2))
    for each in members.values():
        yield from _inertial(each, name, moment(acceleration(linkage, each), each.middle))
    for action in applied(linkage):
        couple = action.size if action.heading is None and action.at.body == name else 0
        turning = moment(action.force, action.at) + member.sense * couple
        yield Contribution(action.kind, action.element, name, -turning)


def _gathered(terms: Iterable[Contribution]) -> Contributions:
    """Merges the terms that have one cause, such as a connector's two ends, and drops zeros."""
    sums: dict[tuple[str, str, str], Expr] = {}
    for term in terms:
        cause = (term.kind, term.element, term.owner)
        sums[cause] = sums.get(cause, S.Zero) + term.expr
    return tuple(Contribution(*cause, expr) for cause, expr in sums.items() if expr.expand() != 0)


def equation(linkage: Kinematics, member: Member) -> Contributions:
    """A member's equation of motion. Its terms add up to zero, or to the force that drives it."""
    if member.swings:
        return _gathered(_turning(linkage, member))
    return _gathered(_needed(linkage, member.name, member.heading))


def joint_force(linkage: Kinematics, reaction: Reaction) -> Contributions:
    return _gathered(_needed(linkage, reaction.member, heading_of(reaction.direction)))


def moment_equation(linkage: Kinematics, member: Member) -> Contributions:
    """Euler's equation about a fixed pin, else the mass centre: two inertia terms, then moments."""
    about = S.Zero if member.mount.body == GROUND else member.center
    name, acceleration = member.name, rate(member.coordinate, 2)
    parallel_axis = member.mass * (member.center - about) ** 2
    spin = Contribution("spin", name, name, member.inertia * acceleration)
    offset = Contribution("offset", name, name, parallel_axis * acceleration)
    moments = []
    for each in free_body(linkage, name):
        couple = each.size if each.heading is None else 0
        turning = couple + each.force.moment(each.at.distance - about, member.heading)
        moments.append(Contribution(each.kind, each.element, name, member.sense * turning))
    return spin, offset, *_gathered(moments)
