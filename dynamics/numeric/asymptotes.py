"""The straight-line Bode plot of a transfer function. Slopes are in dB a decade."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from dashpot.dynamics.numeric.frequency import decibels, low_frequency_term
from dashpot.dynamics.numeric.rational import RationalFunction

Bend = tuple[float, float]  # a corner in rad/s, and the change of slope there


@dataclass(frozen=True)
class Factor:
    """A factor of the Bode form: (1 - s/root)^power, with its conjugate if it has one."""

    root: complex
    power: int  # negative for a pole

    @property
    def corner(self) -> float:
        return abs(self.root)

    @property
    def order(self) -> int:
        return self.power * (2 if self.root.imag else 1)

    @property
    def bend(self) -> Bend:
        return self.corner, 20 * self.order


@dataclass(frozen=True)
class StraightLines:
    gain: float  # of the first line at 1 rad/s, as a ratio
    corners: tuple[float, ...]  # rising
    slopes: tuple[float, ...]  # from left to right

    @staticmethod
    def of(gain: float, first_slope: float, bends: Iterable[Bend]) -> "StraightLines":
        """Bends at one frequency make one corner, even if they cancel."""
        changes: dict[float, float] = {}
        for corner, change in sorted(bends):
            rounded = float(f"{corner:.10g}")
            changes[rounded] = changes.get(rounded, 0) + change
        slopes = accumulate(changes.values(), initial=first_slope)
        return StraightLines(gain, tuple(changes), tuple(slopes))

    @property
    def bends(self) -> list[Bend]:
        changes = (after - before for before, after in pairwise(self.slopes))
        return list(zip(self.corners, changes, strict=True))

    def level(self, frequency: Any) -> Any:
        """In dB, at one frequency or an array."""
        decades = np.log10(frequency)
        past = (change * np.maximum(decades - np.log10(at), 0) for at, change in self.bends)
        return decibels(self.gain) + self.slopes[0] * decades + sum(past)

    @property
    def text(self) -> str:
        """In the syntax of keys."""
        corners = ", ".join(f"{each:.8g}" for each in self.corners)
        slopes = ", ".join(f"{each + 0:g}" for each in self.slopes)
        level = round(float(decibels(self.gain)), 6) + 0
        return f"gain = {level:.8g} dB; corners = [{corners}] rad/s; slopes = [{slopes}] dB/decade"


def factors_of(transfer: RationalFunction) -> list[Factor]:
    """Those that have a corner, from the lowest up."""
    found = [
        Factor(root, sign * times)
        for sign, roots in ((1, transfer.zeros), (-1, transfer.poles))
        for root, times in Counter(roots).items()
        if root and root.imag >= 0
    ]
    return sorted(found, key=lambda each: float(f"{each.corner:.10g}"))


def straight_lines(transfer: RationalFunction) -> StraightLines:
    """Raises ArithmeticError for a function that is zero."""
    gain, power = low_frequency_term(transfer)
    if not gain:
        raise ArithmeticError("a gain of zero has no level in decibels")
    return StraightLines.of(abs(gain), 20 * power, (each.bend for each in factors_of(transfer)))
