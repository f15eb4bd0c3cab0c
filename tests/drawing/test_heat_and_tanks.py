from itertools import combinations, permutations

import pytest

from dashpot.documents.scene import Label, Polyline
from dashpot.drawing.canvas.geometry import dot
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.drawing.canvas.pens import LOAD, MOTION
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.networks.heat import heat_schematic
from dashpot.drawing.networks.row.plan import BELOW, plan_of
from dashpot.drawing.networks.tanks import tank_schematic
from dashpot.networks import elements as e
from dashpot.networks.graph import GROUND
from dashpot.networks.reading import lumped_network
from tests.drawing.lumps import liquid, thermal

KINDS = pytest.mark.parametrize(
    ("make", "draw"), [(thermal, heat_schematic), (liquid, tank_schematic)]
)
SMALL = [(1, 0, 1), (1, 2, 1), (2, 1, 2), (3, 0, 3), (3, 2, 1)]
LARGE = [(8, 0, 0), (8, 2, 4), (5, 5, 3), (4, 0, 12)]


def places(scene):
    return {each.latex: complex(*each.at) for each in scene.shapes if isinstance(each, Label)}


def arrows(scene, pen):
    """The tail and the tip of each straight arrow."""
    lines = (each for each in scene.shapes if isinstance(each, Polyline) and each.pen == pen)
    return [(complex(*line.points[0]), complex(*line.points[-1])) for line in lines]


@KINDS
@pytest.mark.parametrize("size", SMALL + LARGE)
def test_every_element_is_named_and_nothing_overlaps(make, draw, size):
    for seed in range(6):
        network = make(seed, *size)
        scene = draw(network, "")
        written = " ".join(places(scene))
        names = [name for each in network.branches for name in (each.symbol, each.through) if name]

        assert overlaps(scene) == []
        assert [n for n in (*names, *network.potentials.values()) if tex(n) not in written] == []


@KINDS
@pytest.mark.parametrize("size", SMALL)
def test_each_arrow_points_from_the_first_end_to_the_second(make, draw, size):
    for seed in range(12):
        network = make(seed, *size)
        scene = draw(network, "")
        at, flows = places(scene), arrows(scene, MOTION)
        for branch in network.obeying(e.Law.RESISTANCE):
            name = at[tex(branch.symbol)]
            # It lies across the symbol from the name: above it, or to its right.
            tail, tip = min(
                flows,
                key=lambda a: min(abs(sum(a) / 2 - name - across) for across in (0.85j, 0.9)),
            )
            ends = [at.get(tex(network.potentials.get(node, ""))) for node in branch.ends]
            ahead = {
                dot(tip - tail, end - name) * way > 0
                for end, way in zip(ends, (-1, 1), strict=True)
                if end
            }

            assert ahead == {True} or not any(ends), (seed, branch.name)


def test_a_wall_between_two_surroundings_is_drawn_in_the_order_of_its_layers():
    names = ["room", "s_1", "s_2", "outside"]
    elements = [e.Surface(name, f"T_{n}", n in (0, 3)) for n, name in enumerate(names)][::-1]
    elements += [e.ThermalResistance(f"R_{n}", (names[n], names[n + 1])) for n in (2, 0, 1)]
    at = places(heat_schematic(lumped_network(elements), ""))

    order = [r"T_{0}(t)", "R_{0}", "T_{1}", "R_{1}", "T_{2}", "R_{2}", "T_{3}(t)"]
    assert sorted(order, key=lambda name: at[name].real) == order


def test_an_inflow_falls_into_its_own_tank_and_the_drain_is_on_the_right():
    elements = [e.Tank("A_2", "h_2"), e.Tank("A_1", "h_1"), e.Inflow("q", "A_1")]
    elements += [e.Valve("R", ("A_1", "A_2")), e.Orifice("c", ("A_2", "drain"))]
    scene = tank_schematic(lumped_network(elements), "Two tanks.")
    at, [(tail, tip)] = places(scene), arrows(scene, LOAD)

    assert tail.imag > tip.imag
    assert at["h_{1}"].real - 0.5 < tip.real < at["R"].real < at["h_{2}"].real < at["c"].real
    assert at["c"].real < at[r"\text{drain}"].real
    assert scene.alt == "Two tanks."


def test_pipes_cross_only_if_they_do_in_every_order_of_the_tanks():
    def crossings(order, pairs):
        spans = sorted(sorted(map(order.index, pair)) for pair in pairs)
        return sum(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))

    for seed in range(25):
        network = liquid(seed, 5, 0, 4)
        pairs = [b.ends for b in network.obeying(e.Law.RESISTANCE) if GROUND not in b.ends]
        row = plan_of(network, {GROUND}, (BELOW,), abreast=1).row
        least = min(crossings(order, pairs) for order in permutations(network.potentials))

        assert crossings(row, pairs) == least


@KINDS
def test_a_long_row_is_folded_to_fit_the_page(make, draw):
    for seed in range(4):
        left, _, right, _ = draw(make(seed, 8, 3, 0), "").bounds

        assert right - left <= 24
