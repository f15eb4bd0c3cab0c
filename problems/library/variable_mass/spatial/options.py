"""Reads the problem's options: the ports of the aircraft, and the values that they use."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import Field, StrictBool
from sympy import Expr, Symbol, sqrt, trigsimp

from dashpot.dynamics.reading import from_tree
from dashpot.errors import InputError
from dashpot.notation.tree import Power, walk
from dashpot.problems.files.description import Given, Value, Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.formulas.formula import UndefinedValueError, read_formula, read_name
from dashpot.problems.formulas.measures import read_measure, si_measure
from dashpot.problems.library.variable_mass.momentum import Port, Vector
from dashpot.problems.library.variable_mass.spatial import data
from dashpot.problems.sampling.parameters import Parameters, read_parameters
from dashpot.problems.sampling.values import Range, read_range
from dashpot.problems.writing.bridge import to_text

MOST_PORTS = 8
LONGEST = 12  # names, numbers and operations in one formula
UNITS = {"x": "m", "y": "m", "z": "m", "Q": "kg/s", "w": "m/s", "p": "Pa", "A": "m^2"}
KEYS = dict(zip(UNITS, (*["position"] * 3, "flow", "speed", "pressure", "area"), strict=True))
NOT_OF_PORTS = {name for name, *_ in (*data.OF_HOVER, *data.OTHERS, *data.OF_ROCKET)} - {"p_a"}


class WrittenPort(Strict):
    position: tuple[Value, ...]
    blows: tuple[Value, ...] = ()  # of a nozzle
    faces: tuple[Value, ...] = ()  # of an intake
    flow: Value
    speed: Value = ""
    pressure: Value = ""
    area: Value = ""
    pair: StrictBool = False  # two intakes, at y and -y, that share the flow and the area


class Options(Strict):
    ports: tuple[WrittenPort, ...] = Field(
        tuple(map(WrittenPort.model_validate, data.PORTS)), min_length=1, max_length=MOST_PORTS
    )
    given: dict[str, Value | Given] = Field({})
    require: Words = ()


@dataclass(frozen=True)
class Opening:
    """A nozzle, an intake, or a pair of intakes."""

    label: str  # "1", "2", ... for the nozzles; "in", or "in1", "in2", ... for the intakes
    port: Port  # with the whole flow and area
    is_pair: bool = False

    @property
    def is_intake(self) -> bool:
        return self.label.startswith("in")

    @property
    def force(self) -> Symbol:
        return Symbol(f"F_{self.label}")

    @property
    def sizes(self) -> tuple[Expr, ...]:
        """Its flow, gas speed, pressure and area, all positive."""
        port, sign = self.port, -1 if self.is_intake else 1
        return sign * port.outflow, sign * port.speed, port.pressure, port.area

    @property
    def ports(self) -> tuple[Port, ...]:
        if not self.is_pair:
            return (self.port,)
        half = replace(self.port, outflow=self.port.outflow / 2, area=self.port.area / 2)
        mirror = Vector.diag(1, -1, 1)
        return half, replace(half, position=mirror * half.position, normal=mirror * half.normal)

    def edited(self, **fields: Expr | Vector) -> "Opening":
        return replace(self, port=replace(self.port, **fields))


@dataclass(frozen=True)
class Layout:
    openings: tuple[Opening, ...]
    given: Mapping[str, Given]  # all that are known, whether or not they are used
    parameters: Parameters
    own: tuple[str, ...]  # the names under the author's `given`

    @cached_property
    def middle(self) -> dict[str, float]:
        sources = {name: each.source for name, each in self.parameters.items()}
        middle = {name: x.at(x.count // 2) for name, x in sources.items() if isinstance(x, Range)}
        return self.parameters.changed(middle, {})

    def typical(self, expression: Expr) -> float:
        """Its value in the middle of every range."""
        formula = read_formula(to_text(expression), list(self.given), "options")
        return formula.sized(self.middle).value


def read_layout(options: Options) -> Layout:
    own = {read_name(name, f"options.given.{name}"): x for name, x in options.given.items()}
    places = {name: f"options.given.{name}" for name in own}
    given = {name: Given(value=value, hidden=name == "Q_f") for name, value, _ in data.VALUES}
    given |= {name: x if isinstance(x, Given) else Given(value=x) for name, x in own.items()}
    entries = list(_entries(options.ports))
    for label, _, place, texts in entries:
        for letter, text in texts.items():
            if value := _as_value(text, UNITS[letter]):
                name, where = f"{letter}_{label}", f"{place}.{KEYS[letter]}"
                if name in own:
                    cause = f"this number would be called {name}, but that name is under given"
                    raise InputError(where, cause, "Give the number a name of its own there.")
                texts[letter], given[name], places[name] = name, Given(value=value), where
    known = read_parameters(given, places)
    for name, value, *_ in (*data.OF_HOVER, *data.OTHERS, *data.OF_ROCKET):
        known[name].measure.must_match(read_range(value, "").measure, name, known[name].place)
    layout = Layout((), given, known, tuple(own))
    openings = tuple(_opening(*entry, layout) for entry in entries)
    outflow = sum(each.port.outflow for each in openings if not each.is_intake)
    if "Q_a" not in {*places, *known.with_sources(names_in(outflow))}:
        given["Q_a"] = Given(value=f"= {to_text(outflow)} - Q_f")
    return Layout(openings, given, read_parameters(given, places), tuple(own))


def names_in(*expressions: Expr) -> set[str]:
    return {symbol.name for each in expressions for symbol in each.free_symbols}


def _entries(
    ports: Sequence[WrittenPort],
) -> Iterator[tuple[str, WrittenPort, str, dict[str, str]]]:
    """Each port's label, itself, its place, and its formulas by their letters in UNITS."""
    if not any(port.blows for port in ports):
        raise InputError("options.ports", "there is no nozzle", "Give one port blows = [0, 0, 1].")
    for index, port in enumerate(ports, start=1):
        place, alike = f"options.ports[{index}]", [bool(x.blows) == bool(port.blows) for x in ports]
        if bool(port.blows) == bool(port.faces):
            cure = "Give a nozzle blows = [0, 0, 1], or an intake faces = [1, 0, 0]."
            raise InputError(place, "a port needs one direction", cure)
        if {len(port.position), len(port.blows or port.faces)} != {3}:
            cause = "a position and a direction have three components each"
            raise InputError(place, cause, 'Write x, y and z, as in ["a", 0, "h"].')
        if port.pair and port.blows:
            raise InputError(f"{place}.pair", "only intakes can be a pair", "List each nozzle.")
        number = str(sum(alike[:index]))
        label = number if port.blows else "in" + number * (sum(alike) > 1)
        usual = data.NOZZLE if port.blows else data.INTAKE
        sizes = [getattr(port, key) or usual[key] for key in usual]
        yield label, port, place, dict(zip(UNITS, (*port.position, port.flow, *sizes), strict=True))


