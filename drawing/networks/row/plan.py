"""Which way each path runs: straight to a neighbour, round by a lane, or out of the row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from dashpot.drawing.networks.row.paths import Path, in_order, paths_of
from dashpot.networks.elements import Law
from dashpot.networks.graph import GROUND, Branch, Network

ABOVE, BELOW = 1, -1
LEFT_DRAIN = "left drain"  # GROUND, where it is at the left of the row; no node has this name


@dataclass
class Plan:
    """Every path leaves its left end, or the end that is in the row."""

    row: list[str]
    straight: list[list[Path]]  # from each place to the next
    lanes: list[tuple[Path, int]] = field(default_factory=list)  # with their sides, inmost first
    outlets: list[tuple[Path, int]] = field(default_factory=list)  # which leave the row
    feeds: list[Branch] = field(default_factory=list)  # which come from above

    def span(self, path: Path) -> tuple[int, int]:
        return self.row.index(path.nodes[0]), self.row.index(path.nodes[-1])

    def cross(self, one: Path, other: Path) -> bool:
        (a, b), (c, d) = sorted((self.span(one), self.span(other)))
        return a < c < b < d


def plan_of(network: Network, outside: Collection[str], sides: Sequence[int], abreast: int) -> Plan:
    """Plans a figure in which the `outside` nodes may be drawn wherever a path needs them.

    Lanes run on the first of the `sides` that is clear. Up to `abreast` paths run straight from
    one place to the next.
    """
    paths, feeds = paths_of(network), network.obeying(Law.FLOW_SOURCE)
    hidden = {node for path in paths for node in path.nodes[1:-1]}
    # An outside node must have a place if it is fed, or has no path that leads into the row.
    placed = {node for path in paths if set(path.ends) <= set(outside) for node in path.ends}
    placed |= {each.ends[1] for each in feeds}
    hidden |= {node for path in paths for node in path.ends if node in outside} - placed
    places = [node for node in network.potentials if node not in hidden]
    inner = [path for path in paths if set(path.ends) <= set(places)]
    outlets = [path.leaving(path.ends[path.nodes[0] not in places]) for path in paths]
    outlets = [path for path in outlets if path.nodes[-1] not in places]
    lateness = dict.fromkeys(places, 0.0)
    for path in outlets:
        lateness[path.nodes[0]] += 0.3 if path.is_forward else -0.3
    for each in feeds:
        lateness[each.ends[1]] -= 0.4
    for source in network.obeying(Law.POTENTIAL_SOURCE):  # it belongs at an end of the row
        if leaving := [path.leaving(source.name) for path in inner if source.name in path.ends]:
            lateness[source.name] += -1.5 if leaving[0].is_forward else 1.5
    row = in_order(places, inner, lateness)
    inner += _end_the_row(row, outlets)
    plan = Plan(row, [[] for _ in row[1:]], feeds=feeds)
    inner = [path.leaving(min(path.ends, key=row.index)) for path in inner]
    for path in sorted(inner, key=lambda path: plan.span(path)[1] - plan.span(path)[0]):
        left, right = plan.span(path)
        if right == left + 1 and len(plan.straight[left]) < abreast:
            plan.straight[left].append(path)
        else:
            crossed = [side for other, side in plan.lanes if plan.cross(path, other)]
            plan.lanes.append((path, min(sides, key=crossed.count)))
    beyond = list(dict.fromkeys(path.nodes[-1] for path in outlets))
    for path in outlets:
        is_second = beyond.index(path.nodes[-1]) == 1 and ABOVE in sides and not plan.lanes
        plan.outlets.append((path, ABOVE if is_second else BELOW))
    return plan


def _end_the_row(row: list[str], outlets: list[Path]) -> list[Path]:
    """Adds to each end of the row an outside node that only this end reaches, with its paths."""
    taken: list[Path] = []
    for place, on_right in ((row[-1], True), (row[0], False)):
        own = [path for path in outlets if path.nodes[0] == place]
        for path in sorted(own, key=lambda path: path.is_forward != on_right):
            node = path.nodes[-1]
            alike = [path] if node == GROUND else [o for o in outlets if o.nodes[-1] == node]
            if all(each in own for each in alike):
                node = LEFT_DRAIN if node == GROUND and not on_right else node
                row.insert(len(row) if on_right else 0, node)
                taken += [Path((*each.nodes[:-1], node), each.branches) for each in alike]
                outlets[:] = [each for each in outlets if each not in alike]
                break
    return taken
