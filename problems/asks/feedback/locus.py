"""The root locus of a key: the roots of 1 + K L(s) = 0 as the gain K grows from zero."""

from collections.abc import Mapping

import numpy as np

from dashpot.documents.tree import Figure
from dashpot.drawing.plots.pole_zero import pole_zero_map
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.problems.writing.numbers import shown, shown_pole
from dashpot.problems.writing.words import listed

FAR = 12  # a root this many times as far out as the poles that matter would squash them
LONGEST_STRIDE = 0.02  # along a branch, as a share of the view
MOST_HALVINGS = 12


def root_locus(loop: RationalFunction, gain: str, marked: Mapping[float, str]) -> Figure:
    """`gain` is its name in LaTeX. The poles at each marked gain are dots, with its words."""
    dots = {each: _roots(loop, each) for each in marked}
    slowest = [max(poles, key=lambda pole: (pole.real, pole.imag)) for poles in dots.values()]
    own = [*loop.poles, *loop.zeros]
    nearest = min(filter(None, map(abs, own)), default=0.0)
    reach = FAR * (max([*map(abs, slowest), nearest]) if slowest else np.inf)
    points = [
        (pole, marked[each] if pole == named else "")
        for (each, poles), named in zip(dots.items(), slowest, strict=True)
        for pole in poles
        if abs(pole) <= reach
    ]
    poles, zeros = ([x for x in xs if abs(x) <= reach] for xs in (loop.poles, loop.zeros))
    size = max(map(abs, [0, *poles, *zeros, *(pole for pole, _ in points)])) or 1.0
    alt = "A root locus: the paths of the closed loop's poles in the s-plane as the gain grows."
    plot = pole_zero_map(poles, zeros, branches(loop, size), points=points, alt=alt)
    ends = "to the rings or to infinity" if loop.zeros else "to infinity"
    ends = "to the rings" if len(loop.zeros) >= len(loop.poles) else ends
    caption = f"The root locus. As ${gain}$ grows, the poles move from the crosses {ends}."
    if far := [f"${shown_pole(x)}$" for x in own if abs(x) > reach and x.imag >= 0]:
        caption += f" What lies at {listed(dict.fromkeys(far))} is too far out to be shown."
    return Figure((plot,), caption)


def gain_label(gain: str, value: float) -> str:
    return f"${gain} = {shown(value)}$"


def branches(loop: RationalFunction, size: float) -> np.ndarray:
    """A row for each pole, in short strides wherever it is within three times `size` of zero."""
    middle = 1 / abs(loop(size * np.exp(0.7j)))
    rows = {gain: _roots(loop, gain) for gain in middle * np.geomspace(1.1e-9, 1.1e7, 33)}
    waiting = list(zip(rows, list(rows)[1:], strict=False))
    for _ in range(MOST_HALVINGS):
        waiting = [(a, b) for a, b in waiting if _stride(rows[a], rows[b], size) > LONGEST_STRIDE]
        halves = [(low, np.sqrt(low * high), high) for low, high in waiting]
        rows |= {gain: _roots(loop, gain) for _, gain, _ in halves}
        waiting = [pair for each in halves for pair in (each[:2], each[1:])]
    path = [rows[min(rows)]]
    for gain in sorted(rows)[1:]:
        left = list(rows[gain])
        if len(left) == len(path[0]):
            path.append([left.pop(np.argmin(np.abs(np.array(left) - x))) for x in path[-1]])
    found = np.array(path).T
    return np.where(abs(found) < 6 * size, found, np.nan)  # a pole may pass through infinity


def _roots(loop: RationalFunction, gain: float) -> list[complex]:
    return list(map(complex, np.roots(np.polyadd(loop.bottom, gain * np.array(loop.top)))))


def _stride(before: list[complex], after: list[complex], size: float) -> float:
    pairs = ((before, after), (after, before))
    seen = [(x, others) for poles, others in pairs for x in poles if abs(x) < 3 * size]
    return max((min(abs(x - y) for y in [*others, np.inf]) for x, others in seen), default=0) / size
