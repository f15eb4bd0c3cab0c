"""`response` at the sizes of circuits and of heat, and under each shape of input."""

from math import cos, exp, pi, sin

import pytest
from pytest import approx

from dashpot.documents.tree import Figure
from dashpot.errors import InputError
from dashpot.problems.validation import validate
from tests.problems.asks import timed_systems as systems
from tests.problems.asks.posing import graded
from tests.problems.asks.timed_systems import BLOCK, RC, parts, problem, read

LAG = 0.002  # of the RC circuit, in seconds


def intro(system, inputs):
    return problem(system, inputs=inputs).nominal({}).sections[0].intro[-1].text


def plot_of(part):
    return next(each for each in part.steps() if isinstance(each, Figure)).pictures[0]


@pytest.mark.parametrize(
    ("shape", "final", "words"),
    [
        ({"shape": "impulse", "amplitude": "0.01 V*s"}, 5 * exp(-2), "an impulse of area"),
        ({"shape": "impulse", "amplitude": "0.01 V*s", "times": ["2 ms"]}, 5 / exp(1), "{ms}"),
        ({"shape": "ramp", "amplitude": "500 V/s"}, 1 + exp(-2), "v_s = 500 t"),
        ({"shape": "square", "frequency": "250 Hz"}, -5 * (1 - exp(-1)) ** 2, "a square wave"),
    ],
)
def test_a_new_shape_is_stated_solved_and_followed_through(shape, final, words):
    inputs, options = {"v_s": shape}, {"until": "4 ms", "read": ["final"]}
    assert read(RC, inputs, **options) == approx({"vC_final": final})
    assert words in intro(RC, inputs)
    slower = read(RC.replace("2 uF", "4 uF"), inputs, **options)["vC_final"]
    posed = parts(RC, ("eom", "response"), inputs, **options)
    verdicts = graded(posed, eom="2 R C v_C' + v_C = v_s", response=f"vC_final = {slower:.4g} V")
    assert verdicts["response"].follow_through


def test_an_amplitude_with_no_value_is_one():
    system = RC.replace('"5 V"', "true")
    found = read(system, {"v_s": {"shape": "impulse"}}, until=LAG, read=["final"])
    assert found == approx({"vC_final": exp(-1) / LAG})


def test_with_no_input_a_start_decays_and_may_have_another_name_or_a_unit():
    found = read(RC, {"v_s": {"shape": "none"}}, start={"v_o": "300 mV"}, outputs=["v_o", "i"])
    assert found["vo_early"] == approx(0.3 * exp(-1))
    assert found["i_early"] == approx(-0.0003 * exp(-1))


def test_a_millisecond_circuit_is_asked_and_plotted_in_milliseconds():
    part = parts(RC, outputs=["i"])["response"]
    assert r"t = 10\,\mathrm{ms}" in part.prompt[0].text
    assert (plot_of(part).x_label, plot_of(part).panels[-1].y_label) == ("$t$ (ms)", "$i$ (mA)")


def test_poles_seven_decades_apart_give_the_slow_ones_curve():
    found = read(systems.STIFF_RLC)
    assert (found["vC_early"], found["iL_early"]) == approx((10 - 10 / exp(1), 1e-4 / exp(1)), 1e-5)


def test_an_integrator_runs_for_a_few_volts_and_not_for_seconds():
    system = """
    i_s = { current_source = "2 mA", ends = ["ground", "o"] }
    C = { capacitor = "1 uF", ends = ["o", "ground"] }
    """
    assert read(system)["vC_final"] == approx(2000 * 0.003)


def test_a_circuit_with_no_store_follows_its_input():
    divider = RC.replace('capacitor = "2 uF"', 'resistor = "3 kohm"').replace("C = ", "R_2 = ")
    pulse = {"v_s": {"shape": "pulse", "times": ["1 ms", "3 ms"]}}
    assert read(divider, pulse, outputs=["v_o"]) == approx({"vo_peak": 3.75, "vo_static": 3.75})
    assert validate(problem(divider, inputs=pulse), draws=1).faults == {}


def test_a_body_starts_at_the_ambient_temperature_and_is_marked_on_its_rise():
    posed = parts(BLOCK)
    assert "stays at $20" in intro(BLOCK, {})
    assert (
        posed["response"].key.text == f"T_early = {22 - 2 / exp(1.2):.8g} degC; T_static = 22 degC"
    )

    def credit(answer):
        return graded(posed, response=answer)["response"].credit

    assert credit("T_early = 21.40 °C; T_static = 295.15 K") == 1
    assert credit("T_early = 21.1 °C; T_static = 2 K") == 0


@pytest.mark.parametrize("start", ["T_0", "30 degC", "86 degF", "303.15 K", 30])
def test_a_temperature_starts_where_it_is_told(start):
    found = read(BLOCK, start={"T": start}, until=1000, read=["final"])
    assert found == approx({"T_final": 295.15 + 8 / exp(1)})


