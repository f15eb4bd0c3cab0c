"""Whose a file is."""

import stat
import zipfile
from dataclasses import replace

import pytest
from openpyxl import Workbook

from dashpot.classroom import limits
from tests.classroom.course import (
    ONE,
    STUDENTS,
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
from tests.commands import dashpot


@pytest.mark.parametrize(
    "name", [f"{ONE}.txt", f"ps3_{ONE} (1).txt", f"{ONE}/answers.txt", "one@example.edu.txt"]
)
def test_without_a_student_line_the_files_name_identifies_the_student(run, name):
    assert hand_in(run, {name: right(0)})[ONE].score == 20


@pytest.mark.parametrize("student", ["Sample One", "123", "00124"])
def test_a_name_or_a_near_id_is_never_enough(run, student):
    results = hand_in(run, {"a.txt": right(0, student)})

    assert results[ONE].score == 0 and not results[ONE].final
    assert "not on the roster" in unmatched(run)["in/a.txt"]


def test_a_sheet_that_belongs_to_someone_else_is_reported_and_spoils_nobodys_own(run):
    results = hand_in(run, {f"{ONE}.txt": f"student: {TWO}\n1a: 0", f"{TWO}.txt": right(1, TWO)})

    assert (results[ONE].pending, results[TWO].score) == (2, 20)
    assert f"belongs to {TWO}" in unmatched(run)[f"in/{ONE}.txt"]


def test_a_sheet_for_another_assignment_is_not_graded(run):
    results = hand_in(run, {"a.txt": f"assignment: ps2\n{right(0, ONE)}"})

    assert results[ONE].pending == 2
    assert "another assignment" in unmatched(run)["in/a.txt"]


def test_a_missing_total_is_final_only_once_every_file_has_an_owner(run):
    assert not hand_in(run, {"mine.txt": right(0), "notes.txt": "hello"})[THREE].final

    dashpot("assign", run, "mine.txt", ONE)
    dashpot("assign", run, "notes.txt", "--nobody")
    results = grade(run)

    assert results[ONE].score == 20
    assert results[THREE].final and statuses(results[THREE]) == ["blank", "blank"]


def test_two_files_of_one_student_are_joined_where_they_agree(run):
    results = hand_in(run, {"a.txt": f"student: {ONE}\n1a: -k*x/m", "b.txt": right(0, ONE)})

    assert results[ONE].score == 20 and len(results[ONE].files) == 2


def test_an_unreadable_last_attempt_keeps_the_total_open_until_one_is_chosen(run, tmp_path):
    first, last = (f"PS3_{ONE}_attempt_2027-02-12-{hour}-00-00_a.txt" for hour in (10, 11))
    student = grade(run, zip_of(tmp_path / "b.zip", {first: right(0), last: b"\x89PNG"}))[ONE]
    assert (student.score, student.final) == (20, False)

    dashpot("assign", run, first, ONE)

    assert grade(run)[ONE].final


def test_a_sheet_is_graded_against_the_version_that_it_names(tmp_path):
    students = [replace(student, version="A") for student in STUDENTS]
    run = make_run(tmp_path, students, versions=("A", "B"))
    files = {ONE: right(0), TWO: f"version: b\n{right(1)}", THREE: f"version: Q\n{right(0)}"}

    results = hand_in(run, files)

    assert [(s.score, s.pending) for s in results.values()] == [(20, 0), (20, 0), (0, 2)]
    assert results[TWO].paper == "version-B"


def test_a_workbooks_formulas_are_answers_and_its_dates_are_damage(run, tmp_path):
    from datetime import datetime

    book = Workbook()
    book.active.append(["ID", "Start time", "Completion time", "Email", "1a. The law", "2a"])
    when = datetime(2027, 2, 12, 9)
    book.active.append([1, when, when, "one@example.edu", "=-k*x/m", datetime(2027, 1, 2)])
    book.active.append([2, when, when, "two@example.edu", "#NAME?", "15 rad/s"])
    book.save(tmp_path / "responses.xlsx")

    results = grade(run, tmp_path / "responses.xlsx")

    assert statuses(results[ONE]) == ["correct", "review"]
    assert statuses(results[TWO]) == ["review", "correct"]


def test_unsafe_members_of_a_zip_are_refused_and_the_rest_are_graded(run, tmp_path):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    inner = zip_of(tmp_path / "inner", {"a.txt": right(2, THREE)}).read_bytes()
    files = {"../up.txt": right(1, TWO), "/root.txt": "", link: "a.txt", "inner.zip": inner}
    files |= {"huge.txt": bytes(limits.FILE_BYTES + 1), "__MACOSX/._a": "", "a.txt": right(0, ONE)}

    results = grade(run, zip_of(tmp_path / "all.zip", files))

    assert [student.score for student in results.values()] == [20, 0, 0]
    causes = {"../up.txt": "out of the zip", "/root.txt": "out of the zip", "link.txt": "link"}
    causes |= {"inner.zip": "nested zip", "huge.txt": "limit of 50 MB"}
    reasons = unmatched(run)
    assert len(reasons) == len(causes)
    assert all(cause in reasons[f"all.zip/{name}"] for name, cause in causes.items())


def test_a_link_in_a_folder_is_not_followed(run, tmp_path):
    folder = folder_of(tmp_path / "in", {"a.txt": right(0, ONE)})
    try:
        (folder / f"{TWO}.txt").symlink_to(folder_of(tmp_path, {"b.txt": right(1)}) / "b.txt")
    except OSError:
        pytest.skip("this system allows no links")

    assert grade(run, folder)[TWO].pending == 2


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("Q2. Natural frequency (rad/s)", "correct"),
        ("Q2. Natural frequency（rad/s）", "correct"),
        ("2a [in Hz]", "incorrect"),
        ("2a (2 points)", "incorrect"),
        ("2a (required)", "incorrect"),
        ("2(a)", "incorrect"),
    ],
)
def test_a_bare_number_has_the_unit_that_the_forms_question_printed(run, heading, status):
    results = hand_in(run, {"form.csv": f"id,{heading}\n{ONE},10\n{TWO},15 rad/s"})

    assert [statuses(results[id])[1] for id in (ONE, TWO)] == [status, "correct"]
