"""`step_response`, against the textbook's formulas."""

import re
import tomllib
from math import exp, log, pi, sqrt

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.problems.authored import DOCS, keys

EXAMPLES = re.findall(
    r"(?ms)^```toml\n(.*?)^```", (DOCS.parent / "analysis/step-response.md").read_text("utf-8")
)
BLOCK = {
    "m": {"mass": "2 kg", "moves": "x"},
    "k": {"spring": "50 N/m", "ends": ["ground", "m"]},
    "b": {"damper": "10 N*s/m", "ends": ["ground", "m"]},
    "f": {"force": "20 N", "on": "m"},
}  # omega_n = 5 rad/s, zeta = 0.5
HEATED = {
    "C": {"heat_capacity": "2000 J/K", "temperature": "T"},
    "air": {"temperature": "T_a", "driven": True},
    "R": {"thermal_resistance": "0.5 K/W", "ends": ["C", "air"]},
    "q": {"heat": "200 W", "on": "C"},
}


def posed(ask=("step_response",), options=None, **tables):
    data = {"title": "T", "ask": list(ask), "parts": {ask[-1]: options or {}}, **tables}
    return problem_from_data(data, "problem").nominal({})


def given(transfer, *read):
    return posed(options={"read": list(read)}, model={"transfer_function": transfer})


def verdict(variant, answer, **earlier):
    """On the last answer that is named, or else on the last part."""
    answers = earlier | ({variant.parts[-1].name: answer} if answer else {})
    return grade_problem(keys(variant), answers, Policy(), variant.parameters)[[*answers][-1]]


def measures(zeta, frequency, final=0.4):
    root = sqrt(1 - zeta**2)
    return (
        f"final = {final} m; overshoot = {100 * exp(-pi * zeta / root):.3g}%; "
        f"peak_time = {pi / frequency / root:.4g} s; settling_time = {4 / zeta / frequency:.4g} s"
    )


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_of_the_manual_validate(example):
    findings = validate(problem_from_data(tomllib.loads(example), "example"), 4)
    assert (findings.faults, findings.notes) == ({}, {})


def test_a_second_order_system_has_the_textbook_measures():
    assert verdict(posed(system=BLOCK), measures(0.5, 5)).status == "correct"


@pytest.mark.parametrize(
    ("typed", "status"),
    [("16.3%", "correct"), ("0.163", "correct"), ("16.3", "correct"), ("0.163%", "incorrect")],
)
def test_an_overshoot_is_a_percentage_or_a_fraction(typed, status):
    assert verdict(given("1/(s^2 + s + 1)", "overshoot"), f"overshoot = {typed}").status == status


@pytest.mark.parametrize(
    ("transfer", "answer", "mistake"),
    [
        ("3/(2*s + 1)", "rise_time = 4.4 s; settling_time = 8 s", ""),
        ("3/(2*s + 1)", f"settling_time = {2 * log(50)}", ""),
        ("3/(2*s + 1)", "settling_time = 6 s", "five-percent"),
        ("3/(2*s + 1)", f"rise_time = {2 * log(10)} s", "rise-from-zero"),
        ("-3/((s + 1)*(s + 20))", "final = -0.15; overshoot = 0; rise_time = 2.2 s", ""),
        ("3/((s + 1)*(s + 9))", "time_constant = 1 s; settling_time = 4 s", ""),
        ("3/((s + 1)*(s + 9))", "settling_time = 0.8 s", "overdamped"),
        ("3/((s + 1)*(s + 9))", "time_constant = 0.1111 s", "fastest-pole"),
        ("1/(s + 1)^2", "settling_time = 5.83 s", ""),
        ("1/(s^2 + s + 1)", "peak_time = 3.142 s", "undamped"),
        ("(s + 1)/(s^2 + s + 1)", "overshoot = 29.8%; peak_time = 2.418 s", ""),
        ("(s + 1)/(s^2 + s + 1)", "overshoot = 16.3%; peak_time = 3.628 s", "standard-formulas"),
        ("s/(s + 1)^2", "final = 0; peak_time = 1 s", ""),
    ],
)
def test_right_answers_are_taken_and_mistakes_are_named(transfer, answer, mistake):
    found = verdict(given(transfer, *re.findall(r"(\w+) =", answer)), answer)
    assert (found.status == "correct", found.mistake) == (not mistake, mistake)


@pytest.mark.parametrize("zeta", [0.7795, 0.7800])
@pytest.mark.parametrize("time", [3.6, 5.1])
def test_a_crest_that_grazes_the_band_may_count_or_not(zeta, time):
    # The overshoot is 2% at zeta = 0.7797, and then the crest comes at t = 5.02.
    variant = given(f"1/(s^2 + {2 * zeta}*s + 1)", "settling_time")
    assert verdict(variant, f"settling_time = {time} s").status == "correct"


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [("100 K", ""), ("100 degC", ""), ("120 degC", "not-the-rise"), ("0.5 K", "unit-step")],
)
def test_the_final_value_of_a_temperature_is_its_rise(typed, mistake):
    options = {"input": "q", "read": ["final"]}
    found = verdict(
        posed(options=options, system=HEATED, given={"T_a": "20 degC"}), f"final = {typed}"
    )
    assert (found.status == "correct", found.mistake) == (not mistake, mistake)


@pytest.mark.parametrize(
    ("waveform", "final"),
    [({"shape": "step", "amplitude": "5 N"}, 5), ({"shape": "impulse", "amplitude": "3 N*s"}, 20)],
)
def test_the_step_is_the_inputs_own_unless_its_shape_is_another_step(waveform, final):
    options = {"read": ["final"], "output": "k*x + b*x'"}
    variant = posed(options=options, system=BLOCK, inputs={"f": waveform})
    assert verdict(variant, f"final = {final} N").status == "correct"


@pytest.mark.parametrize(
    ("source", "wrong"),
    [
        ("eom", "m*x'' + b*x'/2 + k*x = f"),
        ("transfer_function", "1/(m*s^2 + b*s/2 + k)"),
        ("damping", "omega_n = 5 rad/s; zeta = 0.25"),
        ("poles", "-1.25 + 4.841i; -1.25 - 4.841i"),
    ],
)
def test_it_follows_from_the_students_own_earlier_answer(source, wrong):
    variant = posed((source, "step_response"), system=BLOCK)
    found = verdict(variant, measures(0.25, 5), **{source: wrong})
    assert (found.status, found.follow_through) == ("correct", True)
    assert verdict(variant, measures(0.3, 5), **{source: wrong}).status == "incorrect"


@pytest.mark.parametrize(
    ("transfer", "name", "cause"),
    [
        ("1/(s*(s + 1))", "final", "keeps growing"),
        ("1/(s^2 + 4)", "final", "does not settle"),
        ("1/(s + 1)", "peak_time", "no peak"),
        ("s/(s + 1)", "overshoot", "returns to zero"),
    ],
)
def test_a_measure_that_does_not_exist_is_refused(transfer, name, cause):
    with pytest.raises(InputError, match=cause):
        given(transfer, name)
