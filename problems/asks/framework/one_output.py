"""Lets a part in numbers follow from the student's transfer function or input-output equation."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sympy import Expr

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.input_output import InputOutput
from dashpot.grader.follow_through.follows import Follows, either
from dashpot.grader.follow_through.input_output import from_one_output
from dashpot.grader.key import Key, ModelText
from dashpot.notation.tables.spellings import LIMITS
from dashpot.problems.asks.framework.view import ModelView


class OneOutput(NamedTuple):
    """The answer to a part, as one equation between an output and the inputs."""

    part: str
    output: str  # as that answer calls it
    equation: InputOutput


def also_from(key: Key, view: ModelView, earlier: Iterable[OneOutput]) -> Key:
    """The key, whose rule is also applied to each answer that determines a value."""
    rule = {"measured": _measured, "analysed": _analysed}.get(key.follows.get("rule", ""))
    if not rule or not view.states:
        return key
    rules = (rule(key.follows, view, each) for each in earlier if can_be_written(each.equation))
    return replace(key, follows=either(dict(key.follows), *rules))


def from_answer(analysed: Mapping[str, Any], view: ModelView, source: OneOutput) -> Follows:
    """The rule `analysed`, applied to this answer in place of the model. Empty if it cannot be."""
    return _analysed(analysed, view, source) if can_be_written(source.equation) else {}


def can_be_written(equation: InputOutput) -> bool:
    longest = max(map(len, (equation.left, *equation.right.values())))
    return len(equation.left) > 1 and longest <= LIMITS["primes"]


def _analysed(analysed: Mapping[str, Any], view: ModelView, source: OneOutput) -> Follows:
    name = view.equations.coordinates[0]
    effect = {source.output: name, f"{source.output}'": f"{name}'"}.get(analysed["effect"])
    if not effect or analysed["cause"] not in source.equation.right:
        return {}
    return {**analysed, **turned(view, source), "effect": effect, "also": []}


def _measured(measured: Mapping[str, Any], view: ModelView, source: OneOutput) -> Follows:
    equation, name = source.equation, view.equations.coordinates[0]
    order, members = len(equation.left) - 1, measured["members"]
    # An equation that has the model's order has all of its poles. Damping needs only two.
    wanted = {each["what"] for each in members.values()}
    has_poles = order == len(view.states) and bool(wanted & {"poles", "damping_ratio"})
    if not has_poles and not (order == 2 and "damping_ratio" in wanted and equation.left[-1] != 0):
        if not _is_forced_alone(measured, view, equation):
            return {}
        own = {source.output: name, f"{source.output}'": f"{name}'"}
        members = {n: at | {"of": own[at["of"]]} for n, at in members.items() if at["of"] in own}
    return {**measured, **turned(view, source), "members": members, "also": []} if members else {}


def turned(view: ModelView, source: OneOutput) -> Follows:
    """What turns a rule to this source. Its output takes the name of the first coordinate."""
    equation, name = source.equation, view.equations.coordinates[0]

    def applied(operator: Sequence[Expr], signal: str) -> str:
        factors = enumerate(map(view.subject.write.text, reversed(operator)))
        return " + ".join(f"({factor})*{signal}" + "'" * n for n, factor in factors)

    right = " + ".join(applied(operator, cause) for cause, operator in equation.right.items())
    model = ModelText(f"{applied(equation.left, name)} = {right or 0}", view.model.inputs)
    return from_one_output(source.part, model, list(equation.right), source.output, name)


def _is_forced_alone(measured: Mapping[str, Any], view: ModelView, equation: InputOutput) -> bool:
    """Whether the motion starts from zero, and is driven only by the equation's own inputs."""
    acting = {name for name, pieces in measured["signals"].items() for _, x in pieces if x != "0"}
    acting.update(measured.get("impulses", ()))
    is_disturbed = any(measured["start"].values()) or ONE in view.felt
    return bool(acting) and acting <= equation.right.keys() and not is_disturbed
