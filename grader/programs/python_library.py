"""The Python and NumPy operations that are interpreted, each checked against the budget first."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from dashpot.grader.programs.runtime import Budget, OutsideSubset, broadcast_size, interpolate

NUMBERS = (int, float, np.number, np.bool_)
LARGEST_INTEGER = 10**18
CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf, "nan": math.nan, "float64": float}

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.MatMult: operator.matmul,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def size_of(value: Any, budget: Budget, depth: int = 0) -> int:
    """How many numbers a value holds. Anything else in it is outside the subset."""
    if isinstance(value, NUMBERS):
        return 1
    if isinstance(value, range):
        return len(value)
    if isinstance(value, np.ndarray):
        return value.size
    if not isinstance(value, list | tuple) or depth > 3:
        raise OutsideSubset("it computes with something that is not a number or an array")
    budget.spend(1 + len(value) // 4)
    return sum(size_of(entry, budget, depth + 1) for entry in value)


def binary(kind: type, left: Any, right: Any, budget: Budget) -> Any:
    if kind not in _OPERATORS:
        raise OutsideSubset(f"it uses the operator {kind.__name__}")
    if not (isinstance(left, NUMBERS) and isinstance(right, NUMBERS)):
        budget.allocate(_result_size(kind, left, right, budget))
    elif kind is ast.Pow:
        left = np.float64(left)  # so that a power neither grows without end nor turns complex
    result = _OPERATORS[kind](left, right)
    if isinstance(result, int) and abs(result) > LARGEST_INTEGER:
        raise OutsideSubset("it makes a very large integer")
    return result


def negated(value: Any, budget: Budget) -> Any:
    budget.allocate(size_of(value, budget))
    return -value


def _result_size(kind: type, left: Any, right: Any, budget: Budget) -> float:
    sizes = size_of(left, budget), size_of(right, budget)
    if kind is ast.MatMult:
        return max(np.shape(left) + np.shape(right)) ** 2
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        return broadcast_size(left, right)
    repeats = [abs(int(value)) for value in (left, right) if isinstance(value, int | np.integer)]
    lengths = [len(value) for value in (left, right) if isinstance(value, list | tuple)]
    longest = max(*sizes, *lengths)
    return longest * repeats[0] if repeats and kind is ast.Mult else sum(sizes) + longest


def _broadcasting(function: Callable[..., Any], count: int) -> Callable[..., Any]:
    def call(budget: Budget, *values: Any) -> Any:
        if len(values) != count:
            raise OutsideSubset(f"it calls `{function.__name__}` with {len(values)} arguments")
        budget.allocate(broadcast_size(*values))
        return function(*values)

    return call


def _plain(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function whose result is no larger than its arguments."""
    return lambda budget, *values, **options: function(*values, **options)


