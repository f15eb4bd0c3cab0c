"""The kind `design`: values of a loop's gains. Any that meet the specification are right.

The key's text is one such design. A key that stores no specification accepts only its own text.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf, isfinite, isnan, log
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.specification import MEASURES, RELATIONS, Performance, Requirement
from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.details import Details
from dashpot.grader.follow_through.analyses.loop_algebra import loop_around
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.quantity import value_of
from dashpot.grader.kinds.verdicts import Finding, correct, incorrect, invalid, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.finding.kinds.designs import DESIGN
from dashpot.notation.special.designs import read_design
from dashpot.notation.special.inequalities import UNKNOWN, Region
from dashpot.notation.tree import Symbol, Tree, symbols_in

Gains = Mapping[str, float]
Range = tuple[float, float]

NEAR_MISS = log(2)  # credit falls to nothing as a limit is missed by this factor
EXTREME = 1e18  # a gain beyond this, or its reciprocal, is measured as if it were that
POINTS_IN_A_RANGE = 25
OPEN_END = 1e4  # a range with no end is tried this many times beyond its other end


@dataclass(frozen=True)
class DesignDetails(Details):
    find: Sequence[str] = ()
    plant: Sequence[Sequence[float]] = ()  # its numerator and denominator, highest power first
    loop: Mapping[str, Any] | None = None  # as `loop_around` takes it
    spec: Sequence[Sequence[Any]] = ()  # each a measure, a relation and a limit
    reference: str = "step"


def _names(key: Key) -> Sequence[str]:
    named = re.findall(r"(?<![\w.])([A-Za-z]\w*) *(?:[=<>≤≥∈]|$)", key.text)
    return DesignDetails.of(key).find or list(dict.fromkeys(named))


def _form(key: Key) -> dict[str, Any]:
    return {"members": {name: {"kind": "quantity"} for name in _names(key)}}


@per_key()
def _plant(key: Key) -> RationalFunction:
    return RationalFunction.of(*DesignDetails.of(key).plant)


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    names = _names(key)
    if isinstance(reading.value, Region):
        return _range_verdict(_ranges(reading.value, names[0], budget), key, budget)
    given = [(name, _size(each, budget)) for name, each in reading.value if name]
    gains = dict(given)
    if len(set(given)) > len(gains) or len(given) < len(reading.value):
        return invalid("Give one number for each name, as in `name = number`.")
    if missing := [name for name in names if name not in gains]:
        return incorrect(f"A design needs a value of {' and of '.join(missing)} too.")
    if min(gains.values()) <= 0:
        return incorrect("Every value must be positive.")
    return _verdict(gains, key, budget)


def _size(quantity: Any, budget: Budget) -> float:
    """In SI. A gain per degree is one per kelvin."""
    number, unit = _real(quantity.number, budget), quantity.unit
    return float(unit.to_si(min(number, 999)) if unit.alone == "dB" else number * unit.factor)


def _real(tree: Tree, budget: Budget) -> float:
    if symbols_in(tree) or (value := value_of(tree, budget)).imag:
        raise UndefinedError("it is not in real numbers")
    return value.real


def _ranges(region: Region, name: str, budget: Budget) -> list[Range]:
    """The positive values that it allows."""
    found, own = [], (Symbol(name), UNKNOWN)
    for case in region.cases:
        lows = [_real(each.low, budget) for each in case if each.high in own]
        highs = [_real(each.high, budget) for each in case if each.high not in own]
        if any(each.low not in own for each in case if each.high not in own):
            raise UndefinedError(f"it does not bound {name}")
        found.append((max([0.0, *lows]), min([inf, *highs])))
    return [(low, high) for low, high in found if low <= high and high > 0]


def _range_verdict(ranges: Sequence[Range], key: Key, budget: Budget) -> Verdict:
    """That of its worst value."""
    if not ranges:
        return incorrect("The range holds no positive value.")
    name = _names(key)[0]
    verdicts = ((x, _verdict({name: x}, key, budget)) for each in ranges for x in _points(*each))
    worst = (0.0, correct())
    for found in verdicts:
        worst = min(worst, found, key=lambda pair: pair[1].credit or 0)
        if not worst[1].credit:
            break
    value, verdict = worst
    if verdict.status == "correct":
        return verdict
    lead = "Not every value in this range will do."
    message = f"{lead} Take {name} = {value:.4g}. {verdict.message}"
    return replace(verdict, message=message, hint=f"{lead} {verdict.hint}")


def _points(low: float, high: float) -> list[float]:
    """They keep just inside the ends, which may be the limits of stability."""
    first = min(low or min(high, OPEN_END if high == inf else inf) / OPEN_END**2, EXTREME)
    last = min(high if isfinite(high) else max(low, 1) * OPEN_END, EXTREME)
    inset = min(1.002, (last / first) ** 0.5)
    return list(map(float, np.geomspace(first * inset, last / inset, POINTS_IN_A_RANGE)))


def _verdict(gains: Gains, key: Key, budget: Budget) -> Verdict:
    details = DesignDetails.of(key)
    if not details.spec:
        return _against_text(gains, key, budget)
    spec, own = [Requirement(*each) for each in details.spec], _performance(gains, key)
    if not own.is_stable:
        say = "With these values the closed loop is not stable."
        return wrong([Finding(say, say, "unstable-design")])
    missed = [each for each in spec if own.miss(each) > 0]
    # A settling time jumps and an overshoot may be nearly zero, so even a wide miss can be close.
    if not missed or any(_performance(x, key).meets(spec) for x in _nudged(gains, key.rtol)):
        return correct()
    findings = [_finding(each, own[each.measure]) for each in missed]
    nearness = max(0.0, 1 - max(map(own.miss, missed)) / NEAR_MISS)
    return wrong(findings, round(nearness * (1 - len(missed) / (len(spec) + 1)), 2))


def _performance(gains: Gains, key: Key) -> Performance:
    details = DesignDetails.of(key)
    bounded = {name: min(max(value, 1 / EXTREME), EXTREME) for name, value in gains.items()}
    try:
        return Performance(loop_around(_plant(key), details.loop or {}, bounded), details.reference)
    except (ZeroDivisionError, ValueError):
        raise UndefinedError("the controller or the sensor has no value there") from None


def _nudged(gains: Gains, rtol: float) -> Iterator[Gains]:
    """The designs that may have been rounded to this one."""
    steps = (-1, 1, -0.5, 0.5) if len(gains) == 1 else (-1, 1, 0) if len(gains) == 2 else (-1, 1)
    for shifts in product(steps, repeat=len(gains)):
        yield {name: gains[name] * (1 + n * rtol) for name, n in zip(gains, shifts, strict=True)}


def _finding(requirement: Requirement, value: float) -> Finding:
    noun, unit = MEASURES[requirement.measure]

    def amount(number: float) -> str:
        return f"{number:.4g}{' ' * (unit not in ('', '%'))}{unit}" if number < inf else "infinite"

    found = f"Your loop has no {noun}" if isnan(value) else f"Your loop's {noun} is {amount(value)}"
    say = f"{found}, but it must be {RELATIONS[requirement.relation]} {amount(requirement.limit)}."
    return Finding(say, f"The {noun} does not meet its requirement.", unmet(requirement))


def unmet(requirement: Requirement) -> str:
    """The id of the mistake of not checking it."""
    return f"unmet:{requirement.measure}"


def _against_text(gains: Gains, key: Key, budget: Budget) -> Verdict:
    wanted = key_reading(key, KIND).value
    if isinstance(wanted, Region):
        allowed = {name: _ranges(wanted, name, budget) for name in gains}
    else:
        allowed = {name: [(_size(each, budget),) * 2] for name, each in wanted}
    for name, value in gains.items():
        if not any(a * (1 - key.rtol) <= value <= b * (1 + key.rtol) for a, b in allowed[name]):
            return incorrect(f"The value of {name} is not accepted.", f"the key is {key.text}")
    return correct()


def _prepare(key: Key) -> None:
    """A key for a student's own plant keeps its text, which need not suit that plant."""
    if not _names(key):
        raise ValueError("it names no value")
    key_reading(key, KIND)


KIND = Kind(
    read_design,
    _compare,
    DesignDetails,
    _form,
    _prepare,
    finder=DESIGN,
    how_to_type="One line for each value: its name, =, and a number.",
    is_open=True,
    noun="design",
    # A missed requirement is not charged only once: each design must be checked against it.
    explains=lambda mistake: False,
)
