"""Puts the values that follow from a student's earlier answers into a key."""

from collections.abc import Collection, Mapping
from math import isfinite, isinf

from dashpot.grader.key import Key, named_text, with_text
from dashpot.grader.kinds.table import has_members
from dashpot.grader.kinds.values import members_of
from dashpot.notation.units import parse_unit

_ROUND_OFF = 1e-14


def with_members(key: Key, texts: Mapping[str, str], zeros: Collection[str] = ()) -> Key:
    """The key with other values. A zero needs no work, so it is taken only for the `zeros`."""
    true = members_of(key) if has_members(key) else {"": key}
    kept = {name: member.text for name, member in true.items()}
    kept |= {x: texts[x] for x in kept if x in texts and (x in zeros or not _is_zero(texts[x]))}
    return with_text(key, named_text(kept))


def _is_zero(text: str) -> bool:
    number, _, unit = text.partition(" ")
    return number in ("0", "-0") and not unit.startswith(("+", "-"))


def quantity_text(value: float, unit: str) -> str:
    if not isfinite(value):
        raise ArithmeticError
    number = parse_unit(unit).from_si(value) if unit else value
    text = "0" if abs(number) < _ROUND_OFF else f"{number:.7e}"
    return f"{text} {unit}".strip()


def unbounded_text(value: float, unit: str) -> str:
    """The same for a value that may be infinite."""
    return f"{value} {unit}".strip() if isinf(value) else quantity_text(value, unit)
