"""Connectors and loads, with the ports that they join and the lines along which they act."""

from dataclasses import dataclass, replace

from sympy import Expr, Symbol

from dashpot.dynamics.model import DRY, LINEAR
from dashpot.dynamics.reading import read_law
from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError, suggest
from dashpot.mechanics.bodies import GROUND, Bodies, Port, find_port, rim_port, travel
from dashpot.mechanics.directions import RIGHT, UP, Direction, read_direction, read_sense
from dashpot.mechanics.elements import (
    LINKS,
    Connector,
    DryFriction,
    FrictionForce,
    Link,
    Load,
    Passive,
    Rubbing,
    Torque,
    read_symbol,
)

CONTACTS = ("friction", "mesh", "rolling")  # their two ends touch
ARGUMENTS = ("stretch", "rate")  # of a law, by the order of its element


@dataclass(frozen=True)
class Span:
    """A connector. Its stretch is the travel of its second end less that of its first."""

    name: str
    kind: str  # spring, damper, friction, or one of LINKS
    symbol: Symbol
    first: Port  # of friction, the surface
    second: Port  # of friction, the slider
    direction: Direction | None  # in which it leaves its first end; None if it is torsional
    arrival: Direction | None  # in which it reaches its second end
    over: bool = False  # it rounds an ideal pulley on the way
    law: Passive | None = None  # none for a link
    formula: Expr | None = None  # of its tension, in ARGUMENT, if that is not linear

    @property
    def is_dry(self) -> bool:
        return isinstance(self.law, DryFriction)

    @property
    def needs_normal(self) -> bool:
        """Whether its symbol is a coefficient of dry friction, which a normal force multiplies."""
        return self.is_dry and not isinstance(self.law, FrictionForce)

    @property
    def order(self) -> int | None:
        """The derivative of the stretch that its law takes."""
        return self.law.order if self.law else None

    @property
    def ports(self) -> tuple[Port, Port]:
        return self.first, self.second


@dataclass(frozen=True)
class Applied:
    """A force or a torque that is applied at a port."""

    name: str
    kind: str  # force or torque
    symbol: Symbol
    port: Port
    direction: Direction | None
    sense: int = 0  # of a torque: +1 is counterclockwise


def read_span(element: Connector, bodies: Bodies) -> Span:
    """Reads a connector, and finds its line. Which way along it the span runs is settled later."""
    name = canonical(element.name)
    place = f"system.{name}.ends"
    kind = element.link if isinstance(element, Link) else element.kind
    kind = "friction" if isinstance(element, Rubbing) else kind
    if isinstance(element, Link) and kind not in LINKS:
        cause = f"{kind!r} is not a kind of link"
        raise InputError(f"system.{name}.link", cause, suggest(str(kind), LINKS))
    first, second = _ports(element, kind, bodies, place)
    if first.body == second.body and not getattr(element, "over", None):
        raise InputError(place, f"both ends of {name} are on {first.body}", "Change one end.")
    symbol = read_symbol(element)
    law = element if isinstance(element, Passive) else None
    if isinstance(law, DryFriction) and not _lies_on(second, first, bodies):
        law = FrictionForce(**vars(law))
    formula = _formula(law, symbol, f"system.{name}.law") if law else None
    span = Span(name, kind, symbol, first, second, None, None, law=law, formula=formula)
    if kind == "shaft" or "shaft" in (first.kind, second.kind):
        return _torsional(span, bodies, place)
    return _on_its_line(span, element, bodies, place)


def _formula(element: Passive, symbol: Symbol, place: str) -> Expr | None:
    if isinstance(element, DryFriction):
        return DRY
    if (written := getattr(element, "law", None)) is None:
        return None
    argument = ARGUMENTS[element.order]
    formula = read_law(written, argument, place)
    if (other := ARGUMENTS[1 - element.order]) in map(str, formula.free_symbols):
        cause = f"the law of a {element.kind} cannot depend on {other}"
        raise InputError(place, cause, "Put a spring and a damper side by side, each with a law.")
    if symbol not in formula.free_symbols:
        cause = f"the law does not use {symbol}, whose value is on this line"
        cure = f'Use it, as in "{symbol}*{argument}^3", or name another with `symbol`.'
        raise InputError(place, cause, cure)
    return None if formula == symbol * LINEAR else formula


def _lies_on(slider: Port, surface: Port, bodies: Bodies) -> bool:
    """Whether a block's weight presses it on this surface."""
    body = bodies[slider.body]
    is_level = body.kind == "mass" and body.along is not None and body.along.axis != UP
    return is_level and surface.body == (body.on or GROUND)


def _ports(element: Connector, kind: str, bodies: Bodies, place: str) -> list[Port]:
    if isinstance(element, Rubbing):
        return _surface_and_slider(element, bodies)
    ports = [find_port(end, bodies, place) for end in element.ends]
    if kind not in ("mesh", "rolling"):
        return ports
    sides = iter(("bottom", "top") if kind == "mesh" else ("bottom", "bottom"))
    for index, (port, end) in enumerate(zip(ports, element.ends, strict=True)):
        if "." not in end and port.body != GROUND and bodies[port.body].turns:
            ports[index] = rim_port(bodies[port.body], next(sides), "", place)
    if not any(port.kind == "rim" for port in ports):
        cure = 'Put one end on a rim, such as "J.bottom", or use link = "rod".'
        raise InputError(place, f"neither end of {element.name} is a wheel", cure)
    return ports


