"""Steps that state an equation, cases, and parts that pair a formula with its value."""

import math

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from dashpot.problems.validation import validate
from tests.problems.authored import draws, edited, examples, keys, load, refusal

TRUCKS, CRATE, BOAT = examples("principles.md")
THROWN = examples("formulas.md")[1]
PURE = """title = "Numbers"
ask = ["x"]
given = { a = "2 to 4", b = "5 to 9", c = "0.3 to 0.6" }
parts.x.kind = "expression"
[steps]
"""


def is_right(answer, key):
    return judge(answer, key).status == "correct"


def said(blocks):
    return " ".join(str(getattr(each, "text", "") or each.lines) for each in blocks)


@pytest.mark.parametrize("text", [TRUCKS, CRATE, BOAT, THROWN], ids=range(4))
def test_the_examples_have_no_fault(tmp_path, text):
    findings = validate(load(tmp_path, text), draws=4)
    assert (findings.faults, findings.notes) == ({}, {})


def test_equations_that_name_each_other_are_solved_together(tmp_path):
    found = keys(load(tmp_path, TRUCKS).nominal({}))
    assert is_right("m_1 sqrt(2 g h)/(m_1 + m_2)", found["v"])
    assert is_right("m_2 v", found["J"])
    (mistake,) = found["v"].mistakes
    answer = "sqrt(2 m_1 g h/(m_1 + m_2))"
    assert grade_problem(found, {"v": answer}, Policy())["v"].mistake == mistake.id


@pytest.mark.parametrize(
    ("steps", "answer"),
    [
        ('x = { equation = "x^2 + a*x = b", root = "x < 0" }', "-(a + sqrt(a^2 + 4 b))/2"),
        ('x = { equation = "a*x^3 = b" }', "(b/a)^(1/3)"),
        ('x = { equation = "sqrt(x + a) = b" }', "b^2 - a"),
        ('x = { equation = "1/x = 1/a + 1/b" }', "a b/(a + b)"),
        ('x = { equation = "b*exp(-a*x) = c" }', "ln(b/c)/a"),
        ('x = { equation = "ln(x/a) = c" }', "a exp(c)"),
        ('x = { equation = "a^x = b" }', "ln(b)/ln(a)"),
        ('x = { equation = "b*sin(2*x) = a", root = "0 < x < pi/4" }', "asin(a/b)/2"),
        ('x = { equation = "b*sin(x) = a", root = "pi/2 < x < pi" }', "pi - asin(a/b)"),
        ('x = { equation = "sin(x) = c*cos(x)" }', "atan(c)"),
        ('x = { equation = "tan(x) = -c", root = "pi/2 < x < pi" }', "pi - atan(c)"),
        ('x = { equation = "sin(x) = -c", root = "3*pi/2 < x < 2*pi" }', "2 pi - asin(c)"),
        (  # the speed of landing from twice the height
            'y = { equation = "y\'\' = -a", start = ["b", "0 m/s"] }\n'
            'T = { equation = "y = 0", at = { t = "T" }, root = "T > 0" }\n'
            'x = { formula = "y\'", at = { t = "T", b = "2*b" } }',
            "-2 sqrt(a b)",
        ),
        ('x = { equation = "tanh(a*x) = c" }', "atanh(c)/a"),
        ("x = { equation = \"a*x'' = -b*x + c\", start = [0, 0] }", "c (1 - cos(sqrt(b/a) t))/b"),
        ('x = { equation = "x\' = a*t", start = "b" }', "b + a t^2/2"),
        ('F = { formula = "a*t" }\nx = { equation = "b*x\' = F", start = 0 }', "a t^2/(2 b)"),
        (
            'v = { equation = "v\' = -a*v", start = "b" }\nx = { equation = "x\' = v", start = 0 }',
            "b (1 - exp(-a t))/a",
        ),
        (  # the time and then the height of a throw's top
            'y = { equation = "y\'\' = -a", start = [0, "b"] }\n'
            'T = { equation = "dy/dt = 0", at = { t = "T" } }\n'
            'x = { formula = "y", at = { t = "T" } }',
            "b^2/(2 a)",
        ),
        (
            'y = { equation = "y\'\' = -a*y", start = ["b", 0] }\nx.formula = "y\'\'"',
            "-a b cos(sqrt(a) t)",
        ),
        (  # an elastic impact on a body at rest
            'y = { equation = "a*c = a*x + b*y" }\n'
            'x = { equation = "a*c^2 = a*x^2 + b*y^2", root = "y > 0.001" }',
            "c (a - b)/(a + b)",
        ),
    ],
)
def test_textbook_equations_are_solved(tmp_path, steps, answer):
    assert is_right(answer, keys(load(tmp_path, PURE + steps).nominal({}))["x"])


