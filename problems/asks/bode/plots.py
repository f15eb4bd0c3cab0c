"""The empty axes of the handout, and the plots of the key."""

from dataclasses import replace
from math import ceil, floor, log10

import numpy as np

from dashpot.drawing.plots import Axis, Mark, Panel, Plot, Series
from dashpot.drawing.plots.bode import FREQUENCY_LABEL, GAIN_LABEL, bode_plot, ruled_for
from dashpot.dynamics.numeric.asymptotes import StraightLines, factors_of, straight_lines
from dashpot.dynamics.numeric.rational import RationalFunction


def empty_axes(lines: StraightLines) -> Plot:
    """Axes that hold the plot. They come in so few sizes that they say little about it.

    They always hold 0.1 to 1000 rad/s and -40 to 40 dB, and grow by two decades or 40 dB at a time.
    """
    around = [each * step for each in lines.corners for step in (1 / 3, 3)]
    decades = [-1, 3, *map(log10, around)]
    span = (
        10.0 ** (2 * floor((min(decades) + 1) / 2) - 1),
        10.0 ** (2 * ceil((max(decades) - 1) / 2) + 1),
    )
    first = replace(lines, corners=(), slopes=lines.slopes[:1])
    levels = [-30, 30, first.level(1), *lines.level([1, *lines.corners, *around])]
    limits = 40 * floor(min(levels) / 40 - 0.1), 40 * ceil(max(levels) / 40 + 0.1)
    panel = Panel((), GAIN_LABEL, height=6.5, y_axis=Axis(limits, fine=True, unit=20))
    alt = "Empty axes for a Bode plot: gain in dB against frequency on a logarithmic scale."
    return Plot((panel,), FREQUENCY_LABEL, alt, 14.5, Axis(span, log=True))


def drawn_on_axes(lines: StraightLines) -> Plot:
    """The straight-line plot on the handout's axes, as a student should draw it."""
    plot = empty_axes(lines)
    low, high = plot.x_axis.limits or (0, 0)
    omega = np.array([low, *lines.corners, high])
    marks = tuple(Mark(each, float(lines.level(each))) for each in lines.corners)
    panel = replace(plot.panels[0], series=(Series(omega, lines.level(omega)),), marks=marks)
    return replace(plot, panels=(panel,), alt="The straight-line Bode plot of the gain.")


def asymptotes_apart(transfer: RationalFunction) -> Plot:
    """The first line and each factor's asymptote, numbered as the rows of the key's table."""
    lines, plot = straight_lines(transfer), bode_plot(transfer)
    low, high = plot.x_axis.limits or (0, 0)
    apart = [StraightLines.of(lines.gain, lines.slopes[0], ())]
    apart += [StraightLines.of(1, 0, [each.bend]) for each in factors_of(transfer)]
    series = []
    for number, each in enumerate(apart, 1):
        omega = np.array([low, *each.corners, high])
        series.append(Series(omega, each.level(omega), f"factor {number}"))
    axis = ruled_for([level for each in series for level in each.y], 20)
    panel = Panel(tuple(series), GAIN_LABEL, height=4.5, y_axis=axis)
    return replace(plot, panels=(panel,), alt="The asymptotes of the gain of each factor.")


def asymptotes_summed(transfer: RationalFunction) -> Plot:
    """The straight-line plot under the exact gain, and below them the exact phase."""
    lines, plot = straight_lines(transfer), bode_plot(transfer)
    (low, high), (gain, phase) = plot.x_axis.limits or (0, 0), plot.panels
    omega = np.array([low, *lines.corners, high])
    series = (
        Series(omega, lines.level(omega), "straight lines"),
        replace(gain.series[0], label="exact", dashed=True),
    )
    gain = replace(
        gain,
        series=series,
        marks=tuple(Mark(each, float(lines.level(each))) for each in lines.corners),
        height=5,
        y_axis=ruled_for([level for each in series for level in each.y], 20),
    )
    alt = "The straight-line Bode plot with the exact gain over it, and the exact phase below."
    return replace(plot, panels=(gain, phase), alt=alt)
