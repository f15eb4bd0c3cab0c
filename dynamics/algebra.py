"""Exact linear algebra over ratios of polynomials in a system's constants.

SymPy's own fraction fields cancel by a heuristic that takes seconds once there are a dozen
symbols, so the arithmetic is FLINT's. Expressions come from SymPy, and go back to it factored.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import cos, fsum, prod, sin
from typing import Any

import sympy
from flint import fmpq, fmpq_mpoly_ctx
from sympy import Add, Expr, ImmutableMatrix, Mul, Rational, S, Symbol

from dashpot.dynamics.numeric.response import ONE as ONE
from dashpot.errors import InputError

MOST_TERMS = 3_000  # in a result; far more than anyone could type
MOST_WORK = 300_000  # products of terms in one multiplication


class NotLinearError(InputError):
    """A formula is not a sum of variables, each times a ratio of the constants."""


def too_long() -> InputError:
    cure = "Ask for it in a smaller system, or let more elements share a symbol."
    return InputError("ask", "the answer in symbols would run to hundreds of terms", cure)


@dataclass(frozen=True)
class Ratio:
    """A rational function: a ratio of two FLINT polynomials, in lowest terms."""

    numerator: Any
    denominator: Any

    @staticmethod
    def reduced(numerator: Any, denominator: Any) -> "Ratio":
        if not denominator.is_one():
            common = numerator.gcd(denominator) * denominator.leading_coefficient()
            numerator, denominator = numerator / common, denominator / common
        if len(numerator) + len(denominator) > MOST_TERMS:
            raise too_long()
        return Ratio(numerator, denominator)

    def __bool__(self) -> bool:
        return not self.numerator.is_zero()

    def __neg__(self) -> "Ratio":
        return Ratio(-self.numerator, self.denominator)

    def __add__(self, other: "Ratio") -> "Ratio":
        if self.denominator == other.denominator:
            return Ratio.reduced(self.numerator + other.numerator, self.denominator)
        common = self.denominator.gcd(other.denominator)
        mine, theirs = self.denominator / common, other.denominator / common
        numerator = _times(self.numerator, theirs) + _times(other.numerator, mine)
        return Ratio.reduced(numerator, _times(mine, other.denominator))

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + -other

    def __mul__(self, other: "Ratio") -> "Ratio":
        numerator = _times(self.numerator, other.numerator)
        return Ratio.reduced(numerator, _times(self.denominator, other.denominator))

    def __truediv__(self, other: "Ratio") -> "Ratio":
        return self * Ratio(other.denominator, other.numerator)

    @cached_property
    def _monomials(self) -> list[list[tuple[float, list[tuple[int, int]]]]]:
        return [
            [
                (int(number.p) / int(number.q), [(at, int(n)) for at, n in enumerate(powers) if n])
                for powers, number in polynomial.terms()
            ]
            for polynomial in (self.numerator, self.denominator)
        ]

    def value(self, point: Sequence[float]) -> float:
        numerator, denominator = (
            fsum(number * prod(point[at] ** n for at, n in powers) for number, powers in terms)
            for terms in self._monomials
        )
        if denominator == 0:
            cause = "with these numbers the system's equations divide by zero"
            raise InputError("system", cause, "Give every element a value above zero.")
        return numerator / denominator


def _times(first: Any, second: Any) -> Any:
    if len(first) * len(second) > MOST_WORK:
        raise too_long()
    return first * second


# A linear form: the coefficient of each variable, by name. The constant term is under ONE.
Form = dict[str, Ratio]


@dataclass(frozen=True, eq=False)
class Field:
    """The field of rational functions of some constants, and of some angles' sines and cosines."""

    generators: tuple[Expr, ...]
    _forms: dict[Expr, Form] = field(default_factory=dict)
    _exprs: dict[tuple[str, str], Expr] = field(default_factory=dict)

    @staticmethod
    def over(constants: Iterable[str], angles: Collection[str]) -> "Field":
        plain = [Symbol(name) for name in constants if name not in angles]
        circular = [of(Symbol(name)) for name in angles for of in (sympy.sin, sympy.cos)]
        return Field((*plain, *circular))

    @cached_property
    def _context(self) -> Any:
        return fmpq_mpoly_ctx.get(("c", len(self.generators) + 1), "lex")

    def number(self, numerator: int, denominator: int = 1) -> Ratio:
        constant = self._context.constant
        return Ratio(constant(fmpq(numerator, denominator)), constant(1))

    @cached_property
    def one(self) -> Ratio:
        return self.number(1)

    @cached_property
    def zero(self) -> Ratio:
        return self.number(0)

    @cached_property
    def laplace(self) -> Ratio:
        """The Laplace variable s, which is the last generator."""
        return Ratio(self._context.gen(len(self.generators)), self.one.numerator)

    def ratio(self, expr: Expr) -> Ratio:
        """Converts an expression that holds only constants to a Ratio."""
        if (form := self.form(expr)).keys() - {ONE}:
            raise _not_linear(expr)
        return form.get(ONE, self.zero)

    def form(self, expr: Expr) -> Form:
        """Converts an expression that is linear in its variables to a Form. Do not mutate it."""
        if expr not in self._forms:
            self._forms[expr] = self._read(expr)
        return self._forms[expr]

    def _read(self, expr: Expr) -> Form:
        if expr in self.generators:
            return {ONE: Ratio(self._context.gen(self.generators.index(expr)), self.one.numerator)}
        if expr.is_Symbol:
            return {expr.name: self.one}
        if expr.is_Rational:
            return {ONE: self.number(expr.p, expr.q)} if expr else {}
        forms = [self.form(each) for each in expr.args]
        varying = [form for form in forms if form.keys() - {ONE}]
        if expr.is_Add:
            return combined((self.one, form) for form in forms)
        if expr.is_Mul and len(varying) <= 1:
            fixed = (form.get(ONE, self.zero) for form in forms if not form.keys() - {ONE})
            factor = prod(fixed, start=self.one)
            return combined([(factor, varying[0] if varying else {ONE: self.one})])
        if expr.is_Pow and expr.exp.is_Integer and forms[0] and not varying:
            base = forms[0][ONE] if expr.exp > 0 else self.one / forms[0][ONE]
            power = abs(expr.exp.p)
            return {ONE: Ratio(base.numerator**power, base.denominator**power)}
        raise _not_linear(expr)

    def expr(self, ratio: Ratio) -> Expr:
        """Converts a Ratio to a SymPy expression, factored as a person would leave it."""
        key = (str(ratio.numerator), str(ratio.denominator))
        if key not in self._exprs:
            numerator, above = self._factors(ratio.numerator)
            denominator, below = self._factors(ratio.denominator)
            product = Mul(*above, *(1 / factor for factor in below))
            number = numerator / denominator
            # SymPy would spread a lone number over a sum.
            keep_whole = product.is_Add and abs(number) != 1
            whole = Mul(number, product, evaluate=False) if keep_whole else number * product
            self._exprs[key] = whole
        return self._exprs[key]

    def _factors(self, polynomial: Any) -> tuple[Expr, list[Expr]]:
        number, factors = polynomial.factor()
        return _rational(number), [self._expanded(each) ** int(power) for each, power in factors]

    def _expanded(self, polynomial: Any) -> Expr:
        terms = []
        for powers, number in polynomial.terms():
            factors = (self.generators[at] ** int(n) for at, n in enumerate(powers) if n)
            terms.append(Mul(_rational(number), *factors))
        return Add(*terms)

    def sum(self, form: Form) -> Expr:
        """Converts a linear form to a SymPy sum with one term for each variable."""
        return Add(*(self.expr(factor) * variable(name) for name, factor in form.items()))

    def matrix(self, rows: Sequence[Form], names: Sequence[str]) -> ImmutableMatrix:
        """A matrix of coefficients: a row for each form, and a column for each name."""
        entries = [self.expr(row[name]) if name in row else 0 for row in rows for name in names]
        return ImmutableMatrix(len(rows), len(names), entries)

    def sampled(self, form: Form) -> Form:
        """The linear form with generic rational numbers put in for the constants."""
        point = [fmpq(pow(7, 40 + 13 * at, 1_000_003), 1009) for at in range(self._context.nvars())]
        values = {n: each.numerator(*point) / each.denominator(*point) for n, each in form.items()}
        return {n: self.number(int(each.p), int(each.q)) for n, each in values.items() if each}

    def point(self, values: Mapping[str, float]) -> list[float]:
        """The numerical value of each generator. One that `values` lacks is NaN."""
        circular = {sympy.sin: sin, sympy.cos: cos}
        missing = float("nan")
        return [
            values.get(each.name, missing)
            if each.is_Symbol
            else circular[each.func](values.get(each.args[0].name, missing))
            for each in self.generators
        ]


