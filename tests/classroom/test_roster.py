import pytest
from openpyxl import Workbook

from dashpot.classroom import limits
from dashpot.classroom.roster.reading import read_roster
from dashpot.decoding import assuming
from dashpot.errors import InputError
from tests.classroom.course import DATA, SAMPLES

EXPORTS = [
    *("canvas_gradebook.csv", "canvas_gradebook_semicolon_bom.csv", "brightspace_grades.csv"),
    *("blackboard_gradecenter.csv", "blackboard_gradecenter.xls", "gradescope_roster.csv"),
    *("gradescope_grades.csv", "moodle_gradebook.csv", "moodle_participants.csv"),
    "moodle_grading_worksheet.csv",
]


def roster(tmp_path, content):
    path = tmp_path / "roster.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(path)


@pytest.mark.parametrize("export", EXPORTS)
def test_each_platforms_export_gives_the_sample_class(export):
    read = read_roster(DATA / export)

    assert [(s.id, s.name) for s in read.students] == [(s["id"], s["name"]) for s in SAMPLES]
    if not export.startswith(("canvas", "blackboard")):
        assert [s.email for s in read.students] == [s["email"] for s in SAMPLES]
    assert any("same name, Sam Taylor" in warning for warning in read.warnings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_home_made_roster_reads_alike_however_it_was_saved(
    tmp_path, encoding, separator, line_end
):
    rows = [
        ["Dynamics, section 2"],
        [],
        ["NAME", " Student ID ", "E-Mail"],
        ["José Núñez", "00123 ", "a@example.edu"],
        ["", "", ""],
        ["Zoë Müller", "00456", "b@example.edu"],
    ]
    text = line_end.join(map(separator.join, rows))

    # Unaided, the detector takes these two names in cp1252 for Hungarian: `Núńez`.
    with assuming("cp1252" if encoding == "cp1252" else "", print):
        students = roster(tmp_path, text.encode(encoding)).students

    assert [(s.id, s.name) for s in students] == [("00123", "José Núñez"), ("00456", "Zoë Müller")]


def test_a_workbook_keeps_the_zeros_that_its_number_format_shows(tmp_path):
    book = Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet("Class")
    for row in (
        ["Class list"],
        ["id", "First name", "Last name"],
        [123, "Sample", "One"],
        [20481937.0],
    ):
        sheet.append(row)
    sheet["A3"].number_format = "00000000"
    book.save(tmp_path / "roster.xlsx")

    students = read_roster(tmp_path / "roster.xlsx").students

    assert [(s.id, s.name) for s in students] == [("00000123", "Sample One"), ("20481937", "")]


def test_staff_and_preview_users_are_left_out_with_a_warning(tmp_path):
    read = roster(tmp_path, "Name,SID,Email,Role\nA,1,a@x.edu,Student\nB,,b@x.edu,TA\n")

    assert [student.id for student in read.students] == ["1"]
    assert read.warnings == ("Left out B: their role is TA.",)


def test_an_id_shorter_than_the_rest_is_warned_of(tmp_path):
    read = roster(tmp_path, "id\n20481937\n20517764\n731905\n")

    assert "731905" in read.warnings[0] and "leading zeros" in read.warnings[0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        ("id,name\n,\n", "empty"),
        ("id,name\n1,A\n1,B\n", "row 3: duplicate id"),
        ("id,name\nab1,A\nAB1,B\n", "duplicate id"),
        ("id,name\n../x,A\n", "cannot be a file name"),
        ("id,name\n1,A\n,B\n", "B has no id"),
        ("id,name\n2.05E+07,A\n", "rounded by a spreadsheet"),
        ('id,name\n1,"A\n2,B\n', "never closed"),
        ("id,name,email\n1,One, Sample,a@x.edu\n", "more cells"),
        (b"\x00\x01\x02\xff" * 9, "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        ("id\n" + "\n".join(map(str, range(limits.STUDENTS + 9))), "limit of 10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_roster_that_cannot_be_trusted_is_refused_with_its_cause(tmp_path, content, said):
    with pytest.raises(InputError, match=said):
        roster(tmp_path, content)


def test_rows_that_excel_saved_empty_count_for_nothing(tmp_path):
    read = roster(tmp_path, "id,name\n1,A|\n" + ",,,\n" * 1_000_000)

    assert [(student.id, student.name) for student in read.students] == [("1", "A|")]


def test_a_moodle_worksheet_is_known_with_its_columns_moved_and_a_total_added(tmp_path):
    text = "ID number,Identifier,Full name\n001,Participant 7,A\n002,Participant 8,B\nTotal,,2\n"

    students = roster(tmp_path, text).students

    assert [(s.id, s.aliases["moodle"]) for s in students] == [("001", "7"), ("002", "8")]
