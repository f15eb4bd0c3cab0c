"""One value of a problem: a quantity, a range of round quantities, or a formula."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import Formula
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.chance import Chance

Values = Mapping[str, float]  # in SI, by name

_NUMBER = r"[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?\d{1,2})?(?![\d.,])"
_AMOUNT = re.compile(rf"({_NUMBER})\s*(.*)")
_FORMS = 'Write a quantity ("2.5 kg"), a range ("2 to 6 by 0.5 kg") or a formula ("= 2*k_1").'


@dataclass(frozen=True)
class Range:
    """Evenly spaced numbers in one unit. A fixed quantity is a range of one."""

    low: Fraction
    step: Fraction
    count: int
    measure: Measure
    _in_si: dict[int, float] = field(default_factory=dict, init=False, repr=False, compare=False)

    def at(self, index: int) -> float:
        if index not in self._in_si:
            self._in_si[index] = self.measure.to_si(self.low + index * self.step)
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

    @property
    def varies(self) -> bool:
        return isinstance(self.source, Range) and self.source.count > 1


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
    numbers, measure = _amounts([*ends, step_text] if by else ends, text, place)
    if len(ends) == 1:
        return Range(Fraction(numbers[0]), Fraction(0), 1, measure)
    low, high = numbers[:2]
    step = numbers[2] if by else min(_last_digit(low), _last_digit(high))
    if high < low:
        cure = f'Put the smaller number first: "{high} to {low}".'
        raise InputError(place, f"the range {text!r} is reversed", cure)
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
    if len(named) > 1:
        cure = 'Give one unit, at the end: "0.5 to 2 by 0.5 m".'
        raise InputError(place, f"{text!r} mixes the units {' and '.join(named)}", cure)
    return numbers, read_measure(named[0], place)


def _last_digit(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.as_tuple().exponent))
