"""Draws the members of a linkage, without their connectors and loads."""

from dataclasses import replace

from dashpot.documents.scene import Pen
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, UP, angle_of, heading, rectangle
from dashpot.drawing.canvas.pens import BODY, DASHED, LINE, MOTION
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.linkages.pose import Pose
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages.members import Member

CART = 1.5 + 0.8j
BOB_RADIUS = 0.22
ROD_WIDTH = 0.3
ARC = 1.25  # the radius at which a pendulum's angle is marked
LIGHT_ROD = Pen(1.1)
# Bodies that share a pin must overlap there, which the check of overlaps is not to report.
PINNED = replace(BODY, width=0.89)


def name_of(member: Member) -> str:
    inertia = [member.inertia] if member.inertia.is_Symbol else []
    return r",\,".join(tex(each.name) for each in (member.mass, *inertia) if each != 0)


def outer_side(pose: Pose, member: Member) -> complex:
    """The unit normal of a member that points away from the vertical through its pin."""
    across = pose.way(member.heading) * UP
    return across if across.real * pose.way(member.heading).real > 0 else -across


def draw_member(canvas: Canvas, pose: Pose, member: Member) -> None:
    way, start, middle = pose.way(member.heading), pose.start(member), pose.at(member.middle)
    if member.kind == "cart":
        canvas.polygon(rectangle(middle, CART.real, CART.imag, way))
        return
    if member.kind == "bead":
        canvas.polygon(rectangle(middle, 0.46, 0.4, way))
        return
    ends = [start + way * distance for distance in pose.reach(member)]
    if member.inertia != 0:
        symbols.rod(canvas, ends[0], ends[1], ROD_WIDTH)
        if member.mount.body != GROUND:
            canvas.shapes[-1] = replace(canvas.shapes[-1], pen=PINNED)
        symbols.mass_centre(canvas, middle)
        return
    canvas.line(ends, LIGHT_ROD if member.mass != 0 else LINE)
    if member.mass != 0:
        canvas.circle(middle, BOB_RADIUS, BODY)


def label_member(canvas: Canvas, pose: Pose, member: Member) -> None:
    middle = pose.at(member.middle)
    if member.kind == "cart":
        way = pose.way(member.heading)
        canvas.text(name_of(member), middle + 0.44 * (way if way.real < 0.1 * way.imag else -way))
        return
    side, way = -outer_side(pose, member), pose.way(member.heading)
    spots = [(middle + each * BOB_RADIUS, each) for each in (side, way, -side)]
    canvas.label(name_of(member), *spots[0], spots[1:])


def mark_angle(canvas: Canvas, pose: Pose, member: Member) -> None:
    start, zero = pose.start(member), UP if member.upright else DOWN
    canvas.line([start, start + zero * (ARC + 0.55)], DASHED)
    turn = angle_of(pose.way(member.heading) / zero)
    short = 7 if member.inertia != 0 else 0  # so that the arrow's head stops at the rod's edge
    stop = angle_of(zero) + turn - (short if turn > 0 else -short)
    annotations.arc_arrow(canvas, start, ARC, angle_of(zero), stop)
    middle, outside = zero * heading(turn / 2), zero * (DOWN if turn > 0 else UP)
    spots = [(start + ARC * middle, middle), (start + ARC * zero, outside)]
    roomy = abs(turn) - short > 20
    canvas.label(tex(member.coordinate), *spots[not roomy], spots, color=MOTION.color)
