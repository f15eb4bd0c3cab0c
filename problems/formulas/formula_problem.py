"""A problem whose answers follow from its values by the author's formulas."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dashpot.errors import InputError
from dashpot.grader.key import Names
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.placeholders import PLACEHOLDER
from dashpot.problems.files import description
from dashpot.problems.files.author_text import AuthorText, read_author_text
from dashpot.problems.files.part_settings import check_asked, is_own_question, refuse_options
from dashpot.problems.formulas.calculation import (
    Calculation,
    WrongFormula,
    find_step,
    read_calculation,
)
from dashpot.problems.formulas.formula import read_formula, read_name
from dashpot.problems.formulas.measures import Measure, si_units
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.formulas.questions import read_question, read_variables, with_variables
from dashpot.problems.formulas.step_parts import Route, StepPart, work_out
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import read_parameters
from dashpot.problems.sampling.prose import formulas_in, may_name
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Commentary, Part, Section, Variant


@dataclass(frozen=True, eq=False)
class PreparedFormulas:
    """The parts of a formula problem, ready for any student's values."""

    author: AuthorText
    calculation: Calculation
    asked: tuple[StepPart | OwnQuestion, ...]

    def problem(self, id: str, limits: Iterable[str] = ()) -> SampledProblem:
        """The whole problem. `limits` are physical bounds, which even chosen values must keep."""
        written, parameters = self.author.written, self.author.parameters
        requirements = read_requirements(written.require, self.calculation.measures)
        return SampledProblem(
            id,
            written.title,
            written.ask,
            Sampler(parameters, requirements, self.unfair, self.usable),
            self.pose,
            parameters.read_amounts(written.nominal, "nominal."),
            read_requirements(limits, parameters.measures),
            self.author.files,
        )

    def usable(self, values: Values) -> Values:
        """The values and the steps' results. Raises UndefinedValueError if a formula has none."""
        results = self.calculation.results(values)
        for question in self._questions_with_a_say:
            question.require_usable(results)
        return results

    def unfair(self, values: Values) -> Iterator[str]:
        yield from self.calculation.unfair(values)
        for question in self._questions_with_a_say:
            yield from question.unfair(self.calculation.results(values))

    @cached_property
    def _questions_with_a_say(self) -> list[OwnQuestion]:
        return [x for x in self.asked if isinstance(x, OwnQuestion) and x.has_say_in_draws]

    def parts(self, values: Values, chance: Chance | None = None) -> tuple[Part, ...]:
        worked = work_out(self.calculation, values)
        posed = (
            each.pose(worked) if isinstance(each, StepPart) else each.pose(worked.results, chance)
            for each in self.asked
        )
        settings = self.author.written.parts
        return tuple(self.author.part(part, settings.get(part.name), values) for part in posed)

    def pose(self, values: Values, chance: Chance | None = None) -> Variant:
        written = self.author.written
        return Variant(
            "",
            written.title,
            self.author.statement(values),
            self.author.parameters.givens(values, self._tabled),
            dict(values),
            (Section(self.parts(values, chance)),),
            lambda: self.author.commentary(self._commentary(), values),
            written.preamble,
            si_units(self.calculation.measures),
        )

    @cached_property
    def _tabled(self) -> list[str]:
        """The values in the table of data: all but those that are only put in as numbers."""
        written, parameters = self.author.written, self.author.parameters
        if not (written.variables or written.varying) or written.picture or written.figure:
            return list(parameters)
        parts = [written.parts[name] for name in written.ask if name in written.parts]
        prose = [written.text, *(x for each in parts for x in (each.prompt, *each.choices))]
        put_in = {n for x in prose for at in formulas_in(x, parameters, "text") for n in at.names}
        keys = [PLACEHOLDER.sub(" ", each.key) for each in parts]
        steps = (name for each in self.calculation.steps.values() for name in each.formula.names)
        named = {*steps, *map(canonical_name, Vocabulary.found_in(" ".join(keys)).names)}
        return [
            name
            for name in parameters
            if name not in put_in
            or name in named
            or parameters[name].meaning
            or any(may_name(each, name) for each in prose)
        ]

    def _commentary(self) -> Commentary:
        steps = [each.step for each in self.asked if isinstance(each, StepPart)]
        wanted = list(dict.fromkeys(f"${step.latex}$" for step in steps))
        return Commentary(find=f"{', '.join(wanted)}." if wanted else "")


def prepare_formulas(
    written: description.FormulaProblem,
    folder: Path = Path(),
    places: Mapping[str, str] | None = None,
    supplied: Iterable[str] = (),
    names: Names | None = None,
    routes: Sequence[Route] = (),
    other_mistakes: Sequence[tuple[str, str, str, str, str]] = (),
) -> PreparedFormulas:
    """Reads a problem. `supplied` names pure numbers that the caller will add to the values.

    `other_mistakes` are each an id, a step, a wrong formula, an explanation and a hint. They reach
    only that step's part, and no draw is rejected for them, so adding one changes no paper.
    """
    parameters = read_parameters(written.given, places)
    measures = parameters.measures | dict.fromkeys(supplied, Measure())
    variables = read_variables(written)
    names = names or Names(tuple(parameters), (), tuple(filter(parameters.is_positive, parameters)))
    steps = (read_name(name, f"steps.{name}") for name in written.steps)
    names = with_variables(names, written, {*measures, *steps})
    calculation = read_calculation(measures, written.steps, written.mistakes, variables)
    wrong = [
        WrongFormula(id, step, read_formula(text, list(calculation.measures), id), say, hint)
        for id, step, text, say, hint in other_mistakes
    ]
    check_asked(written.ask, written.parts, "ask", "parts")
    asked: list[StepPart | OwnQuestion] = []
    for name in written.ask:
        settings, place = written.parts.get(name, description.Part()), f"parts.{name}"
        if is_own_question(settings):
            asked.append(
                read_question(name, settings, names, calculation.measures, place, variables)
            )
            continue
        refuse_options(settings, place)
        if settings.kind not in (None, "quantity", "expression"):
            cure = 'A step is asked as a "quantity" or an "expression". Other kinds need a key.'
            raise InputError(f"{place}.kind", f"a step cannot be a {settings.kind}", cure)
        where = f"{place}.like" if settings.like else "ask"
        step = find_step(settings.like or name, calculation.steps, where)
        earlier = tuple(each for each in asked if isinstance(each, StepPart))
        if step.variables and settings.kind == "quantity":
            cause = f"{step.name} depends on {step.variables[0]}, which has no value"
            raise InputError(f"{place}.kind", cause, 'Write kind = "expression".')
        in_symbols = settings.kind == "expression" or bool(step.variables)
        in_numbers = in_symbols and bool(settings.numbers)
        ways = tuple(each for each in routes if each.step == step.name)
        others = tuple(each for each in wrong if each.step == step.name)
        asked.append(
            StepPart(name, step, in_symbols, calculation, names, earlier, ways, others, in_numbers)
        )
    author = read_author_text(written, parameters, folder)
    return PreparedFormulas(author, calculation, tuple(asked))
