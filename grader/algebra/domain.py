"""The admissible values of a part's symbols: their signs, their ranges and their relations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dashpot.notation.calculus import time_derivative
from dashpot.notation.tree import Symbol, Tree


@dataclass(frozen=True)
class Domain:
    varying: frozenset[str] = frozenset()
    positive: frozenset[str] = frozenset()
    ranges: Mapping[str, tuple[Tree | None, Tree | None]] = field(default_factory=dict)
    # A definition may use the symbols that are defined after it, but none defined before.
    definitions: Mapping[Symbol, Tree] = field(default_factory=dict)
    # The definitions that also fix the higher derivatives of their symbols.
    differentiated: Mapping[str, tuple[Symbol, Tree]] = field(default_factory=dict)

    def is_positive(self, symbol: Symbol) -> bool:
        return not symbol.order and symbol.name in self.positive

    def moves(self, symbol: Symbol) -> bool:
        return symbol.name in self.varying or symbol.name == "t"

    def definition(self, symbol: Symbol) -> Tree | None:
        if symbol in self.definitions:
            return self.definitions[symbol]
        if symbol.name not in self.differentiated:
            return None
        lowest, tree = self.differentiated[symbol.name]
        for _ in range(symbol.order - lowest.order):
            tree = time_derivative(tree, self.varying)
        return tree if symbol.order > lowest.order else None

    def defining(self, definitions: Mapping[Symbol, Tree]) -> "Domain":
        return replace(self, definitions={**self.definitions, **definitions})

    def differentiating(self, symbol: Symbol, tree: Tree) -> "Domain":
        return replace(self, differentiated={symbol.name: (symbol, tree), **self.differentiated})
