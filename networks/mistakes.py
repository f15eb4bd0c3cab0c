"""The typical mistakes in modelling a network, each as a model."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise

from sympy import Add, Expr, S, Symbol, nan, zoo

from dashpot.dynamics.mistakes import (
    Edit,
    WrongModel,
    dropped,
    edited,
    flipped,
    of_element,
    rebuilt,
)
from dashpot.dynamics.model import LINEAR, Balance, Members, Model, Role, Term, gathered
from dashpot.dynamics.series_parallel import Group, reduced
from dashpot.dynamics.symbols import base_name
from dashpot.networks.elements import Law
from dashpot.networks.graph import Branch
from dashpot.networks.system import SOURCES, Circuit, NetworkSystem

# These leave a model stable, so that its numbers look plausible.
PLAUSIBLE = ("series-for-parallel", "swapped", "left-out", "no-loading", "no-store")
FIGURE = "Check each symbol and each sign against the figure."
COUNT = "Go through the elements one by one."
PATHS = "Follow each path that the flow can take."
UNITS = "Check the units of each term."


def mistakes(system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """The wrong models, the likelier first. Some of them may have the same equations."""
    branches = system.network.branches
    found = chain(
        *(_of_store(each, system, model) for each in system.tableau.stores),
        *(_of_resistance(each, system, model) for each in system.network.obeying(Law.RESISTANCE)),
        _of_variables(system, model),
        _of_groups(system, model),
        *(_of_terms(each, system, model) for each in branches),
        _of_subscripts(system, model),
    )
    return (replace(each, in_numbers=each.kind in PLAUSIBLE) for each in found)


def called(branch: Branch) -> str:
    return f"{branch.element.called} {branch.name}"


def _of_variables(system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """A source reversed or left out, and in a circuit a variable taken the other way round."""
    for each in system.network.obeying(*SOURCES):
        say = f"The input {each.symbol} has the wrong sign."
        yield WrongModel(f"sign:{each.name}", say, FIGURE, _times(model, each.symbol, -S.One))
        say = f"The input {each.symbol} is missing."
        yield WrongModel(f"missing:{each.name}", say, COUNT, _times(model, each.symbol, S.Zero))
    for name in system.tableau.kept if isinstance(system, Circuit) else ():
        say = f"{name} is taken the other way round from the figure."
        yield WrongModel(f"polarity:{name}", say, FIGURE, _times(model, name, -S.One))


def _times(model: Model, name: str, factor: Expr) -> Model:
    """The model with a variable and its rates multiplied by -1, or by 0."""

    def members(old: Members) -> Members:
        return gathered((f * factor if base_name(v.name) == name else f, v) for f, v in old)

    def edit(term: Term, balance: Balance) -> Term | None:
        if not term.size.argument:
            return replace(term, sign=term.sign * int(factor)) if factor else None
        argument = members(term.size.argument)
        return replace(term, size=replace(term.size, argument=argument)) if argument else None

    def has(term: Term) -> bool:
        return any(base_name(each.name) == name for each in term.size.expr.free_symbols)

    return rebuilt(edited(model, has, edit), lambda b: replace(b, storage=members(b.storage)))


def _of_groups(system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """Like elements in series that are combined as if in parallel, or the reverse."""
    network = system.network
    for law in (Law.RESISTANCE, Law.CAPACITY, Law.INERTANCE):
        like = [each for each in network.obeying(law) if each.law is None]
        values = {each.name: Symbol(each.symbol) for each in like}
        terminals = {node for each in network.branches if each not in like for node in each.ends}
        terminals |= {node for each in network.opamps for node in each.pins}
        for group in reduced((Group(each.ends, each.name) for each in like), terminals):
            if joined := [each for each in group.walk() if each.members]:
                adds = law is not Law.CAPACITY
                scale = group.value(values, adds, joined) / group.value(values, adds)
                say = f"Series and parallel are confused in combining {', '.join(group.names)}."
                changes = {values[name]: values[name] * scale for name in group.names}
                yield from replaced(model, changes, "series-for-parallel", say, PATHS)


def _of_terms(branch: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """A term left out or reversed: in every balance that has it, and in each of them alone."""
    chosen, laws = of_element(branch.name), system.assembly.laws
    having = {each.element for each in model.balances if any(map(chosen, each.terms))}
    laws = [law for law in laws if law.name in having]
    for law in [None, *laws] if len(laws) > 1 else laws:
        of_flows = (law or laws[0]).of_flows
        this = f"The {system.medium.flow} through" if of_flows else "The voltage across"
        this = "The input" if branch.obeys in (Law.FLOW_SOURCE, Law.POTENTIAL_SOURCE) else this
        this += f" {branch.symbol if this == 'The input' else called(branch)}"
        where = law.name if law and len(laws) > 1 else ""
        within = f" the equation of {law.name}" if law else " the equations"
        for kind, edit, say, tip in (
            ("missing", dropped, f"{this} is missing from{within}.", COUNT),
            ("sign", flipped, f"{this} has the wrong sign in{within}.", FIGURE),
        ):
            wrong = edited(model, chosen, edit, where)
            yield WrongModel(f"{kind}:{branch.name}:{where}".rstrip(":"), say, tip, wrong)


def _of_store(store: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    symbol, this = Symbol(store.symbol), called(store)
    if store not in system.tableau.independent:
        say = f"The {this} is left out. It adds no state, but it still stores."
        yield from replaced(model, {symbol: S.Zero}, f"no-store:{store.name}", say, COUNT)
    elif isinstance(system, Circuit):
        law = "i = {} dv/dt" if store.obeys is Law.CAPACITY else "v = {} di/dt"
        say = f"The law of {this} is upside down: it is {law.format(symbol)}."
        yield from replaced(model, {symbol: 1 / symbol}, f"inverted:{store.name}", say, UNITS)
    else:
        say = f"The {store.element.noun} {symbol} is missing: it multiplies {store.across}'."
        yield from replaced(model, {symbol: S.One}, f"no-store:{store.name}", say, UNITS)


def _of_resistance(branch: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    symbol, name, medium = Symbol(branch.symbol), branch.name, system.medium
    this, chosen = f"The {medium.flow} through {called(branch)}", of_element(name)
    if branch.law is None:
        say = f"{this} is the difference of {medium.potential} divided by {symbol}, not times it."
        yield from replaced(model, {symbol: 1 / symbol}, f"conductance:{name}", say, UNITS)
        if _in_a_sum(model, symbol):
            say = (
                f"The {called(branch)} is left out, as if its ends were at one {medium.potential}."
            )
            yield from replaced(model, {symbol: S.Zero}, f"left-out:{name}", say, PATHS)
    say = f"{this} depends on the {medium.potential}s at both its ends, not on one alone."
    hint = "Check what drives each flow."
    for kind, keep in (("no-loading", 0), ("one-end", 1)):
        yield WrongModel(f"{kind}:{name}", say, hint, edited(model, chosen, _one_end(keep)))
    yield from _passed_on(branch, system, model)


def _in_a_sum(model: Model, symbol: Symbol) -> bool:
    sizes = (term.size.coefficient for each in model.balances for term in each.terms)
    return any(each.has(symbol) for size in sizes for each in size.atoms(Add))


def _one_end(index: int) -> Edit:
    def edit(term: Term, balance: Balance) -> Term:
        if len(members := term.size.argument) != 2:
            return term
        if term.size.law != LINEAR:  # a root of the far end's negative level would be no slip
            return replace(term, size=replace(term.size, argument=members[:1]))
        factor, variable = members[index]
        size = replace(term.size, argument=((-factor if index else factor, variable),))
        return replace(term, sign=-term.sign if index else term.sign, size=size)

    return edit


def _passed_on(branch: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """The mistake of giving the next store the first one's input, as if that stored nothing."""
    balances = {each.element: each for each in model.balances if each.storage}
    for first, second in (branch.ends, branch.ends[::-1]):
        terms = balances[first].terms if first in balances and second in balances else ()
        for source in (term for term in terms if term.role is Role.SOURCE):
            say = f"{second} receives the {system.medium.flow} through {called(branch)}, and not "
            say += f"{source.element} itself: {first} stores the difference."
            wrong = edited(model, of_element(branch.name), _instead(source), second)
            yield WrongModel(f"passed-on:{source.element}:{second}", say, FIGURE, wrong)


