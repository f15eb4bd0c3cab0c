"""The job that a worker gets for writing papers, and its result for one paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dashpot.generator.assignment.file import Assignment
from dashpot.grader.credit import Policy
from dashpot.record.run import Paper
from dashpot.record.store import StoredRun


@dataclass(frozen=True)
class Addressee:
    """Whom a paper is for: one student, the holders of a lettered version, or nobody yet."""

    paper: str
    student: str = ""
    name: str = ""
    version: str = ""

    @property
    def caption(self) -> str:
        if self.version:
            return f"Version {self.version}"
        return f"Student {self.student}" if self.student else ""


@dataclass
class WrittenPaper:
    """One paper's files, by their paths in the run."""

    to: Addressee
    answers: Mapping[str, object]
    inputs: tuple[str, ...]  # the author's files that it came from
    files: dict[str, bytes] = field(default_factory=dict)
    shared: list[str] = field(default_factory=list)  # files that it needs and others may too
    warnings: list[str] = field(default_factory=list)

    def warn(self, warnings: Sequence[str]) -> None:
        self.warnings += [f"{self.to.caption}: {warning}" for warning in warnings]


@dataclass(frozen=True)
class PaperJob:
    """The assignment, and the options with which its papers are written."""

    assignment: Assignment
    file: Path
    engine: str = "auto"
    keys: bool = True
    encoding: str = ""  # of problem files that are not Unicode
    issued: StoredRun | None = None  # the run so far, unless it is to be replaced

    @property
    def templates(self) -> Path | None:
        return self.file.parent / self.assignment.templates if self.assignment.templates else None

    @property
    def policy(self) -> Policy:
        """The run's policy, by which a marking key gives points for typical mistakes."""
        defaults = self.issued.run.credit_defaults if self.issued else None
        return Policy.from_data(self.assignment.credit, defaults)


def answers_of(paper: Paper) -> dict[str, object]:
    """What decides the right answer to each part, by label. It must not change once issued."""
    return {
        part.label: (problem.ref, part.name, part.key.kind, part.key.text, problem.parameters)
        for problem in paper.problems
        for part in problem.parts
    }
