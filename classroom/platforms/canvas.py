"""Canvas. The client of its API is in `canvas_api/`."""

import re
from collections.abc import Sequence

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import column_named, fold, has_column
from dashpot.classroom.tables import Row, Table, parse_number

# Of the list that `dashpot canvas fetch` writes, which is read as a gradebook.
FETCHED_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Submitted at", "Seconds late")
POINTS_ROW = re.compile(r"\s*points\W?possible\W*", re.IGNORECASE)


class Gradebook(Export):
    platform = "canvas"
    title = "Canvas's gradebook export"
    rank = 1
    time_heading = "Submitted at"
    grade_heading = r"(.*) \(\d+\)"
    kept_headings = (
        "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
        "Root Account", "Section",
    )  # fmt: skip
    groups_thousands = True
    advice = (
        "Before importing, check that the assignment displays its grade as Points, that a group "
        "assignment grades each student individually, and that only one late policy applies.",
    )

    def fits(self, table: Table) -> bool:
        has_sis = has_column(table.header, "SIS User ID", "SIS Login ID")
        return has_column(table.header, "ID") and (has_sis or any(self.rows_above_students(table)))

    def columns(self, header: Sequence[str]) -> dict[str, int | None]:
        return {"canvas": column_named(header, "ID"), "id": column_named(header, "SIS User ID")}

    def cleaned(self, cells: Cells) -> Cells | None:
        if not (cells["canvas"] or cells["id"] or cells["username"]):
            return None  # the rows of points and of posting policy
        last, _, first = cells["name"].partition(",")
        return cells | {"name": f"{first} {last}".strip()}

    def seconds_late(self, table: Table, row: Row) -> float | None:
        return parse_number(row.cell(column_named(table.header, "Seconds late")))

    def points_text(self, table: Table, column: int) -> str:
        points = self.rows_above_students(table)
        return points[0].cell(column) if points else ""

    def rows_above_students(self, table: Table) -> list[Row]:
        return [row for row in table.rows if any(map(POINTS_ROW.fullmatch, row.cells))]


class Canvas(Platform):
    name = "canvas"
    exports = (Gradebook(),)
    headings = (("id", "SIS User ID"), ("username", "SIS Login ID"))
    run_files = ("canvas",)
    file_name = r"(?:^|/)([^\d/ ][^/ ]*?)_(LATE_|late_)?(\d+)_(?:\d+_[^/]+|(?:text|link)\.html)$"
    rank = 5  # the loosest pattern
    id_source = Gradebook.title
    roster_alias = "canvas"
    test_student = "studenttest"
    user_is_account = True
    marks_late_files = True
    gives_only_last_time = True
    equation_attribute = "data-equation-content"

    def origin(self, found: re.Match[str]) -> Origin:
        return Origin(self.name, found[3], found[1], late=bool(found[2]))

    def why_left_out(self, cells: Cells) -> str:
        if "canvas" not in cells or cells["id"]:
            return ""
        name = fold(cells["name"] or cells["last"] + cells["first"])
        is_test = name in ("studenttest", "teststudent")
        hashed_login = re.fullmatch("[0-9a-f]{40}", cells["username"], re.IGNORECASE)
        return "this is Canvas's test student" if is_test or hashed_login else ""


PLATFORM = Canvas()
