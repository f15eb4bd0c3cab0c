"""One mistake costs points once, whichever part gives the model. The numbers are worked by hand."""

from math import exp

import pytest

from dashpot.grader.follow_through.trust import untrusted_reason
from tests.problems.asks.posing import by_name, graded
from tests.problems.authored import draws, keys, load

ODE = """
title = "A second-order equation"
ask = ["{first}", "poles", "damping", "response"]
parts = {{ {first}.output = "y" }}
[model]
equations = ["y' = 2*v", "v' = 3*u - 5*v - 10*y"]
inputs = ["u"]
output = "y"
[inputs]
u = {{ shape = "step", amplitude = 1 }}
"""
LEAD = """
title = "A lead network"
ask = ["{first}", "poles", "response"]
parts = {{ {first}.output = "v_o", response = {{ outputs = "v_o", until = "2 ms", {more} }} }}
[system]
v_i = {{ voltage_source = "2 V", ends = ["i", "ground"] }}
R_1 = {{ resistor = "3 kohm", ends = ["i", "o"] }}
C = {{ capacitor = "1 uF", ends = ["i", "o"] }}
R_2 = {{ resistor = "1 kohm", ends = ["o", "ground"] }}
"""
COULOMB = """
title = "A block with dry friction"
ask = ["eom", "rhs", "response"]
parts.response = { start = { x = 0.1 }, until = 0.2, read = ["final"] }
[system]
m = { mass = "4 kg", moves = "x" }
k = { spring = "400 N/m", ends = ["wall", "m"] }
mu = { dry_friction = "0.2", on = "m" }
"""
TANKS = """
title = "Two tanks"
ask = ["eom", "equilibrium", "linearize", "transfer_function", "poles"]
[system]
A_1 = { tank = "3 m^2", level = "h_1" }
A_2 = { tank = "2 m^2", level = "h_2" }
c_1 = { orifice = "0.04 m^2.5/s", ends = ["A_1", "A_2"] }
c_2 = { orifice = "0.02 m^2.5/s", ends = ["A_2", "drain"] }
q = { flow = "40 L/s", on = "A_1" }
"""
HOUSE = """
title = "A house"
ask = ["response"]
given = { T_o = "5 degC" }
[system]
C = { heat_capacity = "3.6 MJ/K", temperature = "T" }
outside = { temperature = "T_o", driven = true }
R = { thermal_resistance = "0.006 K/W", ends = ["C", "outside"] }
q = { heat = "3 kW", on = "C" }
"""


def posed(folder, text):
    (variant,) = draws(load(folder, text), 1)
    assert not any(map(untrusted_reason, keys(variant).values()))
    return by_name(variant)


def follows(verdict, source):
    return verdict.credit == 1 and f"follows correctly from your {source}." in verdict.message


@pytest.mark.parametrize(
    ("first", "answer", "source"),
    [
        ("transfer_function", "6/(s^2 + 5s + 12)", "transfer function"),
        ("io_equation", "y'' + 5y' + 12y = 6u", "input-output equation"),
    ],
)
def test_poles_damping_and_response_follow_from_a_miscopied_model(tmp_path, first, answer, source):
    later = {
        "poles": "-2.5 + 2.398i; -2.5 - 2.398i",
        "damping": "omega_n = 3.464 rad/s; zeta = 0.7217",
        "response": "y_peak = 0.5189; y_peak_time = 1.310 s; y_static = 0.5",
    }
    found = graded(posed(tmp_path, ODE.format(first=first)), **{first: answer}, **later)

    assert all(follows(found[name], source) for name in later)


@pytest.mark.parametrize("answer", ["6/(s + 2)", "6/(s^2 + 5s + 20)", "6", "0"])
def test_a_model_of_lower_order_or_the_true_one_excuses_nothing(tmp_path, answer):
    parts = posed(tmp_path, ODE.format(first="transfer_function"))

    assert graded(parts, transfer_function=answer, poles="-2")["poles"].credit == 0


@pytest.mark.parametrize(
    ("first", "answer"),
    [
        ("transfer_function", "R2 C s/((R1 + R2) C s + 1)"),
        ("io_equation", "(R1 + R2) C vo' + vo = R2 C vi'"),
    ],
)
def test_an_output_that_jumps_follows_only_from_zero(tmp_path, first, answer):
    # It jumps to 2 V * 1/4, and decays with the time constant 4 ms.
    answers = {first: answer, "poles": "-250", "response": f"vo_final = {0.5 * exp(-0.5)} V"}
    read = 'read = ["final"]'
    at_rest, charged = (
        graded(posed(tmp_path, LEAD.format(first=first, more=more)), **answers)
        for more in (read, f"{read}, start.v_C = 1")
    )

    assert at_rest["poles"].credit == at_rest["response"].credit == charged["poles"].credit == 1
    assert charged["response"].credit == 0


