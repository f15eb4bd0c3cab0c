"""Complex numbers, steps, inequalities and rounding, against SymPy and Python's own arithmetic."""

import cmath
import math
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from random import Random

import pytest
import sympy

from dashpot.dynamics.reading import from_text, from_tree
from dashpot.grader import check
from dashpot.grader.guessing import kind_of, names_of
from dashpot.grader.judge import judge, prepare, public_spec
from dashpot.grader.key import Key, ModelText
from dashpot.grader.kinds.state_space import StateSpaceDetails
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression
from dashpot.notation.values.evaluation import evaluate, evaluate_complex
from dashpot.problems.writing import bridge
from tests.grader.cases import SPECIAL
from tests.grader.two_readers import random_answers

X = sympy.Symbol("x", real=True)


def random_inequality(random):
    """Its text, and the set that SymPy finds for it."""
    bounds = []
    for _ in range(random.choice([1, 1, 2])):
        a, b = random.randint(-2, 2), random.randint(-2, 2)
        side = random.choice([X - a, a - 2 * X, (X - a) * (X - b), X**2 - abs(a), abs(X - a) - 1])
        relation = random.choice([sympy.Lt, sympy.Le, sympy.Gt, sympy.Ge])(side, 0, evaluate=False)
        bounds.append((str(relation), sympy.solveset(relation, X, sympy.Reals)))
    word, join = random.choice([(" and ", sympy.Intersection), (" or ", sympy.Union)])
    return word.join(text for text, _ in bounds), join(*(found for _, found in bounds))


def interval_text(found):
    def one(piece):
        if piece.is_FiniteSet:
            return " U ".join(f"[{point}, {point}]" for point in piece)
        return (
            f"{'[('[bool(piece.left_open)]}{piece.start}, {piece.end}{'])'[bool(piece.right_open)]}"
        )

    return " U ".join(map(one, found.args if found.is_Union else [found]))


def test_inequalities_are_equal_exactly_when_sympy_finds_the_same_set():
    random = Random(0)
    drawn = [random_inequality(random) for _ in range(40)]
    for key, wanted in drawn:
        if wanted is not sympy.EmptySet:
            assert check(interval_text(wanted), key, symbols="x").status == "correct", key
        for answer, given in random.sample(drawn, 8):
            status = check(answer, key, symbols="x").status
            assert status == ("correct" if given == wanted else "incorrect"), (answer, key)


def test_a_weak_bound_for_a_strict_one_is_named_as_the_fault():
    verdict = check("0 < K <= 48", "0 < K < 48", symbols="K")

    assert "strict" in verdict.hint and "48" not in verdict.hint
    assert verdict.witness == "K = 48 should not be allowed"
    assert "strict" not in check("0 < K <= 96", "0 < K < 48", symbols="K").hint


def test_the_form_says_that_an_inequality_is_wanted_and_no_more():
    specs = [public_spec(Key("expression", key, ("K",))) for key in ("K < 2", "(0, 5]", "2*K")]

    assert specs[0] == specs[1] == specs[2] | {"inequality": True}
    assert not prepare(Key("expression", "(K + 1)*pow(K, 2)", ("K",)))[1].extra


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("atan2(a, b)", math.atan2),
        ("atan2d(a, b)", lambda a, b: math.degrees(math.atan2(a, b))),
        ("pow(abs(a), b)", lambda a, b: abs(a) ** b),
        ("log(a^2, b^2)", lambda a, b: math.log(a * a, b * b)),
        ("log2(a^2) + hypot(a, b)", lambda a, b: math.log2(a * a) + math.hypot(a, b)),
        ("sgn(a) + 2 heaviside(b)", lambda a, b: math.copysign(1, a) + 2 * (b > 0)),
        ("|a - b|a + |b|||", lambda a, b: abs(a - b * abs(a + abs(b)))),
        ("|a + j b|", math.hypot),
        ("cosd(40) a", lambda a, b: math.cos(math.radians(40)) * a),
        ("a∠b/(1 + j a)", lambda a, b: cmath.rect(a, b) / (1 + 1j * a)),
    ],
)
def test_a_function_has_the_value_that_python_gives_it(typed, meant):
    random, tree = Random(typed), parse_expression(typed, Vocabulary("ab"))
    for _ in range(6):
        a, b = (round(random.uniform(-3, 3), 2) for _ in "ab")
        values, wanted = {"a": a, "b": b}, meant(a, b)
        found = evaluate_complex(tree, values) if wanted.imag else evaluate(tree, values)
        numbered = Key(
            "expression",
            f"{wanted.real!r} + ({wanted.imag!r})*i",
            ("a", "b"),
            rtol=1e-9,
            details={"numbers": values},
        )

        assert found == pytest.approx(wanted)
        assert complex(from_tree(tree).subs(values)) == pytest.approx(wanted)
        assert judge(typed, numbered).status == "correct", values


