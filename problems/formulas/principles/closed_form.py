"""The shortest way to write a result, in the manner of a textbook."""

from collections.abc import Iterator
from itertools import combinations

import sympy
from sympy import Expr, Mul
from sympy.simplify.fu import TR5

from dashpot.notation.tree import Call, Product, Sum, Tree, rebuild, walk
from dashpot.problems.formulas.principles.algebra import factored, terms_in
from dashpot.problems.sampling.values import Values

FEW_TERMS = 6
_ROOT = sympy.Function("sqrt")  # unlike SymPy's own, it keeps its factors together


def forms_of(expression: Expr, values: Values) -> Iterator[Expr]:
    """Equal ways to write it, likeliest first. Brackets are turned to be positive at the values."""
    forms = [whole := factored(expression)]
    if whole.has(sympy.sin) and whole.has(sympy.cos):
        forms.append(factored(TR5(whole)))
    if growths := whole.atoms(sympy.exp):
        as_sums = {each: sympy.cosh(*each.args) + sympy.sinh(*each.args) for each in growths}
        forms.append(factored(expression.xreplace(as_sums)))
    if terms_in(whole) <= FEW_TERMS:
        forms.append(sympy.expand(whole, power_exp=False, deep=False))
    forms += [sympy.Add(*map(factored, sympy.Add.make_args(expression))), expression]
    for form in dict.fromkeys(forms):
        yield _as_written(form, values)


def brackets_last(tree: Tree) -> Tree:
    """The formula with the symbols of each product first: m (g - a), and not (g - a) m."""
    if isinstance(tree := rebuild(tree, brackets_last), Product):
        return Product(
            tuple(
                sorted(tree.factors, key=lambda x: any(isinstance(y, Sum | Call) for y in walk(x)))
            )
        )
    return tree


def _as_written(expression: Expr, values: Values) -> Expr:
    if expression.is_Atom:
        return expression
    if not expression.is_Mul:
        return expression.func(*(_as_written(each, values) for each in expression.args))
    number, factors = expression.as_coeff_mul()
    powers: dict[Expr, Expr] = {}
    for base, power in (each.as_base_exp() for each in factors):
        if base.is_Add and power.is_Integer and _is_negative(base, values):
            base, number = -base, number * (-1) ** power
        powers[base] = powers.get(base, sympy.S.Zero) + power
    sums = (each for each in powers if each.is_Add and abs(powers[each]) == 1)
    mixed = (each for each in sums if any(term.could_extract_minus_sign() for term in each.args))
    if number < 0 and (turned := next(mixed, None)):
        powers[-turned], number = powers.pop(turned), -number
    pairs = [each for each in powers if each.is_Add and len(each.args) == 2]
    for first, second in combinations(pairs, 2):
        joined = sympy.expand(first * second)
        if powers[first] == powers[second] != 0 and len(joined.args) == 2:  # (1 - e)(1 + e)
            powers |= {joined: powers.get(joined, 0) + powers[first], first: 0, second: 0}
    roots = {x: y for x, y in powers.items() if sympy.S(y).is_Rational and sympy.S(y).q == 2}
    outside = [_as_written(x, values) ** y for x, y in powers.items() if x not in roots]
    if roots:
        under = Mul(*(base ** (2 * power) for base, power in roots.items() if base.is_Number))
        if number.q % under == 0:  # sqrt(3)/3 is sqrt(1/3)
            number, under = number * under, 1 / under
        inside = Mul(*(base ** (2 * power) for base, power in roots.items() if not base.is_Number))
        outside.append(_ROOT(_as_written(_times(under, inside), values)))
    return _times(number, Mul(*outside))


def _times(number: Expr, other: Expr) -> Expr:
    """SymPy would spread a number over a sum."""
    return (
        Mul(number, other, evaluate=False) if other.is_Add and abs(number) != 1 else number * other
    )


def _is_negative(bracket: Expr, values: Values) -> bool:
    known = {x: sympy.Float(values[x.name]) for x in bracket.free_symbols if x.name in values}
    return bool((number := bracket.xreplace(known)).is_number and number.is_negative)
