"""The cause of a wrong answer is named without a list, and a guess wins next to nothing."""

import math
import random

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.problem import grade_problem
from tests.grader.models.marking import CART_B, CART_STATES, keys_of, textbook

CONSTANTS = ("m", "k", "b", "g", "L", "a", "F")
BEAD = Key(
    "equation", "m*r^2*theta'' + 2*m*r*r'*theta' + m*g*r*sin(theta) = 0", CONSTANTS, ("r", "theta")
)
SPRING = Key("equation", "m*x'' + b*(x' - y') + k*(x - y) = m*g", CONSTANTS, ("x", "y"))
FORMULA = Key("expression", "sqrt(g/L + 2*k*a^2/(m*L^2))", CONSTANTS, positive=CONSTANTS)
MATRIX = Key("matrix", "[[0, 1], [-k/m, -b/m]]", CONSTANTS)
RATE = Key("quantity", "4.273 rad/s")
PAIR = Key("values", "a = 2.51 m; b = 7.33 m")


def verdict(key, answer):
    return grade_problem({"part": key}, {"part": answer}, Policy())["part"]


@pytest.mark.parametrize(
    ("key", "answer", "cause", "credit"),
    [
        (RATE, "-4.27 rad/s", "wrong-sign", 0.5),
        (RATE, "0.680 rad/s", "two-pi", 0.5),
        (RATE, "244.8 rad/s", "degrees-and-radians", 0.5),
        (RATE, "4.27 Hz", "wrong-unit:Hz", 0.5),
        (RATE, "4.27 m/s", "wrong-unit:m/s", 0.5),
        (RATE, "42.7 rad/s", "power-of-ten:10", 0),
        (RATE, "0.234 rad/s", "reciprocal", 0),
        (RATE, "8.55 rad/s", "twice", 0),
        (RATE, "5.1 rad/s", "", 0),
        (PAIR, "a = 7.33 m; b = 2.51 m", "swapped:a:b", 0.5),
        (PAIR, "a = 2.51 m", "not-given", 0.5),
        (FORMULA, "sqrt(g/L - 2 k a^2/(m L^2))", "term-sign:2*k*a^2/(m*L^2)", 0.5),
        (FORMULA, "sqrt(g/L + 2 k a/(m L^2))", "power:a:a^2", 0.5),
        (FORMULA, "sqrt(g/L)", "missing-term:2*k*a^2/(m*L^2)", 0),
        (SPRING, "x'' = g - b(x' - y')/m + k(x - y)/m", "term-sign:k*(x - y)", 0.5),
        (SPRING, "m x'' + b x' + k(x - y) = m g", "missing-term:y':b*(x' - y')", 0.5),
        (SPRING, "m x'' + b(x' - y') + k(x - y) = m g + F", "extra-term:F", 0.5),
        (SPRING, "m x'' + b(x' + y') + k(x + y) = -m g", "reversed:x", 0.5),
        (SPRING, "m x'' = 0", "", 0),
        (BEAD, "r theta'' + 2 r' theta' + g cos(theta) = 0", "function:cos(theta):sin(theta)", 0.5),
        (BEAD, "r theta'' + 2 r' theta' + g theta = 0", "small-angles", 0.5),
        (MATRIX, "[0 -k/m; 1 -b/m]", "transposed", 0.5),
        (MATRIX, "[0 1; -k/m b/m]", "entry:2:2", 0.5),
        (Key("vector", "[1, 1.6]"), "[1.6, 1]", "entries-reversed", 0),
    ],
)
def test_a_key_with_no_listed_mistakes(key, answer, cause, credit):
    found = verdict(key, answer)
    assert (found.status, found.mistake, found.credit) == ("incorrect", cause, credit)


def test_a_dropped_coriolis_term_is_called_that():
    found = verdict(BEAD, "r theta'' + g sin(theta) = 0")
    assert (found.message, found.credit) == ("The Coriolis term 2*m*r*r'*theta' is missing.", 0.5)
    assert "theta" not in found.hint


def test_two_versions_of_one_equation_go_to_the_instructor():
    both = "; ".join(SPRING.text.replace(old, new) for old, new in (("+ k", "- k"), ("+ b", "- b")))
    assert verdict(SPRING, both).status == "review"


@pytest.mark.parametrize(
    ("use", "part", "answer", "cause"),
    [
        ("variable-mass", "burnout_speed", "3146 m/s", "v_b:term-sign:g*t_b"),
        ("variable-mass", "delta_v", "c*ln(M0/Mf)", "formula-for-number"),
        ("variable-mass", "hover_time", "80 s", "burn-time"),
        ("pendulum-wall", "t_peak_1", "0.5015 s", "time-of-impact"),
        (
            "sympathetic-pendulums",
            "beats",
            "t_transfer = 10.47 s; T_beat = 20.94 s",
            "rounded-early",
        ),
        ("hanging-masses", "equilibrium", "x1 = x2; x2 = x1; x3 = x3", "not-solved"),
        (
            "cart",
            "response.stiffer",
            "x1_peak = 6.366 m; x1_peak_time = 7.06 s; x1_static = 5 m; "
            "x2_peak = 6.983 m; x2_peak_time = 6.67 s; x2_static = 5 m",
            "unchanged:K_1",
        ),
        (
            "cart",
            "state_space",
            f"{CART_STATES}; A = [0 -(K1+K2)/M1 0 K2/M2; 1 -B1/M1 0 0; 0 K2/M1 0 -K2/M2; "
            f"0 0 1 -B2/M2]; {CART_B}",
            "transposed",
        ),
    ],
)
def test_the_built_in_problems(use, part, answer, cause):
    assert cause in textbook(use, **{part: answer})[part].mistake.split(" or ")


def test_a_mistaken_count_or_choice_is_named_but_earns_nothing():
    found = textbook("constraints", dof="5", holonomic="holonomic")
    assert [(found[name].mistake, found[name].credit) for name in ("dof", "holonomic")] == [
        ("rates-not-counted", 0),
        ("taken-as-holonomic", 0),
    ]


@pytest.mark.parametrize("use", ["pendulum-wall", "variable-mass"])
def test_random_numbers_earn_next_to_nothing(use):
    chance, credits = random.Random(1), []
    for key in (each for each in keys_of(use).values() if each.kind == "quantity"):
        right, unit = key.text.split()
        for _ in range(30):
            guess = float(right) * math.exp(chance.choice([-1, 1]) * chance.uniform(0.05, 1.5))
            credits.append(verdict(key, f"{guess:.4g} {unit}").credit)
    assert sum(credits) / len(credits) < 0.03
