"""Right answers about responses, as students type them. The answers are model-written."""

import tomllib
from dataclasses import replace
from functools import cache

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate

# The mass is not 1, so a unit that is taken for the symbol m changes the value.
SYSTEMS = {
    "mass": """
ask = ["laplace", "solution", "step_response", "frequency_response", "bode"]
parts.frequency_response.frequency = "3 rad/s"
[system]
m = { mass = "2 kg", moves = "x" }
k = { spring = "10 N/m", ends = ["ground", "m"] }
b = { damper = "4 N*s/m", ends = ["ground", "m"] }
f = { force = "20 N", on = "m" }
""",
    "heat": """
ask = ["solution", "step_response"]
parts.step_response.input = "q"
given.T_a = "20 degC"
[system]
C = { heat_capacity = "500 J/K", temperature = "T" }
air = { temperature = "T_a", driven = true }
R = { thermal_resistance = "0.2 K/W", ends = ["C", "air"] }
q = { heat = "100 W", on = "C" }
""",
    "model": """
ask = ["solution", "margins"]
model.transfer_function = "10/(s^2 + 2*s + 5)"
loop.controller = "0.5/s"
""",
    "filter": """
ask = ["transfer_function", "bode", "frequency_response", "steady_sine"]
inputs.v_s = { shape = "sine", frequency = "20 rad/s" }
[system]
v_s = { voltage_source = "6 V", ends = ["a", "ground"] }
R_1 = { resistor = "10 kohm", ends = ["a", "o"] }
R_2 = { resistor = "30 kohm", ends = ["o", "ground"] }
C = { capacitor = "5 uF", ends = ["o", "ground"] }
""",
    "tank": """
ask = ["transfer_function"]
[system]
A = { tank = "2 m^2", level = "h" }
R = { valve = "30 s/m^2", ends = ["A", "drain"] }
q = { flow = "0.02 m^3/s", on = "A" }
""",
    "coil": """
ask = ["solution"]
[system]
v_s = { voltage_source = "5 V", ends = ["a", "ground"] }
R = { resistor = "1 kohm", ends = ["a", "b"] }
L = { inductor = "500 mH", ends = ["b", "ground"], through = "i_L" }
""",
}
MOTION = r"2 - e^{-t}(2\cos 2t + \sin 2t)"
RIGHT = {
    ("mass", "laplace"): ["X(s) = 10/(s(s^2+2s+5)) m", "20/(s(2s^2+4s+10)) m·s"],
    ("mass", "solution"): [
        rf"x(t) = {MOTION}\ \text{{m}}",
        rf"$x(t) = {MOTION}$ m",
        rf"$x(t) = {MOTION}\,m$",
        rf"({MOTION})m",
        "2 m - (2.236 m) e^(-t) cos(2t - 26.57°)",
        "(200 - 223.6 e^(-t) cos(2t - 26.57°)) cm",
        "200 cm - 223.6 e^(-t) cos(2t - 26.57°) cm",
    ],
    ("mass", "step_response"): [
        "t_s = 4 s; t_p = 1.57 s; M_p = 20.8%; x_ss = 2 m",
        "x(∞) = 2 m; %OS = 20.8; T_s = 4 s; T_p = 1.57 s",
        "Steady-state value: 2 m\n% overshoot: 20.8\nTime to peak: 1.57 s\n2% settling time: 4 s",
        "tau = 1 s\nt_s = 4 tau = 4 s\nt_p = 1.57 s\nP.O. = 20.8%\nx_f = 2 m",
        "final value = 2 m, Mp = 20.8%, tp = 1.57 s, ts = 4 s",
        "Xss = 2 m, %OS = 20.8%, Tp = 1.57 s, Ts = 4 s",
        "x_final = 2 m; OS% = 20.8; Ts (2%) = 4 s; Tp = 1.57 s",
        "The final value is 2 m. The overshoot is 20.8%. The peak time is 1.57 s. t_s = 4 s",
    ],
    ("mass", "frequency_response"): [
        "0.0693∠-123.7°",
        "G(j3) = 1/(-8+12j) = 0.0693∠−123.7° m/N",
        r"-23.2 dB \angle -123.7^\circ",
        "|X/F| = 0.0693 m/N; ∠X/F = -123.7°",
        "20 log|G| = -23.2 dB; ∠ = -123.7°",
        "|G|_dB = -23.2; phase = -123.7°",
        "attenuated to 0.0693, lags by 123.7 degrees",
        "gain = 0.0693; phase lag = 123.7°",
        "den = 14.42∠123.7°\ngain = 0.0693; phase = -123.7°",
    ],
    ("heat", "solution"): [
        "40 °C - 20 °C e^(-t/100)",
        r"20 + 20(1 - e^{-0.01t})\,^\circ\mathrm{C}",
        "20 + 20(1 - e^{-0.01t}) [°C]",
        "T(t) = 40 - 20e^(-t/τ), τ = 100 s",
    ],
    ("heat", "step_response"): ["t_s = 400 s; tau = RC = 100 s; ΔT = 20 K"],
    # A model has no units, so its numbers may be in any one, or in SI.
    ("model", "solution"): [f"{MOTION} µm", f"1000({MOTION}) mm"],
    ("model", "margins"): ["G.M. = 2; P.M. = 57.8 deg", "GM = 6.02; PM = 57.8"],
    ("coil", "solution"): [
        "by the table:\n5(1 - e^(-2000t)) mA",
        "5 mA (1 - e^(-2000t))",
        "5(1 - e^(-2000t)) [mA]",
        r"5(1 - e^{-2000t})\,\text{mA}",
        "5000(1 - e^(-2000t)) µA",
    ],
}
WRONG = {
    ("mass", "solution"): [rf"{MOTION}\ \text{{mm}}", "1 m - 1.118 m e^(-t) cos(2t - 26.57°)"],
    ("mass", "step_response"): ["t_p = 4 s; t_s = 1.57 s; M_p = 20.8%; x_ss = 2 m"],
    ("mass", "frequency_response"): ["0.0693∠123.7°"],
    ("coil", "solution"): ["5(1 - e^(-2000t)) [A]"],
}


