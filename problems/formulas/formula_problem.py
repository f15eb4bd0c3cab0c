"""A problem whose answers follow from its values by the author's formulas."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

from dashpot.documents.tree import Paragraph
from dashpot.errors import InputError
from dashpot.grader.key import Names
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.values.placeholders import PLACEHOLDER
from dashpot.problems.files import description
from dashpot.problems.files.author_text import AuthorText, read_author_text
from dashpot.problems.files.part_settings import check_asked, is_own_question
from dashpot.problems.formulas.formula import read_formula, read_name
from dashpot.problems.formulas.measures import Measure, si_units
from dashpot.problems.formulas.own_questions import OwnQuestion
from dashpot.problems.formulas.questions import read_question, read_variables, with_variables
from dashpot.problems.formulas.steps.asked import Route, StepContext
from dashpot.problems.formulas.steps.calculation import Calculation, WrongFormula
from dashpot.problems.formulas.steps.derivation import read_calculation
from dashpot.problems.formulas.steps.keys import work_out
from dashpot.problems.formulas.steps.part_reading import names_results, read_step_part, settings_of
from dashpot.problems.formulas.steps.parts import StepPart
from dashpot.problems.formulas.steps.statements import OtherCaseError
from dashpot.problems.formulas.steps.trials import Trials
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import read_parameters
from dashpot.problems.sampling.prose import formulas_in, may_name
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Commentary, Part, Section, Variant
from dashpot.problems.writing.words import maths

MOST_CASES = 8


@dataclass(frozen=True, eq=False)
class PreparedFormulas:
    """The parts of a formula problem, ready for any student's values."""

    author: AuthorText
    calculation: Calculation
    asked: tuple[StepPart | OwnQuestion, ...]
    settings: Mapping[str, description.Part]  # by part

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
        calculation, results = self.calculation, self.calculation.results(values)
        numbers = [x for x in self.asked if isinstance(x, StepPart) and not x.in_symbols]
        if any(each.context.names_results for each in numbers):
            yield from calculation.unfair(results, [each.wanted for each in numbers])
        else:
            yield from calculation.unfair(results, [[name] for name in calculation.valued])
        for each in (x for x in numbers if x.wanted[1:] and self.settings[x.name].atol is None):
            yield from each.lopsided(results)
        for question in self._questions_with_a_say:
            yield from question.unfair(results)

    @cached_property
    def _questions_with_a_say(self) -> list[OwnQuestion]:
        return [x for x in self.asked if isinstance(x, OwnQuestion) and x.has_say_in_draws]

    def parts(self, values: Values, chance: Chance | None = None) -> tuple[Part, ...]:
        worked = work_out(self.calculation, values)
        posed = (
            each.pose(worked) if isinstance(each, StepPart) else each.pose(worked.results, chance)
            for each in self.asked
        )
        parts = {x.name: self.author.part(x, self.settings[x.name], values) for x in posed}
        stepped = [x for x in self.asked if isinstance(x, StepPart) and x.context.names_results]
        for each in (x for x in stepped if x.twin):
            parts[each.name] = parts[each.name].recalling(parts[each.twin].prompt, [each.twin])
        for each in (x for x in stepped if x.kind == "expression" and not x.in_numbers):
            parts[each.name] = _in_symbols(parts[each.name])
        return tuple(parts.values())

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
        steps = (name for x in self.asked if isinstance(x, StepPart) for name in x.wanted)
        wanted = list(dict.fromkeys(map(maths, steps)))
        return Commentary(find=f"{', '.join(wanted)}." if wanted else "")


def _in_symbols(part: Part) -> Part:
    first, *rest = part.prompt
    assert isinstance(first, Paragraph)
    return replace(part, prompt=(Paragraph(f"{first.text} Answer in symbols."), *rest))


def formula_problem(written: description.FormulaProblem, id: str, folder: Path) -> SampledProblem:
    """The problem, which is prepared once for each choice of its steps' cases."""
    choices = {name: list(step.cases) for name, step in written.steps.items() if step.cases}
    if math.prod(map(len, choices.values())) > MOST_CASES:
        cure = f"They may give up to {MOST_CASES} combinations."
        raise InputError("steps", "there are too many cases", cure)
    prepared = [
        prepare_formulas(written, folder, cases=dict(zip(choices, chosen, strict=True)))
        for chosen in product(*choices.values())
    ]
    problem = prepared[0].problem(id)

    def applying(values: Values) -> PreparedFormulas:
        for each in prepared[:-1]:
            with suppress(OtherCaseError):
                each.calculation.results(values)
                return each
        return prepared[-1]

    def pose(values: Values, chance: Chance | None = None) -> Variant:
        return applying(values).pose(values, chance)

    sampler = replace(
        problem.sampler,
        unfair=lambda values: applying(values).unfair(values),
        extend=lambda values: applying(values).usable(values),
    )
    return replace(problem, sampler=sampler, pose=pose)


def prepare_formulas(
    written: description.FormulaProblem,
    folder: Path = Path(),
    places: Mapping[str, str] | None = None,
    supplied: Iterable[str] = (),
    names: Names | None = None,
    routes: Sequence[Route] = (),
    other_mistakes: Sequence[tuple[str, str, str, str, str]] = (),
    cases: Mapping[str, str] | None = None,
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
    trials = Trials(parameters, written.require, variables)
    calculation = read_calculation(written, measures, trials, cases or {})
    known = list(calculation.measures)
    wrong = [
        WrongFormula(id, {step: read_formula(text, known, id)}, say, hint, step)
        for id, step, text, say, hint in other_mistakes
    ]
    by_part = {name: settings_of(name, written) for name in written.ask}
    valued = [name for name, each in by_part.items() if each.like]  # they have their settings
    check_asked(written.ask, [*written.parts, *valued], "ask", "parts")
    context = StepContext(calculation, names, names_results(written), trials, routes, wrong)
    asked: list[StepPart | OwnQuestion] = []
    for name, settings in by_part.items():
        place = f"parts.{name}"
        if is_own_question(settings):
            asked.append(
                read_question(name, settings, names, calculation.measures, place, variables)
            )
        else:
            earlier = tuple(each for each in asked if isinstance(each, StepPart))
            asked.append(read_step_part(name, written, context, earlier))
    author = read_author_text(written, parameters, folder)
    return PreparedFormulas(author, calculation, tuple(asked), by_part)
