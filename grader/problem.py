"""Grade the parts of a problem in order, so that each can build on those before it."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.credit import Policy
from dashpot.grader.diagnosis.causes import with_general_cause
from dashpot.grader.diagnosis.forms import assess
from dashpot.grader.diagnosis.mistakes import share_of_zeros
from dashpot.grader.diagnosis.simulation import with_model_mistake
from dashpot.grader.follow_through.regrading import follow_through
from dashpot.grader.follow_through.repeats import as_repeated, asks_for_smallest
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.judge import judge
from dashpot.grader.key import Key
from dashpot.grader.kinds import choice, count
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.kinds.verdicts import NON_MINIMAL, undecided
from dashpot.grader.references import with_what_it_refers_to
from dashpot.grader.verdict import Verdict
from dashpot.notation.finding.text.decimals import decimals_of_the_sheet

_BLANK = Verdict("blank", 0.0)
_UNTRIED = (
    "This differs from the key, but it may follow from your earlier answer. "
    "That could not be checked, so the instructor will look at it."
)
_NOT_SMALLEST = "The question asks for a smallest set."


def grade_problem(
    keys: Mapping[str, Key],
    answers: Mapping[str, str],
    policy: Policy,
    values: Mapping[str, float] | None = None,
) -> dict[str, Verdict]:
    """The verdict on each part of one student's problem, by name and in the order of `keys`.

    A missing or empty answer is `blank`, except that a part of kind `manual` always awaits review.
    `values` are the paper's parameters in SI, by which numbers in place of symbols are recognised.
    """
    earlier: dict[str, GradedPart] = {}
    verdicts = {}
    for name, key in keys.items():
        graded = grade_part(key, answers.get(name, ""), earlier, policy, values or {})
        verdicts[name], earlier[name] = graded
    return verdicts


def with_decimals_settled(keys: Mapping[str, Key], answers: Mapping[str, str]) -> dict[str, str]:
    """One student's answers, with each `2,006` read as their other numbers are written."""
    # The decimals of a program say nothing of how its author writes.
    searched = {name: text for name, text in answers.items() if kind_of(keys[name]).finder}
    return {**answers, **decimals_of_the_sheet(searched)}


def grade_part(
    key: Key,
    typed: str,
    earlier: Mapping[str, GradedPart],
    policy: Policy,
    values: Mapping[str, float],
) -> tuple[Verdict, GradedPart]:
    """The verdict on one part, and the part as later ones may build on it."""
    answer = with_what_it_refers_to(typed, key, earlier.values())
    blank = GradedPart("", key, _BLANK)
    if not (answer.strip() or kind_of(key).is_manual):
        return _BLANK, blank
    verdict, part = _graded(key, answer, earlier, policy, values)
    return verdict, part if policy.follow_any_answer or part.is_nearly_right else blank


def _graded(
    key: Key,
    answer: str,
    earlier: Mapping[str, GradedPart],
    policy: Policy,
    values: Mapping[str, float],
) -> tuple[Verdict, GradedPart]:
    """The best verdict, against the key or the student's own answers, and what to build on."""
    part = assess(key, answer, values)
    if part.fault and part.fault.setting == "missing_unit" and not policy.read_bare_numbers:
        part = GradedPart(answer, key, judge(answer, key))
        return _with_policy(part, policy), part
    others: list[GradedPart] = []
    untried = False
    # An answer that is doubtful for the key may be plainly right for the student's own model.
    is_open = part.is_wrong or (part.verdict.status == "invalid" and part.verdict.read_as)
    if is_open and policy.follow_through:
        others, untried = follow_through(part, answer, earlier, values, policy.follow_any_answer)
    if not any(map(_holds, others)):
        named = with_general_cause(with_model_mistake(part, earlier, values))
        part = named if policy.follow_any_answer else replace(named, mistakes=part.mistakes)
        if policy.follow_through:
            others += as_repeated(part, earlier, policy.follow_any_answer)
    gradings = [part, *others]
    if untried and part.verdict.status == "incorrect" and not any(map(_holds, gradings)):
        return replace(undecided(_UNTRIED), read_as=part.verdict.read_as), part
    verdicts = [_with_policy(each, policy) for each in gradings]
    verdict = max(verdicts, key=lambda each: (each.credit or 0, bool(each.mistake)))
    best = max(gradings, key=lambda each: each.verdict.credit or 0)
    return verdict, replace(best, key=key, mistakes=part.mistakes)


def _holds(part: GradedPart) -> bool:
    return part.verdict.status == "correct"


def _with_policy(part: GradedPart, policy: Policy) -> Verdict:
    """The verdict with the policy's credit. Only full credit is `correct`."""
    verdict, fault = part.verdict, part.fault
    if verdict.credit is None:
        return verdict
    credit = 1.0 if _holds(part) else policy.partial * verdict.credit
    if _holds(part) and verdict.mistake == NON_MINIMAL:
        credit = policy.non_minimal
        if asks_for_smallest(part.key):
            credit = min(credit, policy.not_smallest)
            verdict = _led_by(_NOT_SMALLEST, verdict) if credit < 1 else verdict
    if part.is_recognised and (policy.reward_guessable or not _is_guessable(part)):
        credit = max(credit, policy.recognised_mistake)
    if fault:
        unaffected = policy.partial * (fault.typed.credit or 0)
        credit = unaffected + getattr(policy, fault.setting) * max(0, credit - unaffected)
        verdict = _with_fault(part)
    if verdict.follow_through:
        credit *= policy.follow_through
    reduced = verdict.status == "correct" and credit < 1
    return replace(verdict, credit=credit, status="incorrect" if reduced else verdict.status)


def _is_guessable(part: GradedPart) -> bool:
    """Whether the wrong answer is one of a few that anyone might try."""
    is_one_of_few = kind_of(part.key) in (choice.KIND, count.KIND)
    return is_one_of_few or share_of_zeros(part.key, part.mistakes) >= 0.5


def _with_fault(part: GradedPart) -> Verdict:
    """The verdict with its fault of form said, and named unless the answer is wrong anyway."""
    verdict, fault = part.verdict, part.fault
    assert fault
    if _holds(part) and not verdict.follow_through:
        verdict = replace(verdict, message="The rest is right.", hint="The rest is right.")
    is_a_cause = verdict.mistake or (verdict.credit or 0) > (fault.typed.credit or 0)
    mistake = " and ".join(filter(None, (fault.id, verdict.mistake))) if is_a_cause else ""
    typed = fault.typed
    return replace(
        _led_by(fault.say, verdict),
        mistake=mistake,
        read_as=typed.read_as,
        set_aside=typed.set_aside,
    )


def _led_by(words: str, verdict: Verdict) -> Verdict:
    return replace(verdict, message=f"{words} {verdict.message}", hint=f"{words} {verdict.hint}")
