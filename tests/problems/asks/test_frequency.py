"""The gain and the phase, the steady sine and the Fourier series."""

import tomllib
from math import atan, degrees, hypot, log10, pi

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from dashpot.dynamics.reading import from_text
from dashpot.errors import InputError
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.problems.files.problem_file import problem_from_data
from tests.problems.asks.posing import by_name, graded, numbers, verdict

# A lag of 0.05 s.
RC = """[system]
v_s = { voltage_source = "5 V", ends = ["a", "ground"] }
R = { resistor = "10 kohm", ends = ["a", "o"] }
C = { capacitor = "5 uF", ends = ["o", "ground"], across = "v_C" }
[given]
f_0 = "10 Hz"
"""
WALL = """[system]
C = { heat_capacity = "500 J/K", temperature = "T" }
air = { temperature = "T_a", driven = true }
R = { thermal_resistance = "0.2 K/W", ends = ["C", "air"] }
q = { heat = "100 W", on = "C" }
[given]
T_a = "20 degC"
"""
# Each shape of amplitude 1, against the share of its period that has passed.
SHAPES = {
    "square": lambda x: np.where(x < 0.5, 1.0, -1.0),
    "triangle": lambda x: np.interp(x, [0, 0.25, 0.75, 1], [0, 1, -1, 0]),
    "sawtooth": lambda x: x,
    "pulse_train": lambda x: np.where(x < 0.3, 1.0, 0.0),
}


def posed(text, *asks, inputs=None, **parts):
    data = tomllib.loads(text) | {"title": "A test", "ask": list(asks), "parts": parts}
    variant = problem_from_data(data | {"inputs": inputs or {}}, "test").nominal({})
    for part in variant.parts:
        assert part.steps()
        assert untrusted_reason(part.key) == ""
    return by_name(variant)


def plant(transfer):
    return f'[model]\ntransfer_function = "{transfer}"'


def wave(shape, name="v_s", frequency="20 rad/s"):
    duty = {"duty": 0.3} if shape == "pulse_train" else {}
    return {name: {"shape": shape, "frequency": frequency, **duty}}


@pytest.mark.parametrize("frequency", ["10 Hz", "600 rpm", "f_0", 20 * pi, f"{20 * pi} rad/s"])
def test_a_lag_has_the_textbook_gain_and_phase_however_its_frequency_is_given(frequency):
    parts = posed(RC, "frequency_response", frequency_response={"frequency": frequency})

    found = numbers(parts["frequency_response"].key.text)

    assert found == pytest.approx({"gain": -10 * log10(1 + pi**2), "phase": -degrees(atan(pi))})


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("gain = -0.969 dB; phase = -26.6 deg", "hertz-as-angular"),
        ("gain = -5.18 dB; phase = -72.3 deg", "ten-log"),
        ("gain = 0.303; phase = 1.26 rad", "phase-sign"),
        ("gain = 0.303; phase = 107.7 deg", "quadrant"),
    ],
)
def test_a_typical_mistake_in_a_gain_or_a_phase_is_named(answer, mistake):
    parts = posed(RC, "frequency_response", frequency_response={"frequency": "10 Hz"})

    assert verdict(parts, "frequency_response", answer).mistake == mistake


def test_a_notch_has_no_gain_and_any_phase():
    asks, inputs = ("frequency_response", "steady_sine"), wave("sine", "u", "2")
    parts = posed(plant("(s^2 + 4)/(s + 1)^2"), *asks, inputs=inputs)

    found = graded(parts, frequency_response="gain = 0; phase = 17 deg", steady_sine="0")

    assert [each.status for each in found.values()] == ["correct", "correct"]


def test_a_steady_temperature_may_be_given_with_or_without_its_mean():
    parts = posed(WALL, "steady_sine", inputs=wave("sine", "q", "0.01 rad/s"))

    for answer, status in [
        ("14.1 sin(0.01t - 45°)", "correct"),
        ("T = 20 + 10 sin(0.01t) - 10 cos(0.01t)", "correct"),
        ("20 + 14.8 sin(0.01t - 45°)", "incorrect"),
    ]:
        assert verdict(parts, "steady_sine", answer).status == status


def test_a_constant_is_wrong_where_nothing_can_shift_the_output():
    parts = posed(RC, "steady_sine", inputs=wave("sine"))

    assert verdict(parts, "steady_sine", "3.54 sin(20t - pi/4)").status == "correct"
    assert verdict(parts, "steady_sine", "5 + 3.54 sin(20t - pi/4)").status == "incorrect"


