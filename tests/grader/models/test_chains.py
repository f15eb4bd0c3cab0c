"""Follow-through runs from any readable answer, gives only what it implies, and never drops out."""

import math
import tomllib
from dataclasses import replace

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.problem import grade_problem
from dashpot.problems.catalog import built_in_ids
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import summary, validate
from tests.grader.models.marking import keys_of, textbook

SWING = """
title = "A swing"
text = "A pendulum makes small swings."
ask = ["formula", "period_formula", "period"]
given = { L = "2 m", g = "9.81 m/s^2", c = "0.5 m" }
steps.omega = { formula = "sqrt(g/(L + c))", unit = "rad/s" }
steps.T = { formula = "2*pi/omega", unit = "s" }
parts.formula = { like = "omega", kind = "expression" }
parts.period_formula = { like = "T", kind = "expression" }
parts.period = { like = "T" }
"""


def is_followed(verdict):
    return (verdict.status, verdict.credit, verdict.follow_through) == ("correct", 1, True)


def swing(**answers):
    variant = problem_from_data(tomllib.loads(SWING), "swing").nominal({})
    keys = {part.name: part.key for part in variant.parts}
    return grade_problem(keys, answers, Policy(), variant.parameters)


def test_a_number_that_nothing_explains_is_followed_to_the_end():
    gain = 2300 * math.log(3)
    later = {
        "effective_exhaust_speed": "2300 m/s",
        "burnout_speed": f"{gain - 9.81 * 80:.0f} m/s",
        "hover_time": f"{gain / 9.81:.1f} s",
    }
    found = textbook("variable-mass", thrust_rocket="23 kN", **later)
    assert found["thrust_rocket"].credit == 0
    assert all(is_followed(found[name]) for name in later)


def test_a_second_mistake_in_a_later_step_is_named_and_charged():
    found = textbook("variable-mass", delta_v="2000 m/s", burnout_speed="2785 m/s")["burnout_speed"]
    assert (found.mistake, found.credit, found.follow_through) == ("v_b:term-sign:g*t_b", 0.5, True)


def test_a_frequency_in_hertz_is_followed_in_radians():
    assert is_followed(textbook("pendulum-wall", omega_n="0.4 Hz", period="2.5 s")["period"])


def test_a_formula_feeds_later_formulas_and_numbers():
    period = f"{2 * math.pi * math.sqrt(3.5 / 9.81):.4f} s"
    found = swing(formula="sqrt(g/(L + 3c))", period_formula="2 pi sqrt((L + 3c)/g)", period=period)
    assert is_followed(found["period_formula"])
    assert is_followed(found["period"])


def test_a_formula_with_no_work_in_it_feeds_nothing():
    assert swing(period_formula="L", period="2 s")["period"].credit == 0


@pytest.mark.parametrize(("answer", "status"), [("2 pi/omega", "correct"), ("T", "invalid")])
def test_a_formula_may_use_an_earlier_result_but_not_its_own_name(answer, status):
    assert swing(period_formula=answer)["period_formula"].status == status


@pytest.mark.parametrize(
    ("use", "part", "answer"),
    [
        ("incline-pulley", "equilibrium", "x1 = x2 - m1 g sinθ/k1; x2 = -m1 g sinθ/k2"),
        (
            "sympathetic-pendulums",
            "frequencies",
            "omega_1 = sqrt(g/L); omega_2 = sqrt(omega_1^2 + 2 k a^2/(m L^2))",
        ),
    ],
)
def test_a_value_may_use_one_that_is_solved_on_another_line(use, part, answer):
    assert textbook(use, **{part: answer})[part].status == "correct"


def test_the_numbers_follow_from_a_students_general_thrust():
    general = "(Qa + Qf) wj - Qa win - Aj (pj - pa) - Ain (pin - pa)"
    later = {"thrust_jet": "12731 N", "hover_flow": "61.0 kg/s", "thrust_rocket": "26506 N"}
    found = textbook("variable-mass", thrust_general=general, **later)
    assert all(is_followed(found[name]) for name in later)


def test_the_numbers_follow_from_a_students_differential_equations():
    # With the weight held at M_0 g, the net force is constant.
    speed = (21494 - 1200 * 9.81) / 10 * math.log(3)
    found = textbook(
        "variable-mass",
        eom="(M0 - Q t) v' = Q w + Ax (px - pa) - M0 g",
        burnout_speed=f"{speed:.0f} m/s",
        jet_damping_eom="(M0 - Q t) rg^2 Omega' = -Q (ln^2 + rg^2) Omega",
        pitch_rate_burnout=f"{0.2 / 3 ** (2.5**2 / 1.5**2 + 1):.4g} rad/s",
    )
    assert is_followed(found["burnout_speed"])
    assert is_followed(found["pitch_rate_burnout"])


