"""Puts the formulas of earlier steps into a statement, where their results will not do."""

from collections.abc import Sequence
from dataclasses import replace

from dashpot.errors import InputError
from dashpot.notation.calculus import time_derivative
from dashpot.notation.tree import TIME, substitute
from dashpot.problems.formulas.formula import Formula
from dashpot.problems.formulas.steps.calculation import LARGEST_TIDIED, Formulas
from dashpot.problems.formulas.steps.statements import Statement
from dashpot.problems.formulas.steps.trials import Trials

Groups = Sequence[Sequence[Statement]]


def with_earlier_formulas(
    statement: Statement, above: Formulas, groups: Groups, trials: Trials
) -> Statement:
    """The statement with its rates worked out, and with earlier steps taken where `at` says."""
    if not statement.takes_formulas:
        return statement
    sides = (
        _in_time(statement, above, trials)
        if statement.start or statement.rates
        else statement.sides
    )
    formulas = {**trials.parameters.formulas, **above}
    at = {name: _at_the_others(name, statement.at, formulas, trials) for name in statement.at}
    moved = _spelt(at, formulas, trials)
    _require_same_cases(statement, above, moved, groups)
    if sides == statement.sides and not moved:
        return statement
    sides = tuple(trials.solver.tidy(_limited(side.with_formulas(moved))) for side in sides)
    at = {name: each for name, each in moved.items() if name not in above}
    return replace(statement, sides=sides, at=at, unmoved=statement.sides)


def _at_the_others(name: str, at: Formulas, formulas: Formulas, trials: Trials) -> Formula:
    """One replacement. A step in it moves with the others: the landing from twice as high."""
    others = {other: each for other, each in at.items() if other != name}
    moved = _spelt(others, formulas, trials)
    return at[name].with_formulas({x: each for x, each in moved.items() if x not in others})


def _require_same_cases(
    statement: Statement, above: Formulas, moved: Formulas, groups: Groups
) -> None:
    used = set(statement.names)
    for name in reversed(list(above)):
        used.update(above[name].names if name in used else ())
    for group in (x for x in groups if any(each.name in used & above.keys() for each in x)):
        for each in group:
            if any(name in moved for condition in each.conditions for name in condition.names):
                cause = f"the case of {each.name} depends on what is replaced here"
                raise InputError(f"{statement.place}.at", cause, "Write this step out instead.")


def _spelt(replaced: Formulas, formulas: Formulas, trials: Trials) -> dict[str, Formula]:
    """The replacements, and each formula that they reach with them put in."""
    spelt = dict(replaced)
    for name, formula in formulas.items():
        if name not in replaced and not spelt.keys().isdisjoint(formula.names):
            spelt[name] = trials.solver.tidy(_limited(formula.with_formulas(spelt)))
    return spelt


def _limited(formula: Formula) -> Formula:
    if formula.size({}) > LARGEST_TIDIED:
        cause = "with the earlier steps put into it, this formula is too long"
        raise InputError(formula.place, cause, "Write the later step out, without `at` or a rate.")
    return formula


def _in_time(statement: Statement, above: Formulas, trials: Trials) -> tuple[Formula, ...]:
    """Its sides with the time showing, which a step that varies would hide behind its name."""
    timed = _spelt({"t": Formula(TIME, statement.place)}, above, trials)
    for name in (name for each in statement.start for name in each.names if name in timed):
        cause = f"{name} varies with time, but a start is one number"
        raise InputError(
            f"{statement.place}.start", cause, "Take it at one time in an earlier step."
        )
    trees = {name: each.tree for name, each in timed.items() if name != "t"}
    for rate in statement.rates:
        if rate.name not in above:
            cure = 'Say how it starts: start = ["x_0", "v_0"], for its value and its rate at t = 0.'
            raise InputError(statement.sides[0].place, "this is a differential equation", cure)
        # A mistake may have made the step constant.
        tree = trees.get(rate.name, above[rate.name].tree)
        for _ in range(rate.order):
            tree = _limited(Formula(time_derivative(tree, ()), statement.place)).tree
        trees[str(rate)] = tree
    if not statement.rates and trees.keys().isdisjoint(statement.names):
        return statement.sides
    return tuple(Formula(substitute(side.tree, trees), side.place) for side in statement.sides)
