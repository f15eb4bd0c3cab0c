"""The figure of the pendulum at its release, and of the wall."""

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas, annotations
from dashpot.drawing.canvas.geometry import DOWN, RIGHT, UP, arc, heading
from dashpot.drawing.canvas.pens import DASHED, LINE, MOTION, THIN
from dashpot.drawing.mechanics import symbols

LENGTH = 3.2
BOB = 0.24
RELEASE = 42  # degrees; exaggerated, to leave room for the labels


def wall_pendulum(lean: int) -> Scene:
    """The wall is vertical (0), on the release side of the vertical (1), or beyond it (-1)."""
    canvas = Canvas()
    wall = 16 * lean
    along_wall, along_link = heading(wall - 90), heading(RELEASE - 90)
    behind = along_wall * DOWN * BOB  # the bob touches the wall when its link lies along it
    symbols.ground(canvas, behind + along_wall * 2.3, behind + along_wall * (LENGTH + 0.7))
    canvas.line([0, along_wall * (LENGTH - BOB)], DASHED)
    canvas.circle(along_wall * LENGTH, BOB, DASHED)
    swing = arc(0, LENGTH, RELEASE - 97, wall - 83)
    annotations.arrow_along(canvas, swing, MOTION)
    if lean:
        canvas.line([0, DOWN * 2.3], DASHED)
        annotations.angle_mark(canvas, 0, min(wall, 0) - 90, max(wall, 0) - 90, r"\beta", 1.75)
    canvas.line(arc(0, 1.1, -90, RELEASE - 90), THIN)
    canvas.label(r"\theta_0", 1.1 * heading(RELEASE - 104), heading(RELEASE - 104))
    canvas.line([0, along_link * LENGTH], LINE)
    canvas.circle(along_link * LENGTH, BOB)
    symbols.pivot(canvas, 0, UP, 0.4)
    canvas.label("L", along_link * LENGTH / 2, along_link * UP)
    canvas.label("m", along_link * LENGTH + BOB, RIGHT)
    canvas.label(r"\text{wall}", behind * 1.8 + along_wall * LENGTH, -RIGHT)
    symbols.gravity(canvas, 3.2 - 0.2j)
    return canvas.scene(
        "A bob of mass m on a link of length L, held at an angle theta 0 from the downward "
        "vertical, and the wall that it swings into."
    )
