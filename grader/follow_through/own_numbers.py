"""Keys from numbers that the student found earlier: poles, or values read off a plot."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.follow_through.analyses.table import ANALYSES
from dashpot.grader.follow_through.own_keys import (
    Earlier,
    OwnKey,
    UncheckedError,
    read_sources,
    sources_of,
)
from dashpot.grader.follow_through.own_model import rederived_keys
from dashpot.grader.follow_through.rules import NO_ANSWER, derived_key, true_model
from dashpot.grader.follow_through.trust import fault_of_rule
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.quantity import value_of
from dashpot.grader.kinds.values import members_of
from dashpot.notation.quantities import Quantity
from dashpot.notation.units import conversion


def _numbers_in(part: GradedPart) -> dict[str, float]:
    """The named values of an answer, in SI. One in a unit of the wrong kind is left out."""
    right = dict(reading_of(part.key.text, part.key).value)
    found = {}
    for name, value in reading_of(part.fault.answer if part.fault else part.answer, part.key).value:
        if not isinstance(value, Quantity):
            continue
        if factor := conversion(value.unit, right[name].unit):
            found[name] = value.value * factor * right[name].unit.factor
        elif members_of(part.key)[name].details.get("any_unit"):
            found[name] = value.si
    return found


def _inexact_numbers(part: GradedPart) -> dict[str, float]:
    """Those that differ from the key by more than rounding, except a zero: it needs no work."""
    if not (part.is_wrong or part.is_true):
        return {}
    right = _numbers_in(GradedPart(part.key.text, part.key, part.verdict))
    return {n: at for n, at in _numbers_in(part).items() if at and abs(at / right[n] - 1) > 1e-3}


def keys_for_own_poles(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    for source in read_sources(key, earlier):
        noun = "poles" if source.key.kind == "set" else "natural frequency and damping ratio"
        with suppress(*NO_ANSWER):
            yield from (OwnKey(own, noun, source.is_wrong) for own in _with_poles_of(key, source))


def _with_poles_of(key: Key, source: GradedPart) -> list[Key]:
    """The keys for the student's denominator: with the true gain, and with the true numerator."""
    top, bottom = key.follows["top"], key.follows["bottom"]
    if source.key.kind == "set":
        listed = reading_of(source.answer, source.key).value
        own = np.poly([value_of(each.number, Budget()) * each.unit.factor for each in listed]).real
    else:
        numbers = _numbers_in(source)
        own = np.array([1, 2 * numbers["zeta"] * numbers["omega_n"], numbers["omega_n"] ** 2])
    if len(own) != len(bottom):
        return []
    tops = (np.multiply(top, own[-1] / bottom[-1]), top)
    with np.errstate(all="ignore"):
        analysis = ANALYSES[key.follows["analysis"]]
        return [analysis(key, RationalFunction.of(each, own)) for each in tops]


def keys_for_own_values(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The keys for the constants as the student read them, by the true model and by their own."""
    sources = sources_of(key, earlier)
    own = {n: at for each in sources for n, at in _inexact_numbers(each).items()}
    then, noun = key.follows["then"], "identified values"
    is_mistaken = any(each.is_wrong for each in sources)
    if not own:
        return
    if then.get("rule") == "numbers":
        yield OwnKey(_in_own_values(key, own), noun, is_mistaken)
        return
    if not then or fault_of_rule(replace(key, follows=then)):
        raise UncheckedError
    keys = [replace(key, follows=_with_own_values(at, own)) for at in (then, *then.get("also", ()))]
    if derived := derived_key(keys[0], true_model(keys[0]).equations):
        yield OwnKey(derived, noun, is_mistaken)
    for each in (each for each in keys if each.follows["rule"] == then["rule"]):
        yield from rederived_keys(each, earlier)


def _with_own_values(data: Any, own: Mapping[str, float]) -> Any:
    """A rule, or a key's details, with the student's values for these constants."""
    if not isinstance(data, Mapping):
        return data
    changed = {name: _with_own_values(each, own) for name, each in data.items()}
    for place in (place for place in ("values", "numbers") if isinstance(data.get(place), Mapping)):
        changed[place] = {name: own.get(name, at) for name, at in data[place].items()}
    return changed


def _in_own_values(key: Key, own: Mapping[str, float]) -> Key:
    """A key that was put in numbers, with the student's in place of the true ones."""
    details = _with_own_values(key.details, own)
    return replace(key, text=key.exact_text, details=details, mistakes=(), follows={})
