"""One value of a problem: a quantity, a range of round quantities, or a formula."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import Formula
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.chance import Chance

Values = Mapping[str, float]  # in SI, by name
Result = TypeVar("Result")

_NUMBER = r"[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?\d{1,2})?(?![\d.,])"
_AMOUNT = re.compile(rf"({_NUMBER})\s*(.*)")
_FORMS = 'Write a quantity ("2.5 kg"), a range ("2 to 6 by 0.5 kg") or a formula ("= 2*k_1").'
_SERIES = re.compile(r"[Ee] ?(\d+)\b ?(.*)")
# The preferred numbers of one decade, in tenths. E12 is every second one, and so on.
_E24 = (
    *(10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27, 30),
    *(33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91),
)


@dataclass(frozen=True)
class Range:
    """Evenly spaced or preferred numbers in one unit. A fixed quantity is a range of one."""

    low: Fraction
    step: Fraction
    count: int
    measure: Measure
    preferred: tuple[Fraction, ...] = ()  # all its numbers, if they have no one step
    _in_si: dict[int, float] = field(default_factory=dict, init=False, repr=False, compare=False)

    def at(self, index: int) -> float:
        if index not in self._in_si:
            number = self.preferred[index] if self.preferred else self.low + index * self.step
            self._in_si[index] = self.measure.to_si(number)
        return self._in_si[index]

    def draw(self, chance: Chance) -> float:
        return self.at(chance.below(self.count))


@dataclass(frozen=True)
class Parameter:
    name: str
    source: Range | Formula
    measure: Measure  # in which it is shown
    place: str
    meaning: str = ""
    is_hidden: bool = False  # it only feeds other values, and might give an answer away

    @property
    def varies(self) -> bool:
        return isinstance(self.source, Range) and self.source.count > 1


def per_draw(solve: Callable[[Values], Result]) -> Callable[[Values], Result]:
    """Keeps the last two results: a draw is tested, posed and explained, but solved only once."""
    kept = lru_cache(maxsize=2)(lambda items: solve(dict(items)))
    return lambda values: kept(tuple(values.items()))


def is_formula(text: str) -> bool:
    return text.lstrip().startswith("=")


def read_range(text: str, place: str) -> Range:
    words = " ".join(text.replace("−", "-").split())
    if re.match(r"[-+]?[\d.]+ ?(-|–|—|\.\.+) ?[\d.]+( |$)", words):
        raise InputError(place, f"{text!r} is not how a range is written", _FORMS)
    span, by, step_text = words.partition(" by ")
    ends = span.split(" to ")
    if len(ends) > 2 or (by and len(ends) == 1):
        raise InputError(place, f"{text!r} cannot be read", _FORMS)
    if series := _SERIES.fullmatch(step_text):
        step_text = f"1 {series[2]}"
    numbers, measure = _amounts([*ends, step_text] if by else ends, text, place)
    if len(ends) == 1:
        return Range(Fraction(numbers[0]), Fraction(0), 1, measure)
    low, high = numbers[:2]
    step = numbers[2] if by else min(_last_digit(low), _last_digit(high))
    if high < low:
        cure = f'Put the smaller number first: "{high:f} to {low:f}".'
        raise InputError(place, f"the range {text!r} is reversed", cure)
    if series:
        preferred = _preferred(series[1], low, high, place)
        return Range(preferred[0], Fraction(0), len(preferred), measure, preferred)
    if step <= 0 or low < high < low + step:
        cure = f"Use a step above 0 and up to {high - low}."
        raise InputError(place, f"the step does not fit the range {text!r}", cure)
    count = (Fraction(high) - Fraction(low)) // Fraction(step) + 1
    return Range(Fraction(low), Fraction(step), count, measure)


def read_amount(text: str, parameter: Parameter, place: str) -> float:
    """Parses another value for a parameter: a quantity of its dimension, or a number in SI."""
    amount = read_range(text, place)
    if amount.count > 1:
        raise InputError(place, f"{text!r} is a range", "Give one value.")
    if amount.measure.text:
        amount.measure.must_match(parameter.measure, parameter.name, place)
        return amount.at(0) * amount.measure.per(parameter.measure)
    return amount.at(0)


def _amounts(pieces: list[str], text: str, place: str) -> tuple[list[Decimal], Measure]:
    numbers, units = [], []
    for piece in pieces:
        if re.match(r"[-+]?\d+,\d", piece):
            cure = "Write decimals with a point, and thousands without a separator."
            raise InputError(place, f"the comma in {text!r} is ambiguous", cure)
        if not (found := _AMOUNT.fullmatch(piece)):
            raise InputError(place, f"{text!r} cannot be read as a value", _FORMS)
        numbers.append(Decimal(found[1]))
        units.append(found[2])
    named = list(dict.fromkeys(filter(None, units))) or [""]
    measures = {unit: read_measure(unit, place) for unit in named}
    smallest = min(measures.values(), key=lambda each: each.factor)
    if len(named) == 1:
        return numbers, smallest
    decades = {unit: _decades(each, smallest) for unit, each in measures.items()}
    if None in decades.values() or not units[1]:
        cure = 'Give one unit, at the end: "0.5 to 2 by 0.5 m".'
        raise InputError(place, f"{text!r} mixes the units {' and '.join(named)}", cure)
    scaled = zip(numbers, units, strict=True)
    return [number.scaleb(decades[unit or units[1]] or 0) for number, unit in scaled], smallest


def _decades(measure: Measure, smallest: Measure) -> int | None:
    """The power of ten between two units, or None unless they differ only as prefixes do."""
    power = math.log10(measure.factor / smallest.factor)
    is_like = (measure.dimension, measure.angle) == (smallest.dimension, smallest.angle)
    has_zero = not (measure.scale.is_proportional and smallest.scale.is_proportional)
    return round(power) if is_like and not has_zero and abs(power - round(power)) < 1e-9 else None


def _preferred(series: str, low: Decimal, high: Decimal, place: str) -> tuple[Fraction, ...]:
    """The numbers of a series such as E12 that lie in a range."""
    if series not in ("3", "6", "12", "24"):
        raise InputError(place, f"there is no series E{series} here", "Use E3, E6, E12 or E24.")
    if low <= 0:
        cause = f"the numbers of E{series} are all above zero"
        raise InputError(place, cause, "Start the range above zero.")
    decades = range(low.adjusted() - 1, high.adjusted())
    numbers = (Decimal(x).scaleb(power) for power in decades for x in _E24[:: 24 // int(series)])
    if not (inside := tuple(Fraction(x) for x in numbers if low <= x <= high)):
        cause = f"no number of E{series} lies between {low:f} and {high:f}"
        raise InputError(place, cause, "Widen the range, or use a finer series.")
    return inside


def _last_digit(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.as_tuple().exponent))
