"""A laid-out plot as a file.

Nearly all the cost of an ordinary Matplotlib figure lies in its Axes, ticks and text. So a plot
here is a handful of paths. SVG and PDF, which every key in a class takes, are written straight
from those paths: Matplotlib's writers would spell out each letter afresh to six decimals.
"""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from dashpot.drawing.plots import Plot
from dashpot.drawing.plots.glyphs import pdf_outline, svg_outline
from dashpot.drawing.plots.layout import Sheet, Stroke, compose

# A user's own matplotlibrc must not change a file.
_SETTINGS: Any = {
    "lines.scale_dashes": False,
    "path.effects": [],
    "path.simplify": False,
    "path.sketch": None,
    "path.snap": False,
}
_IN_USE = Lock()


def render(plot: Plot, format: str) -> bytes:
    if format not in plot.formats:
        raise ValueError(f"a plot cannot be rendered as {format}")
    with _IN_USE:
        return {"svg": _svg, "pdf": _pdf, "png": _png}[format](_composed(plot))


# A key's plots go into its LaTeX and into its PDF.
_composed = lru_cache(maxsize=32)(compose)


def _svg(sheet: Sheet) -> bytes:
    width, height = f"{sheet.width:.2f}", f"{sheet.height:.2f}"
    stamps = sheet.lettering.stamps
    # An outline's own name serves as its id, as several plots may share one web page.
    ids = {stamp.piece: f"g{stamp.piece.encode().hex()}" for stamp in stamps}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}"><defs>',
        *(f'<path id="{name}" d="{svg_outline(piece)}"/>' for piece, name in ids.items()),
        f'</defs><rect width="{width}" height="{height}" fill="#FFFFFF"/>',
        f'<g transform="matrix(1 0 0 -1 0 {height})">',
        *map(_svg_stroke, sheet.strokes),
        *(f'<use href="#{ids[each.piece]}" transform="matrix({each.matrix})"/>' for each in stamps),
        "</g></svg>\n",
    ]
    return "\n".join(lines).encode()


def _svg_stroke(stroke: Stroke) -> str:
    path = "".join(_traced(line, "M%.2f %.2f", " %.2f %.2f") for line in stroke.lines)
    dashes = " ".join(map(str, stroke.dashes)) or "none"
    return (
        f'<path d="{path}" fill="none" stroke="{stroke.color}" stroke-width="{stroke.width}" '
        f'stroke-linejoin="round" stroke-dasharray="{dashes}"/>'
    )


def _pdf(sheet: Sheet) -> bytes:
    import pikepdf

    letters = (
        f"q {each.matrix} cm {pdf_outline(each.piece)} f Q" for each in sheet.lettering.stamps
    )
    content = "\n".join(["1 j", *map(_pdf_stroke, sheet.strokes), *letters])
    with pikepdf.new() as pdf, BytesIO() as out:
        page = pdf.add_blank_page(page_size=(round(sheet.width, 2), round(sheet.height, 2)))
        page.obj.Contents = pdf.make_stream(content.encode())
        pdf.save(out, static_id=True)
        return out.getvalue()


def _pdf_stroke(stroke: Stroke) -> str:
    path = "".join(_traced(line, "%.2f %.2f m ", "%.2f %.2f l ") for line in stroke.lines)
    color = " ".join(f"{share:.3f}" for share in to_rgb(stroke.color))
    return f"{color} RG {stroke.width} w [{' '.join(map(str, stroke.dashes))}] 0 d {path}S"


def _traced(line: Sequence[Any], first: str, further: str) -> str:
    return (first + further * (len(line) - 1)) % tuple(np.ravel(line).tolist())


def _png(sheet: Sheet) -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.patches import PathPatch
    from matplotlib.transforms import Affine2D

    with matplotlib.rc_context(_SETTINGS), BytesIO() as out:
        size = (sheet.width / 72, sheet.height / 72)
        figure = Figure(size, dpi=200, facecolor="white", frameon=True, linewidth=0)
        points = Affine2D().scale(1 / 72) + figure.dpi_scale_trans
        for stroke in sheet.strokes:
            path = Path.make_compound_path(*map(Path, stroke.lines))
            patch = PathPatch(path, fill=False, ec=stroke.color, lw=stroke.width, joinstyle="round")
            patch.set_linestyle((0, stroke.dashes) if stroke.dashes else "solid")
            figure.add_artist(patch).set_transform(points)
        figure.add_artist(PathPatch(sheet.lettering.path(), fc="black", lw=0)).set_transform(points)
        FigureCanvasAgg(figure).print_png(out, metadata={"Software": None})
        return out.getvalue()
