"""A circuit that drives a mechanism, through motors and voice coils."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sympy import Add, Expr, Symbol

from dashpot.dynamics.algebra import combined
from dashpot.dynamics.model import Balance, Model, Quantity, Role, Term
from dashpot.dynamics.symbols import base_name, canonical, rate
from dashpot.errors import InputError
from dashpot.mechanics.bodies import find_body
from dashpot.mechanics.elements import Force, Torque
from dashpot.mechanics.quantities import by_name, check_distinct
from dashpot.networks.elements import Element, Law, Motor
from dashpot.networks.graph import Branch
from dashpot.networks.system import Circuit


def motor_loads(elements: Sequence[Any]) -> list[Force | Torque]:
    """What each motor is to the mechanism: a torque on a body that turns, and else a force."""
    motors = [each for each in elements if isinstance(each, Motor)]
    bodies = {canonical(b.name): b for b in elements if hasattr(b, "moves") or hasattr(b, "turns")}
    texts = (each for element in elements for each in vars(element).values())
    taken = {canonical(each) for each in texts if isinstance(each, str)}
    loads: list[Force | Torque] = []
    for each in motors:
        name, _, place = each.on.partition(".")
        if not bodies:
            cure = f'Add it under [system]: {name} = {{ disk = "0.01 kg*m^2", turns = "theta" }}.'
            raise InputError(f"system.{each.name}.on", f"there is no body named {name!r}", cure)
        body = find_body(name.strip(), bodies, f"system.{each.name}.on")
        turns = getattr(body, "turns", None) and place.strip() in ("", "shaft")
        letter = "tau" if turns else "f"
        symbol = f"{letter}_m"
        if len(motors) > 1 or symbol in taken:
            symbol = f"{letter}_{canonical(each.name)}"
        loads.append((Torque if turns else Force)(each.name, each.on, symbol=symbol))
    return loads


class Drive(Circuit):
    """A circuit and a mechanism. `mechanism` has each of `loads`, which are its motors."""

    def __init__(
        self,
        elements: Sequence[Element],
        keep: Sequence[str],
        mechanism: Any,
        loads: Sequence[Force | Torque],
    ) -> None:
        self.elements, self.keep, self.mechanism, self.loads = elements, keep, mechanism, loads
        self.network = self.read(elements)
        self.motors = {each.name: each for each in self.network.obeying(Law.TRANSDUCER)}
        self.efforts = {canonical(each.name): Symbol(str(each.symbol)) for each in loads}
        self.coils = [canonical(each.name) for each in loads if isinstance(each, Force)]
        moving: Model = mechanism.model
        self.speeds = {name: _speed(name, effort, moving) for name, effort in self.efforts.items()}
        constants = by_name([*self.constants(), *moving.constants.values()])
        check_distinct(
            constants, [*by_name(self.variables()).values(), *moving.variables.values()], set()
        )
        self.assemble(keep, constants, self.speeds)
        self.circuit = self.model
        self.forces = {name: self._force(each) for name, each in self.motors.items()}
        self.model = self._joined(moving)

    def with_mechanism(self, mechanism: Any) -> "Drive":
        return Drive(self.elements, self.keep, mechanism, self.loads)

    def constants(self) -> Iterator[Quantity]:
        for each in super().constants():
            is_coil = each.element in self.coils
            yield replace(each, noun="force constant", unit="N/A") if is_coil else each

    def coupled(self, moving: Model) -> Model:
        """The whole model, with other equations for the mechanism."""
        return self.model.changed(constraints=moving.constraints, **self._balances(moving))

    def _force(self, motor: Branch) -> tuple[Term, ...]:
        constant = self.tableau.field.ratio(Symbol(motor.symbol))
        force = combined([(constant, self.assembly.share(motor, of_flows=True))])
        return tuple(self.assembly.terms(motor.name, Role.COUPLING, force))

    def _balances(self, moving: Model) -> dict[str, Any]:
        def driven(balance: Balance) -> Balance:
            return replace(
                balance, terms=tuple(new for t in balance.terms for new in self._terms(t))
            )

        balances = (*self.circuit.balances, *map(driven, moving.balances))
        return {"balances": balances, "driven": tuple(map(driven, moving.driven))}

    def _terms(self, term: Term) -> Iterator[Term]:
        """The term, or if it is a motor's torque, that torque in the circuit's variables."""
        name = next((n for n, each in self.efforts.items() if term.size.coefficient.has(each)), "")
        if not name:
            yield term
        for each in self.forces.get(name, ()):
            arm = each.arm * term.arm * term.size.expr / self.efforts[name]
            yield replace(each, sign=each.sign * term.sign, arm=arm)

    def _joined(self, moving: Model) -> Model:
        circuit = self.circuit
        efforts = {
            str(self.efforts[n]): Add(*(t.expr for t in self.forces[n])) for n in self.motors
        }
        return replace(
            moving,
            constants=circuit.constants,
            variables={**circuit.variables, **moving.variables},
            inputs=(*circuit.inputs, *(name for name in moving.inputs if name not in efforts)),
            stores=(*circuit.stores, *moving.stores),
            outputs={**circuit.outputs, **efforts, **moving.outputs},
            preferred=(*circuit.coordinates, *(moving.preferred or moving.coordinates)),
            original=None,
            **self._balances(moving),
        )


def _speed(motor: str, effort: Symbol, model: Model) -> Expr:
    """The speed at which a motor works: the power that it gives, over its torque or force."""
    arms = {each.coordinate: each.right.diff(effort) for each in (*model.balances, *model.driven)}
    if any(base_name(s.name) in model.variables for arm in arms.values() for s in arm.free_symbols):
        cause = f"the leverage of {motor} changes as the mechanism moves"
        raise InputError(f"system.{motor}.on", cause, "Put it on a cart, or on a body's own shaft.")
    if any(arm != 0 and name not in model.variables for name, arm in arms.items()):
        cure = 'Give that pulley turns = "phi" and radius = "r".'
        raise InputError(
            f"system.{motor}.on", f"{motor} turns a pulley whose angle has no name", cure
        )
    return Add(*(arm * rate(name) for name, arm in arms.items()))
