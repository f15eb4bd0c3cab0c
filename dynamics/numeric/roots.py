"""Roots of a few equations that are not linear, by Newton's method with damped steps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import fsum

import numpy as np

Root = tuple[float, ...]
Terms = Callable[[Sequence[float]], Sequence[Sequence[float]]]  # of each equation, at a point

MOST_STEPS = 80
MOST_STALLS = 4  # steps of which less than a hundredth is taken
SHORTEST_STEP = 1e-12  # as a share of Newton's
CONVERGED = 1e-11
BALANCED = 1e-6  # what is left of the largest term. A jump, as of dry friction, leaves more
SCALES = tuple(10 ** (half / 2) for half in sorted(range(-8, 8), key=abs))


def starts(count: int) -> Iterator[Root]:
    """Zero, and points of every size and both signs. Their entries differ, so that all flows."""
    yield (0.0,) * count
    for scale in SCALES:
        for sign in (1, -1):
            yield tuple(sign * scale * (count - place) / count for place in range(count))


def roots(terms: Terms, guesses: Iterable[Sequence[float]]) -> Iterator[Root]:
    """The different roots to which these guesses lead."""
    found: list[Root] = []
    for guess in guesses:
        try:
            with np.errstate(all="raise", under="ignore"):
                root = _newton(terms, np.array(guess, dtype=float))
        except (ArithmeticError, ValueError):
            continue
        if not any(np.allclose(root, other, rtol=1e-5, atol=1e-9) for other in found):
            found.append(root)
            yield root


def is_root(terms: Terms, point: Sequence[float], share: float = BALANCED) -> bool:
    rows = terms(point)
    largest = max((abs(term) for row in rows for term in row), default=0.0)
    return all(abs(fsum(row)) <= share * largest for row in rows)


def _newton(terms: Terms, point: np.ndarray) -> Root:
    def residual(at: np.ndarray) -> np.ndarray:
        return np.array([fsum(row) for row in terms(at.tolist())])

    reach, stalls = abs(point).max(), 0
    for _ in range(MOST_STEPS):
        if not (left := residual(point)).any():
            break
        nudges = np.diag(1e-7 * (abs(point) + 1e-3))
        slopes = np.array([(residual(point + each) - left) / each.sum() for each in nudges]).T
        inverse = np.linalg.inv(slopes)
        step = inverse @ left
        if (abs(step) <= CONVERGED * (abs(point) + 1e-4 * abs(point).max())).all():
            point = point - step
            break
        share = _damping(point, step, inverse, residual)
        point, stalls = point - share * step, stalls + (share < 0.01)
        if stalls > MOST_STALLS:
            raise ArithmeticError("it makes no headway")
        point[abs(point) < 1e-15 * max(reach, abs(point).max())] = 0.0
    else:
        raise ArithmeticError("it does not converge")
    if not is_root(terms, point.tolist()):
        raise ArithmeticError("the equations jump here")
    return tuple(point.tolist())


def _damping(
    point: np.ndarray,
    step: np.ndarray,
    inverse: np.ndarray,
    residual: Callable[[np.ndarray], np.ndarray],
) -> float:
    """The share of the step that shortens the next one: a test that needs no units."""
    share = 1.0
    while share > SHORTEST_STEP:
        trial = point - share * step
        with suppress(ArithmeticError, ValueError):  # beyond the domain of a law
            if abs(inverse @ residual(trial)).max() < (1 - share / 4) * abs(step).max():
                return share
        share /= 2 if share > 0.1 else 8
    raise ArithmeticError("no step comes nearer")
