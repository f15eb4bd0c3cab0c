"""Block diagrams: the blanks of a drawn one, and a student's own."""

import pytest

from dashpot.grader import check
from tests.grader.models.marking import OWN_DIAGRAM, keys_of, verdict

GAINS = "G1 = 1/m1, G2 = 1/m2, G3 = k1, G4 = b1, G5 = k2, G6 = b2"
SIGNS = "S1 = +, S2 = -, S3 = -, S4 = -, S5 = -, S6 = -"
SECOND = "a2 = (-T - k2 x2 - b2 v2)/m2; v2 = int(a2); x2 = int(v2); T = k1(x2-x1)"


def blanks(answer):
    return verdict("incline-pulley", "blocks", answer)


def own(first):
    return verdict(keys_of("incline-pulley", OWN_DIAGRAM), "blocks", f"{first}\n{SECOND}")


@pytest.mark.parametrize(
    "answer",
    [
        f"Gains: {GAINS}\nSigns: {SIGNS}",
        f"{GAINS}, {SIGNS}".replace(",", "").replace(" = ", "="),
        f"{GAINS}, {SIGNS}".replace(" =", "").replace(", ", "\n"),
        f"{GAINS.lower()}; s1: plus; s2: −; s3: -1; s4: (-); s5: minus; s6: -",
        f"{GAINS}, S1 = +, S2 = S3 = S4 = S5 = S6 = -",
        f"{GAINS}, {SIGNS}".replace("G4 = b1", "G4 = -b1").replace("S2 = -", "S2 = +"),
    ],
)
def test_the_blanks_may_be_filled_in_many_ways(answer):
    assert blanks(answer).status == "correct"


@pytest.mark.parametrize(
    ("right", "wrong", "cause", "credit"),
    [
        ("S4 = -", "S4 = +", "sign:k_1:m_2", 5 / 6),
        ("S3 = -", "S3 = +", "input-sign:m_1", 5 / 6),
        ("1/m", "m", "times-inertia", 2 / 3),
        ("G3 = k1, ", "", "not-given:G3", 5 / 6),
    ],
)
def test_a_wrong_blank_costs_its_share_and_is_explained(right, wrong, cause, credit):
    found = blanks(f"{GAINS}, {SIGNS}".replace(right, wrong))
    assert (found.mistake, found.credit) == (cause, pytest.approx(credit))


def test_a_blank_cannot_be_filled_twice():
    assert blanks(f"{GAINS}, {SIGNS}, S1 = -").status == "invalid"


@pytest.mark.parametrize(
    "first",
    [
        "a1 = (T - b1 v1 - u)/m1; v1 = int(a1); x1 = int(v1)",
        "u = -fa - m1 g sin(theta); a1 = (T - b1 v1 + u)/m1; v1 = a1/s; x1 = (1/s) v1",
        "x1ddot = (T - b1 x1dot - u)/m1; x1dot = integral(x1ddot); x1 = Int(x1dot)",
        "p1 = ∫(T - b1 v1 - u) dt; v1 = p1/m1; x1 = integrator(v1)",
        r"v_1 = \int a_1\,dt; x_1 = \int_0^t v_1 dt; a_1 = \frac{T-b_1v_1-u}{m_1}",
        "net_force = T - friction - u; friction = b1*v1; v1 = int(net_force/m1); X1 = int(v1)",
        "a1 = (T - b1 x1' - fa - m1 g sin theta)/m1; x1 = int(int(a1))",
        "x1 = int(int(T - u) - b1 x1)/m1",
    ],
)
def test_any_arrangement_that_gives_the_equations_is_correct(first):
    assert own(first).status == "correct"


@pytest.mark.parametrize(
    ("first", "words"),
    [
        ("x1 = (k1 x2 - b1 x1' - m1 x1'' - u)/k1", "never differentiates"),
        ("x1 = (T - u)/(m1 s^2 + b1 s)", "gains, sums and integrators"),
        ("a1 = (T - b1 v1 - u + m1 a1)/(2 m1); v1 = int(a1); x1 = int(v1)", "no integrator"),
        ("a1 = T/m1; a1 = -u/m1; v1 = int(a1); x1 = int(v1)", "defined twice"),
        ("a1 = (T - b1 v1 - fa)/m1; v1 = int(a1); x1 = int(v1)", "Gravity is missing"),
        ("a1 = (T + b1 v1 - u)/m1; v1 = int(a1); x1 = int(v1)", "b_1 on m_1 has the wrong sign"),
    ],
)
def test_what_is_wrong_with_a_diagram_is_said(first, words):
    found = own(first)
    assert found.status == "incorrect"
    assert words in found.message


@pytest.mark.parametrize(("sign", "status"), [("-", "correct"), ("+", "incorrect")])
def test_a_key_may_be_text_alone(sign, status):
    key = "a = (f - k*x)/m; v = int(a); x = int(v)"
    answer = f"p = int(f {sign} k x); x = int(p/m)"
    assert check(answer, key, "blocks", "m k", "x f").status == status
