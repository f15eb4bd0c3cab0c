"""Groups the connectors that run between pieces into ties."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, dot
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import vector
from dashpot.drawing.mechanics.lumped.graphs import joined
from dashpot.drawing.mechanics.lumped.pieces import Tie, ends_on
from dashpot.mechanics.bodies import GROUND, Body, Port
from dashpot.mechanics.lumped.spans import Span


def ties_of(spans: Sequence[Span], faces: Sequence[Body], slopes: Mapping[str, float]) -> list[Tie]:
    ties: list[Tie] = []
    for span in spans:
        tie = _tie(span, any(body.name in joined(span) for body in faces), slopes)
        twin = next((each for each in ties if _runs_beside(each, tie)), None)
        if twin:
            ties[ties.index(twin)] = replace(twin, spans=(*twin.spans, span))
        else:
            ties.append(tie)
    return [*ties, *filter(None, (_mount(body, ties) for body in faces))]


def _tie(span: Span, face_on: bool, slopes: Mapping[str, float]) -> Tie:
    ways = (vector(span.direction, slopes), -vector(span.arrival, slopes))
    offsets = [vector(port.offset, slopes) if port.kind == "rim" else 0 for port in span.ports]
    tie = Tie(span.name, "bent" if span.over else "line", (span,), span.ports, ways)
    if CONNECTORS[span.kind].touches and abs(offsets[0] - offsets[1]) > 0.5:
        outward = offsets[0] or -offsets[1]
        if not face_on:  # gears that are seen side-on can only be one above the other
            outward = {RIGHT: DOWN, LEFT: UP}.get(outward, outward)
        tie = replace(tie, kind="contact", ways=(outward, -outward))
    elif span.direction is None:
        tie = replace(tie, kind="shaft", ways=(RIGHT, LEFT))
    if span.first.body == GROUND:
        return replace(tie, ports=(span.second, span.first), ways=(tie.ways[1], tie.ways[0]))
    return tie


def _runs_beside(first: Tie, second: Tie) -> bool:
    def ends(tie: Tie) -> set[tuple[Port | str, complex]]:
        places = (GROUND if port.body == GROUND else port for port in tie.ports)
        return set(zip(places, tie.ways, strict=True))

    return first.kind == second.kind != "contact" and ends(first) == ends(second)


def _mount(body: Body, ties: Sequence[Tie]) -> Tie | None:
    """A bracket for a fixed pulley, on the side away from its ropes."""
    own = ends_on(body.name, ties)
    pulls = [tie.ways[end] for tie, end in own if tie.kind in ("line", "bent")]
    if body.moves or body.points or not pulls or len(pulls) < len(own):
        return None
    away = min((UP, DOWN, LEFT, RIGHT), key=lambda way: round(dot(way, sum(pulls)), 6))
    if abs(sum(pulls)) < 0.5 and not any(way.imag for way in pulls):
        away = DOWN
    ports = (Port(body.name, "center"), Port(GROUND, "ground"))
    return Tie(f"mount of {body.name}", "mount", (), ports, (away, -away))
