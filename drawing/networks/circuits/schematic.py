"""The diagram of a circuit, and of the mechanism that its motors drive."""

from collections.abc import Collection, Mapping

from sympy import Expr

from dashpot.documents.scene import Scene
from dashpot.drawing.canvas.folding import folded
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.networks.circuits.coupling import Drive, coupled
from dashpot.drawing.networks.circuits.diagram import Diagram
from dashpot.drawing.networks.circuits.ordering import best_arrangement
from dashpot.drawing.networks.circuits.parts import Part
from dashpot.drawing.networks.circuits.placing import Layout
from dashpot.drawing.networks.circuits.plan import plan_of
from dashpot.dynamics.symbols import canonical
from dashpot.networks.elements import Motor
from dashpot.networks.graph import GROUND, Branch, Network

_CUT_WIRE = 1.5  # a fold moves this far to cut one wire fewer


def circuit_schematic(
    network: Network,
    alt: str,
    mechanism: Scene | None = None,
    coils: Collection[str] = (),
    efforts: Mapping[str, Expr | str] | None = None,
) -> Scene:
    """`coils` names the motors that are voice coils.

    `efforts` has the symbol of each motor's torque or force, which labels an arrow of `mechanism`.
    """

    def part(branch: Branch, is_upright: bool) -> Part:
        shape = "nonlinear" if branch.law is not None else branch.kind
        return Part(branch, "coil" if branch.name in coils else shape, is_upright)

    plan = plan_of(network)
    diagram = Diagram(Layout(plan, best_arrangement(plan), part, _node_names(network)))
    whole = diagram.canvas.scene(alt)
    scene = folded(whole, _CUT_WIRE)
    if mechanism is None:
        return scene
    drives = [
        Drive(
            diagram.middles[each.name] + part(each, True).half.imag,
            tex(canonical(each.element.on)),
            tex((efforts or {}).get(each.name, "")),
        )
        for each in network.branches
        if isinstance(each.element, Motor) and scene is whole
    ]
    return coupled(scene, mechanism, drives)


def _node_names(network: Network) -> dict[str, str]:
    """The names of the nodes' voltages, but for those that an element to ground already shows."""
    shown = {
        (each.ends[0], name)
        for each in network.branches
        if each.ends[1] == GROUND
        for name in (each.across, each.symbol)
    }
    return {node: name for node, name in network.potentials.items() if (node, name) not in shown}
