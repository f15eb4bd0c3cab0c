"""A problem whose figure, questions and answers are derived from a system of any domain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dashpot.problems.domains.table import domain_of
from dashpot.problems.files.author_text import Wording, names_in_prose, read_wording
from dashpot.problems.files.description import ModelledProblem
from dashpot.problems.files.part_settings import is_own_question
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.systems.commentary import commentary
from dashpot.problems.systems.exercise import Exercise, Numbers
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
    limits: Limits
    usual: Mapping[str, object]  # the values that the domain gives where the author does not

    @cached_property
    def questions(self) -> dict[str, tuple[OwnQuestion, Stage]]:
        found, names, measures = {}, self.exercise.names, self.wording.parameters.measures
        for stage in self.stages:
            view = self.exercise.views[stage.situation.subject]
            tied = (f"{name} = {to_text(at)}" for name, at in view.equations.eliminated.items())
            relations = (*view.held, *tied)
            for name, settings, place in stage.asked:
                if is_own_question(settings):
                    question = OwnQuestion(name, settings, names, measures, place, relations)
                    found[name] = (question, stage)
        return found

    def usable(self, values: Values) -> Values:
        """Returns the values. Raises UndefinedValueError if a section's formula has none."""
        numbers = self._numbers(values)
        for question, stage in self.questions.values():
            question.numbers(numbers[stage.situation])
        return values

    def unfair(self, values: Values) -> Iterator[str]:
        numbers = self._numbers(values)
        yield from self.exercise.unfair(numbers)
        if self.exercise.described.redraws_for_own_questions:
            for question, stage in self.questions.values():
                yield from question.unfair(numbers[stage.situation])

    def pose(self, values: Values) -> Variant:
        written, numbers = self.wording.written, self._numbers(values)
        return Variant(
            "",
            written.title,
            self.wording.statement(values, *self._statement),
            self.wording.parameters.givens(values, self._shown),
            {name: values[name] for name in self._shown},
            tuple(self._section(stage, numbers) for stage in self.stages),
            lambda: self.wording.commentary(commentary(self.exercise.asks, numbers), values),
            written.preamble,
        )

    @cached_property
    def _statement(self) -> tuple[Blocks, Blocks]:
        subject, asked = self.exercise.described, self.exercise.kinds
        description = () if self.wording.written.text else subject.description()
        figure = () if self.wording.picture else subject.figure(asked)
        return (*description, *subject.conventions(asked)), figure

    @cached_property
    def _shown(self) -> list[str]:
        """The names in the table of data: those in use; with no `sections`, all that are given."""
        written, parameters = self.wording.written, self.wording.parameters
        chosen = written.model_copy(update={"section": tuple(each.written for each in self.stages)})
        situations = (each.situation for each in self.stages)
        needed = {name for each in situations for name in self.exercise.needed_values(each)}
        needed.update(names_in_prose(chosen), *(each.uses for each, _ in self.questions.values()))
        if not getattr(written, "sections", ()):
            needed.update(name for name in parameters if name not in self.usual)
        return [name for name in parameters if name in needed]

    def _numbers(self, values: Values) -> Numbers:
        parameters = self.wording.parameters
        return {
            each.situation: each.numbers(values, parameters, self.limits) for each in self.stages
        }

    def _section(self, stage: Stage, numbers: Numbers) -> Section:
        values, derived = numbers[stage.situation], self.exercise.parts(stage.situation, numbers)
        parts = []
        for name, settings, _ in stage.asked:
            part = derived.get(name) or self.questions[name][0].pose(values)
            parts.append(self.wording.part(part, settings, values))
        intro = self.wording.prose(stage.written.text, values)
        intro += self.exercise.intro(stage.situation, values)
        numbered = f"Case {self.stages.index(stage) + 1}" if len(self.stages) > 1 else ""
        return Section(tuple(parts), stage.written.title or numbered, intro)


def system_problem(
    written: ModelledProblem,
    id: str,
    folder: Path = Path(),
    places: Mapping[str, str] | None = None,
) -> SampledProblem:
    domain = domain_of(written.system)
    model = getattr(written.system, "model", written.system)
    parameters = system_parameters(model, written.given, domain.usual, places or {})
    limits = physical_limits(model, parameters)
    doubtful = (at for name, at in limits.items() if name in parameters.formulas or "pi" in at.text)
    requirements = (*doubtful, *read_requirements(written.require, parameters.measures))
    nominal = parameters.read_amounts(written.nominal, "nominal.")
    subject = domain.subject(written, Sampler(parameters, requirements))
    parameters = with_meanings(parameters, subject.meanings())
    stages = read_stages(written, subject, domain.asks, parameters)
    given = [name for name in parameters if name in model.constants or name not in domain.usual]
    situations = [stage.situation for stage in stages]
    positive = {name: parameters.is_positive(name) for name in given}
    exercise = Exercise(subject, situations, domain.asks, positive)
    wording = read_wording(written, parameters, folder)
    sheet = SystemSheet(wording, exercise, stages, limits, domain.usual)
    for question, _ in sheet.questions.values():
        question.check()
    return SampledProblem(
        id,
        written.title,
        tuple(each.name for stage in stages for each in stage.asked),
        Sampler(parameters, requirements, sheet.unfair, sheet.usable),
        sheet.pose,
        nominal,
        tuple(limits.values()),
        wording.files,
    )
