"""Reads and checks a roster: a platform's export, or a home-made CSV file or workbook."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dashpot.classroom import limits
from dashpot.classroom.platforms import HOME_MADE, export_of
from dashpot.classroom.roster.headings import fold
from dashpot.classroom.roster.people import Person, is_remark, names_people, people_in
from dashpot.classroom.tables import Table, read_table
from dashpot.errors import InputError, blaming
from dashpot.record.run import Student
from dashpot.record.store import check_student_id

SIMPLEST = "The simplest roster is a CSV file with the header id,name,email and a row per student."


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    warnings: tuple[str, ...] = ()


def read_roster(path: Path) -> Roster:
    table = read_table(path, names_people, "The roster")
    with blaming(path):
        if table is None:
            cause = "the roster is empty, or has no column headed id, username or email"
            raise InputError("", cause, SIMPLEST)
        return roster_from(table)


def roster_from(table: Table) -> Roster:
    if len(table.rows) > limits.STUDENTS + 3:  # an export has up to three rows of its own
        cause = f"the roster has more than the limit of {limits.STUDENTS:,} students"
        raise InputError("", cause, "Split the class into several runs.")
    people, warnings = [], []
    for person in people_in(table):
        if person.left_out:
            warnings.append(f"Left out {person.student.name}: {person.left_out}.")
        elif is_remark(person):
            warnings.append(f"Left out row {person.row.number}, which names no student.")
        elif table.separator and table.overflows(person.row):
            cure = f"Put quotation marks around a name that holds {table.separator!r}."
            raise InputError(f"row {person.row.number}", "it has more cells than the header", cure)
        else:
            people.append(person)
    if not people:
        raise InputError("", "the roster is empty: it has a header and no students", SIMPLEST)

    has_numbers = any(person.student.id for person in people)
    home_made = export_of(table) is HOME_MADE
    students, rows = [], dict[str, int]()
    for person in people:
        student = person.student
        if not student.id:
            student = replace(student, id=stand_in_id(person, has_numbers and home_made))
            if has_numbers:
                warnings.append(
                    f"{student.name} has no student number, so their id is {student.id}."
                )
        check_id(student.id, person.row.number, rows)
        students.append(student)

    if not has_numbers:
        warnings.append("The roster has no student numbers, so logins or emails serve as ids.")
    return Roster(tuple(students), (*warnings, *doubts(students)))


def stand_in_id(person: Person, is_oversight: bool) -> str:
    student = person.student
    others = (student.aliases.get("username"), student.email, *student.aliases.values())
    found = next(filter(None, others), "")
    if is_oversight or not found:
        cause = f"{student.name or 'this student'} has no id"
        raise InputError(f"row {person.row.number}", cause, "Give every student an id.")
    return found


def check_id(student_id: str, row: int, rows: dict[str, int]) -> None:
    place = f"row {row}"
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id, re.IGNORECASE):
        cause = f"the id {student_id} was rounded by a spreadsheet"
        raise InputError(place, cause, "Export the roster again, with the ids formatted as text.")
    check_student_id(student_id, place)
    first = rows.setdefault(student_id.casefold(), row)
    if first != row:
        cause = f"duplicate id: {student_id!r} is also in row {first}"
        raise InputError(place, cause, "Give each student one row. Ids ignore letter case.")


def doubts(students: Sequence[Student]) -> Iterator[str]:
    by_name: dict[str, list[Student]] = {}
    for student in students:
        by_name.setdefault(fold(student.name), []).append(student)
    for name, namesakes in by_name.items():
        if name and len(namesakes) > 1:
            ids = ", ".join(student.id for student in namesakes)
            yield f"{len(namesakes)} students have the same name, {namesakes[0].name}: {ids}."

    numbers = [student.id for student in students if student.id.isdecimal()]
    usual, count = Counter(map(len, numbers)).most_common(1)[0] if numbers else (0, 0)
    short = [number for number in numbers if len(number) < usual]
    if short and usual >= 5 and count > len(numbers) / 2:
        yield (
            f"Some ids have fewer than the usual {usual} digits ({', '.join(short[:5])}): "
            "a spreadsheet may have removed their leading zeros."
        )
