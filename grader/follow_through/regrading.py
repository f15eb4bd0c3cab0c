"""Grade a wrong answer again, against the student's own earlier ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from dashpot.grader.diagnosis.mistakes import with_causes
from dashpot.grader.diagnosis.screening import ValueScreen
from dashpot.grader.follow_through.models import equations_of, keeps_structure
from dashpot.grader.follow_through.motion import Motion
from dashpot.grader.follow_through.rules import (
    NO_ANSWER,
    derived_key,
    is_trusted,
    is_zero,
    true_model,
)
from dashpot.grader.follow_through.steps import reworked_keys
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, with_text
from dashpot.grader.kinds.kind import key_reading
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.quantities import Quantity

_CHARGED_ONCE = "The mistake there costs points only once."


def follow_through_verdict(part: GradedPart, earlier: Mapping[str, GradedPart]) -> Verdict | None:
    """The best verdict against earlier answers, if that is better than the one against the key."""
    best = None
    for source, verdict in _other_verdicts(part, earlier):
        gains = (verdict.credit or 0) > ((best or part.verdict).credit or 0)
        if verdict.status == "correct":
            note = f"This follows correctly from your {source}. {_CHARGED_ONCE}"
            return replace(verdict, message=note, hint=note, mistake="", follow_through=True)
        if verdict.status == "incorrect" and gains:
            lead = f"This is graded against your own {source}."
            message, hint = f"{lead} {verdict.message}", f"{lead} {verdict.hint}"
            best = replace(verdict, message=message, hint=hint, follow_through=True)
    return best


def _other_verdicts(
    part: GradedPart, earlier: Mapping[str, GradedPart]
) -> Iterator[tuple[str, Verdict]]:
    rule = part.key.follows.get("rule")
    keys: Iterable[tuple[str, Key]]
    if rule == "formula":
        keys = (("earlier results", key) for key in reworked_keys(part.key, earlier))
    else:
        keys = _rederived(part, earlier) if rule else ()
    for source, key in keys:
        try:
            if _may_gain(part, key) and is_trusted(part.key):
                yield source, judge(part.answer, key)
        except NO_ANSWER:  # the student's own model may have no answer
            continue
    repeated = [each for each in earlier.values() if each.mistakes & part.mistakes]
    if repeated and not _is_trivial(part):
        source = kind_of(repeated[0].key).noun
        yield source, Verdict("correct", 1.0, read_as=part.verdict.read_as)


def _may_gain(part: GradedPart, other: Key) -> bool:
    """Whether the answer may have one of the values in which the other key differs."""
    if part.key.follows["rule"] in ("model", "linearised"):
        return True
    names = members_of(part.key) if has_members(part.key) else {}
    changed = [
        name for name, each in names.items() if f"{name} = {each.text};" not in f"{other.text};"
    ]
    if names and not changed:
        return False
    return ValueScreen(reading_of(part.answer, part.key), part.key, changed).may_share(other.text)


def _rederived(part: GradedPart, earlier: Mapping[str, GradedPart]) -> Iterator[tuple[str, Key]]:
    key, true = part.key, true_model(part.key)
    for source in (earlier[name] for name in key.follows["sources"] if name in earlier):
        if source.is_true:
            return
        equations = source.can_be_built_on and equations_of(
            source.key, source.answer, true.equations
        )
        if not equations:
            continue
        try:
            fair = source.is_explained or keeps_structure(equations, true, key.names)
        except NO_ANSWER:
            continue
        if fair and (derived := derived_key(key, equations)):
            yield kind_of(source.key).noun, derived


def _is_trivial(part: GradedPart) -> bool:
    """Whether the mistake makes a value zero. It then leaves no work to give credit for."""
    kind = kind_of(part.key)
    if kind.equations or kind.is_realization:
        return False
    mistake = next(each for each in part.key.mistakes if each.id in part.mistakes)

    def zeros(key: Key) -> int:
        lines = key_reading(key, kind_of(key)).text.split("; ")
        return sum(is_zero(line.rpartition(" = ")[2]) for line in lines)

    return zeros(with_text(part.key, mistake.answer)) > zeros(part.key)


def with_model_mistake(part: GradedPart, earlier: Mapping[str, GradedPart]) -> GradedPart:
    """Name the mistake in the model that would give these wrong numbers, if there is one."""
    key = part.key
    if key.follows.get("rule") != "measured" or not has_members(key) or part.verdict.mistake:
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
            derived = derived_key(key, mistake.answer) if near and is_trusted(key) else None
            if derived and judge(part.answer, derived).status == "correct":
                causes.append(mistake)
        except NO_ANSWER:
            continue
    return replace(part, verdict=with_causes(part.verdict, causes))
