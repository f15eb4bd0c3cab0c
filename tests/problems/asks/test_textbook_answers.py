"""The asks that the built-in problems do not use, and the options, against textbook results."""

from math import exp, pi, sqrt

import pytest

from benchmarks.sizes import chain, first_variant
from dashpot.documents.terminal import to_text
from dashpot.errors import InputError
from dashpot.mechanics import Damper, Force, Mass, Node, Spring, System
from dashpot.problems.asks.framework.situation import Waveform
from tests.mechanics import systems
from tests.problems.asks.posing import (
    exercise,
    graded,
    members,
    numbers,
    posed,
    same,
    some_values,
    unfair,
    verdict,
)

RINGING = {"m": 2.0, "k": 50.0, "b": 4.0, "f": 10.0}  # omega_n = 5, zeta = 0.2
CHAIN = System(
    Mass("m_1", moves="x_1", symbol="m"),
    Mass("m_2", moves="x_2", symbol="m"),
    Spring("k_1", ends=("ground", "m_1"), symbol="k"),
    Spring("k_2", ends=("m_1", "m_2"), symbol="k"),
    Spring("k_3", ends=("m_2", "ground"), symbol="k"),
)
FREE_PAIR = CHAIN.without(["k_1", "k_3"])


def key(system, kind, values=None, **options):
    return posed(system, values or some_values(system), kind, **options)[kind].key.text


def prompt(system, kind, values=None, **options):
    part = posed(system, values or some_values(system), kind, **options)[kind]
    return to_text(part.prompt, width=10_000)


def test_an_oscillator_has_the_standard_frequency_and_damping_ratio():
    assert numbers(key(systems.OSCILLATOR, "damping", RINGING)) == {"omega_n": 5, "zeta": 0.2}


def test_its_poles_are_the_roots_of_the_quadratic():
    parts = posed(systems.OSCILLATOR, RINGING, "poles")
    assert verdict(parts, "poles", "-1 - 4.899i; -1 + 4.899i").status == "correct"
    assert verdict(parts, "poles", "1 - 4.899i; 1 + 4.899i").mistake == "pole-sign"


def test_its_step_response_overshoots_as_the_textbook_says():
    ringing = 5 * sqrt(1 - 0.2**2)
    expected = {
        "x_peak": 0.2 * (1 + exp(-pi / ringing)),
        "x_peak_time": pi / ringing,
        "x_static": 0.2,
    }
    assert numbers(key(systems.OSCILLATOR, "response", RINGING)) == pytest.approx(expected)


@pytest.mark.parametrize("damping", [0.0, 60.0])
def test_no_time_is_asked_of_a_peak_that_repeats_or_never_comes(damping):
    values = RINGING | {"b": damping}
    assert "x_peak_time" not in key(systems.OSCILLATOR, "response", values)
    assert "time of" not in prompt(systems.OSCILLATOR, "response", values)
    assert unfair(exercise(systems.OSCILLATOR, "response"), values)


def test_a_swing_that_goes_as_far_both_ways_is_asked_for_its_positive_peak():
    system = systems.OSCILLATOR.without(["b", "f"])
    options = {"start": {"x'": -1.0}}
    assert numbers(key(system, "response", RINGING, **options))["x_peak"] == pytest.approx(0.2)
    assert "greatest positive" in prompt(system, "response", RINGING, **options)


def test_base_motion_has_the_transmissibility_of_the_textbook():
    assert same(key(systems.BASE_MOTION, "transfer_function"), "(b*s + k)/(m*s^2 + b*s + k)")
    relative = key(systems.BASE_MOTION, "transfer_function", output="x - u")
    assert same(relative, "-m*s^2/(m*s^2 + b*s + k)")


def test_two_equal_masses_between_walls_swing_together_and_opposed():
    parts = posed(CHAIN, {"m": 2.0, "k": 18.0}, "modes")
    answer = "omega_1 = 3 rad/s; shape_1 = [2, 2]; omega_2 = 5.196 rad/s; shape_2 = [-1, 1]"
    assert verdict(parts, "modes", answer).status == "correct"
    squares = answer.replace("3 rad", "9 rad").replace("5.196", "27")
    assert verdict(parts, "modes", squares).mistake == "squared"


def test_a_free_pair_has_a_rigid_mode_two_zero_poles_and_three_states():
    parts = posed(FREE_PAIR, {"m": 2.0, "k": 16.0}, "state_count", "poles", "modes")
    answers = {
        "state_count": "3",
        "poles": "0; 0; 4i; -4i",
        "modes": "omega_1 = 0 rad/s; shape_1 = [1, 1]; omega_2 = 4 rad/s; shape_2 = [1, -1]",
    }
    assert {each.status for each in graded(parts, **answers).values()} == {"correct"}


