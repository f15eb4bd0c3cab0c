"""A linear model in one student's numbers: its poles, its modes and its response."""

from collections.abc import Mapping, Sequence

import numpy as np
from sympy import Expr, Symbol

from dashpot.dynamics.algebra import ONE, Form
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.modes import Mode, eigenvalues, undamped_modes, unstable
from dashpot.dynamics.numeric.response import Response, respond
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.states import full_states, state_space
from dashpot.errors import InputError

Values = Mapping[str, float]


def numbers(model: Model, rows: Sequence[Form], names: Sequence[str], values: Values) -> np.ndarray:
    """A numerical matrix of coefficients: a row for each form, and a column for each name."""
    point = model.field.point(values)
    entries = [row[name].value(point) if name in row else 0.0 for row in rows for name in names]
    matrix = np.array(entries, dtype=float).reshape(len(rows), len(names))
    if not np.isfinite(matrix).all():
        raise InputError("system", "an element has no value", "Give every element a number.")
    return matrix


def matrix_of(model: Model, order: int, values: Values) -> np.ndarray:
    """The matrix K, C or M (`order` 0, 1 or 2) of M q'' + C q' + K q = forcing, in numbers."""
    derived = equations(model)
    names = [name + "'" * order for name in derived.coordinates]
    return numbers(model, derived.rows, names, values)


def rest(model: Model, values: Values) -> dict[str, float]:
    """The steady state under the inputs that have values. Raises ValueError if it is not unique."""
    derived, inputs = equations(model), [name for name in model.inputs if name in values]
    forcing = numbers(model, derived.rows, [ONE, *inputs], values) @ [
        1,
        *map(values.__getitem__, inputs),
    ]
    found = np.linalg.solve(matrix_of(model, 0, values), -forcing)
    return dict(zip(derived.coordinates, found.tolist(), strict=True))


def poles(model: Model, values: Values, minimal: bool = True) -> tuple[complex, ...]:
    """The eigenvalues of A. If it is not `minimal`, a free drift adds a pole at zero."""
    space = state_space(model, None if minimal else full_states(model))
    return eigenvalues(numbers(model, space.rates, space.slots, values))


def modes(model: Model, values: Values) -> tuple[Mode, ...]:
    """The undamped modes, lowest frequency first. A rigid-body mode has frequency zero."""
    found = undamped_modes(matrix_of(model, 2, values), matrix_of(model, 0, values))
    if found[0].square < 0:
        raise unstable()
    return found


def simulate(
    model: Model,
    values: Values,
    signals: Mapping[str, Signal],
    end: float,
    initial: Values | None = None,
) -> Response:
    """The response from t = 0. States not in `initial`, and inputs with no signal, are zero.

    An output of the response is the name of a variable or a rate, or a sum of them in SymPy.
    """
    states = full_states(model)
    space, point = state_space(model, states), model.field.point(values)

    def factors(form: Form) -> dict[str, float]:
        return {name: factor.value(point) for name, factor in form.items()}

    def output(formula: str | Expr) -> dict[str, float]:
        return factors(space.output_form(Symbol(formula) if isinstance(formula, str) else formula))

    rates = dict(zip(space.slots, map(factors, space.rates), strict=True))
    inputs = {name: signals[name].segments(end) if name in signals else () for name in model.inputs}
    start = [(initial or {}).get(state.name, 0.0) for state in states]
    return respond(rates, inputs, start, end, output)
