"""Plane vectors as sums of lengths along headings.

A product of two then comes out in the cosine of a difference of angles, as a person writes it,
and nothing needs simplifying.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sympy import Add, Expr, Symbol, cos, pi, sin

from dashpot.dynamics.symbols import base_name, rate
from dashpot.mechanics.directions import Direction


def heading_of(direction: Direction) -> Expr:
    """The angle of a direction in radians, counterclockwise from the right."""
    return direction.quarter * pi / 2 + direction.tilt * Symbol(direction.angle)


def time_derivative(expr: Expr, varying: Collection[str]) -> Expr:
    moving = (each for each in expr.free_symbols if base_name(each.name) in varying)
    return Add(*(expr.diff(each) * rate(each) for each in moving))


@dataclass(frozen=True)
class Vector:
    parts: tuple[tuple[Expr, Expr], ...] = ()  # a length and its heading

    @staticmethod
    def along(length: Expr, heading: Expr) -> "Vector":
        return Vector(((length, heading),) if length != 0 else ())

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.parts + other.parts)

    def component(self, toward: Expr) -> Expr:
        return Add(*(length * cos(heading - toward) for length, heading in self.parts))

    def dot(self, other: "Vector") -> Expr:
        return Add(*(length * other.component(heading) for length, heading in self.parts))

    def moment(self, arm: Expr, toward: Expr) -> Expr:
        """The counterclockwise moment of this force, at the end of an arm with heading `toward`."""
        return arm * Add(*(length * sin(heading - toward) for length, heading in self.parts))

    def rate(self, varying: Collection[str]) -> "Vector":
        result = Vector()
        for length, heading in self.parts:
            result += Vector.along(time_derivative(length, varying), heading)
            result += Vector.along(length * time_derivative(heading, varying), heading + pi / 2)
        return result
