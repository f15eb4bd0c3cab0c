"""Graph algorithms on the bodies of a system and the connectors between them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.directions import DOWN, UP
from dashpot.mechanics.lumped.orientation import connected
from dashpot.mechanics.lumped.spans import Span


def joined(span: Span) -> set[str]:
    return {span.first.body, span.second.body}


def groups(names: Sequence[str], pairs: Iterable[set[str]]) -> list[list[str]]:
    """The connected components of the graph that has these names and these edges."""
    waiting, found = set(names), []
    links = [pair & waiting for pair in pairs]
    for name in names:
        if name in waiting:
            found.append(sorted(connected({name}, links), key=names.index))
            waiting.difference_update(found[-1])
    return found


def branches(spans: Sequence[Span]) -> list[Span]:
    """The spans by which two or more separate groups hang from one body, or stand on it."""
    upright = [
        span for span in spans if span.direction in (UP, DOWN) and GROUND not in joined(span)
    ]
    names = list(dict.fromkeys(port.body for span in upright for port in span.ports))
    found = []
    for name in names:
        own = [span for span in upright if name in joined(span)]
        sides: dict[bool, list[list[Span]]] = {True: [], False: []}
        rest = [each for each in names if each != name]
        for group in groups(rest, map(joined, upright)):
            joining = [span for span in own if joined(span).intersection(group)]
            above = {(span.first.body == name) == (span.direction == UP) for span in joining}
            if len(above) == 1:
                sides[above.pop()].append(joining)
        for side in sides.values():
            found += [span for branch in side for span in branch if len(side) > 1]
    return found


def left_to_right(spans: Sequence[Span]) -> list[Span]:
    """The spans, with each torsional one's first end on the left.

    Torsion has no direction in the equations, so the order is free: each shaft is walked from one
    end, and a connector to the ground takes a side of its rotor that is free.
    """
    shafts = [span for span in spans if span.direction is None and GROUND not in joined(span)]
    names = list(dict.fromkeys(port.body for span in shafts for port in span.ports))
    beside = {
        name: [other for other in names if any(joined(span) == {name, other} for span in shafts)]
        for name in names
    }
    written = [span for span in spans if span.direction is None and not CONNECTORS[span.kind].rubs]

    def lateness(name: str) -> tuple[bool, int]:
        follows = sum(span.second.body == name and span.first.body != GROUND for span in written)
        return len(beside[name]) > 1, follows

    order: list[str] = []
    while waiting := [name for name in names if name not in order]:
        onward = (other for name in reversed(order) for other in beside[name] if other in waiting)
        order.append(next(onward, min(waiting, key=lateness)))

    def is_backward(span: Span) -> bool:
        first, second = span.first.body, span.second.body
        if GROUND not in (first, second):
            return order.index(first) > order.index(second)
        rotor = second if first == GROUND else first
        after = {order.index(other) > order.index(rotor) for other in beside.get(rotor, ())}
        return not CONNECTORS[span.kind].rubs and after == {first != GROUND}

    return [
        replace(span, first=span.second, second=span.first)
        if span.direction is None and is_backward(span)
        else span
        for span in spans
    ]
