"""Puts the posts in order from left to right.

If a graph is planar and two of its nodes s and t lie on one face, any order in which every other
node has a neighbour on each side (an st-order) can be drawn with no crossing. Several are tried.
"""

from collections.abc import Iterator
from math import inf
from operator import itemgetter

from dashpot.drawing.networks.circuits.links import Arrangement, Choices, linked
from dashpot.drawing.networks.circuits.plan import Plan, pins
from dashpot.drawing.networks.circuits.stacking import CROSSING, stacked
from dashpot.networks.graph import GROUND, reached

Graph = dict[str, list[str]]

_BACKWARD = 40  # the cost of an op-amp's input that comes from its right
_OTHER_END = 7  # that of ending at another post than the likeliest
_NEAT_TRIES = 6  # orders to stack for a neater figure, once there is one with no crossing
_MOST_TRIES = 12
_TANGLED_TRIES = 3


def best_arrangement(plan: Plan) -> Arrangement:
    best, least, tries, seen = None, float(CROSSING), 0, set()
    tangled: list[tuple[int, Arrangement]] = []
    for handicap, order in _orders(plan):
        if best and (tries >= _NEAT_TRIES or least <= handicap):
            break
        if order in seen:
            continue
        seen.add(order)
        arrangement = linked(plan, order)
        handicap += _BACKWARD * arrangement.backward
        count = Choices(arrangement.links).contradictions
        tangled.append((CROSSING * count + handicap, arrangement))
        if not count and handicap < least and tries < _MOST_TRIES:
            tries += 1
            cost, found = stacked(plan, arrangement, least - handicap)
            if cost < inf and cost // 1 + handicap < least:
                best, least = found, cost // 1 + handicap
    if best:
        return best
    likeliest = sorted(tangled, key=itemgetter(0))[:_TANGLED_TRIES]
    return min((stacked(plan, each, inf) for _, each in likeliest), key=itemgetter(0))[1]


def _orders(plan: Plan) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Orders of the posts, each with a cost for how far it is from the one that is expected."""
    edges = [each.ends for each in plan.level]
    # An op-amp is a node of the graph, though it has no post.
    edges += [(pin, f" {each.name}") for each in plan.opamps for pin in pins(each) if pin != GROUND]
    graph: Graph = {post: [] for post in plan.posts}
    for one, other in edges:
        graph.setdefault(one, []).append(other)
        graph.setdefault(other, []).append(one)
    mirrored = {node: others[::-1] for node, others in graph.items()}
    parts: list[list[str]] = []  # which meet only at ground
    for post in (plan.first, *sorted(plan.posts, key=plan.inlets.__contains__)[::-1]):
        if not any(post in part for part in parts):
            parts.append(list(reached(post, edges)))
    ends = [[post for post in plan.posts if post in part[1:]] or part for part in parts]
    for choice in range(max(map(len, ends))):
        for neighbours in (graph, mirrored):
            orders = [
                _st_order(neighbours, part[0], lasts[choice % len(lasts)], plan.inlets)
                for part, lasts in zip(parts, ends, strict=True)
            ]
            for each in ([_in_ranks(order, graph) for order in orders], orders):
                posts = tuple(node for order in each for node in order if node in plan.posts)
                yield _OTHER_END * bool(choice), posts


def _st_order(graph: Graph, first: str, last: str, inlets: set[str]) -> list[str]:
    """Tarjan's st-numbering. A part that hangs on one node goes beside that node."""
    number, low, parent, feeds = {first: 0}, {first: first}, {}, {}

    def visit(node: str, above: str) -> None:
        number[node], parent[node], low[node], feeds[node] = len(number), above, above, False
        for other in graph[node]:
            if other not in number:
                visit(other, node)
                feeds[node] |= feeds[other]
                other = low[other]
            low[node] = min(low[node], other, key=number.__getitem__)
        feeds[node] |= node in inlets

    for node in (last, *graph[first]):
        if node not in number:
            visit(node, first)
    order, goes_after = [first], dict[str, bool]()
    for node, above in parent.items():
        is_outlet = above == first or not feeds[node]
        after = is_outlet if low[node] == above else goes_after[low[node]]
        order.insert(order.index(above) + after, node)
        goes_after[above] = not after
    return order


def _in_ranks(order: list[str], graph: Graph) -> list[str]:
    """The same flow, with the posts of parallel paths brought side by side."""
    rank: dict[str, int] = {}
    for node in order:
        rank[node] = 1 + max((rank[each] for each in graph[node] if each in rank), default=0)
    for index, node in reversed(list(enumerate(order))):
        later = (rank[each] - 1 for each in graph[node] if each in order[index:])
        rank[node] = min(later, default=rank[node]) if index else 0
    return sorted(order, key=rank.__getitem__)
