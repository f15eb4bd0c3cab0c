"""The equations that are given to SymPy. Any other might keep it busy for ever, and is refused."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

import sympy
from sympy import Dummy, Expr, Symbol
from sympy.core.function import AppliedUndef

from dashpot.dynamics.algebra import Field
from dashpot.dynamics.reading import HIGHEST_POWER
from dashpot.errors import InputError

MOST_FACTORED = 50_000  # terms before any cancel
MOST_TERMS = 400  # of an expression when it is multiplied out
_INVERSES = {sympy.cosh: sympy.acosh, sympy.sinh: sympy.asinh, sympy.tanh: sympy.atanh}
_CORNERED = (sympy.Abs, sympy.sign, sympy.Heaviside, sympy.DiracDelta)
_TOO_LARGE = "the equations are too large to be solved in symbols"
_SIMPLER = "Split them into smaller steps, or give the solution as a formula."
Turns = Sequence[int]  # the half turns to add to an angle, if not only SymPy's own are wanted
Solution = dict[Symbol, Expr]  # each after the unknowns that it uses


class UnsolvedError(Exception):
    def __init__(self, index: int, cause: str, cure: str = _SIMPLER) -> None:
        self.index, self.cause, self.cure = index, cause, cure  # index: of the equation at fault


def terms_in(expression: Expr) -> float:
    """An upper bound on the number of terms that expanding it gives."""
    inner = [terms_in(each) for each in expression.args]
    if expression.is_Add:
        return sum(inner)
    if expression.is_Mul:
        return math.prod(inner)
    if expression.is_Pow and expression.exp.is_Rational:
        power = math.ceil(abs(expression.exp))
        if power > HIGHEST_POWER:
            return math.inf
        return math.comb(int(min(inner[0], 1e6)) + power - 1, power)
    return math.inf if max(inner, default=0) > MOST_FACTORED else 1


def factored(expression: Expr) -> Expr:
    """One factored fraction, and so inside each root and function. One too large stays as it is."""
    if expression.is_Atom or terms_in(expression) > MOST_FACTORED:
        return expression
    if not _is_arithmetic(expression):
        return expression.func(*map(factored, expression.args))
    inner = expression.xreplace({each: factored(each) for each in _generators(expression)})
    field = Field(tuple(sympy.ordered(_generators(inner))))
    with suppress(InputError, ZeroDivisionError):
        return field.expr(field.ratio(inner))
    return expression


def _is_arithmetic(expression: Expr) -> bool:
    is_power = expression.is_Pow and expression.exp.is_Integer
    return bool(is_power or expression.is_Add or expression.is_Mul or expression.is_Rational)


def _generators(expression: Expr) -> set[Expr]:
    """The symbols, roots and functions of which it is a ratio of polynomials."""
    if not _is_arithmetic(expression):
        return {expression}
    return set().union(*map(_generators, expression.args))


def solutions(
    residuals: Sequence[Expr], unknowns: Sequence[Symbol], turns: Turns, index: int = 0
) -> Iterator[Solution]:
    """Solves each equation in turn for one unknown, by choice its own, and substitutes it."""
    if not residuals:
        yield {}
        return
    top = _numerator(residuals[0], unknowns)
    if terms_in(top) > MOST_TERMS:
        raise UnsolvedError(index, _TOO_LARGE)
    if not top.has(*unknowns):
        cause = "this equation says nothing new about " + " or ".join(map(str, unknowns))
        raise UnsolvedError(index, cause, "Each step needs an independent equation.")
    for factor in sympy.Mul.make_args(top):  # any of them may be the one that is zero
        factor = (
            factor.base
            if factor.is_Pow and factor.exp.is_positive and factor.exp.is_number
            else factor
        )
        present = (each for each in unknowns if factor.has(each))
        unknown = min(present, key=lambda each: factor.diff(each).has(*unknowns))
        if (found := _roots(sympy.expand(factor), unknown, turns)) is None:
            raise UnsolvedError(index, f"this equation cannot be solved for {unknown} in symbols")
        remaining = [each for each in unknowns if each != unknown]
        for root in found:
            rest = [each.subs(unknown, root) for each in residuals[1:]]
            for others in solutions(rest, remaining, turns, index + 1):
                yield others | {unknown: root}


def _numerator(expression: Expr, unknowns: Sequence[Symbol]) -> Expr:
    """The factors that may make it zero."""
    top = factored(expression).as_numer_denom()[0]
    return sympy.Mul(*(each for each in sympy.Mul.make_args(top) if each.has(*unknowns)))


def _roots(expression: Expr, unknown: Symbol, turns: Turns) -> list[Expr] | None:
    """The roots of a quadratic in the unknown or in one function of it, or of a sum of two such."""
    expression = sympy.expand(_numerator(_in_tangents(expression, unknown), [unknown]))
    calls = [each for each in sympy.ordered(_generators(expression)) if each.has(unknown)]
    if len(calls) > 2 or any(_is_tangled(each, unknown) for each in calls):
        return None
    names = {each: Dummy() for each in calls}
    terms = sympy.Poly(expression.xreplace(names), *names.values()).terms()
    highest = 1 if calls[1:] else 2 if terms[2:] else 4
    if max(sum(powers) for powers, _ in terms) > highest:
        return None
    # With one letter for each coefficient, SymPy's work does not grow with the problem.
    letters = {Dummy(): coefficient for _, coefficient in terms}
    plain: Expr = sum(
        letter * math.prod(name**power for name, power in zip(names.values(), powers, strict=True))
        for letter, (powers, _) in zip(letters, terms, strict=True)
    )
    with suppress(NotImplementedError):
        if calls[1:]:
            found = _solve(plain.xreplace({name: call for call, name in names.items()}), unknown)
        else:
            ((call, name),) = names.items()
            inverses = _inverses(call, name, unknown, turns)
            found = [x.xreplace({name: value}) for value in _solve(plain, name) for x in inverses]
        return [each.xreplace(letters) for each in found]
    return None


def _in_tangents(expression: Expr, unknown: Symbol) -> Expr:
    """a sin(x) - b cos(x) as a tan(x) - b, for which SymPy would give half angles."""
    for sine in (each for each in expression.atoms(sympy.sin) if each.has(unknown)):
        cosine, tangent = sympy.cos(*sine.args), sympy.tan(*sine.args)
        divided = sympy.expand(expression.subs(sine, tangent * cosine) / cosine)
        expression = expression if divided.has(cosine) else divided
    return expression


def _inverses(call: Expr, value: Symbol, unknown: Symbol, turns: Turns) -> list[Expr]:
    if call.is_Pow and call.exp.has(unknown):
        return _solve(call.exp * sympy.log(call.base) - sympy.log(value), unknown)
    if turns and call.func in (sympy.sin, sympy.cos, sympy.tan):
        angles = _solve(call.func(angle := Dummy()) - value, angle)
        ends = [each + half * sympy.pi for half in turns for each in angles]
        return [root for end in ends for root in _solve(call.args[0] - end, unknown)]
    if call.func not in _INVERSES:
        return _solve(call - value, unknown)
    inverse = _INVERSES[call.func](value)  # SymPy would give logarithms
    ends = [inverse, -inverse] if call.func == sympy.cosh else [inverse]
    return [root for end in ends for root in _solve(call.args[0] - end, unknown)]


def _is_tangled(call: Expr, unknown: Symbol) -> bool:
    """A function must be smooth, and its argument linear in the unknown; a root's may be square."""
    inside = [each for each in call.args if each.has(unknown)]
    highest = 2 if call.is_Pow and not call.exp.has(unknown) else 1
    is_simple = (x.is_polynomial(unknown) and sympy.degree(x, unknown) <= highest for x in inside)
    return call.func in _CORNERED or len(inside) > 1 or not all(is_simple)


