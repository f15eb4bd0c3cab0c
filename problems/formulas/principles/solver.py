"""Solves the equations of a problem's steps once, and picks the root that the author means."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

import sympy
from sympy import Expr, Symbol

from dashpot.dynamics.reading import HIGHEST_POWER, from_tree
from dashpot.errors import InputError
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Call, Power, Tree, children, symbols_in, walk
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula
from dashpot.problems.formulas.principles.algebra import UnsolvedError, motion, solutions
from dashpot.problems.formulas.principles.closed_form import brackets_last, forms_of
from dashpot.problems.formulas.steps.calculation import Formulas, spelt_out, worked_out
from dashpot.problems.formulas.steps.statements import Statement
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import to_tree

MOST_TOGETHER = 8  # equations
MOST_ROOTS = 8
OTHER_TURNS = (1, -1, 2, -2)
_UNDEFINED = (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I)


@dataclass(frozen=True, eq=False)
class Solver:
    positive: Collection[str]
    trials: Sequence[Values]  # sample draws, with some number for each variable
    _tidied: dict[str, Formula] = field(default_factory=dict)

    def solve(self, group: Sequence[Statement], above: Formulas, right: Formulas) -> Formulas:
        """A formula for each unknown, in the order in which they are worked out.

        A mistake's equations come with the `right` formulas, and take the root nearest to those.
        """
        if len(group) > MOST_TOGETHER:
            cure = f"Up to {MOST_TOGETHER} can be. Put first the steps that need no later one."
            raise InputError(group[0].place, f"{len(group)} equations are solved together", cure)
        names, is_chosen = [each.name for each in group], any(each.root for each in group)
        roots = self._roots(group, names)
        if len(roots) == 1 and not is_chosen:  # each draw is checked, so it need not be tried here
            return roots[0]
        trials = [worked_out(above, each) for each in self.trials]
        if is_chosen and not any(_fitted(group, root, x) for root in roots for x in trials):
            roots = self._roots(group, names, OTHER_TURNS)
        if len(roots) == 1:
            return roots[0]
        fits = [[_fitted(group, root, trial) for root in roots] for trial in trials]
        counts = [sum(map(bool, column)) for column in zip(*fits, strict=True)]
        place = next((each for each in group if each.root), group[-1]).place
        if not any(counts):
            cause = "the equations have no real solution" + " that meets root" * is_chosen
            raise InputError(place, cause, "Mend them, or the ranges of the values.")
        if right:
            true = worked_out(right, self.trials[0])
            likeliest = [x for x, count in zip(roots, counts, strict=True) if count == max(counts)]
            return min(likeliest, key=lambda root: _distance(worked_out(root, trials[0]), true))
        for found in fits:
            if len(distinct := list(dict.fromkeys(filter(None, found)))) > 1:
                cause = f"there are several solutions, such as {distinct[0]} and {distinct[1]}"
                cure = f'Say which is meant, as in root = "{group[-1].name} > 0".'
                raise InputError(place, cause, "Make root narrower." if is_chosen else cure)
        return roots[counts.index(max(counts))]

    def relations(self, group: Sequence[Statement], known: str, wanted: str) -> list[Formula]:
        """Each way to get one unknown from another, by leaving out one of the equations."""
        found = {}
        unknowns = [each.name for each in group if each.name != known]
        for left_out in group:
            with suppress(InputError):
                root, *others = self._roots([x for x in group if x is not left_out], unknowns)
                if not others and known in (formula := self.tidy(spelt_out(root)[wanted])).names:
                    found[formula.text] = formula
        return list(found.values())

    def tidy(self, formula: Formula) -> Formula:
        """The formula in its shortest form."""
        if formula.text not in self._tidied:
            forms = []
            with suppress(UnsolvedError):
                found = self._forms(self._expression(formula), formula.place)
                forms = [each for each in found if self._agree(each, formula)]
            self._tidied[formula.text] = min([*forms, formula], key=_length)
        return self._tidied[formula.text]

    def _roots(
        self, group: Sequence[Statement], names: Sequence[str], turns: Sequence[int] = ()
    ) -> list[Formulas]:
        group = sorted(group, key=lambda each: self._is_curved(each, names))  # the easy ones first
        order = [each.name for each in group]
        names = sorted(names, key=lambda name: [*order, name].index(name))
        unknowns = [self._symbol(name) for name in names]
        places = {each.name: each.place for each in group}
        try:
            residuals = [self._expression(each.residual) for each in group]
            if group[0].start:
                start = [self._expression(each) for each in group[0].start]
                found = [{unknowns[0]: motion(residuals[0], unknowns[0], self._symbol("t"), start)}]
            else:
                found = list(islice(solutions(residuals, unknowns, turns), MOST_ROOTS))
        except UnsolvedError as error:
            raise InputError(group[error.index].place, error.cause, error.cure) from None
        roots: list[Formulas] = []
        for solution in found:
            forms = {x.name: self._forms(y, places.get(x.name, "")) for x, y in solution.items()}
            for each in group:  # an equation that is already solved stays as it was written
                left, right = each.sides
                if left.text == each.name in forms and {*right.names}.isdisjoint(names):
                    forms[each.name] = [right]
            if all(forms.values()):
                roots.append({name: min(each, key=_length) for name, each in forms.items()})
        if not roots:
            raise InputError(group[-1].place, "the equations have no real solution", "Mend them.")
        return roots

    def _is_curved(self, statement: Statement, names: Sequence[str]) -> bool:
        inside = (x for x in walk(statement.residual.tree) if isinstance(x, Power | Call))
        return any(each.name in names for each in symbols_in(*inside))

    def _symbol(self, name: str) -> Symbol:
        return Symbol(name, positive=True) if name in self.positive else Symbol(name, real=True)

    def _expression(self, formula: Formula) -> Expr:
        if _highest_power(formula.tree) > HIGHEST_POWER:
            raise UnsolvedError(0, "a power is too high", f"Use powers up to {HIGHEST_POWER}.")
        plain = from_tree(formula.tree)
        if plain.has(*_UNDEFINED):
            raise UnsolvedError(0, "this has no real value", "Mend the formula.")
        return plain.xreplace({each: self._symbol(each.name) for each in plain.free_symbols})

    def _forms(self, expression: Expr, place: str) -> list[Formula]:
        """Its forms that are real, and that can be typed."""
        forms = []
        values = self.trials[0] if self.trials else {}
        for form in () if expression.has(*_UNDEFINED) else forms_of(expression, values):
            with suppress(ValueError, InputError):
                names = [each.name for each in form.free_symbols]
                forms.append(read_formula(to_text(brackets_last(to_tree(form))), names, place))
        return [each for each in forms if not each.is_complex]

    def _agree(self, first: Formula, second: Formula) -> bool:
        """Whether they are equal on some trials. Two roots of negative numbers might not be."""
        for trial in self.trials[:3]:
            one, other = (worked_out({"": each}, trial).get("") for each in (first, second))
            if other is not None and (one is None or not math.isclose(one, other, abs_tol=1e-12)):
                return False
        return True


def _highest_power(tree: Tree) -> float:
    """Powers of powers multiply."""
    inner = max(map(_highest_power, children(tree)), default=1.0)
    if not isinstance(tree, Power) or symbols_in(tree.exponent):
        return inner
    power = worked_out({"": Formula(tree.exponent, "")}, {}).get("", math.inf)
    return inner * max(1.0, abs(power))


def _length(formula: Formula) -> int:
    """Its names and numbers, which tell better than its operations how long it looks."""
    return sum(not children(node) for node in walk(formula.tree))


def _distance(values: Values, others: Values) -> float:
    return sum(abs(value - others.get(name, value)) for name, value in values.items())


def _fitted(group: Sequence[Statement], root: Formulas, trial: Values) -> str:
    """The solution in these numbers, or nothing if it does not satisfy the equations."""
    values = worked_out(root, trial)
    with suppress(UndefinedValueError, KeyError):
        if all(each.is_met(values) for each in group):
            return ", ".join(f"{each.name} = {values[each.name] + 0.0:.4g}" for each in group)
    return ""
