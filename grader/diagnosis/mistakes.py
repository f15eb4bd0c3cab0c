"""Find the typical mistake that gives a wrong answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import UNSOLVABLE, LinearSystem
from dashpot.grader.details import ModelDetails, with_equations, without_details
from dashpot.grader.diagnosis.screening import EquationScreen, ValueScreen
from dashpot.grader.follow_through.models import dynamics_of, residuals_of
from dashpot.grader.graded_part import reading_of
from dashpot.grader.judge import judge, prepare
from dashpot.grader.key import Key, Mistake, ModelText, per_key, with_text
from dashpot.grader.kinds.kind import key_reading
from dashpot.grader.kinds.table import has_members, kind_named, kind_of
from dashpot.grader.kinds.values import member_verdicts, members_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.source import UnreadableError
from dashpot.notation.tree import subtract

Diagnosis = tuple[Verdict, frozenset[str]]  # with the mistakes that would each explain it all

_OWN_SYNTAX = ("A =", "G1 =", "int(", "function", "@(")  # marks of a realization
_GUESSED = re.compile(r"-?0(?:$|/| [^-+<])|-?inf\b|\w+ > 0$")  # a zero, an infinity, or every gain
_MOST_NAMED = 3  # causes that would each give the answer; of more, none is named


@per_key(512)
def diagnose(key: Key, answer: str) -> Diagnosis:
    """The verdict, with the cause named if one is recognised. Equal answers are graded once."""
    verdict, kind = judge(answer, key), kind_of(key)
    if verdict.status != "incorrect":
        return verdict, frozenset()
    if kind.explains:
        is_whole = " and " not in verdict.mistake and kind.explains(verdict.mistake)
        return verdict, frozenset([verdict.mistake] if is_whole else [])
    if has_members(key):
        return _diagnose_members(answer, key, verdict)
    causes = _causes_in_a_model(answer, key)
    causes += [
        each for each in _candidates(answer, key) if _is_right(answer, key, _as_key(each, key))
    ]
    return with_causes(verdict, causes), frozenset(cause.id for cause in causes)


def with_causes(verdict: Verdict, causes: Sequence[Mistake]) -> Verdict:
    says = list(dict.fromkeys(cause.say for cause in causes))
    if not says or len(says) > _MOST_NAMED:
        return verdict
    hints = list(dict.fromkeys(cause.hint for cause in causes))
    hint = (hints[0] if len(hints) == 1 else "") or verdict.hint
    if len(says) == 1:
        return replace(verdict, message=says[0], hint=hint, mistake=causes[0].id)
    message = "Any one of these would give your answer. " + " Or: ".join(says)
    ids = " or ".join(dict.fromkeys(cause.id for cause in causes))
    return replace(verdict, message=message, hint=hint, mistake=ids)


def share_of_zeros(key: Key, mistakes: Collection[str]) -> float:
    """The share of the values that these listed mistakes make zero, and so leave no work in."""
    kind = kind_of(key)
    mistake = next((each for each in key.mistakes if each.id in mistakes), None)
    if not mistake or kind.equations or kind.is_realization:
        return 0.0

    def with_work(key: Key) -> int:
        lines = key_reading(key, kind_of(key)).text.split("; ")
        return sum(not _GUESSED.match(line.rpartition(" = ")[2]) for line in lines)

    return max(0.0, 1 - with_work(with_text(key, mistake.answer)) / max(1, with_work(key)))


def _is_right(answer: str, key: Key, other: Key) -> bool:
    """Whether an answer to `key` would be right for the `other` key."""
    try:
        kind, _ = prepare(other)
        return kind.compare(reading_of(answer, key), other, Budget()).status == "correct"
    except (*UNSOLVABLE, UnreadableError):  # a wrong model may have no answer
        return False


def _as_key(mistake: Mistake, key: Key) -> Key:
    return with_text(without_details(key) if kind_of(key).is_realization else key, mistake.answer)


@per_key()
def wrong_models(key: Key) -> dict[Mistake, ModelText]:
    """The mistakes that are stored as equations, and so cover any choice of states."""
    model = ModelDetails.of(key).model
    if not model or not kind_of(key).is_realization:
        return {}
    found = [each for each in key.mistakes if not any(mark in each.answer for mark in _OWN_SYNTAX)]
    return {mistake: replace(model, equations=mistake.answer) for mistake in found}


def _candidates(answer: str, key: Key) -> Sequence[Mistake]:
    """The mistakes in the key's own syntax that a quick look does not rule out."""
    if not key.mistakes or kind_of(key).is_realization:
        return [mistake for mistake in key.mistakes if mistake not in wrong_models(key)]
    reading = reading_of(answer, key)
    if kind_of(key).is_equations:
        residuals = [subtract(*equation) for equation in reading.value]
        return [key.mistakes[n] for n in _screen(key).places(residuals, "." in reading.text)]
    screen = ValueScreen(reading, key)
    return [mistake for mistake in key.mistakes if screen.may_share(mistake.answer)]


