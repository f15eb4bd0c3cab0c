"""`rhs` beyond linear mechanics: its verdicts, and its listings run for real."""

from functools import cache

import numpy as np
import pytest

from dashpot.errors import InputError
from dashpot.grader.judge import judge
from tests.problems.asks import timed_systems as systems
from tests.problems.asks.listings import files, run_in_octave, run_python
from tests.problems.asks.posing import graded

SINE = {"shape": "sine", "frequency": "10 kHz"}
CASES = {
    "slider": (systems.SLIDER, None, {"start": {"x": 0.21}}),
    "sliders": (systems.TWO_SLIDERS.replace("8 N", "12 N"), None, {}),
    "car": (systems.CAR, None, {}),
    "hanging": (systems.HANGING, None, {}),
    "draining": (systems.TANK, None, {"start": {"h": 4}}),
    "joined": (systems.JOINED_TANKS, None, {"start": {"h_1": 3}}),
    "cascade": (systems.CASCADE, None, {}),
    "stiff": (systems.STIFF_RLC, None, {}),
    "varistor": (systems.VARISTOR, None, {}),
    "square": (systems.RC, {"v_s": {"shape": "square", "frequency": "700 rad/s"}}, {}),
    "fast": (systems.RC.replace("2 uF", "10 nF"), {"v_s": SINE}, {}),
    "block": (systems.BLOCK, None, {}),
}


@cache
def posed(case):
    system, inputs, options = CASES[case]
    return systems.parts(system, ("rhs", "response"), inputs, read=["early", "final"], **options)


def assert_agrees(parts, times, states):
    key = parts["response"].key
    early = float(parts["response"].prompt[0].text.split("(at $t = ")[1].split("\\")[0])
    early /= 1000 ** ("{ms}" in parts["response"].prompt[0].text)
    early /= 1e6 ** (r"\mu" in parts["response"].prompt[0].text)
    early *= 60 ** ("{min}" in parts["response"].prompt[0].text)
    early *= 3600 ** ("{h}" in parts["response"].prompt[0].text)
    order = [name.replace("_", "") for name in parts["rhs"].key.details["states"]]
    for name, value in systems.in_si(key).items():
        stem, what = name.split("_")
        curve = states[order.index(stem)]
        found = np.interp(early if what == "early" else times[-1], times, curve)
        assert found == pytest.approx(value, abs=2e-3 * np.ptp(curve))


@pytest.mark.parametrize("case", CASES)
def test_the_python_listing_gives_the_keys_numbers_and_full_marks(case, monkeypatch):
    code = files(posed(case)["rhs"].steps())["simulate.py"]
    run = run_python(code, monkeypatch)
    assert_agrees(posed(case), run.t, run.y)
    assert judge(code, posed(case)["rhs"].key).status == "correct"


@pytest.mark.parametrize("case", CASES)
def test_the_matlab_listings_give_the_keys_numbers_in_octave(case, octave, tmp_path):
    times, *states = run_in_octave(files(posed(case)["rhs"].steps()), octave, tmp_path)
    assert_agrees(posed(case), times, states)


def test_only_a_stiff_system_gets_a_stiff_solver():
    assert "ode15s" in files(posed("stiff")["rhs"].prompt)["simulate.m"]
    assert "ode45" in files(posed("cascade")["rhs"].prompt)["simulate.m"]


STICKING = """
    F, push = 0.2*2*9.81, -200*y[0]
    if abs(y[1]) < 1e-3 and abs(push) <= F:
        return [0, 0]
    return [y[1], (push - F*np.sign(y[1] if abs(y[1]) >= 1e-3 else push))/2]"""
FLOWS = "a, b = 0.03*{}, 0.02*np.sqrt(y[1]); return [(0.04 - a)/2, a - b]"
RLC = "return [(10 - 1e5*y[0] {})/0.01, y[0]/1e-5]"
SQUARE = "return [((5 if t % {} < {} else -5) - y[0])/0.002]"


