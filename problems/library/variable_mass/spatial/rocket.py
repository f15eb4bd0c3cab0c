"""Reads the spinning rocket's equations and its rates at burnout off the same balances."""

from dataclasses import dataclass

from sympy import Expr, S, factor_terms, symbols

from dashpot.dynamics.symbols import rate
from dashpot.problems.library.variable_mass.momentum import (
    OMEGA,
    ZERO,
    Port,
    Vector,
    Vehicle,
    burning,
    mass_exponent,
    solved_for,
)
from dashpot.problems.library.variable_mass.spatial.aircraft import RATES, Formulas
from dashpot.problems.writing.bridge import to_text

Q, w, l_n, R_n, r_s, r_g, M_0, M_f = symbols("Q w l_n R_n r_s r_g M_0 M_f")


def ringed(distance: Expr = l_n, radius: Expr = R_n) -> Vehicle:
    """Four nozzles on a ring have the first and second moments of any even ring."""
    spots = ((radius, 0), (0, radius), (-radius, 0), (0, -radius))
    ports = (Port(Q / 4, w, S.Zero, S.Zero, position=Vector([-distance, *at])) for at in spots)
    return burning(tuple(ports), r_s, r_g)


@dataclass(frozen=True)
class Rocket:
    """A mistake may be made in the balance about the axis, in the other two, or in all."""

    axial: Vehicle
    transverse: Vehicle

    def rocket_equations(self) -> str:
        lines = []
        for axis, vehicle in enumerate((self.axial, self.transverse, self.transverse)):
            right = vehicle.moment(OMEGA)[axis].expand()
            left = (vehicle.angular_balance(ZERO, OMEGA)[axis] + right).expand()
            left = factor_terms(left).collect(OMEGA[axis - 1] * OMEGA[axis - 2])
            lines.append(f"{to_text(left, RATES)} = {to_text(_negated(right), RATES)}")
        return "; ".join(lines)

    def exponents(self) -> Formulas:
        """The powers of the mass to which the transverse rate and the spin are proportional."""
        spin, pitch, yaw = OMEGA
        # Half the rate of the square of Omega. The gyroscopic terms cancel in it.
        growth = pitch * _rate_of(1, self.transverse) + yaw * _rate_of(2, self.transverse)
        power = mass_exponent(pitch**2 + yaw**2, growth, Q)
        return {
            "n_t": power.collect(r_g),
            "n_s": mass_exponent(spin, _rate_of(0, self.axial), Q),
        }


def _rate_of(axis: int, vehicle: Vehicle) -> Expr:
    return solved_for(rate(OMEGA[axis]), vehicle.angular_balance(ZERO, OMEGA)[axis])


def _negated(moment: Expr) -> Expr:
    """The moment as -Q (...) omega."""
    return -Q * (moment / -Q).expand().collect(OMEGA)
