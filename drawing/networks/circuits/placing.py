"""Gives each link its height and each post its place, as close as their labels allow."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, product

from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP
from dashpot.drawing.networks.circuits.links import Arrangement, Link
from dashpot.drawing.networks.circuits.parts import Part, size_of
from dashpot.drawing.networks.circuits.plan import Drop, Plan, nodes_along
from dashpot.drawing.networks.circuits.symbols import EARTH, OPAMP, PIN
from dashpot.networks.elements import Law, Opamp
from dashpot.networks.graph import GROUND, Branch

Above = tuple[int, int, float]  # the second link is at least this far above the first

LEAD = 0.55  # at each side of an op-amp
STALK = 0.3  # above a symbol of ground
_SHORTEST_DROP = 2.1
_NODE_NAME = 0.55  # the height that it takes above a post


@dataclass
class Post:
    name: str
    label: str
    drops: list[Drop]
    offsets: list[float]  # of each drop from the first
    depth: float  # that the drops need
    reach: tuple[float, float]  # of the labels, to the left of the first drop and right of the last
    taps: dict[int, float] = field(default_factory=dict)  # the height at which each link joins
    base: float = 0  # the height from which the drops hang
    is_covered: bool = False  # by a link below it, so that its drops cannot reach the rail
    start: float = 0  # the place of the first drop
    x: float = 0  # that of the upright wire

    @property
    def width(self) -> float:
        return self.offsets[-1]

    @property
    def end(self) -> float:
        return self.start + self.width

    @property
    def top(self) -> float:
        return max(self.taps.values(), default=self.base)


class Layout:
    """The rail of ground is at height zero."""

    def __init__(
        self,
        plan: Plan,
        arrangement: Arrangement,
        part: Callable[[Branch, bool], Part],
        labels: dict[str, str],
    ) -> None:
        self.plan, self.links, self.part, self.labels = plan, arrangement.links, part, labels
        self.posts = [self._post(name) for name in arrangement.posts]
        self.heights = self._heights()
        self._join()
        self._spread()

    def pin(self, link: Link, post: int) -> float:
        """How far above a link's own height it joins this post."""
        if not isinstance(link.part, Opamp) or post == link.right:
            return 0
        return PIN if link.near is None or (post == link.near) == link.near_is_upper else -PIN

    def crossed(self, index: int) -> list[Post]:
        """The posts that a link crosses."""
        link = self.links[index]
        heights = ((at, self._passing(index, at)) for at in link.passed)
        return [self.posts[at] for at, y in heights if self.posts[at].base < y < self.posts[at].top]

    def _passing(self, index: int, post: int) -> float:
        link = self.links[index]
        return self.heights[index] + self.pin(link, link.left) * (post <= (link.near or 0))

    def _post(self, name: str) -> Post:
        drops, label = self.plan.drops.get(name, []), self.labels.get(name, "")
        lefts, rights, depth = [], [], 0.0
        for drop in drops:
            parts = [self.part(each, True) for each in drop]
            inner = [size_of(self.labels.get(node, "")).real + 0.3 for node in nodes_along(drop)]
            lefts.append(max((each.room(LEFT) for each in parts), default=0.3))
            rights.append(max([0.3, *(each.room(RIGHT) for each in parts), *inner[1:]]))
            depth = max(depth, len(drop) * max((each.length for each in parts), default=0))
        steps = [
            max(1.3, right + left + 0.15) for right, left in zip(rights, lefts[1:], strict=False)
        ]
        for index, drop in enumerate(drops):
            if rung := self.plan.rungs.get(drop):
                steps[index] = max(steps[index] + 1.2, self.part(rung, False).length + 0.8)
                depth += 0.6
        for drop in drops:
            if drop and self.part(drop[0], True).has_signs:  # which must be apart from the links'
                depth = max(depth, len(drop) * _SHORTEST_DROP)
        half = size_of(label).real / 2 + 0.12
        reach = max([half, *lefts[:1]]), max([half, *rights[-1:]])
        return Post(name, label, drops, [0, *accumulate(steps)], depth, reach)

    def _room(self, link: Link, slot: int) -> tuple[float, float]:
        """What a link takes below and above its height. Slot 2n is post n, and 2n + 1 is a gap."""
        if isinstance(link.part, Opamp):
            if link.near is not None and slot <= 2 * link.near:
                return 0.25 - self.pin(link, link.left), 0.25 + self.pin(link, link.left)
            hangs = GROUND in (link.part.plus, link.part.minus)
            return max(OPAMP.imag + 0.1, hangs * (PIN + STALK + EARTH + 0.2)), OPAMP.imag + 0.1
        if link.part:
            part = self.part(link.part, False)
            return part.room(DOWN), max(part.room(UP), _NODE_NAME)
        if link.is_drop:
            return self.posts[link.left].depth + STALK + EARTH + 0.1, _NODE_NAME
        return 0.25, 0.25

    def _heights(self) -> list[float]:
        least, rules, tops = [0.7] * len(self.links), list[Above](), dict[int, int]()
        for index, link in enumerate(self.links):
            is_drop = link.is_drop
            for slot in [2 * link.left] if is_drop else range(2 * link.left + 1, 2 * link.right):
                below = self._room(link, slot)[0]
                if slot in tops:
                    gap = self._room(self.links[tops[slot]], slot)[1] + below
                    # A post's drops may hang from the very height of an op-amp's lower input.
                    if slot != 2 * (link.near or -1) or link.near_is_upper:
                        rules.append((tops[slot], index, gap))
                    if is_drop:
                        self.posts[link.left].is_covered = True
                elif is_drop:
                    least[index] = max(self.posts[link.left].depth, _SHORTEST_DROP)
                else:
                    least[index] = max(least[index], below + 0.4)
                tops[slot] = index
        for (low, drop), (high, link) in product(enumerate(self.links), repeat=2):
            if drop.is_drop and drop.left in link.posts and low != high:
                rules.append((low, high, -self.pin(link, drop.left)))
        heights = _lowest(least, rules)
        assert heights
        for one, other, rise in self._straight_runs():
            level = [(one, other, rise), (other, one, -rise)]
            if found := _lowest(heights, rules + level):
                heights, rules = found, rules + level
        return heights

    def _straight_runs(self) -> Iterator[Above]:
        """The pairs of links that should meet a post at one height, the most wanted first."""
        pairs = []
        for post in range(len(self.posts)):
            own = [(i, e) for i, e in enumerate(self.links) if post in e.posts and e.left < e.right]
            sides = [[each for each in own if (each[1].right == post) == s] for s in (True, False)]
            for (i, (one, left)), (j, (other, right)) in product(*map(enumerate, sides)):
                has_opamp = isinstance(left.part, Opamp) or isinstance(right.part, Opamp)
                rank = (len(own) > 2, not has_opamp, i + j, post)
                pairs.append((rank, (one, other, self.pin(left, post) - self.pin(right, post))))
        return (rule for _, rule in sorted(pairs))

    def _join(self) -> None:
        for index, link in enumerate(self.links):
            for at in link.posts if link.left < link.right else ():
                self.posts[at].taps[index] = round(self.heights[index] + self.pin(link, at), 6)
        for post in self.posts:
            post.base = min(post.taps.values(), default=0)
        for index, link in enumerate(self.links):
            if link.is_drop:
                post, own = self.posts[link.left], self.heights[index]
                later = range(index + 1, len(self.links))
                passing = (i for i in later if self.links[i].left < link.left < self.links[i].right)
                heights = (self._passing(i, link.left) for i in passing)
                if not post.taps or any(own < y < post.base - 0.01 for y in heights):
                    post.base = round(own, 6)

    def _extent(self, at: int) -> tuple[float, float]:
        """The heights between which a post and what it carries take room."""
        post = self.posts[at]
        low, high = post.base - 0.2, post.top + _NODE_NAME * bool(post.label)
        if post.drops:
            low = post.base - post.depth - STALK - EARTH if post.is_covered else 0
        for index in post.taps:
            link = self.links[index]
            below, above = self._room(link, 2 * at + (-1 if at == link.right else 1))
            low, high = (
                min(low, self.heights[index] - below),
                max(high, self.heights[index] + above),
            )
        return low + 0.01, high - 0.01

    def _spread(self) -> None:
        extents = [self._extent(at) for at in range(len(self.posts))]
        for at, post in enumerate(self.posts):
            starts = [0.0]
            for (low, high), other in zip(extents[:at], self.posts, strict=False):
                if low < extents[at][1] and extents[at][0] < high:
                    starts.append(other.end + max(0.6, other.reach[1] + post.reach[0] + 0.1))
                starts.append(other.x)
            arriving = [index for index in post.taps if self.links[index].right == at]
            for index in arriving:
                link = self.links[index]
                since = [self.posts[link.posts[-2]], *self.crossed(index)]
                # An op-amp hangs lower than its inputs, beside their drops.
                is_tall = isinstance(link.part, Opamp)
                ends = (each.end + each.reach[1] * bool(is_tall and each.drops) for each in since)
                starts.append(max(ends) + self.length(link))
            post.start = round(max(starts), 6)
            post.x = post.start if arriving else post.end

    def length(self, link: Link) -> float:
        if isinstance(link.part, Opamp):
            return OPAMP.real + 2 * LEAD + 0.3 * (link.near is None)
        if link.part is None:
            return 0.6
        # A motor's plus sign is on its left, where this element's own marks would be.
        drops = self.posts[link.right].drops[:1]
        meets_motor = any(each.obeys is Law.TRANSDUCER for drop in drops for each in drop[:1])
        part = self.part(link.part, False)
        return part.length + 0.7 * bool(meets_motor and (part.has_signs or link.part.through))


def _lowest(least: list[float], rules: list[Above]) -> list[float] | None:
    """The lowest heights that obey the rules, if any do (Bellman and Ford)."""
    heights = list(least)
    for _ in range(len(heights) + 1):
        is_settled = True
        for low, high, gap in rules:
            if heights[high] < heights[low] + gap - 1e-9:
                heights[high], is_settled = heights[low] + gap, False
        if is_settled:
            return heights
    return None
