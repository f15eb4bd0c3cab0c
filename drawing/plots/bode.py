"""Bode plots: gain and phase against a logarithmic axis of frequency."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from dashpot.drawing.plots import Axis, Mark, Panel, Plot, Rule, Series
from dashpot.dynamics.numeric.frequency import gain_in_decibels, phase_in_degrees
from dashpot.dynamics.numeric.rational import RationalFunction

FREQUENCY_LABEL = r"$\omega$ (rad/s)"
GAIN_LABEL = "gain (dB)"
_LEAST_DAMPING = 0.01  # sets how closely a curve is followed into an undamped peak or notch


def bode_plot(
    transfer: RationalFunction,
    at: float | None = None,
    phase_crossover: float | None = None,
    gain_crossover: float | None = None,
    readable: bool = False,
    alt: str = "A Bode plot: the gain and the phase against frequency.",
) -> Plot:
    """The exact gain and the unwrapped phase.

    `at` marks one frequency with its values. The gain margin is drawn at `phase_crossover`, and
    the phase margin at `gain_crossover`. A `readable` plot is large and finely ruled.
    """
    marked = [each for each in (at, phase_crossover, gain_crossover) if each]
    span = decades_around([*map(abs, transfer.poles + transfer.zeros), *marked])
    omega = frequencies(transfer, span)
    gains, phases = gain_in_decibels(transfer, omega), phase_in_degrees(transfer, omega)
    gain_axis = ruled_for(gains, 10 if readable else 20, readable)
    gain = Panel((Series(omega, gains),), GAIN_LABEL, height=8 if readable else 4, y_axis=gain_axis)
    phase = Panel(
        (Series(omega, phases),),
        "phase (deg)",
        height=4.5 if readable else 3.2,
        y_axis=ruled_for(phases, 45, readable),
    )
    if at:
        level, angle = gain_in_decibels(transfer, at), phase_in_degrees(transfer, at)
        gain = replace(gain, marks=(Mark(at, level, f"${level:.1f}$ dB"),))
        phase = replace(phase, marks=(Mark(at, angle, f"${angle:.1f}$ deg"),))
    if phase_crossover:
        level = gain_in_decibels(transfer, phase_crossover)
        gain = _with_margin(gain, phase_crossover, 0, level, "gain margin")
    if gain_crossover:
        angle = phase_in_degrees(transfer, gain_crossover)
        critical = 360 * np.floor(angle / 360) + 180
        phase = _with_margin(phase, gain_crossover, critical, angle, "phase margin")
    panels = tuple(replace(each, moments=tuple(map(Rule, marked))) for each in (gain, phase))
    return Plot(panels, FREQUENCY_LABEL, alt, 15 if readable else 12, Axis(span, log=True))


def decades_around(corners: Iterable[float]) -> tuple[float, float]:
    """Whole decades that reach well beyond these frequencies on either side."""
    exponents = [np.log10(each) for each in corners if each] or [0]
    return 10.0 ** int(np.floor(min(exponents) - 0.9)), 10.0 ** int(np.ceil(max(exponents) + 0.9))


def frequencies(transfer: RationalFunction, span: tuple[float, float]) -> Any:
    """Enough frequencies for a smooth curve: they crowd around each resonance and notch."""
    groups = [np.geomspace(*span, 160)]
    for root in transfer.poles + transfer.zeros:
        if root.imag > 0:
            damping = abs(root.real) / abs(root) or _LEAST_DAMPING
            offsets = damping * np.sinh(np.linspace(-4, 4, 41) + 0.05)
            groups.append(abs(root) * np.exp(offsets[abs(offsets) < 0.5]))
    return np.sort(np.concatenate(groups))


def ruled_for(values: Any, unit: float, fine: bool = False) -> Axis:
    """An axis in whole units that holds these values clear of its ends."""
    shown = np.asarray(values)[np.isfinite(values)]
    low, high = (shown.min(), shown.max()) if shown.size else (0, 0)
    limits = unit * int(np.floor(low / unit - 0.09)), unit * int(np.ceil(high / unit + 0.09))
    return Axis(limits, fine=fine, unit=unit)


def _with_margin(panel: Panel, frequency: float, critical: float, value: float, text: str) -> Panel:
    """The panel with a bar from the critical level to the curve."""
    bar = Series((frequency, frequency), (critical, value), style=1)
    axis = ruled_for([*panel.series[0].y, critical], panel.y_axis.unit, panel.y_axis.fine)
    return replace(
        panel,
        series=(*panel.series, bar),
        marks=(*panel.marks, Mark(frequency, value, text)),
        levels=(Rule(critical),),
        y_axis=axis,
    )
