"""Whether a draw is kind to hand work: its poles are whole or simple numbers."""

from collections.abc import Iterable
from math import isclose

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.problems.sampling.sampler import UNKIND


def is_simple(number: float) -> bool:
    """Whether it has two figures, or is a half, a third or a quarter of such a number."""
    multiples = (number * times for times in (1, 2, 3, 4))
    return any(isclose(each, float(f"{each:.1e}"), rel_tol=1e-10) for each in multiples)


def unkind(function: RationalFunction) -> list[str]:
    """What an ask's `unfair` gives, so that the sampler looks for simple poles where it can."""
    return unkind_poles(function.poles)


def unkind_poles(poles: Iterable[complex]) -> list[str]:
    parts = (part for pole in poles for part in (pole.real, pole.imag))
    return [] if all(map(is_simple, parts)) else [UNKIND]
