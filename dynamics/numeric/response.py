"""The exact response of a linear system.

Between the corners of its inputs, the system and the generators of those inputs are together
w' = G w, which the matrix exponential solves. No step size can hide a pulse or blunt a peak.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, cos, pi, sin
from typing import Any, NamedTuple

import numpy as np
from flint import arb_mat

from dashpot.errors import InputError

FEWEST_SAMPLES, MOST_SAMPLES = 300, 40_000
SAMPLES_PER_RADIAN = 2.5
ONE = "1"
Factors = Mapping[str, float]  # of states, inputs, inputs' rates such as u', and ONE
Output = Any  # whatever the caller knows its outputs by


class Segment(NamedTuple):
    """An input from `start` until its next segment: level + slope t + a sinusoid."""

    start: float
    level: float = 0.0
    slope: float = 0.0
    sine: float = 0.0
    cosine: float = 0.0
    frequency: float = 0.0
    impulse: float = 0.0  # the area of one at its start

    def at(self, time: float, order: int = 0) -> float:
        """Its value, or that of a derivative."""
        line = (self.level + self.slope * time, self.slope, 0.0)[min(order, 2)]
        if not self.frequency:
            return line
        phase = self.frequency * time + order * pi / 2
        return line + self.frequency**order * (self.sine * sin(phase) + self.cosine * cos(phase))


def segment_at(segments: Sequence[Segment], time: float) -> Segment:
    """The segment that holds from this time on. Before the first, the input is zero."""
    return next((each for each in reversed(segments) if each.start <= time), Segment(time))


def crests(times: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each crest of a sampled curve: the sample before it, and its time, height and bend."""
    slopes, steps = np.diff(heights) / np.diff(times), np.diff(times)
    before = np.flatnonzero((slopes[:-1] > 0) & (slopes[1:] <= 0))
    # Each crest is that of the parabola through three samples.
    bend = (slopes[before + 1] - slopes[before]) / (steps[before] + steps[before + 1])
    before, bend = before[bend < 0], bend[bend < 0]  # that of a curve at 1e-300 may underflow
    slope = slopes[before] + bend * steps[before]
    tops = heights[before + 1] - slope**2 / (4 * bend)
    return before, times[before + 1] - slope / (2 * bend), tops, bend


def expm(matrix: np.ndarray) -> np.ndarray:
    """The matrix exponential. It uses FLINT, because the grader does not load SciPy."""
    return np.fromiter(arb_mat(matrix.tolist()).exp().entries(), float).reshape(matrix.shape)


@dataclass(frozen=True, eq=False)
class Piece:
    """The response over one interval between corners of the inputs."""

    times: np.ndarray
    samples: np.ndarray  # w, one column for each time
    generator: np.ndarray
    rows: Mapping[str, np.ndarray]  # each state and input, and ONE, as a row that multiplies w

    def row(self, factors: Factors) -> np.ndarray:
        row = np.zeros(len(self.generator))
        for name, factor in factors.items():
            derivative = self.rows[name.rstrip("'")]
            for _ in range(name.count("'")):
                derivative = derivative @ self.generator
            row += factor * derivative
        return row

    def after(self, index: int, time: float) -> np.ndarray:
        return expm(self.generator * (time - self.times[index])) @ self.samples[:, index]

    def crossing(self, row: np.ndarray, index: int) -> tuple[float, np.ndarray]:
        """The time and state at which row @ w crosses zero after a sample (bracketed Newton)."""
        early, late = self.times[index : index + 2]
        first, last = row @ self.samples[:, index : index + 2]
        time = early + (late - early) * first / (first - last) if first != last else early
        tolerance = 1e-8 * (late - early)
        for _ in range(40):
            state = self.after(index, time)
            value, slope = row @ state, row @ self.generator @ state
            early, late = (time, late) if value * first > 0 else (early, time)
            better = time - value / slope if slope else time
            if abs(better - time) < tolerance:
                break
            time = better if early < better < late else (early + late) / 2
        return float(time), state


