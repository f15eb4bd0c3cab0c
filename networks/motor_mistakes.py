"""The typical mistakes with a motor: its back emf, its torque and its gears."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from sympy import Expr, S, Symbol

from dashpot.dynamics.equations import equations
from dashpot.dynamics.mistakes import (
    WrongModel,
    edited,
    rebuilt,
)
from dashpot.dynamics.model import Balance, Model, Role, Term, gathered
from dashpot.dynamics.symbols import base_name, order_of, rate
from dashpot.networks.mistakes import UNITS, replaced, with_constants
from dashpot.networks.motors import Drive


def motor_mistakes(drive: Drive) -> Iterator[WrongModel]:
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
            yield WrongModel(
                f"{kind}:{name}", f"{emf} {fault}.", hint, wrong, in_numbers=not factor
            )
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
        return (
            balance
            if balance in drive.circuit.balances
            else with_constants(balance, {constant: S.One})
        )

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
            yield from replaced(model, {inertia: inertia / ratio}, id, say, hint)
            own = (t.size.coefficient for t in balance.terms if t.role is Role.DISSIPATION)
            changes = {each: each / ratio for each in (inertia, *own) if each.is_Symbol}
            say = f"Referred to {moving[0]}, inertia and friction are both multiplied by the "
            yield from replaced(model, changes, id, f"{say}square of the ratio of speeds.", hint)
