"""A plot, described as data. Matplotlib is loaded only when a document renders one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256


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


@dataclass(frozen=True, eq=False)
class Plot:
    """Panels stacked over one horizontal axis."""

    panels: tuple[Panel, ...]
    x_label: str = "$t$ (s)"
    alt: str = "A plot."
    width: float = 12

    @property
    def formats(self) -> tuple[str, ...]:
        return ("pdf", "svg", "png")

    @cached_property
    def name(self) -> str:
        digest = sha256(repr((self.x_label, self.width)).encode())
        for panel in self.panels:
            digest.update(repr((panel.y_label, panel.height)).encode())
            for mark in panel.marks:
                digest.update(f"mark {mark.text!r}".encode() + _rounded((mark.x, mark.y)))
            for kind, rules in (("level", panel.levels), ("moment", panel.moments)):
                for rule in rules:
                    digest.update(f"{kind} {rule.text!r}".encode() + _rounded((rule.at,)))
            for series in panel.series:
                digest.update(repr((series.label, series.dashed)).encode())
                digest.update(_rounded(series.x) + _rounded(series.y))
        return f"plot-{digest.hexdigest()[:16]}"

    def render(self, format: str) -> bytes:
        from dashpot.drawing.plots.files import render

        return render(self, format)


def _rounded(values: Iterable[float]) -> bytes:
    """The values as far as a picture shows them, without the bits in which machines differ."""
    import numpy as np

    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    # With pi in it, no round number lies on the edge between two scales or two steps.
    scale = np.frexp(np.pi * np.abs(array[finite]).max(initial=0))[1].item()
    steps = np.where(finite, np.rint(np.ldexp(array, -scale) * np.pi * 1e5), 2**30)
    return repr((scale, len(array))).encode() + steps.astype("<i4").tobytes()
