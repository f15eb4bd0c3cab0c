import json
from datetime import date, datetime, timedelta, timezone

import pytest

from dashpot.errors import InputError
from dashpot.grader.key import Key, Mistake
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run, Student
from dashpot.record.store import FORMAT, check_student_id, open_run
from tests.record.saving import save_run

KEY = Key("expression", "k/m", ("k", "m"), mistakes=(Mistake("flip", "m/k", "Inverted."),))
PAPER = Paper("007", (IssuedProblem("p", "p", "P", {"k": 2.0}, (IssuedPart("1a", "w", 2, KEY),)),))
EVENING = datetime(2027, 2, 12, 23, 59, tzinfo=timezone(timedelta(hours=-5)))


def saved(folder, due=None):
    run = Run("ps1", "Set 1", "Dynamics", due, (Student("007", "示例", aliases={"canvas": "4"}),))
    save_run(folder, run, [PAPER])
    return run


@pytest.mark.parametrize("due", [None, date(2027, 2, 12), EVENING])
def test_a_run_reads_back_as_it_was_saved(tmp_path, due):
    run = saved(tmp_path, due)

    assert open_run(tmp_path).run == run
    assert open_run(tmp_path).paper("007") == PAPER


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    saved(tmp_path)
    (tmp_path / "record/run.json").write_text(json.dumps({"format": FORMAT + 1}))

    with pytest.raises(InputError, match="Upgrade dashpot"):
        open_run(tmp_path)


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 1, "problems": 3'])
def test_a_damaged_record_is_named(tmp_path, text):
    saved(tmp_path)
    (tmp_path / "record/papers/007.json").write_text(text)

    with pytest.raises(InputError, match=r"007\.json.*damaged"):
        open_run(tmp_path).paper("007")


@pytest.mark.parametrize("student_id", ["7", "00123", "a_b", "a.b@example.edu", "s-1", "é12"])
def test_ordinary_ids_are_accepted(student_id):
    assert check_student_id(student_id, "row 2") is None


@pytest.mark.parametrize(
    "student_id", ["", "../x", "a/b", "a\\b", ".a", "a.", "a:b", "-rf", "NUL", "a\n", "9" * 81]
)
def test_ids_that_cannot_name_a_file_are_refused(student_id):
    with pytest.raises(InputError, match="row 2"):
        check_student_id(student_id, "row 2")
