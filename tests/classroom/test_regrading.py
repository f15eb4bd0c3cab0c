"""Grading again."""

from tests.classroom.course import (
    ONE,
    THREE,
    TWO,
    folder_of,
    grade,
    hand_in,
    right,
    unmatched,
    zip_of,
)
from tests.commands import dashpot, refusal


def test_a_late_file_graded_alone_leaves_the_other_grades(run, tmp_path):
    hand_in(run, {ONE: right(0)})

    for index, student in ((1, TWO), (2, THREE)):  # each saved from an email, under one name
        folder_of(tmp_path, {"answers.txt": right(index, student)})
        said = dashpot("grade", run, tmp_path / "answers.txt", "--no-feedback", "--jobs", 1)

    assert [student.score for student in grade(run).values()] == [20, 20, 20]
    assert "the answers of 2 students" in said and f"{THREE}: 0 to 20" in said


def test_a_newer_file_replaces_a_students_earlier_one(run, tmp_path):
    hand_in(run, {ONE: "1a: k"})

    student = grade(run, folder_of(tmp_path / "late", {"new.txt": right(0, ONE)}))[ONE]

    assert (student.score, student.files) == (20, ("late/new.txt",))


def test_an_older_download_does_not_undo_a_later_attempt(run, tmp_path):
    name = f"PS3_{ONE}_attempt_2027-02-12-{{}}-00-00_a.txt"
    grade(run, zip_of(tmp_path / "new.zip", {name.format(11): right(0)}))

    assert grade(run, zip_of(tmp_path / "old.zip", {name.format(10): "1a: k"}))[ONE].score == 20


def test_a_mended_file_is_no_longer_listed(run):
    hand_in(run, {"a.txt": right(0, "0O123")})

    assert hand_in(run, {"a.txt": right(0, ONE)})[ONE].score == 20
    assert unmatched(run) == {}


def test_a_fresh_grading_forgets_earlier_submissions(run, tmp_path):
    hand_in(run, {ONE: right(0)})

    results = grade(run, folder_of(tmp_path / "other", {TWO: right(1)}), fresh=True)

    assert [student.score for student in results.values()] == [0, 20, 0]


def test_grading_nothing_is_refused_and_makes_nothing(run, tmp_path):
    (tmp_path / "empty").mkdir()

    assert "nothing to grade" in refusal("grade", run)
    assert "no files" in refusal("grade", run, tmp_path / "empty")
    assert "no such file" in refusal("grade", run, tmp_path / "absent.zip")
    assert not (run / "graded").exists()
