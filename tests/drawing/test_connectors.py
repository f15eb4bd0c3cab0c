import pytest

from dashpot.documents.scene import Polyline
from dashpot.drawing.canvas.annotations import label_beside
from dashpot.drawing.canvas.geometry import rectangle, unit
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.drawing.canvas.pens import CONNECTOR
from dashpot.drawing.mechanics.connectors import CONNECTORS, ConnectorSymbol
from dashpot.drawing.mechanics.linkages.pose import pose_of
from dashpot.drawing.mechanics.linkages.schematic import linkage_schematic
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.mechanics import Bar, Bead, Disk, Linkage, Mass, Pendulum, Rod, Spring, System


def box(canvas, start, end, latex, side):
    along, middle = unit(end - start), (start + end) / 2
    canvas.line([start, middle - along * 0.3], CONNECTOR)
    canvas.line([middle + along * 0.3, end], CONNECTOR)
    canvas.polygon(rectangle(middle, 0.6, 0.3, along), CONNECTOR)
    label_beside(canvas, latex, middle, along * 1j * side, 0.15)
    return 0.3


def lumped(body, end):
    return schematic(System(body, Spring("k", ("ground", end))))


def linkage(*members, ends):
    built = Linkage(*members, Spring("k", ends))
    return linkage_schematic(pose_of(built, dict.fromkeys(built.parameters, 1.0)), str, "")


PLACES = {
    "on a block": lambda: lumped(Mass("m", "x"), "m"),
    "on a shaft": lambda: lumped(Disk("J", "theta"), "J"),
    "on a rim": lambda: lumped(Disk("J", "theta", "r"), "J.top"),
    "in a bar's pivot": lambda: lumped(Bar("J", "theta", {"A": "a"}), "J"),
    "on a cart": lambda: linkage(
        Mass("M", "x"), Pendulum("m", "theta", "L", on="M"), ends=("ground", "M")
    ),
    "in a pendulum's pin": lambda: linkage(Pendulum("m", "theta", "L"), ends=("ground", "m")),
    "along a rod": lambda: linkage(
        Rod("R", "theta"), Bead("m", "r", "R", offset="L"), ends=("R", "m")
    ),
}


@pytest.mark.parametrize("place", PLACES)
def test_one_entry_draws_a_new_symbol_wherever_a_connector_can_be(place, monkeypatch):
    monkeypatch.setitem(CONNECTORS, "spring", ConnectorSymbol(box))

    scene = PLACES[place]()

    lines = [each for each in scene.shapes if isinstance(each, Polyline) and each.pen == CONNECTOR]
    assert sum(line.closed for line in lines) == 1
    assert all(len(line.points) <= 4 for line in lines), "a coil is left"
    assert overlaps(scene) == []
