"""Puts the posts in order from left to right.

If a graph is planar and two of its nodes s and t lie on one face, any order in which every other
node has a neighbour on each side (an st-order) can be drawn with no crossing. Several are tried.
"""

from collections.abc import Iterator
from math import inf

from dashpot.drawing.networks.circuits.plan import Plan, pins
from dashpot.drawing.networks.circuits.stacking import CROSSING, Arrangement, arranged
from dashpot.networks.graph import GROUND, reached

Graph = dict[str, list[str]]

_ENOUGH = 8  # orders to try for a neater figure, once there is one with no crossing
_EFFORT = 6000  # steps of the search for stackings, in all


def best_arrangement(plan: Plan) -> Arrangement:
    best, least, effort, tried = None, inf, 0, set()
    for handicap, order in _orders(plan):
        if order in tried:
            continue
        if least < CROSSING and (len(tried) >= _ENOUGH or least <= handicap):
            break
        tried.add(order)
        found = arranged(plan, order, least - handicap)
        if (cost := int(found.cost) + handicap) < least:
            best, least = found, cost
        if (effort := effort + found.effort) > _EFFORT and least < inf and best:
            break
    assert best
    return best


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
    for post in (plan.first, *sorted(plan.posts[::-1], key=lambda p: p not in plan.inlets)):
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
                yield 7 * bool(choice), posts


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
        if low[node] == above:
            after = above == first or not feeds[node]
        else:
            after = goes_after[low[node]]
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
