"""Draws the ties between pieces."""

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import UP, angle_of, arc, cross, dot, unit
from dashpot.drawing.canvas.pens import CONNECTOR, DASHED, RIGID
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.lumped.connectors import bundle, lead
from dashpot.drawing.mechanics.lumped.routes import Route, shortest


def draw_tie(canvas: Canvas, route: Route) -> None:
    tie, (start, *_, end) = route.tie, route.points
    if tie.kind == "contact":
        if abs(end - start) > 0.05:
            canvas.line([start, end], DASHED)
    elif route.radius:
        _round_pulley(canvas, route)
    elif tie.kind != "mount":
        _straight(canvas, route)


def _straight(canvas: Canvas, route: Route) -> None:
    tie, (start, end) = route.tie, route.points
    wide = [each.wide for each in route.ends]
    if all(port.kind == "rim" for port in tie.ports) or dot(tie.ways[0], end - start) < 1:
        way = unit(end - start) if abs(end - start) > 0.01 else tie.ways[0]
        end += way * max(0, 0.9 - abs(end - start))
    else:
        way = tie.ways[0]
        if abs(route.offset) > 0.01:  # a rigid crank makes up what the loop lacks
            elbow = end - way * (route.ends[1].clear + 0.2)
            canvas.line([end, elbow, elbow - way * UP * route.offset], RIGID)
            end, wide[1] = elbow - way * UP * route.offset, False
    clears = [each.clear for each in route.ends]
    spare = abs(end - start) - sum(clears)
    if spare < 0.9 or (len(tie.spans) == 1 and tie.only_links and max(clears) < 0.35):
        clears = [0, 0]
    first, last = start + way * clears[0], end - way * clears[1]
    lead(canvas, tie.spans, start, first)
    lead(canvas, tie.spans, last, end)
    wide = [is_wide and not clear for is_wide, clear in zip(wide, clears, strict=True)]
    bundle(canvas, tie.spans, first, last, wide, route.lift)


def _round_pulley(canvas: Canvas, route: Route) -> None:
    tie, (start, meets, parts, end) = route.tie, route.points
    symbols.pulley(canvas, route.centre, route.radius)
    first = angle_of(meets - route.centre)
    turn = 1 if cross(tie.ways[0], route.centre - meets) > 0 else -1
    sweep = (turn * (angle_of(parts - route.centre) - first)) % 360 * turn
    canvas.line([start, *arc(route.centre, route.radius, first, first + sweep)], CONNECTOR)
    way = -tie.ways[1]
    last = end - way * route.ends[1].clear
    if dot(last - parts, way) < 0.9:
        last = parts + way * 0.9
    near = parts + way * max(0, min(0.4, abs(last - parts) - shortest(tie, route.ends)))
    lead(canvas, tie.spans, parts, near)
    lead(canvas, tie.spans, last, end)
    bundle(
        canvas,
        tie.spans,
        near,
        last,
        (False, route.ends[1].wide and last == end),
        route.ends[1].lift,
    )
