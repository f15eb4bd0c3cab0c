"""Typed views of `Key.details`. A kind adds its own fields in its own file.

The names of the fields are stored in the record, so they can never change.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from dashpot.grader.key import Key, ModelText, per_key


@dataclass(frozen=True)
class Details:
    """The base of every kind's details. A field that is None is left out of the record."""

    @classmethod
    def of(cls, key: Key) -> Self:
        """The fields that this class declares. A key's other details are ignored."""
        return _parsed(key, cls)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{name: data[name] for name in cls.__dataclass_fields__ if name in data})

    def to_data(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


@per_key()
def _parsed(key: Key, details: type[Details]) -> Any:
    return details.from_data(key.details)


@dataclass(frozen=True)
class FormulaDetails(Details):
    """What may be assumed of the symbols, and which of them an answer may use."""

    in_terms_of: Sequence[str] = ()  # empty if any symbol may be used
    ranges: Mapping[str, Sequence[str | float | None]] = field(default_factory=dict)  # (low, high)
    relations: Sequence[str] = ()  # equations that hold: "x = r*theta"
    numeric: bool | None = None  # whether coefficients are compared within `rtol`
    numbers: Mapping[str, float] | None = None  # values that stand for symbols
    symbolic: str | None = None  # the text of a derived key, before those values were put in
    # Of a key in numbers: "t" for a response after t = 0, "s" for a transform or a transfer
    # function, "n" for the coefficients of a series. Each is rounded in ways of its own.
    function_of: str | None = None
    local: bool | None = None  # a formula need hold only near the paper's values


@dataclass(frozen=True)
class WrittenForm(Details):
    """The form that an answer must have, if that is a part of the question."""

    written_form: str = ""  # partial_fractions, factored, polar or cartesian
    variable: str = "s"  # of partial fractions or factors


@dataclass(frozen=True)
class ModelDetails(Details):
    """The model against which an answer is judged. `dashpot check` gives none."""

    model: ModelText | None = None
    derived: bool | None = None  # the model is a student's own, and the key's text does not fit it

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        model = data.get("model")
        return super().from_data({**data, "model": model and ModelText.from_data(model)})


@dataclass(frozen=True)
class NameDetails(Details):
    """The names in a part about deviations from an operating point."""

    also_written: Mapping[str, str] | None = None  # what each of these is read as: {"dx'": "x'"}
    deviations: Mapping[str, str] | None = None  # the key's own name for each variable: {"x": "dx"}


def renamed(text: str, names: Mapping[str, str]) -> str:
    """A text in the syntax of keys, with other names. One with no primes covers its rates."""

    def other(found: re.Match[str]) -> str:
        return names.get(found[0]) or names.get(found[1], found[1]) + found[2]

    return re.sub(r"(?<![\w.])([A-Za-z]\w*)('*)", other, text) if names else text


@per_key(128)
def with_equations(key: Key, equations: str) -> Key:
    """A key that stores a model, with other equations in that model."""
    details = {**key.details, "model": {**key.details["model"], "equations": equations}}
    return replace(key, details=details | {"derived": True}, mistakes=(), follows={})


@per_key()
def without_details(key: Key) -> Key:
    """The key with nothing but its text to judge by."""
    return replace(key, details={})
