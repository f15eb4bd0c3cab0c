"""The kinds of item in a sketch: their usual sizes, and how each is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from typing import Literal

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import (
    DOWN,
    RIGHT,
    UP,
    angle_of,
    ellipse,
    heading,
    rectangle,
)
from dashpot.drawing.canvas.pens import FLOOR, LINE, LOAD, MOTION, SOLID, THIN, WHITE
from dashpot.drawing.mechanics import symbols


@dataclass(frozen=True)
class Placed:
    """An item whose position is known. `at` is its start, or its centre."""

    at: complex
    way: complex = RIGHT
    length: float = 0
    height: float = 0
    radius: float = 0
    sweep: float = 0
    offset: float = 0

    @property
    def end(self) -> complex:
        return self.at + self.way * self.length

    @property
    def middle(self) -> complex:
        return (self.at + self.end) / 2

    @property
    def angles(self) -> tuple[float, float]:
        return angle_of(self.way), angle_of(self.way) + self.sweep

    @property
    def half(self) -> complex:
        """Half a body's width + j half its height."""
        return complex(self.length, self.height) / 2 + self.radius * (1 + 1j)


@dataclass(frozen=True)
class Kind:
    form: Literal["mark", "body", "span", "arc"]
    draw: Callable[[Canvas, Placed, str], object]  # takes the label, if the symbol places its own
    sizes: Mapping[str, float] = field(default_factory=dict)  # those that it has, with defaults
    has_label: bool = False  # whether `draw` places the label
    way: complex = RIGHT


def flight(item: Placed) -> tuple[list[complex], complex]:
    """The points and the top of a parabola that rises `height` above its higher end."""
    peak, run = max(item.at.imag, item.end.imag) + item.height, (item.end - item.at).real
    before, after = sqrt(peak - item.at.imag), sqrt(peak - item.end.imag)

    def point(share: float) -> complex:
        return complex(item.at.real + run * share, peak - ((before + after) * share - before) ** 2)

    return [point(step / 32) for step in range(33)], point(before / (before + after or 1))


def _chain(canvas: Canvas, item: Placed, _: str) -> None:
    links = max(1, round(item.length / 0.36))
    pitch = item.way * item.length / links
    centres = [item.at + pitch * (link + 0.5) for link in range(links)]
    for centre in centres:
        canvas.polygon(ellipse(centre, abs(pitch) * 0.4, 0.075, tilt=angle_of(pitch))[::3], WHITE)
    for centre in centres[1:]:
        canvas.line([centre - pitch * 0.78, centre - pitch * 0.22], Pen(1.2))


def _dimension(canvas: Canvas, item: Placed, label: str) -> None:
    back = item.way * DOWN * item.offset
    annotations.dimension(canvas, item.at + back, item.end + back, label, item.offset)
    if abs(back) > 0.3:  # extension lines, which stop short of what they measure
        for tip in (item.at, item.end):
            canvas.line([tip, tip + back * (1 - 0.2 / abs(back))], THIN)


def _gravity(canvas: Canvas, item: Placed, label: str) -> None:
    annotations.arrow_along(canvas, [item.at, item.end], LINE)
    annotations.label_beside(canvas, label, item.middle, item.way * UP, 0.03)


def _arrow(pen: Pen, canvas: Canvas, item: Placed, label: str) -> None:
    annotations.arrow(canvas, item.at, item.end, label, pen)


def _turning(pen: Pen, canvas: Canvas, item: Placed, label: str) -> None:
    annotations.arc_arrow(canvas, item.at, item.radius, *item.angles, label, pen)


def _arc(canvas: Canvas, item: Placed, _: str) -> None:
    steps = round(abs(item.sweep) / 3) + 2
    ways = (item.way * heading(item.sweep * step / steps) for step in range(steps + 1))
    canvas.line([item.at + item.radius * way for way in ways], FLOOR)


_SPAN, _ARROW, _TURN = {"length": 3.0}, {"length": 1.2}, {"radius": 0.6, "sweep": 120.0}

KINDS = {
    "point": Kind("mark", lambda c, p, label: annotations.junction(c, p.at) if label else None),
    "text": Kind("mark", lambda c, p, label: c.text(label, p.at), has_label=True),
    "pivot": Kind("mark", lambda c, p, _: symbols.pivot(c, p.at, p.way), way=UP),
    "mass_centre": Kind("mark", lambda c, p, _: symbols.mass_centre(c, p.at)),
    "particle": Kind("body", lambda c, p, _: c.circle(p.at, p.radius, SOLID), {"radius": 0.12}),
    "disc": Kind("body", lambda c, p, _: c.circle(p.at, p.radius), {"radius": 0.6}),
    "pulley": Kind("body", lambda c, p, _: symbols.pulley(c, p.at, p.radius), {"radius": 0.4}),
    "block": Kind(
        "body",
        lambda c, p, _: c.polygon(rectangle(p.at, p.length, p.height, p.way)),
        {"length": 1.2, "height": 0.8},
    ),
    "line": Kind("span", lambda c, p, _: c.line([p.at, p.end]), _SPAN),
    "ground": Kind("span", lambda c, p, _: symbols.ground(c, p.at, p.end), _SPAN),
    "rod": Kind(
        "span", lambda c, p, _: symbols.rod(c, p.at, p.end, p.height), _SPAN | {"height": 0.18}
    ),
    "chain": Kind("span", _chain, _SPAN),
    "spring": Kind("span", lambda c, p, x: symbols.spring(c, p.at, p.end, x), {"length": 2}, True),
    "damper": Kind("span", lambda c, p, x: symbols.damper(c, p.at, p.end, x), {"length": 2}, True),
    "parabola": Kind("span", lambda c, p, _: c.line(flight(p)[0], FLOOR), _SPAN | {"height": 1}),
    "force": Kind("span", partial(_arrow, LOAD), _ARROW, True),
    "motion": Kind("span", partial(_arrow, MOTION), _ARROW, True),
    "axis": Kind("span", partial(_arrow, THIN), _ARROW, True),
    "gravity": Kind("span", _gravity, {"length": 0.7}, True, DOWN),
    "dimension": Kind("span", _dimension, _SPAN, True),
    "arc": Kind("arc", _arc, {"radius": 1.5, "sweep": 360}),
    "rotation": Kind("arc", partial(_turning, MOTION), _TURN, True),
    "torque": Kind("arc", partial(_turning, LOAD), _TURN, True),
    "angle": Kind(
        "arc",
        lambda c, p, label: annotations.angle_mark(c, p.at, *p.angles, label, p.radius),
        {"radius": 0.8},
        True,
    ),
}
