import math

import control
import numpy as np
import pytest

from benchmarks.oracles.margins import disagreement
from benchmarks.oracles.random_models import random_models
from dashpot.dynamics.numeric.margins import margins
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.errors import InputError
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.problems.asks.feedback.locus import branches, root_locus
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.problems.asks.posing import by_name, graded, verdict

# With a gain of 10 its margins are 3 and 25.4 degrees. Routh's array puts the limit at 30.
SERVO = "1/(s*(s + 1)*(s + 5))"


def problem(plant, controller, *before, given=None, **options):
    data = {"title": "A loop", "ask": [*before, "margins"], "parts": {"margins": options}}
    data |= {"model": {"transfer_function": plant}, "loop": {"controller": controller}}
    return problem_from_data(data | {"given": given or {}}, "loop")


def posed(*arguments, **options):
    parts = by_name(problem(*arguments, **options).nominal({}))
    assert parts["margins"].steps()
    assert untrusted_reason(parts["margins"].key) == ""
    return parts


@pytest.mark.parametrize(
    ("plant", "controller", "answer"),
    [
        (SERVO, "10", "gain_margin = 3; phase_margin = 25.4 deg"),
        (SERVO, "10", "GM = 9.54 dB at 2.24 rad/s, PM = 25.4 (at 1.23 rad/s)"),
        (SERVO, "100", "gain_margin = -10.46 dB; phase_margin = -23.7 deg"),
        ("1/s", "4", "gain_margin = inf; phase_margin = 90 deg"),
        ("1/(s + 2)", "1", "gain_margin = inf; phase_margin = inf"),
        ("1/(s - 1)", "2", "gain_margin = 0.5; phase_margin = 60 deg"),
        ("1/(s + 1)", "-0.25", "gain_margin = 4; phase_margin = inf"),
        ("(1 - s)/(s*(s + 1))", "0.5", "gain_margin = 2; phase_margin = 36.9 deg"),
        ("1/(s^2 + 1)", "3", "gain_margin = 0 dB; phase_margin = 0 deg"),
    ],
)
def test_the_margins_are_those_worked_by_hand(plant, controller, answer):
    assert verdict(posed(plant, controller), "margins", answer).status == "correct"


def test_a_conditionally_stable_loop_has_a_margin_either_way():
    loop = RationalFunction.of([300, 600, 300], [1, 20, 100, 0, 0, 0])
    gains, _, _, at, *_ = control.stability_margins(control.tf(loop.top, loop.bottom), True)

    assert np.allclose(sorted(margins(loop).phase_crossovers), np.column_stack([at, gains]))
    parts = posed("(s + 1)^2/(s^3*(s + 10)^2)", "300")
    phase = math.degrees(margins(loop).phase)
    for gain, status in zip((*gains, 1.5), ("correct", "correct", "incorrect"), strict=True):
        assert verdict(parts, "margins", f"GM = {gain}; PM = {phase} deg").status == status


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("GM = -9.54 dB; PM = 25.4 deg", "loop-gain"),
        ("GM = 4.77 dB; PM = 25.4 deg", "ten-log"),
        ("GM = 3; PM = -154.6 deg", "loop-phase"),
        ("GM = 3; PM = -25.4 deg", "margin-sign"),
        ("GM = 30; PM = 76.7 deg", "no-controller"),
    ],
)
def test_a_typical_mistake_is_named(answer, mistake):
    found = verdict(posed(SERVO, "10"), "margins", answer)

    assert (found.status, found.mistake) == ("incorrect", mistake)


@pytest.mark.parametrize(
    ("source", "own"),
    [("io_equation", "y''' + 6y'' + 5y' = 10u"), ("closed_loop", "10K/(s^3+6s^2+5s+10K)")],
)
def test_margins_follow_from_the_students_own_answer(source, own):
    parts = posed(SERVO, "K", source, gains={"K": 10})
    found = graded(parts, **{source: own, "margins": "GM = 0.3; PM = -23.7 deg"})["margins"]

    assert (found.status, found.follow_through) == ("correct", True)


def test_a_gain_that_the_loop_lacks_is_refused():
    with pytest.raises(InputError, match="the loop has no gain 'P'"):
        posed(SERVO, "K", gains={"P": 2})


def test_no_mistake_passes_on_any_draw():
    given = {"a": "1 to 4", "K": "5 to 90"}

    assert validate(problem("1/(s*(s + a)*(s + 5))", "K", given=given), 6).faults == {}


def test_random_loops_have_the_margins_of_python_control():
    assert [fault for model in random_models(25) if (fault := disagreement(model))] == []


def test_a_root_locus_meets_the_angle_condition_in_short_strides():
    loop = RationalFunction.of([1], [1, 6, 5, 0])
    paths = branches(loop, 5)
    moved = paths[(abs(paths) < 15) & (abs(np.polyval(loop.bottom, paths)) > 1e-3)]

    assert np.allclose(paths[:, 0][np.argsort(paths[:, 0])], [-5, -1, 0], atol=1e-3)
    assert np.allclose(abs(np.angle(loop(moved))), math.pi, atol=1e-6)
    assert np.nanmax(abs(np.diff(np.where(abs(paths) < 10, paths, np.nan)))) < 0.15


def test_a_root_locus_leaves_out_a_pole_that_would_squash_the_others():
    figure = root_locus(RationalFunction.of([900], [1, 901, 900, 0]), "K", {1.0: "here"})

    assert "$-900$ is too far out" in figure.caption
