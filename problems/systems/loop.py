"""Reads the [loop] table: a controller and a sensor around the problem's system."""

import re

from dashpot.dynamics.model import Model
from dashpot.dynamics.reading import from_tree, names_written
from dashpot.dynamics.symbols import LAPLACE
from dashpot.errors import InputError
from dashpot.notation.tree import Negative, Number, Power, Symbol, Tree, symbols_in, walk
from dashpot.problems.asks.framework.situation import Loop
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import read_formula
from dashpot.problems.sampling.parameters import Parameters

LONGEST = 200  # characters of a formula
HIGHEST_POWER = 6
FAMILIES = {
    "PI": "K_p + K_i/s",
    "PD": "K_p + K_d*s",
    "PID": "K_p + K_i/s + K_d*s",
    "LEAD": "K*(s + z)/(s + p)",
    "LAG": "K*(s + z)/(s + p)",
}


def read_loop(written: description.Loop, model: Model, parameters: Parameters) -> Loop:
    controller = _ratio(written.controller, model, parameters, "loop.controller")
    sensor = _ratio(written.sensor, model, parameters, "loop.sensor")
    names = tuple(each.name for each in symbols_in(controller, sensor) if each.name != LAPLACE.name)
    free = tuple(name for name in names if name not in parameters)
    positive = tuple(name for name in names if name in free or parameters.is_positive(name))
    return Loop(controller, sensor, names, free, positive, written.input, written.output)


def loop_meanings(loop: Loop) -> dict[str, str]:
    blocks = {"sensor": loop.sensor, "controller": loop.controller}
    return {
        x.name: f"constant of the {noun}" for noun, at in blocks.items() for x in symbols_in(at)
    }


def check_ends(written: description.Loop, view: ModelView) -> None:
    if not view.model.inputs:
        raise InputError("loop", "the system has no input", view.subject.words.add_input)
    if written.input:
        view.read_input(written.input, "loop.input")
    if written.output:
        view.read_sum(written.output, "loop.output")


def _ratio(text: str, model: Model, parameters: Parameters, place: str) -> Tree:
    """A name that has no value is allowed: it is a gain that is to be found."""
    if len(text) > LONGEST:
        raise InputError(place, "the formula is too long", f"Keep it to {LONGEST} characters.")
    for word in (x for x in re.findall(r"\w+", text) if x not in parameters and x != "pi"):
        if meant := FAMILIES.get(word.upper()):
            cause = f"{word} names a kind of controller, but a formula is needed"
            raise InputError(place, cause, f'Write it out: "{meant}".')
    names = names_written(text).names
    for name in (name for name in names if name in (*model.variables, "t")):
        raise InputError(place, f"{name} varies in time", "Write a formula in s and constants.")
    spelt = {each.replace("_", ""): each for each in parameters}
    for name in (name for name in names if name not in parameters):
        if meant := spelt.get(name.replace("_", "")):
            raise InputError(place, f"{name} has no value", f"Did you mean {meant!r}?")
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
    unknowns = [each for each in ratio.free_symbols if each.name not in parameters]
    if not is_finite or ratio.is_rational_function(LAPLACE, *unknowns) is not True:
        cause = f"{text!r} is not a ratio of polynomials in s and the gains, other than zero"
        raise InputError(place, cause, 'Write one such as "K_p + K_i/s".')
    return formula.tree
