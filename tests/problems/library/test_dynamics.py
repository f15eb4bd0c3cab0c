"""The dynamics problems as a student meets them. The answers are model-written."""

import json
from functools import cache
from pathlib import Path

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate

REFERENCE = json.loads((Path(__file__).parent / "dynamics.json").read_text(encoding="utf-8"))
problem = cache(load_problem)


@cache
def paper(id):
    variant = problem(id).nominal({})
    return {part.name: variant.issued(part.key) for part in variant.parts}, variant.parameters


def graded(id, **answers):
    keys, values = paper(id)
    return grade_problem(keys, answers, Policy(), values)


@pytest.mark.parametrize("id", REFERENCE)
def test_the_right_answers_pass_and_each_wrong_one_is_named(id):
    keys, values = paper(id)
    assert list(keys) == list(REFERENCE[id]["parts"])
    given = REFERENCE[id]["parameters"]
    assert {name: values[name] for name in given} == pytest.approx(given)
    for part, answers in REFERENCE[id]["parts"].items():
        assert graded(id, **{part: answers["right"]})[part].status == "correct", part
        for answer in answers["wrong"]:
            verdict = graded(id, **{part: answer})[part]
            assert verdict.status == "incorrect", answer
            assert {*verdict.mistake.split(" or ")} <= {each.id for each in keys[part].mistakes}


@pytest.mark.parametrize("id", REFERENCE)
def test_draws_are_fair_and_their_follow_through_is_trusted(id):
    findings = validate(problem(id), draws=3)
    assert (findings.faults, findings.notes) == ({}, {})


@pytest.mark.parametrize(
    ("id", "part", "answer"),
    [
        ("oblique-collision", "impulse", "J = (1+e)(u1 cos α + u2)/(1/m1 + 1/m2)"),
        (
            "oblique-collision",
            "velocities",
            "v1x = u1 cos α - J/m1\nv1y = u1 sin α\nv2x = J/m2 - u2",
        ),
        (
            "oblique-collision",
            "velocities_value",
            "v1x = -1.61 m/s, v1y = 2.87 m/s, v2x = 2.31 m/s",
        ),
        ("oblique-collision", "energy_lost", "J (1 - e)(u_1 cos(alpha) + u_2)/2"),
        ("oblique-collision", "energy_lost", "m1 (u1^2 - v1x^2 - v1y^2)/2 + m2 (u2^2 - v2x^2)/2"),
        ("bouncing-ball", "peak_height", "h0 (e^n)^2"),
        ("bouncing-ball", "peak_time", "sqrt(2 h0/g) (1 + 2 e (1 - e^(n-1))/(1 - e) + e^n)"),
        ("bouncing-ball", "rest_time", "sqrt(2 h0 (1+e)^2/(g (1-e)^2))"),
        ("bouncing-ball", "distance", "h0 + 2 h0 e^2/(1 - e^2)"),
        ("ballistic-pendulum", "speed_after", "2 sqrt(g L) sin(theta_m/2)"),
        ("ballistic-pendulum", "projectile_speed", "(1 + M/m) V"),
        ("ballistic-pendulum", "energy_lost", "m M v_0^2/(2 (m + M))"),
        ("ballistic-pendulum", "tension", "(m + M)(g + V^2/L)"),
        ("centre-of-percussion", "pivot_impulse", "M d omega - J"),
        ("incline-rolling", "friction", "m r_g^2 a_1/R^2"),
        ("incline-rolling", "critical_angle", "pi/2 - atan(r_g^2/(mu_s (R^2 + r_g^2)))"),
        ("incline-rolling", "critical_angle_value", "0.7209 rad"),
        ("leaving-track", "leaving_angle", "pi/2 + asin((v0^2 - 2 g R)/(3 g R))"),
        ("leaving-track", "leaving_angle", "180 deg - acos(v0^2/(3 g R) - 2/3)"),
        ("leaving-track", "leaving_speed", "sqrt(-g R cos(theta_L))"),
        ("leaving-track", "leaving_speed", "sqrt(v0^2 - 2 g R (1 - cos(theta_L)))"),
        ("bead-on-rod", "eom", "d^2r/dt^2 - r Omega^2 = 0"),
        ("bead-on-rod", "position", "r(t) = r0 (exp(Omega t) + exp(-Omega t))/2"),
        ("bead-on-rod", "position", "r0/2 (e^(Omega t) + e^(-Omega t))"),
        ("bead-on-rod", "exit_time", "ln((L + sqrt(L^2 - r0^2))/r0)/Omega"),
        ("bead-on-rod", "exit_time", "asinh(sqrt(L^2/r0^2 - 1))/Omega"),
        ("bead-on-rod", "exit_speed", "Omega sqrt(L^2 + r0^2 sinh(Omega t_e)^2)"),
        ("bead-on-rod", "side_force", "2 m Omega^2 r0 sinh(Omega t_e)"),
        ("bead-on-rod", "side_force", "2 m Omega^2 L sqrt(1 - (r0/L)^2)"),
        ("falling-chain", "impulse", "m g sqrt(2 L/g)"),
    ],
)
def test_any_equal_form_is_right(id, part, answer):
    verdict = graded(id, **{part: answer})[part]
    assert (verdict.status, verdict.follow_through) == ("correct", False), verdict.message


