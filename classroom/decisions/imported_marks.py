"""Marks given elsewhere, from a spreadsheet: a column per part, or a row per student and part."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.intake.labels import label_of
from dashpot.classroom.intake.responses import PART, part_columns
from dashpot.classroom.roster.headings import column_named, has_column
from dashpot.classroom.roster.people import Person, identifies_students, is_total, people_in
from dashpot.classroom.scoring.marks import Marks, judgement
from dashpot.classroom.scoring.results import shown
from dashpot.classroom.tables import Table, parse_number, read_tables
from dashpot.errors import InputError
from dashpot.record.decisions import Decision

LAYOUTS = "Use the headings id,1a,2a with a column per part, or id,part,score with a row per mark."
NO_MARK = ("", "-", "pending")


def read_marks(context: DecisionContext, path: Path) -> list[Decision]:
    """The file's marks as decisions. One faulty row refuses the whole file."""
    labels = [part.label for part in context.results.students[0].parts]
    tables = read_tables(path, lambda header: is_header(header, labels))
    if not tables:
        raise InputError("", "no row of headings names students and parts", LAYOUTS, str(path))
    made: dict[tuple[str, ...], Decision] = {}
    given: dict[tuple[str, str], float] = {}
    for table, person in ((each, person) for each in tables for person in people_in(each)):
        try:
            for decision in row_decisions(context, table, person, labels, given):
                if made.setdefault(decision.subject, decision) != decision:
                    cause = f"{decision.student} has two different marks for one part"
                    raise InputError("", cause, "Keep one of them.")
        except InputError as error:
            raise InputError(table.place(person.row), error.cause, error.cure, str(path)) from None
    if not made:
        raise InputError("", "it holds no marks that differ from the scores", LAYOUTS, str(path))
    return list(made.values())


def is_header(header: Sequence[str], labels: Sequence[str]) -> bool:
    has_parts = bool(part_columns(header, labels)) or has_column(header, "part", "label")
    return has_parts and (identifies_students(header) or has_column(header, "student"))


def row_decisions(
    context: DecisionContext,
    table: Table,
    person: Person,
    labels: Sequence[str],
    given: dict[tuple[str, str], float],
) -> Iterator[Decision]:
    row, header = person.row, table.header
    if table.overflows(row):
        cure = "Put quotation marks around a number with a decimal comma."
        raise InputError("", "it has more cells than the header", cure)
    part_column = column_named(header, "part", "label")
    if part_column is None:
        cells = [
            (label, row.cell(column)) for column, label in part_columns(header, labels).items()
        ]
        strays = [
            cell for cell in header if (found := PART.match(cell)) and label_of(found) not in labels
        ]
        cells += [(heading, row.cell(header.index(heading))) for heading in strays]
    else:
        scores = column_named(header, "score", "mark", "marks", "points", "grade")
        cells = [(row.cell(part_column), row.cell(scores))]
    remark = row.cell(column_named(header, "comment", "comments", "feedback"))
    cells = [(label, text) for label, text in cells if text.lower() not in NO_MARK]
    if not (cells or remark) or person.left_out or is_total(person):
        return

    student = student_of(context, person)
    points = context.points_of(student)
    for label, text in cells:
        part = context.part_result(student, label)
        part = replace(part, points=points.get(part.label, part.points))
        score = parse_number(re.sub(rf"\s*/\s*{shown(part.points)}$", "", text))
        if score is None or score > part.points + 0.005:
            cure = f"Give a number from 0 to {shown(part.points)}, or leave the cell empty."
            raise InputError("", f"{text!r} is not a mark for part {part.label}", cure)
        if given.setdefault((student, part.label), score) != score:
            cause = f"{student} has two different marks for one part"
            raise InputError("", cause, "Keep one of them.")
        # An edited gradebook repeats the computed scores, which must stay free to change.
        is_open = part.needs_a_look or part.looks_empty
        if is_open or part.score is None or abs(score - part.score) > 0.005:
            credit = min(1, score / part.points) if part.points else 0
            yield judgement("mark", credit, student, part)
            if not (remark and part_column is not None):
                yield from Marks(student, context.decisions, ()).with_mark(part)
    if remark and part_column is not None and row.cell(part_column):
        part = context.part_result(student, row.cell(part_column))
        yield judgement("comment", remark, student, part)
    elif remark:
        yield Decision("comment", remark, student)


def student_of(context: DecisionContext, person: Person) -> str:
    listed = person.student
    given = listed.id or listed.email or listed.aliases.get("username") or listed.name
    found = context.students.identified(given) or context.students.without_zeros(given)
    return found or context.students.require(given).id