def test_a_sine_and_a_cosine_are_solved_together(tmp_path):
    steps = 'x = { equation = "b*sin(x) + a*cos(x) = 5", root = "0 < x < atan(b/a)" }'
    problem = load(tmp_path, edited(PURE, 'parts.x.kind = "expression"', "") + steps)
    key = keys(problem.nominal({"a": "3", "b": "6"}))["x"]
    assert float(key.text) == pytest.approx(math.asin(5 / math.hypot(3, 6)) - math.atan(3 / 6))


@pytest.mark.parametrize(
    ("steps", "place", "cause"),
    [
        ('x = { equation = "x^2 = a" }', "steps.x", "several solutions"),
        ('x = { equation = "x^2 = -a" }', "steps.x", "no real solution"),
        ('x = { equation = "x^2 = a", root = "x > b" }', "steps.x", "that meets root"),
        ('x = { equation = "x = a*cos(x)" }', "steps.x", "cannot be solved for x"),
        ('x = { equation = "x^5 + a*x = b" }', "steps.x", "cannot be solved for x"),
        ('x = { equation = "((x + a)^9 + b)^9 = c" }', "steps.x", "a power is too high"),
        ('x = { equation = "(x + a + b + c + 1)^20 = c" }', "steps.x", "too large"),
        ('x = { equation = "abs(x + a) = b" }', "steps.x", "cannot be solved for x"),
        ('x = { equation = "x = a/0" }', "steps.x", "no real value"),
        ('x = { equation = "a = b" }', "steps.x", "says nothing new about x"),
        ('x = { equation = "x + y = a" }\ny = { equation = "2*x = 2*a - 2*y" }', "steps.y", "new"),
        ('x = { equation = "x = y" }\ny = { formula = "a" }', "steps.x.equation", "not known yet"),
        ('x = { equation = "x + a" }', "steps.x.equation", "not one equation"),
        ('x = { equation = "x = a = b" }', "steps.x.equation", "not one equation"),
        ('x = { equation = "x = a", formula = "a" }', "steps.x", "both"),
        ('x = { why = "It is." }', "steps.x", "no formula"),
        ('x = { equation = "x = a", unit = "m" }', "steps.x", "x is in m, but a is a pure number"),
        ('x = { equation = "x\' = a" }', "steps.x.equation", "differential equation"),
        ("x = { equation = \"x'' = a\", start = 0 }", "steps.x", "of order 2"),
        ('x = { equation = "x\' = x^2", start = 1 }', "steps.x", "only a linear equation"),
        ('y.formula = "a"\nx.formula = "y\'"', "steps.x.formula", "has no rate"),
        ('x = { equation = "x\' = a", start = "t" }', "steps.x.start", "varies with time"),
        ('x = { formula = "a", root = "x > 0" }', "steps.x.root", "belongs to an equation"),
        ('x = { formula = "a", at = { q = "b" } }', "steps.x.at.q", "not a given value"),
        ('x = { formula = "a", also = "b" }', "steps.x.also", "not equal"),
        ('x.cases.one = { when = "a > b", formula = "a" }', "steps.x.cases", "no case applies"),
        ('x.cases.one = { when = "x > b", formula = "a" }', "steps.x.cases.one.when", "not known"),
    ],
)
def test_a_step_that_cannot_be_solved_is_refused(tmp_path, steps, place, cause):
    error = refusal(tmp_path, PURE + steps)
    assert error.place == place
    assert cause in error.cause


def test_numbers_for_which_the_root_does_not_hold_give_no_key(tmp_path):
    problem = load(tmp_path, PURE + 'x = { equation = "sqrt(x) = b - a" }')
    with pytest.raises(InputError, match="no solution that fits"):
        problem.nominal({"a": "9", "b": "2"})


