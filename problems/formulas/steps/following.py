"""How the answer to a step follows from the student's earlier answers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from dashpot.grader.follow_through.follows import (
    Follows,
    Use,
    as_root,
    by_formula,
    either,
    in_case,
    unchecked,
)
from dashpot.problems.formulas.steps.asked import Asked, Members
from dashpot.problems.formulas.steps.calculation import CalculationStep
from dashpot.problems.sampling.values import Values

Sources = dict[str, str | tuple[str, str]]  # by step: the part, or the named value, that gives it


def follows(part: Asked) -> Follows:
    """The rules by which a part is worked again. A number's still lack the student's values."""
    if part.kind == "equation":
        return unchecked([x.name for x in part.earlier[::-1] if {*x.wanted} & {*part.needs}])
    rules = Rules(part)
    return either(*rules.by_the_steps(), *rules.by_other_ways(), *rules.from_whole_formulas())


def in_own_case(part: Asked) -> Follows:
    """The rules by which a student's own earlier results may point to another case."""
    calculation = part.context.calculation
    tested = (x for name in part.needs for y in calculation.steps[name].opens for x in y.conditions)
    gaps = [gap for condition in tested for gap in condition.differences]
    needs = calculation.leading_to(name for gap in gaps for name in gap.names)
    steps = {x: calculation.valued[x].formula.text for x in needs if x in calculation.valued}
    sources = (_sources(_of_kind(part, kind), steps) for kind in ("quantity", "expression"))
    texts = [gap.text for gap in gaps]
    return either(*(in_case(by_formula({}, steps, each), texts) for each in sources if each))


def with_values(rules: Follows, values: Values) -> Follows:
    others = {"also": [with_values(x, values) for x in rules["also"]]} if "also" in rules else {}
    return rules | others | ({"values": dict(values)} if "values" in rules else {})


@dataclass(frozen=True, eq=False)
class Rules:
    part: Asked

    def by_the_steps(self) -> Iterator[Follows]:
        """The author's own steps, from the student's earlier numbers or formulas."""
        part, asked, formulas = self.part, self._asked, self._formulas
        # A number's steps are kept even if it follows from no part, so that they can be diagnosed.
        if asked or not part.in_symbols:
            yield self._rule(asked)
        if formulas:
            yield self._rule(asked | formulas)
        if part.twin and asked:  # their own formula, with their own earlier numbers put in
            yield self._rule(asked | {name: formulas[name] for name in part.wanted})

    def by_other_ways(self) -> Iterator[Follows]:
        """The routes that the author lists, and any equation of those that are solved together."""
        part, calculation = self.part, self.part.context.calculation
        for route in part.context.routes:
            if route.step in part.wanted and not part.in_symbols:
                known = {name: step.formula.text for name, step in calculation.valued.items()}
                yield route.rule(self._members, known)
        for given, wanted in product(self._asked, part.wanted):
            for formula in calculation.relations(given, wanted):
                first = {given: calculation.in_symbols(given).text}
                steps = first | self._steps | first | {wanted: formula.text}
                if formula.text != self._steps[wanted]:
                    yield by_formula(self._members, steps, {given: self._asked[given]})
        before = {name: at for name, at in self._formulas.items() if name not in part.wanted}
        for sources in filter(None, (self._asked, before)):
            for step in (each for each in self._since(sources) if each.name in self._steps):
                for other in step.stated.also:
                    yield by_formula(self._members, self._steps | {step.name: other.text}, sources)

    def from_whole_formulas(self) -> Iterator[Follows]:
        """For steps that take an earlier formula at other values, or rest on its course in time."""
        part = self.part
        for step in self._since(self._asked):
            stated, needs = step.stated, part.context.calculation.needs[step.name]
            formulas = _sources(_of_kind(part, "expression"), needs)
            at = {name: each.text for name, each in stated.at.items()}
            is_timed = stated.start or replace(stated, sides=stated.unmoved).rates
            sides = [] if is_timed else [each.text for each in stated.unmoved]
            if len(sides) == 1 and sides[0] in formulas and step.name in self._steps:
                yield self._rule({step.name: formulas[sides[0]]}, {step.name: Use(at)})
            elif sides[1:] and part.wanted == (step.name,) and not step.opens[1:]:
                yield as_root(self._rule(formulas), sides, at) if formulas else {}
            elif (stated.unmoved or stated.start) and not part.twin:
                kinds = ("equation", "expression") if stated.unmoved else ("equation",)
                earlier = (x for x in reversed(part.earlier) if x.kind in kinds)
                yield unchecked([each.name for each in earlier if {*each.wanted} & {*needs}])

    def _rule(self, sources: Sources, uses: Mapping[str, Use] | None = None) -> Follows:
        return by_formula(self._members, self._steps, sources, uses=uses)

    def _since(self, sources: Sources) -> list[CalculationStep]:
        """The steps that lie between these earlier answers and this one."""
        calculation, needs = self.part.context.calculation, self.part.needs
        settled = calculation.leading_to(name for name in sources if name in needs)
        return [calculation.steps[name] for name in needs if name not in settled]

    @cached_property
    def _members(self) -> Members:
        pairs = zip(self.part.members, self.part.steps, strict=True)
        return {
            x: (step.name, "" if self.part.in_symbols else step.measure.text) for x, step in pairs
        }

    @cached_property
    def _steps(self) -> dict[str, str]:
        """Those that it needs, and those that a student's own formula or another route may name."""
        part, calculation = self.part, self.part.context.calculation
        named = [name for each in part.earlier for name in each.wanted] * part.context.names_results
        others = (other for name in part.needs for other in calculation.steps[name].stated.also)
        needs = calculation.leading_to(
            [*part.wanted, *named, *(x for y in others for x in y.names)]
        )
        usable = calculation.steps if part.in_symbols else calculation.valued
        return {name: usable[name].formula.text for name in needs if name in usable}

    @cached_property
    def _asked(self) -> Sources:
        """The earlier answers of its own kind."""
        part = self.part
        if part.in_numbers:  # it may come from any earlier answer, such as itself in symbols
            return _sources((x for x in part.earlier if x.kind != "equation"), self._steps)
        alike = (each for each in _of_kind(part, part.kind) if not each.in_numbers)
        return _sources(alike, self._steps.keys() - {*part.wanted})

    @cached_property
    def _formulas(self) -> Sources:
        """For a number: the student's own formulas, for this step or an earlier one."""
        earlier = () if self.part.in_symbols else _of_kind(self.part, "expression")
        return _sources(earlier, self._steps)


def _of_kind(part: Asked, kind: str) -> list[Asked]:
    return [each for each in part.earlier if each.kind == kind]


def _sources(parts: Iterable[Asked], steps: Collection[str]) -> Sources:
    return {
        name: (part.name, member) if member else part.name
        for part in parts
        for member, name in zip(part.members, part.wanted, strict=True)
        if name in steps
    }