@per_key()
def _screen(key: Key) -> EquationScreen:
    model = ModelDetails.of(key).model
    if not model:
        return EquationScreen(key, [mistake.answer for mistake in key.mistakes])
    true = key.names.key("system", model.equations, {"relations": model.constraints})
    return EquationScreen(true, [mistake.answer for mistake in wrong_models(key)])


def _causes_in_a_model(answer: str, key: Key) -> list[Mistake]:
    """The wrong models that the answer realizes, in whatever states or arrangement."""
    suspects, stated = list(wrong_models(key)), None
    try:
        if suspects and kind_of(key).residuals:
            residuals = residuals_of(key, answer)
            places = _screen(key).places(residuals, "." in answer) if residuals else []
            suspects = [suspects[place] for place in places]
            stated = dynamics_of(answer, key) if suspects else None
    except UNSOLVABLE:
        return []
    causes = []
    for mistake in suspects:
        try:
            if _is_true_to(wrong_models(key)[mistake], answer, key, stated):
                causes.append(mistake)
        except UNSOLVABLE:
            continue
    return causes


def _is_true_to(model: ModelText, answer: str, key: Key, stated: LinearSystem | None) -> bool:
    if may_realize := kind_of(key).may_realize:
        may_be = may_realize(reading_of(answer, key), key, model)
        return may_be and _is_right(answer, key, with_equations(key, model.equations))
    if stated is None:
        return False
    algebra = stated.algebra
    algebra.space.ring.budget = Budget()
    if not all(stated.implies([algebra.linear(x)]) for x in algebra.residuals(model.equations)):
        return False
    return LinearSystem.of_model(algebra, model).implies(stated.equations)


def _diagnose_members(answer: str, key: Key, verdict: Verdict) -> Diagnosis:
    """Diagnose named values, where a mistake may have been made in only some of them."""
    reading, names = reading_of(answer, key), set(members_of(key))
    wrong = names - _right_members(reading, key)
    matched = {}
    screen = ValueScreen(reading, key, sorted(wrong))
    for mistake in (each for each in key.mistakes if wrong and screen.may_share(each.answer)):
        other = _as_key(mistake, key)
        try:
            prepare(other)
            matched[mistake] = _right_members(reading, other)
        except (*UNSOLVABLE, KeyError):
            continue
    if whole := [mistake for mistake, found in matched.items() if found == names]:
        return with_causes(verdict, whole), frozenset(mistake.id for mistake in whole)
    if enough := [mistake for mistake, found in matched.items() if found >= wrong]:
        named = with_causes(verdict, enough)
        if named is not verdict:
            named = replace(named, message=f"{', '.join(sorted(wrong))}: {named.message}")
        return named, frozenset()
    apart = {
        name: with_causes(verdict, [mistake for mistake, found in matched.items() if name in found])
        for name in sorted(wrong)
    }
    if apart and all(named is not verdict for named in apart.values()):
        message = " ".join(f"{name}: {named.message}" for name, named in apart.items())
        verdict = replace(apart[min(apart)], message=message)
    return verdict, frozenset()


def _right_members(reading: Reading, key: Key) -> set[str]:
    verdicts = member_verdicts(reading, key, Budget(), kind_named)
    return {name for name, verdict in verdicts.items() if verdict.status == "correct"}
