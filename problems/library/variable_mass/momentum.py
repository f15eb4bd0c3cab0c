"""The momentum balance of a vehicle that takes in and throws out gas, and its solutions."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Expr, S, Symbol, cancel, log

from dashpot.dynamics.symbols import rate


@dataclass(frozen=True)
class Opening:
    """Where gas crosses the control volume. Its speed is rearward, relative to the vehicle."""

    outflow: Expr  # mass per second; negative at an intake
    speed: Expr
    pressure: Expr  # absolute
    area: Expr
    faces_rear: bool = True
    arm: Expr = S.Zero  # its distance from the mass centre, along the axis


def mass_rate(openings: Sequence[Opening]) -> Expr:
    return -sum(opening.outflow for opening in openings)


def pressure_force(opening: Opening, ambient: Expr) -> Expr:
    """Forward. The ambient pressure has no resultant on a closed surface, so the excess acts."""
    excess = (opening.pressure - ambient) * opening.area
    return excess if opening.faces_rear else -excess


def momentum_balance(
    mass: Expr, speed: Symbol, openings: Sequence[Opening], ambient: Expr, external: Expr
) -> Expr:
    """Zero in the true motion: momentum gained inside and carried out, less the forces."""
    gained = mass * rate(speed) + mass_rate(openings) * speed
    carried = sum(opening.outflow * (speed - opening.speed) for opening in openings)
    forces = external + sum(pressure_force(opening, ambient) for opening in openings)
    return gained + carried - forces


def thrust(openings: Sequence[Opening], ambient: Expr) -> Expr:
    """The force that makes the balance read as Newton's law, mass times acceleration."""
    mass, speed = Symbol("mass"), Symbol("speed")
    balance = momentum_balance(mass, speed, openings, ambient, S.Zero)
    # The vehicle's own speed cancels, so any value will do for it.
    assert cancel(balance.diff(speed)) == 0
    return -balance.subs({rate(speed): 0, speed: 0})


def pitch_balance(mass: Expr, gyration: Expr, pitch: Symbol, openings: Sequence[Opening]) -> Expr:
    """Zero in the true motion: angular momentum gained inside, and carried out by the jets."""
    gained = gyration**2 * (mass * rate(pitch) + mass_rate(openings) * pitch)
    return gained + sum(opening.outflow * opening.arm**2 * pitch for opening in openings)


def solved_for(unknown: Symbol, balance: Expr) -> Expr:
    """The balance is linear in the unknown."""
    return -balance.subs(unknown, 0) / balance.diff(unknown)


def over_burn(time_rate: Expr, mass: Symbol, flow: Expr, start: Expr, end: Expr) -> Expr:
    """The time integral of a + b/mass, while the mass falls steadily from start to end."""
    inverse = cancel(time_rate * mass).subs(mass, 0)
    steady = cancel(time_rate - inverse / mass)
    if steady.has(mass):
        raise ValueError("The rate is not of the form a + b/mass.")
    return inverse / flow * log(start / end) + steady * (start - end) / flow
