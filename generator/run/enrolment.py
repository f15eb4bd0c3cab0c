"""Who is in a run, and which paper each of them gets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dashpot.errors import InputError
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.job import Addressee
from dashpot.generator.run.build_state import read_build
from dashpot.problems.sampling.chance import Chance
from dashpot.record.paths import BUILD_FILE, VERSIONS_FILE
from dashpot.record.run import Student, paper_id, version_paper
from dashpot.record.store import (
    RUN_FILE,
    check_student_id,
    encode_run,
    open_run,
    paper_file,
    to_csv,
)
from dashpot.record.transaction import staged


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
    _check_zeros([student.id for student in roster], [student.id for student in earlier])
    return [replace(each, version=_version(assignment, each)) for each in students.values()]


def remove_student(folder: Path, student_id: str) -> None:
    """Take a student and their documents out of a run. Their keys and decisions are kept."""
    with staged(folder) as stage:
        run, build = open_run(folder).run, read_build(folder)
        students = tuple(student for student in run.students if student.id != student_id)
        if not students:
            cause = f"{student_id} is the run's only student"
            raise InputError("", cause, "Generate again with --replace.", str(folder))
        stage.write(RUN_FILE, encode_run(replace(run, students=students)))
        if run.versions:
            stage.write(VERSIONS_FILE, versions_table(students))
        elif student_id in build.papers:
            rest = replace(build, papers={k: v for k, v in build.papers.items() if k != student_id})
            for path in sorted({*build.left_over(rest)} - {paper_file(student_id)}):
                stage.remove(path)
            stage.write(BUILD_FILE, rest.encode())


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


def _check_zeros(listed: Sequence[str], earlier: Sequence[str]) -> None:
    """Refuse a new id that differs only in its leading zeros from one that has left the roster."""
    absent = {id.lstrip("0"): id for id in sorted(set(earlier) - set(listed)) if id.isdecimal()}
    for new in sorted(set(listed) - set(earlier)):
        if old := absent.get(new.lstrip("0")):
            cause = f"its id {new!r} and the run's {old!r} differ only in their leading zeros"
            cure = (
                "A spreadsheet drops such zeros, so export the roster again. If the run's ids are "
                "the wrong ones, add --replace; or, once papers are handed out, keep them. "
                f"If these are two people, list both, or first use `dashpot remove RUN {old}`."
            )
            raise InputError("the roster", cause, cure)


def _check_distinct(ids: Sequence[str]) -> None:
    """Refuse ids that differ only in case: on Windows and macOS they would name one file."""
    seen: dict[str, str] = {}
    for student_id in ids:
        if (other := seen.setdefault(student_id.casefold(), student_id)) != student_id:
            cause = f"the ids {other!r} and {student_id!r} differ only in letter case"
            raise InputError("the roster", cause, f"Spell the id {other!r}, as the run does.")
