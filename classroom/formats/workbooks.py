"""The worksheets of an .xlsx, .xls or .ods workbook, with each cell as it was meant.

A reader of values alone would lose the zeros that a format shows before an id, and would give an
empty cell for an answer such as `-k*x` that the spreadsheet took for a formula.
"""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from dashpot.classroom import limits
from dashpot.classroom.formats.open_text import OpenText
from dashpot.classroom.formats.package import Package, check_compression
from dashpot.classroom.formats.spans import Look, Span, with_scripts
from dashpot.classroom.plain_text import tidy
from dashpot.errors import InputError

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SAVE_AGAIN = "Save it as CSV (UTF-8) or as an .xlsx workbook."


class DateCell(str):
    """A cell that the spreadsheet holds as a date or a time, whatever was typed into it."""


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[tuple[str, ...]]  # from the first, with the empty ones


def is_workbook(data: bytes) -> bool:
    if data.startswith(OLD_OFFICE):
        return "Workbook\0".encode("utf-16-le") in data
    is_zip = data.startswith(b"PK\x03\x04")
    return is_zip and (b"xl/workbook" in data or b"opendocument.spreadsheet" in data[:200])


def worksheets(data: bytes) -> Iterator[Worksheet]:
    if data.startswith(OLD_OFFICE):
        return _old_excel(data)
    with ZipFile(io.BytesIO(data)) as archive:
        check_compression(archive)
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            cause = f"it unpacks to more than {limits.megabytes(limits.WORKBOOK_BYTES)}"
            raise InputError("", cause, SAVE_AGAIN)
        is_open = "content.xml" in archive.namelist()
    return _open_document(data) if is_open else _excel(data)


def check_size(rows: int, cells: int) -> None:
    if rows > limits.TABLE_ROWS or cells > limits.TABLE_CELLS:
        cause = f"it has more than {limits.TABLE_ROWS:,} rows or {limits.TABLE_CELLS:,} cells"
        raise InputError("", cause, "Split it, or remove what is not needed.")


def cell_text(value: object, number_format: str = "") -> str:
    """A value with all of its figures, and with the zeros or the `%` that its format shows."""
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return tidy(str(value).replace("_x000D_", ""))
    if number_format.endswith("%"):
        return f"{100 * float(value):.15g}%"
    if value == int(value):
        return str(int(value)).zfill(0 if number_format.strip("0") else len(number_format))
    return f"{float(value):.15g}"


def _excel(data: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook
    from openpyxl.cell.rich_text import CellRichText

    def span(run: Any) -> Span:
        if isinstance(run, str):
            return Span(run)
        return Span(run.text, Look({"superscript": 1, "subscript": -1}.get(run.font.vertAlign, 0)))

    def text(typed: Any, shown: Any) -> str:
        value = typed.value if shown.value is None or shown.data_type == "e" else shown.value
        if isinstance(value, CellRichText):
            value = with_scripts(map(span, value))
        return cell_text(value, shown.number_format or "") if value is not None else ""

    def rows(*twins: Any) -> Iterator[tuple[str, ...]]:
        for sheet in twins:
            sheet.reset_dimensions()  # some programs declare a wrong size
        for typed, shown in zip(*(sheet.rows for sheet in twins), strict=True):
            yield tuple(map(text, typed, shown))

    formulas = load_workbook(io.BytesIO(data), read_only=True)
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, rich_text=True)
    for sheet in formulas.worksheets:
        is_hidden = sheet.sheet_state != "visible"
        yield Worksheet(sheet.title, is_hidden, rows(sheet, values[sheet.title]))


def _old_excel(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    log = io.StringIO()
    container = xlrd.compdoc.CompDoc(data, logfile=log)
    links = [sector for sector in container.SSAT if sector >= 0]
    small = (
        each for each in container.dirlist if 0 < each.tot_size < container.min_size_std_stream
    )
    links += [each.first_SID for each in small if each.etype == 2]
    if container.SSAT and len(links) > len(set(links)):  # xlrd would follow a loop for ever
        raise ValueError("two chains of sectors meet")
    book = xlrd.open_workbook(
        file_contents=data, logfile=log, formatting_info=True, on_demand=True, ragged_rows=True
    )

    def text(sheet: Any, row: int, column: int) -> str:
        cell = sheet.cell(row, column)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:
            return cell_text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return cell_text(bool(cell.value))
        style = book.xf_list[cell.xf_index]
        if runs := sheet.rich_text_runlist_map.get((row, column)):
            runs = [(0, style.font_index), *runs, (len(cell.value), 0)]
            spans = (
                Span(cell.value[start:end], Look((0, 1, -1)[book.font_list[font].escapement]))
                for (start, font), (end, _) in pairwise(runs)
            )
            return cell_text(with_scripts(spans))
        shown = book.format_map.get(style.format_key)
        return cell_text(cell.value, (shown and shown.format_str) or "")

    def rows(sheet: Any) -> Iterator[tuple[str, ...]]:
        for row in range(sheet.nrows):
            yield tuple(text(sheet, row, column) for column in range(sheet.row_len(row)))

    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        yield Worksheet(sheet.name, bool(sheet.visibility), rows(sheet))
        book.unload_sheet(index)


def _open_document(data: bytes) -> Iterator[Worksheet]:
    from odfdo import Document

    with ZipFile(io.BytesIO(data)) as archive:
        package = Package(archive, limits.WORKBOOK_BYTES)
        paragraphs = OpenText(package.part("styles.xml"), package.part("content.xml"))

    def text(cell: Any) -> str:
        if not cell.children:
            return cell_text(cell.value)
        shown = paragraphs.blocks(ElementTree.fromstring(cell.serialize(with_ns=True)))
        shown = shown.removesuffix("\n")
        if cell.type in (None, "string"):
            is_error = cell.formula and cell.get_attribute("calcext:value-type") == "error"
            return cell_text(shown if not is_error or "[" in cell.formula else cell.formula[3:])
        return cell_text(cell.value, "%" if "%" in shown else re.sub(r"\d", "0", shown))

    def rows(table: Any) -> Iterator[tuple[str, ...]]:
        table.rstrip(aggressive=True)  # the file repeats an empty row to the sheet's end
        check_size(0, table.height * table.width)
        for row in table.traverse():
            yield tuple(map(text, row.traverse()))

    book = Document(io.BytesIO(data))
    if book.get_type() != "spreadsheet":
        raise ValueError("another kind of document")
    for index, table in enumerate(book.body.tables):
        yield Worksheet(table.name or "", not book.get_table_displayed(index), rows(table))
