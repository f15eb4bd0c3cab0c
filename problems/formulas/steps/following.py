"""What a part asks of a calculation, and how its answer follows from the student's earlier ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from dashpot.grader.follow_through.follows import (
    Follows,
    Use,
    as_root,
    by_formula,
    either,
    in_case,
    unchecked,
)
from dashpot.grader.key import Names
from dashpot.problems.formulas.steps.calculation import Calculation, CalculationStep, WrongFormula
from dashpot.problems.formulas.steps.trials import Trials
from dashpot.problems.sampling.values import Values

Members = Mapping[str, tuple[str, str]]
Sources = dict[str, str | tuple[str, str]]  # by step: the part, or the named value, that gives it


@dataclass(frozen=True)
class Route:
    """Another way to a step's number from earlier answers, for follow-through."""

    step: str
    formulas: Mapping[str, str]  # each replaces a step of the calculation, or comes before them
    asked: Mapping[str, str]  # by step: the part that gives it
    uses: Mapping[str, Use] = field(default_factory=dict)

    def rule(self, members: Members, steps: Mapping[str, str]) -> Follows:
        new = {name: text for name, text in self.formulas.items() if name not in steps}
        names = list(steps)[: list(steps).index(self.step) + 1]
        old = {name: self.formulas.get(name, steps[name]) for name in names}
        return by_formula(members, new | old, self.asked, uses=self.uses)


@dataclass(frozen=True, eq=False)
class StepContext:
    """What the parts of one problem share."""

    calculation: Calculation
    names: Names
    # Whether it has an equation, a part with several values, or a formula beside its value. Then
    # answers may name earlier results. Other problems keep the keys that they were released with.
    names_results: bool
    trials: Trials
    routes: Sequence[Route] = ()
    other_mistakes: Sequence[WrongFormula] = ()  # each in one step; they have no say in the draw


@dataclass(frozen=True, eq=False)
class Asked:
    name: str
    wanted: tuple[str, ...]  # the steps
    kind: Literal["quantity", "expression", "equation"]
    context: StepContext
    earlier: tuple["Asked", ...]
    in_numbers: bool = False  # its formula has the student's values in it, and only variables left
    twin: str = ""  # the earlier part that asks for the same in symbols

    @property
    def in_symbols(self) -> bool:
        return self.kind != "quantity"

    @property
    def steps(self) -> list[CalculationStep]:
        return [self.context.calculation.steps[name] for name in self.wanted]

    @property
    def members(self) -> tuple[str, ...]:
        """The names in its answer. A single value has none."""
        return self.wanted if self.wanted[1:] else ("",)

    @cached_property
    def needs(self) -> list[str]:
        return self.context.calculation.leading_to(self.wanted)

    @cached_property
    def declared(self) -> list[str]:
        """The earlier results that a formula may name."""
        if not (self.context.names_results and self.in_symbols) or self.in_numbers:
            return []
        named = {name for part in self.earlier for name in part.wanted} - {*self.wanted}
        return [name for name in self.context.calculation.valued if name in named]


def follows(part: Asked) -> Follows:
    """The rules by which a part is worked again. A number's still lack the student's values."""
    calculation, is_number = part.context.calculation, not part.in_symbols
    if part.kind == "equation":
        return unchecked([x.name for x in part.earlier[::-1] if {*x.wanted} & {*part.needs}])
    # A student's own formula may name any earlier result.
    named = [name for each in part.earlier for name in each.wanted] * part.context.names_results
    usable = calculation.valued if is_number else calculation.steps
    named += [
        x for name in part.needs for y in calculation.steps[name].stated.also for x in y.names
    ]
    needs = calculation.leading_to([*part.wanted, *named])
    steps = {name: usable[name].formula.text for name in needs if name in usable}
    members = {
        member: (step.name, step.measure.text * is_number)
        for member, step in zip(part.members, part.steps, strict=True)
    }
    earlier = [each for each in part.earlier if each.kind != "equation"]
    if part.in_numbers:  # it may come from any earlier answer, such as itself in symbols
        asked = _sources(earlier, steps)
    else:
        alike = (x for x in earlier if x.in_symbols == part.in_symbols and not x.in_numbers)
        asked = _sources(alike, steps.keys() - {*part.wanted})
    # A number's steps are kept even if it follows from no part, so that they can be diagnosed.
    rules = [by_formula(members, steps, asked)] if asked or is_number else []
    # A number may also come from the student's own formula, for this step or an earlier one.
    if formulas := _sources((x for x in earlier if x.in_symbols and is_number), steps):
        rules.append(by_formula(members, steps, asked | formulas))
    if part.twin and asked:  # their own formula, with their own earlier numbers put in
        rules.append(by_formula(members, steps, asked | {x: formulas[x] for x in part.wanted}))
    for route in (each for each in part.context.routes if is_number and each.step in part.wanted):
        rules.append(route.rule(members, {x: y.formula.text for x, y in usable.items()}))
    rules += [by_formula(members, *each) for each in _by_other_equations(part, steps, asked)]
    for name in (name for name in _own_steps(part, asked) if name in steps and asked):
        others = (steps | {name: each.text} for each in usable[name].stated.also)
        rules += [by_formula(members, each, asked) for each in others]
    return either(*rules, *_from_other_values(part, members, steps, asked))


