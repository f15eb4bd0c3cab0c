"""Real processes that are killed, run out of room or race one another."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.commands import COMMAND, assignment_file, dashpot, files_in, in_new_process, keys_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and resource limits")
CLASS = 24


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return assignment_file(tmp_path_factory.mktemp("été 2027"), "hanging-masses", "pendulum-wall")


def arguments(assignment, run, count=CLASS, jobs=1):
    flags = ["--count", count, "--jobs", jobs, "--engine", "none", "--no-keys"]
    return ["generate", *map(str, [assignment, "-o", run, *flags])]


@pytest.fixture(scope="module")
def whole(assignment):
    dashpot(*arguments(assignment, assignment.parent / "whole"))
    return files_in(assignment.parent / "whole")


def heed_ctrl_c():
    """A shell's background job ignores it, and so do its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def started(assignment, run, jobs=1):
    """A `generate` that has begun to write."""
    command = [*COMMAND, *arguments(assignment, run, jobs=jobs)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen(command, preexec_fn=heed_ctrl_c, **pipes)
    while process.poll() is None and not any(run.parent.rglob("0.unfinished")):
        time.sleep(0.002)
    return process


def visible(files):
    return {path: data for path, data in files.items() if not path.startswith(".")}


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_stopped_first_run_leaves_no_run(assignment, whole, tmp_path, how):
    run = tmp_path / "run"
    with started(assignment, run) as process:
        process.send_signal(getattr(signal, how))
        assert "Traceback" not in process.communicate()[1]

    assert process.returncode != 0
    assert not run.exists()
    dashpot(*arguments(assignment, run))
    assert files_in(run) == whole
    assert list(tmp_path.iterdir()) == [run]


def test_a_killed_update_leaves_the_run_as_it_was(assignment, whole, tmp_path):
    run = tmp_path / "run"
    dashpot(*arguments(assignment, run, count=2))
    before = files_in(run)
    with started(assignment, run) as process:
        process.kill()

    assert visible(files_in(run)) == before
    dashpot(*arguments(assignment, run))
    assert files_in(run) == whole


def test_a_disk_that_takes_no_more_spoils_nothing(assignment, whole, tmp_path):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    run = tmp_path / "run"
    dashpot(*arguments(assignment, run, count=2))
    before = files_in(run)
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    ended = in_new_process(*arguments(assignment, run), env=quiet, preexec_fn=no_room)

    assert (ended.code, files_in(run)) == (1, before)
    assert "free space" in ended.err
    dashpot(*arguments(assignment, run))
    assert files_in(run) == whole


def test_a_killed_worker_is_replaced(assignment, whole, tmp_path):
    with started(assignment, tmp_path / "run", jobs=2) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        workers = [
            pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
        ]
        os.kill(int(workers[0]), signal.SIGKILL)
        process.communicate()

    assert process.returncode == 0
    assert files_in(tmp_path / "run") == whole


@pytest.mark.parametrize("exists", [False, True])
def test_two_commands_at_once_leave_one_whole_run(assignment, whole, tmp_path, exists):
    run = tmp_path / "run"
    if exists:
        dashpot(*arguments(assignment, run, count=2))
    with started(assignment, run) as first:
        second = in_new_process(*arguments(assignment, run))
        first.communicate()

    assert first.returncode == 0
    assert second.code == 0 or "another" in second.err
    assert files_in(run) == whole
    assert len(keys_of(run)) == CLASS


def test_the_bytes_do_not_depend_on_the_machine_or_the_workers(tmp_path):
    file = assignment_file(tmp_path, "incline-pulley", top="due = 2027-02-12T23:59:00-05:00")
    machines = [
        {"PYTHONHASHSEED": "1", "TZ": "UTC", "LC_ALL": "C.UTF-8"},
        {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONUTF8": "0"},
    ]
    for jobs, env in enumerate(machines, start=1):
        flags = ["--count", 12, "--jobs", jobs, "-o", tmp_path / f"run{jobs}"]
        assert in_new_process("generate", file, *flags, env=env).code == 0

    first, second = files_in(tmp_path / "run1"), files_in(tmp_path / "run2")
    assert [path for path in first | second if first.get(path) != second.get(path)] == []
