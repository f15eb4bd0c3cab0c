"""Grade an answer against one key, and see through the faults in its form.

A missing unit, numbers for symbols and a squared frequency are each mended, and the mended answer
is graded. The policy then takes its share.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dashpot.grader.diagnosis.in_numbers import (
    has_symbols_left,
    in_numbers,
    lacks_symbols,
    with_symbols,
)
from dashpot.grader.diagnosis.members import (
    NO_VALUE,
    given_values,
    is_read_whole,
    is_right,
    member_keys,
    right_value,
    with_values,
)
from dashpot.grader.diagnosis.mistakes import diagnose
from dashpot.grader.diagnosis.own_results import with_own_results
from dashpot.grader.diagnosis.units import readable_text, with_units
from dashpot.grader.graded_part import FormFault, GradedPart
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import has_members
from dashpot.notation.answers import Chain
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import Call, number
from dashpot.notation.units import conversion, parse_unit

_SQUARED_LABEL = re.compile(r"(?:\^ ?\{?2\}?|²|\*\*2)(?= ?=)")
_BRANCHES = re.compile(r"\b(?:sqrt|abs|sign|ln|a(?:sin|cos|tan)[h2]?)\(|\^[(a-zA-Z]|\^\d*\.")
_NEAR = 1e-3  # of each value
_GRADED = ("correct", "incorrect")
IN_NUMBERS = "The answer has numbers where the question asks for symbols."
IN_SYMBOLS = "The answer has symbols where the question asks for your numbers."


def assess(key: Key, answer: str, values: Mapping[str, float]) -> GradedPart:
    """The part, graded against this key alone."""
    part = _mended(key, answer, values)
    if part.verdict.status in _GRADED and not part.fault and has_symbols_left(key, answer):
        typed = replace(part.verdict, status="incorrect", credit=0.0)
        return replace(part, fault=FormFault("symbols_for_numbers", IN_SYMBOLS, typed, key, answer))
    return part


def _mended(key: Key, answer: str, values: Mapping[str, float]) -> GradedPart:
    part = _diagnosed(key, answer)
    part = _near_the_values(part, values) or part
    if part.verdict.status not in ("incorrect", "invalid"):
        return part
    if key.kind == "expression" and key.details.get("any_unit"):  # the model may be in SI
        in_si = _diagnosed(replace(key, details={**key.details, "any_unit": False}), answer)
        if in_si.verdict.status == "correct":
            return replace(in_si, key=key)
    if text := with_own_results(key, answer):
        solved = _diagnosed(key, text)
        if solved.verdict.status in _GRADED and _credit(solved) >= _credit(part):
            part = solved
    if part.verdict.status == "correct":
        return part
    if part.verdict.status == "invalid":
        return _as_squared(part) or _with_units(part) or _in_numbers(part, values) or part
    return _as_squared(part) or _in_numbers(part, values) or part


def assess_against(own: Key, key: Key, answer: str, values: Mapping[str, float]) -> GradedPart:
    """The part, graded against a key from the student's `own` answers. It may be in numbers."""
    part = assess(own, answer, values)
    if part.verdict.status == "correct" and not part.fault and lacks_symbols(key, own, values):
        typed = replace(part.verdict, status="incorrect", credit=0.0)
        return replace(part, fault=FormFault("numbers_for_symbols", IN_NUMBERS, typed, own, answer))
    return part


def _diagnosed(key: Key, answer: str) -> GradedPart:
    verdict, mistakes = diagnose(key, answer)
    return GradedPart(answer, key, verdict, mistakes, is_recognised=bool(mistakes))


def _near_the_values(part: GradedPart, values: Mapping[str, float]) -> GradedPart | None:
    """The better grading, if roots, sizes or angles agree on the branch where this paper lies."""
    key, verdict = part.key, part.verdict
    is_open = verdict.status in ("incorrect", "review") and verdict.read_as and not part.mistakes
    if not (is_open and key.details.get("local") and _BRANCHES.search(key.text + verdict.read_as)):
        return None
    near = {name: values[name] for name in key.symbols if name in values}
    ranges = {
        name: [x - _NEAR * (abs(x) or 1), x + _NEAR * (abs(x) or 1)] for name, x in near.items()
    }
    try:
        other = _diagnosed(replace(key, details={**key.details, "ranges": ranges}), part.answer)
    except NO_VALUE:
        return None
    is_better = _credit(other) > _credit(part) or other.mistakes
    return replace(other, key=key) if near and is_better else None


