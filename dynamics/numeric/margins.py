"""The gain and phase margins of a loop. Its crossovers are exact roots, so none is missed."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq_poly

from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction, roots

_X = fmpq_poly([0, 1])  # the square of the frequency


class Crossover(NamedTuple):
    frequency: float  # rad/s
    margin: float  # a ratio where the phase crosses, and radians where the gain does


@dataclass(frozen=True)
class Margins:
    """The crossovers of a loop, each kind with the margin that is nearest to none first."""

    phase_crossovers: tuple[Crossover, ...]
    gain_crossovers: tuple[Crossover, ...]

    @property
    def gain(self) -> float:
        return self.phase_crossovers[0].margin if self.phase_crossovers else math.inf

    @property
    def phase(self) -> float:
        return self.gain_crossovers[0].margin if self.gain_crossovers else math.inf


def margins(loop: RationalFunction) -> Margins:
    """A phase margin lies above -pi, and at most at pi."""
    is_one, is_real = crossover_polynomials(loop)
    at_one = _frequencies(is_one)
    # A loop without damping is real at every frequency, and is nearest to -1 where its gain is 1.
    at_real = at_one if is_real.is_zero() else _frequencies(is_real)
    real = {each: complex(loop(1j * each)).real for each in at_real}
    if loop.bottom[-1]:
        real[0.0] = loop.top[-1] / loop.bottom[-1]
    if len(loop.top) == len(loop.bottom):
        real[math.inf] = loop.top[0]
    gains = [Crossover(each, -1 / value) for each, value in real.items() if value < 0]
    phases = [Crossover(each, _above_half_turn(complex(loop(1j * each)))) for each in at_one]
    return Margins(
        tuple(sorted(gains, key=lambda each: (round(abs(math.log(each.margin)), 9), each))),
        tuple(sorted(phases, key=lambda each: (round(abs(each.margin), 9), -each.margin))),
    )


def crossover_polynomials(loop: RationalFunction) -> tuple[Polynomial, Polynomial]:
    """Those in omega^2 that are zero where the gain is 1, and where the loop is real."""
    (a, b), (c, d) = _on_axis(loop.numerator), _on_axis(loop.denominator)
    above, below = a * a + _X * b * b, c * c + _X * d * d
    is_real = b * c - a * d
    # At a pole or a zero on the axis the phase jumps, and crosses nothing.
    while not is_real.is_zero() and (common := is_real.gcd(above * below)).degree() > 0:
        is_real //= common
    return below - above, is_real


def _on_axis(polynomial: Polynomial) -> tuple[Polynomial, Polynomial]:
    """At s = i omega a polynomial is a + i omega b, with a and b in omega^2."""
    signed = [each * (-1) ** (power // 2) for power, each in enumerate(polynomial.coeffs())]
    return fmpq_poly(signed[::2]), fmpq_poly(signed[1::2])


def _frequencies(polynomial: Polynomial) -> list[float]:
    squares = roots(polynomial) if polynomial.degree() > 0 else ()
    return sorted({math.sqrt(each.real) for each in squares if not each.imag and each.real > 0})


def _above_half_turn(value: complex) -> float:
    angle = cmath.phase(-value)
    return 0.0 if abs(angle) < 1e-12 else math.pi if angle < 1e-12 - math.pi else angle
