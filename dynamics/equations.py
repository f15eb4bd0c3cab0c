"""The equations of motion: the balances, with the links and their forces eliminated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sympy import Expr, S, Symbol

from dashpot.dynamics.algebra import Field, Form, Ratio, combined, solve, substituted
from dashpot.dynamics.algebra import differentiated as rate_of
from dashpot.dynamics.model import (
    Balance,
    Members,
    Model,
    Modelled,
    Size,
    Term,
    gathered,
    positive_first,
    total,
)
from dashpot.errors import InputError


@dataclass(frozen=True, eq=False)
class Equations:
    balances: tuple[Balance, ...]  # one for each coordinate that is kept
    known: Mapping[str, Form]  # the other coordinates, their rates, and the forces in links
    rows: tuple[Form, ...]  # each balance as left side less right side
    shares: tuple[Mapping[str, Ratio], ...]  # the multiple of each body's balance that each sums
    model: Model

    @property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(balance.coordinate for balance in self.balances)

    @cached_property
    def constraints(self) -> Mapping[str, Expr]:
        """Each named coordinate that is not kept, in terms of those that are."""
        named = [name for name in self.model.coordinates if name not in self.model.hidden]
        return {
            name: self.model.field.sum(self.known[name]) for name in named if name in self.known
        }

    @cached_property
    def tensions(self) -> Mapping[str, Expr]:
        return {name: self.model.field.sum(self.known[name]) for name in self.model.tensions}


def equations(system: Modelled) -> Equations:
    """One equation for each coordinate that the links leave free."""
    return _equations(system.model)


@lru_cache(maxsize=256)
def _equations(model: Model) -> Equations:
    field = model.field
    tied = _tied(model)
    kept = [each for each in model.balances if each.coordinate not in tied]
    others = [each for each in model.balances if each.coordinate in tied]
    rows = {each.coordinate: substituted(residual(each, field), tied) for each in model.balances}
    tensions, _ = solve((rows[each.coordinate] for each in others), model.tensions)
    if len(tensions) < len(model.tensions):
        raise InputError("system", "the forces in the links cannot be found", "Remove a link.")
    shares = tuple(_shares(each, others, model) for each in kept)
    return Equations(
        tuple(_summed(each, share, tied, model) for each, share in zip(kept, shares, strict=True)),
        {**tied, **tensions},
        tuple(substituted(rows[each.coordinate], tensions) for each in kept),
        shares,
        model,
    )


@lru_cache(maxsize=1024)  # a mistaken model shares most of its balances with the true one
def residual(balance: Balance, field: Field) -> Form:
    parts = [(field.ratio(factor), field.form(variable)) for factor, variable in balance.inertia]
    for term in balance.terms:
        multiple = field.number(-term.sign) * field.ratio(term.arm)
        parts.append((multiple, field.form(term.size.expr)))
    return combined(parts)


def _tied(model: Model) -> dict[str, Form]:
    """The coordinates that links remove, and their rates."""
    rows: list[Form] = []
    tied: dict[str, Form] = {}
    for name, members in model.ties.items():
        rows.append(model.field.form(total(members)))
        tied, left = solve(rows, model.preferred[::-1])
        if left and left[0]:
            cause = f"{name} contradicts the motion that is given"
            raise InputError(f"system.{name}", cause, "Remove a link, or drive fewer bodies.")
        if left:
            cause = f"{name} repeats what other links say, so the forces in them cannot be found"
            raise InputError(f"system.{name}", cause, f"Remove {name}.")
    free = [name for name in model.coordinates if name not in tied]
    if not free:
        raise _locked(model)
    for name in model.hidden:
        if name in free:
            pulley = next(each.body for each in model.balances if each.coordinate == name)
            cause = f"no rope fixes how far {pulley} turns"
            cure = 'Tie a rope to its rim, or give it turns = "phi" and radius = "r".'
            raise InputError(f"system.{pulley}", cause, cure)
    rates = {name + "'": rate_of(form) for name, form in tied.items()}
    return tied | rates | {name + "'": rate_of(form) for name, form in rates.items()}


def _locked(model: Model) -> InputError:
    if not model.ties:
        return InputError("system", "every body is held or driven", "Leave one body free.")
    cause = f"nothing is free to move: the links {', '.join(model.ties)} fix every coordinate"
    cure = "Remove a link or make it a spring, and check the sides of the rims that they join."
    return InputError(f"system.{model.tensions[-1]}", cause, cure)


def _shares(balance: Balance, others: Sequence[Balance], model: Model) -> dict[str, Ratio]:
    """The multiples of the other balances that cancel the links' forces from this one."""
    field = model.field
    forms = {each.coordinate: residual(each, field) for each in (balance, *others) if others}
    rows = [
        {coordinate: form[name] for coordinate, form in forms.items() if name in form}
        for name in model.tensions
    ]
    solved, _ = solve(rows, [each.coordinate for each in others])
    multiples = {name: form[balance.coordinate] for name, form in solved.items() if form}
    return {balance.coordinate: field.one} | multiples


def _summed(
    balance: Balance, shares: Mapping[str, Ratio], tied: Mapping[str, Form], model: Model
) -> Balance:
    if not model.ties:
        return balance
    field = model.field
    parts = [
        (shares[each.coordinate], each)
        for each in (*model.balances, *model.driven)
        if each.coordinate in shares
    ]
    inertia = [
        (field.expr(share) * factor, variable)
        for share, each in parts
        for factor, variable in in_kept(each.inertia, tied, field)
    ]
    arms: dict[Term, Ratio] = {}
    for share, each in parts:
        for term in each.terms:
            if str(term.size.coefficient) not in model.ties:
                bare = replace(term, sign=1, arm=S.One)
                arm = share * field.ratio(term.sign * term.arm)
                arms[bare] = arms.get(bare, field.zero) + arm
    terms = (_term_in_kept(term, arm, tied, field) for term, arm in arms.items() if arm)
    return replace(balance, inertia=gathered(inertia), terms=tuple(filter(None, terms)))


def in_kept(members: Members, tied: Mapping[str, Form], field: Field) -> Members:
    form = combined(
        (field.ratio(factor), substituted(field.form(variable), tied))
        for factor, variable in members
    )
    return tuple((field.expr(factor), Symbol(name)) for name, factor in form.items())


def _term_in_kept(term: Term, arm: Ratio, tied: Mapping[str, Form], field: Field) -> Term | None:
    sign, members = positive_first(in_kept(term.size.stretch, tied, field))
    if term.size.stretch and not members:
        return None
    if len(members) == 1:
        arm, members = arm * field.ratio(members[0][0]), ((S.One, members[0][1]),)
    factor = field.expr(arm)
    if factor.could_extract_minus_sign():
        sign, factor = -sign, -factor
    return Term(term.element, term.kind, sign, Size(term.size.coefficient, members), factor)


def driving_force(system: Modelled, body: str) -> Balance:
    """The balance of a driven body. The force that drives it is the left side less the right."""
    model = system.model
    balance = next((each for each in model.driven if each.body == body), None)
    if balance is None:
        cure = f'Add drive = ["{body}"] to the section, or driven = true to {body}.'
        raise InputError("ask", f"{body} is not driven, so no force has to drive it", cure)
    known = equations(model).known
    others = [each for each in model.balances if each.coordinate in known]
    return _summed(balance, _shares(balance, others, model), known, model)
