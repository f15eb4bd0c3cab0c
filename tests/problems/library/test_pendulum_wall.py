import math
from itertools import product

import pytest
from scipy.integrate import solve_ivp

from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.loading import load_problem
from tests.notation.quantities import parse_quantity
from tests.problems.authored import draws, keys
from tests.reference import REFERENCE

TEXTBOOK = REFERENCE["pendulum-wall"]


def numbers(variant):
    return {name: parse_quantity(key.text).si for name, key in keys(variant).items()}


def simulated(values, exact, cycles):
    """Peaks as (time, angle), and the first impact's rate, by integrating from event to event."""

    def motion(_, state):
        angle = math.sin(state[0]) if exact else state[0]
        return state[1], -values.get("g", 9.81) / values.get("L", 1) * angle

    def until(gap, time, state):
        gap.terminal, gap.direction = True, -1
        run = solve_ivp(motion, (time, time + 9), state, events=gap, rtol=1e-10, atol=1e-12)
        return run.t_events[0][0], run.y_events[0][0]

    wall = values.get("beta", 0)
    peaks, rates = [(0, values["theta_0"])], []
    for _ in range(cycles):
        time, state = until(lambda _, y: y[0] - wall, peaks[-1][0], (peaks[-1][1], 0))
        rates.append(-state[1])
        start = (wall, values["e"] * rates[-1])
        time, state = until(lambda _, y: y[1], time + values.get("t_c", 0), start)
        peaks.append((time, state[0]))
    return peaks, rates[0]


def test_the_textbook_instance_has_the_reference_answers():
    variant = load_problem("pendulum-wall", {"force": True}).nominal({})
    assert variant.parameters == pytest.approx(TEXTBOOK["parameters"])
    for name, key in keys(variant).items():
        assert key.text == TEXTBOOK["answers"][f"{name}_value"]["key"]


@pytest.mark.parametrize("row", TEXTBOOK["samples"]["exact_events"]["rows"])
def test_the_exact_model_has_the_reference_events(row):
    release, _, t_peak_1, peak_1, _, t_peak_2, peak_2 = row
    problem = load_problem("pendulum-wall", {"model": "exact"})
    found = numbers(problem.nominal({"theta_0": f"{release} deg"}))
    assert [found[name] for name in ("t_peak_1", "peak_1", "t_peak_2", "peak_2")] == pytest.approx(
        [t_peak_1, math.radians(peak_1), t_peak_2, math.radians(peak_2)]
    )


OPTIONS = list(product(("small", "exact"), (False, True, "-3 to -2 deg"), (2, 5)))


@pytest.mark.parametrize(("model", "wall", "peak"), OPTIONS)
def test_every_option_agrees_with_a_simulation(model, wall, peak):
    problem = load_problem("pendulum-wall", {"model": model, "wall": wall, "peak": peak})
    for variant in draws(problem, 2):
        found = numbers(variant)
        peaks, rate = simulated(variant.parameters, model == "exact", peak)
        assert found["impact_rate"] == pytest.approx(rate)
        for n in (1, peak):
            assert (found[f"t_peak_{n}"], found[f"peak_{n}"]) == pytest.approx(peaks[n])


@pytest.mark.parametrize(("model", "wall", "peak"), OPTIONS)
def test_the_restitution_found_from_two_peaks_gives_those_peaks(model, wall, peak):
    options = {"model": model, "wall": wall, "peak": peak, "inverse": True}
    (variant,) = draws(load_problem("pendulum-wall", options), 1)
    found, given = numbers(variant), variant.parameters
    values = {**given, "e": found["restitution"], "theta_0": found["release"]}
    angles = [angle for _, angle in simulated(values, model == "exact", peak + 1)[0]]
    expected = [given["theta_1"], given[f"theta_{peak}"], found["next_peak"]]
    assert [angles[1], angles[peak], angles[-1]] == pytest.approx(expected, rel=1e-5)


def test_every_listed_mistake_is_told_from_the_key_and_is_recognised():
    names = Vocabulary(TEXTBOOK["symbols"])
    for variant in draws(load_problem("pendulum-wall", {"force": True}), 25):
        for id, mistake in TEXTBOOK["mistakes"].items():
            part, wrong = mistake["part"], parse_expression(mistake["key"], names)
            value = evaluate(wrong, variant.parameters)
            assert abs(value / numbers(variant)[part] - 1) > 0.02
            unit = mistake["value"].split()[1].replace("deg", "rad")
            answers = dict.fromkeys(keys(variant), "") | {part: f"{value:.6g} {unit}"}
            verdict = grade_problem(keys(variant), answers, Policy())[part]
            assert verdict.status == "incorrect"
            assert id in verdict.mistake.split(" or ")


@pytest.mark.parametrize("model", ["small", "exact"])
def test_a_varied_wall_stands_on_either_side_and_agrees_with_a_simulation(model):
    variants = draws(load_problem("pendulum-wall", {"vary": True, "model": model}), 6)
    assert {variant.parameters["beta"] > 0 for variant in variants} == {True, False}
    for variant in variants:
        time, angle = simulated(variant.parameters, model == "exact", 2)[0][2]
        found = numbers(variant)
        assert (found["t_peak_2"], found["peak_2"]) == pytest.approx((time, angle), rel=1e-5)
