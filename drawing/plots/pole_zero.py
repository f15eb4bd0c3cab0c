"""The poles and zeros of a transfer function in the s-plane."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from dashpot.drawing.plots import Axis, Mark, Panel, Plot, Rule, Series

WIDEST_MAP = 30  # the ratio of the largest root to the smallest that one map can show


def pole_zero_map(
    poles: Sequence[complex],
    zeros: Sequence[complex] = (),
    branches: Iterable[Iterable[complex]] = (),
    guides: Iterable[Iterable[complex]] = (),
    points: Sequence[tuple[complex, str]] = (),
    alt: str = "The s-plane, with a cross at each pole and a ring at each zero.",
) -> Plot:
    """Crosses and rings on equal scales, with the branches of a root locus if there are any.

    `guides` are thin dashed lines, and `points` are dots with a text. The view holds the origin,
    the roots and the points. Branches and guides are cut off at its edge.
    """
    marks = [*_marks(poles, "x"), *_marks(zeros, "o")]
    marks += [Mark(point.real, point.imag, text) for point, text in points]
    series = [Series(*_parts(line), dashed=True, thin=True, style=1) for line in guides]
    locus = [Series(*_parts(branch), style=0) for branch in branches]
    left, right = (pick(0, 0, *(mark.x for mark in marks)) for pick in (min, max))
    top = max(0, 0, *(abs(mark.y) for mark in marks))
    margin = (max(right - left, 2 * top) or 2) * (0.3 if locus else 0.15)
    half_width = max((right - left) / 2, top) + margin
    half_height = max(top + margin, half_width * (0.7 if locus else 0.45))
    middle = (left + right) / 2
    panel = Panel(
        (*series, *locus),
        r"Im $s$ (rad/s)",
        tuple(marks),
        levels=(Rule(0),),
        moments=(Rule(0),),
        y_axis=_axis(-half_height, half_height),
        equal_scales=True,
    )
    return Plot((panel,), r"Re $s$ (1/s)", alt, 8, _axis(middle - half_width, middle + half_width))


def _marks(roots: Sequence[complex], symbol: Literal["x", "o"]) -> list[Mark]:
    counted = Counter(map(complex, roots)).items()
    return [Mark(at.real, at.imag, f"({times})" * (times > 1), symbol) for at, times in counted]


def _parts(line: Iterable[complex]) -> tuple[Iterable[float], Iterable[float]]:
    points = np.array(list(line), dtype=complex)
    return points.real, points.imag


def _axis(low: float, high: float) -> Axis:
    """Rounded, so that the plot has the same name on every machine."""
    size = 10 ** np.floor(np.log10(np.pi * (high - low) / 20))
    unit = size * next(each for each in (1, 2, 5, 10, 20) if (high - low) / (size * each) < 6.1)
    return Axis((float(f"{low:.4g}"), float(f"{high:.4g}")), unit=float(f"{unit:.1g}"))