def _solve(expression: Expr, unknown: Symbol) -> list[Expr]:
    return list(sympy.solve(expression, unknown, check=False, simplify=False))


def motion(residual: Expr, name: Symbol, time: Symbol, start: Sequence[Expr]) -> Expr:
    """The solution of a linear differential equation with constant coefficients."""
    function = sympy.Function("unknown")(time)
    rates = [each for each in residual.free_symbols if each.name.rstrip("'") == name.name]
    order = max((each.name.count("'") for each in rates), default=0)
    if not order or order != len(start):
        cause = f"the equation is of order {order}, but start has {len(start)}"
        raise UnsolvedError(0, cause, "Give the value at t = 0, and for the second order the rate.")
    forcing = residual.xreplace(dict.fromkeys(rates, sympy.S.Zero))
    powers = [each.exp for each in forcing.atoms(sympy.Pow) if each.has(time)]
    is_heavy = (
        terms_in(forcing) > 4
        or len([x for x in forcing.atoms(sympy.Function) if x.has(time)]) + len(powers) > 2
    )
    if order > 2 or is_heavy or any(each != 2 for each in powers):
        raise UnsolvedError(0, _TOO_LARGE)
    if not any(residual.diff(each).has(time, *rates) for each in rates):
        equation = residual.xreplace({x: function.diff(time, x.name.count("'")) for x in rates})
        conditions = {function.diff(time, n).subs(time, 0): x for n, x in enumerate(start)}
        method = "undetermined_coefficients" if sympy.expand(forcing) else "homogeneous"
        with suppress(ValueError, NotImplementedError):
            hint = f"nth_linear_constant_coeff_{method}"
            found = sympy.dsolve(equation, function, hint=hint, ics=conditions, simplify=False).rhs
            if not found.atoms(AppliedUndef):
                return found
    cause = "only a linear equation with constant coefficients can be solved here"
    raise UnsolvedError(0, cause, "Give the solution as a formula in t.")
