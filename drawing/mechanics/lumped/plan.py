"""Cuts a system into chains, bodies seen face-on, and the ties between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dashpot.drawing.canvas.geometry import RIGHT, UP
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import slopes_of, vector
from dashpot.drawing.mechanics.lumped.graphs import branches, groups, joined, left_to_right
from dashpot.drawing.mechanics.lumped.pieces import Tie
from dashpot.drawing.mechanics.lumped.plan_ties import ties_of
from dashpot.mechanics.bodies import GROUND, Body
from dashpot.mechanics.directions import Direction
from dashpot.mechanics.lumped.spans import Applied, Span
from dashpot.mechanics.lumped.system import System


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

    def loads_on(self, body: str) -> list[Applied]:
        return [load for load in self.system.loads if load.port.body == body]

    def home(self, body: str) -> str:
        """The name of the piece that holds a body."""
        chains = (chain for chain in self.chains if body in chain.members)
        return next((chain.members[0] for chain in chains), body)


def plan_of(system: System) -> Plan:
    bodies, slopes = system.bodies, slopes_of(system)
    faces, spans = _faces(system), left_to_right(system.spans)
    grounded = [span for span in spans if span.direction is None and GROUND in joined(span)]
    bearings = [span for span in grounded if joined(span).intersection(faces)]
    inner = [span for span in spans if _is_inner(span, bodies, faces)]
    cut = branches(inner)
    inner = [span for span in inner if span not in cut]
    chained = [name for name in bodies if name not in faces]
    pairs = [joined(span) for span in inner] + [{name, bodies[name].on} for name in chained]
    chains = []
    for members in groups(chained, pairs):
        along = bodies[members[0]].along
        line = along.axis if along else None
        axis = vector(line, slopes) or RIGHT
        axis = -axis if axis.real < -1e-9 or axis == UP else axis
        own = tuple(span for span in inner if joined(span) & set(members))
        chains.append(Chain(tuple(members), own, axis, line))
    outer = [span for span in spans if span not in inner and span not in bearings]
    ties = ties_of(outer, [bodies[name] for name in faces], slopes)
    return Plan(system, slopes, tuple(chains), tuple(faces), tuple(bearings), tuple(ties))


def _faces(system: System) -> list[str]:
    """The bodies to draw face-on: all that turn, except rotors and gears on shafts."""
    bodies = system.bodies
    turning = [name for name, body in bodies.items() if body.turns]
    meshes = [span for span in system.spans if _is_gear_pair(span)]
    forced = {name for name in turning if bodies[name].moves or bodies[name].points}
    forced |= {load.port.body for load in system.loads if load.direction}
    for span in system.spans:
        if span.direction and span not in meshes:
            forced |= joined(span)
    on_shaft = {name for name in turning if len(bodies[name].radii) > 1}  # compound gears
    for span in system.spans:
        is_bearing = CONNECTORS[span.kind].rubs and GROUND in joined(span)
        if span.direction is None and not is_bearing:
            on_shaft |= joined(span)
    faces = []
    for train in groups(turning, map(joined, meshes)):
        if forced.intersection(train) or (len(train) > 1 and not on_shaft.intersection(train)):
            faces += train
    return faces


def _is_gear_pair(span: Span) -> bool:
    first, second = span.first.offset, span.second.offset
    return CONNECTORS[span.kind].touches and second is not None and first == -second


def _is_inner(span: Span, bodies: Mapping[str, Body], faces: Sequence[str]) -> bool:
    """Whether a span runs along a chain, and does not leave it."""
    ends = [bodies[port.body] for port in span.ports if port.body != GROUND]
    if span.over or CONNECTORS[span.kind].touches or any(port.offset for port in span.ports):
        return False
    if span.direction is None:
        return not any(body.name in faces for body in ends)
    if any(body.along is None or body.along.axis != span.direction.axis for body in ends):
        return False
    shown = [body for body in ends if body.name in faces]
    return not shown or (len(shown) == 1 and len(ends) == 2 and shown[0].on in joined(span))