def test_a_frequency_near_one_is_unfair_since_its_square_would_pass():
    question = exercise(systems.OSCILLATOR, "damping")
    assert unfair(question, RINGING | {"k": 2.01})
    assert not unfair(question, RINGING)


def test_a_rolling_cylinder_stores_the_energy_of_both_its_motions():
    energy = members(key(systems.ROLLING, "energy"))
    assert same(energy["T"], "(m + J/R^2)*x'^2/2")
    assert same(energy["V"], "k*x^2/2 - m*g*sin(alpha)*x")


def test_potential_energy_may_be_measured_from_anywhere():
    parts = posed(systems.ROLLING, some_values(systems.ROLLING), "energy")
    assert verdict(parts, "energy", parts["energy"].key.text + " + m*g*R").status == "correct"


def test_gears_reflect_inertia_by_the_square_of_their_ratio():
    parts = posed(systems.GEARS, some_values(systems.GEARS), "eom")
    answer = "(J_1 + J_2*(r_1/r_2)^2)*theta_1'' + (r_1/r_2)^2*(b*theta_1' + k*theta_1) = tau"
    assert verdict(parts, "eom", answer).status == "correct"


def test_a_spring_over_a_movable_pulley_stretches_twice_as_far_as_the_pulley_moves():
    parts = posed(systems.MOVABLE_PULLEY, some_values(systems.MOVABLE_PULLEY), "fbd")
    assert "2*k*y up" in parts["fbd"].key.text
    for pulley in ("T1 up, 2 k y up, T2 down", "2 k y up, 2 k y up, T2 down"):
        assert verdict(parts, "fbd", f"m: m g down, T2 up\nP: {pulley}").status == "correct"


def test_springs_in_series_rest_at_the_sum_of_their_stretches():
    assert same(members(key(systems.SERIES, "equilibrium"))["x"], "f/k_1 + f/k_2")


def test_with_b_alone_for_the_input_a_state_absorbs_its_rate():
    model = members(key(systems.BASE_MOTION, "state_space", form="ABCD"))
    assert model["u"] == "[u]"
    assert model["y"] == "[x, x' - b*u/m]"
    assert (model["C"], model["D"]) == ("[[1, 0]]", "[[0]]")


@pytest.mark.parametrize(
    ("system", "kind", "options"),
    [
        (systems.INCLINE, "state_space", {"form": "ABCD", "outputs": ["k_1*(x_2 - x_1)"]}),
        (systems.BASE_MOTION, "state_space", {"form": "AB"}),
        (systems.OSCILLATOR, "state_space", {"states": ["k*x", "m*x'"]}),
        (systems.INCLINE, "blocks", {"own": True}),
        (systems.INCLINE, "blocks", {"merge": False}),
        (systems.INCLINE, "fbd", {"bodies": ["m2"]}),
        (systems.GEARS, "response", {"outputs": ["theta_2"], "read": ["final"], "until": 3}),
    ],
)
def test_the_key_earns_full_marks_under_each_option(system, kind, options):
    parts = posed(system, some_values(system), kind, **options)
    assert verdict(parts, kind, parts[kind].key.text).status == "correct"
    assert parts[kind].steps()


@pytest.mark.parametrize(
    ("kind", "options", "place", "cure"),
    [
        ("equilibrium", {"off": ["fa"]}, "parts.equilibrium.off", "f_a"),
        ("equilibrium", {"plott": True}, "parts.equilibrium.plott", "plot"),
        ("response", {"outputs": ["x_3"]}, "parts.response.outputs", "x_"),
        ("response", {"start": {"v_1": 1}}, "parts.response.start", "x_1"),
        ("response", {"start": {"x_1": "x_0"}}, "parts.response.start", "[given]"),
        ("state_space", {"states": ["x_1", "x_2"]}, "parts.state_space.states", "x_1'"),
        ("state_space", {"states": ["x_1^2"]}, "parts.state_space.states", "sum"),
        ("state_space", {"outputs": ["x_1"]}, "parts.state_space.outputs", "ABCD"),
        ("transfer_function", {"output": "z"}, "parts.transfer_function.output", "x_1"),
        ("transfer_function", {"output": "[[x_1]]"}, "parts.transfer_function.output", "sum"),
        ("fbd", {"bodies": ["m_3"]}, "parts.fbd.bodies", "m_"),
    ],
)
def test_a_bad_option_is_named_with_its_cure(kind, options, place, cure):
    with pytest.raises(InputError) as refusal:
        exercise(systems.INCLINE, kind, **options)
    assert refusal.value.place == place
    assert cure in refusal.value.cure


