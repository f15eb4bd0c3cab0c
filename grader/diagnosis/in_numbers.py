"""Answers that have the paper's numbers where symbols were asked for."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.details import FormulaDetails, ModelDetails
from dashpot.grader.diagnosis.members import NO_VALUE
from dashpot.grader.diagnosis.mistakes import wrong_models
from dashpot.grader.follow_through.models import residuals_of
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.names import canonical_keys
from dashpot.notation.printing import to_text

_NAME = re.compile(r"(?<![\w.])[A-Za-z]\w*")
_NUMBER = re.compile(r"(?<![\w.^])\d+(?:\.\d*)?(?:e[-+]?\d+)?")
_OF_A_NUMBER = re.compile(r"\b(sin|cos|tan)\((\d+(?:\.\d*)?)\)")


def in_numbers(key: Key, answer: str, values: Mapping[str, float]) -> tuple[Key, str] | None:
    """The key with numbers for the symbols that the answer has replaced, and the answer to it."""
    kind, values = kind_of(key), canonical_keys(values)
    text = reading_of(answer, key).text
    takes_formulas = issubclass(kind.details, FormulaDetails) or kind.residuals
    if not takes_formulas or not (replaced := replaced_symbols(key, text, values)):
        return None
    numbers = tuple((name, values[name]) for name in replaced)
    if not kind.residuals:
        return _with_numbers(key, numbers), _in_degrees(text, dict(numbers))
    try:
        stated = "; ".join(f"{to_text(each)} = 0" for each in residuals_of(key, answer))
    except NO_VALUE:
        return None
    if not stated or key.details.get("outputs") or key.details.get("fixed_states"):
        return _by_entries(key, answer, numbers)
    return _with_numbers(_as_system(key), numbers), _in_degrees(stated, dict(numbers))


def replaced_symbols(key: Key, text: str, values: Mapping[str, float]) -> list[str]:
    """The key's parameters for which an answer's reading may have numbers.

    Only these get values, so that equal numbers cannot hide a wrong symbol.
    """
    asked = [name for name in dict.fromkeys(_NAME.findall(key.text)) if name in values]
    usual = {"0", "1", *_NUMBER.findall(key.text)}
    typed = [float(each) for each in _NUMBER.findall(text) if each not in usual]
    if not asked or not typed:
        return []
    in_numbers = [line for line in text.split("; ") if set(_NUMBER.findall(line)) - usual]
    if any(values.keys().isdisjoint(_NAME.findall(line)) for line in in_numbers):
        return [name for name in key.names.vocabulary.symbols if name in values]
    used = set(_NAME.findall(text))
    telling = [each for each in typed if each > 4 or not each.is_integer()]
    return [
        name
        for name in asked
        if name not in used or any(math.isclose(n, values[name], rel_tol=0.01) for n in telling)
    ]


def _in_degrees(text: str, values: Mapping[str, float]) -> str:
    """The text with sin(30) as sin(30*deg), if that is one of the paper's angles."""

    def call(found: re.Match[str]) -> str:
        angle = math.radians(float(found[2]))
        is_given = any(math.isclose(angle, value, rel_tol=1e-6) for value in values.values())
        return f"{found[1]}({found[2]}*deg)" if is_given else found[0]

    return _OF_A_NUMBER.sub(call, text)


@per_key(4)
def _with_numbers(key: Key, numbers: tuple[tuple[str, float], ...]) -> Key:
    details = {**key.details, "numbers": dict(numbers), "numeric": True}
    return replace(key, details=details, follows={})


@per_key()
def _as_system(key: Key) -> Key:
    """The equations that a realization must give, with its mistaken ones."""
    model = ModelDetails.of(key).model
    assert model
    system = key.names.key("system", model.equations, {"relations": list(model.constraints)})
    return replace(system, rtol=key.rtol, mistakes=tuple(wrong_models(key)))


def _by_entries(
    key: Key, answer: str, numbers: tuple[tuple[str, float], ...]
) -> tuple[Key, str] | None:
    """A model in the key's own states, as named matrices. Its outputs count too."""
    given = getattr(reading_of(answer, key).value, "matrices", None)
    if not given:
        return None
    wanted = reading_of(key.text, key).value.matrices
    names = [name for name in "ABbCD" if name in wanted]
    texts = (
        "; ".join(f"{name}_matrix = {to_text(each[name])}" for name in names if name in each)
        for each in (wanted, given)
    )
    entries = replace(key.names.key("values", next(texts), {}), rtol=key.rtol)
    return _with_numbers(entries, numbers), next(texts)
