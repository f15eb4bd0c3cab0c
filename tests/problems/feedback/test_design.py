import math
import re
from functools import cache

import pytest

from benchmarks.oracles.designs import AGREES, SKIPPED, outcome
from benchmarks.oracles.random_models import random_models
from dashpot.errors import InputError
from dashpot.grader import check
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.notation.browser import script
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampler import UNKIND
from dashpot.problems.validation import validate
from tests.commands import assignment_file, dashpot, keys_of, results_of, roster_file
from tests.grader.two_readers import disagreements, random_answers
from tests.problems.asks.posing import by_name, graded, numbers, verdict

# Under a gain K, omega_n is sqrt(K), zeta is 2/sqrt(K), and the error for a ramp is 4/K.
SERVO = "1/(s*(s + 4))"
BOTH = ("zeta >= 0.5", "steady_error <= 0.4")  # so K is from 10 to 16


def problem(spec, plant=SERVO, controller="K", before=(), given=None, **options):
    options = {"spec": list(spec), "reference": "ramp"} | options
    data = {"title": "A loop", "ask": [*before, "design"], "parts": {"design": options}}
    data |= {"model": {"transfer_function": plant}, "loop": {"controller": controller}}
    return problem_from_data(data | {"given": given or {}}, "loop")


@cache
def posed(*arguments, **options):
    parts = by_name(problem(*arguments, **options).nominal({}))
    assert parts["design"].steps()
    assert verdict(parts, "design", parts["design"].key.text).status == "correct"
    assert untrusted_reason(parts["design"].key) == ""
    return parts


@pytest.mark.parametrize(
    ("requirement", "limit", "is_upper"),
    [
        (f"overshoot <= {100 * math.exp(-math.pi / math.sqrt(3)):.4f}%", 16, True),
        ("overshoot = 0", 4, True),
        ("steady_error < 25%", 16, False),
        (f"peak_time <= {1000 * math.pi / 4:.3f} ms", 20, False),
        ("time_constant <= 1 s", 3, False),
        ("phase_margin >= 45 deg", 16 * math.sqrt(2), True),
        ("0.4 <= zeta", 25, True),
        ("omega_n > 3 rad/s", 9, False),
    ],
)
def test_a_requirement_bounds_the_gain_where_the_formulas_say(requirement, limit, is_upper):
    parts, outwards = posed((requirement,)), 1 if is_upper else -1
    found = [verdict(parts, "design", f"K = {limit * (1 + outwards * x)}") for x in (0.005, 0.03)]

    assert [each.status for each in found] == ["correct", "incorrect"]
    assert f"{limit:.4g}" in parts["design"].answer[0].lines[0]


def test_a_gain_margin_is_a_share_of_rouths_limit():
    parts = posed(("gain_margin >= 20 dB",), "1/(s*(s + 1)*(s + 5))")
    found = [verdict(parts, "design", gain) for gain in ("3", "3.1", "31")]

    assert [each.mistake for each in found] == ["", "unmet:gain_margin", "unstable-design"]


def test_either_reading_of_a_settling_time_will_do():
    # For the pole at -(1 + K), the exact time is ln(50)/(1 + K) and the textbook's is 4/(1 + K).
    at_most = posed(("settling_time <= 0.1 s",), "1/(s + 1)")
    at_least = posed(("settling_time >= 0.1 s",), "1/(s + 1)")

    assert verdict(at_most, "design", "K = 38.2").status == "correct"
    assert verdict(at_least, "design", "K = 39").status == "correct"
    assert verdict(at_most, "design", "K = 37").status == "incorrect"


RIGHT = (
    *("12", "K = 10", "k = 16 V/rad", "K = 22 dB", "10 <= K <= 16", "K in [11, 15]"),
    *("K = 10 to 16", "between 10 and 16", "10 < K < 16, so I take K = 12", "K = 12; zeta = 0.58"),
    "The error needs K >= 10 and the damping needs K <= 16",
)
WORTHLESS = ("K = 0", "K = -12", "K = 1", "K = 1e300", "K = 1e-300", "K > 0", "16 < K < 10")


@pytest.mark.parametrize("answer", RIGHT)
def test_any_value_or_range_that_meets_the_specification_is_right(answer):
    assert verdict(posed(BOTH), "design", answer).status == "correct"


@pytest.mark.parametrize("answer", WORTHLESS)
def test_a_wild_guess_earns_nothing(answer):
    found = verdict(posed(BOTH), "design", answer)

    assert (found.status, found.credit) == ("incorrect", 0)


def test_a_near_miss_is_told_what_it_achieves_but_the_hint_has_no_number():
    near, far = (verdict(posed(BOTH), "design", gain) for gain in ("K = 8", "K = 6"))

    assert near.message == "Your loop's steady error is 0.5, but it must be at most 0.4."
    assert near.hint == "The steady error does not meet its requirement."
    assert 0 < far.credit < near.credit < 0.6


def test_two_values_for_one_gain_earn_no_marks_unseen():
    assert verdict(posed(BOTH), "design", "K = 30 or K = 12").status == "review"


def test_two_gains_place_the_poles():
    # s^2 + (4 + K_d) s + K_p must be s^2 + 12 s + 100.
    parts = posed(("zeta = 0.6", "omega_n = 10"), SERVO, "K_p + K_d*s")

    assert numbers(parts["design"].key.text) == {"K_p": 100, "K_d": 8}
    assert verdict(parts, "design", "Kp = 100, Kd = 8").status == "correct"
    assert verdict(parts, "design", "Kp = 100, Kd = 12").mistake == "unmet:zeta"
    assert verdict(parts, "design", "Kp = 100").credit == 0


