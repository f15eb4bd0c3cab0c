"""The schematic of a lumped system. It is not to scale, so one figure serves all its variants."""

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.folding import folded
from dashpot.drawing.canvas.geometry import Box
from dashpot.drawing.canvas.outlines import Outline
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.lumped.alt_text import describe
from dashpot.drawing.mechanics.lumped.assembly import assemble
from dashpot.drawing.mechanics.lumped.marks import add_marks
from dashpot.drawing.mechanics.lumped.plan import plan_of
from dashpot.drawing.mechanics.lumped.supports import draw_supports, level_anchors
from dashpot.drawing.mechanics.lumped.ties import draw_tie
from dashpot.mechanics.lumped.system import System


def schematic(system: System) -> Scene:
    plan = plan_of(system)
    assembly = assemble(plan)
    level_anchors(assembly)
    placed = [(piece, assembly.places[name]) for name, piece in assembly.pieces.items()]
    canvas = Canvas()
    for piece, place in sorted(placed, key=lambda pair: not pair[0].is_backdrop):
        canvas.include(piece.canvas, place)
    for route in assembly.routes:
        draw_tie(canvas, route)
    draw_supports(canvas, plan, assembly)
    for piece, place in placed:
        canvas.include(piece.front, place)
    add_marks(canvas, placed)
    if any(body.mass != 0 and plan.vector(body.along).imag for body in system.bodies.values()):
        symbols.gravity(canvas, _corner(canvas))
    return folded(canvas.scene(describe(system)))


def _corner(canvas: Canvas) -> complex:
    """The place for the gravity arrow: an empty upper corner, or else beside the figure."""
    box = canvas.extent()
    used = [*(Outline.of(shape).box for shape in canvas.shapes), *canvas.preferred_boxes()]
    places = [complex(box.right - 0.5, box.top), complex(box.left + 0.2, box.top)]
    free = [
        place
        for place in places
        if not any(each.meets(Box.centred(place + 0.15 - 0.35j, 1.7 + 1.7j)) for each in used)
    ]
    return free[0] if free else complex(box.right + 0.45, box.top - 0.4)
