"""Plots, described as data. Matplotlib is loaded only when a document renders one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from dashpot.drawing.plots.panels import Mark, Panel, Rule, Series

if TYPE_CHECKING:
    from dashpot.drawing.plots.layout import PlotLayout

__all__ = ["Mark", "Panel", "Plot", "Rule", "Series"]


@dataclass(frozen=True, eq=False)
class Plot:
    """Panels stacked over one horizontal axis."""

    panels: tuple[Panel, ...]
    x_label: str = "$t$ (s)"
    alt: str = "A plot."
    width: float = 12
    formats = ("pdf", "svg")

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

    @cached_property
    def layout(self) -> "PlotLayout":
        from dashpot.drawing.plots.layout import compose

        return compose(self.panels, self.x_label, self.width)

    def render(self, format: str) -> bytes:
        from dashpot.drawing.plots.files import WRITERS

        return WRITERS[format](self.layout)


def _rounded(values: Iterable[float]) -> bytes:
    """The values rounded to what a picture can show, so that every machine hashes them alike."""
    import numpy as np

    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    # With pi in it, no round number lies on the edge between two scales or two steps.
    scale = np.frexp(np.pi * np.abs(array[finite]).max(initial=0))[1].item()
    steps = np.where(finite, np.rint(np.ldexp(array, -scale) * np.pi * 1e5), 2**30)
    return repr((scale, len(array))).encode() + steps.astype("<i4").tobytes()
