"""The straight-line plots that typical mistakes give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isclose, sqrt, tau

from dashpot.dynamics.numeric.asymptotes import (
    Bend,
    Factor,
    StraightLines,
    factors_of,
    straight_lines,
)
from dashpot.dynamics.numeric.rational import RationalFunction

WrongPlot = tuple[str, StraightLines, str, str]  # its id, and last what to say and to hint

_NEAR = 0.03  # a mistake this close to the key cannot be told from rounding
_GAIN = "Check the height of the first line."
_CORNERS = "Check the corner of each factor."
_SLOPES = "Check what each factor does to the slope."


def is_near(one: StraightLines, other: StraightLines) -> bool:
    """Whether the two plots are so close everywhere that they cannot fairly be told apart."""
    corners = [1, *one.corners, *other.corners]
    at = [min(corners) / 10, *corners, 10 * max(corners)]
    is_close = max(abs(one.level(at) - other.level(at))) < 20 * _NEAR
    return bool(is_close and isclose(one.slopes[0], other.slopes[0]))


def wrong_plots(transfer: RationalFunction) -> Iterator[WrongPlot]:
    right = straight_lines(transfer)
    yield from _of_the_first_line(transfer, right)
    yield from _of_the_factors(factors_of(transfer), right)


def _of_the_first_line(transfer: RationalFunction, right: StraightLines) -> Iterator[WrongPlot]:
    say = "The gain is the constant in front of factors such as (s + a). Write each as a(1 + s/a)."
    yield "not-bode-form", replace(right, gain=abs(transfer.top[0])), say, _GAIN
    say = "A gain in decibels is 20 times the logarithm of the ratio, not 10 times."
    yield "ten-log", replace(right, gain=sqrt(right.gain)), say, _GAIN
    if right.corners and right.corners[0] < 1:
        say = "This is the whole plot's gain at 1 rad/s. Extend the first line past its corner."
        yield "past-the-corner", replace(right, gain=10 ** (right.level(1) / 20)), say, _GAIN
    if first := right.slopes[0]:
        at_corner = right.gain * (*right.corners, 1)[0] ** (first / 20)
        say = "This is the gain at the first corner, and not that of the first line at 1 rad/s."
        yield "gain-at-corner", replace(right, gain=at_corner), say, _GAIN
        what, way = ("zero", "rise") if first > 0 else ("pole", "fall")
        say = f"The {what} at the origin is missed. It makes the first line {way}."
        for gain in (right.gain, at_corner):
            yield "origin-missed", StraightLines.of(gain, 0, right.bends), say, _SLOPES


def _of_the_factors(factors: list[Factor], right: StraightLines) -> Iterator[WrongPlot]:
    def redrawn(bend: Callable[[Factor], Bend]) -> StraightLines:
        return StraightLines.of(right.gain, right.slopes[0], map(bend, factors))

    say = "These are time constants. The corner of 1 + Ts is at 1/T."
    inverted = redrawn(lambda each: (1 / each.corner, each.bend[1]))
    for lines in (inverted, replace(right, corners=inverted.corners)):
        yield "time-constants", lines, say, _CORNERS
    say = "These corners are in Hz, not in rad/s."
    yield "hertz", redrawn(lambda each: (each.corner / tau, each.bend[1])), say, _CORNERS
    say = "The corner of a complex pair is at omega_n, and not at its square."
    squared = redrawn(lambda each: (each.corner ** (2 if each.root.imag else 1), each.bend[1]))
    yield "squared", squared, say, _CORNERS
    say = "The corner of a complex pair is at omega_n, and not at the damped frequency."
    damped = redrawn(lambda each: (each.root.imag or each.corner, each.bend[1]))
    yield "damped", damped, say, _CORNERS
    say = "A complex pair or a repeated root changes the slope by 20 dB a decade for each root."
    once = redrawn(lambda each: (each.corner, 20 if each.power > 0 else -20))
    yield "counted-once", once, say, _SLOPES
    say = (
        "A zero in the right half-plane raises the slope as any zero does. Only its phase differs."
    )
    falling = redrawn(lambda x: (x.corner, x.bend[1] * (-1 if x.root.real > 0 < x.power else 1)))
    yield "right-half-plane", falling, say, _SLOPES
    say = "Every slope has the wrong sign. A pole lowers the slope, and a zero raises it."
    yield "slopes-reversed", replace(right, slopes=tuple(-x for x in right.slopes)), say, _SLOPES
    say = "These are the changes of slope. Each adds to the slope before it."
    changes = (right.slopes[0], *(change for _, change in right.bends))
    yield "changes-of-slope", replace(right, slopes=changes), say, _SLOPES
    poles = [each for each in factors if each.power < 0]
    if [each.order for each in poles] == [-1, -1]:
        say = "The two poles are real, so each has its own corner. Only a complex pair shares one."
        middle = sqrt(poles[0].corner * poles[1].corner)
        merged = redrawn(lambda each: (middle if each in poles else each.corner, each.bend[1]))
        yield "real-poles-as-pair", merged, say, _CORNERS