@pytest.mark.parametrize(
    "earlier",
    [
        {"eom": "3 R C v_C' + v_C = v_s"},
        {"transfer_function": "1/(3 R C s + 1)"},
        {"frequency_response": "gain = -10 dB; phase = -71.6 deg"},
    ],
)
def test_a_steady_sine_follows_from_the_students_own_earlier_answer(earlier):
    parts = posed(RC, *earlier, "steady_sine", inputs=wave("sine"))

    own = graded(parts, **earlier, steady_sine="1.58 sin(20t - 71.6°)")["steady_sine"]
    other = graded(parts, **earlier, steady_sine="1.2 sin(20t - 71.6°)")["steady_sine"]

    assert (own.status, own.follow_through, other.status) == ("correct", True, "incorrect")


def test_a_gain_and_the_harmonics_follow_from_the_students_own_transfer_function():
    asks = ("transfer_function", "frequency_response", "fourier")
    parts = posed(RC, *asks, inputs=wave("square"), fourier={"harmonics": [1]})

    found = graded(
        parts,
        transfer_function="1/(3 R C s + 1)",
        frequency_response="gain = 0.316; phase = -71.6 deg",
        fourier="a_0 = 0; a_n = 0; b_n = 20/(n pi) for odd n; Y_1 = 2.01 V",
    )

    assert [each.status for each in found.values()] == ["incorrect", "correct", "correct"]


def test_the_harmonics_follow_from_the_students_own_coefficients():
    parts = posed(RC, "fourier", inputs=wave("square"), fourier={"harmonics": [1, 3]})
    series = "a_0 = 0 V; a_n = 0; b_n = 3/n for odd n"

    own = verdict(parts, "fourier", f"{series}; Y_1 = 2.12 V; Y_3 = 0.316 V")
    other = verdict(parts, "fourier", f"{series}; Y_1 = 2.5 V; Y_3 = 0.4 V")

    assert (own.credit, other.credit) == (pytest.approx(2 / 3), 0)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_series_agrees_with_the_discrete_transform_of_its_wave(shape):
    parts = posed(RC, "fourier", inputs=wave(shape), fourier={"harmonics": [1, 2, 3]})
    texts = dict(line.split(" = ") for line in parts["fourier"].key.text.split("; "))
    share = (np.arange(20_000) + 0.5) / 20_000
    samples = 5 * SHAPES[shape](share)

    assert float(texts["a_0"].split()[0]) == pytest.approx(samples.mean(), abs=1e-6)
    for n in (1, 2, 3):
        a, b = (2 * np.mean(samples * of(2 * pi * n * share)) for of in (np.cos, np.sin))
        found = [float(from_text(texts[name]).subs("n", n)) for name in ("a_n", "b_n")]
        assert found == pytest.approx([a, b], abs=1e-5)
        output = float(texts[f"Y_{n}"].split()[0])
        assert output == pytest.approx(hypot(a, b) / hypot(1, n), abs=1e-5)


@pytest.mark.parametrize("shape", ["triangle", "sawtooth", "pulse_train"])
def test_the_response_to_a_wave_agrees_with_numerical_integration(shape):
    parts = posed(RC, "response", "rhs", inputs=wave(shape), response={"until": 0.5})

    def rate(t, v):
        return (5 * SHAPES[shape](20 * t / (2 * pi) % 1) - v) / 0.05

    final = solve_ivp(rate, (0, 0.5), [0.0], max_step=1e-3, rtol=1e-7, atol=1e-9).y[0, -1]
    (found,) = (x for name, x in numbers(parts["response"].key.text).items() if "final" in name)
    assert found == pytest.approx(final, rel=1e-3)
    assert verdict(parts, "rhs", parts["rhs"].key.text).status == "correct"


@pytest.mark.parametrize(
    ("transfer", "ask", "shape", "options", "cause"),
    [
        ("1/(s - 1)", "steady_sine", "sine", {}, "unstable"),
        ("1/(s^2 + 4)", "frequency_response", "sine", {}, "resonates"),
        ("1/(s^2 + 36)", "fourier", "square", {"harmonics": [3]}, "resonates"),
        ("1/(s + 1)", "fourier", "sine", {}, "not a periodic wave"),
        ("1/(s + 1)", "frequency_response", "", {}, "no frequency"),
        ("1/(s + 1)", "frequency_response", "", {"frequency": "3 m"}, "in rad/s"),
        ("1/(s + 1)", "frequency_response", "", {"frequency": -3}, "positive"),
        ("1/(s + 1)", "frequency_response", "", {"frequency": "w"}, "no value named"),
    ],
)
def test_a_question_without_an_answer_is_refused(transfer, ask, shape, options, cause):
    with pytest.raises(InputError, match=cause):
        posed(plant(transfer), ask, inputs=shape and wave(shape, "u", "2"), **{ask: options})
