"""Labels and points for a problem's parts."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase

STEPS = tuple(Fraction(1, n) for n in (1, 2, 4, 10, 20, 100))
TOLERATED = Fraction(1, 5)  # how far rounding may move a part from its exact share


def part_label(problem: int, index: int) -> str:
    """1a, 1b, ..., 1z, 1aa, 1ab."""
    lap, letter = divmod(index, len(ascii_lowercase))
    return f"{problem}{ascii_lowercase[lap - 1] if lap else ''}{ascii_lowercase[letter]}"


@lru_cache(maxsize=256)  # the same on most papers, and exact fractions are slow
def share_points(total: float, weights: tuple[float, ...]) -> tuple[float, ...]:
    """The roundest shares that follow the weights and add up to the total."""
    whole = Fraction(str(total))
    exact = [whole * Fraction(weight) / sum(map(Fraction, weights)) for weight in weights]
    for step in (step for step in STEPS if whole % step == 0):
        shares = _rounded(exact, step)
        if all(abs(a - b) <= TOLERATED * b for a, b in zip(shares, exact, strict=True)):
            return tuple(map(float, shares))
    return tuple(map(float, exact))


def show_points(points: float) -> str:
    return f"{round(points, 4):g} point{'' if points == 1 else 's'}"


def _rounded(exact: Sequence[Fraction], step: Fraction) -> list[Fraction]:
    """Round down, then give what is left to the largest remainders."""
    shares = [share - share % step for share in exact]
    by_remainder = sorted(range(len(exact)), key=lambda index: -(exact[index] % step))
    for index in by_remainder[: int((sum(exact) - sum(shares)) / step)]:
        shares[index] += step
    return shares
