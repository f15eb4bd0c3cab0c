"""Free motion: poles, natural frequencies, mode shapes and damping."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from dashpot.errors import InputError

# Rounding splits a double root by about the square root of the machine's precision.
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Mode:
    square: float  # of its frequency; negative if it grows instead of swinging
    shape: tuple[float, ...]  # the first coordinate that moves is 1

    @property
    def frequency(self) -> float:
        return sqrt(self.square)


def eigenvalues(matrix: np.ndarray) -> tuple[complex, ...]:
    """The eigenvalues, slowest first and the upper of each pair first. Round-off is set to zero."""
    roots = np.linalg.eigvals(matrix)
    largest = max(abs(roots), default=0.0)

    def cleaned(root: complex) -> complex:
        if abs(root) < NEGLIGIBLE**1.25 * largest:
            return 0j
        real = root.real if abs(root.real) > NEGLIGIBLE**2 * largest else 0.0
        return complex(real, root.imag if abs(root.imag) > NEGLIGIBLE * abs(root) else 0.0)

    return tuple(sorted(map(cleaned, roots), key=lambda root: (round(abs(root), 9), -root.imag)))


def standard_form(a_2: float, a_1: float, a_0: float) -> tuple[float, float]:
    """The natural frequency and the damping ratio of a_2 s^2 + a_1 s + a_0."""
    return sqrt(a_0 / a_2), a_1 / (2 * sqrt(a_0 * a_2))


def undamped_modes(mass: np.ndarray, stiffness: np.ndarray) -> tuple[Mode, ...]:
    """The modes of M q'' + K q = 0, lowest first. M may be singular."""
    rows, sizes, columns = np.linalg.svd(mass)
    count = int((sizes > NEGLIGIBLE**2 * sizes.max()).sum())
    if count == 0:
        raise InputError("ask", "a system of first order has no modes", "Leave out this part.")
    # What has no second derivative follows the rest at once.
    turned = rows.T @ stiffness @ columns.T
    heavy, light = slice(count), slice(count, None)
    following = -np.linalg.pinv(turned[light, light]) @ turned[light, heavy]
    condensed = turned[heavy, heavy] + turned[heavy, light] @ following
    squares, vectors = np.linalg.eig(condensed / sizes[heavy, None])
    noise = NEGLIGIBLE**2 * abs(stiffness).max() / sizes[count - 1]
    if (abs(squares.imag) > NEGLIGIBLE * abs(squares) + noise).any():
        raise unstable()
    shapes = columns.T @ np.vstack([vectors.real, following @ vectors.real])
    squares = np.where(abs(squares.real) > noise, squares.real, 0.0)
    return tuple(Mode(float(squares[i]), _scaled(shapes[:, i])) for i in np.argsort(squares))


def unstable() -> InputError:
    return InputError("ask", "the system is unstable, so it has no modes", "Leave out this part.")


def _scaled(shape: np.ndarray) -> tuple[float, ...]:
    moving = abs(shape) > NEGLIGIBLE**1.5 * abs(shape).max()
    return tuple(map(float, np.where(moving, shape / shape[moving][0], 0.0)))
