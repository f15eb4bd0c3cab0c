"""The kind `quantity`: a number with its unit, right within a tolerance."""

import cmath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dashpot.grader.algebra.balls import Point, is_nonzero, precision
from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.details import Details, WrittenForm
from dashpot.grader.key import Key
from dashpot.grader.kinds import written_forms
from dashpot.grader.kinds.kind import Kind, form_of, key_reading
from dashpot.grader.kinds.quantity import scales
from dashpot.grader.kinds.verdicts import correct, incorrect, invalid
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading, infinity_in, read_quantity
from dashpot.notation.finding.kinds.numbers import QUANTITY
from dashpot.notation.pieces import last_member
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.spelling import passage_of
from dashpot.notation.tables.units import ELECTRICAL
from dashpot.notation.tree import INFINITY, Number, Tree, calls_in
from dashpot.notation.units import Unit, conversion, parse_unit


@dataclass(frozen=True)
class QuantityDetails(Details):
    unit: str = ""  # in which a bare number is read
    also: Sequence[str] = ()  # other values that are right, such as the time of a crest as high
    positive: str = ""  # a direction, such as "right". With "to the left", a size is negative
    rise: bool | None = None  # whether a temperature is a difference, if that is known
    any_unit: bool | None = None  # the question does not say what the number measures
    gain_unit: str | None = None  # it is a gain, whose ratio has this SI unit: "m/N", or ""
    is_phase: bool | None = None  # whole turns do not count, and the tolerance is absolute
    is_percentage: bool | None = None  # a bare number may be the fraction or the percentage
    may_be_infinite: bool | None = None  # `inf` is read, whether or not it is right

    @property
    def form(self) -> dict[str, Any]:
        return {"unit": self.unit} if self.unit else {}


@dataclass(frozen=True)
class SingleQuantityDetails(QuantityDetails, WrittenForm):
    """One complex quantity may be asked for in polar or in Cartesian form."""


def _form(key: Key) -> dict[str, Any]:
    details, body = QuantityDetails.of(key), last_member(passage_of(key.text))
    is_gain, form = details.gain_unit is not None, details.form
    if details.may_be_infinite:
        form |= {"infinite": True, "margin": bool(is_gain or details.is_phase)}
        form["phrases"] = ["infinite", *["margin"] * form["margin"]]
    elif is_gain or details.is_phase:
        form["phrases"] = ["gain"]
    unit = (infinity_in(body, Form(key.names.vocabulary, form)) or quantity_of(body)).unit
    needs_unit = any(symbol not in ("%", "dB") for symbol, _ in unit.powers)
    return form | {"needs_unit": needs_unit and not is_gain}


def _prepare(key: Key) -> None:
    if not (wanted := key_reading(key, KIND).value).is_infinite:
        value_of(wanted.number, Budget())
        written_forms.require_own_form(wanted.number, key)


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    fault = mismatch(reading.value, key_reading(key, KIND).value, key, budget)
    if misfit := written_forms.fault_of_form(reading.value.number, key, budget):
        is_unreadable = fault and fault.status == "invalid"
        return fault if fault and is_unreadable else written_forms.in_wrong_form(misfit, not fault)
    also = map(passage_of, QuantityDetails.of(key).also)
    others = (infinity_in(each, form_of(key, KIND)) or quantity_of(each) for each in also)
    if fault and all(mismatch(reading.value, other, key, budget) for other in others):
        return fault
    return correct()


def value_of(tree: Tree, budget: Budget) -> complex:
    if isinstance(tree, Number) and float(tree.text) <= 1e300:
        return complex(tree.text)
    with precision():
        ball = Point(Domain(), budget).complex(tree)
        if not ball.is_finite() or not cmath.isfinite(complex(ball)) or abs(ball) > 1e300:
            raise UndefinedError("it has no value, or one too large to work out")
        if ball.rad() > 1e-20 * max(1, abs(complex(ball))):
            raise UndefinedError("its value cannot be worked out")
        return complex(*(float(part) if is_nonzero(part) else 0 for part in (ball.real, ball.imag)))


