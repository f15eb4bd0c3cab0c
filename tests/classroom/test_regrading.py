"""Grading again."""

import pytest

from dashpot.classroom.reports.feedback import FeedbackWriter
from dashpot.classroom.scoring.scorer import Scorer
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
from tests.commands import dashpot, files_in, refusal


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


def test_fresh_with_no_submissions_does_not_wipe_those_that_were_graded(run):
    hand_in(run, {ONE: right(0)})

    assert "nothing to grade" in refusal("grade", run, "--fresh")
    assert grade(run)[ONE].score == 20


def test_a_path_with_no_files_is_refused_and_makes_nothing(run, tmp_path):
    (tmp_path / "empty").mkdir()

    assert "no files" in refusal("grade", run, tmp_path / "empty")
    assert "no such file" in refusal("grade", run, tmp_path / "absent.zip")
    assert not (run / "graded").exists()


@pytest.fixture
def redone(monkeypatch):
    """Whose grades, and whose feedback, have been worked out."""
    done = {Scorer: [], FeedbackWriter: []}
    for maker, ids in done.items():

        def noting(self, item, make=maker.__call__, ids=ids):
            ids.append(getattr(item, "student", item).id)
            return make(self, item)

        monkeypatch.setattr(maker, "__call__", noting)
    return lambda: [[ids.pop(0) for _ in list(ids)] for ids in done.values()]


def test_only_what_an_appeal_touches_is_made_again_and_nothing_differs_for_it(run, redone):
    sheets = {ONE: right(0), TWO: "1a: k*x/m", THREE: right(2)}
    hand_in(run, sheets, feedback="hint")
    redone()

    dashpot("override", run, ONE, "--part", "2a", "--score", 3)
    grade(run, feedback="hint")
    assert redone() == [[ONE], [ONE]]

    dashpot("amend", run, "1a", "--accept", "k*x/m")
    grade(run, feedback="hint")
    assert redone() == [[ONE, TWO, THREE], [TWO]]

    reused = files_in(run / "graded")
    hand_in(run, sheets, feedback="hint", fresh=True)
    assert files_in(run / "graded") | {"changes.csv": b""} == reused | {"changes.csv": b""}


def test_a_changed_key_an_edited_result_and_lost_feedback_are_all_made_again(run, redone):
    def edit(name, old, new):
        (run / name).write_bytes((run / name).read_bytes().replace(old, new))

    hand_in(run, {ONE: right(0), TWO: "1a: -k*x/m", THREE: right(2)}, feedback="hint")
    edit(f"record/papers/{ONE}.json", b"10 rad/s", b"11 rad/s")
    edit("graded/results.json", b'"score": 8.0, "out_of"', b'"score": 19.0, "out_of"')
    (run / f"graded/feedback/{THREE}.pdf").unlink()
    redone()

    assert [student.score for student in grade(run, feedback="hint").values()] == [8, 8, 20]
    assert redone() == [[ONE, TWO], [ONE, THREE]]


def test_an_import_file_does_not_outlive_the_scores_in_it(run):
    hand_in(run, {ONE: right(0)})
    folder_of(run, {"graded/canvas-import.csv": "as exported"})

    grade(run)
    assert (run / "graded/canvas-import.csv").exists()

    hand_in(run, {TWO: right(1)})
    assert not (run / "graded/canvas-import.csv").exists()


def test_a_run_inside_the_folder_of_submissions_is_not_taken_for_them(run, tmp_path):
    folder_of(tmp_path, {f"{ONE}.txt": right(0)})

    assert grade(run, tmp_path)[ONE].score == 20
    assert unmatched(run) == {}
