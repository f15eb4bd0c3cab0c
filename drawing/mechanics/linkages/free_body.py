"""Free-body diagrams of a linkage's members."""

from collections.abc import Sequence

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import angle_of
from dashpot.drawing.canvas.pens import LOAD
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.linkages.members import CART, draw_member, label_member, mark_angle
from dashpot.drawing.mechanics.linkages.pose import Pose
from dashpot.mechanics.linkages.members import Member
from dashpot.mechanics.linkages.newton import Action

ARROW = 1.0


def free_member(
    pose: Pose, member: Member, arrows: Sequence[tuple[Action, str]], alt: str
) -> Scene:
    """A member with a labelled arrow for each action. With no arrows, it is left to draw on."""
    canvas = Canvas()
    draw_member(canvas, pose, member)
    if member.swings and not arrows:
        mark_angle(canvas, pose, member)
    taken: list[tuple[complex, complex]] = []
    for action, label in arrows:
        sign = -1 if action.size.could_extract_minus_sign() else 1
        at = pose.at(action.at)
        if action.heading is None:
            middle = angle_of(-pose.way(member.heading))
            radius = 0.45 + 0.4 * sum(way == 0 for _, way in taken)
            taken.append((at, 0))
            turn = (middle - 70 * sign, middle + 70 * sign)
            annotations.arc_arrow(canvas, pose.start(member), radius, *turn, label, LOAD)
            continue
        way = sign * pose.way(action.heading)
        alike = sum(abs(at - place) + abs(way - other) < 0.01 for place, other in taken)
        taken.append((at, way))
        tail = at + way * 1j * 0.3 * (-1) ** alike * ((alike + 1) // 2)
        if member.kind == "cart":
            lengthwise = abs((way / pose.way(member.heading)).real) > 0.7
            tail += way * (CART.real if lengthwise else CART.imag) / 2
        annotations.arrow(canvas, tail, tail + way * ARROW, label)
    if member.swings:
        pins = [
            each.mount for each in pose.linkage.members.values() if each.mount.body == member.name
        ]
        for at in (pose.start(member), *map(pose.at, pins)):
            symbols.pin(canvas, at)
    label_member(canvas, pose, member)
    return canvas.scene(alt)
