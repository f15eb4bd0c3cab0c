"""Tidies a formula into which numbers were put: (-3)^2*e is 9*e, and exp(-1*t) is exp(-t)."""

from contextlib import suppress
from dataclasses import replace

from dashpot.notation.tree import (
    ONE,
    ZERO,
    Call,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Tree,
    add,
    multiply,
    rebuild,
    walk,
)
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.placeholders import exact_number

_ARITHMETIC = (Number, Negative, Sum, Product, Quotient, Power)


def folded(tree: Tree) -> Tree:
    """An equal formula, with its arithmetic done and its signs drawn together."""
    if isinstance(tree, Call) and tree.function == "atan2":  # its argument is a pair
        return replace(tree, argument=rebuild(tree.argument, folded))
    tree = rebuild(tree, folded)
    if (result := _worked_out(tree)) is not None:
        return result
    match tree:
        case Negative(operand):
            return _negated(operand)
        case Sum(terms):
            return add([term for term in terms if term != ZERO])
        case Product(factors):
            return _product(factors)
        case Quotient(above, below):
            return _quotient(above, below)
        case Power(base, exponent) if exponent == ONE:
            return base
    return tree


def _worked_out(tree: Tree) -> Tree | None:
    """Arithmetic on numbers alone as one number, if that loses nothing."""
    if isinstance(tree, Number) or not all(isinstance(node, _ARITHMETIC) for node in walk(tree)):
        return None
    with suppress(ArithmeticError):
        value = evaluate(tree, {})
        result = exact_number(value)
        if abs(evaluate(result, {}) - value) <= 1e-12 * abs(value):
            return result
    return None


def _negated(tree: Tree) -> Tree:
    if isinstance(tree, Negative):
        return tree.operand
    return tree if tree == ZERO else Negative(tree)


def _unsigned(tree: Tree) -> tuple[bool, Tree]:
    return (True, tree.operand) if isinstance(tree, Negative) else (False, tree)


def _product(factors: tuple[Tree, ...]) -> Tree:
    signed = [_unsigned(factor) for factor in factors]
    flat = [x for _, each in signed for x in (each.factors if type(each) is Product else [each])]
    if ZERO in flat:
        return ZERO
    numbers = [each for each in flat if _is_number(each)]
    if len(numbers) > 1 and (coefficient := _worked_out(Product(tuple(numbers)))):
        flat = [coefficient, *(each for each in flat if not _is_number(each))]
    result = multiply([each for each in flat if each != ONE])
    return _negated(result) if sum(negative for negative, _ in signed) % 2 else result


def _quotient(numerator: Tree, denominator: Tree) -> Tree:
    (minus_above, above), (minus_below, below) = _unsigned(numerator), _unsigned(denominator)
    result: Tree = Quotient(above, below)
    if below == ONE or (above == ZERO and below != ZERO):
        result = above
    elif isinstance(above, Quotient) and _is_number(above):  # (10/3)/s is 10/(3*s)
        result = Quotient(above.numerator, _product((above.denominator, below)))
    return _negated(result) if minus_above != minus_below else result


def _is_number(tree: Tree) -> bool:
    parts = (tree.numerator, tree.denominator) if isinstance(tree, Quotient) else (tree,)
    return all(isinstance(part, Number) for part in parts)
