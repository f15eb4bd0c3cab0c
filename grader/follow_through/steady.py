"""The operating point of a student's own equations, and their linear model there."""

from collections.abc import Mapping, Sequence
from itertools import chain

from dashpot.dynamics.numeric.roots import roots, starts
from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.linear import expression_of, residuals_in
from dashpot.grader.follow_through.follows import Steady
from dashpot.grader.key import Key
from dashpot.notation.tree import Tree, symbols_in, terms_of
from dashpot.notation.values.evaluation import evaluate

STEP = 1e-5  # of a value, over which a slope is taken


class OwnPoint:
    """Where these equations settle under a key's rule, unless the `point` is given.

    Raises IllPosedError if they do not settle.
    """

    def __init__(self, key: Key, equations: str, point: Mapping[str, float] | None = None) -> None:
        vocabulary, rule = key.names.vocabulary, Steady(**key.follows["steady"])
        self.residuals, self.varying = residuals_in(equations, vocabulary), vocabulary.varying
        if len(self.residuals) != len(rule.start):
            raise IllPosedError
        tied = {name: expression_of(text, vocabulary) for name, text in rule.tied.items()}
        moving = (each for each in symbols_in(*self.residuals) if each.name in self.varying)
        given = dict.fromkeys(map(str, moving), 0.0) | dict(rule.values)
        sums = list(map(terms_of, self.residuals))

        def at(root: Sequence[float]) -> dict[str, float]:
            values = given | dict(zip(rule.start, root, strict=True))
            return values | {name: evaluate(formula, values) for name, formula in tied.items()}

        def terms(root: Sequence[float]) -> list[list[float]]:
            values = at(root)
            return [[evaluate(term, values) for term in each] for each in sums]

        start = [(point or {}).get(name, value) for name, value in rule.start.items()]
        guesses = chain([start], starts(len(start)))
        if (root := start if point else next(roots(terms, guesses), None)) is None:
            raise IllPosedError
        self.values = at(root)

    def linear(self) -> str:
        """The equations to first order, in which each variable stands for its deviation."""
        lines = []
        for residual in self.residuals:
            names = dict.fromkeys(str(x) for x in symbols_in(residual) if x.name in self.varying)
            slopes = {name: _slope(residual, name, self.values) for name in names}
            terms = (f"({slope:.6e})*{name}" for name, slope in slopes.items() if slope)
            lines.append(f"{' + '.join(terms) or 0} = 0")
        return "; ".join(lines)


def _slope(formula: Tree, name: str, values: Mapping[str, float]) -> float:
    def across(step: float) -> float:
        ahead, behind = ({**values, name: values[name] + way} for way in (step, -step))
        return (evaluate(formula, ahead) - evaluate(formula, behind)) / (2 * step)

    step = STEP * (abs(values[name]) or 1.0)
    wide, narrow = across(4 * step), across(step)
    if abs(wide - narrow) <= 0.01 * abs(narrow):
        return narrow
    if abs(narrow) < abs(wide):  # it shrinks with the step, as that of v |v| does at zero
        return 0.0
    raise IllPosedError
