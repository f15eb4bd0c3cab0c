"""`bode`: its keys against textbooks and python-control, and answers as students type them."""

import tomllib
from functools import cache
from random import Random

import numpy as np
import pytest

from dashpot.drawing.plots.bode import bode_plot
from dashpot.dynamics.numeric.asymptotes import straight_lines
from dashpot.dynamics.numeric.frequency import gain_in_decibels, phase_in_degrees
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.judge import judge
from dashpot.problems.asks.bode.plots import empty_axes
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.problems.asks.posing import by_name, graded, verdict

BAND = "-500*s/((s + 100)*(s + 5000))"  # 0.001 s/((1 + s/100)(1 + s/5000)), inverted
DOUBLE, ALL_PASS = "100/(s + 10)^2", "(10 - s)/(10 + s)"
SPRING = """
title = "A spring"
ask = ["eom", "transfer_function", "bode"]
[system]
m = { mass = "2 kg", moves = "x" }
k = { spring = "200 N/m", ends = ["ground", "m"] }
b = { damper = "6 N*s/m", ends = ["ground", "m"] }
f = { force = "5 N", on = "m" }
"""


def plot(gain, corners, slopes):
    return f"gain = {gain}; corners = {corners}; slopes = {slopes}"


RIGHT = [
    (BAND, plot("-60 dB", "[100, 5000] rad/s", "[20, 0, -20] dB/decade")),
    (BAND, plot("0.001", "100, 5000", "20, 0, -20")),
    (BAND, plot("1 mV/V", "[5 krad/s, 100 rad/s]", "[20,0,-20] dB per decade")),
    (BAND, plot("20 log(0.001) = -60 dB (at 1 rad/s)", "(15.9, 796) Hz", "{6, 0, -6} dB/octave.")),
    (BAND, plot("-60.0dB", "[99,9; 5000] rad/sec", "[20; 0; -20] (dB/dec)")),
    (BAND, "gain=-60 corners=[100 5e3] slopes=[20 0 -20]"),
    (BAND, "Slopes: +20 dB/dec, 0, −20 dB/dec\nGain: -60 dB\nCorner frequencies: 100 and 5000"),
    (BAND, r"\text{gain} = -60\,\text{dB}; corners = 100, 5\times 10^3; slopes = 20, 0, -20"),
    (BAND, "K = 0.001\nso gain = -60 dB\ncorners = 1/0.01, 5000\nslopes = 20, 0, -20"),
    (DOUBLE, plot("0 dB", "[10] rad/s", "[0, -40]")),
    (DOUBLE, plot("1", "[10, 10]", "[0, -40]")),
    (DOUBLE, plot("0", "[10, 10]", "[0, -20, -40]")),
    (DOUBLE, plot("0 dB", "10 rad/s (double)", "[0, -40]")),
    (ALL_PASS, plot("0 dB", "none", "0")),
    (ALL_PASS, plot("0 dB", "[10]", "[0]")),
    (ALL_PASS, plot("0 dB", "[10]", "[0, 0]")),
    (ALL_PASS, plot("0 dB", "[10, 10]", "[0, 20, 0]")),
    ("5/s", "gain = 14.0 dB\ncorners = \nslopes = -20"),
    ("1/((s + 100)*(s + 101))", plot("-80.1 dB", "[100, 101]", "[0, -20, -40]")),
    ("1/((s + 100)*(s + 101))", plot("-80.1 dB", "[100.5]", "[0, -40]")),
]


@cache
def given(transfer):
    data = {"title": "A plot", "ask": ["bode"], "model": {"transfer_function": transfer}}
    return by_name(problem_from_data(data, "plot").nominal({}))


@pytest.mark.parametrize(
    ("transfer", "gain", "corners", "slopes"),
    [
        ("10*(s + 3)/(s*(s + 2)*(s^2 + s + 2))", 7.5, [2**0.5, 2, 3], [-20, -60, -80, -60]),
        ("1/(s^2 + 5*s + 4)", 1 / 4, [1, 4], [0, -20, -40]),
        ("s^2/(s^2 + 9)", 1 / 9, [3], [40, 0]),
        ("(s - 2)/(s^2*(s + 0.5)^3)", 16, [0.5, 2], [-40, -100, -80]),
        ("(s + 5)/(s^2 + 6*s + 25)", 1 / 5, [5], [0, -20]),
        ("-4/s^2", 4, [], [-40]),
    ],
)
def test_the_key_is_the_textbook_plot(transfer, gain, corners, slopes):
    part = given(transfer)["bode"]

    assert judge(plot(gain, corners, slopes), part.key).status == "correct"
    assert all(judge(each.answer, part.key).status == "incorrect" for each in part.key.mistakes)
    assert not untrusted_reason(part.key)
    figures = [block for block in (*part.steps(), *part.graph_paper) if hasattr(block, "pictures")]
    assert all(b"nan" not in figure.pictures[0].render("svg") for figure in figures)


