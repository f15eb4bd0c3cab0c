"""The Fourier series of a periodic wave of straight sides, in the angle θ = ωt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sympy import Add, Expr, Rational, Symbol, cos, expand, factor_terms, pi, sin, together

from dashpot.dynamics.signals import Side

N = Symbol("n", integer=True, positive=True)
ANGLE = Symbol("theta")


@dataclass(frozen=True)
class Series:
    """Of a wave of amplitude 1, which is mean + sum(cosine cos(nθ) + sine sin(nθ))."""

    pieces: tuple[tuple[Expr, Expr, Expr], ...]  # from, to, and the wave's formula in θ there
    mean: Expr
    cosine: Expr
    sine: Expr


def fourier_series(sides: Sequence[Side]) -> Series:
    pieces = []
    for side in sides:
        start, end, first, slope = (Rational(x).limit_denominator(1000) for x in side)
        pieces.append((2 * pi * start, 2 * pi * end, first + slope * (ANGLE / (2 * pi) - start)))

    def integral(primitive: Callable[[Expr, Expr, Expr], Expr]) -> Expr:
        """Over a period, and divided by π. `primitive` takes the value, the slope and nθ."""
        ends = ((sign, at, f) for low, high, f in pieces for sign, at in ((1, high), (-1, low)))
        # A whole turn less gives the same sines, and lets those of θ and of -θ be collected.
        terms = (
            sign
            * primitive(f.subs(ANGLE, at), f.diff(ANGLE), N * (at - 2 * pi * int(bool(at > pi))))
            for sign, at, f in ends
        )
        return factor_terms(together(expand(Add(*terms) / pi)))

    mean = Add(*((high - low) * f.subs(ANGLE, (low + high) / 2) for low, high, f in pieces))
    # These are the integrals by parts of a straight line times a cosine, and times a sine.
    cosine = integral(lambda f, slope, turned: f * sin(turned) / N + slope * cos(turned) / N**2)
    sine = integral(lambda f, slope, turned: -f * cos(turned) / N + slope * sin(turned) / N**2)
    return Series(tuple(pieces), mean / (2 * pi), cosine, sine)
