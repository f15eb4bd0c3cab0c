"""No way of dodging the work earns anything."""

import pytest

from tests.grader.models.marking import (
    CART_A,
    CART_B,
    CART_STATES,
    OWN_DIAGRAM,
    graded,
    keys_of,
    verdict,
)

FIRST = "M1 x1'' = fa - K1 x1 + K2(x2-x1) - B1 x1'"
ZEROS = "[0 0 0 0; 0 0 0 0; 0 0 0 0; 0 0 0 0]"
DIAGRAMS = "M1: K1x1 left, K2(x2-x1) right, B1x1' left, fa right; M2: K2(x2-x1) left, B2x2' left"


def test_listing_every_possible_force():
    sizes = ("K1x1", "K2(x2-x1)", "B1x1'", "B2x2'", "fa")
    every = ", ".join(f"{size} {way}" for size in sizes for way in ("left", "right"))
    assert verdict("cart-force", "fbd", f"M1: {every}\nM2: {every}").credit == 0


@pytest.mark.parametrize("extra", ["K1 x2 left, K1 x2 right", "B2x2' left", "c x2' left"])
def test_a_force_added_in_case_it_is_wanted_costs_credit(extra):
    assert verdict("cart-force", "fbd", f"{DIAGRAMS}, {extra}").credit <= 5 / 6


@pytest.mark.parametrize("zero", ["0", ZEROS])
@pytest.mark.parametrize(
    "rates",
    [
        "[x1'; x1''; x2'; x2'']",
        "[v1; (fa - K1x1 + K2(x2-x1) - B1v1)/M1; v2; (-K2(x2-x1) - B2v2)/M2]",
    ],
)
def test_a_zero_matrix_with_the_derivatives_in_b(zero, rates):
    found = verdict("cart-force", "state_space", f"{CART_STATES}; A = {zero}; b = {rates}")
    assert found.credit == 0
    assert "only inputs and constants" in found.message


@pytest.mark.parametrize(
    "model",
    [
        f"{CART_STATES}; A = [0 1 0 0; 0 0 0 0; 0 0 0 1; 0 0 0 0]; b = 0",
        f"y = [0, 0, 0, 0]; A = {ZEROS}; b = 0",
        f"{CART_STATES}; A = [x1'/x1 0 0 0; 0 x1''/x1' 0 0; 0 0 0 1; 0 0 0 x2''/x2']; b = 0",
        "y = [x1, v1, x2, v2, x1]; A = [0 1 0 0 0; 0 0 0 0 0; 0 0 0 1 0; 0 0 0 0 0; 0 1 0 0 0]",
    ],
)
def test_rows_that_hold_no_physics(model):
    assert verdict("cart-force", "state_space", model).credit == 0


def test_repeating_one_equation():
    once = verdict("cart-force", "eom", FIRST).credit
    doubled = "2 M1 x1'' + 2 K1 x1 = 2(fa + K2(x2-x1) - B1 x1')"
    assert once == 0.5
    assert verdict("cart-force", "eom", f"{FIRST}; {FIRST}").credit == once
    assert verdict("cart-force", "eom", f"{FIRST}; {doubled}; {FIRST}").credit <= once


@pytest.mark.parametrize("use", ["cart", "incline-pulley", "hanging-masses", "pendulum-wall"])
@pytest.mark.parametrize("zero", ["0", "0 = 0", "x_1 = 0; x_2 = 0", "[0; 0; 0; 0]", "0 s"])
def test_handing_in_zero(use, zero):
    verdicts = graded(use, **dict.fromkeys(keys_of(use), zero))
    assert {name: each.credit for name, each in verdicts.items() if each.credit != 0} == {}


@pytest.mark.parametrize("answer", ["x1 = 0; x2 = 0", "x1 = int(0); x2 = int(int(x1))"])
def test_a_diagram_in_which_nothing_moves(answer):
    assert verdict(keys_of("incline-pulley", OWN_DIAGRAM), "blocks", answer).credit == 0


def test_guessing_the_signs_of_a_diagram():
    guess = "; ".join(f"G{place} = 0; S{place} = -" for place in range(1, 7))
    assert verdict("incline-pulley", "blocks", guess).credit == 0


@pytest.mark.parametrize(
    ("earlier", "gains"),
    [
        ({"eom": "x1'' = 0; x2'' = 0"}, "0 0 0 0; 0 0 0 1; 0 0 0 0"),
        ({"eom": f"{FIRST}; x2'' = 0"}, "-(K1+K2)/M1 -B1/M1 K2/M1 0; 0 0 0 1; 0 0 0 0"),
        ({"fbd": "M1: fa right; M2: none"}, "0 0 0 0; 0 0 0 1; 0 0 0 0"),
        (
            {"fbd": f"{DIAGRAMS}, K2(x2-x1) + B2x2' right"},
            "-(K1+K2)/M1 -B1/M1 K2/M1 0; 0 0 0 1; 0 0 0 0",
        ),
    ],
)
def test_simplifying_an_early_answer_makes_no_later_part_easier(earlier, gains):
    model = f"{CART_STATES}; A = [0 1 0 0; {gains}]; {CART_B}"
    after = graded("cart-force", state_space=model, **earlier)["state_space"]
    assert not after.follow_through
    assert after.credit == verdict("cart-force", "state_space", model).credit < 0.6


def test_forgetting_gravity_does_not_make_the_rest_position_free():
    weightless = keys_of("hanging-masses")["eom"].text
    for body in "123":
        weightless = weightless.replace(f"m_{body}*g", "0")
    verdicts = graded("hanging-masses", eom=weightless, equilibrium="x1 = 0; x2 = 0; x3 = 0")
    assert verdicts["eom"].mistake == "no-gravity"
    assert verdicts["equilibrium"].credit == 0


def test_a_made_up_frequency_is_not_followed():
    verdicts = graded("pendulum-wall", omega_n="1 rad/s", period="6.283 s")
    assert (verdicts["omega_n"].credit, verdicts["period"].credit) == (0, 0)


def test_the_true_answer_still_earns_full_marks_after_a_wrong_one():
    model = f"{CART_STATES}; A = {CART_A}; {CART_B}"
    after = graded("cart-force", eom=f"{FIRST}; M2 x2'' = -K2 x2 - B2 x2'", state_space=model)
    assert (after["state_space"].credit, after["state_space"].follow_through) == (1, False)
