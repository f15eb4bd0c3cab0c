"""Where a system rests."""

from functools import lru_cache

from sympy import Expr

from dashpot.dynamics.algebra import ONE, Form, restricted, solve, substituted, too_long
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, Modelled
from dashpot.dynamics.symbols import order_of
from dashpot.errors import InputError

MOST_TERMS = 400  # in a whole rest position


def equilibrium(system: Modelled, inputs: bool = True, tied: bool = False) -> dict[str, Expr]:
    """The rest position, with the inputs constant, or with them zero if `inputs` is false.

    It gives the coordinates that the equations keep; with `tied`, the others and the links' forces.
    """
    model = system.model
    resting = resting_forms(model, inputs)
    names = equations(model).coordinates
    if tied:
        names = tuple(name for name in resting if name not in model.hidden)
    return {name: model.field.sum(resting[name]) for name in names}


@lru_cache(maxsize=256)
def resting_forms(model: Model, inputs: bool) -> dict[str, Form]:
    derived = equations(model)
    alive = {ONE, *derived.coordinates, *(model.inputs if inputs else ())}
    rows = [restricted(row, alive) for row in derived.rows]
    solved, _ = solve(rows, derived.coordinates)
    loose = [name for name in derived.coordinates if name not in solved]
    if loose:
        raise InputError(
            "ask",
            f"the system has no unique equilibrium: no spring fixes {', '.join(loose)}",
            "Tie it to the ground by a spring, hold a body, or leave out this part.",
        )
    ratios = (ratio for form in solved.values() for ratio in form.values())
    if sum(len(ratio.top) + len(ratio.bottom) for ratio in ratios) > MOST_TERMS:
        raise too_long()
    return solved | {
        name: substituted(restricted(form, alive), solved)
        for name, form in derived.known.items()
        if order_of(name) == 0
    }


def check_can_rest(model: Model) -> None:
    """Coordinates can be measured from equilibrium only if springs can carry the weights."""
    derived = equations(model)
    # Ranks are the same for almost all values, and numbers keep twenty bodies quick.
    rows = [model.field.sampled(row) for row in derived.rows]
    _, left = solve(
        (restricted(row, {ONE, *derived.coordinates}) for row in rows), derived.coordinates
    )
    if any(left):
        cause = "the system has no equilibrium to measure from: no spring carries its weight"
        raise InputError("zero", cause, 'Use zero = "relaxed", or add a spring to the ground.')
