"""The exact response of a linear system.

Between the corners of its inputs, the system and the generators of those inputs are together
w' = G w, which the matrix exponential solves. No step size can hide a pulse or blunt a peak.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import TypeAlias

import numpy as np
from scipy.linalg import expm
from sympy import Expr, Symbol

from dashpot.dynamics.algebra import ONE, Form
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.states import StateSpace, full_states, state_space
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.dynamics.vibration import numbers
from dashpot.errors import InputError

FEWEST_SAMPLES, MOST_SAMPLES = 300, 40_000
SAMPLES_PER_RADIAN = 2.5
Output: TypeAlias = str | Expr  # a coordinate, a rate, an input, a link's force, or a sum of them


@dataclass(frozen=True, eq=False)
class Piece:
    times: np.ndarray
    samples: np.ndarray  # w, one column for each time
    generator: np.ndarray
    rows: Mapping[str, np.ndarray]  # each state and input, and 1, as a row that multiplies w

    def row(self, factors: Mapping[str, float]) -> np.ndarray:
        row = np.zeros(len(self.generator))
        for name, factor in factors.items():
            derivative = self.rows[base_name(name)]
            for _ in range(order_of(name)):
                derivative = derivative @ self.generator
            row += factor * derivative
        return row

    def after(self, index: int, time: float) -> np.ndarray:
        return expm(self.generator * (time - self.times[index])) @ self.samples[:, index]

    def crossing(self, row: np.ndarray, index: int) -> tuple[float, np.ndarray]:
        """When row @ w passes zero after this sample, and w then: Newton, kept in the bracket."""
        early, late = self.times[index : index + 2]
        first, last = row @ self.samples[:, index : index + 2]
        time = early + (late - early) * first / (first - last)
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
    """A corner's time comes twice, so that a jump is drawn upright. Impulses are left out."""

    space: StateSpace
    point: list[float]
    pieces: tuple[Piece, ...]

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

    def maximum(self, output: Output) -> tuple[float, float]:
        """The time and the value. Of equal peaks, the first."""
        return self._highest(output, (1,))

    def minimum(self, output: Output) -> tuple[float, float]:
        return self._highest(output, (-1,))

    def peak(self, output: Output) -> tuple[float, float]:
        """The time at which it is farthest from zero, and its value then, with its sign."""
        return self._highest(output, (1, -1))

    def settling_time(
        self, output: Output, final: float | None = None, band: float = 0.02
    ) -> float:
        """After this it stays within the band round its final value, by default its last."""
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
        form = self.space.output_form(Symbol(output) if isinstance(output, str) else output)
        factors = _values(form, self.point)
        return [(piece, piece.row(factors)) for piece in self.pieces]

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


def _values(form: Form, point: list[float]) -> dict[str, float]:
    return {name: factor.value(point) for name, factor in form.items()}


def simulate(
    system: Modelled,
    values: Mapping[str, float],
    signals: Mapping[str, Signal],
    end: float,
    initial: Mapping[str, float] | None = None,
) -> Response:
    """From t = 0, at rest at zero but for `initial`. An input without a signal is zero."""
    model = system.model
    if not end > 0:
        raise InputError("end", f"a response cannot end at {end} s", "Give a time above zero.")
    # Shifted states do not jump when an input does.
    space = state_space(model, full_states(model), shifted=True)
    point, count = model.field.point(values), len(space.slots)
    inputs = {name: signals.get(name, Signal(amplitude=0.0)) for name in model.inputs}
    dynamics = numbers(space.rates, [*space.slots, ONE, *inputs], point)
    start = [
        sum(
            factor * (initial or {}).get(name, 0.0) for name, factor in _values(form, point).items()
        )
        for form in space.forms
    ]
    state = np.array([*start, 1.0, 0.0, *(0.0, 1.0) * len(inputs)])
    speeds = [*abs(np.linalg.eigvals(dynamics[:, :count])), *(s.frequency for s in inputs.values())]
    samples = np.clip(
        end * max(speeds, default=0) * SAMPLES_PER_RADIAN, FEWEST_SAMPLES, MOST_SAMPLES
    )
    corners = {time for signal in inputs.values() for time in signal.times if 0 < time < end}
    pieces = []
    for early, late in pairwise((0.0, *sorted(corners), end)):
        generator, rows = _generator(dynamics, space.slots, inputs, early)
        times = np.linspace(early, late, max(ceil(samples * (late - early) / end), 8) + 1)
        pieces.append(Piece(times, _sampled(generator, state, times), generator, rows))
        state = pieces[-1].samples[:, -1]
    return Response(space, point, tuple(pieces))


def _generator(
    dynamics: np.ndarray, slots: tuple[str, ...], inputs: Mapping[str, Signal], time: float
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """G for w = (states, 1, t, and a sine and a cosine for each input)."""
    count = len(slots)
    size = count + 2 + 2 * len(inputs)
    generator, rows = np.zeros((size, size)), dict(zip((*slots, ONE), np.eye(size), strict=False))
    generator[count + 1, count] = 1.0
    for index, (name, signal) in enumerate(inputs.items()):
        sine = count + 2 + 2 * index
        generator[sine, sine + 1], generator[sine + 1, sine] = signal.frequency, -signal.frequency
        rows[name] = np.zeros(size)
        rows[name][[count, count + 1, sine, sine + 1]] = signal.piece(time)
    generator[:count] = dynamics @ np.array(list(rows.values()))
    return generator, rows


def _sampled(generator: np.ndarray, start: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Each pass doubles the samples, by moving all those so far on at once."""
    samples = start[:, None]
    with np.errstate(over="ignore", invalid="ignore"):
        step = expm(generator * (times[1] - times[0]))
        while samples.shape[1] < len(times):
            samples = np.hstack([samples, step @ samples[:, : len(times) - samples.shape[1]]])
            step = step @ step
    if not (abs(samples) < 1e100).all():
        raise InputError("ask", "the response grows without bound", "Choose an earlier end.")
    return samples
