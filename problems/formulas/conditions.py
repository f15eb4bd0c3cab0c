"""When an option of a choice is right: comparisons of the values, joined by `and` and `or`."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dashpot.notation.tree import subtract
from dashpot.problems.formulas.formula import Formula
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.sampling.requirements import (
    COMPARISONS,
    NEAR_KEY,
    Requirement,
    read_requirement,
)
from dashpot.problems.sampling.values import Values

NEVER, OTHERWISE = "never", "otherwise"


@dataclass(frozen=True)
class Condition:
    cases: tuple[tuple[Requirement, ...], ...] = ()  # it holds if all of any one case are met
    is_default: bool = False  # it holds if no other does

    @property
    def names(self) -> list[str]:
        sides = (side for case in self.cases for each in case for side in each.sides)
        return [name for side in sides for name in side.names]

    @property
    def differences(self) -> list[Formula]:
        """Left less right, for each comparison."""
        pairs = (pair for case in self.cases for each in case for pair in pairwise(each.sides))
        return [Formula(subtract(left.tree, right.tree), left.place) for left, right in pairs]

    def holds(self, values: Values) -> bool:
        def is_met(rule: Requirement) -> bool:
            return all(COMPARISONS[sign](gap, 0) for sign, gap in _gaps(rule, values))

        return any(all(map(is_met, case)) for case in self.cases)

    def is_borderline(self, values: Values) -> bool:
        """Whether rounding could tip one of its comparisons. An exact tie is no such case."""
        gaps = (gap for case in self.cases for each in case for _, gap in _gaps(each, values))
        return any(0 < abs(gap) <= NEAR_KEY for gap in gaps)


def holding(conditions: Sequence[Condition], values: Values) -> list[int]:
    """The places of the conditions that hold, or if none does, of those that say "otherwise"."""
    found = [index for index, each in enumerate(conditions) if each.holds(values)]
    return found or [index for index, each in enumerate(conditions) if each.is_default]


def _gaps(rule: Requirement, values: Values) -> Iterator[tuple[str, float]]:
    """Each sign, with the difference of its sides as a share of their terms. Round-off is zero."""
    for sign, sides in zip(rule.signs, pairwise(rule.sides), strict=True):
        left, right = (side.value(values) for side in sides)
        size = max(side.largest_term(values) for side in sides)
        yield sign, 0.0 if math.isclose(left, right, abs_tol=1e-9 * size) else (left - right) / size


def read_condition(text: str, measures: Mapping[str, Measure], place: str) -> Condition:
    if (word := text.strip().lower()) in (NEVER, OTHERWISE):
        return Condition(is_default=word == OTHERWISE)
    cases = (re.split(r"\sand\s", case) for case in re.split(r"\sor\s", text))
    return Condition(tuple(tuple(read_requirement(x, measures, place) for x in c) for c in cases))
