"""Reads the people in a table, which may be a platform's export or a home-made list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dashpot.classroom.platform import Cells
from dashpot.classroom.platforms import PLATFORMS, export_of
from dashpot.classroom.roster.headings import HEADINGS, first_column, fold
from dashpot.classroom.tables import Row, Table
from dashpot.record.run import Student

STAFF = re.compile(
    "instructor|(nonediting)?teacher|ta|teachingassistant|reader|grader|tutor|lecturer|professor"
    "|staff|observer|designer|admin"
)
TOTALS = ("total", "totals", "count", "sum", "average", "mean", "median")
IDENTIFYING = ("id", "username", "email")
MEANINGS = (*IDENTIFYING, "name", "first", "last", "role")


@dataclass(frozen=True)
class Person:
    row: Row
    student: Student  # whose id is empty if the row has no institution's number
    left_out: str = ""  # why this is not a student


def find_column(header: Sequence[str], meaning: str) -> int | None:
    """The best column for a meaning such as "id", by the platforms' headings or the usual ones."""
    own = [name for platform in PLATFORMS for each, name in platform.headings if each == meaning]
    return first_column(
        header, own + (HEADINGS[meaning].split(", ") if meaning in HEADINGS else [])
    )


def identifies_students(header: Sequence[str]) -> bool:
    return any(find_column(header, meaning) is not None for meaning in IDENTIFYING)


def names_people(header: Sequence[str]) -> bool:
    """Whether a header identifies students, if only by a platform's own ids."""
    return identifies_students(header) or find_column(header, "account") is not None


def people_in(table: Table) -> Iterator[Person]:
    export = export_of(table)
    own = export.columns(table.header)
    account = own.get(export.platform)  # its heading may be "ID", but it is no student number
    others = ["" if index == account else heading for index, heading in enumerate(table.header)]
    columns = {meaning: find_column(others, meaning) for meaning in MEANINGS} | own
    for row in table.rows:
        if cells := export.cleaned(
            {meaning: plain(row.cell(at)) for meaning, at in columns.items()}
        ):
            kinds = ("username", export.platform)
            aliases = {kind: whole(cells[kind]) for kind in kinds if cells.get(kind)}
            student = Student(whole(cells["id"]), full_name(cells), cells["email"], aliases)
            yield Person(row, student, why_left_out(cells))


def plain(cell: str) -> str:
    """A cell without the marks that keep it text in a spreadsheet."""
    if quoted := re.fullmatch(r'="(.*)"', cell):
        cell = quoted[1]
    return " ".join(re.sub(r"^'(?=[\d=+@-])|\x1b(\[[\d;]*m)?", "", cell).split())


def whole(number: str) -> str:
    """An id without the `.0` that it gains in a spreadsheet's column of numbers."""
    return re.sub(r"^(\d{4,})[.,]0+$", r"\1", number)


def full_name(cells: Cells) -> str:
    first, last, name = cells["first"], cells["last"], cells["name"]
    if first and name and not last and first not in name:
        last = name  # "Name" beside "Vorname" is the family name
    return f"{first} {last}".strip() if (first and last) or not name else name


def is_total(person: Person) -> bool:
    first = next(filter(str.strip, person.row.cells))
    return fold(first) in TOTALS and not person.student.email


def is_remark(person: Person) -> bool:
    """Whether the row is a total or a note, and not a person."""
    student, filled = person.student, [cell.strip() for cell in person.row.cells if cell.strip()]
    if is_total(person) or (len(filled) == 1 and re.match(r"# |.*: |(\S+ ){3}", filled[0])):
        return True
    return not (student.id or student.name or student.email or student.aliases)


def why_left_out(cells: Cells) -> str:
    if STAFF.fullmatch(fold(cells["role"])):
        return f"their role is {cells['role']}"
    return next(filter(None, (platform.why_left_out(cells) for platform in PLATFORMS)), "")
