"""Grade the parts of a problem in order, so that each can build on those before it."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.credit import Policy
from dashpot.grader.diagnosis.mistakes import examine
from dashpot.grader.follow_through.regrading import followed, traced
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.kinds.verdicts import NON_MINIMAL
from dashpot.grader.verdict import Verdict
from dashpot.grader.work import Work

_BLANK = Verdict("blank", 0.0)


def grade_problem(
    keys: Mapping[str, Key], answers: Mapping[str, str], policy: Policy
) -> dict[str, Verdict]:
    """The verdict on each part of one student's problem, by name and in the order of `keys`.

    A missing or empty answer is `blank`, except that a part of kind `manual` always awaits review.
    """
    earlier: dict[str, Work] = {}
    verdicts = {}
    for name, key in keys.items():
        answer = answers.get(name, "")
        if answer.strip() or kind_of(key).is_manual:
            work = Work(answer, key, *examine(key, answer))
        else:
            work = Work("", key, _BLANK)
        other = None
        # An answer that is doubtful for the key may be plainly right for the student's own model.
        if work.verdict.status in ("incorrect", "invalid") and work.verdict.read_as:
            other = followed(work, earlier) if policy.follow_through else None
        if work.verdict.status == "incorrect" and not other:
            work = traced(work, earlier)
        verdicts[name] = _under(policy, work, other)
        earlier[name] = replace(work, verdict=other) if other else work
    return verdicts


def _under(policy: Policy, work: Work, other: Verdict | None) -> Verdict:
    """The better of the two gradings. Only full credit is called correct."""
    verdict = work.verdict
    if verdict.credit is None:
        return verdict
    credit = _share(verdict, policy)
    if work.mistakes:
        credit = max(credit, policy.recognised_mistake)
    if other and policy.follow_through * _share(other, policy) > credit:
        verdict, credit = other, policy.follow_through * _share(other, policy)
    reduced = verdict.status == "correct" and credit < 1
    return replace(verdict, credit=credit, status="incorrect" if reduced else verdict.status)


def _share(verdict: Verdict, policy: Policy) -> float:
    if verdict.status != "correct":
        return policy.partial * (verdict.credit or 0.0)
    return policy.non_minimal if verdict.mistake == NON_MINIMAL else 1.0