def test_friction_without_the_mass_is_charged_once(tmp_path):
    # x = d + (0.1 - d) cos(10 t), where d = mu g/k.
    found = graded(
        posed(tmp_path, COULOMB), eom="m x'' = -k x - mu g sgn(x')", response="x_final = -0.0347 m"
    )

    assert found["eom"].mistake == "normal-gravity:mu"
    assert follows(found["response"], "equations of motion")


@pytest.mark.parametrize(
    ("eom", "status"),
    [
        ("m x'' = -k x - 3 mu m g sgn(x')", "review"),
        ("m x'' = -k x - mu g sgn(x')", "incorrect"),
        ("m x'' = -k x - mu m g sgn(x')", "incorrect"),
    ],
)
def test_a_simulation_of_an_unforeseen_model_goes_to_the_instructor(tmp_path, eom, status):
    found = graded(posed(tmp_path, COULOMB), eom=eom, response="x_final = 0.0418 m")

    assert found["response"].status == status


def test_so_does_a_formula_after_unforeseen_nonlinear_equations(tmp_path):
    found = graded(
        posed(tmp_path, TANKS + "[parts.linearize]\nnumbers = false"),
        eom="A1 h1' = q - 3 c1 sqrt(h1 - h2); A2 h2' = 3 c1 sqrt(h1 - h2) - c2 sqrt(h2)",
        equilibrium="h1 = (q/c2)^2 + (q/(3 c1))^2; h2 = (q/c2)^2",
        linearize="A1 dh1' = dq - 9 c1^2 (dh1 - dh2)/(2 q);"
        "A2 dh2' = 9 c1^2 (dh1 - dh2)/(2 q) - c2^2 dh2/(2 q)",
    )

    assert found["equilibrium"].status == found["linearize"].status == "review"


def test_the_half_that_is_missing_from_every_slope_is_named(tmp_path):
    # The heads are 1 m and 4 m, so c/sqrt(h) is 0.04 and 0.01.
    found = graded(
        posed(tmp_path, TANKS),
        linearize="3 dh1' + 0.04 (dh1 - dh2) = dq; 2 dh2' + 0.05 dh2 - 0.04 dh1 = 0",
        transfer_function="0.04/(6 s^2 + 0.23 s + 0.0004)",
    )

    assert found["linearize"].credit == 0.5 and "1/2" in found["linearize"].message
    assert follows(found["transfer_function"], "linearised equations")


def test_poles_follow_from_the_transfer_function_of_a_linearised_model(tmp_path):
    found = graded(posed(tmp_path, TANKS), transfer_function="1/((s + 2)(s + 3))", poles="-2; -3")

    assert follows(found["poles"], "transfer function")


def test_a_slow_response_is_in_hours_and_its_values_may_be_named_by_their_times(tmp_path):
    # T = 5 + 18 (1 - exp(-t/6 h))
    parts = posed(tmp_path, HOUSE)
    prompt = parts["response"].prompt[0].text

    assert r"t = 30\,\mathrm{h}" in prompt and r"t = 6\,\mathrm{h}" in prompt
    for early, static in (("T(21600 s)", "T(∞)"), ("T(6 h)", "T(inf)"), ("T_early", "T_ss")):
        for answer in (
            f"{early} = 16.38 °C, {static} = 23 °C",
            f"{static} = 23 °C; {early} = 16.38 °C",
        ):
            assert graded(parts, response=answer)["response"].credit == 1


def test_keys_show_the_output_and_repeat_no_derivation(tmp_path):
    text = LEAD.format(first="transfer_function", more='read = ["final"]')
    text = text.replace('"poles"', '"io_equation", "poles"').replace(
        "{ t", '{ io_equation.output = "v_o", t'
    )
    steps = [str(part.steps()) for part in posed(tmp_path, text).values()]
    rate = ODE.format(first="transfer_function").replace('"y" }', '"y\'" }')

    assert sum("current law" in each for each in steps) == 1
    assert "transfer function found above" in steps[1]
    assert "= s Y(s)" in str(posed(tmp_path, rate)["transfer_function"].steps())
