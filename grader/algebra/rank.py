"""The rank and the determinant of a sparse matrix of formulas."""

from collections.abc import Mapping, Sequence

from dashpot.grader.algebra.balls import Ball, Point, is_nonzero, precision
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.ring import Polynomial, Ring
from dashpot.notation.tree import Tree

_TRIES = 8


def independent_rows(
    rows: Sequence[Mapping[int, Tree]], domain: Domain, budget: Budget, tolerance: float = 0
) -> list[int]:
    """The rows that do not depend on earlier ones, at a seeded point.

    With a tolerance, a row that depends on earlier ones to within it does not count.
    """
    with precision():
        for index in range(_TRIES):
            point = Point(domain, budget, index)
            values = [{column: point.value(tree) for column, tree in row.items()} for row in rows]
            if all(value.is_finite() for row in values for value in row.values()):
                return _eliminate(values, budget, tolerance)
    budget.require(False)
    return []


def _eliminate(rows: list[dict[int, Ball]], budget: Budget, tolerance: float) -> list[int]:
    pivots: dict[int, dict[int, Ball]] = {}
    chosen = []
    for place, row in enumerate(rows):
        sizes = {column: abs(value) for column, value in row.items()}
        for column, pivot in pivots.items():
            if column in row:
                budget.sample(len(pivot))
                scale = row.pop(column)
                for other, value in pivot.items():
                    row[other] = row.get(other, 0) - scale * value
        left = [
            column
            for column, value in row.items()
            if is_nonzero(value) and abs(value) > tolerance * sizes.get(column, 0)
        ]
        if left:
            column = max(left, key=lambda column: abs(row[column]).mid())
            size = row.pop(column)
            pivots[column] = {other: value / size for other, value in row.items()}
            chosen.append(place)
    return chosen


def determinant(ring: Ring, rows: Sequence[Mapping[int, Polynomial]]) -> Polynomial:
    """The determinant by minors, which needs no division and is quick for a sparse matrix."""
    minors: dict[frozenset[int], Polynomial] = {frozenset(): ring.one}
    for row in rows:
        larger: dict[frozenset[int], Polynomial] = {}
        for columns, minor in minors.items():
            for column, entry in row.items():
                if column not in columns:
                    ring.budget.spend(100)
                    sign = (-1) ** sum(other > column for other in columns)
                    term = sign * ring.multiply(minor, entry)
                    larger[columns | {column}] = larger.get(columns | {column}, ring.zero) + term
        minors = larger
    return next(iter(minors.values()), ring.zero)
