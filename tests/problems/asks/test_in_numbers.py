"""Parts with `numbers = true`. The right answers are worked by hand from the values below."""

import re
from pathlib import Path

import pytest

from dashpot.classroom.scoring.corrected_keys import corrected_key, is_right
from dashpot.documents.tree import Equations
from dashpot.grader.credit import Policy
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.key import Key
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.options import load_file
from dashpot.problems.sampling.chance import Chance
from tests.problems.authored import keys, load, refusal

ROOT = Path(__file__).parents[3]
# 3 x'' + 7 x' + 200 x = 7 u' + 200 u
MOUNT = """
title = "A mass on a moving base"
ask = {ask}
[system]
base = {{ moves = "u", driven = true }}
m = {{ mass = "3 kg", moves = "x" }}
k = {{ spring = "0.2 kN/m", ends = ["base", "m"] }}
b = {{ damper = "7 N*s/m", ends = ["base", "m"] }}
"""
# The whole train may turn, so theta_1 and theta_2 are states only as theta_1 - (7/3) theta_2.
GEARED = """
title = "A free gear train"
ask = {ask}
[system]
J_1 = {{ disk = "0.3 kg*m^2", turns = "theta_1", radius = "r_1" }}
J_2 = {{ disk = "0.7 kg*m^2", turns = "theta_2", radius = "r_2" }}
k = {{ spring = "900 N/m", ends = ["J_1.top", "J_2.top"] }}
[given]
r_1 = "0.3 m"
r_2 = "0.7 m"
"""


def posed(folder, numbers, symbols=(), text=MOUNT, more=""):
    tables = "".join(f"[parts.{name}]\nnumbers = true\n" for name in numbers)
    problem = load(folder, text.format(ask=[*symbols, *numbers]) + tables + more)
    return problem.draw(Chance("1"), {})


def graded(variant, **answers):
    stored = {name: Key.from_data(variant.issued(k).to_data()) for name, k in keys(variant).items()}
    return grade_problem(stored, answers, Policy(), variant.parameters)


def verdict(folder, ask, answer, **how):
    return graded(posed(folder, [ask], **how), **{ask: answer})[ask]


def test_the_prompt_the_key_and_the_last_step_are_in_numbers(tmp_path):
    (part,) = posed(tmp_path, ["eom"]).parts

    assert part.key.text == "3*x'' + 7*x' + 200*x = 7*u' + 200*u"
    assert "in numbers" in part.prompt[0].text and "Keep $u$ as a symbol" in part.prompt[1].text
    boxed = [each for each in part.steps() if isinstance(each, Equations) and each.boxed]
    assert boxed == [part.steps()[-1]] == list(part.answer)
    assert "200 x" in boxed[0].lines[0]


AB = 'form = "AB"\n'


@pytest.mark.parametrize(
    ("ask", "answer", "more"),
    [
        ("eom", "x'' + 2.33x' + 66.7x = 2.33u' + 66.7u", ""),
        ("eom", "3x'' = 200(u - x) + 7(u' - x')", ""),
        ("transfer_function", "(2.33s + 66.7)/(s^2 + 2.33s + 66.7)", ""),
        ("transfer_function", "(b s + k)/(m s^2 + b s + k) = (7.0s + 200)/(3s^2 + 7s + 200)", ""),
        ("transfer_function", "(0.035s + 1)/(0.015s^2 + 0.035s + 1)", ""),
        ("state_space", "y = [x, x']; A = [0, 1; -66.7, -2.33]; b = [0; 2.33u' + 66.7u]", ""),
        ("state_space", "y = [x, 3x']; A = [0, 0.333; -200, -2.33]; b = [0; 7u' + 200u]", ""),
        ("state_space", "y = [x, x' - 2.33u]; A = [0, 1; -66.7, -2.33]; B = [2.33; 61.2]", AB),
        ("state_space", "y = [x, 3x' - 7u]; A = [0, 0.333; -200, -2.33]; B = [2.33; 184]", AB),
        ("states", "[200(x - u), 3x']", ""),
        ("energy", "T = 1.5x'^2; V = 100(x - u)^2", ""),
        ("blocks", "a = 66.7(u - x) + 2.33(u' - v); v = int(a); x = int(v)", "own = true\n"),
        ("blocks", "a = 0.333(200(u - x) + 7(u' - v)); v = int(a); x = int(v)", "own = true\n"),
    ],
)
def test_three_figures_and_any_scaling_are_right(tmp_path, ask, answer, more):
    assert verdict(tmp_path, ask, answer, more=more).credit == 1


@pytest.mark.parametrize(
    ("ask", "answer", "more"),
    [
        ("eom", "x'' + 2.4x' + 66.7x = 2.33u' + 66.7u", ""),
        ("transfer_function", "(2.33s + 66.7)/(s^2 + 2.4s + 66.7)", ""),
        ("state_space", "y = [x, x']; A = [0, 1; -66.7, -2.4]; b = [0; 2.33u' + 66.7u]", ""),
        ("state_space", "y = [x, x']; A = [0.01, 1; -66.7, -2.33]; b = [0; 2.33u' + 66.7u]", ""),
        ("state_space", "y = [x, x' - 2.4u]; A = [0, 1; -66.7, -2.33]; B = [2.4; 61.1]", AB),
        ("state_space", "y = [x, x' - 2.33u]; A = [0, 1; -66.7, -2.33]; B = [2.33; 66.7]", AB),
        ("blocks", "a = 66.7(u - x) + 2.4(u' - v); v = int(a); x = int(v)", "own = true\n"),
    ],
)
def test_a_small_coefficient_beside_large_ones_must_be_right_too(tmp_path, ask, answer, more):
    assert verdict(tmp_path, ask, answer, more=more).status == "incorrect"


