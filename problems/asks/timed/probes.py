"""Where a student's right-hand side is tried: at the system's own sizes, where its laws hold."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import floor, log10
from random import Random

import numpy as np
from sympy import Abs, Expr, Rational, Symbol

from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.trajectory import Trajectory
from dashpot.problems.asks.timed.ask import Timed
from dashpot.problems.sampling.values import Values

# Of a state's greatest size. At the smallest and the largest, one power of it stands out.
LEVELS = (0.0, 0.83, -0.61, 0.37, 3.1, -2.3, 0.011, -0.013, 17.0)
SLIDING = Rational(1, 20)  # in SI: no test for sticking, and no rounded sign, reaches this far
MOST_PROBES, TRIES, ANCHORS = 32, 300, 4


def conditions(ask: Timed, values: Values) -> list[Expr]:
    """The formulas that are above zero wherever the function must be right."""
    model = ask.model
    found = [*ask.limits(values).values(), *(Symbol(x) for x in ask.states if ask.is_on_rise(x))]
    if ask.is_simulated:
        found += [Abs(each) - SLIDING for each in first_order(model).switches]
    inputs = (name + "'" * order for name in model.inputs for order in range(2))
    known = {"t", *model.constants, *ask.states, *inputs}
    return [each for each in found if {x.name for x in each.free_symbols} <= known]


def probes(ask: Timed, values: Values, defined: Sequence[Expr]) -> list[list[float]]:
    """States from the true run, and then mixtures of large and small values of each entry."""
    run, signals = ask.run(values), ask.signals(values)
    curves = np.array([run.of(name) for name in ask.states])
    inputs = {name + "'": 0.0 for name in signals} | {n: signals[n].height for n in signals}
    point = {**values, **inputs, "t": run.times[-1]}

    def is_defined(state: list[float]) -> bool:
        at = point | dict(zip(ask.states, state, strict=True))
        try:
            return all(ask.write.value(each, at) > 0 for each in defined)
        except ArithmeticError:
            return False

    gaps = {x.name for each in first_order(ask.model).switches for x in each.free_symbols}
    least = [float(4 * SLIDING) * (name in gaps) for name in ask.states]
    sizes = np.maximum(abs(curves).max(axis=1), least)
    candidates = _candidates(curves, np.where(sizes > 0, sizes, 1.0))
    rounded = ([float(f"{each:.4g}") for each in state] for state in candidates)
    return list(islice(filter(is_defined, rounded), MOST_PROBES))


def _candidates(curves: np.ndarray, sizes: np.ndarray) -> Iterator[np.ndarray]:
    random = Random(len(sizes))
    travelled = (abs(np.diff(curves)) / sizes[:, None]).sum(axis=0).cumsum()
    for share in (np.arange(ANCHORS) + 0.4) / ANCHORS:
        anchor = curves[:, np.searchsorted(travelled, share * travelled[-1])]
        yield from (anchor * factor for factor in (1.0, random.choice((0.03, 0.4, 7.0))))
    for _ in range(TRIES):
        mixed = sizes * [random.choice(LEVELS) * random.uniform(0.9, 1.1) for _ in sizes]
        yield from (mixed, abs(mixed))[: 1 + (random.random() < 0.3)]


def creep(run: Trajectory) -> float:
    """The speed below which a listing's rounded sign holds a contact. It is too small to show."""
    fastest = min(float(abs(run.of(each)).max()) or 1.0 for each in run.rates.form.switches)
    return float(10.0 ** min(floor(log10(max(1e-5 * fastest, 1e-8))), -5))


def fastest_rate(run: Trajectory) -> float:
    """The largest eigenvalue of the slopes, in the typical one of a few states along the run."""
    speeds = []
    for time, state, signs, interval in run.samples[1 :: len(run.samples) // 5 + 1]:
        given, steps = interval.given(time), 1e-6 * np.abs(state) + 1e-9
        trials = (state + np.vstack([0 * steps, np.diag(steps)])).tolist()
        level, *moved = (run.rates.of_states(time, each, given, signs) for each in trials)
        speeds.append(abs(np.linalg.eigvals((np.array(moved) - level).T / steps)).max())
    return float(np.median(speeds))
