"""A formula in s as a rational function in numbers."""

from collections.abc import Mapping
from functools import reduce
from operator import add, mul

from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.notation.tree import (
    LAPLACE,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

HIGHEST_DEGREE = 24


def rational_of(tree: Tree, values: Mapping[str, float]) -> RationalFunction:
    """Raises ValueError if it is no ratio of polynomials, or one of too high a degree."""
    match tree:
        case Negative(operand):
            found = -rational_of(operand, values)
        case Sum(terms):
            found = reduce(add, (rational_of(each, values) for each in terms))
        case Product(factors):
            found = reduce(mul, (rational_of(each, values) for each in factors))
        case Quotient(above, below):
            found = rational_of(above, values) / rational_of(below, values)
        case Power(base, exponent) if (power := _small_whole(exponent, values)) is not None:
            found = rational_of(base, values) ** power
        case _ if LAPLACE not in symbols_in(tree):
            return RationalFunction.of([evaluate(tree, values)])
        case Symbol():
            return S
        case _:
            raise ValueError("it is no ratio of polynomials in s")
    sides = (found.numerator, found.denominator)
    if any(each.degree() > HIGHEST_DEGREE or each.numer().height_bits() > 5000 for each in sides):
        raise ValueError("it is too large")
    return found


def _small_whole(exponent: Tree, values: Mapping[str, float]) -> int | None:
    power = evaluate(exponent, values)
    return int(power) if power == int(power) and abs(power) <= HIGHEST_DEGREE else None
