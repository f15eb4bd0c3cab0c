"""`laplace`, `partial_fractions` and `solution`. The expected answers are worked out on paper."""

import tomllib
from math import isclose

import pytest

from benchmarks.oracles.against_integration import ASKS, TOLERANCE, compared
from dashpot.documents.tree import Equations, Paragraph
from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.writing.bridge import reread

CART = """
[system]
m = { mass = "1 kg", moves = "x" }
k = { spring = "6 N/m", ends = ["ground", "m"] }
b = { damper = "5 N*s/m", ends = ["ground", "m"] }
f = { force = "12 N", on = "m" }
[given]
x_0 = "1 m"
[parts.laplace]
start = { x = "x_0" }
"""
BLOCK = """
[system]
C_1 = { heat_capacity = "2000 J/K", temperature = "T_1" }
air = { temperature = "T_a", driven = true }
R_1 = { thermal_resistance = "0.5 K/W", ends = ["C_1", "air"] }
q = { heat = "100 W", on = "C_1" }
[given]
T_a = "20 degC"
[parts.solution]
start = { T_1 = "30 degC" }
"""
SPRING = """
[system]
m = { mass = "3 kg", moves = "x" }
k = { spring = "10 N/m", ends = ["ground", "m"] }
f = { force = "10 N", on = "m" }
"""
BASE = """
[system]
base = { driven = true, moves = "z" }
m = { mass = "1 kg", moves = "x" }
k = { spring = "2 N/m", ends = ["base", "m"] }
b = { damper = "3 N*s/m", ends = ["base", "m"] }
"""
TANK = """
[system]
A = { tank = "2 m^2", level = "h" }
c = { orifice = "0.02 m^2.5/s", ends = ["A", "drain"] }
q = { flow = "0.04 m^3/s", on = "A" }
[inputs]
q = { amplitude = "0.001 m^3/s" }
"""


def model(equation, shape='shape = "step"', more=""):
    inputs = f'inputs = ["u"]\n[inputs]\nu = {{ {shape} }}' * ("u" in equation)
    return f'[model]\nequations = ["{equation}"]\noutput = "y"\n{inputs}\n{more}'


def problem(text, *asks):
    return problem_from_data(tomllib.loads(text) | {"title": "T", "ask": [*asks]}, "t")


def parts(text, *asks):
    return {part.name: part for part in problem(text, *asks).nominal({}).parts}


def graded(text, *asks, **answers):
    keys = {name: part.key for name, part in parts(text, *(asks or answers)).items()}
    return grade_problem(keys, dict.fromkeys(keys, "") | answers, Policy.from_data({}))


def test_solutions_agree_with_numerical_integration():
    results = list(compared(12))

    assert [each for each in results if each[1] > TOLERANCE or each[2]] == []
    assert len(results) == 12


@pytest.mark.parametrize(
    ("text", "solution"),
    [
        (CART, "2 - 3e^(-2t) + 2e^(-3t)"),
        (BLOCK, "70 - 40e^(-t/1000)"),
        (BLOCK.replace("20 degC", "68 degF").replace("30 degC", "86 degF"), "158 - 72e^(-t/1000)"),
        (BLOCK.replace("degC", "degF") + 'output = "T_1\'"', "0.0444 e^(-t/1000)"),  # in K/s
        (BASE, "1 + e^(-t) - 2e^(-2t)"),  # the damper makes the speed jump
        (TANK, "0.2(1 - e^(-t/400))"),
        (model("y' + 4*y = 8"), "2 - 2e^(-4t)"),
        (model("y'' + 4*y = 0"), "cos(2t)"),
        (model("y' + 3*y = 2*u' + u", 'shape = "impulse"'), "-5e^(-3t)"),
        (
            model("y'' + 4*y = u", 'shape = "sine", frequency = "2 rad/s"'),
            "(sin(2t) - 2t cos(2t))/8",
        ),
        (
            model("y' + 2*y = 2*u", 'shape = "pulse", times = [0, 3]'),
            "1 - e^(-2t) - (1 - e^(6 - 2t))u(t - 3)",
        ),
        (model("y'' + 10000001*y' + 1e7*y = 1e7*u"), "1 - e^(-t) + 1e-7 e^(-1e7 t)"),
    ],
)
def test_textbook_solutions_are_right_and_every_key_can_be_followed(text, solution):
    found = parts(text, *["eom"] * ("[system]" in text), *ASKS)

    assert judge(solution, found["solution"].key).status == "correct"
    for part in (found[name] for name in ASKS):
        assert judge(part.key.text, part.key).status == "correct"
        assert untrusted_reason(part.key) == ""
        assert part.answer[0] in part.steps()
        assert all(judge(each.answer, part.key).status != "correct" for each in part.key.mistakes)


