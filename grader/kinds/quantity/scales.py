"""Quantities on scales that do not start at zero: temperatures, decibels and phases."""

import math
from dataclasses import dataclass
from decimal import Decimal

from dashpot.grader.algebra.rounding import FIGURES, half_unit
from dashpot.grader.key import Key
from dashpot.grader.kinds.verdicts import correct, incorrect, invalid, undecided
from dashpot.grader.verdict import Verdict
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import Negative, Number, Tree
from dashpot.notation.units import Unit, conversion

SLACK = 1 + 1e-9  # so that an answer on the very edge of the tolerance is inside it
_AS_DEGREES = {"C": "degC", "F": "degF"}
_SHORT_ZERO = 0.15  # people take 273 for 273.15
# A key in K may be a temperature or a rise. These are the sizes at which there is no doubt.
_SURELY_A_RISE, _SURELY_A_TEMPERATURE = 60, (250, 400)
_LOUDEST = 6_000  # dB, beyond which a ratio is no floating-point number
_CARRIED = 0.02  # dB that rounding along the way may add
# The tolerance of a phase is a share of its size, but between these bounds, in degrees.
_PHASE_SHARE, _FINEST_PHASE, _COARSEST_PHASE = 0.05, 0.1, 1.0
_OUTSIDE = "The value is outside the tolerance."
BARE_LEVEL = invalid("A number without a unit is read as a ratio. Type `dB` after a level.")
_WRONG_KIND = "The unit is of the wrong kind."


@dataclass(frozen=True)
class Measured:
    value: float
    unit: Unit
    typed: Tree

    @property
    def half_unit(self) -> float:
        """Half a unit in its last figure, if it is a plain number."""
        size = self.typed.operand if isinstance(self.typed, Negative) else self.typed
        return float(half_unit(size.text)) if isinstance(size, Number) else 0.0

    @property
    def rounding(self) -> float:
        """How far rounding can have moved it, if it has three figures or more."""
        size = self.typed.operand if isinstance(self.typed, Negative) else self.typed
        long = isinstance(size, Number) and len(Decimal(size.text).as_tuple().digits) >= FIGURES
        return self.half_unit if long else 0.0


def as_meant(given: Unit, wanted: Unit) -> Unit:
    """The unit with C and F as degrees, if only that gives it the wanted dimension."""
    if given.dimension == wanted.dimension:
        return given
    other = Unit(tuple((_AS_DEGREES.get(name, name), power) for name, power in given.powers))
    return other if other.dimension == wanted.dimension else given


def outside(shown: str, wanted: Quantity, hint: str = "") -> Verdict:
    witness = f"it is {shown} {wanted.unit.text}".strip() + f", and the key is {wanted.text}"
    return incorrect(hint or _OUTSIDE, witness)


def compare(
    answer: Measured, right: float, wanted: Quantity, key: Key, rise: bool | None
) -> Verdict | None:
    """The verdict, or None if a plain factor converts the one unit to the other after all."""
    if "dB" in (answer.unit.alone, wanted.unit.alone):
        return _compare_gains(answer, right, wanted, key)
    factor = conversion(answer.unit, wanted.unit)
    units = answer.unit.alone, wanted.unit.alone
    if factor is None or rise or units[0] == units[1] or not units[1] or "delta" in units[1]:
        return None
    allowed = SLACK * max(key.rtol * abs(right), key.atol or 0, 1e-9)
    given = wanted.unit.from_si(answer.unit.to_si(answer.value))
    rounding = (answer.rounding * answer.unit.factor + _SHORT_ZERO) / wanted.unit.factor
    if abs(given - right) <= max(allowed, SLACK * rounding if units[0] == "K" else 0):
        return correct()
    if units[1] != "K" or rise is False or abs(answer.value * factor - right) > allowed:
        return outside(f"{given:.6g}", wanted)
    if right < _SURELY_A_RISE:
        return correct()
    if _SURELY_A_TEMPERATURE[0] <= right <= _SURELY_A_TEMPERATURE[1]:
        return outside(f"{given:.6g}", wanted, "The zero of this scale is not absolute zero.")
    return undecided("The answer is right if the key is a rise, and wrong if it is a temperature.")


