"""Joins an author's values to a system's symbols, and checks that they suit them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from dashpot.errors import InputError, suggest
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.quantities import Parameter as Symbol
from dashpot.problems.files.description import Given
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.parameters import Parameters, read_parameters
from dashpot.problems.sampling.requirements import Requirement, read_requirement
from dashpot.problems.sampling.values import Parameter, Range

if TYPE_CHECKING:
    from dashpot.mechanics.linkages.linkage import Linkage

Limits = Mapping[str, Requirement]  # by the name that each one bounds
STANDARD_GRAVITY = Given(value="9.81 m/s^2")


def system_parameters(
    system: "System | Linkage", given: Mapping[str, str | Given], places: Mapping[str, str]
) -> Parameters:
    named = {read_name(name, places.get(name, f"given.{name}")) for name in given}
    if "g" not in named and "g" not in system.variables:
        given = {**given, "g": STANDARD_GRAVITY}
    for name, symbol in system.parameters.items():
        if name not in named | {"g"}:
            unused = sorted(named - {*system.parameters, *system.variables})
            near = suggest(name, unused) if unused else ""
            cure = f'Add {name} = "... {_usual_unit(symbol)}" under [given].'
            raise InputError(
                f"system.{symbol.element}",
                f"the {symbol.quantity} {name} has no value",
                f"{cure} {near}" if near.startswith("Did") else cure,
            )
    parameters = read_parameters(given, places)
    for name, symbol in {**system.variables, **system.parameters}.items():
        if name in parameters:
            _check_unit(parameters[name], symbol)
    for name, symbol in system.parameters.items():
        _check_sign(parameters[name], symbol)
    return parameters


def physical_limits(system: "System | Linkage", parameters: Parameters) -> Limits:
    """What formulas and chosen values must keep too."""
    limits = {}
    for name, symbol in system.parameters.items():
        text = f"0 < {name} < pi/2" if symbol.unit == "rad" else f"{name} > 0"
        if "damp" in symbol.quantity or "friction" in symbol.quantity:
            text = f"{name} >= 0"
        limits[name] = read_requirement(text, parameters.measures, parameters[name].place)
    return limits


def with_meanings(parameters: Parameters, meanings: Mapping[str, str]) -> Parameters:
    described = {
        name: replace(each, meaning=each.meaning or meanings.get(name, ""))
        for name, each in parameters.items()
    }
    return replace(parameters, by_name=described)


def _usual_unit(symbol: Symbol) -> str:
    return "deg" if symbol.unit == "rad" else symbol.unit


def _check_unit(parameter: Parameter, symbol: Symbol) -> None:
    found, wanted = parameter.measure, read_measure(symbol.unit, parameter.place)
    bare_angle = symbol.unit == "rad" and not found.text and isinstance(parameter.source, Range)
    if found.dimension != wanted.dimension or bare_angle:
        has = f"is in {found.text}" if found.text else "has no unit"
        raise InputError(
            parameter.place,
            f"the {symbol.quantity} {parameter.name} {has}",
            f"Give it in {_usual_unit(symbol)}, or in another unit of {symbol.quantity}.",
        )


def _check_sign(parameter: Parameter, symbol: Symbol) -> None:
    if isinstance(parameter.source, Range) and parameter.source.low <= 0:
        raise InputError(
            parameter.place,
            f"the {symbol.quantity} {parameter.name} can be zero or negative",
            "Keep it above zero. To do without it, leave it out of the system.",
        )
