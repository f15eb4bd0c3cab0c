"""Which way each connector runs along its line, and so on which side of a body it is drawn.

The figure and the equations both read the result. Turning a straight connector round changes only
whether it is said to be stretched or squeezed; round a pulley, it decides which way a rope pulls.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from dashpot.errors import InputError
from dashpot.mechanics.bodies import GROUND, Bodies, Port
from dashpot.mechanics.directions import DOWN, LEFT, RIGHT, UP, Direction
from dashpot.mechanics.lumped.spans import CONTACTS, Span

Stop = TypeVar("Stop")


def oriented(spans: Sequence[Span], stated: Mapping[str, Direction], bodies: Bodies) -> list[Span]:
    """Points each span from its first end to its second. `stated` holds the authors' `along`."""
    done: dict[str, Span] = {}
    for span in spans:
        _check_stated(span, stated.get(span.name))
        if span.direction is None or span.kind in CONTACTS:
            done[span.name] = span
        elif span.over:
            done[span.name] = _round_pulley(span, stated.get(span.name), spans, bodies)
        elif way := stated.get(span.name) or _named_ground(span) or _off_rim(span, spans, bodies):
            done[span.name] = replace(span, direction=way, arrival=way)
    for span in spans:
        if span.name not in done:
            way = _away_from_rope(span, list(done.values())) or _run_way(span, spans, bodies)
            if _closes_loop(span, way, list(done.values()), bodies):
                way = -way
            done[span.name] = replace(span, direction=way, arrival=way)
    return [done[span.name] for span in spans]


def _check_stated(span: Span, way: Direction | None) -> None:
    if way and way.axis != span.direction:
        line = span.direction
        cure = f"It can run {line.words} or {(-line).words}." if line else "Remove `along`."
        cause = f"{span.name} cannot run {way.words}, as its ends do not move that way"
        raise InputError(f"system.{span.name}.along", cause, cure)


def _leaving(span: Span, port: Port, way: Direction) -> Direction:
    """The direction of a straight span that leaves this port that way."""
    return way if port is span.first else -way


def _other(span: Span, port: Port) -> Port:
    return span.second if port is span.first else span.first


def _named_ground(span: Span) -> Direction | None:
    for port in span.ports:
        if port.kind == "ground" and port.name in ("ceiling", "floor") and span.direction:
            upward = span.direction if span.direction != RIGHT else None
            return upward and _leaving(span, port, upward.times(1 if port.name == "floor" else -1))
    return None


def _off_rim(span: Span, spans: Sequence[Span], bodies: Bodies) -> Direction | None:
    """The way a span leaves a rim. A rope hangs from its pulley, unless the pulley hangs in it."""
    ways = set()
    for port in span.ports:
        if port.kind != "rim" or span.direction is None:
            continue
        sides = [
            each.name for other in spans for each in other.ports
            if each.body == port.body and each.kind == "rim" and other.direction == UP
        ]  # fmt: skip
        if span.direction == UP:
            ways.add(_leaving(span, port, UP if _hangs_in_rope(port, spans, bodies) else DOWN))
        elif span.direction.angle and not bodies[port.body].moves:
            ways.add(_leaving(span, port, -span.direction))
        elif span.direction == RIGHT and len(set(sides)) == 1:
            ways.add(_leaving(span, port, LEFT if sides[0] == "right" else RIGHT))
    return ways.pop() if len(ways) == 1 else None


def _hangs_in_rope(rim: Port, spans: Sequence[Span], bodies: Bodies) -> bool:
    along = bodies[rim.body].along
    if along is None or along.axis != UP:
        return False
    tied = [
        bodies.get(_other(span, port).body) for span in spans for port in span.ports
        if port.body == rim.body and port.kind == "rim"
    ]  # fmt: skip
    return not any(body and body.kind == "mass" for body in tied)


def _round_pulley(
    span: Span, stated: Direction | None, spans: Sequence[Span], bodies: Bodies
) -> Span:
    assert span.direction and span.arrival
    lines = (span.direction, span.arrival)
    if lines[0] == lines[1] and lines[0] != UP:
        level = lines[0] == RIGHT
        toward = [stated or _free_side(span.first, span, spans, bodies) if level else lines[0]] * 2
    else:
        toward = [
            _toward_pulley(port, line, other, span, spans, bodies)
            for port, line, other in zip(span.ports, lines, lines[::-1], strict=True)
        ]
    return replace(span, direction=stated or toward[0], arrival=-toward[1])


