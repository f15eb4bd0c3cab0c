"""The domain of bodies, surfaces, thermal resistances and heaters."""

from collections.abc import Collection, Iterator, Mapping

from sympy import Expr, Symbol

from dashpot.documents.scene import Scene
from dashpot.drawing.networks.heat import heat_schematic
from dashpot.networks.elements import THERMAL, Law
from dashpot.networks.system import HeatNetwork
from dashpot.problems.asks.framework.subject import WrongRest
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.network import LESSONS, NetworkFile, NetworkSubject
from dashpot.problems.domains.network_steps import Phrases
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import listed, maths, plural, serial

WORDS = Vocabulary(
    equation="energy balance",
    equations="energy balances",
    element="body",
    coordinate="temperature",
    terms="heat flows",
    storage="heat capacity",
    highest="a rate of warming",
    passive="Heat capacities and resistances",
    rest="steady temperature",
    still="In the steady state no temperature changes",
    predicted="every temperature",
    stores="Each body stores heat, and a surface stores none.",
    add_store="Give a body a heat_capacity.",
    add_input="Add a heater, or surroundings whose temperature is driven.",
    axes={"K": "temperature", "W": "heat flow"},
    lessons={
        **LESSONS,
        "balance laws": {
            "topic": "energy balances",
            "approach": "For each body, the heat stored is the heat that enters less that which "
            "leaves.",
            "relation": r"C\,\dot{T} = \sum q, \qquad q = \frac{\Delta T}{R}",
            "why": "Heat flows from hot to cold, and what a body does not pass on warms it.",
            "pitfall": "A heat flow depends on the temperatures at both ends of its resistance.",
        },
    },
)


class HeatSubject(NetworkSubject):
    system: HeatNetwork
    words = WORDS
    phrases = Phrases(
        figure="A diagram of heat flow",
        ground="the datum",
        letters=("T", "q"),
        node="surface",
        balance=("Energy balance", "What a body stores is the heat that enters, less what leaves."),
        elements="Each heat flow is positive along its arrow, and follows from the temperatures.",
    )

    def __init__(self, system: HeatNetwork, scale: str) -> None:
        system.model = system.in_scale(scale)
        super().__init__(system)

    def clauses(self) -> Iterator[str]:
        network = self.network
        nouns = ("heat capacity", "heat capacities")
        yield from self.stores(("body", "bodies"), nouns, "at the temperature")
        for node, temperature in network.potentials.items():
            name = self.name(node)
            if (own := self.branches.get(node)) is None:
                name = f"surface {name}" if name.startswith("$") else name
                yield f"{name} is at {maths(temperature)}, and stores no heat"
            elif own.obeys is Law.POTENTIAL_SOURCE:
                yield f"the temperature of {name} is the input {maths(temperature)}"
        paths = [
            f"{maths(each.symbol)} between {listed(map(self.place, each.ends))}"
            for each in network.obeying(Law.RESISTANCE)
        ]
        if paths:
            yield f"heat passes through thermal {plural(paths, 'resistance')} {serial(paths)}"
        yield from self.feeds("heat")

    def signs(self) -> Iterator[str]:
        yield from self.named_flows()
        yield "each body has one temperature throughout, and no heat takes any other path"

    def scene(self, alt: str) -> Scene:
        return heat_schematic(self.network, alt)

    def approach(self, values: Values) -> str:
        return "Each body is one lump, so the model has one equation of first order for each."

    def rest_mistakes(self, rest: Mapping[str, Expr], off: Collection[str]) -> Iterator[WrongRest]:
        ambient = {Symbol(n): 0 for n in self.model.inputs if self.model.variables[n].ambient}
        rises = {name: each.xreplace(ambient) for name, each in rest.items()}
        if all(rises.values()):
            say = "This is the rise above the surroundings, not the temperature."
            yield WrongRest("rise", say, "What is the temperature with no heating?", rises)


def _subject(written: NetworkFile, sampler: Sampler) -> HeatSubject:
    """Temperatures are shown in the scale of the first that the file gives."""
    measures = (each.measure for each in sampler.parameters.values())
    scales = (each.text for each in measures if each.in_si.text == "K")
    return HeatSubject(written.system, next(scales, "degC"))


DOMAIN = Domain(
    HeatNetwork,
    build=lambda elements, written: HeatNetwork(elements, written.keep),
    subject=_subject,
    elements=THERMAL,
    File=NetworkFile,
)
