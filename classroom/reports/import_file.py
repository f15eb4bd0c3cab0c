"""A platform's import file, made by filling in the instructor's own export.

Only the export has the platform's ids for rows and columns, so its cells are copied unchanged.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.intake.origins import origin_of, submissions_in
from dashpot.classroom.platform import Export
from dashpot.classroom.platforms import HOME_MADE, all_exports, export_of
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.roster.headings import fold
from dashpot.classroom.roster.people import (
    IDENTIFYING,
    Person,
    find_column,
    is_remark,
    names_people,
)
from dashpot.classroom.scoring.results import StudentResult, shown
from dashpot.classroom.tables import Table, parse_number, read_table
from dashpot.errors import InputError, blaming, suggest
from dashpot.record.store import to_csv

EXCUSED = ("ex", "n/a", "exempt")
GROUPED = re.compile(r"([1-9]\d{0,2}(?:[.,'\u2019\s]\d{3})+)([.,]\d\d?)?")  # 1,000.00 or 1.000,00
GRADE_AGAIN = "grade a new download together with this export, or use `dashpot override`"
NO_GROUP_FEEDBACK = "No feedback zip is made, because each file would go to a whole group."


@dataclass(frozen=True)
class ImportFile:
    export: Export
    heading: str
    data: bytes
    filled: tuple[tuple[Person, StudentResult], ...]
    left_out: tuple[str, ...]  # each with its reason
    advice: tuple[str, ...]
    takes_feedback: bool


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
    out_of = context.results.students[0].out_of
    with blaming(path):
        most, kept = most_points(table, export, index), kept_columns(table, export, index)
    factor = scaling(most, out_of, scale)
    files = (file for result in results.values() for file in result.files)
    is_source = any(origin_of(file).platform == export.platform for file in files)

    filled, left_out, seen = [], [], set()
    for person, listed in submissions_in(table, None):
        student_id = identify(person, context.students)
        result = results.get(student_id)
        if person.left_out or (not result and is_remark(person)):
            continue
        if student_id and student_id in seen:
            cause = f"{student_id} has two rows"
            raise InputError(f"row {person.row.number}", cause, "Export it again.", str(path))
        seen.add(student_id)
        has_work = is_source and export.has_submission(table, person.row, index)
        if result is None:
            left_out.append(f"{person.student.name or person.row.cell(0)}: not among those graded")
        elif person.row.cell(index).lower() in EXCUSED:
            left_out.append(f"{result.id}: excused on the platform")
        elif not result.final:  # a blank cell could erase a grade, so the row goes
            left_out.append(f"{result.id}: the total is not final")
        elif has_work and (reason := out_of_date(result, listed, export)):
            left_out.append(f"{result.id}: {reason}; {GRADE_AGAIN}")
        elif reason := export.why_skipped(
            table, person.row, index, round(result.score * factor, 2)
        ):
            left_out.append(f"{result.id}: {reason}")
        else:
            filled.append((person, result))
    left_out += [
        f"{student_id}: not in the export" for student_id in results if student_id not in seen
    ]
    if not seen - {""}:
        cause = "none of the run's students is in this export"
        raise InputError("", cause, "Export this course, with ids or emails.", str(path))
    data = import_bytes(table, export, index, kept, filled, factor)
    advice = list(export.advice)
    if most is None:
        advice.append(
            f"The export gives no points: check that the column is out of {shown(out_of)}."
        )
    elif factor != 1:
        advice.append(f"The scores were scaled from {shown(out_of)} points to {shown(most)}.")
    has_groups = any(export.group(table, row) for row in table.rows)
    if has_groups and export.feedback_zip:
        advice.append(NO_GROUP_FEEDBACK)
    takes_feedback = bool(export.feedback_zip) and not has_groups
    heading = table.header[index]
    return ImportFile(
        export, heading, data, tuple(filled), tuple(left_out), tuple(advice), takes_feedback
    )


def out_of_date(result: StudentResult, listed: Origin, export: Export) -> str:
    """Why the result is not that of the submission which the export lists, or ""."""
    if result.overridden:
        return ""
    if not result.files and not any(part.decided for part in result.parts):
        return "the platform has a submission that was not graded"
    if not any(origin_of(file).platform == export.platform for file in result.files):
        return ""  # work that came another way, or was marked by hand, stands
    if not result.submitted:
        return listed.doubt  # which the grading cannot have known
    is_changed = listed.time and listed.time != result.submitted
    return "the submission changed after it was graded" if is_changed else ""


def most_points(table: Table, export: Export, column: int) -> float | None:
    """The points possible in a column of grades, or None if the export does not give them."""
    text = export.points_text(table, column)
    if export.groups_thousands and (grouped := GROUPED.fullmatch(text)):
        text = re.sub(r"\D", "", grouped[1]) + (grouped[2] or "")
    if text and parse_number(text) is None:
        cause = f"its grades are out of {text[:40]!r}, which is not a number of points"
        cure = "Grade the assignment in points on the platform, and export again."
        raise InputError(f"column {table.header[column]!r}", cause, cure)
    return parse_number(text)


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
    kept: Sequence[int],
    filled: Sequence[tuple[Person, StudentResult]],
    factor: float,
) -> bytes:
    rows = [[table.header[column] for column in kept]]
    rows += [[row.cell(column) for column in kept] for row in export.rows_above_students(table)]
    for person, result in filled:
        score = shown(result.score * factor).replace(".", export.decimal_mark(table, index))
        cells = (*person.row.cells, *[""] * len(table.header))
        rows.append([score if column == index else cells[column] for column in kept])
    return to_csv(rows, export.quotes_every_cell).encode()


def kept_columns(table: Table, export: Export, index: int) -> list[int]:
    identifying = [find_column(table.header, meaning) for meaning in IDENTIFYING]
    columns: Sequence[int | None] = export.kept_columns(table, index) or identifying
    return sorted({index, *(column for column in columns if column is not None)})


def feedback_members(context: DecisionContext, made: ImportFile) -> dict[str, bytes]:
    """The files of the platform's feedback zip, by their names in it, if it takes one."""
    export, members = made.export, {}
    for person, result in made.filled if made.takes_feedback else ():
        if (pdf := context.graded / "feedback" / f"{result.id}.pdf").is_file():
            user = person.student.aliases.get(export.platform, result.id)
            members[export.feedback_path(person.student.name, user)] = pdf.read_bytes()
    return members
