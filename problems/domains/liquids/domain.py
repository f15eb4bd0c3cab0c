"""The domain of tanks, valves, orifices and inflows."""

from collections.abc import Collection, Iterator, Mapping

from sympy import Expr

from dashpot.documents.scene import Scene
from dashpot.drawing.networks.tanks import tank_schematic
from dashpot.networks.elements import LIQUID, Law, Orifice
from dashpot.networks.graph import GROUND
from dashpot.networks.system import TankNetwork
from dashpot.problems.asks.framework.subject import WrongRest
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.network import LESSONS, NetworkFile, NetworkSubject
from dashpot.problems.domains.network_steps import Phrases
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import maths, serial

WORDS = Vocabulary(
    equation="volume balance",
    equations="volume balances",
    element="tank",
    coordinate="level",
    terms="flows",
    storage="area",
    highest="a rate of rise",
    passive="Tanks and valves",
    rest="steady level",
    from_zero="from empty",
    still="In the steady state no level changes",
    predicted="every level and every flow",
    stores="Each tank stores liquid, and a pipe stores none.",
    add_store="Add a tank.",
    add_input="With no inflow the tanks run dry: add a flow on one of them.",
    axes={"m": "level", "m^3/s": "flow"},
    lessons={
        **LESSONS,
        "balance laws": {
            "topic": "conservation of volume",
            "approach": "For each tank, the volume gained is the inflow less the outflow.",
            "relation": r"A\,\dot{h} = q_{\text{in}} - q_{\text{out}}",
            "why": "A liquid keeps its volume, so what a tank does not pass on raises its level.",
            "pitfall": "The flow between two tanks depends on both levels: the second pushes back.",
        },
    },
)


class TankSubject(NetworkSubject):
    words = WORDS
    phrases = Phrases(
        figure="A diagram of tanks",
        ground="the drain",
        letters=("h", "q"),
        node="junction",
        balance=(
            "Conservation of volume",
            "A tank's area times the rate of its level is the flow in, less the flow out.",
        ),
        elements="Each flow is positive along its arrow, and follows from the levels.",
    )

    def clauses(self) -> Iterator[str]:
        network = self.network
        yield from self.stores(("tank", "tanks"), ("area", "areas"), "filled to the level")
        for node, level in network.potentials.items():
            if (own := self.branches.get(node)) is None:
                yield f"pipes meet at {self.name(node)}, where the head is {maths(level)}"
            elif own.obeys is Law.POTENTIAL_SOURCE:
                yield f"the level of {self.called(own)} is the input {maths(level)}"
        yield from self.feeds("liquid")
        if pipes := [f"{self.called(b)} {self.way(b)}" for b in network.obeying(Law.RESISTANCE)]:
            yield f"liquid flows through {serial(pipes)}"

    def signs(self) -> Iterator[str]:
        pipes = self.network.obeying(Law.RESISTANCE)
        drained = any(GROUND in each.ends for each in pipes)
        yield "levels are measured from the floor" + ", and the drain is at level zero" * drained
        yield from self.named_flows()
        if any(each.law is None for each in pipes):
            yield "a valve's flow is the difference of the levels at its ends, over its resistance"

    def ranges(self) -> dict[str, tuple[str, None]]:
        """A level is positive, and above those into which its orifices lead."""
        levels, below = self.network.potentials, dict[str, list[str]]()
        for each in self.network.branches:
            if isinstance(each.element, Orifice):
                upper, lower = (levels.get(node, "") for node in each.ends)
                below.setdefault(upper, []).extend([lower] if lower else [])
                below |= {lower: below.get(lower, [])} if lower else {}
        free = {*self.model.coordinates, *self.model.inputs}
        if not below.keys() <= free:
            return {}
        return {name: (" + ".join(lower) or "0", None) for name, lower in below.items()}

    def scene(self, alt: str) -> Scene:
        return tank_schematic(self.network, alt)

    def approach(self, values: Values) -> str:
        return "The liquid keeps its volume, which gives each tank one equation of first order."

    def rest_mistakes(self, rest: Mapping[str, Expr], off: Collection[str]) -> Iterator[WrongRest]:
        levels = self.network.potentials
        for each in self.network.obeying(Law.RESISTANCE):
            upper, lower = (levels.get(node, "") for node in each.ends)
            if upper in rest and lower in rest:
                say = f"This is the fall in level across {each.name}. The level {upper} is {lower} "
                hint, drop = "The next tank pushes back.", (rest[upper] - rest[lower]).expand()
                yield WrongRest(f"drop:{each.name}", f"{say}plus that.", hint, {upper: drop})


DOMAIN = Domain(
    TankNetwork,
    build=lambda elements, written: TankNetwork(elements, written.keep),
    subject=lambda written, sampler: TankSubject(written.system),
    elements=LIQUID,
    File=NetworkFile,
)
