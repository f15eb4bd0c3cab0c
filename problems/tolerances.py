"""Gives every key in numbers a fair tolerance: a zero has one, and no known mistake passes."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dashpot.grader.key import Key, Mistake, per_key, with_text
from dashpot.notation.values.round_off import Sized
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.variant import Part, Variant

Tolerance = tuple[float, float | None]  # relative and absolute

USUAL = Key.rtol
OF_A_ZERO = 1e-3  # the tolerance of a zero, as a share of the numbers that it comes from
LEAST_OF_A_ZERO = 1e-13  # in the key's unit, where there are no such numbers: a calculator's zero
NARROWEST = 5e-5  # a mistake within twice this of the key gives the key, for any practical purpose
FIGURES = {4: "four", 5: "five", 6: "six"}

_DECIMAL = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_SIGNED = re.compile(f"-?{_DECIMAL.pattern}")
_ZERO = re.compile(r"0(?: [^-+].*)?")


def with_stated(key: Key, rtol: float | None, atol: float | None = None) -> Key:
    """The key with an author's or an assignment's tolerances.

    A reading off a plot keeps its wider tolerance, unless `rtol` is stricter than usual.
    """
    if atol is not None:
        key = replace(key, atol=atol)
    if rtol is None:
        return key
    for name, rules in key.details.get("members", {}).items():
        if "rtol" in rules and (rtol < USUAL or rtol > rules["rtol"]):
            key = with_tolerance(key, name, {"rtol": rtol})
    return replace(key, rtol=rtol)


def widened(key: Key, rtol: float) -> Key:
    """The key for data that are only this exact, without the mistakes that would then pass."""
    for name, rules in key.details.get("members", {}).items():
        if rules.get("rtol"):
            key = with_tolerance(key, name, {"rtol": max(rtol, rules["rtol"])})
        elif "rtol" in rules:  # a temperature has only an atol
            key = with_tolerance(key, name, {"atol": rules["atol"] * rtol / USUAL})
    key = replace(key, rtol=max(rtol, key.rtol))
    bare = replace(key, mistakes=(), follows={})
    passing = [
        x for x in key.mistakes if _passes(x.answer, bare) or _passes(_rounded(x.answer), bare)
    ]
    return replace(key, mistakes=tuple(each for each in key.mistakes if each not in passing))


def is_narrowed(key: Key, stated: float | None) -> bool:
    return stated is not None and any(rtol < stated for rtol, _ in tolerances_of(key).values())


def tolerances_of(key: Key) -> dict[str, Tolerance]:
    """The key's own, whose name is empty, and those of its named values."""
    found = {"": (key.rtol, key.atol)}
    with suppress(ValueError):
        found |= {name: (each.rtol, each.atol) for name, each in _values(key).items()}
    return found


def with_tolerances(key: Key, tolerances: Mapping[str, Tolerance]) -> Key:
    for name, (rtol, atol) in tolerances.items():
        key = with_tolerance(key, name, {"rtol": rtol, "atol": atol})
    return key


def zero_tolerance(result: Sized, measure: Measure) -> float | None:
    """An absolute tolerance that suits a result's formula, if the result is zero."""
    if result.value or not result.size:
        return None
    return float(f"{OF_A_ZERO * result.size / measure.factor:.2g}")


def with_zero_tolerance(key: Key, result: Sized, measure: Measure) -> Key:
    """A quantity's key, with that tolerance if it is zero."""
    atol = zero_tolerance(result, measure)
    return replace(key, atol=atol) if atol is not None and key.kind == "quantity" else key


def with_fair_tolerances(variant: Variant) -> Variant:
    sections = (replace(each, parts=tuple(map(fair_part, each.parts))) for each in variant.sections)
    return replace(variant, sections=tuple(sections))


def fair_part(part: Part) -> Part:
    """The part with a fair key, asking for more figures if that needs them."""
    fairer, passing = _fairer(part.key)
    key = fairer or part.key
    members = key.details.get("members", {}).values()
    rtols = (rules.get("rtol", key.rtol) for rules in members)
    finest = min([key.rtol, *(x for x in rtols if x > 1e-8)])  # a temperature has only an atol
    figures = ""
    if 0 < finest < USUAL and _is_in_numbers(key):
        # Rounding to these takes up at most half of the tolerance.
        count = max(4, math.ceil(1 - math.log10(finest) - 1e-9))
        figures = f"Work to at least {FIGURES.get(count, count)} significant figures here."
    if key is part.key and figures == part.entry.figures:
        return part
    narrowed = dict.fromkeys(passing, part.key.rtol)
    return replace(part, key=key, entry=replace(part.entry, figures=figures), narrowed=narrowed)


def fair_key(key: Key) -> Key:
    return _fairer(key)[0] or key


@per_key()
def _fairer(key: Key) -> tuple[Key | None, tuple[str, ...]]:
    """The fair key, if it is another, and the mistakes that would have passed."""
    if not _is_in_numbers(key):
        return None, ()
    fair, passing = key, []
    with suppress(ValueError):  # `validate` reports a key that cannot be read
        fair = allowed = _with_zeros_allowed_for(key)
        for mistake in _maybe_near(fair):
            if any(_passes(x, fair) for x in (mistake.answer, _rounded(mistake.answer))):
                before, fair = fair, _narrowed(fair, mistake.answer)
                if fair is not before and _passes(mistake.answer, allowed):
                    passing.append(mistake.id)
    return None if fair is key else fair, tuple(passing)


