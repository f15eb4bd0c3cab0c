"""The balances of momentum and angular momentum for a vehicle that takes in and expels gas.

The control volume is fixed in the vehicle, and so is the mass centre C. Vectors and their rates
are in body axes at C, with x forward.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from sympy import Expr, ImmutableMatrix, S, Symbol, cancel, log

from dashpot.dynamics.symbols import rate

Vector: TypeAlias = ImmutableMatrix


def vector(name: str) -> Vector:
    return Vector([Symbol(f"{name}_{axis}") for axis in "xyz"])


ZERO, FORWARD, NO_INERTIA = Vector([0, 0, 0]), Vector([1, 0, 0]), ImmutableMatrix.zeros(3)
MASS, VELOCITY, OMEGA = Symbol("M"), vector("v"), vector("omega")


@dataclass(frozen=True)
class Port:
    """An intake or a nozzle. The gas crosses it along its normal."""

    outflow: Expr  # mass per second; negative at an intake
    speed: Expr  # outward, relative to the vehicle; negative at an intake
    pressure: Expr  # absolute
    area: Expr
    normal: Vector = -FORWARD  # outward
    position: Vector = ZERO


@dataclass(frozen=True)
class Vehicle:
    """A vehicle with steady flows. A typical mistake is a vehicle with one field edited."""

    ports: tuple[Port, ...]
    ambient: Expr = S.Zero  # the pressure on its skin
    inertia: ImmutableMatrix = NO_INERTIA
    inertia_rate: ImmutableMatrix = NO_INERTIA
    rotor: Vector = ZERO  # the angular momentum K of its contents, relative to the body
    counts_through_flow: bool = True
    cross: Callable[[Vector, Vector], Vector] = Vector.cross

    @property
    def through_flow(self) -> Vector:
        """The momentum H of its contents, relative to the body. Continuity gives it."""
        return sum((port.outflow * port.position for port in self.ports), ZERO)

    def momentum_balance(self, v: Vector, omega: Vector) -> Vector:
        """The momentum's rate of change, plus what the ports take. It equals the external force."""
        mass_rate = -sum(port.outflow for port in self.ports)
        gained = MASS * _rates(v) + mass_rate * v + self.cross(omega, self._momentum(v))
        return sum((self._taken(port, v, omega) for port in self.ports), gained)

    def angular_balance(self, v: Vector, omega: Vector) -> Vector:
        """The same for the angular momentum about C, which moves. It equals the external moment."""
        gained = self.inertia * _rates(omega) + self.inertia_rate * omega
        gained += self.cross(omega, self.inertia * omega + self.rotor)
        gained += self.cross(v, self._momentum(v))
        taken = (self.cross(port.position, self._taken(port, v, omega)) for port in self.ports)
        return sum(taken, gained)

    # What follows is read off the balances at v = 0. Any velocity would give the same, since its
    # terms cancel, but for those of M a_C.

    def force(self, omega: Vector = ZERO) -> Vector:
        """What the gas adds to M a_C. Unless the vehicle turns, that is the thrust."""
        return -self.momentum_balance(ZERO, omega)

    def moment(self, omega: Vector = ZERO) -> Vector:
        """What the gas adds to the right side of a rigid body's Euler equations."""
        rigid = Vehicle((), inertia=self.inertia, rotor=self.rotor, cross=self.cross)
        return rigid.angular_balance(ZERO, omega) - self.angular_balance(ZERO, omega)

    @property
    def damping(self) -> ImmutableMatrix:
        """The matrix D, where -D omega is the part of the moment that comes from turning."""
        return -self.moment(OMEGA).jacobian(OMEGA)

    def _momentum(self, v: Vector) -> Vector:
        return MASS * v + (self.through_flow if self.counts_through_flow else ZERO)

    def _taken(self, port: Port, v: Vector, omega: Vector) -> Vector:
        """The momentum that leaves by a port. Ambient pressure alone has no resultant."""
        gas = v + self.cross(omega, port.position) + port.speed * port.normal
        return port.outflow * gas + (port.pressure - self.ambient) * port.area * port.normal


def burning(ports: tuple[Port, ...], axial: Expr, transverse: Expr) -> Vehicle:
    """An axisymmetric rocket whose radii of gyration stay constant while its mass falls."""
    shape = ImmutableMatrix.diag(axial**2, transverse**2, transverse**2)
    flow = sum(port.outflow for port in ports)
    return Vehicle(ports, inertia=MASS * shape, inertia_rate=-flow * shape)


def mass_exponent(variable: Expr, time_rate: Expr, flow: Expr) -> Expr:
    """The n of d(ln variable) = n d(ln M), while the mass falls at the rate `flow`."""
    return cancel(time_rate / variable * MASS / -flow).expand()


def _rates(components: Vector) -> Vector:
    return components.applyfunc(lambda each: rate(each) if each.is_Symbol else S.Zero)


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