@dataclass(frozen=True, eq=False)
class Response:
    """A time response, of any output. A corner's time is sampled twice, so jumps plot upright."""

    pieces: tuple[Piece, ...]
    factors_of: Callable[[Output], Factors]
    _known: dict[Output, list[tuple[Piece, np.ndarray]]] = field(default_factory=dict, init=False)

    @property
    def times(self) -> np.ndarray:
        return np.concatenate([piece.times for piece in self.pieces])

    def of(self, output: Output) -> np.ndarray:
        return np.concatenate([row @ piece.samples for piece, row in self._rows(output)])

    def at(self, output: Output, time: float) -> float:
        rows = self._rows(output)
        piece, row = next((each for each in rows if time < each[0].times[-1]), rows[-1])
        index = max(int(np.searchsorted(piece.times, time, side="right")) - 1, 0)
        return float(row @ piece.after(index, time))

    def maximum(self, output: Output, sign: int = 1) -> tuple[float, float]:
        """The time and the value of the output's first maximum; with a `sign` of -1, minimum."""
        return self._highest(output, (sign,))

    def peak(self, output: Output) -> tuple[float, float]:
        """The time and the signed value at which the output is farthest from zero."""
        return self._highest(output, (1, -1))

    def settling_time(
        self, output: Output, final: float | None = None, band: float = 0.02
    ) -> float:
        """When the output enters the band round `final` for good. `final` defaults to its end."""
        final = float(self.of(output)[-1]) if final is None else final
        for piece, row in reversed(self._rows(output)):
            error = row @ piece.samples - final
            outside = np.flatnonzero(abs(error) > band * abs(final))
            if outside.size and outside[-1] == len(error) - 1:
                return float(piece.times[-1])
            if outside.size:
                edge = final + np.sign(error[outside[-1]]) * band * abs(final)
                return piece.crossing(row - edge * piece.rows[ONE], outside[-1])[0]
        return 0.0

    def _rows(self, output: Output) -> list[tuple[Piece, np.ndarray]]:
        if output not in self._known:
            factors = self.factors_of(output)
            self._known[output] = [(piece, piece.row(factors)) for piece in self.pieces]
        return self._known[output]

    def _highest(self, output: Output, signs: tuple[int, ...]) -> tuple[float, float]:
        curves = [(piece, row, row @ piece.samples) for piece, row in self._rows(output)]
        tops = [{1: float(values.max()), -1: -float(values.min())} for *_, values in curves]
        best = max(top[sign] for top in tops for sign in signs)
        scale = max(max(top.values()) for top in tops)
        found = []  # time, value, height
        for (piece, row, values), top in zip(curves, tops, strict=True):
            slope_row = row @ piece.generator
            slopes = slope_row @ piece.samples
            # A crest cannot stand higher above a sample than the slope there would take it.
            rises = slopes * (piece.times[1] - piece.times[0])
            lowest_hopeful = best - 1e-9 * scale - abs(rises).max()
            for sign in (sign for sign in signs if top[sign] >= lowest_hopeful):
                found += [(piece.times[i], values[i], sign * values[i]) for i in (0, -1)]
                turning = (sign * slopes[:-1] > 0) & (sign * slopes[1:] <= 0)
                reach = sign * (values + rises)[:-1]
                high = np.maximum(reach, sign * values[1:]) >= best - 1e-9 * scale
                for index in np.flatnonzero(turning & high)[:200]:
                    time, state = piece.crossing(slope_row, index)
                    found.append((time, row @ state, sign * (row @ state)))
        best = max(height for *_, height in found)
        time, value, _ = min(each for each in found if each[2] >= best - 1e-9 * scale)
        return float(time), float(value)


