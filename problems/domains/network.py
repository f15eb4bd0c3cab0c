"""What circuits, heat and liquids share as subjects: their names, their mistakes, their writing."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from pydantic import Field
from sympy import Expr, Symbol

from dashpot.documents.scene import Scene
from dashpot.documents.tree import Figure, Paragraph
from dashpot.dynamics.mistakes import WrongModel, distinguishable, of_laws
from dashpot.dynamics.model import ARGUMENT
from dashpot.dynamics.series_parallel import Connection
from dashpot.dynamics.transfer import transfer_ratio
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch
from dashpot.networks.mistakes import called, mistakes
from dashpot.networks.system import NetworkSystem
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES, solved
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.domains.network_steps import Derivation, Phrases
from dashpot.problems.domains.network_writing import NetworkWriter
from dashpot.problems.files.description import ModelledProblem, Words
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import (
    briefly,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    sentence,
)

PASSIVE = (Law.RESISTANCE, Law.CAPACITY, Law.INERTANCE)
OF_TRANSFER = ("no-loading", "no-back-emf", "ratio-not-squared")
LESSONS = {
    "transient response": {
        "why": "A response is a part that follows the input, plus free responses that each change "
        "in the input sets off.",
    },
    "poles and free motion": {
        "topic": "poles and the free response",
        "approach": "With no input, a response $e^{st}$ exists only where a determinant vanishes.",
        "relation": r"\det(sI - A) = 0",
        "why": "Every free response is a sum of terms $e^{st}$, one for each pole: its real part "
        "is a rate of decay, and its imaginary part a frequency.",
    },
}


class NetworkFile(ModelledProblem):
    keep: Words = Field((), description="The variables in which the equations are written.")


class NetworkSubject(Subject):
    """Each kind of network adds its words, its `clauses`, its `signs` and its `scene`."""

    system: NetworkSystem
    phrases: ClassVar[Phrases]

    def __init__(self, system: NetworkSystem) -> None:
        super().__init__(system)
        self.network = system.network
        self.branches = {each.name: each for each in self.network.branches}

    @cached_property
    def write(self) -> Writer:
        return NetworkWriter(self.model)

    def clauses(self) -> Iterable[str]:
        raise NotImplementedError

    def signs(self) -> Iterable[str]:
        raise NotImplementedError

    def scene(self, alt: str) -> Scene:
        raise NotImplementedError

    def description(self) -> Blocks:
        return (Paragraph(" ".join(map(sentence, self.clauses()))),)

    def conventions(self, asked: Collection[str]) -> Blocks:
        return (Paragraph(" ".join(map(sentence, (*self.signs(), *self.laws())))),)

    def figure(self, asked: Collection[str]) -> Blocks:
        return (Figure((self.scene(f"{self.phrases.figure}. {' '.join(self.listing())}"),)),)

    def listing(self) -> Iterator[str]:
        """The figure in plain words."""
        for each in self.network.branches:
            first, second = (self.phrases.ground if at == GROUND else at for at in each.ends)
            if each.name == first:
                yield sentence(f"{called(each)} is at {self.network.potentials[first]}")
            elif hasattr(each.element, "ends"):
                yield sentence(f"{called(each)} runs from {first} to {second}")
            else:
                yield sentence(f"{called(each)} feeds {second}")

    def stores(self, kind: tuple[str, str], noun: tuple[str, str], state: str) -> Iterator[str]:
        """Such as "tanks of areas $A_1$ and $A_2$ are filled to the levels $h_1$ and $h_2$"."""
        stores = self.network.obeying(Law.CAPACITY)
        together = [each for each in stores if each.symbol == each.name]
        for group in filter(None, [together, *([each] for each in stores if each not in together)]):
            which = (
                plural(group, f"a {kind[0]}", kind[1])
                if group is together
                else self.called(group[0])
            )
            sizes = f"of {plural(group, *noun)} {listed_names(each.symbol for each in group)}"
            levels = f"{plural(group, state)} {listed_names(each.across for each in group)}"
            yield f"{which} {sizes} {plural(group, 'is', 'are')} {levels}"

    def feeds(self, what: str) -> Iterator[str]:
        for each in self.network.obeying(Law.FLOW_SOURCE):
            rate = f"${name_latex(each.symbol)}(t)$"
            yield f"{what} enters {self.place(each.ends[1])} at the rate {rate}"

    def named_flows(self) -> Iterator[str]:
        """The meaning of each name that the author gave to what is across or through a path."""
        for each in self.network.obeying(Law.RESISTANCE):
            if each.through:
                yield f"{maths(each.through)} is {self._flow(each)}"
            if each.across:
                fall = f"the fall in {self.system.medium.potential} {self.way(each)}"
                yield f"{maths(each.across)} is {fall}"

    def laws(self) -> Iterator[str]:
        for each in self.network.branches:
            if each.law is not None:
                law = each.law.xreplace({ARGUMENT: self.derivation_of.drop(each)})
                yield f"{self._flow(each)}, is ${self.write.latex(law)}$"

    def _flow(self, branch: Branch) -> str:
        return f"the {self.system.medium.flow} through {self.called(branch)}, {self.way(branch)}"

    def way(self, branch: Branch) -> str:
        first, second = map(self.place, branch.ends)
        return f"from {first} to {second}"

    def place(self, node: str) -> str:
        return self.phrases.ground if node == GROUND else self.name(node)

    def kind(self, branch: Branch) -> str:
        return branch.element.called

    def called(self, branch: Branch) -> str:
        name = briefly(branch.name)
        return f"{self.kind(branch)} {name}" if name.startswith("$") else name

    def all_called(self, branches: Iterable[Branch]) -> list[str]:
        """The elements by their kinds: "resistors $R_1$ and $R_2$", "capacitor $C$"."""
        kinds: dict[str, list[str]] = {}
        for each in branches:
            kinds.setdefault(self.kind(each), []).append(briefly(each.name))
        return [f"{plural(names, kind)} {listed(names)}" for kind, names in kinds.items()]

    def plain_name(self, element: str) -> str:
        return called(self.branches[element]) if element in self.branches else element

    def meanings(self) -> Mapping[str, str]:
        found = dict(super().meanings())
        for each in self.network.branches:
            if each.symbol != each.name:
                found[each.symbol] += f" of {briefly(each.name)}" * (each.name in each.ends)
        return found

    def connections(self) -> Iterator[Connection]:
        for each in self.network.branches:
            kind = each.element.noun if each.obeys in PASSIVE and each.law is None else ""
            adds = each.obeys is not Law.CAPACITY
            yield Connection(each.name, each.ends, kind, Symbol(each.symbol), adds)
        for opamp in self.network.opamps:
            yield from (Connection(opamp.name, (opamp.out, n)) for n in (opamp.plus, opamp.minus))
            yield Connection(opamp.name, (opamp.out, GROUND))

    @cached_property
    def derivation_of(self) -> Derivation:
        return Derivation(self.system, self.write, self.phrases, self.name, self.way)

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        return self.derivation_of.steps(boxed)

    def transfer_mistakes(self, cause: str, effect: Expr) -> Iterator[tuple[str, Expr, str, str]]:
        """Those that are made in a transfer function itself, even after the right equations."""
        few = self.is_linear and len(self.model.coordinates) <= MOST_COORDINATES
        own = [each for each in self.mistakes if each.kind in OF_TRANSFER] if few else []
        for each, ratio in solved(own, lambda model: transfer_ratio(model, effect, cause)):
            yield each.id, ratio, each.say, each.hint

    def wrong_models(self) -> Iterable[WrongModel]:
        return mistakes(self.system, self.model)

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        found = (*of_laws(self.model, self.plain_name), *self.wrong_models())
        return tuple(distinguishable(self.model, found))
