"""Transfer functions and the characteristic polynomial, in symbols."""

from dataclasses import dataclass
from functools import lru_cache
from math import gcd, lcm
from typing import Any

from sympy import Add, Expr, Symbol

from dashpot.dynamics.algebra import Field, Form, Ratio, combined, solve, substituted
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, Modelled
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.symbols import LAPLACE, base_name, order_of
from dashpot.errors import InputError, suggest


@dataclass(frozen=True)
class TransferFunction:
    """Coefficients run from the highest power of s down. Common factors are cancelled."""

    numerator: tuple[Expr, ...]
    denominator: tuple[Expr, ...]

    @property
    def expr(self) -> Expr:
        return polynomial(self.numerator) / polynomial(self.denominator)


def polynomial(coefficients: tuple[Expr, ...]) -> Expr:
    return Add(*(each * LAPLACE**power for power, each in enumerate(reversed(coefficients))))


def transfer_function(system: Modelled, output: Expr | str, input: str) -> TransferFunction:
    """From rest, with the other inputs and the weights left out."""
    model = system.model
    if input not in model.inputs:
        cure = suggest(input, model.inputs) if model.inputs else "Add a force, or drive a body."
        raise InputError("ask", f"there is no input named {input!r}", cure)
    if LAPLACE.name in (*model.constants, *model.coordinates, *model.inputs):
        cause = "s is the Laplace variable, so it cannot also be a symbol of the system"
        raise InputError("system", cause, "Rename it.")
    field = model.field
    form = field.form(Symbol(output) if isinstance(output, str) else output)
    wanted = _transformed(substituted(form, equations(model).known), model, input)
    ratio = substituted(wanted, _responses(model, input)).get(input, field.zero)
    return TransferFunction(*_coefficients(field, ratio.bottom, ratio.top)[::-1])


def _transformed(form: Form, model: Model, input: str) -> Form:
    field = model.field
    powers = [field.one, field.laplace, field.laplace * field.laplace]
    return combined(
        (powers[order_of(name)], {base_name(name): factor})
        for name, factor in form.items()
        if base_name(name) in (input, *model.coordinates)
    )


@lru_cache(maxsize=64)
def _responses(model: Model, input: str) -> dict[str, Form]:
    derived = equations(model)
    solved, _ = solve(
        (_transformed(row, model, input) for row in derived.rows), derived.coordinates
    )
    if len(solved) < len(derived.coordinates):
        raise InputError("ask", "the equations do not determine the motion", "Check the system.")
    return solved


def characteristic(system: Modelled, minimal: bool = True) -> tuple[Expr, ...]:
    """The coefficients of det(sI - A), cleared of fractions."""
    space = state_space(system, None if minimal else full_states(system))
    field = space.model.field
    rows = [
        combined([(field.laplace, {slot: field.one}), (-field.one, rate)])
        for slot, rate in zip(space.slots, space.rates, strict=True)
    ]
    determinant = field.one
    for index, slot in enumerate(space.slots):
        # The diagonal holds the highest power of s, so it is never zero.
        determinant *= rows[index][slot]
        step, _ = solve([rows[index]], [slot])
        rows[index + 1 :] = [substituted(row, step) for row in rows[index + 1 :]]
    return _coefficients(field, determinant.top)[0]


def _coefficients(field: Field, *polynomials: Any) -> list[tuple[Expr, ...]]:
    """Scaled together to whole numbers, with the first one's leading coefficient positive."""
    numbers = [number for each in polynomials for number in each.coeffs()]
    scale = field.number(
        lcm(*(int(each.q) for each in numbers)), gcd(*(int(each.p) for each in numbers))
    )
    split = [_by_power(each) for each in polynomials]
    if split[0][0].leading_coefficient() < 0:
        scale = -scale
    one = field.one.top
    return [tuple(field.expr(scale * Ratio(each, one)) for each in powers) for powers in split]


def _by_power(polynomial: Any) -> list[Any]:
    terms: list[dict[Any, Any]] = [{} for _ in range(max(int(polynomial.degrees()[-1]), 0) + 1)]
    for powers, number in polynomial.terms():
        terms[int(powers[-1])][(*powers[:-1], 0)] = number
    return [polynomial.context().from_dict(each) for each in reversed(terms)]
