"""Mistakes of symbols: an inertia that is missing or wrong, and subscripts that are swapped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from sympy import Symbol

from dashpot.dynamics.mistakes import WrongModel, edited, rebuilt
from dashpot.dynamics.model import Balance, Members, Model, Term
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.lumped.wording import body_words

MOST_CONFUSED = 4  # among more like symbols than this, only neighbours in the list are confused


def _confused(symbols: Sequence[Symbol], system: System) -> Iterator[tuple[Symbol, Symbol]]:
    like: dict[str, list[Symbol]] = {}
    for symbol in dict.fromkeys(symbols):
        like.setdefault(system.parameters[symbol.name].unit, []).append(symbol)
    for group in like.values():
        yield from combinations(group, 2) if len(group) <= MOST_CONFUSED else pairwise(group)


def of_inertia(system: System) -> Iterator[WrongModel]:
    model, hint = system.model, "Check the inertia in each equation."
    heavy = [each for each in model.balances if each.storage]
    pairs = list(_confused([each.storage[0][0] for each in heavy], system))
    for balance in heavy:
        body, ((own, acceleration),) = balance.element, balance.storage
        if model.constraints:
            say = f"The inertia {own} is missing: it resists the acceleration {acceleration}."
            broken = _with_inertia(model, balance, ())
            yield WrongModel(f"no-inertia:{balance.coordinate}", say, hint, broken)
        of = body_words(system, body)
        say = f"Everything that acts on {of} has the wrong sign, against its acceleration."
        broken = _with_inertia(model, balance, ((-own, acceleration),))
        sign_hint = f"Check which way is positive for {of}."
        yield WrongModel(f"inertia-sign:{balance.coordinate}", say, sign_hint, broken)
        for wrong in (pair[1 - pair.index(own)] for pair in pairs if own in pair):
            say = f"The equation for {of} has {wrong} where it needs {own}."
            broken = _with_inertia(model, balance, ((wrong, acceleration),))
            yield WrongModel(f"wrong-mass:{body}:{wrong}", say, hint, broken)


def _with_inertia(model: Model, balance: Balance, inertia: Members) -> Model:
    return rebuilt(model, lambda each: replace(each, storage=inertia) if each is balance else each)


def of_subscripts(system: System) -> Iterator[WrongModel]:
    symbols = [span.symbol for span in system.spans if span.law and span.formula is None]
    for first, second in _confused(symbols, system):
        say = f"{first} and {second} have changed places."
        broken = _swapped(system.model, {first: second, second: first})
        hint = "Check each symbol against the figure."
        yield WrongModel(f"swapped:{first}:{second}", say, hint, broken)


def _swapped(model: Model, partner: dict[Symbol, Symbol]) -> Model:
    def edit(term: Term, balance: Balance) -> Term:
        return replace(term, size=replace(term.size, coefficient=partner[term.size.coefficient]))

    return edited(model, lambda term: term.size.coefficient in partner, edit)