@pytest.mark.parametrize(
    ("more", "solution"),
    [
        (
            'b = { damper = "= 2*sqrt(k*m)", ends = ["ground", "m"] }',
            "1 - (1 + 1.826t) e^(-1.826t)",
        ),
        (
            '[given]\nw = "= sqrt(k/m)"\n[inputs]\nf = { shape = "sine", frequency = "w" }',
            "0.5 sin(1.826t) - 0.913 t cos(1.826t)",
        ),
    ],
)
def test_critical_damping_and_resonance_survive_an_irrational_value(more, solution):
    key = parts(SPRING + more, "solution")["solution"].key

    assert judge(solution, key).status == "correct"
    assert "t*" in key.text or "*t +" in key.text


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("2/s - (2s + 4)/(s^2 + 2s + 5)", "correct"),
        ("2/s - 2(s + 1)/((s + 1)^2 + 4) - 2/((s + 1)^2 + 2^2)", "correct"),
        ("2/s - (1 - 0.5j)/(s + 1 - 2j) - (1 + 0.5j)/(s + 1 + 2j)", "correct"),
        ("2/s - (0.4s + 0.8)/(0.2s^2 + 0.4s + 1)", "correct"),
        ("10/(s (s^2 + 2s + 5))", "incorrect"),
        ("2/s - 4/(s^2 + 2s + 5)", "incorrect"),
    ],
)
def test_a_complex_pair_may_be_written_in_any_form(answer, status):
    result = graded(model("y'' + 2*y' + 5*y = 10*u"), partial_fractions=answer)["partial_fractions"]

    assert result.status == status


def test_irrational_poles_may_be_rounded_but_must_be_split():
    key = parts(model("y'' + 4*y' + 2*y = 2*u"), "partial_fractions")["partial_fractions"].key

    assert judge("1/s - 1.21/(s + 0.586) + 0.207/(s + 3.41)", key).status == "correct"
    assert judge("2/(s (s^2 + 4s + 2))", key).mistake == "wrong-form"
    assert "over s + 3.41" in judge("1/s - 1.21/(s + 0.586) + 0.3/(s + 3.41)", key).message


def test_a_rational_pole_beside_irrational_ones_has_exact_terms():
    text = model("y'' + 3*y' + y = 3*u' + u", 'shape = "ramp"')  # it follows a ramp with no lag

    assert parts(text, "partial_fractions")["partial_fractions"].key.text.count("/") == 3


@pytest.mark.parametrize(
    ("text", "ask", "answer", "said"),
    [
        (CART, "laplace", "12/(s (s^2 + 5s + 6))", "initial values are left out"),
        (CART, "laplace", "(s^2 + 12)/(s (s^2 + 5s + 6))", "left out of the transform of x'"),
        (CART, "laplace", "(s + 17)/(s^2 + 5s + 6)", "as an impulse"),
        (BLOCK, "solution", "50 - 40e^(-t/1000)", "This is the rise"),
        (model("y'' + 4*y' + 4*y = 4*u"), "partial_fractions", "1/s - 2/(s + 2)^2", "lower powers"),
        (model("y'' + 4*y' + 4*y = 4*u"), "solution", "1 - 3e^(-2t)", "factor t is lost"),
        (
            model("y'' + 9*y = u", 'shape = "impulse", amplitude = "6"'),
            "solution",
            "6 sin(3t)",
            "frequency",
        ),
    ],
)
def test_typical_mistakes_are_named(text, ask, answer, said):
    assert said in graded(text, **{ask: answer})[ask].message


@pytest.mark.parametrize(
    ("earlier", "solution"),
    [
        ({"eom": "m x'' + k x = f"}, "2 - cos(2.45t)"),
        ({"transfer_function": "1/(m s^2 + b s + 2k/3)"}, "3 - 8/3 e^(-t) + 2/3 e^(-4t)"),
        ({"io_equation": "m x'' + b x' + 2k x/3 = f"}, "3 - 8/3 e^(-t) + 2/3 e^(-4t)"),
        ({"poles": "-1; -6"}, "2 - 1.6e^(-t) + 0.6e^(-6t)"),
        ({"laplace": "(s^2 + 7s + 12)/(s (s + 2)(s + 3))"}, "2 - e^(-2t)"),
        ({"partial_fractions": "2/s - 3/(s + 2) + 5/(s + 3)"}, "2 - 3e^(-2t) + 5e^(-3t)"),
    ],
)
def test_one_slip_costs_once(earlier, solution):
    results = graded(CART, *dict.fromkeys([*earlier, *ASKS]), **earlier, solution=solution)

    assert [results[name].status for name in earlier] == ["incorrect"]
    assert (results["solution"].status, results["solution"].follow_through) == ("correct", True)


