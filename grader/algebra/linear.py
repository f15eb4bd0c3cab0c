"""Formulas that are linear in the signals of a system, with exact constant coefficients."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from math import nan
from operator import mul

from dashpot.grader.algebra.budget import Budget, ModelError, OverBudgetError
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.rounding import FIGURES
from dashpot.grader.algebra.space import Space, new_space
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Names
from dashpot.notation.calculus import time_derivative
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_equations, parse_expression
from dashpot.notation.tree import (
    ONE,
    TIME,
    ZERO,
    Negative,
    Number,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    number,
    rebuild,
    subtract,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

# The coefficient of each signal and of each of its derivatives. None of them is zero.
Linear = dict[Symbol, Ratio]
UNIT = Symbol("1")  # what the constant term multiplies
_SIMPLE_DENOMINATOR = 12


class NonlinearError(ModelError):
    """A formula is not linear in the signals."""


class Algebra:
    """Exact arithmetic on linear forms. `more` are signals that an answer itself introduces."""

    def __init__(self, names: Names, budget: Budget, more: Iterable[str] = ()) -> None:
        self.vocabulary = names.vocabulary
        new = [name for name in more if name not in self.vocabulary.names]
        self.varying = (*self.vocabulary.varying, *dict.fromkeys(new))
        widened = Names(names.symbols, self.varying, names.positive)
        self.rtol = names.rtol
        self._use(new_space(widened, FormulaDetails(numbers=dict(names.numbers))).fork(budget))

    def _use(self, space: Space) -> None:
        self.space = space
        self.one, self.zero = Ratio(space.ring, space.ring.one), Ratio(space.ring, space.ring.zero)

    def fork(self, budget: Budget) -> "Algebra":
        """A copy with its own budget. Ratios of the two must not be mixed."""
        algebra = copy(self)
        algebra._use(self.space.fork(budget))
        return algebra

    def tree_of(self, text: str) -> Tree:
        return expression_of(text, self.vocabulary)

    def residuals(self, equations: str) -> tuple[Tree, ...]:
        """Each equation's left side less its right."""
        return residuals_in(equations, self.vocabulary)

    def equations(self, text: str) -> list[Linear]:
        return [self.linear(tree) for tree in self.residuals(text)]

    def form(self, tree: Tree) -> Ratio:
        return self._form(tree).cancelled()

    def _form(self, tree: Tree) -> Ratio:
        return self.space.form(tree if self.rtol else _unrounded(tree))

    def vanishes(self, ratio: Ratio) -> bool:
        if not ratio.ring.dependent or ratio.is_zero or ratio.is_independent:
            return ratio.is_zero
        equal = self.space.same(ratio.tree(), ZERO).equal
        if equal is None:
            raise OverBudgetError
        return equal

    def size(self, ratio: Ratio) -> float:
        """The absolute value of a coefficient in numbers, or NaN if it holds a symbol."""
        try:
            return abs(evaluate(ratio.tree(), {}))
        except (KeyError, ArithmeticError):
            return nan

    def is_near(self, given: Ratio, true: Ratio, slack: float = 0.0) -> bool:
        """Whether two coefficients are equal, or in numbers within the tolerance and the slack."""
        if self.vanishes(gap := given - true):
            return True
        return bool(self.rtol) and self.size(gap) <= self.rtol * self.size(true) + slack

    def signals_in(self, ratio: Ratio) -> list[Symbol]:
        return [symbol for symbol in ratio.symbols if symbol.name in self.varying]

    def linear(self, tree: Tree) -> Linear:
        try:
            return self._tidy(self._as_written(tree))
        except NonlinearError:
            return self._multiplied_out(tree)

    def _as_written(self, tree: Tree) -> Linear:
        """The form of a tree of sums and constant factors. Raises NonlinearError for any other."""
        match tree:
            case Symbol(name) if name in self.varying:
                return {tree: self.one}
            case Negative(operand):
                return {signal: -value for signal, value in self._as_written(operand).items()}
            case Sum(terms):
                return _added((self.one, self._as_written(term)) for term in terms)
            case Product(factors):
                forms = sorted(map(self._as_written, factors), key=_is_constant)
                if not all(map(_is_constant, forms[1:])):
                    raise NonlinearError
                return _added(
                    [(reduce(mul, (form[UNIT] for form in forms[1:]), self.one), forms[0])]
                )
            case Quotient(above, below):
                divisor = self._as_written(below)
                if not _is_constant(divisor):
                    raise NonlinearError
                return _added([(self.one / divisor[UNIT], self._as_written(above))])
        if any(each.name in self.varying or each == TIME for each in symbols_in(tree)):
            raise NonlinearError
        return {UNIT: self._form(tree)}

    def _multiplied_out(self, tree: Tree) -> Linear:
        form = rest = self.form(tree)
        found = {}
        for signal in self.signals_in(form):
            found[signal] = slope = form.derivative(signal).cancelled()
            if self.signals_in(slope) or TIME in slope.symbols:
                raise NonlinearError
            rest = rest - slope * self.space.form(signal)
        if self.signals_in(rest):
            raise NonlinearError
        return self._tidy(found | {UNIT: rest})

    def combine(self, *terms: tuple[Ratio, Linear]) -> Linear:
        """The sum of these multiples."""
        return self._tidy(_added(term for term in terms if not term[0].is_zero))

    def minus(self, left: Linear, right: Linear) -> Linear:
        return self.combine((self.one, left), (-self.one, right))

    def rate(self, form: Linear, times: int = 1) -> Linear:
        for _ in range(times):
            constant = form.get(UNIT)
            form = {Symbol(s.name, s.order + 1): value for s, value in form.items() if s != UNIT}
            if constant and TIME in constant.symbols:
                form |= self._tidy({UNIT: self.form(time_derivative(constant.tree(), ()))})
        return form

    def solved(self, form: Linear, signal: Symbol) -> Linear:
        """What the signal equals where the form is zero."""
        others = {other: value for other, value in form.items() if other != signal}
        return self.combine((-self.one / form[signal], others))

    def replaced(self, form: Linear, signal: Symbol, value: Linear) -> Linear:
        others = {other: coefficient for other, coefficient in form.items() if other != signal}
        touched = {other: others.pop(other) for other in value if other in others}
        return others | self.combine((self.one, touched), (form[signal], value))

    def _tidy(self, form: Linear) -> Linear:
        return {s: value.cancelled() for s, value in form.items() if not self.vanishes(value)}


