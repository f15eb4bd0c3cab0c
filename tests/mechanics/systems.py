"""Textbook systems, described once for all the tests."""

from dashpot.dynamics.equations import equations
from dashpot.mechanics import (
    Bar,
    Damper,
    Disk,
    Force,
    Friction,
    Lever,
    Link,
    Mass,
    Node,
    Pulley,
    Spring,
    System,
    Torque,
)

HANGING = System(
    Mass("m_1", moves="x_1", along="down"),
    Mass("m_2", moves="x_2", along="down"),
    Mass("m_3", moves="x_3", along="down"),
    Spring("k", ends=("ground", "m_1")),
    Spring("k_long", ends=("ground", "m_2"), symbol="k"),
    Spring("k_2", ends=("m_1", "m_2"), symbol="k"),
    Damper("b", ends=("m_1", "m_2")),
    Spring("k_3", ends=("m_2", "m_3"), symbol="k"),
    Force("f_a", on="m_3", along="up"),
)
CART = System(
    Mass("M_1", moves="x_1", on="M_3"),
    Mass("M_2", moves="x_2", on="M_3"),
    Mass("M_3", moves="x_3"),
    Force("f_a", on="M_1"),
    Spring("K_1", ends=("M_3", "M_1")),
    Spring("K_2", ends=("M_1", "M_2")),
    Friction("B_1", on="M_1"),
    Friction("B_2", on="M_2"),
)
HELD_CART = CART.hold(["M_3"])
DRIVEN_CART = CART.drive(["M_3"]).without(["f_a"])
INCLINE = System(
    Mass("m_1", moves="x_1", along="theta"),
    Mass("m_2", moves="x_2"),
    Spring("k_1", ends=("m_1", "m_2"), over="pulley"),
    Friction("b_1", on="m_1"),
    Spring("k_2", ends=("m_2", "ground")),
    Damper("b_2", ends=("m_2", "ground")),
    Force("f_a", on="m_1", along="down theta"),
)
OSCILLATOR = System(
    Mass("m", moves="x"),
    Spring("k", ends=("ground", "m")),
    Damper("b", ends=("ground", "m")),
    Force("f", on="m"),
)
BASE_MOTION = System(
    Node("base", moves="u", driven=True),
    Mass("m", moves="x"),
    Spring("k", ends=("base", "m")),
    Damper("b", ends=("base", "m")),
)
SERIES = System(
    Node("joint", moves="z"),
    Mass("m", moves="x"),
    Spring("k1", ends=("ground", "joint")),
    Spring("k2", ends=("joint", "m")),
    Force("f", on="m"),
)
MAXWELL = System(
    Mass("m", moves="x"),
    Node("joint", moves="z"),
    Damper("b", ends=("ground", "joint")),
    Spring("k", ends=("joint", "m")),
    Force("f", on="m"),
)
FLOATING_DAMPER = System(
    Mass("m", moves="x"),
    Node("A", moves="z_1"),
    Node("B", moves="z_2"),
    Spring("k_1", ends=("ground", "A")),
    Damper("b", ends=("A", "B")),
    Spring("k_2", ends=("B", "m")),
    Spring("k_3", ends=("m", "ground")),
    Force("f", on="B"),
)
ATWOOD = System(
    Mass("m_1", moves="x_1", along="down"),
    Mass("m_2", moves="x_2", along="up"),
    Link("T", ends=("m_1", "m_2"), over="pulley"),
)
HEAVY_PULLEY = System(
    Mass("m_1", moves="x"),
    Disk("J", turns="theta", radius="r", sense="clockwise"),
    Mass("m_2", moves="y", along="down"),
    Spring("k", ends=("ground", "m_1")),
    Link("T_1", ends=("m1", "J.top")),
    Link("T_2", ends=("J.right", "m2")),
)
MOVABLE_PULLEY = System(
    Mass("m", moves="x", along="down"),
    Pulley("P", moves="y"),
    Link("T_1", ends=("ground", "P.left")),
    Spring("k", ends=("ground", "P.right")),
    Link("T_2", ends=("P", "m")),
)
SPRUNG_PULLEY = System(
    Mass("m", moves="x", along="down"),
    Pulley("P", moves="y"),
    Spring("k", ends=("ground", "P")),
    Link("T_1", ends=("ground", "P.left")),
    Link("T_2", ends=("P.right", "m")),
)
GEARS = System(
    Disk("J_1", turns="theta_1", radius="r_1"),
    Disk("J_2", turns="theta_2", radius="r_2"),
    Link("F", ends=("J1.bottom", "J2.top"), link="mesh"),
    Spring("k", ends=("J_2", "ground")),
    Friction("b", on="J_2"),
    Torque("tau", on="J_1"),
)
RACK = System(
    Mass("m", moves="x"),
    Disk("J", turns="theta", radius="r"),
    Link("F", ends=("m", "J.bottom"), link="mesh"),
    Spring("k", ends=("ground", "m")),
    Torque("tau", on="J"),
)
ROLLING = System(
    Disk("J", turns="theta", radius="R", moves="x", mass="m", along="down alpha"),
    Link("F", ends=("ground", "J.bottom"), link="rolling"),
    Spring("k", ends=("ground", "J")),
)
LEVER = System(
    Mass("m", moves="y", along="down"),
    Lever("L", turns="theta", points={"A": "-a", "B": "c"}),
    Spring("k", ends=("L.A", "ground")),
    Link("T", ends=("L.B", "m"), link="rod"),
    zero="equilibrium",
)
HALF_CAR = System(
    Bar("J", turns="theta", moves="y", mass="m", points={"A": "-a", "B": "c"}),
    Spring("k_1", ends=("ground", "J.A")),
    Spring("k_2", ends=("ground", "J.B")),
    zero="equilibrium",
)
STEPPED_DRUM = System(
    Disk("J", turns="theta", radius=("R", "r")),
    Mass("m", moves="y", along="down"),
    Link("T", ends=("J.r.left", "m")),
    Spring("k", ends=("J.R.right", "ground")),
)
PULLED_ROPE = System(
    Mass("m", moves="x", along="up"),
    Disk("J", turns="theta", radius="r", moves="y", mass="M", along="up"),
    Node("hand", moves="u", along="up", driven=True),
    Link("T_1", ends=("ground", "J.left")),
    Link("T_2", ends=("hand", "J.right")),
    Spring("k", ends=("J", "m")),
)

ALL = {name: value for name, value in dict(globals()).items() if isinstance(value, System)}


def driving_balance(system):
    """The force on its one driven body is the left side less the right."""
    (balance,) = system.model.driven
    return equations(system.model).reduced(balance)
