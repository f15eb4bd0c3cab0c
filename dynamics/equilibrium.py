"""The steady state of a linear model."""

from sympy import Expr

from dashpot.dynamics.algebra import ONE, Form, restricted, solve, substituted, too_long
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, kept_on_model
from dashpot.dynamics.symbols import order_of

MOST_TERMS = 400  # in a whole steady state


def steady_state(model: Model, inputs: bool = True) -> dict[str, Expr]:
    """The steady value of each named variable. The inputs are constant, or zero if not `inputs`."""
    forms = steady_forms(model, inputs)
    return {name: model.field.sum(form) for name, form in forms.items() if name in model.variables}


@kept_on_model
def steady_forms(model: Model, inputs: bool) -> dict[str, Form]:
    derived = equations(model)
    alive = {ONE, *derived.coordinates, *(model.inputs if inputs else ())}
    solved, _ = solve([restricted(row, alive) for row in derived.rows], derived.coordinates)
    if loose := [name for name in derived.coordinates if name not in solved]:
        raise model.fault("drifting", "ask", ", ".join(loose))
    ratios = (ratio for form in solved.values() for ratio in form.values())
    if sum(len(ratio.numerator) + len(ratio.denominator) for ratio in ratios) > MOST_TERMS:
        raise too_long()
    return solved | {
        name: substituted(restricted(form, alive), solved)
        for name, form in derived.known.items()
        if order_of(name) == 0
    }


def can_rest(model: Model) -> bool:
    """Whether there is any steady state with the inputs at zero."""
    derived = equations(model)
    # Ranks are the same for almost all values, and numbers keep a large model quick.
    rows = [model.field.sampled(row) for row in derived.rows]
    alive = {ONE, *derived.coordinates}
    return not any(solve((restricted(row, alive) for row in rows), derived.coordinates)[1])
