"""The labels and arrows along a path, and the room that they need."""

from collections.abc import Callable

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.annotations import arrow_along
from dashpot.drawing.canvas.geometry import RIGHT, UP, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import LINE, MOTION
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.networks.row.paths import Path
from dashpot.networks.elements import Orifice
from dashpot.networks.graph import Branch, Network

HALF = 0.2  # of a symbol's breadth
JOINT = 0.3  # half the breadth of a node within a path
UPRIGHT_PITCH = 1.5  # the length of a resistance that runs up or down
_ARROW = 0.37  # from the path to its arrow
BENEATH = 0.8  # how far the labels of a level path reach below it


def width_of(*names: str) -> float:
    return max((label_size(tex(name)).real for name in names if name), default=0)


def input_label(name: str) -> str:
    return tex(name) + "(t)"


def level_length(network: Network, path: Path) -> float:
    names = [name for each in path.branches for name in (each.symbol, each.through)]
    return len(path.branches) * max(1.6, width_of(*names, *_joints(network, path)) + 0.7)


def overhead(path: Path) -> float:
    """How far the labels of a level path reach above it."""
    return 0.95 if len(path.branches) > 1 or path.branches[0].through else 0.55


def upright_reach(network: Network, path: Path) -> tuple[float, float]:
    """How far the labels of an upright path reach to its left, and to its right."""
    flows = (each.through for each in path.branches)
    left = HALF + 0.3 + width_of(*(each.symbol for each in path.branches))
    return left, _ARROW + 0.25 + width_of(*flows, *_joints(network, path))


def _joints(network: Network, path: Path) -> list[str]:
    return [network.potentials[node] for node in path.nodes[1:-1]]


def mark_path(
    canvas: Canvas,
    network: Network,
    path: Path,
    stretch: tuple[complex, complex],
    symbol: Callable[[Canvas, Branch, complex, complex], None],
    joint: Callable[[Canvas, complex, complex], float],
) -> None:
    """Spreads a path's symbols over a straight stretch, each with its name and its arrow.

    `symbol` and `joint` draw at a point and along a direction; `joint` returns its half-breadth.
    """
    start, end = stretch
    along, step = unit(end - start), (end - start) / len(path.branches)
    side = UP if abs(along.real) > 0.5 else RIGHT
    for index, branch in enumerate(path.branches):
        middle = start + step * (index + 0.5)
        symbol(canvas, branch, middle, side / UP)
        if branch.law is not None and not isinstance(branch.element, Orifice):
            bent = (-0.33 - 0.29j, -0.15 - 0.29j, 0.15 + 0.27j)
            canvas.line([middle + side / UP * point for point in bent], LINE)
        canvas.label(tex(branch.symbol), middle - side * (HALF + 0.03), -side)
        way, beside = along * (0.35 if path.runs_on(index) else -0.35), middle + side * _ARROW
        arrow_along(canvas, [beside - way, beside + way], MOTION)
        if branch.through:
            canvas.label(tex(branch.through), beside + side * 0.05, side, color=MOTION.color)
    for index, name in enumerate(_joints(network, path), start=1):
        at = start + step * index
        canvas.label(tex(name), at + side * joint(canvas, at, side / UP), side)
