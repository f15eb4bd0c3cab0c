"""Draws the supports: floors, slopes, walls, ceilings and pulley brackets."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, cross, dot, unit
from dashpot.drawing.canvas.pens import SUPPORT, THIN
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.lumped.assembly import Assembly, penetration, solids_of
from dashpot.drawing.mechanics.lumped.pieces import LANE, Floor, Solid, ends_on
from dashpot.drawing.mechanics.lumped.plan import Plan
from dashpot.drawing.mechanics.lumped.routes import Route

Anchor = tuple[complex, complex, float]  # a point of ground, the way it faces, and its half-length


def level_anchors(assembly: Assembly) -> None:
    """Lengthens ties to the ground, where there is room, so that they share a wall or ceiling."""
    solids = solids_of(assembly)
    grounded = [
        route for route in assembly.routes if route.tie.grounded and route.tie.kind != "contact"
    ]
    for route in grounded:
        foot, outward = route.points[-1], -route.tie.ways[1]
        alike = (each for each in grounded if dot(each.tie.ways[1], outward) < -0.999)
        levels = [each.points[-1] for each in alike]
        levels += [
            _strap_foot(each)
            for each in assembly.routes
            if each.radius and each.tie.ways[0] == outward
        ]
        extras = sorted((dot(level - foot, outward) for level in levels), reverse=True)
        for extra in extras:
            if not 0.01 < extra < (1.3 if route.tie.kind == "mount" else 4.5):
                continue
            path = Solid.strip(
                "", foot, foot + outward * extra, 0.3 + LANE * (len(route.tie.spans) > 1)
            )
            if all(name == route.tie.name or penetration(path, each) <= 0 for name, each in solids):
                longer = replace(route, points=(*route.points[:-1], foot + outward * extra))
                assembly.routes[assembly.routes.index(route)] = longer
                break


def draw_supports(canvas: Canvas, plan: Plan, assembly: Assembly) -> None:
    floors = {
        name: replace(piece.floor, start=piece.floor.start + place, end=piece.floor.end + place)
        for name, piece in assembly.pieces.items()
        for place in (assembly.places[name],)
        if piece.floor
    }
    anchors: list[Anchor] = []
    for route in assembly.routes:
        tie = route.tie
        if route.radius and not _on_floors(
            canvas, route.centre, route.radius, _floors_under(plan, [route], floors)
        ):
            anchors.append(_strap(canvas, route.centre, _strap_foot(route)))
        if tie.kind == "mount":
            name = tie.ports[0].body
            ropes = [each for each in assembly.routes if ends_on(name, [each.tie])]
            under = _floors_under(plan, [each for each in ropes if not each.radius], floors)
            radius = assembly.pieces[name].radius
            if len(under) != 1 or not _on_floors(canvas, route.points[0], radius, under):
                anchors.append(_strap(canvas, *route.points))
        elif tie.grounded and tie.kind != "contact":
            half = 0.4 + LANE * (len(tie.spans) - 1) / 2
            floor = floors.get(plan.home(tie.ports[0].body)) if not route.radius else None
            anchors.append(_standing_on(floor, (route.points[-1], tie.ways[1], half)))
    solids = [solid for _, solid in solids_of(assembly)]
    for foot, facing, half in _merged(anchors, solids):
        symbols.anchorage(canvas, foot, facing, 2 * half)
    for floor in _joined(list(floors.values())):
        _floor(canvas, floor)


def _floors_under(plan: Plan, routes: Sequence[Route], floors: dict[str, Floor]) -> list[Floor]:
    """The floors along which these ropes run."""
    homes = dict.fromkeys(
        home
        for route in routes
        for port, way in zip(route.tie.ports, route.tie.ways, strict=True)
        if (home := plan.home(port.body)) in floors and abs(cross(floors[home].along, way)) < 0.01
    )
    return [floors[home] for home in homes]


def _on_floors(canvas: Canvas, centre: complex, radius: float, floors: Sequence[Floor]) -> bool:
    """Extends nearby floors to a pulley and mounts it on them. Returns whether it did."""
    floors = [floor for floor in floors if -0.6 < cross(floor.along, centre - floor.start) < 1.1]
    if len(floors) == 2 and abs(bend := cross(floors[0].along, floors[1].along)) > 0.1:
        first, second = floors
        corner = first.start + first.along * cross(second.start - first.start, second.along) / bend
        if (
            all(cross(each.along, centre - each.start) > radius for each in floors)
            and abs(corner - centre) < 1.3
        ):
            for floor in floors:
                _extend(floor, corner)
            feet = [
                corner + unit((floor.start + floor.end) / 2 - corner) * 0.17 for floor in floors
            ]
            canvas.polygon([centre, feet[0], corner, feet[1]], SUPPORT)
            symbols.pin(canvas, centre)
            return True
    for floor in floors:
        toward = floor.along if dot(floor.along, centre - floor.start) > 0 else -floor.along
        foot = floor.start + floor.along * dot(floor.along, centre - floor.start)
        edge = foot - toward * (0.35 + max(radius, 0.6))
        _extend(floor, edge)
        if len(floors) == 1:
            symbols.ground(canvas, *(edge, edge + DOWN * 0.9)[:: 1 if toward.real > 0 else -1])
        heel = edge + DOWN * 0.3 if len(floors) == 1 else edge - toward * 0.4
        canvas.polygon([centre, edge, heel], SUPPORT)
        symbols.pin(canvas, centre)
    return bool(floors)


def _extend(floor: Floor, point: complex) -> None:
    if dot(floor.along, point - (floor.start + floor.end) / 2) > 0:
        floor.end = point
    else:
        floor.start = point


def _strap_foot(route: Route) -> complex:
    """Where an ideal pulley is fixed to the ground: on the side away from its rope's pull."""
    way = max((UP, DOWN, LEFT, RIGHT), key=lambda way: round(dot(way, sum(route.tie.ways)), 6))
    return route.centre + way * (route.radius + 0.4)


