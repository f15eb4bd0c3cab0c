"""The value of a tree in floating point, for authors' formulas."""

import cmath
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
    children,
    is_complex,
    is_imaginary,
)

# Each of these is 1/f(x), and its inverse is the inverse of f at 1/x.
RECIPROCALS = {
    **{"cot": "tan", "sec": "cos", "csc": "sin"},
    **{"coth": "tanh", "sech": "cosh", "csch": "sinh"},
}
_RENAMED: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "abs": math.fabs,
    "sign": lambda value: float((value > 0) - (value < 0)),
    "heaviside": lambda value: float(value >= 0),
}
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


def evaluate_complex(tree: Tree, values: Mapping[str, float]) -> complex:
    """As `evaluate`, for a formula that has the imaginary unit in it."""
    try:
        value = _complex_value(tree, values)
    except ValueError as error:
        raise ArithmeticError("a function is used outside its domain") from error
    if not cmath.isfinite(value):
        raise OverflowError("the value is not finite")
    return value


def _complex_value(tree: Tree, values: Mapping[str, float]) -> complex:
    if not is_complex(tree) or (isinstance(tree, Call) and tree.function == "abs"):
        return complex(_value(tree, values))
    parts = [_complex_value(child, values) for child in children(tree)]
    match tree:
        case Constant() if is_imaginary(tree):
            return 1j
        case Negative():
            return 0 - parts[0]
        case Sum():
            return sum(parts)
        case Product():
            return math.prod(parts)
        case Quotient():
            return parts[0] / parts[1]
        case Power():
            return parts[0] ** parts[1]
        case Call(function) if hasattr(cmath, name := function.replace("ln", "log")):
            return getattr(cmath, name)(parts[0])
    raise ArithmeticError("this has no complex value")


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
        case Call("abs", argument) if is_complex(argument):
            return abs(_complex_value(argument, values))
        case Call("atan2", Quotient(up, across)):
            return math.atan2(_value(up, values), _value(across, values))
        case Call(function, argument) if function not in ("dirac", "atan2"):
            return _call(function, _value(argument, values))
    raise ArithmeticError("this has no real value")


def _call(function: str, argument: float) -> float:
    if function in RECIPROCALS:
        return 1 / _call(RECIPROCALS[function], argument)
    if function[1:] in RECIPROCALS:
        return _call("a" + RECIPROCALS[function[1:]], 1 / argument)
    return (_RENAMED.get(function) or getattr(math, function))(argument)
