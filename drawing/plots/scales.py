"""Where values lie along an axis, in points, and how the axis is ruled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from dashpot.drawing.plots.panels import Axis


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float  # on a logarithmic axis, `low`, `high` and `step` are in decades
    high: float
    start: float
    stop: float
    step: float = 0  # between numbered lines; at 0, Matplotlib chooses

    def __call__(self, value: Any) -> Any:
        return self._place(_measured(self.axis, value))

    def holds(self, value: float) -> bool:
        return bool(self.low <= _measured(self.axis, value) <= self.high)

    def ticks(self) -> list[tuple[float, str]]:
        values = self._multiples(self.step) if self.step else self.round_values()
        written = _power_of_ten if self.axis.log else _number
        return [
            (self._place(value), written(value if abs(value) > self._slack else 0))
            for value in self._shown(values)
        ]

    def minor_ticks(self) -> list[float]:
        if self.axis.log:
            decades = np.arange(np.floor(self.low), self.high)
            values = np.add.outer(decades, np.log10(np.arange(1, 10))).ravel()
        elif self.axis.fine:
            first_digit = f"{self.step:e}"[0]
            parts = 3 if self.step % 15 == 0 else 4 if first_digit in "248" else 5
            is_roomy = self._place(self.low + self.step) - self.start > 36 and parts != 3
            values = self._multiples(self.step / (10 if is_roomy else parts))
        else:
            return []
        return [self._place(value) for value in self._shown(values)]

    def round_values(self) -> Any:
        count = int(min(12 if self.axis.fine else 9, max(3, (self.stop - self.start) / 19)))
        return MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)

    @property
    def _slack(self) -> float:
        return (self.high - self.low) * 1e-6

    def _place(self, measured: Any) -> Any:
        share = (measured - self.low) / (self.high - self.low)
        return np.round(self.start + share * (self.stop - self.start), 2)

    def _multiples(self, step: float) -> Any:
        return step * np.arange(np.floor(self.low / step), np.ceil(self.high / step) + 1)

    def _shown(self, values: Any) -> list[float]:
        return [
            each for each in values if self.low - self._slack <= each <= self.high + self._slack
        ]


def scale_for(axis: Axis, groups: Sequence[Any], margin: float, start: float, stop: float) -> Scale:
    """The scale that holds these values with a margin, unless the axis has limits of its own."""
    if axis.limits:
        groups, margin = [axis.limits], 0
    elif axis.fine:
        margin = 0  # it is rounded out to its numbered lines instead
    low, high = _range([_measured(axis, group) for group in groups], margin)
    scale = Scale(axis, low, high, start, stop)
    if unit := 1 if axis.log else axis.unit:
        least = (high - low) / (stop - start) * (22 if axis.log else 11)  # room for the numbers
        step = unit * 2 ** max(0, np.ceil(np.log2(least / unit)))
    elif axis.fine:
        unit = step = float(f"{np.diff(scale.round_values())[0]:.1g}")
    else:
        return scale
    if not axis.limits:
        low, high = unit * np.floor(low / unit + 1e-9), unit * np.ceil(high / unit - 1e-9)
    return replace(scale, low=low, high=high, step=step)


def _measured(axis: Axis, value: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log10(np.asarray(value, dtype=float)) if axis.log else value


def _range(groups: Sequence[Any], margin: float) -> tuple[float, float]:
    values = np.concatenate([np.asarray(group, dtype=float) for group in (*groups, ())])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    if high - low <= 1e-9 * max(abs(low), abs(high)):
        return low - (abs(low) or 1), high + (abs(high) or 1)
    return low - margin * (high - low), high + margin * (high - low)


def _number(value: float) -> str:
    digits, _, exponent = f"{value:.5g}".partition("e")
    return rf"${digits}{{\cdot}}10^{{{int(exponent)}}}$" if exponent else f"${digits}$"


def _power_of_ten(exponent: float) -> str:
    return _number(10.0**exponent) if -3 < exponent < 4 else f"$10^{{{round(exponent)}}}$"
