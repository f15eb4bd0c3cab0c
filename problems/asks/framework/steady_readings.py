"""A steady state as named numbers, each in the scale in which it is shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import floor, log10

from dashpot.dynamics.analysis import rest
from dashpot.dynamics.model import Model
from dashpot.dynamics.steady.motion import steady_motion
from dashpot.dynamics.symbols import base_name
from dashpot.grader.follow_through.follows import Measure
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES, solved
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import WrongRest
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.tolerances import USUAL
from dashpot.problems.writing.numbers import cleaned
from dashpot.problems.writing.words import name_latex

NO_SHARE = 1e-9  # the relative tolerance of a value that has an absolute one


def steady_readings(model: Model, names: Sequence[str], point: Values) -> list[Reading]:
    ambient = [point[name] for name in model.inputs if model.variables[name].ambient]
    found = []
    for name in names:
        alike = (point[other] for other in names if model.unit(other) == model.unit(name))
        value, quantity = cleaned([point[name], *alike])[0], model.variables[base_name(name)]
        scale = quantity.unit and model.scale(name)  # the rate of a pure number is typed bare too
        atol = rtol = 0.0
        if ambient and quantity.scale:
            rise = min(abs(value - each) for each in ambient)
            atol, rtol = _tolerance(value, rise, scale), NO_SHARE
        found.append(Reading(name, name_latex(name), value, Measure("static", scale), atol, rtol))
    return found


def _tolerance(temperature: float, rise: float, scale: str) -> float:
    """The usual share of the rise, in the scale's degrees. Three figures are always enough."""
    measure = read_measure(scale, "")
    size = max(abs(measure.from_si(temperature)), 1.0)
    return max(USUAL * rise / measure.factor, 0.5 * 10 ** (floor(log10(size)) - 2))


def are_alike(readings: Sequence[Reading]) -> bool:
    """Whether two values of one kind differ, but by too little to tell."""
    for first, second in combinations(readings, 2):
        swapped = WrongNumbers("", "", "", {first.name: second.value})
        differ = first.measure.unit == second.measure.unit and first.shown != second.shown
        if differ and not is_told_apart(swapped, [first]):
            return True
    return False


def is_told_apart(wrong: WrongNumbers, readings: Sequence[Reading]) -> bool:
    """Whether a mistake is twice the tolerance from the key in some value."""
    for each in readings:
        value, other = each.value, wrong.wrong.get(each.name, each.value)
        assert isinstance(value, float) and isinstance(other, float)
        if abs(other - value) > 2 * (each.atol or USUAL * abs(value)):
            return True
    return False


def wrong_numbers(
    ask: Ask, right: Sequence[Reading], rests: Sequence[WrongRest], values: Values
) -> Iterator[WrongNumbers]:
    """The wrong steady states, in numbers: the subject's own, and those of likely wrong models."""

    def of_model(model: Model) -> Mapping[str, float]:
        at_rest = ask.view.is_linear and all(each.name in ask.coordinates for each in right)
        point = rest(model, values) if at_rest else steady_motion(model).point(values).values
        return {each.name: point[each.name] for each in right}

    ambient = {name for name in ask.model.inputs if ask.model.variables[name].ambient}
    scales = {each.name: read_measure(each.measure.unit, "") for each in right}
    for id, say, hint, wrong in rests:
        with suppress(ArithmeticError):
            numbers = {name: ask.write.value(at, values) for name, at in wrong.items()}
            if ambient and ambient.isdisjoint(
                str(x) for at in wrong.values() for x in at.free_symbols
            ):
                # A formula without the surroundings is a rise, which is then given in degrees.
                numbers = {
                    n: scales[n].scale.to_si(at / scales[n].factor) for n, at in numbers.items()
                }
            yield WrongNumbers(id, say, hint, numbers)
    relabelled = {n: at.from_si(values[n]) for n, at in scales.items() if at.text == "degC"}
    say = "These numbers are in degrees Celsius, but they are given as kelvin."
    yield WrongNumbers("celsius-as-kelvin", say, "Check the unit of temperature.", relabelled)
    likely = (each for each in ask.view.mistakes if each.in_numbers)
    for each, found in solved(likely, of_model) if len(right) <= MOST_COORDINATES else ():
        yield WrongNumbers(each.id, each.say, each.hint, found)
