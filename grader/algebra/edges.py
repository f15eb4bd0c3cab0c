"""Where an inequality holds, as a condition on one symbol.

That symbol runs along the real line, while the others have sample values. The roots of the bounds'
factors cut that line into pieces, on each of which an inequality either holds or does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from flint import acb, acb_poly, arb

from dashpot.grader.algebra.balls import Ball, Point
from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.algebra.ring import Polynomial
from dashpot.grader.algebra.space import Space
from dashpot.notation.special.inequalities import Bound, Region
from dashpot.notation.tree import Call, Symbol, Tree, subtract, walk

_MOST_DEGREE = 12
SAME = arb(2) ** -120  # relative

Factor = Sequence[Tree]  # the coefficients of a polynomial in the symbol, from the constant up


@dataclass(frozen=True)
class Edge:
    """A place on the line at which an inequality starts or stops holding."""

    at: Ball
    before: bool
    there: bool
    after: bool


class Line:
    """An inequality as a condition on one symbol. Raises OverBudgetError if it is not algebraic."""

    def __init__(self, space: Space, region: Region, symbol: Symbol) -> None:
        self.space, self.region, self.symbol = space, region, symbol
        self.factors: dict[str, Factor] = {}
        sides = [subtract(bound.high, bound.low) for bound in region.bounds]
        # What cancels in the normal form still has no value at its own zeros.
        insides = [getattr(node, "denominator", None) for node in walk(*sides)]
        for tree in (*sides, *filter(None, insides)):
            self._add(tree)

    def _add(self, tree: Tree) -> None:
        for part in self.space.form(tree).pair:
            if not part.is_zero():
                self._add_roots(part)

    def _add_roots(self, polynomial: Polynomial) -> None:
        ring = self.space.ring
        for factor, _ in ring.factors(polynomial)[1]:
            atoms = [atom for atom in ring.atoms_of(factor) if self.symbol in atom.symbols]
            atom = atoms[-1] if atoms else None  # the newest, which no other has inside it
            if atom is None:
                continue
            if atom.tree == self.symbol:
                self.factors[str(factor)] = self._coefficients(factor, atom.variable)
                continue
            squared = any(variable == atom.variable for variable, _ in ring.relations)
            if not (isinstance(atom.tree, Call) and squared and atom.tree.function != "cos"):
                raise OverBudgetError
            self._add(atom.tree.argument)
            free = ring.multiply(factor, 2 * factor.subs({atom.variable: 0}) - factor)
            if not free.is_zero():  # as it is for |x| - x, whose zeros end where x is zero
                self._add_roots(free)

    def _coefficients(self, factor: Polynomial, variable: int) -> Factor:
        self.space.budget.require(factor.degrees()[variable] <= _MOST_DEGREE)
        coefficients = []
        while not factor.is_zero():
            coefficients.append(self.space.ring.tree(factor.subs({variable: 0})))
            factor = factor.derivative(variable) / len(coefficients)
        return coefficients

    def edges(self, point: Point, ends: tuple[Ball, Ball]) -> tuple[bool, list[Edge]]:
        """Whether it holds at the start of the symbol's range, and its edges from there on."""
        low, high = ends
        roots = sorted(
            (root for factor in self.factors.values() for root in self._roots(factor, point)),
            key=lambda root: root.mid(),
        )
        cuts = [root for root in roots if is_below(low, root) and is_below(root, high)]
        cuts = cuts[:1] + [root for last, root in pairwise(cuts) if is_below(last, root)]
        holds = [self.holds(point, between(*pair)) for pair in pairwise([low, *cuts, high])]
        edges = [
            Edge(cut, holds[place], self.holds(point, cut), holds[place + 1])
            for place, cut in enumerate(cuts)
        ]
        return holds[0], [edge for edge in edges if len({edge.before, edge.there, edge.after}) > 1]

    def _roots(self, factor: Factor, point: Point) -> list[Ball]:
        values = [point.real(tree) for tree in factor]
        self.space.budget.sample(20 * len(values) ** 2)
        if not all(value.is_finite() for value in values):
            return []
        if values[-1].contains(0):
            raise OverBudgetError
        if len(values) == 2:
            return [-values[0] / values[1]]
        try:
            roots = acb_poly([acb(value) for value in values]).roots(tol=None, maxprec=1024)
        except ValueError:  # they could not be told apart
            raise OverBudgetError from None
        return [_refined(root.real, values) for root in roots if root.imag.contains(0)]

    def holds(self, point: Point, value: Ball) -> bool:
        return allows(self.region, point.moved({self.symbol: value}))


def _refined(root: Ball, coefficients: list[Ball]) -> Ball:
    """The root by Newton's method, in a ball that is narrow but sure to hold it."""
    polynomial = acb_poly([acb(value) for value in coefficients])
    slope = polynomial.derivative()
    for _ in range(10):
        step = (polynomial(root.mid()) / slope(root.mid())).real
        root = root.mid() - step
    return root + arb(0, (abs(step) + abs(root) * arb(2) ** -280).upper())


def allows(region: Region, point: Point) -> bool:
    return any(all(_holds(bound, point) for bound in case) for case in region.cases)


def _holds(bound: Bound, point: Point) -> bool:
    gap = point.value(subtract(bound.high, bound.low))
    if not gap.is_finite() or not gap.imag.contains(0):
        return False
    return bool(gap.real > 0) or (not bound.strict and gap.real.contains(0))


def is_below(first: Ball | None, second: Ball | None) -> bool:
    if first is None or second is None:
        return True
    return bool(second - first > SAME * (abs(first) + abs(second)))


def between(low: Ball | None, high: Ball | None) -> Ball:
    if low is None:
        return arb(1) if high is None else high - abs(high) / 8 - 1
    return low + abs(low) / 8 + 1 if high is None else (low + high) / 2
