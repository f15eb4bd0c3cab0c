"""What an author writes: one element for each line of a description.

An element's name is also its symbol, unless `symbol` gives another.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from sympy import Symbol

from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import canonical, checked_name

LINKS = ("rope", "rod", "mesh", "rolling", "shaft")


@dataclass(frozen=True)
class Mass:
    """A block that slides or hangs. With `on`, it lies on another body's deck."""

    kind: ClassVar[str] = "mass"
    name: str
    moves: str
    along: str | None = None
    on: str | None = None
    driven: bool = False
    symbol: str | None = None


@dataclass(frozen=True)
class Node:
    """A body without mass: a junction, or a support whose motion is an input."""

    kind: ClassVar[str] = "node"
    name: str
    moves: str | None = None
    turns: str | None = None
    along: str | None = None
    sense: str = "counterclockwise"
    radius: str | tuple[str, ...] | None = None  # makes it a gear without inertia
    driven: bool = False


@dataclass(frozen=True)
class Disk:
    """A rotor, gear, wheel or pulley with inertia. Its centre is fixed unless it `moves`."""

    kind: ClassVar[str] = "disk"
    name: str
    turns: str
    radius: str | tuple[str, ...] | None = None
    moves: str | None = None
    along: str | None = None
    mass: str | None = None
    sense: str = "counterclockwise"
    driven: bool = False
    symbol: str | None = None


@dataclass(frozen=True)
class Pulley:
    """A pulley without inertia, which needs neither a named angle nor a radius."""

    kind: ClassVar[str] = "pulley"
    name: str
    moves: str | None = None
    along: str | None = None  # down by default
    mass: str | None = None
    turns: str | None = None
    radius: str | tuple[str, ...] | None = None
    sense: str = "counterclockwise"


@dataclass(frozen=True)
class Bar:
    """A rigid bar that turns through small angles about its mass centre."""

    kind: ClassVar[str] = "bar"
    name: str
    turns: str
    points: Mapping[str, str] = field(hash=False)  # distances to the right of the centre, or above
    lies: str | None = None  # "horizontal" or "vertical"; by default, across what it is tied to
    moves: str | None = None
    along: str | None = None  # up by default
    mass: str | None = None
    sense: str = "counterclockwise"
    driven: bool = False
    symbol: str | None = None


@dataclass(frozen=True)
class Lever:
    """A bar without inertia."""

    kind: ClassVar[str] = "lever"
    name: str
    turns: str
    points: Mapping[str, str] = field(hash=False)
    lies: str | None = None
    moves: str | None = None
    along: str | None = None
    sense: str = "counterclockwise"
    driven: bool = False


class Passive:
    """A connector whose tension is its coefficient times a derivative of its stretch."""

    kind: ClassVar[str]
    order: ClassVar[int]  # of that derivative
    role: ClassVar[Role]
    noun: ClassVar[str]  # of its coefficient
    units: ClassVar[tuple[str, str]]  # of its coefficient: along a line, and torsional


@dataclass(frozen=True)
class TwoEnded(Passive):
    """A passive connector that runs from one place to another."""

    name: str
    ends: tuple[str, str]
    along: str | None = None  # the way from its first end to its second
    over: str | None = None  # "pulley": it lies in a rope over an ideal pulley
    symbol: str | None = None
    law: str | None = None  # its tension, as a formula in a spring's `stretch` or a damper's `rate`


class Spring(TwoEnded):
    """Its tension is its stiffness times its stretch, unless it has a `law`."""

    kind, order, role = "spring", 0, Role.RESTORING
    noun, units = "stiffness", ("N/m", "N*m/rad")


class Damper(TwoEnded):
    """Its tension is its coefficient times its rate of stretch, unless it has a `law`."""

    kind, order, role = "damper", 1, Role.DISSIPATION
    noun, units = "damping coefficient", ("N*s/m", "N*m*s/rad")


