"""Rational functions of s with exact coefficients, so that a repeated pole stays repeated."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpq, fmpq_poly

Polynomial = Any  # FLINT's fmpq_poly, whose coefficients start with the constant
SIMPLE_DENOMINATOR = 10_000


def exact(value: float) -> Any:
    """The fraction that a float stands for: 0.30000000000000004 is 3/10, and 0.333... is 1/3."""
    simple = Fraction(value).limit_denominator(SIMPLE_DENOMINATOR)
    if abs(simple - Fraction(value)) > 1e-15 * abs(value):
        simple = Fraction(f"{value:.13g}")
    return fmpq(simple.numerator, simple.denominator)


def coefficients(polynomial: Polynomial) -> list[float]:
    """In floating point, highest power first."""
    return [float(each) for each in reversed(polynomial.coeffs())] or [0.0]


def roots(polynomial: Polynomial) -> tuple[complex, ...]:
    """Each root as often as it occurs: slowest first, and the upper of each pair first.

    A real root has no imaginary part at all, and one on the imaginary axis has no real part.
    """
    found = []
    for ball, times in polynomial.complex_roots():
        root = complex(ball)
        real = 0.0 if abs(root.real) < 1e-13 * abs(root) else root.real
        found += [complex(real, root.imag)] * times
    return tuple(sorted(found, key=lambda root: (float(f"{abs(root):.10g}"), -root.imag)))


@dataclass(frozen=True)
class RationalFunction:
    """A transfer function or a transform in numbers: in lowest terms, with a monic denominator."""

    numerator: Polynomial
    denominator: Polynomial

    @staticmethod
    def reduced(numerator: Polynomial, denominator: Polynomial) -> "RationalFunction":
        """Raises ZeroDivisionError if the denominator is zero."""
        if denominator.is_zero():
            raise ZeroDivisionError("the denominator is zero")
        common = numerator.gcd(denominator) * denominator.leading_coefficient()
        return RationalFunction(numerator // common, denominator // common)

    @staticmethod
    def of(numerator: Iterable[float], denominator: Iterable[float] = (1,)) -> "RationalFunction":
        """From coefficients, highest power first."""
        sides = (fmpq_poly([*map(exact, side)][::-1]) for side in (numerator, denominator))
        return RationalFunction.reduced(*sides)

    def __bool__(self) -> bool:
        return not self.numerator.is_zero()

    def __neg__(self) -> "RationalFunction":
        return RationalFunction(-self.numerator, self.denominator)

    def __add__(self, other: "RationalFunction") -> "RationalFunction":
        above = self.numerator * other.denominator + other.numerator * self.denominator
        return self.reduced(above, self.denominator * other.denominator)

    def __sub__(self, other: "RationalFunction") -> "RationalFunction":
        return self + -other

    def __mul__(self, other: "RationalFunction") -> "RationalFunction":
        return self.reduced(self.numerator * other.numerator, self.denominator * other.denominator)

    def __truediv__(self, other: "RationalFunction") -> "RationalFunction":
        return self.reduced(self.numerator * other.denominator, self.denominator * other.numerator)

    def __pow__(self, power: int) -> "RationalFunction":
        base = self if power >= 0 else self.reduced(self.denominator, self.numerator)
        return RationalFunction(base.numerator ** abs(power), base.denominator ** abs(power))

    def __call__(self, s: Any) -> Any:
        """Its value at a complex number, or at each of an array."""
        return np.polyval(self.top, s) / np.polyval(self.bottom, s)

    @cached_property
    def top(self) -> list[float]:
        return coefficients(self.numerator)

    @cached_property
    def bottom(self) -> list[float]:
        return coefficients(self.denominator)

    @cached_property
    def zeros(self) -> tuple[complex, ...]:
        return roots(self.numerator) if self else ()

    @cached_property
    def poles(self) -> tuple[complex, ...]:
        return roots(self.denominator)

    @property
    def order(self) -> int:
        return int(self.denominator.degree())

    @property
    def is_stable(self) -> bool:
        return all(pole.real < 0 for pole in self.poles)


S = RationalFunction.of([1, 0])
