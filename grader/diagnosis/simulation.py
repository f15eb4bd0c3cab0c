"""Find the wrong model, or the wrong value, from which a part's numbers were computed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

import numpy as np

from dashpot.grader.diagnosis.members import given_values
from dashpot.grader.diagnosis.mistakes import with_causes
from dashpot.grader.follow_through.motion import Motion
from dashpot.grader.follow_through.rules import NO_ANSWER, derived_key, true_model
from dashpot.grader.follow_through.trust import fault_of_rule
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, Mistake
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.notation.quantities import Quantity

_CHECK_VALUES = "Check the value that you gave to each parameter."
_MOST_VALUES = 24  # wrong ones that are tried


def with_model_mistake(
    part: GradedPart, earlier: Mapping[str, GradedPart], values: Mapping[str, float]
) -> GradedPart:
    """The part with the mistake named that would give its wrong numbers, if there is one."""
    key, is_unexplained = part.key, part.verdict.status == "incorrect" and not part.verdict.mistake
    if key.follows.get("rule") != "measured" or not has_members(key) or not is_unexplained:
        return part
    given = given_values(key, part.answer)
    numbers = {name: value for name, value in given.items() if isinstance(value, Quantity)}
    # One number would meet one of so many models by chance.
    if len(numbers) < 2 or (part.verdict.credit or 0) > 1 - 2 / len(given) + 1e-9:
        return part
    name = next(iter(numbers))

    def gives_the_answer(other: Key, equations: str) -> bool:
        try:
            with np.errstate(all="ignore"):
                value = float(Motion(other, equations).measure(key.follows["members"][name]))
            near = abs(value - numbers[name].si) <= 2 * key.rtol * abs(value)
            derived = derived_key(other, equations) if near and not fault_of_rule(key) else None
            return bool(derived and judge(part.answer, derived).status == "correct")
        except NO_ANSWER:
            return False

    sources = [earlier[name].key for name in key.follows["sources"] if name in earlier]
    listed = next((each.mistakes for each in sources if kind_of(each).is_equations), ())
    causes = [mistake for mistake in listed if gives_the_answer(key, mistake.answer)]
    causes = causes or [
        mistake
        for mistake, other in _with_wrong_values(key, values)
        if gives_the_answer(other, mistake.answer)
    ]
    if not causes:
        return part
    verdict, ids = with_causes(part.verdict, causes), frozenset(cause.id for cause in causes)
    return replace(part, verdict=verdict, mistakes=ids, is_recognised=True)


def _with_wrong_values(key: Key, stated: Mapping[str, float]) -> Iterator[tuple[Mistake, Key]]:
    """Keys with a value that the section changes left as it was, or with that of a like symbol."""
    used, equations = key.follows["values"], true_model(key).equations
    ways = [
        (f"unchanged:{name}", f"{name} has not been changed for this part", {name: stated[name]})
        for name in used
        if name in stated
    ]
    for one, other in permutations(used, 2):
        if one.partition("_")[0] == other.partition("_")[0]:
            say = f"{one} has been given the value of {other}"
            ways.append((f"value:{one}:{other}", say, {one: used[other]}))
            if one < other:
                say = f"the values of {one} and {other} have changed places"
                ways.append((f"swapped:{one}:{other}", say, {one: used[other], other: used[one]}))
    for id, say, changed in [way for way in ways if used | way[2] != used][:_MOST_VALUES]:
        mistake = Mistake(id, equations, f"These are the results if {say}.", _CHECK_VALUES)
        yield mistake, replace(key, mistakes=(), follows={**key.follows, "values": used | changed})
