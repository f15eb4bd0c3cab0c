"""A problem whose figure, questions and answers are derived from a mechanical system."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dashpot.documents.tree import Figure
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.dynamics.equations import equations
from dashpot.errors import InputError
from dashpot.mechanics.lumped.system import System
from dashpot.problems.files import description
from dashpot.problems.files.author_text import Wording, names_in_prose, read_wording
from dashpot.problems.files.part_settings import is_own_question
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.systems.exercise import Exercise
from dashpot.problems.systems.sections import Stage, read_stages
from dashpot.problems.systems.values import (
    Limits,
    physical_limits,
    system_parameters,
    with_meanings,
)
from dashpot.problems.variant import Blocks, Section, Variant
from dashpot.problems.writing.bridge import to_text


@dataclass(frozen=True, eq=False)
class SystemSheet:
    """The sections of a system problem, ready for any student's values."""

    wording: Wording
    exercise: Exercise
    stages: tuple[Stage, ...]
    questions: Mapping[str, OwnQuestion]
    shown: tuple[str, ...]  # the values that the chosen sections need
    limits: Limits

    def usable(self, values: Values) -> Values:
        """The same values, once every section's formulas are seen to have a value."""
        for question, numbers in self._questions_with(self._numbers(values)):
            question.numbers(numbers)
        return values

    def unfair(self, values: Values) -> Iterator[str]:
        numbers = self._numbers(values)
        yield from self.exercise.unfair(numbers)
        for question, own in self._questions_with(numbers):
            yield from question.unfair(own)

    def _questions_with(self, numbers: Sequence[Values]) -> Iterator[tuple[OwnQuestion, Values]]:
        for stage, values in zip(self.stages, numbers, strict=True):
            for each in stage.asked:
                if each.name in self.questions:
                    yield self.questions[each.name], values

    def pose(self, values: Values) -> Variant:
        written, numbers = self.wording.written, self._numbers(values)
        derived = self.exercise.conventions() if written.text else self.exercise.statement()
        return Variant(
            "",
            written.title,
            self.wording.statement(values, tuple(derived), self._figure),
            self.wording.parameters.givens(values, self.shown),
            {name: values[name] for name in self.shown},
            tuple(self._section(index, numbers) for index in range(len(self.stages))),
            lambda: self.wording.commentary(self.exercise.commentary(numbers), values),
            written.preamble,
        )

    @cached_property
    def _figure(self) -> Blocks:
        return () if self.wording.picture else (Figure((schematic(self.exercise.shown),)),)

    def _numbers(self, values: Values) -> list[Values]:
        return [
            stage.numbers(values, self.wording.parameters, self.limits) for stage in self.stages
        ]

    def _section(self, index: int, numbers: Sequence[Values]) -> Section:
        stage, values = self.stages[index], numbers[index]
        derived = {part.name: part for part in self.exercise.parts(index, numbers)}
        parts = tuple(
            self.wording.part(
                derived.get(each.name) or self.questions[each.name].pose(values),
                each.settings,
                values,
            )
            for each in stage.asked
        )
        intro = (
            *self.wording.prose(stage.written.text, values),
            *self.exercise.intro(index, numbers),
        )
        title = stage.written.title or (f"Case {index + 1}" if len(self.stages) > 1 else "")
        return Section(parts, title, intro)


def system_problem(
    written: description.SystemProblem,
    id: str,
    folder: Path = Path(),
    places: Mapping[str, str] | None = None,
) -> SampledProblem:
    system = written.system
    if not isinstance(system, System):
        raise InputError("system", "this is not a System", "Build one with dashpot.mechanics.")
    if "zero" in written.model_fields_set and written.zero != system.zero:
        system = system.with_zero(written.zero)
    parameters = system_parameters(system, written.given, places or {})
    stages = read_stages(written, system, parameters)
    others = tuple(
        name for name in parameters if name not in {*system.parameters, *system.variables, "g"}
    )
    exercise = Exercise(system, tuple(stage.situation for stage in stages), symbols=others)
    parameters = with_meanings(parameters, exercise.meanings)
    questions = _own_questions(stages, exercise, parameters)
    wording = read_wording(written, parameters, folder)
    shown = _shown(written, parameters, exercise, stages, questions)
    limits = physical_limits(system, parameters)
    sheet = SystemSheet(wording, exercise, stages, questions, shown, limits)
    doubtful = [
        each for name, each in limits.items() if name in parameters.formulas or "pi" in each.text
    ]
    requirements = (*doubtful, *read_requirements(written.require, parameters.measures))
    return SampledProblem(
        id,
        written.title,
        tuple(each.name for stage in stages for each in stage.asked),
        Sampler(parameters, requirements, sheet.unfair, sheet.usable),
        sheet.pose,
        parameters.read_amounts(written.nominal, "nominal."),
        tuple(limits.values()),
        wording.files,
    )


def _own_questions(
    stages: Sequence[Stage], exercise: Exercise, parameters: Parameters
) -> dict[str, OwnQuestion]:
    questions = {}
    for stage in stages:
        for each in (each for each in stage.asked if is_own_question(each.settings)):
            system = stage.situation.system
            known = {name: "0" for body in system.held for name in system.bodies[body].coordinates}
            known |= {
                name: to_text(value)
                for name, value in equations(system).constraints.items()
                if name in exercise.names.varying
            }
            relations = tuple(f"{name} = {value}" for name, value in known.items())
            questions[each.name] = question = OwnQuestion(
                each.name, each.settings, exercise.names, parameters.measures, each.place, relations
            )
            question.check()
    return questions


def _shown(
    written: description.SystemProblem,
    parameters: Parameters,
    exercise: Exercise,
    stages: Sequence[Stage],
    questions: Mapping[str, OwnQuestion],
) -> tuple[str, ...]:
    """What the chosen sections use. Of a whole problem, also whatever else the author gives."""
    needed = {*exercise.used, *(name for each in questions.values() for name in each.uses)}
    chosen = written.model_copy(update={"section": tuple(stage.written for stage in stages)})
    needed.update(names_in_prose(chosen))
    if not written.sections:
        needed.update(name for name in parameters if name != "g")
    return tuple(name for name in parameters if name in needed)
