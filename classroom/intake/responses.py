"""A spreadsheet with a row per student and a column per part, such as a form's export."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Sheet, Stray
from dashpot.classroom.intake.labels import LABEL, PREFIX, label_of
from dashpot.classroom.platforms import PLATFORMS
from dashpot.classroom.roster.headings import HEADINGS, column_named
from dashpot.classroom.roster.people import find_column, people_in, plain
from dashpot.classroom.tables import DateCell, Row, Table
from dashpot.classroom.times import MONTHS, iso_time, puts_day_first
from dashpot.notation.source import UnreadableError
from dashpot.notation.units import parse_unit

PART = re.compile(rf"{LABEL}(?![a-z\d])", re.IGNORECASE)
PROBLEM = re.compile(rf"{PREFIX}(\d+)(?:[.:)]|\s|$)", re.IGNORECASE)
UNIT = re.compile(r"[(\[](?:in )?([^\d\s()\[\]][^()\[\]]{0,20})[)\]]$")
# What a form adds by itself or asks of everyone, beside who answered and when.
BOOKKEEPING = re.compile(
    r"(?:total )?(?:score|points)|(?:start|last modified|grade posted) time|quiz feedback"
    r"|(?:points|feedback) - .*|section|group|class|course|version|assignment",
    re.IGNORECASE | re.DOTALL,
)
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


def is_bookkeeping(heading: str) -> bool:
    is_personal = any(find_column([heading], meaning) is not None for meaning in HEADINGS)
    return is_personal or is_of_marking(heading) or bool(BOOKKEEPING.fullmatch(heading))


def numbered(heading: str) -> str:
    """The label or the problem's number that begins a heading which is no part's."""
    part, problem = PART.match(heading), PROBLEM.match(heading)
    return label_of(part) if part else problem[1] if problem else ""


def rows_of(table: Table, name: str, labels: Collection[str], due: date | None) -> Iterator[HandIn]:
    columns = part_columns(table.header, labels)
    units = {column: unit_in(table.header[column]) for column in columns}
    stamp = find_column(table.header, "time")
    version, assignment = (column_named(table.header, word) for word in ("version", "assignment"))
    stamps = [row.cell(stamp) for row in table.rows]
    day_first, is_guess = puts_day_first(stamps, due), puts_day_first(stamps, None) is None
    others = {
        index: heading or f"number {index + 1}"
        for index, heading in enumerate(table.header)
        if index not in columns and not is_bookkeeping(heading)
    }
    if any(platform.numbers_responses(table.header) for platform in PLATFORMS):
        table = Table(("", *table.header[1:]), table.rows)

    for person in people_in(table):
        row, student = person.row, person.student
        when = iso_time(row.cell(stamp), day_first)
        unclear = (
            row.cell(stamp) if not when or (is_guess and not iso_time(row.cell(stamp))) else ""
        )
        answers = [cell_answer(row, at, label, units[at]) for at, label in columns.items()]
        strays = []
        for at, heading in others.items():
            if label := numbered(heading):
                answers.append(Answer(label, row.cell(at)))
            elif row.cell(at):
                strays.append(Stray("column", row.cell(at), heading))
        sheet = Sheet(tuple(answers), student.id, row.cell(assignment), plain(row.cell(version)))
        sheet = replace(sheet, strays=tuple(strays))
        email = student.email or student.aliases.get("username", "")
        digest = sha256(repr(row.cells).encode()).hexdigest()[:16]
        origin = Origin("form", name=student.name, email=email, time=when, unclear_time=unclear)
        fault = ""
        if table.overflows(row):
            fault = "it has more cells than the header, so its answers may have shifted"
            sheet = Sheet((), student.id)
        yield HandIn(f"{name}, row {row.number}", digest, origin, sheet, fault, is_row=True)


def unit_in(heading: str) -> str:
    """The unit that ends a heading, as in "Q2. Natural frequency (rad/s)"."""
    plain_brackets = heading.strip().translate(str.maketrans("（）［］", "()[]"))
    found = UNIT.search(PART.sub("", plain_brackets, count=1))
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
