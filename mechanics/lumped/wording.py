"""What to call a body or a connector, in plain text, so that a student finds it in the figure."""

from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System

_NOUNS = {"node": "junction", "mesh": "contact", "rolling": "contact"}


def body_words(system: System, name: str) -> str:
    """A body's name in a message: its mass or inertia if that is unique, else by its coordinate."""
    if name == GROUND:
        return "the ground"
    body = system.bodies[name]
    label = body.inertia or body.mass
    sharing = [each for each in system.bodies.values() if (each.inertia or each.mass) == label]
    if label != 0 and len(sharing) == 1:
        return str(label)
    noun = "support" if body.kind == "node" and body.status != "free" else body.kind
    coordinate = body.moves or ("" if body.hidden_angle else body.turns)
    return f"the {_NOUNS.get(noun, noun)} {f'at {coordinate}' if coordinate else name}"


def span_words(system: System, span: Span) -> str:
    words = f"{_NOUNS.get(span.kind, span.kind)} {span.symbol}"
    if sum(each.symbol == span.symbol for each in system.spans) == 1:
        return words
    first, second = (body_words(system, port.body) for port in span.ports)
    return f"the {words} between {first} and {second}"
