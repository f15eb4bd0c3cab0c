"""The gradebook as CSV and as a workbook, written so that no text is run as a formula."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

from dashpot.classroom.reports.analysis import handed_in_nothing
from dashpot.classroom.scoring.changes import Change
from dashpot.classroom.scoring.results import Results
from dashpot.record.archives import zip_bytes
from dashpot.record.store import to_csv

Cell = str | float
STARTS_A_FORMULA = re.compile(r"[\t\r\n\0]|\s*[=+\-@＝＋－＠]")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WIDTHS = (14, 28, 30, 10, 10, 10, 10, 13)  # of the first columns


def gradebook_rows(results: Results) -> list[list[Cell]]:
    parts = (part for student in results.students for part in student.parts)
    labels = list(dict.fromkeys(part.label for part in parts))
    totals = ["score", "out_of", "pending", "final", "late_penalty"]
    rows: list[list[Cell]] = [["id", "name", "email", *totals, *labels, "notes"]]
    for student in results.students:
        scores = {
            part.label: "pending" if part.score is None else part.score for part in student.parts
        }
        notes = ["nothing was handed in"] if handed_in_nothing(student) else []
        if invalid := [part.label for part in student.parts if part.status == "invalid"]:
            notes.append(f"unreadable: {', '.join(invalid)}")  # even once they are accepted
        notes += [words for words in student.open_parts if not words.startswith("unreadable")]
        unknown = student.pending == len(student.parts) and not student.overridden
        score = "" if unknown else student.score
        rows.append(
            [
                *(student.id, student.name, student.email, score, student.out_of),
                *(student.pending, "yes" if student.final else "not final", student.penalty),
                *(scores.get(label, "") for label in labels),
                "; ".join((*notes, *student.basis, *student.notes)),
            ]
        )
    return rows


def change_rows(changes: Iterable[Change]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["id", "name", "before", "after", "why"]]
    return rows + [[c.student, c.name, c.before, c.after, "; ".join(c.why)] for c in changes]


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """CSV in UTF-8, with the byte order mark that Excel needs."""
    return to_csv(map(csv_cell, row) for row in rows).encode("utf-8-sig", "replace")


def csv_cell(cell: Cell) -> str:
    if not isinstance(cell, str):
        return f"{cell:.10g}"
    return f"'{cell}" if STARTS_A_FORMULA.match(cell) else cell


def workbook_bytes(rows: Sequence[Sequence[Cell]], widths: Sequence[int] = WIDTHS) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Gradebook")
    sheet.freeze_panes = "C2"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    bold, amber = Font(bold=True), PatternFill("solid", fgColor="FFE9B3")

    def typed(value: Cell, is_heading: bool) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, NOT_IN_XML.sub("?", value)[:32_000])
        cell.data_type = "s"
        cell.quotePrefix = bool(STARTS_A_FORMULA.match(value))
        if is_heading:
            cell.font = bold
        elif value in ("pending", "not final") or value.endswith(" (not final)"):
            cell.fill = amber
        return cell

    for index, row in enumerate(rows):
        sheet.append([typed(value, index == 0) for value in row])
    saved = io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    properties = members["docProps/core.xml"]  # holds the time of writing
    members["docProps/core.xml"] = re.sub(rb"<dcterms:\w+.*?</dcterms:\w+>", b"", properties)
    return zip_bytes(members)
