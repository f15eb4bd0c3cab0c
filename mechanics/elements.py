"""What an author writes: one element for each line of a description.

An element's name is also its symbol, unless `symbol` gives another.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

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


@dataclass(frozen=True)
class Spring:
    """Its tension is its stiffness times its stretch."""

    kind: ClassVar[str] = "spring"
    order: ClassVar[int] = 0  # the derivative of the stretch that its law takes
    name: str
    ends: tuple[str, str]
    along: str | None = None  # the way from its first end to its second
    over: str | None = None  # "pulley": it lies in a rope over an ideal pulley
    symbol: str | None = None


@dataclass(frozen=True)
class Damper:
    """Its tension is its coefficient times its rate of stretch."""

    kind: ClassVar[str] = "damper"
    order: ClassVar[int] = 1
    name: str
    ends: tuple[str, str]
    along: str | None = None
    over: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Friction:
    """Viscous friction between two `ends`, or `on` a body against whatever it lies on."""

    kind: ClassVar[str] = "friction"
    order: ClassVar[int] = 1
    name: str
    ends: tuple[str, str] | None = None
    on: str | None = None
    symbol: str | None = None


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
    name: str
    on: str
    along: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Torque:
    """An applied torque: an input. By default it turns as the body's angle does."""

    kind: ClassVar[str] = "torque"
    name: str
    on: str
    sense: str | None = None
    symbol: str | None = None


BodyElement = Mass | Node | Disk | Pulley | Bar | Lever
Connector = Spring | Damper | Friction | Link
Load = Force | Torque
Element = BodyElement | Connector | Load

# By the key that names the kind in a file. The first that a line has decides, as a disk may also
# have a `mass`; a line with none of them is a Node.
KINDS: Mapping[str, type[Element]] = {
    element.kind: element
    for element in (Disk, Pulley, Bar, Lever, Mass, Spring, Damper, Friction, Link, Force, Torque)
}


def symbol_of(element: Element) -> str:
    return getattr(element, "symbol", None) or element.name
