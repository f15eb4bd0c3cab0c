"""What a part asks of a calculation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from dashpot.grader.follow_through.follows import (
    Follows,
    Use,
    by_formula,
)
from dashpot.grader.key import Names
from dashpot.problems.formulas.steps.calculation import Calculation, CalculationStep, WrongFormula
from dashpot.problems.formulas.steps.trials import Trials

Members = Mapping[str, tuple[str, str]]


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
