"""The typical mistakes in modelling a network, each as a model."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise, product

from sympy import Add, Expr, S, Symbol, nan, zoo

from dashpot.dynamics.equations import equations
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
from dashpot.dynamics.symbols import base_name, order_of, rate
from dashpot.networks.elements import Law
from dashpot.networks.graph import Branch
from dashpot.networks.motors import Drive
from dashpot.networks.system import Circuit, NetworkSystem

# These leave a model stable, so that its numbers look plausible.
PLAUSIBLE = ("swapped", "left-out", "no-back-emf", "no-loading", "no-store", "ratio-not-squared")
FIGURE = "Check each symbol and each sign against the figure."
UNITS = "Check the units of each term."


def mistakes(system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    """The wrong models, the likelier first. Some of them may have the same equations."""
    branches = system.network.branches
    found = chain(
        _of_motors(system) if isinstance(system, Drive) else (),
        *(_of_store(each, system, model) for each in system.tableau.stores),
        *(_of_resistance(each, system, model) for each in system.network.obeying(Law.RESISTANCE)),
        *(_of_terms(each, system, model) for each in branches),
        _of_subscripts(system, model),
    )
    return (replace(each, in_numbers=each.kind in PLAUSIBLE) for each in found)


def called(branch: Branch) -> str:
    return f"{branch.element.called} {branch.name}"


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
        hint = "Go through the elements one by one."
        for kind, edit, say, tip in (
            ("missing", dropped, f"{this} is missing from{within}.", hint),
            ("sign", flipped, f"{this} has the wrong sign in{within}.", FIGURE),
        ):
            wrong = edited(model, chosen, edit, where)
            yield WrongModel(f"{kind}:{branch.name}:{where}".rstrip(":"), say, tip, wrong)


def _of_store(store: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    symbol, this = Symbol(store.symbol), called(store)
    if store not in system.tableau.independent:
        say = f"The {this} is left out. It adds no state, but it still stores."
        hint = "Go through the elements one by one."
        yield from _replaced(model, {symbol: S.Zero}, f"no-store:{store.name}", say, hint)
    elif isinstance(system, Circuit):
        law = "i = {} dv/dt" if store.obeys is Law.CAPACITY else "v = {} di/dt"
        say = f"The law of {this} is upside down: it is {law.format(symbol)}."
        yield from _replaced(model, {symbol: 1 / symbol}, f"inverted:{store.name}", say, UNITS)
    else:
        say = f"The {store.element.noun} {symbol} is missing: it multiplies {store.across}'."
        yield from _replaced(model, {symbol: S.One}, f"no-store:{store.name}", say, UNITS)


def _of_resistance(branch: Branch, system: NetworkSystem, model: Model) -> Iterator[WrongModel]:
    symbol, name, medium = Symbol(branch.symbol), branch.name, system.medium
    this, chosen = f"The {medium.flow} through {called(branch)}", of_element(name)
    if branch.law is None:
        say = f"{this} is the difference of {medium.potential} divided by {symbol}, not times it."
        yield from _replaced(model, {symbol: 1 / symbol}, f"conductance:{name}", say, UNITS)
        if _in_a_sum(model, symbol):
            say = (
                f"The {called(branch)} is left out, as if its ends were at one {medium.potential}."
            )
            hint = "Follow the whole path that the flow takes."
            yield from _replaced(model, {symbol: S.Zero}, f"left-out:{name}", say, hint)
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
            yield from _replaced(model, swap, f"swapped:{first}:{second}", say, FIGURE)


def _of_motors(drive: Drive) -> Iterator[WrongModel]:
    model, hint = drive.model, "A motor that moves is also a generator."
    kept = [each for each in equations(model).coordinates if each not in drive.circuit.coordinates]
    for name, speed in drive.speeds.items():
        emf, constant = f"The back emf of {name}", Symbol(drive.motors[name].symbol)
        rates = sorted((each for each in speed.free_symbols if order_of(each.name)), key=str)
        for kind, factor, fault in (
            ("no-back-emf", S.Zero, f"is missing: its voltage is {constant} times its speed"),
            ("back-emf-sign", -S.One, "has the wrong sign: it opposes the current that drives it"),
        ):
            wrong = _with_speeds(drive, {each: (factor, each) for each in rates})
            yield WrongModel(f"{kind}:{name}", f"{emf} {fault}.", hint, wrong)
        geared = (each for each in rates if base_name(each.name) not in kept)
        for own, other in product(geared, map(rate, kept)):
            say = f"{emf} is proportional to its own speed {own}, not to {other}."
            wrong = _with_speeds(drive, {own: (S.One, other)})
            yield WrongModel(f"load-speed:{name}:{other}", say, "Check which body it turns.", wrong)
        effort = "force" if name in drive.coils else "torque"
        say = f"The {effort} of {name} is {constant} times its current."
        yield WrongModel(f"no-constant:{name}", say, UNITS, _without_constant(drive, constant))
    yield from _of_gears(model)


def _without_constant(drive: Drive, constant: Symbol) -> Model:
    def change(balance: Balance) -> Balance:
        return balance if balance in drive.circuit.balances else _put(balance, {constant: S.One})

    return rebuilt(drive.model, change)


def _with_speeds(drive: Drive, speeds: Mapping[Symbol, tuple[Expr, Symbol]]) -> Model:
    """The model with other speeds in the back emf, wherever the circuit has put that."""
    names = {each.name for each in drive.network.branches}

    def edit(term: Term, balance: Balance) -> Term | None:
        changes = ((f, *speeds.get(each, (S.One, each))) for f, each in term.size.argument)
        members = gathered((factor * scale, each) for factor, scale, each in changes)
        return replace(term, size=replace(term.size, argument=members)) if members else None

    return edited(drive.model, lambda t: t.element in names and bool(t.size.argument), edit)


def _of_gears(model: Model) -> Iterator[WrongModel]:
    for balance in model.balances:
        tie = equations(model).eliminated.get(balance.coordinate)
        moving = [each for each in tie.free_symbols if each.name in model.variables] if tie else []
        if tie and len(balance.storage) == len(moving) == 1:
            ((inertia, _),), ratio = balance.storage, tie.diff(moving[0])
            ratio = -ratio if ratio.could_extract_minus_sign() else ratio
            say = f"Referred to {moving[0]}, the inertia {inertia} is multiplied by the square of "
            say, hint = f"{say}the ratio of the speeds.", "Compare the kinetic energies."
            id = f"ratio-not-squared:{balance.coordinate}"
            yield from _replaced(model, {inertia: inertia / ratio}, id, say, hint)


def _replaced(
    model: Model, changes: Mapping[Expr, Expr], id: str, say: str, hint: str
) -> Iterator[WrongModel]:
    """The mistake of using other constants, unless the equations then divide by zero."""
    wrong = rebuilt(model, lambda balance: _put(balance, changes))
    outputs = {name: each.xreplace(changes) for name, each in model.outputs.items()}
    sizes = (each.size for balance in wrong.balances for each in balance.terms)
    if not any(each.has(zoo, nan) for each in (*outputs.values(), *(s.coefficient for s in sizes))):
        yield WrongModel(id, say, hint, wrong.changed(outputs=outputs))


def _put(balance: Balance, changes: Mapping[Expr, Expr]) -> Balance:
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
