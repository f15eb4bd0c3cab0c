"""What the asks about responses and loops tell an author, and how their keys read."""

import pytest

from dashpot.errors import InputError
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate
from tests.problems.asks.posing import by_name

CAR = {
    "m": {"mass": "1450 kg", "moves": "x"},
    "B": {"friction": "24 N*s/m", "on": "m"},
    "f": {"force": "100 N", "on": "m"},
}


def problem(transfer, *ask, **tables):
    subject = {"model": {"transfer_function": transfer}} if transfer else {"system": CAR}
    return problem_from_data({"title": "A system", "ask": list(ask), **subject, **tables}, "own")


def worked(problem):
    return {name: str(part.steps()) for name, part in by_name(problem.nominal({})).items()}


@pytest.mark.parametrize(("read", "is_noted"), [([], True), ("settling_time", False)])
def test_an_author_is_told_that_a_plot_prints_an_answer(read, is_noted):
    own = problem(
        "100/(a*s^2 + b*s + 100)",
        *("identify", "step_response"),
        given={"a": 1, "b": 9},
        parts={"identify": {"hide": ["a", "b"]}, "step_response": {"read": read}},
    )

    assert any("prints final and peak_time" in x for x in validate(own, 1).notes) == is_noted


def test_one_harmonic_needs_no_list():
    wave = {"u": {"shape": "square", "frequency": "1 rad/s"}}
    one, listed = (
        problem("1/(s + 1)", "fourier", inputs=wave, parts={"fourier": {"harmonics": each}})
        for each in (3, [3])
    )

    assert "Y_3" in one.nominal({}).parts[0].key.text
    assert one.nominal({}).parts[0].key == listed.nominal({}).parts[0].key


@pytest.mark.parametrize("controller", ["PID", "PI", "pid", "K*PI"])
def test_a_kind_of_controller_is_not_taken_for_a_gain(controller):
    with pytest.raises(InputError, match=r"K_p \+ K_i/s"):
        problem("1/(s + 1)", "closed_loop", loop={"controller": controller})


def test_a_check_is_given_once_and_reaches_the_boxed_phase():
    at = {"frequency": "50 rad/s"}
    parts = {"frequency_response": at, "steady_sine": at}
    own = problem("1/(s + 1)^3", *parts, parts=parts)
    (check,) = own.nominal({}).commentary().check

    assert "-266.6" in str(check)  # three times the arctangent of 50


def test_a_short_delay_is_in_milliseconds():
    own = problem("", "steady_sine", parts={"steady_sine": {"frequency": 500, "output": "x'"}})

    assert r"3.142\\,\\mathrm{ms}" in worked(own)["steady_sine"]  # a quarter of a period


def test_a_key_keeps_to_the_data_and_to_what_is_required():
    parts = {
        "design": {"find": "K", "spec": "time_constant = 1.6 s"},
        "steady_error": {"numbers": True},
    }
    loop = {"controller": "K", "output": "x'"}
    asks = ("closed_loop", "steady_error", "margins", "design")
    keys = worked(problem("", *asks, loop=loop, parts=parts, given={"K": "280 N*s/m"}))

    assert [name for name, text in keys.items() if "The plant" in text] == ["closed_loop"]
    assert "1450 s + 24" in keys["steady_error"]
    assert "1450" in keys["design"]
    assert "settl" not in keys["design"]


def test_a_design_of_two_gains_can_be_marked_from_its_answer():
    parts = {"design": {"spec": ["zeta = 0.5", "omega_n = 4 rad/s"]}}
    own = problem("1/(s + 1)", "design", loop={"controller": "K_p + K_i/s"}, parts=parts)
    *_, limits, _, equation = map(str, own.nominal({}).parts[0].answer)

    assert "damping ratio $= 0.5$" in limits
    assert "K_i = 0" in equation


def test_a_step_response_leaves_the_problem_its_own_letters():
    text = worked(problem("1/(2*tau*s + 1)", "step_response", given={"tau": 3}))["step_response"]

    assert r"\\tau_c &= 6" in text
    assert r"\\tau &=" not in text


def test_a_ramp_is_stated_in_a_sentence():
    (section,) = (
        problem("1/(s + 1)", "solution", inputs={"u": {"shape": "ramp"}}).nominal({}).sections
    )

    assert section.intro[0].text == "The input is $u = t$ from $t = 0$."


def test_a_relation_that_two_parts_share_is_listed_once():
    relations = load_problem("extruder-temperature").nominal({}).commentary().relations

    assert relations.count("1 + C(s)G(s)H(s) = 0") == 1
