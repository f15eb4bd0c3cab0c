"""The values of formulas at a few sample points, by which hundreds of them are compared quickly."""

import numpy as np

from dashpot.grader.algebra.balls import seeded
from dashpot.grader.algebra.domain import Domain
from dashpot.notation.tree import Negative, Product, Quotient, Sum, Tree, symbol
from dashpot.notation.values.evaluation import evaluate

_POINTS = 6


class _Point(dict[str, float]):
    def __init__(self, domain: Domain, index: int, holds_constants: bool) -> None:
        self.domain, self.index, self.holds_constants = domain, index, holds_constants

    def __missing__(self, name: str) -> float:
        if definition := self.domain.definition(symbol(name)):
            self[name] = evaluate(definition, self)
        else:
            is_held = self.holds_constants and symbol(name).name not in self.domain.varying
            self[name] = 0.3 + 1.1 * seeded(name, 0 if is_held else self.index)[0]
        return self[name]


class Samples:
    """Gives a formula's values, with NaN where it has none.

    With `holds_constants` only the functions of time differ from point to point. Two equations
    that differ by a constant factor then have proportional values.
    """

    def __init__(self, domain: Domain, holds_constants: bool) -> None:
        self.domain = domain
        self._points = [_Point(domain, n, holds_constants) for n in range(1, _POINTS + 1)]
        # By identity, since an edited formula shares most of its nodes with the original.
        self._known: dict[int, tuple[Tree, np.ndarray]] = {}

    def of(self, tree: Tree) -> np.ndarray:
        if id(tree) not in self._known:
            self._known[id(tree)] = tree, self._values(tree)
        return self._known[id(tree)][1]

    def _values(self, tree: Tree) -> np.ndarray:
        if isinstance(tree, Sum | Product):
            parts = tree.terms if isinstance(tree, Sum) else tree.factors
            total = self.of(parts[0])
            for part in parts[1:]:
                total = total + self.of(part) if isinstance(tree, Sum) else total * self.of(part)
            return total
        if isinstance(tree, Negative):
            return -self.of(tree.operand)
        if isinstance(tree, Quotient):
            return self.of(tree.numerator) / self.of(tree.denominator)
        return np.array([_value(tree, point) for point in self._points])


def _value(tree: Tree, point: _Point) -> float:
    try:
        return evaluate(tree, point)
    except ArithmeticError:
        return np.nan


def gap(first: np.ndarray, second: np.ndarray, any_scale: bool = False) -> float:
    """How far two formulas are apart, from 0 to about 1. Infinite if that cannot be told."""
    both = np.isfinite(first + second)
    if not both.all():
        first, second = first[both], second[both]
    size = float(np.sqrt(second @ second))
    if len(first) < _POINTS // 2 or not size or not first.any():
        return np.inf
    left = (first * (first @ second) / (first @ first) if any_scale else first) - second
    return float(np.sqrt(left @ left)) / size
