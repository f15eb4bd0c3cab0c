"""Resistances in series, which are drawn as one path, and the order of the places they join."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from dashpot.networks.elements import Law
from dashpot.networks.graph import Branch, Network

_LONGEST = 4  # resistances in one path
_BEAM = 24  # partial orders that are kept
_CROSSING, _BYPASS, _BACKWARD = 1000, 10, 1  # what each costs


@dataclass(frozen=True)
class Path:
    """Resistances in series. The nodes between them store nothing and join nothing else."""

    nodes: tuple[str, ...]
    branches: tuple[Branch, ...]

    @property
    def ends(self) -> tuple[str, str]:
        return self.nodes[0], self.nodes[-1]

    @property
    def is_forward(self) -> bool:
        """Whether the positive flow leaves its first node."""
        return self.runs_on(0)

    def runs_on(self, index: int) -> bool:
        """Whether a branch's positive flow is towards the path's last node."""
        first, second = self.branches[index].ends
        return first == self.nodes[index] or second == self.nodes[index + 1]

    def leaving(self, node: str) -> "Path":
        return self if self.nodes[0] == node else Path(self.nodes[::-1], self.branches[::-1])


def store_at(network: Network, node: str) -> Branch | None:
    """The body, tank, surroundings or reservoir at a node. A surface or a junction has none."""
    return next((each for each in network.branches if each.name == node), None)


def paths_of(network: Network) -> list[Path]:
    paths = [Path(each.ends, (each,)) for each in network.obeying(Law.RESISTANCE)]
    for node in network.potentials:
        if [each.obeys for each in network.at(node)] != [Law.RESISTANCE] * 2:
            continue
        first, second = (path for path in paths if node in path.ends)
        back, onward = first.leaving(node), second.leaving(node)
        branches = back.branches[::-1] + onward.branches
        if back.nodes[-1] != onward.nodes[-1] and len(branches) <= _LONGEST:
            paths[paths.index(first)] = Path(back.nodes[::-1] + onward.nodes[1:], branches)
            paths.remove(second)
    return paths


def in_order(
    places: Sequence[str], paths: Collection[Path], lateness: Mapping[str, float]
) -> list[str]:
    """The order with the fewest crossings, then the shortest paths, then flows to the right.

    This is a beam search from left to right. `lateness` draws a place towards the right.
    """
    joined = {place: Counter[str]() for place in places}
    feeds = {place: Counter[str]() for place in places}
    for path in paths:
        first, second = path.ends if path.is_forward else path.ends[::-1]
        joined[first][second] += 1
        joined[second][first] += 1
        feeds[first][second] += 1
    # Each has its cost, its order, and the paths that still lead on from each of its places.
    beam: list[tuple[float, tuple[str, ...], dict[str, int]]] = [(0, (), {})]
    for position in range(len(places)):
        longer = []
        for cost, order, leading in beam:
            for place in (each for each in places if each not in order):
                added, passed, onward = -position * lateness.get(place, 0), 0, {}
                for earlier, count in reversed(leading.items()):
                    closed = joined[place][earlier]
                    added += _CROSSING * closed * passed + _BACKWARD * feeds[place][earlier]
                    passed += count - closed
                    onward[earlier] = count - closed
                onward = {name: count for name, count in reversed(onward.items()) if count}
                if count := joined[place].total() - sum(leading.values()) + passed:
                    onward[place] = count
                longer.append((cost + added + _BYPASS * passed, (*order, place), onward))
        best: dict[object, tuple[float, tuple[str, ...], dict[str, int]]] = {}
        for each in sorted(longer, key=lambda each: each[0]):
            best.setdefault((frozenset(each[1]), tuple(each[2])), each)
            if len(best) == _BEAM:
                break
        beam = list(best.values())
    return list(beam[0][1])
