"""Amendments and decisions, which survive every regrade."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from dashpot.errors import InputError
from dashpot.record.late import LatePolicy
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
    rows_of,
    zip_of,
)
from tests.commands import dashpot, files_in, refusal

WORK = {ONE: right(0), TWO: "1a: k*x/m\n2a: 15.4 rad/s", THREE: "1a: ???\n2a: 40 rad/s"}


@pytest.fixture
def graded(run):
    assert scores(hand_in(run, WORK)) == [20, 0, 0]
    return run


def scores(results):
    return [student.score for student in results.values()]


def marks_file(run, text):
    return folder_of(run.parent, {"marks.csv": text}) / "marks.csv"


@pytest.mark.parametrize(
    ("amendment", "expected"),
    [
        (["1a", "--key", "x k/m"], [12, 8, 0]),
        (["1a", "--accept", "x k/m"], [20, 8, 0]),
        (["1a", "--accept", "x k/m", "--credit", "0.5"], [20, 4, 0]),
        (["1a", "--accept", "???"], [20, 0, 8]),
        (["1a", "--everyone"], [20, 8, 8]),
        (["1a", "--points", "3"], [15, 0, 0]),
        (["2a", "--rtol", "0.05"], [20, 12, 0]),
        (["2a", "--atol", "0.5"], [20, 12, 0]),
        (["2a", "--key", "{{2*sqrt(k/m)}} rad/s"], [8, 0, 12]),
        (["2a", "--key", "40 rad/s", "--student", THREE], [20, 0, 12]),
    ],
    ids=str,
)
def test_an_amendment_changes_exactly_the_scores_that_it_should(graded, amendment, expected):
    record = files_in(graded / "record")

    dashpot("amend", graded, *amendment, "--reason", "an appeal")

    assert scores(grade(graded)) == expected
    changes = rows_of(graded / "graded/changes.csv")
    moved = [id for id, old, new in zip(WORK, [20, 0, 0], expected, strict=True) if old != new]
    assert [change["id"] for change in changes] == moved
    assert all("an appeal" in change["why"] for change in changes)
    assert files_in(graded / "record") == record


def test_an_amendment_can_be_withdrawn(graded):
    dashpot("amend", graded, "1a", "--everyone", "--points", 1)
    grade(graded)

    dashpot("amend", graded, "1a", "--undo")

    assert scores(grade(graded)) == [20, 0, 0]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["amend", "2a", "--key", "10 rad/s"], "differs from paper to paper"),
        (["amend", "2a", "--key", "{{q}} rad/s"], "Write a formula in k, m"),
        (["amend", "1a", "--key", "k*("], "cannot be a key"),
        (["amend", "1a", "--points", "nan"], "out of range"),
        (["amend", "1z", "--everyone"], "no part '1z'"),
        (["amend", "1a"], "needs either"),
        (["override", ONE, "--score", "21"], "--bonus"),
        (["override", "00124", "--score", "1"], "Did you mean '00123'"),
        (["extend", ONE, "2/3/2027"], "one way only"),
        (["extend", ONE, "2026-02-15"], "before the due time"),
        (["assign", "other.txt", ONE], "no file named"),
    ],
    ids=str,
)
def test_a_decision_that_cannot_be_meant_is_refused(graded, command, said):
    assert said in refusal(command[0], graded, *command[1:])
    assert not (graded / "decisions").exists()


def test_explain_shows_all_that_went_into_a_score(graded):
    said = dashpot("explain", graded, TWO, "1A")

    for words in ("Typed:     k*x/m", "Read as:", "Key:       -k*x/m", "Witness:", "0 of 8"):
        assert words in said


def test_overrides_and_comments_survive_regrading_and_leave_the_computed_score(graded):
    dashpot("override", graded, TWO, "--part", "1a", "--score", 5)
    dashpot("override", graded, THREE, "--score", 11)
    dashpot("comment", graded, TWO, "See me", "--part", "1a")
    shutil.rmtree(graded / "graded")

    results = hand_in(graded, WORK)

    assert scores(results) == [20, 5, 11]
    assert (results[TWO].parts[0].computed, results[TWO].parts[0].comment) == (0, "See me")


def test_a_mark_lapses_when_the_answer_that_it_judged_is_replaced(graded):
    dashpot("marks", graded, marks_file(graded, f"id,part,score\n{THREE},1a,6\n"))
    assert grade(graded)[THREE].score == 6

    part = hand_in(graded, {THREE: "1a: k"})[THREE].parts[0]

    assert part.score == 0 and "different answer" in part.basis[0]


def test_a_later_amendment_that_gives_more_prevails_over_a_mark(graded):
    dashpot("marks", graded, marks_file(graded, f"id,1a\n{TWO},2\n{THREE},3\n"))

    dashpot("amend", graded, "1a", "--accept", "k*x/m")

    assert scores(grade(graded)) == [20, 8, 3]


def test_a_part_marked_by_hand_waits_until_its_mark_comes_in(tmp_path):
    run = make_run(tmp_path, manual=True)
    assert [student.pending for student in hand_in(run, WORK).values()] == [1, 1, 1]

    dashpot("marks", run, marks_file(run, "Student ID;2b;Comment\n123;4,5;Neat\n00456;;\n"))
    results = grade(run)

    assert (results[ONE].score, results[ONE].final, results[ONE].comment) == (24.5, True, "Neat")
    assert [row["final"] for row in rows_of(run / "graded/gradebook.csv")] == [
        "yes",
        "not final",
        "not final",
    ]


@pytest.mark.parametrize("row", [f"{TWO},9", f"{TWO},good", "999,1", f"{TWO},4,5", f"{ONE},2"])
def test_a_file_of_marks_with_one_bad_row_is_refused_whole(graded, row):
    assert "row 3" in refusal("marks", graded, marks_file(graded, f"id,1a\n{ONE},1\n{row}\n"))
    assert not (graded / "decisions").exists()


def test_markers_files_merge_and_a_disagreement_waits_to_be_settled(graded, tmp_path):
    copy = shutil.copytree(graded, tmp_path / "copy")
    dashpot("override", graded, TWO, "--part", "1a", "--score", 2, "--marker", "first")
    dashpot("override", copy, TWO, "--part", "1a", "--score", 6, "--marker", "second")
    dashpot("override", copy, THREE, "--part", "1a", "--score", 1, "--marker", "second")
    shutil.copy(copy / "decisions/second.jsonl", graded / "decisions")

    results = grade(graded)
    assert (results[TWO].pending, results[THREE].score) == (1, 1)
    assert "markers disagree" in results[TWO].notes[0]

    dashpot("override", graded, TWO, "--part", "1a", "--score", 4, "--marker", "first")
    assert scores(grade(graded)) == [20, 4, 1]


def test_a_disagreement_on_a_versions_key_holds_the_totals_of_all_who_took_it(tmp_path):
    students = [replace(each, version=letter) for each, letter in zip(STUDENTS, "AAB", strict=True)]
    run = make_run(tmp_path, students, versions=("A", "B"))
    sheets = [f"version: {letter}\n{right(index)}" for index, letter in enumerate("AB")]
    hand_in(run, {ONE: sheets[0], TWO: sheets[0], THREE: sheets[1]})
    copy = shutil.copytree(run, tmp_path / "copy")
    dashpot("amend", run, "2a", "--key", "10 rad/s", "--student", ONE, "--marker", "first")
    dashpot("amend", copy, "2a", "--key", "11 rad/s", "--student", ONE, "--marker", "second")
    shutil.copy(copy / "decisions/second.jsonl", run / "decisions")

    results = grade(run)
    assert [student.final for student in results.values()] == [False, False, True]
    assert "markers disagree on key" in results[TWO].notes[0]
    assert results[TWO].notes[0].endswith(f"decide it again with --student {TWO}")

    dashpot("amend", run, "2a", "--key", "10 rad/s", "--student", TWO)
    assert all(student.final for student in grade(run).values())


@pytest.mark.parametrize(
    ("line", "said"),
    [("<<<<<<< HEAD", "line 1: this is not a decision"), ('{"format": 3}', "Upgrade")],
)
def test_a_decision_that_cannot_be_read_stops_the_grading(graded, line, said):
    folder_of(graded, {"decisions/a.jsonl": line})

    assert said in refusal("grade", graded)


def late_run(tmp_path, **settings):
    late = {"percent_per_day": 10, "max_percent": 30, "grace_minutes": 15}
    run = make_run(tmp_path, late=late, **settings)
    times = {ONE: "13-00-10-00", TWO: "14-09-00-00", THREE: "25-09-00-00"}
    files = {
        f"PS3_{id}_attempt_2027-02-{time}_a.txt": right(index)
        for index, (id, time) in enumerate(times.items())
    }
    return run, grade(run, zip_of(tmp_path / "all.zip", files))


@pytest.mark.parametrize("settings", [{}, {"due": date(2027, 2, 12)}])
def test_lateness_costs_each_day_begun_after_the_grace_up_to_the_most(tmp_path, settings):
    assert scores(late_run(tmp_path, **settings)[1]) == [20, 16, 14]


def test_an_extension_or_a_set_penalty_takes_the_rules_place(tmp_path):
    run, _ = late_run(tmp_path)

    dashpot("extend", run, TWO, "2027-02-14")
    dashpot("penalty", run, THREE, 5)

    assert scores(grade(run)) == [20, 20, 19]


@pytest.mark.parametrize(
    "table", [{"per_day": 1}, {"max_percent": "10%"}, {"zone": "Mars"}, {"zone": 5}]
)
def test_a_late_policy_is_checked(table):
    with pytest.raises(InputError, match="late"):
        LatePolicy.from_data(table)


def test_marks_may_have_a_row_of_totals_and_full_width_digits(tmp_path):
    run = make_run(tmp_path, manual=True)
    grade(run)
    (tmp_path / "marks.csv").write_text(f"id,2b\n{ONE},\uff14\uff0e\uff15\nTotal,4.5\n", "utf-8")

    dashpot("marks", run, tmp_path / "marks.csv")

    assert grade(run)[ONE].score == 4.5
