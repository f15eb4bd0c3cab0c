import pytest
from sympy import Matrix

from dashpot.dynamics.equations import equations
from dashpot.mechanics import (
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
    equilibrium,
    parameters,
)
from dashpot.mechanics.lumped.system import normal_forces
from tests.mechanics import systems
from tests.mechanics.formulas import formula, same
from tests.mechanics.lagrange import agrees_with_lagrange
from tests.reference import REFERENCE


def key(family, part):
    return REFERENCE[family]["answers"][part]["key"]


def obeys(system, text):
    pairs = zip(equations(system.model).balances, text.split(";"), strict=True)
    return all(same(balance.left - balance.right, line) for balance, line in pairs)


@pytest.mark.parametrize("name", systems.ALL)
def test_newton_and_lagrange_agree(name):
    assert agrees_with_lagrange(systems.ALL[name])


@pytest.mark.parametrize(
    ("system", "family"),
    [
        (systems.HANGING, "hanging-masses"),
        (systems.HELD_CART, "cart-force"),
        (systems.DRIVEN_CART, "cart-displacement"),
        (systems.INCLINE, "incline-pulley"),
    ],
)
def test_the_textbook_problems_have_the_reference_equations(system, family):
    assert obeys(system, key(family, "eom"))


@pytest.mark.parametrize(
    ("system", "text"),
    [
        (systems.ATWOOD, "(m_1 + m_2)*x_1'' = (m_1 - m_2)*g"),
        (systems.HEAVY_PULLEY, "(m_1 + m_2 + J/r^2)*x'' = m_2*g - k*x"),
        (systems.MOVABLE_PULLEY, "m*x'' = m*g - 4*k*x"),
        (systems.SPRUNG_PULLEY, "m*x'' = m*g - k*x/4"),
        (
            systems.GEARS,
            "J_1*theta_1'' + (r_1/r_2)^2*(J_2*theta_1'' + b*theta_1' + k*theta_1) = tau",
        ),
        (systems.RACK, "(m + J/r^2)*x'' + k*x = tau/r"),
        (systems.ROLLING, "(m + J/R^2)*x'' + k*x = m*g*sin(alpha)"),
        (systems.LEVER, "m*y'' + k*(a/c)^2*y = 0"),
        (systems.STEPPED_DRUM, "(J + m*r^2)*theta'' + k*R^2*theta = m*g*r"),
        (systems.BASE_MOTION, "m*x'' + b*x' + k*x = b*u' + k*u"),
        (
            systems.HALF_CAR,
            "m*y'' + (k_1 + k_2)*y + (k_2*c - k_1*a)*theta = 0;"
            "J*theta'' + (k_2*c - k_1*a)*y + (k_1*a^2 + k_2*c^2)*theta = 0",
        ),
    ],
)
def test_each_element_gives_its_textbook_equation(system, text):
    assert obeys(system, text)


def test_springs_in_series_add_their_compliances():
    f, k1, k2 = parameters("f k1 k2")
    assert same(equilibrium(systems.SERIES)["x"], f * (1 / k1 + 1 / k2))


@pytest.mark.parametrize(
    ("system", "family"), [(systems.HANGING, "hanging-masses"), (systems.INCLINE, "incline-pulley")]
)
def test_rest_positions_are_those_of_the_reference(system, family):
    for name, value in equilibrium(system, inputs=False).items():
        assert same(value, key(family, f"{name}_eq"))


def test_the_force_that_drives_the_cart_pushes_the_way_it_accelerates():
    balance = systems.driving_balance(systems.DRIVEN_CART)
    assert same(balance.left - balance.right, key("cart-displacement", "required_force"))


def test_a_hand_on_a_movable_pulley_feels_half_the_load():
    balance = systems.driving_balance(systems.PULLED_ROPE)
    expected = "(M + J/r^2)*u''/4 + M*g/2 + k*(u/2 - x)/2"
    assert same(balance.left - balance.right, expected)


def test_a_slope_carries_the_cosine_and_a_cart_carries_its_blocks():
    assert same(normal_forces(systems.INCLINE)["N_1"], key("incline-pulley", "normal_force"))
    assert same(normal_forces(systems.CART)["N_3"], "(M_1 + M_2 + M_3)*g")


def test_a_slanting_pull_lightens_the_block():
    system = System(
        Mass("m", moves="x"), Spring("k", ends=("wall", "m")), Force("f", on="m", along="beta")
    )
    assert obeys(system, "m*x'' = f*cos(beta) - k*x")
    assert same(normal_forces(system)["N"], "m*g - f*sin(beta)")


