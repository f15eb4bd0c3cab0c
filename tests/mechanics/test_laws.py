"""Springs and dampers with laws, and dry friction, against equations that are written by hand."""

import pytest
from sympy import Abs, Symbol, cos, sign, sin, symbols

from dashpot.dynamics.equations import equations
from dashpot.errors import InputError
from dashpot.mechanics import Damper, Disk, Force, Friction, Link, Mass, Pendulum, Spring, System
from dashpot.mechanics.elements import DryFriction, FrictionForce
from dashpot.mechanics.linkages.linkage import Linkage

m, m_1, m_2, k, k_2, b, mu, f, g, x, x_1, x_2 = symbols("m m_1 m_2 k k_2 b mu f g x x_1 x_2")
v, v_1, v_2, a, a_1 = symbols("x' x_1' x_2' x'' x_1''")
UNEVEN = "k*stretch + k_2*stretch^2"


def tension(stretch):
    return k * stretch + k_2 * stretch**2


def assert_equations(system, *expected):
    """Each is mass times acceleration less the forces, and is tried at points of both signs."""
    for balance, right in zip(equations(system.model).balances, expected, strict=True):
        gap = balance.left - balance.right - right
        for way in (1, -1):
            names = enumerate(sorted(gap.free_symbols, key=str))
            moving = system.variables
            point = {
                name: (0.3 + 0.17 * n) * (way if name.name.rstrip("'") in moving else 1)
                for n, name in names
            }
            assert float(gap.subs(point)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("ends", "along", "pull"),
    [
        (("wall", "m"), "right", -tension(x)),
        (("m", "wall"), "right", tension(-x)),
        (("wall", "m"), "left", tension(-x)),
        (("ceiling", "m"), "down", m * g - tension(x)),
        (("m", "ceiling"), "down", m * g - tension(x)),
        (("m", "floor"), "down", m * g + tension(-x)),
        (("ceiling", "m"), "up", tension(-x) - m * g),
    ],
)
def test_a_spring_pulls_toward_its_other_end_by_the_law_of_its_extension(ends, along, pull):
    system = System(Mass("m", moves="x", along=along), Spring("k", ends, law=UNEVEN))

    assert_equations(system, m * a - pull)


def test_a_spring_between_two_masses_pulls_them_equally_and_oppositely():
    masses = Mass("m_1", moves="x_1"), Mass("m_2", moves="x_2")
    pull = tension(x_2 - x_1)

    assert_equations(
        System(*masses, Spring("k", ("m_1", "m_2"), law=UNEVEN)),
        m_1 * a_1 - pull,
        m_2 * Symbol("x_2''") + pull,
    )


@pytest.mark.parametrize("along", ["left", "right"])
def test_the_rate_of_a_friction_is_that_of_its_sliders_own_coordinate(along):
    system = System(Mass("m", moves="x", along=along), Friction("b", on="m", law="b*rate^2"))

    assert_equations(system, m * a + b * v**2)


def test_a_law_behind_gears_feels_the_ratio_in_its_argument_and_in_its_torque():
    J_1, J_2, r_1, r_2, T, theta, speed = symbols("J_1 J_2 r_1 r_2 T theta theta'")
    system = System(
        Disk("J_1", turns="theta", radius="r_1"),
        Disk("J_2", turns="phi", radius="r_2", sense="clockwise"),
        Link("F", ("J_1", "J_2"), link="mesh"),
        Spring("k", ("ground", "J_2"), law=UNEVEN),
        DryFriction("T", on="J_2"),
    )
    n = r_1 / r_2

    inertia = (J_1 + J_2 * n**2) * Symbol("theta''")
    assert_equations(system, inertia + n * tension(n * theta) + n * T * sign(speed))


def test_a_rope_over_a_pulley_carries_the_drag_of_what_hangs_from_it():
    system = System(
        Mass("m_1", moves="x_1"),
        Mass("m_2", moves="x_2", along="down"),
        Link("T", ("m_1", "m_2"), over="pulley"),
        Damper("b", ("m_2", "floor"), law="b*rate*abs(rate)"),
    )

    assert_equations(system, (m_1 + m_2) * a_1 + b * v_1 * Abs(v_1) - m_2 * g)
    pull = equations(system.model).multipliers["T"]
    assert (pull - (m_2 * g - m_2 * a_1 - b * v_1 * Abs(v_1))).expand() == 0


def test_friction_on_a_slope_has_the_cosine_of_the_weight():
    theta = Symbol("theta")
    system = System(Mass("m", moves="x", along="theta"), DryFriction("mu", on="m"))

    assert_equations(system, m * a + m * g * sin(theta) + mu * m * g * cos(theta) * sign(v))


def test_the_lower_of_two_blocks_is_pressed_by_both_less_what_a_force_lifts():
    alpha, F = symbols("alpha F")
    system = System(
        Mass("m_1", moves="x_1"),
        Mass("m_2", moves="x_2", on="m_1"),
        DryFriction("mu", on="m_1"),
        FrictionForce("F", on="m_2"),
        Force("f", on="m_2", along="alpha"),
    )
    below = mu * ((m_1 + m_2) * g - f * sin(alpha)) * sign(v_1)
    between = F * sign(v_2 - v_1)

    upper = m_2 * Symbol("x_2''") + between - f * cos(alpha)
    assert_equations(system, m_1 * a_1 + below - between, upper)
    assert list(system.model.limits) == ["m_1 lifts off"]


def test_a_hardening_spring_does_not_cancel_the_weight_that_it_carries():
    elements = Mass("m", moves="x", along="down"), Spring("k", ("ceiling", "m"), law=UNEVEN)

    with pytest.raises(InputError, match="its static force does not cancel"):
        System(*elements, zero="equilibrium")


@pytest.mark.parametrize(
    ("law", "cause"),
    [
        ("k*x_0", "does not depend on stretch"),
        ("c*stretch^3", "does not use k"),
        ("k*stretch*rate", "cannot depend on rate"),
        ("k*stretch*t", "cannot depend on t"),
        ("k*stretch^9^9^9", "a power is too high"),
        ("k*stretch/0", "has no real value"),
        ("+".join(["k*stretch"] * 50), "too long"),
    ],
)
def test_a_senseless_law_is_refused(law, cause):
    with pytest.raises(InputError, match=cause):
        System(Mass("m", moves="x"), Spring("k", ("wall", "m"), law=law))


def test_pendulums_take_no_dry_friction():
    with pytest.raises(InputError, match="must be linear"):
        Linkage(Pendulum("m", turns="theta", length="L"), DryFriction("T", on="m"))
