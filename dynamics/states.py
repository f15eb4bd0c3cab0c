"""States and the state-space form. The states are the independent levels of the stores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr, ImmutableMatrix, Symbol

from dashpot.dynamics.algebra import (
    ONE,
    Form,
    combined,
    differentiated,
    restricted,
    solve,
    substituted,
)
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, kept_on_model, total
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError


@dataclass(frozen=True, eq=False)
class StateSpace:
    """The state equations y' = A y + B u + constant. An input's rate counts as an input."""

    model: Model
    forms: tuple[Form, ...]  # the states, in coordinates, their rates and the inputs
    rates: tuple[Form, ...]  # in the states (see `slots`) and the inputs
    inverse: Mapping[str, Form]  # the free coordinates and rates, in the states

    @property
    def slots(self) -> tuple[str, ...]:
        """The placeholder names that stand for the states in a linear form."""
        return _slots(len(self.forms))

    @cached_property
    def states(self) -> tuple[Expr, ...]:
        return tuple(map(self.model.field.sum, self.forms))

    @cached_property
    def inputs(self) -> tuple[Symbol, ...]:
        used = {name for rate in self.rates for name in rate}
        orders = range(max(4, self.model.order + 1))
        every = (name + "'" * order for name in self.model.inputs for order in orders)
        return tuple(Symbol(name) for name in every if name in used or order_of(name) == 0)

    @cached_property
    def A(self) -> ImmutableMatrix:
        return self.model.field.matrix(self.rates, self.slots)

    @cached_property
    def B(self) -> ImmutableMatrix:
        return self.model.field.matrix(self.rates, [each.name for each in self.inputs])

    @cached_property
    def constant(self) -> ImmutableMatrix:
        return self.model.field.matrix(self.rates, [ONE])

    @cached_property
    def b(self) -> ImmutableMatrix:
        """The whole forcing vector: B inputs + constant."""
        forcing = (restricted(rate, rate.keys() - set(self.slots)) for rate in self.rates)
        return ImmutableMatrix([self.model.field.sum(form) for form in forcing])

    def output(self, expr: Expr) -> tuple[ImmutableMatrix, ImmutableMatrix, Expr]:
        """The rows C and D of an output, and the rest: a constant, and rates not among `inputs`."""
        field, form = self.model.field, self.output_form(expr)
        inputs = [each.name for each in self.inputs]
        rest = field.sum(restricted(form, form.keys() - {*self.slots, *inputs}))
        return field.matrix([form], self.slots), field.matrix([form], inputs), rest

    def output_form(self, expr: Expr) -> Form:
        return _output_form(self.model, self, expr)


@kept_on_model
def _output_form(model: Model, space: StateSpace, expr: Expr) -> Form:
    form = substituted(in_free(model.field.form(expr), model), space.inverse)
    _check_closed([form], space.slots, model, f"these states do not determine {expr}")
    return form


def states(model: Model) -> tuple[Expr, ...]:
    """A minimal set of states: one for each independent store."""
    return tuple(map(model.field.sum, minimal_forms(model)))


@kept_on_model
def full_states(model: Model) -> tuple[Expr, ...]:
    """A state for every free coordinate and rate, even those on which no store depends."""
    return tuple(map(Symbol, free_variables(model)))


@kept_on_model
def state_space(
    model: Model, states: tuple[Expr, ...] | None = None, shifted: bool = False
) -> StateSpace:
    """The state equations, by default in minimal states. `shifted` states absorb input rates."""
    forms = minimal_forms(model) if states is None else tuple(map(model.field.form, states))
    space = _in_states(model, forms)
    while shifted and (highest := max(map(order_of, _names(space.rates)), default=0)):
        absorbed = (
            {name[:-1]: -factor for name, factor in rate.items() if order_of(name) == highest}
            for rate in space.rates
        )
        one = model.field.one
        pairs = zip(space.forms, absorbed, strict=True)
        space = _in_states(model, tuple(combined([(one, a), (one, b)]) for a, b in pairs))
    return space


def _names(forms: Iterable[Form]) -> list[str]:
    return [name for form in forms for name in form]


def _slots(count: int) -> tuple[str, ...]:
    return tuple(f"state {index + 1}" for index in range(count))


def _in_states(model: Model, forms: tuple[Form, ...]) -> StateSpace:
    slots, free = _slots(len(forms)), [in_free(form, model) for form in forms]
    rows = [form | {slot: -model.field.one} for form, slot in zip(free, slots, strict=True)]
    inverse, left = solve(rows, free_variables(model))
    if left:
        raise InputError("states", "these states are not independent", "Leave one of them out.")
    rates = tuple(substituted(in_free(differentiated(form), model), inverse) for form in free)
    _check_closed(rates, slots, model, "these states do not determine their own rates")
    return StateSpace(model, forms, rates, inverse)


def _check_closed(forms: Iterable[Form], slots: Sequence[str], model: Model, cause: str) -> None:
    for name in _names(forms):
        if name != ONE and name not in slots and base_name(name) not in model.inputs:
            raise InputError("states", f"{cause}, as {name} is missing", f"Add {name} as a state.")


def in_free(form: Form, model: Model) -> Form:
    """Rewrites a linear form in the free variables and the inputs alone."""
    return substituted(substituted(form, equations(model).known), solved_rates(model))


def free_variables(model: Model) -> list[str]:
    """The coordinates and rates whose initial values can be chosen."""
    names = (name + "'" * n for name in equations(model).coordinates for n in range(model.order))
    return [name for name in names if name not in solved_rates(model)]


@kept_on_model
def minimal_forms(model: Model) -> tuple[Form, ...]:
    field, free = model.field, free_variables(model)
    stores = [field.form(total(store.level)) for store in model.stores]
    solved, _ = solve((restricted(in_free(form, model), free) for form in stores), free)
    return tuple(
        {name: field.one} | {other: -factor for other, factor in solved[name].items()}
        for name in free
        if name in solved
    )


@kept_on_model
def solved_rates(model: Model) -> dict[str, Form]:
    """The equations solved for the highest derivatives and any algebraic variables."""
    return _solved(model, equations(model).rows)


def check_determined(model: Model) -> None:
    """Refuses a model whose equations do not fix every coordinate's motion."""
    _solved(model, [model.field.sampled(row) for row in equations(model).rows])


