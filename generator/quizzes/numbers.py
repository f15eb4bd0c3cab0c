"""Numerical answers as boxes for one real number each, with dashpot's own tolerance."""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from dashpot.generator.quizzes.questions import INFINITE, MOST_FOR_A_MISTAKE, NumberField, Target
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.details import WrittenForm
from dashpot.grader.diagnosis.members import (
    NO_VALUE,
    given_values,
    is_right,
    member_keys,
    right_value,
)
from dashpot.grader.key import Key
from dashpot.grader.kinds.quantity import QuantityDetails, value_of
from dashpot.grader.kinds.quantity.scales import phase_tolerance
from dashpot.grader.rubric import Item
from dashpot.notation.quantities import Quantity
from dashpot.notation.tables.spellings import GREEK
from dashpot.notation.units import Unit, conversion, parse_unit
from dashpot.problems.writing.words import maths

LARGEST = 1e5  # a larger number is rescaled, and so is never taken for infinity
FINEST = 5e-4  # of a tolerance: a platform may keep only four decimal places
ZERO_FLOOR = 1e-9
_DEGREES = parse_unit("deg")


@dataclass(frozen=True)
class _Real:
    """One real number of an answer."""

    label: str
    value: float
    tolerance: float
    unit: Unit
    is_angle: bool = False  # whole turns do not count


def number_fields(key: Key, items: Sequence[Item]) -> dict[str, list[NumberField]]:
    """The boxes of each member of the key that is made of numbers."""
    members = member_keys(key)
    mistaken = [(item, given_values(key, item.answer)) for item in items]
    fields = {}
    for name, member in members.items():
        wrong = [
            (values[name], _credit(item, values, key), item.cause)
            for item, values in mistaken
            if name in values and not is_right(values[name], member)
        ]
        if found := list(_fields(name, member, wrong)):
            fields[name] = found
    return fields


def member_label(name: str) -> str:
    """`omega_n` as a symbol, and `x1_peak_time` as words."""
    first, *others = pieces = name.split("_")
    is_word = [len(each) > 3 and each.isalpha() and each not in GREEK for each in pieces]
    if not name or len(first) == 1 or not any(is_word):
        return name and maths(name)
    if found := re.fullmatch(r"([A-Za-z]+)(\d+)", first):
        first = maths(f"{found[1]}_{found[2]}")
    return " ".join((first, *others)) + " value" * (pieces[-1] in ("final", "static"))


def _credit(item: Item, values: dict[str, Any], key: Key) -> float:
    """What each wrong member earns, so that the whole mistake earns what dashpot gives it."""
    members = member_keys(key)
    right = sum(name in values and is_right(values[name], each) for name, each in members.items())
    share = right / len(members)
    return min(max(item.credit - share, 0) / (1 - share), MOST_FOR_A_MISTAKE)


def _fields(name: str, key: Key, wrong: list[tuple[Any, float, str]]) -> Iterator[NumberField]:
    if key.kind not in ("quantity", "count", "set"):
        return
    right, details = right_value(key), QuantityDetails.of(key)
    reals = _reals(right, right, key)

    def alike(value: Any) -> list[_Real]:
        """The numbers of another answer, if it would be entered in the same boxes."""
        found = _reals(value, right, key)
        return found if [x.label for x in found] == [x.label for x in reals] else []

    # A box has one unit, so a value that is right in another unit has no place in it.
    others = (given_values(key, text).get("") for text in details.also)
    also = [alike(x) for x in others if isinstance(x, Quantity) and len(reals) == 1]
    mistaken = [(alike(value), credit, cause) for value, credit, cause in wrong]
    for place, real in enumerate(reals):
        power = _power_of_ten(real)
        same = [real, *(each[place] for each in also if each)]
        targets = [_target(each, power) for one in same for each in _with_turns(one)]
        slips: list[Target] = []
        for numbers, credit, cause in mistaken:
            slip = numbers and replace(_target(numbers[place], power), credit=credit)
            if slip and not any(each.holds(slip.value) for each in (*targets, *slips)):
                slips.append(replace(slip, feedback=cause))
        note = "Give it as a ratio." * (details.gain_unit is not None and not real.unit.powers)
        if details.may_be_infinite or math.isinf(real.value):
            note += f" If it is infinite, enter {INFINITE:.0f}."
        else:
            slips = [each for each in slips if each.value != INFINITE]
        unit = real.unit.latex
        if power:
            unit = rf"\times 10^{{{power}}}\," + unit.replace("{1/", "{/")
        yield NumberField(
            f"{name} {place + 1}" if len(reals) > 1 else name,
            ", ".join(filter(None, (member_label(name), real.label))),
            r"\mathrm{degrees}" if real.unit == _DEGREES and not power else unit,
            tuple(targets),
            tuple(slips),
            note.strip(),
        )


