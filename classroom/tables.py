"""Reads the tables in a CSV file or a workbook. The content decides which, not the file's name."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from dashpot.classroom import limits
from dashpot.classroom.formats.workbooks import (
    OLD_OFFICE,
    SAVE_AGAIN,
    DateCell,
    Worksheet,
    check_size,
    worksheets,
)
from dashpot.classroom.plain_text import plain_text
from dashpot.decoding import Contents, warn_of
from dashpot.errors import InputError, blaming

__all__ = ["DateCell", "Row", "Table", "parse_number", "parse_tables", "read_table", "read_tables"]

SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # how far down a header may stand
WIDEST = 16_384  # columns, as in Excel
NO_HEADINGS = "it lacks the row of headings, such as id, that a table needs"

HeaderTest = Callable[[Sequence[str]], bool]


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
    worksheet: str = ""  # its name, if the workbook has other tables

    def place(self, row: Row) -> str:
        return f"row {row.number}" + f" of the worksheet {self.worksheet!r}" * bool(self.worksheet)

    def overflows(self, row: Row) -> bool:
        """Whether the row has more cells than the header, so that its cells may have shifted."""
        return any(map(str.strip, row.cells[len(self.header) :]))


@dataclass(frozen=True)
class Tables:
    found: tuple[Table, ...]
    unread: tuple[tuple[str, str], ...] = ()  # each other worksheet that holds anything, and why


def read_tables(path: Path, is_header: HeaderTest, name: str = "") -> tuple[Table, ...]:
    """Each worksheet's table, under its first row that `is_header` accepts. Warns of the rest."""
    try:
        with path.open("rb") as file, blaming(path):
            tables = parse_tables(file.read(limits.TABLE_BYTES + 1), is_header, name or str(path))
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else f"it cannot be opened ({error.strerror})"
        raise InputError("", cause, "Check the file's name.", str(path)) from None
    for worksheet, reason in tables.unread if tables.found else ():
        warn_of(f"The worksheet {worksheet!r} of {path.name} was not read: {reason}.")
    return tables.found


def read_table(path: Path, is_header: HeaderTest) -> Table | None:
    """The table of a file that should have only one, such as a platform's export."""
    tables = read_tables(path, is_header)
    for other in tables[1:]:
        warn_of(
            f"The worksheet {other.worksheet!r} of {path.name} was not read: only the first is."
        )
    return tables[0] if tables else None


def parse_tables(
    data: bytes, is_header: HeaderTest, name: str, contents: Contents = "names"
) -> Tables:
    if len(data) > limits.TABLE_BYTES:
        cause = f"it is larger than the limit of {limits.megabytes(limits.TABLE_BYTES)}"
        raise InputError("", cause, "Remove the columns or sheets that are not needed.")
    if data.startswith((OLD_OFFICE, b"PK\x03\x04")):
        return workbook_tables(data, is_header)
    try:
        text = plain_text(data, name, contents)
    except UnicodeError:
        raise InputError("", "it is neither text nor a workbook", SAVE_AGAIN) from None
    table = text_table(text, is_header)
    return Tables((table,) if table else ())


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


def workbook_tables(data: bytes, is_header: HeaderTest) -> Tables:
    filled = walked = 0

    def rows_of(sheet: Worksheet) -> Iterator[Row]:
        nonlocal filled, walked
        for number, cells in enumerate(sheet.rows, 1):
            walked += len(cells) or 1  # a gap costs nothing in the file, but has to be walked
            check_size(filled - TITLE_ROWS, walked)
            if any(map(str.strip, cells)):
                filled += 1
                yield Row(number, cells)

    sheets: list[tuple[Worksheet, Table | None]] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in worksheets(data):
                rows = rows_of(sheet)
                if first := next(rows, None):
                    sheets.append((sheet, under_header(chain([first], rows), is_header)))
    except InputError:
        raise
    except Exception:  # the libraries let through whatever a damaged file sets off
        cause = "it is not a workbook that can be opened, or it is protected by a password"
        raise InputError("", cause, SAVE_AGAIN) from None

    all_hidden = all(sheet.is_hidden for sheet, table in sheets if table)
    found, unread = [], []
    for sheet, table in sheets:
        if table and (all_hidden or not sheet.is_hidden):
            found.append(replace(table, worksheet=sheet.name))
        else:
            unread.append((sheet.name, "it is hidden" if sheet.is_hidden else NO_HEADINGS))
    if len(found) == 1:
        found = [replace(found[0], worksheet="")]
    return Tables(tuple(found), tuple(unread))


def parse_number(text: str) -> float | None:
    """A mark, with a decimal point or comma. Marks are too small to group thousands."""
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace(",", ".")
    return (
        float(plain) if re.fullmatch(r"\+?(\d{1,9}\.?\d*|\.\d+)([eE][-+]?\d\d?)?", plain) else None
    )
