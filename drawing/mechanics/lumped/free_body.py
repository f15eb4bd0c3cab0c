"""Free-body diagrams. Every arrow's place and direction are those of the model's equations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, angle_of, dot, rectangle
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import BODY, DASHED, LOAD, WHITE
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import body_label, coordinate_label, slopes_of, tex, vector
from dashpot.drawing.mechanics.lumped import face_marks, faces
from dashpot.drawing.mechanics.lumped.alt_text import describe_free_body
from dashpot.drawing.mechanics.lumped.marks import add_marks
from dashpot.drawing.mechanics.lumped.pieces import Mark, Piece
from dashpot.mechanics.bodies import Body
from dashpot.mechanics.lumped.forces import Arrow
from dashpot.mechanics.lumped.system import System

Labelled = Sequence[tuple[Arrow, str]]

_LENGTH = 0.9
_APART = 0.56
_ROOM = 1.3  # around a blank body, to draw in
_MASSLESS = replace(WHITE, dashed=True)


def free_body(system: System, name: str, labels: tuple[str, ...] = ()) -> Scene:
    """One body's diagram. `labels` match its arrows in the model; an empty one hides its arrow."""
    body, slopes = system.bodies[name], slopes_of(system)
    arrows = [pair for pair in zip(system.arrows[name], labels, strict=False) if pair[1]]
    piece = (_turning_body if body.turns else _block)(body, arrows, slopes)
    piece.canvas.include(piece.front)
    add_marks(piece.canvas, [(piece, 0)])
    scene = piece.canvas.scene(describe_free_body(body, arrows))
    return scene if labels else scene.padded(_ROOM, _ROOM)


def _block(body: Body, arrows: Labelled, slopes: Mapping[str, float]) -> Piece:
    piece, way = Piece(), vector(body.along, slopes)
    frame = RIGHT if not body.along or not body.along.angle else way if way.real > 0 else -way
    sides: dict[complex, list[tuple[Arrow, str]]] = {side: [] for side in (RIGHT, UP, LEFT, DOWN)}
    for arrow, label in sorted(arrows, key=lambda pair: pair[0].kind != "friction"):
        outward = vector(arrow.direction, slopes) / frame * (-1 if arrow.kind == "normal" else 1)
        preference = 1 + 2 * (arrow.kind == "weight")
        side = max(sides, key=lambda side: dot(side, outward) * (preference if side.imag else 1))
        sides[side].append((arrow, label))
    places = {side: _places([label for _, label in each], side) for side, each in sides.items()}
    name = body_label(body)
    least = complex(max(1.3, label_size(name).real + 0.4), 0.95)
    width = max(
        least.real, *(2 * abs(at) + 0.5 for side in (UP, DOWN) for at in (0, *places[side]))
    )
    height = max(
        least.imag, *(2 * abs(at) + 0.4 for side in (LEFT, RIGHT) for at in (0, *places[side]))
    )
    pen = BODY if body.mass != 0 else _MASSLESS
    piece.canvas.polygon(rectangle(0, width, height, frame), pen)
    piece.canvas.text(name, 0)
    for side, each in sides.items():
        if side == DOWN and frame.imag > 0:
            each.sort(key=lambda pair: pair[0].kind != "weight")
        elif side == DOWN and frame.imag < 0:
            each.sort(key=lambda pair: pair[0].kind == "weight")
        for index, ((arrow, label), at) in enumerate(zip(each, places[side], strict=True)):
            edge = complex(side.real * width, side.imag * height) / 2
            root = frame * (edge + (at if side.imag else at * 1j))
            # Upright arrows stand close: the outer two are labelled at their sides.
            aside = (
                {0: LEFT, len(each) - 1: RIGHT}.get(index, 0) if side.imag and len(each) > 1 else 0
            )
            _force(
                piece.canvas, root, arrow, label, slopes, aside * frame, frame * side, len(each) > 2
            )
    if label := coordinate_label(body, body.moves):
        piece.marks.append(_coordinate(label, way, frame, complex(width, height)))
    return piece


