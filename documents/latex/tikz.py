"""Writes a scene as TikZ."""

from collections.abc import Callable

from dashpot.documents.scene import Circle, Label, Pen, Point, Scene, Shape


def to_tikz(scene: Scene, formula: Callable[[str], str]) -> str:
    left, bottom, right, top = scene.bounds
    lines = [
        r"\begin{tikzpicture}[scene]",
        rf"\useasboundingbox {_point((left, bottom))} rectangle {_point((right, top))};",
        *(_shape(shape, formula) for shape in scene.shapes if getattr(shape, "points", True)),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _shape(shape: Shape, formula: Callable[[str], str]) -> str:
    if isinstance(shape, Label):
        style = rf"anchor=center, font=\labelsize{{{shape.size:g}}}"
        tint = "" if shape.color == "#000000" else f", text={_color(shape.color)}"
        return rf"\node[{style}{tint}] at {_point(shape.at)} {{${formula(shape.latex)} $}};"
    if isinstance(shape, Circle):
        return rf"\path[{_pen(shape.pen)}] {_point(shape.center)} circle ({shape.radius:.3f});"
    path = " -- ".join([*map(_point, shape.points), *["cycle"] * shape.closed])
    return rf"\path[{_pen(shape.pen)}] {path};"


def _point(point: Point) -> str:
    return f"({point[0]:.3f},{point[1]:.3f})"


def _pen(pen: Pen) -> str:
    options = [f"draw={_color(pen.color)}", f"line width={pen.width:g}pt"] if pen.width else []
    options += [f"fill={_color(pen.fill)}"] if pen.fill else []
    return ", ".join(options + ["broken"] * pen.dashed)


def _color(color: str) -> str:
    if color == "#000000":
        return "black"
    red, green, blue = bytes.fromhex(color[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
