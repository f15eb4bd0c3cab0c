"""General diagnosis: name the cause of a wrong answer that no listed mistake gives."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from dashpot.grader.algebra.linear import expression_of
from dashpot.grader.diagnosis.calculation import formula_for_number, step_causes
from dashpot.grader.diagnosis.cause import Cause
from dashpot.grader.diagnosis.formulas import equation_causes, formula_causes
from dashpot.grader.diagnosis.members import (
    NO_VALUE,
    given_values,
    is_overlong,
    is_right,
    member_keys,
    right_value,
)
from dashpot.grader.diagnosis.numbers import (
    TRANSPOSED,
    matrix_causes,
    quantity_causes,
    set_causes,
    transposed,
    vector_causes,
    wrong_factor,
)
from dashpot.grader.dimensions import has_wrong_dimensions
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.equations import prepare_equations
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Chain
from dashpot.notation.tree import Quotient, number, symbols_in

_SOLVE = "Solve the equations, so that no unknown is left on the right."
_DIMENSIONS = "The dimensions do not agree. Check the unit of each term."
_UNSOLVED = Cause("not-solved", f"It is not solved. {_SOLVE}", _SOLVE, False)
_BLANK = Cause("not-given", "It is not given.", "Give every value that is asked for.", False)
_UNEXPLAINED = Cause("", "It is wrong.", "It is wrong.")
_TOO_FEW = Cause("missing-equation", "An equation is missing.", "An equation is missing.", False)


def with_general_cause(part: GradedPart) -> GradedPart:
    """The part with its cause named, if it has none yet and one is found."""
    verdict = part.verdict
    if verdict.status == "invalid" and not verdict.read_as:
        return _as_formula(part)
    if verdict.status != "incorrect" or verdict.mistake or part.mistakes:
        return part
    compared = part.fault or part
    if cause := _cause(compared.key, compared.answer, verdict.credit or 0):
        return _named(part, verdict, cause)
    if not part.fault and has_wrong_dimensions(reading_of(part.answer, part.key), part.key):
        cause = Cause("dimensions", f"{_DIMENSIONS} {verdict.message}", _DIMENSIONS, False)
        return _named(part, verdict, cause)
    return part


def _named(part: GradedPart, verdict: Verdict, cause: Cause) -> GradedPart:
    named = replace(verdict, message=cause.say, hint=cause.hint, mistake=cause.id)
    return replace(part, verdict=named, is_recognised=cause.is_recognised)


def _as_formula(part: GradedPart) -> GradedPart:
    try:
        found = formula_for_number(part.key, part.answer)
    except NO_VALUE:
        return part
    if not found:
        return part
    # Later parts have no number to build on, so they see the right one.
    named = _named(part, Verdict("incorrect", 0.0, read_as=found[1]), found[0])
    return replace(named, answer=part.key.text)


@per_key(256)
def _cause(key: Key, answer: str, credit: float) -> Cause | None:
    try:
        with np.errstate(all="ignore"):
            if kind_of(key).is_equations:
                return _of_equations(key, answer, credit)
            return _of_values(key, answer)
    except NO_VALUE:
        return None


def _of_equations(key: Key, answer: str, credit: float) -> Cause | None:
    lines, size = reading_of(answer, key).value, len(prepare_equations(key).equations)
    found = equation_causes(lines, key)
    pieces = {f"Equation {n}" if len(lines) > 1 else "": causes for n, causes in found.items()}
    if len(lines) < size and (credit or found):
        pieces["Also" if found else ""] = [_TOO_FEW]
    cause = _joined(pieces)
    # With a line to spare, a student could offer two versions of one equation.
    others_hold = len(lines) == size and credit >= 1 - len(found) / size - 1e-9
    return cause and replace(cause, is_recognised=cause.is_recognised and others_hold)


def _of_values(key: Key, answer: str) -> Cause | None:
    members, given = member_keys(key), given_values(key, answer)
    if has_members(key) and any(not name for name, _ in reading_of(answer, key).value):
        return replace(_UNSOLVED, say=f"The values are not solved for. {_SOLVE}")
    if not given:
        return None
    wrong = [n for n, member in members.items() if n not in given or not is_right(given[n], member)]
    if has_members(key) and (swapped := _swapped(wrong, given, members)):
        return swapped
    return _joined({n: _of_value(given[n], n, key) if n in given else [_BLANK] for n in wrong})


def _swapped(
    wrong: list[str], given: Mapping[str, Any], members: Mapping[str, Key]
) -> Cause | None:
    """The cause, if the wrong values are the right ones under each other's names."""
    if len(wrong) < 2:
        return None
    left = list(wrong)
    for name in wrong:
        alike = (
            each for each in left if name in given and members[each].kind == members[name].kind
        )
        owner = next((each for each in alike if is_right(given[name], members[each])), None)
        if owner is None:
            return None
        left.remove(owner)
    say = f"The values of {', '.join(wrong[:-1])} and {wrong[-1]} have changed places."
    return Cause(f"swapped:{':'.join(wrong)}", say, "Check which value belongs to which name.")


def _of_value(value: Any, name: str, key: Key) -> list[Cause]:
    member = member_keys(key)[name]
    if isinstance(value, Chain) and member.details.get("function_of") in ("t", "n"):
        if is_overlong(value, member):
            return []

        # A few sample points cannot tell such formulas apart, so only a factor is looked for.
        def fits(change: Callable[[float], float]) -> bool:
            return is_right(Chain(Quotient(value.last, number(change(1.0)))), member)

        return [replace(each, is_recognised=False) for each in wrong_factor(fits)]
    if isinstance(value, Chain):
        right = right_value(member).last
        unknowns = set(member_keys(key)) - set(map(str, symbols_in(right)))
        if unknowns.intersection(map(str, symbols_in(value.last))):
            return [_UNSOLVED]
        causes = formula_causes(value.last, right, member)
        if not causes and (other := key.follows.get("formula")):  # the key in another form
            causes = formula_causes(value.last, expression_of(other, key.names.vocabulary), member)
        return causes
    match member.kind:
        case "quantity":
            simple = quantity_causes(value, right_value(member), member)
            steps = step_causes(value, name, key)
            return sorted([*simple, *steps], key=lambda cause: not cause.is_recognised)
        case "set":
            return set_causes(value, member)
        case "vector":
            return vector_causes(value, member)
        case "state_space" if "A" in value.matrices:
            turned = {**value.matrices, "A": transposed(value.matrices["A"])}
            return [TRANSPOSED] if is_right(replace(value, matrices=turned), member) else []
        case "matrix":
            return matrix_causes(value, right_value(member), member)
    return []


def _joined(pieces: Mapping[str, list[Cause]]) -> Cause | None:
    """One cause for all the wrong pieces if there is one, and otherwise one for each."""
    if not any(pieces.values()):
        return None

    def about(names: list[str], words: str) -> str:
        return f"{', '.join(names)}: {words}" if any(names) else words

    for cause in next(iter(pieces.values())):
        if all(any(each.id == cause.id for each in causes) for causes in pieces.values()):
            names = list(pieces)
            return replace(cause, say=about(names, cause.say), hint=about(names, cause.hint))
    firsts = {name: causes[0] if causes else _UNEXPLAINED for name, causes in pieces.items()}
    return Cause(
        " and ".join(dict.fromkeys(cause.id for cause in firsts.values() if cause.id)),
        " ".join(about([name], cause.say) for name, cause in firsts.items()),
        " ".join(about([name], cause.hint) for name, cause in firsts.items()),
        is_recognised=False,
    )