def _places(labels: Sequence[str], side: complex) -> list[float]:
    """The offsets, from the middle of a block's side, at which its arrows start."""
    places = [0.0] * bool(labels)
    for index in range(1, len(labels)):
        sizes = label_size(labels[index - 1]), label_size(labels[index])
        gap = (sizes[0].imag + sizes[1].imag) / 2 + 0.12
        if side.imag:
            gap = (sizes[0].real + sizes[1].real) / 2 + 0.3 if 1 < index < len(labels) - 1 else 0.7
        places.append(places[-1] + max(_APART, gap))
    return [place - places[-1] / 2 for place in places]


def _force(
    canvas: Canvas,
    root: complex,
    arrow: Arrow,
    label: str,
    slopes: Mapping[str, float],
    aside: complex,
    outward: complex,
    crowded: bool,
) -> None:
    way = vector(arrow.direction, slopes)
    pushes = dot(way, outward) < 0
    reach = -way if pushes else way
    slanting = dot(reach, outward) < 0.999
    long = slanting or (crowded and not aside and abs(outward.imag) > 0.6)
    far = root + reach * _LENGTH * (1.45 if long else 1)
    annotations.arrow_along(canvas, [far, root] if pushes else [root, far], LOAD)
    if aside and not slanting:
        canvas.label(
            label, far - reach * 0.15 + aside * 0.08, aside, [(far, reach)], color=LOAD.color
        )
    else:
        canvas.label(label, far, reach, color=LOAD.color)
    lean = abs(angle_of(reach / outward))
    angle = next((name for name, slope in slopes.items() if abs(lean - slope) < 0.1), "")
    if slanting and angle:
        annotations.slope_angle(canvas, root, outward * 1.15, reach, tex(angle), 0.7, DASHED)


def _coordinate(label: str, way: complex, frame: complex, size: complex) -> Mark:
    options = []
    sides = (UP, DOWN) if abs(dot(way, frame)) > 0.5 else (RIGHT, LEFT)
    for stem in (0.25, 0.6, 1.4):
        for side in sides:
            edge = frame * complex(side.real * size.real, side.imag * size.imag) / 2
            half = (size.real if side.imag else size.imag) / 2
            for shift in (-0.3, half - 0.05, 0.05 - half):
                options.append(Canvas())
                symbols.coordinate(options[-1], edge + way * shift, frame * side, stem, way, label)
    return Mark(options)


def _turning_body(body: Body, arrows: Labelled, slopes: Mapping[str, float]) -> Piece:
    """A disk or bar. Forces with the same point and direction are drawn end to end."""
    piece, reach = faces.bare_face(body, slopes)
    ends: dict[tuple[complex, complex], complex] = {}
    lines = [
        (faces.point_of(each.port, reach, slopes), vector(each.direction, slopes))
        for each, _ in arrows
    ]
    for (arrow, label), (point, way) in zip(arrows, lines, strict=True):
        if not way:
            piece.marks.append(replace(face_marks.turning(piece, arrow.sense, label, LOAD), rank=0))
            continue
        pushes = arrow.kind == "normal"
        outward = -way if pushes else way
        inside = piece.to_rim(point)
        shares = lines.count((point, way)) > 1
        start = ends.get((point, outward), point + (outward * inside if pushes else 0))
        size = label_size(label)
        length = max(_LENGTH, abs(way.real) * size.real + 0.25) if shares else _LENGTH
        if (
            arrow.kind == "weight"
            and piece.radius
            and any(each.kind == "normal" for each, _ in arrows)
        ):
            length = (
                0.6 - inside
                if abs(way.imag + 1) + abs(dot(vector(body.along, slopes), way)) < 0.01
                else length
            )
        far = start + outward * (length + (inside if start == point else 0))
        if not pushes and length > 0:
            ends[point, outward] = far
        annotations.arrow_along(piece.front, [far, start] if pushes else [start, far], LOAD)
        side = max((way * UP, way * DOWN), key=lambda side: dot(side, point + 0.01 + 0.02j))
        beside = [
            (far - outward * min(length, 1) / 2 + each * 0.08, each) for each in (side, -side)
        ]
        spots = [*beside, (far, outward)] if shares or length < 0 else [(far, outward), *beside]
        piece.front.label(label, *spots[0], spots[1:], color=LOAD.color)
    return piece
