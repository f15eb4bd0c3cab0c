"""Free motion: poles, natural frequencies, mode shapes and damping."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sympy import Expr, ImmutableMatrix, Mul, sqrt

from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.transfer import characteristic
from dashpot.errors import InputError

# Rounding splits a double root by about the square root of the machine's precision.
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Mode:
    frequency: float  # rad/s
    shape: tuple[float, ...]  # by kept coordinate; the first that moves is 1


def numbers(rows: Sequence[Form], names: Sequence[str], point: Sequence[float]) -> np.ndarray:
    """The factors of these names in these forms, as a matrix of numbers."""
    entries = [row[name].value(point) if name in row else 0.0 for row in rows for name in names]
    matrix = np.array(entries, dtype=float).reshape(len(rows), len(names))
    if not np.isfinite(matrix).all():
        raise InputError("system", "an element has no value", "Give every element a number.")
    return matrix


def poles(
    system: Modelled, values: Mapping[str, float], minimal: bool = True
) -> tuple[complex, ...]:
    """The eigenvalues of A, slowest first, and in each pair the upper one first."""
    space = state_space(system, None if minimal else full_states(system))
    roots = np.linalg.eigvals(numbers(space.rates, space.slots, space.model.field.point(values)))
    largest = max(abs(roots), default=0.0)

    def cleaned(root: complex) -> complex:
        if abs(root) < NEGLIGIBLE**1.25 * largest:
            return 0j
        real = root.real if abs(root.real) > NEGLIGIBLE**2 * largest else 0.0
        return complex(real, root.imag if abs(root.imag) > NEGLIGIBLE * abs(root) else 0.0)

    return tuple(sorted(map(cleaned, roots), key=lambda root: (round(abs(root), 9), -root.imag)))


def matrices(system: Modelled) -> tuple[ImmutableMatrix, ...]:
    """M, C and K of M q'' + C q' + K q = forcing, in the kept coordinates."""
    derived, field = equations(system), system.model.field
    return tuple(
        ImmutableMatrix([
            [field.expr(row.get(name + primes, field.zero)) for name in derived.coordinates]
            for row in derived.rows
        ])
        for primes in ("''", "'", "")
    )  # fmt: skip


def modes(system: Modelled, values: Mapping[str, float]) -> tuple[Mode, ...]:
    """With the dampers taken away, lowest first. A rigid-body mode has frequency zero."""
    derived, point = equations(system), system.model.field.point(values)
    mass = numbers(derived.rows, [name + "''" for name in derived.coordinates], point)
    return undamped_modes(mass, numbers(derived.rows, derived.coordinates, point))


def undamped_modes(mass: np.ndarray, stiffness: np.ndarray) -> tuple[Mode, ...]:
    rows, sizes, columns = np.linalg.svd(mass)
    count = int((sizes > NEGLIGIBLE**2 * sizes.max()).sum())
    if count == 0:
        raise InputError("ask", "a system without mass has no modes", "Leave out this part.")
    # Motions without mass follow the others, as the springs dictate.
    turned = rows.T @ stiffness @ columns.T
    heavy, light = slice(count), slice(count, None)
    following = -np.linalg.pinv(turned[light, light]) @ turned[light, heavy]
    condensed = turned[heavy, heavy] + turned[heavy, light] @ following
    squares, vectors = np.linalg.eig(condensed / sizes[heavy, None])
    noise = NEGLIGIBLE**2 * abs(stiffness).max() / sizes[count - 1]
    if (squares.real < -noise).any() or (
        abs(squares.imag) > NEGLIGIBLE * abs(squares) + noise
    ).any():
        raise InputError(
            "ask", "the system is unstable, so it has no modes", "Leave out this part."
        )
    shapes = columns.T @ np.vstack([vectors.real, following @ vectors.real])
    frequencies = np.sqrt(np.where(squares.real > noise, squares.real, 0.0))
    return tuple(
        Mode(float(frequencies[i]), _scaled(shapes[:, i])) for i in np.argsort(frequencies)
    )


def _scaled(shape: np.ndarray) -> tuple[float, ...]:
    moving = abs(shape) > NEGLIGIBLE**1.5 * abs(shape).max()
    return tuple(map(float, np.where(moving, shape / shape[moving][0], 0.0)))


def second_order(system: Modelled) -> tuple[Expr, ...]:
    """The coefficients a, b, c of a system whose free motion is a x'' + b x' + c x = 0."""
    coefficients = characteristic(system)
    if len(coefficients) != 3 or coefficients[2] == 0:
        raise InputError(
            "ask",
            "only an oscillator of second order has one natural frequency and damping ratio",
            'Ask for "modes" or "poles" instead.',
        )
    return coefficients


def damping(system: Modelled) -> tuple[Expr, Expr]:
    """The natural frequency and the damping ratio."""
    mass, damper, spring = second_order(system)
    return square_root(spring / mass), damper / (2 * square_root(spring * mass))


def square_root(product: Expr) -> Expr:
    """The root of a product, with the squares of constants, which are positive, taken outside."""
    powers = product.as_powers_dict().items()
    outside = Mul(*(base ** int(power / 2) for base, power in powers if base.is_Symbol))
    return outside * sqrt(product / outside**2)