def _filled(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(budget: Budget, shape: Any, dtype: Any = float) -> Any:
        budget.allocate(np.prod(np.maximum(np.array(shape, dtype=float), 1)))
        return function(shape, dtype=dtype)

    return call


def _square(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function whose result may be as large as the square of its longest side."""

    def call(budget: Budget, *values: Any) -> Any:
        budget.allocate(max(side for value in values for side in (1, *np.shape(value))) ** 2)
        if any(np.ndim(value) > 2 for value in values) or len(values) > 2:
            raise OutsideSubset("it uses an array with three axes")
        return function(*values)

    return call


def _eye(budget: Budget, size: int) -> Any:
    budget.allocate(size**2)
    return np.eye(size)


def _range(budget: Budget, *limits: int) -> Any:
    budget.allocate(len(range(*limits)))
    return range(*limits)


def _interp(budget: Budget, x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    return interpolate(xp, fp, x, (left, right))


def interpolator(
    budget: Budget,
    x: Any,
    y: Any,
    kind: Any = "linear",
    *,
    bounds_error: Any = None,
    fill_value: Any = math.nan,
) -> Callable[..., Any]:
    """What SciPy's `interp1d` returns, for straight lines."""
    budget.allocate(size_of([x, y], budget))
    times, levels = np.array(x, float), np.array(y, float)
    if not isinstance(kind, str) or kind != "linear" or levels.ndim != 1:
        raise OutsideSubset("it uses `interp1d` for more than straight lines through one table")
    extends = isinstance(fill_value, str) and fill_value == "extrapolate"
    pair = fill_value if isinstance(fill_value, tuple) else (fill_value, fill_value)
    outside = None if extends else tuple(map(float, pair))
    if not extends if bounds_error is None else bounds_error:
        outside = (math.nan, math.nan)  # SciPy stops there, which matters only if the time is used

    def call(budget: Budget, at: Any) -> Any:
        budget.allocate(times.size)
        return interpolate(times, levels, at, outside)

    return call


def _select(budget: Budget, conditions: Any, choices: Any, default: Any = 0) -> Any:
    budget.allocate(len(choices) * broadcast_size(*conditions, *choices, default))
    return np.select([np.asarray(each) for each in conditions], choices, default)[()]


_UNARY = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log", "log10", "sqrt", "fabs")
_UNARY_TOO = ("sign", "floor", "ceil", "radians", "degrees", "deg2rad", "rad2deg", "absolute")
_INVERSES = ("asin", "acos", "atan", "arcsin", "arccos", "arctan")
_BINARY = ("heaviside", "minimum", "maximum", "arctan2", "logical_and", "logical_or", "mod")
_BINARY_TOO = ("copysign", "fmod", "fmax", "fmin")
_SHAPING = ("concatenate", "hstack", "vstack", "block", "ravel", "transpose", "reshape", "copy")

# What numpy and math offer, under any alias.
MODULE_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _broadcasting(getattr(np, name), 1) for name in _UNARY + _UNARY_TOO + _INVERSES},
    **{name: _broadcasting(getattr(np, name), 2) for name in _BINARY + _BINARY_TOO},
    **{name: _plain(getattr(np, name)) for name in (*_SHAPING, "sum", "min", "max")},
    "abs": _broadcasting(np.abs, 1),
    "power": _broadcasting(np.float_power, 2),
    "pow": _broadcasting(np.float_power, 2),
    "clip": _broadcasting(np.clip, 3),
    "where": _broadcasting(np.where, 3),
    "array": _plain(lambda values, dtype=None: np.array(values, dtype)),
    "asarray": _plain(lambda values, dtype=None: np.asarray(values, dtype)),
    "zeros_like": _plain(lambda like, dtype=None: np.zeros_like(like, dtype)),
    "empty_like": _plain(lambda like, dtype=None: np.full_like(like, np.nan, dtype)),
    "zeros": _filled(np.zeros),
    "ones": _filled(np.ones),
    "empty": _filled(lambda shape, dtype: np.full(shape, np.nan, dtype)),
    "eye": _eye,
    "interp": _interp,
    "select": _select,
    "diag": _square(lambda value: np.diag(value)),
    "dot": _square(np.dot),
    "matmul": _square(np.matmul),
    "solve": _square(np.linalg.solve),
    "inv": _square(np.linalg.inv),
}
BUILT_INS: dict[str, Callable[..., Any]] = {
    "abs": _plain(abs),
    "min": _plain(min),
    "max": _plain(max),
    "len": _plain(len),
    "sum": _plain(lambda values: sum(values)),
    "float": _plain(float),
    "int": _plain(lambda value: int(value)),
    "list": _plain(list),
    "tuple": _plain(tuple),
    "pow": MODULE_FUNCTIONS["pow"],
    "range": _range,
}
ARRAY_METHODS: dict[str, Callable[..., Any]] = {
    **{name: MODULE_FUNCTIONS[name] for name in ("ravel", "dot", "copy", "sum")},
    "flatten": _plain(lambda array: array.flatten()),
    "tolist": _plain(lambda array: array.tolist()),
    "reshape": _plain(lambda array, *shape: array.reshape(*shape)),
}
KEYWORDS = ("dtype", "left", "right", "default")
