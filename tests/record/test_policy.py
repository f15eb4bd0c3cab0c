"""A run stores its whole credit policy, and keeps the defaults that it was made under."""

import json

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import FORMAT_1_POLICY, Policy
from dashpot.record.store import RUN_FILE, open_run
from tests.commands import assignment_file, dashpot


def generate(folder, credit="", *flags):
    path = assignment_file(folder, "pendulum-wall", top=f"credit = {{ {credit} }}")
    dashpot("generate", path, "--engine", "none", "--no-keys", "-o", folder / "run", *flags)
    return Policy.from_data(open_run(folder / "run").run.credit)


def as_format_1(folder, credit):
    path = folder / "run" / RUN_FILE
    data = json.loads(path.read_bytes()) | {"format": 1, "credit": credit}
    del data["credit_defaults"]
    path.write_text(json.dumps(data))


def test_a_new_run_stores_every_setting(tmp_path):
    generate(tmp_path, "missing_unit = 0.9", "--count", 1)

    stored = json.loads((tmp_path / "run" / RUN_FILE).read_bytes())

    assert (stored["format"], stored["credit"]) == (2, Policy(missing_unit=0.9).to_data())


def test_a_run_of_format_1_keeps_its_policy_when_students_are_added(tmp_path):
    generate(tmp_path, "", "--count", 1)
    as_format_1(tmp_path, {})

    assert Policy.from_data(open_run(tmp_path / "run").run.credit) == FORMAT_1_POLICY
    assert generate(tmp_path, "", "--count", 2) == FORMAT_1_POLICY
    assert generate(tmp_path, "recognised_mistake = 0.25", "--count", 2).recognised_mistake == 0.25
    assert generate(tmp_path, "", "--count", 3) == FORMAT_1_POLICY


def test_a_switch_takes_no_share():
    with pytest.raises(InputError, match="neither true nor false"):
        Policy.from_data({"hold_unreadable": 0.5})
