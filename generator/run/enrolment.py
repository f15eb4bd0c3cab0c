"""Who is in a run, and which paper each of them gets."""

from collections.abc import Sequence
from dataclasses import replace

from dashpot.errors import InputError
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.job import Addressee
from dashpot.problems.sampling.chance import Chance
from dashpot.record.run import Student, paper_id, version_paper
from dashpot.record.store import check_student_id, to_csv


def numbered(count: int) -> tuple[Student, ...]:
    """Students 001, 002, ... for a run with no roster. The count can be raised later."""
    return tuple(Student(f"{number:03}") for number in range(1, count + 1))


def enrol(
    assignment: Assignment, roster: Sequence[Student], earlier: Sequence[Student]
) -> list[Student]:
    """The roster merged with a run's students. One who has left keeps their paper and grades."""
    students = {student.id: student for student in earlier}
    for student in roster:
        check_student_id(student.id, "the roster")
        known = students.get(student.id, student)
        students[student.id] = replace(
            student,
            name=student.name or known.name,
            email=student.email or known.email,
            aliases={**known.aliases, **student.aliases},
        )
    _check_distinct(list(students))
    return [replace(each, version=_version(assignment, each)) for each in students.values()]


def addressees(assignment: Assignment, students: Sequence[Student]) -> list[Addressee]:
    if assignment.letters:
        return [Addressee(version_paper(letter), version=letter) for letter in assignment.letters]
    return [Addressee(paper_id(student), student.id, student.name) for student in students]


def versions_table(students: Sequence[Student]) -> bytes:
    """The CSV of who takes which version. It holds no names, so that it can be posted."""
    return to_csv([("id", "version"), *((s.id, s.version) for s in students)]).encode("utf-8-sig")


def _version(assignment: Assignment, student: Student) -> str:
    if not assignment.letters:
        return ""
    return Chance(assignment.seed, assignment.id, student.id, "version").choice(assignment.letters)


def _check_distinct(ids: Sequence[str]) -> None:
    """Refuse ids that differ only in case: on Windows and macOS they would name one file."""
    seen: dict[str, str] = {}
    for student_id in ids:
        if (other := seen.setdefault(student_id.casefold(), student_id)) != student_id:
            cause = f"the ids {other!r} and {student_id!r} differ only in letter case"
            raise InputError("the roster", cause, f"Spell the id {other!r}, as the run does.")
