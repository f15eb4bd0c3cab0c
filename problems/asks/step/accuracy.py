"""How well a plot determines the hidden constants, and whether others would give it too."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from dashpot.dynamics.numeric.identification import (
    Constants,
    Family,
    features_of,
    fitted,
    sensitivities,
)
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.problems.asks.step.features import Lag, Method, Ringing, step_end
from dashpot.problems.asks.step.stepped import sample_times

TOLERANCE = 0.05
OFF_THE_GRID = 0.005  # of an axis: the error of each careful reading, about half a millimetre
OFF_A_LABEL = 0.002  # of a printed number, which is then worked with to three figures
SAFE = 0.8  # the share of the tolerance that the errors of reading may take up
ROUNDABOUT = 3  # a route with this many times the error of the best is not allowed for


@dataclass(frozen=True)
class Plan:
    """How the constants are found from one student's plot."""

    method: Method
    routes: Sequence[Sequence[int]]  # each a choice of its features that suffices; the key's first
    errors: np.ndarray  # relative, of each constant, by the key's route
    is_labelled: bool  # the grid alone is too coarse, so the points are printed too

    @property
    def tolerances(self) -> list[float]:
        return [max(TOLERANCE, float(np.ceil(100 * each / SAFE)) / 100) for each in self.errors]


def planned(family: Family, truth: Constants, methods: Iterator[Method]) -> Plan | None:
    """The simplest plan that keeps the tolerance, or else the best. None if there is none."""
    plans = []
    for method in methods:
        with suppress(ValueError, ArithmeticError):
            for plan in _plans(family, truth, method):
                if plan.errors.max() <= SAFE * TOLERANCE:
                    return plan
                plans.append(plan)
    return min(plans, key=lambda plan: plan.errors.max(), default=None)


def _plans(family: Family, truth: Constants, method: Method) -> Iterator[Plan]:
    sizes = abs(method.worked(method.read))[:, None]
    slopes = sensitivities(lambda at: features_of(family(at), method.features), truth) / sizes
    effects = sensitivities(method.worked, method.read) / sizes
    every = range(len(sizes))
    choices = [every] if type(method) is Method else combinations(every, len(truth))
    routes = [[*x] for x in choices if np.linalg.matrix_rank(slopes[[*x]], 1e-6) == len(truth)]
    # The key works with 2 zeta omega_n, which is a ratio of coefficients, and not with zeta.
    plain = [at for at in routes if ["damping"] not in (method.features[n] for n in at)]
    if not plain:
        return

    def errors(route: Sequence[int], noise: np.ndarray | float) -> np.ndarray:
        return np.linalg.norm(np.linalg.pinv(slopes[route]) @ effects[route] * noise, axis=1)

    best = min(plain, key=lambda route: float(f"{errors(route, OFF_A_LABEL).max():.3g}"))
    routes.sort(key=lambda route: route != best)
    if isinstance(method, Lag | Ringing):
        found = [errors(route, _grid_errors(method)) for route in routes]
        usual = [each.max() for each in found if each.max() <= ROUNDABOUT * found[0].max()]
        if max(usual) <= SAFE * TOLERANCE:
            yield Plan(method, routes, found[0], False)
    yield Plan(method, routes, errors(best, OFF_A_LABEL), True)


def _grid_errors(method: Method) -> np.ndarray:
    """The relative error of each reading of a step response."""
    step, end = StepResponse(method.transfer), step_end(method.transfer)
    height = 1.2 * abs(method.size) * np.ptp(np.append(step.at(sample_times(step, end)), 0))
    end *= 2 if isinstance(method, Ringing) else 1  # a crest is flat, and so harder to place
    axes = [(end if name[0] == "t" else height) / abs(at) for name, at in method.read.items()]
    return OFF_THE_GRID * np.array(axes)


def coefficients(family: Family, at: Constants) -> np.ndarray:
    return np.array([*family(at).top, *family(at).bottom])


def undetermined(family: Family, at: Constants) -> list[str]:
    """The constants that can change together without changing the transfer function."""
    sizes = abs(coefficients(family, at))
    slopes = sensitivities(lambda each: coefficients(family, each), at)[sizes > 0]
    _, strengths, ways = np.linalg.svd(slopes / sizes[sizes > 0, None])
    idle = abs(ways[np.sum(strengths > 1e-7) :])
    return [name for name, column in zip(at, idle.T, strict=True) if (column > 1e-4).any()]


def rivals(family: Family, truth: Constants, plan: Plan) -> list[dict[str, float]]:
    """Other constants that give the same plot, as when two lags change places."""
    names, features = list(truth), plan.method.features
    targets, found = plan.method.worked(plan.method.read), [dict(truth)]
    for one, other in permutations(names, 2) if names[1:] else [(names[0], "")]:
        for factor in (3, 30) if other else (10, 0.1):
            start = {n: at * {one: factor, other: 1 / factor}.get(n, 1) for n, at in truth.items()}
            with suppress(ValueError, ArithmeticError):
                at = fitted(family, start, features, targets)
                is_new = all(max(abs(at[n] / x[n] - 1) for n in at) > 0.01 for x in found)
                if is_new and np.allclose(features_of(family(at), features), targets, 1e-3, 0):
                    found.append(at)
    return found[1:]
