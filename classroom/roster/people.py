"""The people in a table, be it a platform's export or a home-made list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dashpot.classroom.roster.headings import column_named, find_column, fold, identifies_students
from dashpot.classroom.tables import Row, Table
from dashpot.record.run import Student

PARTICIPANT = re.compile(r"[^\W\d_][^\d]{5,30}(\d+)")  # Moodle's "Participant 88301"
STAFF = re.compile(
    "instructor|(nonediting)?teacher|ta|teachingassistant|reader|grader|tutor|lecturer|professor"
    "|staff|observer|designer|admin"
)
TOTALS = ("total", "totals", "count", "sum", "average", "mean", "median")
MEANINGS = ("id", "username", "email", "name", "first", "last", "role")


@dataclass(frozen=True)
class Person:
    row: Row
    student: Student  # whose id is empty if the row has no institution's number
    left_out: str = ""  # why this is not a student


def names_people(header: Sequence[str]) -> bool:
    return identifies_students(header) or column_named(header, "Identifier") is not None


def platform_of(table: Table) -> str:
    """The platform that exported the table, or "" for a home-made one."""

    def has(*names: str) -> bool:
        return column_named(table.header, *names) is not None

    if has("ID") and (has("SIS User ID", "SIS Login ID") or any(map(is_points_row, table.rows))):
        return "canvas"
    if has("OrgDefinedId", "End-of-Line Indicator"):
        return "brightspace"
    if has("Username") and (has("Last Access") or re.search(r"\] ?\|\d+", "".join(table.header))):
        return "blackboard"
    if is_moodle_worksheet(table):
        return "moodle worksheet"
    if has("Last downloaded from this course") or (
        has("Groups", "Institution") and has("Email address")
    ):
        return "moodle"
    return "gradescope" if has("SID") and has("Email") else ""


def is_moodle_worksheet(table: Table) -> bool:
    """Its headings are translated, but its first column is a word and a number."""
    column = find_column(table.header, "participant")
    cells = [row.cell(column) for row in table.rows[:10]]
    fitting = [cell for cell in cells if PARTICIPANT.fullmatch(cell)]
    if column_named(table.header, "Status", "Statut", "Estado") is None or len(table.header) < 7:
        fitting = [cell for cell in fitting if fold(cell).startswith("participant")]
    return 2 * len(fitting) > len(cells)


def is_points_row(row: Row) -> bool:
    return fold(row.cell(0)) == "pointspossible"


def people_in(table: Table) -> Iterator[Person]:
    platform = platform_of(table)
    columns = find_columns(table, platform)
    for row in table.rows:
        cells = {meaning: plain(row.cell(column)) for meaning, column in columns.items()}
        if platform == "canvas" and not (cells["canvas"] or cells["id"] or cells["username"]):
            continue  # the rows of points and of posting policy
        if platform == "brightspace":
            cells = {meaning: cell.removeprefix("#") for meaning, cell in cells.items()}
        participant = PARTICIPANT.fullmatch(cells.get("moodle", ""))
        cells["moodle"] = participant[1] if participant else ""
        aliases = {
            name: whole(cells[name]) for name in ("username", "canvas", "moodle") if cells.get(name)
        }
        name = full_name(cells, platform)
        student = Student(whole(cells["id"]), name, cells["email"], aliases)
        yield Person(row, student, why_left_out(cells, platform))


def find_columns(table: Table, platform: str) -> dict[str, int | None]:
    columns = {meaning: find_column(table.header, meaning) for meaning in MEANINGS}
    if platform == "canvas":
        columns["canvas"] = column_named(table.header, "ID")
        columns["id"] = column_named(table.header, "SIS User ID")
    if platform == "moodle worksheet":
        columns["moodle"] = own = find_column(table.header, "participant")
        others = ["" if index == own else heading for index, heading in enumerate(table.header)]
        columns["id"] = find_column(others, "id")
    return columns


def plain(cell: str) -> str:
    """A cell without the marks that keep it text in a spreadsheet."""
    if quoted := re.fullmatch(r'="(.*)"', cell):
        cell = quoted[1]
    return " ".join(re.sub(r"^'(?=[\d=+@-])|\x1b(\[[\d;]*m)?", "", cell).split())


def whole(number: str) -> str:
    """An id that passed through a column of floats has gained a `.0`."""
    return re.sub(r"^(\d{4,})[.,]0+$", r"\1", number)


def full_name(cells: dict[str, str], platform: str) -> str:
    first, last, name = cells["first"], cells["last"], cells["name"]
    if first and name and not last and first not in name:
        last = name  # "Name" beside "Vorname" is the family name
    if (first and last) or not name:
        return f"{first} {last}".strip()
    if platform == "canvas" and "," in name:
        last, first = name.split(",", 1)
        return f"{first} {last}".strip()
    return name


def is_total(person: Person) -> bool:
    first = next(filter(str.strip, person.row.cells))
    return fold(first) in TOTALS and not person.student.email


def is_remark(person: Person) -> bool:
    """A total or a note under the list."""
    student, filled = person.student, [cell.strip() for cell in person.row.cells if cell.strip()]
    if is_total(person) or (len(filled) == 1 and re.match(r"# |.*: |(\S+ ){3}", filled[0])):
        return True
    return not (student.id or student.name or student.email or student.aliases)


def why_left_out(cells: dict[str, str], platform: str) -> str:
    if STAFF.fullmatch(fold(cells["role"])):
        return f"their role is {cells['role']}"
    if cells["username"].endswith("_previewuser"):
        return "this is Blackboard's preview user"
    is_test = fold(cells["name"] or cells["last"] + cells["first"]) == "studenttest"
    hashed_login = re.fullmatch("[0-9a-f]{40}", cells["username"], re.IGNORECASE)
    if platform == "canvas" and not cells["id"] and (is_test or hashed_login):
        return "this is Canvas's test student"
    return ""
