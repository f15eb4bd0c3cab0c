"""The autograder, run in Gradescope's layout from nothing but its zip and the libraries."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from dashpot.classroom.roster.reading import read_roster
from tests.classroom.course import DATA, WRONG_SIGN, folder_of, make_run, right
from tests.commands import dashpot

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Gradescope's scripts are for Linux")
FACTS = json.loads((DATA / "gradescope_submission_metadata.json").read_bytes())
MISTAKEN = right(4).replace("-k", "k")


def autograde(tmp_path, files, *options, facts=FACTS):
    students = read_roster(DATA / "gradescope_roster.csv").students
    run = make_run(tmp_path, students, feedback="full", late={"percent_per_day": 10})
    dashpot("gradescope", run, *options)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(run / "autograder.zip") as archive:
        assert all(
            archive.getinfo(name).external_attr >> 16 & 0o111
            for name in ("setup.sh", "run_autograder")
        )
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    folder_of(root, {"submission_metadata.json": json.dumps(facts)})
    folder_of(root / "submission", files)
    # In place of setup.sh, which needs a network: this Python's libraries, without its dashpot.
    python = (
        f'#!/bin/sh\nPYTHONPATH="{sysconfig.get_path("purelib")}" exec "{sys.executable}" -S "$@"\n'
    )
    (folder_of(root / "source/environment/bin", {"python": python}) / "python").chmod(0o755)

    subprocess.run(["bash", "run_autograder"], cwd=root, check=True)

    return json.loads((root / "results/results.json").read_bytes())


def visible(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


def test_before_the_deadline_students_see_only_how_each_answer_was_read(tmp_path):
    results = autograde(tmp_path, {"any name.txt": MISTAKEN})

    assert results["score"] == 12 and results["output_format"] == "text"
    assert [test["output"] for test in visible(results)] == ["Read as: k*x/m", "Read as: 30 rad/s"]
    assert not any("score" in test or "status" in test for test in visible(results))
    assert "-k*x/m" not in json.dumps(results)


def test_an_instructor_may_show_more_and_lateness_is_counted_from_the_submission(tmp_path):
    late = FACTS | {"created_at": "2027-02-13T06:00:00.000000-08:00"}

    results = autograde(tmp_path, {"a.txt": MISTAKEN}, "--show", "hint", facts=late)

    assert results["score"] == 10
    assert any(WRONG_SIGN.hint in test["output"] for test in visible(results))


def test_another_students_sheet_is_not_graded(tmp_path):
    results = autograde(tmp_path, {"a.txt": right(0, "20481937")})

    assert results["score"] == 0 and "belongs to 20481937" in results["output"]


def test_an_instructors_trial_run_goes_by_the_sheet(tmp_path):
    assert (
        autograde(tmp_path, {"a.txt": right(0, "20481937")}, facts=FACTS | {"users": []})["score"]
        == 20
    )


PARTNER = {"email": "jalvarez@example.edu", "name": "José Álvarez-Núñez"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_group_is_graded_on_the_paper_that_its_sheet_names(tmp_path, order):
    group = FACTS | {"users": [PARTNER, *FACTS["users"]][::order]}

    assert autograde(tmp_path, {"a.txt": right(4, "00731905")}, facts=group)["score"] == 20


def test_a_group_whose_sheet_names_no_member_is_asked_to_name_one(tmp_path):
    group = FACTS | {"users": [PARTNER, *FACTS["users"]]}

    results = autograde(tmp_path, {"a.txt": right(4)}, facts=group)

    assert "`student:` line" in results["output"] and "tests" not in results