def _credit(part: GradedPart) -> float:
    return part.verdict.credit or 0.0


def _with_units(part: GradedPart) -> GradedPart | None:
    if not (found := with_units(part.key, part.answer)):
        return None
    text, read_as, names = found
    mended = _diagnosed(part.key, text)
    if mended.verdict.status not in _GRADED:
        return None
    if not names:
        return mended
    say = f"The unit is missing{' from ' * any(names)}{', '.join(names)}."
    typed = replace(part.verdict, read_as=read_as)
    return replace(mended, fault=FormFault("missing_unit", say, typed, part.key, text))


def _in_numbers(part: GradedPart, values: Mapping[str, float]) -> GradedPart | None:
    if part.key.is_put_in_numbers:
        return None
    if part.mistakes or not values or not is_read_whole(part.key, part.answer):
        return None
    restored = [_diagnosed(part.key, text) for text in with_symbols(part.key, part.answer, values)]
    best = max(restored, key=_credit, default=None)
    if best and best.verdict.status in _GRADED and _credit(best) >= _credit(part):
        fault = FormFault("numbers_for_symbols", IN_NUMBERS, part.verdict, best.key, best.answer)
        best = replace(best, fault=fault)
    else:
        best = None
    if best and best.is_explained:
        return best
    compared = _compared_in_numbers(part, values)
    return compared if compared and (not best or _credit(compared) > _credit(best)) else best


def _compared_in_numbers(part: GradedPart, values: Mapping[str, float]) -> GradedPart | None:
    if not (found := in_numbers(part.key, part.answer, values)):
        return None
    try:
        mended = _diagnosed(*found)
    except NO_VALUE:  # the key may have no value in these numbers
        return None
    if mended.verdict.status not in _GRADED:
        return None
    if _credit(mended) <= _credit(part) and not mended.mistakes:
        return None
    fault = FormFault("numbers_for_symbols", IN_NUMBERS, part.verdict, *found)
    return replace(mended, answer=part.answer, key=part.key, fault=fault)


def _as_squared(part: GradedPart) -> GradedPart | None:
    key, members = part.key, member_keys(part.key)
    if not any(_is_a_root(name, member) for name, member in members.items()):
        return None
    text = _SQUARED_LABEL.sub("", part.answer) if has_members(key) else part.answer
    text = text if is_read_whole(key, text) else readable_text(key, text)
    roots = {}
    for name, value in given_values(key, text).items() if is_read_whole(key, text) else ():
        member = members[name]
        root = _root(value, member) if _is_a_root(name, member) else None
        if root and is_right(root, member) and not is_right(value, member):
            roots[name] = to_text(root.last) if isinstance(root, Chain) else root.text
    if not roots:
        return None
    mended = _diagnosed(key, with_values(key, text, roots))
    if mended.verdict.status not in _GRADED:
        return None
    subject = f"For {', '.join(roots)}, this" if any(roots) else "This"
    say = f"{subject} is the square of what is asked for: the root has not been taken."
    typed = replace(part.verdict, read_as=part.verdict.read_as or part.answer.strip())
    fault = FormFault("squared", say, typed, key, mended.answer)
    return replace(mended, answer=text, mistakes=frozenset([fault.id]), fault=fault)


def _is_a_root(name: str, member: Key) -> bool:
    """Whether the value is a frequency, or in symbols any square root."""
    if member.kind not in ("quantity", "expression"):
        return False
    right = right_value(member)
    if isinstance(right, Quantity):
        return conversion(right.unit, parse_unit("rad/s")) is not None
    if not isinstance(right, Chain):
        return False
    is_root = isinstance(right.last, Call) and right.last.function == "sqrt"
    return is_root or name.startswith("omega")


def _root(value: Any, member: Key) -> Quantity | Chain | None:
    if isinstance(value, Chain):
        return Chain(Call("sqrt", value.last))
    unit = right_value(member).unit
    if value.unit.dimension == unit.dimension:
        unit = value.unit
    elif value.unit.dimension != tuple(2 * power for power in unit.dimension):
        return None
    try:
        return Quantity(number(math.sqrt(value.value)), unit)
    except NO_VALUE:
        return None
