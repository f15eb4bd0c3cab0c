"""Grade a wrong answer again, against the student's own earlier ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from dashpot.grader.diagnosis.mistakes import naming
from dashpot.grader.diagnosis.screening import Values
from dashpot.grader.follow_through.models import equations_of, keeps_structure
from dashpot.grader.follow_through.motion import Motion
from dashpot.grader.follow_through.rules import (
    NO_ANSWER,
    experiment_of,
    is_trusted,
    is_zero,
    key_for,
    true_model,
)
from dashpot.grader.follow_through.steps import reworked_keys
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, with_text
from dashpot.grader.kinds.kind import key_reading
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.grader.verdict import Verdict
from dashpot.grader.work import Work, reading_of
from dashpot.notation.quantities import Quantity

_CHARGED_ONCE = "The mistake there costs points only once."


def followed(work: Work, earlier: Mapping[str, Work]) -> Verdict | None:
    """The best verdict against earlier answers, if that is better than the one against the key."""
    best = None
    for source, verdict in _other_verdicts(work, earlier):
        gains = (verdict.credit or 0) > ((best or work.verdict).credit or 0)
        if verdict.status == "correct":
            note = f"This follows correctly from your {source}. {_CHARGED_ONCE}"
            return replace(verdict, message=note, hint=note, mistake="", follow_through=True)
        if verdict.status == "incorrect" and gains:
            lead = f"This is graded against your own {source}."
            message, hint = f"{lead} {verdict.message}", f"{lead} {verdict.hint}"
            best = replace(verdict, message=message, hint=hint, follow_through=True)
    return best


def _other_verdicts(work: Work, earlier: Mapping[str, Work]) -> Iterator[tuple[str, Verdict]]:
    rule = work.key.follows.get("rule")
    keys: Iterable[tuple[str, Key]]
    if rule == "formula":
        keys = (("earlier results", key) for key in reworked_keys(work.key, earlier))
    else:
        keys = _rederived(work, earlier) if rule else ()
    for source, key in keys:
        try:
            if _may_gain(work, key) and is_trusted(work.key):
                yield source, judge(work.answer, key)
        except NO_ANSWER:  # the student's own model may have no answer
            continue
    repeated = [each for each in earlier.values() if each.mistakes & work.mistakes]
    if repeated and not _is_trivial(work):
        source = kind_of(repeated[0].key).noun
        yield source, Verdict("correct", 1.0, read_as=work.verdict.read_as)


def _may_gain(work: Work, other: Key) -> bool:
    """Whether the answer may have one of the values in which the other key differs."""
    if work.key.follows["rule"] in ("model", "linearised"):
        return True
    names = members_of(work.key) if has_members(work.key) else {}
    changed = [
        name for name, each in names.items() if f"{name} = {each.text};" not in f"{other.text};"
    ]
    if names and not changed:
        return False
    return Values(reading_of(work.answer, work.key), work.key, changed).may_share(other.text)


def _rederived(work: Work, earlier: Mapping[str, Work]) -> Iterator[tuple[str, Key]]:
    key, true = work.key, true_model(work.key)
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
        if fair and (derived := key_for(key, equations)):
            yield kind_of(source.key).noun, derived


def _is_trivial(work: Work) -> bool:
    """Zero, where the key is not: a mistake that leaves nothing to work out earns nothing."""
    kind = kind_of(work.key)
    if kind.equations or kind.is_realization:
        return False
    mistake = next(each for each in work.key.mistakes if each.id in work.mistakes)

    def zeros(key: Key) -> int:
        lines = key_reading(key, kind_of(key)).text.split("; ")
        return sum(is_zero(line.rpartition(" = ")[2]) for line in lines)

    return zeros(with_text(work.key, mistake.answer)) > zeros(work.key)


def traced(work: Work, earlier: Mapping[str, Work]) -> Work:
    """Numbers that no slip of their own explains may be those of a broken model."""
    key = work.key
    if key.follows.get("rule") != "measured" or not has_members(key) or work.verdict.mistake:
        return work
    given = dict(reading_of(work.answer, key).value)
    numbers = {name: value for name, value in given.items() if isinstance(value, Quantity)}
    sources = [earlier[name].key for name in key.follows["sources"] if name in earlier]
    models = [source for source in sources if kind_of(source).is_equations]
    # One number would meet one of so many models by chance.
    if not models or len(numbers) < 2 or (work.verdict.credit or 0) > 1 - 2 / len(given) + 1e-9:
        return work
    name = next(iter(numbers))
    causes = []
    for mistake in models[0].mistakes:
        try:
            motion = Motion(experiment_of(key), mistake.answer)
            with np.errstate(all="ignore"):
                value = float(motion.measure(key.follows["members"][name]))
            near = abs(value - numbers[name].si) <= 2 * key.rtol * abs(value)
            derived = key_for(key, mistake.answer) if near and is_trusted(key) else None
            if derived and judge(work.answer, derived).status == "correct":
                causes.append(mistake)
        except NO_ANSWER:
            continue
    return replace(work, verdict=naming(work.verdict, causes))
