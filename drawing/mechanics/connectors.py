"""How each kind of connector is drawn and described. A new two-ended element adds one entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from dashpot.drawing.canvas import Canvas
from dashpot.drawing.mechanics import symbols

# Takes a canvas, the two ends, the label, and the side that the label prefers (1 is left, -1 is
# right). Returns half the length of the symbol itself, without its leads.
Draw = Callable[[Canvas, complex, complex, str, int], float]


@dataclass(frozen=True)
class ConnectorSymbol:
    """All that the figures know of one kind of connector. A new kind needs only `draw`."""

    draw: Draw | None = None  # None for a link, which is a plain line
    has_front: bool = False  # it is always drawn facing right or up, whichever end is first
    about_pin: Literal["straight", "spiral", "drag"] = "straight"  # in torsion, seen face-on
    rubs: bool = False  # it is a film between two surfaces, wherever they touch
    touches: bool = False  # its two ends are in contact
    toothed: bool = False
    flexible: bool = False  # a link that is drawn thin
    alt: str = "{noun} {symbol} joins {first} to {second}{route}"

    @property
    def is_link(self) -> bool:
        return self.draw is None


_DAMPER = ConnectorSymbol(symbols.damper, has_front=True, about_pin="drag")
_CONTACT = ConnectorSymbol(touches=True, alt="There is no slip between {first} and {second}")

CONNECTORS = {
    "spring": ConnectorSymbol(symbols.spring, about_pin="spiral"),
    "damper": _DAMPER,
    "friction": replace(
        _DAMPER, rubs=True, alt="Friction {symbol} acts between {second} and {first}"
    ),
    "rope": ConnectorSymbol(flexible=True),
    "rod": ConnectorSymbol(),
    "shaft": ConnectorSymbol(alt="Shaft {symbol} joins {first} to {second}{route}"),
    "mesh": replace(_CONTACT, toothed=True),
    "rolling": _CONTACT,
}
