"""Words and working in a student's sheet, from the file to the score."""

import pytest

from tests.commands import attempt, dashpot, results_of

PROBLEM = """
title = "A block"
ask = ["eom", "equilibrium"]
[system]
m = { mass = "2 kg", moves = "x" }
k = { spring = "250 N/m", ends = ["ground", "m"] }
f = { force = "15 N", on = "m" }
"""
ASSIGNMENT = """
title = "Set"
seed = "words"
[[problem]]
use = "pendulum-wall"
parts = ["omega_n", "period", "peak_1"]
nominal = true
points = 3
[[problem]]
use = "block.toml"
points = 4
weights = { eom = 1, equilibrium = 1 }
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "block.toml").write_text(PROBLEM)
    (tmp_path / "set.toml").write_text(ASSIGNMENT)
    (tmp_path / "roster.csv").write_text("id,name\ns1,Sample One\n")
    run = tmp_path / "run"
    arguments = ("--roster", tmp_path / "roster.csv", "-o", run, "--engine", "none")
    dashpot("generate", tmp_path / "set.toml", *arguments)
    return run


def graded(run, **files):
    folder = run.parent / "in"
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    dashpot("grade", run, folder, "--jobs", 1)
    return results_of(run)["s1"]


def scores(student):
    return [part["score"] for part in student["parts"]]


def test_the_feedback_shows_what_was_set_aside(run):
    student = graded(run, s1="1a: By the small-angle formula it is 3.132 rad/s.\n")

    assert (scores(student)[0], student["final"]) == (1, True)
    (page,) = (run / "graded" / "feedback").glob("s1*.html")
    assert "Set aside" in page.read_text(encoding="utf-8")


def test_a_terminals_colours_hide_no_label(run):
    assert scores(graded(run, s1="1a: 3.132 rad/s\n\x1b[32m1b: 2.006 s\x1b[0m\n"))[:2] == [1, 1]


def test_a_decimal_comma_is_read_as_the_rest_of_the_sheet_writes_it(run):
    assert scores(graded(run, s1="1a: 3,132 rad/s\n1b: 2,006 s\n1c: 7,2°\n"))[:3] == [1, 1, 1]


def test_an_answer_that_lost_its_label_holds_the_total(run):
    student = graded(run, s1="1a: wn = 3.132 rad/s\nperiod T = 2.006 s\n1c: 7.2 deg\n")

    assert (scores(student)[:3], student["final"]) == ([1, 0, 1], False)
    assert "1b is blank, but may be answered in the text of 1a" in student["notes"][0]


@pytest.mark.parametrize(
    ("sheet", "final"),
    [
        ("1a: wn = sqrt(g/L) = sqrt(9.81/1) = 3.132 rad/s\n", True),
        ("1b: 2.006 s (about 2 seconds)\n", True),
        ("1a: wn = 3.132 rad/s\nT = 2.5 s\n", False),
        ("1a: wn = 3.132 rad/s\nT = 2 pi/(wn s\n", False),
    ],
)
def test_working_above_a_blank_part_holds_no_total_but_a_further_result_does(run, sheet, final):
    assert graded(run, s1=sheet)["final"] is final


@pytest.mark.parametrize(("comment", "final"), [("in seconds", False), ("checked twice", True)])
def test_a_comment_that_would_change_a_score_holds_the_total(run, comment, final):
    assert graded(run, s1=f"1b: T = 2.006\n# {comment}\n")["final"] is final


@pytest.mark.parametrize("answer", ["x = 0.06 m", "x = 15/250 = 0.06"])
def test_a_right_number_for_a_formula_earns_half_with_the_forces_size_put_in(run, answer):
    part = graded(run, s1=f"2b: {answer}\n")["parts"][4]

    assert (part["score"], part["mistake"]) == (1, "numbers-for-symbols")


def test_two_attempts_that_answer_different_parts_are_joined_by_assigning_both(run):
    first, second = (f"Set_s1_attempt_2027-02-12-1{hour}-00-00_answers" for hour in "01")
    student = graded(run, **{first: "1a: 3.132 rad/s\n", second: "1b: 2.006 s\n"})
    assert (scores(student)[:2], student["final"]) == ([0, 1], False)

    for name in (first, second):
        dashpot("assign", run, f"{name}.txt", "s1")
    student = graded(run)

    assert (scores(student)[:2], student["final"]) == ([1, 1], True)


def test_a_corrected_key_without_its_unit_is_refused(run):
    ended = attempt("amend", run, "1b", "--key", "{{2*pi*sqrt(L/g)}}")

    assert ended.code == 2 and "it has no unit, and the issued key is in s" in ended.err
