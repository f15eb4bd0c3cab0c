"""Ordinary weeks that must not end in a wrong final score."""

from datetime import datetime

import pytest

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.record.decisions import Decision, Decisions, add_decisions
from dashpot.record.run import Run, Student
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
    unmatched,
)
from tests.commands import assignment_file, dashpot, refusal, roster_file

TEN_A_DAY = {"percent_per_day": 10}
HOUR = 3600


@pytest.mark.parametrize(
    ("due", "origin", "percent"),
    [
        ("2027-03-20", Origin(time="2027-03-19T10:00"), 0),
        ("2027-03-20", Origin(time="2027-03-21T10:00"), 10),
        ("2027-03-20", Origin(seconds_late=0), 0),
        ("2027-03-10", Origin(time="2027-03-13T10:00"), 10),
        ("2027-03-10", Origin(seconds_late=60 * HOUR), 10),
        ("2027-03-10", Origin(time="2027-03-19T10:00", seconds_late=0), 0),  # extended there too
        (None, Origin(time="2027-03-19T10:00"), 0),
    ],
)
def test_an_extension_never_shortens(due, origin, percent):
    due = due and datetime.fromisoformat(f"{due}T23:59")
    extension = Decisions([Decision("extension", "2027-03-12T23:59", ONE)])
    calendar = Deadlines(Run("ps3", "", "", due, (), late=TEN_A_DAY), extension)

    assert calendar.lateness(ONE, origin).percent == percent


@pytest.mark.parametrize(
    ("due", "late", "stamp", "score", "is_final"),
    [
        ("2027-03-20", TEN_A_DAY, "03/04/2027", 20, False),
        ("2027-03-20", {}, "03/04/2027", 20, True),
        ("2027-06-01", TEN_A_DAY, "03/04/2027", 20, True),  # on time either way
        ("2027-01-01", TEN_A_DAY | {"max_percent": 50}, "03/04/2027", 10, True),
        ("2027-03-05", TEN_A_DAY, "03/04/2027", 20, True),  # the other reading is a month away
        ("2027-04-02", TEN_A_DAY, "03/04/2027", 18, False),  # but here the guess costs marks
        ("2027-03-20", TEN_A_DAY, "Tuesday", 20, False),
        ("2027-03-20", TEN_A_DAY, "", 20, False),
    ],
)
def test_an_unclear_time_holds_the_total_only_if_it_decides_the_penalty(
    tmp_path, due, late, stamp, score, is_final
):
    run = make_run(tmp_path, late=late, due=datetime.fromisoformat(f"{due}T23:59"))

    student = hand_in(run, {"f.csv": f"Timestamp,id,1a,2a\n{stamp},{ONE},-k*x/m,10 rad/s"})[ONE]

    assert (student.score, student.final) == (score, is_final)


def test_under_a_late_policy_an_unknown_time_waits_for_a_penalty_or_an_acceptance(tmp_path):
    run = make_run(tmp_path, late=TEN_A_DAY)
    files = {"a.txt": right(0, ONE), "two_LATE_12_34_a.txt": right(1, TWO)}
    results = hand_in(run, files | {"three_56_78_a.txt": right(2, THREE)})
    assert [student.final for student in results.values()] == [False, False, True]

    dashpot("penalty", run, TWO, 20)
    dashpot("accept", run, ONE)

    assert [(s.score, s.final) for s in grade(run).values()] == [(20, True), (16, True), (20, True)]


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("ps3_ab-4521.txt", "ab-4521"),
        ("PS3 AB_4521 (1).txt", "ab-4521"),
        ("ps3-ab-4521/answers.txt", "ab-4521"),
        ("ps3_4521-2.txt", "4521-2"),
        ("ps3_4521.txt", "4521"),
        ("ab-4521_and_4521.txt", None),
    ],
)
def test_an_id_within_a_longer_id_claims_nothing(tmp_path, name, owner):
    run = make_run(tmp_path, [Student(id) for id in ("4521", "ab-4521", "4521-2")])

    results = hand_in(run, {name: "1a: -k*x/m"})

    assert [id for id, student in results.items() if student.files] == ([owner] if owner else [])