def _toward_pulley(
    port: Port, line: Direction, other: Direction, span: Span, spans: Sequence[Span], bodies: Bodies
) -> Direction:
    """The way from a port to an ideal pulley: upward, or on the level, toward the slope."""
    if line != RIGHT:
        return line
    if other.angle:
        return LEFT.times(other.tilt)
    return _free_side(port, span, spans, bodies)


def _free_side(port: Port, span: Span, spans: Sequence[Span], bodies: Bodies) -> Direction:
    """The side of a body that has nothing else on it, or else the side its coordinate points to."""
    if port.body == GROUND:
        return RIGHT
    taken = {
        _leaving(other, end, RIGHT) for other in spans for end in other.ports
        if end.body == port.body and other.direction == other.arrival == RIGHT
        and other.kind not in CONTACTS and other is not span
    }  # fmt: skip
    if len(taken) == 1:
        return -taken.pop()
    return LEFT if bodies[port.body].along == LEFT else RIGHT


def _is_rope(span: Span) -> bool:
    on_rim = any(port.kind == "rim" for port in span.ports)
    return span.kind not in CONTACTS and (span.over or on_rim)


def _away_from_rope(span: Span, done: Sequence[Span]) -> Direction | None:
    """The way of a span on a body that a rope pulls: it lies on the side away from the rope."""
    ways = set()
    for port in span.ports:
        for rope in filter(_is_rope, done):
            assert rope.direction and rope.arrival
            for end, toward in zip(rope.ports, (rope.direction, -rope.arrival), strict=True):
                if end.body == port.body != GROUND and toward.axis == span.direction:
                    ways.add(_leaving(span, port, -toward))
    return ways.pop() if len(ways) == 1 and not _is_rope(span) else None


def _run_way(span: Span, spans: Sequence[Span], bodies: Bodies) -> Direction:
    """A span's default way: rightward if level, else as its ceiling, floor or first body has it."""
    line = span.direction
    assert line
    if line == RIGHT:
        return RIGHT
    parallel = [each for each in spans if line in (each.direction, each.arrival)]
    stops = connected(_stops(span), [_stops(each) for each in parallel])
    run = [each for each in parallel if stops & _stops(each)]
    members = {body for body, _ in stops}
    for each in run:
        if way := _named_ground(each):
            return way
    if line == UP and any(_is_rope(each) or each.kind == "rope" for each in run):
        return DOWN
    supports = [
        port is each.second for each in run for port in each.ports
        if each.kind not in CONTACTS and _is_support(port, bodies)
    ]  # fmt: skip
    if line == UP and supports and all(supports):
        return DOWN
    for name, body in bodies.items():
        if name in members and body.along and body.along.axis == line:
            return body.along
    return -line


def connected(start: set[Stop], links: Sequence[set[Stop]]) -> set[Stop]:
    """All that can be reached from `start`, where each link joins all of its members."""
    reached = set(start)
    while more := [link for link in links if link & reached and link - reached]:
        reached.update(*more)
    return reached


def _stops(span: Span) -> set[tuple[str, str]]:
    """The points at which a span joins its run. Each point of a bar is on a run of its own."""
    ends = (port for port in span.ports if port.body != GROUND)
    return {(port.body, port.name if port.kind == "point" else "") for port in ends}


def _is_support(port: Port, bodies: Bodies) -> bool:
    """Whether a port is on the ground, or on a junction that is held or driven."""
    body = bodies.get(port.body)
    return body is None or (body.kind == "node" and body.status != "free")


def _closes_loop(span: Span, way: Direction, done: Sequence[Span], bodies: Bodies) -> bool:
    """Whether the connectors so far already put its second end before its first."""
    if not _between_neighbours(span, bodies):
        return False
    following = [
        each.ports if each.direction == way else each.ports[::-1]
        for each in done
        if _between_neighbours(each, bodies) and each.direction in (way, -way)
    ]
    reached = {span.second.body}
    while more := {after.body for before, after in following if before.body in reached} - reached:
        reached |= more
    return span.first.body in reached


def _between_neighbours(span: Span, bodies: Bodies) -> bool:
    """Whether a span runs straight between two centres, and neither body carries the other."""
    if span.over or span.kind in CONTACTS or any(port.kind != "center" for port in span.ports):
        return False
    first, second = (bodies[port.body] for port in span.ports)
    return first.on != second.name and second.on != first.name
