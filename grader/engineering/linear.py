"""Formulas that are linear in the signals of a system, with exact constant coefficients."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget, OverBudgetError
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.rounding import FIGURES
from dashpot.grader.algebra.space import space_of
from dashpot.grader.key import Key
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
    Symbol,
    Tree,
    add,
    number,
    rebuild,
    subtract,
)

# The coefficient of each signal and of each of its derivatives. None of them is zero.
Linear = dict[Symbol, Ratio]
UNIT = Symbol("1")  # what the constant term multiplies
_SIMPLE_DENOMINATOR = 12


class NonlinearError(Exception):
    """A formula is not linear in the signals."""


class Algebra:
    """The exact arithmetic of one verdict. `more` are signals that the answer itself names."""

    def __init__(self, key: Key, budget: Budget, more: Iterable[str] = ()) -> None:
        self.vocabulary = vocabulary_of(key.symbols, key.varying)
        new = [name for name in more if name not in self.vocabulary.names]
        self.varying = (*self.vocabulary.varying, *dict.fromkeys(new))
        self.space = space_of(Key("", "", key.symbols, self.varying, key.positive), budget)
        self.one = self.space.form(ONE)
        self.zero = self.space.form(ZERO)

    def tree_of(self, text: str) -> Tree:
        return _expression(text, self.vocabulary)

    def residuals(self, equations: str) -> tuple[Tree, ...]:
        """Each equation's left side less its right."""
        return _residuals(equations, self.vocabulary)

    def form(self, tree: Tree) -> Ratio:
        return self.space.form(_unrounded(tree)).cancelled()

    def vanishes(self, ratio: Ratio) -> bool:
        if ratio.is_zero or ratio.is_independent:
            return ratio.is_zero
        equal = self.space.same(ratio.tree(), ZERO).equal
        if equal is None:
            raise OverBudgetError
        return equal

    def signals_in(self, ratio: Ratio) -> list[Symbol]:
        return [symbol for symbol in ratio.symbols if symbol.name in self.varying]

    def constant(self, tree: Tree) -> Ratio:
        form = self.form(tree)
        if self.signals_in(form) or TIME in form.symbols:
            raise NonlinearError
        return form

    def linear(self, tree: Tree) -> Linear:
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
        total: Linear = {}
        for factor, form in terms:
            for signal, coefficient in form.items() if not factor.is_zero else ():
                term = coefficient if factor is self.one else factor * coefficient
                total[signal] = total[signal] + term if signal in total else term
        return self._tidy(total)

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
        return self.combine((self.one, others), (form[signal], value))

    def _tidy(self, form: Linear) -> Linear:
        return {s: value.cancelled() for s, value in form.items() if not self.vanishes(value)}


class Span:
    """What can be made of some forms, and of any signal that is `free`."""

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
        """Stands for the form in this place."""
        return Symbol(f"#{place}")

    @property
    def rank(self) -> int:
        return len(self.pivots)

    def express(self, form: Linear) -> Linear:
        """The form in tags and free signals, as far as that can be done."""
        for pivot, value in self.pivots.items():
            if pivot in form:
                form = self.algebra.replaced(form, pivot, value)
        return form

    def unexplained(self, expressed: Linear) -> list[Symbol]:
        return [s for s in expressed if not s.name.startswith("#") and not self.free(s)]

    def gives(self, form: Linear) -> bool:
        return not self.unexplained(self.express(form))


def tree_of(form: Linear) -> Tree:
    terms: list[Tree] = []
    for signal, coefficient in form.items():
        if signal == UNIT:
            terms.append(coefficient.tree())
        elif coefficient.rational in (1, -1):
            terms.append(signal if coefficient.rational == 1 else Negative(signal))
        else:
            terms.append(Product((coefficient.tree(), signal)))
    return add(terms)


@lru_cache(maxsize=512)
def vocabulary_of(symbols: tuple[str, ...], varying: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(symbols, varying)


@lru_cache(maxsize=4096)
def _expression(text: str, vocabulary: Vocabulary) -> Tree:
    return parse_expression(text, vocabulary)


@lru_cache(maxsize=4096)
def _residuals(text: str, vocabulary: Vocabulary) -> tuple[Tree, ...]:
    return tuple(subtract(left, right) for left, right in parse_equations(text, vocabulary))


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
