"""A scene as Typst."""

from functools import lru_cache
from itertools import groupby

from dashpot.documents import fonts
from dashpot.documents.scene import Circle, Label, Pen, Point, Polyline, Scene, Shape
from dashpot.documents.subset import parse_maths
from dashpot.documents.typst.maths import MathsWriter

POINTS_PER_CM = 72 / 2.54
SIDES = {"north": "top", "south": "bottom", "west": "left", "east": "right"}


@lru_cache(maxsize=128)
def scene_source(scene: Scene) -> tuple[str, tuple[str, ...]]:
    """The arguments of the style's `scene`, and the warnings that its text gave."""
    left, bottom, right, top = scene.bounds
    warnings: list[str] = []
    maths = MathsWriter(lambda text: fonts.literal(fonts.printable(text, warnings)))

    def point(at: Point) -> str:
        return f"{(at[0] - left) * POINTS_PER_CM:.2f}pt, {(top - at[1]) * POINTS_PER_CM:.2f}pt"

    drawn = []
    # Lines that share a pen become one path, which is much less for the engine to lay out.
    for _, run in groupby(scene.shapes, _run_key):
        first, *others = run
        if isinstance(first, Label):
            latex = maths.row(parse_maths(first.latex))
            style = f'{_alignment(first)}, {first.size:g}pt, "{first.color}"'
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
    alt = fonts.literal(fonts.cleaned(scene.alt).strip() or "Figure")
    body = "\n".join(drawn)
    return f"{alt}, {point((right, bottom))}, {{\n{body}\n}}", tuple(warnings)


def _run_key(shape: Shape) -> object:
    return shape.pen if isinstance(shape, Polyline) and not shape.pen.fill else object()


def _alignment(label: Label) -> str:
    sides = [SIDES[word] for word in label.anchor.split() if word != "center"]
    across = next((side for side in sides if side in ("left", "right")), "center")
    down = next((side for side in sides if side in ("top", "bottom")), "horizon")
    return f"{across} + {down}"


def _pen(pen: Pen) -> str:
    fill = f'rgb("{pen.fill}")' if pen.fill else "none"
    if not pen.width:
        return f"fill: {fill}, stroke: none"
    ends = "dash: (3pt, 2.5pt)" if pen.dashed else 'cap: "round"'
    stroke = f'paint: rgb("{pen.color}"), thickness: {pen.width:g}pt, join: "round", {ends}'
    return f"fill: {fill}, stroke: ({stroke})"
