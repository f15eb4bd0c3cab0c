"""An author's own questions with free symbols, a form, or the student's numbers."""

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge, public_spec
from dashpot.grader.problem import grade_problem
from dashpot.problems.validation import validate
from tests.problems.authored import CARTS, draws, edited, keys, load, refusal

TRANSFORM = r"""
title = "An inverse transform"
text = 'Let $X(s) = \dfrac{ {{c}} }{s(s + {{a}})}$.'
ask = ["expand", "x"]
variables = ["s"]
varying = ["v"]
nominal = { a = 3, c = 10 }

[given]
a = "2 to 4"
c = "10 to 30"

[parts.expand]
prompt = "Expand it in partial fractions."
key = "{{c/a}}/s - {{c/a}}/(s + {{a}})"
form = "partial_fractions"

[parts.x]
prompt = 'Find $x(t)$.'
key = "{{c/a}}*(1 - exp(-{{a}}*t))"
"""
CIRCUIT = """
title = "A coil"
ask = ["law", "numbers", "Z", "phasor"]
variables = ["s"]
varying = ["i", "e"]

[given]
R = "4.7 kohm"
L = "20 mH"
E = "12 V"
w = "1e5 rad/s"

[steps]
Z = { formula = "R + L*s" }
Y = { formula = "1/Z" }

[parts.law]
prompt = "Write the equation."
key = "L*i' + R*i = e + E"

[parts.numbers]
prompt = "Write it in numbers."
key = "L*i' + R*i = e + E"
numbers = true

[parts.phasor]
prompt = "Find the current."
key = "E/(R + j*w*L)"
unit = "mA"
form = "polar"

[parts.Y]
numbers = true
"""


def statuses(key, *answers):
    return [judge(answer, key).status for answer in answers]


def test_copying_the_transform_does_not_expand_it(tmp_path):
    variant = load(tmp_path, TRANSFORM).nominal({})
    answers = "3.33/s - 3.33/(s + 3)", "(10/3)(1/s - 1/(s + 3))", "10/(s(s + 3))"
    assert statuses(keys(variant)["expand"], *answers) == ["correct", "correct", "incorrect"]
    assert statuses(keys(variant)["x"], "3.33 - 3.33 e^(-3t)") == ["correct"]
    assert not variant.givens
    assert not validate(load(tmp_path, TRANSFORM), 10).faults


def test_the_sheet_knows_the_free_names_and_not_the_form(tmp_path):
    spec = public_spec(keys(load(tmp_path, TRANSFORM).nominal({}))["expand"])
    assert spec == {"kind": "expression", "symbols": ("a", "c", "s"), "varying": ("v",)}


def test_a_draw_for_which_a_key_has_no_value_is_drawn_again(tmp_path):
    text = edited(TRANSFORM, "{{c/a}}/s", "{{1/(a - 3)}}/s")
    assert {each.parameters["a"] for each in draws(load(tmp_path, text), 20)} == {2, 4}


def test_a_circuits_equation_may_use_i_and_e(tmp_path):
    found = keys(load(tmp_path, CIRCUIT).nominal({}))
    assert statuses(found["law"], "L di/dt + R i(t) - E = e(t)", "L i' + R i = e") == [
        "correct",
        "incorrect",
    ]
    assert found["numbers"].text == "0.02*i' + 4700*i = e + 12"
    assert statuses(found["numbers"], "i' + 235000 i = 50 e + 600") == ["correct"]
    assert statuses(found["Z"], "s L + R") == ["correct"]


@pytest.mark.parametrize(
    ("form", "right", "other"),
    [
        ("polar", "2.35∠-23.05° mA", "2.16 - 0.92j mA"),
        ("cartesian", "2.16 - 0.92j mA", "2.35∠-23° mA"),
    ],
)
def test_a_phasor_is_worked_out_and_asked_in_its_form(tmp_path, form, right, other):
    key = keys(load(tmp_path, edited(CIRCUIT, "polar", form)).nominal({}))["phasor"]
    assert statuses(key, key.text, right, other) == ["correct", "correct", "incorrect"]


