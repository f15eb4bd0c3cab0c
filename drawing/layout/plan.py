"""Cuts a system into chains, bodies seen face-on, and the ties between them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from dashpot.drawing.geometry import DOWN, LEFT, RIGHT, UP, dot
from dashpot.drawing.layout.parts import Tie
from dashpot.drawing.naming import slopes_of, vector
from dashpot.mechanics.bodies import GROUND, Body, Port
from dashpot.mechanics.directions import Direction
from dashpot.mechanics.spans import Span
from dashpot.mechanics.system import System

_TOUCHING = ("mesh", "rolling")


@dataclass(frozen=True)
class Chain:
    """Blocks and junctions on one line, or rotors on one shaft."""

    members: tuple[str, ...]
    spans: tuple[Span, ...]  # among them, and from them to the ground
    axis: complex  # rightwards, or downwards
    line: Direction | None  # None for a shaft


@dataclass(frozen=True)
class Plan:
    system: System
    slopes: Mapping[str, float]
    chains: tuple[Chain, ...]
    faces: tuple[str, ...]  # bodies seen face-on
    bearings: tuple[Span, ...]  # torsion between one of those and the ground
    ties: tuple[Tie, ...]

    def vector(self, direction: Direction | None) -> complex:
        return vector(direction, self.slopes)

    def home(self, body: str) -> str:
        """The name of the piece that holds a body."""
        chains = (chain for chain in self.chains if body in chain.members)
        return next((chain.members[0] for chain in chains), body)


def plan_of(system: System) -> Plan:
    bodies, slopes = system.bodies, slopes_of(system)
    faces = _faces(system)
    bearings = [
        span
        for span in system.spans
        if span.direction is None and _bodies(span) <= {GROUND, *faces} and GROUND in _bodies(span)
    ]
    inner = _without_branches([span for span in system.spans if _is_inner(span, bodies, faces)])
    chained = [name for name in bodies if name not in faces]
    pairs = [_bodies(span) for span in inner] + [{name, bodies[name].on} for name in chained]
    chains = []
    for members in groups(chained, pairs):
        along = bodies[members[0]].along
        line = along.axis if along else None
        axis = vector(line, slopes) or RIGHT
        axis = -axis if axis.real < -1e-9 or axis == UP else axis
        spans = tuple(span for span in inner if _bodies(span) & set(members))
        chains.append(Chain(tuple(members), spans, axis, line))
    outer = [span for span in system.spans if span not in inner and span not in bearings]
    ties = _ties(outer, faces, slopes)
    ties += _mounts([bodies[name] for name in faces], ties)
    return Plan(system, slopes, tuple(chains), tuple(faces), tuple(bearings), tuple(ties))


def groups(names: Sequence[str], pairs: Iterable[set[str]]) -> list[list[str]]:
    """The names, in the groups that these pairs connect."""
    leader = {name: name for name in names}
    for pair in pairs:
        joined = {leader[name] for name in pair if name in leader}
        first = next((name for name in names if name in joined), "")
        leader = {name: first if lead in joined else lead for name, lead in leader.items()}
    return [
        [name for name in names if leader[name] == lead] for lead in dict.fromkeys(leader.values())
    ]


def _bodies(span: Span) -> set[str]:
    return {span.first.body, span.second.body}


def _faces(system: System) -> list[str]:
    """Rotors and gears on shafts are seen side-on. Anything else that turns shows its face."""
    bodies = system.bodies
    turning = [name for name, body in bodies.items() if body.turns]
    meshes = [span for span in system.spans if _is_gear_pair(span, bodies)]
    forced = {name for name in turning if bodies[name].moves or bodies[name].points}
    forced |= {load.port.body for load in system.loads if load.direction}
    for span in system.spans:
        if span.direction and span not in meshes:
            forced |= _bodies(span)
    shafts = [span for span in system.spans if span.direction is None and span.kind != "friction"]
    on_shaft = {name for span in shafts for name in _bodies(span)}
    on_shaft |= {
        name
        for span in system.spans
        if span.direction is None and GROUND not in _bodies(span)
        for name in _bodies(span)
    }
    faces = []
    for train in groups(turning, map(_bodies, meshes)):
        if forced.intersection(train) or (len(train) > 1 and not on_shaft.intersection(train)):
            faces += train
    return faces


def _is_gear_pair(span: Span, bodies: Mapping[str, Body]) -> bool:
    first, second = span.first.offset, span.second.offset
    return span.kind in _TOUCHING and first is not None and second is not None and first == -second


def _is_inner(span: Span, bodies: Mapping[str, Body], faces: Sequence[str]) -> bool:
    """Whether a span runs along a chain, and does not leave it."""
    ends = [bodies[port.body] for port in span.ports if port.body != GROUND]
    if span.over or span.kind in _TOUCHING or any(port.offset for port in span.ports):
        return False
    if span.direction is None:
        return not any(body.name in faces for body in ends)
    if any(body.along is None or body.along.axis != span.direction.axis for body in ends):
        return False
    shown = [body for body in ends if body.name in faces]
    return not shown or (len(shown) == 1 and len(ends) == 2 and shown[0].on in _bodies(span))


def _without_branches(spans: list[Span]) -> list[Span]:
    """Bodies that hang side by side from one body become chains of their own."""
    upright = [span for span in spans if span.direction and span.direction.words in ("up", "down")]
    upright = [span for span in upright if GROUND not in _bodies(span)]
    if any(span.kind == "friction" for span in upright):
        return spans
    names = list(dict.fromkeys(port.body for span in upright for port in span.ports))
    cut: list[Span] = []
    for name in names:
        apart = groups(names, (_bodies(span) for span in upright if name not in _bodies(span)))
        sides: dict[bool, list[list[Span]]] = {True: [], False: []}
        for group in apart:
            joining = [span for span in upright if _bodies(span) - set(group) == {name}]
            joining = [span for span in joining if name in _bodies(span) and name not in group]
            ways = {
                (span.first.body == name) == (span.direction == upright[0].direction)
                for span in joining
            }
            if len(ways) == 1:
                sides[ways.pop()].append(joining)
        for branches in sides.values():
            if len(branches) > 1:
                cut += [span for branch in branches for span in branch]
    return [span for span in spans if span not in cut]


def _ties(spans: Sequence[Span], faces: Sequence[str], slopes: Mapping[str, float]) -> list[Tie]:
    ties: list[Tie] = []
    for span in spans:
        tie = _tie(span, faces, slopes)
        twin = next((each for each in ties if _runs_beside(each, tie)), None)
        if twin:
            ties[ties.index(twin)] = Tie(
                twin.name, twin.kind, (*twin.spans, span), twin.ports, twin.ways
            )
        else:
            ties.append(tie)
    return ties


def _tie(span: Span, faces: Sequence[str], slopes: Mapping[str, float]) -> Tie:
    ports, ways = span.ports, (vector(span.direction, slopes), -vector(span.arrival, slopes))
    offsets = [vector(port.offset, slopes) if port.kind == "rim" else 0 for port in ports]
    touching = span.kind in _TOUCHING and abs(offsets[0] - offsets[1]) > 0.5
    if touching:
        outward = offsets[0] or -offsets[1]
        if not set(faces) & _bodies(span):
            outward = {RIGHT: DOWN, LEFT: UP}.get(outward, outward)
        ways = (outward, -outward)
    elif span.direction is None:
        ways = (RIGHT, LEFT)
    if span.first.body == GROUND:
        ports, ways = (ports[1], ports[0]), (ways[1], ways[0])
    if touching:
        return Tie(span.name, "contact", (span,), ports, ways)
    if span.direction is None:
        return Tie(span.name, "shaft", (span,), ports, ways)
    return Tie(span.name, "bent" if span.over else "line", (span,), ports, ways)


def _runs_beside(first: Tie, second: Tie) -> bool:
    if first.kind != second.kind or first.kind == "contact":
        return False

    def ends(tie: Tie) -> set[tuple[Port | str, complex]]:
        places = (GROUND if port.body == GROUND else port for port in tie.ports)
        return set(zip(places, (0, 0) if tie.kind == "shaft" else tie.ways, strict=True))

    return ends(first) == ends(second)


def _mounts(faces: Sequence[Body], ties: Sequence[Tie]) -> list[Tie]:
    """A bracket for each fixed pulley, on the side away from its ropes."""
    mounts = []
    for body in faces:
        own = [
            (tie.kind, way)
            for tie in ties
            for port, way in zip(tie.ports, tie.ways, strict=True)
            if port.body == body.name
        ]
        pulls = [way for kind, way in own if kind in ("line", "bent")]
        if body.moves or body.points or not pulls or len(pulls) < len(own):
            continue
        level = not any(way.imag for way in pulls)
        ways = (DOWN, UP) if level else (UP, DOWN, LEFT, RIGHT)
        away = min(ways, key=lambda way: round(dot(way, sum(pulls)), 6))
        ports = (Port(body.name, "center"), Port(GROUND, "ground"))
        mounts.append(Tie(f"mount of {body.name}", "mount", (), ports, (away, -away)))
    return mounts
