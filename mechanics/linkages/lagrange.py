"""Lagrange: the energies of a linkage, and the pieces of its equations of motion."""

from dataclasses import dataclass

from sympy import Add, Expr, Symbol, pi

from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import rate
from dashpot.mechanics.linkages.contributions import Contribution, Contributions, summed
from dashpot.mechanics.linkages.kinematics import Kinematics
from dashpot.mechanics.linkages.members import Member, path_to, position
from dashpot.mechanics.linkages.vectors import Vector, time_derivative
from dashpot.mechanics.quantities import GRAVITY


@dataclass(frozen=True)
class LagrangeTerms:
    """The terms of Lagrange's equation for q: d/dt(momentum) - kinetic + potential = force."""

    momentum: Expr  # dT/dq'
    kinetic: Expr  # dT/dq
    potential: Expr  # dV/dq
    force: Expr  # of the loads and the dampers


def speed_squared(linkage: Kinematics, member: Member) -> Expr:
    velocity = position(member.middle, linkage.members).rate(linkage.varying)
    return velocity.dot(velocity).expand()


def kinetic_energy(linkage: Kinematics) -> Contributions:
    terms = []
    for each in linkage.moving:
        moving = each.mass * speed_squared(linkage, each) / 2
        terms.append(Contribution("motion", each.name, each.name, moving))
        spinning = each.inertia * time_derivative(each.displacement, linkage.varying) ** 2 / 2
        terms.append(Contribution("spin", each.name, each.name, spinning))
    return tuple(term for term in terms if term.expr != 0)


def potential_energy(linkage: Kinematics) -> Contributions:
    """The energy of the weights and the springs. Heights are from the fixed end of each chain."""
    members, terms = linkage.members, []
    for each in linkage.moving:
        for step in path_to(each.middle, members):
            height = Vector.along(step.distance, members[step.body].heading).component(pi / 2)
            terms.append(Contribution("weight", each.name, step.body, each.mass * GRAVITY * height))
    for span in (each for each in linkage.spans if each.role is Role.RESTORING):
        terms.append(Contribution(span.kind, span.name, "", span.symbol * span.stretch**2 / 2))
    return tuple(term for term in terms if term.expr.has(*map(Symbol, linkage.varying)))


def dissipation(linkage: Kinematics) -> Expr:
    """Rayleigh's dissipation function: half the power that the dampers take."""
    dampers = (span for span in linkage.spans if span.role is Role.DISSIPATION)
    rates = ((span.symbol, time_derivative(span.stretch, linkage.varying)) for span in dampers)
    return Add(*(coefficient * speed**2 / 2 for coefficient, speed in rates))


def power(linkage: Kinematics) -> Expr:
    """The power that the applied loads deliver."""
    powers = []
    for load in linkage.loads:
        member = linkage.members[load.at.body]
        if load.heading is None:
            powers.append(load.symbol * load.sense * member.sense * rate(member.coordinate))
        else:
            velocity = position(load.at, linkage.members).rate(linkage.varying)
            powers.append(load.symbol * velocity.component(load.heading))
    return Add(*powers)


def pieces(linkage: Kinematics, coordinate: str) -> LagrangeTerms:
    kinetic, potential = summed(kinetic_energy(linkage)), summed(potential_energy(linkage))
    place, speed = Symbol(coordinate), rate(coordinate)
    force = (power(linkage) - dissipation(linkage)).diff(speed)
    return LagrangeTerms(kinetic.diff(speed), kinetic.diff(place), potential.diff(place), force)
