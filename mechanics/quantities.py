"""What each symbol of a system measures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dashpot.errors import InputError
from dashpot.mechanics.bodies import Body
from dashpot.mechanics.lumped.spans import Applied, Span

UNITS = {
    "mass": "kg",
    "moment of inertia": "kg*m^2",
    "stiffness": "N/m",
    "torsional stiffness": "N*m/rad",
    "damping coefficient": "N*s/m",
    "torsional damping coefficient": "N*m*s/rad",
    "friction coefficient": "N*s/m",
    "torsional friction coefficient": "N*m*s/rad",
    "radius": "m",
    "length": "m",
    "radius of gyration": "m",
    "position": "m",
    "angle": "rad",
    "force": "N",
    "torque": "N*m",
    "acceleration of gravity": "m/s^2",
}
LAWS = {"spring": "stiffness", "damper": "damping coefficient", "friction": "friction coefficient"}


@dataclass(frozen=True)
class Parameter:
    name: str
    quantity: str  # a key of UNITS
    element: str = ""  # the first that has it

    @property
    def unit(self) -> str:
        return UNITS[self.quantity]


def constants(
    bodies: Mapping[str, Body], spans: Sequence[Span], loads: Sequence[Applied]
) -> Iterator[Parameter]:
    for name, body in bodies.items():
        if body.inertia != 0:
            yield Parameter(str(body.inertia), "moment of inertia", name)
        if body.mass != 0:
            yield Parameter(str(body.mass), "mass", name)
    for span in spans:
        if span.order is not None:
            prefix = "" if span.direction else "torsional "
            yield Parameter(str(span.symbol), prefix + LAWS[span.kind], span.name)
    for name, body in bodies.items():
        yield from (Parameter(str(radius), "radius", name) for radius in body.radii)
        for distance in body.points.values():
            lengths = sorted(map(str, distance.free_symbols))
            yield from (Parameter(length, "length", name) for length in lengths)
        if body.along and body.along.angle:
            yield Parameter(body.along.angle, "angle", name)
    for load in loads:
        if load.direction and load.direction.angle:
            yield Parameter(load.direction.angle, "angle", load.name)
    if any(body.mass != 0 for body in bodies.values()):
        yield Parameter("g", "acceleration of gravity")


def variables(
    bodies: Mapping[str, Body], spans: Sequence[Span], loads: Sequence[Applied]
) -> Iterator[Parameter]:
    for name, body in bodies.items():
        if body.moves:
            yield Parameter(body.moves, "position", name)
        if body.turns and not body.hidden_angle:
            yield Parameter(body.turns, "angle", name)
    yield from (Parameter(str(load.symbol), load.kind, load.name) for load in loads)
    for span in spans:
        if span.order is None:
            yield Parameter(str(span.symbol), "force" if span.direction else "torque", span.name)


def by_name(found: Iterable[Parameter]) -> dict[str, Parameter]:
    """Each symbol once. Elements may share one only where it measures the same thing."""
    known: dict[str, Parameter] = {}
    for each in found:
        first = known.setdefault(each.name, each)
        if first.unit != each.unit:
            raise clash(first, each)
    return known


def angles(constants: Mapping[str, Parameter]) -> tuple[str, ...]:
    return tuple(name for name, each in constants.items() if each.quantity == "angle")


def check_distinct(
    constants: Mapping[str, Parameter], variables: Iterable[Parameter], loads: set[str]
) -> None:
    """Each variable has a symbol of its own, but that loads may share one."""
    seen = dict(constants)
    for each in variables:
        first = seen.setdefault(each.name, each)
        if first is not each and not {first.element, each.element} <= loads:
            raise clash(first, each)
    if "t" in seen:
        raise InputError(f"system.{seen['t'].element}", "t is always time", "Rename it.")


def clash(first: Parameter, second: Parameter) -> InputError:
    uses = [
        f"the {each.quantity}" + (f" of {each.element}" if each.element else "")
        for each in (first, second)
    ]
    cause = f"{first.name} stands for both {uses[0]} and {uses[1]}"
    return InputError(f"system.{second.element or first.element}", cause, "Rename one of them.")