def test_gain_phase_and_asymptotes_agree_with_python_control():
    import control

    random, omega = Random(1), np.geomspace(1e-4, 1e5, 2000)
    for _ in range(40):
        sides = [
            [random.choice([-3, 1, 2, 5, 8]) for _ in range(random.randint(1, 3))] for _ in "ab"
        ]
        sides[random.randrange(2)] += [0] * random.randrange(3)
        transfer, theirs = RationalFunction.of(*sides), control.tf(*sides)(1j * omega)
        gains, lines = 20 * np.log10(abs(theirs)), straight_lines(transfer)
        turns = (phase_in_degrees(transfer, omega) - np.degrees(np.unwrap(np.angle(theirs)))) / 360

        assert gain_in_decibels(transfer, omega) == pytest.approx(gains, abs=1e-8)
        assert turns == pytest.approx(round(turns[0]), abs=1e-8)
        assert lines.level(omega[[0, -1]]) == pytest.approx(gains[[0, -1]], abs=1e-3)


def test_an_undamped_pair_lags_half_a_turn_and_its_peak_stays_on_the_page():
    transfer = RationalFunction.of([1], [1, 0, 1])

    assert phase_in_degrees(transfer, [0.5, 2]) == pytest.approx([0, -180])
    assert 40 <= bode_plot(transfer).panels[0].y_axis.limits[1] <= 80


@pytest.mark.parametrize(("transfer", "answer"), RIGHT)
def test_the_same_line_is_right_however_it_is_listed(transfer, answer):
    found = verdict(given(transfer), "bode", answer)

    assert (found.status, found.credit) == ("correct", 1)
    assert verdict(given(transfer), "bode", found.read_as).status == "correct"


@pytest.mark.parametrize(
    ("transfer", "answer", "credit", "mistake"),
    [
        (BAND, plot("-30 dB", "100, 5000", "20, 0, -20"), 2 / 3, "ten-log"),
        (BAND, plot("54 dB", "100, 5000", "20, 0, -20"), 2 / 3, "not-bode-form"),
        (BAND, plot("-60 dB", "0.0002, 0.01", "20, 0, -20"), 2 / 3, "time-constants"),
        (BAND, plot("-60 dB", "[15.9, 796] rad/s", "20, 0, -20"), 2 / 3, "hertz"),
        (BAND, plot("-20 dB", "100, 5000", "0, -20, -40"), 5 / 9, "origin-missed"),
        (BAND, plot("-60 dB", "[100, 5000] s", "20, 0, -20"), 2 / 3, ""),
        (BAND, plot("-60 dB", "100, 5150", "20, 0, -20"), 5 / 6, ""),
        (BAND, plot("-60 dB", "100, 5000", "0, -20"), 3 / 4, ""),
        (BAND, plot("-60 dB", "100, 5000, 9000", "20, 0, -20, -40"), 29 / 36, ""),
        (BAND, "gain = -60 dB", 1 / 3, ""),
        (DOUBLE, plot("0 dB", "10", "0, -20"), 5 / 6, "counted-once"),
        (ALL_PASS, plot("0 dB", "10", "0, -40"), 1 / 2, "right-half-plane"),
        ("4/(s^2 + 5*s + 4)", plot("0 dB", "2", "0, -40"), 1 / 2, "real-poles-as-pair"),
    ],
)
def test_a_wrong_plot_earns_its_right_pieces(transfer, answer, credit, mistake):
    found = verdict(given(transfer), "bode", answer)

    assert (found.status, found.mistake) == ("incorrect", mistake)
    assert found.credit == pytest.approx(credit)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (plot("-60 dB or 60 dB", "100, 5000", "20, 0, -20"), "review"),
        (plot("-60 dB", "5000, 100", "20, -20, 0"), "review"),
        (plot("-60 dB", "100,5, 5000", "20, 0, -20"), "invalid"),
        (plot("0 dB; gain = -60 dB", "100, 5000", "20, 0, -20"), "invalid"),
        (plot("1e999", "1/0", "20"), "invalid"),
        (plot("-60 dB", "1, " * 900, "20"), "invalid"),
    ],
)
def test_a_doubtful_answer_is_not_called_right_or_wrong(answer, status):
    assert verdict(given(BAND), "bode", answer).status == status


@pytest.mark.parametrize(
    "earlier", [{"eom": "m x'' + b x' + 4 k x = f"}, {"transfer_function": "1/(m s^2 + b s + 4k)"}]
)
def test_the_plot_of_ones_own_model_is_right(earlier):
    parts = by_name(problem_from_data(tomllib.loads(SPRING), "spring").nominal({}))
    own = plot("1.25 mm/N", "20 rad/s", "0, -40")

    assert graded(parts, bode=own)["bode"].status == "incorrect"
    assert graded(parts, **earlier, bode=own)["bode"].credit == 1
    assert verdict(parts, "bode", plot("-46.0 dB", "10", "0, -40")).credit == 1


def test_no_listed_mistake_passes_in_any_draw():
    model = {"transfer_function": "c*(s - a)/((s + 1)*(s^2 + b*s + 16))"}
    data = {
        "title": "A plot",
        "ask": ["bode"],
        "model": model,
        "given": dict.fromkeys("abc", "1 to 10"),
    }

    assert not validate(problem_from_data(data, "plot"), 12).faults


def test_unlike_plots_get_the_same_empty_axes():
    transfers = [([1], [1, 1]), ([300], [1, 150]), ([2, 8], [1, 12, 20]), ([3], [1])]
    names = {empty_axes(straight_lines(RationalFunction.of(*each))).name for each in transfers}

    assert len(names) == 1
