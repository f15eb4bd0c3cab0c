"""`closed_loop`, `stable_gain` and `steady_error`, on loops that are worked in textbooks."""

import tomllib

import pytest

from benchmarks.oracles.against_control import outcomes
from benchmarks.oracles.random_models import random_models
from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.errors import InputError
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.problems.asks.posing import by_name, graded, verdict
from tests.problems.authored import draws, examples

ASKS = ["closed_loop", "stable_gain", "steady_error"]
RAMP = {"steady_error": {"reference": "ramp"}}
SERVO = tomllib.loads("""
title = "A servo"
ask = ["eom", "transfer_function", "closed_loop", "stable_gain", "steady_error"]
loop = { controller = "K_c", output = "theta" }
parts = { transfer_function.output = "theta", steady_error.reference = "ramp" }
[system]
v = { voltage_source = "12 V", ends = ["a", "ground"] }
R = { resistor = "2 ohm", ends = ["a", "b"] }
L = { inductor = "0.4 H", ends = ["b", "c"] }
K = { motor = "0.08 N*m/A", ends = ["c", "ground"], on = "J" }
J = { disk = "0.01 kg*m^2", turns = "theta" }
b = { damper = "0.07 N*m*s/rad", ends = ["ground", "J"] }
""")
CAR = tomllib.loads("""
title = "Cruise control"
ask = ["eom", "closed_loop", "steady_error"]
loop = { controller = "K_p + K_i/s", output = "x'" }
given = { K_p = "580 N*s/m", K_i = "0.06 kN/m" }
parts.steady_error.reference = "ramp"
[system]
m = { mass = "1200 kg", moves = "x" }
b = { damper = "0.4 N*s^2/m^2", ends = ["ground", "m"], law = "b*rate*abs(rate)" }
f = { force = "250 N", on = "m" }
""")


def loop(plant, controller="K", sensor="1", ask=ASKS, parts=None, **given):
    blocks = {"controller": controller, "sensor": sensor}
    data = {"title": "A loop", "ask": ask, "model": {"transfer_function": plant}, "loop": blocks}
    return data | {"given": given, "parts": parts or {}}


def posed(data):
    parts = by_name(problem_from_data(data, "loop").nominal({}))
    assert all(each.steps() and not untrusted_reason(each.key) for each in parts.values())
    return parts


def right(parts, name, *answers):
    return [each for each in answers if verdict(parts, name, each).status == "correct"]


def words(blocks):
    lines = (line for each in blocks if isinstance(each, Equations) for line in each.lines)
    return " ".join([*(str(each.text) for each in blocks if isinstance(each, Paragraph)), *lines])


@pytest.fixture(scope="module")
def third_order():
    return posed(loop("3/(s(s + 2)(s + 6))", parts=RAMP))


@pytest.fixture(scope="module")
def servo():
    return posed(SERVO)


@pytest.fixture(scope="module")
def car():
    return posed(CAR)


@pytest.mark.parametrize(
    ("plant", "controller", "sensor", "gains"),
    [
        ("1/(s(s + 1)(s + 2))", "K", "1", "0 < K < 6"),
        ("1/(s(s + 1))", "K", "2/(s + 2)", "0 < K < 3"),
        ("2/((s - 1)(s + 3))", "K", "1", "K > 3/2"),
        ("2/((s + 1)(s + 3))", "K", "1", "all positive K"),
        ("(s + 1)/(s(s - 1)(s^2 + 4s + 16))", "K", "1", "23.3 < K < 35.7"),
        (
            "(s^2 + 2s + 4)/(s(s + 4)(s + 6)(s^2 + 1.4s + 1))",
            "K",
            "1",
            "K < 15.6 and 67.5 < K < 164",
        ),
        ("(1 - s)/(s + 2)", "K", "1", "K < 1"),
        ("1/(s + 1)^2", "2 + K/s", "1", "0 < K < 6"),
        ("1/(s + 1)^2", "K_p + K_i/s", "1", "K_i < 2(1 + K_p)"),
        ("1/s^2", "10(s + 2)/(s + p)", "1", "p > 2"),
        ("1/((s + 1)(s + 2)(s + 3))", "K*(s + 1)/s", "1", "0 < K < 30"),
        ("1/(s(s + 1)(s + 2))", "pi*K", "1", "0 < K < 1.91"),
    ],
)
def test_the_stable_gains_are_those_of_rouths_array(plant, controller, sensor, gains):
    assert right(posed(loop(plant, controller, sensor)), "stable_gain", gains, "(1000, 1001)") == [
        gains
    ]


def test_gains_are_positive_so_the_lower_bound_may_be_left_out(third_order):
    good = ["K < 32", "-2 < K < 32", "(0, 32)", "K > 0 and K < 32", "0 < K < 31.9"]

    assert right(third_order, "stable_gain", *good, "K <= 32", "K < 33", "all K") == good


