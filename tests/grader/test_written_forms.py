"""Answers whose form is graded: partial fractions, factors, polar and Cartesian form."""

import random

import pytest
import sympy

from dashpot.grader import check
from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.problem import grade_problem

RIGHT, FORM, WRONG = "right", "equal, in another form", "wrong"
REAL = "4/(s + 1000) - 2/(s + 4000)"
REPEATED = "2/s^2 - 2/s + 3/(s + 2) + 4/(s + 2)^2"
PAIR = "4/(s + 1) + (4 - 4*s)/(s^2 + 2*s + 5)"
THIRDS = "1/(3*s) - s/(3*(s^2 + s + 3))"
FACTORS = "2*(s + 1)/(s*(s + 1.2)*(s^2 + 2*s + 5))"
CASES = {
    ("partial_fractions", REAL): {
        "0.004/(0.001s + 1) - 0.0005/(0.00025s + 1)": RIGHT,
        "2(2(s + 1000)^-1 - 1/(s + 4000))": RIGHT,
        f"X(s) = (2s + 14000)/((s + 1000)(s + 4000)) = {REAL}": RIGHT,
        f"X(s) = (2s + 14000)/((s + 1000)(s + 4000))\nX(s) = {REAL}": RIGHT,
        "(2s + 14000)/((s + 1000)(s + 4000))": FORM,
        "(2s + 14000)/(s^2 + 5000s + 4e6)": FORM,
        "(2s + 14000)/((s + 1000)(s + 4000)) + 0/s": FORM,
        "exp(ln((2s + 14000)/((s + 1000)(s + 4000))))": FORM,
        "4/(s + 1000) + 2/(s + 4000)": WRONG,
    },
    ("partial_fractions", REPEATED): {
        "2/(s*s) - 2/s + 3/(s + 2) + 4/((s + 2)(s + 2))": RIGHT,
        "(2 - 2s)/s^2 + 3/(s + 2) + 4/(s + 2)^2": FORM,
        "2/s^2 + 4/(s + 2)^2": WRONG,
    },
    ("partial_fractions", PAIR): {
        "4/(s + 1) - 4 (s + 1)/((s + 1)^2 + 4) + 8/((s + 1)^2 + 4)": RIGHT,
        "4/(s + 1) + (-2 - 2j)/(s + 1 - 2j) + (-2 + 2j)/(s + 1 + 2j)": RIGHT,
        "4/(s + 1) + (2.83∠-135°)/(s + 1 - 2j) + (2.83∠135°)/(s + 1 + 2j)": RIGHT,
        "4/(s + 1) + (-2 + 2j)/(s + 1 - 2j) + (-2 - 2j)/(s + 1 + 2j)": WRONG,
        "4/(s + 1) + 4/(s^2 + 2s + 5)": WRONG,
    },
    ("partial_fractions", THIRDS): {
        "0.333/s - 0.333(s + 0.5)/((s + 0.5)^2 + 2.75) + 0.167/((s + 0.5)^2 + 2.75)": RIGHT,
        "0.333/s - (0.167+0.0503j)/(s+0.5-1.66j) - (0.167-0.0503j)/(s+0.5+1.66j)": RIGHT,
        "0.3/s - 0.3s/(s^2 + s + 3)": WRONG,
    },
    ("partial_fractions", "s + 2 + 100/(s + 1) + 0.01/(s + 2)"): {
        "s + (2s + 102)/(s + 1) + 0.01/(s + 2)": FORM,
        "s + 2 + 100/(s + 1) + 0.02/(s + 2)": WRONG,
    },
    ("partial_fractions", "(1/(s + (3 - sqrt(5))/2) - 1/(s + (3 + sqrt(5))/2))/sqrt(5)"): {
        "0.447/(s + 0.382) - 0.447/(s + 2.62)": RIGHT,
        "1/(s^2 + 3s + 1)": FORM,
    },
    ("partial_fractions", "1/(a*s) - 1/(a*(s + a))"): {
        "(1/a)(1/s - 1/(s + a))": RIGHT,
        "1/(s^2 + a s)": FORM,
    },
    ("partial_fractions", "(1 - exp(-2*s))*(1/s - 1/(s + 1))"): {
        "1/s - 1/(s + 1) - e^(-2s)/s + e^(-2s)/(s + 1)": RIGHT,
        "(1 - e^(-2s))/(s(s + 1))": FORM,
    },
    ("factored", FACTORS): {
        "0.333(s + 1)/(s(0.833s + 1)(0.2s^2 + 0.4s + 1))": RIGHT,
        "2(s + 1)/(s(s + 1.2)(s + 1 + 2j)(s + 1 - 2j))": RIGHT,
        "2(s + 1)/((s^2 + 1.2s)(s^2 + 2s + 5))": FORM,
        "3(s + 1)/(s(s + 1.2)(s^2 + 2s + 5))": WRONG,
    },
    ("factored", "(s + 1)*(s + 1.2)"): {"s^2 + 2.2s + 1.2": FORM, "(s + 1.1)^2": WRONG},
    ("cartesian", "(a - j*s)/(a^2 + s^2)"): {"1/(a + j s)": FORM},
    ("polar", "5∠53.130102° V"): {
        "5 angle 53.1 V": RIGHT,
        "5e^(0.927j) V": RIGHT,
        "5(cos(53.13°) + j sin(53.13°)) V": RIGHT,
        "3 + 4j V": FORM,
        "-5∠233.13° V": FORM,
        "10∠60°/2∠6.87° V": FORM,
        "5∠-53.1° V": WRONG,
    },
    ("cartesian", "(3 + 4j) V"): {
        "j4 + 3 V": RIGHT,
        "5∠53.13° V": FORM,
        "25/(3 - 4j) V": FORM,
        "((1 + 2j) + (2 + 2j)) V": FORM,
        "(2 + j)^2 V": FORM,
        "3 - 4j V": WRONG,
    },
}


