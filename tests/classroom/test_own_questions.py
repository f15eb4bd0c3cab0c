"""Shuffled choices and keys with a form, from generating to the report and to amendments."""

import pytest

from dashpot.classroom.reports.lookalikes import lookalikes
from dashpot.classroom.reports.mistakes import common_mistakes
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.record.run import Run
from dashpot.record.store import open_run
from tests.classroom.course import STUDENTS, hand_in
from tests.commands import attempt
from tests.problems.formulas.test_choices import FIXED, options
from tests.problems.formulas.test_own_questions import TRANSFORM
from tests.record.saving import save_run

HALF = r"$23.5\,\mathrm{ms}$"  # the third option in the file


@pytest.fixture
def course(tmp_path):
    """A run, and the letter of HALF on each student's paper."""
    (tmp_path / "lag.toml").write_text(FIXED, encoding="utf-8")
    (tmp_path / "transform.toml").write_text(TRANSFORM, encoding="utf-8")
    uses = [{"use": name, "nominal": True} for name in ("lag.toml", "transform.toml")]
    assignment = Assignment.model_validate(
        {"id": "ps", "title": "PS", "seed": "1", "problem": uses}
    )
    drafts = [Drafter(assignment, tmp_path / "ps.toml").draft(each.id) for each in STUDENTS]
    save_run(tmp_path / "run", Run("ps", "PS", "", None, STUDENTS), [x.issue() for x in drafts])
    listed = {draft.id: options(draft.parts[0].part) for draft in drafts}
    letters = {id: next(x for x in each if each[x] == HALF) for id, each in listed.items()}
    assert len(set(letters.values())) > 1
    return tmp_path / "run", letters


def graded(run, answers, label="1a"):
    sheets = {f"{id}.txt": f"{label}: {answer}\n" for id, answer in answers.items()}
    return list(hand_in(run, sheets, fresh=True).values())


def test_one_wrong_option_is_one_common_mistake_and_no_sign_of_copying(course):
    run, letters = course
    students = graded(run, letters)
    (mistake,) = common_mistakes(students)
    assert (mistake.count, "option 3" in mistake.words) == (3, True)
    assert not lookalikes(open_run(run), students)


def test_a_shuffled_key_is_amended_by_number_and_never_by_letter(course):
    run, letters = course
    for flag in ("--key", "--accept"):
        assert "shuffled" in attempt("amend", run, "1a", flag, "b").err
    assert attempt("amend", run, "1a", "--key", "#9").code
    assert not attempt("amend", run, "1a", "--key", "#3").code
    assert {each.parts[0].status for each in graded(run, letters)} == {"correct"}


def test_an_amended_key_keeps_its_form(course):
    run, _ = course
    assert "partial fractions" in attempt("amend", run, "2a", "--key", "{{c}}/(s*(s + 1))").err
    assert not attempt("amend", run, "2a", "--key", "{{c}}/s - {{c}}/(s + 1)").code
    answers = {STUDENTS[0].id: "10/s - 10/(s + 1)", STUDENTS[1].id: "10/(s(s + 1))"}
    statuses = [each.parts[1].status for each in graded(run, answers, "2a")]
    assert statuses == ["correct", "incorrect", "blank"]