def _surface_and_slider(element: Rubbing, bodies: Bodies) -> list[Port]:
    place = f"system.{element.name}"
    if element.on and not element.ends:
        slider = find_port(element.on, bodies, f"{place}.on")
        carrier = bodies[slider.body].on if slider.kind == "center" else ""
        return [find_port(carrier or GROUND, bodies, place), slider]
    if element.on or not element.ends:
        cure = 'Give either on = "m" (against what m lies on) or ends = ["m_1", "m_2"].'
        raise InputError(place, f"it is not clear where {element.name} rubs", cure)
    slider, surface = (find_port(end, bodies, f"{place}.ends") for end in element.ends)
    if slider.body == GROUND or (surface.body in bodies and bodies[surface.body].on == slider.body):
        return [slider, surface]
    return [surface, slider]


def _torsional(span: Span, bodies: Bodies, place: str) -> Span:
    for port, other in (span.ports, span.ports[::-1]):
        if port.body == GROUND or (bodies[port.body].turns and port.kind in ("shaft", "center")):
            continue
        if other.kind != "shaft":
            cure = 'A shaft joins bodies that turn. Use link = "rod" for bodies that move.'
            raise InputError(place, f"{port.body} is not on a shaft", cure)
        example = next(iter(bodies[other.body].points), "top")
        cause = f"{other.body} only turns, while the other end of {span.name} moves along a line"
        cure = f'Name the place on {other.body} where it is tied, such as "{other.body}.{example}".'
        raise InputError(place, cause, cure)
    first, second = (
        port if port.body == GROUND else replace(port, kind="shaft") for port in span.ports
    )
    return replace(span, first=first, second=second)


def _line(port: Port, bodies: Bodies) -> Direction | None:
    """The line along which a connector on this port naturally acts."""
    if port.offset:
        return port.offset.turned(1).axis
    along = bodies[port.body].along if port.body != GROUND else None
    return along.axis if along else None


def _on_its_line(span: Span, element: Connector, bodies: Bodies, place: str) -> Span:
    over = getattr(element, "over", None)
    if over not in (None, "pulley"):
        cure = 'Write over = "pulley". Over a pulley with a line of its own, use one link a span.'
        raise InputError(f"system.{span.name}.over", f"{over!r} is not an ideal pulley", cure)
    lines = [_line(port, bodies) for port in span.ports]
    # A rope wraps round a rim until it lines up with the slope that it comes from.
    slopes = [
        body.along.axis
        for body in (bodies.get(port.body) for port in span.ports)
        if body and body.along and body.along.angle
    ]
    if slopes and not over:
        lines = [slopes[0] if port.kind == "rim" else _line(port, bodies) for port in span.ports]
    leaves, reaches = lines[0] or lines[1], lines[1] or lines[0]
    if leaves is None or reaches is None:
        raise InputError(place, f"neither end of {span.name} can move", "Tie it to a moving part.")
    if leaves != reaches and not over:
        _check_can_bend(span, place)
    first, second = _facing(span.first, leaves), _facing(span.second, reaches)
    bent = bool(over) or leaves != reaches
    return replace(span, first=first, second=second, direction=leaves, arrival=reaches, over=bent)


def _check_can_bend(span: Span, place: str) -> None:
    if span.kind in (*CONTACTS, "rod"):
        cure = "Change `along` on one body, or choose another side of the rim."
    elif any(port.kind == "rim" for port in span.ports):
        cure = "A level rope meets a rim at its top or bottom; a hanging one at its left or right."
    else:
        return
    raise InputError(place, f"the ends of {span.name} move along different lines", cure)


def _facing(port: Port, line: Direction) -> Port:
    """A rim's port at the point where a sloping line touches it."""
    if port.kind != "rim" or not line.angle or port.offset is None:
        return port
    outward = line.turned(line.tilt)
    on_top = UP if port.name in ("top", "bottom") else RIGHT.times(-line.tilt)
    return replace(port, offset=outward if port.offset == on_top else -outward)


def read_load(element: Load, bodies: Bodies) -> Applied:
    name = canonical(element.name)
    place = f"system.{name}.on"
    port = find_port(element.on, bodies, place)
    if port.body == GROUND:
        raise InputError(place, f"{name} cannot move the ground", "Put it on a body.")
    body = bodies[port.body]
    symbol = read_symbol(element)
    if isinstance(element, Torque):
        if not body.turns:
            raise InputError(place, f"{body.name} does not turn", f"Make {name} a force.")
        sense = read_sense(element.sense, f"system.{name}.sense") if element.sense else body.sense
        return Applied(name, "torque", symbol, Port(body.name, "shaft"), None, sense)
    direction = body.along
    if port.offset and not (direction and direction.dot(port.offset) == 0):
        behind = port.distance.could_extract_minus_sign()
        direction = port.offset.turned(-body.sense if behind else body.sense)
    if direction is None or port.kind == "shaft":
        example = f"{body.name}.{next(iter(body.points), 'top')}"
        cure = f'Put it on a place such as "{example}", or make {name} a torque.'
        raise InputError(place, f"a force on the axle of {body.name} cannot turn it", cure)
    if element.along:
        direction = read_direction(element.along, f"system.{name}.along")
    port = _facing(port, direction.axis)
    if not travel(port, body, direction):
        cause = f"{name} acts across the motion of {body.name}, so it cannot move it"
        raise InputError(f"system.{name}.along", cause, "Remove `along`, or change it.")
    return Applied(name, "force", symbol, port, direction)