def _reals(value: Any, right: Any, key: Key) -> list[_Real]:
    """An answer's numbers in the unit of the right one. Empty if boxes cannot hold it."""
    with suppress(*NO_VALUE):
        if key.kind == "count":
            return [_Real("", value_of(value, Budget()).real, 0, Unit())]
        if key.kind == "quantity":
            unit = _unit_of([right], key)
            is_complex = bool(_in_unit(right, unit).imag)
            return _of_number(_in_unit(value, unit), is_complex, unit, key)
        if all(isinstance(each, Quantity) for each in (*value, *right)):
            unit = _unit_of(right, key)
            return _of_set([_in_unit(each, unit) for each in value], unit, key)
    return []


def _unit_of(quantities: Sequence[Quantity], key: Key) -> Unit:
    written = (each.unit for each in quantities if each.unit.powers)
    return next(written, None) or parse_unit(QuantityDetails.of(key).unit)


def _in_unit(quantity: Quantity, unit: Unit) -> complex:
    if quantity.is_infinite:
        return complex(math.inf)
    value, own = value_of(quantity.number, Budget()), quantity.unit
    if own == unit or not own.powers:
        return value
    if not (own.is_proportional and unit.is_proportional):
        return complex(unit.from_si(own.to_si(value.real)))
    if (factor := conversion(own, unit)) is None:
        raise ArithmeticError("the units measure different things")
    return value * factor


def _of_number(value: complex, is_complex: bool, unit: Unit, key: Key) -> list[_Real]:
    details, size = QuantityDetails.of(key), abs(value)
    if is_complex and WrittenForm.of(key).written_form == "polar":
        angle = cmath.phase(value)
        within = math.degrees(key.rtol * min(1, abs(angle)))
        turned = _Real("angle", math.degrees(angle), within, _DEGREES, is_angle=True)
        return [_real("magnitude", size, size, unit, key), turned]
    if is_complex:
        parts = {"real part": value.real, "imaginary part": value.imag}
        return [_real(label, part, size, unit, key) for label, part in parts.items()]
    if value.imag:
        return []
    if math.isinf(size):
        return [_Real("", size, 0, unit)]
    if details.is_phase and details.gain_unit is None:
        degrees = math.degrees(unit.factor)
        within = key.atol or phase_tolerance(value.real * degrees) / degrees
        return [_Real("", value.real, within, unit, is_angle=True)]
    if unit.alone == "dB":  # it is the ratios that are compared
        least = key.atol if key.atol and details.gain_unit is None else 0
        return [_Real("", value.real, max(20 * math.log10(1 + key.rtol), least), unit)]
    return [_real("", value.real, size, unit, key)]


def _real(label: str, part: float, size: float, unit: Unit, key: Key) -> _Real:
    """A real number, or one part of a complex number of this size."""
    part = part if abs(part) > 1e-9 * size else 0.0
    return _Real(label, part, max(key.rtol * (abs(part) or 1e-3 * size), key.atol or 0), unit)


def _of_set(values: list[complex], unit: Unit, key: Key) -> list[_Real]:
    """Real members and conjugate pairs, if they can be put in an order that is beyond doubt."""
    reals = sorted((each.real for each in values if not each.imag), reverse=True)
    upper = sorted((each for each in values if each.imag > 0), key=lambda each: each.imag)
    lower = sorted((x.conjugate() for x in values if x.imag < 0), key=lambda each: each.imag)
    is_tied = any(a != b and b.imag < a.imag * (1 + key.rtol) for a, b in pairwise(upper))
    if upper != lower or is_tied or not all(map(cmath.isfinite, values)):
        return []
    found = []
    for place, real in enumerate(reals, start=1):
        label = f"real value {place} of {len(reals)} (the most positive is first)"
        found.append(_real(label if reals[1:] else "the real value", real, abs(real), unit, key))
    for place, pair in enumerate(upper, start=1):
        label = "the complex pair"
        if upper[1:]:
            label = f"complex pair {place} of {len(upper)} (the nearest to the real axis is first)"
        found.append(_real(f"{label}, real part", pair.real, abs(pair), unit, key))
        found.append(_real(f"{label}, positive imaginary part", pair.imag, abs(pair), unit, key))
    return found


def _with_turns(real: _Real) -> list[_Real]:
    """An angle is also right a whole turn further, either way."""
    turns = (0, -1, 1) if real.is_angle else (0,)
    return [replace(real, value=real.value + n * math.tau / real.unit.factor) for n in turns]


def _power_of_ten(real: _Real) -> int:
    """The multiple of three by which a tiny or a huge number is rescaled."""
    size = abs(real.value)
    is_awkward = size >= LARGEST or (size < 1 and real.tolerance < FINEST)
    if not is_awkward or size <= real.tolerance or not real.tolerance:
        return 0
    return 3 * math.floor(math.log10(size) / 3)


def _target(real: _Real, power: int) -> Target:
    if math.isinf(real.value):
        return Target(INFINITE, 0.5)
    value, within = (float(f"{each / 10.0**power:.10g}") for each in (real.value, real.tolerance))
    return Target(value + 0.0, within if value else max(within, ZERO_FLOOR))
