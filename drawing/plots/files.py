"""Writes a laid-out plot as SVG or PDF.

The files are written straight from the plot's paths. Matplotlib's Axes, ticks and text would take
most of the time, and its writers spell out every letter afresh to six decimals.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from dashpot.drawing.plots.glyphs import pdf_outline, svg_outline
from dashpot.drawing.plots.layout import PlotLayout, Stroke


def _svg(layout: PlotLayout) -> bytes:
    width, height = f"{layout.width:.2f}", f"{layout.height:.2f}"
    stamps = layout.stamps
    # An outline's own name serves as its id, as several plots may share one web page.
    ids = {stamp.piece: f"g{stamp.piece.encode().hex()}" for stamp in stamps}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}"><defs>',
        *(f'<path id="{name}" d="{svg_outline(piece)}"/>' for piece, name in ids.items()),
        f'</defs><rect width="{width}" height="{height}" fill="#FFFFFF"/>',
        f'<g transform="matrix(1 0 0 -1 0 {height})">',
        *map(_svg_stroke, layout.strokes),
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


def _pdf(layout: PlotLayout) -> bytes:
    import pikepdf

    letters = (f"q {each.matrix} cm {pdf_outline(each.piece)} f Q" for each in layout.stamps)
    content = "\n".join(["1 j", *map(_pdf_stroke, layout.strokes), *letters])
    with pikepdf.new() as pdf, BytesIO() as out:
        page = pdf.add_blank_page(page_size=(round(layout.width, 2), round(layout.height, 2)))
        page.obj.Contents = pdf.make_stream(content.encode())
        pdf.save(out, static_id=True, fix_metadata_version=False)  # it has no metadata
        return out.getvalue()


def _pdf_stroke(stroke: Stroke) -> str:
    path = "".join(_traced(line, "%.2f %.2f m ", "%.2f %.2f l ") for line in stroke.lines)
    color = " ".join(f"{share:.3f}" for share in to_rgb(stroke.color))
    return f"{color} RG {stroke.width} w [{' '.join(map(str, stroke.dashes))}] 0 d {path}S"


def _traced(line: Sequence[Any], first: str, further: str) -> str:
    return (first + further * (len(line) - 1)) % tuple(np.ravel(line).tolist())


WRITERS = {"svg": _svg, "pdf": _pdf}
