"""What a student reads off a plot, and how that gives the numbers of a standard form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import atan, atan2, exp, hypot, log, pi, sqrt

import numpy as np

from dashpot.drawing.plots import Mark
from dashpot.drawing.plots.bode import decades_around
from dashpot.dynamics.numeric.frequency import decibels, low_frequency_term
from dashpot.dynamics.numeric.identification import Feature, features_of
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.dynamics.numeric.step_values import is_standard, slowest
from dashpot.problems.asks.timed.plots import round_up

Read = Mapping[str, float]  # by LaTeX symbol: times start with t, and the output's values with y
FINAL = "y_\\infty"
VISIBLE = 0.02  # of the whole response: the least crest that can be located
MOST_PERIODS = 4
POINT = "({t}, {y})"


@dataclass(frozen=True)
class Method:
    """A way to read a plot. This general one compares some points of the curve with the model."""

    transfer: RationalFunction
    size: float  # of the step
    read: Read
    features: tuple[Feature, ...]
    marks: tuple[Mark, ...] = ()  # the points that are read, each with its label

    def worked(self, read: Read) -> np.ndarray:
        """The features, as these readings give them."""
        return np.array([*read.values()]) / self.size


class Lag(Method):
    """First order: the levels at the start and the end, and the time for 63% of the way."""

    def worked(self, read: Read) -> np.ndarray:
        start, final = read.get("y_0", 0.0), read.get(FINAL, 0.0)
        tau = read["t_1"] / log((start - final) / (read["y_1"] - final))
        return np.array([*(level / self.size for level in (final, start) if level), tau])


class Ringing(Method):
    """Second order: two turning points. With no zero, the first is the start."""

    def worked(self, read: Read) -> np.ndarray:
        final = read.get(FINAL, 0.0)
        decrement = log((final - read.get("y_0", 0.0)) / (read["y_1"] - final))
        ratio = decrement / hypot(pi, decrement)
        frequency = pi / (read["t_1"] - read.get("t_0", 0.0)) / sqrt(1 - ratio**2)
        return np.array(
            [*[final / self.size] * bool(final), frequency, 2 * ratio * frequency, ratio]
        )


class Corner(Method):
    """A Bode plot with one corner: the line before it, its frequency, and the gain there."""

    def worked(self, read: Read) -> np.ndarray:
        sign, power = low_frequency_term(self.transfer)
        gain, corner = read["M_0"] / self.marks[0].x ** power, read["\\omega_1"]
        if "M_1" not in read:
            return np.array([np.sign(sign) * gain, 1 / corner])
        ratio = gain * corner**power / (2 * read["M_1"])
        return np.array([np.sign(sign) * gain, corner, 2 * ratio * corner, ratio])


SECOND_ORDER = (["frequency"], ["decay"], ["damping"])


def step_end(transfer: RationalFunction) -> float:
    """A round time that shows the response settle, or swing a few times, or start to grow."""
    spans = [
        min(5 / abs(pole.real or 1e-99), MOST_PERIODS * 2 * pi / abs(pole.imag or 1e-99))
        for pole in transfer.poles
        if pole
    ]
    growths = [3 / pole.real for pole in transfer.poles if pole.real > 0]
    repeats = max(map(transfer.poles.count, filter(None, transfer.poles)), default=1)
    return round_up(min([max(spans, default=5.0) * sqrt(repeats), *growths]))


def step_methods(transfer: RationalFunction, size: float, count: int) -> Iterator[Method]:
    """The ways to find `count` constants from a step response, the simplest first."""
    step, settles = StepResponse(transfer), transfer.is_stable
    level = {FINAL: size * step.final} if settles and step.final else {}
    gain: list[Feature] = [["gain"]] * len(level)
    is_proper = len(transfer.top) <= len(transfer.bottom)

    def point(index: int, time: float) -> dict[str, float]:
        return {f"t_{index}": time, f"y_{index}": size * float(step.at(time))}

    def marks(*times: float) -> tuple[Mark, ...]:
        return tuple(Mark(time, size * float(step.at(time)), POINT) for time in times)

    if settles and is_proper and transfer.order == 1:
        jump, tau = {"y_0": size * transfer.top[0]} if transfer.top[1:] else {}, step.time_constant
        features = (*gain, *[["jump"]] * len(jump), ["time_constant"])
        yield Lag(
            transfer, size, level | jump | point(1, tau), features, marks(*[0] * len(jump), tau)
        )
    elif settles and is_proper and transfer.order == 2 and (pole := slowest(transfer)).imag:
        first, half = 0.0 if is_standard(transfer) else _first_turn(step, pole), pi / pole.imag
        if abs(step.at(first + half) - step.final) > VISIBLE * max(
            abs(step.final), abs(step.at(first))
        ):
            read = level | (point(0, first) if first else {}) | point(1, first + half)
            turns = marks(*filter(None, (first, first + half)))
            yield Ringing(transfer, size, read, (*gain, *SECOND_ORDER), turns)
    if level and transfer.order > 1 and not transfer.zeros:
        (tau,) = features_of(transfer, [["time_constant"]]).tolist()
        ideal = 1 - np.exp(-np.arange(1, 3))
        if (abs(step.at([tau, 2 * tau]) / step.final - ideal) < (0.002, 0.015)).all():
            read = level | {"t_1": tau, "y_1": float(ideal[0] * level[FINAL])}
            mark = Mark(tau, read["y_1"], POINT)
            yield Lag(transfer, size, read, (*gain, ["time_constant"]), (mark,))
    shares = np.geomspace(0.05, 0.5, max(4, count + 1))
    times = [float(f"{share * step_end(transfer):.2g}") for share in shares]
    read = level | {f"y({time:g})": size * float(step.at(time)) for time in times}
    features = (*gain, *(["step", time] for time in times))
    yield Method(transfer, size, read, features, tuple(Mark(x.x, x.y) for x in marks(*times)))


def _first_turn(step: StepResponse, pole: complex) -> float:
    """The first time after the step at which the slope of a second-order response is zero."""
    quarter = pi / (2 * pole.imag)
    cosine, sine = ((step.at(t) - step.final) * exp(-pole.real * t) for t in (0, quarter))
    angle = (atan2(sine, cosine) + atan(pole.real / pole.imag)) % pi
    return (angle if angle > 1e-6 else pi) / pole.imag


def bode_methods(transfer: RationalFunction, count: int) -> Iterator[Method]:
    """The ways to find `count` constants from a Bode plot, the simplest first."""
    corners = [abs(root) for root in (*transfer.poles, *transfer.zeros) if root]
    lags, (low, high) = [pole for pole in transfer.poles if pole], decades_around(corners)
    gain, power = low_frequency_term(transfer)

    def mark(frequency: float, ratio: float) -> Mark:
        level = decibels(ratio)
        return Mark(frequency, level, f"({frequency:.4g} rad/s, ${level:.2f}$ dB)")

    if len(lags) == len(corners) in (1, 2) and all(pole.real < 0 for pole in lags):
        corner, line = float(np.prod(corners) ** (1 / len(lags))), abs(gain) * low**power
        there = float(abs(transfer(1j * corner)))
        read = {"M_0": line, "\\omega_1": corner} | ({"M_1": there} if lags[1:] else {})
        features = (["gain"], *(SECOND_ORDER if lags[1:] else [["time_constant"]]))
        # The corner may be the answer itself, so it is left to be found where the lines meet.
        last = line * (high / low) ** power * (corner / high) ** len(lags)
        at_corner = replace(at := mark(corner, there), text=f"${at.y:.2f}$ dB" * bool(lags[1:]))
        yield Corner(transfer, 1.0, read, features, (mark(low, line), mark(high, last), at_corner))
    # An undamped gain is zero or infinite at its corner. A damped one shows its damping there.
    peaks = [abs(x) for x in (*transfer.poles, *transfer.zeros) if x.imag and x.real]
    near = (at * factor for at in corners for factor in (0.7, 1.4))
    spread = np.geomspace(low, high, max(2, count + 1 - len(set(corners))))
    chosen = {float(f"{at:.2g}") for at in (*spread, *near)} | {float(f"{x:.4g}") for x in peaks}
    points: list[Feature] = [["magnitude", at] for at in sorted(chosen)]
    gains = zip(points, features_of(transfer, points), strict=True)
    found = {at: float(ratio) for (_, at), ratio in gains if 0 < ratio < np.inf}
    read = {f"M({at:g})": ratio for at, ratio in found.items()}
    dots = tuple(Mark(at, decibels(ratio)) for at, ratio in found.items())
    yield Method(transfer, 1.0, read, tuple(["magnitude", at] for at in found), dots)
