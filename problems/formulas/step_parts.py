"""The part that asks for one step of a calculation."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from dashpot.documents.tree import Equations, Paragraph
from dashpot.grader.follow_through.follows import Follows, Use, by_formula, either
from dashpot.grader.key import Key, Mistake, Names
from dashpot.notation.round_off import Sized
from dashpot.problems.formulas.calculation import Calculation, CalculationStep, WrongFormula
from dashpot.problems.formulas.formula import Formula, UndefinedValueError
from dashpot.problems.formulas.numbers_in import put_in, with_numbers
from dashpot.problems.formulas.own_questions import how_to_type
from dashpot.problems.formulas.zeros import mistaken_results, sized_results
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.tolerances import with_zero_tolerance
from dashpot.problems.variant import Blocks, Part


@dataclass(frozen=True)
class Worked:
    """One student's results, right and with each mistake."""

    values: Values
    results: Values
    mistaken: Mapping[str, Values]
    sized: Mapping[str, Sized]


def work_out(calculation: Calculation, values: Values) -> Worked:
    sized = sized_results(calculation, values)
    mistaken = {
        each.id: mistaken_results(calculation, sized, each) for each in calculation.mistakes
    }
    return Worked(values, {name: each.value for name, each in sized.items()}, mistaken, sized)


@dataclass(frozen=True)
class Route:
    """Another way to a step's number from earlier answers, for follow-through."""

    step: str
    formulas: Mapping[str, str]  # each replaces a step of the calculation, or comes before them
    asked: Mapping[str, str]  # by step: the part that gives it
    uses: Mapping[str, Use] = field(default_factory=dict)

    def rule(
        self, members: Mapping[str, tuple[str, str]], steps: Mapping[str, str], values: Values
    ) -> Follows:
        new = {name: text for name, text in self.formulas.items() if name not in steps}
        names = list(steps)[: list(steps).index(self.step) + 1]
        old = {name: self.formulas.get(name, steps[name]) for name in names}
        return by_formula(members, new | old, self.asked, values, self.uses)


@dataclass(frozen=True, eq=False)
class StepPart:
    name: str
    step: CalculationStep
    in_symbols: bool
    calculation: Calculation
    names: Names
    earlier: tuple["StepPart", ...]
    routes: tuple[Route, ...] = ()
    other_mistakes: tuple[WrongFormula, ...] = ()  # in this step; they have no say in the draw
    in_numbers: bool = False  # its formula has the student's values in it, and only variables left

    def pose(self, worked: Worked) -> Part:
        step = self.step
        if self.in_numbers:
            key, shown = self._formula(worked.values)
            wanted = ", with your numbers put in"
        elif self.in_symbols:
            key, shown = self._symbolic
            wanted = ", in symbols"
        else:
            key, shown = self._numeric(worked), step.measure.result(worked.results[step.name])
            key, wanted = with_zero_tolerance(key, worked.sized[step.name], step.measure), ""
        prompt = " ".join(filter(None, ("Find", step.written.meaning, f"${step.latex}${wanted}.")))
        answer = (Equations((f"{step.latex} = {shown}",), boxed=True),)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: (*self._working(worked), *answer),
            entry=how_to_type(
                key.kind, None if self.in_symbols else step.measure, "", self.in_numbers
            ),
            room=1.2 + 0.8 * min(len(self._new_steps), 4),
            borrowed=lambda names: self._borrowed(worked, names),
        )

    @cached_property
    def _alike(self) -> tuple["StepPart", ...]:
        return tuple(part for part in self.earlier if part.in_symbols == self.in_symbols)

    @cached_property
    def _new_steps(self) -> list[str]:
        """The steps to show: its own, and those before it that no earlier part has shown."""
        needs = self.calculation.needs
        done = {name for part in self._alike for name in needs[part.step.name]} - {self.step.name}
        return [name for name in needs[self.step.name] if name not in done]

    def _working(self, worked: Worked) -> Blocks:
        results = None if self.in_symbols else worked.results
        numbered = len(self._new_steps) > 1
        return tuple(
            block
            for number, name in enumerate(self._new_steps, start=1)
            for block in self.calculation.worked(name, results, number if numbered else 0)
        )

    def _borrowed(self, worked: Worked, set_parts: Collection[str]) -> Blocks:
        needs = self.calculation.needs
        shown = {*self._new_steps}.union(
            *(needs[part.step.name] for part in self._alike if part.name in set_parts)
        )
        results = None if self.in_symbols else worked.results
        missing = (name for name in needs[self.step.name] if name not in shown)
        return tuple(block for name in missing for block in self.calculation.worked(name, results))

    def _numeric(self, worked: Worked) -> Key:
        name, typed = self.step.name, self.step.measure.typed
        mistakes = tuple(
            Mistake(each.id, typed(worked.mistaken[each.id][name]), each.say, each.hint)
            for each in self.calculation.mistakes
            if name in worked.mistaken[each.id]
        )
        taken = [worked.results[name], *(e[name] for e in worked.mistaken.values() if name in e)]
        for each in self.other_mistakes:
            with suppress(UndefinedValueError):
                wrong = each.formula.value(worked.results)
                if not any(is_near(wrong, other) for other in taken):
                    mistakes += (Mistake(each.id, typed(wrong), each.say, each.hint),)
        return self._key("quantity", typed(worked.results[name]), mistakes, worked.values)

    @cached_property
    def _symbolic(self) -> tuple[Key, str]:
        return self._formula(None)

    def _formula(self, values: Values | None) -> tuple[Key, str]:
        """The key of the step as a formula, and its LaTeX. Any values are put into it."""
        calculation, name = self.calculation, self.step.name

        def spelt(mistake: WrongFormula | None = None) -> Formula:
            formula = calculation.in_symbols(name, mistake)
            if values is None:
                return formula
            return Formula(put_in(formula.tree, values, self.names), formula.place)

        right = spelt()
        mistakes = tuple(
            Mistake(each.id, spelt(each).text, each.say, each.hint)
            for each in calculation.mistakes
            if name in calculation.reached_by(each)
        )
        key = self._key("expression", right.text, mistakes, None)
        return key if values is None else with_numbers(key, values), right.latex()

    def _key(
        self, kind: str, text: str, mistakes: tuple[Mistake, ...], values: Values | None
    ) -> Key:
        needs = self.calculation.needs[self.step.name]
        if self.in_numbers:  # it may come from any earlier answer, such as itself in symbols
            asked = {part.step.name: part.name for part in self.earlier if part.step.name in needs}
        else:
            alike = (part for part in self._alike if not part.in_numbers)
            asked = {part.step.name: part.name for part in alike if part.step.name in needs[:-1]}
        # A number may also come from the student's own formula, for this step or an earlier one.
        symbolic = (part for part in self.earlier if part.in_symbols and not self.in_symbols)
        formulas = {part.step.name: part.name for part in symbolic if part.step.name in needs}
        steps = {name: self.calculation.steps[name].formula.text for name in needs}
        members = {"": (self.step.name, "" if self.in_symbols else self.step.measure.text)}
        # A number's steps are kept even if it follows from no part, so that they can be diagnosed.
        rules = [by_formula(members, steps, asked, values)] if asked or values else []
        if formulas:
            rules.append(by_formula(members, steps, {**asked, **formulas}, values))
        for route in self.routes if values else ():
            known = {name: each.formula.text for name, each in self.calculation.steps.items()}
            rules.append(route.rule(members, known, values or {}))
        follows = either(*rules)
        return replace(self.names.key(kind, text, {}), mistakes=mistakes, follows=follows)
