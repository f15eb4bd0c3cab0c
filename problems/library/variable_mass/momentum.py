"""Momentum balances for a vehicle that takes in and expels gas."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Expr, S, Symbol, cancel, log

from dashpot.dynamics.symbols import rate


@dataclass(frozen=True)
class Opening:
    """An intake or a nozzle. The gas speed is rearward, relative to the vehicle."""

    outflow: Expr  # mass per second; negative at an intake
    speed: Expr
    pressure: Expr  # absolute
    area: Expr
    faces_rear: bool = True
    arm: Expr = S.Zero  # its distance from the mass centre, along the axis


def mass_rate(openings: Sequence[Opening]) -> Expr:
    return -sum(opening.outflow for opening in openings)


def pressure_force(opening: Opening, ambient: Expr) -> Expr:
    """The forward force of the gauge pressure. Ambient pressure alone has no resultant."""
    excess = (opening.pressure - ambient) * opening.area
    return excess if opening.faces_rear else -excess


def momentum_balance(
    mass: Expr, speed: Symbol, openings: Sequence[Opening], ambient: Expr, external: Expr
) -> Expr:
    """The rate of change of momentum, plus its outflow, minus the forces. It equals zero."""
    gained = mass * rate(speed) + mass_rate(openings) * speed
    carried = sum(opening.outflow * (speed - opening.speed) for opening in openings)
    forces = external + sum(pressure_force(opening, ambient) for opening in openings)
    return gained + carried - forces


def thrust(openings: Sequence[Opening], ambient: Expr) -> Expr:
    """The force T for which the momentum balance takes the form M v' = T."""
    mass, speed = Symbol("mass"), Symbol("speed")
    balance = momentum_balance(mass, speed, openings, ambient, S.Zero)
    # The vehicle's own speed cancels, so any value will do for it.
    assert cancel(balance.diff(speed)) == 0
    return -balance.subs({rate(speed): 0, speed: 0})


def pitch_balance(mass: Expr, gyration: Expr, pitch: Symbol, openings: Sequence[Opening]) -> Expr:
    """The rate of change of angular momentum, plus its outflow in the jets. It equals zero."""
    gained = gyration**2 * (mass * rate(pitch) + mass_rate(openings) * pitch)
    return gained + sum(opening.outflow * opening.arm**2 * pitch for opening in openings)


def solved_for(unknown: Symbol, balance: Expr) -> Expr:
    """Solves balance = 0, which must be linear in the unknown."""
    return -balance.subs(unknown, 0) / balance.diff(unknown)


def burn_integral(time_rate: Expr, mass: Symbol, flow: Expr, start: Expr, end: Expr) -> Expr:
    """The time integral of a + b/mass, while the mass falls steadily from start to end."""
    inverse = cancel(time_rate * mass).subs(mass, 0)
    steady = cancel(time_rate - inverse / mass)
    if steady.has(mass):
        raise ValueError("The rate is not of the form a + b/mass.")
    return inverse / flow * log(start / end) + steady * (start - end) / flow
