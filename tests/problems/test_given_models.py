"""Problems on a [model]. The answers are worked by hand, or come from NumPy."""

import re

import numpy as np
import pytest

from dashpot.classroom.scoring.corrected_keys import corrected_key, is_right
from dashpot.documents.tree import Equations
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.validation import validate
from tests.problems.asks.test_in_numbers import graded
from tests.problems.authored import draws, examples, keys, load, refusal

SECOND = """equations = ["y'' + a*y' + b*y = c*u"]\ninputs = ["u"]"""
THIRD = """equations = "y''' + 3y'' + 7y' + 5y = 4u' + 12u"\ninputs = "u" """
PLANT = 'transfer_function = "d/((s + 1)*(s + 2)*(s + 5))"'
PAIR = """equations = ["dx1/dt = -x1 + x2", "x2' = -4 x2 + u", "w = x1 + 2x2"]
inputs = ["u"]
output = "w"
"""
CANCELLING = 'transfer_function = "(s + 1)/((s + 1)(s + 2))"'
ABCD = '[parts.state_space]\nform = "ABCD"'


def text(model, ask, more="", **given):
    values = "".join(f'{name} = "{value}"\n' for name, value in given.items())
    asked = [ask] if isinstance(ask, str) else ask
    return f'title = "A model"\nask = {asked}\n[model]\n{model}\n[given]\n{values}{more}\n'


def posed(folder, *arguments, **given):
    return draws(load(folder, text(*arguments, **given)), 1)[0]


def printed(variant):
    (block,) = (each for each in variant.statement if isinstance(each, Equations))
    return " ".join(block.lines).replace("&", "")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({"a": 1, "b": -3, "c": -1}, r"\ddot{y} + \dot{y} - 3 y = -u"),
        ({"a": 0, "b": 2.5, "c": 1}, r"\ddot{y} + 2.5 y = u"),
    ],
)
def test_the_handout_prints_tidy_numbers_and_no_table(tmp_path, given, shown):
    variant = posed(tmp_path, SECOND, "poles", **given)

    assert (printed(variant), variant.givens, variant.parameters) == (shown, (), given)


def test_a_pole_that_the_coefficients_come_from_is_not_shown(tmp_path):
    variant = posed(tmp_path, SECOND, "poles", p=3, a="= 2*p", b="= p^2", c=1)

    assert (variant.givens, keys(variant)["poles"].text) == ((), "-3; -3")


@pytest.mark.parametrize("example", examples("models.md"), ids=lambda text: text.split('"')[1])
def test_the_manuals_examples_pass_validation(tmp_path, example):
    assert validate(load(tmp_path, example), 3).faults == {}


def test_a_transfer_function_stays_in_the_authors_factors(tmp_path):
    variant = posed(tmp_path, 'transfer_function = "k/(s (s + a)(s + b))"', "poles", k=3, a=0, b=-2)

    assert printed(variant).endswith(r"\frac{3}{s^{2}(s - 2)}")


@pytest.mark.parametrize(
    ("model", "ask", "more", "answer"),
    [
        (THIRD, "transfer_function", "", "4 (s + 3)/((s + 1)(s^2 + 2s + 5))"),
        (THIRD, "transfer_function", "", "Y/U = (s + 3)/(0.25s^3 + 0.75s^2 + 1.75s + 1.25)"),
        (CANCELLING, "io_equation", "", "y' + 2y = u"),
        (CANCELLING, "io_equation", "", "y'' + 3y' + 2y = u' + u"),
        (THIRD, "poles", "", "-1, -1 + 2j, -1 - 2j"),
        (THIRD, "state_count", "", "3"),
        (THIRD, "states", "", "[y, y', y'' - 4u]"),
        (THIRD, "equilibrium", "", "y = 2.4u"),
        (
            THIRD,
            "state_space",
            '[parts.state_space]\nform = "AB"',
            "y = [y, y', y'' - 4u]\nA = [0, 1, 0; 0, 0, 1; -5, -7, -3]\nB = [0; 4; 0]",
        ),
        (THIRD, "state_space", ABCD, "A = [0 1 0; 0 0 1; -5 -7 -3]; B = [0; 0; 1]; C = [12 4 0]"),
        (THIRD, "state_space", ABCD, "A=[-3 1 0; -7 0 1; -5 0 0]; B=[0; 4; 12]; C=[1 0 0]; D=0"),
        (PLANT, "io_equation", "", "d^3y/dt^3 + 8y'' + 17 dy/dt + 10y = 10u"),
        (PLANT, "eom", "", "0.1y^(3) + 0.8y'' + 1.7y' + y = u"),
        (
            PLANT,
            "state_space",
            ABCD,
            "A=[-1 0 0; 0 -2 0; 0 0 -5]; B=[1; 1; 1]; C=[2.5 -3.33 0.833]",
        ),
        (PAIR, "transfer_function", "", "(2s + 3)/((s + 1)(s + 4))"),
        (PAIR, "io_equation", "", "w'' + 5w' + 4w = 2u' + 3u"),
        (PAIR, "damping", "", "omega_n = 2 rad/s; zeta = 1.25"),
    ],
)
def test_right_answers_earn_full_marks(tmp_path, model, ask, more, answer):
    assert graded(posed(tmp_path, model, ask, more, d=10), **{ask: answer})[ask].credit == 1


