"""Grading that is killed, starved or raced leaves whole grades, and the same ones anywhere."""

import itertools
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from dashpot.classroom.grading import grade_class
from dashpot.classroom.intake.attempts import all_answers
from dashpot.classroom.intake.hand_in import Answer, HandIn, Received, Sheet
from dashpot.classroom.scoring import scorer as scoring
from dashpot.classroom.scoring.jobs import sort_work
from dashpot.classroom.scoring.results import read_results
from dashpot.classroom.scoring.reuse import Fingerprints
from dashpot.record.decisions import Decisions, read_decisions
from dashpot.record.run import Student
from dashpot.record.store import open_run
from tests.classroom.course import (
    ONE,
    THREE,
    TWO,
    folder_of,
    grade,
    hand_in,
    make_run,
    right,
    statuses,
)
from tests.commands import COMMAND, files_in, in_new_process, refusal

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs fork, signals and resource limits")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def visible(folder):
    return {name: data for name, data in files_in(folder).items() if name[0] != "."}


def killed_at(step, work):
    """Whether `work` was killed, in a copy of this process, just before that change to the disk."""
    child = os.fork()
    if child == 0:
        steps = itertools.count()

        def fatal(change):
            def changing(*arguments, **options):
                if next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
                return change(*arguments, **options)

            return changing

        for name in ("mkdir", "fsync", "replace", "rename", "unlink", "rmdir"):
            setattr(os, name, fatal(getattr(os, name)))
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    return code != 0


@on_unix
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("is_first", [True, False])
def test_killed_at_any_step_it_leaves_the_old_grades_or_the_new(run, tmp_path, is_first):
    files, out, start = (
        folder_of(tmp_path / "new", {TWO: right(1)}),
        run / "graded",
        tmp_path / "start",
    )
    if not is_first:
        hand_in(run, {ONE: right(0)})
    before = visible(out)
    shutil.copytree(run, start)
    grade(run, files)
    after = visible(out)

    for step in itertools.count():
        shutil.rmtree(run)
        shutil.copytree(start, run)
        if not killed_at(step, lambda: grade(run, files)):
            break
        assert all(data in (before.get(name), after[name]) for name, data in visible(out).items())
        if out.exists():
            read_results(out)  # as every command does first
        assert visible(out) in (before, after)
        grade(run, files)
        assert files_in(out) | {"changes.csv": b""} == after | {"changes.csv": b""}
    assert step > 10


def test_killed_among_the_feedback_it_leaves_the_earlier_grades(tmp_path):
    run = make_run(tmp_path, [Student(f"s{index}") for index in range(12)])
    hand_in(run, {"s0": right(0)})
    before = files_in(run / "graded")
    files = folder_of(tmp_path / "in", {"s1": right(1)})

    with subprocess.Popen([*COMMAND, "grade", run, files, "--jobs", "1"], **QUIET) as grading:
        while len(list(run.glob("graded/.staging/*"))) < 7 and grading.poll() is None:
            time.sleep(0.002)
        grading.kill()

    assert grading.returncode != 0
    assert visible(run / "graded") == before
    assert grade(run, files)["s1"].score == 20
    assert files_in(run / "graded").keys() == before.keys()


@on_unix
def test_a_disk_that_takes_no_more_spoils_nothing(run, tmp_path):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    hand_in(run, {ONE: right(0)})
    before, files = files_in(run), folder_of(tmp_path / "new", {TWO: right(1)})
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}

    ended = in_new_process("grade", run, files, "--jobs", 1, env=quiet, preexec_fn=no_room)

    assert (ended.code, files_in(run)) == (1, before)
    assert "free space" in ended.err
    assert grade(run, files)[TWO].score == 20


def test_commands_at_once_lose_nothing_of_each_other(run, tmp_path):
    hand_in(run, {ONE: right(0)})
    folder_of(tmp_path, {TWO: right(1), THREE: right(2)})
    commands = [
        *(["grade", run, tmp_path / id, "--no-feedback", "--jobs", "1"] for id in (TWO, THREE)),
        *(["comment", run, id, "Well done"] for id in (ONE, TWO)),
    ]

    started = [subprocess.Popen([*COMMAND, *words], stderr=subprocess.PIPE) for words in commands]
    complaints = [process.communicate()[1] for process in started]
    for words, process, complaint in zip(commands, started, complaints, strict=True):
        if process.returncode:
            assert b"another dashpot command" in complaint
            assert in_new_process(*words).code == 0

    assert [student.score for student in read_results(run / "graded").students] == [20, 20, 20]
    assert len(list(read_decisions(run))) == 2


def test_the_same_inputs_give_the_same_bytes(run, tmp_path):
    sheets = {ONE: right(0), f"José_{TWO}.txt": "1a: k*x/m\n2a: ?", "王.txt": "1a: 0"}
    files = folder_of(tmp_path / "é in", sheets)
    grade(run, files, feedback="hint")
    first = files_in(run / "graded")
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONUTF8": "0"}

    ended = in_new_process("grade", run, files, "--fresh", "--jobs", 2, env=elsewhere)

    assert ended.code == 0, ended.err
    assert files_in(run / "graded") == first


def test_a_gradebook_that_is_open_in_excel_is_named_and_nothing_changes(run, monkeypatch):
    hand_in(run, {ONE: right(0)})
    before, opening = files_in(run / "graded"), Path.open

    def as_on_windows(path, mode="r", *others, **options):
        if path.name == "gradebook.xlsx" and mode != "rb":
            raise PermissionError
        return opening(path, mode, *others, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    files = folder_of(run.parent / "in", {TWO: right(1)})

    assert "gradebook.xlsx: the file is open" in refusal("grade", run, files, "--no-feedback")
    assert files_in(run / "graded") == before


class Fragile(scoring.Scorer):
    """Stands for a grader that one answer kills, and another stalls."""

    def graded(self, work, *rest):
        given = (each for each in all_answers(work.attempt.used) if work.only in ("", each.label))
        typed = [answer.text for answer in given if answer.label not in work.given_up]
        if "die" in typed:
            os._exit(1)
        if "stall" in typed:
            time.sleep(600)
        return super().graded(work, *rest)


@pytest.mark.parametrize(("answer", "cause"), [("die", "died"), ("stall", "took more than")])
def test_an_answer_that_kills_or_stalls_its_worker_costs_only_that_part(
    run, monkeypatch, answer, cause
):
    if answer == "stall":
        monkeypatch.setattr(scoring, "SECONDS_PER_STUDENT", 10)
        monkeypatch.setattr(scoring, "SECONDS_PER_ANSWER", 10)
    sheets = {ONE: (Answer("1a", answer), Answer("2a", "10 rad/s")), TWO: (Answer("1a", "-k*x/m"),)}
    received = Received(tuple(HandIn(id, sheet=Sheet(answers)) for id, answers in sheets.items()))

    scorer = Fragile(open_run(run), Decisions())
    reuse = Fingerprints(scorer, run / "graded", None)

    results = grade_class(scorer, sort_work(scorer, received), reuse, 1, lambda done: None)

    first, second, _ = results.students
    assert (statuses(first), statuses(second)) == (["review", "correct"], ["correct", "blank"])
    assert cause in first.parts[0].message
    assert f"grades/{ONE}" not in reuse.new and f"grades/{TWO}" in reuse.new