def _compare_gains(answer: Measured, right: float, wanted: Quantity, key: Key) -> Verdict | None:
    """The ratios are compared, since 1% of 0 dB is nothing. `atol` is in the unit of the key."""
    other = wanted.unit if answer.unit.alone == "dB" else answer.unit
    in_decibels = wanted.unit.alone == "dB"
    if other.alone != "dB" and (other.angle or not other.is_proportional):
        return None
    if any(
        abs(level) > _LOUDEST
        for level, unit in ((answer.value, answer.unit), (right, wanted.unit))
        if unit.alone == "dB"
    ):
        return outside("far from", wanted)
    ratio, goal = answer.unit.to_si(answer.value), wanted.unit.to_si(right)
    agrees = abs(ratio - goal) <= SLACK * key.rtol * abs(goal)
    given = wanted.unit.from_si(ratio) if ratio > 0 or not in_decibels else None
    if given is not None and key.atol:
        agrees = agrees or abs(given - right) <= SLACK * key.atol
    if answer.unit.alone == "dB" and goal > 0:
        short = (answer.unit.from_si(goal) - answer.value) * (-1 if answer.value < 0 else 1)
        agrees = agrees or -answer.rounding <= short < 2 * answer.rounding  # rounded, or cut
    if any(other.dimension):
        message = "The level is that of the value in SI, but one has a unit and the other none."
        return undecided(message) if agrees else None
    if agrees:
        return correct()
    if not answer.unit.powers and abs(answer.value - right) <= key.rtol * abs(right):
        return BARE_LEVEL
    return incorrect("A gain is positive.") if given is None else outside(f"{given:.6g}", wanted)


def ratio_of(number: float, unit: Unit, own: Unit) -> float | None:
    """A gain in SI, whose ratio has the unit `own`. None if the unit cannot measure it."""
    if unit.alone == "dB":
        return unit.to_si(number)
    factor = conversion(as_meant(unit, own), own) if unit.powers else 1.0
    return None if factor is None else number * factor


def gain_fault(
    answer: Measured, right: float, wanted: Quantity, key: Key, own: Unit
) -> Verdict | None:
    """Why a ratio or a level is not the wanted gain, if it is not."""
    ratio, goal = ratio_of(answer.value, answer.unit, own), ratio_of(right, wanted.unit, own) or 0.0
    if ratio is None:
        return incorrect(_WRONG_KIND, f"{answer.unit.text} is no measure of this gain")
    level = 20 * math.log10(goal) if goal > 0 else -math.inf
    in_decibels = max(20 * math.log10(1 + key.rtol), answer.rounding + _CARRIED)
    is_the_level = abs(answer.value - level) <= SLACK * in_decibels
    if abs(ratio - goal) <= SLACK * key.rtol * abs(goal):
        return None
    if is_the_level and answer.unit.alone == "dB":
        return None
    if is_the_level and not answer.unit.powers:
        return BARE_LEVEL
    if ratio < 0:
        return incorrect("A gain is positive.")
    return incorrect(_OUTSIDE, f"it is a ratio of {ratio:.6g}, and the key is {goal:.6g}")


def phase_tolerance(degrees: float) -> float:
    """In degrees. It is less for a small phase, whose sign would otherwise not count."""
    size = abs(math.remainder(degrees, 360))
    return min(max(_PHASE_SHARE * size, _FINEST_PHASE), _COARSEST_PHASE)


def phase_fault(answer: Measured, right: float, wanted: Quantity, key: Key) -> Verdict | None:
    """Why an angle is not the wanted phase, if it is not. Whole turns do not count."""
    if answer.unit.powers and (answer.unit.angle != 1 or any(answer.unit.dimension)):
        return invalid(f"`{answer.unit.text}` is no unit of angle. Type `deg` or `rad`.")
    size, own = math.degrees(answer.unit.factor), math.degrees(wanted.unit.factor)
    allowed = key.atol * own if key.atol else phase_tolerance(right * own)
    allowed = max(allowed, min(answer.half_unit * size, _COARSEST_PHASE / 2))
    error = answer.value * size - right * own
    if abs(error) < 1e9 and abs(math.remainder(error, 360)) <= SLACK * allowed:
        return None
    return outside(f"{answer.value * size / own:.6g}", wanted)