# The first answer has a slip that no one listed. The last is worked from it by hand.
@pytest.mark.parametrize(
    ("id", "answers"),
    [
        (
            "oblique-collision",
            {
                "impulse_value": "10 N*s",
                "velocities_value": "v_1x = -0.9042 m/s; v_1y = 2.868 m/s; v_2x = 1.833 m/s",
            },
        ),
        (
            "oblique-collision",
            {"impulse": "e m1 m2 (u1 cos(alpha) + u2)/(m1 + m2)", "impulse_value": "4.700 N*s"},
        ),
        (
            "oblique-collision",
            {
                "impulse": "e m1 u1",
                "velocities": "v1x = u1 cos α - e u1; v1y = u1 sin α; v2x = e m1 u1/m2 - u2",
            },
        ),
        (
            "oblique-collision",
            {
                "velocities_value": "v_1x = -1 m/s; v_1y = 2.5 m/s; v_2x = 2 m/s",
                "energy_lost_value": "15.125 J",
            },
        ),
        (
            "oblique-collision",
            {
                "impulse_value": "10 N*s",
                "velocities": "v1x = u1 cos(alpha) + J/m1; v1y = u1 sin(alpha); v2x = J/m2 - u2",
                "velocities_value": "v_1x = 9.096 m/s; v_1y = 2.868 m/s; v_2x = 1.833 m/s",
            },
        ),
        ("bouncing-ball", {"distance": "h0 (1 + e)/(1 - e^2)", "distance_value": "7.2 m"}),
        (
            "ballistic-pendulum",
            {
                "speed_after": "sqrt(g L (1 - cos(theta_m)))",
                "tension": "(m + M) g (2 - cos(theta_m))",
            },
        ),
        ("ballistic-pendulum", {"speed_after_value": "2 m/s", "projectile_speed_value": "42 m/s"}),
        (
            "centre-of-percussion",
            {"angular_rate_value": "2 rad/s", "pivot_impulse_value": "-1 N*s"},
        ),
        # By Newton's law, and by the moment about the centre.
        ("incline-rolling", {"rolling_acceleration_value": "2 m/s^2", "friction_value": "5.421 N"}),
        ("incline-rolling", {"rolling_acceleration_value": "2 m/s^2", "friction_value": "4.147 N"}),
        (
            "incline-rolling",
            {
                "rolling_acceleration": "g sin(theta_1) R/(R + r_g)",
                "friction": "m g sin(theta_1) r_g^2/(R (R + r_g))",
            },
        ),
        ("leaving-track", {"leaving_angle_value": "110 deg", "leaving_speed_value": "1.638 m/s"}),
        # By energy, and not by the radial balance.
        ("leaving-track", {"leaving_angle_value": "110 deg", "leaving_speed_value": "2.445 m/s"}),
        (
            "leaving-track",
            {
                "normal_force": "m v0^2/R + m g (cos(theta) - 2)",
                "leaving_angle": "acos(2 - v0^2/(g R))",
            },
        ),
        (
            "leaving-track",
            {"normal_force": "m v0^2/R + m g (cos(theta) - 2)", "loop_speed": "sqrt(3 g R)"},
        ),
        (
            "centre-of-percussion",
            {
                "pivot_impulse": "J (2 b d/(r_g^2 + d^2) - 1)",
                "percussion_distance": "(r_g^2 + d^2)/(2 d)",
            },
        ),
        (
            "incline-rolling",
            {
                "friction": "m g sin(theta_1) r_g/(R + r_g)",
                "critical_angle": "atan(mu_s (R + r_g)/r_g)",
            },
        ),
        ("bead-on-rod", {"position": "r0 cosh(2 Omega t)", "exit_time": "acosh(L/r0)/(2 Omega)"}),
        ("bead-on-rod", {"eom": "r'' = -Omega^2 r", "position": "r0 cos(Omega t)"}),
        ("bead-on-rod", {"exit_time_value": "0.5 s", "side_force_value": "8.704 N"}),
        ("bead-on-rod", {"exit_speed_value": "4 m/s", "motor_work_value": "1.82 J"}),
        ("falling-chain", {"scale_force": "4 m g x/L", "peak_force": "4 m g"}),
        ("falling-chain", {"scale_force": "4 m g x/L", "peak_force_value": "70.63 N"}),
    ],
)
def test_a_slip_costs_only_once(id, answers):
    first, *_, last = answers
    verdicts = graded(id, **answers)
    assert verdicts[first].status == "incorrect"
    assert (verdicts[last].status, verdicts[last].follow_through) == ("correct", True)


