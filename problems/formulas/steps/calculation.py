"""A chain of formulas. Each is typed once, and gives the answer, the checks and the key's lines."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import Formula, UndefinedValueError
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.formulas.steps.statements import Statement
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values

LARGEST_FORMULA = 300  # names, numbers and operations
LARGEST_TIDIED = 3 * LARGEST_FORMULA  # it may shrink that much
Formulas = Mapping[str, Formula]  # by step, each after those that it uses


@dataclass(frozen=True)
class CalculationStep:
    """A step with the formula that gives it: the author's own, or one that was solved for."""

    stated: Statement
    formula: Formula
    # The statements that are solved together. The first of their steps to be worked out has them.
    opens: tuple[Statement, ...]
    after: tuple[str, ...] = ()  # the steps that its reasoning rests on, beside those in `formula`

    @property
    def name(self) -> str:
        return self.stated.name

    @property
    def measure(self) -> Measure:
        return self.stated.measure

    @property
    def variables(self) -> tuple[str, ...]:
        return self.stated.variables


@dataclass(frozen=True)
class WrongFormula:
    """A typical mistake: wrong formulas in place of those of some steps."""

    id: str
    formulas: Formulas
    say: str
    hint: str
    step: str = ""  # the one whose wrong formula the author wrote, and which must therefore differ
    lost: Collection[str] = ()  # the steps whose equations it leaves without a solution
    equations: Mapping[str, Statement] = field(default_factory=dict)  # the wrong ones, by step


@dataclass(frozen=True, eq=False)
class Calculation:
    measures: Mapping[str, Measure]  # of the values, and of the steps that have one
    steps: Mapping[str, CalculationStep]
    mistakes: tuple[WrongFormula, ...] = ()
    tidy: Callable[[Formula], Formula] | None = None  # if there are equations: to a closed form
    # From a step that is known and one that is solved with it: the formulas that join the two.
    relations: Callable[[str, str], Sequence[Formula]] = field(default=lambda known, wanted: ())

    @cached_property
    def valued(self) -> Mapping[str, CalculationStep]:
        return {name: step for name, step in self.steps.items() if not step.variables}

    def results(self, values: Values) -> dict[str, float]:
        """Raises OtherCaseError if these values belong to another case."""
        results = dict(values)
        for name, step in self.steps.items():
            for each in step.opens:
                each.require_case(results)
            if not step.variables:
                results[name] = step.formula.value(results)
        for step in self.steps.values():
            step.stated.require_solved(step.formula, results)
        return results

    def with_mistake(self, results: Values, mistake: WrongFormula) -> dict[str, float]:
        """The values that a mistake changes, by step, as far as they can still be worked out."""
        known = dict(results)
        changed: dict[str, float] = {}
        for name in filter(self.valued.__contains__, self.reached_by(mistake)):
            try:
                known[name] = mistake.formulas.get(name, self.steps[name].formula).value(known)
            except UndefinedValueError:
                known[name] = math.nan
                continue
            if name == mistake.step or not math.isclose(known[name], results[name]):
                changed[name] = known[name]
        return changed

    def reached_by(self, mistake: WrongFormula) -> list[str]:
        return [
            name
            for name, needs in self.needs.items()
            if not mistake.formulas.keys().isdisjoint(needs) and {*mistake.lost}.isdisjoint(needs)
        ]

    @cached_property
    def needs(self) -> Mapping[str, tuple[str, ...]]:
        """For each step, the steps that lead to it and then itself."""
        return {name: tuple(self.leading_to([name])) for name in self.steps}

    def leading_to(self, names: Iterable[str], by_formula: bool = False) -> list[str]:
        """These steps, and before them those that they rest on, or that their formulas use."""
        used = set(names)
        for name, step in reversed(list(self.steps.items())):
            if name in used:
                used.update(step.formula.names, () if by_formula else step.after)
        return [name for name in self.steps if name in used]

    def unfair(self, results: Values, groups: Iterable[Sequence[str]]) -> Iterator[str]:
        """A mistake is too near if it is so in every value of one of these groups."""
        for mistake in self.mistakes:
            wrong = self.with_mistake(results, mistake)
            for group in groups:
                changed = [name for name in group if name in wrong]
                if changed and all(is_near(wrong[name], results[name]) for name in changed):
                    yield f"the mistake {mistake.id} lands within 2% of {', '.join(group)}"
        for step in self.steps.values():
            if any(each.is_borderline(results) for each in step.stated.conditions):
                yield f"the values are within 2% of another case of {step.name}"

    def in_symbols(
        self, name: str, mistake: WrongFormula | None = None, keep: Collection[str] = ()
    ) -> Formula:
        """The step in terms of the given values, and of the steps to `keep`."""
        spelt: dict[str, Formula] = {}
        sizes: dict[str, int] = {}

        def spell(each: str) -> None:
            formula = self.steps[each].formula
            formula = mistake.formulas.get(each, formula) if mistake else formula
            for used in formula.names:
                if used in self.steps and used not in keep and used not in spelt:
                    spell(used)
            sizes[each], spelt[each] = formula.size(sizes), formula.with_formulas(spelt)
            if self.tidy and sizes[each] <= LARGEST_TIDIED:
                spelt[each] = self.tidy(spelt[each])
                sizes[each] = spelt[each].size({})

        spell(name)
        if sizes[name] > LARGEST_FORMULA:
            cause = f"{name} is too long to be asked in symbols"
            raise InputError(f"steps.{name}", cause, "Ask for its value.")
        return spelt[name]


def worked_out(formulas: Formulas, values: Values) -> dict[str, float]:
    """The values, with the result of each formula that has one."""
    known = dict(values)
    for name, formula in formulas.items():
        with suppress(UndefinedValueError, KeyError):
            known[name] = formula.value(known)
    return known


def spelt_out(formulas: Formulas) -> dict[str, Formula]:
    """The formulas, with each put into those after it."""
    spelt: dict[str, Formula] = {}
    for name, formula in formulas.items():
        spelt[name] = formula.with_formulas(spelt)
    return spelt
