"""A platform's import file, made by filling in the instructor's own export.

Only the export has the platform's ids for rows and columns, so its cells are copied unchanged.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.platform import Export
from dashpot.classroom.platforms import HOME_MADE, all_exports, export_of
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.roster.headings import column_named, fold
from dashpot.classroom.roster.people import (
    IDENTIFYING,
    Person,
    find_column,
    is_remark,
    names_people,
    people_in,
)
from dashpot.classroom.scoring.results import StudentResult, shown
from dashpot.classroom.tables import Table, read_table
from dashpot.errors import InputError, suggest
from dashpot.record.store import to_csv

EXCUSED = ("ex", "n/a", "exempt")


@dataclass(frozen=True)
class ImportFile:
    export: Export
    heading: str
    data: bytes
    filled: tuple[tuple[Person, StudentResult], ...]
    left_out: tuple[str, ...]  # each with its reason


def fill_export(
    context: DecisionContext, path: Path, column: str | None, scale: bool
) -> ImportFile:
    results = context.current_results().by_id
    table = read_table(path, names_people)
    export = export_of(table) if table else HOME_MADE
    if any(export.no_import):
        raise InputError("", *export.no_import, str(path))
    if table is None or not export.grade_heading:
        *titles, last = (each.title for each in all_exports() if each.grade_heading)
        cure = f"Give {', '.join(titles)}, or {last}."
        raise InputError("", "this is not an export of a known platform", cure, str(path))
    run = context.stored.run
    index = grade_column(table, export, [column] if column else [run.title, run.id], bool(column))
    factor = scaling(export.most_points(table, index), context.results.students[0].out_of, scale)

    filled, left_out, seen = [], [], set()
    for person in people_in(table):
        student_id = identify(person, context.students)
        result = results.get(student_id)
        if person.left_out or (not result and is_remark(person)):
            continue
        if student_id and student_id in seen:
            cause = f"{student_id} has two rows"
            raise InputError(f"row {person.row.number}", cause, "Export it again.", str(path))
        seen.add(student_id)
        if result is None:
            left_out.append(f"{person.student.name or person.row.cell(0)}: not among those graded")
        elif person.row.cell(index).lower() in EXCUSED:
            left_out.append(f"{result.id}: excused on the platform")
        elif not result.final:  # a blank cell could erase a grade, so the row goes
            left_out.append(f"{result.id}: the total is not final")
        else:
            filled.append((person, result))
    left_out += [
        f"{student_id}: not in the export" for student_id in results if student_id not in seen
    ]
    if not seen - {""}:
        cause = "none of the run's students is in this export"
        raise InputError("", cause, "Export this course, with ids or emails.", str(path))
    data = import_bytes(table, export, index, filled, factor)
    return ImportFile(export, table.header[index], data, tuple(filled), tuple(left_out))


def identify(person: Person, students: ClassList) -> str:
    """The id of the run's student in this row, matched by ids or email and never by name."""
    listed = person.student
    found = [students.by("id", listed.id), students.identified(listed.email)]
    found += [students.by(kind, value) for kind, value in listed.aliases.items()]
    found += [
        students.by("id", listed.aliases.get("username", "")),
        students.without_zeros(listed.id),
    ]
    return next(filter(None, found), "")


def grade_column(table: Table, export: Export, titles: Sequence[str], is_named: bool) -> int:
    matches = (re.fullmatch(export.grade_heading, heading) for heading in table.header)
    columns = {index: found[1] for index, found in enumerate(matches) if found}
    if is_named and titles[0] in table.header and (export.is_of_one_assignment or not columns):
        return table.header.index(titles[0])
    wanted = {fold(title) for title in titles}
    chosen = [i for i in columns if wanted & {fold(columns[i]), fold(table.header[i])}]
    if export.is_of_one_assignment:
        chosen = list(columns)
    if len(chosen) == 1:
        return chosen[0]
    if not columns:
        cure = "Make the assignment on the platform first, and export again."
        raise InputError("--column", "the export has no column for grades", cure)
    headings = [table.header[index] for index in chosen or columns]
    cause = f"{len(chosen) or 'no'} column{'s are' if chosen else ' is'} named {titles[0]!r}"
    listing = f"Give --column with one of: {'; '.join(headings)}."
    raise InputError(
        "--column", cause, suggest(titles[0], headings) if is_named and not chosen else listing
    )


def scaling(theirs: float | None, ours: float, scale: bool) -> float:
    if theirs is None and scale:
        raise InputError("--scale", "the export does not give its points", "Leave --scale out.")
    if theirs is None or shown(theirs) == shown(ours):
        return 1
    if not (scale and ours and theirs):
        cause = f"the platform's column is out of {shown(theirs)}, and the run out of {shown(ours)}"
        other_way = ", or add --scale" if ours and theirs else ""
        raise InputError("", cause, f"Change the points on the platform{other_way}.")
    return theirs / ours


def import_bytes(
    table: Table,
    export: Export,
    index: int,
    filled: Sequence[tuple[Person, StudentResult]],
    factor: float,
) -> bytes:
    kept = kept_columns(table, export, index)
    rows = [[table.header[column] for column in kept]]
    rows += [[row.cell(column) for column in kept] for row in export.rows_above_students(table)]
    for person, result in filled:
        score = shown(result.score * factor).replace(".", export.decimal_mark(table, index))
        cells = (*person.row.cells, *[""] * len(table.header))
        rows.append([score if column == index else cells[column] for column in kept])
    return to_csv(rows, export.quotes_every_cell).encode()


def kept_columns(table: Table, export: Export, index: int) -> list[int]:
    if export.is_of_one_assignment:
        return list(range(len(table.header)))
    columns = [column_named(table.header, heading) for heading in export.kept_headings]
    columns = columns or [find_column(table.header, meaning) for meaning in IDENTIFYING]
    return sorted({index, *(column for column in columns if column is not None)})


def feedback_members(context: DecisionContext, made: ImportFile) -> dict[str, bytes]:
    """The files of the platform's feedback zip, by their names in it, if it takes one."""
    export, members = made.export, {}
    for person, result in made.filled if export.feedback_zip else ():
        if (pdf := context.graded / "feedback" / f"{result.id}.pdf").is_file():
            user = person.student.aliases.get(export.platform, result.id)
            members[export.feedback_path(person.student.name, user)] = pdf.read_bytes()
    return members
