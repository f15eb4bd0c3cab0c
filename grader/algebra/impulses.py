"""Put impulses in a standard form, by the sifting rule f(t) δ(t - a) = f(a) δ(t - a)."""

from collections.abc import Mapping

from dashpot.grader.algebra.space import Space
from dashpot.notation.tree import (
    ONE,
    TIME,
    TWO,
    ZERO,
    Call,
    Negative,
    Product,
    Sum,
    Tree,
    calls_in,
    rebuild,
    substitute,
    subtract,
)

_MOST_IMPULSES = 8


def sifted(space: Space, tree: Tree) -> Tree:
    """The tree with a constant weight on each impulse. One that is not linear in them is kept."""
    impulses = calls_in([tree], "dirac")
    space.budget.require(len(impulses) <= _MOST_IMPULSES)
    none = dict.fromkeys(impulses, ZERO)
    terms = [smooth := _replaced(tree, none)]
    for impulse in impulses:
        argument = space.form(impulse.argument)
        slope = argument.derivative(TIME)
        if slope.is_zero or TIME in slope.symbols:
            return tree
        instant = (space.form(TIME) - argument / slope).tree()
        once, twice = (_replaced(tree, none | {impulse: size}) for size in (ONE, TWO))
        if not space.form(Sum((twice, smooth, Negative(Product((TWO, once)))))).is_zero:
            return tree
        weight = space.form(subtract(once, smooth)).tree()
        terms.append(Product((substitute(weight, {TIME: instant}), impulse)))
    return Sum(tuple(terms))


def _replaced(tree: Tree, values: Mapping[Call, Tree]) -> Tree:
    if isinstance(tree, Call) and tree in values:
        return values[tree]
    return rebuild(tree, lambda child: _replaced(child, values))
