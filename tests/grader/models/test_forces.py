"""Free-body diagrams as students type them."""

import pytest

from dashpot.grader import check
from tests.grader.models.marking import verdict

FIRST = "M1: K1x1 left, K2(x2-x1) right, B1x1' left, fa right"
SECOND = "M2: K2(x2-x1) left, B2x2' left"
PULLED = "m1: k1(x2-x1) up the slope, b1x1' down the slope, fa down the slope"
LEVEL = "m2: k1(x2-x1) left, k2x2 left, b2x2' left"


def on_the_cart(first=FIRST, second=SECOND):
    return verdict("cart-force", "fbd", f"{first}\n{second}")


def on_the_slope(first):
    return verdict("incline-pulley", "fbd", f"{first}\n{LEVEL}")


@pytest.mark.parametrize(
    "first",
    [
        "m1: k1 x1 left; k2(x1-x2) left; b1 v1 left; fa(t) right",
        "M1: K1*x1 (left), K2*(x2-x1) (right), B1*x1dot (left), f_a (right), M1 g down, N1 up",
        "M1: K1x1 to the left, K2(x2-x1) to the right, B1x1' to the left and fa to the right.",
        "M1: ← K1x1, → K2(x2-x1), ← B1ẋ1, → fa",
        "M1: left: K1x1, B1x1'; right: K2(x2-x1), fa",
        "M1: -K1x1, K2(x2-x1), -B1x1', fa",
        "M1: K1x1 -x, K2(x2-x1) +x, B1x1' in the -x direction, fa in the positive direction",
        "M1: F_{K1} = K1x1 left, F_{K2} = K2(x2-x1) right, Fb = B1x1' left, fa right",
        "M1: spring 1 K1x1 left, spring: K2(x2-x1) right, viscous friction B1x1' left, fa right",
        "M1: K1x1 left (spring 1), K2(x2-x1) (spring) right, B1x1' left due to friction, fa right",
        "M1: K1x1 (spring, left), K2(x2-x1), right; B1x1': left, fa - right",
        "M1 (left block): K1x1 acts left, K2(x2-x1) pulls right, B1x1' <--, fa -> # pushed",
        r"M_1: K_1x_1\text{ left}, K_2(x_2-x_1)\rightarrow, B_1\dot x_1\leftarrow, f_a\text{right}",
        "Mass M1: K1x1 left K2(x2-x1) right B1x1' left + fa right",
        "Block 1: {(K1+K2)x1 left, K2 x2 right, B1x1' left, fa right}",
        "FBD 1: K1 x1 and B1 x1' left, K2(x2-x1) and fa right",
        "M1: K1(x1-x3) left, K2(x2-x1) right, B1(x1'-x3') left, fa right",
        f"{FIRST}, weight down, normal force up",
        f"{FIRST}, W1 down, N1 = M1 g up, M1 a1 left",
        f"{FIRST}, M1 v1' left (d'Alembert)",
    ],
)
def test_a_body_may_be_written_in_many_ways(first):
    assert on_the_cart(first).status == "correct"


@pytest.mark.parametrize(
    "answer",
    [
        "M1:\n- K1x1 left\n- K2(x2-x1) right\n- B1x1' left\n- fa right\n"
        "M2:\n- K2(x2-x1) left\n- B2x2' left",
        "M1\nK1x1 left\nK2(x2-x1) right\nB1x1' left\nfa right\nM2\nK2(x2-x1) left\nB2x2' left",
        "M1:\n1. K1x1 left\n2. K2(x2-x1) right\n3. B1x1' left\n4. fa right\n" + SECOND,
        f"{FIRST}. {SECOND}.",
        f"{SECOND} {FIRST}",
        "M1: K1x1 left, T right, B1x1' left, fa right\nM2: T left, B2x2' left (T = K2(x2-x1))",
        "M1: K1x1 left, T right, B1x1' left, fa right\nM2: T left, B2x2' left with T = K2(x2-x1)",
    ],
)
def test_the_bodies_may_be_laid_out_in_many_ways(answer):
    assert verdict("cart-force", "fbd", answer).status == "correct"


@pytest.mark.parametrize(
    "weight",
    [
        "m1 g sin(theta) downhill",
        "m1 g vertically down, N",
        "m1 g sinθ along the slope down, m1 g cosθ perpendicular into the slope, N normal outward",
        "m1 g down, N1 = m1 g cos(theta) out of the slope",
    ],
)
def test_a_weight_on_a_slope_may_be_whole_or_resolved(weight):
    assert on_the_slope(f"{PULLED}, {weight}").status == "correct"


