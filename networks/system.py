"""Systems of heat, of liquids and of circuits: each is a network, and the model that it makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from sympy import Expr, Symbol

from dashpot.dynamics.algebra import Field, Form
from dashpot.dynamics.model import ARGUMENT, Model, Quantity, Store
from dashpot.dynamics.states import check_determined
from dashpot.dynamics.symbols import respelt
from dashpot.errors import InputError
from dashpot.mechanics.quantities import by_name, check_distinct
from dashpot.networks.assembly import Assembly
from dashpot.networks.checks import check_circuit, check_lumped
from dashpot.networks.elements import Element, Law, Orifice
from dashpot.networks.graph import GROUND, Branch, Network
from dashpot.networks.reading import circuit_network, lumped_network
from dashpot.networks.tableau import Tableau

SOURCES = (Law.POTENTIAL_SOURCE, Law.FLOW_SOURCE)
ROOM_TEMPERATURE = 293.15


@dataclass(frozen=True)
class Medium:
    """What is across the elements of one kind of network, and what flows through them."""

    potential: str
    flow: str
    units: tuple[str, str]  # of those two
    faults: Mapping[str, tuple[str, str]]  # its own words for those of any model
    energies: Mapping[Law, str] = field(default_factory=dict)


class NetworkSystem:
    """A network and its model. A senseless one raises InputError."""

    medium: ClassVar[Medium]

    def __init__(self, elements: Sequence[Element], keep: Sequence[str] = ()) -> None:
        self.network = self.read(elements)
        self.assemble(keep, by_name(self.constants()), {})

    def read(self, elements: Sequence[Element]) -> Network:
        raise NotImplementedError

    def assemble(
        self, keep: Sequence[str], constants: Mapping[str, Quantity], speeds: Mapping[str, Expr]
    ) -> None:
        variables = by_name(self.variables())
        check_distinct(constants, variables.values(), set())
        angles = [name for name, each in constants.items() if each.unit == "rad"]
        field = Field.over(constants, angles)
        forms = {name: field.form(speed) for name, speed in speeds.items()}
        kept = [respelt(name, variables) for name in keep]
        self.tableau = Tableau(self.network, field, kept, forms)
        self.assembly = Assembly(self.tableau)
        # Surroundings and reservoirs come last, since they are seldom the input of interest.
        sources = sorted(self.network.obeying(*SOURCES), key=lambda each: each.name in each.ends)
        inputs = tuple(dict.fromkeys(each.symbol for each in sources))
        self.model = Model(
            constants=constants,
            variables=variables,
            inputs=inputs,
            balances=self.assembly.balances(self.medium.units),
            stores=tuple(map(self._store, self.tableau.stores)),
            outputs=self._outputs(inputs),
            limits=dict(self.limits()),
            faults=self.medium.faults,
        )
        if self.network.opamps and not self.tableau.nonlinear and not speeds:
            try:
                check_determined(self.model)
            except InputError:
                raise self.tableau.ill_posed() from None

    def constants(self) -> Iterator[Quantity]:
        valued = [each for each in self.network.branches if each.obeys not in SOURCES]
        for each in valued:
            element, has_law = each.element, bool(getattr(each.element, "law", None))
            noun = "coefficient" if has_law else element.noun
            yield Quantity(each.symbol, noun, element.unit, each.name, any_unit=has_law)
        known = {ARGUMENT.name, *(each.symbol for each in valued)}
        for each in valued:
            for name in sorted({*map(str, each.law.free_symbols if each.law else ())} - known):
                yield Quantity(name, "coefficient", "", each.name, any_sign=True, any_unit=True)

    def variables(self) -> Iterator[Quantity]:
        medium, network = self.medium, self.network
        across, through = medium.units
        for each in network.obeying(*SOURCES):
            yield Quantity(each.symbol, each.element.noun, each.element.unit, each.name)
        for node, name in network.potentials.items():
            owner = next((each.name for each in network.at(node)), node)
            yield Quantity(name, medium.potential, across, owner)
        for each in network.branches:
            yield from [Quantity(each.across, medium.potential, across, each.name)] * bool(
                each.across
            )
            yield from [Quantity(each.through, medium.flow, through, each.name)] * bool(
                each.through
            )

    def limits(self) -> Iterator[tuple[str, Expr]]:
        return iter(())

    def _store(self, store: Branch) -> Store:
        level = self.assembly.members(self.tableau.solved(self.tableau.level(store)))
        energy = self.medium.energies.get(store.obeys, "")
        return Store(store.name, store.element.called, Symbol(store.symbol), level, energy)

    def _outputs(self, inputs: Sequence[str]) -> dict[str, Expr]:
        """Each named variable that is neither kept nor an input. A name may mean only one thing."""
        tableau = self.tableau
        known: dict[str, Form] = {
            name: {name: tableau.field.one} for name in (*inputs, *tableau.kept)
        }
        outputs = {}
        for name, place, form in tableau.named:
            solved = tableau.solved(form)
            if name not in known:
                known[name], outputs[name] = solved, self.assembly.formula(solved)
            elif self.assembly.formula(known[name]) != self.assembly.formula(solved):
                cure = "Rename one of them."
                if node := next((n for n, at in self.network.potentials.items() if at == name), ""):
                    cure += f" One is the {self.medium.potential} at {node}."
                raise InputError(place, f"{name} stands for two different things", cure)
        return outputs


class Circuit(NetworkSystem):
    medium = Medium(
        "voltage",
        "current",
        ("V", "A"),
        {
            "drifting": (
                "the circuit has no unique steady state: no resistor fixes {}",
                "Put a resistor across each such capacitor, or in series with each such inductor.",
            )
        },
        {Law.CAPACITY: "electric", Law.INERTANCE: "magnetic"},
    )

    def read(self, elements: Sequence[Element]) -> Network:
        check_circuit(network := circuit_network(elements))
        return network


class HeatNetwork(NetworkSystem):
    medium = Medium(
        "temperature",
        "heat flow",
        ("K", "W"),
        {
            "drifting": (
                "there is no steady temperature: no heat can leave, so nothing fixes {}",
                "Join it by a thermal resistance to surroundings whose line has driven = true.",
            )
        },
    )

    def read(self, elements: Sequence[Element]) -> Network:
        check_lumped(network := lumped_network(elements), "heat_capacity", "thermal_resistance")
        return network

    def variables(self) -> Iterator[Quantity]:
        driven = {each.symbol for each in self.network.obeying(Law.POTENTIAL_SOURCE)}
        for each in super().variables():
            is_temperature = each.name in self.network.potentials.values()
            warm = replace(each, scale="degC", ambient=each.name in driven, usual=ROOM_TEMPERATURE)
            yield warm if is_temperature else each

    def in_scale(self, scale: str) -> Model:
        """The model with its temperatures shown in this unit. The differences stay in kelvin."""
        variables = self.model.variables.items()
        scaled = {name: replace(each, scale=each.scale and scale) for name, each in variables}
        return replace(self.model, variables=scaled)


class TankNetwork(NetworkSystem):
    medium = Medium(
        "level",
        "flow",
        ("m", "m^3/s"),
        {
            "drifting": (
                "there is no steady level: no liquid can leave, so nothing fixes {}",
                'Add a valve or an orifice whose second end is "drain".',
            ),
            "unsteady": (
                "there is no steady level {}: more is drawn off than flows in, so a tank runs dry",
                "Make the inflows larger, or check which end of each orifice is the first.",
            ),
            "corner": (
                "in the steady state nothing flows through {}, so the tank before it runs dry or "
                "stands level with the next, and there is no linear model",
                "Give that tank a flow with a value above zero.",
            ),
        },
    )

    def read(self, elements: Sequence[Element]) -> Network:
        check_lumped(network := lumped_network(elements), "tank", "valve")
        return network

    def limits(self) -> Iterator[tuple[str, Expr]]:
        for each in self.network.branches:
            drop = self.assembly.formula(self.assembly.share(each, of_flows=False))
            if each.obeys is Law.CAPACITY:
                yield f"tank {each.name} runs dry", drop
            elif isinstance(each.element, Orifice) and each.ends[1] != GROUND:
                yield f"the flow through orifice {each.name} runs backwards", drop
