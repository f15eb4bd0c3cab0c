"""A spreadsheet with a row per student and a column per part, such as a form's export."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from hashlib import sha256

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Sheet
from dashpot.classroom.intake.typed import LABEL, PREFIX, label_of
from dashpot.classroom.platforms import PLATFORMS
from dashpot.classroom.roster.headings import column_named
from dashpot.classroom.roster.people import find_column, people_in, plain
from dashpot.classroom.tables import DateCell, Row, Table
from dashpot.classroom.times import MONTHS, iso_time, puts_day_first
from dashpot.notation.source import UnreadableError
from dashpot.notation.units import parse_unit

PART = re.compile(rf"{LABEL}(?![a-z\d])", re.IGNORECASE)
PROBLEM = re.compile(rf"{PREFIX}(\d+)(?:[.:)]|\s|$)", re.IGNORECASE)
UNIT = re.compile(r"[(\[](?:in )?([^\d\s()\[\]][^()\[\]]{0,20})[)\]]$")
MONTH = f"(?:{'|'.join(MONTHS)})"
DAMAGED = re.compile(
    r"#(NAME\?|ERROR!|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|SPILL!)|Err:\d+"
    rf"|\d\d?[-. ]+{MONTH}([- ]\d+)?|{MONTH}[- ]\d+|\d\d?[/.]\d\d?[/.]20\d\d|20\d\d-\d\d-\d\d.*",
    re.IGNORECASE,
)


def part_columns(header: Sequence[str], labels: Collection[str]) -> dict[int, str]:
    """The label of each column headed by a part's label, or by a one-part problem's number."""
    columns = {}
    for index, heading in enumerate(map(str.strip, header)):
        part, problem = PART.match(heading), PROBLEM.match(heading)
        if is_of_marking(heading):
            continue
        if part and label_of(part) in labels:
            columns[index] = label_of(part)
        elif problem and f"{problem[1]}a" in labels and f"{problem[1]}b" not in labels:
            columns[index] = f"{problem[1]}a"
    return columns


def is_of_marking(heading: str) -> bool:
    return any(heading.endswith(platform.marking_suffixes) for platform in PLATFORMS)


def rows_of(table: Table, name: str, labels: Collection[str], due: date | None) -> Iterator[HandIn]:
    columns = part_columns(table.header, labels)
    units = {column: unit_in(table.header[column]) for column in columns}
    stamp = find_column(table.header, "time")
    version, assignment = (column_named(table.header, word) for word in ("version", "assignment"))
    day_first = puts_day_first((row.cell(stamp) for row in table.rows), due)
    strays = [
        heading
        for index, heading in enumerate(table.header)
        if index not in columns
        and (PART.match(heading) or PROBLEM.match(heading))
        and not is_of_marking(heading)
    ]
    if any(platform.numbers_responses(table.header) for platform in PLATFORMS):
        table = Table(("", *table.header[1:]), table.rows)

    for person in people_in(table):
        row, student = person.row, person.student
        when = iso_time(row.cell(stamp), day_first)
        remarks = [
            f"the column {heading[:30]!r} is no part's, and was not graded" for heading in strays
        ]
        if row.cell(stamp) and not when:
            remarks.append(f"the time {row.cell(stamp)!r} is unclear: write it as 2027-02-12 16:42")
        answers = tuple(cell_answer(row, at, label, units[at]) for at, label in columns.items())
        sheet = Sheet(
            answers, student.id, row.cell(assignment), plain(row.cell(version)), tuple(remarks)
        )
        email = student.email or student.aliases.get("username", "")
        digest = sha256(repr(row.cells).encode()).hexdigest()[:16]
        origin = Origin("form", name=student.name, email=email, time=when)
        fault = ""
        if table.overflows(row):
            fault = "it has more cells than the header, so its answers may have shifted"
            sheet = Sheet((), student.id)
        yield HandIn(f"{name}, row {row.number}", digest, origin, sheet, fault, is_row=True)


def unit_in(heading: str) -> str:
    """The unit that ends a heading, as in "Q2. Natural frequency (rad/s)"."""
    found = UNIT.search(PART.sub("", heading.strip(), count=1))
    try:
        return found[1] if found and parse_unit(found[1]) else ""
    except UnreadableError:
        return ""


def cell_answer(row: Row, column: int, label: str, unit: str) -> Answer:
    text = row.cell(column)
    if text and (isinstance(row.cells[column], DateCell) or DAMAGED.fullmatch(text)):
        return Answer(
            label, text, doubt="The spreadsheet turned this answer into a date or an error."
        )
    return Answer(label, text.removeprefix("'").removeprefix("=").strip(), unit=unit)
