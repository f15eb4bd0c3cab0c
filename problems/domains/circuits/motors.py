"""A circuit and the mechanism that it drives, as the asks see them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from sympy import Expr, Symbol

from dashpot.documents.scene import Scene
from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.networks.circuits.schematic import circuit_schematic
from dashpot.dynamics.equations import equations
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Store
from dashpot.dynamics.series_parallel import Connection
from dashpot.dynamics.symbols import canonical
from dashpot.networks.elements import Motor
from dashpot.networks.graph import Branch
from dashpot.networks.motor_mistakes import motor_mistakes
from dashpot.networks.motors import Drive
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.domains import mechanical
from dashpot.problems.domains.circuits import subject as circuits
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.words import maths, plural

LESSON = {
    "topic": "electromechanical systems",
    "approach": "Write Kirchhoff's laws for the circuit and Newton's for the mechanism. The motor "
    "joins the two.",
    "relation": r"\tau = K\,i, \qquad v = K\,\omega",
    "why": "One constant gives both the torque and the back emf, since the electrical power $v i$ "
    "becomes the mechanical power $\\tau\\omega$.",
    "pitfall": "The back emf depends on the motor's own speed, and opposes the current.",
}
WORDS = replace(
    circuits.WORDS,
    equation="governing equation",
    equations="governing equations",
    storage="leading coefficient",
    passive="These elements",
    at_rest="in the steady state",
    from_zero="from rest, with no stored energy",
    still="In the steady state every rate is zero",
    predicted="every voltage, current, force and speed",
    stores=f"{circuits.WORDS.stores} {mechanical.WORDS.stores}",
    axes={**circuits.WORDS.axes, **mechanical.WORDS.axes},
    lessons={**circuits.WORDS.lessons, "balance laws": LESSON},
)


class DriveSubject(circuits.CircuitSubject):
    system: Drive
    words = WORDS

    def __init__(self, system: Drive, mechanism: Subject, is_drawn: bool = True) -> None:
        super().__init__(system, is_drawn)
        self.mechanism, self.typical = mechanism, mechanism.typical

    def _is_electrical(self, element: str) -> bool:
        return element in self.branches or element in self.network.potentials

    def name(self, element: str) -> str:
        return (super().name if self._is_electrical(element) else self.mechanism.name)(element)

    def plain_name(self, element: str) -> str:
        is_own = self._is_electrical(element)
        return super().plain_name(element) if is_own else self.mechanism.plain_name(element)

    def store_name(self, store: Store) -> str:
        is_own = self._is_electrical(store.element)
        return super().store_name(store) if is_own else self.mechanism.store_name(store)

    def meanings(self) -> Mapping[str, str]:
        return {**super().meanings(), **self.mechanism.meanings()}

    def needed_values(self) -> Iterable[str]:
        unused = {*self.mechanism.model.constants} - {*self.mechanism.needed_values()}
        return (name for name in self.model.constants if name not in unused)

    def clauses(self) -> Iterator[str]:
        yield from super().clauses()
        for name, motor in self.system.motors.items():
            effort, speed = "force" if name in self.system.coils else "torque", "its own speed"
            constant, current = maths(motor.symbol), "the current that enters its $+$ terminal"
            if not self.is_drawn:
                current, speed = f"its current {self.way(motor)}", f"{speed}, in the same sense"
            assert isinstance(motor.element, Motor)
            body = self.mechanism.name(canonical(motor.element.on.partition(".")[0].strip()))
            force = f"the {effort} {maths(self.system.efforts[name])}, which is {constant} times"
            yield f"{self.called(motor)} drives {body} with {force} {current}"
            yield f"its back emf is {constant} times {speed}"

    def kind(self, branch: Branch) -> str:
        return "voice coil" if branch.name in self.system.coils else super().kind(branch)

    def description(self) -> Blocks:
        return (*super().description(), *self.mechanism.description())

    def conventions(self, asked: Collection[str]) -> Blocks:
        return (*super().conventions(asked), *self.mechanism.conventions(asked))

    def scene(self, alt: str) -> Scene:
        (figure,) = self.mechanism.figure(())
        drawn = figure.pictures[0] if isinstance(figure, Figure) else None
        assert isinstance(drawn, Scene)
        coils, efforts = self.system.coils, self.system.efforts
        return circuit_schematic(self.network, f"{alt} {drawn.alt}", drawn, coils, efforts)

    def approach(self, values: Values) -> str:
        return "The circuit and the mechanism each have their own laws."

    def connections(self) -> Iterator[Connection]:
        # The two have nodes of their own, whatever their names.
        apart = (replace(c, ends=(f"{c.ends[0]} ", f"{c.ends[1]} ")) for c in super().connections())
        return chain(apart, self.mechanism.connections())

    def transfer_steps(self, cause: str, effect: Expr) -> Iterable[Step]:
        return ()

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        drive, write = self.system, self.write
        yield from self.derivation_of.steps(boxed=False)
        yield from self.mechanism.derivation(False, asked)
        forces = {
            str(drive.efforts[n]): sum_of(map(write.term, drive.forces[n])) for n in drive.motors
        }
        prose = "Its torque or force is its constant times its current."
        yield plural(forces, "The motor"), prose, [Equations(named_lines(forces))]
        lines = Equations(write.equation_lines(equations(self.model).balances), boxed)
        yield "Together", "Put this into the equations of the mechanism.", [lines]

    def wrong_models(self) -> Iterator[WrongModel]:
        yield from motor_mistakes(self.system)
        yield from super().wrong_models()
        for each in self.mechanism.mistakes:
            yield replace(each, model=self.system.coupled(each.model))

    @property
    def removable(self) -> Collection[str]:
        return [
            n for n in self.mechanism.removable if Symbol(n) not in self.system.efforts.values()
        ]

    def changed(self, hold: Sequence[str], drive: Sequence[str], zero: Sequence[str]) -> Subject:
        mechanism = self.mechanism.changed(hold, drive, zero)
        return DriveSubject(self.system.with_mechanism(mechanism.system), mechanism, self.is_drawn)

    def differences(self, described: "DriveSubject") -> Iterable[str]:
        return self.mechanism.differences(described.mechanism)
