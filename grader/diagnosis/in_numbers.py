"""Answers that have the paper's numbers where symbols were asked for, or the other way round."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product

from dashpot.grader.details import FormulaDetails, ModelDetails
from dashpot.grader.diagnosis.members import NO_VALUE, is_read_whole, member_keys
from dashpot.grader.diagnosis.mistakes import wrong_models
from dashpot.grader.follow_through.models import residuals_of
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.kind import form_of
from dashpot.grader.kinds.table import kind_named, kind_of
from dashpot.notation.names import canonical_keys
from dashpot.notation.printers.printing import to_text

_NAME = re.compile(r"(?<![\w.])[A-Za-z]\w*")
_LABEL = re.compile(r"(?:^|; )\w+ = ")
_NUMBER = re.compile(r"(?<![\w.^])\d+(?:\.\d*)?(?:e[-+]?\d+)?")
_OF_A_NUMBER = re.compile(r"\b(sin|cos|tan)\((\d+(?:\.\d*)?)(?:\*deg)?\)")
_ROUNDED = 0.005
_MOST_WAYS = 8


def in_numbers(key: Key, answer: str, values: Mapping[str, float]) -> tuple[Key, str] | None:
    """The key with numbers for the symbols that the answer has replaced, and the answer to it."""
    kind, values = kind_of(key), canonical_keys(values)
    text = reading_of(answer, key).text
    inputs = tuple(
        name for name in key.varying if name in values and name not in _NAME.findall(text)
    )
    if inputs and not kind.residuals:  # a force whose size is among the data
        varying = tuple(name for name in key.varying if name not in inputs)
        key = replace(key, symbols=key.symbols + inputs, varying=varying)
    if not _takes_formulas(key) or not (replaced := _replaced_symbols(key, text, values)):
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


def with_symbols(key: Key, answer: str, values: Mapping[str, float]) -> Iterator[str]:
    """The answer with symbols again, in each way, if all its odd numbers are the paper's values."""
    if not (_takes_formulas(key) or kind_of(key).equations):
        return
    values = canonical_keys(values)
    known = {name: values[name] for name in key.names.vocabulary.symbols if name in values}
    asked = {name: known[name] for name in _NAME.findall(key.text) if name in known}
    weights = {f"({n}*g)": value * asked["g"] for n, value in asked.items() if "g" in asked}

    def named(value: float, among: Mapping[str, float]) -> list[str]:
        return [name for name, each in among.items() if math.isclose(value, each, rel_tol=_ROUNDED)]

    def angle(found: re.Match[str]) -> str:
        names = named(math.radians(float(found[2])), known)
        return f"{found[1]}({names[0]})" if names else found[0]

    typed = reading_of(answer, key).text
    text = _OF_A_NUMBER.sub(angle, typed)
    odd = sorted(set(_NUMBER.findall(text)) - _usual_numbers(key))
    # A small whole number is more likely a wrong coefficient.
    is_telling = text != typed or any(_is_telling(float(each)) for each in odd)
    choices = [named(float(each), asked | weights) for each in odd]
    for names in islice(product(*choices), _MOST_WAYS) if is_telling else ():
        yield _with_names(text, dict(zip(odd, names, strict=True)))


def _with_names(text: str, names: Mapping[str, str]) -> str:
    return _NUMBER.sub(lambda found: names.get(found[0], found[0]), text)


def lacks_symbols(key: Key, own: Key, values: Mapping[str, float]) -> bool:
    """Whether a key in symbols has, for a student's own model, become one in numbers."""

    def has_symbols(each: Key) -> bool:
        model = ModelDetails.of(each).model
        text = model.equations if model else each.text
        return not canonical_keys(values).keys().isdisjoint(_NAME.findall(text))

    in_symbols = _takes_formulas(key) and not key.is_put_in_numbers
    return in_symbols and has_symbols(key) and not has_symbols(own)


def has_symbols_left(key: Key, answer: str) -> bool:
    """Whether an answer to a part in numbers holds a constant. A list of states may hold one."""
    if not key.names.numbers or key.kind == "states" or not is_read_whole(key, answer):
        return False
    text = reading_of(answer, key).text
    if key.kind == "state_space":
        text = text.partition("; ")[2] if text.startswith("x = ") else text
    if key.kind == "values":  # the unit of a quantity may look like a constant
        members = member_keys(key)
        names = {name for name in members if members[name].kind == "quantity"}
        text = "; ".join(x for x in text.split("; ") if x.partition(" = ")[0] not in names)
    formulas = text if kind_of(key).is_equations else _LABEL.sub(" ", text)
    return not dict(key.names.numbers).keys().isdisjoint(_NAME.findall(formulas))


def _takes_formulas(key: Key) -> bool:
    """Whether the key is in symbols. The units of one in numbers may look like symbols."""
    kind, members = kind_of(key), member_keys(key).values()
    if not issubclass(kind.details, FormulaDetails):
        return bool(kind.residuals)
    forms = (form_of(each, kind_named(each.kind)).extra for each in members)
    return not any("needs_unit" in form and form.get("numbers", True) for form in forms)


def _usual_numbers(key: Key) -> set[str]:
    return {"0", "1", *_NUMBER.findall(key.text)}


def _is_telling(number: float) -> bool:
    return number > 4 or (2 * number) % 1 != 0


def _replaced_symbols(key: Key, text: str, values: Mapping[str, float]) -> list[str]:
    """The key's parameters for which an answer's reading may have numbers.

    Only these get values, so that equal numbers cannot hide a wrong symbol.
    """
    asked = [name for name in dict.fromkeys(_NAME.findall(key.text)) if name in values]
    asked = [name for name in asked if name in key.names.vocabulary.symbols]
    usual = _usual_numbers(key)
    typed = [float(each) for each in _NUMBER.findall(text) if each not in usual]
    if not asked or not typed:
        return []
    in_numbers = [line for line in text.split("; ") if set(_NUMBER.findall(line)) - usual]
    if any(values.keys().isdisjoint(_NAME.findall(line)) for line in in_numbers):
        return [name for name in key.names.vocabulary.symbols if name in values]
    used = set(_NAME.findall(text))
    telling = list(filter(_is_telling, typed))
    return [
        name
        for name in asked
        if name not in used or any(math.isclose(n, values[name], rel_tol=_ROUNDED) for n in telling)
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
