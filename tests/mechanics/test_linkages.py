from random import Random

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from sympy import Matrix, Symbol, lambdify, linear_eq_to_matrix, pi, sin
from sympy.physics import mechanics

from dashpot.dynamics.analysis import modes
from dashpot.dynamics.exact_modes import exact_modes
from dashpot.dynamics.linearization import linearize
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.symbols import rate
from dashpot.errors import InputError
from dashpot.mechanics import (
    Bead,
    Damper,
    Force,
    Friction,
    Link,
    Linkage,
    Mass,
    Pendulum,
    Rod,
    Spring,
    System,
    Torque,
    equilibrium,
)
from dashpot.mechanics.linkages import lagrange, newton
from dashpot.mechanics.linkages.contributions import summed
from dashpot.mechanics.linkages.mistakes import mistakes
from dashpot.mechanics.linkages.vectors import time_derivative
from tests.mechanics.formulas import formula, same
from tests.reference import REFERENCE

DOUBLE = Linkage(
    Pendulum("M_1", turns="theta_1", length="l_1", gyration="i_1", points={"O_2": "l"}),
    Pendulum("M_2", turns="theta_2", length="l_2", gyration="i_2", on="M_1.O_2", reaction="-R_2"),
    axes=("down", "right"),
)
SYMPATHETIC = Linkage(
    Pendulum("left", turns="theta_1", length="L", points={"A": "a"}, symbol="m"),
    Pendulum("right", turns="theta_2", length="L", points={"A": "a"}, symbol="m"),
    Spring("k", ends=("left.A", "right.A")),
)
UPRIGHT = Linkage(
    Mass("M", moves="x"),
    Pendulum("m", turns="theta", length="L", on="M", upright=True),
    Force("f", on="M"),
)
ELASTIC = Linkage(
    Rod("arm", turns="theta"),
    Bead("m", moves="u", on="arm", offset="L"),
    Spring("k", ends=("arm", "m")),
)
EVERYTHING = Linkage(
    Mass("M", moves="x", along="down alpha"),
    Pendulum(
        "m_1", turns="theta", length="L/2", inertia="J", on="M", points={"A": "L"}, sense="cw"
    ),
    Bead("m_2", moves="u", on="m_1", offset="c"),
    Pendulum("m_3", turns="phi", length="d", on="m_2", upright=True),
    Spring("k_1", ends=("ground", "M")),
    Spring("k_2", ends=("m_2", "m_1")),
    Spring("k_3", ends=("m_2", "m_3")),
    Spring("k_4", ends=("m_1.A", "ground")),
    Damper("b_1", ends=("M", "m_3.center")),
    Friction("b_2", on="m_1"),
    Friction("b_3", on="m_2"),
    Force("f", on="m_3", along="up"),
    Force("p", on="m_2"),
    Torque("tau", on="m_1"),
)
SHAKEN = Linkage(
    Mass("M", moves="y", along="up", driven=True), Pendulum("m", turns="theta", length="L", on="M")
)
CONSERVATIVE = Linkage(
    *(
        each
        for each in EVERYTHING.elements
        if each.kind not in ("damper", "friction", "force", "torque")
    )
)
TWO, BEATS = REFERENCE["double-pendulum"], REFERENCE["sympathetic-pendulums"]


def vanishes(expr):
    chance = Random(1)
    point = {each: chance.uniform(0.4, 1.4) for each in sorted(expr.free_symbols, key=str)}
    return abs(expr.xreplace(point)) < 1e-10


def obeys(equations, text):
    pairs = zip(equations.values(), text.split(";"), strict=True)
    return all(vanishes(summed(terms) - formula(line)) for terms, line in pairs)


def small_model(linkage, mistake=None):
    equations = mistake.made_in(linkage.equations) if mistake else linkage.equations
    model = linkage.model.changed(balances=linkage.balances(equations))
    return linearize(model, linkage.home.position)


def model_obeys(model, text):
    pairs = zip(model.balances, text.split(";"), strict=True)
    return all(vanishes(each.left - each.right - formula(line)) for each, line in pairs)


@pytest.mark.parametrize("linkage", [DOUBLE, SYMPATHETIC, UPRIGHT, ELASTIC, EVERYTHING, SHAKEN])
def test_newton_euler_and_lagrange_agree(linkage):
    for coordinate, terms in linkage.equations.items():
        pieces = lagrange.pieces(linkage, coordinate)
        change = time_derivative(pieces.momentum, linkage.varying)
        assert vanishes(summed(terms) - (change - pieces.kinetic + pieces.potential - pieces.force))


@pytest.mark.parametrize("linkage", [DOUBLE, SYMPATHETIC, UPRIGHT, ELASTIC, EVERYTHING, SHAKEN])
def test_the_model_holds_the_whole_of_each_equation(linkage):
    for each in linkage.model.balances:
        assert vanishes(each.left - each.right - summed(linkage.equations[each.coordinate]))


