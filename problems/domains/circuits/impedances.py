"""A transfer function by impedances: a divider, an amplifier's gain, or the node equations."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from sympy import Expr, Mul, Pow, S, Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.series_parallel import Group, reduced
from dashpot.dynamics.symbols import LAPLACE
from dashpot.dynamics.transfer import is_same_ratio, transfer_ratio
from dashpot.errors import InputError
from dashpot.networks.elements import CurrentSource, Law, VoltageSource
from dashpot.networks.graph import GROUND, Branch, reached
from dashpot.networks.system import SOURCES, Circuit
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import listed, maths, name_latex

LAWS = "From rest, a resistor has the impedance $R$, an inductor $Ls$, and a capacitor $1/(Cs)$."


def impedance_steps(circuit: Circuit, write: Writer, cause: str, effect: Expr) -> list[Step]:
    """The steps up to the answer, or none if impedances are not the usual way to this output."""
    sources = [each for each in circuit.network.obeying(*SOURCES) if each.symbol == cause]
    wanted = _ends_of(str(effect), circuit)
    if len(sources) != 1 or wanted is None:
        return []
    route = _Route(circuit, write, sources[0], wanted)
    ratio = transfer_ratio(circuit.model, effect, cause)
    for title, prose, formula in route.rules():
        for signed in (formula, -formula):
            if is_same_ratio(signed.xreplace(route.values), ratio):  # the rule applies
                rule = Equations((f"G(s) = {write.latex(signed)}",))
                return [route.impedances(), (title, prose, [rule])]
    return list(route.node_equations())


def impedance_mistakes(
    circuit: Circuit, cause: str, effect: Expr
) -> Iterator[tuple[str, Expr, str, str]]:
    """The id, the transfer function, the explanation and a hint of each slip with impedances."""
    network, hint = circuit.network, "Write down the impedance of each element."
    for law, say in (
        (Law.CAPACITY, "The impedance of a capacitor is 1/(C s), not C s."),
        (Law.INERTANCE, "The impedance of an inductor is L s, not 1/(L s)."),
    ):
        if values := [Symbol(each.symbol) for each in network.obeying(law)]:
            ratio = transfer_ratio(circuit.model, effect, cause)
            wrong = ratio.xreplace({each: 1 / (each * LAPLACE**2) for each in values})
            yield f"impedance:{law.name.lower()}", wrong, say, hint
    for idle in (each for each in network.obeying(*SOURCES) if each.symbol != cause):
        is_voltage = idle.obeys is Law.POTENTIAL_SOURCE
        other = (CurrentSource if is_voltage else VoltageSource)(idle.name, idle.ends)
        elements = [other if each is idle else each.element for each in network.branches]
        ways = ("a short", "an open") if is_voltage else ("an open", "a short")
        say = f"At zero, the source {idle.symbol} is {ways[0]} circuit, not {ways[1]} one."
        with suppress(InputError):
            wrong = transfer_ratio(Circuit([*elements, *network.opamps]).model, effect, cause)
            yield f"idle-source:{idle.name}", wrong, say, "What does a source that is off do?"


def _ends_of(name: str, circuit: Circuit) -> tuple[str, ...] | None:
    """The nodes between which this voltage is; none for a current, and None for anything else."""
    network = circuit.network
    if node := next((node for node, each in network.potentials.items() if each == name), ""):
        return node, GROUND
    if branch := next((each for each in network.branches if each.across == name), None):
        return branch.ends
    return () if any(each.through == name for each in network.branches) else None


@dataclass
class _Route:
    """The circuit with its idle sources off, and its impedances joined into as few as can be."""

    circuit: Circuit
    write: Writer
    source: Branch
    wanted: tuple[str, ...]

    def __post_init__(self) -> None:
        network = self.circuit.network
        self.idle = [each for each in network.obeying(*SOURCES) if each is not self.source]
        shorts = [each.ends for each in self.idle if each.obeys is Law.POTENTIAL_SOURCE]
        self.node = {
            other: node for node in (*network.potentials, GROUND) for other in reached(node, shorts)
        }
        pins = (node for each in network.opamps for node in each.pins)
        terminals = {self.node[each] for each in (*self.source.ends, *self.wanted, *pins)}
        passive = network.obeying(Law.RESISTANCE, Law.CAPACITY, Law.INERTANCE)
        self.own = {each.name: _impedance(each) for each in passive}
        joined = (Group((self.node[b.ends[0]], self.node[b.ends[1]]), b.name) for b in passive)
        groups = reduced((g for g in joined if g.ends[0] != g.ends[1]), terminals)
        letter = "Z" if not any(n.startswith("Z") for n in self.circuit.model.constants) else "Zed"
        self.groups = {Symbol(f"{letter}_{n}"): each for n, each in enumerate(groups, 1)}
        self.values: Mapping[Symbol, Expr] = {
            name: each.value(self.own, adds_in_series=True) for name, each in self.groups.items()
        }

    def impedances(self) -> Step:
        prose = LAWS
        for each in self.idle:
            off = "a short circuit" if each.obeys is Law.POTENTIAL_SOURCE else "an open circuit"
            prose += f" At zero, the source {maths(each.symbol)} is {off}."
        if any(each.members for each in self.groups.values()):
            prose += " Impedances add in series, and their reciprocals add in parallel."
        lines = (
            " = ".join(dict.fromkeys([self._joined(each), self.write.latex(self.values[name])]))
            for name, each in self.groups.items()
        )
        named = (
            f"{name_latex(z.name)} &= {line}" for z, line in zip(self.groups, lines, strict=True)
        )
        return "Impedances", prose, [Equations(tuple(named))]

    def _joined(self, group: Group) -> str:
        if group.name:
            return self.write.latex(self.own[group.name])
        parts = (
            f"\\left({self._joined(g)}\\right)" if g.members else self._joined(g)
            for g in group.members
        )
        return (" + " if group.in_series else " \\parallel ").join(parts)

    def rules(self) -> Iterator[tuple[str, str, Expr]]:
        names, opamps = list(self.groups), self.circuit.network.opamps
        if len(names) == 1 and not opamps:
            prose = "The source sees one impedance, which is its voltage over its current."
            yield from (("Ohm's law", prose, Pow(names[0], power)) for power in (1, -1))
        for first, second in (names, names[::-1]) if len(names) == 2 else ():
            if not opamps:
                prose = "The two carry one current, so they share the voltage in proportion."
                yield "Voltage divider", prose, Mul(second, 1 / (first + second))
                continue
            prose = "The op-amp holds its two inputs at one voltage, and they draw no current. So "
            prose += f"{maths(first)} and {maths(second)} carry one current."
            yield "Inverting amplifier", prose, second / first
            yield "Non-inverting amplifier", prose, 1 + second / first

    def node_equations(self) -> Iterator[Step]:
        network, source = self.circuit.network, self.source
        first, second = (self.node[each] for each in source.ends)
        is_held = source.obeys is Law.POTENTIAL_SOURCE
        if not self.wanted or (is_held and GROUND not in (first, second)):
            return
        given = _capital(source.symbol)
        at = {node: _capital(name) for node, name in network.potentials.items()} | {GROUND: S.Zero}
        if is_held:
            at |= {first: given} if second == GROUND else {second: -given}
        latex = self.write.latex
        inputs = ((self.node[each.minus], self.node[each.plus]) for each in network.opamps)
        lines = [f"{latex(at[minus])} &= {latex(at[plus])}" for minus, plus in inputs]
        fixed = {
            GROUND,
            *(self.node[each.out] for each in network.opamps),
            *[first, second] * is_held,
        }
        nodes = dict.fromkeys(n for g in self.groups.values() for n in g.ends if n not in fixed)
        for node in nodes:
            far = {z: g.ends[g.ends[0] == node] for z, g in self.groups.items() if node in g.ends}
            flows = (f"\\frac{{{latex(at[node] - at[far[z]])}}}{{{latex(z)}}}" for z in far)
            fed = S.Zero if is_held else given * ((node == second) - (node == first))
            lines.append(f"{' + '.join(flows)} &= {self.write.latex(fed)}")
        if nodes:
            yield self.impedances()
            prose = (
                f"Balance the currents at {listed(maths(at[node]) for node in nodes)}. A capital "
            )
            prose += "is the transform of a voltage or a current."
            prose += " The inputs of an op-amp are at one voltage." * bool(network.opamps)
            yield "Node equations", prose, [Equations(tuple(lines))]


def _impedance(branch: Branch) -> Expr:
    value = Symbol(branch.symbol)
    return {Law.INERTANCE: value * LAPLACE, Law.CAPACITY: 1 / (value * LAPLACE)}.get(
        branch.obeys, value
    )


def _capital(name: str) -> Expr:
    return Symbol(name[0].upper() + name[1:])
