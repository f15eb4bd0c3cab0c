"""The governing equations: the balances, less the constraints and their Lagrange multipliers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from sympy import Expr, S, Symbol

from dashpot.dynamics.algebra import (
    Field,
    Form,
    NotLinearError,
    Ratio,
    combined,
    differentiated,
    solve,
    substituted,
)
from dashpot.dynamics.model import (
    LINEAR,
    Balance,
    Members,
    Model,
    Size,
    Term,
    gathered,
    kept_on_model,
    total,
)

WHOLE = "the whole of "  # opens the name of a term that is not linear, in a linear form


@dataclass(frozen=True, eq=False)
class Equations:
    """A model's governing equations: one for each coordinate that the constraints leave free."""

    model: Model

    @cached_property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(name for name in self.model.coordinates if name not in self._tied)

    @cached_property
    def balances(self) -> tuple[Balance, ...]:
        kept = (each for each in self.model.balances if each.coordinate not in self._tied)
        return tuple(map(self.reduced, kept))

    @cached_property
    def rows(self) -> tuple[Form, ...]:
        """Each equation of a linear model as a linear form: its left side minus its right."""
        if not is_linear(self.model):
            cure = 'Ask for "eom" or "rhs", which need no linear model.'
            raise NotLinearError("ask", "the model is not linear", cure)
        return self.forms

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        """The rows of any model: a term that is not linear counts as a variable of its own."""
        return tuple(substituted(self._rows[name], self._multipliers) for name in self.coordinates)

    @cached_property
    def known(self) -> Mapping[str, Form]:
        """Each dependent coordinate, output and multiplier, as a form in the kept coordinates."""
        known, field = self._tied | self._multipliers, self.model.field
        outputs = {name: _form(formula, field) for name, formula in self.model.outputs.items()}
        outputs = {name: substituted(form, known) for name, form in outputs.items()}
        return known | with_rates(outputs, self.model.order)

    @cached_property
    def eliminated(self) -> Mapping[str, Expr]:
        """The formula of each output, and of each named coordinate that is not kept."""
        model = self.model
        tied = [n for n in model.coordinates if n in self._tied and n in model.variables]
        return {name: model.field.sum(self._tied[name]) for name in tied} | dict(model.outputs)

    @cached_property
    def multipliers(self) -> Mapping[str, Expr]:
        model, field = self.model, self.model.field
        sums = {name: field.sum(self._multipliers[name]) for name in model.constraints}
        if not sums or is_linear(model):
            return sums
        sizes = {term.size.expr for each in model.balances for term in each.terms}
        tied = {Symbol(name): field.sum(form) for name, form in self._tied.items()}
        whole = {Symbol(f"{WHOLE}{size}"): size.xreplace(tied) for size in sizes}
        return {name: formula.xreplace(whole) for name, formula in sums.items()}

    def reduced(self, balance: Balance) -> Balance:
        """The balance, plus the multiples of the eliminated ones that cancel its multipliers."""
        model = self.model
        if not model.constraints:
            return balance
        field, shares = model.field, self._shares(balance)
        parts = [
            (shares[each.coordinate], each)
            for each in (*model.balances, *model.driven)
            if each.coordinate in shares
        ]
        storage = [
            (field.expr(share) * factor, variable)
            for share, each in parts
            for factor, variable in in_kept(each.storage, self._tied, field)
        ]
        arms: dict[Term, Ratio] = {}
        for share, each in parts:
            for term in each.terms:
                if str(term.size.coefficient) not in model.constraints:
                    bare = replace(term, sign=1, arm=S.One)
                    arm = share * field.ratio(term.sign * term.arm)
                    arms[bare] = arms.get(bare, field.zero) + arm
        terms = (_term_in_kept(term, arm, self._tied, field) for term, arm in arms.items() if arm)
        return replace(balance, storage=gathered(storage), terms=tuple(filter(None, terms)))

    @cached_property
    def _tied(self) -> dict[str, Form]:
        """Each coordinate that the constraints eliminate, and its rates, as a linear form."""
        model = self.model
        rows: list[Form] = []
        tied: dict[str, Form] = {}
        for name, members in model.constraints.items():
            rows.append(model.field.form(total(members)))
            tied, left = solve(rows, (model.preferred or model.coordinates)[::-1])
            if left:
                fault = "contradiction" if left[0] else "repetition"
                raise model.fault(fault, f"system.{name}", name)
            if len(tied) == len(model.balances) and len(rows) == len(model.constraints):
                raise model.fault("locked", f"system.{name}", ", ".join(model.constraints))
        for each in model.balances:
            if each.coordinate not in tied and each.coordinate not in model.variables:
                raise model.fault("unnamed", f"system.{each.element}", each.element)
        return with_rates(tied, model.order)

    @cached_property
    def _rows(self) -> dict[str, Form]:
        balances = self.model.balances
        return {each.coordinate: substituted(self._residual(each), self._tied) for each in balances}

    @cached_property
    def _multipliers(self) -> dict[str, Form]:
        names = list(self.model.constraints)
        solved, _ = solve((row for name, row in self._rows.items() if name in self._tied), names)
        if loose := [name for name in names if name not in solved]:
            raise self.model.fault("repetition", f"system.{loose[0]}", loose[0])
        return solved

    def _shares(self, balance: Balance) -> dict[str, Ratio]:
        others = [each for each in self.model.balances if each.coordinate in self._tied]
        forms = {each.coordinate: self._residual(each) for each in (balance, *others)}
        rows = [
            {coordinate: form[name] for coordinate, form in forms.items() if name in form}
            for name in self.model.constraints
        ]
        solved, _ = solve(rows, [each.coordinate for each in others])
        multiples = {name: form[balance.coordinate] for name, form in solved.items() if form}
        return {balance.coordinate: self.model.field.one} | multiples

    def _residual(self, balance: Balance) -> Form:
        # A mistaken model shares most of its balances with the true one.
        return _residual(self.model.original or self.model, balance)


