"""Bodies and their ports, with every default of the description filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from sympy import Expr, Integer, S

from dashpot.dynamics.symbols import canonical, parameter
from dashpot.errors import InputError, suggest
from dashpot.mechanics.directions import DOWN, LEFT, RIGHT, UP, Direction

AnyBody = TypeVar("AnyBody")

GROUND = "ground"
GROUND_NAMES = (GROUND, "wall", "ceiling", "floor")
RIM = {"top": UP, "bottom": DOWN, "left": LEFT, "right": RIGHT}


@dataclass(frozen=True)
class Body:
    name: str
    kind: str  # mass, node, disk, pulley, bar or lever
    moves: str = ""  # the coordinate of its centre
    along: Direction | None = None
    turns: str = ""
    sense: int = 1  # +1 if its angle is counterclockwise
    mass: Expr = S.Zero
    inertia: Expr = S.Zero
    radii: tuple[Expr, ...] = ()
    points: Mapping[str, Expr] = field(default_factory=dict, hash=False)
    lies: Direction | None = None  # a bar's points are measured this way
    on: str = ""  # the body that carries it
    status: Literal["free", "held", "driven"] = "free"
    hidden_angle: bool = False  # a pulley's angle that the author did not name

    @property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(name for name in (self.moves, self.turns) if name)

    @property
    def driven_coordinate(self) -> str:
        """The coordinate that is prescribed, if any. Of a wheel it is the travel, not the angle."""
        return self.coordinates[0] if self.status == "driven" else ""


Bodies = Mapping[str, Body]


@dataclass(frozen=True)
class Port:
    """A place on a body where something acts."""

    body: str
    kind: Literal["ground", "center", "shaft", "rim", "point"]
    name: str = ""  # "top", a bar's "A", or the word used for the ground
    distance: Expr = S.Zero  # from the centre; signed, on a bar
    offset: Direction | None = None  # the way in which the distance is measured


def find_body(name: object, bodies: Mapping[str, AnyBody], place: str) -> AnyBody:
    """Looks up a body by its name, however the subscript is written."""
    for known in bodies:
        if known == canonical(str(name)):
            return bodies[known]
    for known in bodies:
        if known.replace("_", "") == str(name).replace("_", ""):
            return bodies[known]
    others = [] if name == GROUND else [GROUND]
    raise InputError(
        place,
        f"there is no body named {name!r}",
        f"{suggest(str(name), [*others, *bodies])} A new body needs a line under [system].",
    )


def find_port(text: str, bodies: Bodies, place: str) -> Port:
    """Resolves an end such as `ground`, `m_1`, `J.top`, `J.r.top`, `J.A` or `J.shaft` to a port."""
    name, *path = (piece.strip() for piece in str(text).split("."))
    if name in GROUND_NAMES and name not in bodies and not path:
        return Port(GROUND, "ground", name)
    body = find_body(name, bodies, place)
    if not path:
        return Port(body.name, "center" if body.moves else "shaft")
    if path in (["center"], ["centre"]):
        return Port(body.name, "center")
    if path == ["shaft"] and body.turns:
        return Port(body.name, "shaft")
    if len(path) == 1 and path[0] in body.points:
        return Port(body.name, "point", path[0], body.points[path[0]], body.lies)
    if body.turns and not body.points and path[-1] in RIM and len(path) <= 2:
        return rim_port(body, path[-1], path[0] if len(path) == 2 else "", place)
    places = body.points or (RIM if body.turns else ())
    known = [body.name, *(f"{body.name}.{each}" for each in places)]
    raise InputError(place, f"{body.name} has no place called {text!r}", suggest(text, known))


def rim_port(body: Body, side: str, radius_name: str, place: str) -> Port:
    radii = body.radii or ((Integer(1),) if body.hidden_angle else ())
    if not radii:
        raise InputError(
            place,
            f"{body.name} has no radius, so nothing can act on its rim",
            f'Add radius = "r" to {body.name}, and give r a value under [given].',
        )
    radius = parameter(radius_name) if radius_name else radii[0]
    if radius not in radii:
        cause = f"{body.name} has no radius called {radius_name!r}"
        raise InputError(place, cause, suggest(radius_name, map(str, radii)))
    return Port(body.name, "rim", side, radius, RIM[side])


def travel(port: Port, body: Body, direction: Direction | None) -> list[tuple[Expr, str]]:
    """A port's travel in a direction, per unit of each coordinate. No direction means rotation."""
    if direction is None:
        return [(Integer(body.sense), body.turns)]
    shares = []
    if body.along:
        shares.append((body.along.dot(direction), body.moves))
    if port.offset:
        arm = port.distance * port.offset.turned(1).dot(direction)
        shares.append((body.sense * arm, body.turns))
    return [(share, coordinate) for share, coordinate in shares if share != 0]