def test_a_zero_may_cancel_a_slow_pole_in_rounded_numbers_but_not_an_unstable_one():
    slow = posed(("time_constant <= 0.5 s",), "1/(3*s + 1)", "K*(s + z)/s")
    unstable = posed(("time_constant <= 0.5 s",), "1/(s - 1)", "K*(s + z - 2)/s")

    assert verdict(slow, "design", "K = 9; z = 0.333").status == "correct"
    assert verdict(unstable, "design", "K = 9; z = 1").mistake == "unstable-design"


@pytest.mark.parametrize(
    ("source", "own", "status"),
    [
        ("io_equation", "y'' + 4y' = 4u", "correct"),
        ("closed_loop", "4K/(s^2 + 4s + 4K)", "correct"),
        ("closed_loop", "12/(s^2 + 4s + 12)", "incorrect"),  # which any gain would satisfy
    ],
)
def test_a_design_is_measured_on_the_students_own_answer(source, own, status):
    parts = posed(BOTH, SERVO, "K", (source,))

    assert graded(parts, **{source: own, "design": "K = 3"})["design"].status == status


def test_a_draw_that_no_gain_suits_is_drawn_again():
    # A gain exists only if a/e is at most a^2.
    given = {"a": "1 to 6", "e": "0.2 to 0.4 by 0.1"}
    ranged = problem(("zeta >= 0.5", "steady_error <= e"), "1/(s*(s + a))", given=given)
    drawn = [ranged.draw(Chance(str(seed)), {}).parameters for seed in range(4)]

    assert all(each["a"] * each["e"] > 0.95 for each in drawn)
    assert validate(ranged, 2).faults == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"spec": ["zeta >= 0.5", "steady_error <= 0.1"]}, "meets all the requirements at once"),
        ({"spec": ["steady_error = 0"]}, "its steady error is as required"),
        ({"spec": []}, "from 1 to 8 requirements"),
        ({"spec": ["overshot <= 5%"]}, "there is no measure 'overshot'"),
        ({"spec": ["overshoot"]}, "is not a requirement"),
        ({"spec": ["rise_time < 2 kg"]}, "kg is no unit of rise_time"),
        ({"spec": ["rise_time < T"]}, "is no limit for rise_time"),
        ({"spec": ["rise_time < -1"]}, "is negative"),
        ({"spec": BOTH, "find": ["P"]}, "'P' is not in the controller or the sensor"),
        ({"spec": BOTH, "find": ["K"], "controller": "K + D*s"}, "D has no value"),
    ],
)
def test_a_senseless_design_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        problem(**options).nominal({})


def test_random_specifications_are_solved_as_python_control_measures_them():
    outcomes = [outcome(model) for model in random_models(6)]

    assert AGREES in outcomes
    assert all(each.startswith((AGREES, SKIPPED)) for each in outcomes)


def test_a_key_without_a_specification_accepts_what_it_says():
    found = [check(x, "4 <= K <= 6", "design", "K").status for x in ("K = 5", "K = 7")]

    assert found == ["correct", "incorrect"]


def test_the_sheet_reads_a_design_as_the_grader_does(browser):
    one, two = (posed(BOTH, SERVO, each)["design"].key for each in ("K", "K + D*s"))
    cases = [(each, key) for each in (*RIGHT, *WORTHLESS, "K = 2, D = 3") for key in (one, two)]
    page = browser.new_page()
    page.add_script_tag(content=script())

    assert disagreements(page, [*cases, *random_answers(cases, 300, seed=1)]) == []


def test_an_instructor_can_accept_a_design_or_overrule_the_specification(tmp_path):
    (tmp_path / "loop.toml").write_text(
        f'title = "A loop"\nask = ["design"]\nmodel = {{ transfer_function = "{SERVO}" }}\n'
        f'loop = {{ controller = "K" }}\n[parts.design]\nreference = "ramp"\nspec = {list(BOTH)}\n'
    )
    run, answers, gains = tmp_path / "run", tmp_path / "answers", {"1": 11, "2": 40, "3": 90}
    roster = roster_file(tmp_path, *(f"{id},Student {id}" for id in gains))
    options = ("--roster", roster, "-o", run, "--engine", "none", "--no-keys", "--jobs", 1)
    dashpot("generate", assignment_file(tmp_path, "loop.toml"), *options)
    label = keys_of(run)["1"][0]["parts"][0]["label"]
    answers.mkdir()
    for id, gain in gains.items():
        sheet = dashpot("key", run, "--student", id)
        (answers / f"{id}.txt").write_text(re.sub(r"K = \d+", f"K = {gain}", sheet))

    def right(*amendment):
        if amendment:
            dashpot("amend", run, label, *amendment)
        dashpot("grade", run, answers, "--no-feedback", "--jobs", 1)
        parts = {id: each["parts"][0] for id, each in results_of(run).items()}
        return [id for id, part in parts.items() if part["score"] == part["points"]]

    assert right() == ["1"]
    assert right("--accept", "K = 40") == ["1", "2"]
    assert right("--key", "K = 15") == ["1", "2"]
    assert right("--key", "80 <= K <= 100") == ["2", "3"]


def test_a_problem_with_a_design_is_not_drawn_again_for_simple_poles():
    given = {"a": "4.001 to 4.999"}
    sampler = problem(BOTH[:1], "1/(s*(s + a))", before=["solution"], given=given).sampler

    assert UNKIND not in sampler.unfair({"a": 4.123})
