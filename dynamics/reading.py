"""An author's formulas into SymPy. They are read by the students' parser, and never executed."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

import sympy
from sympy import Expr, Symbol

from dashpot.dynamics.model import ARGUMENT
from dashpot.errors import InputError
from dashpot.notation import tree
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers import printing
from dashpot.notation.reading import parse_expression, parse_matrix
from dashpot.notation.tree import Tree
from dashpot.notation.values.evaluation import evaluate

_FUNCTIONS: Mapping[str, Callable[[Expr], Expr]] = {
    "ln": sympy.log,
    "log10": lambda argument: sympy.log(argument, 10),
    "abs": sympy.Abs,
    "heaviside": sympy.Heaviside,
    "dirac": sympy.DiracDelta,
}
LARGEST_LAW = 80  # numbers, names and operations
HIGHEST_POWER = 20
_NUMBER = re.compile(r"(?<![\w.])[0-9.]+(?:[eE][-+]?[0-9]+)?")
CONSTANTS = {"pi": sympy.pi, "deg": sympy.pi / 180, "i": sympy.I}


def from_text(text: str) -> Expr:
    """Parses a formula or a matrix, written in the syntax of keys, into SymPy."""
    parse = parse_matrix if text.lstrip().startswith("[[") else parse_expression
    return from_tree(parse(text, Vocabulary.found_in(text)))


def names_written(*texts: str) -> Vocabulary:
    """The names in an author's formulas, where 2y is twice y."""
    return Vocabulary.found_in(*(_NUMBER.sub(r"\g<0> ", text) for text in texts))


def from_tree(node: Tree) -> Any:
    match node:
        case tree.Number():
            return sympy.Rational(node.value.numerator, node.value.denominator)
        case tree.Symbol():
            return sympy.Symbol(str(node))
        case tree.Constant(name):
            return sympy.I if tree.is_imaginary(node) else CONSTANTS[name]
        case tree.Negative(operand):
            return -from_tree(operand)
        case tree.Sum(terms):
            return reduce(operator.add, map(from_tree, terms))
        case tree.Product(factors):
            return reduce(operator.mul, map(from_tree, factors))
        case tree.Quotient(numerator, denominator):
            return from_tree(numerator) / from_tree(denominator)
        case tree.Power(base, exponent):
            return from_tree(base) ** from_tree(exponent)
        case tree.Call("atan2", tree.Quotient(up, across)):
            return sympy.atan2(from_tree(up), from_tree(across))
        case tree.Call(function, argument):  # the parser lets only its own functions through
            return (_FUNCTIONS.get(function) or getattr(sympy, function))(from_tree(argument))
        case tree.Matrix(rows):
            return sympy.Matrix([[from_tree(entry) for entry in row] for row in rows])
    raise ValueError(f"take the derivative in {printing.to_text(node)} first")


def _check_size(law: str) -> None:
    """Refuses a law that SymPy would take too long over."""
    if law.lstrip().startswith("[["):
        return
    nodes = list(tree.walk(parse_expression(law, Vocabulary.found_in(law))))
    if len(nodes) > LARGEST_LAW:
        raise InputError("", "the law is too long", "Name parts of it as values under [given].")
    for exponent in (each.exponent for each in nodes if isinstance(each, tree.Power)):
        with suppress(KeyError, ArithmeticError):
            if abs(evaluate(exponent, {})) <= HIGHEST_POWER:
                continue
        if not tree.symbols_in(exponent):
            raise InputError("", "a power is too high", f"Use powers up to {HIGHEST_POWER}.")


def read_law(text: str, argument: str, place: str) -> Expr:
    """A law such as `k*stretch^3`, with ARGUMENT for the word that names its argument."""
    try:
        _check_size(text)
        law = from_text(text)
    except InputError as error:
        raise InputError(place, f"in {text!r:.90}, {error.cause}", error.cure) from None
    if law.is_Matrix or Symbol(argument) not in law.free_symbols:
        cure = f'Write it as a formula in `{argument}`, such as "c*{argument}^3".'
        raise InputError(place, f"the law {text!r:.90} does not depend on {argument}", cure)
    if law.has(sympy.I, sympy.nan, sympy.zoo, sympy.DiracDelta):
        raise InputError(place, f"the law {text!r:.90} has no real value", "Mend the formula.")
    if moving := sorted(n for n in map(str, law.free_symbols) if n == "t" or n.endswith("'")):
        cure = f"Use only `{argument}` and constants."
        raise InputError(place, f"a law cannot depend on {moving[0]}", cure)
    return law.xreplace({Symbol(argument): ARGUMENT})