@pytest.mark.parametrize(
    ("first", "second", "cause", "words"),
    [
        (FIRST, "M2: B2x2' left", "missing:K_2:M_2", "action-reaction pair with M_1"),
        (FIRST, "M2: K2(x2-x1) right, B2x2' left", "sign:K_2:M_2", "action-reaction"),
        (FIRST, "M2: K2x2 right, K2x1 left, B2x2' left", "sign:K_2:M_2", "is reversed"),
        (FIRST, "M2: K2x2 left, B2x2' left", "absolute:K_2:M_2", "x_1 is left out"),
        (FIRST, "M2: K2(x2-x1) left, B2x2 left", "not-a-rate:B_2:M_2", "velocity"),
        (FIRST, "M2: K2(x2+x1) left, B2x2' left", "relative-sign:K_2:M_2", "two motions"),
        (FIRST, "M2: K2(x2-x1) left, B2(v2-v1) left", "neighbour:B_2:M_2", "x_1'"),
        (FIRST, f"{SECOND}, fa right", "extra:M_2", "acts on M_1, not on M_2"),
        (f"{FIRST}, M1x1'' right", SECOND, "extra:M_1", "inertial"),
        (FIRST.removesuffix(", fa right"), f"{SECOND}, fa right", "wrong-body:f_a:M_2", "body"),
        (FIRST.replace("B1", "B2"), SECOND.replace("B2", "B1"), "swapped:B_1:B_2", "places"),
    ],
)
def test_the_force_at_fault_is_named(first, second, cause, words):
    found = on_the_cart(first, second)
    assert (found.status, found.mistake) == ("incorrect", cause)
    assert words in found.message
    assert found.credit >= 2 / 3
    assert "K_2*" not in found.hint


@pytest.mark.parametrize(
    ("weight", "cause"),
    [
        ("m1 g cos theta down the slope, m1 g sin theta into the slope", "cosine-for-sine"),
        ("m1 g down the slope", "whole-weight"),
        ("m1 g sin theta up the slope", "sign"),
    ],
)
def test_a_wrongly_resolved_weight_is_one_mistake(weight, cause):
    found = on_the_slope(f"{PULLED}, {weight}")
    assert (found.mistake, found.credit) == (f"{cause}:m_1:m_1", pytest.approx(6 / 7))


@pytest.mark.parametrize(
    ("first", "cure"),
    [
        ("m1: k1(x2-x1) up, b1x1' down, fa down, m1 g sin theta down", "up the slope"),
        ("m1: k1(x2-x1) right, b1x1' left, fa left, m1 g down", "up the slope"),
        (f"{PULLED}, W down", "in the symbols of the problem"),
        ("m1: k1(x2-x1), b1x1', fa, m1 g", "no direction"),
        (PULLED.replace("m1:", "sledge:"), "m_1:, m_2:"),
    ],
)
def test_loose_wording_is_sent_back_and_not_called_wrong(first, cure):
    found = on_the_slope(first)
    assert found.status == "invalid"
    assert cure in found.message


def test_the_net_force_alone_is_no_diagram():
    found = on_the_cart("M1: fa - K1x1 + K2(x2-x1) - B1x1' right")
    assert (found.mistake, found.credit) == ("net-force:M_1", pytest.approx(2 / 6))


@pytest.mark.parametrize(
    ("use", "answer"),
    [
        ("atwood", "m1: m1 g down, T1 up; m2: m2 g down, T2 up; pulley: T1 r ccw, T2 r cw, R up"),
        ("half-car", "car: k1(y-aθ) down, k2(y+cθ) down, a k1(y-aθ) ccw, c k2(y+cθ) cw"),
        ("rolling-cylinder", "m g down, F downhill, k r theta uphill, b x' uphill, F r cw"),
        ("geared-shafts", "J1: M ccw, b w1 cw, tau ccw; G: M cw, r1 F ccw; J2: r2 F and kθ2 ccw"),
        (
            "double-pendulum",
            "body 1: M1 g down, R1x +x, R1y +y, R2x down, R2y right\n"
            "body 2: M2 g down, -R2x down, -R2y right",
        ),
    ],
)
def test_bodies_that_turn(use, answer):
    assert verdict(use, "fbd", answer).status == "correct"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("m: -k x right, b xdot left, f right, m x'' left, m g down, N up", "correct"),
        ("m: k x right, b x' left, f right", "incorrect"),
        ("m: k x left, b x' left, f right, m x'' right", "incorrect"),
    ],
)
def test_a_key_may_be_text_alone(answer, status):
    key = "m: k*x left, b*x' left, f right"
    assert check(answer, key, "forces", "m k b g", "x f").status == status


@pytest.mark.parametrize(
    ("tension", "spring", "status"),
    [
        ("towards the pulley", "away from the wall", "correct"),
        ("to pulley", "toward the pulley", "correct"),
        ("away from the pulley", "away from the wall", "incorrect"),
        ("toward the pulley", "toward the wall", "incorrect"),
    ],
)
def test_a_direction_may_be_given_by_the_pulley_or_the_wall(tension, spring, status):
    first = "m1: k1(x2-x1) toward the pulley, b1x1' away from the pulley, fa downhill, m1 g down"
    second = f"m2: k1(x2-x1) {tension}, k2x2 {spring}, b2x2' left"
    assert verdict("incline-pulley", "fbd", f"{first}\n{second}").status == status


def test_a_landmark_that_the_body_is_not_tied_to_is_no_direction():
    found = on_the_cart(second="M2: K2(x2-x1) toward the pulley, B2x2' left")
    assert (found.status, "is not a direction for M_2" in found.message) == ("invalid", True)
