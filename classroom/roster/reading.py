"""Reads and checks a roster: a platform's export, or a home-made CSV file or workbook."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dashpot.classroom import limits
from dashpot.classroom.platforms import HOME_MADE, export_of
from dashpot.classroom.roster.class_list import name_forms
from dashpot.classroom.roster.headings import fold
from dashpot.classroom.roster.people import Person, is_remark, names_people, people_in
from dashpot.classroom.tables import Table, read_tables
from dashpot.errors import InputError, blaming
from dashpot.record.run import Student
from dashpot.record.store import check_student_id

SIMPLEST = "The simplest roster is a CSV file with the header id,name,email and a row per student."
HIDE = "To leave a worksheet out, hide it."


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    warnings: tuple[str, ...] = ()


def read_roster(path: Path) -> Roster:
    tables = read_tables(path, names_people, "The roster")
    with blaming(path):
        if not tables:
            cause = "the roster is empty, or has no column headed id, username or email"
            raise InputError("", cause, SIMPLEST)
        return roster_from(tables)


def roster_from(tables: Sequence[Table]) -> Roster:
    # An export has up to three rows of its own.
    if sum(len(table.rows) - 3 for table in tables) > limits.STUDENTS:
        cause = f"the roster has more than the limit of {limits.STUDENTS:,} students"
        raise InputError("", cause, "Split the class into several runs.")
    warnings: list[str] = []
    people = [(table, person) for table in tables for person in students_in(table, warnings)]
    if not people:
        raise InputError("", "the roster is empty: it has a header and no students", SIMPLEST)
    if len(tables) > 1:
        counts = Counter(table.worksheet for table, _ in people)
        listed = ", ".join(f"{table.worksheet!r} ({counts[table.worksheet]})" for table in tables)
        warnings.append(f"Read students from the worksheets {listed}. {HIDE}")

    has_numbers = any(person.student.id for _, person in people)
    home_made = {table.worksheet for table in tables if export_of(table) is HOME_MADE}
    students: dict[str, Student] = {}
    places: dict[str, dict[str, str]] = defaultdict(dict)  # by id, and then by worksheet
    for table, person in people:
        student, place = person.student, table.place(person.row)
        if not student.id:
            is_oversight = has_numbers and table.worksheet in home_made
            student = replace(student, id=stand_in_id(student, table, place, is_oversight))
            if has_numbers:
                warnings.append(
                    f"{student.name} has no student number, so their id is {student.id}."
                )
        check_id(student.id, place)
        key = student.id.casefold()
        if key in students:
            first = places[key].get(table.worksheet) or next(iter(places[key].values()))
            if table.worksheet in places[key] or not is_same(students[key], student):
                cause = f"duplicate id: {student.id!r} is also in {first}"
                raise InputError(place, cause, "Give each student one row. Ids ignore letter case.")
            student = completed(students[key], student)
        students[key], places[key][table.worksheet] = student, place

    if twice := [students[key].id for key, where in places.items() if len(where) > 1]:
        some = ", ".join(twice[:10]) + f" and {len(twice) - 10} more" * (len(twice) > 10)
        warnings.append(f"Those on more than one worksheet get one paper each: {some}.")
    if not has_numbers:
        warnings.append("The roster has no student numbers, so logins or emails serve as ids.")
    enrolled = tuple(students.values())
    return Roster(enrolled, (*warnings, *doubts(enrolled)))


def students_in(table: Table, warnings: list[str]) -> Iterator[Person]:
    for person in people_in(table):
        if person.left_out:
            warnings.append(f"Left out {person.student.name}: {person.left_out}.")
        elif is_remark(person):
            warnings.append(f"Left out {table.place(person.row)}, which names no student.")
        elif table.separator and table.overflows(person.row):
            cure = f"Put quotation marks around a name that holds {table.separator!r}."
            raise InputError(table.place(person.row), "it has more cells than the header", cure)
        else:
            yield person


def is_same(one: Student, other: Student) -> bool:
    """Whether two rows with one id agree on all that both of them give."""
    names = name_forms(one.name), name_forms(other.name)
    pairs = [(one.email, other.email)]
    pairs += [(value, other.aliases.get(kind, "")) for kind, value in one.aliases.items()]
    agree = all(a.casefold() == b.casefold() for a, b in pairs if a and b)
    return one.id == other.id and agree and (not all(names) or bool(names[0] & names[1]))


def completed(one: Student, other: Student) -> Student:
    name, email = one.name or other.name, one.email or other.email
    return replace(one, name=name, email=email, aliases={**other.aliases, **one.aliases})


def stand_in_id(student: Student, table: Table, place: str, is_oversight: bool) -> str:
    others = (student.aliases.get("username"), student.email, *student.aliases.values())
    found = next(filter(None, others), "")
    if is_oversight or not found:
        cause = f"{student.name or 'this student'} has no id"
        cure = "Give every student an id." + f" {HIDE}" * bool(table.worksheet)
        raise InputError(place, cause, cure)
    return found


def check_id(student_id: str, place: str) -> None:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id, re.IGNORECASE):
        cause = f"the id {student_id} was rounded by a spreadsheet"
        raise InputError(place, cause, "Export the roster again, with the ids formatted as text.")
    check_student_id(student_id, place)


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