def _as_value(text: str, unit: str) -> str:
    """A number or a range, with its unit. Empty for a formula, or for zero."""
    with suppress(InputError):
        amount = read_range(text, "")
        if (amount.low or amount.count > 1) and not amount.measure.text:
            return f"{text} {unit}"
        if amount.measure.dimension == read_measure(unit, "").dimension:
            return text
    return ""


def _opening(
    label: str, written: WrittenPort, place: str, texts: Mapping[str, str], layout: Layout
) -> Opening:
    x, y, z, flow, speed, pressure, area = (
        _formula(text, UNITS[letter], f"{place}.{KEYS[letter]}", layout)
        for letter, text in texts.items()
    )
    for key, size in zip(tuple(KEYS.values())[3:], (flow, speed, pressure, area), strict=True):
        if layout.typical(size) <= 0:
            cure = "Give its size. The port's direction says which way the gas goes."
            raise InputError(f"{place}.{key}", f"the {key} is not above zero", cure)
    where = f"{place}.{'blows' if written.blows else 'faces'}"
    way = Vector([_formula(text, "", where, layout) for text in written.blows or written.faces])
    if layout.typical(way.dot(way)) < 1e-12:
        raise InputError(where, "this is no direction", "Write one such as [0, 0, 1].")
    sign, normal = 1 if written.blows else -1, way / sqrt(trigsimp(way.dot(way)))
    port = Port(sign * flow, sign * speed, pressure, area, normal, Vector([x, y, z]))
    return Opening(label, port, written.pair)


def _formula(text: str, unit: str, place: str, layout: Layout) -> Expr:
    formula = read_formula(text.lstrip().removeprefix("="), list(layout.given), place)
    nodes = list(walk(formula.tree))
    if len(nodes) > LONGEST or any(isinstance(node, Power) for node in nodes):
        cure = 'Name it under given, as in A = "= pi*r^2", and write the name here.'
        raise InputError(place, "a port's formula must be short, and have no power", cure)
    if taken := [name for name in formula.names if name in NOT_OF_PORTS]:
        cause = f"{taken[0]} has another meaning in this problem"
        raise InputError(place, cause, "Put a value of another name under given.")
    try:
        value = formula.value(layout.middle)
    except UndefinedValueError as error:
        raise InputError(place, error.cause, "Mend the formula.") from None
    if value or formula.names:
        found = si_measure(formula.dimension(layout.parameters.measures, place))
        found.must_match(read_measure(unit, place), f"a port's {place.rpartition('.')[2]}", place)
    return from_tree(formula.tree)
