import subprocess
import sys
from pathlib import Path

import pytest

from dashpot.errors import InputError
from dashpot.record import transaction
from dashpot.record.transaction import locked, settle, staged, write_atomically


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def folder(tmp_path):
    with staged(tmp_path / "run") as stage:
        stage.write("a.txt", "old a")
        stage.write("deep/b.txt", "old b")
        stage.write("gone.txt", "old")
        stage.write("kept/c.txt", "old c")
    return tmp_path / "run"


def test_a_new_folder_appears_whole_and_leaves_nothing_beside_it(folder):
    assert contents(folder)["deep/b.txt"] == "old b"
    assert list(folder.parent.iterdir()) == [folder]


def test_a_failure_makes_no_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "run") as stage:
        stage.write("a.txt", "a")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_a_failure_changes_nothing(folder):
    before = contents(folder)
    with pytest.raises(OSError), staged(folder) as stage:
        stage.write("a.txt", "new a")
        stage.remove("gone.txt")
        raise OSError
    assert contents(folder) == before


DIE_AT_A_RENAME = """
import os, sys
from pathlib import Path
from dashpot.record.transaction import staged

left = int(sys.argv[2])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove"):
        left -= 1
        if left < 0:
            os._exit(9)

with staged(Path(sys.argv[1])) as stage:
    sys.addaudithook(count)
    stage.move("kept", "aside/kept")
    stage.write("kept/c.txt", "new c")
    stage.write("a.txt", "new a")
    stage.write("deep/b.txt", "new b")
    stage.remove("gone.txt")
"""


@pytest.mark.parametrize("steps", range(9))
def test_death_at_any_step_leaves_the_old_files_or_the_new(folder, steps):
    old = contents(folder)
    new = {"a.txt": "new a", "deep/b.txt": "new b", "kept/c.txt": "new c"}
    new["aside/kept/c.txt"] = "old c"

    subprocess.run([sys.executable, "-c", DIE_AT_A_RENAME, folder, str(steps)], check=False)

    with locked(folder):
        assert contents(folder) == (old if steps == 0 else new)


def test_a_reader_finishes_a_committed_change(folder):
    subprocess.run([sys.executable, "-c", DIE_AT_A_RENAME, folder, "3"], check=False)
    settle(folder)
    assert contents(folder)["deep/b.txt"] == "new b"


def test_a_second_command_is_kept_out(folder, monkeypatch):
    hold = (
        "import sys, pathlib; from dashpot.record.transaction import locked\n"
        "with locked(pathlib.Path(sys.argv[1])): print(flush=True); sys.stdin.read()"
    )
    monkeypatch.setattr(transaction, "SECONDS_TO_WAIT", 0)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, folder], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(InputError, match="another dashpot command"), staged(folder):
            pass


def test_the_lock_nests_without_losing_the_stage(folder):
    with locked(folder), staged(folder) as stage:
        stage.write("a.txt", "new a")
        with locked(folder):
            pass
    assert contents(folder)["a.txt"] == "new a"


def test_a_file_held_by_another_program_stops_the_whole_change(folder, monkeypatch):
    before, really_open = contents(folder), Path.open

    def open_as_windows_does(path, mode="r", *arguments, **options):
        if path.name == "b.txt" and "+" in mode:
            raise PermissionError
        return really_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_as_windows_does)
    with pytest.raises(InputError, match="open in another program"), staged(folder) as stage:
        stage.write("a.txt", "new a")
        stage.write("deep/b.txt", "new b")
    assert contents(folder) == before


def test_a_single_file_is_replaced_with_no_litter(tmp_path):
    write_atomically(tmp_path / "sub/a.txt", b"one")
    write_atomically(tmp_path / "sub/a.txt", b"two")
    assert contents(tmp_path) == {"sub/a.txt": "two"}