def mismatch(answer: Quantity, wanted: Quantity, key: Key, budget: Budget) -> Verdict | None:
    """Why the answer is not the wanted quantity, if it is not."""
    if answer.is_infinite or wanted.is_infinite:
        # An error that grows without limit is called infinite, whichever its sign.
        is_same = wanted.is_infinite and answer.number in (INFINITY, wanted.number)
        return None if is_same else scales.outside(to_text(answer.number), wanted)
    given, right = value_of(answer.number, budget), value_of(wanted.number, budget)
    details = QuantityDetails.of(key)
    if (details.is_phase or details.gain_unit is not None) and not given.imag:
        typed = scales.Measured(given.real, answer.unit, answer.number)
        if details.gain_unit is None:
            return scales.phase_fault(typed, right.real, wanted, key)
        fault = scales.gain_fault(typed, right.real, wanted, key, parse_unit(details.gain_unit))
        # A margin is asked for "in dB or as a ratio", so a bare number may be either.
        return None if details.may_be_infinite and fault == scales.BARE_LEVEL else fault
    if details.is_percentage and not answer.unit.powers and _parts_agree(given, right, key):
        return None
    if answer.unit.powers and details.any_unit:
        is_as_typed = any(answer.unit.dimension) and not answer.unit.angle
        sizes = [answer.unit.factor, *[1.0] * is_as_typed]
        if any(_parts_agree(given * size, right, key) for size in sizes):
            return None
        return scales.outside(_shown(given * sizes[0]), wanted)
    is_bare_zero = not given and not answer.unit.powers  # it is a zero in any unit
    unit = wanted.unit if is_bare_zero else scales.as_meant(answer.unit, wanted.unit)
    if not ((unit.is_proportional and wanted.unit.is_proportional) or given.imag or right.imag):
        typed = scales.Measured(given.real, unit, answer.number)
        found = scales.compare(typed, right.real, wanted, key, _is_rise(key))
        if found is not None:
            return None if found.status == "correct" else found
    factor = conversion(unit, wanted.unit)
    if factor is None:
        return _wrong_kind(unit, wanted.unit)
    given *= factor
    if _parts_agree(given, right, key):
        return None
    if calls_in([answer.number, wanted.number], "exp") and _phasors_agree(given, right, key):
        return None
    return scales.outside(_shown(given), wanted)


def _is_rise(key: Key) -> bool | None:
    label = re.match("(?:Δ|[Dd]elta)[^=]*=", passage_of(key.text).text)
    return True if label else QuantityDetails.of(key).rise


def _wrong_kind(given: Unit, wanted: Unit) -> Verdict:
    electrical = [symbol for symbol, _ in given.powers if symbol in ELECTRICAL]
    if electrical and not wanted.dimension[-1]:  # more likely a slip, as S for s, or a symbol
        return invalid(
            f"`{electrical[0]}` is an electrical unit. Check its letter case, and retype it."
        )
    if given.alone == "deg" and wanted.dimension == parse_unit("K").dimension:
        return invalid("`°` alone is an angle. Type `°C`, `°F` or `K`.")
    if wanted.angle and not given.is_proportional:
        return invalid(f"`{given.text}` is no unit of angle. Type `deg` or `rad`.")
    witness = f"{given.text or 'a pure number'} is no measure of {wanted.text or 'a number'}"
    return incorrect("The unit is of the wrong kind.", witness)


def _parts_agree(given: complex, right: complex, key: Key) -> bool:
    """Each part on its own, so that a large frequency cannot hide a wrong decay rate."""
    for part, goal in ((given.real, right.real), (given.imag, right.imag)):
        scale = abs(goal) if abs(goal) > 1e-9 * abs(right) else 1e-3 * abs(right)
        if not abs(part - goal) <= scales.SLACK * max(key.rtol * scale, key.atol or 0):
            return False
    return True


def _phasors_agree(given: complex, right: complex, key: Key) -> bool:
    """In polar form it is the size and the angle that are rounded."""
    if not right.imag or not _parts_agree(abs(given), abs(right), key):
        return False
    return abs(cmath.phase(given / right)) <= key.rtol * min(1, abs(cmath.phase(right)))


def _shown(value: complex) -> str:
    return f"{value.real:.6g}" + (f"{value.imag:+.6g}i" if value.imag else "")


KIND = Kind(
    read_quantity,
    _compare,
    SingleQuantityDetails,
    _form,
    _prepare,
    finder=QUANTITY,
    how_to_type="A number.",
    can_be_member=True,
    has_symbols=False,
)
