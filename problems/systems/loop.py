"""Reads the [loop] table: a controller and a sensor around the problem's system."""

from dataclasses import dataclass

from sympy import Expr

from dashpot.dynamics.reading import from_tree, names_written
from dashpot.dynamics.symbols import LAPLACE
from dashpot.errors import InputError
from dashpot.notation.tree import Negative, Number, Power, Symbol, walk
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import read_formula

LONGEST = 200  # characters of a formula
HIGHEST_POWER = 6


@dataclass(frozen=True)
class Loop:
    controller: Expr  # a ratio of polynomials in s
    sensor: Expr
    cause: str  # the plant's input
    effect: Expr  # and its output


def read_loop(written: description.Loop, view: ModelView) -> Loop:
    if not (inputs := view.model.inputs):
        raise InputError("loop", "the system has no input", view.subject.words.add_input)
    return Loop(
        _ratio(written.controller, view, "loop.controller"),
        _ratio(written.sensor, view, "loop.sensor"),
        view.read_input(written.input or inputs[0], "loop.input"),
        view.read_sum(written.output or view.watched[-1], "loop.output"),
    )


def _ratio(text: str, view: ModelView, place: str) -> Expr:
    """A name that has no value is allowed: it is a gain that is to be found."""
    if len(text) > LONGEST:
        raise InputError(place, "the formula is too long", f"Keep it to {LONGEST} characters.")
    names = names_written(text).names
    for name in (name for name in names if name in (*view.model.variables, "t")):
        raise InputError(place, f"{name} varies in time", "Write a formula in s and constants.")
    formula = read_formula(text, [*names, LAPLACE.name], place)
    for power in (node for node in walk(formula.tree) if isinstance(node, Power)):
        sizes = [each for each in walk(power.exponent) if not isinstance(each, Negative)]
        is_small = isinstance(sizes[0], Number) and sizes[0].value <= HIGHEST_POWER
        inner = sum(
            isinstance(each, Power) and type(each.base) is not Symbol for each in walk(power.base)
        )
        if not is_small or inner:
            cure = f"Use powers up to {HIGHEST_POWER}, and none inside another."
            raise InputError(place, "a power is too high", cure)
    ratio = from_tree(formula.tree)
    is_finite = ratio != 0 and not formula.is_complex and ratio.is_finite is not False
    if not is_finite or ratio.is_rational_function(LAPLACE) is not True:
        cause = f"{text!r} is not a ratio of polynomials in s, other than zero"
        raise InputError(place, cause, 'Write one such as "K_p + K_i/s".')
    return ratio
