"""Draws a circuit that has been laid out."""

from itertools import pairwise

from dashpot.drawing.canvas import Canvas, Spot
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, unit
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.canvas.pens import MOTION
from dashpot.drawing.networks.circuits import symbols
from dashpot.drawing.networks.circuits.parts import lettering
from dashpot.drawing.networks.circuits.placing import LEAD, STALK, Layout, Post
from dashpot.drawing.networks.circuits.plan import OUTPUTS, nodes_along
from dashpot.drawing.networks.circuits.symbols import OPAMP, PIN
from dashpot.drawing.networks.circuits.wiring import Wiring
from dashpot.networks.elements import Opamp
from dashpot.networks.graph import Branch

_AROUND = (UP, UP + RIGHT, UP + LEFT, RIGHT, DOWN, LEFT)
_BESIDE = (UP + RIGHT, UP + LEFT, DOWN + LEFT, DOWN + RIGHT)


class Diagram:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.canvas, self.wiring = layout, Canvas(), Wiring()
        self.middles: dict[str, complex] = {}  # of each element
        self.feet: list[float] = []  # where wires meet the rail
        for index, link in enumerate(layout.links):
            if isinstance(link.part, Opamp):
                self._opamp(index, link.part)
            elif link.left < link.right:
                self._link(index, link.part)
        for post in layout.posts:
            self._drops(post)
            self._post(post)
        self._rail()
        self.wiring.draw(self.canvas)

    def _element(
        self, branch: Branch, node: str, start: complex, end: complex, middle: complex
    ) -> None:
        """An element on the wire from `start`, which is at that node, to `end`."""
        way = unit(end - start)
        part = self.layout.part(branch, not way.real)
        self.wiring.add(start, middle - way * part.half.real)
        self.wiring.add(middle + way * part.half.real, end)
        part.draw(self.canvas, middle, way if branch.ends[0] == node else -way)
        self.middles[branch.name] = middle

    def _link(self, index: int, branch: Branch | None) -> None:
        layout, link = self.layout, self.layout.links[index]
        left, right = layout.posts[link.left], layout.posts[link.right]
        height = UP * left.taps[index]
        if branch is None:
            self.wiring.add(left.x + height, right.x + height)
            return
        stops = layout.crossed(index)
        if not stops and left.name in layout.plan.inlets:  # line up the inputs of a summer
            stops = layout.posts[link.left + 1 : link.right]
        gaps = [(max(one.end, left.end), other.x) for one, other in pairwise([left, *stops, right])]
        fitting = [gap for gap in gaps if gap[1] - gap[0] > layout.length(link) - 0.01]
        middle = sum(fitting[-1] if fitting else (left.end, right.x)) / 2
        self._element(branch, left.name, left.x + height, right.x + height, middle + height)

    def _opamp(self, index: int, opamp: Opamp) -> None:
        layout, link = self.layout, self.layout.links[index]
        out, height = layout.posts[link.right], layout.heights[index]
        back = complex(out.x - LEAD - OPAMP.real, height)
        self.wiring.add(back + OPAMP.real, complex(out.x, height))
        plus = -PIN
        for at in link.posts[:-1]:
            post, pin = layout.posts[at], layout.pin(link, at)
            self.wiring.add(complex(post.x, height + pin), back + UP * pin)
            plus = pin if post.name == opamp.plus else -pin
        if link.near is None:
            elbow = back + DOWN * PIN - 0.45
            self.wiring.add(elbow, back + DOWN * PIN)
            below = (e for e in layout.links[:index] if e.left < link.right and link.left < e.right)
            self._ground(elbow, is_covered=any(below))
        symbols.opamp(self.canvas, back, plus)
        if label_size(name := lettering(opamp.name)).real < 0.65:
            self.canvas.text(name, back + 0.6)
        else:
            self.canvas.label(name, back + 0.9 - 0.34j, DOWN + 0.5, size=9)

    def _ground(self, at: complex, is_covered: bool) -> None:
        if is_covered:
            self.wiring.add(at, at + DOWN * STALK)
            symbols.earth(self.canvas, at + DOWN * STALK)
        else:
            self.wiring.add(at, at.real)
            self.feet.append(at.real)

    def _drops(self, post: Post) -> None:
        floor, height = post.base - post.depth, post.depth
        if not post.is_covered:  # elements that stand on the rail are in a row
            bases = (e.base for e in self.layout.posts if any(e.drops) and not e.is_covered)
            floor, height = 0, max(min(bases), post.depth) if any(post.drops) else 0
        places = [post.start + offset for offset in post.offsets]
        for index, (x, drop) in enumerate(zip(places, post.drops, strict=False)):
            nodes, step = nodes_along(drop), height / max(1, len(drop))
            joints = [complex(x, floor + height - step * at) for at in range(len(drop) + 1)]
            self.wiring.add(complex(x, post.base), joints[0])
            for branch, node, (start, end) in zip(drop, nodes, pairwise(joints), strict=False):
                self._element(branch, node, start, end, (start + end) / 2)
            rung = self.layout.plan.rungs.get(drop)
            for node, at in zip(nodes[1:-1], joints[1:], strict=False):
                self._name(self.layout.labels.get(node, ""), at, (LEFT if rung else RIGHT, LEFT))
            if rung:
                end = complex(places[index + 1], joints[1].imag)
                self._element(rung, nodes[1], joints[1], end, (joints[1] + end) / 2)
        if post.drops and post.is_covered:
            self.wiring.add(complex(post.start, floor), complex(post.end, floor))
            self._ground(complex(post.start + post.width / 2, floor), is_covered=True)
        elif post.drops:
            self.feet += places

    def _post(self, post: Post) -> None:
        top = complex(post.x, post.top)
        self.wiring.add(complex(post.x, post.base), top)
        self.wiring.add(complex(post.start, post.base), complex(post.end, post.base))
        heights, is_last = sorted(post.taps.values()), post is self.layout.posts[-1]
        driven = [y for at, y in post.taps.items() if isinstance(self.layout.links[at].part, Opamp)]
        if len(heights) == 1 and not post.drops:
            self.wiring.terminal(top)
            self._name(post.label, top, (RIGHT, UP) if is_last else _AROUND)
        elif is_last and not post.drops and (driven or post.name.lower() in OUTPUTS):
            start = complex(post.x, driven[0] if driven else post.base)
            self.wiring.add(start, start + 0.7)
            self.wiring.terminal(start + 0.7)
            self._name(post.label, start + 0.7, (RIGHT,))
        elif len(heights) + len(post.drops) > 2 and heights[-2:-1] and heights[-2] < post.top:
            # The top is a mere corner, and the junction below has a dot in any case.
            self._name(post.label, complex(post.x, heights[-2]), _BESIDE)
        else:
            self._name(post.label, top, _AROUND)

    def _name(self, label: str, at: complex, ways: tuple[complex, ...]) -> None:
        if label:
            self.wiring.mark(at)
            first, *others = list[Spot]((at + unit(way) * 0.06, way) for way in ways)
            self.canvas.label(lettering(label), *first, others, color=MOTION.color)

    def _rail(self) -> None:
        if not self.feet:
            return
        feet = sorted(self.feet)
        middle = (feet[0] + feet[-1]) / 2
        nearest = min(feet, key=lambda foot: abs(foot - middle))
        self._ground(nearest if abs(nearest - middle) < 0.8 else middle, is_covered=True)
        end = max((x for x, _ in self.wiring.terminals), default=0)
        if end > feet[-1] + 0.5:
            self.wiring.terminal(end)
            feet.append(end)
        self.wiring.add(feet[0], feet[-1])
