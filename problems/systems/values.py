"""Joins an author's values to a system's symbols, and checks that they suit them."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.dynamics.model import Model, Quantity
from dashpot.errors import InputError, suggest
from dashpot.problems.files.description import Given
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.parameters import Parameters, read_parameters
from dashpot.problems.sampling.requirements import Requirement, read_requirement
from dashpot.problems.sampling.values import Parameter, Range

Limits = Mapping[str, Requirement]  # by the name that each one bounds


def system_parameters(
    model: Model,
    given: Mapping[str, str | Given],
    usual: Mapping[str, Given],
    places: Mapping[str, str],
) -> Parameters:
    named = {read_name(name, places.get(name, f"given.{name}")) for name in given}
    given = {**given, **{n: at for n, at in usual.items() if n not in {*named, *model.variables}}}
    for name, symbol in model.constants.items():
        if name not in {*named, *usual}:
            unused = sorted(named - {*model.constants, *model.variables})
            near = suggest(name, unused) if unused else ""
            cure = f'Add {name} = "... {_usual_unit(symbol)}" under [given].'
            raise InputError(
                f"system.{symbol.element}",
                f"the {symbol.noun} {name} has no value",
                f"{cure} {near}" if near.startswith("Did") else cure,
            )
    parameters = read_parameters(given, places)
    for name, symbol in {**model.variables, **model.constants}.items():
        if name in parameters and not symbol.any_unit:
            _check_unit(parameters[name], symbol)
    for name, symbol in model.constants.items():
        if not symbol.any_sign:
            _check_sign(parameters[name], symbol)
    return parameters


def physical_limits(model: Model, parameters: Parameters) -> Limits:
    """The physical bounds of the constants, which formulas and overrides must keep too."""
    limits = {}
    for name, symbol in model.constants.items():
        if symbol.any_sign:
            continue
        text = f"0 < {name} < pi/2" if symbol.unit == "rad" else f"{name} > 0"
        if symbol.may_be_zero:
            text = f"{name} >= 0"
        limits[name] = read_requirement(text, parameters.measures, parameters[name].place)
    return limits


def with_meanings(parameters: Parameters, meanings: Mapping[str, str]) -> Parameters:
    described = {
        name: replace(each, meaning=each.meaning or meanings.get(name, ""))
        for name, each in parameters.items()
    }
    return replace(parameters, by_name=described)


def _usual_unit(symbol: Quantity) -> str:
    return "deg" if symbol.unit == "rad" else symbol.unit


def _check_unit(parameter: Parameter, symbol: Quantity) -> None:
    found, wanted = parameter.measure, read_measure(symbol.unit, parameter.place)
    bare_angle = symbol.unit == "rad" and not found.text and isinstance(parameter.source, Range)
    if found.dimension != wanted.dimension or bare_angle:
        has = f"is in {found.text}" if found.text else "has no unit"
        raise InputError(
            parameter.place,
            f"the {symbol.noun} {parameter.name} {has}",
            f"Give it in {_usual_unit(symbol)}, or in another unit of {symbol.noun}.",
        )


def _check_sign(parameter: Parameter, symbol: Quantity) -> None:
    if isinstance(parameter.source, Range) and parameter.source.low <= 0:
        raise InputError(
            parameter.place,
            f"the {symbol.noun} {parameter.name} can be zero or negative",
            "Keep it above zero. To do without it, leave it out of the system.",
        )
