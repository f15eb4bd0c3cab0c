"""How long to follow a motion, and its plot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import floor, log10, pi

from sympy import Expr

from dashpot.drawing.plots import Mark, Panel, Plot, Rule, Series
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.vibration import poles
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting

MOST_PERIODS = 8  # of the slowest oscillation, in a plot
ROUND_TIMES = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
SLACK = 1e-6  # of the greatest tension
AXES = {"m": "displacement", "rad": "angle", "N": "force", "N*m": "torque"}
AXES |= {"m/s": "velocity", "rad/s": "angular velocity"}


def duration(setting: Setting, values: Values, signals: Iterable[Signal] = ()) -> float:
    """A round time in which the motion settles, or shows several swings."""
    signals = list(signals)
    roots = [root for root in poles(setting.system, values) if root]
    spans = [
        min(5 / -root.real, MOST_PERIODS * 2 * pi / abs(root.imag or 1e-9))
        if root.real < 0
        else MOST_PERIODS / 2 * 2 * pi / abs(root)
        for root in roots
    ]
    spans += [4 * 2 * pi / signal.frequency for signal in signals if signal.frequency]
    last_corner = max((time for signal in signals for time in signal.times), default=0.0)
    needed = float(f"{last_corner + max(spans, default=5.0):.6g}")
    scale = 10.0 ** floor(log10(needed))
    return next(
        float(f"{each * scale:.3g}") for each in ROUND_TIMES if each * scale >= needed * 0.999
    )


def slack_cables(setting: Setting, response: Response) -> Iterator[str]:
    """A cable that would have to push is outside the model."""
    system = setting.system
    if system.zero != "relaxed":
        return
    for span in system.spans:
        if span.kind == "rope" or (span.over and span.kind == "spring"):
            pull = span.symbol if span.kind == "rope" else system.stretch(span.name)
            tension = response.of(pull) if pull != 0 else None
            if tension is not None and tension.min() < -SLACK * abs(tension).max():
                yield f"the cable of {span.name} goes slack"


def panels(
    response: Response,
    curves: Sequence[tuple[str, Expr | str, str]],
    marks: Mapping[str, tuple[float, float]] | None = None,
    levels: Mapping[str, float] | None = None,
    height: float = 3.8,
) -> Iterator[Panel]:
    """One for each unit. A curve is its LaTeX, what it shows, and its unit."""
    marks, levels = marks or {}, levels or {}
    for unit in dict.fromkeys(unit for _, _, unit in curves):
        own = [(label, output) for label, output, its in curves if its == unit]
        alone = len(own) == 1
        series = tuple(
            Series(response.times, response.of(output), "" if alone else f"${label}$")
            for label, output in own
        )
        axis = f"${own[0][0]}$" if alone else AXES.get(unit, "")
        heights = dict.fromkeys(
            float(f"{levels[label]:.6g}") for label, _ in own if label in levels
        )
        yield Panel(
            series,
            f"{axis} ({unit.replace('*', ' ')})",
            tuple(Mark(*marks[label]) for label, _ in own if label in marks),
            tuple(map(Rule, heights)),
            height=height,
        )


def plot(stacked: Iterable[Panel], alt: str) -> Plot:
    return Plot(tuple(stacked), alt=alt)
