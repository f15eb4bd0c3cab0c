"""A network's formulas, as its textbooks write them."""

from collections.abc import Iterator
from functools import cached_property

from sympy import Add, Expr, S, fraction

from dashpot.dynamics.model import LINEAR, Balance, Size
from dashpot.notation.tree import Quotient, Tree, negated
from dashpot.problems.writing.bridge import product_of
from dashpot.problems.writing.equations import Writer


class NetworkWriter(Writer):
    def size(self, size: Size, arm: Expr = S.One) -> Tree:
        """A difference over a resistance is one fraction."""
        above, below = fraction(size.coefficient * arm)
        if size.law != LINEAR or len(size.argument) < 2 or below == 1:
            return super().size(size, arm)
        top = product_of([self.tree(above), self.members(size.argument)])
        return Quotient(top, self.tree(below))

    def tree(self, expression: Expr) -> Tree:
        return self._diagonal.get(expression) or super().tree(expression)

    @cached_property
    def _diagonal(self) -> dict[Expr, Tree]:
        """Each store's own entry of A, as a sum over its paths and not over one denominator."""
        alone = (each for each in self.model.balances if len(each.storage) == 1)
        return dict(entry for each in alone for entry in self._own_entry(each))

    def _own_entry(self, balance: Balance) -> Iterator[tuple[Expr, Tree]]:
        ((storage, _),), field, plain = balance.storage, self.model.field, super().tree
        paths = [
            -term.sign * term.arm * term.size.coefficient * factor
            for term in balance.terms
            for factor, variable in term.size.argument
            if term.size.law == LINEAR and variable.name == balance.coordinate
        ]
        if len(paths) > 1 and self.model.has_first_order and storage.is_Symbol:
            entry = field.expr(field.ratio(-Add(*paths) / storage))
            if all(fraction(each)[0] == 1 for each in paths):
                yield entry, negated(product_of([plain(1 / storage), plain(Add(*paths))]))
