"""A given model in one student's numbers: as the handout prints it, and as a `Model`.

The model is built from the printed numbers, so the key cannot differ from the handout.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Any

from sympy import Add, Expr, Mul, Rational, S, Symbol

from dashpot.dynamics.algebra import Field, NotLinearError
from dashpot.dynamics.equations import is_linear
from dashpot.dynamics.model import ARGUMENT, Balance, Model, Role, Size, Store, Term, positive_first
from dashpot.dynamics.reading import from_tree
from dashpot.dynamics.states import check_determined, free_variables
from dashpot.dynamics.symbols import LAPLACE, base_name, order_of, rate
from dashpot.dynamics.transfer import transfer_function
from dashpot.errors import InputError
from dashpot.notation import tree
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Equation, Tree
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.placeholders import exact_number
from dashpot.notation.values.substitution import rounded, substituted, terms_of
from dashpot.problems.domains.given.reading import HIGHEST_ORDER, GivenModel, too_high
from dashpot.problems.writing.bridge import to_tree

FIGURES = 7  # of a number that is printed exactly
MOST_STATES = 10
HIGHEST_POWER = 24  # of a formula once it is multiplied out
FAULTS = {"drifting": ("there is no steady state: nothing fixes {}", "Leave out this part.")}
Polynomial = list[Expr]  # its coefficients, highest power first


@dataclass(frozen=True, eq=False)
class NumberedModel:
    """Any property raises InputError if these numbers leave no model."""

    given: GivenModel
    values: Mapping[str, float]

    def _printed(self, formula: Tree) -> Tree:
        constants = {name: self.values[name] for name in self.given.printed}
        try:
            found = rounded(substituted(formula, constants), FIGURES)
            power = _degree(found)
        except ArithmeticError:
            raise self._refusal(
                "a coefficient has no value", "Keep its divisor from zero."
            ) from None
        if power > HIGHEST_POWER:
            raise too_high(self.given.place)
        return found

    @property
    def _hidden(self) -> tuple[Symbol, ...]:
        return tuple(map(Symbol, self.given.hidden))

    def _coefficients(self, polynomial: Any) -> Polynomial:
        found = [S.Zero] * (int(polynomial.degrees()[0]) + 1)
        for (power, *powers), n in polynomial.terms():
            factors = (name ** int(at) for name, at in zip(self._hidden, powers, strict=False))
            found[-1 - int(power)] += Mul(Rational(int(n.p), int(n.q)), *factors)
        return found

    def _refusal(self, cause: str, cure: str) -> InputError:
        return InputError(self.given.place, cause, cure)

    @cached_property
    def transfer(self) -> Tree | None:
        return self.given.transfer and self._printed(self.given.transfer)

    @cached_property
    def polynomials(self) -> list[tuple[Polynomial, Polynomial]]:
        """The transfer function's two sides in lowest terms; then as written, if that differs."""
        assert self.transfer
        field, whole = Field((LAPLACE, *self._hidden)), self.transfer
        size = whole.operand if isinstance(whole, tree.Negative) else whole
        written = size.denominator if isinstance(size, tree.Quotient) else tree.ONE
        try:
            ratio, below = (field.ratio(from_tree(each)) for each in (whole, written))
        except NotLinearError:
            cause = "this is not a ratio of polynomials in s"
            raise self._refusal(cause, "Use only s, numbers, constants and whole powers.") from None
        if not ratio:
            raise self._refusal("the transfer function is zero", "Keep its gain from zero.")
        # Cross-multiplying leaves the denominator's own scale.
        scale = below.numerator.leading_coefficient() / ratio.denominator.leading_coefficient()
        top, bottom = (
            self._coefficients(scale * each) for each in (ratio.numerator, ratio.denominator)
        )
        if len(bottom) - 1 > HIGHEST_ORDER:
            raise too_high(self.given.place)
        if len(top) > len(bottom):
            cause = "the transfer function is improper: its numerator has the higher degree"
            raise self._refusal(cause, "Give it at least as many poles as zeros.")
        sides = (ratio * below).numerator, below.numerator
        cancels = (
            len(bottom) < len(self._coefficients(sides[1])) and (ratio * below).denominator.is_one()
        )
        return [
            (top, bottom),
            *[(self._coefficients(sides[0]), self._coefficients(sides[1]))] * cancels,
        ]

    @cached_property
    def equations(self) -> tuple[Equation, ...]:
        if not self.transfer:
            return tuple((self._printed(a), self._printed(b)) for a, b in self.given.equations)
        top, bottom = self.polynomials[0]
        return ((_applied(bottom, self.given.output), _applied(top, self.given.inputs[0])),)

    @cached_property
    def model(self) -> Model:
        balances = tuple(self._balance(*pair) for pair in enumerate(self._own_unknowns()))
        levels = [rate(b.coordinate, n) for b in balances for n in range(self._order(b.coordinate))]
        if len(levels) > MOST_STATES:
            cause = f"the model has {len(levels)} states"
            raise self._refusal(cause, f"It may have up to {MOST_STATES}.")
        stores = tuple(Store(each.name, "variable", S.One, ((S.One, each),)) for each in levels)
        named = self.given.model
        hidden = {name: named.constants[name] for name in self.given.hidden}
        model = replace(named, constants=hidden, balances=balances, stores=stores, faults=FAULTS)
        self._check(model)
        return model

    def _check(self, model: Model) -> None:
        cure = "Write each equation for the highest derivative of one unknown."
        if any(self._order(name) > model.order for name in model.coordinates):
            raise self._refusal("the equations cannot be solved for their derivatives", cure)
        if not is_linear(model):
            return
        try:
            check_determined(model)
        except InputError:
            cause = "the equations do not determine every unknown"
            raise self._refusal(
                cause, "Check that none repeats or contradicts the others."
            ) from None
        for name in model.inputs:
            top, bottom = transfer_function(model, Symbol(self.given.output), name)
            if len(top) > len(bottom) or self._order(name) > model.order:
                cause = f"the model is improper: {name} is differentiated more than the output is"
                raise self._refusal(cause, "Give the output a derivative of at least that order.")

    @cached_property
    def order(self) -> int:
        """The number of its initial values."""
        return len(free_variables(self.model) if is_linear(self.model) else self.model.stores)

    @property
    def cancels(self) -> bool:
        """Whether the output has fewer poles than the model, for some input."""
        if self.transfer or not is_linear(self.model):
            return bool(self.transfer) and len(self.polynomials) > 1
        output = Symbol(self.given.output)
        found = (transfer_function(self.model, output, name) for name in self.given.inputs)
        return any(len(bottom) - 1 < self.order for _, bottom in found)

    @cached_property
    def _terms(self) -> list[dict[tuple[Tree, ...], float]]:
        """The terms of each equation, with all on the left."""
        return [terms_of(tree.subtract(*each), {}) for each in self.equations]

    @cached_property
    def _orders(self) -> list[dict[str, int]]:
        """The highest derivative of each variable in each equation."""
        found = (tree.symbols_in(*(x for factors in each for x in factors)) for each in self._terms)
        return [{x.name: x.order for x in sorted(each, key=lambda x: x.order)} for each in found]

    def _order(self, name: str) -> int:
        return max(each.get(name, 0) for each in self._orders)

    def _own_unknowns(self) -> tuple[str, ...]:
        """An unknown for each equation, chosen so that their derivatives are the highest."""

        def total(names: tuple[str, ...]) -> tuple[int, int]:
            orders = [each.get(name, -99) for each, name in zip(self._orders, names, strict=True)]
            lefts = (tree.symbols_in(left) for left, _ in self.equations)
            return sum(orders), sum(
                n in (x.name for x in at) for n, at in zip(names, lefts, strict=True)
            )

        best = max(permutations(self.given.unknowns), key=total)
        if total(best)[0] < 0:
            cause = "the equations do not determine every unknown"
            raise self._refusal(cause, "Give each unknown an equation in which it stands.")
        return best

    def _balance(self, place: int, name: str) -> Balance:
        top = rate(name, self._orders[place][name])
        found = [
            (
                to_text(tree.multiply([*factors])),
                _exact(value),
                from_tree(tree.multiply([*factors])),
            )
            for factors, value in self._terms[place].items()
        ]
        stored = [each for each in found if each[2].has(top) and order_of(top.name)]
        storage = Add(*(value * (formula / top) for _, value, formula in stored))
        if storage.has(top):
            cause = f"equation {place + 1} is not linear in its highest derivative, {top}"
            raise self._refusal(cause, f"Solve it for {top}.")
        way = -1 if storage.could_extract_minus_sign() else 1
        others = (each for each in found if each not in stored)
        terms = tuple(self._term(text, -way * value, formula) for text, value, formula in others)
        return Balance(name, name, ((way * storage, top),) if stored else (), terms)

    def _term(self, text: str, value: Expr, formula: Expr) -> Term:
        sign, size = (1 if value > 0 else -1), abs(value)
        if formula.has(*self._hidden):
            moving = formula.free_symbols - {*self._hidden}
            factor, formula = (
                formula.as_independent(*moving, as_Add=False) if moving else (formula, S.One)
            )
            size *= factor
        if not (names := [each.name for each in formula.free_symbols]):
            return Term(text, Role.BIAS, sign, Size(size))
        if formula.is_Symbol and formula.name in self.given.inputs:
            return Term(text, Role.SOURCE, sign, Size(formula), size)
        role = Role.DISSIPATION if any(map(order_of, names)) else Role.RESTORING
        role = Role.SOURCE if {*map(base_name, names)} <= {*self.given.inputs} else role
        return Term(text, role, sign, next(_sizes(size, formula)))

    def beside_highest(self, balance: Balance) -> set[str]:
        """The terms of a balance that were written on the side of its highest derivative."""
        equation = self.equations[self.model.balances.index(balance)]
        tops = {each.name for _, each in balance.storage}
        sides = (side for side in equation if tops & {*map(str, tree.symbols_in(side))})
        return {to_text(tree.multiply([*at])) for at in terms_of(next(sides, tree.ZERO), {})}


