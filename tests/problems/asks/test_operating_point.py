"""`equilibrium`, `linearize`, `stability` and the linear asks, as a student answers them."""

import tomllib
from functools import cache

import numpy as np
import pytest

from dashpot.errors import InputError
from dashpot.grader.judge import public_spec
from dashpot.problems.asks.stability import verdict as stability_of
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.problems.asks.posing import by_name, graded, verdict
from tests.problems.authored import draws, edited, examples, load

# It rests at x = 0.1 m, where its slope is 200 + 3 * 4620 * 0.01 = 338.6 N/m.
SPRING = """
ask = ["eom", "energy", "equilibrium", "linearize", "damping", "state_space", "transfer_function"]
given = { k_3 = "4620 N/m^3" }
[system]
m = { mass = "2 kg", moves = "x", along = "down" }
k = { spring = "200 N/m", ends = ["ceiling", "m"], law = "k*stretch + k_3*stretch^3" }
b = { damper = "6 N*s/m", ends = ["ceiling", "m"] }
f = { force = "5 N", on = "m" }
"""
CAR = """
ask = ["eom", "equilibrium", "linearize", "stability"]
[system]
m = { mass = "1200 kg", moves = "x" }
b = { damper = "0.4 N*s^2/m^2", ends = ["ground", "m"], law = "b*rate*abs(rate)" }
f = { force = "250 N", on = "m" }
"""
TANK = """
ask = ["equilibrium", "linearize"]
parts = { linearize.numbers = false }
[system]
A = { tank = "2 m^2", level = "h" }
c = { orifice = "0.02 m^2.5/s", ends = ["A", "drain"] }
q = { flow = "0.04 m^3/s", on = "A" }
"""
# It is 4 K above the air.
BLOCK = """
ask = ["equilibrium"]
given = { T_a = "80 degC" }
parts = { equilibrium.numbers = true }
[system]
C = { heat_capacity = "500 J/K", temperature = "T" }
air = { temperature = "T_a", driven = true }
R = { thermal_resistance = "0.2 K/W", ends = ["C", "air"] }
q = { heat = "20 W", on = "C" }
"""
DEVIATIONS = [
    "2 dx'' + 6 dx' + 338.6 dx = df",
    "dx'' = -3 dx' - 169 dx + 0.5 df",
    "2 δx'' + 6 δx' + 339 δx = δf",
    "2Δx'' + 6Δx' + 338.6Δx = Δf",
    "2 delta x'' + 6 delta x' + 338.6 delta x = delta f",
    r"2\delta\ddot{x} + 6\dot{\delta x} + 338.6\delta x = \delta f",
    "2 d^2x/dt^2 + 6 dx/dt + 338.6 dx = df",
    "2 d^2(dx)/dt^2 + 6 d(dx)/dt + 338.6 dx = df",
    r"2\frac{d^2\delta x}{dt^2} + 6\frac{dx}{dt} + 338.6 dx = df",
]


def problem(text):
    return problem_from_data({"title": "A test", **tomllib.loads(text)}, "test")


@cache
def parts(text):
    return by_name(problem(text).nominal({}))


@pytest.mark.parametrize(
    ("text", "name", "answer"),
    [
        *((SPRING, "linearize", each) for each in DEVIATIONS),
        (SPRING, "equilibrium", "x = 10 cm"),
        (SPRING, "energy", "T = m x'^2/2; V = k x^2/2 + k_3 x^4/4 - m g x"),
        (SPRING, "damping", "omega_n = 13.01 rad/s; zeta = 0.1153"),
        (SPRING, "state_space", "y = [x, x']; A = [0 1; -169.3 -3]; b = [0; f/2]"),
        (SPRING, "state_space", "y = [dx, dx']; A = [0 1; -169.3 -3]; b = [0; df/2]"),
        (CAR, "eom", "m x'' + b x'^2 sgn(x') = f"),
        (CAR, "equilibrium", "x' = sqrt(f)/sqrt(b)"),
        (CAR, "linearize", "1200 dx'' + 20 dx' = df"),
        (CAR, "stability", "stable"),
        (edited(CAR, "250 N", "-250 N"), "equilibrium", "x' = -25 m/s"),
        (TANK, "equilibrium", "h = (q/c)^2"),
        (TANK, "linearize", "A dh/dt + c^2/(2 q) dh = dq"),
        (BLOCK, "equilibrium", "T = 84 degC"),
        (BLOCK, "equilibrium", "T = 357.15 K"),
    ],
    ids=lambda each: each if len(each) < 90 else "",
)
def test_the_textbooks_answer_is_correct(text, name, answer):
    assert verdict(parts(text), name, answer).status == "correct"


@pytest.mark.parametrize(
    ("text", "name", "answer", "mistake"),
    [
        (SPRING, "eom", "m x'' + b x' + k x + k_3 x^3 = f", "no-gravity"),
        (SPRING, "energy", "T = m x'^2/2; V = (k x + k_3 x^3) x/2 - m g x", "half-tension:k"),
        (SPRING, "equilibrium", "x = 0.123 m", "linear-part:k"),
        (SPRING, "linearize", "2 dx'' + 6 dx' + 200 dx = df", "slope-at-zero:k"),
        (SPRING, "linearize", "2 dx'' + 6 dx' + 246.2 dx = df", "ratio-for-slope:k"),
        (SPRING, "linearize", "2 dx'' + 6 dx' + 338.6 dx = df + 19.62", "bias-kept"),
        (SPRING, "linearize", "2 x'' + 6 x' + 338.6 x = f", "no-deviations"),
        (SPRING, "damping", "omega_n = 10 rad/s; zeta = 0.15", "slope-at-zero:k"),
        (CAR, "eom", "m x'' + b x'^2 = f", "one-way:b"),
        (TANK, "linearize", "A dh' + c^2/q dh = dq", "ratio-for-slope:c"),
        (BLOCK, "equilibrium", "T = 4 degC", "rise"),
        (BLOCK, "equilibrium", "T = 84 K", "celsius-as-kelvin"),
    ],
    ids=lambda each: each if len(each) < 90 else "",
)
def test_a_typical_mistake_is_named(text, name, answer, mistake):
    found = verdict(parts(text), name, answer)

    assert (found.status, found.mistake) == ("incorrect", mistake)


