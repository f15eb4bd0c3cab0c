"""The part that asks for one step of a calculation, or for several."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.documents.tree import Equations, Paragraph
from dashpot.grader.follow_through.follows import Follows, either
from dashpot.grader.key import Key
from dashpot.problems.formulas.own_questions import how_to_type
from dashpot.problems.formulas.steps import working
from dashpot.problems.formulas.steps.asked import Asked
from dashpot.problems.formulas.steps.following import follows, in_own_case, with_values
from dashpot.problems.formulas.steps.keys import Worked, equation_key, numeric_key, symbolic_key
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part, named_entry
from dashpot.problems.writing.words import listed, listed_names, maths, plural

SMALLEST_SHARE = 0.03  # of a value's largest companion: a smaller one drowns in their rounding


@dataclass(frozen=True, eq=False)
class StepPart(Asked):
    def pose(self, worked: Worked) -> Part:
        if self.kind == "quantity":
            key, lines = numeric_key(self, worked)
            key = replace(key, follows=with_values(self._follows, worked.values))
        else:
            key, lines = self._in_symbols(worked.values) if self.in_numbers else self._common
        if self._cases:
            rules = either(dict(key.follows), with_values(self._cases, worked.values))
            key = replace(key, follows=rules)
        boxed = lines if lines[1:] else [lines[0].replace("&=", "=", 1)]
        answer = Equations(tuple(boxed), boxed=True)

        def steps() -> Blocks:
            if not self.context.names_results:
                return (*working.written(self, self._pieces, worked.results, numbered=True), answer)
            blocks = working.written(self, self._pieces, worked.results)
            return (*working.joined(blocks, lines), answer)

        def borrowed(among: Collection[str]) -> Blocks:
            missing = [each for each in working.pieces(self, among) if each not in self._pieces]
            blocks = working.written(self, missing, worked.results)
            return working.joined(blocks) if self.context.names_results else blocks

        count = 0 if self.twin else len({name for _, name in self._pieces})
        return Part(
            self.name,
            (Paragraph(self._prompt),),
            key,
            (answer,),
            steps,
            weight=0.5 if self.twin else 1,
            entry=self._entry(key),
            room=1.2 + 0.8 * min(count, 4),
            borrowed=borrowed,
        )

    def lopsided(self, results: Values) -> Iterator[str]:
        """The values that are too small beside the others of their unit."""
        for step in self.steps:
            alike = (x for x in self.steps if x.measure.dimension == step.measure.dimension)
            largest = max(abs(results[each.name]) for each in alike)
            if 0 < abs(results[step.name]) < SMALLEST_SHARE * largest:
                yield f"{step.name} is below 3% of the largest value in {self.name}"

    @cached_property
    def _pieces(self) -> list[working.Piece]:
        return working.pieces(self, [each.name for each in self.earlier])

    @cached_property
    def _follows(self) -> Follows:
        return follows(self)

    @cached_property
    def _cases(self) -> Follows:
        return in_own_case(self)

    @cached_property
    def _common(self) -> tuple[Key, list[str]]:
        return self._in_symbols(None)

    def _in_symbols(self, values: Values | None) -> tuple[Key, list[str]]:
        key, lines = equation_key(self) if self.kind == "equation" else symbolic_key(self, values)
        return replace(key, follows=self._follows), lines

    @property
    def _prompt(self) -> str:
        if self.twin:
            return f"Give the {plural(self.wanted, 'value')} of {listed_names(self.wanted)}."
        named = (f"{x.stated.written.meaning} {maths(x.name)}".lstrip() for x in self.steps)
        if self.kind == "equation":
            return f"Write the differential equation for {listed(named)}."
        how = ", in symbols" * (self.in_symbols and not self.context.names_results)
        return f"Find {listed(named)}{', with your numbers put in' if self.in_numbers else how}."

    def _entry(self, key: Key) -> Entry:
        measure = None if self.in_symbols else self.steps[0].measure
        entry = how_to_type(self.kind, measure, "", self.in_numbers)
        if key.kind == "values":
            how = "An expression" if self.in_symbols else "A number and its unit"
            entry = named_entry(self.wanted, f"{how} on each line.", in_boxes=f"{how} in each box.")
        if self.declared:
            note = " Earlier results may be used by name."
            return replace(entry, how=f"{entry.how}{note}", in_boxes=f"{entry.in_boxes}{note}")
        return entry
