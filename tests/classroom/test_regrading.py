"""Grading again, and grading that is cut short."""

import os
import subprocess
import time
from pathlib import Path

from dashpot.classroom import scoring
from dashpot.classroom.grading import grade_class
from dashpot.classroom.intake.hand_in import Answer, HandIn, Received, Sheet
from dashpot.record.decisions import Decisions
from dashpot.record.run import Student
from dashpot.record.store import open_run
from tests.classroom.course import (
    ONE,
    THREE,
    TWO,
    folder_of,
    grade,
    hand_in,
    make_run,
    right,
    statuses,
    unmatched,
    zip_of,
)
from tests.commands import COMMAND, dashpot, files_in, in_new_process, refusal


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


def test_the_same_inputs_give_the_same_bytes(run, tmp_path):
    files = folder_of(tmp_path / "é in", {ONE: right(0), TWO: "1a: k*x/m\n2a: ?", "x.txt": "1a: 0"})
    grade(run, files, feedback="hint")
    first = files_in(run / "graded")
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C"}

    ended = in_new_process("grade", run, files, "--jobs", 2, env=elsewhere)

    assert ended.code == 0, ended.err
    assert files_in(run / "graded") == first


def test_a_killed_grading_leaves_the_earlier_grades_and_then_finishes(tmp_path):
    run = make_run(tmp_path, [Student(f"s{index}") for index in range(12)])
    hand_in(run, {"s0": right(0)})
    before = files_in(run / "graded")
    files = folder_of(tmp_path / "in", {"s1": right(1)})

    with subprocess.Popen(
        [*COMMAND, "grade", run, files, "--jobs", "1"], stderr=subprocess.DEVNULL
    ) as grading:
        while len(list(run.glob("graded/.staging/*"))) < 7 and grading.poll() is None:
            time.sleep(0.002)
        grading.kill()

    assert grading.returncode != 0
    assert {
        name: data for name, data in files_in(run / "graded").items() if name[0] != "."
    } == before
    assert grade(run, files)["s1"].score == 20
    assert files_in(run / "graded").keys() == before.keys()


def test_a_gradebook_that_is_open_in_excel_is_named_and_nothing_changes(run, monkeypatch):
    hand_in(run, {ONE: right(0)})
    before, opening = files_in(run / "graded"), Path.open

    def as_on_windows(path, mode="r", *others, **options):
        if path.name == "gradebook.xlsx" and mode != "rb":
            raise PermissionError
        return opening(path, mode, *others, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    files = folder_of(run.parent / "in", {TWO: right(1)})

    assert "gradebook.xlsx: the file is open" in refusal("grade", run, files, "--no-feedback")
    assert files_in(run / "graded") == before


class Fragile(scoring.Scorer):
    """Stands for a grader that one answer kills."""

    def computed(self, problem, answers, amendments, unreadable):
        typed = [answer.text for answer in answers.values() if not answer.doubt]
        if "die" in typed:
            os._exit(1)
        return super().computed(problem, answers, amendments, unreadable)


def test_an_answer_that_kills_its_worker_costs_only_that_part(run):
    sheets = {ONE: (Answer("1a", "die"), Answer("2a", "10 rad/s")), TWO: (Answer("1a", "-k*x/m"),)}
    received = Received(tuple(HandIn(id, sheet=Sheet(answers)) for id, answers in sheets.items()))

    results = grade_class(Fragile(open_run(run), Decisions()), received, 1, lambda done: None)

    assert list(map(statuses, results.students[:2])) == [
        ["review", "correct"],
        ["correct", "blank"],
    ]
    assert "died" in results.students[0].parts[0].message
