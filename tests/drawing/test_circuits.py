from dataclasses import replace

import pytest

from dashpot.documents.scene import Label
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.overlaps import crossings, overlaps
from dashpot.drawing.canvas.pens import BODY, CONNECTOR
from dashpot.drawing.mechanics.lumped.schematic import schematic as mechanism_schematic
from dashpot.drawing.networks.circuits import schematic
from dashpot.drawing.networks.circuits.coupling import COUPLING
from dashpot.drawing.networks.circuits.schematic import circuit_schematic
from dashpot.mechanics.elements import Disk, Force, Mass, Spring, Torque
from dashpot.mechanics.lumped.system import System
from tests.drawing.circuits import TEXTBOOK, circuit, random_cascade, random_netlist
from tests.drawing.netlists import Reading, netlist_of


@pytest.fixture
def unfolded(monkeypatch):
    monkeypatch.setattr(schematic, "folded", lambda scene, detour: scene)


def drawn(netlist):
    return circuit_schematic(circuit(netlist), "A circuit.")


def faithfully_drawn(netlist):
    scene, network = drawn(netlist), circuit(netlist)
    assert Reading(scene, network).netlist() == netlist_of(network), netlist
    assert overlaps(scene) == [], netlist
    return scene


def places(scene):
    return {each.latex: complex(*each.at) for each in scene.shapes if isinstance(each, Label)}


def outlines(scene, pen):
    return [Outline.of(e) for e in scene.shapes if not isinstance(e, Label) and e.pen == pen]


def size(scene):
    left, bottom, right, top = scene.bounds
    return complex(right - left, top - bottom)


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_textbook_circuit_can_be_read_back_and_has_no_crossing(name):
    scene = faithfully_drawn(TEXTBOOK[name])

    assert crossings(scene) == 0
    assert size(scene).real < 21


@pytest.mark.usefixtures("unfolded")
@pytest.mark.parametrize(("most", "count"), [(12, 150), (30, 40)])
def test_a_planar_circuit_can_be_read_back_and_has_no_crossing(most, count):
    for seed in range(count):
        assert crossings(faithfully_drawn(random_netlist(seed, most))) == 0, seed


@pytest.mark.usefixtures("unfolded")
def test_a_cascade_of_op_amps_can_be_read_back_and_has_no_crossing():
    for seed in range(60):
        assert crossings(faithfully_drawn(random_cascade(seed))) == 0, seed


@pytest.mark.usefixtures("unfolded")
def test_any_tangle_of_elements_and_op_amps_can_be_read_back():
    for seed in range(50):
        faithfully_drawn(random_netlist(seed, 20, opamps=seed % 3, planar=False))


def test_a_figure_with_an_element_turned_round_reads_as_another_circuit():
    network = circuit(TEXTBOOK["series"])
    scene = circuit_schematic(network, "")

    for turned in ("v_s", "L", "C"):
        branches = (
            replace(e, ends=e.ends[:: -1 if e.name == turned else 1]) for e in network.branches
        )
        other = replace(network, branches=tuple(branches))
        assert Reading(scene, network).netlist() != netlist_of(other)


def test_three_houses_and_three_wells_need_one_crossing_which_is_a_hop():
    resistors = (f"R_{house}{well} {house} {well}" for house in "abc" for well in "xyz")
    scene = faithfully_drawn(", ".join(["v_s a 0", "C z 0", *resistors]))
    hops = [e for e in outlines(scene, CONNECTOR) if e.box.left < e.box.right and e.points[2:]]

    assert crossings(scene) == len(hops) == 1


@pytest.mark.parametrize("name", [name for name in TEXTBOOK if name != "generator"])
def test_the_first_source_is_on_the_left_and_ground_is_at_the_bottom(name):
    scene = drawn(TEXTBOOK[name])
    reading = Reading(scene, circuit(TEXTBOOK[name]))
    left = min(each.middle.real for each in reading.symbols)
    lowest = min((at for wire in reading.wires for at in wire), key=lambda at: at.imag)

    assert any("source" in each.kind for each in reading.symbols if each.middle.real == left)
    assert reading.names[reading.net(lowest)] == "ground"


