"""The one equation between an output and the inputs, by elimination with the operator d/dt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sympy import Expr, S

from dashpot.dynamics.algebra import ONE, Form, Ratio, solve, substituted
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model
from dashpot.dynamics.transfer import cleared, responses, transformed

Operator = tuple[Expr, ...]  # the coefficients of a variable's derivatives, highest first


@dataclass(frozen=True)
class InputOutput:
    """The equation: `left` applied to the output is the sum of `right` and the constant."""

    left: Operator
    right: Mapping[str, Operator]  # by input, for those that have an effect
    constant: Expr = S.Zero


def input_output(
    model: Model, output: Expr, inputs: Sequence[str], lowest: bool = True
) -> InputOutput:
    """The equation, with the other inputs at zero.

    In `lowest` order, a factor that both sides share is cancelled, as in a transfer function. If
    not, the equation holds from any start.
    """
    field, one = model.field, model.field.one.numerator
    # Each equation gets a disturbance, which brings out the free motions that no input starts.
    solved = responses(model, (*inputs, ONE), disturbed=True)
    form = substituted(operators(model, output, inputs), solved)
    gains = {name: form[name] for name in inputs if name in form}
    below = one
    for name in gains if lowest and gains else form:
        below *= form[name].denominator / below.gcd(form[name].denominator)
    left = Ratio(below, one)
    steady = left * form.get(ONE, field.zero)
    while _at_zero(steady.denominator).is_zero():
        left, steady = left * field.laplace, steady * field.laplace
    constant = Ratio.reduced(_at_zero(steady.numerator), _at_zero(steady.denominator))
    sides = [left, constant, *(left * gain for gain in gains.values())]
    scale = Ratio(constant.denominator, one)
    first, (rest,), *others = cleared(field, *((scale * each).numerator for each in sides))
    return InputOutput(first, dict(zip(gains, others, strict=True)), rest)


def _at_zero(polynomial: Any) -> Any:
    return polynomial.subs({polynomial.context().nvars() - 1: 0})


def operators(model: Model, output: Expr, inputs: Sequence[str]) -> Form:
    """An output as operators on the coordinates and the inputs."""
    form = substituted(model.field.form(output), equations(model).known)
    return transformed(form, model, (*inputs, ONE))


def eliminations(rows: Sequence[Form], unknowns: Sequence[str]) -> Iterator[tuple[str, Form]]:
    """Each unknown in terms of those that are left, from the simplest equation that holds one."""
    waiting, left = list(rows), list(unknowns)
    while pairs := [(row, name) for row in waiting for name in left if name in row]:
        row, name = min(pairs, key=lambda pair: (_degree(pair[0][pair[1]]), len(pair[0])))
        step, _ = solve([row], [name])
        waiting = [substituted(each, step) for each in waiting if each is not row]
        left.remove(name)
        yield name, step[name]


def _degree(operator: Ratio) -> int:
    return int(operator.numerator.degrees()[-1])
