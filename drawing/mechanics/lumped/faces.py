"""Draws a disk or a bar face-on, with its loads, bearings and terminals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sympy import Expr

from dashpot.drawing.canvas.geometry import UP, dot
from dashpot.drawing.canvas.pens import LOAD, MOTION, RIGID
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import coordinate_label, tex, vector
from dashpot.drawing.mechanics.lumped import bars, disks, face_marks
from dashpot.drawing.mechanics.lumped.connectors import lead
from dashpot.drawing.mechanics.lumped.pieces import (
    LANE,
    RADIUS,
    Ends,
    Floor,
    Knobs,
    Piece,
    Solid,
    Terminal,
    Tie,
    ends_on,
)
from dashpot.drawing.mechanics.lumped.plan import Plan
from dashpot.mechanics.bodies import Body, Port


def bare_face(
    body: Body, slopes: Mapping[str, float], ends: Ends = (), scale: float = 1
) -> tuple[Piece, dict[Expr, float]]:
    """The body with only its dimensions and coordinates, and each distance's drawn length."""
    piece = Piece()
    if body.points:
        reach = bars.stations(body, scale)
        bars.draw_bar(piece, body, vector(body.lies, slopes), reach)
    else:
        reach = disks.radii_of(body, ends, scale)
        disks.draw_disk(piece, body, reach, ends)
    if label := coordinate_label(body, body.moves):
        piece.marks.append(face_marks.travel(piece, vector(body.along, slopes), label))
    if label := coordinate_label(body, body.turns):
        piece.marks.append(face_marks.turning(piece, body.sense, label, MOTION))
    return piece, reach


def point_of(port: Port, reach: Mapping[Expr, float], slopes: Mapping[str, float]) -> complex:
    return vector(port.offset, slopes) * reach[port.distance] if port.offset else 0


def face_piece(plan: Plan, name: str, ties: Sequence[Tie], knobs: Knobs) -> Piece:
    body = plan.system.bodies[name]
    ends = ends_on(name, ties)
    piece, reach = bare_face(body, plan.slopes, ends, 1 + 0.25 * knobs.get(("size", name), 0))
    marks = []
    rolling = (tie for tie, _ in ends if tie.kind == "contact" and tie.grounded)
    upward = next((tie.ways[1] for tie in rolling), 0)
    fans: dict[tuple[complex, complex], list[tuple[Tie, int]]] = {}
    for tie, end in ends:
        point = point_of(tie.ports[end], reach, plan.slopes)
        _attach(piece, tie, end, point, upward)
        if tie.kind not in ("contact", "mount"):
            fans.setdefault((point, tie.ways[end]), []).append((tie, end))
    loads = plan.loads_on(name)
    lines = [
        (point_of(load.port, reach, plan.slopes), plan.vector(load.direction)) for load in loads
    ]
    hemmed = [(point, way) for point, way in lines if {(point, way), (point, -way)} <= set(fans)]
    for (point, way), fan in fans.items():
        for tie, end in fan if (point, way) in hemmed else ():
            terminal = piece.terminals[tie.name, end]
            piece.terminals[tie.name, end] = replace(terminal, clear=terminal.clear + 0.85)
        if len(fan) > 1:
            fan = fan[::-1] if knobs.get(("swap", name)) else fan
            _fan_out(piece, point, way, fan, upward, knobs.get(("spread", name), 0))
    for load, (point, way) in zip(loads, lines, strict=True):
        label = tex(load.symbol)
        if way:
            marks.append(face_marks.force(piece, point, way, label, (point, way) in hemmed))
        else:
            marks.append(face_marks.turning(piece, load.sense, label, LOAD))
    for span in plan.bearings:
        if name in (span.first.body, span.second.body):
            marks.append(face_marks.bearing(piece, span))
    if body.points and not body.moves:
        marks.append(bars.fulcrum(plan.vector(body.lies), reach))
    piece.marks[:0] = marks
    return piece


def _fan_out(
    piece: Piece, point: complex, way: complex, fan: Ends, upward: complex, spread: float
) -> None:
    """Draws a yoke to separate ties that leave one point in the same direction."""
    across = way * UP if dot(way * UP, upward or point or 1 + 1j) > 0 else -way * UP
    fan = sorted(fan, key=lambda each: not each[0].grounded)
    yoke = point + way * (min(piece.terminals[tie.name, end].clear for tie, end in fan) + 0.45)
    lanes, used = [], 0.0
    for tie, _ in fan:
        half = LANE * (len(tie.spans) - 1) / 2
        lanes.append(used + half)
        used += 2 * half + 1.2 + 0.6 * spread
    span = used - 1.2 - 0.6 * spread
    low = yoke - across * (min(span / 2, RADIUS - 0.35) if upward else span / 2)
    for (tie, end), lane in zip(fan, lanes, strict=True):
        piece.terminals[tie.name, end] = Terminal(low + across * lane, wide=True)
    lead(piece.front, fan[0][0].spans, point, yoke)
    piece.front.line([low, low + across * span], RIGID)
    symbols.pin(piece.front, point)


def _attach(piece: Piece, tie: Tie, end: int, point: complex, upward: complex) -> None:
    port = tie.ports[end]
    clear = piece.to_rim(point)
    if port.kind == "rim" and not CONNECTORS[tie.spans[0].kind].is_link:
        clear = max(clear, 0.45 if len(tie.spans) == 1 else piece.radius * 0.9)
    if not piece.radius:
        clear = 0.3 if len(tie.spans) == 1 else 0.9
    lift = max(0, LANE * (len(tie.spans) - 1) / 2 - RADIUS + 0.3) * upward * (port.kind == "center")
    piece.terminals[tie.name, end] = Terminal(point, max(clear, 0.1), lift=lift)
    if tie.kind == "contact" and tie.grounded and port.offset:
        along, under = tie.ways[end] * UP * (piece.radius + 0.5), point + tie.ways[end] * 0.1
        piece.floor = Floor(point - along, point + along, port.offset.angle)
        piece.solids.append(Solid.strip("floor", under - along, under + along, 0.2))
