"""The part that asks for one step of a calculation, or for several."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.documents.tree import Block, Equations, Paragraph
from dashpot.grader.follow_through.follows import Follows
from dashpot.grader.key import Key
from dashpot.problems.formulas.own_questions import how_to_type
from dashpot.problems.formulas.steps import working
from dashpot.problems.formulas.steps.following import Asked, follows, with_values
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
        if len(lines) == 1:
            lines = [lines[0].replace("&=", "=", 1)]
        answer = (Equations(tuple(lines), boxed=True),)
        every = [each.name for each in self.earlier]
        new = self._unshown(every)
        return Part(
            self.name,
            (Paragraph(self._prompt),),
            key,
            answer,
            lambda: self._tidied(*self._working(worked, new, every), *answer),
            weight=0.5 if self.twin else 1,
            entry=self._entry(key),
            room=1.2 + 0.8 * (not self.twin) * min(len(new), 4),
            borrowed=lambda names: self._borrowed(worked, names),
        )

    def lopsided(self, results: Values) -> Iterator[str]:
        """The values that are too small beside the others of their unit."""
        for step in self.steps:
            alike = (x for x in self.steps if x.measure.dimension == step.measure.dimension)
            largest = max(abs(results[each.name]) for each in alike)
            if 0 < abs(results[step.name]) < SMALLEST_SHARE * largest:
                yield f"{step.name} is below 3% of the largest value in {self.name}"

    @cached_property
    def _follows(self) -> Follows:
        return follows(self)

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
            entry = named_entry(self.wanted, f"{how} on each line.")
        if self.declared:
            return replace(entry, how=f"{entry.how} Earlier results may be used by name.")
        return entry

    def _unshown(self, names: Collection[str], of_any_kind: bool = False) -> list[str]:
        """The steps to show: its own, and those before it that none of these parts has shown."""
        parts = (x for x in self.earlier if x.name in names and x.kind != "equation")
        shown = (x.needs for x in parts if of_any_kind or x.in_symbols == self.in_symbols)
        done = set[str]().union(*shown) - set(() if of_any_kind else self.wanted)
        return [name for name in self.needs if name not in done]

    def _working(self, worked: Worked, names: list[str], parts: Collection[str]) -> Iterator[Block]:
        """These steps. A reason is not given again after one of the `parts` has given it."""
        calculation, is_brief = self.context.calculation, self.context.names_results
        unexplained = self._unshown(parts, of_any_kind=True) if is_brief else names
        stated = [x.wanted[0] for x in self.earlier if x.name in parts and x.kind == "equation"]
        numbered = len(names) > 1 and not is_brief and names == self._unshown(parts)
        for number, name in enumerate(names, start=1):
            step = calculation.steps[name]
            if name in unexplained and name not in stated:
                yield from working.reasons(calculation, step, worked.results, number * numbered)
            if self.kind == "equation" and name in self.wanted:
                return
            if name in unexplained:
                yield from working.method(step)
            if name in unexplained or not step.variables:
                results = None if self.in_symbols else worked.results
                yield from working.solution(calculation, step, results)

    def _borrowed(self, worked: Worked, parts: Collection[str]) -> Blocks:
        """The working that the parts which are not set would have shown."""
        every = [each.name for each in self.earlier]
        if not self.context.names_results:
            missing = [name for name in self._unshown(parts) if name not in self._unshown(every)]
            return tuple(self._working(worked, missing, ()))
        missing = [x for x in self._unshown(parts, True) if x not in self._unshown(every, True)]
        bare = [name for name in self._unshown(parts) if name not in self._unshown(every)]
        first = replace(self, kind="expression") if self.twin else self
        bare = [name for name in bare if self.twin or name not in missing]
        blocks = (*first._working(worked, missing, parts), *self._working(worked, bare, every))
        return working.joined(blocks)

    def _tidied(self, *blocks: Block) -> Blocks:
        *before, answer = blocks
        if not self.context.names_results or not isinstance(answer, Equations):
            return blocks
        aligned = tuple(x if "&" in x else x.replace("=", "&=", 1) for x in answer.lines)
        return (*working.joined((*before, replace(answer, lines=aligned)))[:-1], answer)
