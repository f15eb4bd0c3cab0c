"""Stacks the links of posts that are already in order, from the bottom up.

A post is open from its lowest link to its highest, and a link that passes an open post crosses it.
Sets of links are the bits of an integer.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count
from math import inf

from dashpot.drawing.networks.circuits.links import Arrangement, Choices, Link
from dashpot.drawing.networks.circuits.plan import Plan
from dashpot.networks.elements import Opamp

CROSSING = 1000
_FEEDBACK_BELOW = 6
_OWN_GROUND = 5  # a drop that cannot reach the rail
_FLIPPED = 3  # an op-amp with its plus input on top
_UNDER = 0.01  # a link that passes under a post


# What the search takes next, from the cost and the number of links placed, and for how many steps:
# the neatest stacking, then any with the fewest crossings, then one with few.
_STRATEGIES: tuple[tuple[Callable[[float, int], tuple[float, ...]], int], ...] = (
    (lambda cost, placed: (cost, -placed), 50),
    (lambda cost, placed: (cost // CROSSING, -placed, cost), 150),
    (lambda cost, placed: (cost / CROSSING - placed / 3,), 80),
    (lambda cost, placed: (-placed, cost), 100),
)


def stacked(plan: Plan, arrangement: Arrangement, limit: float) -> tuple[float, Arrangement]:
    """The best stacking that is found, after its cost. That is infinite if not under `limit`."""
    links, cost = [], 0.0
    for section in _sections(arrangement.links):
        found, price = _Search(section, arrangement.posts, plan).run(limit - cost)
        links += found
        if (cost := cost + price) == inf:
            break
    return cost, replace(arrangement, links=links)


def _sections(links: list[Link]) -> Iterator[list[Link]]:
    """The links in groups that can be stacked apart, as they meet at posts that none passes."""
    passed = {post for link in links for post in link.passed}
    yield [link for link in links if link.is_drop and link.left not in passed]
    start = 0
    for cut in range(1, max(link.right for link in links) + 1):
        if cut not in passed:
            yield [e for e in links if start <= e.left < cut and start < e.right <= cut]
            start = cut


@dataclass(frozen=True)
class _Stack:
    links: tuple[Link, ...] = ()
    placed: int = 0
    cost: float = 0
    over: int = 0  # the choices that have been made one way, as bits
    under: int = 0  # and the other. One that is made both ways will bring a crossing


class _Search:
    def __init__(self, links: list[Link], posts: list[str], plan: Plan) -> None:
        self.links, self.posts = links, posts
        self.hung = [any(plan.drops.get(post, ())) for post in posts]
        self.on, self.drop = [0] * len(posts), [0] * len(posts)
        # For each post, the links that pass it, each with the bit and the way that mean "over".
        self.past: list[dict[int, tuple[int, bool]]] = [{} for _ in posts]
        choices, bits = Choices(links), dict[object, int]()
        for index, link in enumerate(links):
            self.drop[link.left] |= link.is_drop << index
            for post in link.posts:
                self.on[post] |= 1 << index
            for post in link.passed:
                root, way = choices.root((index, post), True)
                self.past[post][index] = 1 << bits.setdefault(root, len(bits)), way
        self.feedback = [self._feedback(link) for link in links]
        # A post's drops come before its other links.
        self.needs = [0 if e.is_drop else sum(self.drop[at] for at in e.posts) for e in links]

    def _feedback(self, link: Link) -> int:
        """The links that return from the output of an inverting op-amp."""
        if not isinstance(link.part, Opamp) or link.near is not None:
            return 0
        returning = (i for i, e in enumerate(self.links) if e.right == link.right and e is not link)
        return sum(1 << index for index in returning)

    def run(self, limit: float) -> tuple[list[Link], float]:
        for priority, steps in _STRATEGIES:
            waiting: list[tuple[tuple[float, ...], int, _Stack]] = [((), 0, _Stack())]
            seen, numbers = set[int](), count(1)
            while waiting and len(seen) < steps:
                stack = heappop(waiting)[2]
                if len(stack.links) == len(self.links):
                    return list(stack.links), stack.cost
                if stack.placed not in seen:
                    seen.add(stack.placed)
                    for each in self._moves(stack):
                        if each.cost < limit:
                            key = priority(each.cost, len(each.links))
                            heappush(waiting, (key, next(numbers), each))
            if not waiting:
                break
        return [], inf

    def _moves(self, stack: _Stack) -> list[_Stack]:
        """The stack with each link that may come next; or with just one, if that does no harm."""
        moves = []
        for index, needs in enumerate(self.needs):
            if not (stack.placed >> index & 1 or needs & ~stack.placed):
                moves.append(move := self._with(index, stack))
                if (move.cost, move.over, move.under) == (stack.cost, stack.over, stack.under):
                    return [move]
        return moves

    def _with(self, index: int, stack: _Stack) -> _Stack:
        link, before, placed = self.links[index], stack.placed, stack.placed | 1 << index
        price: float = _FEEDBACK_BELOW * bool(self.feedback[index] & before)
        made = [stack.under, stack.over]
        for post in link.passed:
            is_begun, is_done = bool(self.on[post] & before), not self.on[post] & ~placed
            price += CROSSING * (is_begun and not is_done)
            if post == link.near:
                is_minus = isinstance(link.part, Opamp) and link.part.minus == self.posts[post]
                is_upper = not is_begun if is_begun == is_done else is_minus
                price += _FLIPPED * (is_upper != is_minus)
                link = replace(link, near_is_upper=is_upper)
            elif not is_begun:
                is_covered = any(before >> other & 1 for other in self.past[post])
                price += _UNDER + _OWN_GROUND * (self.hung[post] and not is_covered)
            if not is_begun:
                bit, way = self.past[post][index]
                made[not way] |= bit
        for post in link.posts:
            if not self.on[post] & before:
                for other, (bit, way) in self.past[post].items():
                    made[way] |= 0 if placed >> other & 1 else bit
        under, over = made
        price += CROSSING * (over & under & ~(stack.over & stack.under)).bit_count()
        return _Stack((*stack.links, link), placed, stack.cost + price, over, under)
