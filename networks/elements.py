"""What an author writes of a circuit, of heat or of liquids: one element for each line.

An element's name is also its symbol, unless `symbol` gives another. `across` names the potential of
its first end less that of its second, and `through` the flow inside it from first to second.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar


class Law(Enum):
    """How an element relates the potential across it to the flow through it."""

    RESISTANCE = auto()  # across = R through
    CAPACITY = auto()  # through = C across'
    INERTANCE = auto()  # across = L through'
    POTENTIAL_SOURCE = auto()
    FLOW_SOURCE = auto()
    TRANSDUCER = auto()  # across = K speed, and it pushes with K through


class Element:
    """What every element of a network declares."""

    kind: ClassVar[str]  # the key that names it in a file
    obeys: ClassVar[Law]
    called: ClassVar[str]  # in prose
    noun: ClassVar[str]  # of its value
    unit: ClassVar[str]
    value: ClassVar[str] = "required"  # on its line; or "optional", or "none"
    name: str


@dataclass(frozen=True)
class TwoEnded(Element):
    name: str
    ends: tuple[str, str]
    across: str | None = None
    through: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class Resisting(TwoEnded):
    obeys = Law.RESISTANCE
    law: str | None = None  # the flow through it, as a formula in `across`


class Resistor(Resisting):
    """Its current is the voltage across it over its resistance, unless it has a `law`."""

    kind, called, noun, unit = "resistor", "resistor", "resistance", "ohm"


class Inductor(TwoEnded):
    """The voltage across it is its inductance times the rate of its current."""

    kind, called, noun, unit = "inductor", "inductor", "inductance", "H"
    obeys = Law.INERTANCE


class Capacitor(TwoEnded):
    """Its current is its capacitance times the rate of the voltage across it."""

    kind, called, noun, unit = "capacitor", "capacitor", "capacitance", "F"
    obeys = Law.CAPACITY


class VoltageSource(TwoEnded):
    """An input that holds its first end above its second."""

    kind, called, noun, unit = "voltage_source", "voltage source", "source voltage", "V"
    obeys, value = Law.POTENTIAL_SOURCE, "optional"


class CurrentSource(TwoEnded):
    """An input that feeds the node at its second end."""

    kind, called, noun, unit = "current_source", "current source", "source current", "A"
    obeys, value = Law.FLOW_SOURCE, "optional"


@dataclass(frozen=True)
class Opamp(Element):
    """An ideal operational amplifier: its inputs draw no current, and are at one voltage."""

    kind, called, value = "opamp", "op-amp", "none"
    name: str
    plus: str
    minus: str
    out: str

    @property
    def pins(self) -> tuple[str, str, str]:
        return self.plus, self.minus, self.out


@dataclass(frozen=True)
class Motor(Element):
    """A DC motor `on` a body that turns, or a voice coil on one that slides."""

    kind, called, noun, unit = "motor", "motor", "motor constant", "N*m/A"
    obeys = Law.TRANSDUCER
    name: str
    ends: tuple[str, str]
    on: str
    across: str | None = None
    through: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class HeatCapacity(Element):
    """A body that stores heat, and has one temperature throughout."""

    kind, called, noun, unit = "heat_capacity", "body", "heat capacity", "J/K"
    obeys = Law.CAPACITY
    name: str
    temperature: str
    symbol: str | None = None


@dataclass(frozen=True)
class Surface(Element):
    """A place that stores no heat. If it is `driven`, its temperature is an input."""

    kind, called, noun, unit = "temperature", "surroundings", "temperature", "K"
    obeys, value = Law.POTENTIAL_SOURCE, "none"
    name: str
    temperature: str
    driven: bool = False


class ThermalResistance(Resisting):
    """Its heat flow is the difference of temperature across it over its resistance."""

    kind, called, noun = "thermal_resistance", "thermal resistance", "thermal resistance"
    unit = "K/W"


@dataclass(frozen=True)
class Feed(Element):
    obeys, value = Law.FLOW_SOURCE, "optional"
    name: str
    on: str
    symbol: str | None = None


class Heater(Feed):
    """An input of heat to a body or a surface."""

    kind, called, noun, unit = "heat", "heater", "heat input", "W"


@dataclass(frozen=True)
class Tank(Element):
    """An open tank with upright sides. Its value is its area."""

    kind, called, noun, unit = "tank", "tank", "area", "m^2"
    obeys = Law.CAPACITY
    name: str
    level: str
    symbol: str | None = None


@dataclass(frozen=True)
class Junction(Element):
    """A joint of pipes, which stores nothing. If it is `driven`, it is a reservoir: an input."""

    kind, called, noun, unit = "level", "reservoir", "level", "m"
    obeys, value = Law.POTENTIAL_SOURCE, "none"
    name: str
    level: str
    driven: bool = False


class Valve(Resisting):
    """Its flow is the difference of level across it over its resistance."""

    kind, called, noun, unit = "valve", "valve", "resistance", "s/m^2"


class Orifice(TwoEnded):
    """Its flow is its coefficient times the root of the difference of level across it."""

    kind, called, noun, unit = "orifice", "orifice", "orifice coefficient", "m^2.5/s"
    obeys = Law.RESISTANCE


class Inflow(Feed):
    """An input of liquid to a tank."""

    kind, called, noun, unit = "flow", "inflow", "inflow", "m^3/s"


def _by_kind(*classes: type[Element]) -> dict[str, Any]:
    return {each.kind: each for each in classes}


# The first key that a line has decides its kind, as a tank also has a `level`.
ELECTRICAL = _by_kind(Resistor, Inductor, Capacitor, VoltageSource, CurrentSource, Opamp, Motor)
THERMAL = _by_kind(HeatCapacity, ThermalResistance, Heater, Surface)
LIQUID = _by_kind(Tank, Valve, Orifice, Inflow, Junction)
