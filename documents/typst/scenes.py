"""Writes a scene as Typst."""

from itertools import groupby

from dashpot.documents.scene import POINTS_PER_CM, Circle, Label, Pen, Point, Polyline, Scene, Shape
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.typst.maths import MathsWriter


def scene_source(scene: Scene, maths: MathsWriter) -> str:
    """The scene's size and shapes, as arguments for the style template's `scene`."""
    left, bottom, right, top = scene.bounds

    def point(at: Point) -> str:
        return f"{(at[0] - left) * POINTS_PER_CM:.2f}pt, {(top - at[1]) * POINTS_PER_CM:.2f}pt"

    drawn = []
    # Lines that share a pen become one path, which is much less for the engine to lay out.
    for _, run in groupby(scene.shapes, _run_key):
        first, *others = run
        if isinstance(first, Label):
            latex = maths.row(parse_maths(first.latex))
            style = f'center + horizon, {first.size:g}pt, "{first.color}"'
            drawn.append(f"scene-label({point(first.at)}, {style}, ${latex}$)")
        elif isinstance(first, Circle):
            radius = f"{first.radius * POINTS_PER_CM:.2f}pt"
            drawn.append(f"scene-circle({point(first.center)}, {radius}, {_pen(first.pen)})")
        else:
            steps = []
            for line in (first, *others):
                assert isinstance(line, Polyline)
                steps += [f"curve.move(({point(at)}))" for at in line.points[:1]]
                steps += [f"curve.line(({point(at)}))" for at in line.points[1:]]
                steps += ['curve.close(mode: "straight")'] * line.closed
            drawn.append(f"place(curve({_pen(first.pen)}, {', '.join(steps)}))")
    body = "\n".join(drawn)
    return f"{point((right, bottom))}, {{\n{body}\n}}"


def _run_key(shape: Shape) -> object:
    return shape.pen if isinstance(shape, Polyline) and not shape.pen.fill else object()


def _pen(pen: Pen) -> str:
    fill = f'rgb("{pen.fill}")' if pen.fill else "none"
    if not pen.width:
        return f"fill: {fill}, stroke: none"
    ends = "dash: (3pt, 2.5pt)" if pen.dashed else 'cap: "round"'
    stroke = f'paint: rgb("{pen.color}"), thickness: {pen.width:g}pt, join: "round", {ends}'
    return f"fill: {fill}, stroke: ({stroke})"
