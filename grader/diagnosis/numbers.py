"""Find the factor, the unit or the entry by which a number or an array differs from the key."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from dashpot.grader.diagnosis.cause import Cause
from dashpot.grader.diagnosis.edits import unsigned
from dashpot.grader.diagnosis.members import is_right
from dashpot.grader.key import Key
from dashpot.grader.kinds.quantity.scales import ratio_of
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import Matrix, Number, Tree, negated
from dashpot.notation.units import conversion, parse_unit

Fits = Callable[[Callable[[Any], Any]], bool]  # whether the answer is the key, so changed

_CARRIED = 0.003  # what rounding along the way may add
_CHECK_UNIT = "Check the unit."
_SIGN = Cause("wrong-sign", "The size is right, but the sign is wrong.", "Check the sign.")
TRANSPOSED = Cause(
    "transposed",
    "The matrix is transposed: its rows and columns have changed places.",
    "Check what each row stands for.",
)
_TURN = "Are you counting cycles, or radians?"
_ANGLE = "Check the unit of each angle."


def wrong_factor(fits: Fits, has_angle: bool = False) -> Iterator[Cause]:
    """The simple relations that a wrong value has with the right one."""
    if fits(lambda right: -right):
        yield _SIGN
    if fits(lambda right: right * math.tau) or fits(lambda right: right / math.tau):
        say = "It is off by a factor of 2 pi, as when Hz and rad/s are confused."
        yield Cause("two-pi", say, _TURN)
    degree = math.pi / 180
    if has_angle and (fits(lambda right: right * degree) or fits(lambda right: right / degree)):
        say = "It is off by a factor of 180/pi: degrees and radians are confused."
        yield Cause("degrees-and-radians", say, _ANGLE)
    for power in (*range(1, 7), 9):
        for way, factor in (("large", 10.0**power), ("small", 10.0**-power)):
            if fits(lambda right, factor=factor: right * factor):  # type: ignore[misc]
                say = f"The figures are right, but it is {10**power:,} times too {way}."
                hint = "Check the powers of ten, and the prefix of each unit."
                yield Cause(f"power-of-ten:{factor:g}", f"{say} {hint}", hint, False)
    if fits(lambda right: 1 / right):
        say = "It is upside down: this is the reciprocal of the right value."
        yield Cause("reciprocal", say, "Check the units of your formula.", False)
    for size, factor in (("twice", 2), ("half", 0.5)):
        if fits(lambda right, factor=factor: right * factor):  # type: ignore[misc]
            yield Cause(size, f"It is {size} the right value.", "Check each factor.", False)


def rounding_of(quantity: Quantity) -> float:
    """Half a unit in the last figure that was typed, as a share of the number."""
    number = unsigned(quantity.number)
    if not isinstance(number, Number) or not float(number.text):
        return 0.0
    exponent = Decimal(number.text).as_tuple().exponent
    return 0.5 * 10.0 ** int(exponent) / float(number.text)


def quantity_causes(given: Quantity, right: Quantity, key: Key) -> list[Cause]:
    if given.is_infinite or right.is_infinite or not given.value or not right.value:
        return []
    if "gain_unit" in key.details:  # its factors are those of the ratio
        own = parse_unit(key.details["gain_unit"])
        ratio, goal = (ratio_of(each.value, each.unit, own) for each in (given, right))
        if not ratio or not goal:
            return []
        return list(
            wrong_factor(lambda change: math.isclose(ratio, change(goal), rel_tol=key.rtol))
        )
    tolerance = min(key.rtol, rounding_of(given) + _CARRIED)
    factor = conversion(given.unit, right.unit)
    numbers = [given.value] if factor else [given.value, given.si / right.unit.factor]
    if factor != 1 and any(math.isclose(n, right.value, rel_tol=key.rtol) for n in numbers):
        units = [each.unit.text or "none" for each in (given, right)]
        say = "The number is right, but the unit is {}, and should be {}.".format(*units)
        return [Cause(f"wrong-unit:{units[0]}", say, _CHECK_UNIT)]
    if not factor:
        say = f"The unit is of the wrong kind: {given.unit.text} cannot measure what is asked for."
        return [Cause("kind-of-unit", f"{say} The number is wrong too.", say, False)]
    value = given.value * factor

    def fits(change: Callable[[float], float]) -> bool:
        return math.isclose(value, change(right.value), rel_tol=tolerance)

    return list(wrong_factor(fits, bool(right.unit.angle)))


def set_causes(given: list[Any], key: Key) -> list[Cause]:
    def opposite(member: Any) -> Any:
        if isinstance(member, Quantity):
            return replace(member, number=negated(member.number))
        return negated(member)

    return [_SIGN] if is_right(list(map(opposite, given)), key) else []


def vector_causes(given: tuple[Tree, ...], key: Key) -> list[Cause]:
    """A vector has few entries, so none of these is more than a guess might give."""
    hint = "Check the ratio of the entries."
    for place, entry in enumerate(given):
        if is_right((*given[:place], negated(entry), *given[place + 1 :]), key):
            return [Cause("entry-sign", "One entry has the wrong sign.", hint, False)]
    if is_right(given[::-1], key):
        say = "The entries are in the wrong order, so their ratio is upside down."
        return [Cause("entries-reversed", say, hint, False)]
    return []


def transposed(matrix: Matrix) -> Matrix:
    return Matrix(tuple(zip(*matrix.rows, strict=True)))


def matrix_causes(given: Matrix, right: Matrix, key: Key) -> list[Cause]:
    if is_right(transposed(given), key):
        return [TRANSPOSED]
    if is_right(Matrix(tuple(tuple(map(negated, row)) for row in given.rows)), key):
        return [_SIGN]
    for row, entries in enumerate(right.rows if given.shape == right.shape else ()):
        for column, entry in enumerate(entries):
            rows = [list(each) for each in given.rows]
            rows[row][column] = entry
            if entry != given.rows[row][column] and is_right(Matrix(tuple(map(tuple, rows))), key):
                say = f"Only the entry in row {row + 1}, column {column + 1} is wrong."
                return [Cause(f"entry:{row + 1}:{column + 1}", say, say, False)]
    return []
