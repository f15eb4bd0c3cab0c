"""The value of a tree in floating point, for authors' formulas."""

import math
from collections.abc import Callable, Mapping

from dashpot.notation.tree import (
    Call,
    Constant,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
)

# Each of these is 1/f(x), and its inverse is the inverse of f at 1/x.
RECIPROCALS = {
    **{"cot": "tan", "sec": "cos", "csc": "sin"},
    **{"coth": "tanh", "sech": "cosh", "csch": "sinh"},
}
_RENAMED: dict[str, Callable[[float], float]] = {"ln": math.log, "abs": math.fabs}
_CONSTANTS = {"pi": math.pi, "deg": math.pi / 180}


def evaluate(tree: Tree, values: Mapping[str, float]) -> float:
    """Raises ArithmeticError unless the value is real and finite, and KeyError for a name."""
    try:
        value = _value(tree, values)
    except ValueError as error:
        raise ArithmeticError("a function is used outside its domain") from error
    if not math.isfinite(value):
        raise OverflowError("the value is not finite")
    return value


def _value(tree: Tree, values: Mapping[str, float]) -> float:
    match tree:
        case Symbol():
            return float(values[str(tree)])
        case Number(text):
            return float(text)
        case Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case Negative(operand):
            return -_value(operand, values)
        case Sum(terms):
            return math.fsum(_value(term, values) for term in terms)
        case Product(factors):
            return math.prod(_value(factor, values) for factor in factors)
        case Quotient(numerator, denominator):
            return _value(numerator, values) / _value(denominator, values)
        case Power(base, exponent):
            return math.pow(_value(base, values), _value(exponent, values))
        case Call(function, argument):
            return _call(function, _value(argument, values))
    raise ArithmeticError("this has no real value")


def _call(function: str, argument: float) -> float:
    if function in RECIPROCALS:
        return 1 / _call(RECIPROCALS[function], argument)
    if function[1:] in RECIPROCALS:
        return _call("a" + RECIPROCALS[function[1:]], 1 / argument)
    return (_RENAMED.get(function) or getattr(math, function))(argument)
