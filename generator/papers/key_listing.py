"""The keys of papers as JSON and as text, made from the record alone."""

import json
from collections.abc import Iterable
from typing import Any

from dashpot.errors import InputError, suggest
from dashpot.generator.papers.points import show_points
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Student, paper_id, version_paper
from dashpot.record.store import StoredRun

Holder = tuple[Student | None, Paper]


def chosen_students(stored: StoredRun, wanted: str | None) -> list[Student]:
    """The whole class, or one student. A version's letter stands for a holder of that paper."""
    run = stored.run
    if wanted is None:
        return list(run.students)
    for student in run.students:
        if student.id == wanted:
            return [student]
    for letter in run.versions:
        if wanted in (letter, version_paper(letter)):
            return [Student(version_paper(letter), version=letter)]
    ids = [student.id for student in run.students]
    cure = suggest(wanted, ids) if len(ids) <= 12 else f"Its ids look like {ids[0]!r}."
    raise InputError("", f"this run has no student {wanted!r}", cure, str(stored.folder))


def holders(stored: StoredRun, students: Iterable[Student]) -> Iterable[Holder]:
    return ((student, stored.paper(paper_id(student))) for student in students)


def keys_as_json(papers: Iterable[Holder]) -> str:
    variants = [
        {
            "student": student and student.id,
            "name": student and student.name,
            "email": student and student.email,
            "problems": [_problem_data(problem) for problem in paper.problems],
        }
        for student, paper in papers
    ]
    return json.dumps({"variants": variants}, indent=1) + "\n"


def keys_as_text(papers: Iterable[Holder]) -> str:
    """Each paper as a filled-in answer sheet, which would earn full marks."""
    return "\n\n".join(_filled_sheet(student, paper) for student, paper in papers)


def _problem_data(problem: IssuedProblem) -> dict[str, Any]:
    parts = [
        {
            "label": part.label,
            "name": part.name,
            "kind": part.graded_key.kind,
            "points": part.points,
            "key": part.key.text,
            "symbols": part.key.symbols,
            "varying": part.key.varying,
            "positive": part.key.positive,
        }
        for part in problem.parts
    ]
    return {"id": problem.id, "parameters": dict(problem.parameters), "parts": parts}


def _filled_sheet(student: Student | None, paper: Paper) -> str:
    lines = []
    if student:
        lines += [f"student: {student.id}"]
        lines += [f"version: {student.version}"] if student.version else []
        lines += [f"# {' '.join(student.name.split())}"] if student.name else []
    for number, problem in enumerate(paper.problems, start=1):
        values = ", ".join(f"{name} = {value:g}" for name, value in problem.parameters.items())
        lines += ["", f"# Problem {number}. {' '.join(problem.title.split())}"]
        lines += [f"# In SI units: {values}"] if values else []
        lines += [_filled_part(part) for part in problem.parts]
    return "\n".join(lines).lstrip() + "\n"


def _filled_part(part: IssuedPart) -> str:
    return f"# {part.name}, {show_points(part.points)}\n{answer_lines(part.label, part.key.text)}"


def answer_lines(label: str, answer: str) -> str:
    """An answer after its label, as on a typed sheet."""
    return f"{label}:\n{answer}" if "\n" in answer else f"{label}: {answer}"
