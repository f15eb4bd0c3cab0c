"""Whether two responses are the same for t > 0, but for rounding and negligible terms.

The poles may span many decades, so an error is measured against what is left of the response at
its own time. It is never measured against more than the response's variation, since the zero of a
temperature is arbitrary.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from math import inf

import numpy as np

from dashpot.grader.algebra.responses.modes import (
    CONSTANT,
    Expander,
    Mode,
    Modes,
    NoModesError,
    Rounded,
    is_finite,
    summed,
)
from dashpot.grader.algebra.sampling import Comparison
from dashpot.notation.tree import Tree, calls_in

_MOST_STEPS, _MOST_MODES = 24, 60
_SAMPLES = 400
_WAVE = 1.5  # times the tolerance: both the amplitude and the phase of a wave are rounded
_CANCELLING = 1.2  # times the variation: the size of a term that others must partly cancel
_ROUND_OFF = 1e-9


def same_response(
    answer: Tree, key: Tree, expander: Expander, rtol: float, any_level: bool = False
) -> Comparison | None:
    """None if either is no sum of modes. With `any_level`, a constant term does not count."""
    try:
        starts = _steps(key, expander)
        own = [x for x in _steps(answer, expander) if all(abs(x - y) > rtol * y for y in starts)]
        for start, end in pairwise([*sorted({*starts, *own}), inf]):
            piece = replace(expander, start=start, inside=(start + min(end, 3 * start + 2)) / 2)
            given, right = piece.modes(answer), replace(piece, angle=1).modes(key)
            if any_level:
                given.pop(CONSTANT, None)
            expander.budget.require(len(given) <= _MOST_MODES)
            with np.errstate(all="ignore"):
                if not is_finite(given):
                    return Comparison(False, "a term is too large to work out")
                if fault := _Response(right, given, end - start, rtol).fault():
                    return Comparison(False, f"after t = {start:.4g}, " * bool(start) + fault)
    except (NoModesError, ArithmeticError):
        return None
    return Comparison(True)


def _steps(tree: Tree, expander: Expander) -> set[float]:
    """The times at which its steps switch, and zero."""
    steps = calls_in([tree], "heaviside")
    expander.budget.require(len(steps) <= _MOST_STEPS)
    lines = (expander.line(each.argument) for each in steps)
    return {0.0, *(max(0.0, (-offset.value / slope).real) for offset, slope in lines if slope)}


class _Response:
    """The key's modes and the answer's, over a time of this length."""

    def __init__(self, right: Modes, given: Modes, length: float, rtol: float) -> None:
        self.right, self.given, self.rtol = right, given, rtol
        rates = [x for m in (*right, *given) for x in (abs(m.pole), abs(m.pole.real)) if x] or [1]
        end = min(length, 8 / min(rates))
        self.times = np.append(0, np.geomspace(min(end, 1 / max(rates)) / 100, end, _SAMPLES))
        self.horizon = self.times <= self._span()
        sizes = sum((abs(c.value) * abs(self._curve(m)) for m, c in right.items()), 0 * self.times)
        curve = self._sum({mode: c.value for mode, c in right.items()})[self.horizon].real
        moving = (sizes - abs(right.get(CONSTANT, Rounded()).value))[self.horizon].max()
        self.variation = min(np.ptp(curve), moving) or abs(curve[0])  # of a wave, its amplitude
        # A rounded pole shows most in its own tail, so the scale lags behind.
        left = np.maximum.accumulate(np.nan_to_num(sizes, nan=inf)[::-1])[::-1]
        self.scale = np.minimum(self.variation, left[np.searchsorted(self.times, self.times / 4)])

    def _span(self) -> float:
        """The time in which the key shows all that it does, before any growth dwarfs that."""
        poles = [mode.pole for mode in self.right if mode.pole]
        span = max((1 / abs(pole.real or pole.imag / 2) for pole in poles), default=inf)
        growths = [1 / pole.real for pole in poles if pole.real > 0]
        return min([span * (2 if any(map(_grows, self.right)) else 5), *growths])

    def _curve(self, mode: Mode) -> np.ndarray:
        return self.times**mode.power * np.exp(mode.pole * self.times)

    def _sum(self, sizes: Mapping[Mode, complex]) -> np.ndarray:
        return sum((c * self._curve(mode) for mode, c in sizes.items() if c), 0j * self.times)

    def fault(self) -> str:
        """Empty if each mode is the key's, rounded, or if the two curves all but coincide."""
        given = summed((self._nearest(mode), c) for mode, c in self.given.items())
        errors = {m: x for m, x in self._errors(given).items() if abs(x) > self._allowed(m, given)}
        sizes = sum(abs(error * self._curve(mode)) for mode, error in errors.items())
        is_small = np.all(sizes <= self.rtol * self.scale) or self._coincides()
        if is_small and not any(map(_grows, errors)):
            return ""
        worst = max(
            errors, key=lambda m: np.nan_to_num(abs(errors[m] * self._curve(m)) / self.scale).max()
        )
        if worst not in self.right:
            return f"the key has no {_named(worst)}"
        return f"the {_named(worst)} is {'wrong' if worst in given else 'missing'}"

    def _errors(self, given: Modes) -> dict[Mode, complex]:
        modes, none = {**self.right, **given}, Rounded()
        return {m: given.get(m, none).value - self.right.get(m, none).value for m in modes}

    def _nearest(self, mode: Mode) -> Mode:
        """The key's mode of which this is a rounding, if there is one."""

        def is_near(other: Mode) -> bool:
            gap, slack = mode.pole - other.pole, _ROUND_OFF * abs(other.pole)
            parts = (gap.real, other.pole.real), (gap.imag, other.pole.imag)
            return all(abs(x) <= 1.1 * self.rtol * abs(size) + slack for x, size in parts)

        near = (each for each in self.right if each.power == mode.power and is_near(each))
        return min(near, key=lambda each: abs(each.pole - mode.pole), default=mode)

    def _allowed(self, mode: Mode, given: Modes) -> float:
        """How far a coefficient may be off: by the tolerance, or by what rounding explains."""
        size = abs(self.right.get(mode, Rounded()).value)
        share = self.variation / abs(self._curve(mode)[self.horizon]).max()
        tolerance = self.rtol * min(size, share) * (_WAVE if mode.pole.imag else 1)
        # Without a bound, 1.01e9 - 1.00e9 would fit any key.
        rounding = min(given.get(mode, Rounded()).error, self.rtol * max(2 * size, share))
        return max(tolerance, rounding)

    def _coincides(self) -> bool:
        """Near a double pole, rounded poles give quite other coefficients, but the same curve."""
        decaying = (x for each in (self.right, self.given) for x in each.items() if x[0].pole.real)
        largest = max((abs(c.value * self._curve(m)).max() for m, c in decaying), default=0)
        gap = abs(self._sum(self._errors(self.given)))
        cancels = largest > _CANCELLING * self.variation
        return bool(cancels and np.all(gap <= self.rtol / 2 * self.scale))


def _grows(mode: Mode) -> bool:
    return mode.pole.real > 0 or (mode.power > 0 and not mode.pole.real)


def _named(mode: Mode) -> str:
    factors = [{0: "", 1: "t"}.get(mode.power, f"t^{mode.power}")]
    factors += [f"exp({mode.pole.real:.4g}*t)"] * bool(mode.pole.real)
    wave = f"wave of {abs(mode.pole.imag):.4g} rad/s" if mode.pole.imag else "term"
    shown = "*".join(filter(None, factors))
    return f"{wave} in {shown}" if shown else wave if mode.pole.imag else "constant term"
