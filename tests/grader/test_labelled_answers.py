"""Every labelled answer gets its verdict, and every verdict says what it should."""

import pytest

from tests.grader.cases import AWKWARD, CORPUS, DOUBTFUL, SPECIAL

SETS = {"corpus": CORPUS, "doubtful": DOUBTFUL, "awkward": AWKWARD, "special": SPECIAL}
ALL = [*CORPUS, *DOUBTFUL, *AWKWARD, *SPECIAL]


def with_status(*statuses):
    judged = ((case, case.verdict()) for case in ALL)
    return [(case, verdict) for case, verdict in judged if verdict.status in statuses]


@pytest.mark.parametrize("name", SETS)
def test_each_answer_gets_its_verdict(name):
    judged = [(case, case.verdict().status) for case in SETS[name]]
    wrong = [(case.key.text, case.answer, got) for case, got in judged if got not in case.expect]

    assert wrong == []


def test_every_key_is_a_correct_answer_to_itself():
    cases = {case.key: case for case in ALL}.values()
    refused = [case.key.text for case in cases if case.verdict(case.key.text).status != "correct"]

    assert refused == []


def test_what_an_answer_means_gets_the_same_verdict():
    pairs = [(case, case.verdict().status) for case in CORPUS if case.meaning]
    differing = [
        (case.answer, case.meaning)
        for case, status in pairs
        if status != "invalid" and case.verdict(case.meaning).status != status
    ]

    assert differing == []


def test_a_reading_typed_back_gets_the_same_verdict():
    differing = [
        (case.answer, verdict.read_as)
        for case, verdict in with_status("correct", "incorrect")
        if case.verdict(verdict.read_as).status not in case.expect
    ]

    assert differing == []


def test_only_a_correct_answer_has_full_credit():
    for case, verdict in with_status("correct", "incorrect", "invalid"):
        assert (verdict.credit == 1) == (verdict.status == "correct"), case.answer
        assert 0 <= verdict.credit <= 1


def test_an_incorrect_answer_has_a_witness_and_a_reading():
    for case, verdict in with_status("incorrect"):
        assert verdict.witness and verdict.read_as and verdict.hint, case.answer


def test_an_invalid_answer_is_told_the_cause_and_the_cure():
    for case, verdict in with_status("invalid"):
        sentences = verdict.message.replace("? ", ". ").split(". ")

        assert len(sentences) >= 2 and verdict.message.endswith("."), case.answer
        assert "{0}" not in verdict.message and "\x01" not in verdict.message
