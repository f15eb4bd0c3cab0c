"""Draws what is connected to what, in a ladder that one source drives."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from dashpot.networks.graph import reached
from dashpot.problems.sampling.chance import Chance

TRIES = 20
RETURN = "0"  # the rail at the bottom. The source is between it and node "1".
Edge = tuple[str, str]


class Rung(NamedTuple):
    ends: Edge
    kind: str


def draw_ladder(chance: Chance, source: str, kinds: Sequence[str], exact: bool) -> list[Rung]:
    """Arranges elements of these kinds, from the source on. Empty, if a few tries find no way.

    For equal difficulty, the most resistors that must be solved for together is limited. If
    `exact`, it must also reach that limit.
    """
    resistors = kinds.count("resistor")
    most = max(1, resistors + 1 - max(1, len(kinds) - resistors))
    for _ in range(TRIES):
        nodes = [str(number) for number in range(1, 2 + chance.below(len(kinds)))]
        series = list(pairwise(nodes))
        places = [(node, RETURN) for node in nodes] * 2 + series
        places += list(zip(nodes, nodes[2:], strict=False))[:1]  # a bridge
        ends = [*series, (nodes[-1], RETURN), *chance.shuffled(places)][: len(kinds)]
        ladder = list(map(Rung, ends, chance.shuffled(kinds)))
        circuit = [*ladder, Rung(("1", RETURN), source)]
        if _is_plain(ladder) and _is_sound(circuit) and most * exact <= _tangle(circuit) <= most:
            return sorted(ladder)
    return []


def _is_sound(circuit: Sequence[Rung]) -> bool:
    """Whether every element matters, every store is a state, and the steady state is unique."""
    if not is_one_piece(_without(circuit, {"voltage_source"}, {"current_source"})):
        return False
    for store in ("capacitor", "inductor"):
        if _has_loop([ends for ends, kind in circuit if kind in (store, "voltage_source")]):
            return False
        others = [ends for ends, kind in circuit if kind not in (store, "current_source")]
        if reached(RETURN, others).keys() != {node for ends, _ in circuit for node in ends}:
            return False
    return True


def _tangle(circuit: Sequence[Rung]) -> int:
    """The most resistors whose currents must be solved for together, given the states."""
    resistors = _without(circuit, {"voltage_source", "capacitor"}, {"current_source", "inductor"})
    sizes = range(2, len(resistors) + 1)
    tangled = [n for n in sizes if any(map(is_one_piece, combinations(resistors, n)))]
    return max(tangled, default=1)


def _is_plain(ladder: Sequence[Rung]) -> bool:
    """Whether no two like elements are simply in parallel or in series."""
    inner = {node for ends, _ in ladder for node in ends} - {RETURN, "1"}
    met = ([kind for ends, kind in ladder if node in ends] for node in inner)
    in_series = any(len(kinds) == 2 and kinds[0] == kinds[1] for kinds in met)
    return len(set(ladder)) == len(ladder) and not in_series


def _without(
    circuit: Sequence[Rung], shorted: Collection[str], opened: Collection[str]
) -> list[Edge]:
    """The edges that are left when some kinds become short circuits, and some open ones."""
    shorts = [ends for ends, kind in circuit if kind in shorted]
    left = (ends for ends, kind in circuit if kind not in shorted and kind not in opened)
    return [(min(reached(first, shorts)), min(reached(second, shorts))) for first, second in left]


def _has_loop(edges: Sequence[Edge]) -> bool:
    return any(second in reached(first, edges[:at]) for at, (first, second) in enumerate(edges))


def is_one_piece(edges: Sequence[Edge]) -> bool:
    """Whether every two edges share a loop, so that the graph cannot be parted at a node."""
    if any(first == second for first, second in edges):
        return len(edges) == 1
    nodes = {node for edge in edges for node in edge}
    for cut in ("", *nodes):
        rest = nodes - {cut}
        if reached(min(rest), (edge for edge in edges if cut not in edge)).keys() != rest:
            return False
    return True
