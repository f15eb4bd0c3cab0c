"""Reads an author's own questions, and the symbols with no value that they may use."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from dashpot.errors import InputError
from dashpot.grader.key import Names
from dashpot.problems.files import description
from dashpot.problems.formulas.choice_questions import ChoiceQuestion
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.formulas.numeric_questions import NumericQuestion
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.formulas.symbolic_questions import SymbolicQuestion

BY_KIND: dict[str, type[OwnQuestion]] = {
    "quantity": NumericQuestion,
    "count": NumericQuestion,
    "choice": ChoiceQuestion,
}


def read_variables(written: description.Description) -> tuple[str, ...]:
    timed = ["t" for step in getattr(written, "steps", {}).values() if step.start]
    return tuple(dict.fromkeys(read_name(x, "variables") for x in (*written.variables, *timed)))


def with_variables(
    names: Names, written: description.Description, valued: Collection[str]
) -> Names:
    """The names with the author's `variables` and `varying`, none of which may be `valued`."""
    variables = read_variables(written)
    varying = [read_name(name, "varying") for name in written.varying]
    varying = [name for name in varying if name not in names.varying]
    for place, listed in (("variables", variables), ("varying", varying)):
        for name in listed:
            if name in valued:
                cause = f"{name} has a value, so it cannot be listed under {place}"
                raise InputError(place, cause, "Remove it here, or give the value another name.")
    for name in variables:
        if name in (*names.varying, *varying):
            cause = f"{name} is a function of time, so it cannot be a free symbol too"
            raise InputError("variables", cause, "Remove it here.")
    if "t" in varying:
        raise InputError("varying", "t is the time itself", "List it under variables.")
    symbols = dict.fromkeys((*names.symbols, *(name for name in variables if name != "t")))
    return replace(names, symbols=tuple(symbols), varying=(*names.varying, *varying))


def read_question(
    name: str,
    settings: description.Part,
    names: Names,
    measures: Mapping[str, Measure],
    place: str,
    variables: tuple[str, ...] = (),
    relations: tuple[str, ...] = (),
) -> OwnQuestion:
    fields = (name, settings, names, measures, place, variables, relations)
    question = BY_KIND.get(OwnQuestion(*fields).kind, SymbolicQuestion)(*fields)
    question.check()
    return question
