"""The MATLAB functions that are interpreted. Each takes the budget, then its arguments."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from dashpot.grader.programs.matlab_arrays import concatenate, grid, numbers, settled
from dashpot.grader.programs.runtime import (
    Budget,
    OutsideSubset,
    ProgramError,
    broadcast_size,
    interpolate,
)

CONSTANTS = {"pi": math.pi, "Inf": math.inf, "inf": math.inf, "NaN": math.nan, "nan": math.nan}
CONSTANTS |= {"true": True, "false": False, "eps": math.ulp(1.0)}
SILENT = ("disp", "fprintf", "display")  # statements that change nothing

_SAME_NAME = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log", "log10", "sqrt", "abs")
_ELEMENTWISE: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in (*_SAME_NAME, "sign", "floor", "ceil", "isnan")},
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "deg2rad": np.deg2rad,
    "rad2deg": np.rad2deg,
    "sind": lambda x: np.sin(np.deg2rad(x)),
    "cosd": lambda x: np.cos(np.deg2rad(x)),
    "tand": lambda x: np.tan(np.deg2rad(x)),
    "round": lambda x: np.sign(x) * np.floor(np.abs(x) + 0.5),
    "heaviside": lambda x: np.heaviside(x, 0.5),
    "square": lambda x: np.where(np.mod(x, 2 * np.pi) < np.pi, 1.0, -1.0),
    "realsqrt": np.sqrt,
    "double": lambda x: x,
    "not": lambda x: x == 0,
}
_PAIRWISE: dict[str, Callable[..., Any]] = {
    "atan2": np.arctan2,
    "power": np.power,
    "rem": np.fmod,
    "mod": lambda x, y: np.where(y == 0, x, np.mod(x, y)),
    "and": np.logical_and,
    "or": np.logical_or,
}


def _elementwise(function: Callable[..., Any], count: int) -> Callable[..., Any]:
    def call(budget: Budget, *values: Any) -> Any:
        if len(values) != count:
            raise TypeError
        arrays = [numbers(value) for value in values]
        budget.allocate(broadcast_size(*arrays))
        return function(*arrays)

    return call


def _reducing(reduce: Callable[..., Any], pair: Callable[..., Any] | None) -> Callable[..., Any]:
    def call(budget: Budget, value: Any, other: Any = None) -> Any:
        if other is not None and pair:
            return _elementwise(pair, 2)(budget, value, other)
        if other is not None:
            raise TypeError
        array = numbers(value)
        return reduce(array) if 1 in array.shape else reduce(array, axis=0)

    return call


def _filled(make: Callable[[int, int], np.ndarray]) -> Callable[..., Any]:
    def call(budget: Budget, *sizes: Any) -> Any:
        counts = [count for size in sizes for count in numbers(size).ravel()] or [1]
        if len(counts) > 2:
            raise TypeError
        budget.allocate(max(1, counts[0]) * max(1, counts[-1]))
        return make(int(counts[0]), int(counts[-1]))

    return call


def _interp1(budget: Budget, times: Any, levels: Any, at: Any, *options: Any) -> Any:
    if options and not (isinstance(options[0], str) and options[0] == "linear"):
        raise OutsideSubset("it interpolates by a method other than 'linear'")
    if len(set(numbers(times).ravel())) < grid(times).size:
        raise ProgramError("the points of interp1 must differ from one another")
    fill = options[1] if len(options) > 1 else math.nan
    outside = None if isinstance(fill, str) else (fill, fill)
    return interpolate(numbers(times), numbers(levels), numbers(at), outside)


def _diag(budget: Budget, value: Any) -> Any:
    array = numbers(value)
    if 1 not in array.shape:
        return np.diag(array).reshape(-1, 1)
    budget.allocate(array.size**2)
    return np.diag(array.ravel())


def _size(budget: Budget, value: Any, axis: float | None = None) -> Any:
    shape = np.array(grid(value).shape, dtype=float)
    return shape if axis is None else shape[int(axis) - 1]


def _linspace(budget: Budget, first: float, last: float, count: float = 100) -> Any:
    budget.allocate(count)
    return np.linspace(float(first), float(last), int(count))


def _reshape(budget: Budget, value: Any, *sizes: Any) -> Any:
    counts = [int(count) for size in sizes for count in numbers(size).ravel().tolist() or [-1]]
    if len(counts) != 2:
        raise TypeError
    return grid(value).reshape(counts, order="F")


def _inverse(budget: Budget, value: Any) -> Any:
    budget.spend(grid(value).size)
    return np.linalg.inv(numbers(value))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _elementwise(function, 1) for name, function in _ELEMENTWISE.items()},
    **{name: _elementwise(function, 2) for name, function in _PAIRWISE.items()},
    "min": _reducing(np.nanmin, np.fmin),
    "max": _reducing(np.nanmax, np.fmax),
    "sum": _reducing(np.sum, None),
    "zeros": _filled(lambda rows, columns: np.zeros((rows, columns))),
    "ones": _filled(lambda rows, columns: np.ones((rows, columns))),
    "eye": _filled(np.eye),
    "interp1": _interp1,
    "diag": _diag,
    "size": _size,
    "linspace": _linspace,
    "reshape": _reshape,
    "inv": _inverse,
    "numel": lambda budget, value: float(grid(value).size),
    "length": lambda budget, value: float(max(grid(value).shape) if grid(value).size else 0),
    "transpose": lambda budget, value: grid(value).T,
    "dot": lambda budget, left, right: numbers(left).ravel() @ numbers(right).ravel(),
    "vertcat": lambda budget, *values: concatenate([[value] for value in values], budget),
    "horzcat": lambda budget, *values: concatenate([values], budget),
}


def call_library(name: str, arguments: list[Any], budget: Budget) -> Any:
    try:
        return settled(FUNCTIONS[name](budget, *arguments))
    except TypeError:
        raise OutsideSubset(f"it calls `{name}` with these arguments") from None
