from math import exp, pi, sqrt

import numpy as np
import pytest
import scipy.linalg
from scipy.integrate import solve_ivp
from sympy import Add, Matrix, Poly, Symbol, solve

from dashpot.dynamics.analysis import modes, poles, simulate
from dashpot.dynamics.blocks import block_diagram
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import total
from dashpot.dynamics.numeric.modes import standard_form
from dashpot.dynamics.numeric.response import expm
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.states import full_states, in_free, state_space, states
from dashpot.dynamics.symbols import rate
from dashpot.dynamics.transfer import second_order, transfer_function
from dashpot.errors import InputError
from dashpot.mechanics import Damper, Force, Mass, Spring, System, equilibrium
from tests.mechanics import systems
from tests.mechanics.formulas import formula, same
from tests.mechanics.lagrange import some_values
from tests.reference import REFERENCE

CART, DRIVEN, INCLINE = (
    REFERENCE[name] for name in ("cart-force", "cart-displacement", "incline-pulley")
)
TRAPEZOID = {"f_a": Signal("trapezoid", 10, (2, 4, 10, 12))}
OSCILLATOR = {"m": 2.0, "k": 50.0, "b": 4.0}


def number(family, part):
    return float(family["answers"][part]["key"].split()[0])


def same_matrix(found, text):
    return (found - Matrix(formula(text))).expand().is_zero_matrix


def test_the_free_cart_has_five_states_and_needs_a_sixth_for_its_position():
    assert states(systems.CART.model) == formula("x_1 - x_3, x_1', x_2 - x_3, x_2', x_3'")
    assert len(full_states(systems.CART.model)) == 6


@pytest.mark.parametrize(
    ("system", "count"),
    [
        (systems.HELD_CART, 4),
        (systems.SERIES, 2),
        (systems.MAXWELL, 2),
        (systems.FLOATING_DAMPER, 3),
        (systems.ATWOOD, 1),
        (systems.GEARS, 2),
    ],
)
def test_states_are_as_many_as_the_independent_stores_of_energy(system, count):
    assert len(states(system.model)) == count


@pytest.mark.parametrize(
    ("system", "family"), [(systems.HELD_CART, CART), (systems.DRIVEN_CART, DRIVEN)]
)
def test_the_carts_matrices_are_those_of_the_reference(system, family):
    space = state_space(system.model)
    assert same_matrix(space.A, family["answers"]["A"]["key"])
    assert same_matrix(space.b, family["answers"]["b"]["key"])


def test_a_shifted_state_absorbs_the_rate_of_the_base():
    space = state_space(systems.BASE_MOTION.model, shifted=True)
    assert same(space.states[1], "x' - b*u/m")
    assert same_matrix(space.B, "[[b/m], [k/m - b^2/m^2]]")
    assert same_matrix(space.output(formula("x'"))[1], "[[b/m]]")


def test_states_that_leave_something_out_are_refused():
    with pytest.raises(InputError, match="x_3 is missing"):
        state_space(systems.CART.model, formula("x_1, x_1', x_2, x_2', x_3'"))


@pytest.mark.parametrize(
    ("system", "output", "input", "expected"),
    [
        (systems.BASE_MOTION, "x", "u", "(b*s + k)/(m*s^2 + b*s + k)"),
        (systems.MAXWELL, "x", "f", "1/(m*s^2 + k*b*s/(k + b*s))"),
        (systems.RACK, "theta", "tau", "1/((J + m*r^2)*s^2 + k*r^2)"),
    ],
)
def test_transfer_functions_are_the_textbooks(system, output, input, expected):
    sides = transfer_function(system.model, Symbol(output), input)
    above, below = (Poly(each, Symbol("s")).as_expr() for each in sides)
    assert same(above / below, expected)


def test_an_oscillator_has_the_textbook_frequency_damping_and_poles():
    assert second_order(systems.OSCILLATOR.model) == formula("m, b, k")
    assert standard_form(2, 4, 50) == pytest.approx((5, 0.2))
    assert poles(systems.OSCILLATOR.model, OSCILLATOR) == pytest.approx(
        [-1 + 24**0.5 * 1j, -1 - 24**0.5 * 1j]
    )


def test_critical_damping_gives_two_real_poles():
    found = poles(systems.OSCILLATOR.model, {"m": 3.0, "k": 0.03, "b": 0.6})
    assert [pole.imag for pole in found] == [0, 0]
    assert found == pytest.approx([-0.1, -0.1])


def test_equal_masses_and_springs_vibrate_in_the_golden_ratio():
    first, second = modes(systems.HELD_CART.model, CART["parameters"])
    assert [first.frequency, second.frequency] == pytest.approx(
        [number(CART, f"omega_{n}") for n in (1, 2)]
    )
    assert first.shape == pytest.approx((1, (1 + sqrt(5)) / 2))


def test_a_free_cart_has_a_rigid_mode_and_a_junction_follows_its_springs():
    rigid = modes(systems.CART.model, DRIVEN["parameters"])[0]
    assert (rigid.frequency, rigid.shape) == (0, pytest.approx((1, 1, 1)))
    (mode,) = modes(systems.SERIES.model, {"m": 1.0, "k_1": 3.0, "k_2": 6.0})
    assert (mode.frequency, *mode.shape) == pytest.approx((sqrt(2), 1, 1.5))


@pytest.mark.parametrize("name", systems.ALL)
def test_a_block_diagram_implies_the_equations(name):
    model = systems.ALL[name].model
    diagram = block_diagram(model)
    signals = {
        each.name: each.gain * total(each.sources) for each in diagram.branches
    } | diagram.inputs
    for chain in diagram.chains:
        output = chain.gain * Add(*(sign * signals[feed] for sign, feed in chain.feeds))
        assert not in_free(model.field.form(output - rate(chain.coordinate, chain.order)), model)