def test_the_key_has_rouths_array_the_crossing_and_the_root_locus(third_order):
    steps = third_order["stable_gain"].steps()
    [array] = (each for each in steps if isinstance(each, Table))

    assert [row[0] for row in array.rows] == ["$s^{3}$", "$s^{2}$", "$s^{1}$", "$s^{0}$"]
    assert "8\\,s^{2} + 96 = 0" in words(steps)
    assert "3.464" in words(steps)  # the root of 12
    assert any(isinstance(each, Figure) for each in steps)


@pytest.mark.parametrize(
    ("plant", "sensor", "reference", "error"),
    [
        ("2/(s + 1)", "1", "step", "1/(1 + 2K)"),
        ("2/(s + 1)", "1", "ramp", "infinite"),
        ("2/(s(s + 1))", "1", "step", "0"),
        ("2/(s(s + 1))", "1", "ramp", "0.5/K"),
        ("(s + 3)/s^2", "1", "parabola", "1/(3K)"),
        ("2/(s(s + 1))", "4", "step", "75%"),  # the output settles at a quarter
        ("1/s", "1/(1 + 0.3s)", "ramp", "1/K - 0.3"),  # the output runs ahead of a lagging sensor
    ],
)
def test_the_steady_error_is_the_reference_less_the_output(plant, sensor, reference, error):
    parts = posed(loop(plant, "K", sensor, parts={"steady_error": {"reference": reference}}))

    assert right(parts, "steady_error", error, "K") == [error]


def test_an_error_may_be_a_share_or_have_the_outputs_unit(car):
    good = ["1/3", "0.333", "33.3%", "33.3 %", "0.333 m/s", "1.2 km/h"]

    assert right(car, "steady_error", *good, "0.333 m", "0.333 mm/s", "33.3", "inf") == good


def test_an_error_that_falls_without_limit_is_minus_infinity():
    part = posed(loop("1/(s + 1)", "4", "0.5", ["steady_error"], RAMP))["steady_error"]

    assert "-\\infty" in words(part.answer)  # the output rises at 4/3 of the reference's rate


def test_a_physical_plant_is_answered_in_symbols(servo):
    assert right(servo, "closed_loop", "K K_c/(s((L s + R)(J s + b) + K^2) + K K_c)")
    assert right(servo, "stable_gain", "J L K K_c < (J R + L b)(K^2 + R b)")
    assert right(servo, "steady_error", "(R b/K + K)/K_c")
    assert "in symbols" in words(servo["closed_loop"].prompt)


@pytest.mark.parametrize(
    ("numbers", "form", "takes_symbols"),
    [
        ({}, "numbers", True),
        ({"numbers": False}, "symbols", True),
        ({"numbers": True}, "numbers", False),
    ],
)
def test_stable_gains_are_asked_in_numbers_unless_the_author_says(numbers, form, takes_symbols):
    parts = posed(SERVO | {"ask": ["stable_gain"], "parts": {"stable_gain": numbers}})

    assert f"in {form}" in words(parts["stable_gain"].prompt)
    assert (
        bool(right(parts, "stable_gain", "K_c < (J R + L b)(K^2 + R b)/(J L K)")) == takes_symbols
    )


def test_gains_are_asked_in_numbers_where_the_values_decide_the_interval():
    blocks = {"controller": "K_p + K_i/s", "output": "theta"}
    data = SERVO | {"ask": ["stable_gain"], "loop": blocks, "given": {"K_p": "2 V/rad"}}
    parts = posed(data | {"parts": {"stable_gain": {"numbers": False}}})

    # s^4 + 12 s^3 + 36.6 s^2 + 40 s + 20 K_i has 20 K_i < 40 (12 * 36.6 - 40)/144.
    assert right(parts, "stable_gain", "0 < K_i < 5.54")
    assert "in numbers" in words(parts["stable_gain"].prompt)


def test_a_gain_that_has_a_value_may_be_named():
    options = {"stable_gain": {"gain": "K_i"}}
    parts = posed(loop("1/(s + 1)^2", "K_p + K_i/s", parts=options, K_p="3", K_i="2"))

    assert right(parts, "stable_gain", "K_i < 8")
    assert right(parts, "closed_loop", "(3s + 2)/(s^3 + 2s^2 + 4s + 2)")


@pytest.mark.parametrize(
    ("name", "answer", "mistake", "credit"),
    [
        ("closed_loop", "3K/(s^3 + 8s^2 + 12s - 3K)", "positive-feedback", 0.5),
        ("closed_loop", "3/(s^3 + 8s^2 + 12s + 3K)", "controller-not-forward", 0.5),
        ("closed_loop", "3K/(s(s + 2)(s + 6))", "open-loop", 0.5),
        ("stable_gain", "0 < K < 96", "no-plant-gain", 0.5),
        ("stable_gain", "K > 0", "coefficients-only", 0),  # which anyone might guess
        ("steady_error", "K/4", "error-constant", 0.5),
        ("steady_error", "0", "reference:step", 0),
        ("steady_error", "inf", "reference:parabola", 0),
    ],
)
def test_a_typical_mistake_is_named(third_order, name, answer, mistake, credit):
    found = verdict(third_order, name, answer)

    assert (found.mistake, found.credit) == (mistake, credit)