def test_sympys_own_joints_give_the_upright_pendulums_equations():
    names = ("x", "theta")
    (x, theta), speeds = mechanics.dynamicsymbols(names), mechanics.dynamicsymbols("v w")
    ground = mechanics.RigidBody("ground")
    cart = mechanics.RigidBody("cart", mass=Symbol("M"))
    pole = mechanics.RigidBody("pole", mass=Symbol("m"))
    pole.central_inertia = mechanics.inertia(pole.frame, 0, 0, 0)
    system = mechanics.System.from_newtonian(ground)
    system.add_joints(
        mechanics.PrismaticJoint("track", ground, cart, x, speeds[0], joint_axis=ground.x),
        mechanics.PinJoint(
            "pin",
            cart,
            pole,
            theta,
            speeds[1],
            child_point=-Symbol("L") * pole.y,
            joint_axis=-cart.z,
        ),
    )
    system.apply_uniform_gravity(-Symbol("g") * ground.y)
    system.add_loads((cart.masscenter, Symbol("f") * ground.x))
    plain = {x: Symbol("x"), theta: Symbol("theta")}
    for name, speed in zip(names, speeds, strict=True):
        plain |= {speed.diff(): rate(name, 2), speed: rate(name)}
    theirs = system.form_eoms().xreplace(plain)
    for terms, row in zip(UPRIGHT.equations.values(), theirs, strict=True):
        assert vanishes(summed(terms) + row)


def simulated(linkage, values, start, times):
    names = linkage.coordinates
    numbers = {Symbol(name): value for name, value in values.items()}
    rows = [summed(terms).xreplace(numbers) for terms in linkage.equations.values()]
    state = [rate(name, order) for order in (0, 1) for name in names]
    sides = lambdify(state, linear_eq_to_matrix(rows, [rate(name, 2) for name in names]))
    energy = summed(lagrange.kinetic_energy(linkage) + lagrange.potential_energy(linkage))

    def rates(time, now):
        return [*now[len(names) :], *np.linalg.solve(*sides(*now)).ravel()]

    path = solve_ivp(rates, (0, times[-1]), start, "DOP853", times, rtol=1e-10, atol=1e-11).y
    return path, lambdify(state, energy.xreplace(numbers))(*path)


def test_the_double_pendulum_follows_the_reference_path_and_keeps_its_energy():
    times, *angles = np.transpose(TWO["samples"]["nonlinear"]["rows"])
    path, energy = simulated(DOUBLE, TWO["parameters"], [0.5, 0, 0, 0], times)
    assert path[:2] == pytest.approx(np.array(angles), abs=1e-6)
    assert np.ptp(energy) < 1e-7


@pytest.mark.parametrize("linkage", [SYMPATHETIC, ELASTIC, CONSERVATIVE])
def test_undamped_motion_conserves_energy(linkage):
    values = {name: 0.6 + 0.1 * index for index, name in enumerate(linkage.parameters)}
    start = np.linspace(1, 0.2, 2 * len(linkage.coordinates))
    path, energy = simulated(linkage, values, start, np.linspace(0, 2, 9))
    assert np.ptp(path[0]) > 0.1
    assert np.ptp(energy) < 1e-7


def test_the_double_pendulum_has_the_reference_equations_and_reactions():
    answers = {name: each["key"] for name, each in TWO["answers"].items()}
    assert obeys(DOUBLE.equations, answers["eom"])
    assert model_obeys(small_model(DOUBLE), answers["eom_small"])
    assert obeys(DOUBLE.joint_forces, ";".join(answers[each.name] for each in DOUBLE.reactions))
    for member, line in zip(DOUBLE.free, answers["moment_equations"].split(";"), strict=True):
        terms = newton.moment_equation(DOUBLE, member)
        assert vanishes(summed(terms[:2]) - summed(terms[2:]) - formula(line))


def test_the_double_pendulums_modes_are_the_references():
    found = modes(small_model(DOUBLE), TWO["parameters"])
    assert [each.frequency for each in found] == pytest.approx([2.9547224, 6.5765003])
    assert [each.shape[1] for each in found] == pytest.approx([1.5861495, -2.7319829])


def test_identical_pendulums_swing_together_or_against_each_other():
    assert model_obeys(small_model(SYMPATHETIC), BEATS["answers"]["eom"]["key"])
    squares = {mode.shape: mode.square for mode in exact_modes(small_model(SYMPATHETIC))}
    assert squares == {(1, 1): formula("g/L"), (1, -1): formula("g/L + 2*k*a^2/(m*L^2)")}