@cache
def keys_of(system):
    variant = problem_from_data(tomllib.loads(f'title = "A"{SYSTEMS[system]}'), system).nominal({})
    return {part.name: variant.issued(part.key) for part in variant.parts}


def verdict(system, part, answer):
    return grade_problem(keys_of(system), {part: answer}, Policy.from_data({}))[part]


@pytest.mark.parametrize(("answers", "status"), [(RIGHT, "correct"), (WRONG, "incorrect")])
def test_customary_names_and_units_are_read(answers, status):
    found = {text: verdict(*at, text).status for at, texts in answers.items() for text in texts}

    assert found == dict.fromkeys(found, status)


def test_a_flat_bode_plot_earns_nothing_for_its_slope_of_zero():
    assert verdict("mass", "bode", "gain = 0 dB; corners = []; slopes = [0]").credit == 0


def test_a_value_in_what_looks_like_a_comment_is_not_just_missed():
    typed = "final = 2 m, % over = 20.8, t_p = 1.57 s, t_s = 4 s"

    assert verdict("mass", "step_response", typed).status == "review"


def test_a_transfer_function_of_zero_earns_nothing():
    assert verdict("tank", "transfer_function", "0").credit == 0


@pytest.mark.parametrize(
    ("earlier", "later", "credit"),
    [
        ("1/(s + 1)", "gain = 0 dB; corners = [1]; slopes = [0, -20]", 1 / 3),  # its slopes
        ("2/(s + 4)", "gain = 0.5; corners = [4]; slopes = [0, -20]", 1 / 3),
        ("1/(R_1 C s + 1)", "gain = 0 dB; corners = [20]; slopes = [0, -20]", 1),
        ("20/(s + 25)", "gain = 0.8; corners = [25]; slopes = [0, -20]", 1),
    ],
)
def test_a_slip_is_followed_and_an_invented_transfer_function_is_not(earlier, later, credit):
    answers = {"transfer_function": earlier, "bode": later}

    found = grade_problem(keys_of("filter"), answers, Policy.from_data({}))
    assert found["bode"].credit == pytest.approx(credit)


def test_the_input_is_no_steady_output_after_a_guessed_gain_of_one():
    answers = {"frequency_response": "gain = 0 dB; phase = 0 deg", "steady_sine": "6 sin(20t)"}

    found = grade_problem(keys_of("filter"), answers, Policy.from_data({}))
    assert found["steady_sine"].credit == 0


@pytest.mark.parametrize("shape", ["square", "triangle", "sawtooth", "pulse_train"])
def test_a_periodic_wave_has_no_solution_by_partial_fractions(shape):
    wave = {"v_s": {"shape": shape, "frequency": "2 Hz"}}

    with pytest.raises(InputError, match="endless poles"):
        problem_from_data(tomllib.loads(SYSTEMS["coil"]) | {"title": "A", "inputs": wave}, "coil")


def test_a_mistake_that_rounds_to_a_tiny_phase_is_not_listed():
    data = tomllib.loads(SYSTEMS["mass"]) | {"title": "A", "ask": ["frequency_response"]}
    data["parts"]["frequency_response"]["frequency"] = "0.01 rad/s"  # it lags by 0.23 degrees

    assert validate(problem_from_data(data, "slow"), draws=1).faults == {}


def test_a_product_of_very_many_phasors_is_given_up():
    assert verdict("mass", "laplace", "1∠" * 1400 + "1").status in ("review", "invalid")


def test_an_infinite_error_is_a_guess_even_after_the_key_is_corrected():
    data = {"title": "A", "ask": ["steady_error"], "loop": {"controller": "K"}}
    data["model"] = {"transfer_function": "3/(s*(s + 2))"}
    data["parts"] = {"steady_error": {"reference": "ramp"}}
    corrected = replace(problem_from_data(data, "ramp").nominal({}).parts[0].key, follows={})

    found = grade_problem({"error": corrected}, {"error": "inf"}, Policy.from_data({}))["error"]
    assert (bool(found.mistake), found.credit) == (True, 0)


def test_the_words_that_name_a_value_are_not_said_to_be_set_aside():
    typed = "final = 2 m; overshoot = 20.8%; peak time = 1.57 s; settling time = 4 s"

    assert verdict("mass", "step_response", typed).set_aside == ()
