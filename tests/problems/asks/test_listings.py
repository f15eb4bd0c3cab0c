"""The programs in a key, run for real against the key's own numbers."""

import pytest

from dashpot.problems.asks.framework.situation import Waveform
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from tests.mechanics import systems
from tests.problems.asks.listings import files, run_in_octave, run_python
from tests.problems.asks.posing import by_name, numbers, posed, some_values


def cart():
    return by_name(load_problem("cart-force").draw(Chance("listing"), {}))


def of(system, **options):
    values = some_values(system) | {"w": 1.7}
    return lambda: posed(system, values, "rhs", "response", symbols=("w",), until=8, **options)


CASES = {
    "cart": cart,
    "slope": of(systems.INCLINE, inputs={"f_a": Waveform("pulse", 20.0, (1.0, 3.0))}),
    "shaken": of(systems.BASE_MOTION, inputs={"u": Waveform("sine", 0.2, (1.0,), "w")}),
    "bumped": of(systems.BASE_MOTION),
    "junction": of(systems.MAXWELL, inputs={"f": Waveform("ramp", -2.0, (0.0, 2.0))}),
    "gears": of(systems.GEARS, start={"theta_1'": 3.0}),
}


def assert_peaks_agree(parts, times, states):
    order = [name.replace("_", "") for name in parts["rhs"].key.details["states"]]
    expected = numbers(parts["response"].key.text)
    peaks = [name for name in order if f"{name}_peak" in expected]
    finals = [name for name in order if f"{name}_final" in expected]
    prompt = parts["response"].prompt[0].text
    assert peaks or finals
    for name in finals:
        last = states[order.index(name)][-1]
        assert last == pytest.approx(expected[f"{name}_final"], rel=2e-3, abs=1e-4)
    for name in peaks:
        curve = states[order.index(name)]
        highest = (curve if "greatest positive" in prompt else abs(curve)).argmax()
        assert curve[highest] == pytest.approx(expected[f"{name}_peak"], rel=2e-3)
        when = expected.get(f"{name}_peak_time", times[highest])
        assert times[highest] == pytest.approx(when, rel=0.01)


@pytest.mark.parametrize("case", CASES)
def test_the_matlab_listings_give_the_keys_numbers_in_octave(case, octave, tmp_path):
    parts = CASES[case]()
    times, *states = run_in_octave(files(parts["rhs"].steps()), octave, tmp_path)
    assert_peaks_agree(parts, times, states)


@pytest.mark.parametrize("case", CASES)
def test_the_python_listing_gives_the_keys_numbers(case, monkeypatch):
    parts = CASES[case]()
    run = run_python(files(parts["rhs"].steps())["simulate.py"], monkeypatch)
    assert_peaks_agree(parts, run.t, run.y)


def test_the_skeleton_runs_as_it_stands_and_gives_nothing_away(monkeypatch):
    skeletons = files(cart()["rhs"].prompt)
    assert not run_python(skeletons["simulate.py"], monkeypatch).y.any()
    assert not any(sign in skeletons["rhs.m"] for sign in "*/+")


def test_the_function_runs_for_as_long_as_its_sections_response():
    assert "[0 20]" in files(cart()["rhs"].prompt)["simulate.m"]