def _not_linear(expr: Expr) -> NotLinearError:
    cure = "Use a sum of variables and their rates, each times the system's constants."
    return NotLinearError("", f"{expr} is not linear in the system's variables", cure)


def _rational(number: Any) -> Expr:
    return Rational(int(number.p), int(number.q))


def variable(name: str) -> Expr:
    return S.One if name == ONE else Symbol(name)


def combined(parts: Iterable[tuple[Ratio, Form]]) -> Form:
    """A linear combination of linear forms, from pairs of a multiple and a form."""
    result: Form = {}
    for multiple, form in parts:
        for name, factor in form.items():
            product = multiple * factor
            result[name] = result[name] + product if name in result else product
    return {name: factor for name, factor in result.items() if factor}


def substituted(form: Form, solved: Mapping[str, Form]) -> Form:
    if not form.keys() & solved.keys():
        return form
    result = {name: factor for name, factor in form.items() if name not in solved}
    replaced = combined((factor, solved[name]) for name, factor in form.items() if name in solved)
    for name, factor in replaced.items():
        result[name] = result[name] + factor if name in result else factor
    return {name: factor for name, factor in result.items() if factor}


def differentiated(form: Form) -> Form:
    return {name + "'": factor for name, factor in form.items() if name != ONE}


def restricted(form: Form, names: Collection[str]) -> Form:
    return {name: factor for name, factor in form.items() if name in names}


def solve(rows: Iterable[Form], unknowns: Sequence[str]) -> tuple[dict[str, Form], list[Form]]:
    """Sets each form to zero and solves for as many unknowns as it can, the earliest first.

    Returns those unknowns in terms of the rest, and the rows that are left with no unknown in them.
    """
    waiting = list(rows)
    solved: dict[str, Form] = {}
    for name in unknowns:
        holders = [index for index, row in enumerate(waiting) if name in row]
        if not holders:
            continue
        row = waiting.pop(min(holders, key=lambda index: len(waiting[index])))
        step = {
            name: {other: -factor / row[name] for other, factor in row.items() if other != name}
        }
        waiting = [substituted(each, step) for each in waiting]
        solved |= step
    for name in reversed(list(solved)):
        solved[name] = substituted(solved[name], solved)
    return solved, waiting
