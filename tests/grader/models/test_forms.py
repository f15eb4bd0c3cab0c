"""A missing unit, numbers for symbols and a squared frequency are named, and earn their share."""

import pytest

from dashpot.grader import check
from dashpot.grader.credit import FORMAT_1_POLICY, Policy
from dashpot.grader.key import Key, ModelText, Names
from dashpot.grader.kinds.state_space import state_space_key
from dashpot.grader.problem import grade_problem
from tests.grader.models.marking import CART_STATES, textbook

SLOPE = "m1 x1'' = k1(x2-x1) - b1 x1' - fa - {}; m2 x2'' = -k1(x2-x1) - k2 x2 - b2 x2'"
SIGNS = "S1 = +, S2 = -, S3 = -, S4 = -, S5 = -, S6 = -"
SQUARES = "g/L", "g/L + 2 k a^2/(m L^2)"


def outcome(verdict):
    return verdict.status, verdict.mistake, verdict.credit


@pytest.mark.parametrize(
    ("part", "answer"),
    [("omega_n", "3.132"), ("omega_n", "0.4985"), ("peak_1", "7.2"), ("peak_1", "0.1257")],
)
def test_a_number_that_is_right_in_a_usual_unit_lacks_only_that(part, answer):
    found = textbook("pendulum-wall", **{part: answer})[part]
    assert (*outcome(found), found.read_as) == ("incorrect", "missing-unit", 0.75, answer)


def test_a_bare_number_that_is_wrong_in_every_unit_is_plain_wrong():
    assert outcome(textbook("pendulum-wall", omega_n="5.5")["omega_n"]) == ("incorrect", "", 0)


def test_check_still_asks_for_the_unit():
    assert check("3.132", "3.132 rad/s", "quantity").status == "invalid"


def test_only_the_values_that_lack_a_unit_lose_credit():
    found = textbook("sympathetic-pendulums", beats="t_transfer = 10.99 s; T_beat = 21.98")["beats"]
    assert outcome(found) == ("incorrect", "missing-unit", 0.875)
    assert "missing from T_beat" in found.hint


@pytest.mark.parametrize(
    ("key", "answer", "credit"),
    [(Key("quantity", "0 N"), "0", 1), (Key("set", "-1 1/s; -4 1/s"), "-4; -1", 0.75)],
)
def test_a_zero_needs_no_unit_but_poles_do(key, answer, credit):
    assert grade_problem({"a": key}, {"a": answer}, Policy())["a"].credit == credit


def test_bare_numbers_follow_through_and_are_built_on():
    found = textbook("pendulum-wall", omega_n="2.5", period="2.513", t_peak_1="1.267 s")
    assert [found[name].credit for name in ("omega_n", "period", "t_peak_1")] == [0, 0.75, 1]
    assert (found["period"].mistake, found["period"].follow_through) == ("missing-unit", True)


@pytest.mark.parametrize(
    ("use", "part", "answer", "credit"),
    [
        ("hanging-masses", "equilibrium", "x1 = 0.139; x2 = 0.180; x3 = 0.253", 0.5),
        ("incline-pulley", "eom", SLOPE.format("m1 g sin30"), 0.75),
        ("incline-pulley", "eom", SLOPE.format("9.81 m1 sin(theta)"), 0.75),
        ("incline-pulley", "eom", SLOPE.format("0.5 m1 g"), 0.75),
        ("incline-pulley", "blocks", f"G1=1, G2=0.333, G3=5, G4=2, G5=10, G6=1, {SIGNS}", 0.5),
        ("sympathetic-pendulums", "frequencies", "omega_1 = 3.502; omega_2 = 3.788", 0.5),
        (
            "cart",
            "state_space",
            f"{CART_STATES}; A = [0 1 0 0; -4 -0.5 2 0; 0 0 0 1; 2 0 -2 -0.5]; b = [0; fa; 0; 0]",
            0.5,
        ),
    ],
)
def test_the_papers_numbers_for_symbols(use, part, answer, credit):
    found = textbook(use, **{part: answer})[part]
    assert outcome(found) == ("incorrect", "numbers-for-symbols", credit)


