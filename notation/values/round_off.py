"""The value of a formula in which a zero is a zero: cos(90 deg) is 0, and not 6e-17."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from dashpot.notation.tree import (
    Call,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
    is_complex,
    number,
    rebuild,
    walk,
)
from dashpot.notation.values.evaluation import evaluate

ROUND_OFF = 1e-14  # the relative error that a float may have gathered in a chain of formulas
_SMALL = 1e-6


class Sized(NamedTuple):
    """A value and its size. The size of a zero is that of the terms which cancelled."""

    value: float
    size: float


def sized_value(
    tree: Tree, values: Mapping[str, float], sizes: Mapping[str, float] | None = None
) -> Sized:
    """Raises as `evaluate` does. `sizes` has those of the values that are zero."""
    plain = evaluate(tree, values)
    if plain and not _may_cancel(tree, values):
        return Sized(plain, abs(plain))
    with suppress(ArithmeticError):  # atan(y/x) has a value only while x is not quite zero
        found = _sized(tree, values, sizes or {})
        # The last bit of a value stays what it is everywhere else.
        if not found.value or abs(found.value - plain) > ROUND_OFF * abs(plain):
            return found
    return Sized(plain, abs(plain))


def _may_cancel(tree: Tree, values: Mapping[str, float]) -> bool:
    """A quick test that clears most formulas: whether a sum or a function comes near zero."""
    for node in walk(tree):
        if isinstance(node, Sum | Call) and not is_complex(node):
            terms = node.terms if isinstance(node, Sum) else ()
            size = max((abs(evaluate(term, values)) for term in terms), default=1.0)
            if abs(evaluate(node, values)) <= _SMALL * size:
                return True
    return False


def _sized(tree: Tree, values: Mapping[str, float], sizes: Mapping[str, float]) -> Sized:
    is_whole = isinstance(tree, Call) and tree.function == "atan2"  # its argument is a pair
    inner = [] if is_whole else [_sized(child, values, sizes) for child in children(tree)]
    if not inner:
        value = evaluate(tree, values)
        return Sized(value, abs(value) or sizes.get(str(tree), 0.0) * isinstance(tree, Symbol))
    value = _applied(tree, [each.value for each in inner])
    if isinstance(tree, Sum):
        size = max(each.size for each in inner)
        value *= abs(value) > ROUND_OFF * sum(abs(each.value) for each in inner)
    elif isinstance(tree, Call):
        size = _size_of_call(tree, inner)
        value *= not _is_near_root(tree, [each.value for each in inner], value)
    elif isinstance(tree, Product | Quotient | Power | Negative) and not value:
        size = abs(_applied(tree, [each.value or each.size for each in inner]))
    else:
        size = abs(value)
    return Sized(value + 0.0, abs(value) or size)


def _applied(tree: Tree, operands: list[float]) -> float:
    waiting = iter(operands)
    return evaluate(rebuild(tree, lambda _: number(next(waiting))), {})


def _is_near_root(call: Call, arguments: list[float], value: float) -> bool:
    """Whether round-off in the argument could move the value as far as to zero."""
    for nudge in (1 - ROUND_OFF, 1 + ROUND_OFF) if abs(value) < _SMALL else ():
        with suppress(ArithmeticError):
            if abs(_applied(call, [each * nudge for each in arguments]) - value) >= abs(value):
                return True
    return False


def _size_of_call(call: Call, inner: list[Sized]) -> float:
    """Only these two functions keep a unit. Any other gives a pure number of the order of 1."""
    if call.function in ("sqrt", "abs"):
        return _applied(call, [each.size for each in inner])
    return 1.0
