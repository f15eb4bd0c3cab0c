"""How long to follow a response, whether it stays within the model's limits, and its plot."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from math import floor, log10, pi

import numpy as np
from sympy import Add, Expr

from dashpot.drawing.plots import Mark, Panel, Plot, Rule, Series
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.trajectory import Trajectory
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.timed.inputs import LONG_UNITS, time_unit
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import maths

MOST_PERIODS = 8  # of the slowest oscillation, in a plot
ROUND_TIMES = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
FINE_TIMES = (1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10)
USUAL_SPAN = 5.0  # seconds, where nothing in the system or its inputs suggests a time
SLACK = 1e-6  # of a limited quantity's greatest size
MOST_POINTS = 2000  # of a curve
SPELLINGS = {"*": " ", "deg": "$^\\circ$", "u": "$\\mu$"}  # of units, on an axis


def duration(
    model: Model,
    values: Values,
    signals: Collection[Signal] = (),
    in_seconds: bool = True,
    by_clock: bool = False,
) -> float:
    """A round time in which a linear model's response settles, or shows several swings."""
    roots = poles(model, values)
    spans = [
        min(5 / -root.real, MOST_PERIODS * 2 * pi / abs(root.imag or 1e-9))
        if root.real < 0
        else MOST_PERIODS / 2 * 2 * pi / abs(root)
        for root in roots
        if root
    ]
    if not in_seconds:  # a growing exponential would dwarf all else
        growths = [root.real for root in roots if root.real > 0]
        spans = [min(each, 4 / max(growths)) for each in spans] if growths else spans
    return round_end(spans, signals, in_seconds, by_clock)


def round_end(
    spans: Iterable[float],
    signals: Collection[Signal],
    in_seconds: bool = False,
    by_clock: bool = False,
) -> float:
    """A round time that leaves the longest span, and a few periods, after the last corner.

    `by_clock` makes a long time round in minutes or hours.
    """
    spans = [*spans, *(4 * 2 * pi / signal.frequency for signal in signals if signal.frequency)]
    last_corner = max((time for signal in signals for time in signal.times), default=0.0)
    usual = USUAL_SPAN if in_seconds or not last_corner else last_corner / 2
    needed = float(f"{last_corner + (max(spans, default=0.0) or usual):.6g}")
    unit = next((size for _, size, least in LONG_UNITS if by_clock and needed >= least), 1)
    return unit * float(f"{round_up(needed / unit, ROUND_TIMES):.3g}")


def round_up(time: float, figures: Iterable[float] = FINE_TIMES) -> float:
    """The next time that is one of these figures, times a power of ten."""
    scale = 10.0 ** floor(log10(time))
    return next(each * scale for each in figures if each * scale >= time * 0.999)


def broken_limits(limits: Mapping[str, Expr], response: Response | Trajectory) -> Iterator[str]:
    for fault, formula in limits.items():
        # A simulated difference is only as exact as its terms.
        terms = Add.make_args(formula) if isinstance(response, Trajectory) else ()
        size = max(abs(response.of(each)).max() for each in (formula, *terms))
        if response.of(formula).min() < -SLACK * size:
            yield fault


def against_time(ask: Ask, stacked: Iterable[Panel], alt: str) -> Plot:
    """A plot of panels whose times are in seconds, in the unit of time that suits them."""
    stacked = tuple(stacked)
    if not ask.subject.has_own_time_unit:
        return Plot(stacked, alt=alt)
    unit = read_measure(time_unit(np.max(np.asarray(stacked[0].series[0].x))), "")

    def scaled(panel: Panel) -> Panel:
        series = (_thinned(replace(x, x=np.asarray(x.x) / unit.factor)) for x in panel.series)
        marks = (replace(each, x=each.x / unit.factor) for each in panel.marks)
        return replace(panel, series=tuple(series), marks=tuple(marks))

    return Plot(tuple(map(scaled, stacked)), titled("$t$", unit), alt)


def _thinned(series: Series) -> Series:
    """A stiff system has far more samples than can be seen. The extremes of each run stay."""
    x, y = np.asarray(series.x), np.asarray(series.y)
    if (width := 2 * len(x) // MOST_POINTS) < 4:
        return series
    runs, firsts = (
        y[: len(y) // width * width].reshape(-1, width),
        np.arange(len(y) // width) * width,
    )
    kept = np.unique([0, *firsts + runs.argmin(axis=1), *firsts + runs.argmax(axis=1), len(y) - 1])
    return replace(series, x=x[kept], y=y[kept])


def titled(axis: str, unit: Measure) -> str:
    text = re.sub(r"\*|\bdeg(?=[CF])|^u", lambda found: SPELLINGS[found[0]], unit.text)
    text = re.sub(r"\^([-\d.]+)", r"$^{\1}$", text)
    return f"{axis} ({text})".strip() if text else axis


def panels(
    ask: Ask,
    response: Response | Trajectory,
    names: Iterable[str],
    marks: Mapping[str, tuple[float, float]] | None = None,
    levels: Mapping[str, float] | None = None,
    height: float = 3.8,
) -> tuple[Panel, ...]:
    """The curves of these variables, in one panel for each unit."""
    marks, levels, found = marks or {}, levels or {}, []
    units = {name: ask.model.scale(name) for name in names}
    for text in dict.fromkeys(units.values()):
        own = [name for name in units if units[name] == text]
        unit = read_measure(text, "").natural(max(abs(response.of(n)).max() for n in own), 3)
        # Every scale is a straight line, which works on whole arrays.
        zero, size = unit.scale.to_si(0.0), unit.factor
        curves = {name: (response.of(name) - zero) / size for name in own}
        series = (Series(response.times, curves[n], maths(n) * bool(own[1:])) for n in own)
        axis = ask.words.axes.get(ask.model.unit(own[0]), "") if own[1:] else maths(own[0])
        static = (float(f"{(levels[name] - zero) / size:.6g}") for name in own if name in levels)
        rules = tuple(map(Rule, dict.fromkeys(static)))
        dots = tuple(Mark(marks[n][0], (marks[n][1] - zero) / size) for n in own if n in marks)
        found.append(Panel(tuple(series), titled(axis, unit), dots, rules, height=height))
    return tuple(found)
