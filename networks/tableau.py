"""Solves a network for every potential and flow, in the variables that its equations keep.

The network's equations are taken one at a time, and each is solved for an unknown. One that has no
unknown left in it is a governing equation: the law of an independent store, or the balance of a
node whose potential is kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sympy import Symbol

from dashpot.dynamics.algebra import Field, Form, combined, differentiated, solve, substituted
from dashpot.errors import InputError, suggest
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch, Network

STORES = (Law.CAPACITY, Law.INERTANCE)
MOST_TERMS = 150  # in the formula of one potential or flow


@dataclass
class Elimination:
    unknowns: Sequence[str]
    solved: dict[str, Form] = field(default_factory=dict)

    def add(self, row: Form) -> bool:
        """Solves one more equation, and says whether it had an unknown to solve for."""
        step, _ = solve([substituted(row, self.solved)], self.unknowns)
        self.solved = {name: substituted(form, step) for name, form in self.solved.items()} | step
        sizes = (
            (len(r.numerator) + len(r.denominator) for r in f.values())
            for f in self.solved.values()
        )
        if max(map(sum, sizes), default=0) > MOST_TERMS:
            cause = "the equations in symbols would run to hundreds of terms"
            cure = "Join fewer resistances with no store between them, or let some share a symbol."
            raise InputError("system", cause, cure)
        return bool(step)


class Tableau:
    """A network, solved. `speeds` gives that of each motor, in the mechanism's coordinates."""

    def __init__(
        self, network: Network, field: Field, keep: Sequence[str], speeds: Mapping[str, Form]
    ) -> None:
        self.network, self.field, self.speeds = network, field, speeds
        self.stores = network.obeying(*STORES)
        self.nonlinear = {_flow(each): each for each in network.branches if each.law is not None}
        self.kept = self._chosen(keep)
        self._elimination = solution = Elimination(self._unknowns)
        for row in self._ideal_rows:
            solution.add(row)
        for name in self.kept:
            if not solution.add(self._naming(name)):
                cause = f"{name} is fixed by the inputs, or by another variable that is kept"
                raise InputError("keep", cause, "Leave it out.")
        nodes = sorted(network.potentials, key=lambda node: network.potentials[node] in self.kept)
        self.balanced = [node for node in nodes if not solution.add(self._inflow(node))]
        self._check_laws()
        laws = [(each, self._store_law(each)) for each in self.stores[::-1]]
        self.independent = [each for each, law in laws if not solution.add(law)][::-1]
        is_solved = len(solution.solved) == len(self._unknowns)
        if not is_solved or len(self.balanced) + len(self.independent) != len(self.kept):
            raise self.ill_posed()

    def solved(self, form: Form) -> Form:
        """A form in the kept variables, the inputs, their rates, and the nonlinear flows."""
        return substituted(form, self._elimination.solved)

    def potential(self, node: str) -> Form:
        return {} if node == GROUND else {f"at {node}": self.field.one}

    def across(self, branch: Branch) -> Form:
        return self._difference(*map(self.potential, branch.ends))

    def through(self, branch: Branch) -> Form:
        if branch.obeys is Law.RESISTANCE and branch.law is None:
            return combined([(self.field.ratio(1 / Symbol(branch.symbol)), self.across(branch))])
        return {branch.symbol if branch.obeys is Law.FLOW_SOURCE else _flow(branch): self.field.one}

    def level(self, store: Branch) -> Form:
        return self.across(store) if store.obeys is Law.CAPACITY else self.through(store)

    def intake(self, store: Branch) -> Form:
        """What equals a store's coefficient times the rate of its level."""
        return self.through(store) if store.obeys is Law.CAPACITY else self.across(store)

    def stored(self, store: Branch) -> Form:
        rate = differentiated(self.solved(self.level(store)))
        return combined([(self.field.ratio(Symbol(store.symbol)), rate)])

    @cached_property
    def named(self) -> list[tuple[str, str, Form]]:
        """Each name, with its place and what it stands for. One name may be listed twice."""
        found = [
            (name, f"system.{each.name}", of(each))
            for each in self.network.branches
            for name, of in ((each.across, self.across), (each.through, self.through))
        ]
        for node, name in self.network.potentials.items():
            owner = next((each.name for each in self.network.at(node)), "")
            found.append((name, f"system.{owner}".rstrip("."), self.potential(node)))
        return [each for each in found if each[0]]

    @cached_property
    def _unknowns(self) -> list[str]:
        others = self.network.obeying(*STORES, Law.POTENTIAL_SOURCE, Law.TRANSDUCER)
        outputs = (f"out of {each.name}" for each in self.network.opamps)
        return [*outputs, *map(_flow, others), *(f"at {node}" for node in self.network.potentials)]

    @cached_property
    def _ideal_rows(self) -> list[Form]:
        """What the sources of potential, the motors and the op-amps hold fixed."""
        field, rows = self.field, []
        for each in self.network.obeying(Law.POTENTIAL_SOURCE):
            rows.append(self._difference(self.across(each), {each.symbol: field.one}))
        for each in self.network.obeying(Law.TRANSDUCER):
            emf = combined([(field.ratio(Symbol(each.symbol)), self.speeds[each.name])])
            rows.append(self._difference(self.across(each), emf))
        inputs = (map(self.potential, (each.plus, each.minus)) for each in self.network.opamps)
        return [*rows, *(self._difference(*pair) for pair in inputs)]

    def _inflow(self, node: str) -> Form:
        one = self.field.one
        flows = [
            (one if b.ends[1] == node else -one, self.through(b)) for b in self.network.at(node)
        ]
        feeding = (each for each in self.network.opamps if each.out == node)
        return combined([*flows, *((one, {f"out of {each.name}": one}) for each in feeding)])

    def _store_law(self, store: Branch) -> Form:
        return self._difference(self.stored(store), self.intake(store))

    def _naming(self, name: str) -> Form:
        form = next(form for each, _, form in self.named if each == name)
        return self._difference(form, {name: self.field.one})

    def _difference(self, first: Form, second: Form) -> Form:
        return combined([(self.field.one, first), (-self.field.one, second)])

    def _chosen(self, keep: Sequence[str]) -> list[str]:
        """The author's variables, then a level for each store that those do not determine."""
        names = [name for name, _, _ in self.named]
        for name in keep:
            if name not in names:
                raise InputError(
                    "keep", f"there is no variable named {name!r}", suggest(name, names)
                )
        # Ranks are the same for almost all values, and numbers are quick.
        trial, sampled = Elimination([*self._unknowns, *self.nonlinear]), self.field.sampled
        if not all(trial.add(sampled(row)) for row in self._ideal_rows):
            raise self.ill_posed()
        unbalanced = Elimination(trial.unknowns, trial.solved)
        for node in self.network.potentials:
            trial.add(sampled(self._inflow(node)))

        def independent(names: Sequence[str], of: Elimination) -> Iterator[str]:
            return (name for name in names if of.add(sampled(self._naming(name))))

        list(independent(keep, trial))
        levels = [each.level for each in self.stores]
        kept = list(dict.fromkeys([*keep, *independent(levels, trial)]))
        # A law cannot be undone in symbols, so what it needs is kept too.
        for each in self.nonlinear.values():
            for node in (node for node in each.ends if node != GROUND):
                across = substituted(sampled(self.across(each)), trial.solved)
                if not across.keys().isdisjoint(trial.unknowns):
                    kept += independent([self.network.potentials[node]], trial)
        if kept or self.speeds:
            return kept
        # Where nothing is stored, the equations are those of the nodes.
        if not (kept := list(independent([*self.network.potentials.values()], unbalanced))):
            cause = "the inputs fix every potential, so there is nothing to work out"
            raise InputError("system", cause, "Add an element in series with a source.")
        return kept

    def _check_laws(self) -> None:
        hidden = {*self._unknowns, *self.nonlinear}
        levels = (self.solved(self.level(each)) for each in self.stores)
        tangled = [name for level in levels for name in level if name in self.nonlinear]
        for name, each in self.nonlinear.items():
            if name in tangled or hidden & self.solved(self.across(each)).keys():
                cause = f"{each.name} is not linear, and what is across it depends on its own flow"
                cure = "Put a store at each of its ends, or name what is across it under `keep`."
                raise InputError(f"system.{each.name}", cause, cure)

    def ill_posed(self) -> InputError:
        names = ", ".join(each.name for each in self.network.opamps)
        if not names:
            return InputError("system", "the equations have no single solution", "Check the ends.")
        cause = f"with the inputs of {names} at one voltage, the circuit has no single solution"
        cure = "Check `plus`, `minus` and `out`, and put a resistor between a source and `minus`."
        return InputError(f"system.{self.network.opamps[0].name}", cause, cure)


def _flow(branch: Branch) -> str:
    return f"through {branch.name}"
