"""Embeds scenes and pictures in an HTML page."""

import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from html import escape

from dashpot.documents.layout.blocks import natural_size
from dashpot.documents.scene import POINTS_PER_CM, Circle, Label, Pen, Polyline, Scene
from dashpot.documents.tree import Graphic

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg"}
REMS_PER_CM = 2.7  # so that labels are about as large as the text


@lru_cache(maxsize=64)
def scene_svg(scene: Scene) -> str:
    """A scene as SVG. Typst sets its labels as outlines, so every browser shows them alike."""
    width, height = natural_size(scene)
    left, _, _, top = scene.bounds
    drawn = []
    for shape in scene.shapes:
        if isinstance(shape, Polyline):
            points = " ".join(_point(x - left, top - y) for x, y in shape.points)
            name = "polygon" if shape.closed else "polyline"
            drawn.append(f'<{name} points="{points}"{_pen(shape.pen)}/>')
        elif isinstance(shape, Circle):
            x, y = _point(shape.center[0] - left, top - shape.center[1]).split(",")
            radius = shape.radius * POINTS_PER_CM
            drawn.append(f'<circle cx="{x}" cy="{y}" r="{radius:.2f}"{_pen(shape.pen)}/>')
    labels = tuple(shape for shape in scene.shapes if isinstance(shape, Label))
    lettering = _labels(Scene(labels, scene.bounds, "")) if labels else ""
    return (
        f'<svg class="scene" role="img" aria-label="{escape(scene.alt or "Figure")}" '
        f'viewBox="0,0,{_point(width, height)}" style="width:{width * REMS_PER_CM:.1f}rem">'
        '<g fill="none" stroke="#000" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(drawn)}</g>{lettering}</svg>"
    )


def _point(x: float, y: float) -> str:
    return f"{x * POINTS_PER_CM:.1f},{y * POINTS_PER_CM:.1f}"


def _pen(pen: Pen) -> str:
    attributes = f' stroke-width="{pen.width:g}"'
    attributes += f' stroke="{escape(pen.color)}"' * (pen.color != "#000000")
    attributes += f' fill="{escape(pen.fill)}"' if pen.fill else ""
    return attributes + ' stroke-dasharray="3 2.5" stroke-linecap="butt"' * pen.dashed


def _labels(scene: Scene) -> str:
    from dashpot.documents.picture import labels_svg

    svg = labels_svg(scene)
    inner = svg[svg.index(">") + 1 : svg.rindex("</svg>")].replace("xlink:href", "href")
    # Several scenes share a page, and its ids.
    prefix = "g" + sha256(inner.encode()).hexdigest()[:6]
    names = {name: f"{prefix}{at}" for at, name in enumerate(re.findall(r' id="([^"]+)"', inner))}
    inner = re.sub(r'( id="|href="#)([^"]+)', lambda found: found[1] + names[found[2]], inner)
    inner = inner.replace(' x="0" y="0"', "").replace(' fill-rule="nonzero"', "")  # the defaults
    return re.sub(r"(\.\d\d)\d+", r"\1", inner)


def with_shared_glyphs(html: str) -> str:
    """A page's body, with the outline of each letter once for all of its scenes."""
    first: dict[str, str] = {}  # by outline
    same: dict[str, str] = {}

    def once(symbol: re.Match[str]) -> str:
        is_new = symbol[2] not in first
        same[symbol[1]] = first.setdefault(symbol[2], symbol[1])
        return symbol[0] * is_new

    html = re.sub(r'<symbol id="(\w+)"(.*?)</symbol>', once, html, flags=re.DOTALL)
    return re.sub(r'(?<=<use href="#)\w+', lambda name: same.get(name[0], name[0]), html)


def graphic_html(graphic: Graphic) -> str:
    """A picture as an <img>, in which an author's SVG can run no script and fetch nothing."""
    if graphic.formats == ("pdf",):
        from dashpot.documents.redrawn import Redrawn

        graphic = Redrawn(graphic)
    format = next(format for format in MEDIA_TYPES if format in graphic.formats)
    address = f"data:{MEDIA_TYPES[format]};base64,{b64encode(graphic.render(format)).decode()}"
    size = f"width:{graphic.width * REMS_PER_CM:.1f}rem"
    return f'<img alt="{escape(graphic.alt or "Figure")}" style="{size}" src="{address}">'
