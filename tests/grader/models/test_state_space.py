"""Choices of states, and state-space models in them."""

import pytest

from dashpot.grader import check
from tests.grader.models.marking import CART_A as A
from tests.grader.models.marking import CART_B as B
from tests.grader.models.marking import CART_STATES as Y
from tests.grader.models.marking import graded, keys_of, verdict

ROWS = A.replace("; ", "]\n[")
WITH_THE_STRETCH = (
    "y = [x1, v1, x2, v2, x2-x1]\nb = [0; fa/M1; 0; 0; 0]\nA = [0 1 0 0 0; "
    "-K1/M1 -B1/M1 0 0 K2/M1; 0 0 0 1 0; 0 0 0 -B2/M2 -K2/M2; 0 -1 0 1 0]"
)


@pytest.mark.parametrize(
    "answer",
    [
        "x1-x3, x2-x1, x1', x2', x3'",
        "Five states: x1-x3, x2-x1, v1, v2 and v3",
        "x1-x3 (stretch of K1), x2-x1, v1, v2, v3 (5 states)",
        "q1 = x1-x3, q2 = x2-x3, q1', q2', x3'",
        "K1(x1-x3), K2(x2-x1), M1 v1, M2 v2, M3 v3",
        "[x1-x3 x2-x1 v1 v2 v3]^T",
        r"\begin{bmatrix}x_1-x_3\\x_2-x_1\\\dot x_1\\\dot x_2\\\dot x_3\end{bmatrix}",
        "state vector: y = [q1, q2, v1, v2, v3] where q1 = x1-x3, q2 = x2-x3",
        "x1 = x1-x3, x2 = x2-x3, x3 = x1', x4 = x2', x5 = x3'",
        "y(1) = x1-x3, y(2) = x2-x3, y(3) = d/dt(x1-x3), y(4) = v2, y(5) = dx3/dt",
    ],
)
def test_any_smallest_set_of_states_is_correct(answer):
    found = verdict("cart-force", "states", answer)
    assert (found.status, found.mistake) == ("correct", "")


@pytest.mark.parametrize(
    ("answer", "status", "cause", "credit"),
    [
        ("x1 x2 x3 v1 v2 v3", "incorrect", "non-minimal", 0.5),
        ("x1, x2, v1, v2, v3", "incorrect", "missing-state", 0.8),
        ("x1-x3, x2-x3, x2-x1, v1, v2, v3", "incorrect", "redundant-state", 0.8),
        ("x1-x3, x2-x3, v1, v2, v3, v1^2", "incorrect", "nonlinear-state", 0.8),
        ("4 states: x1-x3, x2-x3, v1, v2, v3", "incorrect", "", 0.8),
    ],
)
def test_other_sets_are_told_apart(answer, status, cause, credit):
    found = verdict("cart-force", "states", answer)
    assert (found.status, found.mistake, found.credit) == (status, cause, pytest.approx(credit))


@pytest.mark.parametrize(
    "answer",
    [
        f"A = {A}\n{B}",
        f"x = [x1 v1 x2 v2]'\nA = {A};\nB = [0; 1/M1; 0; 0];",
        f"{Y}\nA = {A}\nB = [0 1/M1 0 0]'\nu = fa\nC = eye(4)\nD = zeros(4,1)",
        f"{Y}\nA = {A}\nb = fa/M1*[0; 1; 0; 0]\ny(0) = [0; 0; 0; 0]",
        f"{Y}\ny' = {A}*y + [0; 1/M1; 0; 0]*fa(t)",
        f"[x1'; x1''; x2'; x2''] = {A}*[x1; x1'; x2; x2'] + [0; fa/M1; 0; 0]",
        f"y' = A y + b where {Y}\nA = {A} and {B}",
        f"x1 = x1, x2 = x1', x3 = x2, x4 = x2'\nA = {A} % the state matrix\n{B}",
        f"states: x1, v1, x2, v2\nA: {A}\nb vector = [0, fa/M1, 0, 0]",
        f"{Y} A = {A} {B}",
        f"{Y}\nA =\n{ROWS}\n{B}",
        f"{Y}\nA = {A.replace('(K1+K2)', 'k')}\nb = [0; u/M1; 0; 0]\nk = K1 + K2, u = fa",
        f"x = [x1, x1', x2, x2']\nA = {A}\nB = [0; 1/M1; 0; 0]\ny = [1 0 0 0] x",
        "y = [K1 x1, K2(x2-x1), M1 v1, M2 v2]\nb = [0; 0; fa; 0]\n"
        "A = [0 0 K1/M1 0; 0 0 -K2/M1 K2/M2; -1 1 -B1/M1 0; 0 -1 0 -B2/M2]",
    ],
)
def test_a_model_may_be_written_in_many_ways(answer):
    assert verdict("cart-force", "state_space", answer).status == "correct"


@pytest.mark.parametrize(
    ("forcing", "status"),
    [
        ("B = [0 0; K1/M1 B1/M1; 0 0; 0 B2/M2]\nu = [x3; v3]", "correct"),
        ("B = [0 0; K1/M1 B1/M1; 0 0; 0 B2/M2]", "correct"),
        ("b = [0 0; K1/M1 B1/M1; 0 0; 0 B2/M2]*[x3; x3']", "correct"),
        ("b = [0; K1/M1; 0; 0] x3 + [0; B1/M1; 0; B2/M2] x3'", "correct"),
        ("B = [0 0; B1/M1 K1/M1; 0 0; B2/M2 0]", "invalid"),
        ("B = [0 0; B1/M1 K1/M1; 0 0; B2/M2 0]\nu = [x3, x3']", "incorrect"),
    ],
)
def test_an_input_and_its_rate(forcing, status):
    assert verdict("cart-displacement", "state_space", f"{Y}\nA = {A}\n{forcing}").status == status


