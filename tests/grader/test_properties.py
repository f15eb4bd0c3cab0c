"""Seeded random keys: equal answers are correct, changed ones never are, and nothing raises."""

from random import Random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from dashpot.grader import check
from dashpot.grader.key import Key
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tables import spellings
from dashpot.notation.tree import Negative, Number, Product, Sum, Symbol, subtract
from tests.grader.cases import AWKWARD, CORPUS
from tests.grader.oracle import sympy_form, sympy_names
from tests.grader.rewriting import (
    POSITIVE,
    SPELLINGS,
    SYMBOLS,
    VARYING,
    formula,
    positive,
    rewritten,
    with_one_term_changed,
)

DRAWS = 20  # for each spelling and kind
STATUSES = ("correct", "incorrect", "invalid", "review")
NAMES = sympy_names(Key("expression", "", SYMBOLS, VARYING, POSITIVE))


def status(answer, key, kind):
    return check(answer, key, kind, SYMBOLS, VARYING, POSITIVE).status


def inertia(name):
    return Product((Symbol("m_1"), Symbol(name, 2)))


def as_expression(right, given, spell, rng):
    return spell(given), to_text(right)


def as_equation(right, given, spell, rng):
    scale = positive(rng)
    left = Product((scale, subtract(given, inertia("x_1"))))
    return f"{spell(left)} = 0", f"m_1*x_1'' = {to_text(right)}"


def as_system(right, given, spell, rng):
    """The sum of the two equations, and one of them less a multiple of the other."""
    other = formula(rng)
    first, second = subtract(inertia("x_1"), given), subtract(inertia("x_2"), other)
    multiple = Product((Number(rng.choice("123")), second))
    lines = [f"{spell(first)} = {spell(Negative(second))}", f"{spell(multiple)} = {spell(first)}"]
    key = f"m_1*x_1'' = {to_text(right)}; m_1*x_2'' = {to_text(other)}"
    return rng.choice(["\n", "; "]).join(rng.sample(lines, 2)), key


def as_matrix(right, given, spell, rng):
    return f"[0, 1; {spell(given)}, 0]", f"[[0, 1], [{to_text(right)}, 0]]"


def as_values(right, given, spell, rng):
    return f"b = 2g\na = {spell(given)}", f"a = {to_text(right)}; b = 2*g"


POSINGS = {
    "expression": as_expression,
    "equation": as_equation,
    "system": as_system,
    "matrix": as_matrix,
    "values": as_values,
}


def draws(kind, change, count=DRAWS):
    for spell in SPELLINGS:
        for draw in range(count):
            rng = Random(f"{kind} {spell.__name__} {draw}")
            right = formula(rng)
            yield POSINGS[kind](right, rewritten(change(right, rng), rng), spell, rng)


@pytest.mark.parametrize("kind", POSINGS)
def test_an_equal_rewrite_is_correct_in_any_spelling(kind):
    pairs = draws(kind, lambda tree, rng: tree)

    assert [pair for pair in pairs if status(*pair, kind) != "correct"] == []


@pytest.mark.parametrize("kind", POSINGS)
def test_an_answer_with_one_term_changed_is_incorrect(kind):
    pairs = draws(kind, with_one_term_changed)

    assert [pair for pair in pairs if status(*pair, kind) != "incorrect"] == []


def agree_in_sympy(first, second, rng):
    gap = sympy_form(first, NAMES) - sympy_form(second, NAMES)
    for _ in range(3):
        values = {
            name: sympy.Float(rng.uniform(0.3 if name.is_positive else -2, 2), 50)
            for name in NAMES.values()
        }
        if abs(gap.xreplace(values).evalf(50)) > 1e-35:
            return False
    return True


def test_sympy_agrees_with_the_verdicts():
    seen = set()
    for draw in range(80):
        rng = Random(draw)
        right = formula(rng)
        given = with_one_term_changed(right, rng) if draw % 2 else Sum(right.terms[::-1])
        answer, key = to_text(rewritten(given, rng)), to_text(right)
        equal = agree_in_sympy(answer, key, rng)
        seen.add(equal)

        assert status(answer, key, "expression") == ("correct" if equal else "incorrect")
    assert seen == {True, False}


CASES = list({case.key: case for case in (*CORPUS, *AWKWARD)}.values())
FRAGMENTS = [
    *"xmkgte0129.,;=+-*/^'_|()[]{} \n&$",
    *("d/dt", "x1", "1e300", "theta", " m/s", r"\\", r"\begin{bmatrix}", r"\end{bmatrix}"),
    *spellings.FUNCTIONS,
    *spellings.CHARACTERS,
    *(f"\\{name}" for name in spellings.MACROS),
]


@settings(max_examples=500)
@given(st.sampled_from(CASES), st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_no_text_makes_check_raise(case, text):
    assert case.verdict(text).status in STATUSES


def test_no_slip_of_the_finger_makes_check_raise():
    rng = Random(0)
    for case in (*CORPUS, *AWKWARD):
        place = rng.randint(0, len(case.answer))
        typed = rng.choice(["", rng.choice(FRAGMENTS[:34]), rng.choice(FRAGMENTS)])
        text = case.answer[:place] + typed + case.answer[place + rng.randrange(3) :]

        assert case.verdict(text).status in STATUSES
