"""A state-space model's matrices as rows of formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from dashpot.grader.algebra.budget import Budget, ModelError
from dashpot.grader.algebra.linear import UNIT, Algebra, NonlinearError, coefficient_tree
from dashpot.grader.key import Names
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.tree import (
    TIME,
    ZERO,
    Matrix,
    Product,
    Symbol,
    Tree,
    add,
    subtract,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

_WORK_ON_AN_ENTRY = 200_000

Coefficients = Mapping[Symbol, Tree]


class MisshapenError(ModelError):
    """The matrices are no state-space model at all. The argument says why."""


class UnnamedInputsError(MisshapenError):
    """It is not clear what the columns of B multiply."""


@dataclass(frozen=True)
class Row:
    """One row of A and b, or of C and D u."""

    gains: tuple[Tree, ...]
    forcing: Tree

    def value(self, states: Sequence[Tree]) -> Tree:
        terms = zip(self.gains, states, strict=True)
        return add([*(Product(pair) for pair in terms if pair[0] != ZERO), self.forcing])


@lru_cache(maxsize=8192)
def coefficients(tree: Tree, names: Names) -> Coefficients | None:
    """The nonzero coefficient of each signal and of UNIT, or None if the formula is not linear."""
    algebra = Algebra(names, Budget(exact=_WORK_ON_AN_ENTRY, sampled=_WORK_ON_AN_ENTRY // 10))
    try:
        form = algebra.linear(tree)
    except NonlinearError:
        return None
    return MappingProxyType({signal: coefficient_tree(value) for signal, value in form.items()})


def are_equal(first: Tree, second: Tree, names: Names) -> bool:
    return first == second or coefficients(subtract(first, second), names) == {}


def is_near(given: Tree, true: Tree, others: Sequence[Tree], names: Names) -> bool:
    """Whether an entry is right. In numbers it may be off by as much as the `others` are."""
    if are_equal(given, true, names):
        return True
    if not names.rtol:
        return False
    try:
        typed, right, *nearby = (evaluate(x, dict(names.numbers)) for x in (given, true, *others))
    except (KeyError, ArithmeticError):
        return False
    return abs(typed - right) <= names.rtol * abs(right) + sum(abs(x - right) for x in nearby)


def rows_of(
    model: TypedModel, size: int, inputs: Sequence[Tree], names: Names, letters: str = "ABb"
) -> list[Row]:
    """The rows of the matrices named by `letters`. B multiplies `inputs` unless u is given."""
    first, others = letters[0], letters[1:]
    matrix = model.matrices[first]
    if first == "C" and size > 1 and matrix.shape == (size, 1):
        matrix = Matrix((matrix.entries,))
    if first == "A" and matrix.entries == (ZERO,):
        matrix = Matrix(((ZERO,) * size,) * size)
    height = size if first == "A" else matrix.shape[0]
    if matrix.shape != (height, size):
        shape = "{} by {}".format(*matrix.shape)
        raise MisshapenError(f"{first} is {shape}, but there are {size} states.")
    if not all(_is_constant(entry, names) for entry in matrix.entries):
        raise MisshapenError(f"{first} must hold only constants.")
    parts = [
        _forcing(model, name, height, inputs, names) for name in others if name in model.matrices
    ]
    return [Row(row, add([part[place] for part in parts])) for place, row in enumerate(matrix.rows)]


@lru_cache(maxsize=8192)
def _is_constant(entry: Tree, names: Names) -> bool:
    found = coefficients(entry, names)
    return found is not None and all(
        signal == UNIT and TIME not in symbols_in(value) for signal, value in found.items()
    )


def _forcing(
    model: TypedModel, name: str, height: int, inputs: Sequence[Tree], names: Names
) -> Sequence[Tree]:
    """The column b, or B u."""
    matrix, reference = model.matrices[name], model.matrices.get("u")
    if matrix.entries == (ZERO,):
        return [ZERO] * height
    if matrix.shape == (1, height):
        matrix = Matrix(tuple((entry,) for entry in matrix.entries))
    if matrix.shape[0] != height:
        raise MisshapenError(f"{name} needs {height} rows, not {matrix.shape[0]}.")
    inputs = reference.entries if reference else inputs
    if any(coefficients(entry, names) is None for entry in (*matrix.entries, *inputs)):
        raise MisshapenError(f"{name} must be linear in the inputs.")
    constant = all(_is_constant(entry, names) for entry in matrix.entries)
    named_b = name == "b" and (not reference or "B" in model.matrices)
    if matrix.shape[1] == 1 and (named_b or not constant or not inputs):
        return matrix.entries
    if not constant:
        raise MisshapenError(f"{name} must hold only constants.")
    if matrix.shape[1] != len(inputs):
        cure = "Say what they multiply, as u = [first, second]."
        fault = MisshapenError if reference else UnnamedInputsError
        raise fault(f"The columns of {name} do not match the inputs. {cure}")
    return [Row(row, ZERO).value(inputs) for row in matrix.rows]
