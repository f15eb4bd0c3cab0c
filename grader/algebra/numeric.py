"""A linear model in numbers: y' = A y + forcing(t)."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from dashpot.dynamics.numeric.response import Segment
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import IllPosedError, LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear, Span, expression_of
from dashpot.grader.key import ModelText, Names, Signal
from dashpot.notation.calculus import time_derivative
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import Symbol, Tree, symbols_in
from dashpot.notation.values.evaluation import evaluate

Values = Mapping[str, float]
Row = Mapping[Symbol, Tree]  # the coefficient of each state, by its tag, and of each input


class Inputs:
    """The signals of a key, as functions of time."""

    def __init__(self, names: Names, signals: Mapping[str, Signal], values: Values) -> None:
        vocabulary = names.vocabulary
        self.values = values
        self.starts, self.formulas = {}, {}
        self._segments: dict[str, list[Segment]] = {}
        self.parameters: frozenset[str] = frozenset()
        for name, pieces in signals.items():
            trees = [[expression_of(text, vocabulary) for text in piece] for piece in pieces]
            self.parameters |= {s.name for piece in trees for s in symbols_in(*piece)}
            self.starts[canonical_name(name)] = [evaluate(start, values) for start, _ in trees]
            self.formulas[canonical_name(name)] = [formula for _, formula in trees]

    @property
    def corners(self) -> list[float]:
        return sorted({start for starts in self.starts.values() for start in starts})

    def at(self, signal: str, time: float) -> float:
        """The value of an input, of a rate such as u', or of the constant 1."""
        name = signal.rstrip("'")
        if name not in self.starts or (piece := bisect_right(self.starts[name], time) - 1) < 0:
            return float(signal == str(UNIT))
        return evaluate(self._pieces(signal)[piece], {**self.values, "t": time})

    def forcing(self, rows: Sequence[Values], time: float) -> np.ndarray:
        """What the inputs add to each row."""
        given = [[name for name in row if not name.startswith("#")] for row in rows]
        at = {name: self.at(name, time) for names in given for name in names}
        return np.array(
            [sum(row[n] * at[n] for n in names) for row, names in zip(rows, given, strict=True)],
            float,
        )

    def segments(self, name: str) -> list[Segment]:
        """Each piece as a line plus a sinusoid, which its derivatives at its start determine."""
        if name not in self._segments:
            self._segments[name] = [self._segment(name, at) for at in self.starts.get(name, ())]
        return self._segments[name]

    def _segment(self, name: str, start: float) -> Segment:
        value, rate, *higher = (self.at(name + "'" * order, start) for order in range(6))
        if not (size := higher[0] ** 2 + higher[1] ** 2):
            return Segment(start, value - rate * start, rate)
        square = -(higher[0] * higher[2] + higher[1] * higher[3]) / size
        frequency, wave, wave_rate = math.sqrt(square), -higher[0] / square, -higher[1] / square
        turned = complex(wave, -wave_rate / frequency) * cmath.exp(-1j * frequency * start)
        slope = rate - wave_rate
        return Segment(
            start, value - wave - slope * start, slope, -turned.imag, turned.real, frequency
        )

    def _pieces(self, signal: str) -> list[Tree]:
        if signal not in self.formulas:
            self.formulas[signal] = [
                time_derivative(each, ()) for each in self._pieces(signal[:-1])
            ]
        return self.formulas[signal]


def in_numbers(rows: Sequence[Row], values: Values) -> list[dict[str, float]]:
    return [{str(signal): evaluate(tree, values) for signal, tree in row.items()} for row in rows]


def matrix(rows: Sequence[Values], names: Sequence[str] = (), count: int = 0) -> np.ndarray:
    """The factors of these names, or else of the states, of which there is one a row by default."""
    names = names or [str(Span.tag(place)) for place in range(count or len(rows))]
    return np.array([[row.get(name, 0.0) for name in names] for row in rows]).reshape(
        len(rows), len(names)
    )


@lru_cache(maxsize=1024)
def equation_rows(names: Names, model: ModelText) -> tuple[tuple[str, ...], tuple[Row, ...]]:
    """The coordinates, and the equations and constraints as they are written."""
    system = LinearSystem.of_model(Algebra(names, Budget()), model)
    unknown = {
        signal.name for row in system.equations for signal in row if not system.is_given(signal)
    }
    return tuple(sorted(unknown)), _rows(system.equations)


def _rows(forms: Sequence[Linear]) -> tuple[Row, ...]:
    return tuple(MappingProxyType({n: value.tree() for n, value in form.items()}) for form in forms)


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
    rows = _rows(expressed)
    return states, rows[: len(states)], rows[len(states) :]
