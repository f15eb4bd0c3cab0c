"""Ways to break a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sympy import S

from dashpot.dynamics.model import Balance, Members, Model, Size, Term, positive_first
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System

Edit = Callable[[Term, Balance], Term | None]
Choice = Callable[[Term], bool]
Way = tuple[str, Edit, str, str]  # the kind of mistake, how to make it, what to say, and a hint


@dataclass(frozen=True, eq=False)
class Mistake:
    id: str  # its kind, then what it concerns: "sign:b:m_2"
    say: str
    hint: str
    model: Model
    body: str = ""
    element: str = ""

    @property
    def kind(self) -> str:
        return self.id.partition(":")[0]


def rebuilt(model: Model, change: Callable[[Balance], Balance]) -> Model:
    balances, driven = (tuple(map(change, each)) for each in (model.balances, model.driven))
    return replace(model, balances=balances, driven=driven, arrows={})


def edited(model: Model, chosen: Choice, edit: Edit, body: str = "") -> Model:
    """The model with the chosen terms edited, on one body or on all."""

    def change(balance: Balance) -> Balance:
        if body not in ("", balance.body) or not any(map(chosen, balance.terms)):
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


def without_arm(term: Term, balance: Balance) -> Term:
    return replace(term, arm=S.One)


def stretched(term: Term, members: Members) -> Term:
    """The term with another stretch, if there is one."""
    sign, ordered = positive_first(members or term.size.stretch)
    return replace(term, sign=sign * term.sign, size=Size(term.size.coefficient, ordered))


def free_ends(system: System, span: Span) -> list[str]:
    free = {balance.body for balance in system.model.balances}
    return list(dict.fromkeys(port.body for port in span.ports if port.body in free))


def neighbours(system: System, body: str) -> list[str]:
    """The free bodies to which a connector joins this one."""
    joined = (free_ends(system, span) for span in system.spans)
    found = (end for ends in joined if body in ends for end in ends if end != body)
    return list(dict.fromkeys(found))