@pytest.mark.parametrize(
    ("states", "column", "status"),
    [
        (
            "v1 - B1 x3/M1, x2, v2 - B2 x3/M2",
            "B1/M1; K1/M1-B1^2/M1^2; B2/M2; -B2^2/M2^2",
            "correct",
        ),
        ("v1 - B1 x3/M1, x2, v2 - B2 x3/M2", "B1/M1; K1/M1; B2/M2; -B2^2/M2^2", "incorrect"),
        ("v1, x2, v2", "0; K1/M1; 0; 0", "incorrect"),
    ],
)
def test_one_column_of_b_multiplies_the_input_itself(states, column, status):
    answer = f"y = [x1, {states}]\nA = {A}\nB = [{column}]"
    assert verdict("cart-displacement", "state_space", answer).status == status


def test_a_column_that_is_right_for_a_rate_of_the_input_is_asked_to_say_so():
    answer = f"y = [x1-x3, v1-v3, x2-x3, v2-v3]\nA = {A}\nB = [0; -1; 0; -1]"
    assert verdict("cart-displacement", "state_space", answer).status == "invalid"


def test_states_may_be_shifted_to_absorb_the_rate_of_an_input():
    answer = (
        f"y = [x1, v1 - B1 x3/M1, x2, v2 - B2 x3/M2]\nA = {A}\nu = x3\n"
        "B = [B1/M1; K1/M1 - B1^2/M1^2; B2/M2; -B2 B2/M2^2]"
    )
    assert verdict("cart-displacement", "state_space", answer).status == "correct"


def test_a_valid_model_with_a_spare_state_is_told_from_a_wrong_one():
    spare = verdict("cart-force", "state_space", WITH_THE_STRETCH)
    wrong = verdict("cart-force", "state_space", WITH_THE_STRETCH.replace("0 -1 0 1", "0 1 0 1"))
    halved = graded("cart-force", {"non_minimal": 0.5}, state_space=WITH_THE_STRETCH)

    assert (spare.status, spare.mistake, spare.credit) == ("correct", "non-minimal", 1)
    assert "5 states, and 4 are enough" in spare.message
    assert (wrong.status, wrong.mistake) == ("incorrect", "")
    assert halved["state_space"].credit == 0.5


def test_a_wrong_entry_is_placed_and_the_hint_does_not_give_it():
    found = verdict("cart-force", "state_space", f"{Y}\nA = {A.replace('-B2', '-3*B2')}\n{B}")
    assert found.message == "Row 4, column 4 of A should be -B_2/M_2."
    assert found.credit == pytest.approx(6 / 7)
    assert "B_2" not in found.hint


def test_a_mistake_is_recognised_in_the_students_own_states():
    answer = (
        "y = [K1 x1, K2(x2-x1), M1 v1, M2 v2]\nb = [0; 0; fa; 0]\n"
        "A = [0 0 K1/M1 0; 0 0 -K2/M1 K2/M2; -1 1 -B1/M1 0; 0 1 0 -B2/M2]"
    )
    assert verdict("cart-force", "state_space", answer).mistake == "sign:K_2:M_2"


FIXED = """ask = ["state_space"]
parts.state_space = { form = "ABCD", states = ["x", "m*x'"], outputs = ["x", "x'"] }"""


@pytest.mark.parametrize(
    ("answer", "credit"),
    [
        ("A = [0 1/m; -k -b/m]; B = [0; 1]; C = [1 0; 0 1/m]; D = 0", 1),
        ("A = [0 1/m; -k -b/m]; B = [0; 1]; C = [0 1/m; 1 0]; y = [x', x]", 1),
        ("A = [0 1/m; -k -b/m]; B = [0; 1]; C = [1 0; 0 1]; D = [0; 0]", 0.8),
        ("A = [0 1/m; -k -b/m]; B = [0; 1]", 0.6),
        ("q = [x, x']; A = [0 1; -k/m -b/m]; B = [0; 1/m]; C = I", 0.5),
    ],
)
def test_states_and_outputs_that_the_statement_fixes(answer, credit):
    system = """
    system.m = { mass = "2 kg", moves = "x" }
    system.k = { spring = "50 N/m", ends = ["ground", "m"] }
    system.b = { damper = "4 N*s/m", ends = ["ground", "m"] }
    system.f = { force = true, on = "m" }"""
    found = verdict(keys_of("two-carts", FIXED + system), "state_space", answer)
    assert found.credit == pytest.approx(credit)


@pytest.mark.parametrize(
    ("states", "answer", "status"),
    [
        ("x = [x, x']; ", "[k x, m x']; A = [0 k/m; -1 0]; B = [0; 1]", "correct"),
        ("x = [x, x']; ", "A = [0 1; k/m 0]; b = [0; f/m]", "incorrect"),
        ("", "A = [0 1; -k/m 0]; B = [0; 1/m]", "correct"),
        ("", "A = [0 1; -k/m 0]; B = [0; 1]", "incorrect"),
    ],
)
def test_a_key_may_be_text_alone(states, answer, status):
    key = f"{states}A = [0 1; -k/m 0]; B = [0; 1/m]"
    assert check(answer, key, "state_space", "m k", "x f").status == status