def test_the_rope_of_an_atwood_machine_carries_the_reduced_weight():
    assert same(equations(systems.ATWOOD.model).multipliers["T"], "m_2*(g + x_1'')")


def test_a_stretch_is_written_with_its_positive_member_first():
    spring = systems.HANGING.model.balances[0].terms[2]
    assert spring.size.argument == ((1, formula("x_2")), (-1, formula("x_1")))


def test_measuring_from_equilibrium_cancels_the_weights():
    equation = equations(systems.HANGING.with_zero("equilibrium").model).balances[2]
    assert same(equation.right, "-k*(x_3 - x_2) - f_a")


def test_keep_chooses_the_coordinate_of_a_gear_train():
    system = System(*systems.GEARS.elements, keep=["theta_2"])
    assert obeys(
        system, "(J_2 + J_1*(r_2/r_1)^2)*theta_2'' + b*theta_2' + k*theta_2 = -tau*r_2/r_1"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_ends_does_not_change_the_physics(order):
    for system in systems.ALL.values():
        elements = [
            type(each)(**vars(each) | {"ends": each.ends[::order]})
            if getattr(each, "ends", None)
            else each
            for each in system.elements
        ]
        turned = System(*elements, zero=system.zero, held=system.held, driven=system.driven)
        ours, theirs = (
            Matrix([each.left - each.right for each in equations(which.model).balances])
            for which in (system, turned)
        )
        assert (ours - theirs).expand().is_zero_matrix


def test_opposed_coordinates_add_in_a_stretch():
    system = System(
        Mass("m_1", moves="x_1", along="left"),
        Mass("m_2", moves="x_2"),
        Damper("b", ends=("m_1", "m_2")),
    )
    assert obeys(system, "m_1*x_1'' = -b*(x_1' + x_2'); m_2*x_2'' = -b*(x_1' + x_2')")


def test_a_rope_over_a_ridge_lifts_one_block_as_the_other_descends():
    system = System(
        Mass("m_1", moves="x_1", along="alpha"),
        Mass("m_2", moves="x_2", along="-beta"),
        Link("T", ends=("m_1", "m_2")),
    )
    assert obeys(system, "(m_1 + m_2)*x_1'' = m_2*g*sin(beta) - m_1*g*sin(alpha)")


def test_a_rope_leaves_a_heavy_pulley_along_the_slope():
    system = System(
        Mass("m_1", moves="x", along="alpha"),
        Disk("J", turns="theta", radius="r"),
        Mass("m_2", moves="y", along="down"),
        Link("T_1", ends=("m_1", "J.top")),
        Link("T_2", ends=("J.right", "m_2")),
    )
    assert obeys(system, "(m_1 + m_2 + J/r^2)*x'' = m_2*g - m_1*g*sin(alpha)")
    assert agrees_with_lagrange(system)


def test_a_load_on_a_movable_pulley_rises_half_as_far_as_the_counterweight_falls():
    system = System(
        Mass("m_1", moves="x_1", along="down"),
        Mass("m_2", moves="x_2", along="down"),
        Pulley("P", moves="y"),
        Pulley("Q"),
        Link("T_1", ends=("ceiling", "P.left")),
        Link("T_2", ends=("P.right", "Q.left")),
        Link("T_3", ends=("Q.right", "m_1")),
        Link("T_4", ends=("P", "m_2")),
    )
    assert same(equations(system.model).eliminated["x_2"], "-x_1/2")
    assert obeys(system, "(m_1 + m_2/4)*x_1'' = m_1*g - m_2*g/2")


def test_a_lever_stands_upright_between_things_that_move_sideways():
    system = System(
        Mass("m", moves="x"),
        Lever("L", turns="theta", points={"A": "a", "B": "-c"}),
        Link("T", ends=("L.A", "m"), link="rod"),
        Force("f", on="L.B", along="left"),
        Friction("b", on="m"),
    )
    assert obeys(system, "m*x'' + b*x' = f*c/a")


def test_a_wheel_rolls_on_a_moving_plank():
    system = System(
        Disk("J", turns="theta", radius="R", moves="x", mass="m", sense="clockwise"),
        Node("plank", moves="u", driven=True),
        Link("F", ends=("plank", "J"), link="rolling"),
    )
    assert obeys(system, "(m + J/R^2)*x'' = J*u''/R^2")
