"""A solved network's balances, with one term for each element, as a person writes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.algebra import Form, Ratio, combined, restricted, solve
from dashpot.dynamics.model import ARGUMENT, Balance, Members, Role, Size, Term, positive_first
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch
from dashpot.networks.tableau import Tableau

Signed = list[tuple[int, Branch]]
ROLES = {
    Law.RESISTANCE: Role.DISSIPATION,
    Law.POTENTIAL_SOURCE: Role.SOURCE,
    Law.FLOW_SOURCE: Role.SOURCE,
}


@dataclass(frozen=True)
class Kirchhoff:
    """One use of a balance law: a store's intake, or zero, is a sum over other branches."""

    name: str  # of the store, or of the node
    store: Branch | None
    of_flows: bool  # a sum of flows into a node; or else of potentials round a loop
    sum: Signed


@dataclass(frozen=True, eq=False)
class Assembly:
    tableau: Tableau

    @cached_property
    def laws(self) -> list[Kirchhoff]:
        tableau, found = self.tableau, []
        for store in tableau.independent:
            of_flows = store.obeys is Law.CAPACITY
            sums = self._cuts if of_flows else self.loops
            found.append(Kirchhoff(store.name, store, of_flows, sums.get(store.name, [(1, store)])))
        return found + [
            Kirchhoff(node, None, True, self.inflows(node)) for node in tableau.balanced
        ]

    def inflows(self, node: str) -> Signed:
        flows = [
            (1 if each.ends[1] == node else -1, each) for each in self.tableau.network.at(node)
        ]
        return sorted(flows, key=lambda each: -each[0])

    def share(self, branch: Branch, of_flows: bool) -> Form:
        tableau = self.tableau
        return tableau.solved(tableau.through(branch) if of_flows else tableau.across(branch))

    def balances(self, units: tuple[str, str]) -> tuple[Balance, ...]:
        """One for each kept variable. `units` are those of a potential and of a flow."""
        sides = [self._sides(law) for law in self.laws]
        coordinates = self._coordinates([storage for storage, _ in sides])
        return tuple(
            Balance(law.name, coordinate, storage, terms, units[law.of_flows])
            for law, coordinate, (storage, terms) in zip(self.laws, coordinates, sides, strict=True)
        )

    def terms(self, element: str, role: Role, form: Form, sign: int = 1) -> Iterator[Term]:
        """A form as terms: its linear part with the common factor drawn out, then each law."""
        field, nonlinear = self.tableau.field, self.tableau.nonlinear
        if linear := {name: factor for name, factor in form.items() if name not in nonlinear}:
            common = reduce(_common_factor, linear.values())
            way, members = positive_first(self.members({n: f / common for n, f in linear.items()}))
            size = Size(field.expr(common), members)
            if size.coefficient.could_extract_minus_sign():
                way, size = -way, Size(-size.coefficient, members)
            is_input = role is Role.SOURCE and size.expr.is_Symbol
            yield Term(element, role, sign * way, Size(size.expr) if is_input else size)
        for name in (name for name in form if name in nonlinear):
            branch, arm = nonlinear[name], field.expr(form[name])
            assert branch.law is not None
            way = -1 if arm.could_extract_minus_sign() else 1
            across = self.members(self.share(branch, of_flows=False))
            across = tuple(sorted(across, key=lambda each: each[0].could_extract_minus_sign()))
            coefficient, law = branch.law.as_independent(ARGUMENT, as_Add=False)
            size = Size(coefficient, across, law) if across else Size(branch.law.subs(ARGUMENT, 0))
            yield Term(branch.name, Role.DISSIPATION, sign * way, size, way * arm)

    def members(self, form: Form) -> Members:
        return tuple((self.tableau.field.expr(form[name]), Symbol(name)) for name in form)

    def formula(self, form: Form) -> Expr:
        linear = restricted(form, form.keys() - self.tableau.nonlinear.keys())
        laws = self.terms("", Role.COUPLING, restricted(form, self.tableau.nonlinear))
        return Add(self.tableau.field.sum(linear), *(each.expr for each in laws))

    def _sides(self, law: Kirchhoff) -> tuple[Members, tuple[Term, ...]]:
        """The rates of the kept variables go on the left, and all else on the right."""
        tableau = self.tableau
        shares = [(sign, each, self.share(each, law.of_flows)) for sign, each in law.sum]
        if law.store:
            shares.insert(0, (-1, law.store, tableau.stored(law.store)))
        rates = {
            n for *_, form in shares for n in form if order_of(n) and base_name(n) in tableau.kept
        }
        left = ((tableau.field.number(-sign), restricted(form, rates)) for sign, _, form in shares)
        way, storage = positive_first(self.members(combined(left)))
        terms = [
            term
            for sign, each, form in shares
            for rest in [{name: form[name] for name in form if name not in rates}]
            for term in self.terms(each.name, ROLES.get(each.obeys, Role.COUPLING), rest, sign)
        ]
        if storage and way < 0:
            terms = [Term(t.element, t.role, -t.sign, t.size, t.arm) for t in terms]
        return storage, tuple(sorted(terms, key=lambda term: -term.sign))

    def _coordinates(self, storages: Sequence[Members]) -> list[str]:
        """Gives each balance a kept variable: its own if it has one, or else one that it stores."""
        potentials, left = self.tableau.network.potentials, list(self.tableau.kept)
        own = [(law.store.level if law.store else potentials[law.name],) for law in self.laws]
        stored = [[base_name(each.name) for _, each in storage] for storage in storages]
        chosen: dict[int, str] = {}
        for wishes in (own, stored, [self.tableau.kept] * len(own)):
            for index, names in enumerate(wishes):
                if index not in chosen and (name := next((n for n in names if n in left), "")):
                    chosen[index] = left.pop(left.index(name))
        return [chosen[index] for index in range(len(own))]

    @cached_property
    def _cuts(self) -> dict[str, Signed]:
        """The flow of each branch of a tree, in those of the other branches."""
        tableau, number = self.tableau, self.tableau.field.number
        network = tableau.network
        fed = {each.out for each in network.opamps}
        nodes = (node for node in network.potentials if node not in {*fed, *tableau.balanced})
        rows = [{each.name: number(sign) for sign, each in self.inflows(node)} for node in nodes]
        sources = network.obeying(Law.POTENTIAL_SOURCE)
        tree = [*sources, *self._independent(Law.CAPACITY)]
        # A store's flow is best told by the resistances that touch it, so those stay outside.
        stored = {node for each in tree[len(sources) :] for node in each.ends} - {GROUND}
        others = network.obeying(Law.TRANSDUCER, Law.RESISTANCE)
        others.sort(key=lambda each: not stored.isdisjoint(each.ends))
        return self._sums(rows, [], [*tree, *others])

    @cached_property
    def loops(self) -> dict[str, Signed]:
        """What is across each branch outside a tree, in what is across those of the tree."""
        tableau, one = self.tableau, self.tableau.field.one
        network = tableau.network
        rows = [tableau.across(each) | {each.name: -one} for each in network.branches]
        for each in network.opamps:
            inputs = zip((one, -one), map(tableau.potential, (each.plus, each.minus)), strict=True)
            rows.append(combined(inputs))
        nodes = [name for node in network.potentials for name in tableau.potential(node)]
        links = [*network.obeying(Law.FLOW_SOURCE), *self._independent(Law.INERTANCE)]
        return self._sums(rows, nodes, [*links, *network.obeying(Law.RESISTANCE)[::-1]])

    def _independent(self, law: Law) -> list[Branch]:
        return [each for each in self.tableau.independent if each.obeys is law]

    def _sums(self, rows: list[Form], gone: list[str], first: list[Branch]) -> dict[str, Signed]:
        branches = {each.name: each for each in self.tableau.network.branches}
        solved, _ = solve(rows, [*gone, *dict.fromkeys([*(b.name for b in first), *branches])])
        sums = {}
        for name, form in solved.items():
            signs = {other: self.tableau.field.expr(form[other]) for other in form}
            if all(other in branches and abs(sign) is S.One for other, sign in signs.items()):
                signed = [
                    (int(signs[other]), branches[other]) for other in branches if other in form
                ]
                sums[name] = sorted(signed, key=lambda each: -each[0])
        return sums


def _common_factor(first: Ratio, second: Ratio) -> Ratio:
    below = first.denominator * second.denominator / first.denominator.gcd(second.denominator)
    return Ratio(first.numerator.gcd(second.numerator), below)
