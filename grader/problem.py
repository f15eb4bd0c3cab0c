"""Grade the parts of a problem in order, so that each can build on those before it."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.credit import Policy
from dashpot.grader.diagnosis.mistakes import diagnose
from dashpot.grader.follow_through.regrading import follow_through_verdict, with_model_mistake
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.kinds.verdicts import NON_MINIMAL
from dashpot.grader.verdict import Verdict

_BLANK = Verdict("blank", 0.0)


def grade_problem(
    keys: Mapping[str, Key], answers: Mapping[str, str], policy: Policy
) -> dict[str, Verdict]:
    """The verdict on each part of one student's problem, by name and in the order of `keys`.

    A missing or empty answer is `blank`, except that a part of kind `manual` always awaits review.
    """
    earlier: dict[str, GradedPart] = {}
    verdicts = {}
    for name, key in keys.items():
        answer = answers.get(name, "")
        if answer.strip() or kind_of(key).is_manual:
            part = GradedPart(answer, key, *diagnose(key, answer))
        else:
            part = GradedPart("", key, _BLANK)
        other = None
        # An answer that is doubtful for the key may be plainly right for the student's own model.
        if part.verdict.status in ("incorrect", "invalid") and part.verdict.read_as:
            other = follow_through_verdict(part, earlier) if policy.follow_through else None
        if part.verdict.status == "incorrect" and not other:
            part = with_model_mistake(part, earlier)
        verdicts[name] = _with_policy(policy, part, other)
        earlier[name] = replace(part, verdict=other) if other else part
    return verdicts


def _with_policy(policy: Policy, part: GradedPart, other: Verdict | None) -> Verdict:
    """The better of the direct and the follow-through verdict. Only full credit is `correct`."""
    verdict = part.verdict
    if verdict.credit is None:
        return verdict
    credit = _share(verdict, policy)
    if part.mistakes:
        credit = max(credit, policy.recognised_mistake)
    if other and policy.follow_through * _share(other, policy) > credit:
        verdict, credit = other, policy.follow_through * _share(other, policy)
    reduced = verdict.status == "correct" and credit < 1
    return replace(verdict, credit=credit, status="incorrect" if reduced else verdict.status)


def _share(verdict: Verdict, policy: Policy) -> float:
    if verdict.status != "correct":
        return policy.partial * (verdict.credit or 0.0)
    return policy.non_minimal if verdict.mistake == NON_MINIMAL else 1.0
