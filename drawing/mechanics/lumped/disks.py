"""Draws a wheel, pulley or gear, face-on."""

from collections.abc import Mapping

from sympy import Expr, S

from dashpot.drawing.canvas import Canvas, annotations, sketch
from dashpot.drawing.canvas.geometry import DOWN, RIGHT, UP, angle_of, arc, dot, heading
from dashpot.drawing.canvas.pens import BODY, FACE, THIN, WHITE
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import body_label, has_inertia, tex
from dashpot.drawing.mechanics.lumped.face_marks import AROUND, name_at
from dashpot.drawing.mechanics.lumped.pieces import RADIUS, Ends, Mark, Piece, Solid, Tie
from dashpot.mechanics.bodies import Body


def largest_first(body: Body) -> list[Expr]:
    """A body's radii from the largest drawn: capitals first, and then in written order."""
    return sorted(body.radii or (S.One,), key=lambda name: not str(name)[0].isupper())


def radii_of(body: Body, ends: Ends, scale: float) -> dict[Expr, float]:
    names = largest_first(body)
    meshes = [end for tie, end in ends if _is_gear_pair(tie)]
    if body.on:
        outer, scale = RADIUS, 1
    elif len(names) > 1:
        outer = 0.6 + 0.3 * len(names)
    elif meshes and all(meshes):  # the driven gear, larger so that the two can be told apart
        outer = 1.15
    else:
        outer = RADIUS if body.radii or has_inertia(body) else 0.6
    return {name: outer * scale * (1 - index / len(names)) for index, name in enumerate(names)}


def draw_disk(piece: Piece, body: Body, radii: Mapping[Expr, float], ends: Ends) -> None:
    piece.radius = max(radii.values())
    meshes = {
        tie.ports[end].distance: (angle_of(tie.ways[end]), end == 1 and _is_gear_pair(tie))
        for tie, end in ends
        if tie.toothed
    }
    touched = [radii[tie.ports[end].distance] for tie, end in ends if tie.kind == "contact"]
    for name, radius in radii.items():
        # What touches a hub passes in front of the larger wheel, which is only a backdrop to it.
        pen = BODY if has_inertia(body) else WHITE
        if radius > min(touched, default=radius):
            pen, piece.is_backdrop = FACE, True
        if name in meshes:
            symbols.gear(piece.canvas, 0, radius, *meshes[name], pen)
        else:
            piece.canvas.circle(0, radius, pen)
    symbols.pin(piece.front, 0)
    piece.solids.append(Solid(body.name, tuple(arc(0, piece.radius + 0.2, 0, 360)[:-1:4])))
    ways = [heading(angle) for angle in (-90, 90, 180, 0, -130, -50, 130, 50)]
    spots = [(start * way, way) for start in (0.05, min(radii.values()) + 0.03) for way in ways]
    spots = spots[: len(ways) * min(2, len(radii))]
    under = [tie.ways[end] for tie, end in ends if tie.kind == "contact"]
    outside = (way for way in ways[::-1] if all(dot(way, each) < 0.5 for each in under))
    spots += [((piece.radius + 0.05) * way, way) for way in outside]
    piece.marks.append(name_at(body_label(body), spots, rank=2))
    inner = 0.0
    for name in reversed(list(radii)) if body.radii else ():
        tip = radii[name] - 0.06 * (name in meshes)
        places = [(angle, (inner + tip) * 0.48, side) for angle in AROUND for side in (UP, DOWN)]
        if radii[name] == piece.radius:  # a long name may have to stand outside the rim
            places += [(angle, piece.radius + 0.06, RIGHT) for angle in AROUND]
        options = [sketch(_radius, tex(name), tip, *place) for place in places]
        piece.marks.append(Mark(options, on_face=True, rank=3))
        inner = radii[name]


def _is_gear_pair(tie: Tie) -> bool:
    return tie.kind == "contact" and all(port.offset for port in tie.ports)


def _radius(canvas: Canvas, label: str, tip: float, angle: float, at: float, side: complex) -> None:
    way = heading(angle)
    annotations.arrow_along(canvas, [way * 0.06, way * tip], THIN)
    canvas.label(label, way * at, way * side, size=9)
