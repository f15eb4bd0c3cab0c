"""Finds a mechanism's degrees of freedom, and whether it is holonomic, from its constraints."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
from sympy import Expr, Matrix, Symbol, zeros

from dashpot.dynamics.symbols import rate

NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Constraint:
    """Expressions that must be zero. Each is in positions and time, or is linear in the rates."""

    name: str  # "the pin at A"
    equations: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Mechanism:
    bodies: int
    particles: int
    planar: bool
    coordinates: tuple[Symbol, ...]  # of the bodies and particles, as if they were free
    constraints: tuple[Constraint, ...]
    pose: Mapping[Symbol, float]  # a non-singular configuration, and the dimensions

    @property
    def equations(self) -> tuple[Expr, ...]:
        return tuple(each for constraint in self.constraints for each in constraint.equations)


@dataclass(frozen=True)
class Mobility:
    free: int  # coordinates before any constraint
    equations: int
    independent: int  # the rank of the Jacobian
    on_rates: int  # how many of the independent ones are written in rates
    ranks: tuple[int, ...]  # of the allowed motions, then after each round of Lie brackets

    @property
    def freedoms(self) -> int:
        """The degrees of freedom: the number of independent velocities."""
        return self.free - self.independent

    @property
    def coordinates(self) -> int:
        """The number of generalised coordinates: the dimension of the configuration space."""
        return self.ranks[-1]

    @property
    def nonholonomic(self) -> int:
        return self.coordinates - self.freedoms


def mobility(mechanism: Mechanism) -> Mobility:
    rates = [rate(coordinate) for coordinate in mechanism.coordinates]
    on_positions = [each for each in mechanism.equations if not each.has(*rates)]
    on_rates = [each for each in mechanism.equations if each.has(*rates)]
    if any(abs(each.xreplace(mechanism.pose)) > NEGLIGIBLE for each in on_positions):
        raise ValueError("The mechanism's pose does not meet its constraints.")
    of_positions = _jacobian(on_positions, mechanism.coordinates)
    jacobian = of_positions.col_join(_jacobian(on_rates, rates))
    independent = _rank(jacobian, mechanism.pose)
    independent_on_rates = independent - _rank(of_positions, mechanism.pose)
    free = len(mechanism.coordinates)
    ranks = _bracket_ranks(jacobian, mechanism) if independent_on_rates else (free - independent,)
    return Mobility(free, len(mechanism.equations), independent, independent_on_rates, ranks)


def _jacobian(equations: list[Expr], by: list[Symbol] | tuple[Symbol, ...]) -> Matrix:
    return Matrix(equations).jacobian(list(by)) if equations else zeros(0, len(by))


def _rank(matrix: Matrix, pose: Mapping[Symbol, float]) -> int:
    if 0 in matrix.shape:
        return 0
    numbers = np.array(matrix.xreplace(pose).tolist(), dtype=float)
    return int(np.linalg.matrix_rank(numbers, tol=NEGLIGIBLE))


def _bracket_ranks(jacobian: Matrix, mechanism: Mechanism) -> tuple[int, ...]:
    """Frobenius's test: the constraints integrate exactly if Lie brackets add no direction."""
    motions = _allowed_motions(jacobian, mechanism.pose)
    spanning, newest = list(motions), motions
    sizes = []
    while newest:
        sizes.append(len(spanning))
        for first, second in product(motions, newest):
            bracket = _lie_bracket(first, second, list(mechanism.coordinates))
            if _rank(Matrix.hstack(*spanning, bracket), mechanism.pose) > len(spanning):
                spanning.append(bracket)
        newest = spanning[sizes[-1] :]
    return tuple(sizes) or (0,)


def _lie_bracket(first: Matrix, second: Matrix, coordinates: list[Symbol]) -> Matrix:
    return second.jacobian(coordinates) * first - first.jacobian(coordinates) * second


def _allowed_motions(jacobian: Matrix, pose: Mapping[Symbol, float]) -> list[Matrix]:
    """Vector fields that span the null space. The pivots are chosen by the numbers at the pose."""
    rows, columns = _independent_columns(jacobian.T, pose), _independent_columns(jacobian, pose)
    inverse = jacobian.extract(rows, columns).inv(method="ADJ")
    motions = []
    for free in (index for index in range(jacobian.cols) if index not in columns):
        motion = zeros(jacobian.cols, 1)
        motion[free] = 1
        following = -inverse * jacobian.extract(rows, [free])
        for index, entry in zip(columns, following, strict=True):
            motion[index] = entry
        motions.append(motion)
    return motions


def _independent_columns(matrix: Matrix, pose: Mapping[Symbol, float]) -> list[int]:
    chosen: list[int] = []
    for index in range(matrix.cols):
        if _rank(matrix[:, [*chosen, index]], pose) > len(chosen):
            chosen.append(index)
    return chosen
