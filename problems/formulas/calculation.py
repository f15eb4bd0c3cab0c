"""A chain of formulas. Each is typed once, and gives the answer, the checks and the key's lines."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from dashpot.documents.tree import Equations, Paragraph
from dashpot.errors import InputError, suggest
from dashpot.notation.latex import symbol_latex
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks

MOST_STEPS = 100
LARGEST_FORMULA = 300  # names, numbers and operations
SHORT_LINE = 110  # characters of LaTeX that fit one line of a key


@dataclass(frozen=True)
class CalculationStep:
    """A step of a calculation, parsed and checked."""

    name: str
    formula: Formula
    measure: Measure
    latex: str
    written: description.Step
    variables: tuple[str, ...] = ()  # the free symbols in it. With any, it has no value


@dataclass(frozen=True)
class WrongFormula:
    """A typical mistake: a wrong formula in place of one step's."""

    id: str
    step: str
    formula: Formula
    say: str
    hint: str


@dataclass(frozen=True, eq=False)
class Calculation:
    measures: Mapping[str, Measure]  # of the values, and of the steps that have one
    steps: Mapping[str, CalculationStep]
    mistakes: tuple[WrongFormula, ...] = ()

    @cached_property
    def valued(self) -> Mapping[str, CalculationStep]:
        return {name: step for name, step in self.steps.items() if not step.variables}

    def results(self, values: Values) -> dict[str, float]:
        results = dict(values)
        for name, step in self.valued.items():
            results[name] = step.formula.value(results)
        return results

    def with_mistake(self, results: Values, mistake: WrongFormula) -> dict[str, float]:
        """The values that a mistake changes, by step, as far as they can still be worked out."""
        known = dict(results)
        changed: dict[str, float] = {}
        for name in filter(self.valued.__contains__, self.reached_by(mistake)):
            formula = mistake.formula if name == mistake.step else self.steps[name].formula
            try:
                known[name] = formula.value(known)
            except UndefinedValueError:
                known[name] = math.nan
                continue
            if name == mistake.step or not math.isclose(known[name], results[name]):
                changed[name] = known[name]
        return changed

    def reached_by(self, mistake: WrongFormula) -> list[str]:
        return [name for name, needs in self.needs.items() if mistake.step in needs]

    @cached_property
    def needs(self) -> Mapping[str, tuple[str, ...]]:
        """For each step, the steps that lead to it and then itself."""
        needs: dict[str, tuple[str, ...]] = {}
        for name, step in self.steps.items():
            used = {name}.union(*(needs.get(other, ()) for other in step.formula.names))
            needs[name] = tuple(other for other in self.steps if other in used)
        return needs

    def unfair(self, values: Values) -> Iterator[str]:
        results = self.results(values)
        for mistake in self.mistakes:
            for name, wrong in self.with_mistake(results, mistake).items():
                if is_near(wrong, results[name]):
                    yield f"the mistake {mistake.id} lands within 2% of {name}"

    def in_symbols(self, name: str, mistake: WrongFormula | None = None) -> Formula:
        """The step in terms of the given values alone."""
        spelt: dict[str, Formula] = {}
        sizes: dict[str, int] = {}
        for each, step in self.steps.items():
            formula = mistake.formula if mistake and mistake.step == each else step.formula
            sizes[each] = formula.size(sizes)
            spelt[each] = formula.with_formulas(spelt)
            if each == name:
                break
        if sizes[name] > LARGEST_FORMULA:
            cause = f"{name} is too long to be asked in symbols"
            raise InputError(f"steps.{name}", cause, "Ask for its value.")
        return spelt[name]

    def worked(self, name: str, results: Values | None, number: int = 0) -> Blocks:
        """A step for the key: its reason, its formula, the numbers put in, and the result."""
        step = self.steps[name]
        sides = [step.formula.latex()]
        if results is not None:
            numbers = step.formula.with_numbers(results, self.measures, step.measure)
            sides += [numbers, step.measure.result(results[name])]
        sides = list(dict.fromkeys(sides))
        lines: tuple[str, ...]
        if len(sides) == 3 and len("".join(sides)) > SHORT_LINE:
            lines = (f"{step.latex} &= {sides[0]}", f"&= {sides[1]} = {sides[2]}")
        else:
            lines = (f"{step.latex} &= {' = '.join(sides)}",)
        titles = (f"Step {number}" if number else "", step.written.title.rstrip("."))
        lead = " ".join(f"{title}." for title in titles if title)
        prose = (Paragraph(step.written.why, lead),) if lead or step.written.why else ()
        return (*prose, Equations(lines))


def read_calculation(
    measures: Mapping[str, Measure],
    steps: Mapping[str, description.Step],
    mistakes: Mapping[str, description.Mistake],
    variables: Sequence[str] = (),
) -> Calculation:
    if max(len(steps), len(mistakes)) > MOST_STEPS:
        cure = f"A problem may have up to {MOST_STEPS} of each."
        raise InputError("steps", "there are too many steps or mistakes", cure)
    names = [*variables, *measures, *(read_name(written, f"steps.{written}") for written in steps)]
    known = dict(measures)
    # The variables that each name depends on.
    free: dict[str, tuple[str, ...]] = {name: (name,) for name in variables}
    read: dict[str, CalculationStep] = {}
    for written, entry in steps.items():
        place = f"steps.{written}"
        name = read_name(written, place)
        if name in known or name in free:
            raise InputError(place, f"{name} already has a value", "Give the step another name.")
        formula = _read_in_order(entry.formula, names, len(known) + len(free), f"{place}.formula")
        measure = read_measure(entry.unit, f"{place}.unit")
        if inside := tuple(each for used in formula.names for each in free.get(used, ())):
            free[name] = inside  # a variable has no unit, so the formula's cannot be checked
        else:
            formula.must_give(measure, known, place)
            known[name] = measure
        read[name] = CalculationStep(name, formula, measure, symbol_latex(name), entry, inside)
    wrong = []
    for id, mistake in mistakes.items():
        step = find_step(mistake.step, read, f"mistakes.{id}.step")
        usable = names.index(step.name) + 1  # its own right value too: "2*v_2"
        formula = _read_in_order(mistake.formula, names, usable, f"mistakes.{id}.formula")
        if not step.variables and (stray := [name for name in formula.names if name in free]):
            cause = f"{stray[0]} has no value, but {step.name} is a number"
            raise InputError(f"mistakes.{id}.formula", cause, "Leave it out of the formula.")
        formula = formula.with_formulas({step.name: step.formula})
        wrong.append(WrongFormula(id, step.name, formula, mistake.say, mistake.hint))
    return Calculation(known, read, tuple(wrong))


def find_step(written: str, steps: Mapping[str, CalculationStep], place: str) -> CalculationStep:
    name = read_name(written, place)
    if name not in steps:
        cure = suggest(name, steps) if steps else "Add it under [steps]."
        raise InputError(place, f"there is no step named {written!r}", cure)
    return steps[name]


def _read_in_order(text: str, names: list[str], usable: int, place: str) -> Formula:
    formula = read_formula(text.lstrip().removeprefix("="), names, place)
    for name in formula.names:
        if name not in names[:usable]:
            cure = "A step may use the given values and the steps above it."
            raise InputError(place, f"{name} is not known yet at this step", cure)
    return formula
