"""Grading where the run's folder is read-only, or what an earlier grading left is damaged."""

import errno
import os

import pytest

from tests.classroom.course import ONE, folder_of, grade, hand_in, right, rows_of
from tests.commands import dashpot, refusal


@pytest.fixture
def read_only(run, monkeypatch):
    """Permissions do not bind root, who runs CI, so the system's refusals are imitated."""

    def refusing(call):
        def guarded(path, *others, **options):
            if str(path).startswith(str(run.resolve())):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *others, **options)

        return guarded

    for name in ("open", "mkdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    return run


def test_a_read_only_run_is_graded_into_another_folder(read_only, tmp_path):
    files = folder_of(tmp_path / "in", {ONE: right(0)})

    assert "-o" in refusal("grade", read_only, files, "--no-feedback")
    dashpot("grade", read_only, files, "-o", tmp_path / "out", "--no-feedback")

    assert rows_of(tmp_path / "out/gradebook.csv")[0]["score"] == "20"


@pytest.mark.parametrize("damage", ['{"format": 1, "assign', '{"format": 1}', "[]", ""])
def test_a_damaged_list_of_submissions_is_mended_by_grading_afresh(run, tmp_path, damage):
    hand_in(run, {ONE: right(0)})
    (run / "graded/submissions.json").write_text(damage)

    assert "grade --fresh" in refusal("grade", run, tmp_path / "in")
    assert grade(run, tmp_path / "in", fresh=True)[ONE].score == 20
