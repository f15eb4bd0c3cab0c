"""What a part may add to its key: tolerances, ranges, relations, terms, choices and units."""

import pytest

from dashpot.grader import check
from dashpot.grader.judge import judge
from dashpot.grader.key import Key


def status(answer, kind, key, symbols="", varying="", **details):
    """All the symbols but theta_0 are positive."""
    names = tuple(symbols.split())
    positive = tuple(name for name in names if name != "theta_0")
    part = Key(kind, key, names, tuple(varying.split()), positive, details=details)
    return judge(answer, part).status


@pytest.mark.parametrize(
    "answer, key, tolerance, expected",
    [
        ("104 cm", "1 m", {"rtol": 0.05}, "correct"),
        ("106 cm", "1 m", {"rtol": 0.05}, "incorrect"),
        ("0.9 mm", "0 m", {"atol": 0.001}, "correct"),
        ("-1.1 mm", "0 m", {"atol": 0.001}, "incorrect"),
        ("-0.01 rad", "0.1 deg", {"atol": 1}, "correct"),
        ("100 cm", "1 m", {"rtol": 0}, "correct"),
    ],
)
def test_tolerances(answer, key, tolerance, expected):
    assert check(answer, key, "quantity", **tolerance).status == expected


def test_a_range_settles_a_sign():
    part = "2 sqrt(gL) sin(theta0/2)", "expression", "sqrt(2*g*L*(1 - cos(theta_0)))", "g L theta_0"

    assert status(*part) == "incorrect"
    assert status(*part, ranges={"theta_0": [0, "pi"]}) == "correct"
    assert status(*part, ranges={"theta_0": [0, "3*pi"]}) == "incorrect"


def test_a_relation_holds_with_its_derivatives():
    part = "equation", "(m + J/r^2)*x'' = f", "m J r", "x theta f"
    answer = "m x'' + J theta''/r = f"

    assert status(answer, *part) == "incorrect"
    assert status(answer, *part, relations=["x = r*theta"]) == "correct"
    assert status("x'' = r theta''", *part, relations=["x = r*theta"]) == "incorrect"


def test_the_terms_of_an_answer_are_checked_first():
    part = "expression", "m*x'^2/2", "m r", "x theta"
    rolling = {"relations": ["x = r*theta"]}

    assert status("m r^2 theta'^2/2", *part, **rolling) == "correct"
    assert status("m r^2 theta'^2/2", *part, **rolling, in_terms_of=["m", "x'"]) == "incorrect"


def test_an_answer_equal_only_at_one_students_numbers_is_incorrect():
    assert status("2g/k", "expression", "m*g/k", "m g k") == "incorrect"


def test_a_part_in_numbers_compares_each_coefficient_on_its_own():
    part = "expression", "200000*x + 3*v", "x v"

    assert status("201000x + 3.02v", *part) == "correct"
    assert status("200000x + 3.1v", *part) == "incorrect"
    assert status("200000x - 3v", *part) == "incorrect"
    assert status("201000x + 3.02v", *part, numeric=False) == "incorrect"


def test_a_part_in_numbers_may_be_answered_in_its_symbols():
    part = "equation", "2*x'' + 50*x = 0", "m k", "x"

    assert status("m x'' + k x = 0", *part, numbers={"m": 2, "k": 50}) == "correct"
    assert status("k x'' + m x = 0", *part, numbers={"m": 2, "k": 50}) == "incorrect"


def test_a_unit_printed_beside_the_box_may_be_left_out():
    assert status("2.5", "quantity", "2.5 m/s") == "invalid"
    assert status("2.5", "quantity", "2.5 m/s", unit="m/s") == "correct"
    assert status("2.5", "quantity", "2.5 m/s", unit="cm/s") == "incorrect"
    assert status("9 km/h", "quantity", "2.5 m/s", unit="m/s") == "correct"


@pytest.mark.parametrize(
    "answer, expected",
    [
        ("Critically damped", "correct"),
        ("b", "correct"),
        ("(b) critically damped", "correct"),
        ("overdamped", "incorrect"),
        ("a, b", "incorrect"),
        ("(a) critically damped", "review"),
        ("d", "invalid"),
        ("stable", "invalid"),
    ],
)
def test_a_choice_is_given_by_its_words_or_its_letter(answer, expected):
    choices = ["underdamped", "critically damped", "overdamped"]

    assert status(answer, "choice", "critically damped", choices=choices) == expected


@pytest.mark.parametrize(
    "answer, credit",
    [("-3, -1, -2", 1), ("-1, -2", 2 / 3), ("-1, -2, -4", 2 / 3), ("-1, -2, -4, -5, -6", 0)],
)
def test_a_set_earns_its_matches_less_its_surplus(answer, credit):
    assert check(answer, "-1; -2; -3", "set").credit == pytest.approx(credit)


@pytest.mark.parametrize("scale", ["1", "-1", "1e-9", "sqrt(2)", "m/k"])
def test_a_vector_has_only_a_direction(scale):
    assert status(f"({scale})*[k, -2m]", "vector", "[1, -2*m/k]", "m k") == "correct"
    assert status(f"({scale})*[k, 2m]", "vector", "[1, -2*m/k]", "m k") == "incorrect"


def test_an_energy_has_any_datum_but_an_expression_has_not():
    assert status("mgL(1 - cos θ)", "energy", "-m*g*L*cos(theta)", "m g L", "theta") == "correct"
    assert status("mg(h - L)", "energy", "m*g*h", "m g L", "h") == "correct"
    assert status("mg(h - L)", "expression", "m*g*h", "m g L", "h") == "incorrect"
