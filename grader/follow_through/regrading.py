"""Grade a wrong answer again, against the student's own earlier ones."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.diagnosis.causes import with_general_cause
from dashpot.grader.diagnosis.forms import assess
from dashpot.grader.diagnosis.mistakes import with_causes
from dashpot.grader.follow_through.joined import compared_keys, eliminated_keys
from dashpot.grader.follow_through.models import equations_of, keeps_structure
from dashpot.grader.follow_through.motion import Motion
from dashpot.grader.follow_through.repeats import followed
from dashpot.grader.follow_through.rules import NO_ANSWER, derived_key, further_rules, true_model
from dashpot.grader.follow_through.steps import reworked_keys
from dashpot.grader.follow_through.trust import fault_of_rule
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.judge import judge, prepare
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.notation.quantities import Quantity

Earlier = Mapping[str, GradedPart]


class OwnKey(NamedTuple):
    """A key that is derived from a student's earlier answers."""

    key: Key
    source: str = "earlier results"
    is_mistaken: bool = True  # if not, it differs from the true key only by the student's rounding


def follow_through(
    part: GradedPart, answer: str, earlier: Earlier, values: Mapping[str, float], any_answer: bool
) -> tuple[list[GradedPart], bool]:
    """The gradings against earlier answers, and whether one that was due could not be made."""
    found: list[tuple[OwnKey, GradedPart]] = []
    untried = False
    for key in (part.key, *further_rules(part.key)):
        sources = [earlier[name] for name in key.follows.get("sources", ()) if name in earlier]
        is_due = any(source.is_wrong for source in sources)
        if not is_due and not (sources and key.follows["rule"] == "formula"):
            continue
        if fault_of_rule(key):
            untried |= is_due
            continue
        try:
            for own in _own_keys(key, earlier, any_answer):
                other = _against(own.key, answer, values)
                untried |= bool(other and other.verdict.status == "review" and own.is_mistaken)
                if other and other.verdict.status == "correct" and not other.fault:
                    return [replace(other, verdict=followed(other.verdict, own.source))], False
                if other and other.verdict.status in ("correct", "incorrect"):
                    found.append((own, other))
        except OverBudgetError:
            untried = True
        except NO_ANSWER:  # the student's own model may have no answer
            continue
    gradings = []
    for own, other in found:
        graded = with_general_cause(other) if own.is_mistaken else other
        # A doubtful answer stays doubtful, unless the student's own model gives it more.
        gains = (graded.verdict.credit or 0) > (part.verdict.credit or 0)
        if gains or (graded.verdict.mistake and part.verdict.status == "incorrect"):
            gradings.append(replace(graded, verdict=followed(graded.verdict, own.source)))
    return gradings, untried


def _against(key: Key, answer: str, values: Mapping[str, float]) -> GradedPart | None:
    try:
        prepare(key)
    except ValueError:  # the student's own model gives no key
        return None
    with suppress(*NO_ANSWER):
        return assess(key, answer, values)
    return None


def _own_keys(key: Key, earlier: Earlier, any_answer: bool) -> Iterator[OwnKey]:
    match key.follows["rule"]:
        case "formula":
            for other, is_mistaken in reworked_keys(key, earlier, any_answer):
                yield OwnKey(other, is_mistaken=is_mistaken)
        case "compared":
            yield from (OwnKey(other, "counts") for other in compared_keys(key, earlier))
        case "eliminated":
            source = "moment equations and joint forces"
            yield from (OwnKey(other, source) for other in eliminated_keys(key, earlier))
        case _:
            yield from _rederived(key, earlier)


def _rederived(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    true = true_model(key)
    for source in (earlier[name] for name in key.follows["sources"] if name in earlier):
        if source.is_true:
            return
        equations = source.is_wrong and equations_of(source.key, source.answer, true.equations)
        if not equations:
            continue
        try:
            fair = source.is_explained or keeps_structure(equations, true, key.names)
        except OverBudgetError:
            raise
        except NO_ANSWER:
            continue
        if fair and (derived := derived_key(key, equations)):
            yield OwnKey(derived, kind_of(source.key).noun)


def with_model_mistake(part: GradedPart, earlier: Earlier, any_answer: bool) -> GradedPart:
    """Name the mistake in the model that would give these wrong numbers, if there is one."""
    key, is_unexplained = part.key, part.verdict.status == "incorrect" and not part.verdict.mistake
    if key.follows.get("rule") != "measured" or not has_members(key) or not is_unexplained:
        return part
    given = dict(reading_of(part.answer, key).value)
    numbers = {name: value for name, value in given.items() if isinstance(value, Quantity)}
    sources = [earlier[name].key for name in key.follows["sources"] if name in earlier]
    models = [source for source in sources if kind_of(source).is_equations]
    # One number would meet one of so many models by chance.
    if not models or len(numbers) < 2 or (part.verdict.credit or 0) > 1 - 2 / len(given) + 1e-9:
        return part
    name = next(iter(numbers))
    causes = []
    for mistake in models[0].mistakes:
        try:
            motion = Motion(key, mistake.answer)
            with np.errstate(all="ignore"):
                value = float(motion.measure(key.follows["members"][name]))
            near = abs(value - numbers[name].si) <= 2 * key.rtol * abs(value)
            derived = derived_key(key, mistake.answer) if near and not fault_of_rule(key) else None
            if derived and judge(part.answer, derived).status == "correct":
                causes.append(mistake)
        except NO_ANSWER:
            continue
    named = replace(part, verdict=with_causes(part.verdict, causes))
    if not causes or not any_answer:
        return named
    return replace(named, mistakes=frozenset(cause.id for cause in causes), is_recognised=True)
