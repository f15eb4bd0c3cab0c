"""The figure of a system. Sizes are schematic, so all variants of one structure share it."""

from functools import lru_cache

from dashpot.documents.scene import Scene
from dashpot.drawing import symbols
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.description import describe
from dashpot.drawing.layout.assembly import assemble
from dashpot.drawing.layout.marks import add_marks
from dashpot.drawing.layout.parts import Mark
from dashpot.drawing.layout.plan import plan_of
from dashpot.drawing.layout.supports import draw_supports, level_anchors
from dashpot.drawing.layout.ties import draw_tie
from dashpot.mechanics.system import System


@lru_cache(maxsize=256)
def schematic(system: System) -> Scene:
    plan = plan_of(system)
    assembly = assemble(plan)
    level_anchors(assembly)
    placed = [(piece, assembly.places[name]) for name, piece in assembly.pieces.items()]
    canvas = Canvas()
    for piece, place in placed:
        canvas.include(piece.canvas, place)
    for route in assembly.routes:
        draw_tie(canvas, route)
    draw_supports(canvas, plan, assembly)
    for piece, place in placed:
        canvas.include(piece.front, place)
    add_marks(canvas, ((mark, place) for piece, place in placed for mark in piece.marks))
    if any(body.mass != 0 and plan.vector(body.along).imag for body in system.bodies.values()):
        add_marks(canvas, [(_gravity(canvas), 0)])
    return canvas.scene(describe(system))


def _gravity(canvas: Canvas) -> Mark:
    box, option = canvas.extent(), Canvas()
    symbols.gravity(option, complex(box.right + 0.45, box.top - 0.4))
    return Mark([option])
