"""The data in a run's record: the assignment, its students, and the key of every paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

from dashpot.grader.key import Key


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)  # "username", and platforms' ids
    version: str = ""  # the letter of a shared paper; empty for a paper of one's own


@dataclass(frozen=True)
class IssuedPart:
    label: str
    name: str
    points: float
    key: Key
    manual: bool = False  # marked by hand, as was decided when the paper was drafted
    blank: str = ""  # what the blank sheet holds; an answer equal to it was left blank

    @property
    def graded_key(self) -> Key:
        """The key as the grader gets it. A part that is marked by hand has the kind for that."""
        return replace(self.key, kind="manual", mistakes=()) if self.manual else self.key


@dataclass(frozen=True)
class IssuedProblem:
    ref: str  # what decisions refer to: the id, and "id#2" for its second use
    id: str
    title: str
    parameters: Mapping[str, float]
    parts: tuple[IssuedPart, ...]


@dataclass(frozen=True)
class Paper:
    id: str  # its student's id, or "version-A"
    problems: tuple[IssuedProblem, ...]

    @property
    def parts(self) -> dict[str, IssuedPart]:
        """By label."""
        return {part.label: part for problem in self.problems for part in problem.parts}


@dataclass(frozen=True)
class Run:
    id: str
    title: str
    course: str
    due: datetime | date | None
    students: tuple[Student, ...]
    mode: str = "homework"  # or "exam"
    versions: tuple[str, ...] = ()  # the letters, when papers are shared
    feedback: str = "hint"  # or "verdict", or "full"
    credit: Mapping[str, Any] = field(default_factory=dict)  # the whole policy
    late: Mapping[str, Any] = field(default_factory=dict)  # the assignment's [late] table
    # The default policy when the run was made, for whatever a later [credit] table leaves out.
    credit_defaults: Mapping[str, Any] = field(default_factory=dict)


def version_paper(letter: str) -> str:
    return f"version-{letter}"


def paper_id(student: Student) -> str:
    return version_paper(student.version) if student.version else student.id
