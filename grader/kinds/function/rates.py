"""The rates of a model's states, as a function of the time and the state."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.linear import Algebra, NonlinearError
from dashpot.grader.algebra.numeric import Inputs, Row, Values, first_order, in_numbers, matrix
from dashpot.grader.key import ModelText, Names
from dashpot.grader.kinds.function.probes import Rates
from dashpot.notation.evaluation import evaluate
from dashpot.notation.tree import Tree, symbols_in


def rates_of(
    names: Names, model: ModelText, states: tuple[str, ...], inputs: Inputs
) -> tuple[Callable[[Values], Rates], bool]:
    """The rates for any values of the constants, and whether they are linear."""
    try:
        return partial(_linear, first_order(names, model, states)[1], inputs), True
    except NonlinearError:
        algebra = Algebra(names, Budget())
    residuals = [algebra.form(each).tree() for each in algebra.residuals(model.equations)]
    highest = [f"{name}'" for name in states if f"{name}'" not in states]
    varying = {str(s) for each in residuals for s in symbols_in(each) if s.name in algebra.varying}
    given = varying - {*states, *highest}
    if len(residuals) != len(highest) or {name.rstrip("'") for name in given} - {*model.inputs}:
        raise IllPosedError
    return partial(_solved, residuals, states, highest, sorted(given), inputs), False


def _linear(rows: Sequence[Row], inputs: Inputs, values: Values) -> Rates:
    numbers = in_numbers(rows, values)
    gains = matrix(numbers)
    return lambda time, state: gains @ state + inputs.forcing(numbers, time)


def _solved(
    residuals: Sequence[Tree],
    states: Sequence[str],
    highest: Sequence[str],
    given: Sequence[str],
    inputs: Inputs,
    values: Values,
) -> Rates:
    """The equations are linear in their highest derivatives, so they are solved for those."""

    def rates(time: float, state: np.ndarray) -> np.ndarray:
        point = {**values, **{name: inputs.at(name, time) for name in given}, "t": time}
        point |= dict(zip(states, state, strict=True)) | dict.fromkeys(highest, 0.0)
        try:
            level, *unit = (
                np.array([evaluate(each, point | trial) for each in residuals])
                for trial in ({}, *({name: 1.0} for name in highest))
            )
            solved = np.linalg.solve(np.column_stack(unit) - level[:, None], -level)
        except (ArithmeticError, np.linalg.LinAlgError):
            return np.full(len(states), np.nan)  # this state lies outside the model
        point |= dict(zip(highest, solved, strict=True))
        return np.array([point[f"{name}'"] for name in states])

    return rates