def outcome(answer, key, form):
    kind, symbols = "quantity", ()
    if not key.endswith("V"):
        kind, symbols = "expression", ["s", *("a" if "a" in key else "")]
    verdict = check(answer, key, kind, symbols, form=form)
    if verdict.status == "incorrect":
        return FORM if verdict.message.startswith("This equals the key") else WRONG
    return RIGHT if verdict.status == "correct" else verdict.message


@pytest.mark.parametrize(("form", "key"), CASES)
def test_only_an_equal_answer_in_the_stated_form_is_right(form, key):
    answers = {key: RIGHT, **CASES[form, key]}
    assert {answer: outcome(answer, key, form) for answer in answers} == answers


@pytest.mark.parametrize("answer", ["1/(s(s + 1))", "-1/(s(s + 1))", "2/(s(s + 1))"])
def test_the_question_copied_with_or_without_a_slip_earns_nothing(answer):
    key = Key(
        "expression", "1/s - 1/(s + 1)", ("s",), details={"written_form": "partial_fractions"}
    )
    assert grade_problem({"a": key}, {"a": answer}, Policy())["a"].credit == 0


@pytest.mark.parametrize(
    ("key", "form"),
    [("1/(s*(s + 1))", "partial_fractions"), ("s^2 - 1", "factored"), ("s", "tidy")],
)
def test_a_key_must_be_in_a_known_form(key, form):
    with pytest.raises(ValueError, match="The key cannot be used"):
        check("s", key, symbols="s", form=form)


@pytest.mark.parametrize("form", ["partial_fractions", "factored", "polar", "cartesian"])
def test_no_answer_makes_the_check_of_a_form_raise(form):
    pieces = ["s", "a", "j", "2", "0", "1e400", "ln(-1)", "sqrt(s)", "exp(j s)", "(s + 1)^900"]
    pieces += ["(s^2 + 1e400)", "(s^2 + a)", "(s^2 + sqrt(-2))", "(s + j)", "delta(t)", "abs(s)"]
    chance = random.Random(form)
    for _ in range(150):
        answer = chance.choice(pieces)
        for _ in range(chance.randint(1, 4)):
            answer = f"({answer}){chance.choice('+-*//^')}{chance.choice(pieces)}"
        assert check(answer, "3/(s + 7)", symbols="s a", form=form).status != "correct"


def test_sympys_expansions_are_right_when_rounded_and_wrong_with_a_residue_off():
    chance, s = random.Random(3), sympy.Symbol("s")
    for _ in range(25):
        first, second, centre = chance.sample(range(1, 9), 3)
        pair = (s + centre) ** 2 + chance.randint(1, 9) ** 2
        whole = (s + 10) / ((s + first) ** chance.randint(1, 3) * (s + second) * sympy.expand(pair))
        terms = [term.as_numer_denom() for term in sympy.apart(whole).args]
        key = " + ".join(f"({above})/({below})" for above, below in terms)
        monic = [
            (above / below.as_coeff_Mul()[0], below.as_coeff_Mul()[1]) for above, below in terms
        ]
        rounded = [f"({sympy.expand(above).evalf(3)})/({below})" for above, below in monic]
        assert outcome(" + ".join(rounded), key, "partial_fractions") == RIGHT
        assert outcome("1.03*" + " + ".join(rounded), key, "partial_fractions") == WRONG
        assert outcome(str(whole), key, "partial_fractions") == FORM
