"""A key: everything that grading one part needs, as plain data, and what is derived from it."""

import json
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from hashlib import sha256
from typing import Any, Concatenate, ParamSpec, TypeVar

from dashpot.notation.names import Vocabulary, vocabulary_of

# A function of time, as pieces (start, formula in t) in order. It is zero before the first.
# A pulse: (("t_1", "F_0"), ("t_2", "0")). A constant: (("0", "f"),).
Signal = Sequence[Sequence[str]]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Names:
    """The symbols of a whole problem."""

    symbols: tuple[str, ...]  # constants
    varying: tuple[str, ...]  # functions of time
    positive: tuple[str, ...] = ()
    # Of a derived part that is posed in numbers: what the constants stand for, and how far off a
    # coefficient may be. A part in symbols has no tolerance.
    numbers: tuple[tuple[str, float], ...] = ()
    rtol: float = 0.0

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.symbols, self.varying)

    def key(self, kind: str, text: str, details: Mapping[str, Any]) -> "Key":
        key = Key(kind, text, self.symbols, self.varying, self.positive, details=details)
        if not self.rtol:
            return key
        posed = {"numbers": dict(self.numbers), "numeric": True, "symbolic": text}
        return replace(key, rtol=self.rtol, details={**details, **posed})


@dataclass(frozen=True)
class ModelText:
    """A system's differential equations, as the text that a key stores."""

    equations: str  # the key of its `eom` part
    inputs: tuple[str, ...] = ()  # the varying names that are given: forces, driven coordinates
    constraints: tuple[str, ...] = ()  # for coordinates that the equations leave out: "x = r*phi"

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "ModelText":
        return cls(data["equations"], tuple(data["inputs"]), tuple(data["constraints"]))


@dataclass(frozen=True)
class Mistake:
    """A typical wrong answer, and what to tell the student who gives it."""

    id: str  # the same in every part and variant that the mistake reaches
    answer: str  # in the syntax of the part's key
    say: str  # the full explanation
    hint: str = ""  # points the way and gives nothing away


@dataclass(frozen=True, eq=False)
class Key:
    """The right answer to one part, and how to compare an answer with it."""

    kind: str
    text: str  # typed as the answer, it earns full marks
    symbols: tuple[str, ...] = ()
    varying: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    rtol: float = 0.01
    atol: float | None = None  # in the unit of the key
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON data: see `details.py`
    mistakes: tuple[Mistake, ...] = ()
    follows: Mapping[str, Any] = field(default_factory=dict)  # JSON data for follow-through
    units: Mapping[str, str] = field(
        default_factory=dict
    )  # of the symbols, to settle doubtful forms

    def to_data(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in self.__dataclass_fields__}
        if not self.units:  # format 1 has none
            del data["units"]
        return data | {"mistakes": [vars(mistake) for mistake in self.mistakes]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Key":
        names = {name: tuple(data[name]) for name in ("symbols", "varying", "positive")}
        mistakes = tuple(Mistake(**mistake) for mistake in data["mistakes"])
        return cls(**{**data, **names, "mistakes": mistakes})

    @cached_property
    def names(self) -> Names:
        names = Names(self.symbols, self.varying, self.positive)
        if not self.is_put_in_numbers:
            return names
        return replace(names, numbers=tuple(self.details["numbers"].items()), rtol=self.rtol)

    @property
    def is_put_in_numbers(self) -> bool:
        """Whether it was derived in symbols, and then given one student's values."""
        return "symbolic" in self.details

    @property
    def exact_text(self) -> str:
        """The text before any value was put in and rounded."""
        return str(self.details.get("symbolic", self.text))

    @cached_property
    def prepared(self) -> defaultdict[object, OrderedDict[object, Any]]:
        """The results of each `per_key` function, by its arguments. They go when the key goes."""
        return defaultdict(OrderedDict)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "prepared"}

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the key's data."""
        return sha256(json.dumps(self.to_data(), sort_keys=True).encode()).hexdigest()[:24]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


def per_key(
    most: int = 8,
) -> Callable[
    [Callable[Concatenate[Key, Arguments], Result]], Callable[Concatenate[Key, Arguments], Result]
]:
    """Keep a function's results on the key that is its first argument: the latest `most` of them.

    A class shares one `Key` object for a common part, so this work is done once for all students.
    A result must not refer to its key, or the two would stay until the next full collection.
    """

    def decorate(derive: Callable[..., Result]) -> Callable[..., Result]:
        @wraps(derive)
        def kept(key: Key, *arguments: Hashable) -> Result:
            results = key.prepared[derive]
            result = results.get(arguments, results)  # None may be a result
            if result is results:
                result = results[arguments] = derive(key, *arguments)
                if len(results) > most:
                    results.popitem(last=False)
            return result

        return kept

    return decorate


@per_key(256)
def with_text(key: Key, text: str) -> Key:
    """The key with another right answer, and so without mistakes or follow-through."""
    details = key.details
    if key.kind == "equation" and "also" in details:
        details = {name: value for name, value in details.items() if name != "also"}
    return replace(key, text=text, details=details, mistakes=(), follows={})


def signal_data(signals: Mapping[str, Signal]) -> dict[str, list[list[str]]]:
    return {name: [list(piece) for piece in pieces] for name, pieces in signals.items()}


def named_text(texts: Mapping[str, str]) -> str:
    """Lines of `name = text`. A text whose name is empty stands alone."""
    return "; ".join(f"{name} = {text}" if name else text for name, text in texts.items())


def row_text(entries: Sequence[str]) -> str:
    return f"[{', '.join(entries)}]"
