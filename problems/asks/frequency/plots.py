"""The plots of the keys: an input above its steady output, and a wave under its partial sum."""

from collections.abc import Mapping
from math import tau

import numpy as np

from dashpot.drawing.plots import Panel, Plot, Series
from dashpot.dynamics.signals import Signal
from dashpot.problems.asks.framework.channel import ChannelAsk
from dashpot.problems.asks.timed.plots import against_time, titled
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.writing.words import maths

PERIODS = 2


def _times(frequency: float) -> np.ndarray:
    return np.linspace(0, PERIODS * tau / frequency, 401)


def _label(name: str, unit: str) -> str:
    return titled(name, read_measure(unit, ""))


def _input_label(ask: ChannelAsk) -> str:
    return _label(maths(ask.cause), ask.model.unit(ask.cause))


def input_and_output(ask: ChannelAsk, frequency: float, amplitude: float, output: complex) -> Plot:
    times = _times(frequency)
    turning = np.exp(1j * frequency * times)
    name = maths(ask.effect) if ask.effect.is_Symbol else "output"
    panels = (
        Panel((Series(times, amplitude * turning.imag),), _input_label(ask), height=2.6),
        Panel((Series(times, (output * turning).imag),), _label(name, ask.effect_unit), height=2.6),
    )
    return against_time(ask, panels, "Two periods of the input, and of the steady output below it.")


def partial_sum(
    ask: ChannelAsk, signal: Signal, mean: float, terms: Mapping[int, tuple[float, float]]
) -> Plot:
    """`terms` are the coefficients of the cosine and of the sine, by the harmonic's number."""
    times, period = _times(signal.frequency), tau / signal.frequency
    corners = [
        (period * at, signal.amplitude * (side.first + side.slope * (at - side.start)))
        for side in signal.sides(times[-1])
        for at in (side.start, side.end)
    ]
    angles = signal.frequency * times
    total = mean + sum(
        a * np.cos(n * angles) + b * np.sin(n * angles) for n, (a, b) in terms.items()
    )
    wave = Series([x for x, _ in corners], [y for _, y in corners], "the wave")
    curves = (wave, Series(times, np.asarray(total), f"up to $n = {max(terms)}$"))
    alt = "Two periods of the wave, with the sum of its first terms over it."
    return against_time(ask, [Panel(curves, _input_label(ask))], alt)
