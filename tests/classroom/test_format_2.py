"""A run of format 2, which every later version must open and grade alike.

Its files are never made again.
"""

import shutil

import pytest

from tests.classroom.course import DATA
from tests.classroom.test_format_1 import grades_in
from tests.commands import dashpot, results_of

KEPT = DATA / "format_2"


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(KEPT / "run", tmp_path / "run")


@pytest.mark.parametrize("source", [(), (KEPT / "submissions", "--fresh")], ids=["kept", "files"])
def test_it_is_graded_alike_and_what_was_accepted_stays_so(run, source):
    said = dashpot("grade", run, *source, "--no-feedback", "--jobs", 1)

    assert grades_in(run) == grades_in(KEPT / "run")
    assert "No score has changed" in said
    totals = [(each["score"], each["final"]) for each in results_of(run).values()]
    assert totals == [(6.75, True), (3.2, True), (3, False)]


def test_an_acceptance_can_still_be_undone(run):
    dashpot("accept", run, "00102", "--undo")
    dashpot("grade", run, "--no-feedback", "--jobs", 1)

    assert not results_of(run)["00102"]["final"]
