"""What a plot shows: panels of curves, marked points and reference lines."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Series:
    x: Iterable[float]  # a sequence or an array; a NaN breaks the line
    y: Iterable[float]
    label: str = ""  # words and $mathtext$, as are all the texts of a plot
    dashed: bool = False


@dataclass(frozen=True)
class Mark:
    """A dot on a curve, such as its peak."""

    x: float
    y: float
    text: str = ""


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
