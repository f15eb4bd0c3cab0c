"""The schematic of a linkage."""

from collections.abc import Callable

from sympy import Expr

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, UP, angle_of, arc, heading
from dashpot.drawing.canvas.pens import CONNECTOR, FLOOR, LOAD, MOTION, THIN
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.linkages.members import (
    BOB_RADIUS,
    CART,
    draw_member,
    label_member,
    mark_angle,
    outer_side,
)
from dashpot.drawing.mechanics.linkages.pose import SLOPE, Pose
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages.attachments import LinkageLoad, LinkageSpan
from dashpot.mechanics.linkages.members import Member, Place

Latex = Callable[[Expr], str]
LANE = 0.46
TO_WALL = 1.7


def linkage_schematic(pose: Pose, latex: Latex, alt: str, axes: bool = False) -> Scene:
    canvas, linkage = Canvas(), pose.linkage
    members = list(linkage.members.values())
    for member in (each for each in members if each.mount.body == GROUND):
        _support(canvas, pose, member)
    for tie in (each for each in linkage.spans if each.direction):
        _straight(canvas, pose, tie)
    for member in members:
        draw_member(canvas, pose, member)
    for tie in (each for each in linkage.spans if not each.direction):
        (_in_pin if tie.heading is None else _along_rod)(canvas, pose, tie)
    measured: list[Expr] = []
    for member in reversed(members):
        _marks(canvas, pose, member)
        _dimensions(canvas, pose, member, latex, measured)
    for push in linkage.loads:
        _load(canvas, pose, push)
    box = canvas.extent()
    symbols.gravity(canvas, complex(box.right + 0.5, box.top - 0.2))
    if axes:
        at = complex(box.left - 1.5, box.top - 0.9)
        for letter, axis in zip("xy", linkage.axes, strict=True):
            annotations.arrow(canvas, at, at + 0.7 * heading(axis.degrees()), letter, MOTION)
    return canvas.scene(alt)


def _below(pose: Pose, cart: Member) -> complex:
    across = pose.way(cart.heading) * DOWN
    return across if across.imag + across.real / 99 < 0 else -across


def _support(canvas: Canvas, pose: Pose, member: Member) -> None:
    start, linkage = pose.start(member), pose.linkage
    if member.swings:
        symbols.pivot(canvas, start, DOWN if member.upright else UP)
        return
    below = _below(pose, member)
    along, bottom = below * UP, start + below * CART.imag / 2
    rubs = [
        each
        for each in linkage.spans
        if CONNECTORS[each.kind].rubs
        and member.middle in (each.first, each.second)
        and GROUND in (each.first.body, each.second.body)
    ]
    track = bottom + below * (symbols.FILM if rubs else 2 * symbols.WHEEL_RADIUS)
    for side in () if rubs else (-0.48, 0.48):
        symbols.wheel(canvas, bottom + below * symbols.WHEEL_RADIUS + along * side)
    for tie in rubs:
        symbols.friction(canvas, track - along * CART.real / 2, track + along * CART.real / 2)
        canvas.label(tex(tie.symbol.name), track - along * 0.7 + below * 0.2, below)
    hangs = any(
        each.mount.body == member.name and not each.upright for each in linkage.members.values()
    )
    # A pendulum hangs in front of the track, which is then hatched only where it is clear.
    canvas.line([track - along * 1.8, track + along * 1.8], FLOOR)
    for first, last in ((-1.8, -1.0), (1.2, 1.8)) if hangs else ((-1.8, 1.8),):
        symbols.ground(canvas, track + along * first, track + along * last)


def _edge(pose: Pose, place: Place, toward: complex) -> complex:
    member = pose.linkage.members[place.body]
    if member.kind == "cart":
        return pose.at(place) + toward * CART.real / 2
    is_bob = place.distance == member.center and member.inertia == 0
    return pose.at(place) + toward * (BOB_RADIUS if is_bob else 0)


def _straight(canvas: Canvas, pose: Pose, tie: LinkageSpan) -> None:
    symbol = CONNECTORS[tie.kind]
    assert tie.heading is not None and symbol.draw
    kinds = {each.body: pose.linkage.members.get(each.body) for each in (tie.first, tie.second)}
    on_track = GROUND in kinds and any(each and each.kind == "cart" for each in kinds.values())
    if symbol.rubs and on_track:
        return
    way, places = pose.way(tie.heading), (tie.first, tie.second)
    if GROUND not in kinds and ((pose.at(tie.second) - pose.at(tie.first)) / way).real < 0:
        way = -way
    if tie.first.body == GROUND:
        start = _edge(pose, tie.second, -way) - way * TO_WALL
    else:
        start = _edge(pose, tie.first, way)
    end = start + way * TO_WALL if tie.second.body == GROUND else _edge(pose, tie.second, -way)
    beside = [
        each for each in pose.linkage.spans
        if each.direction and not CONNECTORS[each.kind].rubs and (each.first, each.second) == places
    ] or [tie]  # fmt: skip
    offset = ((len(beside) - 1) / 2 - (beside.index(tie) if tie in beside else 0)) * LANE
    shift = way * UP * offset
    symbol.draw(canvas, start + shift, end + shift, tex(tie.symbol.name), 1 if offset >= 0 else -1)
    for place, at, facing in ((tie.first, start, way), (tie.second, end, -way)):
        if place.body == GROUND:
            symbols.anchorage(canvas, at + shift, facing, LANE + 0.1 if offset else 0.8)
        elif offset:
            canvas.line([at, at + shift], CONNECTOR)


