"""Runs `dashpot` as a user does, and reads what it leaves behind."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from dashpot.cli import main

COMMAND = [sys.executable, "-m", "dashpot.cli"]


class Ended(NamedTuple):
    code: int
    out: str
    err: str


def attempt(*arguments):
    """In this process, which spares the time that the imports take."""
    out, err = io.StringIO(), io.StringIO()
    argv = ["dashpot", *map(str, arguments)]
    with mock.patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as exit:
            return Ended(exit.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def dashpot(*arguments):
    """The standard output of a command that must succeed."""
    ended = attempt(*arguments)
    assert ended.code == 0, ended.err
    return ended.out


def refusal(*arguments):
    """The message of a command that must refuse its input."""
    ended = attempt(*arguments)
    assert ended.code == 2, ended
    assert "Traceback" not in ended.err
    return ended.err


def in_new_process(*arguments, env=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | (env or {})
    done = subprocess.run(command, capture_output=True, env=environment, check=False, **options)
    return Ended(
        done.returncode, *(text.decode(errors="replace") for text in (done.stdout, done.stderr))
    )


def assignment_file(folder, *entries, top="", name="set.toml"):
    """Each entry is a problem's id, and then any further lines of its table."""
    tables = []
    for entry in entries:
        use, _, rest = entry.partition("\n")
        tables.append(f'[[problem]]\nuse = "{use}"\n{rest}\n')
    seed = "" if "seed" in top else 'seed = "a private phrase"\n'
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_text(f'title = "Set 1"\n{seed}{top}\n{"".join(tables)}', encoding="utf-8")
    return path


def roster_file(folder, *rows):
    path = folder / "roster.csv"
    path.write_text("\n".join(["id,name", *rows]), encoding="utf-8")
    return path


def keys_of(run):
    """Each student's problems, as `dashpot key` gives them."""
    variants = json.loads(dashpot("key", run, "--format", "json"))["variants"]
    return {variant["student"]: variant["problems"] for variant in variants}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def results_of(run):
    data = json.loads((run / "graded/results.json").read_text(encoding="utf-8"))
    return {student["id"]: student for student in data["students"]}


def hand_in_keys(run, folder):
    folder.mkdir(exist_ok=True)
    for student in keys_of(run):
        sheet = dashpot("key", run, "--student", student)
        (folder / f"{student}.txt").write_text(sheet, encoding="utf-8")
    return folder