def test_a_shape_makes_the_ambient_temperature_vary_about_its_value():
    wave = {"shape": "sine", "amplitude": "4 K", "frequency": "0.001 rad/s"}
    inputs = {"T_a": wave, "q": {"shape": "none"}}
    found = read(BLOCK, inputs, until=30_000, read=["final"])
    assert found == approx({"T_final": 293.15 + 4 / 2**0.5 * sin(30 - pi / 4)})
    assert r"+ \Delta T_a" in intro(BLOCK, inputs)
    assert validate(problem(BLOCK, ("eom", "rhs", "response"), inputs), draws=1).faults == {}


def test_a_falling_temperature_has_its_lowest_value_as_its_peak():
    inputs = {"q": {"shape": "pulse", "amplitude": "-20 W", "times": [0, 1000]}}
    posed = parts(BLOCK, ("eom", "response"), inputs, read=["peak"])
    assert systems.in_si(posed["response"].key) == approx({"T_peak": 283.15 + 10 / exp(1)})
    answer = f"T_peak = {10 + 10 * exp(-0.5):.3g} degC"
    verdicts = graded(posed, eom="2 C T' = q - (T - T_a)/R", response=answer)
    assert verdicts["response"].follow_through


@pytest.mark.parametrize(
    ("system", "inputs", "options", "cause"),
    [
        (BLOCK, {"T_a": {"amplitude": "5 degC"}}, {}, "Give the change in K"),
        (BLOCK, {"q": {"shape": "none"}}, {}, "nothing sets the system moving"),
        (BLOCK, {}, {"start": {"T": "3 V"}}, "T is in K"),
        (BLOCK + 'n = "30"', {}, {"start": {"T": "n"}}, "T is in K"),
        (RC, {}, {"start": {"v_C": 1, "v_o": 2}}, "a second initial value"),
        (RC, {}, {"start": {"i": 1}}, "no initial value of its own"),
        (RC, {}, {"until": "-3 ms"}, "cannot end"),
        (RC, {"v_s": {"shape": "square"}}, {}, "needs a frequency"),
        (RC, {"v_s": {"shape": "square", "frequency": "1 kHz"}}, {"until": 9}, "50 periods"),
        (RC, {"v_s": {"shape": "none", "amplitude": "2 V"}}, {}, "has no amplitude"),
    ],
)
def test_a_senseless_setting_is_refused(system, inputs, options, cause):
    with pytest.raises(InputError, match=cause):
        parts(system, inputs=inputs, **options)


def test_an_insulated_body_is_never_started_at_absolute_zero():
    system = "\n".join(line for line in BLOCK.splitlines() if "air" not in line)
    with pytest.raises(InputError, match="nothing says where T starts"):
        parts(system)
    assert read(system, start={"T": "T_0"}, until=500)["T_final"] == approx(304.15)


def test_a_given_model_takes_an_impulse_through_its_inputs_rate():
    """(4s + 12)/((s + 1)(s^2 + 2s + 5)) is 2/(s + 1) - (2s - 2)/((s + 1)^2 + 4)."""
    system = systems.given("y''' + 3*y'' + 7*y' + 5*y = 4*u' + 12*u")
    found = read(system, {"u": {"shape": "impulse", "amplitude": "2"}}, until=1, read=["final"])
    assert found == approx({"y_final": 4 / exp(1) * (1 - cos(2) + sin(2))})


def test_a_given_model_takes_a_ramp_and_bare_numbers():
    system, inputs = systems.given("y'' + 4*y' + 4*y = 8*u"), {"u": {"shape": "ramp"}}
    options = {"start": {"y": 1}, "until": 1, "read": ["final"], "outputs": ["y", "y'"]}
    answer = f"y_final = {7 * exp(-2):.3g}; y_rate_final = {2 - 10 * exp(-2):.3g}"
    posed = parts(system, inputs=inputs, **options)  # y = 2t - 2 + (3 + 4t) exp(-2t)
    assert graded(posed, response=answer)["response"].status == "correct"


def test_an_unstable_model_is_asked_for_no_static_value():
    found = read(systems.given("y' - 2*y = 3*u"), until=1)
    assert found.keys() == {"y_early", "y_final"}
    assert found["y_final"] == approx(1.5 * (exp(2) - 1))


def test_chaos_is_refused_since_no_two_solvers_agree_on_it():
    wave = {"u": {"shape": "sine", "amplitude": "7.5", "frequency": "1 rad/s"}}
    with pytest.raises(InputError, match="solvers disagree"):
        read(systems.given("y'' + 0.05*y' + y^3 = u"), wave, until=200, start={"y": 3})
