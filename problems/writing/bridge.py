"""From SymPy to the notation's tree, in the order in which a person writes.

A product runs from constants to what varies: `m_1 g sin(theta)`, `k (x_2 - x_1)`. A sum opens with
a positive term. `varying` names the functions of time; a name with primes always is one.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import sympy
from sympy import Expr

from dashpot.dynamics.reading import CONSTANTS
from dashpot.notation import tree
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers import latex, printing
from dashpot.notation.reading import parse_expression
from dashpot.notation.special.spare import imaginary_letter
from dashpot.notation.tree import Tree

# The order of constants in a product, by first letter: inertias, stiffnesses and dampings, gravity.
_LEADING = ("mMJI", "kKbB", "g")
_UNIT_RANKS = {"kg": 0, "kg*m^2": 0, "N/m": 1, "N*m/rad": 1, "N*s/m": 1, "N*m*s/rad": 1, "m/s^2": 2}
_UNIT_RANKS |= {"ohm": 0, "K/W": 0, "s/m^2": 0, "H": 1}
_CONSTANT, _ROOT, _VARYING, _FUNCTION = range(len(_LEADING), len(_LEADING) + 4)
_NAMES = {"log": "ln", "Abs": "abs", "Heaviside": "heaviside", "DiracDelta": "dirac"}


class _Roles(NamedTuple):
    varying: Collection[str]
    units: Mapping[str, str]


def to_text(expression: Expr, varying: Collection[str] = ()) -> str:
    """A SymPy expression in the syntax of keys."""
    return printing.to_text(to_tree(expression, varying))


def to_latex(expression: Expr, varying: Collection[str] = ()) -> str:
    return latex.to_latex(to_tree(expression, varying))


@lru_cache(maxsize=256)
def reread(text: str) -> Tree:
    """Parses one of dashpot's own formulas, written in the syntax of keys."""
    return parse_expression(text, Vocabulary.found_in(text))


def tidy(expression: Expr) -> Expr:
    """The expression as one fraction, with its common factors drawn out."""
    return sympy.factor(sympy.together(expression))


def to_tree(
    expression: Expr, varying: Collection[str] = (), units: Mapping[str, str] | None = None
) -> Tree:
    """Converts SymPy to a tree. Given their `units`, constants are ordered by what they measure."""
    converted = _tree(expression, _Roles(varying, units or {}))
    if not tree.is_complex(converted):
        return converted
    return _with_unit(converted, [*varying, *(units or ())])


def _with_unit(root: Tree, names: list[str]) -> Tree:
    """The tree with j for the imaginary unit, if i is a current."""
    names += [each.name for each in tree.symbols_in(root)]
    unit = tree.Constant(imaginary_letter(names))

    def change(node: Tree) -> Tree:
        return unit if tree.is_imaginary(node) else tree.rebuild(node, change)

    return change(root)


def sum_of(terms: Iterable[Tree]) -> Tree:
    """These terms added in the order given."""
    flat: list[Tree] = []
    for term in terms:
        flat += term.terms if isinstance(term, tree.Sum) else [term]
    return tree.add(flat)


def product_of(factors: Iterable[Tree]) -> Tree:
    """These factors multiplied in the order given, with their signs in front and no ones."""
    flat: list[Tree] = []
    negative = False
    for factor in factors:
        if isinstance(factor, tree.Negative):
            negative, factor = not negative, factor.operand
        if factor != tree.number(1):
            flat += factor.factors if isinstance(factor, tree.Product) else [factor]
    size = tree.multiply(flat)
    return tree.Negative(size) if negative else size


def _tree(expression: Expr, roles: _Roles) -> Tree:
    if isinstance(expression, sympy.MatrixBase):
        rows = expression.tolist()
        return tree.Matrix(tuple(tuple(_tree(entry, roles) for entry in row) for row in rows))
    expression = sympy.S(expression) if isinstance(expression, int | float) else expression
    if expression.is_Add:
        return _sum(expression, roles)
    if expression.is_Symbol:
        return tree.symbol(expression.name)
    return _product(expression, roles)


def _sum(expression: Expr, roles: _Roles) -> Tree:
    ordered = sorted(expression.args, key=lambda term: _place_in_sum(term, roles))
    terms = [_tree(term, roles) for term in ordered]
    opening = next((term for term in terms if not isinstance(term, tree.Negative)), terms[0])
    terms.remove(opening)
    return sum_of([opening, *terms])