@kept_on_model
def equations(model: Model) -> Equations:
    return Equations(model)


@kept_on_model
def is_linear(model: Model) -> bool:
    forms = [_residual(model.original or model, each) for each in model.balances]
    forms += [_form(each, model.field) for each in model.outputs.values()]
    return not any(name.startswith(WHOLE) for form in forms for name in form)


@kept_on_model
def skeleton(model: Model) -> Model:
    """The model with every law made linear. It has the same states, and the same things free."""

    def straight(balance: Balance) -> Balance:
        terms = (
            each if each.size.law == LINEAR else replace(each, size=Size(S.One, each.size.argument))
            for each in balance.terms
        )
        return replace(balance, terms=tuple(terms))

    if is_linear(model):
        return model
    balances, driven = (tuple(map(straight, each)) for each in (model.balances, model.driven))
    return model.changed(balances=balances, driven=driven)


def _form(formula: Expr, field: Field) -> Form:
    """A formula as a linear form. One that is not linear stays whole, as if it were a variable."""
    with suppress(NotLinearError):
        return field.form(formula)
    return {f"{WHOLE}{formula}": field.one}


@kept_on_model
def _residual(model: Model, balance: Balance) -> Form:
    field = model.field
    sides = [(1, factor, variable) for factor, variable in balance.storage]
    sides += [(-term.sign, term.arm, term.size.expr) for term in balance.terms]
    parts = []
    for sign, factor, size in sides:
        try:
            parts.append((field.number(sign) * field.ratio(factor), _form(size, field)))
        except NotLinearError:
            parts.append((field.number(sign), _form(factor * size, field)))
    return combined(parts)


def with_rates(forms: dict[str, Form], order: int) -> dict[str, Form]:
    rates = {name + "'": differentiated(form) for name, form in forms.items()}
    return forms | with_rates(rates, order - 1) if order else forms


def in_kept(members: Members, tied: Mapping[str, Form], field: Field) -> Members:
    """Rewrites a sum of variables in the kept coordinates, by substituting those in `tied`."""
    form = combined(
        (field.ratio(factor), substituted(field.form(variable), tied))
        for factor, variable in members
    )
    return tuple((field.expr(factor), Symbol(name)) for name, factor in form.items())


def _term_in_kept(term: Term, arm: Ratio, tied: Mapping[str, Form], field: Field) -> Term | None:
    sign, size = term.size.of(in_kept(term.size.argument, tied, field))
    if term.size.argument and not size.argument:
        return None
    if len(size.argument) == 1 and size.law == LINEAR:
        ((share, variable),) = size.argument
        arm, size = arm * field.ratio(share), replace(size, argument=((S.One, variable),))
    factor = field.expr(arm)
    if factor.could_extract_minus_sign():
        sign, factor = -sign, -factor
    return replace(term, sign=sign, size=size, arm=factor)
