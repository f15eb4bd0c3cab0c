"""A linear model in numbers: y' = A y + forcing(t)."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import IllPosedError, LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Span, expression_of
from dashpot.grader.key import ModelText, Names, Signal
from dashpot.notation.calculus import time_derivative
from dashpot.notation.evaluation import evaluate
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import TIME, Symbol, Tree, symbols_in

Values = Mapping[str, float]
Row = Mapping[Symbol, Tree]  # the coefficient of each state, by its tag, and of each input


@dataclass(frozen=True)
class Rows:
    """Linear functions of the states and the inputs."""

    gains: np.ndarray
    columns: dict[Symbol, np.ndarray]  # of each input and derivative of one, and of UNIT

    def forcing(self, inputs: "Inputs", time: float) -> np.ndarray:
        terms = [column * inputs.at(signal, time) for signal, column in self.columns.items()]
        return sum(terms, np.zeros(len(self.gains)))


class Inputs:
    """The signals of a key, as functions of time."""

    def __init__(self, names: Names, signals: Mapping[str, Signal], values: Values) -> None:
        vocabulary = names.vocabulary
        self.values = values
        self.starts, self.formulas = {}, {}
        self.parameters: frozenset[str] = frozenset()
        for name, pieces in signals.items():
            trees = [[expression_of(text, vocabulary) for text in piece] for piece in pieces]
            self.parameters |= {
                s.name for piece in trees for tree in piece for s in symbols_in(tree)
            }
            self.starts[canonical_name(name)] = [evaluate(start, values) for start, _ in trees]
            self.formulas[Symbol(canonical_name(name))] = [formula for _, formula in trees]

    @property
    def corners(self) -> list[float]:
        return sorted({start for starts in self.starts.values() for start in starts})

    def at(self, signal: Symbol, time: float) -> float:
        if signal == UNIT:
            return 1.0
        piece = bisect_right(self.starts.get(signal.name, []), time) - 1
        return (
            evaluate(self._pieces(signal)[piece], {**self.values, "t": time}) if piece >= 0 else 0.0
        )

    def is_straight(self, signal: Symbol, time: float) -> bool:
        """Whether the piece that holds this time has a constant slope."""
        piece = bisect_right(self.starts.get(signal.name, []), time) - 1
        return piece < 0 or _is_straight(self._pieces(signal)[piece])

    def _pieces(self, signal: Symbol) -> list[Tree]:
        if signal not in self.formulas:
            lower = self._pieces(Symbol(signal.name, signal.order - 1))
            self.formulas[signal] = [time_derivative(formula, ()) for formula in lower]
        return self.formulas[signal]


@lru_cache(maxsize=1024)
def _is_straight(formula: Tree) -> bool:
    return TIME not in symbols_in(time_derivative(formula, ()))


def in_numbers(rows: Sequence[Row], size: int, values: Values) -> Rows:
    gains = np.zeros((len(rows), size))
    columns: dict[Symbol, np.ndarray] = {}
    places = {Span.tag(place): place for place in range(size)}
    for height, row in enumerate(rows):
        for signal, tree in row.items():
            if signal in places:
                gains[height, places[signal]] = evaluate(tree, values)
            else:
                columns.setdefault(signal, np.zeros(len(rows)))[height] = evaluate(tree, values)
    return Rows(gains, columns)


@lru_cache(maxsize=1024)
def first_order(
    names: Names, model: ModelText, states: tuple[str, ...] = (), outputs: tuple[str, ...] = ()
) -> tuple[tuple[str, ...], tuple[Row, ...], tuple[Row, ...]]:
    """The states (by default the model's own), their rates, and the outputs, all in symbols.

    Students' keys differ in their numbers but share this, so it is not kept on any of them.
    """
    algebra = Algebra(names, Budget())
    dynamics = LinearSystem.of_model(algebra, model)
    states = states or tuple(sorted(map(str, dynamics.states)))
    forms = [algebra.linear(algebra.tree_of(state)) for state in states]
    span = Span(algebra, [dynamics.reduce(form) for form in forms], dynamics.is_given)
    asked = [*map(algebra.rate, forms), *(algebra.linear(algebra.tree_of(y)) for y in outputs)]
    expressed = [span.express(dynamics.reduce(form)) for form in asked]
    if span.dependent or not dynamics.consistent or any(map(span.unexplained, expressed)):
        raise IllPosedError
    trees = ({signal: value.tree() for signal, value in form.items()} for form in expressed)
    rows = tuple(map(MappingProxyType, trees))
    return states, rows[: len(states)], rows[len(states) :]