def _solved(model: Model, rows: Sequence[Form]) -> dict[str, Form]:
    kept = equations(model).balances
    # What stores nothing is solved for first, so that the stores' own coordinates stay as states.
    ranked = sorted(kept, key=lambda each: not each.storage)[::-1]
    orders = range(model.order, -1, -1)
    # A first-order balance beside Newton's is solved for its own rate, and not for a speed.
    stored = {b.coordinate: max((order_of(v.name) for _, v in b.storage), default=0) for b in kept}
    highest = max(stored.values())
    names = [(each.coordinate, order) for order in orders for each in ranked]
    names.sort(key=lambda n: -n[1] - (highest - stored[n[0]]) * (0 < stored[n[0]] <= n[1]))
    unknowns = [name + "'" * order for name, order in names]
    waiting = list(rows)
    while True:
        solved, left = solve(waiting, unknowns)
        waiting = [form | {name: -model.field.one} for name, form in solved.items()]
        pairs = zip(solved, waiting, strict=True)
        lower = (row for name, row in pairs if order_of(name) < model.order)
        rates = (substituted(differentiated(row), solved) for row in lower)
        new = [row for row in rates if row]
        if not new or any(left):
            break
        waiting += new
    loose = [each for each in ranked if each.coordinate + "'" * model.order not in solved]
    if loose or any(left):
        element = (loose or ranked)[0].element
        raise model.fault("undetermined", f"system.{element}", element)
    return solved
