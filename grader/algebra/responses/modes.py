"""A formula in t as a sum of modes c t^n e^(pt), with what rounding can have done to each c."""

import cmath
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from typing import NamedTuple

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.rounding import FIGURES, half_unit
from dashpot.notation.tree import (
    Call,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate_complex

HIGHEST_POWER = 24
# Each is a e^(kx) + b e^(-kx): here are k, a and b.
_EXPONENTIALS = {
    "sin": (1j, -0.5j, 0.5j),
    "cos": (1j, 0.5, 0.5),
    "sinh": (1, 0.5, -0.5),
    "cosh": (1, 0.5, 0.5),
}


class Mode(NamedTuple):
    pole: complex = 0
    power: int = 0


class Rounded(NamedTuple):
    value: complex = 0
    error: float = 0.0  # the most that the rounding of the typed numbers can have moved it


Modes = dict[Mode, Rounded]
CONSTANT, RAMP = Mode(), Mode(0, 1)


class NoModesError(Exception):
    """The formula is no sum of modes."""


def rounding_of(text: str) -> float:
    """Half a unit in a number's last figure. A short one counts as three figures: 2.50."""
    typed = Decimal(text)
    return min(float(half_unit(text)), 0.5 * 10.0 ** (typed.adjusted() + 1 - FIGURES)) * bool(typed)


def summed(terms: Iterable[tuple[Mode, Rounded]]) -> Modes:
    found: Modes = {}
    for mode, (value, error) in terms:
        before = found.get(mode, Rounded())
        found[mode] = Rounded(before.value + value, before.error + error)
    return found


@dataclass(frozen=True)
class Expander:
    """Expands a formula in the time since `start`, until the next of its steps."""

    values: Mapping[str, float]  # of the constants
    budget: Budget
    start: float = 0.0
    inside: float = 1.0  # a time before that next step
    angle: float = 1.0  # the size of the unit of a phase
    variable: str = "t"

    def modes(self, tree: Tree) -> Modes:
        """Raises NoModesError, or ArithmeticError."""
        self.budget.sample(1)
        match tree:
            case Number(text):
                return {CONSTANT: Rounded(float(text), rounding_of(text))}
            case Symbol(self.variable, 0):
                return {RAMP: Rounded(1)} | ({CONSTANT: Rounded(self.start)} if self.start else {})
            case Negative(operand):
                return {m: Rounded(-c.value, c.error) for m, c in self.modes(operand).items()}
            case Sum(terms):
                return summed(pair for term in terms for pair in self.modes(term).items())
            case Product(factors):
                return self._product(factors)
            case Quotient(above, below):
                return self.times(self.modes(above), inverse(self.modes(below)))
            case Power(base, exponent) if self._varies(exponent):
                return self.modes(Call("exp", Product((exponent, Call("ln", base)))))
            case Power(base, exponent) if self._varies(base):
                return self._power(self.modes(base), self._value(exponent))
            case Call(name, argument) if name in ("exp", *_EXPONENTIALS) or self._varies(tree):
                return self._call(name, argument)
        value = self._value(tree)
        return {CONSTANT: Rounded(value)}

    def times(self, left: Modes, right: Modes) -> Modes:
        self.budget.sample(len(left) * len(right))
        return summed(
            (
                Mode(m.pole + n.pole, m.power + n.power),
                Rounded(a.value * b.value, abs(a.value) * b.error + abs(b.value) * a.error),
            )
            for m, a in left.items()
            for n, b in right.items()
        )

    def line(self, tree: Tree) -> tuple[Rounded, complex]:
        """The offset and the slope of a function's argument."""
        found = self.modes(tree)
        if found.keys() - {CONSTANT, RAMP}:
            raise NoModesError
        return found.get(CONSTANT, Rounded()), found.get(RAMP, Rounded()).value

    def _varies(self, tree: Tree) -> bool:
        return Symbol(self.variable) in symbols_in(tree)

    def _value(self, tree: Tree) -> complex:
        if any(str(each) not in self.values for each in symbols_in(tree)):
            raise NoModesError
        return evaluate_complex(tree, self.values)

    def _product(self, factors: Iterable[Tree]) -> Modes:
        found = {CONSTANT: Rounded(1)}
        # Steps come first: before its step, a delayed exponential may be too large to work out.
        for factor in sorted(factors, key=lambda x: getattr(x, "function", "") != "heaviside"):
            found = found and self.times(found, self.modes(factor))
        return found

    def _power(self, base: Modes, exponent: complex) -> Modes:
        if exponent not in range(-HIGHEST_POWER, HIGHEST_POWER + 1):
            raise NoModesError
        factors = [base if exponent.real >= 0 else inverse(base)] * abs(int(exponent.real))
        return reduce(self.times, factors, {CONSTANT: Rounded(1)})

    def _call(self, name: str, argument: Tree) -> Modes:
        (offset, error), slope = self.line(argument)
        if name == "heaviside":
            is_on = (offset + slope * (self.inside - self.start)).real > 0
            return {CONSTANT: Rounded(1)} if is_on else {}
        if name == "dirac" and not (offset - slope * self.start):  # it is over by t > 0
            return {}
        if name == "exp":
            terms = [(1 + 0j, 1 + 0j)]
        elif name in _EXPONENTIALS:
            turn, forwards, backwards = _EXPONENTIALS[name]
            terms = [(turn, forwards), (-turn, backwards)]
            offset *= self.angle if turn == 1j else 1
        else:
            raise NoModesError
        sizes = [(Mode(k * slope), weight * cmath.exp(k * offset)) for k, weight in terms]
        return summed((mode, Rounded(size, abs(size) * error)) for mode, size in sizes)


def inverse(modes: Modes) -> Modes:
    if len(modes) != 1 or next(iter(modes)).power:
        raise NoModesError
    ((mode, (value, error)),) = modes.items()
    return {Mode(-mode.pole): Rounded(1 / value, error / abs(value) ** 2)}


def is_finite(modes: Modes) -> bool:
    return all(math.isfinite(abs(mode.pole) + abs(c.value)) for mode, c in modes.items())
