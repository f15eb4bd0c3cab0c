"""A formula as it is written: its terms, and the factors of each."""

from collections.abc import Callable
from contextlib import suppress

from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    ONE,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Tree,
    multiply,
    number,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

Factors = list[tuple[Tree, int]]  # each with its power, which is negative below the line
MINUS = Negative(ONE)
HIGHEST_POWER = 30


class WrongFormError(Exception):
    """A formula is not in a form. Its text says why, and gives nothing of the key away."""


def factors_of(tree: Tree, power: int = 1) -> Factors:
    match tree:
        case Negative(operand):
            return [(MINUS, power), *factors_of(operand, power)]
        case Product(factors):
            return [each for factor in factors for each in factors_of(factor, power)]
        case Quotient(above, below):
            return [*factors_of(above, power), *factors_of(below, -power)]
        case Power(base, exponent) if not symbols_in(exponent):
            with suppress(ArithmeticError):
                raised = evaluate(exponent, {})
                if raised.is_integer() and 0 < abs(raised * power) <= HIGHEST_POWER:
                    return factors_of(base, power * int(raised))
    return [] if tree == ONE else [(tree, power)]


def terms_of(tree: Tree, matters: Callable[[Tree], bool]) -> list[Factors]:
    """The terms of a sum. Factors that do not matter to the form may stand before a bracket."""
    if isinstance(tree, Sum):
        return [each for term in tree.terms for each in terms_of(term, matters)]
    factors = factors_of(tree)
    inner = [each for each in factors if matters(each[0])]
    if len(inner) == 1 and isinstance(inner[0][0], Sum) and inner[0][1] == 1:
        outer = [each for each in factors if each is not inner[0]]
        return [[*outer, *term] for term in terms_of(inner[0][0], matters)]
    return [factors]


def product_of(factors: Factors) -> Tree:
    def side(sign: int) -> Tree:
        chosen = [(x, n * sign) for x, n in factors if n * sign > 0 and x != MINUS]
        return multiply([x if n == 1 else Power(x, number(n)) for x, n in chosen])

    tree = side(1) if side(-1) == ONE else Quotient(side(1), side(-1))
    return Negative(tree) if sum(n for x, n in factors if x == MINUS) % 2 else tree


def quoted(tree: Tree) -> str:
    text = to_text(tree)
    return f"`{text[:60]}{'...' * (len(text) > 60)}`"