def _along_rod(canvas: Canvas, pose: Pose, tie: LinkageSpan) -> None:
    members = pose.linkage.members
    bead = next(
        members[each.body] for each in (tie.first, tie.second) if members[each.body].kind == "bead"
    )
    way, side = pose.way(bead.heading), -outer_side(pose, bead)
    start, end = pose.start(bead), pose.at(bead.middle) - way * 0.23
    label, symbol = tex(tie.symbol.name), CONNECTORS[tie.kind]
    if symbol.draw and symbol.about_pin != "drag":
        near = start + way * (abs(end - start) - 1.5)
        symbol.draw(canvas, near, end, label, round((side / way / UP).real))
    else:
        canvas.line([end + way * 0.5 + side * 0.08, end + way * 0.8 + side * 0.3], THIN)
        canvas.label(label, end + way * 0.8 + side * 0.3, side)


def _in_pin(canvas: Canvas, pose: Pose, tie: LinkageSpan) -> None:
    """Draws a torsional connector: a spiral for a spring, two arcs for friction or a damper."""
    members = pose.linkage.members
    order = list(members)
    outer = max(
        (each.body for each in (tie.first, tie.second) if each.body != GROUND), key=order.index
    )
    pin, way = pose.start(members[outer]), pose.way(members[outer].heading)
    side = outer_side(pose, members[outer])
    symbol = CONNECTORS[tie.kind]
    if symbol.draw and symbol.about_pin == "straight":
        symbol.draw(canvas, pin, pin + side * 1.4, tex(tie.symbol.name), 1)
        return
    if symbol.about_pin == "spiral":
        turns = [step / 48 for step in range(49)]
        canvas.line([pin + way * (0.08 + 0.34 * t) * heading(720 * t) for t in turns], CONNECTOR)
    else:
        side = -side
        canvas.line(arc(pin, 0.5, angle_of(side) - 40, angle_of(side) + 40), CONNECTOR)
        canvas.line(arc(pin, 0.57, angle_of(side) - 40, angle_of(side) + 40), CONNECTOR)
    canvas.label(tex(tie.symbol.name), pin + side * 0.52, side)


def _marks(canvas: Canvas, pose: Pose, member: Member) -> None:
    way, start = pose.way(member.heading), pose.start(member)
    label_member(canvas, pose, member)
    if member.swings:
        mark_angle(canvas, pose, member)
        for distance in member.points.values():
            symbols.pin(canvas, start + way * pose.number(distance))
        symbols.pin(canvas, start)
    elif member.kind == "cart":
        above = -_below(pose, member)
        name = tex(member.coordinate) + ("(t)" if member.driven else "")
        corner = start + above * CART.imag / 2 - above * DOWN * 0.72
        symbols.coordinate(canvas, corner, above, 0.3, way, name)
        if member.along and member.along.angle:
            foot = start - above * 0.7 - above * DOWN * 1.8 * member.along.tilt
            level, angle = member.along.tilt * 1.3, tex(member.along.angle)
            rising = level * heading(member.along.tilt * SLOPE)
            annotations.slope_angle(canvas, foot, level, rising, angle, 1.1, THIN)


def _dimensions(canvas: Canvas, pose: Pose, member: Member, latex: Latex, done: list[Expr]) -> None:
    """Draws each named length once, with the shorter ones nearer to the rod."""
    if member.kind == "cart":
        return
    distances = sorted({member.center, *member.points.values()} - {0, *done}, key=pose.number)
    start, way = pose.start(member), pose.way(member.heading)
    for lane, distance in enumerate(distances):
        done.append(distance)
        end = start + way * pose.number(distance)
        side = (outer_side(pose, member) / (end - start) / UP).real
        offset = (0.5 + 0.75 * lane + _clearance(pose, member)) * (1 if side > 0 else -1)
        annotations.dimension(canvas, start, end, latex(distance), offset)


def _clearance(pose: Pose, member: Member) -> float:
    """The extra offset that puts a bead's dimension outside those of its rod."""
    if member.kind != "bead":
        return 0.0
    rod = pose.linkage.members[member.mount.body]
    return 0.75 * len({rod.center, *rod.points.values()} - {0})


def _load(canvas: Canvas, pose: Pose, push: LinkageLoad) -> None:
    member, label = pose.linkage.members[push.at.body], tex(push.symbol.name)
    if push.heading is None:
        behind = angle_of(-pose.way(member.heading)) + 100
        turn = (behind - 45 * push.sense, behind + 45 * push.sense)
        annotations.arc_arrow(canvas, pose.start(member), 0.8, *turn, label, LOAD)
        return
    way = pose.way(push.heading)
    tail = _edge(pose, push.at, way)
    annotations.arrow(canvas, tail, tail + way, label)