def test_a_second_slip_is_not_forgiven():
    force = "m v0^2/R + m g (cos(theta) - 2)"
    verdicts = graded("leaving-track", normal_force=force, leaving_angle="acos(3 - v0^2/(g R))")
    assert verdicts["leaving_angle"].status == "incorrect"


def test_an_equation_that_anything_solves_earns_nothing():
    limiting = "mu_s m g cos(theta_1)"
    verdicts = graded("incline-rolling", friction=limiting, critical_angle="atan(mu_k R/r_g)")
    assert verdicts["critical_angle"].status == "incorrect"


def test_a_solution_after_an_unforeseen_equation_goes_to_the_instructor():
    verdicts = graded("bead-on-rod", eom="r'' = 4 Omega^2 r", position="r0 cosh(2 Omega t)")
    assert verdicts["position"].status == "review"


@pytest.mark.parametrize(
    ("id", "values"),
    [
        ("oblique-collision", {"e": "1.2"}),
        ("bouncing-ball", {"e": "1.1"}),
        ("ballistic-pendulum", {"theta_m": "120 deg"}),
        ("incline-rolling", {"theta_1": "50 deg"}),
        ("leaving-track", {"v_0": "7"}),
        ("leaving-track", {"theta": "130 deg"}),
        ("bead-on-rod", {"L": "0.2"}),
        ("falling-chain", {"x": "2"}),
    ],
)
def test_values_for_which_the_physics_does_not_hold_give_no_key(id, values):
    with pytest.raises(InputError, match="at these numbers"):
        problem(id).nominal(values)


@pytest.mark.parametrize(("angle", "status"), [("60 deg", "review"), ("30 deg", "incorrect")])
def test_rolling_goes_to_the_instructor_if_the_students_own_angle_allows_it(angle, status):
    rolling = "g sin(theta_2) R^2/(R^2 + r_g^2)"
    verdicts = graded("incline-rolling", critical_angle_value=angle, slipping_acceleration=rolling)
    assert verdicts["slipping_acceleration"].status == status


def test_two_listed_mistakes_need_no_instructor():
    speed, force = "Omega sqrt(L^2 - r0^2)", "m Omega^2 sqrt(L^2 - r0^2)"
    verdict = graded("bead-on-rod", exit_speed=speed, side_force=force)["side_force"]
    assert (verdict.status, verdict.mistake) == ("incorrect", "half_coriolis")
