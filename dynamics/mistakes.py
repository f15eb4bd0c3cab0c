"""Typical mistakes as models, and the edits that make one from the true model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Balance, Model, Term
from dashpot.errors import InputError

Edit = Callable[[Term, Balance], Term | None]
Choice = Callable[[Term], bool]


@dataclass(frozen=True, eq=False)
class WrongModel:
    """The model that a student who makes a typical mistake has in mind."""

    id: str  # its kind, then what it concerns: "sign:b:m_2"
    say: str
    hint: str
    model: Model
    # The answers for which it is worked out: models, solved formulas, and each student's numbers.
    in_equations: bool = True
    in_formulas: bool = True
    in_numbers: bool = False

    @property
    def kind(self) -> str:
        return self.id.partition(":")[0]


def rebuilt(model: Model, change: Callable[[Balance], Balance]) -> Model:
    balances, driven = (tuple(map(change, each)) for each in (model.balances, model.driven))
    return model.changed(balances=balances, driven=driven)


def edited(model: Model, chosen: Choice, edit: Edit, element: str = "") -> Model:
    """The model with the chosen terms edited, in one element's balances or in all."""

    def change(balance: Balance) -> Balance:
        if element not in ("", balance.element) or not any(map(chosen, balance.terms)):
            return balance
        terms = (edit(term, balance) if chosen(term) else term for term in balance.terms)
        return replace(balance, terms=tuple(filter(None, terms)))

    return rebuilt(model, change)


def with_term(model: Model, coordinate: str, term: Term) -> Model:
    def change(each: Balance) -> Balance:
        return replace(each, terms=(*each.terms, term)) if each.coordinate == coordinate else each

    return rebuilt(model, change)


def of_element(name: str) -> Choice:
    return lambda term: term.element == name


def dropped(term: Term, balance: Balance) -> None:
    return None


def flipped(term: Term, balance: Balance) -> Term:
    return replace(term, sign=-term.sign)


def distinguishable(model: Model, mistakes: Iterable[WrongModel]) -> Iterator[WrongModel]:
    """Drops each mistake whose equations are those of the linear model or of an earlier mistake."""
    seen = {tuple(map(_scaled, equations(model).rows))}
    for mistake in mistakes:
        try:
            rows = equations(mistake.model).rows
        except InputError:
            continue
        if all(rows) and (signature := tuple(map(_scaled, rows))) not in seen:
            seen.add(signature)
            yield mistake


def _scaled(row: Form) -> tuple[tuple[str, str, str], ...]:
    """A signature of an equation, which is the same for all multiples of it."""
    ratios = ((name, row[name] / row[min(row)]) for name in sorted(row))
    return tuple((name, str(each.numerator), str(each.denominator)) for name, each in ratios)
