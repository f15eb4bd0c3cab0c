"""Draws a body that is seen face-on: a wheel, pulley or gear, or a bar."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from math import sqrt

from sympy import Expr, S

from dashpot.documents.scene import Pen
from dashpot.drawing import symbols
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.geometry import DOWN, UP, angle_of, arc, dot, heading
from dashpot.drawing.layout.parts import RADIUS, Floor, Knobs, Mark, Piece, Solid, Terminal, Tie
from dashpot.drawing.layout.plan import Plan
from dashpot.drawing.naming import body_label, coordinate_label, tex, vector
from dashpot.drawing.pens import BODY, CONNECTOR, LINE, LOAD, MOTION, THIN, WHITE
from dashpot.mechanics.bodies import Body, Port
from dashpot.mechanics.spans import Applied, Span

_AROUND = (50, 130, 90, -50, -130, 0, 180, -90, 25, 155, -25, -155)


def bare_face(
    body: Body, slopes: Mapping[str, float], own: Sequence[tuple[Tie, int]] = (), scale: float = 1
) -> tuple[Piece, dict[Expr, float]]:
    """The body with its dimensions and coordinates, and how long each of its distances is drawn."""
    piece = Piece()
    if body.points:
        reach = stations(body, scale)
        _bar(piece, vector(body.lies, slopes), body, reach)
    else:
        reach = _radii(body, own, scale)
        _disk(piece, body, reach, own)
    if label := coordinate_label(body, body.moves):
        piece.marks.append(_travel(vector(body.along, slopes), label, piece.radius))
    if label := coordinate_label(body, body.turns):
        piece.marks.append(turning(body.sense, label, MOTION, piece.radius))
    return piece, reach


def face_piece(plan: Plan, name: str, ties: Sequence[Tie], knobs: Knobs) -> Piece:
    body = plan.system.bodies[name]
    own = [(tie, end) for tie in ties for end in (0, 1) if tie.ports[end].body == name]
    piece, reach = bare_face(body, plan.slopes, own, 1 + 0.25 * knobs.get(("size", name), 0))
    if body.points and not body.moves:
        piece.marks.insert(0, _fulcrum(plan.vector(body.lies), reach))
    for tie, end in own:
        port = tie.ports[end]
        point = point_of(port, reach, plan.slopes)
        clear = sqrt(max(0, piece.radius**2 - abs(point) ** 2))
        if port.kind == "rim" and tie.spans[0].order is not None:
            clear = max(clear, 0.45 if len(tie.spans) == 1 else piece.radius * 0.9)
        piece.terminals[tie.name, end] = Terminal(point, max(clear, 0.1))
        if tie.kind == "contact" and tie.grounded:
            along = tie.ways[end] * UP * (piece.radius + 0.5)
            piece.floor = Floor(
                point - along, point + along, port.offset.angle if port.offset else ""
            )
            piece.solids.append(
                Solid.strip("floor", point * 1.13 - along, point * 1.13 + along, 0.2)
            )
    for span in plan.bearings:
        if name in (span.first.body, span.second.body):
            piece.marks.append(_bearing(span, piece.radius))
    for load in plan.system.loads:
        if load.port.body == name:
            piece.marks.append(
                _load(plan, load, point_of(load.port, reach, plan.slopes), piece.radius)
            )
    return piece


def stations(bar: Body, scale: float = 1) -> dict[Expr, float]:
    """How far along a bar each distance is drawn. Lengths keep their order, not their values."""
    distances = list(dict.fromkeys([S.Zero, *bar.points.values()]))
    names = list(
        dict.fromkeys(name for each in distances for name in sorted(each.free_symbols, key=str))
    )
    for step in (0.25, 0.9, 2.3):
        values = {name: 1 + step * index for index, name in enumerate(names)}
        places = {each: float(each.subs(values)) for each in distances}
        ordered = sorted(places.values())
        least = min((far - near for near, far in pairwise(ordered)), default=1)
        if least > 0.3 * max(map(abs, ordered)) / len(ordered):
            break
    longest = (ordered[-1] - ordered[0]) or 1
    stretch = min(7.5 / longest, max(1.5 / (least or 1), 3.2 / longest))
    return {each: place * stretch * scale for each, place in places.items()}


def point_of(port: Port, reach: Mapping[Expr, float], slopes: Mapping[str, float]) -> complex:
    return vector(port.offset, slopes) * reach[port.distance] if port.offset else 0


def _radii(body: Body, own: Sequence[tuple[Tie, int]], scale: float) -> dict[Expr, float]:
    """The first radius is the outer one, unless a later one is a capital letter."""
    names = sorted(body.radii or (S.One,), key=lambda name: not str(name)[0].isupper())
    geared = [
        end for tie, end in own if tie.kind == "contact" and all(port.offset for port in tie.ports)
    ]
    outer = RADIUS
    if len(names) > 1 and not body.on:
        outer = 0.6 + 0.3 * len(names)
    elif geared and all(geared):
        outer = 1.15
    elif not (body.radii or body_label(body)):
        outer = 0.55
    outer *= 1 if body.on else scale
    return {name: outer * (1 - index / len(names)) for index, name in enumerate(names)}


def _disk(
    piece: Piece,
    body: Body,
    radii: Mapping[Expr, float],
    own: Sequence[tuple[Tie, int]],
) -> None:
    piece.radius = max(radii.values())
    meshes = {
        tie.ports[end].distance: (angle_of(tie.ways[end]), end and bool(tie.ports[0].offset))
        for tie, end in own
        if tie.kind == "contact" and tie.spans[0].kind == "mesh"
    }
    for name, radius in radii.items():
        if name in meshes:
            symbols.gear(piece.canvas, 0, radius, *meshes[name])
        else:
            piece.canvas.circle(0, radius, BODY if body.inertia != 0 or body.mass != 0 else WHITE)
    symbols.pin(piece.front, 0)
    piece.solids.append(Solid(body.name, tuple(arc(0, piece.radius + 0.2, 0, 360)[:-1:4])))
    if label := body_label(body):
        options = [Canvas() for _ in range(3) for _ in _AROUND]
        starts = [0.12, min(radii.values()) + 0.03, piece.radius + 0.05]
        spots = [
            (start, heading(angle))
            for start in starts
            for angle in (-90, 90, 180, 0, *_AROUND[:2], *_AROUND[3:5], *_AROUND[8:])
        ]
        for option, (start, way) in zip(options, spots, strict=True):
            option.label(label, start * way, way)
        piece.marks.append(Mark(options, on_face=True, rank=2))
    inner = 0.0
    for name, radius in reversed(radii.items() if body.radii else {}.items()):
        piece.marks.append(_radius(tex(name), inner, radius - 0.06 * (name in meshes)))
        inner = radius


def _radius(label: str, inner: float, radius: float) -> Mark:
    options = []
    for angle in _AROUND:
        for side in (UP, -UP):
            way, canvas = heading(angle), Canvas()
            symbols.arrow_along(canvas, [way * 0.06, way * radius], THIN)
            canvas.label(label, way * (inner + radius) * 0.48, way * side, size=9)
            options.append(canvas)
    return Mark(options, on_face=True, rank=3)


def _bar(piece: Piece, lies: complex, body: Body, reach: Mapping[Expr, float]) -> None:
    ordered = sorted(reach, key=reach.__getitem__)
    first, last = lies * reach[ordered[0]], lies * reach[ordered[-1]]
    symbols.rod(piece.canvas, first, last if last != first else lies, 0.22)
    piece.solids.append(Solid.strip(body.name, first - lies * 0.2, last + lies * 0.2, 0.7))
    for distance in body.points.values():
        symbols.pin(piece.front, lies * reach[distance])
    sides = sorted((lies * UP, -lies * UP), key=lambda side: side.imag + side.real / 2)
    if body.moves:
        symbols.mass_centre(piece.front, 0)
    else:
        symbols.pin(piece.front, 0)
    steps = [(near, far, far - near) for near, far in pairwise(ordered)]
    if any(length.is_Add for _, _, length in steps):
        steps = [
            (S.Zero, each, each if reach[each] > 0 else -each) for each in ordered if each != 0
        ]
    for near, far, length in steps:
        options = []
        for offset in (0.42, -0.42, 0.95, -0.95, 1.5, -1.5):
            options.append(Canvas())
            start, end = sorted((reach[near], reach[far]))
            symbols.dimension(
                options[-1],
                lies * start,
                lies * end,
                tex(length),
                offset * dot(lies * UP, sides[1]),
            )
        piece.marks.append(Mark(options, rank=2))
    if label := body_label(body):
        places = [(first, -lies), (last, lies)]
        places = [
            *(
                (end * share, side)
                for share in (0.5, 0.25)
                for end in (last, first)
                if end
                for side in sides
            ),
            *places,
        ]
        options = [Canvas() for _ in places]
        for option, (near, side) in zip(options, places, strict=True):
            option.label(label, near + side * 0.12, side)
        piece.marks.append(Mark(options, rank=3))


def turning(sense: int, label: str, pen: Pen, radius: float) -> Mark:
    options = []
    for distance in (radius + 0.25, radius + 0.6) if radius else (0.62, 0.95, 1.3):
        half = min(45, 27 / distance) * sense
        for angle in _AROUND if radius else (0, 180, 90, -90, *_AROUND[:2], *_AROUND[3:5]):
            options.append(Canvas())
            symbols.arc_arrow(options[-1], 0, distance, angle - half, angle + half, label, pen)
    return Mark(options if radius else [*options[2:], *options[:2]], rank=1 if radius else 3)


def _fulcrum(lies: complex, reach: Mapping[Expr, float]) -> Mark:
    ways = [lies * UP, -lies * UP]
    ways += [lies * side for side in (1, -1) if all(at * side <= 0 for at in reach.values())]
    options = [Canvas() for _ in ways]
    for option, way in zip(
        options, sorted(ways, key=lambda way: (way != DOWN, way.real)), strict=True
    ):
        symbols.pivot(option, 0, way)
    return Mark(options, rank=0)


def _travel(way: complex, label: str, radius: float) -> Mark:
    options = [Canvas() for _ in range(4)]
    if not radius:
        symbols.arrow(options[0], way * 0.12, way * 0.8, label, MOTION)
        symbols.arrow(options[1], -way * 0.85, -way * 0.14, label, MOTION, label_at_tail=True)
        for option, side in zip(options[2:], (way * UP, way * DOWN), strict=True):
            symbols.coordinate(option, way * 0.25, side, way, label, 0.45)
        return Mark(options, rank=0)
    sides = sorted((way * UP, way * DOWN), key=lambda side: -side.imag - side.real / 2)
    for option, (stem, side) in zip(options, product((0.3, 0.65), sides), strict=True):
        symbols.coordinate(option, side * radius, side, way, label, stem)
    return Mark(options, rank=0)


def _load(plan: Plan, load: Applied, point: complex, radius: float) -> Mark:
    label = tex(load.symbol)
    if load.direction is None:
        return turning(load.sense, label, LOAD, radius)
    way, options = plan.vector(load.direction), [Canvas() for _ in range(4)]
    length = 0.9 + sqrt(max(0, radius**2 - abs(point) ** 2))
    symbols.arrow(options[0], point, point + way * length, label)
    symbols.arrow(options[1], point - way * length, point - way * 0.07, label, label_at_tail=True)
    # Beside a connector that lies on its line of action, on a short bracket.
    for option, side in zip(options[2:], (way * UP, -way * UP), strict=True):
        option.line([point, point + side * 0.5], LINE)
        symbols.arrow(option, point + side * 0.5, point + side * 0.5 + way * length, label)
    return Mark(options[:2] if radius and point else options, rank=0)


def _bearing(span: Span, radius: float) -> Mark:
    """A spiral spring from the hub to the ground, or a shoe that drags."""
    options = []
    for angle in (-90, 90, 180, 0, -135, -45, 135, 45):
        way, canvas = heading(angle), Canvas()
        if span.order == 1:
            hub = radius or 0.36
            if not radius:
                canvas.line(arc(0, hub, angle - 60, angle + 60), LINE)
                canvas.line([hub * heading(angle - 60), 0, hub * heading(angle + 60)], LINE)
            foot = way * symbols.shoe(canvas, 0, hub, angle)
        else:
            foot = way * (max(radius, 0.4) + 0.4)
            turns = range(0, 811, 15) if span.order == 0 else (0,)
            spiral = [(0.06 + 0.3 * turn / 810) * heading(angle + turn - 810) for turn in turns]
            canvas.line([*spiral, foot], CONNECTOR if radius else LINE)
            symbols.anchorage(canvas, foot, -way, 0.6)
            foot += way * 0.18
        canvas.label(tex(span.symbol), foot, way)
        options.append(canvas)
    return Mark(options, on_face=True, rank=1)
