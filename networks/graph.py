"""A network as a graph: its nodes, and a branch for each element between two of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sympy import Expr

from dashpot.networks.elements import Element, Law, Opamp

GROUND = "ground"  # the node at zero: also the drain of tanks, and the datum of temperatures


@dataclass(frozen=True)
class Branch:
    """An element with its ends resolved to nodes, and its names in their standard spelling.

    A body, a tank, the surroundings and a reservoir each run from their own node, which has their
    name, to GROUND. A heater and an inflow run from GROUND to what they feed.
    """

    name: str
    element: Element
    ends: tuple[str, str]
    symbol: str  # of its value; a source's is the input
    across: str = ""  # the name of the first end's potential less the second's, if it has one
    through: str = ""  # that of the flow inside it from the first end to the second
    law: Expr | None = None  # of a resistance that is not linear: its flow, in ARGUMENT

    @property
    def kind(self) -> str:
        return self.element.kind

    @property
    def obeys(self) -> Law:
        return self.element.obeys

    @property
    def level(self) -> str:
        """Of a store: the name of the variable that tells its energy."""
        return self.across if self.obeys is Law.CAPACITY else self.through


@dataclass(frozen=True)
class Network:
    """The graph of a circuit, of heat flow or of tanks."""

    potentials: Mapping[str, str] = field(hash=False)  # of each node but GROUND: {"o": "v_o"}
    branches: tuple[Branch, ...]  # as the author lists them
    opamps: tuple[Opamp, ...] = ()

    def obeying(self, *laws: Law) -> list[Branch]:
        return [each for each in self.branches if each.obeys in laws]

    def at(self, node: str) -> list[Branch]:
        return [each for each in self.branches if node in each.ends]


def reached(start: str, edges: Iterable[tuple[str, str]]) -> dict[str, int]:
    """The nodes that these edges join to `start`, nearest first, each with the last edge to it."""
    edges, found = list(edges), {start: -1}
    waiting = [start]
    for node in waiting:
        for index, ends in enumerate(edges):
            if node in ends and (other := ends[ends[0] == node]) not in found:
                found[other] = index
                waiting.append(other)
    return found