@pytest.mark.parametrize(
    ("model", "ask", "more", "answer", "mistake"),
    [
        (THIRD, "transfer_function", "", "12/(s^3 + 3s^2 + 7s + 5)", "input-rate:u"),
        (
            THIRD,
            "state_space",
            "",
            "x = [y, y', y'']; A = [0 1 0; 0 0 1; 5 7 3]; b = [0; 0; 4u' + 12u]",
            "moved",
        ),
        (
            THIRD,
            "state_space",
            ABCD,
            "A=[0 1 0; 0 0 1; -5 -7 -3]; B=[0; 0; 1]; C=[4 12 0]",
            "other-zeros",
        ),
        (
            THIRD,
            "state_space",
            ABCD,
            "A=[0 1 0; 0 0 1; -3 -7 -5]; B=[0; 0; 1]; C=[12 4 0]",
            "other-poles",
        ),
        (
            PLANT,
            "state_space",
            ABCD,
            "A=[-1 0 0; 0 -2 0; 0 0 -5]; B=[1; 1; 1]; C=[2.5 -3.4 0.833]",
            "other-zeros",
        ),
        (PLANT, "io_equation", "", "10y = u''' + 8u'' + 17u' + 10u", "swapped"),
    ],
)
def test_typical_mistakes_are_named(tmp_path, model, ask, more, answer, mistake):
    verdict = graded(posed(tmp_path, model, ask, more, d=10), **{ask: answer})[ask]

    assert (verdict.status, verdict.mistake) == ("incorrect", mistake)


def test_later_parts_follow_from_a_wrong_equation(tmp_path):
    found = graded(
        posed(tmp_path, PLANT, ["io_equation", "state_space", "poles"], d=10),
        io_equation="y''' + 6y'' + 11y' + 6y = 10u",
        state_space="x = [y, y', y'']; A = [0 1 0; 0 0 1; -6 -11 -6]; b = [0; 0; 10u]",
        poles="-1; -2; -3",
    )

    assert [(v.credit == 1, v.follow_through) for v in found.values()][1:] == [(True, True)] * 2
    assert found["io_equation"].status == "incorrect"


@pytest.mark.parametrize(
    ("below", "poles"),
    [
        ("(s + 2)^2", "-2; -2"),
        ("(s + 0.1)^3", "-0.1; -0.1; -0.1"),
        ("s^2 (s - 3)^4", "0; 0" + "; 3" * 4),
    ],
)
def test_repeated_poles_are_exact(tmp_path, below, poles):
    variant = posed(tmp_path, f'transfer_function = "1/({below})"', "poles")

    assert keys(variant)["poles"].text == poles


def test_every_draws_key_fits_the_equation_that_it_prints(tmp_path):
    model = """equations = "m*y'' + a*y' + b*y = u' + c*u"\ninputs = "u" """
    ranges = dict.fromkeys("mabc", "-2 to 2")
    for variant in draws(load(tmp_path, text(model, "poles", **ranges)), 25):
        m, a, b, c = (variant.parameters[name] for name in "mabc")
        typed = re.sub(r"(?<=\d)\*i", "j", keys(variant)["poles"].text).replace(" ", "")
        roots = [complex(each) for each in typed.split(";")]

        assert m != 0 and m * c**2 - a * c + b != 0  # of full order, and nothing cancels
        assert np.poly(roots) == pytest.approx([1, a / m, b / m], abs=1e-6)


def test_a_value_that_lowers_the_order_still_has_a_right_key(tmp_path):
    model = """equations = "m*y'' + y' + 2y = u"\ninputs = "u" """
    problem = load(tmp_path, text(model, ["state_count", "poles"], m="1 to 3"))

    assert [each.key.text for each in problem.draw(Chance("1"), {"m": "0"}).parts] == ["1", "-2"]


def test_a_section_prints_the_model_that_it_changes(tmp_path):
    more = '[[section]]\nset = { a = "5" }\nask = ["poles"]'
    variant = posed(tmp_path, SECOND, "poles", more, a=4, b=4, c=1)

    assert [each.key.text for each in variant.parts] == ["-2; -2", "-1; -4"]
    assert r"5 \dot{y}" in variant.sections[1].intro[0].text


def test_a_model_that_is_not_linear_is_linearised_at_its_input(tmp_path):
    model = """equations = "y'' + y' + y + k*y^3 = u"\ninputs = "u" """
    variant = posed(tmp_path, model, ["equilibrium", "linearize", "transfer_function"], k=1, u=10)
    found = graded(
        variant,
        equilibrium="y = 2",
        linearize="dy'' + dy' + 13dy = du",
        transfer_function="1/(s^2 + s + 13)",
    )

    assert [each.credit for each in found.values()] == [1, 1, 1]
    assert [each.latex for each in variant.givens] == ["u"]


