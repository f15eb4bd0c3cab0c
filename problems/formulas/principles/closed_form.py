"""The shortest way to write a result, in the manner of a textbook."""

from collections.abc import Iterator
from itertools import combinations

import sympy
from sympy import Expr, Mul
from sympy.simplify.fu import TR5

from dashpot.problems.formulas.principles.algebra import MOST_TERMS, terms_in
from dashpot.problems.sampling.values import Values

_ROOT = sympy.Function("sqrt")  # unlike SymPy's own, it keeps its factors together


def forms_of(expression: Expr, values: Values) -> Iterator[Expr]:
    """Equal ways to write it. Brackets are turned so as to be positive at these values."""
    forms = [expression]
    if (
        terms_in(expression) <= MOST_TERMS
        and terms_in(whole := sympy.together(expression)) <= MOST_TERMS
    ):
        expanded = sympy.expand(expression, power_exp=False)
        forms += [sympy.factor(whole, deep=True), sympy.factor_terms(expanded)]
        if expression.is_Add:
            forms.append(sympy.Add(*(sympy.factor(each, deep=True) for each in expression.args)))
        if expression.has(sympy.sin) and expression.has(sympy.cos):
            forms.append(sympy.factor(TR5(expanded), deep=True))
        if growths := expression.atoms(sympy.exp):
            as_sums = {each: sympy.cosh(*each.args) + sympy.sinh(*each.args) for each in growths}
            forms.append(sympy.factor_terms(sympy.expand(expression.xreplace(as_sums))))
    for form in dict.fromkeys(forms):
        yield form.replace(lambda node: node.is_Mul, lambda node: _as_written(node, values))


def _as_written(product: Expr, values: Values) -> Expr:
    powers: dict[Expr, Expr] = {}
    sign = sympy.S.One
    for base, power in (each.as_base_exp() for each in Mul.make_args(product)):
        if base.is_Add and power.is_Integer and _is_negative(base, values):
            base, sign = -base, sign * (-1) ** power
        powers[base] = powers.get(base, 0) + power
    pairs = [each for each in powers if each.is_Add and len(each.args) == 2]
    for first, second in combinations(pairs, 2):
        joined = sympy.expand(first * second)
        if powers[first] == powers[second] != 0 and len(joined.args) == 2:  # (1 - e)(1 + e)
            powers |= {joined: powers.get(joined, 0) + powers[first], first: 0, second: 0}
    rooted = {
        base: power
        for base, power in powers.items()
        if sympy.S(power).is_Rational and sympy.S(power).q == 2
    }
    outside = sign * Mul(*(base**power for base, power in powers.items() if base not in rooted))
    if not rooted:
        return outside
    inside = Mul(*(base ** (2 * power) for base, power in rooted.items()))
    whole, number = outside.as_coeff_Mul()[0], inside.as_coeff_Mul()[0]
    if whole.is_Rational and number.is_Integer and whole.q % number == 0:  # sqrt(3)/3
        outside, inside = outside * number, inside / number**2
    return outside * _ROOT(inside)


def _is_negative(bracket: Expr, values: Values) -> bool:
    known = {each: values[each.name] for each in bracket.free_symbols if each.name in values}
    number = bracket.replace(_ROOT, sympy.sqrt).xreplace(known)
    return bool(sympy.S(number).is_number and sympy.S(number).is_negative)