def test_an_override_keeps_its_share_when_the_points_change(run):
    hand_in(run, {ONE: right(0), TWO: right(1), THREE: right(2)})
    dashpot("override", run, ONE, "--part", "1a", "--score", 6)
    dashpot("amend", run, "1a", "--points", 2)
    dashpot("override", run, TWO, "--part", "1a", "--score", 1)  # before grading again
    dashpot("marks", run, folder_of(run.parent, {"m.csv": f"id,1a\n{THREE},0.5"}) / "m.csv")

    results = grade(run)

    assert [(s.score, s.final) for s in results.values()] == [(n, True) for n in (13.5, 13, 12.5)]
    assert "scaled from 6 of 8" in results[ONE].parts[0].basis[-1]


def test_an_override_that_cannot_be_scaled_holds_the_total(run):
    hand_in(run, {ONE: right(0), TWO: right(1)})
    dashpot("override", run, ONE, "--score", 19)
    add_decisions(run, "first", [Decision("override", 5, TWO, "spring", "law")])  # as format 1 did
    dashpot("amend", run, "1a", "--points", 2)

    results = grade(run)
    assert [student.final for student in results.values()] == [False, False, True]
    assert "set to 19 before the points became 14" in results[ONE].notes[0]

    dashpot("override", run, ONE, "--score", 13)
    dashpot("override", run, TWO, "--part", "1a", "--score", 2)
    assert all(student.final for student in grade(run).values())


def test_work_that_is_all_on_paper_is_graded_with_no_submissions_and_then_marked(run):
    dashpot("grade", run, "--no-feedback")
    dashpot("marks", run, folder_of(run.parent, {"m.csv": f"id,1a,2a\n{ONE},8,5"}) / "m.csv")

    assert "Graded 1 of 3 students: mean 13" in dashpot("grade", run, "--no-feedback")


@pytest.mark.parametrize(
    "commands",
    [[["A", "B"]], [["A/answers.txt", "B/answers.txt"]], [["A/answers.txt"], ["B/answers.txt"]]],
)
def test_files_of_one_name_can_each_be_assigned(run, tmp_path, monkeypatch, commands):
    monkeypatch.chdir(folder_of(tmp_path, {"A/answers.txt": right(0), "B/answers.txt": right(1)}))
    for paths in commands:
        dashpot("grade", run, *paths, "--no-feedback", "--jobs", 1)
    assert "2 files are named" in refusal("assign", run, "answers.txt", ONE)

    dashpot("assign", run, "A/answers.txt", ONE)
    dashpot("assign", run, "B/answers.txt", TWO)

    assert [student.score for student in grade(run).values()] == [20, 20, 0]
    assert unmatched(run) == {}


def test_a_roster_that_lost_its_zeros_is_refused_and_a_student_can_be_removed(tmp_path):
    run, assignment = tmp_path / "run", assignment_file(tmp_path, "pendulum-wall")

    def generate(command, *rows):
        options = ("--engine", "none", "--no-keys", "--jobs", 1, "-o", run)
        return command("generate", assignment, "--roster", roster_file(tmp_path, *rows), *options)

    generate(dashpot, "101,Sample One", "00102,Sample Two")
    paper = open_run(run).paper("101")
    assert "leading zeros" in generate(refusal, "00101,Sample One", "00102,Sample Two")
    assert "leading zeros" in generate(refusal, "101,Sample One", "102,Sample Two")
    grade(run)

    dashpot("remove", run, "101")
    assert list(grade(run)) == ["00102"] and not (run / "sheets/101.txt").exists()
    assert "only student" in refusal("remove", run, "00102")

    generate(dashpot, "101,Sample One", "00102,Sample Two")
    assert open_run(run).paper("101") == paper and (run / "sheets/101.txt").exists()
