"""Grading a whole problem: partial credit, diagnosis and follow-through."""

from collections.abc import Mapping

from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict

__all__ = ["grade_problem"]


def grade_problem(
    keys: Mapping[str, Key], answers: Mapping[str, str], policy: Policy
) -> dict[str, Verdict]:
    """The verdict on each part of one student's problem, by name and in the order of `keys`.

    A missing or empty answer is `blank`, except that a part of kind `manual` always awaits review.
    """
    # Late, because problems import `follows` from this package and need no grading.
    from dashpot.grader.teaching.problem import grade_parts

    return grade_parts(keys, answers, policy)
