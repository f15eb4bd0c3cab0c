"""What a draw must meet: the author's inequalities, and the rules that keep a draw fair."""

import math
import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, pairwise

from dashpot.errors import InputError
from dashpot.notation.tables.units import ZEROS
from dashpot.notation.tree import number
from dashpot.problems.formulas.formula import Formula, read_formula
from dashpot.problems.formulas.measures import Dimension, Measure, read_measure
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.values import Parameter, Values, read_range

# Two values this close hide swapped subscripts, and one this close to 1 hides its own absence.
ALIKE = 0.1 + 1e-9
NEAR_KEY = 0.02 + 1e-9  # twice the default tolerance, so that the two bands cannot overlap
FACTORS = ("kg", "m", "kg*m^2")  # the units of the values that are kept away from 1
# So are these, but only as a model's own quantities: released draws of other values stay.
MODELS_FACTORS = (
    *("ohm", "F", "H", "V", "A", "N*m/A", "N/A"),
    *("J/K", "K/W", "m^2", "s/m^2", "m^2.5/s"),
)
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": lambda left, right: not math.isclose(left, right),
    "==": math.isclose,
    "<": operator.lt,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Requirement:
    text: str
    place: str
    sides: tuple[Formula, ...]
    signs: tuple[str, ...]

    def holds(self, values: Values) -> bool:
        pairs = pairwise(side.value(values) for side in self.sides)
        return all(COMPARISONS[sign](*pair) for sign, pair in zip(self.signs, pairs, strict=True))


def read_requirements(
    texts: Iterable[str], measures: Mapping[str, Measure]
) -> tuple[Requirement, ...]:
    numbered = enumerate(texts, start=1)
    return tuple(read_requirement(text, measures, f"require[{n}]") for n, text in numbered)


def read_requirement(text: str, measures: Mapping[str, Measure], place: str) -> Requirement:
    spelt = text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!=")
    pieces = re.split(f"({'|'.join(COMPARISONS)})", spelt)
    if len(pieces) == 1:
        cure = f'Compare two formulas with one of {" ".join(COMPARISONS)}: "a <= 0.8*L".'
        raise InputError(place, f"{text!r} is not an inequality", cure)
    readings = [_readings(piece, measures, place) for piece in pieces[::2]]
    # A bare number is in SI, and so fits any dimension.
    sure = [side for side in readings if None not in side] or readings
    shared = [dimension for dimension in sure[0] if all(dimension in side for side in sure)]
    if not shared:
        raise InputError(place, f"the sides of {text!r} have different units", "Mend one of them.")
    sides = tuple(side.get(shared[0]) or side[None] for side in readings)
    return Requirement(text, place, sides, tuple(pieces[1::2]))


def _readings(
    text: str, measures: Mapping[str, Measure], place: str
) -> dict[Dimension | None, Formula]:
    """The ways to read one side, by dimension: "0.6 m" is a length, or 0.6 times a mass m."""
    readings: dict[Dimension | None, Formula] = {}
    with suppress(InputError):
        if (amount := read_range(text, place)).measure.text:
            readings[amount.measure.dimension] = Formula(number(amount.at(0)), place)
    try:
        formula = read_formula(text, list(measures), place)
        readings[formula.dimension(measures, place) if formula.names else None] = formula
    except InputError:
        if not readings:
            raise
    return readings


def is_near(wrong: float, right: float) -> bool:
    return abs(wrong - right) <= NEAR_KEY * abs(right)


@dataclass(frozen=True)
class Confusions:
    """The values that would hide a mistake if they lay near each other, or near 1."""

    pairs: tuple[tuple[str, str], ...]
    factors: tuple[str, ...]
    zeros: Mapping[str, float]  # from which temperatures are compared: in K, they are all alike

    def found(self, values: Values) -> Iterator[str]:
        for first, second in self.pairs:
            zero = self.zeros.get(first) or self.zeros.get(second, 0.0)
            if math.isclose(values[first] - zero, values[second] - zero, rel_tol=ALIKE):
                yield f"{first} is within 10% of {second}"
        for name in self.factors:
            if abs(values[name] - 1) <= ALIKE:
                yield f"{name} is within 10% of 1"


def confusions(parameters: Parameters, modelled: Collection[str] = ()) -> Confusions:
    """Finds the values to keep apart. Those from formulas are exempt, being tied on purpose."""
    free = [parameters[name] for name in sorted(parameters) if name not in parameters.formulas]
    pairs = [(a.name, b.name) for a, b in combinations(free, 2) if _are_like(a, b)]
    own = [each for each in free if each.name in modelled]
    hidden = (*_measured_in(FACTORS, free), *_measured_in(MODELS_FACTORS, own))
    zeros = {each.name: ZEROS["degC"] for each in _measured_in(["K"], own)}
    return Confusions(tuple(pairs), tuple(each.name for each in hidden if each.varies), zeros)


def _measured_in(units: Iterable[str], parameters: Iterable[Parameter]) -> list[Parameter]:
    dimensions = [read_measure(unit, "").dimension for unit in units]
    return [each for each in parameters if each.measure.dimension in dimensions]


def _are_like(first: Parameter, second: Parameter) -> bool:
    same_letter = first.name.split("_")[0].lower() == second.name.split("_")[0].lower()
    same_dimension = first.measure.dimension == second.measure.dimension
    same_unit = first.measure.text == second.measure.text != ""
    return (first.varies or second.varies) and same_dimension and (same_letter or same_unit)
