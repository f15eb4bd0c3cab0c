"""Directions in the plane of the figure, whose slope may be a named angle."""

import re
from dataclasses import dataclass, replace

from sympy import Expr, Integer, Symbol, cos, sin

from dashpot.dynamics.symbols import NAME, canonical
from dashpot.errors import InputError

COMPASS = ("right", "up", "left", "down")
SENSES = {"counterclockwise": 1, "anticlockwise": 1, "ccw": 1, "clockwise": -1, "cw": -1}
_SLOPE = re.compile(rf"(?:(up|down)\s+)?(-?)\s*({NAME.pattern})")
_NEAR_MISSES = (*COMPASS, *SENSES, "horizontal", "vertical", "upward", "downward", "x", "y")


@dataclass(frozen=True)
class Direction:
    """A direction: quarter turns counterclockwise from the right, plus `tilt` times an angle."""

    quarter: int
    angle: str = ""
    tilt: int = 0  # +1 on a slope that rises to the right, -1 on one that falls

    def __neg__(self) -> "Direction":
        return self.turned(2)

    def turned(self, quarters: int) -> "Direction":
        return replace(self, quarter=(self.quarter + quarters) % 4)

    def times(self, sign: int) -> "Direction":
        return self if sign > 0 else -self

    def degrees(self, slope: float = 30.0) -> float:
        """The angle counterclockwise from the right, if the named angle is drawn as `slope`."""
        return (90 * self.quarter + self.tilt * slope) % 360

    @property
    def vector(self) -> tuple[Expr, Expr]:
        x, y = Integer(1), Integer(0)
        if self.angle:
            x, y = cos(Symbol(self.angle)), self.tilt * sin(Symbol(self.angle))
        return ((x, y), (-y, x), (-x, -y), (y, -x))[self.quarter]

    def dot(self, other: "Direction") -> Expr:
        if (self.angle, self.tilt) == (other.angle, other.tilt):
            return Integer((1, 0, -1, 0)[(self.quarter - other.quarter) % 4])
        (x, y), (other_x, other_y) = self.vector, other.vector
        return x * other_x + y * other_y

    @property
    def axis(self) -> "Direction":
        """The line of this direction, whichever way it points: right, up, or up the slope."""
        if self.angle and self.quarter % 2 == 0:
            return replace(self, quarter=0 if self.tilt > 0 else 2)
        return replace(self, quarter=self.quarter % 2)

    @property
    def words(self) -> str:
        if not self.angle:
            return COMPASS[self.quarter]
        if self.quarter % 2:
            return "out of the slope" if self.quarter == 1 else "into the slope"
        return "up the slope" if self == self.axis else "down the slope"


RIGHT, UP, LEFT, DOWN = (Direction(quarter) for quarter in range(4))


def read_direction(text: str, place: str) -> Direction:
    """Parses a direction. `theta` rises to the right, `-theta` falls; `up` or `down` may lead."""
    text = text.strip()
    if text.lower() in COMPASS:
        return Direction(COMPASS.index(text.lower()))
    match = _SLOPE.fullmatch(text)
    if not match or match[3].lower() in _NEAR_MISSES:
        raise InputError(
            place,
            f"{text!r} is not a direction",
            'Use "right", "left", "up", "down", or the name of a slope\'s angle: "theta" is up '
            'the slope and "down theta" is down it. A way of turning is given by `sense`.',
        )
    way, minus, angle = match.groups()
    slope = Direction(0, canonical(angle), -1 if minus else 1)
    return slope.axis.times(1 if way == "up" else -1) if way else slope


def read_sense(text: str, place: str) -> int:
    """Parses a sense of rotation: +1 for counterclockwise, -1 for clockwise."""
    word = text.lower().replace("-", "").replace(" ", "")
    if word not in SENSES:
        cure = 'Use "clockwise" or "counterclockwise".'
        raise InputError(place, f"{text!r} is not a way of turning", cure)
    return SENSES[word]


def sense_words(sense: int) -> str:
    return "counterclockwise" if sense > 0 else "clockwise"
