"""Find what went wrong in the step of a formula problem that gives a number."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from dashpot.grader.diagnosis.cause import Cause
from dashpot.grader.diagnosis.edits import local_edits
from dashpot.grader.diagnosis.formulas import cause_of
from dashpot.grader.diagnosis.members import NO_VALUE, given_values, is_right, right_value
from dashpot.grader.diagnosis.numbers import rounding_of
from dashpot.grader.follow_through.steps import spelt_out, steps_of
from dashpot.grader.key import Key
from dashpot.notation.names import canonical_keys, canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import Symbol, number, substitute, symbols_in
from dashpot.notation.units import conversion, parse_unit
from dashpot.notation.values.evaluation import evaluate

# A step has a dozen wrong versions, so a number must meet one closely for it to be no accident.
_COARSEST, _CARRIED = 0.005, 0.0005
_RECOGNISED = ("sign", "drop", "function")
_NAMED = (*_RECOGNISED, "factor", "power")
_MOST_EDITS = 40
_CARRY = "Carry more figures from one step to the next."


def step_causes(given: Quantity, name: str, key: Key) -> list[Cause]:
    """The one change in a formula that gives this number. If several would, none is named."""
    if not _is_calculated(key, name) or not given.value or rounding_of(given) > _COARSEST:
        return []
    target, unit = key.follows["members"][name]
    if not (factor := conversion(given.unit, parse_unit(unit))):
        return []
    value, tolerance = given.value * factor * parse_unit(unit).factor, rounding_of(given) + _CARRIED
    edits = [
        (step, edit)
        for step in dict.fromkeys(_own_steps(key, canonical_name(target)))
        for edit in local_edits(steps_of(key)[step])
        if edit.kind in _NAMED
    ]
    found: dict[str, Cause] = {}
    for step, edit in edits if len(edits) <= _MOST_EDITS else ():
        try:
            result = evaluate(spelt_out(key, {step: edit.tree})[canonical_name(target)], {})
        except NO_VALUE:
            continue
        if math.isclose(value, result, rel_tol=tolerance):
            cause = cause_of(edit, is_made=True)
            say = f"Your number is what {step} = {to_text(edit.tree)} gives. {cause.say}"
            is_work = edit.kind in _RECOGNISED and len(symbols_in(edit.tree)) > 1
            found.setdefault(f"{result:.9g}", Cause(f"{step}:{cause.id}", say, cause.hint, is_work))
    if any(math.isclose(value, each, rel_tol=tolerance) for each in _from_rounded(key, target)):
        found[""] = Cause(
            "rounded-early", f"An earlier result was rounded too far. {_CARRY}", _CARRY
        )
    return list(found.values()) if len(found) == 1 else []


def _from_rounded(key: Key, target: str) -> Iterator[float]:
    """The step's value, with the results of earlier parts rounded to two, three or four figures."""
    exact = spelt_out(key)
    asked = [canonical_name(step) for step in key.follows["asked"]]
    for figures in (2, 3, 4) if asked else ():
        rounded = {
            step: number(float(f"{evaluate(exact[step], {}):.{figures}g}")) for step in asked
        }
        with suppress(*NO_VALUE):
            yield evaluate(spelt_out(key, rounded)[canonical_name(target)], {})


def _is_calculated(key: Key, name: str) -> bool:
    rule = key.follows
    return rule.get("rule") == "formula" and bool(rule["values"]) and name in rule["members"]


def _own_steps(key: Key, step: str) -> Iterator[str]:
    """The step, and those before it that no earlier part asks for."""
    asked, steps = set(map(canonical_name, key.follows["asked"])), steps_of(key)
    reached = {step}
    for name in reversed(list(steps)):
        if name in reached:
            yield name
            reached |= {each.name for each in symbols_in(steps[name])} - asked


def formula_for_number(key: Key, answer: str) -> tuple[Cause, str] | None:
    """The cause, and the reading, if an answer is the right formula but has not been worked out."""
    if not _is_calculated(key, ""):
        return None
    target, values = canonical_name(key.follows["members"][""][0]), key.follows["values"]
    names = tuple(dict.fromkeys(name for name in (*values, *steps_of(key)) if name != target))
    chain = given_values(Key("expression", "0", names), answer).get("")
    if not chain or isinstance(chain.last, Symbol) or not symbols_in(chain.last):
        return None
    right = right_value(key)
    value = evaluate(substitute(chain.last, spelt_out(key)), canonical_keys(values))
    if not is_right(replace(right, number=number(value / right.unit.factor)), key):
        return None
    say = "The formula is right, but the question asks for its value, with a unit."
    return Cause("formula-for-number", say, say), to_text(chain.last)
