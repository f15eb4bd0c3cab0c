"""Reads a table from a CSV file or a workbook. The content decides which, not the file's name."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from dashpot.classroom import limits
from dashpot.classroom.plain_text import plain_text, tidy
from dashpot.decoding import Contents
from dashpot.errors import InputError, blaming

SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # how far down a header may stand
WIDEST = 16_384  # columns, as in Excel
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SAVE_AGAIN = "Save it as CSV (UTF-8) or as an .xlsx workbook."

HeaderTest = Callable[[Sequence[str]], bool]


class DateCell(str):
    """A cell that the spreadsheet holds as a date or a time, whatever was typed into it."""


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[Row, ...]  # those under the header that hold anything
    separator: str = ""  # empty for a workbook

    def overflows(self, row: Row) -> bool:
        """Whether the row has more cells than the header, so that its cells may have shifted."""
        return any(map(str.strip, row.cells[len(self.header) :]))


def read_table(path: Path, is_header: HeaderTest, name: str = "") -> Table | None:
    """The table under the first row that `is_header` accepts, if any. `name` is for warnings."""
    try:
        with path.open("rb") as file, blaming(path):
            return parse_table(file.read(limits.TABLE_BYTES + 1), is_header, name or str(path))
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else f"it cannot be opened ({error.strerror})"
        raise InputError("", cause, "Check the file's name.", str(path)) from None


def parse_table(
    data: bytes, is_header: HeaderTest, name: str, contents: Contents = "names"
) -> Table | None:
    if len(data) > limits.TABLE_BYTES:
        cause = f"it is larger than the limit of {limits.megabytes(limits.TABLE_BYTES)}"
        raise InputError("", cause, "Remove the columns or sheets that are not needed.")
    if data.startswith(OLD_OFFICE):
        raise InputError("", "it is an old or password-protected Excel file", SAVE_AGAIN)
    if data.startswith(b"PK\x03\x04"):
        return workbook_table(data, is_header)
    try:
        text = plain_text(data, name, contents)
    except UnicodeError:
        raise InputError("", "it is neither text nor a workbook", SAVE_AGAIN) from None
    return text_table(text, is_header)


def text_table(text: str, is_header: HeaderTest) -> Table | None:
    """A table from delimited text, split at the separator that gives the widest header."""
    last = len(text.rstrip(f"{SEPARATORS} \n"))  # Excel saves every row that was ever formatted
    text = text[:last] + text[last:].partition("\n")[0]
    check_size(0, max(map(text.count, f"{SEPARATORS}\n")))
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    widths = {}
    for separator in declared[1] if declared else SEPARATORS:
        if header := find_header(split_rows(text, separator, strict=False), is_header):
            widths[separator] = sum(map(bool, header.cells))
    if not widths:
        return None
    separator = max(widths, key=widths.__getitem__)
    return under_header(split_rows(text, separator, strict=True), is_header, separator)


def split_rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    # The added line comes back as a row of its own unless an open quote has swallowed it.
    lines = io.StringIO(f"{text}\n\x01")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == ["\x01"]:
                return
            if any(map(str.strip, cells)):
                yield Row(number, tuple(cells))
    except csv.Error:
        number += 1
    if strict:
        cause = "a quotation mark is opened and never closed, or a cell is far too long"
        raise InputError(f"row {number}", cause, "Mend that row.")


def find_header(rows: Iterator[Row], is_header: HeaderTest) -> Row | None:
    top = islice(rows, TITLE_ROWS)
    return next((row for row in top if len(row.cells) <= WIDEST and is_header(row.cells)), None)


def under_header(rows: Iterator[Row], is_header: HeaderTest, separator: str = "") -> Table | None:
    header = find_header(rows, is_header)
    if header is None:
        return None
    body: list[Row] = []
    cells = 0
    for row in rows:
        cells += len(row.cells)
        check_size(len(body) + 1, cells)
        if row.cells != header.cells:
            body.append(row)
    return Table(tuple(cell.strip() for cell in header.cells), tuple(body), separator)


def check_size(rows: int, cells: int) -> None:
    if rows > limits.TABLE_ROWS or cells > limits.TABLE_CELLS:
        cause = f"it has more than {limits.TABLE_ROWS:,} rows or {limits.TABLE_CELLS:,} cells"
        raise InputError("", cause, "Split it, or remove what is not needed.")


def workbook_table(data: bytes, is_header: HeaderTest) -> Table | None:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
                cause = f"it unpacks to more than {limits.megabytes(limits.WORKBOOK_BYTES)}"
                raise InputError("", cause, SAVE_AGAIN)
        with warnings.catch_warnings(action="ignore"):
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in sorted(formulas.worksheets, key=lambda s: s.sheet_state != "visible"):
                if table := under_header(sheet_rows(sheet, values[sheet.title]), is_header):
                    return table
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged file sets off
        raise InputError("", "it is not a workbook that can be opened", SAVE_AGAIN) from None
    return None


def sheet_rows(formulas: Any, values: Any) -> Iterator[Row]:
    for sheet in (formulas, values):
        sheet.reset_dimensions()  # some programs declare a wrong size
    seen = 0
    for number, rows in enumerate(zip(formulas.rows, values.rows, strict=True), 1):
        seen += len(rows[0]) or 1  # a gap costs nothing in the file, but has to be walked
        check_size(0, seen)
        if not rows[0]:
            continue
        cells = tuple(cell_text(typed, shown) for typed, shown in zip(*rows, strict=True))
        if any(map(str.strip, cells)):
            yield Row(number, cells)


def cell_text(typed: Any, shown: Any) -> str:
    """What the cell shows; or its formula, when `-k*x` was taken for one and gave no value."""
    value = typed.value if shown.value is None or shown.data_type == "e" else shown.value
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy(str(value).replace("_x000D_", ""))
    if shown.number_format.endswith("%"):
        return f"{100 * value:.15g}%"
    if value == int(value):
        padded = re.fullmatch("0+", shown.number_format)
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return f"{value:.15g}"


def parse_number(text: str) -> float | None:
    """A mark, with a decimal point or comma. Marks are too small to group thousands."""
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace(",", ".")
    return (
        float(plain) if re.fullmatch(r"\+?(\d{1,9}\.?\d*|\.\d+)([eE][-+]?\d\d?)?", plain) else None
    )