def test_an_authors_wording_keeps_the_operating_point(tmp_path):
    model = """equations = "y' + y^3 = u"\ninputs = "u" """
    (part,) = posed(tmp_path, model, "poles", '[parts.poles]\nprompt = "Which pole?"', u=8).parts

    assert [each.text[:20] for each in part.prompt] == ["Use the linear model", "Which pole?"]


def test_draws_pass_validation(tmp_path):
    asks = ["transfer_function", "state_space", "poles", "blocks", "stability"]
    problem = load(tmp_path, text(SECOND, asks, a="-3 to 6", b="0 to 9", c="0.5 to 2 by 0.25"))

    assert validate(problem, 6).faults == {}


@pytest.mark.parametrize(
    ("model", "ask", "place", "words"),
    [
        (THIRD, "eom", "ask", "prints its answer"),
        (THIRD, "io_equation", "ask", "prints its answer"),
        (THIRD, "energy", "ask", "no elements"),
        (PLANT, "transfer_function", "ask", "prints its answer"),
        (SECOND, "poles", "model.equations", "four unknowns"),
        ("", "poles", "model", "no equations"),
        (f"{THIRD}\n{PLANT}", "poles", "model", "both"),
        ('transfer_function = "k/s"', "poles", "model.transfer_function", "k has no value"),
        ('transfer_function = "s^2/(s + 1)"', "poles", "model.transfer_function", "improper"),
        ('transfer_function = "exp(-s)/s"', "poles", "model.transfer_function", "not a ratio"),
        ('transfer_function = "1/(s + 1)^7"', "poles", "model.transfer_function", "too high"),
        ('transfer_function = "1/((s + 1)^999)^999"', "poles", "model.transfer_function", "high"),
        ('transfer_function = "1/(s (d - 10))"', "poles", "model.transfer_function", "no value"),
        ('equations = "y\' + y = u\'\'"\ninputs = "u"', "poles", "model.equations", "improper"),
        ('equations = "y\' + y = sin(t)"', "poles", "model.equations", "hold t"),
        ('equations = "y\'^2 + y = 1"', "poles", "model.equations", "not linear in its highest"),
        ('equations = "y\' + y"', "poles", "model.equations", "="),
        ('equations = "y\' = y"\ninputs = "f"', "poles", "model.inputs", "in no equation"),
        ('equations = ["x\' = y", "y\' = x"]', "poles", "model", "output is not named"),
        (
            'equations = ["x\' = y", "2x\' = 2y"]\noutput = "x"',
            "poles",
            "model.equations",
            "determine",
        ),
        ('equations = "d\' + d = 0"', "poles", "given.d", "variable"),
        ("equations = " + str([f"x{n} = 1" for n in range(7)]), "poles", "model.equations", "7"),
    ],
)
def test_faulty_models_are_refused(tmp_path, model, ask, place, words):
    error = refusal(tmp_path, text(model, ask, d=10))

    assert error.place == place and words in f"{error.cause} {error.cure}"


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ('controller = "exp(-s)"', "loop.controller"),
        ('controller = "K*y"', "loop.controller"),
        ('sensor = "0"', "loop.sensor"),
        ('sensor = "9^9^9^9"', "loop.sensor"),
        ('input = "f"', "loop.input"),
        ('output = "z"', "loop.output"),
    ],
)
def test_a_faulty_loop_is_refused(tmp_path, line, place):
    assert refusal(tmp_path, text(PLANT, "poles", f"[loop]\n{line}", d=10)).place == place


def test_a_file_may_start_from_another_and_change_its_model_and_loop(tmp_path):
    load(tmp_path, text(PAIR, "poles", '[loop]\ncontroller = "K_p + 2K_i/s"'), "base.toml")
    changed = 'from = "base.toml"\nask = ["transfer_function"]\n[model]\noutput = "x2"\n'
    replaced = 'from = "base.toml"\n[model]\ntransfer_function = "1/(s + 3)"\n[loop]\nsensor = 2\n'

    assert draws(load(tmp_path, changed), 1)[0].parts[0].key.text == "1/(s + 4)"
    assert draws(load(tmp_path, replaced), 1)[0].parts[0].key.text == "-3"


def test_a_corrected_model_takes_its_own_canonical_form_and_not_the_old_one(tmp_path):
    model = """equations = ["y'' + 3y' + 2y = 5u"]\ninputs = ["u"]"""
    key = posed(tmp_path, model, "state_space").parts[0].key
    canonical = "A = [[0, -2], [1, -3]]; B = [[5], [0]]; C = [[0, 1]]; D = [[0]]"

    corrected = corrected_key(key, key.text.replace("-2", "-7"), {}, ())

    assert is_right(canonical, key)
    assert is_right(canonical.replace("-2", "-7"), corrected)
    assert not is_right(canonical, corrected)
