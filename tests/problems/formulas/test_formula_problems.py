import math

import pytest

from dashpot.documents.terminal import to_text
from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from tests.problems.authored import REBOUND, examples, keys, load

NUMBERS = {"L": "0.8", "theta_0": "60 deg", "e": "0.5"}
SPEED = math.sqrt(9.81 * 0.8)  # a fall from 60 degrees is a fall of L/2


@pytest.fixture
def rebound(tmp_path):
    return load(tmp_path, REBOUND).nominal(NUMBERS)


def rise(speed):
    return math.degrees(math.acos(1 - speed**2 / (2 * 9.81 * 0.8)))


def test_the_keys_are_the_formulas_in_their_units(rebound):
    speed, angle = (part.key.text.split() for part in rebound.parts)
    assert (float(speed[0]), speed[1]) == (pytest.approx(SPEED / 2), "m/s")
    assert (float(angle[0]), angle[1]) == (pytest.approx(math.degrees(math.acos(7 / 8))), "deg")


def test_the_key_runs_from_symbols_through_numbers_to_the_result(rebound):
    line = rebound.parts[0].steps()[-2].lines[0]
    assert line == r"v_2 &= e v_1 = (0.5)(2.8014\,\mathrm{m/s}) = 1.401\,\mathrm{m/s}"
    assert "The fall conserves energy." in to_text(rebound.parts[0].steps())
    assert "The fall conserves energy." not in to_text(rebound.parts[1].steps())


def test_a_mistake_that_is_carried_on_costs_once(rebound):
    speed = math.sqrt(0.5) * SPEED
    answers = {"v_2": f"{speed} m/s", "theta_1": f"{rise(speed)} deg"}
    verdicts = grade_problem(keys(rebound), answers, Policy())
    assert verdicts["v_2"].status == "incorrect"
    assert (verdicts["theta_1"].credit, verdicts["theta_1"].follow_through) == (1, True)


def test_a_mistake_is_named_in_a_later_part_too(rebound):
    answers = {"v_2": "", "theta_1": f"{rise(math.sqrt(0.5) * SPEED)} deg"}
    verdict = grade_problem(keys(rebound), answers, Policy())["theta_1"]
    assert "e compares speeds" in verdict.message


def test_a_step_can_be_asked_in_symbols(tmp_path):
    key = keys(load(tmp_path, examples("formulas.md")[1]).nominal({}))["h"]
    assert judge("(u sin(alpha))^2/(2 g)", key).status == "correct"
    assert judge("u^2/(2 g)", key).status == "incorrect"


def test_a_part_that_is_set_alone_works_the_steps_that_it_needs(rebound):
    alone, second = (rebound.parts[1].among(names) for names in (["theta_1"], ["v_2", "theta_1"]))
    assert "The fall conserves energy." in to_text(alone.steps())
    assert second.steps() == rebound.parts[1].steps()
