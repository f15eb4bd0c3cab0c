"""Finds the right-hand-side function in a program, and what its arguments are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dashpot.grader.programs.runtime import OutsideSubset, Parameters

SOLVERS = {"ode45", "ode23", "ode113", "ode15s", "ode23s", "lsode", "solve_ivp", "odeint"}
_TIMES = ("t", "time", "tt", "_t", "t_", "_", "~")
_RECORDS = ("params", "p", "param", "par", "pars", "parameters", "prm", "P")
_STATES = ("y", "x", "z", "Y", "X", "state")
_RESULTS = ("dydt", "dxdt", "dzdt", "dy", "dx", "ydot", "xdot", "yp", "ans")


@dataclass(frozen=True)
class Signature:
    name: str
    arguments: tuple[str, ...]
    uses: set[str]  # every name in its body
    defaults: int = 0  # how many of the last arguments have a default


def choose_entry(signatures: Sequence[Signature]) -> Signature | None:
    """The function of time and state that no other one calls. None if only a body was pasted."""
    possible = [each for each in signatures if len(each.arguments) >= 2 and _takes_a_state(each)]
    helpers = {name for each in possible for name in each.uses if name != each.name}
    outermost = [each for each in possible if each.name not in helpers]
    timed = [each for each in outermost if set(each.arguments[:2]) & set(_TIMES)]
    found = timed or outermost
    if len(found) > 1:
        names = " and ".join(f"`{each.name}`" for each in found[:2])
        raise OutsideSubset(f"either of {names} could be the answer")
    return found[0] if found else None


def bind(
    signature: Signature, state: Any, parameters: Parameters, script: Mapping[str, Any]
) -> list[Any]:
    """The arguments of a call. Time comes first, unless it is named second, as odeint has it."""
    first, second, *rest = signature.arguments
    state_first = second in _TIMES and first not in _TIMES
    values = [state, parameters.time] if state_first else [parameters.time, state]
    for place, name in enumerate(rest):
        if name in _RECORDS and not (len(rest) > 1 and parameters.declared(name)):
            values.append(_with_own_fields(parameters, script.get(name)))
        elif parameters.declared(name):
            values.append(parameters.get(name))
        elif place >= len(rest) - signature.defaults:
            break
        elif len(rest) == 1:
            values.append(_with_own_fields(parameters, script.get(name)))
        else:
            raise OutsideSubset(f"its argument `{name}` is not a parameter of the problem")
    return values


def implied_variables(state: Any, parameters: Parameters) -> dict[str, Any]:
    """What the body of a function may use when it is pasted without its first line."""
    states = [name for name in _STATES if name not in parameters.values]
    return {"t": parameters.time, **dict.fromkeys(states, state)}


def result_name(assigned: Sequence[str]) -> str:
    """Which variable of such a body is its result."""
    usual = [name for name in _RESULTS if name in assigned]
    return usual[0] if usual else assigned[-1] if assigned else _RESULTS[0]


def _takes_a_state(signature: Signature) -> bool:
    others = [name for name in signature.arguments[:2] if name not in _TIMES]
    return any(name not in _RECORDS for name in others)


def _with_own_fields(parameters: Parameters, record: Any) -> Parameters:
    """Fields that the student's script adds to the problem's own, such as the times of a pulse."""
    fields = record if isinstance(record, dict) else {}
    added = {
        name: value
        for name, value in fields.items()
        if isinstance(name, str) and not parameters.declared(name)
    }
    return replace(parameters, own=added)
