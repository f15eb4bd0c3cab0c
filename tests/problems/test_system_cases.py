"""Worked cases of every domain. Their answers are model-written, and checked by two derivations."""

import json
import tomllib
from pathlib import Path

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate

CASES = Path(__file__).parent / "data/systems"
ANSWERS = json.loads((CASES / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", ANSWERS)
def test_right_answers_earn_full_marks_and_wrong_ones_do_not(case):
    problem = load_problem(f"{case}.toml", folder=CASES)
    variant = problem.nominal({})
    keys = {part.name: variant.issued(part.key) for part in variant.parts}

    def status(part, answer):
        return grade_problem(keys, {part: answer}, Policy.from_data({}))[part].status

    assert list(keys) == list(ANSWERS[case])
    for part, answers in ANSWERS[case].items():
        assert {status(part, each) for each in answers["right"]} == {"correct"}, part
        assert {status(part, each["answer"]) for each in answers["wrong"]} == {"incorrect"}, part
    findings = validate(problem, draws=1)
    assert findings.faults == {}
    assert [note for note in findings.notes if "ranges hardly" not in note] == []


def test_a_start_may_name_the_temperature_of_the_air():
    data = tomllib.loads((CASES / "heated-block.toml").read_text(encoding="utf-8"))
    data |= {"ask": ["solution"], "parts": {"solution": {"start": {"T_1": "T_a"}}}}
    (part,) = problem_from_data(data, "block").nominal({}).parts

    assert judge("70 - 50 e^(-t/1000)", part.key).status == "correct"