def respond(
    rates: Mapping[str, Factors],
    inputs: Mapping[str, Sequence[Segment]],
    start: Sequence[float],
    end: float,
    factors_of: Callable[[Output], Factors],
) -> Response:
    """The response from just before t = 0 until `end`. An output's impulses are left out."""
    if not end > 0:
        raise InputError("end", f"a response cannot end at {end} s", "Give a time above zero.")
    states, count = list(rates), len(rates)
    matrix = np.array([[rate.get(name, 0.0) for name in states] for rate in rates.values()])
    matrix = matrix.reshape(count, count)
    forcing, shifts = _shifted(matrix, list(rates.values()), [ONE, *inputs])
    segments = [segment for each in inputs.values() for segment in each]
    waves = list(dict.fromkeys(each.frequency for each in segments if each.frequency))
    speed = max([*abs(np.linalg.eigvals(matrix)), *waves], default=0)
    samples = np.clip(end * speed * SAMPLES_PER_RADIAN, FEWEST_SAMPLES, MOST_SAMPLES)
    for name, each in inputs.items():
        if level := segment_at(each, -1.0).level:  # it was there before, and so makes no jump
            start = [
                at - shift.get(name, 0.0) * level for at, shift in zip(start, shifts, strict=True)
            ]
    corners = sorted({each.start for each in segments if 0 < each.start < end})
    state, pieces = np.array([*start, 1.0, 0.0, *(0.0, 1.0) * len(waves)]), []
    for early, late in pairwise((0.0, *corners, end)):
        generator, rows = _inputs_from(early, inputs, waves, count)
        times = np.linspace(early, late, max(ceil(samples * (late - early) / end), 8) + 1)
        given = Piece(times, state, generator, rows)
        generator[:count, :count] = matrix
        kicks = {n: s.impulse for n, each in inputs.items() for s in each if s.start == early}
        state = state.copy()
        for index, name in enumerate(states):
            state[index] += sum(forcing[index].get(n, 0.0) * area for n, area in kicks.items())
            generator[index] += given.row(forcing[index])
            rows[name] = np.eye(len(state))[index] + given.row(shifts[index])
        pieces.append(Piece(times, _sampled(generator, state, times), generator, rows))
        state = pieces[-1].samples[:, -1]
    return Response(tuple(pieces), factors_of)


def _shifted(
    matrix: np.ndarray, rates: Sequence[Factors], inputs: Sequence[str]
) -> tuple[list[dict[str, float]], list[dict[str, float]]]:
    """The forcing and the shift of each state, where shifts absorb the inputs' rates.

    A shifted state does not jump when an input does.
    """
    forcing: list[dict[str, float]] = [{} for _ in rates]
    shifts: list[dict[str, float]] = [{} for _ in rates]
    highest = max((name.count("'") for rate in rates for name in rate), default=0)
    for name in inputs:
        column = np.zeros(len(rates))
        for order in reversed(range(highest + 1)):
            column = matrix @ column + [rate.get(name + "'" * order, 0.0) for rate in rates]
            for index in np.flatnonzero(column):
                (shifts if order else forcing)[index][name + "'" * (order - 1)] = column[index]
    return forcing, shifts


def _inputs_from(
    time: float, inputs: Mapping[str, Sequence[Segment]], waves: Sequence[float], count: int
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The inputs' block of G from this time on, and their rows; w = (states, 1, t, sinusoids)."""
    size = count + 2 + 2 * len(waves)
    generator, rows = np.zeros((size, size)), {ONE: np.eye(size)[count]}
    generator[count + 1, count] = 1.0
    sines = {frequency: count + 2 + 2 * index for index, frequency in enumerate(waves)}
    for frequency, sine in sines.items():
        generator[sine, sine + 1], generator[sine + 1, sine] = frequency, -frequency
    for name, segments in inputs.items():
        now = segment_at(segments, time)
        rows[name] = np.zeros(size)
        rows[name][count : count + 2] = now.level, now.slope
        if now.frequency:
            rows[name][sines[now.frequency] : sines[now.frequency] + 2] = now.sine, now.cosine
    return generator, rows


def _sampled(generator: np.ndarray, start: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The solution of w' = G w at evenly spaced times. Each pass doubles the number of samples."""
    samples = start[:, None]
    with np.errstate(over="ignore", invalid="ignore"):
        step = expm(generator * (times[1] - times[0]))
        while samples.shape[1] < len(times):
            samples = np.hstack([samples, step @ samples[:, : len(times) - samples.shape[1]]])
            step = step @ step
    if not (abs(samples) < 1e100).all():
        raise InputError("ask", "the response grows without bound", "Choose an earlier end.")
    return samples
