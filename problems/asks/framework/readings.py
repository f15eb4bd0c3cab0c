"""Answers that are several named numbers, each with its unit and tolerance."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import degrees, isinf, radians, remainder, tau
from typing import Any, NamedTuple

from dashpot.dynamics.model import Model
from dashpot.grader.follow_through.follows import Follows, Measure
from dashpot.grader.key import Key, Mistake
from dashpot.grader.kinds.quantity.scales import phase_tolerance
from dashpot.problems.asks.framework.ask import NEAR, Ask
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.writing.numbers import shown, typed

Number = float | tuple[float, ...]  # a vector stands for all its multiples
# No draw avoids the rarer mistakes. One that comes this near the key is left out, since telling
# them apart would cost right answers their marks.
INDISTINCT = 0.004
_LEVEL_ROUNDED = 0.02  # the same for a gain, whose level is rounded more coarsely


@dataclass(frozen=True)
class Reading:
    """One named number of an answer, such as a frequency or a peak, and how it is measured."""

    name: str  # as it is typed
    latex: str
    value: Number
    measure: Measure
    atol: float = 0.0
    rtol: float = 0.0  # of a value that is read off a plot
    also: tuple[float, ...] = ()  # other values that are right
    on_rise: bool = False  # its scale has no natural zero, so `atol` is its whole tolerance
    details: Mapping[str, Any] = field(default_factory=dict)  # more of `QuantityDetails`

    @property
    def text(self) -> str:
        if isinstance(self.value, tuple):
            return f"{self.name} = [{', '.join(map(typed, self.value))}]"
        if isinf(self.value):
            return f"{self.name} = {self.value} {self.measure.unit}".strip()
        return f"{self.name} = {typed(self.value, self._unit)}"

    @property
    def _unit(self) -> str:
        """A gain of zero has no level."""
        return "" if self.measure.unit == "dB" and not self.value else self.measure.unit

    @property
    def shown(self) -> str:
        if isinstance(self.value, tuple):
            return "[" + ",\\; ".join(map(shown, self.value)) + "]^T"
        if isinf(self.value):
            return "-" * (self.value < 0) + "\\infty"
        return shown(self.value, self._unit)

    @property
    def unit_size(self) -> float:
        """That of its degree, in SI. Other tolerances are in the key's unit already."""
        is_scaled = self.on_rise or self.measure.unit == "%"
        return read_measure(self.measure.unit, "").factor if is_scaled else 1.0

    def is_near(self, other: Number, near: float = NEAR) -> bool:
        right = self.value if isinstance(self.value, tuple) else (self.value,)
        wrong = other if isinstance(other, tuple) else (other,)
        if any(map(isinf, (*right, *wrong))):
            return right == wrong
        if self.details.get("is_phase"):
            limit = max(2 * self.atol, radians(2 * phase_tolerance(degrees(right[0]))))
            limit = max(limit, radians(0.5))  # a phase may be rounded to a whole degree
            return abs(remainder(right[0] - wrong[0], tau)) <= limit
        near = max(near, _LEVEL_ROUNDED) if "gain_unit" in self.details else near
        limit = max((NEAR if self.rtol else near) * max(map(abs, right)), 2 * self.atol)
        limit = 2 * self.atol if self.on_rise else limit
        return all(abs(a - b) <= limit for a, b in zip(right, wrong, strict=True))


def gain_reading(
    name: str, latex: str, ratio: float, unit: str = "", margin: bool = False
) -> Reading:
    """A gain, kept in decibels. `unit` is that of its ratio in SI. A margin may be infinite."""
    details = {"gain_unit": unit} | ({"may_be_infinite": True} if margin else {})
    return Reading(name, latex, ratio, Measure("value", "dB"), details=details)


def phase_reading(name: str, latex: str, angle: float, margin: bool = False) -> Reading:
    """A phase, from an angle in radians. It is kept in degrees."""
    details = {"is_phase": True} | ({"may_be_infinite": True} if margin else {})
    return Reading(name, latex, angle, Measure("value", "deg"), details=details)


class WrongNumbers(NamedTuple):
    """A typical mistake, and the readings that it changes."""

    id: str
    say: str
    hint: str
    wrong: Mapping[str, Number]  # by name

    def passes(self, readings: Iterable[Reading], near: float = NEAR) -> bool:
        return all(each.is_near(self.wrong.get(each.name, each.value), near) for each in readings)

    def is_defensible(self, readings: Iterable[Reading], near: float = NEAR) -> bool:
        """Whether each of its numbers comes near any of the values that are right."""

        def is_right(each: Reading) -> bool:
            right = (replace(each, value=value) for value in (each.value, *each.also))
            return any(one.is_near(self.wrong.get(each.name, each.value), near) for one in right)

        return all(map(is_right, readings))

    def mistake(self, readings: Iterable[Reading]) -> Mistake:
        wrong = (replace(each, value=self.wrong.get(each.name, each.value)) for each in readings)
        return Mistake(self.id, "; ".join(each.text for each in wrong), self.say, self.hint)


def of_wrong_models(
    ask: Ask, readings_of: Callable[[Model], Iterable[Reading]]
) -> Iterator[WrongNumbers]:
    for each, readings in solved(plausible(ask), lambda model: values_of(readings_of(model))):
        yield WrongNumbers(each.id, each.say, each.hint, readings)


def readings_key(
    ask: Ask, readings: Sequence[Reading], mistakes: Iterable[WrongNumbers], follows: Follows
) -> Key:
    members: dict[str, dict[str, Any]] = {}
    for each in readings:
        members[each.name] = {"kind": "vector" if isinstance(each.value, tuple) else "quantity"}
        members[each.name] |= each.details
        has_own_scale = bool({"gain_unit", "is_phase", "is_percentage"} & each.details.keys())
        if ask.subject.in_numbers and not (isinstance(each.value, tuple) or has_own_scale):
            unit = each.measure.unit  # the model has no units
            members[each.name] |= {"unit": unit} if unit else {"any_unit": True}
        if each.atol:
            members[each.name]["atol"] = float(f"{each.atol / each.unit_size:.2g}")
        if each.on_rise:
            members[each.name] |= {"rtol": 0.0, "rise": False}
        if each.rtol:
            members[each.name]["rtol"] = float(f"{each.rtol:.2g}")
        if each.also:
            members[each.name]["also"] = [typed(other, each.measure.unit) for other in each.also]
    wrong = (each.mistake(readings) for each in mistakes if not each.passes(readings, INDISTINCT))
    text = "; ".join(each.text for each in readings)
    return ask.view.key("values", text, {"members": members}, wrong, follows)


def reading_lines(rows: Iterable[Sequence[Reading]]) -> list[str]:
    lines = (", \\qquad ".join(f"{each.latex} = {each.shown}" for each in row) for row in rows)
    return [line.replace(" = ", " &= ", 1) for line in lines]


def measures(readings: Iterable[Reading]) -> dict[str, Measure]:
    return {each.name: each.measure for each in readings}


def values_of(readings: Iterable[Reading]) -> dict[str, Number]:
    return {each.name: each.value for each in readings}
