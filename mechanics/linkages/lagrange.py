"""Lagrange: the energies of a linkage, and its equations of motion from them."""

from dataclasses import dataclass
from functools import lru_cache

from sympy import Add, Expr, Symbol, pi

from dashpot.dynamics.symbols import GRAVITY, rate
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.members import Member, path_to, position
from dashpot.mechanics.linkages.terms import Term, Terms, summed
from dashpot.mechanics.linkages.vectors import Vector, time_derivative


@dataclass(frozen=True)
class Pieces:
    """d/dt(momentum) - kinetic + potential = force, for one coordinate q."""

    momentum: Expr  # dT/dq'
    kinetic: Expr  # dT/dq
    potential: Expr  # dV/dq
    force: Expr  # of the loads and the dampers


def speed_squared(linkage: Linkage, member: Member) -> Expr:
    velocity = position(member.middle, linkage.members).rate(linkage.varying)
    return velocity.dot(velocity).expand()


@lru_cache(maxsize=32)
def kinetic_energy(linkage: Linkage) -> Terms:
    """Of the bodies that are not driven."""
    terms = []
    for each in linkage.free:
        moving = each.mass * speed_squared(linkage, each) / 2
        terms.append(Term("motion", each.name, each.name, moving))
        terms.append(
            Term("spin", each.name, each.name, each.inertia * rate(each.coordinate) ** 2 / 2)
        )
    return tuple(term for term in terms if term.expr != 0)


@lru_cache(maxsize=32)
def potential_energy(linkage: Linkage) -> Terms:
    """Heights are measured from where each chain of bodies starts."""
    members, terms = linkage.members, []
    for each in linkage.free:
        for step in path_to(each.middle, members):
            height = Vector.along(step.distance, members[step.body].heading).component(pi / 2)
            terms.append(Term("weight", each.name, step.body, each.mass * GRAVITY * height))
    springs = (tie for tie in linkage.ties if tie.kind == "spring")
    terms += [Term("spring", tie.name, "", tie.symbol * tie.stretch**2 / 2) for tie in springs]
    return tuple(term for term in terms if term.expr != 0)


def dissipation(linkage: Linkage) -> Expr:
    """Rayleigh's function: half the power that the dampers take."""
    dampers = (tie for tie in linkage.ties if tie.kind != "spring")
    rates = ((tie.symbol, time_derivative(tie.stretch, linkage.varying)) for tie in dampers)
    return Add(*(coefficient * speed**2 / 2 for coefficient, speed in rates))


def power(linkage: Linkage) -> Expr:
    """Of the loads."""
    powers = []
    for push in linkage.pushes:
        member = linkage.members[push.at.body]
        if push.heading is None:
            powers.append(push.symbol * push.sense * member.sense * rate(member.coordinate))
        else:
            velocity = position(push.at, linkage.members).rate(linkage.varying)
            powers.append(push.symbol * velocity.component(push.heading))
    return Add(*powers)


def pieces(linkage: Linkage, coordinate: str) -> Pieces:
    kinetic, potential = summed(kinetic_energy(linkage)), summed(potential_energy(linkage))
    place, speed = Symbol(coordinate), rate(coordinate)
    force = (power(linkage) - dissipation(linkage)).diff(speed)
    return Pieces(kinetic.diff(speed), kinetic.diff(place), potential.diff(place), force)


def equation(linkage: Linkage, coordinate: str) -> Expr:
    """Lagrange's equation for one coordinate, as an expression that is zero."""
    found = pieces(linkage, coordinate)
    change = time_derivative(found.momentum, linkage.varying)
    return change - found.kinetic + found.potential - found.force