def test_a_temperature_is_judged_by_its_rise():
    assert verdict(parts(BLOCK), "equilibrium", "T = 84.4 degC").status == "incorrect"


def test_an_answer_cannot_use_the_name_that_the_key_gives_to_a_slope():
    posed = parts(SPRING)

    assert "a_1" not in public_spec(posed["transfer_function"].key)["symbols"]
    assert not verdict(posed, "transfer_function", "1/(2 s^2 + 6 s + a_1)").credit


@pytest.mark.parametrize(
    ("name", "wrong", "slope"),
    [
        ("eom", "m x'' + b x' + k x + 2 k_3 x^3 = m g + f", 200 + 6 * 4620 * 0.08971**2),
        ("equilibrium", "x = 0.15 m", 200 + 3 * 4620 * 0.15**2),
        ("linearize", "2 dx'' + 6 dx' + 300 dx = df", 300),
    ],
)
def test_the_linear_parts_follow_from_each_earlier_answer(name, wrong, slope):
    later = {
        "damping": f"omega_n = {(slope / 2) ** 0.5} rad/s; zeta = {3 / (2 * slope) ** 0.5}",
        "state_space": f"y = [dx, dx']; A = [0 1; {-slope / 2} -3]; b = [0; df/2]",
        "transfer_function": f"1/(2 s^2 + 6 s + {slope})",
    }

    for part, answer in later.items():
        after = graded(parts(SPRING), **{name: wrong, part: answer})[part]
        assert (after.credit, after.follow_through) == (1, True)
        assert verdict(parts(SPRING), part, answer).status == "incorrect"


def test_a_wrong_sign_of_the_slope_makes_unstable_the_consistent_answer():
    verdicts = graded(parts(CAR), linearize="1200 dx'' - 20 dx' = df", stability="unstable")

    assert (verdicts["stability"].credit, verdicts["stability"].follow_through) == (1, True)
    assert verdict(parts(CAR), "stability", "unstable").credit == 0


def test_the_operating_point_and_its_slope_follow_from_the_students_equation():
    x = max(np.roots([4620, 0, 200, -5]).real)
    verdicts = graded(
        parts(SPRING),
        eom="m x'' + b x' + k x + k_3 x^3 = f",
        equilibrium=f"x = {x} m",
        linearize=f"2 dx'' + 6 dx' + {200 + 3 * 4620 * x**2} dx = df",
    )

    assert [verdicts[name].credit for name in ("equilibrium", "linearize")] == [1, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (edited(SPRING, "N/m^3", "N/m^2"), "in the same sum"),
        (edited(CAR, "N*s^2/m^2", "N*s/m"), "it must be in N"),
        (f'{SPRING}F = {{ dry_friction = "1 N", on = "m" }}', "can stick"),
        (f'{CAR}mu = {{ dry_friction = "0.5", on = "m" }}', "mu sticks"),
        (f"parts = {{ linearize.numbers = false }}{SPRING}", "no simple formula"),
        (edited(TANK, '"0.04 m^3/s"', "true"), "no linear model"),
        (edited(TANK, "0.04 m^3/s", "-0.04 m^3/s"), "no steady level"),
    ],
    ids=lambda each: each if len(each) < 90 else "",
)
def test_what_has_no_answer_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        draws(problem(text), 1)


def test_a_draw_in_which_the_friction_sticks_is_replaced():
    text = f'{CAR}mu = {{ dry_friction = "0.01 to 0.04 by 0.002", on = "m" }}'

    found = [variant.parameters["mu"] for variant in draws(problem(text), 12)]

    assert max(found) * 1200 * 9.81 < 250


@pytest.mark.parametrize(
    ("polynomial", "expected"),
    [
        ([1, 3, 2], "stable"),
        ([1, 2, 1], "stable"),
        ([1, 1, 0], "marginally stable"),
        ([1, 0, 5, 0, 4], "marginally stable"),
        ([1, 1, 4, 4], "marginally stable"),
        ([1, 0, 0], "unstable"),
        ([1, 0, 8, 0, 16], "unstable"),
        ([1, 1, 2, 8], "unstable"),
    ],
)
def test_stability_is_as_rouths_array_and_the_repeated_roots_say(polynomial, expected):
    companion = np.eye(len(polynomial) - 1, k=1)
    companion[-1] = [-each for each in polynomial[:0:-1]]

    assert stability_of(companion) == expected


def test_two_separate_oscillators_of_one_frequency_stay_bounded():
    assert stability_of(np.kron(np.eye(2), [[0, 1], [-4, 0]])) == "marginally stable"


@pytest.mark.parametrize("text", examples("nonlinear.md"), ids=lambda text: text.split('"')[1])
def test_each_example_of_the_manual_has_no_fault(tmp_path, text):
    findings = validate(load(tmp_path, text), draws=3)

    assert (findings.faults, findings.notes, findings.distinct) == ({}, {}, 3)
