"""Evaluate trees at seeded points in ball (interval) arithmetic, so rounding cannot fake a gap."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from typing import Any

from flint import acb, arb, ctx

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.notation.calculus import time_derivative
from dashpot.notation.tables.spellings import CIRCULAR
from dashpot.notation.tree import (
    Call,
    Constant,
    Derivative,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
    is_complex,
    is_imaginary,
    rebuild,
    walk,
)
from dashpot.notation.values.evaluation import RECIPROCALS

Ball = Any  # python-flint's arb or acb

BITS = 320
_LARGEST_RATE = 2_000  # nodes
_LARGEST = arb(2) ** 2**20  # a function of anything larger could take unbounded time
_LARGEST_ANGLE = arb(2) ** 44  # the points have 48 bits, so sin(2^60 pi x) is zero at them all


def precision(bits: int = BITS) -> Any:
    """A context in which balls are computed to this many bits."""
    return ctx.workprec(bits)


@lru_cache(maxsize=65_536)
def seeded(name: str, index: int) -> tuple[float, float]:
    """Two pseudo-random numbers from 0 to 1, the same for the same name and index."""
    digest = blake2b(f"{name} {index}".encode(), digest_size=12).digest()
    return (int.from_bytes(digest[:6]) + 0.5) / 2**48, int.from_bytes(digest[6:]) / 2**48


def without_rates(tree: Tree, domain: Domain, budget: Budget) -> Tree:
    """The tree with each d/dt(...) worked out. The growth in size is charged to the budget."""
    if not isinstance(tree, Derivative):
        return rebuild(tree, lambda child: without_rates(child, domain, budget))
    rate = time_derivative(without_rates(tree.operand, domain, budget), domain.varying)
    size = sum(1 for _ in islice(walk(rate), _LARGEST_RATE))
    budget.sample(size)
    budget.require(size < _LARGEST_RATE)
    return rate


class Point:
    """A sample point. A symbol gets its value when first needed, of a size within 2^±`spread`."""

    def __init__(
        self,
        domain: Domain,
        budget: Budget,
        index: int = 0,
        spread: int = 2,
        fixed: Mapping[Symbol, Ball] | None = None,
    ) -> None:
        self.domain, self.budget, self.index, self.spread = domain, budget, index, spread
        self.free: dict[Symbol, Ball] = dict(fixed or {})
        self.derived: dict[Symbol, Ball] = {}
        self.admissible = True  # no symbol that was derived so far breaks its sign

    def moved(self, values: Mapping[Symbol, Ball]) -> "Point":
        return Point(self.domain, self.budget, self.index, self.spread, {**self.free, **values})

    def real(self, tree: Tree) -> Ball:
        """The tree's real value. It is not finite unless every step is real."""
        return self._value(tree, arb)

    def complex(self, tree: Tree) -> Ball:
        """The tree's complex value, with principal roots and logarithms."""
        return self._value(tree, acb)

    def value(self, tree: Tree) -> Ball:
        value = self.real(tree)
        return value if value.is_finite() else self.complex(tree)

    def symbol(self, symbol: Symbol) -> Ball:
        if (value := self.free.get(symbol)) is not None:
            return value
        if symbol not in self.derived:
            definition = self.domain.definition(symbol)
            if definition is None:
                return self._draw(symbol)
            self.derived[symbol] = arb.nan()  # for a definition that comes back to itself
            value = self.derived[symbol] = self.real(definition)
            if not value.is_finite() and is_complex(*self.domain.definitions.values()):
                self.derived[symbol] = self.complex(definition)
            if self.domain.is_positive(symbol) and not value > 0:
                self.admissible = False
        return self.derived[symbol]

    def _draw(self, symbol: Symbol) -> Ball:
        share, side = seeded(str(symbol), self.index)
        octave = int(side * 4 * self.spread)
        size = arb((1 + share) * 2.0 ** (octave // 2 - self.spread))
        value = size if octave % 2 or self.domain.is_positive(symbol) else -size
        self.free[symbol] = value
        if not symbol.order and symbol.name in self.domain.ranges:
            low, high = (self._end(end) for end in self.domain.ranges[symbol.name])
            if low is None and self.domain.is_positive(symbol):
                low = arb(0)
            if low is not None and high is not None:
                value = low + (high - low) * (share if self.spread <= 2 else size / (1 + size))
            elif low is not None or high is not None:
                value = high - size if low is None else low + size
            self.free[symbol] = value
        return value

    def _end(self, end: Tree | None) -> Ball:
        return None if end is None else self.real(end)

    def _value(self, tree: Tree, field: Any) -> Ball:
        self.budget.sample(1)
        if type(tree) is Symbol:
            value = self.free.get(tree)
            value = self.symbol(tree) if value is None else value
            return acb(value) if field is acb else arb.nan() if type(value) is acb else value
        if type(tree) is Product:
            product = self._value(tree.factors[0], field)
            for factor in tree.factors[1:]:
                product = product * self._value(factor, field)
            return product
        if type(tree) is Sum:
            return sum([self._value(term, field) for term in tree.terms])
        if type(tree) is Number:
            return field(int(tree.text) if len(tree.text) == 1 else arb(tree.text))
        if type(tree) is Negative:
            return -self._value(tree.operand, field)
        if type(tree) is Quotient:
            return self._value(tree.numerator, field) / self._value(tree.denominator, field)
        if type(tree) is Power:
            base, exponent = self._value(tree.base, field), self._value(tree.exponent, field)
            return self._power(base, exponent, field)
        if type(tree) is Call:
            self.budget.sample(ctx.prec // 64)
            if tree.function == "atan2":
                return field(arb.atan2(*map(self.real, children(tree.argument))))
            return _call(tree.function, self._value(tree.argument, field), field)
        if type(tree) is Derivative:
            return self._value(without_rates(tree, self.domain, self.budget), field)
        if type(tree) is not Constant:
            raise TypeError(tree)
        if is_imaginary(tree):
            return acb(0, 1) if field is acb else arb.nan()
        return field(arb.pi() if tree.name == "pi" else arb.pi() / 180)

    def _power(self, base: Ball, exponent: Ball, field: Any) -> Ball:
        if not abs(exponent) < _LARGEST_ANGLE or not abs(base) < _LARGEST:
            return field(arb.nan())
        self.budget.sample(1 if exponent.is_exact() and abs(exponent) < 9 else ctx.prec // 32)
        return base**exponent


def _call(function: str, argument: Ball, field: Any) -> Ball:
    if not abs(argument) < (_LARGEST_ANGLE if function in CIRCULAR else _LARGEST):
        return field(arb.nan())
    if field is acb and not abs(argument.imag) < _LARGEST_ANGLE:
        return acb(arb.nan())
    if function[1:] in RECIPROCALS:
        return _call("a" + RECIPROCALS[function[1:]], 1 / argument, field)
    if function == "abs":
        return field(abs(argument))
    if function in ("sign", "heaviside"):
        return argument.sgn() if function == "sign" else (argument.sgn() + 1) / 2
    if function == "dirac":
        # A stand-in that scales and turns as an impulse does, and that no other formula gives.
        return field(arb.const_catalan() / abs(argument))
    if function in ("ln", "log10"):
        return argument.log() if function == "ln" else argument.log() / arb(10).log()
    return getattr(argument, function)()


def is_nonzero(ball: Ball) -> bool:
    return bool(ball.is_finite() and not ball.contains(0))


def shown(ball: Ball) -> str:
    if isinstance(ball, acb):
        if not is_nonzero(ball.imag):
            return shown(ball.real)
        return f"{shown(ball.real)} {'-+'[bool(ball.imag > 0)]} {shown(abs(ball.imag))}i"
    if not is_nonzero(ball):
        return "0" if ball.is_finite() else "undefined"
    return f"{float(ball):.6g}" if 1e-300 < abs(float(ball)) < 1e300 else ball.str(6, radius=False)
