"""A run of format 1, which every later version must open and grade alike.

Its files are never made again. Its keys keep two typical mistakes each, so that it stays small.
"""

import json
import shutil

import pytest

from tests.classroom.course import DATA, rows_of
from tests.commands import dashpot, keys_of, results_of

KEPT = DATA / "format_1"
KINDS = {
    "expression", "equation", "system", "values", "matrix", "set", "quantity", "choice", "count",
    "forces", "states", "state_space", "blocks", "function", "manual",
}  # fmt: skip


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(KEPT / "run", tmp_path / "run")


def grades_in(run):
    """Without the wording, which may change."""
    of_student = ("score", "out_of", "pending", "final", "late", "penalty", "files", "comment")
    of_part = ("status", "score", "points", "answer", "follow_through", "decided")
    grades = {}
    for id, student in results_of(run).items():
        grades[id] = [student[name] for name in of_student]
        grades |= {(id, part["label"]): [part[n] for n in of_part] for part in student["parts"]}
    return grades


def test_it_opens_and_holds_every_kind_of_part_and_of_verdict(run):
    assert {part["kind"] for each in keys_of(run)["00101"] for part in each["parts"]} == KINDS
    parts = [part for student in results_of(run).values() for part in student["parts"]]
    assert {part["status"] for part in parts} == {
        "correct",
        "incorrect",
        "invalid",
        "review",
        "blank",
    }
    assert any(part["follow_through"] for part in parts)
    assert "overridden to 1 by first (appeal)" in dashpot("explain", run, "00103", "5a")


@pytest.mark.parametrize("source", [(), (KEPT / "submissions", "--fresh")], ids=["kept", "files"])
def test_it_is_graded_alike(run, source):
    said = dashpot("grade", run, *source, "--no-feedback", "--jobs", 1)

    assert grades_in(run) == grades_in(KEPT / "run")
    assert "No score has changed" in said
    unmatched = json.loads((run / "graded/results.json").read_bytes())["unmatched"]
    assert [unused["file"] for unused in unmatched] == ["submissions/notes.txt"]
    kept, now = (rows_of(folder / "graded/gradebook.csv") for folder in (KEPT / "run", run))
    for before, after in zip(kept, now, strict=True):
        assert (after | {"notes": ""}).items() >= (before | {"notes": ""}).items()


def test_its_grades_are_still_up_to_date_with_its_decisions(run):
    assert "since the last grading" not in dashpot("explain", run, "00103", "5a")


def test_an_answer_that_is_accepted_counts_in_any_equal_form(run):
    wrong = keys_of(run)["00102"][0]["parts"][5]["key"].replace("- B2", "+ B2")
    dashpot(
        "amend",
        run,
        "1f",
        "--accept",
        wrong.replace("+ B2*y(4)", "+ y(4)*B2"),
        "--student",
        "00102",
    )

    dashpot("grade", run, "--no-feedback", "--jobs", 1)

    before, after = (results_of(each)["00102"]["parts"][5] for each in (KEPT / "run", run))
    assert (before["status"], after["status"]) == ("incorrect", "correct")
