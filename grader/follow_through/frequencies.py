"""The natural frequencies of a student's own linear equations, in symbols."""

from collections.abc import Iterator, Mapping, Sequence

from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.linear import UNIT, Algebra
from dashpot.grader.algebra.ratio import Ratio
from dashpot.notation.names import canonical_keys, canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Call, Quotient, Sum, Symbol, Tree, subtract
from dashpot.notation.values.evaluation import evaluate

_SQUARE = Symbol("#square")  # of the frequency
_MOST_COORDINATES = 5


def frequencies(
    algebra: Algebra, equations: str, inputs: Sequence[str], values: Mapping[str, float]
) -> list[str]:
    """The roots of det(K - omega^2 M), lowest first for these values. Damping is left out."""
    rows = algebra.equations(equations)
    given = {UNIT.name, *map(canonical_name, inputs)}
    names = sorted({signal.name for row in rows for signal in row} - given)
    if len(names) != len(rows):
        raise IllPosedError
    if len(rows) > _MOST_COORDINATES:
        raise OverBudgetError
    square, zero = algebra.space.form(_SQUARE), algebra.zero
    matrix = [
        [row.get(Symbol(name), zero) - square * row.get(Symbol(name, 2), zero) for name in names]
        for row in rows
    ]
    _, factors = _determinant(matrix).cancelled().numerator.factor()
    roots = [
        root
        for factor, power in factors
        for root in [*_roots(Ratio(square.ring, factor), square)] * power
    ]
    numbers = canonical_keys(values)
    roots.sort(key=lambda root: evaluate(root, numbers))
    if not roots or evaluate(roots[0], numbers) < 0:
        raise IllPosedError
    return [f"sqrt({text})" if text != "0" else text for text in map(to_text, roots)]


def _determinant(matrix: list[list[Ratio]]) -> Ratio:
    if len(matrix) == 1:
        return matrix[0][0]
    terms = [
        entry * _determinant([row[:n] + row[n + 1 :] for row in matrix[1:]])
        for n, entry in enumerate(matrix[0])
    ]
    return sum((-term if n % 2 else term for n, term in enumerate(terms[1:], 1)), terms[0])


def _roots(factor: Ratio, square: Ratio) -> Iterator[Tree]:
    """Those of an irreducible factor of degree two at most."""
    slope = factor.derivative(_SQUARE)
    twice = slope.derivative(_SQUARE)  # twice the leading coefficient
    if _SQUARE in twice.cancelled().symbols:
        raise OverBudgetError
    if not twice.is_zero:
        middle = (twice * square - slope).cancelled().tree()
        root = Call("sqrt", (slope * slope - (twice + twice) * factor).cancelled().tree())
        yield Quotient(subtract(middle, root), twice.tree())
        yield Quotient(Sum((middle, root)), twice.tree())
    elif not slope.is_zero:
        yield (square - factor / slope).cancelled().tree()
