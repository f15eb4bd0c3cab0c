"""The assignment file: its settings, and how it is read and checked."""

import re
import unicodedata
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from dashpot.errors import InputError, blaming
from dashpot.generator.assignment.due_date import read_due
from dashpot.grader.credit import Policy
from dashpot.problems.files.toml_file import Strict, read_model
from dashpot.record.late import LatePolicy

MOST_PROBLEMS = 50


def _as_text(value: object) -> object:
    """A value as text, since a seed, an id or a course is often written as a bare number."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return str(value) if is_number else _composed(value) if isinstance(value, str) else value


def _composed(text: str) -> str:
    """Text in one Unicode form, so that how macOS stores accents does not change the draws."""
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip()


def _as_keyword(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _with_numbers(table: object) -> object:
    """The table with its quoted numbers turned into numbers."""
    if not isinstance(table, dict):
        return table
    quoted = {name: _as_number(text) for name, text in table.items() if isinstance(text, str)}
    is_number = re.compile(r"\s*\d+(\.\d\d?)?\s*").fullmatch
    return table | {name: float(str(text)) for name, text in quoted.items() if is_number(str(text))}


def _as_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Write a number.")
    return re.sub(r"^\s*(\d+),(\d\d?)\s*$", r"\1.\2", value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_as_text)]
Number = Annotated[float, BeforeValidator(_as_number)]
Settings = Annotated[dict[str, Any], BeforeValidator(_with_numbers)]
Due = Annotated[datetime | date | None, BeforeValidator(read_due)]
KEYWORD = BeforeValidator(_as_keyword)


class ProblemEntry(Strict):
    """One problem of the assignment."""

    use: Text = Field(min_length=1, description="A built-in id, or a path relative to this file.")
    points: Number = Field(10, ge=0, le=100_000, description="Shared among the parts by weight.")
    parts: tuple[Text, ...] | None = Field(
        None, min_length=1, description="The parts to set; all by default."
    )
    weights: dict[str, Annotated[Number, Field(gt=0)]] = Field(
        {}, description="Replaces the problem's own weights, by part name."
    )
    manual: tuple[Text, ...] = Field((), description="Parts to draw on paper and mark by hand.")
    nominal: bool = Field(False, description="Give everyone the textbook instance.")
    options: dict[str, Any] = Field({}, description="The problem's own options.")
    set: dict[str, Text] = Field({}, description='Fixed parameters, such as k = "200 N/m".')
    rtol: Number | None = Field(None, gt=0, lt=1, description="The tolerance of numeric answers.")


class Assignment(Strict):
    """A problem set or an exam."""

    title: Text = Field(min_length=1)
    course: Text = ""
    due: Due = Field(None, description="A date, or a date and time.")
    seed: Text = Field(min_length=1, description="A private phrase, from which papers are drawn.")
    id: Text = Field("", description="Names the assignment; the file's name by default.")
    instructions: str = Field("", description="Printed at the top of every paper.")
    mode: Annotated[Literal["homework", "exam"], KEYWORD] = "homework"
    versions: int | None = Field(
        None, ge=1, le=26, description="So many lettered papers, in place of one for each student."
    )
    hints: bool = Field(True, description="Whether handouts show hints; exams never do.")
    paper: Annotated[Literal["letter", "a4"], KEYWORD] = "letter"
    feedback: Annotated[Literal["verdict", "hint", "full"], KEYWORD] = "hint"
    credit: Settings = Field({}, description="Changes to the default partial credit.")
    late: Settings = Field({}, description="The penalty for late work.")
    preamble: str = Field("", description="LaTeX for the preamble; needs an installed TeX.")
    templates: Text = Field("", description="A folder of templates that replace the built-in ones.")
    problem: tuple[ProblemEntry, ...] = Field(min_length=1, max_length=MOST_PROBLEMS)

    @property
    def shows_hints(self) -> bool:
        return self.hints and self.mode != "exam"

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(chr(ord("A") + index) for index in range(self.versions or 0))


def read_assignment(path: Path) -> Assignment:
    assignment = read_model(path, Assignment)
    with blaming(path):
        Policy.from_data(assignment.credit)
        LatePolicy.from_data(assignment.late)
    if assignment.templates and not (path.parent / assignment.templates).is_dir():
        cause = f"there is no folder {assignment.templates!r} beside this file"
        raise InputError("templates", cause, "Check its path.", str(path))
    return assignment.model_copy(
        update={"id": " ".join((assignment.id or _composed(path.stem)).split())}
    )