def in_own_case(part: Asked) -> Follows:
    """The rules by which a student's own earlier results may point to another case."""
    calculation = part.context.calculation
    tested = (x for name in part.needs for y in calculation.steps[name].opens for x in y.conditions)
    gaps = [gap for condition in tested for gap in condition.differences]
    needs = calculation.leading_to(x for gap in gaps for x in gap.names if x in calculation.steps)
    steps = {
        name: calculation.steps[name].formula.text for name in needs if name in calculation.valued
    }
    alike = ([x for x in part.earlier if x.kind == kind] for kind in ("quantity", "expression"))
    sources = filter(None, (_sources(each, steps) for each in alike))
    return either(*(in_case(by_formula({}, steps, x), [gap.text for gap in gaps]) for x in sources))


def with_values(rules: Follows, values: Values) -> Follows:
    others = {"also": [with_values(x, values) for x in rules["also"]]} if "also" in rules else {}
    return rules | others | ({"values": dict(values)} if "values" in rules else {})


def _sources(parts: Iterable[Asked], steps: Iterable[str]) -> Sources:
    return {
        name: (part.name, member) if member else part.name
        for part in parts
        for member, name in zip(part.members, part.wanted, strict=True)
        if name in steps
    }


def _by_other_equations(
    part: Asked, steps: Mapping[str, str], asked: Sources
) -> Iterator[tuple[dict[str, str], Sources]]:
    """Of unknowns that are solved together, a student may get one from another by any equation."""
    calculation = part.context.calculation
    for known, wanted in ((known, wanted) for known in asked for wanted in part.wanted):
        for formula in calculation.relations(known, wanted):
            if formula.text != steps[wanted]:
                first = {known: calculation.in_symbols(known).text}
                yield first | dict(steps) | first | {wanted: formula.text}, {known: asked[known]}


def _from_other_values(
    part: Asked, members: Members, steps: Mapping[str, str], asked: Sources
) -> Iterator[Follows]:
    """The rules for steps that take an earlier formula at other values, or solve its equation."""
    calculation = part.context.calculation
    for step in (calculation.steps[name] for name in _own_steps(part, asked)):
        stated, needs = step.stated, calculation.needs[step.name]
        earlier = [x for x in part.earlier if x.in_symbols and {*x.wanted} & {*needs}]
        formulas = _sources((x for x in earlier if x.kind == "expression"), needs)
        at = {name: each.text for name, each in stated.at.items()}
        is_plain = not (stated.start or replace(stated, sides=stated.unmoved).rates)
        taken = [each.text for each in stated.unmoved if is_plain]
        if len(taken) == 1 and taken[0] in formulas and step.name in steps:
            yield by_formula(
                members, steps, {step.name: formulas[taken[0]]}, uses={step.name: Use(at)}
            )
        elif taken[1:] and part.in_symbols and part.wanted == (step.name,) and not step.opens[1:]:
            yield as_root(by_formula(members, steps, formulas), taken, at) if formulas else {}
        elif (stated.unmoved or stated.start) and not part.twin:
            sources = (x.name for x in reversed(earlier) if stated.unmoved or x.kind == "equation")
            yield unchecked(list(sources))


def _own_steps(part: Asked, asked: Sources) -> list[str]:
    """The steps that lie between the earlier answers and this one."""
    settled = part.context.calculation.leading_to(name for name in asked if name in part.needs)
    return [name for name in part.needs if name not in settled]
