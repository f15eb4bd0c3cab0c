from itertools import combinations, pairwise

import pytest

from dashpot.documents.scene import Circle, Label, Polyline
from dashpot.drawing.blocks import Blank, Gain, Integrator, Source, Sum, block_diagram
from dashpot.drawing.canvas.geometry import distance_to_segment
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.overlaps import crossings, overlaps
from dashpot.drawing.canvas.pens import CONNECTOR, SOLID
from dashpot.dynamics import blocks
from tests.drawing import reading
from tests.drawing.systems import NAMES, example, row_of_blocks
from tests.drawing.test_schematic import CLASSICS
from tests.mechanics import systems


def nodes_of(system, blank=False):
    """A system's diagram, with a label of its own on every input and gain."""
    diagram = blocks.block_diagram(system.model)
    nodes = [Source(name, f"u_{{{number}}}") for number, name in enumerate(diagram.inputs)]

    def gain(name, source):
        return Gain(name, source, Blank(f"G{len(nodes)}") if blank else f"g_{{{len(nodes)}}}")

    def total(name, feeds):
        signs = [Blank("S10") if blank else "+-"[sign < 0] for sign, _ in feeds]
        return Sum(name, tuple(zip((source for _, source in feeds), signs, strict=True)))

    for chain in diagram.chains:
        rates = [chain.coordinate + "'" * order for order in range(chain.order, -1, -1)]
        nodes.append(total(f"sum {chain.coordinate}", chain.feeds))
        nodes.append(gain(rates[0], f"sum {chain.coordinate}"))
        nodes += [Integrator(lower, higher, r"\dot{x}_1") for higher, lower in pairwise(rates)]
    for branch in diagram.branches:
        feeds = []
        for factor, source in branch.sources:
            sign, name = -1 if factor.could_extract_minus_sign() else 1, source.name
            if factor != sign:
                name = f"{name} in {branch.name}"
                nodes.append(gain(name, source.name))
            feeds.append((sign, name))
        if len(feeds) > 1:
            nodes.append(total(f"sum {branch.name}", feeds))
        nodes.append(gain(branch.name, nodes[-1].name if len(feeds) > 1 else feeds[0][1]))
    return tuple(nodes)


def described(nodes):
    """For each gain, what enters it: {(integrations, the gain or input behind them): weight}."""
    by_name = {node.name: node for node in nodes}

    def value(name):
        match by_name[name]:
            case Sum(_, inputs):
                return added((sign, value(source)) for source, sign in inputs)
            case Integrator(_, source):
                return {(count + 1, key): weight for (count, key), weight in value(source).items()}
            case node:
                return {(0, node.latex): 1}

    return {node.latex: value(node.input) for node in nodes if isinstance(node, Gain)}


def added(terms):
    total = {}
    for sign, term in terms:
        for key, weight in term.items():
            total[key] = total.get(key, 0) + (-weight if "-" in sign else weight)
    return total


def traced(scene):
    """The same, found by following each arrow back along the drawn lines."""
    texts = [shape for shape in scene.shapes if isinstance(shape, Label)]
    outlines = [Outline.of(shape) for shape in scene.shapes if not isinstance(shape, Label)]
    parts = [each for each in outlines if each.closed and each.box.right - each.box.left > 0.4]
    wires = [list(each.points) for each in outlines if each.pen == CONNECTOR]
    arrows = reading.arrows(scene, "#000000")

    def entering(part):
        return [points for points in arrows if part.box.distance_to(points[-1]) < 0.01]

    def written_on(part):
        return next(text.latex for text in texts if part.holds(complex(*text.at)))

    def sign_of(points):
        signs = (text for text in texts if text.latex in ("{+}", "{-}"))
        return min(signs, key=lambda text: abs(complex(*text.at) - points[-2])).latex

    def carried(points):
        start = points[0]
        for part in parts:
            if part.box.distance_to(start) > 0.01:
                continue
            if part.radius:
                return added((sign_of(each), carried(each)) for each in entering(part))
            if written_on(part) != r"\int":
                return {(0, written_on(part)): 1}
            (feed,) = entering(part)
            return {(count + 1, key): weight for (count, key), weight in carried(feed).items()}
        earlier = wires[: next(index for index, wire in enumerate(wires) if wire[:2] == points[:2])]
        feeds = [
            wire
            for wire in earlier
            if any(distance_to_segment(start, *edge) < 0.01 for edge in pairwise(wire))
        ]
        if feeds:
            return carried(feeds[0])
        return {(0, min(texts, key=lambda text: label_box(text).distance_to(start)).latex): 1}

    gains = [part for part in parts if not part.radius and written_on(part) != r"\int"]
    return {written_on(part): carried(*entering(part)) for part in gains}


def shared_stretches(scene):
    """Pairs of wires that lie along each other, which no one could follow."""
    wires = [each for each in scene.shapes if isinstance(each, Polyline) and each.pen == CONNECTOR]
    cells = [
        {
            (round(point.real / 0.04), round(point.imag / 0.04))
            for point in Outline.of(wire).samples(0.02)
        }
        for wire in wires
    ]
    return sum(len(one & other) > 3 for one, other in combinations(cells, 2))


@pytest.mark.parametrize("name", [*CLASSICS, *NAMES])
def test_following_the_drawn_wires_gives_the_diagram_that_was_asked_for(name):
    nodes = nodes_of(CLASSICS.get(name) or example(name))
    scene = block_diagram(nodes)

    assert traced(scene) == described(nodes)
    assert overlaps(scene) == []
    assert shared_stretches(scene) == 0


def test_a_long_diagram_is_wired_as_truly():
    nodes = nodes_of(row_of_blocks(8))

    assert traced(block_diagram(nodes)) == described(nodes)


@pytest.mark.parametrize("name", CLASSICS)
def test_blanks_fit_wherever_signs_and_gains_do(name):
    assert overlaps(block_diagram(nodes_of(CLASSICS[name], blank=True))) == []


def test_two_coupled_masses_need_no_crossing_and_a_dot_at_each_branch():
    scene = block_diagram(nodes_of(systems.INCLINE))
    dots = [each for each in scene.shapes if isinstance(each, Circle) and each.pen == SOLID]

    assert crossings(scene) == 0
    assert len(dots) >= 5


def test_the_alternative_text_does_not_fill_in_a_blank():
    nodes = (
        Source("f", "f"),
        Sum("net", (("f", Blank("S1")), ("damping", Blank("S2")))),
        Integrator("v", "net", "v"),
        Gain("damping", "v", Blank("G1")),
    )

    alt = block_diagram(nodes).alt

    assert "signal 3 times blank G1" in alt
    assert "damping" not in alt
