"""The energy that each element stores or dissipates."""

from dataclasses import dataclass, replace

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.equations import equations, in_kept
from dashpot.dynamics.model import Members, Modelled, positive_first, total
from dashpot.dynamics.symbols import rate


@dataclass(frozen=True)
class Energy:
    """Half the coefficient times the members squared; or for a weight, times the height."""

    element: str
    kind: str  # inertia, spring, weight, damper or friction
    coefficient: Expr
    members: Members

    @property
    def expr(self) -> Expr:
        if self.kind == "weight":
            return self.coefficient * total(self.members)
        return S.Half * self.coefficient * total(self.members) ** 2


@dataclass(frozen=True)
class Energies:
    kinetic: tuple[Energy, ...]
    potential: tuple[Energy, ...]
    dissipation: tuple[Energy, ...]  # Rayleigh's function: half the power that is lost


def summed(terms: tuple[Energy, ...]) -> Expr:
    return Add(*(term.expr for term in terms))


def energies(system: Modelled, kept: bool = True) -> Energies:
    """Of the bodies that are not driven: in the kept coordinates, or else in each body's own."""
    model = system.model
    found: dict[tuple[str, str], Energy] = {}
    for balance in model.balances:
        name = balance.coordinate
        for inertia, _ in balance.inertia:
            found[name, "inertia"] = Energy(
                balance.body, "inertia", inertia, ((S.One, rate(name)),)
            )
        for term in balance.terms:
            members = term.size.stretch
            if term.kind == "weight":
                members = ((-term.sign * term.arm, Symbol(name)),)
            if members:
                energy = Energy(term.element, term.kind, term.size.coefficient, members)
                found.setdefault((term.element, term.kind), energy)
    terms = list(found.values())
    if kept:
        known = equations(model).known
        terms = [replace(each, members=in_kept(each.members, known, model.field)) for each in terms]
        terms = [
            each
            if each.kind == "weight"
            else replace(each, members=positive_first(each.members)[1])
            for each in terms
            if each.members
        ]

    def of(*kinds: str) -> tuple[Energy, ...]:
        return tuple(each for kind in kinds for each in terms if each.kind == kind)

    return Energies(of("inertia"), of("spring", "weight"), of("damper", "friction"))