def test_a_step_in_numbers_keeps_its_variable_and_follows_an_earlier_answer(tmp_path):
    problem = load(tmp_path, edited(CIRCUIT, '"law", "numbers", "Z", "phasor"', '"Z", "Y"'))
    found = keys(problem.nominal({}))
    assert found["Y"].text == "1/(4700 + 0.02*s)"
    verdicts = grade_problem(found, {"Z": "R + 2 L s", "Y": "1/(4700 + 0.04 s)"}, Policy())
    assert verdicts["Y"].follow_through
    assert not (findings := validate(problem, 2)).faults
    assert not findings.notes


def test_free_names_stand_beside_a_system_and_leave_its_keys_alone(tmp_path):
    text = 'variables = ["s"]\nvarying = ["v"]\n' + CARTS.replace("ask = [", 'ask = ["own", ', 1)
    text += '\n[parts.own]\nprompt = "?"\nkey = "m_1*v\' + k_1*v/s"\nnumbers = true\n'
    plain, variant = (draws(load(tmp_path, each), 1)[0] for each in (CARTS, text))
    mass, stiffness = variant.parameters["m_1"], variant.parameters["k_1"]
    found = keys(variant)
    assert statuses(found.pop("own"), f"{mass} v' + {stiffness} v/s") == ["correct"]
    assert found == keys(plain)


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (TRANSFORM, '["s"]', '["s", "a"]', "a has a value"),
        (TRANSFORM, '["v"]', '["c"]', "c has a value"),
        (TRANSFORM, '["v"]', '["s"]', "function of time"),
        (TRANSFORM, '["v"]', '["t"]', "time itself"),
        (TRANSFORM, '["s"]', '["2s"]', "cannot be the name"),
        (TRANSFORM, '"partial_fractions"', '"partial"', "not one of the choices"),
        (TRANSFORM, "{{c/a}}/s - {{c/a}}/(s + {{a}})", "{{c}}/(s*(s + {{a}}))", "can be split"),
        (TRANSFORM, "{{c/a}}/s - {{c/a}}/(s + {{a}})", "{{c}}", "needs a variable"),
        (TRANSFORM, "{{c/a}}/s - {{c/a}}/(s + {{a}})", "v = 1/s", "cannot be in the form"),
        (TRANSFORM, "{{c/a}}*(1 - exp(-{{a}}*t))", "{{1/a}} s", "may be a unit"),
        (TRANSFORM, "{{c/a}}*(1 - exp(-{{a}}*t))", "s*v(s)", "v times s"),
        (CIRCUIT, "j*w*L", "i*w*L", "i has no value"),
        (CIRCUIT, '["s"]', '["s", "Z"]', "Z has a value"),
        (CIRCUIT, "[parts.Y]", '[parts.Z]\nkind = "quantity"', "depends on s"),
    ],
)
def test_a_faulty_question_is_refused(tmp_path, text, old, new, words):
    assert words in refusal(tmp_path, edited(text, old, new)).cause


HELPED = """
title = "A buffer"
ask = ["transfer_function", "time"]

[system]
m = { mass = "2 kg", moves = "x" }
k = { spring = "= m*p^2", ends = ["ground", "m"] }
f = { force = "5 N", on = "m" }

[given]
p = { value = "3 to 9 1/s", hidden = true }

[parts.time]
prompt = "How long does a swing take?"
key = "2*pi/p"
unit = "s"
"""


def test_a_hidden_value_is_not_among_the_data(tmp_path):
    assert [each.latex for each in load(tmp_path, HELPED).nominal({}).givens] == ["m", "k", "f"]


def test_seconds_are_not_taken_for_the_s_of_a_transfer_function(tmp_path):
    text = edited(HELPED, 'key = "2*pi/p"\nunit = "s"', 'key = "{{2*pi/p}} s"')
    assert "may be a unit" in str(refusal(tmp_path, text))
