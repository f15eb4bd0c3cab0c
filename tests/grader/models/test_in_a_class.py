"""Diagnosis and credit may reword a verdict on any labelled answer, but never overturn it."""

from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from tests.grader.cases import CORPUS, DOUBTFUL, cases_in


def test_just_the_right_answers_earn_full_marks():
    def is_overturned(case):
        in_class = grade_problem({"part": case.key}, {"part": case.answer}, Policy())["part"]
        is_zero = in_class.read_as.startswith("0")  # which needs no unit
        return (in_class.credit == 1) != (judge(case.answer, case.key).credit == 1) and not is_zero

    cases = [*CORPUS, *DOUBTFUL, *cases_in("special.txt")]

    assert [(case.key.text, case.answer) for case in cases if is_overturned(case)] == []
