"""Typical mistakes as models, and the edits that make one from the true model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from sympy import Abs, Add, Expr, S, sign

from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import ARGUMENT, DRY, LINEAR, Balance, Model, Term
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


def of_laws(model: Model, words: Callable[[str], str]) -> Iterator[WrongModel]:
    """The mistakes in each law that is not linear. `words` names an element in plain text."""
    terms = (term for each in (*model.balances, *model.driven) for term in each.terms)
    laws = {t.element: t.size.law for t in terms if t.size.argument and t.size.law != LINEAR}
    for element, law in laws.items():
        for kind, wrong, fault in _wrong_laws(law):
            if wrong not in (0, law):
                broken = edited(model, of_element(element), _with_law(wrong))
                say, hint = f"The term of {words(element)} {fault}.", "Check each element's law."
                yield WrongModel(f"{kind}:{element}", say, hint, broken, in_numbers=True)


def _wrong_laws(law: Expr) -> Iterator[tuple[str, Expr, str]]:
    linear = Add(*(each for each in Add.make_args(law) if not (each / ARGUMENT).has(ARGUMENT)))
    yield "linear-part", linear, "has only the linear part of its law"
    yield "nonlinear-part", law - linear, "lacks the linear part of its law"
    one_way = law.xreplace({Abs(ARGUMENT): ARGUMENT, sign(ARGUMENT): S.One})
    yield "one-way", one_way, "holds in one direction only: it must reverse with the motion"
    if law == DRY:
        yield "viscous", LINEAR, "has the same size at every speed: only its sign follows the speed"
    elif not linear and not (power := law.as_independent(ARGUMENT))[1].is_Add:
        yield "proportional", power[0] * ARGUMENT, "is not in proportion: use its law"


def _with_law(law: Expr) -> Edit:
    return lambda term, balance: replace(term, size=replace(term.size, law=law))


def distinguishable(model: Model, mistakes: Iterable[WrongModel]) -> Iterator[WrongModel]:
    """Drops each mistake whose equations are those of the true model or of an earlier mistake."""
    seen = {tuple(map(_scaled, equations(model).forms))}
    for mistake in mistakes:
        try:
            rows = equations(mistake.model).forms
        except InputError:
            continue
        if all(rows) and (signature := tuple(map(_scaled, rows))) not in seen:
            seen.add(signature)
            yield mistake


def _scaled(row: Form) -> tuple[tuple[str, str, str], ...]:
    """A signature of an equation, which is the same for all multiples of it."""
    ratios = ((name, row[name] / row[min(row)]) for name in sorted(row))
    return tuple((name, str(each.numerator), str(each.denominator)) for name, each in ratios)
