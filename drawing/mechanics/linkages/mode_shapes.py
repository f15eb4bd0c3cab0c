"""Mode shapes: the linkage at one extreme of its swing, drawn over its rest position."""

from collections.abc import Mapping, Sequence

from sympy import Symbol

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import DOWN, UP
from dashpot.drawing.canvas.pens import DASHED
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.linkages.members import draw_member
from dashpot.drawing.mechanics.linkages.pose import Pose
from dashpot.mechanics.bodies import GROUND

SWING = 0.42  # radians, of the rod that swings most
SLIDE = 0.7  # centimetres
SHRINK = 0.7
APART = 0.6  # centimetres on each side, so that one mode is not read as part of the next


def mode_shape(pose: Pose, shape: Sequence[float], metre: float, caption: str, alt: str) -> Scene:
    """Draws one mode. `metre` is a metre's drawn length, which scales sliding to swinging."""
    linkage = pose.linkage
    lengths = [
        name
        for name, each in {**linkage.parameters, **linkage.variables}.items()
        if each.unit == "m"
    ]
    rest = pose.moved({name: SHRINK * pose.number(Symbol(name)) for name in lengths})
    rest = rest.moved({each.coordinate: 0.0 for each in linkage.members.values() if each.swings})
    drawn = {
        each.coordinate: (amount, SWING) if each.swings else (amount * metre * SHRINK, SLIDE)
        for each, amount in zip(linkage.free, shape, strict=True)
    }
    scale = 1 / max(abs(amount) / most for amount, most in drawn.values())
    moved = rest.moved(
        {name: rest.number(Symbol(name)) + scale * amount for name, (amount, _) in drawn.items()}
    )
    canvas = Canvas()
    _rods_at_rest(canvas, rest)
    for member in linkage.members.values():
        draw_member(canvas, moved, member)
    for member in (each for each in linkage.members.values() if each.swings):
        symbols.pin(canvas, moved.start(member))
    box = canvas.extent()
    canvas.label(caption, complex(box.centre.real, box.bottom - 0.15), DOWN)
    return canvas.scene(alt).padded(APART, 0)


def _rods_at_rest(canvas: Canvas, rest: Pose) -> None:
    for member in (each for each in rest.linkage.members.values() if each.swings):
        start = rest.start(member)
        if member.mount.body == GROUND:
            symbols.pivot(canvas, start, DOWN if member.upright else UP, 0.35)
        canvas.line([start, start + rest.way(member.heading) * rest.reach(member)[1]], DASHED)


def metre_in(pose: Pose, values: Mapping[str, float]) -> float:
    named = [name for name, each in pose.linkage.parameters.items() if each.unit == "m"]
    return pose.number(Symbol(named[0])) / values[named[0]] if named else 1.0