def _sizes(coefficient: Expr, formula: Expr) -> Iterator[Size]:
    """The term as a law of one sum of variables, as in sqrt(h_1 - h_2); failing that, whole."""
    for argument in (*sorted(formula.atoms(Add), key=str), *sorted(formula.free_symbols, key=str)):
        members = tuple(each.as_coeff_Mul() for each in Add.make_args(argument))
        law = formula.xreplace({argument: ARGUMENT})
        if law.free_symbols == {ARGUMENT} and all(each.is_Symbol for _, each in members):
            sign, ordered = positive_first(members)
            yield Size(coefficient, ordered if sign > 0 else members, law)
    yield Size(coefficient * formula)


def _exact(value: float) -> Expr:
    return from_tree(exact_number(value))


def _degree(node: Tree) -> float:
    """A bound on the degree of the formula, which is found without multiplying it out."""
    inner = [_degree(each) for each in tree.children(node)]
    match node:
        case tree.Symbol():
            return 1
        case tree.Power(_, exponent) if not tree.symbols_in(exponent):
            return inner[0] * abs(evaluate(exponent, {}))
        case tree.Product() | tree.Quotient():
            return sum(inner)
    return max(inner, default=0)


def _applied(polynomial: Sequence[Expr], name: str) -> Tree:
    """The polynomial in d/dt, applied to a variable."""
    orders = reversed(range(len(polynomial)))
    pairs = zip(polynomial, orders, strict=True)
    factors = ((to_tree(at) if at.free_symbols else tree.number(float(at)), n) for at, n in pairs)
    terms = [tree.Product((factor, tree.Symbol(name, n))) for factor, n in factors]
    return substituted(tree.add([*terms]), {})