def test_a_transform_that_leaves_no_work_is_not_followed():
    results = graded(CART, laplace="3/(s + 1)", partial_fractions="3/(s + 1)", solution="3e^(-t)")

    assert {each.status for each in results.values()} == {"incorrect"}


def test_a_transform_in_symbols_is_graded_and_followed():
    text = CART + "numbers = false"
    own = graded(text, eom="m x'' + k x = f", laplace="(12/s + m s x_0)/(m s^2 + k)")
    right = graded(text, laplace="(f/s + (m s + b) x_0)/(m s^2 + b s + k)")

    assert (own["laplace"].status, right["laplace"].status) == ("correct", "correct")


def test_a_key_stands_alone_and_repeats_nothing():
    def leads(*asks):
        steps = parts(CART.replace("laplace", "solution"), *asks)["solution"].steps()
        return " ".join(each.lead for each in steps if isinstance(each, Paragraph))

    assert "Transform the equation" in leads("solution") and "Cover up" in leads("solution")
    assert "Transform" not in leads(*ASKS) and "Cover up" not in leads(*ASKS)


def test_the_key_shows_the_initial_values_and_simple_fractions():
    found = parts(model("y'' + 4*y' + 3*y = u", more="[parts.laplace]\nstart = { y = 2 }"), *ASKS)
    shown = [
        x for each in found["laplace"].steps() if isinstance(each, Equations) for x in each.lines
    ]

    assert "&(s^{2} Y - 2 s) + 4(s Y - 2) + 3 Y = U" in shown
    assert r"\frac{1/3}{s}" in found["partial_fractions"].answer[0].lines[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (model("y' + y = u", 'shape = "square", frequency = "1 rad/s"'), "square wave"),
        (CART + "[parts.solution]\nnumbers = false", "only in numbers"),
        (model("y' + y = u", more="[parts.solution]\nstart = { z = 1 }"), "parts.solution.start"),
        (model("y' + y = u", 'shape = "none"', "[parts.laplace]\nstart = { y = 0 }"), "is zero"),
        (
            '[model]\ntransfer_function = "3/(s + 2)"\n[inputs]\nu = { shape = "impulse" }',
            "prints it",
        ),
    ],
)
def test_what_has_no_meaning_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        parts(text, *ASKS)


def coefficients(ranges, count):
    made = problem(model("y'' + a*y' + b*y = u", more=f"[given]\n{ranges}"), "solution")
    draws = (made.sampler.draw(Chance(str(number))) for number in range(count))
    return [(each["a"], each["b"]) for each in draws]


def test_draws_have_simple_poles_where_the_ranges_allow():
    drawn = coefficients('a = "3 to 6"\nb = "2 to 9"', 15)

    assert all((abs(a * a - 4 * b) ** 0.5).is_integer() for a, b in drawn)
    assert len(set(drawn)) >= 5


def test_a_class_is_not_narrowed_to_one_or_two_kind_variants():
    assert len(set(coefficients('a = "1"\nb = "2 to 20"\n', 12))) >= 6


def test_a_weight_acts_with_the_inputs():
    text = SPRING.replace('moves = "x"', 'moves = "x", along = "down"') + '[given]\ng = "10 m/s^2"'
    formula = reread(parts(text, "solution")["solution"].key.text)

    assert isclose(evaluate(formula, {"t": 3.14159265 / (10 / 3) ** 0.5}), 8, rel_tol=1e-6)


def test_a_solution_that_is_set_alone_still_states_the_start():
    data = {"title": "A", "ask": ["laplace", "solution"], "parts": {"laplace": {"start": {"y": 7}}}}
    data["model"] = {"transfer_function": "10/(s^2 + 2*s + 5)"}
    part = problem_from_data(data, "alone").nominal({}).parts[1]

    assert "= 7" in str(part.among({"solution"}).prompt)
    assert "= 7" not in str(part.among({"laplace", "solution"}).prompt)
