"""Which equations are independent of one another, judged without the key."""

from collections.abc import Iterable, Sequence
from random import Random

from dashpot.notation.calculus import time_derivative
from dashpot.notation.tree import (
    Derivative,
    Symbol,
    Tree,
    rebuild,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

Row = dict[Symbol, float]

_AT_REST = 1e-7  # equations that agree for small motions are versions of one another
_DEPENDENT = 1e-4


def differentiated(tree: Tree, varying: Sequence[str], depth: int = 0) -> Tree:
    if isinstance(tree, Derivative) and depth < 2:
        return time_derivative(differentiated(tree.operand, varying, depth + 1), varying)
    return rebuild(tree, lambda child: differentiated(child, varying, depth))


def leaders_of(residuals: Iterable[Tree], varying: Sequence[str]) -> list[Symbol]:
    """The highest derivative of each varying name; or every symbol, if nothing varies."""
    found = symbols_in(*residuals)
    moving = [each for each in found if each.name in varying]
    highest = {each.name: each for each in sorted(moving, key=lambda each: each.order)}
    return list(highest.values()) or list(found)


def slopes(residual: Tree, leaders: Sequence[Symbol], varying: Sequence[str]) -> Row:
    """How an equation depends on its leaders of the highest order, at a fixed point near rest."""
    present = symbols_in(residual)
    own = [each for each in leaders if each in present]
    own = [each for each in own if each.order == max(leader.order for leader in own)]
    point = {
        str(each): (1 + Random(str(each)).random()) * (_AT_REST if each.name in varying else 1)
        for each in present
    }
    try:
        value = evaluate(residual, point)
        row = {each: evaluate(residual, point | {str(each): 1.37}) - value for each in own}
    except ArithmeticError:
        row = dict.fromkeys(own, 1.0)
    return {each: slope for each, slope in row.items() if abs(slope) > 1e-9}


def rank(rows: Sequence[Row]) -> int:
    basis: list[tuple[Symbol, Row]] = []
    for row in filter(None, rows):
        size = max(map(abs, row.values()))
        for pivot, other in basis:
            share = row.get(pivot, 0) / other[pivot]
            row = {each: row.get(each, 0) - share * other.get(each, 0) for each in {**row, **other}}
        pivot = max(row, key=lambda each: abs(row[each]))
        if abs(row[pivot]) > _DEPENDENT * size:
            basis.append((pivot, row))
    return len(basis)
