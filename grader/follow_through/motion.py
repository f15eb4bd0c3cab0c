"""Poles, modes and responses of a student's own linear model."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.numeric import Inputs, Rows, first_order, in_numbers
from dashpot.grader.key import Key, ModelText
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import Symbol

_STEPS = 1_000
_FEWEST_STEPS = 40  # between two corners of the input
_HALVINGS = 20
_NUDGE = 1e-9  # keeps a sample on its own side of a corner


class Experiment:
    """The numbers and inputs of a `measured` rule. They are the same for every model tried."""

    def __init__(self, key: Key) -> None:
        self.names, self.rule = key.names, key.follows
        self.values = {canonical_name(name): value for name, value in self.rule["values"].items()}
        self.inputs = Inputs(self.names, self.rule["signals"], self.values)
        until = self.rule["until"]
        corners = [0.0, *(time for time in self.inputs.corners if 0 < time < until), until]
        self.spans = [
            np.linspace(first, last, max(_FEWEST_STEPS, round(_STEPS * (last - first) / until)))
            for first, last in pairwise(corners if until else [])
        ]
        self._samples: dict[Symbol, list[np.ndarray]] = {}

    def forcing(self, rows: Rows, span: int) -> np.ndarray:
        """One line for each time of the span."""
        total = np.zeros((len(self.spans[span]), len(rows.gains)))
        for signal, column in rows.columns.items():
            total += np.outer(self.samples(signal)[span], column)
        return total

    def samples(self, signal: Symbol) -> list[np.ndarray]:
        if signal not in self._samples:
            inside = [np.clip(times, times[0] + _NUDGE, times[-1] - _NUDGE) for times in self.spans]
            self._samples[signal] = [self._along(signal, times) for times in inside]
        return self._samples[signal]

    def _along(self, signal: Symbol, times: np.ndarray) -> np.ndarray:
        """Most inputs are straight between their corners, and then two values give the rest."""
        ends = [self.inputs.at(signal, time) for time in (times[0], times[-1])]
        if self.inputs.is_straight(signal, times[0]):
            return np.interp(times, (times[0], times[-1]), ends)
        return np.array([self.inputs.at(signal, time) for time in times.tolist()])


class Motion:
    """Raises IllPosedError, ArithmeticError or ValueError for what the model does not have."""

    def __init__(self, experiment: Experiment, equations: str) -> None:
        self.experiment = experiment
        rule, values = experiment.rule, experiment.values
        measures = rule["members"].values()
        asked = [name for each in measures for name in (each["of"], *each["coordinates"]) if name]
        self.names = list(dict.fromkeys(asked))
        model = ModelText.from_data({**rule["model"], "equations": equations})
        self.states, rates, outputs = first_order(experiment.names, model, (), tuple(self.names))
        self.rates = in_numbers(rates, len(self.states), values)
        self.outputs = in_numbers(outputs, len(self.states), values)

    def measure(self, measure: Mapping[str, Any]) -> float | np.ndarray:
        what, gains = measure["what"], self.rates.gains
        if what == "poles":
            return np.linalg.eigvals(gains)
        if what in ("frequency", "shape"):
            return self._mode(measure)
        if what in ("damping_ratio", "damped_frequency"):
            if len(gains) != 2:
                raise IllPosedError
            decay, square = -np.trace(gains) / 2, np.linalg.det(gains)
            if what == "damping_ratio":
                return float(decay) / math.sqrt(square)
            return math.sqrt(square - decay**2)
        output = self.names.index(measure["of"])
        if what == "static":
            return self._static(measure["time"])[output]
        times, values = self._response[0], self._response[1][:, output]
        if what == "value":
            return float(np.interp(measure["time"], times, values))
        height = {"peak": np.abs(values), "maximum": values, "minimum": -values}
        time, value = _summit(times, values, int(height[what.removesuffix("_time")].argmax()))
        return time if what.endswith("_time") else value

    def _mode(self, measure: Mapping[str, Any]) -> float | np.ndarray:
        """Undamped: of the accelerations, only what the positions give."""
        moving = [name for name in self.states if f"{name}'" in self.states]
        if 2 * len(moving) != len(self.states):
            raise IllPosedError
        positions = [self.states.index(name) for name in moving]
        speeds = [self.states.index(f"{name}'") for name in moving]
        squares, shapes = np.linalg.eig(-self.rates.gains[np.ix_(speeds, positions)])
        mode = np.argsort(squares.real)[measure["mode"] - 1]
        if np.abs(squares.imag).max() > 1e-9 * np.abs(squares).max():
            raise IllPosedError
        if measure["what"] == "frequency":
            square = squares[mode].real
            return 0.0 if abs(square) < 1e-12 * np.abs(squares).max() else math.sqrt(square)
        rows = [self.names.index(name) for name in measure["coordinates"]]
        return self.outputs.gains[np.ix_(rows, positions)] @ shapes[:, mode].real

    def _static(self, time: float) -> np.ndarray:
        def held(rows: Rows) -> np.ndarray:
            steady = {signal: column for signal, column in rows.columns.items() if not signal.order}
            return Rows(rows.gains, steady).forcing(self.experiment.inputs, time)

        if np.linalg.cond(self.rates.gains) > 1e12:
            raise IllPosedError
        state = np.linalg.solve(self.rates.gains, -held(self.rates))
        return self.outputs.gains @ state + held(self.outputs)

    @cached_property
    def _response(self) -> tuple[np.ndarray, np.ndarray]:
        experiment = self.experiment
        state = np.array([experiment.rule["start"].get(name, 0.0) for name in self.states])
        pieces = []
        for span, times in enumerate(experiment.spans):
            forcing = experiment.forcing(self.rates, span)
            states = _stepped(
                self.rates.gains, times[1] - times[0], state + self._kick(span), forcing
            )
            pieces.append(states @ self.outputs.gains.T + experiment.forcing(self.outputs, span))
            state = states[-1]
        return np.concatenate(experiment.spans), np.vstack(pieces)

    def _kick(self, span: int) -> np.ndarray:
        """A jump in an input is an impulse in its derivative."""
        kick = np.zeros(len(self.states))
        for signal, column in self.rates.columns.items():
            if signal.order == 1:
                samples = self.experiment.samples(Symbol(signal.name))
                kick += column * (samples[span][0] - (samples[span - 1][-1] if span else 0))
        return kick


def _stepped(gains: np.ndarray, step: float, start: np.ndarray, forcing: np.ndarray) -> np.ndarray:
    """The states at every step, exact for a forcing that is straight between its samples."""
    size = len(gains)
    whole = np.eye(3 * size, k=size) * np.repeat([step, 1, 0], size)[:, None]
    whole[:size, :size] = gains * step
    small = whole / 2**_HALVINGS
    exponential = np.linalg.matrix_power(np.eye(3 * size) + small + small @ small / 2, 2**_HALVINGS)
    carry, level, slope = np.hsplit(exponential[:size], 3)
    states = np.vstack([start, forcing[:-1] @ level.T + np.diff(forcing, axis=0) @ slope.T])
    reach = 1
    while reach < len(states):  # each pass doubles how far back a state has summed its forcing
        states[reach:] += states[:-reach] @ carry.T
        carry, reach = carry @ carry, 2 * reach
    return states


def _summit(times: np.ndarray, values: np.ndarray, place: int) -> tuple[float, float]:
    """The top of the parabola through the highest sample and its neighbours."""
    if 0 < place < len(times) - 1 and times[place - 1] < times[place] < times[place + 1]:
        before, here, after = values[place - 1 : place + 2]
        if bend := before - 2 * here + after:
            shift = (before - after) / (2 * bend)
            step = times[place + 1] - times[place]
            return times[place] + shift * step, here - (before - after) * shift / 4
    return times[place], values[place]
