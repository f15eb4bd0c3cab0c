"""The part that asks for one step of a calculation."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.documents.tree import Equations, Paragraph
from dashpot.grader.follow_through.follows import by_formula
from dashpot.grader.key import Key, Mistake, Names
from dashpot.notation.round_off import Sized
from dashpot.problems.formulas.calculation import Calculation, CalculationStep
from dashpot.problems.formulas.own_questions import how_to_type
from dashpot.problems.formulas.zeros import mistaken_results, sized_results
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


@dataclass(frozen=True, eq=False)
class StepPart:
    name: str
    step: CalculationStep
    in_symbols: bool
    calculation: Calculation
    names: Names
    earlier: tuple["StepPart", ...]

    def pose(self, worked: Worked) -> Part:
        step = self.step
        if self.in_symbols:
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
            entry=how_to_type(key.kind, step.measure),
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
        return self._key("quantity", typed(worked.results[name]), mistakes, worked.values)

    @cached_property
    def _symbolic(self) -> tuple[Key, str]:
        calculation, name = self.calculation, self.step.name
        right = calculation.in_symbols(name)
        mistakes = tuple(
            Mistake(each.id, calculation.in_symbols(name, each).text, each.say, each.hint)
            for each in calculation.mistakes
            if name in calculation.reached_by(each)
        )
        return self._key("expression", right.text, mistakes, None), right.latex()

    def _key(
        self, kind: str, text: str, mistakes: tuple[Mistake, ...], values: Values | None
    ) -> Key:
        needs = self.calculation.needs[self.step.name]
        asked = {part.step.name: part.name for part in self._alike if part.step.name in needs[:-1]}
        follows = {}
        if asked:
            formulas = {name: self.calculation.steps[name].formula.text for name in needs}
            unit = "" if self.in_symbols else self.step.measure.text
            follows = by_formula({"": (self.step.name, unit)}, formulas, asked, values)
        return replace(self.names.key(kind, text, {}), mistakes=mistakes, follows=follows)
