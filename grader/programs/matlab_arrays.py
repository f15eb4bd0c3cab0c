"""MATLAB's arithmetic and indexing. A number is a float, and any other array has two axes."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from dashpot.grader.programs.runtime import Budget, OutsideSubset, ProgramError, broadcast_size

ALL = slice(None)
EMPTY = np.zeros((0, 0))

_OF_NUMBERS = {"+": operator.add, "-": operator.sub, "*": operator.mul, ".*": operator.mul}
_OF_NUMBERS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ELEMENTWISE: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    ".*": np.multiply,
    "./": np.divide,
    ".\\": lambda left, right: np.divide(right, left),
    ".^": np.power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "~=": np.not_equal,
    "!=": np.not_equal,
    "&": np.logical_and,
    "|": np.logical_or,
}


def grid(value: Any) -> np.ndarray:
    if not isinstance(value, float | bool | np.ndarray):
        raise OutsideSubset("it computes with something that is not a number")
    return value if isinstance(value, np.ndarray) and value.ndim == 2 else np.atleast_2d(value)


def numbers(value: Any) -> np.ndarray:
    return grid(value).astype(float)


def settled(value: Any) -> Any:
    array = np.atleast_2d(value)
    if array.size != 1:
        return array
    return bool(array.item()) if array.dtype == bool else float(array.item())


def is_true(value: Any) -> bool:
    if isinstance(value, bool | float):
        return bool(value)
    array = grid(value)
    return bool(array.size and array.all())


def binary(mark: str, left: Any, right: Any, budget: Budget) -> Any:
    if isinstance(left, float) and isinstance(right, float):
        if mark in _OF_NUMBERS:
            return _OF_NUMBERS[mark](float(left), float(right))
        if mark == "/" and right:
            return left / right
        return settled(_ELEMENTWISE[mark if mark in _ELEMENTWISE else "." + mark](left, right))
    left, right = numbers(left), numbers(right)
    scalars = {"*": min(left.size, right.size), "/": right.size, "\\": left.size}
    if mark not in _ELEMENTWISE and scalars.get(mark, left.size * right.size) == 1:
        mark = "." + mark
    if mark in _ELEMENTWISE:
        budget.allocate(broadcast_size(left, right))
        return settled(_ELEMENTWISE[mark](left, right))
    budget.allocate(max(left.shape + right.shape) ** 2)
    if mark == "*":
        return settled(left @ right)
    if mark == "\\" and left.shape[0] == left.shape[1]:
        return settled(np.linalg.solve(left, right))
    if mark == "/" and right.shape[0] == right.shape[1]:
        return settled(np.linalg.solve(right.T, left.T).T)
    if mark == "^" and right.size == 1 and right.item() in range(-4, 9):
        return settled(np.linalg.matrix_power(left, int(right.item())))
    raise OutsideSubset(f"it uses `{mark}` on matrices of these sizes")


def concatenate(rows: Sequence[Sequence[Any]], budget: Budget) -> Any:
    plain = all(isinstance(entry, float) for row in rows for entry in row)
    if plain and len({len(row) for row in rows}) == 1 and rows[0]:
        budget.allocate(len(rows) * len(rows[0]))
        return settled(np.array(rows))
    filled = [[grid(entry) for entry in row if grid(entry).size] for row in rows]
    budget.allocate(sum(entry.size for row in filled for entry in row))
    joined = [np.hstack(row) for row in filled if row]
    return settled(np.vstack(joined)) if joined else EMPTY


def steps(first: float, step: float, last: float, budget: Budget) -> Any:
    count = max(0.0, np.floor((last - first) / step + 1e-10) + 1) if step else 0
    budget.allocate(count)
    return settled(first + step * np.arange(count))


def extent(value: Any, axis: int, axes: int) -> float:
    """What `end` means in index number `axis` of `axes`."""
    array = grid(value)
    return float(array.size if axes == 1 else (*array.shape, 1)[min(axis, 2)])


def entries(value: Any, indices: Sequence[Any], budget: Budget) -> Any:
    array = grid(value)
    if not indices:
        return value
    if len(indices) > 1:
        rows, columns = _rows_and_columns(indices, array.shape)
        budget.allocate(rows.size * columns.size)
        return settled(array[np.ix_(rows, columns)])
    index = indices[0]
    if isinstance(index, float) and 1 <= index <= array.size and index.is_integer():
        return array.T.item(int(index) - 1)
    chosen = array.ravel(order="F")[_positions(index, array.size)]
    if index is ALL or (array.shape[1] == 1 and array.size > 1 and 1 in grid(index).shape):
        return settled(chosen.reshape(-1, 1))
    if array.shape[0] == 1 and array.size > 1 and 1 in grid(index).shape:
        return settled(chosen)
    if grid(index).dtype == bool:
        return settled(chosen.reshape(-1, 1))
    return settled(chosen.reshape(grid(index).shape, order="F"))


def with_entries(value: Any, indices: Sequence[Any], new: Any, budget: Budget) -> Any:
    """The array after `value(indices) = new`, grown as MATLAB grows it."""
    array, new = numbers(value), numbers(new)
    if new.size == 0 or not indices:
        raise OutsideSubset("it deletes entries of an array")
    if len(indices) > 1:
        sizes = array.shape if array.size else _sizes_given_by(new, indices)
        rows, columns = _rows_and_columns(indices, sizes)
        array = _grown(array, rows.max(initial=-1) + 1, columns.max(initial=-1) + 1, budget)
        shape = (rows.size, columns.size)
        fits = new.size == 1 or new.shape == shape or (1 in shape and 1 in new.shape)
        if not fits:
            raise ValueError("shape")
        array[np.ix_(rows, columns)] = new.item() if new.size == 1 else new.reshape(shape)
        return settled(array)
    positions = _positions(indices[0], array.size)
    needed = positions.max(initial=-1) + 1
    if needed > array.size and min(array.shape) > 1:
        raise IndexError
    if needed > array.size:
        shape = (needed, 1) if array.shape[0] > 1 else (1, needed)
        array = _grown(array, *shape, budget)
    flat = array.ravel(order="F")
    flat[positions] = new.ravel(order="F")
    return settled(flat.reshape(array.shape, order="F"))


def _sizes_given_by(new: np.ndarray, indices: Sequence[Any]) -> tuple[int, ...]:
    return new.shape if indices[0] is indices[1] is ALL else (new.size, new.size)


def _grown(array: np.ndarray, rows: int, columns: int, budget: Budget) -> np.ndarray:
    shape = (max(int(rows), array.shape[0]), max(int(columns), array.shape[1]))
    budget.allocate(shape[0] * shape[1])
    grown = np.zeros(shape)
    grown[: array.shape[0], : array.shape[1]] = array
    return grown


def _rows_and_columns(indices: Sequence[Any], shape: Sequence[int]) -> list[np.ndarray]:
    if len(indices) > 2:
        raise OutsideSubset("it uses an array with three axes")
    return [_positions(index, size) for index, size in zip(indices, shape, strict=True)]


def _positions(index: Any, size: int) -> np.ndarray:
    if index is ALL:
        return np.arange(size)
    flat = grid(index).ravel(order="F")
    if flat.dtype == bool:
        return np.flatnonzero(flat)
    if not np.all((flat >= 1) & (flat < 1e9) & (flat == np.floor(flat))):
        raise ProgramError("an index is not a whole number from 1 up (is a `*` missing?)")
    return flat.astype(int) - 1