def test_a_slip_in_the_closed_loop_costs_once(third_order):
    own = {"stable_gain": "0 < K < 21.3", "steady_error": "8/(3K)"}
    after = graded(third_order, closed_loop="3K/(s^3 + 8s^2 + 8s + 3K)", **own)

    assert [(after[name].credit, after[name].follow_through) for name in own] == [(1, True)] * 2
    assert [graded(third_order, **own)[name].credit for name in own] == [0, 0]


@pytest.mark.parametrize(
    "slip",
    [
        {"eom": "L i_L' = v - R i_L - 3K theta'; J theta'' = K i_L - b theta'"},
        {"transfer_function": "K/(s((L s + R)(J s + b) + 3K^2))"},
    ],
)
def test_a_slip_in_the_plant_costs_once(servo, slip):
    own = {
        "closed_loop": "K K_c/(s((L s + R)(J s + b) + 3K^2) + K K_c)",
        "stable_gain": "K_c < (J R + L b)(3K^2 + R b)/(J L K)",
        "steady_error": "(3K^2 + R b)/(K K_c)",
    }

    assert [graded(servo, **slip, **{name: at})[name].credit for name, at in own.items()] == [1] * 3


def test_a_slip_in_a_nonlinear_model_costs_once(car):
    # The slope of the drag is 2 sqrt(2 b f), and the error is that over K_i.
    after = graded(car, eom="m x'' = f - 2 b x' abs(x')", steady_error="47.1%")

    assert after["steady_error"].credit == 1


def test_the_loop_is_shown_once_with_the_first_of_its_parts_that_is_set(servo):
    def diagrams(part):
        return [each.pictures[0] for each in part.prompt if isinstance(each, Figure)]

    assert [len(diagrams(each.among(list(servo)))) for each in servo.values()] == [0, 0, 1, 0, 0]
    assert len(diagrams(servo["steady_error"].among(["eom", "steady_error"]))) == 1
    assert "K_c" not in servo["eom"].key.symbols
    lead = posed(loop("1/s^2", "K*(s + 1)/(s + 9)", "50/(s + 50)"))["closed_loop"]
    assert [overlaps(each) for each in diagrams(lead)] == [[]]


def test_the_loops_letters_give_way_to_the_problems_own_names():
    data = loop("1/(s + 1)", "C + T/s", "H", ["closed_loop"], C="2", T="3", H="4")
    prompt = words(posed(data)["closed_loop"].prompt)

    assert all(each in prompt for each in ("G_c(s) = C +", "G_s(s) = H", "M(s)"))


def test_a_part_may_close_the_loop_around_another_output():
    options = {"closed_loop": {"output": "theta'"}}
    parts = posed(SERVO | {"ask": ["closed_loop"], "parts": options})

    assert right(parts, "closed_loop", "K K_c/((L s + R)(J s + b) + K^2 + K K_c)")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({name: at for name, at in loop("1/s").items() if name != "loop"}, "there is no loop"),
        (loop("1/s^2"), "no positive K"),
        (loop("1/(s - 1)", "K*(s - 1)/(s + 2)"), "no positive K"),  # the pole is only hidden
        (loop("1/(s + 1)^3", "9", ask=["steady_error"]), "unstable"),
        (loop("1", "-1", ask=["closed_loop"]), "divides by zero"),
        (loop("1/s", "K_p + K_i/s", K_p="2", K_i="3"), "every gain has a value"),
        (loop("1/s", "Kp", K_p="2"), "Kp has no value"),
        (loop("1/s", "sqrt(K)"), "not a ratio"),
        (SERVO | {"loop": {"controller": "K"}}, "K belongs to the system"),
    ],
)
def test_a_senseless_question_is_refused(data, cause):
    with pytest.raises(InputError) as caught:
        posed(data)

    assert cause in caught.value.cause
    assert caught.value.cure


def test_an_unstable_loop_is_drawn_again():
    data = loop("1/(s + 1)^3", ask=["steady_error"], K="2 to 20")

    assert all(each.parameters["K"] < 8 for each in draws(problem_from_data(data, "loop"), 8))


@pytest.mark.parametrize("text", examples("../analysis/feedback.md"))
def test_the_manuals_examples_validate(text):
    findings = validate(problem_from_data(tomllib.loads(text), "example"), 3)

    assert not findings.faults


def test_random_loops_agree_with_python_control():
    found = [each for model in random_models(12) for each in outcomes(model)]

    assert [each for each in found if each.startswith("DIFFERS")] == []
    assert {"stable gains: 1 bounds", "steady error: finite"} <= set(found)
