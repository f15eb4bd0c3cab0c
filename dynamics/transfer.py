"""Transfer functions, the characteristic polynomial and the matrices M, C and K, in symbols."""

from collections.abc import Collection, Mapping
from math import gcd, lcm, prod
from typing import Any

from flint import fmpq_poly
from sympy import Add, Expr, ImmutableMatrix, Rational

from dashpot.dynamics.algebra import Field, Form, Ratio, combined, solve, substituted
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, kept_on_model
from dashpot.dynamics.numeric.rational import RationalFunction, exact
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.symbols import LAPLACE, base_name, order_of
from dashpot.errors import InputError

Values = Mapping[str, float]


def transfer_function(model: Model, output: Expr, input: str) -> list[tuple[Expr, ...]]:
    """The numerator's and the denominator's coefficients, highest power first, in lowest terms."""
    ratio = _transfer(model, output, input)
    return cleared(model.field, ratio.denominator, ratio.numerator)[::-1]


@kept_on_model
def _transfer(model: Model, output: Expr, input: str) -> Ratio:
    field = model.field
    wanted = transformed(substituted(field.form(output), equations(model).known), model, (input,))
    return substituted(wanted, responses(model, (input,))).get(input, field.zero)


def transfer_in_numbers(model: Model, output: Expr, input: str, values: Values) -> RationalFunction:
    return in_numbers(_transfer(model, output, input), model.field, values)


def in_numbers(ratio: Ratio, field: Field, values: Values) -> RationalFunction:
    """A ratio of the constants and s, with the values put in exactly."""
    degrees = map(max, ratio.numerator.degrees(), ratio.denominator.degrees())
    used = zip(field.point(values), degrees, strict=False)  # any other may have no value
    point = [*(exact(value) if degree > 0 else 0 for value, degree in used), 0]
    sides = (_by_power(each)[::-1] for each in (ratio.numerator, ratio.denominator))
    return RationalFunction.reduced(*(fmpq_poly([at(*point) for at in side]) for side in sides))


def transfer_ratio(model: Model, output: Expr, input: str) -> Expr:
    """The transfer function as one formula in s."""
    top, bottom = (
        Add(*(each * LAPLACE**power for power, each in enumerate(reversed(coefficients))))
        for coefficients in transfer_function(model, output, input)
    )
    return top / bottom


def is_same_ratio(first: Expr, second: Expr) -> bool:
    """Whether two ratios of polynomials are equal, as tried exactly at one generic point."""
    symbols = sorted(first.free_symbols | second.free_symbols, key=str)
    point = {each: Rational(pow(7, 40 + 13 * n, 1_000_003), 1009) for n, each in enumerate(symbols)}
    return bool(first.xreplace(point) == second.xreplace(point))


def transformed(form: Form, model: Model, inputs: Collection[str]) -> Form:
    """The form with a factor s for each derivative, and with the other inputs at zero."""
    field = model.field
    return combined(
        (prod([field.laplace] * order_of(name), start=field.one), {base_name(name): factor})
        for name, factor in form.items()
        if base_name(name) in (*inputs, *model.coordinates)
    )


@kept_on_model
def responses(model: Model, inputs: tuple[str, ...], disturbed: bool = False) -> dict[str, Form]:
    """Each coordinate's transform in those of the inputs, and of a disturbance in each equation."""
    if LAPLACE.name in (*model.constants, *model.coordinates, *model.inputs):
        cause = "s is the Laplace variable, so it cannot also be a symbol of the system"
        raise InputError("system", cause, "Rename it.")
    derived = equations(model)
    rows = [transformed(row, model, inputs) for row in derived.rows]
    if disturbed:
        rows = [row | {f"disturbance {n}": model.field.one} for n, row in enumerate(rows)]
    solved, _ = solve(rows, derived.coordinates)
    if len(solved) < len(derived.coordinates):
        raise InputError("ask", "the equations do not determine the response", "Check the system.")
    return solved


def characteristic(model: Model, minimal: bool = True) -> tuple[Expr, ...]:
    """The coefficients of det(sI - A), cleared of fractions."""
    space = state_space(model, None if minimal else full_states(model))
    field = model.field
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
    return cleared(field, determinant.numerator)[0]


def second_order(model: Model) -> tuple[Expr, ...]:
    """The coefficients a, b, c of a model whose free motion is a x'' + b x' + c x = 0."""
    coefficients = characteristic(model)
    if len(coefficients) != 3 or coefficients[2] == 0:
        cause = "only an oscillator of second order has one natural frequency and damping ratio"
        raise InputError("ask", cause, 'Ask for "modes" or "poles" instead.')
    return coefficients


def operator(model: Model, row: Form, name: str) -> list[Expr]:
    """The coefficients of a variable's derivatives in an equation, highest order first."""
    names = (name + "'" * order for order in range(model.order, -1, -1))
    return [model.field.expr(row.get(each, model.field.zero)) for each in names]


def matrices(model: Model) -> tuple[ImmutableMatrix, ...]:
    """M, C and K of M q'' + C q' + K q = forcing, after those of any higher derivatives."""
    derived, orders = equations(model), range(model.order, -1, -1)
    columns = ([name + "'" * order for name in derived.coordinates] for order in orders)
    return tuple(model.field.matrix(derived.rows, names) for names in columns)


def cleared(field: Field, *polynomials: Any) -> list[tuple[Expr, ...]]:
    """Each polynomial's coefficients in s, all scaled to integers, the very first positive.

    In a model of numbers alone, the very first is made 1 as far as decimals that end allow.
    """
    numbers = [number for each in polynomials for number in each.coeffs()]
    denominator = lcm(*(int(each.q) for each in numbers))
    scale = field.number(denominator, gcd(*(int(each.p) for each in numbers)))
    split = [_by_power(each) for each in polynomials]
    if split[0][0].leading_coefficient() < 0:
        scale = -scale
    one = field.one.numerator
    if not field.generators:
        first = int((scale.numerator * split[0][0]).leading_coefficient().p)
        scale /= field.number(gcd(first, 10 ** first.bit_length()))
    return [tuple(field.expr(scale * Ratio(each, one)) for each in powers) for powers in split]


def _by_power(polynomial: Any) -> list[Any]:
    terms: list[dict[Any, Any]] = [{} for _ in range(max(int(polynomial.degrees()[-1]), 0) + 1)]
    for powers, number in polynomial.terms():
        terms[int(powers[-1])][(*powers[:-1], 0)] = number
    return [polynomial.context().from_dict(each) for each in reversed(terms)]
