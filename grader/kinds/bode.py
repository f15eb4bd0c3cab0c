"""The kind `bode`: a straight-line plot. It is the line that counts, and not how it is listed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log2

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.quantity import scales, value_of
from dashpot.grader.kinds.verdicts import Finding, correct, undecided, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.engineering.bode import TypedPlot, read_bode
from dashpot.notation.finding.kinds.bode import BODE
from dashpot.notation.quantities import Quantity
from dashpot.notation.units import Unit, conversion, parse_unit

_SAME_SLOPE = 0.5  # dB a decade: 6 dB an octave is 19.93
_COUNT = "There must be one more slope than there are corners."
_IN_TYPED_ORDER = "The plot is right only if each slope goes with a corner that is out of order."


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """The gain, the corners and the slopes each carry a third of the credit."""
    given: TypedPlot = reading.value
    wanted: TypedPlot = key_reading(key, KIND).value
    corners, slopes = _numbers(given, budget)
    right = _numbers(wanted, budget)
    shares = {"gain": float(_is_right_gain(given.gain, wanted.gain, key, budget))}
    shares["corners"], shares["slopes"] = _shares(sorted(corners), slopes, *right, key.rtol)
    if min(shares.values()) == 1:
        return correct()
    if shares["gain"] and len(slopes) == len(corners) + 1:
        paired = [slopes[0], *(slope for _, slope in sorted(zip(corners, slopes[1:], strict=True)))]
        if min(_shares(sorted(corners), paired, *right, key.rtol)) == 1:
            return undecided(_IN_TYPED_ORDER)
    typed, true = (_lines(each.text) for each in (reading, key_reading(key, KIND)))
    findings = [
        Finding(
            f"{name}: it is {typed.get(name, 'not given')}, and the key is {true[name]}.",
            f"Check the {name}.",
        )
        for name, share in shares.items()
        if share < 1
    ]
    if len(slopes) - 1 not in (len(corners), len(set(corners))):
        findings.insert(0, Finding(_COUNT, _COUNT))
    return wrong(findings, sum(shares.values()) / 3)


def _lines(text: str) -> dict[str, str]:
    return dict(line.partition(" = ")[::2] for line in text.split("; "))


def _numbers(plot: TypedPlot, budget: Budget) -> tuple[list[float], list[float]]:
    """In rad/s and in dB a decade. A corner whose unit is no frequency is made negative."""
    corners = [
        value_of(number, budget).real * (conversion(parse_unit(unit), parse_unit("rad/s")) or -1)
        for number, unit in plot.corners
    ]
    slopes = [
        value_of(number, budget).real * (log2(10) if unit == "dB/octave" else 1)
        for number, unit in plot.slopes
    ]
    return corners, slopes


def _is_right_gain(
    given: Quantity | None, right: Quantity | None, key: Key, budget: Budget
) -> bool:
    """A bare number is a ratio in SI, or else a level, since the question asks for decibels."""
    if not given or not right:
        return False
    value, level = (value_of(each.number, budget).real for each in (given, right))
    typed = scales.Measured(value, given.unit, given.number)
    if given.unit.alone == "dB":
        readings = [typed]
    else:
        readings = [replace(typed, value=value * given.unit.factor, unit=Unit())]
        readings += [replace(typed, unit=right.unit)] * (not given.unit.powers)
    return any(not scales.gain_fault(each, level, right, key, Unit()) for each in readings)


def _shares(
    corners: list[float],
    slopes: list[float],
    right_corners: list[float],
    right_slopes: list[float],
    rtol: float,
) -> tuple[float, float]:
    """The share of the corners, and that of the slopes, that is right."""
    # Corners that are too close to tell apart count as one, at the lowest of them.
    places: dict[float, float] = {}
    for before, corner in pairwise([0.0, *right_corners]):
        places[corner] = places[before] if corner < before * (1 + 2 * rtol) else corner

    def placed(corner: float) -> float:
        near = (each for each in places if abs(corner - each) <= scales.SLACK * rtol * each)
        return next((places[each] for each in near), corner)

    wanted = _bends([places[each] for each in right_corners], right_slopes)
    listed = [placed(each) for each in corners]
    distinct = list(dict.fromkeys(listed))
    # A repeated corner may have no slope of its own, nor may one at which a pole and a zero cancel.
    bending = [each for each in distinct if each in wanted or each not in places]
    fitting = next((x for x in (listed, distinct, bending) if len(x) == len(slopes) - 1), None)
    given = dict.fromkeys(bending, 0.0) if fitting is None else _bends(fitting, slopes)
    most = max(len(given), len(wanted))
    of_corners = len(given.keys() & wanted.keys()) / most if most else float(bool(slopes))

    # A wrong slope costs once: those after it are judged by how they change.
    at_corners = sum(_is_same(given.get(at, 0), change) for at, change in wanted.items())
    own = [*given.values()] if fitting is not None else [x for x in _changes(slopes) if x]
    in_order = sum(map(_is_same, own, wanted.values()))
    first = bool(slopes) and _is_same(slopes[0], right_slopes[0])
    first = first and (any(slopes) or not any(right_slopes))  # a flat line needs no work
    count = 1 + max(len(own), len(wanted)) + (fitting is None and of_corners == 1)
    of_slopes = (first + max(in_order, at_corners)) / count
    return of_corners, of_slopes


def _changes(slopes: Sequence[float]) -> list[float]:
    return [after - before for before, after in pairwise(slopes)]


def _bends(corners: Sequence[float], slopes: Sequence[float]) -> dict[float, float]:
    """The change of slope at each corner that has one."""
    found = dict.fromkeys(corners, 0.0)
    for corner, change in zip(corners, _changes(slopes), strict=True):
        found[corner] += change
    return {corner: change for corner, change in found.items() if not _is_same(change, 0)}


def _is_same(slope: float, other: float) -> bool:
    return abs(slope - other) <= _SAME_SLOPE


KIND = Kind(
    read_bode,
    _compare,
    finder=BODE,
    how_to_type="A line each for gain, corners and slopes.",
    answer_lines=3,
    has_symbols=False,
    noun="Bode plot",
)
