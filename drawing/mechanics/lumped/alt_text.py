"""The alt text of schematics and free-body diagrams, for screen readers."""

from collections.abc import Sequence

from dashpot.documents.terminal import maths_text
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.mechanics.bodies import GROUND, Body, Port
from dashpot.mechanics.directions import Direction, sense_words
from dashpot.mechanics.lumped.forces import Arrow
from dashpot.mechanics.lumped.spans import Applied, Span
from dashpot.mechanics.lumped.system import System

_NOUNS = {"mass": "Block", "node": "Junction"}


def describe(system: System) -> str:
    sentences = [
        *map(_body, system.bodies.values()),
        *map(_span, system.spans),
        *map(_load, system.loads),
    ]
    return "Schematic. " + " ".join(f"{sentence}." for sentence in sentences)


def describe_free_body(body: Body, arrows: Sequence[tuple[Arrow, str]]) -> str:
    sentences = [f"Free-body diagram. {_body(body)}"]
    for arrow, label in arrows:
        way = way_words(arrow.direction) if arrow.direction else sense_words(arrow.sense)
        place = f" on {_place(arrow.port)}" if arrow.port.offset else ""
        sentences.append(f"{maths_text(label)} acts {way}{place}")
    return ". ".join(sentences) + ("." if arrows else ". No forces are drawn.")


def way_words(direction: Direction) -> str:
    if direction.angle:
        return f"{direction.words} of angle {direction.angle}"
    return f"to the {direction.words}" if direction.quarter % 2 == 0 else direction.words


def _body(body: Body) -> str:
    facts = [f"lies on {body.on}"] if body.on else []
    if body.status == "held":
        facts.append("is held still")
    if body.status != "held" and body.along:
        facts.append(f"moves by {body.moves}, positive {way_words(body.along)}")
    if body.status != "held" and body.turns:
        angle = f"by {body.turns}, positive {sense_words(body.sense)}"
        facts.append("turns freely" if body.hidden_angle else f"turns {angle}")
    if body.status == "driven":
        facts.append("has its motion prescribed")
    return f"{_NOUNS.get(body.kind, body.kind.capitalize())} {body.name} {', and '.join(facts)}"


def _place(port: Port) -> str:
    if port.body == GROUND:
        return "the ground"
    if port.kind == "rim":
        radius = "" if port.distance.is_number else f" at radius {port.distance}"
        return f"the {port.name} of {port.body}{radius}"
    if port.kind == "point":
        return f"{port.body} at {port.distance} from its centre"
    return port.body


def _span(span: Span) -> str:
    noun = (span.kind if span.direction else f"torsional {span.kind}").replace("_", " ")
    remark = ", and is dry" if span.is_dry else ", and is not linear" * (span.formula is not None)
    sentence = CONNECTORS[span.kind].alt.format(
        noun=noun.capitalize(),
        symbol=span.symbol,
        first=_place(span.first),
        second=_place(span.second),
        route=", over a pulley" if span.over else "",
    )
    return sentence + remark


def _load(load: Applied) -> str:
    way = way_words(load.direction) if load.direction else sense_words(load.sense)
    return f"{load.kind.capitalize()} {load.symbol} acts {way} on {_place(load.port)}"