def _maybe_near(key: Key) -> Iterator[Mistake]:
    """The mistakes, less those that differ from the key in a number by far more than it allows.

    This spares reading them, where each number of the text is a value in a fixed place.
    """
    if key.is_put_in_numbers:  # its ask has left out those that come near
        return
    members = key.details.get("members", {}).values()
    if key.kind != "quantity" and not members:
        yield from key.mistakes
        return
    rtol = 0.01 + max([key.rtol, *(each.get("rtol") or 0 for each in members)])
    atol = 2 * max([key.atol or 0, *(each.get("atol") or 0 for each in members)])
    shape, right = _SIGNED.sub("#", key.text), [float(x) for x in _SIGNED.findall(key.text)]
    for mistake in key.mistakes:
        wrong = zip(map(float, _SIGNED.findall(mistake.answer)), right, strict=False)
        is_far = any(abs(x - y) > max(rtol * abs(y), atol) for x, y in wrong if y)
        if not is_far or _SIGNED.sub("#", mistake.answer) != shape:
            yield mistake


def _is_in_numbers(key: Key) -> bool:
    from dashpot.grader.kinds.table import kind_named  # late, since it loads the algebra

    said = key.kind == "quantity" or any(x in key.details for x in ("numbers", "members", "unit"))
    return bool(said or re.search(r"\d\.\d", key.text)) and kind_named(key.kind).takes_typed_key


def _values(key: Key) -> Mapping[str, Key]:
    """Each value that has a tolerance of its own, by name. A key's only value has no name."""
    from dashpot.grader.kinds.table import has_members
    from dashpot.grader.kinds.values import members_of

    return members_of(key) if has_members(key) else {"": key}


def with_tolerance(key: Key, name: str, tolerances: Mapping[str, Any]) -> Key:
    if not name:
        return replace(key, **tolerances)
    members = dict(key.details.get("members", {}))
    members[name] = {**members.get(name, {}), **tolerances}
    return replace(key, details={**key.details, "members": members})


def _with_zeros_allowed_for(key: Key) -> Key:
    for name, value in _values(key).items():
        pieces = [piece.strip() for piece in value.text.split(";")]
        is_numeric = value.kind == "quantity" or "unit" in value.details
        if value.atol is None and is_numeric and any(map(_ZERO.fullmatch, pieces)):
            others = [float(x) for x in _DECIMAL.findall(value.text)] if pieces[1:] else []
            smallest = min(filter(None, others), default=0.0)
            atol = float(f"{OF_A_ZERO * smallest:.2g}") or LEAST_OF_A_ZERO
            key = with_tolerance(key, name, {"atol": atol})
    return key


def _rounded(answer: str) -> str:
    """The answer as most students would type it: to three figures."""
    return _DECIMAL.sub(lambda x: f"{float(x[0]):.3g}" if "." in x[0] else x[0], answer)


def _passes(answer: str, key: Key) -> bool:
    from dashpot.grader.judge import judge

    return judge(answer, key).status == "correct"


def _narrowed(key: Key, mistake: str) -> Key:
    """The key, with the tolerance ending half way to the mistake where that is furthest off."""
    options = list(_halfway(key, mistake))
    if not options:
        return key
    _, name, tolerances = max(options, key=lambda option: option[0])
    return with_tolerance(key, name, tolerances)


def _halfway(key: Key, mistake: str) -> Iterator[tuple[float, str, dict[str, float]]]:
    """For each value in which the mistake differs: how far, its name, and the new tolerances."""
    try:
        wrong = _values(with_text(key, mistake))
    except ValueError:
        return
    for name, value in _values(key).items():
        if name not in wrong or not value.rtol:
            continue
        gap = _gap(wrong[name].text, value)
        if gap * value.rtol <= 2 * NARROWEST:
            continue
        # The key to three figures stays right, if that tells it from the mistake.
        room = min(gap, _gap(_rounded(wrong[name].text), value))
        rounding = 1.02 * _gap(_rounded(value.text), value)
        share = min(1.0, max(gap / 2, rounding if rounding < 0.9 * room else 0.0))
        yield gap * value.rtol, name, _scaled(value, share)


def _gap(answer: str, key: Key) -> float:
    """The multiple of the key's tolerance by which an answer is off, up to two."""
    low, high = NARROWEST / key.rtol, 2.0
    if _passes(answer, replace(key, **_scaled(key, low))):
        return low
    while high > 1.002 * low:
        middle = math.sqrt(low * high)
        passes = _passes(answer, replace(key, **_scaled(key, middle)))
        low, high = (low, middle) if passes else (middle, high)
    return low


def _scaled(key: Key, share: float) -> dict[str, Any]:
    tolerances = {"rtol": key.rtol, "atol": key.atol}
    return {name: float(f"{share * each:.3g}") for name, each in tolerances.items() if each}
