"""Derivatives of trees."""

from collections.abc import Callable, Collection
from functools import lru_cache

from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import (
    ONE,
    TIME,
    TWO,
    ZERO,
    Call,
    Derivative,
    Matrix,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    multiply,
    rebuild,
    substitute,
    subtract,
)

_SLOPES = {
    **{"sin": "cos(u)", "cos": "-sin(u)", "tan": "1/cos(u)^2", "cot": "-1/sin(u)^2"},
    **{"sec": "sin(u)/cos(u)^2", "csc": "-cos(u)/sin(u)^2"},
    **{"sinh": "cosh(u)", "cosh": "sinh(u)", "tanh": "1/cosh(u)^2", "coth": "-1/sinh(u)^2"},
    **{"sech": "-sinh(u)/cosh(u)^2", "csch": "-cosh(u)/sinh(u)^2"},
    **{"asin": "1/sqrt(1 - u^2)", "acos": "-1/sqrt(1 - u^2)", "atan": "1/(1 + u^2)"},
    **{"acot": "-1/(1 + u^2)", "asec": "1/(u^2*sqrt(1 - 1/u^2))"},
    **{"acsc": "-1/(u^2*sqrt(1 - 1/u^2))", "asinh": "1/sqrt(u^2 + 1)"},
    **{"acosh": "1/sqrt(u^2 - 1)", "atanh": "1/(1 - u^2)", "acoth": "1/(1 - u^2)"},
    **{"asech": "-1/(u*sqrt(1 - u^2))", "acsch": "-1/(u^2*sqrt(1 + 1/u^2))"},
    **{"exp": "exp(u)", "ln": "1/u", "log10": "1/(u*ln(10))"},
    **{"sqrt": "1/(2*sqrt(u))", "abs": "u/abs(u)", "atan2": "1/(1 + u^2)"},
    **{"sign": "2*dirac(u)", "heaviside": "dirac(u)", "dirac": "-dirac(u)/u"},
}


@lru_cache(maxsize=len(_SLOPES))
def _slope(function: str) -> Tree:
    return parse_expression(_SLOPES[function], Vocabulary(["u"]))


def time_derivative(tree: Tree, varying: Collection[str]) -> Tree:
    def of_symbol(symbol: Symbol) -> Tree:
        if symbol.name in varying:
            return Symbol(symbol.name, symbol.order + 1)
        return ONE if symbol == TIME else ZERO

    return _derivative(tree, of_symbol)


def partial_derivative(tree: Tree, by: Symbol) -> Tree:
    return _derivative(tree, lambda symbol: ONE if symbol == by else ZERO)


def _derivative(tree: Tree, of_symbol: Callable[[Symbol], Tree]) -> Tree:
    def rate(node: Tree) -> Tree:
        match node:
            case Symbol():
                return of_symbol(node)
            case Sum(terms):
                return _sum([rate(term) for term in terms])
            case Negative(operand):
                return _negative(rate(operand))
            case Product(factors) if len(factors) > 2:  # in halves, to keep the result small
                middle = len(factors) // 2
                halves = multiply(list(factors[:middle])), multiply(list(factors[middle:]))
                return rate(Product(halves))
            case Product((left, right)):
                return _sum([_product(rate(left), right), _product(left, rate(right))])
            case Product((only,)):
                return rate(only)
            case Quotient(above, below):
                first = _quotient(rate(above), below)
                second = _quotient(_product(above, rate(below)), Power(below, TWO))
                return _sum([first, _negative(second)])
            case Power(base, exponent):
                first = _product(exponent, Power(base, subtract(exponent, ONE)), rate(base))
                return _sum([first, _product(node, Call("ln", base), rate(exponent))])
            case Call(function, argument):
                return _product(substitute(_slope(function), {"u": argument}), rate(argument))
            case Derivative(operand):
                return rate(rate(operand))
            case Matrix():
                return rebuild(node, rate)
        return ZERO

    return rate(tree)


def _sum(terms: list[Tree]) -> Tree:
    return add([term for term in terms if term is not ZERO])


def _product(*factors: Tree) -> Tree:
    if any(factor is ZERO for factor in factors):
        return ZERO
    return multiply([factor for factor in factors if factor is not ONE])


def _quotient(above: Tree, below: Tree) -> Tree:
    return ZERO if above is ZERO else Quotient(above, below)


def _negative(tree: Tree) -> Tree:
    return ZERO if tree is ZERO else Negative(tree)
