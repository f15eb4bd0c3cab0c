"""Whether a ratio of polynomials in s is the key's, with its numbers rounded in any form."""

from collections.abc import Mapping
from functools import reduce
from itertools import pairwise

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.responses.modes import (
    CONSTANT,
    HIGHEST_POWER,
    Expander,
    Mode,
    Modes,
    NoModesError,
    Rounded,
    inverse,
    summed,
)
from dashpot.notation.tree import LAPLACE, Negative, Power, Product, Quotient, Sum, Tree, symbols_in
from dashpot.notation.values.evaluation import evaluate

Factors = dict[Tree, int]  # of a denominator, as they are typed, with their powers
_MOST_DRIFT = 2.5  # times the tolerance: of a coefficient, however the rounding adds up


def is_rounded_ratio(
    answer: Tree, key: Tree, values: Mapping[str, float], rtol: float, budget: Budget
) -> bool:
    """Whether each coefficient differs from the key's by no more than rounding explains."""
    expander = Expander(values, budget, variable="s")
    try:
        given, right = (_monic(tree, expander) for tree in (answer, key))
        order = max(mode.power for mode in right[1])
        if order != max(mode.power for mode in given[1]):
            return False
        return all(_agree(*pair, right[1], rtol) for pair in zip(given, right, strict=True))
    except (NoModesError, ArithmeticError, KeyError, ValueError):
        return False


def _agree(given: Modes, right: Modes, below: Modes, rtol: float) -> bool:
    # A coefficient may also be off by what is small beside the others, at the size of some pole.
    sizes = _corners(below) or [1.0]
    for mode in {**given, **right}:
        (value, error), wanted = given.get(mode, Rounded()), right.get(mode, Rounded()).value
        beside = max(
            max((abs(c.value) * s ** (m.power - mode.power) for m, c in right.items()), default=0)
            for s in sizes
        )
        most = rtol * max(_MOST_DRIFT * abs(wanted), beside)
        if not abs(value - wanted) <= max(rtol * abs(wanted), min(error, most)):
            return False
    return True


def _corners(polynomial: Modes) -> list[float]:
    """Roughly the sizes of its roots: where one term takes over from the next."""
    terms = sorted((mode.power, abs(c.value)) for mode, c in polynomial.items() if c.value)
    return [(a / b) ** (1 / (n - m)) for (m, a), (n, b) in pairwise(terms)]


def _monic(tree: Tree, expander: Expander) -> tuple[Modes, Modes]:
    above, factors = _fraction(tree, expander)
    below = _multiplied({CONSTANT: Rounded(1)}, factors, expander)
    if any(mode.pole for mode in (*above, *below)):
        raise NoModesError
    lead = below[Mode(0, max(mode.power for mode, c in below.items() if c.value))]
    scale = inverse({CONSTANT: lead})
    return expander.times(above, scale), expander.times(below, scale)


def _multiplied(polynomial: Modes, factors: Factors, expander: Expander) -> Modes:
    expanded = (expander.modes(each) for each, power in factors.items() for _ in range(power))
    return reduce(expander.times, expanded, polynomial)


def _factors(tree: Tree) -> Factors:
    if isinstance(tree, Product):
        return reduce(_both, map(_factors, tree.factors))
    if isinstance(tree, Power) and LAPLACE in symbols_in(tree):
        if (power := evaluate(tree.exponent, {})) not in range(HIGHEST_POWER):
            raise NoModesError
        return {each: n * int(power) for each, n in _factors(tree.base).items()}
    return {tree: 1}


def _both(first: Factors, second: Factors) -> Factors:
    return {each: first.get(each, 0) + second.get(each, 0) for each in first | second}


def _fraction(tree: Tree, expander: Expander) -> tuple[Modes, Factors]:
    """The numerator over the least common denominator. A factor typed twice is the same one."""
    match tree:
        case Quotient(above, below) if LAPLACE in symbols_in(below):
            top, factors = _fraction(above, expander)
            return top, _both(factors, _factors(below))
        case Negative(operand):
            top, factors = _fraction(operand, expander)
            return expander.times(top, {CONSTANT: Rounded(-1)}), factors
        case Product(parts):
            tops, belows = zip(*(_fraction(each, expander) for each in parts), strict=True)
            return reduce(expander.times, tops), reduce(_both, belows)
        case Sum(parts):
            terms = [_fraction(each, expander) for each in parts]
            common = {x: max(own.get(x, 0) for _, own in terms) for _, its in terms for x in its}
            raised = (
                _multiplied(top, {x: n - own.get(x, 0) for x, n in common.items()}, expander)
                for top, own in terms
            )
            return summed(pair for each in raised for pair in each.items()), common
    return expander.modes(tree), {}
