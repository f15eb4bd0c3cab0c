"""Answers that are several named numbers, each with its unit and tolerance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dashpot.documents.tree import Equations, Inline
from dashpot.grader.follow_through.follows import Measure
from dashpot.grader.key import Key, Mistake
from dashpot.problems.asks.framework.ask import NEAR
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.variant import Entry
from dashpot.problems.writing.equations import shown, typed

Number = float | tuple[float, ...]  # a vector stands for all its multiples


@dataclass(frozen=True)
class Reading:
    name: str  # as it is typed
    latex: str
    value: Number
    measure: Measure
    atol: float = 0.0

    @property
    def text(self) -> str:
        if isinstance(self.value, tuple):
            return f"{self.name} = [{', '.join(map(typed, self.value))}]"
        return f"{self.name} = {typed(self.value, self.measure.unit)}"

    @property
    def shown(self) -> str:
        if isinstance(self.value, tuple):
            return "[" + ",\\; ".join(map(shown, self.value)) + "]^T"
        return shown(self.value, self.measure.unit)

    def is_near(self, other: Number) -> bool:
        right, wrong = (
            each if isinstance(each, tuple) else (each,) for each in (self.value, other)
        )
        limit = max(NEAR * max(map(abs, right)), 2 * self.atol)
        return all(abs(a - b) <= limit for a, b in zip(right, wrong, strict=True))


@dataclass(frozen=True)
class Slip:
    id: str
    say: str
    hint: str
    wrong: Mapping[str, Number]  # by name; the other readings are right

    def passes(self, readings: Sequence[Reading]) -> bool:
        return all(each.is_near(self.wrong.get(each.name, each.value)) for each in readings)


def readings_key(setting: Setting, readings: Sequence[Reading], slips: Iterable[Slip]) -> Key:
    members: dict[str, dict[str, Any]] = {}
    for each in readings:
        members[each.name] = {"kind": "vector" if isinstance(each.value, tuple) else "quantity"}
        if each.atol:
            members[each.name]["atol"] = float(f"{each.atol:.2g}")
    mistakes = tuple(
        Mistake(
            slip.id,
            _text(replace(each, value=slip.wrong.get(each.name, each.value)) for each in readings),
            slip.say,
            slip.hint,
        )
        for slip in slips
        if not slip.passes(readings)
    )
    return replace(setting.key("values", _text(readings), {"members": members}), mistakes=mistakes)


def readings_entry(readings: Sequence[Reading], how: Inline) -> Entry:
    names = tuple(each.name for each in readings)
    return Entry(how, "\n".join(f"{name} = " for name in names), len(names), names=names)


def boxed(rows: Iterable[Sequence[Reading]]) -> Equations:
    lines = (
        ", \\qquad ".join(f"{each.latex} = {each.shown}" for each in row).replace(" = ", " &= ", 1)
        for row in rows
    )
    return Equations(tuple(lines), boxed=True)


def measures(readings: Iterable[Reading]) -> dict[str, Measure]:
    return {each.name: each.measure for each in readings}


def _text(readings: Iterable[Reading]) -> str:
    return "; ".join(each.text for each in readings)
