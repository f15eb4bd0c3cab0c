"""Numbers that were given with no unit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dashpot.grader.diagnosis.members import (
    given_values,
    is_read_whole,
    is_right,
    member_keys,
    right_value,
    with_values,
)
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, per_key
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import ZERO
from dashpot.notation.units import Unit, conversion, parse_unit

# The units in which a student may have worked, besides that of the key.
_USUAL = (
    *("m", "cm", "mm", "km", "s", "ms", "min", "kg", "g", "kg/s", "m/s", "cm/s", "mm/s", "km/s"),
    *("km/h", "m/s^2", "rad", "deg", "rad/s", "deg/s", "Hz", "rpm", "rad/s^2", "deg/s^2"),
    *("N", "kN", "MN", "N*m", "kN*m", "N/m", "kN/m", "N*s/m", "N*s", "W", "kW"),
    *("Pa", "kPa", "MPa", "V", "mV", "A", "mA", "ohm", "kohm"),
    *("F", "mF", "uF", "nF", "pF", "H", "mH", "uH", "J", "kJ", "K", "degC", "m^3/s", "L/s", "1/s"),
)


def with_units(key: Key, answer: str) -> tuple[str, str, list[str]] | None:
    """The answer with a unit for each bare number, its reading without, and those numbers' names.

    A number gets a usual unit in which it is right, or else the key's. Zero needs no unit, and so
    is not among the names. The result is None if the answer is unreadable for any other reason.
    """
    lenient = taking_bare_numbers(key)
    if not lenient or not is_read_whole(lenient, answer):
        return None
    readable, given = given_values(key, answer), given_values(lenient, answer)
    bare = {name: value for name, value in given.items() if name not in readable}
    for name, member in member_keys(key).items():
        if name in readable and (level := _as_level(readable[name], member)):
            bare[name] = level
    if not bare:
        return None
    texts, typed = {}, {}
    for name, value in bare.items():
        member = member_keys(key)[name]
        meant = (each for each in _in_usual_units(value) if is_right(each, member))
        texts[name] = _text(next(meant, value), name)
        typed[name] = _text(_in_unit(value, Unit()), name)
    names = [name for name in bare if any(each.number != ZERO for each in _listed(bare[name]))]
    return with_values(lenient, answer, texts), with_values(lenient, answer, typed), names


def _as_level(value: Any, member: Key) -> Quantity | None:
    """A bare gain in decibels, if it is right only so."""
    if "gain_unit" not in member.details or value.unit.powers or is_right(value, member):
        return None
    level = Quantity(value.number, parse_unit("dB"))
    return level if is_right(level, member) else None


def readable_text(key: Key, answer: str) -> str:
    """The answer with the key's unit on each bare number, if that makes it readable."""
    lenient = taking_bare_numbers(key)
    return (
        reading_of(answer, lenient).text if lenient and is_read_whole(lenient, answer) else answer
    )


@per_key()
def taking_bare_numbers(key: Key) -> Key | None:
    """The key that reads a bare number in its own unit. None if no value of it has a unit."""
    units = {}
    for name, member in member_keys(key).items():
        if "gain_unit" in member.details:  # a bare gain is a ratio
            units[name] = ""
        elif member.kind in ("quantity", "set"):
            found = (each for each in _listed(right_value(member)) if isinstance(each, Quantity))
            if unit := next((each.unit.text for each in found if each.unit.powers), ""):
                units[name] = member.details.get("unit") or unit
    if not units:
        return None
    if "" in units:
        return replace(key, details={**key.details, "unit": units[""]}, mistakes=(), follows={})
    members = dict(key.details.get("members", {}))
    members |= {name: {**members.get(name, {}), "unit": unit} for name, unit in units.items()}
    return replace(key, details={**key.details, "members": members}, mistakes=(), follows={})


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _in_unit(value: Any, unit: Unit) -> Any:
    if isinstance(value, list):
        return [_in_unit(each, unit) for each in value]
    return Quantity(value.number, unit)


def _in_usual_units(value: Any) -> Iterator[Any]:
    yield value
    own = _listed(value)[0].unit
    for unit in map(parse_unit, _USUAL):
        if conversion(unit, own) not in (None, 1):
            yield _in_unit(value, unit)


def _text(value: Any, name: str) -> str:
    text = "; ".join(each.text for each in _listed(value))
    return f"{{{text}}}" if name and isinstance(value, list) else text
