"""What all the parts of one linkage problem share. It is derived once, for every student."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sympy import Expr, Symbol

from dashpot.drawing.mechanics.linkages.pose import Pose, pose_of
from dashpot.dynamics.model import Model
from dashpot.dynamics.symbols import rate
from dashpot.grader.key import Key, Mistake, ModelText, Names
from dashpot.mechanics.linkages import newton
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.mistakes import Slip, slips
from dashpot.mechanics.linkages.small import linear_model, linearised
from dashpot.mechanics.linkages.terms import Terms, summed
from dashpot.problems.domains.linkages.writing import Writer, as_text
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.values import Values

Results = Mapping[str, Terms]


@dataclass(frozen=True, eq=False)
class Setting:
    linkage: Linkage
    parameters: Parameters
    names: Names
    typical: Values  # they give the figure its proportions
    small: bool = False  # the whole problem is about small motion

    @cached_property
    def write(self) -> Writer:
        return Writer(self.linkage)

    @cached_property
    def pose(self) -> Pose:
        return pose_of(self.linkage, self.typical, self.small)

    @cached_property
    def slips(self) -> tuple[Slip, ...]:
        return tuple(slips(self.linkage))

    @property
    def equations(self) -> Results:
        return newton.equations(self.linkage)

    @cached_property
    def small_equations(self) -> Results:
        return linearised(self.linkage, self.equations)

    @cached_property
    def linear(self) -> Model:
        return linear_model(self.linkage, self.small_equations)

    @cached_property
    def graded_model(self) -> ModelText:
        return ModelText(self.equations_text(self.small_equations), self.linkage.inputs)

    @cached_property
    def wrong_linear(self) -> tuple[tuple[Slip, Model], ...]:
        """The slips that change the small motion, each with the model that it gives."""
        seen, found = {self.equations_text(self.small_equations)}, []
        for slip in self.slips:
            wrong = linearised(self.linkage, slip.made_in(self.equations))
            if (text := self.equations_text(wrong)) and text not in seen:
                seen.add(text)
                found.append((slip, linear_model(self.linkage, wrong)))
        return tuple(found)

    def equations_text(self, equations: Results) -> str:
        """Empty if a slip has left some coordinate without its acceleration."""
        if not all(summed(terms).has(rate(name, 2)) for name, terms in equations.items()):
            return ""
        return as_text(self.write.equations(equations))

    def mistakes(self, results: Results, text_of: Callable[[Results], str]) -> tuple[Mistake, ...]:
        """Each slip that changes these results, as the answer that it leads to."""

        def found() -> Iterator[Mistake]:
            seen = {text_of(results), ""}
            for slip in self.slips:
                wrong = slip.made_in(results)
                if not slip.of_modes and wrong != results and (text := text_of(wrong)) not in seen:
                    seen.add(text)
                    yield Mistake(slip.id, text, slip.say, slip.hint)

        return tuple(found())

    def key(self, kind: str, text: str, details: Mapping[str, Any] | None = None) -> Key:
        names = self.names
        return Key(kind, text, names.symbols, names.varying, names.positive, details=details or {})

    def unused(self, *names: str) -> str:
        taken = {*self.names.symbols, *self.names.varying}
        return next((name for name in names if name not in taken), names[-1])

    def constants(self, values: Values) -> dict[str, float]:
        return {name: values[name] for name in self.linkage.parameters}


def number(expr: Expr, values: Values) -> float:
    return float(expr.xreplace({Symbol(name): value for name, value in values.items()}))
