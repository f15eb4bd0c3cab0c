"""Vectors, directions, angles and carried slips in the dynamics problems. Model-written answers."""

import pytest

from tests.problems.library.test_dynamics import graded

AIRCRAFT, BAR, DISCS = "variable-mass-3d", "centre-of-percussion", "oblique-collision"
WHEEL, LOOP, BEAD = "incline-rolling", "leaving-track", "bead-on-rod"
MATRIX = "D = [99.4 19.8 -68.6; {} 439 -7.28; -68.6 -7.28 472] kg m^2/s"
FORMS = [
    (BAR, "angular_rate_value", "1.66 rad/s (CCW)", "correct"),
    (BAR, "angular_rate_value", "1.66 rad/s (clockwise is negative)", "correct"),
    (BAR, "angular_rate_value", "1.66 rad/s clockwise", "incorrect"),
    (BAR, "angular_rate_value", "1.66 rad/s CW", "incorrect"),
    (BAR, "free_rate_value", "1.31 rad/s clockwise", "correct"),
    (BAR, "free_rate_value", "1.31 rad/s anticlockwise", "incorrect"),
    (BAR, "pivot_impulse_value", "P = 1.51 N s to the left", "correct"),
    (BAR, "pivot_impulse_value", "P = -1.51 N s (leftward)", "correct"),
    (WHEEL, "friction_value", "4.58 N up the slope", "correct"),
    (WHEEL, "friction_value", "4.58 N down the slope", "incorrect"),
    (AIRCRAFT, "thrust_value", "Tx = 4.52 kN, Ty = 4.42 kN, Tz = 62.5 kN up", "correct"),
    (AIRCRAFT, "thrust_value", "Tx = 4.52 kN back, Ty = 4.42 kN, Tz = -62.5 kN", "incorrect"),
    (AIRCRAFT, "thrust_value", "T = <4521, 4418, -62531> N", "correct"),
    (AIRCRAFT, "thrust_value", "T = [4521, 4418, -62531]^T N", "correct"),
    (AIRCRAFT, "thrust_value", "T = 4.52i + 4.42j - 62.5k kN", "correct"),
    (AIRCRAFT, "thrust_value", "T = (4.52 î + 4.42 ĵ - 62.5 k̂) kN", "correct"),
    (AIRCRAFT, "thrust_value", "T = 4.52j + 4.42i - 62.5k kN", "incorrect"),
    (AIRCRAFT, "damping_moment_value", "N = (-44.1, -94.8, 92.8) N·m", "correct"),
    (AIRCRAFT, "damping_matrix_value", MATRIX.format(19.8), "correct"),
    (AIRCRAFT, "damping_matrix_value", MATRIX.format(-19.8), "review"),
    (
        AIRCRAFT,
        "coriolis_force",
        "F = -2(wy Hz - wz Hy, wz Hx - wx Hz, wx Hy - wy Hx)",
        "correct",
    ),
    (
        AIRCRAFT,
        "coriolis_force",
        "F = 2(wy Hz - wz Hy, wz Hx - wx Hz, wx Hy - wy Hx)",
        "incorrect",
    ),
    (AIRCRAFT, "spin_burnout", "wf = w0 (M0/Mf)^(1 - (Rn/rs)^2)", "correct"),
    (DISCS, "velocities_value", "v1 = (-1.61, 2.87) m/s, v2 = (2.31, 0) m/s", "correct"),
    (DISCS, "velocities_value", "v1 = -1.61 i + 2.87 j m/s; v2 = 2.31 i m/s", "correct"),
    (DISCS, "velocities", "v1x = v1x; v1y = v1y; v2x = v2x", "incorrect"),
    (WHEEL, "critical_angle", "tan θc = μs (1 + R²/rg²)", "invalid"),
    (WHEEL, "critical_angle", "tan θc = μk (1 + R²/rg²)", "incorrect"),
    (LOOP, "leaving_angle", "180 - acos((v0^2 - 2gR)/(3gR))", "correct"),
    (LOOP, "leaving_angle", "90 - asin((v0^2 - 2gR)/(3gR))", "incorrect"),
    (LOOP, "leaving_speed", "sqrt(g R |cos θL|)", "correct"),
    (LOOP, "leaving_speed", "sqrt(g R sin(θL - π/2))", "correct"),
    (LOOP, "leaving_speed", "sqrt(g R sin θL)", "incorrect"),
    (LOOP, "leaving_angle_value", "cos θ = -0.482 => θ = 118.8°", "correct"),
    (LOOP, "leaving_angle_value", "cos θ = -0.482, θ = 61.2°", "incorrect"),
    (WHEEL, "friction", "m a1 rg^2/R^2 up the slope", "correct"),
    (WHEEL, "friction", "m a1 rg^2/R^2 down the slope", "review"),
    (BEAD, "eom", "r'' = Ω² r, r(0) = r0, r'(0) = 0", "correct"),
    (BEAD, "position", "r0 cosh(wt)", "correct"),
    ("falling-chain", "peak_force", "F = 3mg at x = L", "correct"),
    ("falling-chain", "peak_force", "F = 2mg at x = L", "incorrect"),
]


