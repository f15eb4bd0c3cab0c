"""Poles by exact factoring. In floating point, a triple pole splits in its fifth figure."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
from flint import fmpq, fmpq_mat

from dashpot.dynamics.algebra import Ratio
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.modes import eigenvalues
from dashpot.dynamics.numeric.rational import coefficients, exact
from dashpot.dynamics.states import full_states, state_space

CLUSTERED = 0.05  # of their size: poles this near each other may be one repeated pole


def exact_poles(model: Model, values: Mapping[str, float]) -> tuple[complex, ...]:
    """All the poles, slowest first, with each repeated one exactly repeated."""
    roots = poles(model, values, minimal=False)
    pairs = combinations(roots, 2)
    if model.constants and not any(0 < abs(a - b) < CLUSTERED * abs(a) for a, b in pairs):
        return roots
    factors = exact_factors(model, values)
    if model.constants and len(set(factors)) == len(factors):
        return roots
    found = (root for factor in factors for root in eigenvalues(_companion(factor)))
    return tuple(sorted(found, key=lambda root: (round(abs(root), 9), -root.imag)))


def exact_factors(model: Model, values: Mapping[str, float]) -> list[tuple[float, ...]]:
    """The monic factors of the characteristic polynomial, each as often as it occurs."""
    space = state_space(model, full_states(model))
    point = [exact(each) for each in (*model.field.point(values), 0)]

    def value(ratio: Ratio) -> fmpq:
        return ratio.numerator(*point) / ratio.denominator(*point)

    size, zero = len(space.slots), model.field.zero
    entries = [value(rate.get(slot, zero)) for rate in space.rates for slot in space.slots]
    found = []
    for factor, times in fmpq_mat(size, size, entries).charpoly().factor()[1]:
        found += [tuple(coefficients(factor / factor.leading_coefficient()))] * times
    return sorted(found, key=lambda factor: (len(factor), abs(factor[-1])))


def _companion(factor: tuple[float, ...]) -> np.ndarray:
    matrix = np.eye(len(factor) - 1, k=-1)
    matrix[0] = np.negative(factor[1:])
    return matrix
