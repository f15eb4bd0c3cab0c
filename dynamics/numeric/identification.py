"""Finds the constants for which a transfer function shows what a measured response shows."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.frequency import low_frequency_term
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.step import StepResponse

Constants = Mapping[str, float]
Family = Callable[[Constants], RationalFunction]  # the transfer function for any unknown constants
# What is compared, as JSON: ["gain"], ["jump"], ["time_constant"], ["frequency"], ["damping"],
# ["decay"] (2 zeta omega_n), ["step", time] or ["magnitude", frequency].
Feature = Sequence[Any]

NUDGE = 1e-5
MOST_STEPS = 30


def features_of(transfer: RationalFunction, features: Sequence[Feature]) -> np.ndarray:
    """Raises ValueError if a transfer function of this form lacks one."""
    step, lag = StepResponse(transfer), np.trim_zeros(transfer.bottom, "b")

    def one(feature: Feature) -> float:
        match feature, lag:
            case ["gain"], _:
                return low_frequency_term(transfer)[0]
            case ["jump"], _ if len(transfer.top) == len(transfer.bottom):
                return transfer.top[0]
            case ["time_constant"], [*_, a_1, a_0]:  # of several lags, their sum
                return float(a_1 / a_0)
            case ["frequency"], [_, _, a_0]:
                return sqrt(a_0)
            case ["damping"], [_, a_1, a_0]:
                return float(a_1 / (2 * sqrt(a_0)))
            case ["decay"], [_, a_1, _]:
                return float(a_1)
            case ["step", time], _:
                return float(step.at(time))
            case ["magnitude", frequency], _:
                return float(abs(transfer(1j * frequency)))
        raise ValueError(f"it has no {feature[0]}")

    return np.array([*map(one, features)])


def sensitivities(measure: Callable[[Constants], np.ndarray], at: Constants) -> np.ndarray:
    """The change in each result (a row) for a relative change in each value (a column)."""
    changes = (
        measure({**at, name: at[name] * (1 + NUDGE)})
        - measure({**at, name: at[name] * (1 - NUDGE)})
        for name in at
    )
    return np.column_stack([*changes]) / (2 * NUDGE)


def fitted(
    family: Family, start: Constants, features: Sequence[Feature], targets: Any
) -> dict[str, float]:
    """The constants, each with the sign of its start, that come nearest to the targets.

    It uses the Gauss-Newton method in their logarithms. Raises ValueError if none are found.
    """

    def misses(at: Constants) -> np.ndarray:
        return features_of(family(at), features) / targets - 1

    at = dict(start)
    with np.errstate(all="ignore"):
        for _ in range(MOST_STEPS):
            miss, slopes = misses(at), sensitivities(misses, at)
            if not np.isfinite(slopes).all():
                break
            move, _, rank, _ = np.linalg.lstsq(slopes, -miss, rcond=1e-7)
            if rank < len(at):
                break
            at = {n: float(at[n] * np.exp(x)) for n, x in zip(at, move.clip(-1, 1), strict=True)}
            if abs(move).max() < 1e-5:
                return at
            if any(not 1e-4 < at[name] / start[name] < 1e4 for name in at):
                break
    raise ValueError("no values give this response")
