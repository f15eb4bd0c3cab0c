"""Every worksheet of a workbook is read or named. LibreOffice saved the `sections` files."""

import io
import struct
import zipfile

import pytest
from openpyxl import Workbook

from dashpot.classroom.roster.reading import read_roster
from dashpot.classroom.tables import parse_tables
from dashpot.errors import InputError
from tests.classroom.course import (
    DATA,
    ONE,
    THREE,
    TWO,
    grade,
    hand_in,
    make_run,
    right,
    statuses,
    unmatched,
    zip_of,
)
from tests.commands import attempt, dashpot, refusal

ENDINGS = ["xlsx", "xls", "ods"]


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_roster_has_the_students_of_every_section(ending):
    with pytest.warns(UserWarning) as warned:
        roster = read_roster(DATA / f"saved/sections.{ending}")

    assert [(student.id, student.name) for student in roster.students] == [
        (ONE, "Sample One"),
        (TWO, "Sample Two"),
        (THREE, "Sample Three"),
    ]
    assert "'Section A' (1), 'Section B' (2)" in roster.warnings[0]
    notes, hidden = (str(warning.message) for warning in warned)
    assert "'Notes'" in notes and "'Last year'" in hidden and "hidden" in hidden


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_responses_of_every_section_are_graded(run, ending):
    students = grade(run, DATA / f"saved/sections.{ending}")

    assert students[ONE].score == 20
    # An .xls file keeps only the error that `-k*x/m` gave as a formula.
    assert statuses(students[TWO]) == ["review" if ending == "xls" else "correct", "correct"]
    assert students[THREE].parts[0].answer == "50%" and statuses(students[THREE])[1] == "review"
    assert set(unmatched(run)) == {
        f"sections.{ending}, worksheet {name}" for name in ("Notes", "Last year")
    }


def test_a_worksheet_that_was_not_read_holds_those_who_may_be_on_it_until_it_is(run, tmp_path):
    first, row = [["id", "1a"], [ONE, "-k*x/m"]], [TWO, "-k*x/m"]
    path = workbook(tmp_path / "all.xlsx", A=first, B=[row])

    assert not grade(run, path)[TWO].final

    assert grade(run, workbook(path, A=first, B=[["id", "1a"], row]))[TWO].score == 8
    assert unmatched(run) == {}


def test_different_answers_on_two_worksheets_await_review(run, tmp_path):
    sheets = {name: [["id", "2a"], [ONE, f"{n} rad/s"]] for name, n in (("A", 10), ("B", 11))}

    assert statuses(grade(run, workbook(tmp_path / "all.xlsx", **sheets))[ONE])[1] == "review"


def test_a_student_on_two_worksheets_is_one_student_and_is_named(tmp_path):
    everyone = [["id", "name"], [ONE, "One, Sample"], [TWO, "Sample Two"]]
    section = [["email", "name", "id"], ["one@example.edu", "Sample One", ONE]]

    roster = read_roster(workbook(tmp_path / "r.xlsx", All=everyone, A=section))

    assert [(s.id, s.email) for s in roster.students] == [(ONE, "one@example.edu"), (TWO, "")]
    assert ONE in roster.warnings[1]


def test_one_id_for_two_people_is_refused_with_both_worksheets(tmp_path):
    sheets = {name: [["id", "name"], [ONE, f"Sample {name}"]] for name in "AB"}

    with pytest.raises(InputError, match=r"row 2 of the worksheet 'B'.*row 2 of the worksheet 'A'"):
        read_roster(workbook(tmp_path / "r.xlsx", **sheets))


def test_the_marks_of_every_section_are_taken(tmp_path):
    run = make_run(tmp_path, manual=True)
    hand_in(run, {ONE: right(0), TWO: right(1)})
    sheets = {"A": [["id", "2b"], [ONE, 4]], "B": [["part", "score", "id"], ["2b", 3, TWO]]}

    ended = attempt("marks", run, workbook(tmp_path / "m.xlsx", **sheets, Rubric=[["Be kind"]]))

    students = grade(run)
    assert (students[ONE].score, students[TWO].score) == (24, 23)
    assert "'Rubric'" in ended.out + ended.err
    sheets["B"].append(["2b", 1, ONE])
    assert "row 3 of the worksheet 'B'" in refusal(
        "marks", run, workbook(tmp_path / "m.xlsx", **sheets)
    )


def test_our_own_gradebook_serves_as_a_roster_and_as_marks_but_not_as_answers(run, tmp_path):
    from openpyxl import load_workbook

    hand_in(run, {ONE: right(0)})
    book = load_workbook(run / "graded/gradebook.xlsx")
    header = [cell.value for cell in book.active[1]]
    book.active.cell(2, header.index("1a") + 1, 5)
    book.save(edited := tmp_path / "edited.xlsx")

    assert [student.id for student in read_roster(edited).students] == [ONE, TWO, THREE]
    dashpot("marks", run, edited)
    assert grade(run, edited)[ONE].score == 17
    assert "gradebook" in unmatched(run)["edited.xlsx"]


def changed_ods(old, new):
    with zipfile.ZipFile(DATA / "saved/sections.ods") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert old in files["content.xml"]
    files["content.xml"] = files["content.xml"].replace(old, new)
    return zip_of(io.BytesIO(), files).getvalue()


def circular_xls():
    data = bytearray((DATA / "saved/sections.xls").read_bytes())
    (small_sectors,) = struct.unpack_from("<i", data, 60)
    struct.pack_into("<i", data, 512 * (small_sectors + 1), 0)
    return bytes(data)


ROW = b'<table:table-row table:style-name="ro1">'
CELL = b'<table:table-cell office:value-type="string"'


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (
            lambda: changed_ods(ROW, b'<table:table-row table:number-rows-repeated="9999999">'),
            "cells",
        ),
        (lambda: changed_ods(CELL, CELL + b' table:number-columns-repeated="9999999"'), "cells"),
        (lambda: changed_ods(b"<office:body>", b"<office:body>" + b" " * 31_000_000), "30 MB"),
        (circular_xls, "not a workbook"),
        (lambda: (DATA / "saved/sections.xls").read_bytes()[:2000], "not a workbook"),
        (lambda: (DATA / "saved/sheet.odt").read_bytes(), "not a workbook"),
    ],
)
def test_a_workbook_past_a_limit_or_damaged_is_refused(make, said):
    with pytest.raises(InputError, match=said):
        parse_tables(make(), lambda header: "id" in header, "a")