def test_the_driving_force_follows_from_a_students_equations():
    keys = keys_of("cart")
    own = {"eom.displacement": keys["eom.displacement"].text.replace("K_1", "3*K_1")}
    own["driving_force"] = "M3 x3'' + 3 K1 (x3 - x1) + B1 (x3' - x1') + B2 (x3' - x2')"
    assert is_followed(textbook("cart", **own)["driving_force"])


def test_frequencies_motion_and_beats_follow_from_a_students_equations():
    low, high = "sqrt(g/L)", "sqrt(g/L + 8 k a^2/(m L^2))"
    transfer = math.pi / (math.sqrt(9.81 / 0.8 + 8 / 0.96) - math.sqrt(9.81 / 0.8))
    later = {
        "frequencies": f"omega_1 = {low}; omega_2 = {high}",
        "response": f"theta_1 = theta0 (cos({low} t) + cos({high} t))/2; "
        f"theta_2 = theta0 (cos({low} t) - cos({high} t))/2",
        "beats": f"t_transfer = {transfer:.4g} s; T_beat = {2 * transfer:.4g} s",
    }
    eom = (
        "m L^2 theta1'' + m g L theta1 + 3 k a^2 (theta1 - theta2) = 0; "
        "m L^2 theta2'' + m g L theta2 + 5 k a^2 (theta2 - theta1) = 0"
    )
    found = textbook("sympathetic-pendulums", eom=eom, **later)
    assert found["eom"].credit == 0
    assert all(is_followed(found[name]) for name in later)


def test_a_linkages_equations_follow_from_its_moment_equations():
    keys = keys_of("double-pendulum")
    moments = keys["moments"].text.replace("M_2*i_2^2", "M_2*(i_2^2 + l^2)")
    eom = keys["eom"].text.replace("i_2^2 + l_2^2", "i_2^2 + l_2^2 + l^2")
    found = textbook("double-pendulum", moments=moments, eom=eom)["eom"]
    assert is_followed(found)
    assert "moment equations" in found.message


@pytest.mark.parametrize(
    ("dof", "coordinates", "credit"), [("5", "5", 1), ("3", "3", 1), ("5", "3", 0), ("0", "0", 0)]
)
def test_holonomic_follows_only_from_equal_counts(dof, coordinates, credit):
    found = textbook("constraints", dof=dof, coordinates=coordinates, holonomic="holonomic")
    assert found["holonomic"].credit == credit


def test_spare_states_cost_once_where_a_smallest_set_is_asked_for():
    states = "x1, v1, x2, v2, x3, v3"
    alone = textbook("cart", state_count="5", states=states)["states"]
    assert (alone.status, alone.credit) == ("incorrect", 0.5)
    assert "smallest" in alone.hint
    assert is_followed(textbook("cart", state_count="6", states=states)["states"])


@pytest.mark.parametrize("use", [id for id in built_in_ids() if not id.startswith("random")])
def test_every_built_in_rule_gives_its_key(use):
    assert set(map(untrusted_reason, keys_of(use).values())) == {""}


def test_validate_says_where_follow_through_cannot_be_trusted():
    problem = problem_from_data(tomllib.loads(SWING), "swing")

    def pose(values, chance):
        variant = problem.pose(values, chance)
        *others, last = variant.parts
        wrong = replace(last, key=replace(last.key, text="9 s"))
        return replace(variant, sections=(replace(variant.sections[0], parts=(*others, wrong)),))

    assert "follow-through" not in summary(validate(problem, 1))
    assert "period: follow-through cannot" in summary(validate(replace(problem, pose=pose), 1))


@pytest.mark.parametrize(
    ("use", "source", "slip", "part", "text", "answer"),
    [
        ("pendulum-wall", "omega_n", ("rad/s", "Hz"), "period", "9 s", "7 s"),
        ("incline-pulley", "eom", ("k_2", "3*k_2"), "equilibrium", "x_1 = g; x_2 = g", "x_1 = g"),
    ],
)
def test_a_rule_that_misses_its_key_sends_the_answer_to_the_instructor(
    use, source, slip, part, text, answer
):
    keys = keys_of(use) | {part: replace(keys_of(use)[part], text=text, mistakes=())}

    def status(earlier):
        return grade_problem(keys, {source: earlier, part: answer}, Policy())[part].status

    assert "which is not its key" in untrusted_reason(keys[part])
    assert status(keys[source].text.replace(*slip)) == "review"
    assert status(keys[source].text) == "incorrect"