def test_a_rounded_ratio_in_a_state_leaves_out_the_drift(tmp_path):
    variant = posed(tmp_path, ["states", "state_space"], text=GEARED)
    states = "[theta_1 - 2.33theta_2, theta_1', theta_2']"
    model = f"y = {states}; A = [0, 1, -2.33; -270, 0, 0; 270, 0, 0]; b = [0; 0; 0]"

    assert [v.credit for v in graded(variant, states=states, state_space=model).values()] == [1, 1]
    assert graded(variant, states=states.replace("2.33", "2.5"))["states"].status == "incorrect"


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("eom", "x'' + 66.7x = 66.7u"),
        ("transfer_function", "66.7/(s^2 + 66.7)"),
        ("state_space", "y = [x, x']; A = [0, 1; -66.7, 0]; b = [0; 66.7u]"),
    ],
)
def test_a_typical_mistake_is_named_in_numbers(tmp_path, ask, answer):
    assert "missing:b" in verdict(tmp_path, ask, answer).mistake


@pytest.mark.parametrize(
    ("symbols", "eom"),
    [(["eom"], "m x'' + 2b x' + k x = b u' + k u"), ([], "3x'' + 14x' + 200x = 7u' + 200u")],
)
def test_a_wrong_equation_is_followed_into_numbers(tmp_path, symbols, eom):
    later = ["state_space", "transfer_function"]
    found = graded(
        posed(tmp_path, later if symbols else ["eom", *later], symbols),
        eom=eom,
        state_space="y = [x, x']; A = [0, 1; -66.7, -4.67]; b = [0; 2.33u' + 66.7u]",
        transfer_function="(2.33s + 66.7)/(s^2 + 4.67s + 66.7)",
    )

    assert found["eom"].status == "incorrect"
    assert all(found[name].credit == 1 and found[name].follow_through for name in later)


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("transfer_function", "(b s + k)/(m s^2 + b s + k)"),
        ("state_space", "y = [x, x']; A = [0, 1; -k/m, -b/m]; b = [0; (b u' + k u)/m]"),
    ],
)
def test_an_answer_left_in_symbols_earns_half(tmp_path, ask, answer):
    found = verdict(tmp_path, ask, answer)

    assert (found.credit, found.mistake) == (0.5, "symbols-for-numbers")


def test_a_free_body_diagram_is_refused_in_numbers(tmp_path):
    error = refusal(tmp_path, MOUNT.format(ask=["fbd"]) + "[parts.fbd]\nnumbers = true\n")

    assert error.place == "parts.fbd.numbers"


@pytest.mark.parametrize("name", ["cart-displacement", "double-pendulum", "incline-pulley"])
def test_built_in_keys_are_right_to_three_figures(name):
    asks = ("eom", "eom_small", "state_space", "blocks", "driving_force", "reactions", "moments")
    path = ROOT / f"problems/library/{name}.toml"
    wanted = {each: {"numbers": True} for each in load_file(path, {}).part_names if each in asks}
    variant = load_file(path, {"parts": wanted}).draw(Chance("5"), {})
    numbered = {each: keys(variant)[each] for each in wanted}
    rounded = {
        each: re.sub(r"\d+\.\d+", lambda x: f"{float(x[0]):.3g}", key.text)
        for each, key in numbered.items()
    }

    assert all(graded(variant, **rounded)[each].credit == 1 for each in wanted)
    assert not any(map(untrusted_reason, numbered.values()))


def test_factors_that_are_each_rounded_are_right(tmp_path):
    # The poles are -2.3333 and 2.5067, so the rounded factors give -0.18 s for -0.1733 s.
    model = 'title = "t"\nask = {ask}\n[model]\ninputs = "u"\n'
    model += "equations = \"y'' - 0.1733333y' - 5.848889y = u\"\n"
    variant = posed(tmp_path, [], ["transfer_function"], model)
    answers = ["1/((s + 2.33)(s - 2.51))", "1/((s + 2.31)(s - 2.53))"]

    found = [graded(variant, transfer_function=each)["transfer_function"] for each in answers]

    assert [each.status for each in found] == ["correct", "incorrect"]


def test_an_equivalent_element_in_numbers_is_a_quantity(tmp_path):
    springs = """
title = "Two springs in series"
ask = {ask}
[system]
m = {{ mass = "2 kg", moves = "x" }}
A = {{ moves = "z" }}
k_1 = {{ spring = "3 kN/m", ends = ["ground", "A"] }}
k_2 = {{ spring = "4 kN/m", ends = ["A", "m"] }}
"""
    variant = posed(tmp_path, ["equivalent"], text=springs, more='of = ["k_1", "k_2"]')

    assert graded(variant, equivalent="1.71 kN/m")["equivalent"].credit == 1
    assert graded(variant, equivalent="7000 N/m")["equivalent"].mistake == "series-for-parallel"


def test_a_corrected_key_in_numbers_replaces_the_one_in_symbols_too(tmp_path):
    variant = posed(tmp_path, ["state_space"], more='form = "ABCD"\noutputs = ["x"]\n')
    key = variant.issued(keys(variant)["state_space"])
    text = key.text.replace("C = [[1, 0]]", "C = [[0, 1]]")

    corrected = corrected_key(key, text, variant.parameters, ())

    assert is_right(text, corrected)
    assert not is_right(key.text, corrected)