def test_numbers_in_a_matrix():
    key = Key("matrix", "[[0, 1], [-k/m, -b/m]]", ("k", "b", "m"))
    values = {"k": 20.0, "b": 2.0, "m": 3.0}
    found = grade_problem({"A": key}, {"A": "[0 1; -6.67 -0.667]"}, Policy(), values)["A"]
    assert outcome(found) == ("incorrect", "numbers-for-symbols", 0.5)


def test_numbers_in_a_model_with_outputs():
    names = Names(("m", "k", "b"), ("x", "f"))
    model = ModelText("m*x'' + b*x' + k*x = f", ("f",))
    matrices = {"A": [["0", "1"], ["-k/m", "-b/m"]], "B": [["0"], ["1/m"]]}
    matrices |= {"C": [["-k/m", "-b/m"]], "D": [["1/m"]]}
    key = state_space_key(names, model, ["x", "x'"], matrices, ["f"], ["x''"], True, "y")
    answer = "A = [0 1; -6.67 -0.667]; B = [0; 0.333]; C = [-6.67 -0.667]; D = [{}]"

    def graded(text):
        return grade_problem({"a": key}, {"a": text}, Policy(), {"k": 20, "b": 2, "m": 3})["a"]

    assert outcome(graded(answer.format(0.333))) == ("incorrect", "numbers-for-symbols", 0.5)
    assert graded(answer.format(0)).credit < 0.5
    assert "D u should come to f/m" in graded(key.text.replace("D = [[1/m]]", "D = [[0]]")).message


def test_a_wrong_symbol_cannot_hide_behind_an_equal_value():
    eom = "M1 x1'' = fa - 2 K1 x1 + K2 x2 - B1 x1'; M2 x2'' = -K2(x2-x1) - B2 x2'"
    assert "numbers" not in textbook("cart", eom=eom)["eom"].mistake


def test_a_wrong_model_in_numbers_does_not_make_numbers_right_later():
    eom = "x1'' = 5(x2-x1) - 2x1' - fa - 4.905; 3 x2'' = -5(x2-x1) - 30 x2 - x2'"
    found = textbook("incline-pulley", eom=eom, equilibrium="x1 = -1.1445; x2 = -0.1635")
    assert (found["equilibrium"].credit, found["equilibrium"].follow_through) == (0.5, True)


@pytest.mark.parametrize(
    ("use", "part", "answer"),
    [
        ("pendulum-wall", "omega_n", "9.81 rad/s"),
        ("pendulum-wall", "omega_n", "omega^2 = 9.81 rad^2/s^2"),
        ("sympathetic-pendulums", "frequencies", "omega_1 = {}; omega_2 = {}".format(*SQUARES)),
        ("sympathetic-pendulums", "frequencies", "omega_1^2 = {}; omega_2^2 = {}".format(*SQUARES)),
    ],
)
def test_the_square_of_a_frequency(use, part, answer):
    found = textbook(use, Policy(squared=0.25), **{part: answer})[part]
    assert outcome(found) == ("incorrect", "squared", 0.25)


def test_all_or_nothing_gives_nothing_for_a_fault_or_a_recognised_mistake():
    found = textbook(
        "pendulum-wall", Policy.from_data({"partial": 0}), period="2.006", peak_1="6.48 deg"
    )
    assert (found["period"].credit, found["peak_1"].credit) == (0, 0)


def test_a_run_of_format_1_gives_none_of_this():
    answers = {"omega_n": "2.5 rad/s", "period": "2.513 s", "peak_1": "7.2", "peak_2": "5.249 deg"}
    found = textbook("pendulum-wall", FORMAT_1_POLICY, **answers)
    assert [found[name].credit for name in answers] == [0, 0, 0, 0]
    assert found["peak_1"].status == "invalid"
