"""The steps from a network to its equations, as a lecturer writes them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.algebra import Form
from dashpot.dynamics.model import ARGUMENT, Role
from dashpot.dynamics.symbols import rate
from dashpot.networks.assembly import Kirchhoff, Signed
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch, reached
from dashpot.networks.system import NetworkSystem
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import listed, listed_names, name_latex, plural


@dataclass(frozen=True)
class Phrases:
    """How one kind of network speaks of its laws."""

    figure: str  # "A circuit"
    ground: str
    letters: tuple[str, str]  # of a potential and of a flow
    node: str  # one that stores nothing
    balance: tuple[str, str]  # the title and the prose of the law for flows
    elements: str  # the prose before the elements' laws
    loop: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Derivation:
    system: NetworkSystem
    write: Writer
    phrases: Phrases
    name: Callable[[str], str]
    way: Callable[[Branch], str]

    def steps(self, boxed: bool) -> Iterator[Step]:
        """Ends with the network's own balances."""
        laws = self.system.assembly.laws
        yield from self._dependent()
        yield from self._opamps()
        for of_flows, (title, prose) in ((True, self.phrases.balance), (False, self.phrases.loop)):
            if used := [each for each in laws if each.of_flows == of_flows]:
                yield title, prose + self._senses(used), [Equations(tuple(map(self._law, used)))]
        yield from self._nodes()
        shares = {
            self._share(each, law.of_flows): self._formula(self._form(each, law.of_flows))
            for law in laws
            for _, each in law.sum
        }
        if lines := tuple(f"{name} &= {at}" for name, at in shares.items() if name != at):
            yield "Each element", self.phrases.elements, [Equations(lines)]
        if kept := self.system.tableau.kept:
            own = (each for each in self.system.model.balances if each.coordinate in kept)
            result = Equations(self.write.equation_lines(own), boxed)
            yield (
                plural(kept, "Equation"),
                f"Put these together, in {listed_names(kept)}.",
                [result],
            )
        yield from self._motors()

    def drop(self, branch: Branch) -> Expr:
        """What is across a branch: by its name, or else as a difference of potentials."""
        if branch.across:
            return Symbol(branch.across)
        potentials = self.system.network.potentials
        first, second = (S.Zero if at == GROUND else Symbol(potentials[at]) for at in branch.ends)
        return first - second

    def _dependent(self) -> Iterator[Step]:
        tableau = self.system.tableau
        tied = [each for each in tableau.stores if each not in tableau.independent]
        if lines := tuple(
            f"{name_latex(each.level)} &= {self._formula(tableau.solved(tableau.level(each)))}"
            for each in tied
            if each.level not in tableau.kept
        ):
            names = listed(self.name(each.name) for each in tied)
            prose = f"The connections fix what is stored in {names}, which therefore "
            prose += f"{plural(tied, 'adds', 'add')} no equation."
            yield "Independent stores", prose, [Equations(lines)]

    def _opamps(self) -> Iterator[Step]:
        network = self.system.network
        names = {node: name_latex(name) for node, name in network.potentials.items()} | {
            GROUND: "0"
        }
        if lines := tuple(f"{names[each.minus]} &= {names[each.plus]}" for each in network.opamps):
            prose = "With negative feedback, the two inputs of an ideal op-amp are at one voltage, "
            yield (
                plural(lines, "The op-amp"),
                f"{prose}and neither draws current.",
                [Equations(lines)],
            )

    def _motors(self) -> Iterator[Step]:
        """The current of each motor that no inductor carries."""
        assembly = self.system.assembly
        for motor in self.system.network.obeying(Law.TRANSDUCER):
            if (current := self._form(motor, True)).keys() <= {*self.system.tableau.kept}:
                continue
            lines = [f"{self._share(motor, False)} &= {self._formula(self._form(motor, False))}"]
            for each in self.system.network.obeying(Law.RESISTANCE):
                if any(other is motor for _, other in assembly.loops.get(each.name, ())):
                    total = self._sum(assembly.loops[each.name], lambda b: self._share(b, False))
                    lines.append(f"{self._share(each, False)} &= {total}")
            lines.append(f"{self._share(motor, True)} &= {self._formula(current)}")
            prose = f"No inductor carries the current of {self.name(motor.name)}, so it follows at "
            prose += "once from the back emf, the voltage law and Ohm's law."
            yield "The current", prose, [Equations(tuple(lines))]

    def _law(self, law: Kirchhoff) -> str:
        left = self._stored(law.store) if law.store else "0"
        return f"{left} &= {self._sum(law.sum, lambda each: self._share(each, law.of_flows))}"

    def _stored(self, store: Branch) -> str:
        return self.write.latex(Symbol(store.symbol) * rate(store.level))

    def _share(self, branch: Branch, of_flows: bool) -> str:
        """The name of a branch's flow, or of what is across it."""
        if branch.obeys is (Law.FLOW_SOURCE if of_flows else Law.POTENTIAL_SOURCE):
            return name_latex(branch.symbol)
        if branch.obeys is (Law.CAPACITY if of_flows else Law.INERTANCE):
            return self._stored(branch)
        if name := branch.through if of_flows else branch.across:
            return name_latex(name)
        return f"{self.phrases.letters[of_flows]}_{{{name_latex(branch.name)}}}"

    def _form(self, branch: Branch, of_flows: bool) -> Form:
        return self.system.assembly.share(branch, of_flows)

    def _formula(self, form: Form) -> str:
        terms = self.system.assembly.terms("", Role.COUPLING, form)
        return to_latex(sum_of(map(self.write.term, terms)))

    def _sum(self, signed: Signed, latex: Callable[[Branch], str]) -> str:
        pieces = (f"{'+' if sign > 0 else '-'} {latex(each)}" for sign, each in signed)
        return " ".join(pieces).removeprefix("+ ") or "0"

    def _nodes(self) -> Iterator[Step]:
        """The balances where resistances share a flow, and no store fixes the potential."""
        network, tableau = self.system.network, self.system.tableau
        fixing = network.obeying(Law.CAPACITY, Law.POTENTIAL_SOURCE, Law.TRANSDUCER)
        outputs = [each.out for each in network.opamps]
        joined = (reached(node, (each.ends for each in fixing)) for node in network.potentials)
        lines, nodes = [], []
        for group in dict.fromkeys(map(frozenset, joined)):
            inside = [node for node in network.potentials if node in group]
            flows = (each for node in inside for each in self.system.assembly.inflows(node))
            crossing = [(sign, each) for sign, each in flows if not {*each.ends} <= group]
            shared = sum(each.obeys is Law.RESISTANCE for _, each in crossing) > 1
            if shared and group.isdisjoint([GROUND, *outputs, *tableau.balanced]):
                lines.append(f"0 &= {self._sum(crossing, self._by_potentials)}")
                lines += [self._fixed(each) for each in fixing if {*each.ends} <= group]
                nodes += inside
        if not nodes:
            return
        where = listed(self.name(node) for node in nodes)
        prose = f"Nothing is stored at {where}, so all that flows in must flow out."
        if any(not {*each.ends}.isdisjoint(nodes) for each in fixing):
            prose = f"Balance the currents at {where}. Nodes that a capacitor or a source joins "
            prose += "count as one."
        yield plural(nodes, self.phrases.node).capitalize(), prose, [Equations(tuple(lines))]
        if solved := tuple(
            f"{name_latex(name)} &= {self._formula(tableau.solved(tableau.potential(node)))}"
            for node, name in network.potentials.items()
            if node in (*nodes, *outputs) and name not in tableau.kept
        ):
            prose = f"Solve for the {plural(solved, self.system.medium.potential)} there."
            yield "Solve", prose, [Equations(solved)]

    def _fixed(self, branch: Branch) -> str:
        drop = self.write.latex(self.drop(replace(branch, across="")))
        return f"{drop} &= {self._formula(self._form(branch, of_flows=False))}"

    def _senses(self, laws: list[Kirchhoff]) -> str:
        """Which way each name that the key brings in is positive, if the figure does not say."""
        new = {
            self._share(each, law.of_flows): self.way(each)
            for law in laws
            for _, each in law.sum
            if each.obeys is Law.RESISTANCE and not (each.through if law.of_flows else each.across)
        }
        if not (new and self.phrases.loop[0]):
            return ""
        return f" Take {listed(f'${name}$ {way}' for name, way in new.items())}."

    def _by_potentials(self, branch: Branch) -> str:
        if branch.obeys is not Law.RESISTANCE:
            return self._share(branch, of_flows=True)
        drop = self.drop(branch)
        if branch.law is not None:
            return f"\\left({self.write.latex(branch.law.xreplace({ARGUMENT: drop}))}\\right)"
        return f"\\frac{{{self.write.latex(drop)}}}{{{name_latex(branch.symbol)}}}"
