"""Joins an author's values to a system's symbols, and checks that they suit them."""

from collections.abc import Mapping
from dataclasses import replace

from sympy import Expr

from dashpot.dynamics.model import ARGUMENT, LINEAR, Model, Quantity, Size
from dashpot.dynamics.steady.motion import near_name
from dashpot.errors import InputError, suggest
from dashpot.notation import tree
from dashpot.problems.files.description import Given
from dashpot.problems.formulas.formula import Formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure, si_measure
from dashpot.problems.sampling.parameters import Parameters, read_parameters
from dashpot.problems.sampling.requirements import Requirement, read_requirement
from dashpot.problems.sampling.values import Parameter, Range
from dashpot.problems.writing.bridge import to_tree

Limits = Mapping[str, Requirement]  # by the name that each one bounds


def system_parameters(
    model: Model,
    given: Mapping[str, str | Given],
    usual: Mapping[str, Given],
    places: Mapping[str, str],
) -> Parameters:
    named = {read_name(name, places.get(name, f"given.{name}")) for name in given}
    given = {**given, **{n: at for n, at in usual.items() if n not in {*named, *model.variables}}}
    for name, each in model.variables.items():
        if each.ambient and name not in named:  # or it would be at absolute zero
            given[name] = Given(value=read_measure(each.scale, "").typed(each.usual))
    for name, symbol in model.constants.items():
        if name not in {*named, *usual}:
            unused = sorted(named - {*model.constants, *model.variables})
            near = suggest(name, unused) if unused else ""
            example = f"... {_usual_unit(symbol)}".strip()
            cure = f'Add {name} = "{example}" under [given].'
            raise InputError(
                f"system.{symbol.element}",
                f"the {symbol.noun} {name} has no value",
                f"{cure} {near}" if near.startswith("Did") else cure,
            )
    parameters = read_parameters(given, places)
    for name, symbol in {**model.variables, **model.constants}.items():
        if name in parameters and not symbol.any_unit:
            _check_unit(parameters[name], symbol)
    for name, symbol in model.variables.items():
        if near_name(name) in parameters and not symbol.any_unit:
            _check_unit(parameters[near_name(name)], symbol)
    for name, symbol in model.constants.items():
        if not symbol.any_sign:
            _check_sign(parameters[name], symbol)
    _check_laws(model, parameters)
    return parameters


def _check_laws(model: Model, parameters: Parameters) -> None:
    """Refuses a law whose terms have different units, or whose unit is not that of its balance."""
    for balance in (each for each in model.balances if each.unit):
        for term in balance.terms:
            if term.size.law == LINEAR or not term.size.argument:
                continue
            place = f"system.{term.element}.law"
            arm = _measure(term.arm, model, parameters, place)
            whole = read_measure(balance.unit, place).dimension
            wanted = si_measure(tuple(a - b for a, b in zip(whole, arm.dimension, strict=True)))
            found = _law_measure(term.size, model, parameters, place)
            if found.dimension != wanted.dimension:
                names = ", ".join(sorted(map(str, term.size.law.free_symbols - {ARGUMENT})))
                cause = f"the law's result is {found.words}, but it must be {wanted.words}"
                cure = f"Mend the law, or the unit of {names or 'its value'}."
                raise InputError(place, cause, cure)


def _law_measure(size: Size, model: Model, parameters: Parameters, place: str) -> Measure:
    factor, variable = size.argument[0]
    law = size.coefficient * size.law.xreplace({ARGUMENT: factor * variable})
    return _measure(law, model, parameters, place)


def _measure(formula: Expr, model: Model, parameters: Parameters, place: str) -> Measure:
    names = {each.name for each in formula.free_symbols}
    moving = names - model.constants.keys()
    known = parameters.measures | {name: read_measure(model.unit(name), place) for name in moving}
    # A rate becomes a name of its own, since it has a unit of its own.
    root = tree.substitute(to_tree(formula), {name: tree.Symbol(name) for name in moving})
    return si_measure(Formula(root, place).dimension(known, place))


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
    return "deg" if symbol.unit == "rad" else symbol.scale or symbol.unit


def _check_unit(parameter: Parameter, symbol: Quantity) -> None:
    found, wanted = parameter.measure, read_measure(symbol.unit, parameter.place)
    bare_angle = symbol.unit == "rad" and not found.text and isinstance(parameter.source, Range)
    if found.dimension != wanted.dimension or bare_angle:
        has = f"is in {found.text}" if found.text else "has no unit"
        raise InputError(
            parameter.place,
            f"the {symbol.noun} {parameter.name} {has}",
            f"Give it in {_usual_unit(symbol)}, or in another unit of {symbol.noun}."
            if symbol.unit
            else "Leave out the unit.",
        )


def _check_sign(parameter: Parameter, symbol: Quantity) -> None:
    if isinstance(parameter.source, Range) and parameter.source.low <= 0:
        raise InputError(
            parameter.place,
            f"the {symbol.noun} {parameter.name} can be zero or negative",
            "Keep it above zero. To do without it, leave it out of the system.",
        )
