"""What a verdict tells: the place and the cure of a fault, a witness, and the credit."""

import math
import re

import pytest

from dashpot.grader import check

NAMES = {"symbols": "m_1 m_2 k_1 k_2 g theta", "varying": "x_1 x_2", "positive": "m_1 m_2 k_1 k_2"}
SYSTEM = "m_1*x_1'' = k_2*(x_2 - x_1) - k_1*x_1; m_2*x_2'' = k_2*(x_1 - x_2)"


@pytest.mark.parametrize(
    "answer, place, cause, cure",
    [
        ("m1 g/k3", 6, "`k3` is not in this problem; did you mean `k_2`?", "Use only m_1, m_2"),
        ("m1 g sin(thta)", 10, "did you mean `theta`?", "Use only"),
        ("m1 c/k2", 4, "`c` is not in this problem.", "Use only"),
        ("m1 (g/k2", 4, "`(` is never closed", "Add `)`"),
        ("m1 g)/k2", 5, "`)` closes nothing", "Remove it"),
        ("m1 [g/k2)", 9, "`[` is closed by `)`", "Close it with `]`"),
        ("m1 g/", 6, "something is missing", "Complete"),
        ("±m1 g/k2", 1, "more than one answer", "Give the one"),
        ("m1 g > k2", 6, "inequality", "Give an expression"),
        ("m1' g/k2", 1, "`m_1` does not vary", "Remove the prime"),
        ("k1 x1(0)", 4, "one instant", "Type `x_1` alone"),
        ("k1(0,5 m1)", 5, "comma", "with a point"),
        ("m1 sin", 4, "`sin` lacks an argument", "sin(x)"),
        (r"\frac{m_1g}{\placeholder{}}", 13, "slot is still empty", "Fill it in"),
        (r"\left(m_1\right)\oops", 17, r"`\oops` is not known", "plain text"),
        ("m₁·g²/k₃", 7, "did you mean `k_2`?", "Use only"),
        ("m1 g\u202e", 5, "U+202E", "Remove it"),
    ],
)
def test_a_fault_is_placed_in_the_text_as_it_was_typed(answer, place, cause, cure):
    verdict = check(answer, "m_1*g/k_2", **NAMES)

    assert (verdict.status, verdict.credit) == ("invalid", 0)
    assert verdict.message.startswith(f"Character {place}: ")
    assert cause in verdict.message and cure in verdict.message


def test_readable_lines_keep_their_credit():
    verdict = check("m2x2'' = k2(x1 - x2)\nm1x1'' = k3(x2 - x1)", SYSTEM, "system", **NAMES)

    assert (verdict.status, verdict.credit) == ("invalid", 0.5)
    assert verdict.message.startswith("Line 2, character 10: `k3`")
    assert verdict.read_as == "m_2*x_2'' = k_2*(x_1 - x_2)"


def test_an_ambiguous_answer_is_shown_both_readings():
    verdict = check("k1/2m1", "k_1/(2*m_1)", **NAMES)

    assert verdict.status == "invalid"
    assert "`(k_1/2)*m_1` or as `k_1/(2*m_1)`" in verdict.message


def test_the_witness_of_a_missing_term_is_that_term():
    verdict = check("k1 x1", "k_1*x_1 + m_1*g", **NAMES)

    assert verdict.witness == "the difference is -m_1*g"
    assert verdict.witness in verdict.message and "m_1" not in verdict.hint


def test_the_values_in_a_witness_show_the_difference():
    witness = check("sin(theta/3)", "sin(theta)/3", **NAMES).witness
    theta, given, wanted = map(float, re.findall(r"-?[0-9.]+", witness))

    assert given == pytest.approx(math.sin(theta / 3), rel=1e-4)
    assert wanted == pytest.approx(math.sin(theta) / 3, rel=1e-4)


def test_agreement_at_samples_is_recorded_as_such():
    assert not check("2 sin(theta) cos(theta)", "sin(2*theta)", **NAMES).sampled
    assert check("2 sin(theta/2) cos(theta/2)", "sin(theta)", **NAMES).sampled


def test_an_undecided_answer_has_no_credit_yet():
    verdict = check("x + abs((x - 5)^2 - 2e-9) - (x - 5)^2 + 2e-9", "x", symbols="x")

    assert (verdict.status, verdict.credit) == ("review", None)


SECOND = "m2x2'' = k2(x1 - x2)"


@pytest.mark.parametrize(
    "answer, credit, hint",
    [
        (SECOND, 0.5, "An equation is missing"),
        (f"{SECOND}; 2m2x2'' = 2k2(x1 - x2)", 0.5, "An equation is missing"),
        (f"m1x1'' = -k1x1; {SECOND}", 0.5, "Equation 1 does not hold"),
        (f"m1x1'' = -k1x1; {SECOND}; x1 = x2", 0, "Equation 1 does not hold, nor does 3"),
        (f"{SECOND}; x1(m1x1'' + m2x2'' + k1x1) = 0", 0.5, "something that can be zero"),
        ("0 = 0", 0, "holds whatever the motion is"),
    ],
)
def test_a_system_earns_its_rank_less_its_surplus_lines(answer, credit, hint):
    verdict = check(answer, SYSTEM, "system", **NAMES)

    assert (verdict.status, verdict.credit) == ("incorrect", credit)
    assert hint in verdict.hint


@pytest.mark.parametrize(
    "answer, credit", [("[0 1; -k/m 0]", 0.5), ("[0 1; 0 0]", 0), ("[1 1; -k/m -b/m]", 0.5)]
)
def test_zeros_and_kinematic_rows_can_lose_credit_but_earn_none(answer, credit):
    assert check(answer, "[[0, 1], [-k/m, -b/m]]", "matrix", "k b m").credit == credit


@pytest.mark.parametrize(
    "key, kind, cause",
    [
        ("m_1*(g", "expression", "never closed"),
        ("q", "expression", "`q` is not in this problem"),
        ("1/0", "expression", "divides by zero"),
        ("m_1*g", "equation", "not an equation"),
        ("x_1 = x_1", "equation", "say nothing"),
        ("m_1*g", "values", "name = value"),
        ("[0, 0]", "vector", "no direction"),
        ("2 blinks", "quantity", "not a known unit"),
        ("g", "expresion", "expression"),
    ],
)
def test_a_bad_key_raises(key, kind, cause):
    with pytest.raises(ValueError, match=cause):
        check("g", key, kind, **NAMES)


@pytest.mark.parametrize("tolerance", [{"rtol": -1}, {"rtol": math.nan}, {"atol": math.inf}])
def test_a_bad_tolerance_raises(tolerance):
    with pytest.raises(ValueError, match="rtol must be"):
        check("1 m", "1 m", "quantity", **tolerance)


def test_a_doubtful_comma_is_cured_by_a_point_and_not_by_brackets():
    verdict = check("1,147 s", "1.147 s", "quantity")

    assert verdict.status == "invalid"
    assert "with a point for decimals" in verdict.message