def _added(terms: Iterable[tuple[Ratio, Linear]]) -> Linear:
    total: Linear = {}
    for factor, form in terms:
        is_one = factor.numerator is factor.denominator
        for signal, coefficient in form.items():
            term = coefficient if is_one else factor * coefficient
            total[signal] = total[signal] + term if signal in total else term
    return total


def _is_constant(form: Linear) -> bool:
    return len(form) == 1 and UNIT in form


class Span:
    """The linear span of some forms, together with every signal that is `free`."""

    def __init__(
        self, algebra: Algebra, forms: Sequence[Linear], free: Callable[[Symbol], bool]
    ) -> None:
        self.algebra, self.free = algebra, free
        self.pivots: dict[Symbol, Linear] = {}
        self.dependent: list[int] = []  # the forms that earlier ones already give
        for place, form in enumerate(forms):
            rest = self.express(form)
            if left := self.unexplained(rest):
                tagged = algebra.minus(rest, {self.tag(place): algebra.one})
                self.pivots[left[0]] = algebra.solved(tagged, left[0])
            else:
                self.dependent.append(place)

    @staticmethod
    def tag(place: int) -> Symbol:
        """The symbol that stands for the form with this index."""
        return Symbol(f"#{place}")

    @property
    def rank(self) -> int:
        return len(self.pivots)

    def express(self, form: Linear) -> Linear:
        """The form rewritten in tags and free signals, as far as that can be done."""
        for pivot, value in self.pivots.items():
            if pivot in form:
                form = self.algebra.replaced(form, pivot, value)
        return form

    def unexplained(self, expressed: Linear) -> list[Symbol]:
        return [s for s in expressed if not s.name.startswith("#") and not self.free(s)]

    def gives(self, form: Linear) -> bool:
        return not self.unexplained(self.express(form))


def tree_of(form: Linear) -> Tree:
    return sum_of({signal: coefficient_tree(value) for signal, value in form.items()})


def coefficient_tree(value: Ratio) -> Tree:
    """The coefficient as a tree with its sign in front: -(k_1 + k_2)/m."""
    is_negative = all(coefficient < 0 for coefficient in value.numerator.coeffs())
    return Negative((-value).tree()) if is_negative and not value.is_zero else value.tree()


def sum_of(coefficients: Mapping[Symbol, Tree]) -> Tree:
    """The sum of each coefficient times its signal, as one would write it: f/m - k*x/m."""
    terms: list[Tree] = []
    for signal, signed in coefficients.items():
        term = size = signed.operand if isinstance(signed, Negative) else signed
        if signal != UNIT:
            above = size.numerator if isinstance(size, Quotient) else size
            factors = above.factors if isinstance(above, Product) else (above,)
            term = signal if above == ONE else Product((*factors, signal))
            term = Quotient(term, size.denominator) if isinstance(size, Quotient) else term
        terms.append(term if size is signed else Negative(term))
    return add(terms)


@lru_cache(maxsize=4096)
def expression_of(text: str, vocabulary: Vocabulary) -> Tree:
    return parse_expression(text, vocabulary, exact=False)


@lru_cache(maxsize=4096)
def residuals_in(text: str, vocabulary: Vocabulary) -> tuple[Tree, ...]:
    """Each equation's left side less its right. Wrong models share lines, so each is cached."""
    if "; " in text and "[" not in text:
        return tuple(tree for line in text.split("; ") for tree in residuals_in(line, vocabulary))
    return tuple(subtract(*sides) for sides in parse_equations(text, vocabulary, exact=False))


def _unrounded(tree: Tree) -> Tree:
    """The tree with 1/3 for 0.333, and likewise for each simple fraction rightly rounded."""
    if not isinstance(tree, Number):
        return tree if isinstance(tree, Symbol) else rebuild(tree, _unrounded)
    _, digits, exponent = Decimal(tree.text).as_tuple()
    if len(digits) < FIGURES or int(exponent) >= 0:
        return tree
    simple = tree.value.limit_denominator(_SIMPLE_DENOMINATOR)
    endless = 1000 % simple.denominator != 0
    rounds_to_it = abs(simple - tree.value) <= Fraction(10) ** int(exponent) / 2
    return number(simple) if endless and rounds_to_it and int(exponent) < -1 else tree
