"""`io_equation`. Each equation is eliminated by hand from the balances in the comment above it."""

import pytest

from dashpot.grader.follow_through.trust import untrusted_reason
from tests.problems.asks.test_in_numbers import graded
from tests.problems.authored import draws, keys, load, refusal

# m x'' = f + m g - k x - b (x' - z');  0 = b (x' - z') - c z
MOUNT = """
title = "A mass on a spring, beside a damper and a spring in series"
ask = {ask}
[system]
m = {{ mass = "2 kg", moves = "x", along = "down" }}
A = {{ moves = "z", along = "down" }}
k = {{ spring = "50 N/m", ends = ["ground", "m"] }}
c = {{ spring = "30 N/m", ends = ["ground", "A"] }}
b = {{ damper = "7 N*s/m", ends = ["A", "m"] }}
f = {{ force = "5 N", on = "m" }}
[parts.io_equation]
"""
# m_1 x_1'' = f_1 + b (x_2' - x_1');  m_2 x_2'' = f_2 - b (x_2' - x_1')
SLIDING = """
title = "Two masses and a damper"
ask = {ask}
[system]
m_1 = {{ mass = "2 kg", moves = "x_1" }}
m_2 = {{ mass = "3 kg", moves = "x_2" }}
b = {{ damper = "7 N*s/m", ends = ["m_1", "m_2"] }}
f_1 = {{ force = "5 N", on = "m_1" }}
f_2 = {{ force = "9 N", on = "m_2" }}
[parts.io_equation]
"""
LEFT = "m b x''' + m c x'' + b (k + c) x' + k c x"
RIGHT = f"{LEFT} = b f' + c f + c m g"


def posed(folder, text=MOUNT, options="", ask=("io_equation",)):
    (variant,) = draws(load(folder, text.format(ask=list(ask)) + options), 1)
    assert not any(map(untrusted_reason, keys(variant).values()))
    assert all(part.steps() for part in variant.parts) and variant.commentary()
    return variant


@pytest.mark.parametrize(
    ("text", "options", "answer"),
    [
        (MOUNT, "", RIGHT),
        (
            MOUNT,
            "",
            "x^(3) + (c/b) d^2x/dt^2 + (k + c) x'/m + k c x/(m b) = (f' + c f/b)/m + c g/b",
        ),
        (MOUNT, "", "m b d^3x/dt^3 + m c x'' + b (k + c) x' + k c x = b f' + c f + c m g"),
        (MOUNT, "numbers = true", "x''' + 4.29x'' + 40x' + 107x = 0.5f' + 2.14f + 42"),
        (MOUNT, 'output = "z"', "m b z''' + m c z'' + b (k + c) z' + k c z = b f'"),
        (SLIDING, 'output = "x_2\'"', "m1 m2 x2''' + b (m1 + m2) x2'' = b f1 + m1 f2' + b f2"),
        (SLIDING, 'input = "f_1"', "m1 m2 x2''' + b (m1 + m2) x2'' = b f1"),
        (SLIDING, 'output = "x_2 - x_1"', "m1 m2 y'' + b (m1 + m2) y' = m1 f2 - m2 f1"),
    ],
)
def test_the_eliminated_equation_is_right(tmp_path, text, options, answer):
    assert graded(posed(tmp_path, text, options), io_equation=answer)["io_equation"].credit == 1


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (f"{LEFT} = c f + c m g", "input-rate:f"),
        (f"{LEFT} = b f' + c f", "no-constant"),
        ("m b x'''' + m c x''' + b (k + c) x'' + k c x' = b f'' + c f'", "not-lowest"),
        ("m b x''' + m c x'' + b c x' = b f' + c f + c m g", "missing:k"),
    ],
)
def test_typical_mistakes_are_named(tmp_path, answer, mistake):
    verdict = graded(posed(tmp_path), io_equation=answer)["io_equation"]

    assert verdict.status == "incorrect" and mistake in verdict.mistake


def test_a_true_equation_with_another_variable_is_wrong(tmp_path):
    verdict = graded(posed(tmp_path), io_equation="m x'' + k x + c z = f + m g")["io_equation"]

    assert verdict.credit == 0 and "uses z" in verdict.message


def test_it_follows_from_the_students_own_equations(tmp_path):
    found = graded(
        posed(tmp_path, ask=["eom", "io_equation"]),
        eom="m x'' = f + m g - 3k x - b (x' - z'); b (x' - z') = c z",
        io_equation="m b x''' + m c x'' + b (3k + c) x' + 3k c x = b f' + c f + c m g",
    )

    assert found["io_equation"].follow_through and found["io_equation"].credit == 1


@pytest.mark.parametrize(
    "ask", [["transfer_function", "io_equation"], ["io_equation", "transfer_function"]]
)
def test_it_and_the_transfer_function_follow_from_each_other(tmp_path, ask):
    found = graded(
        posed(tmp_path, SLIDING, 'input = "f_1"', ask),
        io_equation="m1 m2 x2''' + b m1 x2'' = 3 b f1",
        transfer_function="3b/(m1 m2 s^3 + b m1 s^2)",
    )

    assert found[ask[0]].credit < 1
    assert found[ask[1]].follow_through and found[ask[1]].credit == 1


def test_an_input_is_no_output(tmp_path):
    error = refusal(tmp_path, MOUNT.format(ask=["io_equation"]) + 'output = "f"')

    assert error.place == "parts.io_equation.output"


def test_another_name_of_the_output_is_as_good(tmp_path):
    circuit = """
title = "A filter"
ask = {ask}
[system]
v_s = {{ voltage_source = "10 V", ends = ["a", "ground"] }}
R = {{ resistor = "160 ohm", ends = ["a", "o"] }}
C = {{ capacitor = "1 uF", ends = ["ground", "o"], across = "v_C" }}
[parts.io_equation]
output = "v_o"
"""
    variant = posed(tmp_path, circuit)
    answers = ["R C v_o' + v_o = v_a", "R C v_C' + v_C = -v_s", "R C v_C' + v_C = v_s"]

    found = [graded(variant, io_equation=each)["io_equation"].status for each in answers]

    assert found == ["correct", "correct", "incorrect"]
