"""Find the typical mistake that gives a wrong answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.algebra.differential import Dynamics
from dashpot.grader.algebra.linear import NonlinearError, names_of
from dashpot.grader.algebra.numeric import IllPosedError
from dashpot.grader.diagnosis.screening import Accelerations, Values
from dashpot.grader.follow_through.models import dynamics_of, residuals_of
from dashpot.grader.forms import has_members
from dashpot.grader.judge import judge, prepare
from dashpot.grader.key import Key, Mistake
from dashpot.grader.kinds.basic import KINDS
from dashpot.grader.kinds.function.compare import has_gains_of
from dashpot.grader.kinds.values import member_verdicts
from dashpot.grader.verdict import Verdict
from dashpot.grader.work import Work, reading_of, with_equations, with_text
from dashpot.notation.answers import Reading
from dashpot.notation.source import UnreadableError
from dashpot.notation.tree import subtract

_MODELS = ("state_space", "blocks", "function")
# These faults of a free-body diagram may hide anything, such as an arrow that cancels the others.
_ANY_ARROW = ("", "net-force", "extra", "size")
_MOST_NAMED = 3  # causes that would each give the answer; of more, none is named
_NO_ANSWER = (ValueError, OverBudgetError, UndefinedError, NonlinearError, IllPosedError)


@lru_cache(maxsize=4096)
def examine(answer: str, key: Key) -> Work:
    """The verdict, with the cause named if one is recognised. Equal answers are graded once."""
    verdict = judge(answer, key)
    if verdict.status != "incorrect":
        return Work(answer, key, verdict)
    if key.kind == "forces":
        is_slip = verdict.mistake.partition(":")[0] not in _ANY_ARROW
        return Work(answer, key, verdict, frozenset([verdict.mistake] if is_slip else []))
    if has_members(key):
        return _examine_members(answer, key, verdict)
    causes = _causes_in_a_model(answer, key) if key.kind in _MODELS else []
    causes += [
        each for each in _candidates(answer, key) if _is_right(answer, key, _as_key(each, key))
    ]
    return explained(Work(answer, key, verdict), causes)


def explained(work: Work, causes: Sequence[Mistake]) -> Work:
    """The work, of which each of these mistakes would explain the whole."""
    ids = frozenset(cause.id for cause in causes)
    return replace(work, verdict=_naming(work.verdict, causes), mistakes=ids)


def _naming(verdict: Verdict, causes: Sequence[Mistake]) -> Verdict:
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


def _is_right(answer: str, key: Key, other: Key) -> bool:
    """Whether the answer to a key would be right for the other."""
    try:
        kind, _ = prepare(other)
        return kind.compare(reading_of(answer, key), other, Budget()).status == "correct"
    except (*_NO_ANSWER, UnreadableError):  # a broken model may have no answer
        return False


def _is_equations(mistake: Mistake, key: Key) -> bool:
    own_syntax = ("A =", "G1 =", "int(", "function", "@(")
    is_model = key.kind in _MODELS and "model" in key.details
    return is_model and not any(mark in mistake.answer for mark in own_syntax)


def _as_key(mistake: Mistake, key: Key) -> Key:
    return with_text(replace(key, details={}) if key.kind in _MODELS else key, mistake.answer)


def _candidates(answer: str, key: Key) -> Sequence[Mistake]:
    """The mistakes in the key's own syntax that a quick look does not rule out."""
    if not key.mistakes or key.kind in _MODELS:
        return _sorted_mistakes(key)[0]
    reading = reading_of(answer, key)
    if key.kind in ("system", "equation"):
        residuals = [subtract(*equation) for equation in reading.value]
        return [key.mistakes[n] for n in _screen(key).places(residuals, "." in reading.text)]
    screen = Values(reading, key)
    return [mistake for mistake in key.mistakes if screen.may_share(mistake.answer)]


@lru_cache(maxsize=256)
def _sorted_mistakes(key: Key) -> tuple[list[Mistake], list[Mistake]]:
    """Those in the key's own syntax, and those that are the equations of a broken model."""
    own = [mistake for mistake in key.mistakes if not _is_equations(mistake, key)]
    return own, [mistake for mistake in key.mistakes if mistake not in own]


@lru_cache(maxsize=256)
def _screen(key: Key) -> Accelerations:
    if key.kind not in _MODELS:
        return Accelerations(key, [mistake.answer for mistake in key.mistakes])
    model = key.details["model"]
    tied = {"relations": model["constraints"]}
    true = replace(names_of(key), kind="system", text=model["equations"], details=tied)
    return Accelerations(true, [mistake.answer for mistake in _sorted_mistakes(key)[1]])


def _causes_in_a_model(answer: str, key: Key) -> list[Mistake]:
    """The broken models that the answer is true to, in whatever states or arrangement."""
    broken, stated = _sorted_mistakes(key)[1], None
    try:
        if broken and key.kind != "function":
            residuals = residuals_of(answer, key)
            places = _screen(key).places(residuals, "." in answer) if residuals else []
            broken = [broken[place] for place in places]
            stated = dynamics_of(answer, key) if broken else None
    except _NO_ANSWER:
        return []
    causes = []
    for mistake in broken:
        try:
            if _is_true_to(mistake.answer, answer, key, stated):
                causes.append(mistake)
        except _NO_ANSWER:
            continue
    return causes


def _is_true_to(equations: str, answer: str, key: Key, stated: Dynamics | None) -> bool:
    if key.kind == "function":
        may_be = has_gains_of(answer, key, equations)
        return may_be and _is_right(answer, key, with_equations(key, equations))
    if stated is None:
        return False
    algebra = stated.algebra
    algebra.space.ring.budget = Budget()
    if any(stated.reduce(algebra.linear(tree)) for tree in algebra.residuals(equations)):
        return False
    broken = Dynamics.of_model(algebra, {**key.details["model"], "equations": equations})
    return broken.implies(stated.equations)


def _examine_members(answer: str, key: Key, verdict: Verdict) -> Work:
    """A mistake may have been made in only some of the values that it could reach."""
    work, reading = Work(answer, key, verdict), reading_of(answer, key)
    names = right_members(reading, key)
    wrong = {name for name, is_right in names.items() if not is_right}
    matched = {}
    screen = Values(reading, key, sorted(wrong))
    for mistake in (each for each in key.mistakes if wrong and screen.may_share(each.answer)):
        other = _as_key(mistake, key)
        try:
            prepare(other)
            matched[mistake] = {
                name for name, fits in right_members(reading, other).items() if fits
            }
        except (*_NO_ANSWER, KeyError):
            continue
    if whole := [mistake for mistake, found in matched.items() if found == set(names)]:
        return explained(work, whole)
    if enough := [mistake for mistake, found in matched.items() if found >= wrong]:
        named = _naming(verdict, enough)
        if named is not verdict:
            named = replace(named, message=f"{', '.join(sorted(wrong))}: {named.message}")
        return replace(work, verdict=named)
    apart = {
        name: _naming(verdict, [mistake for mistake, found in matched.items() if name in found])
        for name in sorted(wrong)
    }
    if apart and all(named is not verdict for named in apart.values()):
        message = " ".join(f"{name}: {named.message}" for name, named in apart.items())
        return replace(work, verdict=replace(apart[min(apart)], message=message))
    return work


def right_members(reading: Reading, key: Key) -> dict[str, bool]:
    verdicts = member_verdicts(reading, key, Budget(), KINDS)
    return {name: verdict.status == "correct" for name, verdict in verdicts.items()}
