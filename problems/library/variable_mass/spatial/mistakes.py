"""Typical mistakes. Each edits the ports or the balance, and the results are derived again."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from sympy import S

from dashpot.problems.library.variable_mass.momentum import FORWARD, NO_INERTIA, ZERO, Vector
from dashpot.problems.library.variable_mass.spatial.aircraft import DAMPING, Aircraft, p_a
from dashpot.problems.library.variable_mass.spatial.options import Opening
from dashpot.problems.library.variable_mass.spatial.rocket import Rocket, ringed
from dashpot.problems.library.variable_mass.steps import INTAKE, MASS, PRESSURE

SIGNS = "Check the sign of one term against the figure."
TURNING = "What does the gas at a port do when the vehicle turns?"


class Edited(NamedTuple):
    id: str
    vehicle: Aircraft | Rocket
    parts: str  # in which the mistake is made. Later parts inherit it
    say: str
    hint: str


def of_aircraft(right: Aircraft) -> Iterator[Edited]:
    def ports(edit: Callable[[Opening], Opening], intakes_only: bool = False) -> Aircraft:
        edited = (edit(x) if x.is_intake or not intakes_only else x for x in right.openings)
        return replace(right, openings=tuple(edited))

    def balance(**fields: Any) -> Aircraft:
        return replace(right, airframe=replace(right.airframe, **fields))

    def backwards(first: Vector, second: Vector) -> Vector:
        return second.cross(first)

    nozzles = replace(right, openings=tuple(x for x in right.openings if not x.is_intake))
    yield from map(Edited._make, (
        ("no-pressure-term", ports(lambda x: x.edited(pressure=p_a)), "port_forces hover_flows",
         "The excess pressure over each port, (p - p_a) A, is missing.", PRESSURE),
        ("absolute-pressure", balance(ambient=S.Zero), "port_forces hover_flows",
         "The air presses on the rest of the skin, so only the excess p - p_a counts.", PRESSURE),
        ("no-intakes", nozzles, "thrust thrust_moment through_flow damping_matrix",
         "Only the nozzles were counted. The air that enters crosses the surface too.", INTAKE),
        ("intakes-as-outflows", ports(lambda x: x.edited(outflow=-x.port.outflow), True),
         "through_flow damping_matrix",
         "The air enters at an intake, so its flow counts as a negative outflow.", INTAKE),
        ("intake-force-reversed", ports(lambda x: x.edited(normal=-x.port.normal), True),
         "thrust thrust_moment",
         "The force at an intake acts into the aircraft, along the air that enters.", SIGNS),
        ("cross-product-reversed", balance(cross=backwards),
         "thrust_moment coriolis_force euler_equations",
         "A cross product is in the wrong order, which reverses its sign.", SIGNS),
        ("force-along-jet", ports(lambda x: x.edited(normal=-x.port.normal)),
         "thrust thrust_moment", "A jet pushes the aircraft against the way it blows.", SIGNS),
        ("coriolis-without-2", balance(counts_through_flow=False), "coriolis_force",
         "The factor 2 is missing: H turns with the body, and the ports move sideways.", TURNING),
        ("diagonal-damping", replace(right, damping=Vector.diag(*DAMPING.diagonal())),
         "damping_moment",
         "Only the diagonal of D was used. Its other entries couple the axes.", TURNING),
        ("no-damping", replace(right, moments="M"), "euler_equations",
         "The damping moment N of the flows is missing.", TURNING),
        ("no-rotor", balance(rotor=ZERO), "euler_equations",
         "The rotor's angular momentum K turns with the aircraft, and that needs a moment.",
         "What else has angular momentum?"),
        ("gyroscopic-sign", balance(cross=backwards, rotor=-right.airframe.rotor),
         "euler_equations", "The body's gyroscopic terms have the wrong sign.", SIGNS),
    ))  # fmt: skip
    if right.trim and right.trim[0][0] == "Q_front":
        # Each nozzle gets the other end's arm.
        at = {x.label: x.port.position[0] for x in right.openings}
        shift = sum(at[first] for _, (first, *_) in right.trim) * FORWARD
        swapped = ports(lambda x: x.edited(position=x.port.position - shift))
        say = "The lever arms are swapped: the end that is nearer to C carries more."
        yield Edited("levers-swapped", swapped, "hover_flows", say, "Take moments about C.")


def of_rocket(right: Rocket) -> Iterator[Edited]:
    steady, axial = replace(right.axial, inertia_rate=NO_INERTIA), ringed(radius=S.Zero)
    central = ringed(S.Zero, S.Zero)
    for id, rocket, say, hint in (
        ("no-inertia-rate", Rocket(steady, steady),
         "The moments of inertia fall with the mass, which takes 1 from each exponent.", MASS),
        ("momentum-conserved", Rocket(central, central),
         "The angular momentum is not constant: the jets carry some away.", TURNING),
        ("no-ring-radius", Rocket(right.axial, axial),
         "The ring's radius adds R_n^2/2 to l_n^2 about a transverse axis.", TURNING),
        ("nozzle-on-axis", Rocket(axial, axial),
         "The nozzles were put on the axis, but they lie at the radius R_n.", TURNING),
    ):  # fmt: skip
        yield Edited(id, rocket, "rocket_equations exponents", say, hint)
