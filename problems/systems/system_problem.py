"""A problem whose figure, questions and answers are derived from a system of any domain."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from dashpot.errors import InputError
from dashpot.notation.names import canonical_keys
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.domains.table import domain_of
from dashpot.problems.files.author_text import AuthorText, names_in_prose, read_author_text
from dashpot.problems.files.description import ModelledProblem
from dashpot.problems.files.part_settings import is_own_question
from dashpot.problems.formulas.measures import si_units
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.formulas.questions import read_question, read_variables, with_variables
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.systems.commentary import commentary
from dashpot.problems.systems.exercise import Exercise, Numbers
from dashpot.problems.systems.hiding import Hiding, is_same_answer
from dashpot.problems.systems.loop import check_ends, loop_meanings
from dashpot.problems.systems.redone import Redone
from dashpot.problems.systems.sections import PreparedSection, read_sections
from dashpot.problems.systems.values import (
    Limits,
    physical_limits,
    system_parameters,
    with_meanings,
)
from dashpot.problems.variant import Blocks, Part, Section, Variant
from dashpot.problems.writing.bridge import to_text


@dataclass(frozen=True, eq=False)
class PreparedSystem:
    """The sections of a system problem, ready for any student's values."""

    author: AuthorText
    exercise: Exercise
    sections: tuple[PreparedSection, ...]
    limits: Limits
    usual: Mapping[str, object]  # the values that the domain gives where the author does not

    @cached_property
    def questions(self) -> dict[str, tuple[OwnQuestion, PreparedSection]]:
        written, measures = self.author.written, self.author.parameters.measures
        valued = [
            name
            for name in measures
            if name not in self.usual or name in self.exercise.names.symbols
        ]
        names = with_variables(self.exercise.names, written, valued)
        found, variables = {}, read_variables(written)
        for section in self.sections:
            view = self.exercise.views[section.situation.subject]
            tied = (f"{name} = {to_text(at)}" for name, at in view.equations.eliminated.items())
            relations = (*view.held, *tied)
            for name, settings, place in section.asked:
                if is_own_question(settings):
                    question = read_question(
                        name, settings, names, measures, place, variables, relations
                    )
                    found[name] = (question, section)
        return found

    def usable(self, values: Values) -> Values:
        """Returns the values. Raises UndefinedValueError if a section's formula has none."""
        numbers = self._numbers(values)
        for question, section in self.questions.values():
            if question.has_say_in_draws:
                question.require_usable(numbers[section.situation])
        return values

    def unfair(self, values: Values) -> Iterator[str]:
        numbers = self._numbers(values)
        yield from self.exercise.unfair(numbers)
        for question, section in self.questions.values():
            if self.exercise.described.redraws_for_own_questions or not question.is_numeric:
                yield from question.unfair(numbers[section.situation])

    def pose(self, values: Values, chance: Chance | None = None) -> Variant:
        written, numbers = self.author.written, self._numbers(values)
        shown = [name for name in self._shown if name not in self.hiding.names]
        sections = tuple(self._section(section, numbers, chance) for section in self.sections)
        return Variant(
            "",
            written.title,
            self.author.statement(values, *self._statement),
            self.author.parameters.givens(values, shown),
            {name: values[name] for name in self._shown},
            self._without_hidden(sections, values, chance) if self.hiding.names else sections,
            lambda: self.author.commentary(commentary(self.exercise.asks, numbers), values),
            written.preamble,
            self._units,
        )

    @cached_property
    def hiding(self) -> Hiding:
        return Hiding(self.author, self.exercise, self.sections)

    def _without_hidden(
        self, sections: tuple[Section, ...], values: Values, chance: Chance | None
    ) -> tuple[Section, ...]:
        """The sections, in which each answer that changes with a hidden value allows for that."""
        numbers = self._numbers(self.hiding.nudged(values))
        asks = {each.name: each for each in self.exercise.asks}

        def allowing(part: Part, prepared: PreparedSection) -> Part:
            at, ask = numbers[prepared.situation], asks.get(part.name)
            if ask and self.hiding.asks == [ask]:
                return part
            with suppress(InputError):
                other = ask.posed(at) if ask else self.questions[part.name][0].pose(at, chance)
                if is_same_answer(other.key, part.key):
                    return part
            return self.hiding.dependent(part, values)

        return tuple(
            replace(each, parts=tuple(allowing(part, prepared) for part in each.parts))
            for each, prepared in zip(sections, self.sections, strict=True)
        )

    @cached_property
    def _units(self) -> dict[str, str]:
        model = self.exercise.described.model
        own = {name: each.unit for name, each in {**model.constants, **model.variables}.items()}
        return canonical_keys(own) | si_units(self.author.parameters.measures)

    @cached_property
    def _statement(self) -> tuple[Blocks, Blocks]:
        subject, asked = self.exercise.described, self.exercise.kinds
        description = () if self.author.written.text else subject.description()
        figure = () if self.author.picture or self.author.figure else subject.figure(asked)
        return (*description, *subject.conventions(asked)), figure

    @cached_property
    def _shown(self) -> list[str]:
        """The names in the table of data: those in use; with no `sections`, all that are given."""
        written, parameters = self.author.written, self.author.parameters
        sections = tuple(each.written for each in self.sections)
        chosen = written.model_copy(update={"section": sections})
        situations = (each.situation for each in self.sections)
        needed = {name for each in situations for name in self.exercise.needed_values(each)}
        needed.update(names_in_prose(chosen, parameters))
        needed.update(*(each.uses for each, _ in self.questions.values()))
        if not getattr(written, "sections", ()):
            needed.update(name for name in parameters if name not in self.usual)
        return [name for name in parameters if name in needed]

    def _numbers(self, values: Values) -> Numbers:
        parameters = self.author.parameters
        changed = {s.situation: s.numbers(values, parameters, self.limits) for s in self.sections}
        return {each: self.exercise.completed(each, changed[each]) for each in changed}

    def _section(
        self, section: PreparedSection, numbers: Numbers, chance: Chance | None
    ) -> Section:
        values = numbers[section.situation]
        derived = self.exercise.parts(section.situation, numbers)
        parts = []
        for name, settings, _ in section.asked:
            part = derived.get(name) or self.questions[name][0].pose(values, chance)
            parts.append(self.author.part(part, settings, values))
        intro = self.author.prose(section.written.text, values)
        intro += self.exercise.intro(section.situation, values)
        numbered = f"Case {self.sections.index(section) + 1}" if len(self.sections) > 1 else ""
        return Section(tuple(parts), section.written.title or numbered, intro)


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
    modelled = (*model.constants, *model.variables)
    subject = domain.subject(written, Sampler(parameters, requirements, modelled=modelled))
    parameters = with_meanings(parameters, subject.meanings())
    sections = read_sections(written, subject, domain.asks, parameters)
    if loop := sections[0].situation.loop:
        parameters = with_meanings(parameters, loop_meanings(loop))
    given = [name for name in parameters if name in model.constants or name not in domain.usual]
    situations = [section.situation for section in sections]
    positive = {name: parameters.is_positive(name) for name in given}
    if written.loop:
        check_ends(written.loop, ModelView(subject, subject.names(positive, ())))
    exercise = Exercise(subject, situations, domain.asks, positive)
    author = read_author_text(written, parameters, folder)
    prepared = PreparedSystem(author, exercise, sections, limits, domain.usual)
    _ = prepared.questions  # a faulty one is refused on loading
    prepared.hiding.check()
    posing = Redone(prepared, subject, domain.asks, positive) if subject.printed else prepared
    return SampledProblem(
        id,
        written.title,
        tuple(each.name for section in sections for each in section.asked),
        Sampler(parameters, requirements, posing.unfair, posing.usable, modelled),
        posing.pose,
        nominal,
        tuple(limits.values()),
        author.files,
    )
