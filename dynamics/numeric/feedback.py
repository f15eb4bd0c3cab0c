"""A loop with negative feedback, in numbers: its poles, its final errors and its stable gains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import copysign, inf
from operator import not_
from typing import Any

from flint import fmpq_poly

from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction, S, exact, roots

UNITY = RationalFunction.of([1])
REFERENCES = ("step", "ramp", "parabola")  # the one in place n has the transform 1/s^(n + 1)
Interval = tuple[float, float]  # open at both ends


@dataclass(frozen=True)
class Feedback:
    """The controller drives the plant, and is fed the reference less what the sensor reads."""

    plant: RationalFunction
    controller: RationalFunction = UNITY
    sensor: RationalFunction = UNITY

    @cached_property
    def open(self) -> RationalFunction:
        """The gain once around the loop."""
        return self.controller * self.plant * self.sensor

    @cached_property
    def closed(self) -> RationalFunction:
        """From the reference to the output. Raises ZeroDivisionError if `open` is -1."""
        return self.controller * self.plant / (UNITY + self.open)

    @cached_property
    def characteristic(self) -> Polynomial:
        """It keeps a pole that another block cancels, which can still grow inside the loop."""
        plant, controller, sensor = self.plant, self.controller, self.sensor
        below = plant.denominator * controller.denominator * sensor.denominator
        return below + plant.numerator * controller.numerator * sensor.numerator

    @cached_property
    def poles(self) -> tuple[complex, ...]:
        return roots(self.characteristic)

    @property
    def is_stable(self) -> bool:
        return bool(UNITY + self.open) and all(pole.real < 0 for pole in self.poles)

    def final_error(self, reference: str) -> float:
        """The limit of the reference less the output, if the loop is stable. It may be infinite."""
        error = (UNITY - self.closed) / S ** REFERENCES.index(reference)
        below = next(each for each in reversed(error.bottom) if each)
        return error.top[-1] / below if error.bottom[-1] else copysign(inf, error.top[-1] / below)


def routh_rows(
    coefficients: Sequence[Any], is_zero: Callable[[Any], bool] = not_
) -> list[list[Any]]:
    """Routh's array, for entries of any field. It ends early at a row that starts with zero."""
    zero = coefficients[0] - coefficients[0]
    rows = [list(coefficients[0::2]), list(coefficients[1::2])][: len(coefficients)]
    while len(rows) < len(coefficients) and not is_zero(rows[-1][0]):
        upper, lower = rows[-2], [*rows[-1], zero]
        rows.append([upper[n] - upper[0] * lower[n] / lower[0] for n in range(1, len(upper))])
    return rows


def stable_gains(coefficients: Sequence[Polynomial]) -> list[Interval]:
    """The positive gains for which all roots in s lie in the left half-plane.

    Each coefficient of a power of s, highest first, is a polynomial in the gain.
    """
    entries = [RationalFunction(each, fmpq_poly([1])) for each in coefficients]
    return of_one_sign([row[0] for row in routh_rows(entries)])


def of_one_sign(entries: Sequence[RationalFunction]) -> list[Interval]:
    """The positive gains for which these functions of the gain all have the same sign."""
    if not all(entries):
        return []
    changes = (root for each in entries for root in (*each.zeros, *each.poles))
    ends = {float(f"{root.real:.12g}") for root in changes if root.real > 0 and not root.imag}
    found = []
    for low, high in pairwise([0.0, *sorted(ends), inf]):
        gain = exact((low + high) / 2 if high < inf else 2 * low + 1)
        if len({each.numerator(gain) * each.denominator(gain) > 0 for each in entries}) == 1:
            found.append((low, high))
    return found
