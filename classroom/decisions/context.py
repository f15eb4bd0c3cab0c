"""The run, its students and its latest grades, as needed to check and record a decision."""

import getpass
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.scoring.amendments import amended_paper
from dashpot.classroom.scoring.results import PartResult, Results, StudentResult, read_results
from dashpot.errors import InputError, suggest
from dashpot.record.decisions import Decision, Decisions, add_decisions, read_decisions
from dashpot.record.run import IssuedPart, IssuedProblem, Paper
from dashpot.record.store import open_run


class DecisionContext:
    def __init__(self, run: Path, graded: Path | None = None, marker: str | None = None) -> None:
        self.stored = open_run(run)
        self.graded = graded or run / "graded"
        self.marker = marker or login_name()
        self.students = ClassList(self.stored.run.students)

    @cached_property
    def results(self) -> Results:
        results = read_results(self.graded)
        if results.assignment != self.stored.run.id:
            cause = f"these are the grades of {results.assignment!r}, not of {self.stored.run.id!r}"
            raise InputError("", cause, "Give this run's folder of grades.", str(self.graded))
        return results

    def is_stale(self) -> bool:
        has_left = self.results.by_id.keys() - self.students.students.keys()
        return (
            bool(has_left) or self.results.decisions != read_decisions(self.stored.folder).digest()
        )

    def current_results(self) -> Results:
        """The results for export. They are refused if decisions were made after the grading."""
        if self.is_stale():
            cause = "decisions were made, or a student was removed, after the last grading"
            raise InputError("", cause, f"Run `dashpot grade {self.stored.folder}` first.")
        return self.results

    def result_of(self, student: str) -> StudentResult:
        student_id = self.students.require(student).id
        if student_id not in self.results.by_id:
            cause = f"{student_id} joined after the last grading"
            raise InputError("", cause, f"Run `dashpot grade {self.stored.folder}` first.")
        return self.results.by_id[student_id]

    def part_result(self, student: str, label: str) -> PartResult:
        parts = {part.label: part for part in self.result_of(student).parts}
        return parts[known_label(label, list(parts))]

    @cached_property
    def decisions(self) -> Decisions:
        """As they were when they were first asked for."""
        return read_decisions(self.stored.folder)

    @cached_property
    def changed_points(self) -> list[Decision]:
        return [x for x in self.decisions.standing() if x.kind == "points"]

    def points_of(self, student: str) -> dict[str, float]:
        """What each part is worth now, which may have changed since the last grading."""
        paper = self.stored.paper(self.result_of(student).paper)
        parts = amended_paper(paper, self.changed_points).parts
        return {label: part.points for label, part in parts.items()}

    def decide(self, decisions: Sequence[Decision]) -> None:
        add_decisions(self.stored.folder, self.marker, decisions)


def find_part(paper: Paper, label: str) -> tuple[IssuedProblem, IssuedPart]:
    parts = {part.label: (problem, part) for problem in paper.problems for part in problem.parts}
    return parts[known_label(label, list(parts))]


def known_label(label: str, labels: Sequence[str]) -> str:
    if label.strip().lower() not in labels:
        raise InputError("", f"there is no part {label!r}", suggest(label, labels))
    return label.strip().lower()


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "instructor"
