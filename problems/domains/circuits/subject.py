"""A circuit as the asks see it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sympy import Expr

from dashpot.documents.scene import Scene
from dashpot.drawing.networks.circuits.schematic import circuit_schematic
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch
from dashpot.networks.system import SOURCES, Circuit
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.domains.circuits.impedances import impedance_mistakes, impedance_steps
from dashpot.problems.domains.network import LESSONS, PASSIVE, NetworkSubject
from dashpot.problems.domains.network_steps import Phrases
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import briefly, label, listed, maths, name_latex, plural, serial

KIRCHHOFF = {
    "topic": "Kirchhoff's laws",
    "approach": "Find each capacitor's current by the current law, and each inductor's voltage by "
    "the voltage law.",
    "relation": r"i = C\,\dot{v}, \qquad v = L\,\frac{di}{dt}, \qquad v = R\,i",
    "why": "Charge does not gather at a node, and each node has one voltage.",
    "pitfall": "A voltage falls in the direction of its current: keep to the marked signs.",
}
WORDS = Vocabulary(
    equation="circuit equation",
    equations="circuit equations",
    coordinate="variable",
    storage="capacitance or inductance",
    stiffness="constant coefficient",
    passive="Resistors, inductors and capacitors",
    at_rest="in the DC steady state",
    from_zero="with no stored energy",
    still="In the steady state a capacitor passes no current, and an inductor has no voltage",
    predicted="every voltage and every current",
    stores="Capacitors store electric energy, and inductors magnetic energy.",
    add_store="Add a capacitor or an inductor.",
    add_input="Add a voltage_source or a current_source.",
    axes={"V": "voltage", "A": "current"},
    lessons={**LESSONS, "balance laws": KIRCHHOFF},
)


class CircuitSubject(NetworkSubject):
    system: Circuit
    words = WORDS
    phrases = Phrases(
        figure="A circuit",
        ground="ground",
        letters=("v", "i"),
        node="node",
        balance=(
            "Kirchhoff's current law",
            "The currents into a node add up to zero. A capacitor's current is its capacitance "
            "times the rate of its voltage.",
        ),
        loop=(
            "Kirchhoff's voltage law",
            "The voltages round a loop add up to zero. An inductor's voltage is its inductance "
            "times the rate of its current.",
        ),
        elements="Each element's own law gives its current or its voltage.",
    )

    def __init__(self, system: Circuit, is_drawn: bool = True) -> None:
        super().__init__(system)
        self.is_drawn = is_drawn  # an author's own picture may lack the marks of the signs
        if system.network.opamps:
            self.words = replace(self.words, passive="")

    def name(self, element: str) -> str:
        is_node = element in self.network.potentials
        return f"node {label(element)}" if is_node else super().name(element)

    def way(self, branch: Branch) -> str:
        names = (self.network.potentials.get(node) for node in branch.ends)
        first, second = (maths(name) if name else GROUND for name in names)
        return f"from {first} to {second}"

    def clauses(self) -> Iterator[str]:
        network = self.network
        parts = self.all_called(network.obeying(*PASSIVE, Law.TRANSDUCER))
        opamps = [briefly(each.name) for each in network.opamps]
        parts += [f"{plural(opamps, 'op-amp')} {listed(opamps)}"] * bool(opamps)
        sources = [
            f"the {each.element.called} ${name_latex(each.symbol)}(t)$"
            for each in network.obeying(*SOURCES)
        ]
        join = serial if any(" and " in each for each in parts) else listed
        circuit = f"a circuit of {join(parts)}" if parts else "a circuit"
        if sources:
            yield f"{listed(sources)} {plural(sources, 'drives', 'drive')} {circuit}"
        else:
            yield f"{circuit} has no source"

    def signs(self) -> Iterator[str]:
        named = []
        for each in self.network.branches:
            way = f" {self.way(each)}" * (not self.is_drawn)
            if each.across:
                named.append(f"{maths(each.across)} is the voltage across {maths(each.name)}{way}")
            if each.through:
                named.append(
                    f"{maths(each.through)} is the current through {maths(each.name)}{way}"
                )
            if each.obeys in SOURCES and way:
                verb = "falls" if each.obeys is Law.POTENTIAL_SOURCE else "flows through its source"
                named.append(f"{maths(each.symbol)} {verb}{way}")
        if named:
            yield "here " + listed(named) + ", with the signs that the figure marks" * self.is_drawn
        yield "the voltage of each node is measured from ground"
        if self.network.opamps:
            yield plural(self.network.opamps, "the op-amp is ideal", "the op-amps are ideal")

    def listing(self) -> Iterator[str]:
        yield from super().listing()
        for each in self.network.opamps:
            yield f"Op-amp {each.name} has its plus input at {each.plus}, its minus input at"
            yield f"{each.minus}, and its output at {each.out}."

    def scene(self, alt: str) -> Scene:
        return circuit_schematic(self.network, alt)

    def approach(self, values: Values) -> str:
        return "The elements are ideal, and the wires have no resistance."

    def transfer_steps(self, cause: str, effect: Expr) -> Iterable[Step]:
        return impedance_steps(self.system, self.write, cause, effect) if self.is_linear else ()

    def transfer_mistakes(self, cause: str, effect: Expr) -> Iterator[tuple[str, Expr, str, str]]:
        yield from super().transfer_mistakes(cause, effect)
        if self.is_linear and not self.network.obeying(Law.TRANSDUCER):
            yield from impedance_mistakes(self.system, cause, effect)
