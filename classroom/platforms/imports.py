"""A platform's import file, made by filling in the instructor's own export.

Only the export has the platform's ids for rows and columns, so its cells are copied unchanged.
"""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.roster.headings import column_named, find_column, fold
from dashpot.classroom.roster.people import (
    Person,
    is_points_row,
    is_remark,
    names_people,
    people_in,
    platform_of,
)
from dashpot.classroom.scoring.results import StudentResult, shown
from dashpot.classroom.tables import Table, parse_number, read_table
from dashpot.errors import InputError, suggest

# The headings of columns that take grades. The first group is the assignment's title.
GRADE_HEADINGS = {
    "canvas": r"(.*) \(\d+\)",
    "blackboard": r"(.*?) ?\[[^\]]*?(?P<most>\d[\d.,]*)?[^\]\d]*\] ?\|\d+",
    "brightspace": r"(.*) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.,]+).*>| <.*>)?",
    "moodle": r"[^:]+: (.*) \([^)]*\)",
    "moodle worksheet": r"(Grade|Bewertung|Note|Calificación|Cijfer|Valutazione|Nota)",
}
# Those that an import file keeps beside the grade. Moodle's worksheet goes back whole.
KEPT_HEADINGS = {
    "canvas": (
        "Student",
        "LastName",
        "FirstName",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Integration ID",
        "Root Account",
        "Section",
    ),
    "blackboard": ("Last Name", "First Name", "Username", "Student ID"),
    "brightspace": ("OrgDefinedId", "Username", "End-of-Line Indicator"),
}
EXCUSED = ("ex", "n/a", "exempt")
EXPORTS = (
    "Give Canvas's gradebook export, Moodle's grading worksheet or gradebook export, "
    "Blackboard's Grade Center download, or Brightspace's grades export."
)


@dataclass(frozen=True)
class ImportFile:
    platform: str
    heading: str
    data: bytes
    filled: tuple[tuple[Person, StudentResult], ...]
    left_out: tuple[str, ...]  # each with its reason


def fill_export(
    context: DecisionContext, export: Path, column: str | None, scale: bool
) -> ImportFile:
    results = {student.id: student for student in context.current_results().students}
    table = read_table(export, names_people)
    platform = platform_of(table) if table else ""
    if platform == "gradescope":
        cure = "Use `dashpot gradescope` to grade there, or give your gradebook's export."
        raise InputError("", "Gradescope has no import of grades", cure, str(export))
    if table is None or not platform:
        raise InputError("", "this is not an export of a known platform", EXPORTS, str(export))
    run = context.stored.run
    index = grade_column(table, platform, [column] if column else [run.title, run.id], bool(column))
    factor = scaling(most_points(table, platform, index), context.results.students[0].out_of, scale)

    filled, left_out, seen = [], [], set()
    for person in people_in(table):
        student_id = identify(person, context.students)
        result = results.get(student_id)
        if person.left_out or (not result and is_remark(person)):
            continue
        if student_id and student_id in seen:
            cause = f"{student_id} has two rows"
            raise InputError(f"row {person.row.number}", cause, "Export it again.", str(export))
        seen.add(student_id)
        if result is None:
            left_out.append(f"{person.student.name or person.row.cell(0)}: not among those graded")
        elif person.row.cell(index).lower() in EXCUSED:
            left_out.append(f"{result.id}: excused on the platform")
        elif not result.final:  # a blank cell would erase a grade in Canvas, so the row goes
            left_out.append(f"{result.id}: the total is not final")
        else:
            filled.append((person, result))
    left_out += [
        f"{student_id}: not in the export" for student_id in results if student_id not in seen
    ]
    if not seen - {""}:
        cause = "none of the run's students is in this export"
        raise InputError("", cause, "Export this course, with ids or emails.", str(export))
    data = import_bytes(table, platform, index, filled, factor)
    return ImportFile(platform, table.header[index], data, tuple(filled), tuple(left_out))


def identify(person: Person, students: ClassList) -> str:
    """Never by name."""
    listed = person.student
    found = [students.by("id", listed.id), students.identified(listed.email)]
    found += [students.by(kind, value) for kind, value in listed.aliases.items()]
    found += [
        students.by("id", listed.aliases.get("username", "")),
        students.without_zeros(listed.id),
    ]
    return next(filter(None, found), "")


def grade_column(table: Table, platform: str, titles: Sequence[str], is_named: bool) -> int:
    matches = (re.fullmatch(GRADE_HEADINGS[platform], heading) for heading in table.header)
    columns = {index: found[1] for index, found in enumerate(matches) if found}
    if is_named and titles[0] in table.header and (platform == "moodle worksheet" or not columns):
        return table.header.index(titles[0])
    wanted = {fold(title) for title in titles}
    chosen = [i for i in columns if wanted & {fold(columns[i]), fold(table.header[i])}]
    if platform == "moodle worksheet":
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


def most_points(table: Table, platform: str, index: int) -> float | None:
    if platform == "canvas":
        return next(
            (parse_number(row.cell(index)) for row in table.rows if is_points_row(row)), None
        )
    if platform == "moodle worksheet":
        return parse_number(table.rows[0].cell(index + 1))
    found = re.fullmatch(GRADE_HEADINGS[platform], table.header[index])
    return parse_number(found.groupdict().get("most") or "") if found else None


def scaling(theirs: float | None, ours: float, scale: bool) -> float:
    if theirs is None and scale:
        raise InputError("--scale", "the export does not give its points", "Leave --scale out.")
    if theirs is None or shown(theirs) == shown(ours):
        return 1
    if not scale or not ours:
        cause = f"the platform's column is out of {shown(theirs)}, and the run out of {shown(ours)}"
        raise InputError("", cause, "Change the points on the platform, or add --scale.")
    return theirs / ours


def import_bytes(
    table: Table,
    platform: str,
    index: int,
    filled: Sequence[tuple[Person, StudentResult]],
    factor: float,
) -> bytes:
    kept = kept_columns(table, platform, index)
    # Moodle reads numbers in its user's language, which the maximum grade shows.
    has_comma = platform == "moodle worksheet" and "," in table.rows[0].cell(index + 1)
    rows = [[table.header[column] for column in kept]]
    rows += [[row.cell(column) for column in kept] for row in table.rows if is_points_row(row)]
    for person, result in filled:
        score = shown(result.score * factor).replace(".", "," if has_comma else ".")
        cells = (*person.row.cells, *[""] * len(table.header))
        rows.append([score if column == index else cells[column] for column in kept])
    text = io.StringIO()
    if platform == "blackboard":
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    else:
        csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8")


def kept_columns(table: Table, platform: str, index: int) -> list[int]:
    if platform == "moodle worksheet":
        return list(range(len(table.header)))
    if platform == "moodle":
        columns = [find_column(table.header, meaning) for meaning in ("id", "username", "email")]
    else:
        columns = [column_named(table.header, heading) for heading in KEPT_HEADINGS[platform]]
    return sorted({index, *(column for column in columns if column is not None)})


def moodle_feedback(context: DecisionContext, made: ImportFile) -> dict[str, Path]:
    """The files of Moodle's feedback zip, by their names in it."""
    members = {}
    for person, result in made.filled:
        feedback = context.graded / "feedback" / f"{result.id}.pdf"
        name = " ".join(re.sub(r"[\W_]+", " ", person.student.name).split()) or "Participant"
        if made.platform == "moodle worksheet" and feedback.is_file():
            folder = f"{name}_{person.student.aliases['moodle']}_assignsubmission_file_"
            members[f"{folder}/feedback.pdf"] = feedback
    return members
