"""Derive a part's key again from other equations of motion, by the rule in its `follows`."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dashpot.grader.algebra.budget import Budget, OverBudgetError
from dashpot.grader.algebra.differential import UNSOLVABLE, IllPosedError, LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear
from dashpot.grader.details import ModelDetails, NameDetails, renamed, with_equations
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.grader.follow_through.analyses.table import ANALYSES, OF_FORMULAS
from dashpot.grader.follow_through.frequencies import frequencies
from dashpot.grader.follow_through.input_output import eliminated_equation
from dashpot.grader.follow_through.motion import Motion
from dashpot.grader.follow_through.own_values import quantity_text, with_members
from dashpot.grader.follow_through.steady import OwnPoint
from dashpot.grader.follow_through.transforms import of_model
from dashpot.grader.key import Key, ModelText, per_key, with_text
from dashpot.notation.calculus import time_derivative
from dashpot.notation.names import canonical_keys, canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    LAPLACE,
    TIME,
    ZERO,
    Product,
    Sum,
    Symbol,
    Tree,
    substitute,
    symbols_in,
)

NO_ANSWER = (*UNSOLVABLE, ArithmeticError, KeyError, IndexError)


@per_key()
def further_rules(key: Key) -> tuple[Key, ...]:
    """The key with each of its further rules as its only one."""
    return tuple(replace(key, mistakes=(), follows=rule) for rule in key.follows.get("also", ()))


def true_model(key: Key) -> ModelText:
    if "model" in key.follows:
        return ModelText.from_data(key.follows["model"])
    return ModelDetails.of(key).model or ModelText(key.text)


@per_key(128)
def derived_key(key: Key, equations: str) -> Key | None:
    """The part's key for these equations, or None if they give the part no answer.

    Raises OverBudgetError if they are too large to tell.
    """
    if key.follows["rule"] == "driven":
        relations = [*true_model(key).constraints, *equations.split("; ")]
        other = with_text(key, key.follows["formula"])
        return replace(other, details={**key.details, "relations": relations})
    try:
        if key.follows["rule"] in ("tangent", "point"):
            return linearised_key(key, OwnPoint(key, equations))
        if key.follows["rule"] == "analysed":
            return _analysed(key, equations)
        if key.follows["rule"] == "transformed":
            return of_model(key, equations)
        if key.follows["rule"] != "model":
            return with_members(key, derived_members(key, equations))
    except OverBudgetError:
        raise
    except NO_ANSWER:
        return None
    equations = renamed(equations, NameDetails.of(key).deviations or {})
    return (with_equations if ModelDetails.of(key).model else with_text)(key, equations)


def linearised_key(key: Key, point: OwnPoint) -> Key | None:
    """The key of a linear part, for the linear model at this point."""
    return derived_key(replace(key, follows=key.follows["then"]), point.linear())


def derived_members(key: Key, equations: str) -> dict[str, str]:
    if key.follows["rule"] == "measured":
        return _measured(key, equations)
    if key.follows["rule"] == "steady":
        values = OwnPoint(key, equations).values
        return {n: quantity_text(values[n], unit) for n, unit in key.follows["members"].items()}
    algebra = Algebra(key.names, Budget())
    if key.follows["rule"] == "linearised":
        return {"": "; ".join(_small(tree, algebra) for tree in algebra.residuals(equations))}
    if key.follows["rule"] == "frequencies":
        roots = frequencies(algebra, equations, true_model(key).inputs, key.follows["values"])
        return dict(zip(key.follows["members"], roots, strict=True))
    model = _system(algebra, key, equations)
    if key.follows["rule"] == "input-output":
        return {"": eliminated_equation(model, key)}
    if key.follows["rule"] == "rest":
        return _at_rest(model, key)
    return {"": to_text(_transfer(model, key))}


def _system(algebra: Algebra, key: Key, equations: str) -> LinearSystem:
    return LinearSystem.of_model(algebra, replace(true_model(key), equations=equations))


def _analysed(key: Key, equations: str) -> Key:
    formula = _transfer(_system(Algebra(key.names, Budget()), key, equations), key)
    if analysis := OF_FORMULAS.get(key.follows["analysis"]):
        return analysis(key, formula)
    transfer = rational_of(formula, canonical_keys(key.follows["values"]))
    with np.errstate(all="ignore"):
        return ANALYSES[key.follows["analysis"]](key, transfer)


def _small(residual: Tree, algebra: Algebra) -> str:
    """The equation linearised about zero: scale each signal by t, and keep the first order in t."""
    plain = algebra.form(residual).tree()
    signals = [each for each in symbols_in(plain) if each.name in algebra.varying]
    scaled = substitute(plain, {each: Product((TIME, each)) for each in signals})
    both = substitute(Sum((scaled, time_derivative(scaled, ()))), {TIME: ZERO})
    return f"{to_text(algebra.form(both).tree())} = 0"


def _at_rest(model: LinearSystem, key: Key) -> dict[str, str]:
    algebra = model.algebra
    held = canonical_keys(key.follows["inputs"])

    def still(form: Linear) -> Linear:
        terms = []
        for signal, value in form.items():
            if signal.name in held and not signal.order:
                terms.append((value, {UNIT: algebra.form(algebra.tree_of(held[signal.name]))}))
            elif not signal.order:
                terms.append((value, {signal: algebra.one}))
        return algebra.combine(*terms)

    rest = LinearSystem(algebra, list(map(still, model.equations)), model.inputs)
    members = {}
    for name, formula in key.follows["members"].items():
        value = rest.reduce(still(algebra.linear(algebra.tree_of(formula))))
        if not rest.consistent or not all(map(rest.is_given, value)):
            raise IllPosedError
        terms = (v if s == UNIT else v * algebra.form(s) for s, v in value.items())
        members[name] = to_text(sum(terms, algebra.zero).tree())
    return members


def _transfer(model: LinearSystem, key: Key) -> Tree:
    algebra, cause = model.algebra, Symbol(canonical_name(key.follows["cause"]))
    variable = algebra.form(LAPLACE)

    def transformed(form: Linear) -> Linear:
        moving = [s for s in form if s.name == cause.name or not model.is_given(s)]
        terms = [(form[s] * variable**s.order, {Symbol(s.name): algebra.one}) for s in moving]
        return algebra.combine(*terms)

    solved = LinearSystem(algebra, list(map(transformed, model.equations)), model.inputs)
    effect = solved.reduce(transformed(algebra.linear(algebra.tree_of(key.follows["effect"]))))
    if not solved.consistent or set(effect) != {cause}:
        raise IllPosedError
    return effect[cause].tree()


def _measured(key: Key, equations: str) -> dict[str, str]:
    members = {}
    with np.errstate(all="ignore"):
        motion = Motion(key, equations)
        for name, measure in key.follows["members"].items():
            try:
                members[name] = _measure_text(motion.measure(measure), measure, named=bool(name))
            except NO_ANSWER:
                continue  # an unstable model still has its other values
    return members


def _measure_text(value: float | np.ndarray, measure: Mapping[str, str], named: bool) -> str:
    if not isinstance(value, np.ndarray):
        return quantity_text(value, measure["unit"])
    if measure["what"] == "shape":
        scaled = np.round(value / np.abs(value).max(), 8) + 0
        return f"[{', '.join(f'{entry:.8g}' for entry in scaled)}]"
    texts = [f"({pole.real:.8g} + {pole.imag:.8g}*i) {measure['unit']}".strip() for pole in value]
    return f"{{{'; '.join(texts)}}}" if named else "; ".join(texts)