def _product(expression: Expr, roles: _Roles) -> Tree:
    coefficient, rest = expression.as_coeff_mul(rational=False)
    if coefficient.is_Float:
        above, below = [tree.number(abs(float(coefficient)))], []
    else:
        above, below = [tree.number(abs(coefficient.p))], [tree.number(coefficient.q)]
    for factor in sorted(rest, key=lambda factor: _place_in_product(factor, roles)):
        whole = factor.func == sympy.exp or factor is sympy.I
        base, exponent = (factor, sympy.S.One) if whole else factor.as_base_exp()
        if base.is_Add and exponent.is_odd and all(map(_is_negative, base.args)):
            base, coefficient = -base, -coefficient
        side = below if _is_negative(exponent) else above
        side.append(_power(base, -exponent if side is below else exponent, roles))
    size, divisor = product_of(above), product_of(below)
    if divisor != tree.number(1):
        size = tree.Quotient(size, divisor)
    return tree.Negative(size) if coefficient < 0 else size


def _power(base: Expr, exponent: Expr, roles: _Roles) -> Tree:
    if exponent == sympy.S.Half:
        return tree.Call("sqrt", _tree(base, roles))
    if exponent != 1:
        return tree.Power(_tree(base, roles), _tree(exponent, roles))
    for name, constant in CONSTANTS.items():
        if base == constant:
            return tree.Constant(name)
    if base == sympy.E:
        return tree.Call("exp", tree.number(1))
    if base.func == sympy.atan2:
        return tree.Call("atan2", tree.Quotient(*(_tree(part, roles) for part in base.args)))
    if base.is_Function and not (base.func == sympy.DiracDelta and base.args[1:]):
        name = _NAMES.get(base.func.__name__, base.func.__name__)
        return tree.Call(name, _tree(base.args[0], roles))
    if base.is_Add or base.is_Symbol:
        return _tree(base, roles)
    raise ValueError(f"{base} has no form in the notation")


def _is_negative(term: Expr) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _varies(name: str, roles: _Roles) -> bool:
    return name in roles.varying or name.endswith("'") or name in ("s", "t")


def _names(expression: Expr) -> list[tuple[str, ...]]:
    """An expression's names, each after its sort key, in natural order: x_2 before x_10."""
    padded = (
        (re.sub(r"\d+", lambda digits: digits[0].zfill(4), symbol.name), symbol.name)
        for symbol in expression.free_symbols
    )
    return sorted(padded)


def _rank(name: str, roles: _Roles) -> int:
    if name in roles.units:
        return _UNIT_RANKS.get(roles.units[name], _CONSTANT)
    return next((rank for rank, letters in enumerate(_LEADING) if name[0] in letters), _CONSTANT)


@dataclass(frozen=True)
class _Text:
    """Sorts as an expression's text does. Printing is slow, so it is done only to break a tie."""

    expression: Expr

    def __lt__(self, other: "_Text") -> bool:
        return str(self.expression) < str(other.expression)


def _place_in_product(factor: Expr, roles: _Roles) -> tuple[Any, ...]:
    names = _names(factor)
    base, exponent = factor.as_base_exp()
    if not names:
        return (-1, 0, [], _Text(factor))
    if base.is_Function or factor.is_Function:
        rank = _FUNCTION
        if any(_varies(name, roles) for _, name in names):
            rank = _FUNCTION + 1
    elif any(_varies(name, roles) for _, name in names):
        rank = _VARYING
    elif not exponent.is_Integer:
        rank = _ROOT
    else:
        rank = min(_rank(name, roles) for _, name in names)
        if base.is_Add and rank < _CONSTANT:
            rank = -1  # (k_1 + k_2) m g
    return (rank, base.is_Add, names, _Text(factor))


def _place_in_sum(term: Expr, roles: _Roles) -> tuple[Any, ...]:
    names = _names(term)
    moving = [padded for padded, name in names if _varies(name, roles)]
    degree = term.as_powers_dict().get(sympy.Symbol("s"), 0)
    order = max((name.count("'") for name in moving), default=0)
    fixed = sorted((_rank(name, roles), padded) for padded, name in names)
    return (-degree, -order, not moving and bool(names), moving, len(fixed), fixed, _Text(term))
