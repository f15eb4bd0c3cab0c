"""Reads the requirements of a design, and puts them into words."""

import re
from collections.abc import Iterator, Mapping
from math import isfinite, log, pi, sqrt
from typing import NamedTuple

from dashpot.dynamics.numeric.specification import EQUAL, MEASURES, RELATIONS, Requirement
from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError, suggest
from dashpot.notation.quantities import as_quantity
from dashpot.notation.spelling import passage_of
from dashpot.notation.units import Unit, conversion, parse_unit
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import shown

LONGEST = 100  # characters of a requirement
SIGNS = {"<": "<", "<=": "\\le", ">": ">", ">=": "\\ge", "=": "="}
_SPELT = {"≤": "<=", "≥": ">=", "==": "="}
_TURNED = str.maketrans("<>", "><")
_EXAMPLE = 'Write one such as "overshoot <= 20%" or "settling_time < 2 s".'


class Written(NamedTuple):
    """A requirement whose limit, in `unit`, may be the name of a value."""

    measure: str
    relation: str
    limit: float | str
    unit: Unit

    def at(self, values: Values) -> Requirement:
        size = values[self.limit] if isinstance(self.limit, str) else self.limit
        own = MEASURES[self.measure][1]
        # With no unit, an angle is in degrees, and so large an overshoot is a percentage.
        if self.unit.powers or own == "dB" or (own == "%" and size < 1):
            size = parse_unit(own).from_si(size) if size > 0 else -1.0 if own == "dB" else size
        if not (isfinite(size) and size >= 0):
            cause = f"the limit of {self.measure} is negative"
            raise InputError("", cause, "Give a positive one; a gain margin is at least 0 dB.")
        return Requirement(self.measure, self.relation, float(f"{size:.6g}"))


def read_requirement(text: str, given: Mapping[str, Measure], place: str) -> Iterator[Written]:
    """`0.4 <= zeta <= 0.7` is two requirements."""
    pieces = [each.strip() for each in re.split(r"(<=|>=|==|[<>=≤≥])", text[:LONGEST])]
    if len(pieces) not in (3, 5) or len(text) > LONGEST or not all(pieces):
        raise InputError(place, f"{text[:LONGEST]!r} is not a requirement", _EXAMPLE)
    for left, sign, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        relation = _SPELT.get(sign, sign)
        if left not in MEASURES and right in MEASURES:
            left, relation, right = right, relation.translate(_TURNED), left
        if left not in MEASURES:
            raise InputError(place, f"there is no measure {left!r}", suggest(left, list(MEASURES)))
        yield Written(left, relation, *_limit(right, left, given, place))


def _limit(
    text: str, measure: str, given: Mapping[str, Measure], place: str
) -> tuple[float | str, Unit]:
    limit: float | str
    if text.isidentifier() and text.isascii() and canonical(text) in given:
        limit, unit = canonical(text), given[canonical(text)].scale
    elif quantity := as_quantity(passage_of(re.sub(r"(?<=\d)(?=[a-df-z])", " ", text)), ""):
        unit = quantity.unit
        try:  # an error in degC is a difference
            limit = quantity.si if unit.alone == "dB" else quantity.value * unit.factor
        except ArithmeticError:
            raise InputError(place, f"{text!r} has no value", _EXAMPLE) from None
    else:
        cure = "Write a number with its unit, or a name under [given]."
        raise InputError(place, f"{text!r} is no limit for {measure}", cure)
    own = MEASURES[measure][1]
    wanted = parse_unit("" if own == "dB" else own)
    if measure == "steady_error" and isinstance(limit, str) and not unit.is_proportional:
        raise InputError(place, f"{text} is not a difference", "Give it in K.")
    is_level = own == unit.alone == "dB"
    if unit.powers and measure != "steady_error" and not is_level and not conversion(unit, wanted):
        cure = f"Give it in {own}." if own else "Leave out the unit."
        raise InputError(place, f"{unit.text} is no unit of {measure}", cure)
    return limit, unit


def amount(value: float, measure: str) -> str:
    """A value in the measure's own unit, as LaTeX."""
    unit = read_measure(MEASURES[measure][1], "")
    return unit.result(unit.scale.to_si(value)) if isfinite(value) else "\\infty"


def in_words(requirement: Requirement, reference: str, has_pair: bool) -> str:
    """`has_pair` is whether the closed loop has just two poles."""
    measure, relation, limit = requirement
    poles = "the closed loop" if has_pair else "the slowest pair of complex poles"
    which = {
        "steady_error": f"size of the steady error for a unit {reference} of the reference",
        "settling_time": "2\\% settling time",
        "rise_time": "rise time, from 10\\% to 90\\%,",
        "time_constant": "time constant of the slowest pole",
        "zeta": f"damping ratio of {poles}",
        "omega_n": f"natural frequency of {poles}",
    }.get(measure, MEASURES[measure][0])
    words = f"The {which} is {RELATIONS[relation]} ${amount(limit, measure)}$"
    words += f", to within {100 * EQUAL:g}\\%" * (relation == "=" and limit > 0)
    either = " The exact time will do, and so will four time constants of the slowest poles."
    return f"{words}.{either * (measure == 'settling_time')}"


def bound_on_poles(requirement: Requirement) -> str:
    """What it asks of the poles of a standard second-order loop, as LaTeX; or nothing."""
    measure, relation, limit = requirement
    sign, turned = SIGNS[relation], SIGNS[relation.translate(_TURNED)]
    size = amount(limit, measure)
    if measure == "overshoot" and limit < 100:
        ratio = 1 / sqrt(1 + (pi / log(limit / 100)) ** 2) if limit else 1.0
        formula = "e^{-\\pi\\zeta/\\sqrt{1 - \\zeta^2}}"
        return f"M_p = {formula} {sign} {size} &\\Rightarrow \\zeta {turned} {shown(ratio)}"
    rates = {
        "settling_time": ("t_s \\approx", 4, "4", "\\zeta\\omega_n"),
        "time_constant": ("\\tau =", 1, "1", "\\zeta\\omega_n"),
        "peak_time": ("t_p =", pi, "\\pi", "\\omega_n\\sqrt{1 - \\zeta^2}"),
        "rise_time": ("t_r \\approx", 1.8, "1.8", "\\omega_n"),
    }
    if measure not in rates or not limit:
        return ""
    name, factor, above, rate = rates[measure]
    bound = shown(factor / limit, "rad/s")
    return f"{name} \\frac{{{above}}}{{{rate}}} {sign} {size} &\\Rightarrow {rate} {turned} {bound}"