def _instead(other: Term) -> Edit:
    return lambda term, balance: other


def _of_subscripts(system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    for law in (Law.RESISTANCE, Law.CAPACITY, Law.INERTANCE):
        like = dict.fromkeys(Symbol(b.symbol) for b in system.network.obeying(law) if b.law is None)
        for first, second in pairwise(like):
            say, swap = f"{first} and {second} have changed places.", {first: second, second: first}
            yield from replaced(model, swap, f"swapped:{first}:{second}", say, FIGURE)


def replaced(
    model: Model, changes: Mapping[Expr, Expr], id: str, say: str, hint: str
) -> Iterator[WrongModel]:
    """The mistake of using other constants, unless the equations then divide by zero."""
    wrong = rebuilt(model, lambda balance: with_constants(balance, changes))
    outputs = {name: each.xreplace(changes) for name, each in model.outputs.items()}
    sizes = (each.size for balance in wrong.balances for each in balance.terms)
    if not any(each.has(zoo, nan) for each in (*outputs.values(), *(s.coefficient for s in sizes))):
        yield WrongModel(id, say, hint, wrong.changed(outputs=outputs))


def with_constants(balance: Balance, changes: Mapping[Expr, Expr]) -> Balance:
    def members(old: Members) -> Members:
        return gathered((factor.xreplace(changes), each) for factor, each in old)

    terms = []
    for term in balance.terms:
        coefficient, argument = term.size.coefficient.xreplace(changes), members(term.size.argument)
        if coefficient != 0 and bool(argument) == bool(term.size.argument):
            terms.append(
                replace(term, size=replace(term.size, coefficient=coefficient, argument=argument))
            )
    changed = replace(balance, storage=members(balance.storage), terms=tuple(terms))
    return balance if changed == balance else changed
