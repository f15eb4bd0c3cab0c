"""Sample draws, the same for everyone, by which a problem is understood before it is set."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.formulas.steps.calculation import Formulas, worked_out
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.requirements import read_requirement
from dashpot.problems.sampling.values import Range, Values

if TYPE_CHECKING:
    from dashpot.problems.formulas.principles.solver import Solver

TRIALS, ATTEMPTS = 24, 400
ANY_NUMBER = 0.37  # for a variable


@dataclass(frozen=True, eq=False)
class Trials:
    parameters: Parameters
    require: Sequence[str]
    variables: Sequence[str]

    @cached_property
    def draws(self) -> list[Values]:
        """They meet those requirements that name only given values."""
        rules = []
        for text in self.require:
            with suppress(InputError):
                rules.append(read_requirement(text, self.parameters.measures, ""))

        def drawn(attempt: int) -> Values:
            with suppress(UndefinedValueError):
                values = self.parameters.draw(Chance("trial").fork(str(attempt)))
                if all(rule.holds(values) for rule in rules):
                    return values | dict.fromkeys(self.variables, ANY_NUMBER)
            return {}

        return list(islice(filter(None, map(drawn, range(ATTEMPTS))), TRIALS))

    def differ(self, names: Collection[str], right: Formulas, wrong: Formulas) -> bool:
        """Whether the `wrong` formulas, in place of right ones, change any of these steps."""
        for trial in self.draws:
            true, other = worked_out(right, trial), worked_out({**right, **wrong}, trial)
            if {*names} <= true.keys() & other.keys():
                return not all(math.isclose(other[x], true[x], abs_tol=1e-12) for x in names)
        return False

    @cached_property
    def solver(self) -> "Solver":
        from dashpot.problems.formulas.principles.solver import Solver  # late, for SymPy

        return Solver({*filter(self.parameters.is_positive, self.parameters)}, self.draws)

    @cached_property
    def ranges(self) -> dict[str, list[str]]:
        """Of acute angles and of fractions. A formula need hold only there: sqrt(1 - cos^2)."""
        ranges = {}
        for name, each in self.parameters.items():
            if isinstance(drawn := each.source, Range) and not any(each.measure.dimension):
                ends = {"pi/2": math.pi / 2, "pi": math.pi} if each.measure.angle else {"1": 1.0}
                low, high = drawn.at(0), drawn.at(drawn.count - 1)
                if fitting := [text for text, end in ends.items() if 0 < low <= high < end]:
                    ranges[name] = ["0", fitting[0]]
        return ranges
