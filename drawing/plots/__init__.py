"""Plots, described as data. Matplotlib is loaded only when a document renders one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from dashpot.drawing.plots.panels import Axis, Mark, Panel, Rule, Series

if TYPE_CHECKING:
    from dashpot.drawing.plots.layout import PlotLayout

__all__ = ["Axis", "Mark", "Panel", "Plot", "Rule", "Series"]


@dataclass(frozen=True, eq=False)
class Plot:
    """Panels stacked over one horizontal axis."""

    panels: tuple[Panel, ...]
    x_label: str = "$t$ (s)"
    alt: str = "A plot."
    width: float = 12
    x_axis: Axis = field(default_factory=Axis)
    formats = ("pdf", "svg")

    @cached_property
    def name(self) -> str:
        digest = sha256(repr((self.x_label, self.width)).encode())
        digest.update(_unless_plain(self.x_axis, Axis()))
        for panel in self.panels:
            digest.update(_unless_plain((panel.y_axis, panel.equal_scales), (Axis(), False)))
            digest.update(repr((panel.y_label, panel.height)).encode())
            for mark in panel.marks:
                digest.update(f"mark {mark.text!r}".encode() + _rounded((mark.x, mark.y)))
                digest.update(_unless_plain(mark.symbol, "dot"))
            for kind, rules in (("level", panel.levels), ("moment", panel.moments)):
                for rule in rules:
                    digest.update(f"{kind} {rule.text!r}".encode() + _rounded((rule.at,)))
            for series in panel.series:
                digest.update(repr((series.label, series.dashed)).encode())
                digest.update(_unless_plain((series.thin, series.style), (False, None)))
                digest.update(_rounded(series.x) + _rounded(series.y))
        return f"plot-{digest.hexdigest()[:16]}"

    @cached_property
    def layout(self) -> "PlotLayout":
        from dashpot.drawing.plots.layout import compose

        return compose(self.panels, self.x_label, self.width, self.x_axis)

    def render(self, format: str) -> bytes:
        from dashpot.drawing.plots.files import WRITERS

        return WRITERS[format](self.layout)


def _unless_plain(option: object, default: object) -> bytes:
    """An option that is left alone adds nothing to a plot's name."""
    return b"" if option == default else repr(option).encode()


def _rounded(values: Iterable[float]) -> bytes:
    """The values rounded to what a picture can show, so that every machine hashes them alike."""
    import numpy as np

    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    # With pi in it, no round number lies on the edge between two scales or two steps.
    scale = np.frexp(np.pi * np.abs(array[finite]).max(initial=0))[1].item()
    steps = np.where(finite, np.rint(np.ldexp(array, -scale) * np.pi * 1e5), 2**30)
    return repr((scale, len(array))).encode() + steps.astype("<i4").tobytes()
