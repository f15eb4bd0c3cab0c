"""Reads the aircraft's results off the balances. A mistake is an aircraft that was edited."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from sympy import Add, Expr, ImmutableMatrix, S, Symbol, factor, factor_terms, linsolve, symbols

from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.library.variable_mass.momentum import (
    FORWARD,
    OMEGA,
    ZERO,
    Port,
    Vector,
    Vehicle,
    solved_for,
    vector,
)
from dashpot.problems.library.variable_mass.spatial.options import Layout, Opening
from dashpot.problems.writing.bridge import to_text

Formulas = dict[str, Expr]  # by step
p_a, M_h, g, K = symbols("p_a M_h g K")
DOWN = Vector([0, 0, 1])
RATES = tuple(map(str, OMEGA))
ENTRIES = ("xx", "yy", "zz", "xy", "xz", "yz")
DAMPING = ImmutableMatrix(3, 3, lambda *at: Symbol("D_" + "".join("xyz"[k] for k in sorted(at))))
AIRFRAME = Vehicle((), p_a, ImmutableMatrix.diag(*vector("I")), rotor=K * FORWARD)


@dataclass(frozen=True)
class Aircraft:
    """Each result is in the names of the results before it, as a student would write it."""

    openings: tuple[Opening, ...]
    trim: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each flow of a hover, and its nozzles
    airframe: Vehicle = AIRFRAME
    damping: ImmutableMatrix = DAMPING
    moments: str = "MN"  # the letters of those that drive the Euler equations

    def port_forces(self) -> Formulas:
        """Each port's thrust along its inward normal, which is found by turning that forward."""
        turned = {str(x.force): replace(x.port, normal=-FORWARD) for x in self.openings}
        return {name: self._with([port]).force()[0] for name, port in turned.items()}

    def thrust(self) -> Formulas:
        return _components("T", self._pushed(self.openings).force(), self._forces)

    def thrust_moment(self) -> Formulas:
        return _components("M", self._pushed(self.openings).moment(), self._forces)

    def hover_balances(self) -> list[Expr]:
        """Those of force and moment that say anything, in the lift `L_front` of each nozzle."""
        lifting = self._with(
            Port(S.One, lift, S.Zero, S.Zero, DOWN, nozzle.port.position)
            for lift, group in self._lifts.items()
            for nozzle in group
        )
        balances = (*(lifting.force() + M_h * g * DOWN), *lifting.moment())
        return [each for each in balances if each.expand() != 0]

    def hover_flows(self) -> Formulas:
        """Empty unless the balances at rest fix the flows."""
        lifts = self._lifts
        forces = next(iter(linsolve(self.hover_balances(), [*lifts])), ()) if lifts else ()
        if not forces or forces.has(*lifts):
            return {}
        flows = {}
        for (name, _), force, (nozzle, *_) in zip(self.trim, forces, lifts.values(), strict=True):
            flow = Symbol(name)
            lift = -self._with([replace(nozzle.port, outflow=flow, normal=DOWN)]).force()[2]
            flows[name] = solved_for(flow, lift - factor(force))
        return flows

    def through_flow(self) -> Formulas:
        return _components("H", self._whole.through_flow, self._flows)

    def coriolis_force(self) -> Formulas:
        # The ports count only through H, so one port with a unit flow at H stands for them all.
        vehicle = self._with([Port(S.One, S.Zero, S.Zero, S.Zero, position=vector("H"))])
        force = (vehicle.force(OMEGA) - vehicle.force()).expand()
        return _named("F", force.applyfunc(factor_terms))

    def damping_matrix(self) -> Formulas:
        entries = dict(zip(map(str, DAMPING), self._whole.damping, strict=True))
        return {f"D_{at}": _collected(entries[f"D_{at}"], self._flows) for at in ENTRIES}

    def damping_moment(self) -> Formulas:
        return _named("N", -self.damping * OMEGA)

    def euler_equations(self) -> str:
        rigid = replace(self.airframe, rotor=ZERO).angular_balance(ZERO, OMEGA)
        rotor = (rigid - self.airframe.angular_balance(ZERO, OMEGA)).expand()
        lines = []
        for axis, left, right in zip("xyz", rigid, rotor, strict=True):
            terms = [f"{name}_{axis}" for name in self.moments] + [to_text(right, RATES)] * (
                right != 0
            )
            sides = to_text(_collected(left, vector("I")), RATES), " + ".join(terms)
            lines.append(" = ".join(sides).replace("+ -", "- "))
        return "; ".join(lines)

    @property
    def _lifts(self) -> dict[Symbol, list[Opening]]:
        return {
            Symbol(f"L{flow[1:]}"): [each for each in self.openings if each.label in labels]
            for flow, labels in self.trim
        }

    @property
    def _forces(self) -> list[Symbol]:
        return [each.force for each in self.openings]

    @property
    def _flows(self) -> set[Symbol]:
        return {name for each in self.openings for name in each.port.outflow.free_symbols}

    @property
    def _whole(self) -> Vehicle:
        return self._with(port for each in self.openings for port in each.ports)

    def _with(self, ports: Iterable[Port]) -> Vehicle:
        return replace(self.airframe, ports=tuple(ports))

    def _pushed(self, openings: Iterable[Opening]) -> Vehicle:
        """The vehicle whose ports have the same thrusts, each under its name."""
        named = (x.edited(outflow=S.One, speed=x.force, area=S.Zero) for x in openings)
        return self._with(port for each in named for port in each.ports)


def trimmed(layout: Layout) -> Aircraft:
    """The aircraft, with the flows of its hover if they are determinate and positive."""
    twins: dict[tuple[Expr, ...], list[Opening]] = {}
    nozzles = [each for each in layout.openings if not each.is_intake]
    for nozzle in sorted(nozzles, key=lambda each: -layout.typical(each.port.position[0])):
        x, y, _ = nozzle.port.position
        twins.setdefault((x, (y**2).expand(), *nozzle.sizes[1:]), []).append(nozzle)
    groups = [tuple(each.label for each in group) for group in twins.values()]
    is_tandem = len(groups) == len({layout.typical(x) for x, *_ in twins}) == 2
    names = ("Q_front", "Q_rear") if is_tandem else [f"Q_h{first}" for first, *_ in groups]
    aircraft = Aircraft(layout.openings, tuple(zip(names, groups, strict=True)))
    with suppress(UndefinedValueError):
        if min(map(layout.typical, aircraft.hover_flows().values()), default=0) > 0:
            return aircraft
    return Aircraft(layout.openings)


def _named(letter: str, components: Iterable[Expr]) -> Formulas:
    return dict(zip(map(str, vector(letter)), components, strict=True))


def _components(letter: str, total: Vector, weights: Iterable[Symbol]) -> Formulas:
    return _named(letter, (_collected(each, weights) for each in total))


def _collected(total: Expr, weights: Iterable[Symbol]) -> Expr:
    """A sum over the ports, with the weights of one coefficient together: (F_2 - F_3) c."""
    coefficients: dict[Expr, Expr] = {}
    for term in Add.make_args(total.expand()):
        coefficient, weight = term.as_independent(*weights, as_Add=False)
        coefficients[weight] = coefficients.get(weight, S.Zero) + coefficient
    sums: dict[Expr, Expr] = {}
    for weight, coefficient in coefficients.items():
        sign = -1 if coefficient.could_extract_minus_sign() else 1
        sums[sign * coefficient] = sums.get(sign * coefficient, S.Zero) + sign * weight
    return Add(*(weight * factor_terms(coefficient) for coefficient, weight in sums.items()))
