"""Step responses and their measures, against closed forms and python-control."""

from math import exp, inf, log, pi, sqrt

import control
import numpy as np
import pytest
from pytest import approx

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.step import StepResponse


def response(top, bottom):
    return StepResponse(RationalFunction.of(top, bottom))


def test_a_first_order_lag_has_the_textbook_times():
    step = response([-6], [4, 2])
    assert (step.final, step.time_constant, step.overshoot, step.peak) == (-3, 2, 0, (inf, -3))
    assert (step.rise_time, step.settling_time) == approx((2 * log(9), 2 * log(50)))


@pytest.mark.parametrize("zeta", [1e-6, 1e-3, 0.05, 0.5, 0.95])
def test_a_second_order_system_peaks_after_half_a_damped_period(zeta):
    step, root = response([50], [1, 10 * zeta, 25]), sqrt(1 - zeta**2)
    assert step.overshoot == approx(exp(-pi * zeta / root))
    assert step.peak_time == approx(pi / (5 * root))
    envelope = log(50 / root) / (5 * zeta)
    assert envelope - pi / (5 * root) < step.settling_time <= envelope


@pytest.mark.parametrize("pole", [2, sqrt(2), 1e4 / 7.0001])
@pytest.mark.parametrize("times", [2, 3, 4, 6])
def test_a_repeated_pole_gives_powers_of_t_even_if_rounding_splits_it(pole, times):
    step, t = response([pole**times], np.poly([-pole] * times)), np.linspace(0, 12, 25)
    series = sum(t**k / np.prod(range(1, k + 1)) for k in range(times))
    assert step.at(t / pole) == approx(1 - series * np.exp(-t), abs=1e-4)
    assert step.overshoot == 0


def test_a_pole_seven_decades_faster_changes_nothing():
    step = response([1e7], np.polymul([1, 1, 1], [1, 1e7]))
    assert (step.overshoot, step.peak_time) == approx((exp(-pi / sqrt(3)), 2 * pi / sqrt(3)))


def test_fast_ringing_is_measured_beside_a_slow_pole():
    ringing = RationalFunction.of([1e10], [1, 0.2, 1e10]) * RationalFunction.of([0.1])
    step = StepResponse(ringing + RationalFunction.of([0.9], [1, 1]))
    crest = log(90) / 0.9  # of the envelope 0.1 e^(-t/10) - 0.9 e^(-t)
    assert step.overshoot == approx(0.1 * exp(-crest / 10) - 0.9 * exp(-crest), rel=1e-4)
    assert step.settling_time == approx(10 * log(5), rel=1e-4)


def test_a_direct_path_may_peak_at_once():
    step = response([3, 1], [1, 1])
    assert (step.overshoot, step.peak_time, step.rise_time) == approx((2, 0, 0))


def test_a_response_that_returns_to_zero_settles_within_a_band_of_its_peak():
    step = response([-1, 0], [1, 2, 1])  # -t e^(-t)
    assert step.peak == approx((1, -exp(-1)))
    assert step.settling_time * exp(-step.settling_time) == approx(0.02 * exp(-1))


def test_a_response_that_does_not_settle_has_values_but_no_measures():
    step = response([1], [1, 1, 0])
    assert step.at(2.0) == approx(1 + exp(-2))
    for measure in ("final", "overshoot", "rise_time", "settling_time", "time_constant"):
        with pytest.raises(ValueError, match="step response"):
            getattr(step, measure)


@pytest.mark.parametrize("seed", range(25))
def test_the_measures_agree_with_python_control(seed):
    rng = np.random.default_rng(seed)
    pairs = [complex(-rng.uniform(0.4, 2), rng.uniform(0.5, 4)) for _ in range(rng.integers(3))]
    poles = [*pairs, *np.conj(pairs), *-rng.integers(1, 4, rng.integers(not pairs, 4))]
    zeros = rng.uniform(-5, 5, rng.integers(len(poles) + 1))
    top, bottom = rng.choice([-2, 3]) * np.atleast_1d(np.poly(zeros)), np.poly(poles).real
    step, times = response(top, bottom), np.linspace(0, 30, 4001)
    curve = np.array(control.step_response(control.tf(top, bottom), times).outputs)
    info = control.step_info(curve, times, final_output=top[-1] / bottom[-1])
    assert step.at(times) == approx(curve, abs=1e-7 * abs(curve).max())
    assert 100 * step.overshoot == approx(info["Overshoot"], rel=2e-3, abs=1e-3)
    assert step.rise_time == approx(info["RiseTime"], abs=0.008)
    assert step.settling_time == approx(info["SettlingTime"], abs=0.008)