@dataclass(frozen=True)
class Rubbing(Passive):
    """Friction between two `ends`, or `on` a body against whatever it lies on."""

    order, role = 1, Role.DISSIPATION
    name: str
    ends: tuple[str, str] | None = None
    on: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Friction(Rubbing):
    """Viscous friction between two `ends`, or `on` a body against whatever it lies on."""

    kind, noun, units = "friction", "friction coefficient", Damper.units
    law: str | None = None  # its force, as a formula in the `rate` of sliding


class DryFriction(Rubbing):
    """Coulomb friction. Under a block its value is a coefficient; elsewhere, a force or torque."""

    kind, noun, units = "dry_friction", "coefficient of friction", ("", "")


class FrictionForce(DryFriction):
    """Coulomb friction whose value is the size of its force or torque."""

    noun, units = "friction force", ("N", "N*m")


@dataclass(frozen=True)
class Link:
    """A tie that cannot stretch or slip. Its symbol is the unknown force in it."""

    kind: ClassVar[str] = "link"
    name: str
    ends: tuple[str, str]
    link: str = "rope"
    along: str | None = None
    over: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Force:
    """An applied force: an input. By default it points along the body's coordinate."""

    kind: ClassVar[str] = "force"
    role: ClassVar[Role] = Role.SOURCE
    name: str
    on: str
    along: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Torque:
    """An applied torque: an input. By default it turns as the body's angle does."""

    kind: ClassVar[str] = "torque"
    role: ClassVar[Role] = Role.SOURCE
    name: str
    on: str
    sense: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Pendulum:
    """A body that swings on a pin, through large angles measured from the vertical.

    It is a point mass on a light rod, unless it has a radius of `gyration` or an `inertia`.
    """

    kind: ClassVar[str] = "pendulum"
    name: str
    turns: str
    length: str  # from its pin to its mass centre
    gyration: str | None = None  # about the mass centre, as is `inertia`
    inertia: str | None = None
    on: str = "ground"  # what carries its pin: a cart, a bead, or a point such as "M_1.O_2"
    points: Mapping[str, str] = field(default_factory=dict, hash=False)  # distances from its pin
    upright: bool = False
    sense: str | None = None  # by default its angle is positive toward the right
    reaction: str | None = None  # the pin's force on it; "-R" names the force on what carries it
    symbol: str | None = None


@dataclass(frozen=True)
class Rod:
    """A pendulum without mass, which guides a bead."""

    kind: ClassVar[str] = "rod"
    name: str
    turns: str
    on: str = "ground"
    points: Mapping[str, str] = field(default_factory=dict, hash=False)
    upright: bool = False
    sense: str | None = None
    reaction: str | None = None


@dataclass(frozen=True)
class Bead:
    """A point mass that slides along a rod or a pendulum, positive away from the pin."""

    kind: ClassVar[str] = "bead"
    name: str
    moves: str
    on: str
    offset: str = "0"  # its distance from the pin when its coordinate is zero
    symbol: str | None = None


BodyElement = Mass | Node | Disk | Pulley | Bar | Lever
Swinging = Pendulum | Rod | Bead  # these make a Linkage, not a System
SpringOrDamper = TwoEnded | Rubbing
Connector = SpringOrDamper | Link
Load = Force | Torque
Element = BodyElement | Swinging | Connector | Load

# By the key that names the kind in a file. The first that a line has decides, as a disk may also
# have a `mass`; a line with none of them is a Node.
_BODIES: tuple[type[Element], ...] = (Pendulum, Rod, Bead, Disk, Pulley, Bar, Lever, Mass)
_OTHERS: tuple[type[Element], ...] = (Spring, Damper, Friction, DryFriction, Link, Force, Torque)
KINDS: dict[str, Any] = {element.kind: element for element in _BODIES + _OTHERS}


def symbol_of(element: Element) -> str:
    return getattr(element, "symbol", None) or element.name


def read_symbol(element: Element) -> Symbol:
    place = f"system.{canonical(element.name)}.symbol"
    return Symbol(checked_name(symbol_of(element), place))