@pytest.mark.parametrize(
    ("case", "body", "status"),
    [
        ("slider", "return [y[1], -100*y[0] - 1.962*np.sign(y[1])]", "correct"),
        ("slider", "return [y[1], -100*y[0] - 1.96*y[1]/abs(y[1])]", "correct"),
        ("slider", "return [y[1], -100*y[0] - 1.962*np.tanh(100*y[1])]", "correct"),
        ("slider", STICKING, "correct"),
        ("slider", "return [y[1], -100*y[0] - 1.962]", "incorrect"),
        ("slider", "return [y[1], -100*y[0] - 1.962*y[1]]", "incorrect"),
        ("slider", "return [y[1], -100*y[0] - 0.981*np.sign(y[1])]", "incorrect"),
        ("car", "return [y[1], (250 - 0.4*y[1]**2*np.sign(y[1]))/1200]", "correct"),
        ("car", "return [y[1], (250 - 0.4*y[1]**2)/1200]", "incorrect"),
        ("cascade", FLOWS.format("np.sqrt(y[0] - y[1])"), "correct"),
        ("cascade", FLOWS.format("np.sign(y[0] - y[1])*abs(y[0] - y[1])**0.5"), "correct"),
        ("cascade", FLOWS.format("np.sqrt(y[0])"), "incorrect"),
        ("varistor", "return [250 - 25*y[1], 1e6*y[0] - 20*y[1]**3]", "correct"),
        ("varistor", "return [250 - 25*y[1], 1e6*y[0] - 20*abs(y[1])**3]", "incorrect"),
        ("varistor", "return [250 - 25*y[1], 1e6*y[0]]", "incorrect"),
        ("stiff", RLC.format("- y[1]"), "correct"),
        ("stiff", RLC.format(""), "incorrect"),
        ("square", SQUARE.format(0.00898, 0.00449), "correct"),
        ("square", SQUARE.format(0.018, 0.009), "incorrect"),
        ("fast", "return [(5*np.sin(2*np.pi*1e4*t) - y[0])/1e-5]", "correct"),
        ("fast", "return [(5*np.sin(1e4*t) - y[0])/1e-5]", "incorrect"),
        ("block", "return [(4 - (y[0] - 293.15)/0.5)/2000]", "correct"),
        ("block", "return [(4 - (y[0] - 293)/0.5)/2000]", "correct"),
        ("block", "return [(293.15 - y[0])/1000]", "incorrect"),
        ("block", "return [(-4 - (y[0] - 293.15)/0.5)/2000]", "incorrect"),
    ],
)
def test_a_function_is_judged_where_its_laws_hold(case, body, status):
    code = f"import numpy as np\ndef rhs(t, y, params):\n    {body.lstrip()}"
    assert judge(code, posed(case)["rhs"].key).status == status


def test_a_small_heater_is_missed_beside_a_law_that_is_not_linear():
    system = systems.BLOCK.replace('"0.5 K/W"', '"0.01 W/K^2"')
    system = system.replace('"air"] }', '"air"], law = "R*across*abs(across)" }')
    key = systems.parts(system, ("rhs",))["rhs"].key
    code = "def rhs(t, y, p):\n d = y[0] - 293.15\n return [({} - 0.01*d*abs(d))/2000]"
    assert [judge(code.format(q), key).status for q in (4, 0)] == ["correct", "incorrect"]


def test_a_function_follows_through_from_the_students_own_equations():
    parts = systems.parts(systems.FED_TANK, ("eom", "rhs"))
    code = "def rhs(t, y, p):\n return [(0.04 - 0.06*y[0]**0.5)/2]"
    assert graded(parts, eom="A h' = q - 3 c sqrt(h)", rhs=code)["rhs"].follow_through
    # These equations have no value at any positive level, so nothing can be said to match them.
    assert not graded(parts, eom="A h' = q - c sqrt(-h)", rhs=code)["rhs"].follow_through


def test_an_impulse_is_refused_with_its_cure():
    with pytest.raises(InputError, match="short"):
        systems.parts(systems.RC, ("rhs",), {"v_s": {"shape": "impulse"}})