def _strap(canvas: Canvas, centre: complex, foot: complex) -> Anchor:
    way = unit(foot - centre)
    canvas.polygon(
        [centre + way * 0.04j, foot + way * 0.13j, foot - way * 0.13j, centre - way * 0.04j],
        SUPPORT,
    )
    symbols.pin(canvas, centre)
    return foot, -way, 0.4


def _standing_on(floor: Floor | None, anchor: Anchor) -> Anchor:
    """Extends a wall at the end of a floor down to that floor."""
    foot, facing, half = anchor
    if floor is None or abs(cross(floor.along, facing)) > 0.01:
        return anchor
    up, height = floor.along * UP, cross(floor.along, foot - floor.start)
    _extend(floor, foot - up * height)
    return foot + up * (half - height) / 2, facing, (height + half) / 2


def _merged(anchors: list[Anchor], solids: Sequence[Solid]) -> list[Anchor]:
    """Joins pieces of ground that lie in one line and have nothing between them."""
    for first, second in combinations(anchors, 2):
        (foot, facing, half), (other, other_facing, other_half) = first, second
        apart = cross(facing, other - foot)
        if dot(facing, other_facing) < 0.999 or abs(dot(facing, other - foot)) > 0.02:
            continue
        between = Solid.strip("", foot - facing * 0.2, other - facing * 0.2, 0.05)
        if abs(apart) - half - other_half > 3 or any(
            penetration(between, each) > 0 for each in solids
        ):
            continue
        low, high = min(-half, apart - other_half), max(half, apart + other_half)
        joined = (foot + facing * UP * (low + high) / 2, facing, (high - low) / 2)
        return _merged([joined, *(each for each in anchors if each not in (first, second))], solids)
    return anchors


def _joined(floors: list[Floor]) -> list[Floor]:
    for first, second in combinations(floors, 2):
        along = first.along
        if (
            dot(along, second.along) > 0.999
            and abs(cross(along, second.start - first.start)) < 0.02
        ):
            ends = sorted(
                (first.start, first.end, second.start, second.end), key=lambda end: dot(along, end)
            )
            rest = [each for each in floors if each is not first and each is not second]
            return _joined([Floor(ends[0], ends[-1], first.angle), *rest])
    return floors


def _floor(canvas: Canvas, floor: Floor) -> None:
    start, end = floor.start, floor.end
    if floor.angle:
        rises = end.imag > start.imag
        foot, up_slope = (start, floor.along) if rises else (end, -floor.along)
        level = RIGHT if up_slope.real > 0 else LEFT
        annotations.slope_angle(canvas, foot, level * 2.1, up_slope, tex(floor.angle), 1.15, THIN)
    symbols.ground(canvas, start, end)
