"""The links between posts that are in order, and whether they can be drawn with no crossing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from dashpot.drawing.networks.circuits.plan import Plan
from dashpot.networks.elements import Opamp
from dashpot.networks.graph import GROUND, Branch

Passing = tuple[int, int]  # a link and a post, by number


@dataclass(frozen=True)
class Link:
    """An element or a wire between two posts, given by number. If they are one, it is its drops."""

    left: int
    right: int
    part: Branch | Opamp | None = None
    near: int | None = None  # of an op-amp with a post at each input: the second of them
    near_is_upper: bool = True

    @cached_property
    def posts(self) -> list[int]:
        return sorted({self.left, self.right, self.left if self.near is None else self.near})

    @property
    def passed(self) -> range:
        return range(self.left + 1, self.right)

    @property
    def is_drop(self) -> bool:
        return self.left == self.right


@dataclass(frozen=True)
class Arrangement:
    posts: list[str]
    links: list[Link]  # once they are stacked, the lower of two that overlap comes first
    backward: int  # inputs of op-amps that come from the right


def linked(plan: Plan, order: Sequence[str]) -> Arrangement:
    posts, opamps, backward = list(order), [], 0
    spans: list[tuple[tuple[str, str], Branch | None]] = []
    for opamp in plan.opamps:
        for pin in ("plus", "minus"):
            node = getattr(opamp, pin)
            is_late = node != GROUND and posts.index(node) >= posts.index(opamp.out)
            if is_late or opamp.plus == opamp.minus:  # a wire brings it to a post of its own
                post = f"{node} {opamp.name} {pin}"
                posts.insert(posts.index(opamp.out), post)
                spans.append(((post, node), None))
                opamp = replace(opamp, **{pin: post})
                backward += node != opamp.out
        opamps.append(opamp)
    at = {post: index for index, post in enumerate(posts)}
    links = [Link(at[post], at[post]) for post in plan.drops]
    for opamp in opamps:
        far, *near = sorted(at[pin] for pin in (opamp.plus, opamp.minus) if pin != GROUND)
        links.append(Link(far, at[opamp.out], opamp, near[0] if near else None))
    for (one, other), part in spans + [(each.ends, each) for each in plan.level]:
        links.append(Link(min(at[one], at[other]), max(at[one], at[other]), part))
    return Arrangement(posts, links, backward)


class Choices:
    """A link goes over or under each post that it passes. These choices are tied to one another,
    because two links that overlap must agree on which of them is the higher.
    """

    def __init__(self, links: Sequence[Link]) -> None:
        self._ties: dict[Passing, tuple[Passing, bool]] = {}  # to another, and whether they differ
        self.contradictions = 0  # unless there are none, these links must cross
        for (i, one), (j, other) in combinations(enumerate(links), 2):
            if one.left < other.right and other.left < one.right:
                says = [((i, at), True) for at in other.posts if one.left < at < one.right]
                says += [((j, at), False) for at in one.posts if other.left < at < other.right]
                for each in says[1:]:
                    (first, way), (second, other_way) = self.root(*says[0]), self.root(*each)
                    if first != second:
                        self._ties[second] = first, way != other_way
                    self.contradictions += first == second and way != other_way

    def root(self, passing: Passing, is_over: bool) -> tuple[Passing, bool]:
        """The choice that stands for this one and for all that are tied to it."""
        while passing in self._ties:
            passing, differs = self._ties[passing]
            is_over ^= differs
        return passing, is_over
