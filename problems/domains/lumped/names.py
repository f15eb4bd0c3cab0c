"""What the prose calls each piece of a system."""

from collections.abc import Collection

from dashpot.mechanics.bodies import GROUND, Body, Port
from dashpot.mechanics.directions import DOWN, UP, Direction
from dashpot.mechanics.lumped.spans import CONTACTS, Span
from dashpot.mechanics.lumped.system import System
from dashpot.problems.domains.mechanical import way
from dashpot.problems.writing.words import briefly, label, listed, maths

LINK_NOUNS = {
    "rope": "rope",
    "rod": "rigid rod",
    "shaft": "rigid shaft",
    "mesh": "mesh",
    "rolling": "rolling contact",
}


def carries(body: Body, system: System) -> bool:
    return any(other.on == body.name for other in system.bodies.values())


def noun(body: Body, system: System) -> str:
    links = {span.kind for span in system.spans for port in span.ports if port.body == body.name}
    if body.kind == "mass":
        sliders = [span.second.body for span in system.spans if span.kind == "friction"]
        if carries(body, system) and body.name not in sliders:
            return "cart"
        if "mesh" in links:
            return "rack"
        return "mass" if body.along and body.along.axis == UP else "block"
    if body.kind in ("disk", "node") and body.radii:
        for link, word in (("rolling", "wheel"), ("mesh", "gear"), ("rope", "pulley")):
            if link in links:
                return word
    if body.kind == "node":
        return "support" if body.status == "driven" else "junction"
    return body.kind


def called(body: Body, system: System) -> str:
    """A body's name with its noun: "block $m_1$", or just "the base" if that is its name."""
    if label(body.name).startswith("$"):
        return f"{noun(body, system)} {label(body.name)}"
    return f"the {label(body.name)}"


def place(port: Port, system: System) -> str:
    body = system.bodies[port.body]
    name = briefly(body.name)
    if port.kind == "point":
        return f"point {label(port.name)} of {name}"
    if port.kind == "rim":
        side = f"{port.name} side" if port.name in ("left", "right") else port.name
        radius = f" at radius {maths(port.distance)}" if len(body.radii) > 1 else ""
        return f"the {side} of {name}{radius}"
    if port.kind == "center" and body.turns:
        return f"the centre of {name}"
    return name


def ends(span: Span, system: System) -> tuple[str, str]:
    first, second = (
        _support(span, port, system) if port.body == GROUND else place(port, system)
        for port in span.ports
    )
    return first, second


def _toward_ground(span: Span) -> Direction | None:
    if span.direction is None or span.kind in CONTACTS:
        return None
    if span.first.body == GROUND:
        return -span.direction
    return span.arrival if span.second.body == GROUND else None


def _support(span: Span, port: Port, system: System) -> str:
    if span.direction is None:
        return "the frame"
    toward = _toward_ground(span)
    if toward is None:
        return "the slope" if span.direction.angle else "the ground"
    if toward.angle:
        return f"a stop at the {'top' if toward == toward.axis else 'foot'} of the slope"
    if toward in (UP, DOWN):
        return "the ceiling" if toward == UP else "the floor"
    both_walls = any(_toward_ground(other) == -toward for other in system.spans)
    return f"the {toward.words} wall" if both_walls else "the wall"


def link_forces(system: System, bodies: Collection[str]) -> list[str]:
    """What the unknown force in each link on these bodies stands for, with its sign."""
    found = []
    arrows = [arrow for name in bodies for arrow in system.arrows[name]]
    for span in system.spans:
        arrow = next((each for each in arrows if each.element == span.name), None)
        if span.order is not None or arrow is None:
            continue
        meaning = f"the tension between {listed(ends(span, system))}"
        if span.kind not in ("rope", "rod"):
            source = f"the {'force' if span.direction else 'torque'} of the {LINK_NOUNS[span.kind]}"
            meaning = f"{source}, {way(arrow.direction, arrow.sense)} on {briefly(arrow.body)}"
        found.append(f"{maths(span.symbol)} for {meaning}")
    return found


def element_words(name: str, system: System) -> str:
    """An element in plain text, for the grader's messages: "spring k_2"."""
    if name in system.bodies:
        return "the weight"
    for load in system.loads:
        if load.name == name:
            return f"the applied {load.kind} {load.symbol}"
    span = next(span for span in system.spans if span.name == name)
    effect, kind = "force" if span.direction else "torque", span.kind
    if span.order is None:
        return f"the {effect} {span.symbol} of the {LINK_NOUNS[kind]}"
    if kind == "friction":
        return f"the friction {span.symbol}"
    if sum(other.symbol == span.symbol for other in system.spans) == 1:
        return f"the {effect} of {kind} {span.symbol}"
    first, second = (
        _support(span, port, system) if port.body == GROUND else port.body for port in span.ports
    )
    return f"the {effect} of the {kind} between {first} and {second}"


def meanings(system: System) -> dict[str, str]:
    """What stands beside each value in the table of data."""
    found = {}
    for name, each in (*system.parameters.items(), *system.variables.items()):
        body = system.bodies.get(each.element)
        if name in system.parameters and each.noun == "angle":
            found[name] = f"angle of {'the slope' if body else 'the force'}"
        elif each.noun in ("force", "torque"):
            found[name] = f"applied {each.noun}"
        elif each.noun == "length":
            found[name] = f"distance along {briefly(each.element)}"
        elif body and body.name != name and each.noun in ("radius", "mass"):
            owners = [b for b in system.bodies.values() if name in map(str, (b.mass, *b.radii))]
            found[name] = each.noun + (f" of {briefly(body.name)}" if len(owners) == 1 else "")
        else:
            torsional = each.noun.startswith("torsional")
            found[name] = each.noun.removesuffix(" coefficient" * torsional)
    return found
