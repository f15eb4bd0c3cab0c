"""A laid-out plot as a file.

Nearly all the cost of an ordinary Matplotlib figure lies in its Axes, ticks and text. So a plot
here is a handful of paths on one reused Figure. SVG, which every key in a class takes, is written
straight from those paths: Matplotlib's writer would spell out each letter afresh to six decimals.
"""

from functools import cache
from io import BytesIO
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.path import Path

from dashpot.drawing.glyphs import svg_outline
from dashpot.drawing.plot import Plot
from dashpot.drawing.plot_layout import Sheet, Stroke, compose

# A user's own matplotlibrc must not change a file.
_SETTINGS: Any = {
    "lines.scale_dashes": False,
    "path.effects": [],
    "path.simplify": False,
    "path.sketch": None,
    "path.snap": False,
    "pdf.compression": 6,
}
_IN_USE = Lock()


def render(plot: Plot, format: str) -> bytes:
    if format not in plot.formats:
        raise ValueError(f"a plot cannot be rendered as {format}")
    with _IN_USE:
        sheet = compose(plot)
        if format == "svg":
            return _svg(sheet).encode()
        with matplotlib.rc_context(_SETTINGS):
            return _printed(sheet, format)


def _svg(sheet: Sheet) -> str:
    width, height = f"{sheet.width:.2f}", f"{sheet.height:.2f}"
    # An outline's own name serves as its id, as several plots may share one web page.
    ids = {stamp.piece: f"g{stamp.piece.encode().hex()}" for stamp in sheet.lettering.stamps}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}"><defs>',
        *(f'<path id="{name}" d="{svg_outline(piece)}"/>' for piece, name in ids.items()),
        f'</defs><rect width="{width}" height="{height}" fill="#FFFFFF"/>',
        f'<g transform="matrix(1 0 0 -1 0 {height})">',
        *map(_svg_stroke, sheet.strokes),
    ]
    for stamp in sheet.lettering.stamps:
        scale = f"{stamp.size / 1000:g}"
        turn = f"0 {scale} -{scale} 0" if stamp.upward else f"{scale} 0 0 {scale}"
        place = f"matrix({turn} {stamp.x:.2f} {stamp.y:.2f})"
        lines.append(f'<use href="#{ids[stamp.piece]}" transform="{place}"/>')
    return "\n".join([*lines, "</g></svg>\n"])


def _svg_stroke(stroke: Stroke) -> str:
    numbers = (np.round(np.ravel(line), 2).tolist() for line in stroke.lines)
    path = "".join("M" + " ".join(map(str, line)) for line in numbers)
    dashes = " ".join(map(str, stroke.dashes)) or "none"
    return (
        f'<path d="{path}" fill="none" stroke="{stroke.color}" stroke-width="{stroke.width}" '
        f'stroke-linejoin="round" stroke-dasharray="{dashes}"/>'
    )


@cache
def _figure() -> Any:
    from matplotlib.figure import Figure

    return Figure(facecolor="white", frameon=True, linewidth=0)


def _printed(sheet: Sheet, format: str) -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.backends.backend_pdf import FigureCanvasPdf
    from matplotlib.patches import PathPatch
    from matplotlib.transforms import Affine2D

    figure = _figure()
    figure.set_size_inches(sheet.width / 72, sheet.height / 72)
    figure.set_dpi(200 if format == "png" else 72)
    figure.artists.clear()
    points = Affine2D().scale(1 / 72) + figure.dpi_scale_trans
    for stroke in sheet.strokes:
        path = Path.make_compound_path(*map(Path, stroke.lines))
        patch = PathPatch(path, fill=False, ec=stroke.color, lw=stroke.width, joinstyle="round")
        patch.set_linestyle((0, stroke.dashes) if stroke.dashes else "solid")
        figure.add_artist(patch).set_transform(points)
    figure.add_artist(PathPatch(sheet.lettering.path(), fc="black", lw=0)).set_transform(points)
    out = BytesIO()
    if format == "pdf":
        unsigned = dict.fromkeys(("CreationDate", "Creator", "Producer"))
        FigureCanvasPdf(figure).print_pdf(out, metadata=unsigned)
    else:
        FigureCanvasAgg(figure).print_png(out, metadata={"Software": None})
    return out.getvalue()
