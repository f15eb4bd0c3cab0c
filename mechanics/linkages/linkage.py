"""A linkage, and all that follows from it: equations, forces, energies, rest and the model."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from sympy import Expr, S, Symbol

from dashpot.dynamics.model import Balance, Model, Role, Size, Store, Term, gathered, total
from dashpot.dynamics.symbols import rate
from dashpot.errors import InputError
from dashpot.mechanics.elements import KINDS
from dashpot.mechanics.linkages import lagrange, newton, rest
from dashpot.mechanics.linkages.contributions import Contributions, Results, summed
from dashpot.mechanics.linkages.kinematics import Kinematics
from dashpot.mechanics.linkages.members import Member
from dashpot.mechanics.quantities import FAULTS, GRAVITY

ROLES = dict.fromkeys(("inertia", "spin", "rate"), Role.STORAGE) | {"weight": Role.BIAS}


class Linkage(Kinematics):
    """Open chains of bodies in a vertical plane. Every spring is relaxed where all is zero.

    `axes` are the directions of x and y, along which the forces in the pins are resolved.
    """

    @cached_property
    def equations(self) -> Results:
        """The equation of motion of each coordinate, as terms that add up to zero."""
        return {each.coordinate: newton.equation(self, each) for each in self.free}

    @cached_property
    def joint_forces(self) -> Results:
        """Each component of each joint's force, in the coordinates and their derivatives."""
        return {each.name: newton.joint_force(self, each) for each in self.reactions}

    @cached_property
    def equilibria(self) -> tuple[rest.Equilibrium, ...]:
        return rest.equilibria(self)

    @property
    def home(self) -> rest.Equilibrium:
        """The equilibrium at which every angle is zero. Small motion is measured from it."""
        first = self.equilibria[0]
        if any(first.position[each.coordinate] != 0 for each in self.free if each.swings):
            cause = "the linkage is not in equilibrium where its angles are zero"
            raise InputError("ask", cause, "Leave out the parts about small motion.")
        return first

    @cached_property
    def model(self) -> Model:
        """The exact, nonlinear model, which holds for angles of any size."""
        return Model(
            self.parameters,
            self.variables,
            self.inputs,
            self.balances(self.equations),
            tuple(self._stores()),
            bias=(GRAVITY.name,),
            held=tuple(each.coordinate for each in self.members.values() if each.held),
            faults=FAULTS,
        )

    def balances(self, equations: Results) -> tuple[Balance, ...]:
        """Converts equations of motion, right or mistaken, to a model's balances."""
        return tuple(self._balance(each, equations[each.coordinate]) for each in self.free)

    def _balance(self, member: Member, equation: Contributions) -> Balance:
        accelerations = [rate(name, 2) for name in self.coordinates]
        storage: list[tuple[Expr, Symbol]] = []
        terms = []
        for each in equation:
            role = ROLES.get(each.kind) or KINDS[each.kind].role
            own = _factors(each.expr, accelerations) if role is Role.STORAGE else []
            storage += own
            if other := (each.expr - total(tuple(own))).expand() if own else each.expr:
                terms.append(Term(each.element, role, -1, Size(other)))
        unit = "N*m" if member.swings else "N"
        return Balance(member.name, member.coordinate, gathered(storage), tuple(terms), unit)

    def _stores(self) -> Iterator[Store]:
        heights = summed(each for each in lagrange.potential_energy(self) if each.kind == "weight")
        for each in self.free:
            yield Store(each.name, "inertia", each.mass, ((S.One, rate(each.coordinate)),))
            if each.swings and heights.has(angle := Symbol(each.coordinate)):
                yield Store(each.name, "weight", each.mass, ((S.One, angle),))
        for span in (each for each in self.spans if each.role is Role.RESTORING):
            yield Store(span.name, span.kind, span.symbol, ((S.One, span.stretch),))


def _factors(expr: Expr, accelerations: Iterable[Symbol]) -> list[tuple[Expr, Symbol]]:
    return [(expr.diff(each), each) for each in accelerations if expr.has(each)]
