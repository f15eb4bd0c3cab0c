"""What holds of any words and working around an answer."""

from dataclasses import replace
from random import Random

import pytest

from dashpot.grader.claims import asked_by, claim_in
from dashpot.grader.details import without_details
from dashpot.grader.judge import judge
from dashpot.notation.source import UnreadableError
from tests.grader.finding.wrapping import CASES, with_a_guess, wrapped
from tests.grader.random_typing import mangled

TRIALS = 40
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.problem} {case.part}")


def statuses(case, make):
    random = Random(case.part)
    answers = [make(random) for _ in range(TRIALS)]
    return {answer: judge(answer, case.key).status for answer in answers}


@each_case
def test_a_right_answer_stays_right_among_words_and_working(case):
    found = statuses(case, lambda random: wrapped(random, case, case.right))

    assert [answer for answer, status in found.items() if status != "correct"] == []


@each_case
def test_a_wrong_answer_stays_wrong_among_words_and_working(case):
    found = statuses(case, lambda random: wrapped(random, case, case.wrong))

    assert [answer for answer, status in found.items() if status != "incorrect"] == []


@each_case
def test_the_right_answer_as_a_guess_beside_a_wrong_one_wins_nothing(case):
    found = statuses(case, lambda random: with_a_guess(random, case, case.wrong, case.right))

    assert [answer for answer, status in found.items() if status == "correct"] == []


@each_case
def test_a_right_answer_beside_a_wrong_guess_is_never_marked_wrong(case):
    found = statuses(case, lambda random: with_a_guess(random, case, case.right, case.wrong))
    if case.key.kind == "choice":  # a bare list chooses both
        found.pop(f"{case.right}\n{case.wrong}", None)
        found.pop(f"{case.wrong}\n{case.right}", None)

    assert [answer for answer, status in found.items() if status == "incorrect"] == []


def claimed(answer, key):
    try:
        found, reading = claim_in(answer, key)
    except UnreadableError as error:
        return error.message
    return reading.text, found.aside, found.doubt


@each_case
def test_what_is_claimed_does_not_depend_on_the_keys_value(case):
    keys = [case.key, replace(case.key, text=judge(case.wrong, case.key).read_as)]
    if case.part == "states":
        keys = list(map(without_details, keys))
    random = Random(case.part)
    answers = [with_a_guess(random, case, case.wrong, case.right) for _ in range(TRIALS)]
    answers += [wrapped(random, case, each) for each in (case.right, case.wrong) * 10]

    assert asked_by(keys[0]) == asked_by(keys[1])
    assert [claimed(each, keys[0]) for each in answers] == [
        claimed(each, keys[1]) for each in answers
    ]


@each_case
def test_no_mangled_answer_raises(case):
    def make(random):
        return mangled(random, wrapped(random, case, case.right), case.key)

    assert set(statuses(case, make).values()) <= {"correct", "incorrect", "invalid", "review"}
