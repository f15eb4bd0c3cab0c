"""Quantities on scales that do not start at zero: temperatures, and levels in decibels."""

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


@dataclass(frozen=True)
class Measured:
    value: float
    unit: Unit
    typed: Tree

    @property
    def rounding(self) -> float:
        """How far rounding can have moved it, if it has three figures or more."""
        size = self.typed.operand if isinstance(self.typed, Negative) else self.typed
        long = isinstance(size, Number) and len(Decimal(size.text).as_tuple().digits) >= FIGURES
        return float(half_unit(size.text)) if isinstance(size, Number) and long else 0.0


def as_meant(given: Unit, wanted: Unit) -> Unit:
    """The unit with C and F as degrees, if only that gives it the wanted dimension."""
    if given.dimension == wanted.dimension:
        return given
    other = Unit(tuple((_AS_DEGREES.get(name, name), power) for name, power in given.powers))
    return other if other.dimension == wanted.dimension else given


def outside(shown: str, wanted: Quantity, hint: str = "") -> Verdict:
    witness = f"it is {shown} {wanted.unit.text}".strip() + f", and the key is {wanted.text}"
    return incorrect(hint or "The value is outside the tolerance.", witness)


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
        return invalid("A number without a unit is read as a ratio. Type `dB` after a level.")
    return incorrect("A gain is positive.") if given is None else outside(f"{given:.6g}", wanted)
