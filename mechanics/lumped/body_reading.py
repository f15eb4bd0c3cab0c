"""Reads the author's body elements into bodies, and works out which lies on which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sympy import Expr, S

from dashpot.dynamics.symbols import canonical, checked_name, parameter
from dashpot.errors import InputError
from dashpot.mechanics.bodies import GROUND, Bodies, Body, find_body, find_port
from dashpot.mechanics.directions import DOWN, RIGHT, UP, Direction, read_direction, read_sense
from dashpot.mechanics.elements import BodyElement, Element, Link, Rubbing, read_symbol
from dashpot.mechanics.quantities import length

LIES = {"horizontal": RIGHT, "vertical": UP}


def read_bodies(elements: Sequence[Element]) -> dict[str, Body]:
    described = {canonical(each.name): each for each in elements if isinstance(each, BodyElement)}
    bodies = {name: _read_body(name, element) for name, element in described.items()}
    for name, carrier in _carriers(elements, described, bodies).items():
        bodies[name] = replace(bodies[name], on=carrier)
    for name, body in bodies.items():
        lowest = _lowest_carrier(body, bodies)
        if body.on and not getattr(described[name], "along", None):
            bodies[name] = replace(body, along=lowest.along)
    for name, body in bodies.items():
        _check_rides_level(body, bodies)
        if body.points and body.lies is None:
            bodies[name] = replace(body, lies=_lie(body, elements, bodies))
    return bodies


def _read_body(name: str, element: BodyElement) -> Body:
    place = f"system.{name}"
    given = {key: value for key, value in vars(element).items() if value is not None}
    moves, turns, mass = (
        checked_name(given[key], f"{place}.{key}") if key in given else ""
        for key in ("moves", "turns", "mass")
    )
    _check_coordinates(element, moves, turns, mass, place)
    own = read_symbol(element)
    along = {"pulley": DOWN, "bar": UP, "lever": UP}.get(element.kind, RIGHT)
    if "along" in given:
        along = read_direction(given["along"], f"{place}.along")
    if "lies" in given and given["lies"] not in LIES:
        cause = f"a bar cannot lie {given['lies']!r}"
        raise InputError(f"{place}.lies", cause, 'Use "horizontal" or "vertical".')
    hidden = element.kind == "pulley" and not turns
    return Body(
        name,
        element.kind,
        moves=moves,
        along=along if moves else None,
        turns=f"angle of {name}" if hidden else turns,
        sense=read_sense(given.get("sense", "counterclockwise"), f"{place}.sense"),
        mass=own if element.kind == "mass" else parameter(mass) if mass else S.Zero,
        inertia=own if element.kind in ("disk", "bar") else S.Zero,
        radii=_radii(given.get("radius", ()), f"{place}.radius"),
        points={
            point: length(distance, f"{place}.points.{point}")
            for point, distance in given.get("points", {}).items()
        },
        lies=LIES.get(given.get("lies", "")),
        status="driven" if given.get("driven") else "free",
        hidden_angle=hidden,
    )


def _check_coordinates(element: BodyElement, moves: str, turns: str, mass: str, place: str) -> None:
    name = element.name
    if element.kind == "node" and bool(moves) == bool(turns):
        cause = f"{name} needs exactly one coordinate"
        raise InputError(place, cause, 'Give it either moves = "z" or turns = "phi".')
    if not moves and getattr(element, "along", None):
        cure = 'Add moves = "x" if its centre moves, or use `sense` for the way it turns.'
        raise InputError(f"{place}.along", f"the centre of {name} is fixed", cure)
    if mass and not moves:
        cause = f"the centre of {name} is fixed, so its mass plays no part"
        cure = 'Remove `mass`, or add moves = "x". A body that gravity swings is a pendulum.'
        raise InputError(f"{place}.mass", cause, cure)
    if moves and not mass and element.kind in ("disk", "bar"):
        cure = 'Add mass = "m", and give m a value under [given].'
        raise InputError(f"{place}.mass", f"{name} moves, so it needs a mass", cure)
    if element.kind in ("bar", "lever") and not getattr(element, "points", None):
        cure = 'Name at least one: points = { A = "-a", B = "c" }.'
        raise InputError(f"{place}.points", f"{name} has no points", cure)


def _radii(radius: str | Sequence[str], place: str) -> tuple[Expr, ...]:
    names = (radius,) if isinstance(radius, str) else radius
    return tuple(parameter(checked_name(name, place)) for name in names)


def _carriers(
    elements: Sequence[Element], described: Mapping[str, BodyElement], bodies: Bodies
) -> dict[str, str]:
    """Maps each body to the one that it lies on, as `on` says or friction or rolling implies."""
    carriers = {}
    for name, element in described.items():
        carrier = getattr(element, "on", None)
        if carrier and carrier not in (GROUND, "floor"):
            carriers[name] = find_body(carrier, bodies, f"system.{name}.on").name
    rubbing = [
        [find_port(end, bodies, f"system.{each.name}.ends").body for end in each.ends]
        for each in elements
        if _touches(each) and isinstance(each, Rubbing | Link) and each.ends
    ]
    contacts = Counter(name for pair in rubbing for name in pair)
    for pair in rubbing:
        if not all(name in bodies and bodies[name].moves for name in pair):
            continue
        # A wheel rolls on a plank; otherwise the body with more contacts is the lower one.
        rider, carrier = sorted(pair, key=lambda name: (not bodies[name].turns, contacts[name]))
        along = bodies[carrier].along
        upright = along is not None and along.axis == UP
        if rider != carrier and not upright and carriers.get(carrier) != rider:
            carriers.setdefault(rider, carrier)
    return carriers


def _touches(element: Element) -> bool:
    return isinstance(element, Rubbing) or getattr(element, "link", "") == "rolling"


def _lowest_carrier(body: Body, bodies: Bodies) -> Body:
    lowest = body
    for _ in bodies:
        if not lowest.on:
            return lowest
        lowest = bodies[lowest.on]
    cause = f"{body.name} lies on a body that lies on it"
    raise InputError(f"system.{body.name}.on", cause, "Give `on` to the upper body only.")


def _check_rides_level(body: Body, bodies: Bodies) -> None:
    if not body.on:
        return
    carrier = bodies[body.on]
    if not (body.along and carrier.along) or carrier.turns or carrier.along.axis == UP:
        cause = f"{carrier.name} has no deck for {body.name} to lie on"
        cure = "A body can lie only on a block that moves on the level or on a slope."
        raise InputError(f"system.{body.name}.on", cause, cure)
    if body.along.axis != carrier.along.axis:
        cause = f"{body.name} lies on {carrier.name} but moves along another line"
        raise InputError(f"system.{body.name}.along", cause, f"Remove `along` from {body.name}.")


def _lie(bar: Body, elements: Sequence[Element], bodies: Bodies) -> Direction:
    """The direction in which a bar lies: upright if what is tied to it moves sideways."""
    if bar.along:
        return UP if bar.along.axis == RIGHT else RIGHT
    for element in elements:
        ends = getattr(element, "ends", None) or ()
        ports = [find_port(end, bodies, f"system.{element.name}.ends") for end in ends]
        if not any(port.body == bar.name and port.kind == "point" for port in ports):
            continue
        for port in ports:
            along = bodies[port.body].along if port.kind == "center" else None
            if along and not getattr(element, "over", None):
                return UP if along.axis == RIGHT else RIGHT
    return RIGHT