def test_gravity_and_the_applied_force_are_one_input_on_the_incline():
    assert block_diagram(systems.INCLINE.model).inputs == {
        "u": formula(INCLINE["answers"]["block_input"]["key"])
    }


@pytest.mark.parametrize(("stiffness", "suffix"), [(2, ""), (10, "_stiff")])
def test_the_carts_peaks_are_those_of_the_reference(stiffness, suffix):
    response = simulate(
        systems.HELD_CART.model, CART["parameters"] | {"K_1": stiffness}, TRAPEZOID, 25
    )
    for name in ("x_1", "x_2"):
        expected = number(CART, f"{name}_peak_time{suffix}"), number(CART, f"{name}_peak{suffix}")
        assert response.peak(name) == pytest.approx(expected, rel=2e-6)
    for time, *positions in CART["samples"][f"trapezoid{suffix}"]["rows"]:
        assert [response.at(name, time) for name in ("x_1", "x_2")] == pytest.approx(
            positions, abs=1e-6
        )


def test_the_driven_cart_needs_the_reference_force():
    cosine = {"x_3": Signal("one_minus_cosine", 0.5, frequency=1.5)}
    response = simulate(systems.DRIVEN_CART.model, DRIVEN["parameters"], cosine, 20)
    balance = systems.driving_balance(systems.DRIVEN_CART)
    for time, *expected in DRIVEN["samples"]["cosine"]["rows"]:
        found = [response.at(each, time) for each in ("x_1", "x_2", balance.left - balance.right)]
        assert found == pytest.approx(expected, abs=1e-6)


def test_the_incline_overshoots_and_settles_as_in_the_reference():
    response = simulate(systems.INCLINE.model, INCLINE["parameters"], {}, 20)
    assert response.peak("x_1") == pytest.approx((2.84493, -1.7479829), rel=2e-6)
    assert response.settling_time("x_1", -1.4715) == pytest.approx(5.4, abs=0.06)
    assert response.settling_time("x_2", -0.4905) == pytest.approx(7.5, abs=0.06)


def test_a_step_overshoots_by_the_textbook_share():
    time, peak = simulate(
        systems.OSCILLATOR.model, OSCILLATOR, {"f": Signal("step", 50)}, 10
    ).maximum("x")
    assert (time, peak) == pytest.approx((pi / sqrt(24), 1 + exp(-pi / sqrt(24))), rel=1e-9)


def test_of_equal_peaks_the_first_is_given():
    response = simulate(
        systems.OSCILLATOR.model, OSCILLATOR | {"b": 0.0}, {}, 50, initial={"x'": 5.0}
    )
    assert response.peak("x") == pytest.approx((pi / 10, 1))


def test_a_step_of_the_base_kicks_the_mass_through_the_damper():
    response = simulate(systems.BASE_MOTION.model, OSCILLATOR, {"u": Signal("step", 0.1, (1,))}, 5)
    assert (response.at("x", 1), response.at("x'", 1)) == pytest.approx((0, 0.1 * 4 / 2))


@pytest.mark.parametrize(
    ("signal", "force"),
    [
        (Signal("pulse", 3, (1, 2)), lambda t: 3.0 * (1 <= t < 2)),
        (Signal("ramp", 3, (1, 3)), lambda t: np.interp(t, (1, 3), (0, 3))),
        (Signal("ramp", 3), lambda t: 3 * t),
        (Signal("sine", 3, (1,), 5), lambda t: 3 * np.sin(5 * max(t - 1, 0))),
        (Signal("one_minus_cosine", 3, (1,), 2), lambda t: 3 - 3 * np.cos(2 * max(t - 1, 0))),
    ],
)
def test_each_shape_of_input_agrees_with_stepwise_integration(signal, force):
    def rates(time, state):
        return state[1], (force(time) - 4 * state[1] - 50 * state[0]) / 2

    stepped = solve_ivp(rates, (0, 4), (0, 0), rtol=1e-9, atol=1e-11, max_step=0.05).y[0, -1]
    exact = simulate(systems.OSCILLATOR.model, OSCILLATOR, {"f": signal}, 4).at("x", 4)
    assert exact == pytest.approx(stepped, abs=1e-7)


def test_the_rest_position_solves_the_equations_with_links():
    system = systems.HEAVY_PULLEY
    rest = equilibrium(system, tied=True)
    assert same(rest["T_1"], "m_2*g")
    assert solve(equations(system.model).balances[0].right, Symbol("x")) == [rest["x"]]


def test_twenty_bodies_have_forty_poles_but_no_transfer_function_worth_printing():
    names = ["ground", *(f"m_{n}" for n in range(1, 21))]
    elements = [
        element
        for n in range(1, 21)
        for element in (
            Mass(names[n], moves=f"x_{n}"),
            Spring(f"k_{n}", ends=(names[n - 1], names[n])),
            Damper(f"b_{n}", ends=(names[n - 1], names[n])),
        )
    ]
    system = System(*elements, Force("f", on="m_20"))
    assert len(poles(system.model, some_values(system))) == 40
    with pytest.raises(InputError, match="hundreds of terms"):
        transfer_function(system.model, Symbol("x_1"), "f")


@pytest.mark.parametrize("stiffness", [1e-6, 1.0, 1e8])
@pytest.mark.parametrize("time", [1e-9, 1e-3, 50.0])
def test_the_matrix_exponential_agrees_with_scipys_however_stiff_the_system(stiffness, time):
    matrix = time * np.array([[0, 1, 0], [-stiffness, -3e3, 1], [0, 0, -1e-3]])
    assert expm(matrix) == pytest.approx(scipy.linalg.expm(matrix), rel=1e-7, abs=1e-10)
