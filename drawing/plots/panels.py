"""What a plot shows: panels of curves, marked points and reference lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Axis:
    """How an axis is ruled. By default it is linear, and just holds what is drawn."""

    limits: tuple[float, float] | None = None  # whatever lies outside them is cut off
    log: bool = False  # ruled in whole decades, with lines at 2 to 9 times each
    fine: bool = False  # ruled like graph paper, so that values can be read
    unit: float = 0  # the numbered lines are at multiples of this, such as 20 dB


@dataclass(frozen=True, eq=False)
class Series:
    x: Iterable[float]  # a sequence or an array; a NaN breaks the line
    y: Iterable[float]
    label: str = ""  # words and $mathtext$, as are all the texts of a plot
    dashed: bool = False
    thin: bool = False  # a construction line
    style: int | None = None  # series of one style look alike; by default each has its own


@dataclass(frozen=True)
class Mark:
    """A dot on a curve, such as its peak, or the cross of a pole or the ring of a zero."""

    x: float
    y: float
    text: str = ""
    symbol: Literal["dot", "x", "o"] = "dot"


@dataclass(frozen=True)
class Rule:
    """A dotted reference line right across a panel."""

    at: float
    text: str = ""


@dataclass(frozen=True, eq=False)
class Panel:
    series: tuple[Series, ...]
    y_label: str = ""
    marks: tuple[Mark, ...] = ()
    levels: tuple[Rule, ...] = ()  # horizontal
    moments: tuple[Rule, ...] = ()  # vertical
    height: float = 3.6  # centimetres
    y_axis: Axis = Axis()
    equal_scales: bool = False  # the height is then whatever keeps angles true
