"""Reads a circuit back from its figure, by its lines, marks and labels alone."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise

from dashpot.documents.scene import Circle, Label, Polyline
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.drawing.canvas.pens import BODY, CONNECTOR, INK, LINE, MOTION, SOLID, WHITE
from dashpot.drawing.networks.circuits.parts import ARROWHEAD, lettering
from dashpot.drawing.networks.circuits.symbols import SYMBOL

NEAR = 0.004


@dataclass
class Symbol:
    kind: str
    middle: complex
    ends: list = field(default_factory=list)


def netlist_of(network):
    """What the figure should say. Only an element that has a sense has its ends in order."""
    node = {"ground": "ground"} | {
        name: lettering(each) for name, each in network.potentials.items()
    }
    facts = {
        (lettering(each.name), "opamp", node[each.plus], node[each.minus], node[each.out])
        for each in network.opamps
    }
    for each in network.branches:
        name, ends = lettering(each.symbol), [node[end] for end in each.ends]
        kind = each.kind if each.law is None else "nonlinear"
        facts.add((name, kind, *(ends if "source" in kind or kind == "motor" else sorted(ends))))
        facts |= {(name, "across", lettering(each.across), *ends)} if each.across else set()
        facts |= {(name, "through", lettering(each.through), *ends)} if each.through else set()
    return facts


class Reading:
    def __init__(self, scene, network):
        self.labels = [each for each in scene.shapes if isinstance(each, Label)]
        self.outlines = [Outline.of(e) for e in scene.shapes if isinstance(e, Circle | Polyline)]
        self.wires = [each.points for each in self.drawn(CONNECTOR)]
        self.dots = [e.points[0] for e in self.drawn(SOLID) + self.drawn(WHITE) if e.radius]
        self.nets = list(range(len(self.wires)))
        self._join_wires()
        self.symbols, earths = self._symbols()
        self.names = {self.net(at): "ground" for at in earths}
        voltages = set(map(lettering, network.potentials.values()))
        for label in self.labels:
            if label.latex in voltages:
                net = self.net(min(self.dots, key=label_box(label).distance_to))
                assert self.names.setdefault(net, label.latex) == label.latex

    def drawn(self, pen):
        return [each for each in self.outlines if each.pen == pen]

    def touching(self, at):
        """The wires at a point, each with the number of ways in which it leaves."""
        found = {}
        for index, wire in enumerate(self.wires):
            if any(abs(at - a) + abs(at - b) < abs(a - b) + 1e-9 for a, b in pairwise(wire)):
                found[index] = 1 if at in (wire[0], wire[-1]) else 2
        return found

    def net(self, at):
        return self.nets[min(range(len(self.wires)), key=lambda i: self._gap(i, at))]

    def _gap(self, index, at):
        return min(abs(at - a) + abs(at - b) - abs(a - b) for a, b in pairwise(self.wires[index]))

    def _join_wires(self):
        self.free = []
        for at in {*self.dots, *(end for wire in self.wires for end in (wire[0], wire[-1]))}:
            wires = self.touching(at)
            assert wires, "a dot is on no wire"
            assert sum(wires.values()) < 3 or at in self.dots, "a junction has no dot"
            self.free += [at] * (sum(wires.values()) == 1 and at not in self.dots)
            joined = {self.nets[index] for index in wires}
            self.nets = [min(joined) if net in joined else net for net in self.nets]

    def _take_ends(self, middle, reach):
        ends = [at for at in self.free if abs(at - middle) < reach + NEAR]
        assert len(ends) == 2
        self.free = [at for at in self.free if at not in ends]
        return ends

    def _symbols(self):
        symbols, lines = [], self.drawn(SYMBOL)
        strokes = [each for each in lines if len(each.points) == 2]
        earths = [e.box.centre for e in strokes if abs(_length(e) - 0.48) < NEAR]
        plates = [e.box.centre for e in strokes if abs(_length(e) - 0.54) < NEAR]
        for one, other in combinations(plates, 2):
            if abs(one - other) < 0.2:
                symbols.append(Symbol("capacitor", (one + other) / 2, self._take_ends(one, 0.14)))
        slashes = [each.box.centre for each in self.drawn(LINE) if len(each.points) == 3]
        for each in lines:
            if len(each.points) > 2:
                middle = (each.points[0] + each.points[-1]) / 2
                kind = "resistor" if len(each.points) == 8 else "inductor"
                kind = "nonlinear" if any(abs(at - middle) < 0.2 for at in slashes) else kind
                symbols.append(Symbol(kind, middle, self._take_ends(middle, _length(each) / 2)))
        symbols += [self._round(e) if e.radius else self._opamp(e) for e in self.drawn(BODY)]
        assert all(min(abs(at - each) for each in earths) < NEAR for at in self.free), "a loose end"
        return symbols, earths

    def _round(self, circle):
        middle = circle.points[0]
        if any(e.latex == r"\mathrm{M}" and complex(*e.at) == middle for e in self.labels):
            ends, plus = self._take_ends(middle, 0.5), self._plus(MOTION, middle)
            return Symbol("motor", middle, _from(plus, ends))
        ends = self._take_ends(middle, circle.radius)
        for each in self.outlines:
            if each.closed and not each.radius and circle.holds(tip := each.points[0]):
                return Symbol("current_source", middle, _from(tip, ends)[::-1])
        return Symbol("voltage_source", middle, _from(self._plus(LINE, middle), ends))

    def _opamp(self, triangle):
        ends = [at for at in self.free if triangle.box.distance_to(at) < NEAR]
        self.free = [at for at in self.free if at not in ends]
        *inputs, out = sorted(ends, key=lambda at: at.real)
        middle = sum(triangle.points) / 3
        return Symbol("opamp", middle, [*_from(self._plus(LINE, middle), inputs), out])

    def _plus(self, pen, near):
        """The nearest plus sign, which is known by its upright stroke."""
        short = [e for e in self.drawn(pen) if len(e.points) == 2 and _length(e) < 0.16]
        uprights = (each.box.centre for each in short if each.box.left == each.box.right)
        return min(uprights, key=lambda at: abs(at - near))

    def _nearest(self, label):
        def gap(symbol):
            radius = 0.36 if "source" in symbol.kind or symbol.kind == "motor" else 0.15
            return label_box(label).distance_to(symbol.middle) - radius

        return min(self.symbols, key=gap)

    def netlist(self):
        def nodes(ends):
            return [self.names[self.net(at)] for at in ends]

        facts, names = set(), {}
        for label in self.labels:
            if label.color == INK and label.latex != r"\mathrm{M}":
                symbol = self._nearest(label)
                names[symbol.middle], ends = label.latex, nodes(symbol.ends)
                has_sense = "source" in symbol.kind or symbol.kind in ("motor", "opamp")
                facts.add((label.latex, symbol.kind, *(ends if has_sense else sorted(ends))))
        rest = [e for e in self.labels if e.color != INK and e.latex not in self.names.values()]
        for head in self.drawn(ARROWHEAD):
            at = head.box.centre
            label = min(rest, key=lambda each: label_box(each).distance_to(at))
            rest.remove(label)
            symbol = min(self.symbols, key=lambda each: min(abs(end - at) for end in each.ends))
            way = head.points[0] - at
            ends = sorted(symbol.ends, key=lambda end: (end / way).real)
            facts.add((names[symbol.middle], "through", label.latex, *nodes(ends)))
        for label in rest:
            symbol = self._nearest(label)
            ends = _from(self._plus(MOTION, complex(*label.at)), symbol.ends)
            facts.add((names[symbol.middle], "across", label.latex, *nodes(ends)))
        return facts


def _length(line):
    return abs(line.points[0] - line.points[-1])


def _from(mark, ends):
    return sorted(ends, key=lambda end: abs(end - mark))
