"""The domain of models that are given under [model], as equations or as a transfer function."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from dashpot.dynamics.symbols import respelt
from dashpot.errors import InputError
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.given import asks
from dashpot.problems.domains.given.reading import GivenModel, ModelTable, read_model
from dashpot.problems.domains.given.subject import GivenSubject
from dashpot.problems.domains.given.system import NumberedModel
from dashpot.problems.files.description import ModelledProblem, Section
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values


class GivenFile(ModelledProblem):
    system: SkipJsonSchema[Any] = None
    model: ModelTable = Field(description="Equations or a transfer function, in place of [system].")


def _model(elements: Sequence[Any], written: GivenFile) -> GivenModel:
    given = read_model(written.model, written.given)
    hidden = {respelt(str(name), given.constants) for name in _hidden(written)}
    return replace(given, hidden=tuple(name for name in given.constants if name in hidden))


def _hidden(written: GivenFile) -> Iterator[Any]:
    """What `hide` names, in each part that is asked. The ask itself checks it."""
    numbered = enumerate(written.section, start=1)
    chosen = [
        x for n, x in numbered if not written.sections or (x.id or str(n)) in written.sections
    ]
    places: list[GivenFile | Section] = [written, *chosen]
    for where in places:
        for name in where.ask:
            tables = (
                each.parts[name].model_extra or {}
                for each in (where, written)
                if name in each.parts
            )
            names = next((each["hide"] for each in tables if "hide" in each), ())
            yield from names if isinstance(names, list | tuple) else [names]


def _subject(written: GivenFile, sampler: Sampler) -> GivenSubject:
    """The subject in the numbers on which the asks are tried when the file is loaded."""
    given: GivenModel = written.system

    def faults(values: Values) -> Iterator[str]:
        yield from (f"{name} is zero" for name in given.constants if not values[name])
        try:
            yield from ["a pole cancels"] * NumberedModel(given, values).cancels
        except InputError as error:
            yield from (error.cause, "there is no model")

    typical = NumberedModel(given, replace(sampler, unfair=faults).draw(Chance("typical")))
    return GivenSubject(typical, typical.order)


DOMAIN = Domain(
    GivenModel,
    build=_model,
    subject=_subject,
    own_asks={
        "eom": asks.GivenEquations,
        "state_count": asks.GivenStateCount,
        "states": asks.GivenStates,
        "state_space": asks.GivenStateEquations,
        "transfer_function": asks.GivenTransfer,
        "io_equation": asks.GivenInputOutput,
        "equilibrium": asks.GivenEquilibrium,
        "damping": asks.GivenDamping,
        "energy": asks.OfElements,
        "equivalent": asks.OfElements,
    },
    File=GivenFile,
)
