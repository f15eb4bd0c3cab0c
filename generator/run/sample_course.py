"""The demo's sample course, and typical right and wrong answers to it."""

import re
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from dashpot.errors import InputError
from dashpot.generator.papers.key_listing import answer_lines
from dashpot.record.run import IssuedProblem, paper_id
from dashpot.record.store import StoredRun
from dashpot.record.transaction import write_atomically

ASSIGNMENT = "problem-set.toml"
ROSTER = "sample-roster.csv"
SUBMISSIONS = "sample-submissions"
RUN = "run"

Answers = dict[str, str]


def copy_course(folder: Path) -> None:
    """Copy the sample assignment and roster into a folder. Files that exist are kept."""
    taken = [name for name in (ASSIGNMENT, RUN) if (folder / name).exists()]
    if folder.is_file() or (taken and not (folder / ROSTER).exists()):
        cause = "this holds work that the demo would write over"
        raise InputError("", cause, "Give a new folder with -o.", str(folder))
    for name in (ROSTER, ASSIGNMENT):
        if not (folder / name).exists():
            write_atomically(folder / name, (files("dashpot.examples") / name).read_bytes())


def write_submissions(stored: StoredRun, folder: Path) -> dict[str, str]:
    """Write the sample answers, and return a description of each student's."""
    habits = {}
    for student, (habit, answer) in zip(stored.run.students, HABITS.items(), strict=False):
        habits[student.id] = habit
        if answer is not None:
            lines = [f"student: {student.id}"]
            for problem in stored.paper(paper_id(student)).problems:
                lines += [answer_lines(label, text) for label, text in answer(problem).items()]
            write_atomically(folder / f"{student.id}.txt", "\n".join([*lines, ""]).encode())
    return habits


def _right(problem: IssuedProblem) -> Answers:
    return {part.label: part.key.text for part in problem.parts}


def _rearranged(problem: IssuedProblem) -> Answers:
    answers = _right(problem)
    for part in problem.parts:
        if part.key.kind == "system":
            equations = reversed(part.key.text.split(";"))
            swapped = (" = ".join(map(str.strip, line.split("=")[::-1])) for line in equations)
            answers[part.label] = "\n".join(swapped)
        if part.key.kind in ("system", "expression", "forces"):
            answers[part.label] = re.sub(r"_(?=\d)", "", answers[part.label]).replace("*", " ")
    return answers


def _mistaken(problem: IssuedProblem) -> Answers:
    """One typical mistake, carried on into the later parts that it reaches."""
    parts = [part for part in problem.parts if part.key.kind in ("system", "values", "quantity")]
    ids = [mistake.id for part in parts for mistake in part.key.mistakes]
    chosen = min(ids, key=lambda id: "sign" not in id, default=None)  # the commonest sort
    return _right(problem) | {
        part.label: mistake.answer
        for part in parts
        for mistake in part.key.mistakes
        if mistake.id == chosen
    }


def _unreadable(problem: IssuedProblem) -> Answers:
    answers = _right(problem)
    for part in problem.parts:
        if part.key.kind == "system":
            answers[part.label] = part.key.text.replace(")", "", 1)
        if part.key.kind == "quantity":
            answers[part.label] = part.key.text.split()[0]
    return answers


HABITS: dict[str, Callable[[IssuedProblem], Answers] | None] = {
    "typed the key's answers": _right,
    "typed right answers in other forms": _rearranged,
    "made one typical mistake in each problem": _mistaken,
    "left out brackets and units": _unreadable,
    "handed nothing in": None,
}