def test_each_student_gets_the_case_of_their_own_numbers(tmp_path):
    sticking = set()
    for variant in draws(load(tmp_path, CRATE), 12):
        m, push, static = (variant.parameters[name] for name in ("m", "P", "mu_s"))
        sticks = push < static * m * 9.81
        assert abs(push / (static * m * 9.81) - 1) > 0.02
        key = keys(variant)["F"]
        assert is_right("P" if sticks else "mu_k m g", key)
        assert bool(key.mistakes) == sticks
        assert ("stays at rest" in said(variant.parts[0].steps())) == sticks
        sticking.add(sticks)
    assert sticking == {True, False}


def test_a_step_is_not_taken_where_another_case_might_apply(tmp_path):
    moved = '[steps.G]\nformula = "F"\nunit = "N"\nat = { P = "2*P" }\n[mistakes]'
    assert refusal(tmp_path, edited(CRATE, "[mistakes]", moved)).place == "steps.G.at"


def test_a_value_that_is_set_alone_has_the_whole_question_and_its_working(tmp_path):
    *_, value = load(tmp_path, TRUCKS).nominal({}).parts
    alone, beside = value.among(["J_value"]), value.among(["v", "v_value", "J", "J_value"])
    assert "the impulse" in said(alone.prompt)
    assert "symbols" not in said(alone.prompt)
    assert "conserves energy" in said(alone.steps())
    assert "the impulse" not in said(beside.prompt)
    assert "conserves energy" not in said(beside.steps())


def test_a_draw_with_one_tiny_value_among_others_is_avoided(tmp_path):
    steep = edited(THROWN, "20 to 70 by 5 deg", "86 to 89.5 by 0.5 deg")
    angles = [each.parameters["alpha"] for each in draws(load(tmp_path, steep), 20)]
    assert max(angles) < math.atan(1 / 0.03)


def test_a_mistake_flows_into_the_equations_that_integrate_it(tmp_path):
    further = """x = { equation = "x' = v", start = 0, unit = "m" }
[mistakes]
steady = { step = "v", formula = "v_0", say = "It slows." }
[parts.eom]"""
    text = edited(edited(BOAT, "[parts.eom]", further), '"t_1_value"]', '"t_1_value", "x"]')
    verdicts = grade_problem(keys(load(tmp_path, text).nominal({})), {"x": "v_0 t"}, Policy())
    assert verdicts["x"].mistake == "steady"


def test_a_copy_may_ask_for_one_value_alone(tmp_path):
    text = 'from = "incline-rolling"\nask = ["slipping_angular_acceleration_value"]'
    (part,) = load(tmp_path, text).nominal({}).parts
    assert is_right("10.42 rad/s^2", part.key)
    assert "angular acceleration" in said(part.prompt)


def test_formulas_that_double_at_every_step_are_refused(tmp_path):
    doubling = (f'y_{n}.formula = "sin(y_{n - 1}) + c*y_{n - 1}"' for n in range(1, 60))
    last = 'x = { formula = "y_59", at = { a = "b" } }'
    steps = "\n".join(['y_0.formula = "a"', *doubling, last])
    assert "too long" in refusal(tmp_path, PURE + steps).cause


SIGNED = """title = "Signs"
ask = ["x"]
require = ["u > w"]
parts.x.kind = "expression"
given = { u = "-2 to 6", w = "-5 to 3", z = "-9 to -2", m = "2 to 4", k = "= m*z^2" }
[steps]
"""


@pytest.mark.parametrize(
    ("steps", "answer", "status"),
    [
        ('x = { equation = "x^2 = (u - w)^2", root = "x > 0" }', "u - w", "correct"),
        ('x = { equation = "x^2 = (u - w)^2", root = "x > 0" }', "w - u", "incorrect"),
        ('x = { equation = "x^2 = 4*z^2", root = "x > 0" }', "-2 z", "correct"),
        ('x = { equation = "x^2 = 4*z^2", root = "x > 0" }', "sqrt(4 z^2 + 1e-6)", "incorrect"),
        ('x = { equation = "tan(x) = m/z", root = "pi/2 < x < pi" }', "atan2(m, z)", "correct"),
        ('x = { equation = "m*x = k" }', "z^2", "correct"),
    ],
)
def test_a_formula_need_hold_only_where_the_students_values_lie(tmp_path, steps, answer, status):
    for variant in draws(load(tmp_path, SIGNED + steps), 2):
        verdicts = grade_problem(keys(variant), {"x": answer}, Policy(), variant.parameters)
        assert verdicts["x"].status == status
