"""Stacks the links of posts that are already in order, from the bottom up.

A post is open from its lowest link to its highest, and a link that passes an open post crosses it.
Sets of links are the bits of an integer.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from math import inf

from dashpot.drawing.networks.circuits.plan import Plan
from dashpot.networks.elements import Opamp
from dashpot.networks.graph import GROUND, Branch

CROSSING = 1000
_BACKWARD = 40  # an op-amp whose input comes from its right
_OWN_GROUND = 5  # a drop that cannot reach the rail
_FLIPPED = 3  # an op-amp with its plus input on top
_UNDER = 0.01  # a link that passes under a post


@dataclass(frozen=True)
class Link:
    """An element or a wire between two posts, given by number. If they are one, it is its drops."""

    left: int
    right: int
    part: Branch | Opamp | None = None
    near: int | None = None  # of an op-amp with two posts at its inputs: the second
    near_is_upper: bool = True

    @property
    def posts(self) -> list[int]:
        return sorted({self.left, self.right, self.left if self.near is None else self.near})


@dataclass(frozen=True)
class Arrangement:
    posts: list[str]
    links: list[Link]  # of two that overlap, the lower comes first
    cost: float
    effort: int


# What the search takes next, from the cost and the number of links placed, and for how many steps:
# the neatest stacking, then any with the fewest crossings, then any at all.
_STRATEGIES: tuple[tuple[Callable[[float, int], tuple[float, ...]], float], ...] = (
    (lambda cost, placed: (cost, -placed), 60),
    (lambda cost, placed: (cost // CROSSING, -placed, cost), 500),
    (lambda cost, placed: (cost / CROSSING - placed,), 100),
    (lambda cost, placed: (-placed, cost), inf),
)


def arranged(plan: Plan, order: Sequence[str], limit: float) -> Arrangement:
    """The best stacking that is found. Its cost is infinite if that would not be under `limit`."""
    posts, links, cost = _links(plan, order)
    stacked, effort = [], 0
    for section in _sections(links):
        search = _Search(section, posts, plan)
        found, price = search.run(limit - cost)
        stacked, cost, effort = stacked + found, cost + price, effort + search.steps
        if cost == inf:
            break
    return Arrangement(posts, stacked, min(cost, 1e9), effort)


def _links(plan: Plan, order: Sequence[str]) -> tuple[list[str], list[Link], float]:
    posts, wires, opamps, cost = list(order), [], [], 0
    for opamp in plan.opamps:
        for pin in ("plus", "minus"):
            node = getattr(opamp, pin)
            is_late = node != GROUND and posts.index(node) >= posts.index(opamp.out)
            if is_late or opamp.plus == opamp.minus:
                post = f"{node} {opamp.name} {pin}"
                posts.insert(posts.index(opamp.out), post)
                wires.append((post, node))
                opamp = replace(opamp, **{pin: post})
                cost += _BACKWARD * (node != opamp.out)
        opamps.append(opamp)
    at = {post: index for index, post in enumerate(posts)}
    links = [Link(at[post], at[post]) for post in plan.drops]
    for opamp in opamps:
        far, *near = sorted(at[pin] for pin in (opamp.plus, opamp.minus) if pin != GROUND)
        links.append(Link(far, at[opamp.out], opamp, *near[:1]))  # type: ignore[arg-type]
    for (one, other), part in (*((e, None) for e in wires), *((e.ends, e) for e in plan.level)):
        links.append(Link(min(at[one], at[other]), max(at[one], at[other]), part))
    return posts, links, cost


def _sections(links: list[Link]) -> Iterator[list[Link]]:
    """The links in groups that can be stacked apart, as they meet at posts that none passes."""
    passed = {post for link in links for post in range(link.left + 1, link.right)}
    yield [link for link in links if link.left == link.right and link.left not in passed]
    start = 0
    for cut in range(1, max(link.right for link in links) + 1):
        if cut not in passed:
            yield [e for e in links if start <= e.left < cut and start < e.right <= cut]
            start = cut


class _Search:
    def __init__(self, links: list[Link], posts: list[str], plan: Plan) -> None:
        self.links, self.posts, self.steps = links, posts, 0
        self.hung = [any(plan.drops.get(post, ())) for post in posts]
        self.on, self.past, self.drop = ([0] * len(posts) for _ in range(3))
        self.ends = [link.posts for link in links]
        for index, link in enumerate(links):
            for post in self.ends[index]:
                self.on[post] |= 1 << index
            for post in range(link.left + 1, link.right):
                self.past[post] |= 1 << index
            if link.left == link.right:
                self.drop[link.left] = 1 << index
        # A post's drops come before its other links.
        self.needs = [
            sum(self.drop[post] for post in ends) & ~(1 << index)
            for index, ends in enumerate(self.ends)
        ]

    def run(self, limit: float) -> tuple[list[Link], float]:
        everything = (1 << len(self.links)) - 1
        for priority, steps in _STRATEGIES:
            waiting: list[tuple[tuple[float, ...], int, float, int, tuple[Link, ...]]]
            waiting, seen, count = [((), 0, 0.0, 0, ())], set[int](), 0
            while waiting and len(seen) < steps:
                *_, cost, placed, stack = heappop(waiting)
                if placed == everything:
                    return list(stack), cost
                if placed in seen:
                    continue
                seen.add(placed)
                self.steps += 1
                for price, index, link in self._moves(placed):
                    if (total := cost + price) < limit:
                        count += 1
                        key = priority(total, len(stack) + 1)
                        heappush(waiting, (key, count, total, placed | 1 << index, (*stack, link)))
            if not waiting:
                break
        return [], inf

    def _moves(self, placed: int) -> list[tuple[float, int, Link]]:
        """The links that may come next, with their prices; or just one, if it can do no harm."""
        moves = []
        for index, link in enumerate(self.links):
            if placed >> index & 1 or self.needs[index] & ~placed:
                continue
            price, left = 0.0, ~placed & ~(1 << index)
            for post in range(link.left + 1, link.right):
                is_begun, is_done = self.on[post] & placed, not self.on[post] & left
                if post == link.near:
                    is_minus = isinstance(link.part, Opamp) and link.part.minus == self.posts[post]
                    is_upper = not is_begun if bool(is_begun) == is_done else is_minus
                    price += CROSSING * (bool(is_begun) and not is_done)
                    price += _FLIPPED * (is_upper != is_minus)
                    link = replace(link, near_is_upper=is_upper)
                elif not is_begun:
                    price += _UNDER + _OWN_GROUND * (
                        self.hung[post] and not self.past[post] & placed
                    )
                elif not is_done:
                    price += CROSSING
            moves.append((price, index, link))
            opens = (post for post in self.ends[index] if not self.on[post] & placed)
            if not price and not any(self.past[post] & left for post in opens):
                return moves[-1:]
        return moves
