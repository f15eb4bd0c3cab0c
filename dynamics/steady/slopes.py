"""The linear model of departures from the operating point. Its slopes are constants of its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sympy import Abs, Expr, Heaviside, S, Symbol, nan, sign, zoo
from sympy.core.function import Application

from dashpot.dynamics.algebra import ONE, NotLinearError
from dashpot.dynamics.linearization import tangent_terms
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import (
    ARGUMENT,
    DRY,
    LINEAR,
    Balance,
    Members,
    Model,
    Quantity,
    Store,
    Term,
    gathered,
    total,
)
from dashpot.dynamics.steady.formulas import NO_VALUE, Function, compiled, slope
from dashpot.dynamics.steady.motion import steady_motion
from dashpot.dynamics.symbols import base_name

Values = Mapping[str, float]
Rule = Callable[[Expr, Symbol], Expr]  # gives the slope of a formula in a variable
HINT = "Differentiate each law, and put in the operating point."


@dataclass(frozen=True)
class Slope:
    """The slope of a formula in one variable, or of a law in its argument."""

    element: str
    of: Expr
    by: Symbol
    rule: Expr  # the derivative, or what a student takes for it
    argument: Members = ()

    @cached_property
    def formula(self) -> Expr:
        return self.rule.xreplace({ARGUMENT: total(self.argument)})

    def value(self, point: Values) -> float:
        """Raises NO_VALUE where the formula has a corner, a jump or an upright tangent."""
        parts = [each(point) for each in self._members]
        is_zero = abs(sum(parts)) <= 1e-9 * sum(map(abs, parts))
        at = {**point, ARGUMENT.name: 0.0 if is_zero else sum(parts)}
        (of, rule, *corners), name = self._functions, self.by.name
        value = rule(at)
        for side in (1, -1) if any(corner(at) == 0 for corner in corners) else ():
            steps = (side * size * (abs(at[name]) or 1) for size in (1e-4, 1e-6))
            far, near = (abs((of(at | {name: at[name] + h}) - of(at)) / h - value) for h in steps)
            if near > far / 2 + 1e-6 * abs(value):
                raise ArithmeticError
        return value

    @cached_property
    def _members(self) -> list[Function]:
        return [compiled(factor * variable) for factor, variable in self.argument]

    @cached_property
    def _functions(self) -> list[Function]:
        corners = (each.args[0] for each in self.of.atoms(Abs, sign, Heaviside))
        return [compiled(each) for each in (self.of, self.rule, *corners)]


class Tangent:
    """A model to first order about its steady motion. Its variables stand for their departures.

    A slope that depends on the operating point is named by `letter` and a number.
    """

    def __init__(self, exact: Model, letter: str) -> None:
        self.exact, self.letter, self.motion = exact, letter, steady_motion(exact)
        self._still = {symbol: at for symbol, at in self.motion.at.items() if at == 0}
        self._gains: dict[Slope, Expr] = {}
        self._is_open = True
        changes = self._changes(exact)
        self.slopes = dict(self._gains)  # the true ones, each with what stands for it
        wrong = [(id, say, self._changes(exact, rules)) for id, say, rules in self._rules()]
        self._is_open = False
        self.named = {at.name: each for each, at in self._gains.items() if self._is_new(at)}
        new = {name: Quantity(name, "slope", "", any_sign=True) for name in self.named}
        constants = {**exact.constants, **new}
        changes |= {"stores": tuple(map(self._store, exact.stores)), "limits": {}}
        self.model = replace(exact, constants=constants, original=None, **changes)
        self.wrong_slopes = [
            WrongModel(id, say, HINT, self.model.changed(**each), in_numbers=True)
            for id, say, each in wrong
        ]

    def of(self, wrong: Model) -> Model | None:
        """A mistaken model about the true point, or None if it has a slope of its own."""
        with suppress(KeyError):
            return self.model.changed(constraints=wrong.constraints, **self._changes(wrong))
        return None

    def values(self, point: Values) -> dict[str, float]:
        """The value of each named slope. Raises InputError if a true slope has none."""
        found: dict[str, float] = {}
        for each, gain in self._gains.items():
            try:
                value = each.value(point)
            except NO_VALUE:
                if each in self.slopes:
                    raise self._fault(each) from None
                # A law over its argument has the slope as its limit.
                value = replace(each, rule=slope(each.of, each.by)).value(point)
            found |= {gain.name: value} if self._is_new(gain) else {}
        return found

    def _store(self, store: Store) -> Store:
        gains = (at for each, at in self.slopes.items() if each.element == store.element)
        return store if store.law == LINEAR else replace(store, coefficient=next(gains), law=LINEAR)

    def _fault(self, each: Slope) -> Exception:
        is_dry = each.of.has(DRY) and not each.rule
        return self.exact.fault("sticking" if is_dry else "corner", "ask", each.element)

    def _is_new(self, gain: Expr) -> bool:
        return gain.is_Symbol and gain.name not in self.exact.constants

    def _rules(self) -> Iterator[tuple[str, str, dict[str, Rule]]]:
        """The wrong ways to take each law's slope, with their ids and explanations."""
        laws = (each for each in self.slopes if each.argument and self._is_new(self.slopes[each]))
        owners = {each.element: each for each in laws}
        for name, law in owners.items():
            if not _slope_at_zero(law.of, ARGUMENT).has(nan, zoo):
                say = (
                    f"The slope of the law of {name} is taken at zero, not at the operating point."
                )
                yield f"slope-at-zero:{name}", say, {name: _slope_at_zero}
            say = f"The law of {name} {_ratio_fault([law])}"
            yield f"ratio-for-slope:{name}", say, {name: _ratio}
        if len(owners) > 1:
            say = f"Each law {_ratio_fault(owners.values())}"
            yield "ratio-for-slope", say, dict.fromkeys(owners, _ratio)

    def _changes(self, model: Model, rules: Mapping[str, Rule] | None = None) -> dict[str, Any]:
        def linear(balance: Balance) -> Balance:
            terms = (new for term in balance.terms for new in self._terms(term, rules or {}))
            storage = balance.storage
            if not self._is_linear(balance.left):
                storage = self._members(balance.element, balance.left)
            return replace(balance, storage=storage, terms=tuple(terms))

        return {
            "balances": tuple(map(linear, model.balances)),
            "driven": tuple(map(linear, model.driven)),
            "outputs": {n: total(self._members(n, each)) for n, each in model.outputs.items()},
        }

    def _is_linear(self, formula: Expr) -> bool:
        with suppress(NotLinearError):
            return ONE not in self.exact.field.form(formula)
        return False

    def _terms(self, term: Term, rules: Mapping[str, Rule]) -> Iterator[Term]:
        size, share = term.size, term.sign * term.arm
        if size.law == LINEAR and self._is_linear(term.expr):
            yield term
        elif size.law == LINEAR or not size.argument:
            yield from tangent_terms(term, S.Zero, self._members(term.element, term.expr))
        else:
            law, rule = size.coefficient * size.law, rules.get(term.element, slope)
            gain = self._gain(
                Slope(term.element, law, ARGUMENT, rule(law, ARGUMENT), size.argument)
            )
            # The size of dry friction may depend on a load that presses it.
            members = (
                *((gain * factor, variable) for factor, variable in size.argument),
                *self._members(term.element, size.expr, size.coefficient),
            )
            yield from tangent_terms(term, S.Zero, gathered((share * a, x) for a, x in members))

    def _members(self, element: str, formula: Expr, within: Expr | None = None) -> Members:
        """The slopes of a formula in each of its variables, or in those of a factor `within` it."""
        symbols = sorted((formula if within is None else within).free_symbols, key=str)
        moving = (each for each in symbols if base_name(each.name) not in self.exact.constants)
        slopes = (Slope(element, formula, each, slope(formula, each)) for each in moving)
        return gathered((self._gain(each), each.by) for each in slopes)

    def _gain(self, each: Slope) -> Expr:
        """The slope itself if it is a ratio of constants, and otherwise its name."""
        formula = each.formula.xreplace(self._still)
        if each in self._gains or (not self._is_open and self._is_constant(formula)):
            return self._gains.get(each, formula)
        if not self._is_open:
            raise KeyError(each)
        if formula.has(nan, zoo):
            raise self._fault(each)
        count = sum(map(self._is_new, self._gains.values()))
        name = Symbol(f"{self.letter}_{count + 1}")
        return self._gains.setdefault(each, formula if self._is_constant(formula) else name)

    def _is_constant(self, formula: Expr) -> bool:
        with suppress(NotLinearError):
            return self.exact.field.ratio(formula) is not None
        return False


def _ratio(formula: Expr, variable: Symbol) -> Expr:
    return (formula / variable).expand()


def _ratio_fault(laws: Iterable[Slope]) -> str:
    """For powers, to divide by the argument is to differentiate and forget the power's factor."""
    say = "is divided by its argument. That ratio is not its slope"
    if any(type(x) not in (Abs, sign) for law in laws for x in law.of.atoms(Application)):
        return f"{say}."
    return f"{say}: it lacks the power's factor, as the 1/2 of a square root or the 2 of a square."


def _slope_at_zero(formula: Expr, variable: Symbol) -> Expr:
    return slope(formula, variable).xreplace({variable: S.Zero})