def test_a_function_cannot_be_asked_for_when_a_damper_feels_a_jump():
    with pytest.raises(InputError, match="ramp"):
        exercise(systems.BASE_MOTION, "rhs", inputs={"u": Waveform("step", 0.1)})


def test_a_cable_that_would_have_to_push_makes_a_draw_unfair():
    values = some_values(systems.INCLINE)
    for force, slack in ((1.0, False), (-100.0, True)):
        question = exercise(systems.INCLINE, "response", inputs={"f_a": Waveform("step", force)})
        assert any("slack" in reason for reason in unfair(question, values)) == slack


def test_a_slanting_force_enters_by_its_component():
    system = System(
        Mass("m", moves="x"),
        Damper("b", ends=("ground", "m")),
        Force("f", on="m", along="phi"),
    )
    parts = posed(system, some_values(system), "fbd", "eom")
    answers = {"fbd": "m: f cos(phi) right, b x' left", "eom": "m x'' + b x' = f cos(phi)"}
    assert {each.status for each in graded(parts, **answers).values()} == {"correct"}


def test_a_mistake_in_the_equations_costs_once_in_every_later_part():
    kinds = ("eom", "transfer_function", "poles", "damping", "equilibrium", "response")
    true = posed(systems.OSCILLATOR, RINGING, *kinds)
    believed = posed(systems.OSCILLATOR.without(["b"]), RINGING, *kinds[:-1])
    verdicts = graded(true, **{name: part.key.text for name, part in believed.items()})
    assert verdicts["eom"].mistake == "missing:b"
    # With no damper, zeta = 0 leaves nothing to work out, and so earns nothing.
    assert [verdicts[name].credit for name in kinds[1:-1]] == [1, 1, 0.5, 1]


def test_numbers_are_diagnosed_from_the_model_when_the_equations_are_not_asked():
    parts = posed(systems.OSCILLATOR, RINGING, "poles")
    assert verdict(parts, "poles", "5i; -5i").mistake == "missing:b"


def test_the_usual_output_is_a_mass_and_not_a_junction():
    system = System(
        Mass("m", moves="x"),
        Node("A", moves="z"),
        Spring("k_1", ends=("ground", "A")),
        Spring("k_2", ends=("A", "m")),
        Force("f", on="m"),
    )
    assert same(key(system, "transfer_function"), "1/(m*s^2 + k_1*k_2/(k_1 + k_2))")


def test_a_curve_that_only_rises_is_not_asked_for_its_last_value_twice():
    assert numbers(key(systems.OSCILLATOR.without(["k"]), "response", RINGING, until=1)) == {
        "x_final": pytest.approx(2.5 - 1.25 * (1 - exp(-2)))
    }


@pytest.mark.parametrize("ask", ["equilibrium", "transfer_function", "rhs", "blocks"])
def test_an_answer_too_long_to_type_is_refused(ask):
    lines = chain(20) | {"k_0": {"spring": "300 N/m", "ends": ["m_20", "ground"]}}
    with pytest.raises(InputError, match=r"fewer bodies|smaller system"):
        first_variant(lines, [ask])


def test_a_speed_may_be_plotted_and_follows_the_students_own_equation():
    system, options = systems.OSCILLATOR.without(["k"]), {"outputs": ["x'"], "until": 1}
    parts = posed(system, RINGING, "eom", "response", **options)
    assert numbers(parts["response"].key.text) == {
        "x_rate_final": pytest.approx(2.5 * (1 - exp(-2)))
    }
    verdicts = graded(parts, eom="m x'' + b x' = -f", response="x_rate_final = -2.162 m/s")
    assert (verdicts["response"].credit, verdicts["response"].follow_through) == (1, True)


def test_a_rate_has_a_peak_but_no_static_value():
    part = posed(systems.OSCILLATOR, RINGING, "response", outputs=["x", "x'"])["response"]
    assert list(members(part.key.text))[2:] == ["x_static", "x_rate_peak", "x_rate_peak_time"]
    assert verdict({"response": part}, "response", part.key.text).status == "correct"
    assert "static value of x " in to_text(part.prompt, width=999)
    assert "overshoots" in to_text(part.steps())