@pytest.mark.parametrize(
    ("linkage", "family", "listed", "ours"),
    [
        (DOUBLE, TWO, "point-masses", "point-masses"),
        (DOUBLE, TWO, "no-lower-weight", "no-carried-weight:M_2"),
        (DOUBLE, TWO, "uncoupled", "uncoupled"),
        (DOUBLE, TWO, "uncoupled-lower", "uncoupled"),
        (SYMPATHETIC, BEATS, "no-factor-2", "one-end:k"),
        (SYMPATHETIC, BEATS, "spring-at-bobs", "at-the-bob:k"),
        (SYMPATHETIC, BEATS, "one-lever-arm", "one-lever-arm:k"),
    ],
)
def test_the_references_wrong_frequencies_come_from_mistakes(linkage, family, listed, ours):
    mistake = next(each for each in mistakes(linkage) if each.id == ours)
    wrong = family["mistakes"][listed]
    mode = modes(small_model(linkage, mistake), family["parameters"])[int(wrong["part"][-1]) - 1]
    assert mode.frequency == pytest.approx(float(wrong["value"].split()[0]))


def test_the_upright_pendulum_has_the_textbook_state_space():
    model = small_model(UPRIGHT)
    space = state_space(model, full_states(model))
    expected = "[[0,1,0,0], [0,0,-m*g/M,0], [0,0,0,1], [0,0,(M + m)*g/(M*L),0]]"
    assert (space.A - Matrix(formula(expected))).expand().is_zero_matrix
    assert Matrix(formula("[0, 1/M, 0, -1/(M*L)]")) == space.B


def test_an_upright_pendulum_is_stable_only_when_it_hangs():
    values = {"M": 2, "m": 1, "L": 0.5, "g": 9.81}
    found = [(each.position, each.margin(values) > 0) for each in UPRIGHT.equilibria]
    assert found == [({"theta": 0}, False), ({"theta": pi}, True)]


def test_a_stiff_spring_holds_a_pendulum_upright():
    held = Linkage(
        Pendulum("m", turns="theta", length="L", upright=True), Spring("k", ends=("ground", "m"))
    )
    (upright,) = held.equilibria
    assert same(upright.stiffness[0], "k - m*g*L")
    assert [upright.margin({"m": 1, "g": 10, "L": 1, "k": k}) > 0 for k in (9, 11)] == [False, True]


def test_a_spring_pendulum_swings_as_a_pendulum_of_its_stretched_length():
    assert same(ELASTIC.equilibria[0].position["u"], "m*g/k")
    squares = {mode.shape: mode.square for mode in exact_modes(small_model(ELASTIC))}
    assert same(squares[1, 0], "g/(L + m*g/k)")
    assert same(squares[0, 1], "k/m")


def test_a_shaken_pivot_changes_the_apparent_gravity():
    expected = formula("m*L^2*theta''") + formula("m*L*(g + y'')") * sin(Symbol("theta"))
    assert vanishes(summed(SHAKEN.equations["theta"]) - expected)


def test_a_linkage_has_an_equilibrium_as_any_system_has():
    assert equilibrium(DOUBLE) == {"theta_1": 0, "theta_2": 0}
    assert same(equilibrium(ELASTIC)["u"], "m*g/k")
    assert same(equilibrium(DOUBLE, tied=True)["R_1x"], "-(M_1 + M_2)*g")


def test_a_small_steady_torque_tilts_a_pendulum():
    pushed = Linkage(Pendulum("m", turns="theta", length="L"), Torque("tau", on="m"))
    assert same(equilibrium(pushed)["theta"], "tau/(m*g*L)")
    assert equilibrium(pushed, inputs=False) == {"theta": 0}


def test_a_free_cart_under_a_pendulum_has_no_unique_equilibrium():
    with pytest.raises(InputError, match="no unique equilibrium"):
        equilibrium(UPRIGHT)


BOB = Pendulum("m", turns="theta", length="L")


@pytest.mark.parametrize(
    ("elements", "words"),
    [
        ([Pendulum("m", turns="theta", length="L", on="cart")], "no body named 'cart'"),
        ([Pendulum("m", turns="theta", length="L", on="m")], "does not hang from the ground"),
        ([Pendulum("m", turns="theta", length="1 m + 2")], "named lengths"),
        ([Pendulum("m", turns="theta", length="L", gyration="i", inertia="J")], "both"),
        ([BOB, Pendulum("M", turns="phi", length="L", on="m.B")], "no point 'B'"),
        ([BOB, Pendulum("M", turns="theta", length="L")], "stands for both"),
        ([BOB, Bead("M", moves="u", on="ground")], "no rod to slide on"),
        ([BOB, Link("T", ends=("ground", "m"))], "among pendulums"),
        ([Rod("arm", turns="theta")], "no inertia"),
    ],
)
def test_a_faulty_linkage_is_refused_with_its_cause(elements, words):
    with pytest.raises(InputError, match=words):
        Linkage(*elements)


def test_a_pendulum_is_no_part_of_a_linear_system():
    with pytest.raises(InputError, match="Linkage"):
        System(BOB)