def test_sympy_formulas_come_back_from_the_text_of_a_key():
    t, w, i = sympy.symbols("t w i")
    steps = sympy.Heaviside(t - w) + sympy.DiracDelta(t) * sympy.sign(w) + sympy.atan2(w, t)

    assert from_text(bridge.to_text(steps)) == steps
    assert bridge.to_text(sympy.I * w * i) == "j*i*w"


def test_a_phasor_is_right_in_either_form_to_three_figures():
    random = Random(1)
    for _ in range(100):
        size, angle = random.uniform(1, 90), random.uniform(-180, 180)
        value = cmath.rect(size, math.radians(angle))
        key = f"({value.real:.8g} + {value.imag:.8g}*i) V"

        assert check(f"{size:.3g}∠{angle:.3g}° V", key, "quantity").status == "correct"
        assert check(f"{value:.3g} V", key, "quantity").status == "correct"
        assert check(f"{size:.3g}∠{angle + 2:.3g}° V", key, "quantity").status == "incorrect"


def test_a_coefficient_is_right_exactly_when_it_is_rounded_or_cut():
    random = Random(2)
    for _ in range(40):
        above, below = random.randint(1, 30), random.choice([3, 7, 16, 32, 64, 80, 11])
        figures = random.choice([3, 4])
        right = {Context(figures, way).divide(above, below) for way in (ROUND_HALF_UP, ROUND_DOWN)}
        unit = Decimal(1).scaleb(min(right).adjusted() - figures + 1)
        for typed in (min(right) + step * unit for step in range(-1, 3)):
            key = f"{above}*m*x/{below} + k"
            status = check(f"{typed} m x + k", key, symbols="m k", varying="x").status
            assert status == ("correct" if typed in right else "incorrect"), (typed, key)


@pytest.mark.parametrize(
    "entries, status",
    [
        ("-0.188*k/m, -0.666*b/m", "correct"),
        ("-0.187*k/m, -0.667*b/m", "correct"),
        ("-k/(5.33*m), -2*b/(3*m)", "correct"),
        ("-0.186*k/m, -0.667*b/m", "incorrect"),
        ("-0.188*k/m, -0.665*b/m", "incorrect"),
    ],
)
def test_rounding_holds_for_an_answer_that_is_judged_against_a_model(entries, status):
    details = StateSpaceDetails(ModelText("m*x'' + 2*b*x'/3 + 3*k*x/16 = 0")).to_data()
    text = "y = [x, x']; A = [[0, 1], [-3*k/(16*m), -2*b/(3*m)]]"
    key = Key("state_space", text, ("m", "b", "k"), ("x",), ("m", "b", "k"), details=details)
    verdict = judge(f"y = [x, x']; A = [0, 1; {entries}]", key)

    assert verdict.status == status
    assert entries[1:6] in verdict.read_as


def test_a_spare_letter_costs_only_its_own_line():
    verdict = check("x'' = -k x; y'' = u(t)", "x'' = -k*x; y'' = -k*y", "system", "k", "x y")

    assert (verdict.status, verdict.credit) == ("invalid", 0.5)
    assert "`u` is not in this problem" in verdict.message


@pytest.mark.parametrize(
    "key, told",
    [
        ("M*g", "`M` has a letter in the wrong case. Write `m`"),
        ("m*Sin(g)", "Write `sin`"),
        ("m + j/2", "Write `J` for the symbol, or else `1j`"),
        ("m/e", "Write `E` for the symbol, or else `exp(1)`"),
    ],
)
def test_a_key_is_not_forgiven_its_letter_case(key, told):
    with pytest.raises(ValueError, match="Character") as refusal:
        check("m", key, symbols="m g J E")

    assert told in str(refusal.value)


def test_a_key_that_a_run_has_stored_is_still_forgiven():
    assert judge("m g + J", Key("expression", "M*g + j", ("m", "g", "J"))).status == "correct"


@pytest.mark.parametrize(
    "key, kind, names",
    [
        ("0 <= K and K < 48", "expression", ["K"]),
        ("K in (0, inf)", "expression", ["K"]),
        ("1/(a + j*w)", "expression", ["a", "w"]),
        ("F*u(t - a)", "expression", ["F", "t", "a"]),
        ("atan2(b, k)*sign(b)", "expression", ["b", "k"]),
        ("[0, 48]", "matrix", []),
        ("5∠30° V", "quantity", []),
    ],
)
def test_the_command_guesses_the_kind_and_the_names(key, kind, names):
    assert kind_of(key, declared=False) == kind
    assert names_of(key, kind, "", "")[0] == names


def test_no_answer_raises():
    known = [(case.answer, case.key) for case in SPECIAL]
    statuses = {judge(*case).status for case in random_answers(known, 600, seed=3)}

    assert {"correct", "incorrect", "invalid"} <= statuses
