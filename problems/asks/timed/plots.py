"""How long to follow a response, whether it stays within the model's limits, and its plot."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from math import floor, log10, pi

from dashpot.drawing.plots import Mark, Panel, Rule, Series
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import maths

MOST_PERIODS = 8  # of the slowest oscillation, in a plot
ROUND_TIMES = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
SLACK = 1e-6  # of a limited quantity's greatest size


def duration(model: Model, values: Values, signals: Collection[Signal] = ()) -> float:
    """A round time in which the response settles, or shows several swings."""
    spans = [
        min(5 / -root.real, MOST_PERIODS * 2 * pi / abs(root.imag or 1e-9))
        if root.real < 0
        else MOST_PERIODS / 2 * 2 * pi / abs(root)
        for root in poles(model, values)
        if root
    ]
    spans += [4 * 2 * pi / signal.frequency for signal in signals if signal.frequency]
    last_corner = max((time for signal in signals for time in signal.times), default=0.0)
    needed = float(f"{last_corner + max(spans, default=5.0):.6g}")
    scale = 10.0 ** floor(log10(needed))
    rounded = next(each * scale for each in ROUND_TIMES if each * scale >= needed * 0.999)
    return float(f"{rounded:.3g}")


def broken_limits(model: Model, response: Response) -> Iterator[str]:
    for fault, formula in model.limits.items():
        if (curve := response.of(formula)).min() < -SLACK * abs(curve).max():
            yield fault


def panels(
    ask: Ask,
    response: Response,
    names: Iterable[str],
    marks: Mapping[str, tuple[float, float]] | None = None,
    levels: Mapping[str, float] | None = None,
    height: float = 3.8,
) -> tuple[Panel, ...]:
    """The curves of these variables, in one panel for each unit."""
    marks, levels, found = marks or {}, levels or {}, []
    units = {name: ask.model.unit(name) for name in names}
    for unit in dict.fromkeys(units.values()):
        own = [name for name in units if units[name] == unit]
        series = (Series(response.times, response.of(n), maths(n) * bool(own[1:])) for n in own)
        axis = ask.words.axes.get(unit, "") if own[1:] else maths(own[0])
        heights = dict.fromkeys(float(f"{levels[name]:.6g}") for name in own if name in levels)
        dots = tuple(Mark(*marks[name]) for name in own if name in marks)
        title = f"{axis} ({unit.replace('*', ' ')})".strip()
        found.append(Panel(tuple(series), title, dots, tuple(map(Rule, heights)), height=height))
    return tuple(found)