@pytest.mark.parametrize(("id", "part", "answer", "status"), FORMS)
def test_a_form_gets_the_verdict_of_what_it_means(id, part, answer, status):
    assert graded(id, **{part: answer})[part].status == status


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        # A short formula, whose dimension is right.
        ("ballistic-pendulum", {"speed_after": "sqrt(2 g L)", "speed_after_value": "5.42 m/s"}),
        (WHEEL, {"rolling_acceleration": "2 g sin(θ1)/3", "friction": "m g sin(θ1)/3"}),
        # A number that solves the student's own equation.
        (LOOP, {"normal_force": "m v0^2/R + m g (4 cos θ - 2)", "leaving_angle_value": "111 deg"}),
        (BEAD, {"position": "r0 sinh(Ω t)", "exit_time_value": "0.427 s"}),
        # Other routes.
        (BEAD, {"position": "r0 exp(Ω t)", "exit_speed": "sqrt(2) Ω L"}),
        ("bouncing-ball", {"peak_height": "h0 e^n", "rest_time_value": "8.44 s"}),
        ("falling-chain", {"scale_force_value": "28.25 N", "peak_force_value": "70.6 N"}),
        (WHEEL, {"friction_value": "6.364 N", "critical_angle_value": "32.3 deg"}),
        # The name stands for the student's own result.
        (
            WHEEL,
            {
                "slipping_acceleration": "g sin(θ2)/(1 + rg^2/R^2)",
                "slipping_angular_acceleration": "a2/R",
            },
        ),
        # One of several values is taken for zero.
        (
            DISCS,
            {
                "velocities": "v1x = u1 cos α - J/m1; v1y = 0; v2x = J/m2 - u2",
                "velocities_value": "v1x = -1.61 m/s; v1y = 0; v2x = 2.31 m/s",
            },
        ),
        (
            DISCS,
            {
                "velocities_value": "v1x = -1.61 m/s; v1y = 0; v2x = 2.31 m/s",
                "energy_lost_value": "17.8 J",
            },
        ),
    ],
)
def test_a_slip_costs_only_once(id, answers):
    first, last = map(graded(id, **answers).get, answers)
    assert first.status == "incorrect"
    assert (last.status, last.follow_through) == ("correct", True)


@pytest.mark.parametrize(("formula", "value"), [("g L", "14.7 m/s"), ("L", "1.5 m/s")])
def test_a_short_formula_of_the_wrong_dimension_is_not_followed(formula, value):
    verdicts = graded("ballistic-pendulum", speed_after=formula, speed_after_value=value)
    assert verdicts["speed_after_value"].credit == 0


def test_all_zeros_are_not_followed():
    zeros = "v1x = 0; v1y = 0; v2x = 0"
    verdicts = graded(DISCS, velocities=zeros, velocities_value=zeros, energy_lost_value="28.4 J")
    assert not any(each.follow_through for each in verdicts.values())


def test_a_slip_that_leaves_no_symbol_is_not_taken_for_numbers_put_in():
    verdicts = graded(LOOP, normal_force="m g (3 cos(θ) - 2)", leaving_angle="acos(2/3)")
    assert (verdicts["leaving_angle"].credit, verdicts["leaving_angle"].follow_through) == (1, True)