@pytest.mark.parametrize(
    ("name", "feedback"),
    [
        ("inverting", "R_{2}"),
        ("non-inverting", "R_{2}"),
        ("summing", "R_{f}"),
        ("difference", "R_{2}"),
        ("Sallen-Key", "C_{1}"),
        ("multiple feedback", "C_{2}"),
        ("T feedback", "R_{4}"),
    ],
)
def test_feedback_runs_above_its_op_amp(name, feedback):
    at = places(drawn(TEXTBOOK[name]))

    assert at[feedback].imag > at["U"].imag + 1
    assert at["v_{o}"].real > at["U"].real


def test_a_ladder_runs_from_left_to_right_in_one_line_however_it_is_listed():
    at = places(drawn("C3 o 0, R2 c b, C1 0 b, R3 o c, v_s a 0, C2 c 0, R1 a b"))
    series = [at[f"R_{{{number}}}"] for number in (1, 2, 3)]

    assert sorted(series, key=lambda each: each.real) == series
    assert len({each.imag for each in series}) == 1


def test_a_wheatstone_bridge_has_two_upright_legs_and_its_meter_between_them():
    at = places(drawn(TEXTBOOK["Wheatstone"]))

    assert at["R_{1}"].real == at["R_{2}"].real < at["R_{m}"].real < at["R_{3}"].real
    assert at["R_{4}"].imag == at["R_{2}"].imag < at["R_{m}"].imag < at["R_{3}"].imag


def test_a_node_is_not_named_twice_or_if_it_has_no_name():
    network = circuit("v_s a 0, R a b, L b o, C o 0 v_o")
    network = replace(network, potentials={**network.potentials, "b": ""})
    names = [e.latex for e in circuit_schematic(network, "").shapes if isinstance(e, Label)]

    assert sorted(names) == ["C", "L", "R", "i_{L}", "v_{a}", "v_{o}", "v_{s}"]


def test_a_ladder_of_thirty_elements_is_folded_and_loses_no_label():
    rungs = (f"R_a{n} n{n} n{n + 1}, R_b{n} n{n + 1} 0" for n in range(14))
    scene = drawn(", ".join(["v_s n0 0", *rungs, "C n14 0"]))

    assert size(scene).real < 24
    assert sum(name.startswith("R_") for name in places(scene)) == 28
    assert overlaps(scene) == []


def shaft(count):
    names = ["J", *(f"J_{number}" for number in range(1, count))]
    disks = [Disk(name, f"theta_{number}") for number, name in enumerate(names)]
    springs = [Spring(f"k_{n}", (names[n - 1], names[n])) for n in range(1, count)]
    return mechanism_schematic(System(*disks, *springs, Torque("K", on="J", symbol="T_m")))


@pytest.mark.parametrize(("disks", "is_beside"), [(2, True), (8, False)])
def test_a_dashed_line_joins_a_motor_to_the_body_that_it_turns(disks, is_beside):
    scene = circuit_schematic(circuit(TEXTBOOK["motor"]), "", shaft(disks))
    at, (line,) = places(scene), outlines(scene, COUPLING)
    (body,) = (each for each in outlines(scene, BODY) if each.holds(at["J"]))

    assert abs(line.points[0] - at[r"\mathrm{M}"]) < 0.4
    assert body.box.distance_to(line.points[-1]) < 0.15
    assert (at["J"].imag > at["v_{s}"].imag - 1) == is_beside
    assert overlaps(scene) == []


def test_the_line_of_a_voice_coil_ends_at_its_force_if_the_body_is_hemmed_in():
    parts = Mass("J", "x"), Spring("k", ("ground", "J")), Force("K", on="J", symbol="f_m")
    block = mechanism_schematic(System(*parts))
    scene = circuit_schematic(circuit(TEXTBOOK["motor"]), "", block, ["K"], {"K": "f_m"})
    (line,) = outlines(scene, COUPLING)
    (force,) = (e for e in scene.shapes if isinstance(e, Label) and e.latex == "f_{m}")

    assert label_box(force).distance_to(line.points[-1]) < 0.15
    assert r"\mathrm{M}" not in places(scene)
    assert overlaps(scene) == []
