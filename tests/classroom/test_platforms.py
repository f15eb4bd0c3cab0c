"""Each platform from end to end: its roster in, its zip in, its import file out."""

import zipfile

import pytest

from dashpot.classroom.roster.reading import read_roster
from tests.classroom.course import (
    DATA,
    SAMPLES,
    frequency,
    grade,
    make_run,
    right,
    rows_of,
    unmatched,
    zip_of,
)
from tests.commands import dashpot, refusal

IDS = [student["id"] for student in SAMPLES]
LATE = {"percent_per_day": 10}
SCORES = ["18" if student["late"] else "20" for student in SAMPLES]
EARLIER_ATTEMPT = ("13-15-09", "115 PM")
GRADESCOPE = [330900100, 330900213, 330900326, 330900439, 330900552, 330900665]
MARKS = {
    "canvas": [f"_{student['canvas_user_id']}_" for student in SAMPLES],
    "moodle": [f"_{student['moodle_participant_id']}_" for student in SAMPLES],
    "blackboard": [f"_{student['username']}_attempt" for student in SAMPLES],
    "brightspace": [f"{student['brightspace_user_id']}-" for student in SAMPLES],
    "gradescope": [f"submission_{number}" for number in GRADESCOPE],
}


def run_from(tmp_path, export):
    return make_run(tmp_path, read_roster(DATA / export).students, late=LATE)


def content(name, platform, signed):
    """Each paper has its own frequency, so full marks show that a file reached its student."""
    if name.endswith(".yml"):
        entry = "submission_{}:\n  :submitters:\n  - :name: {name}\n"
        entry += "    :sid: {id}\n    :email: {email}\n  :created_at: {last_submitted}\n"
        return "---\n" + "".join(
            entry.format(n, **s) for n, s in zip(GRADESCOPE, SAMPLES, strict=True)
        )
    if name.endswith((".html", ".pdf")):
        return "<p>Hello</p>"
    if "answers" not in name:
        return (DATA / "blackboard_receipt.txt").read_bytes()
    [index] = [index for index, mark in enumerate(MARKS[platform]) if mark in name]
    sheet = right(index, IDS[index] if signed else None)
    return sheet.replace("-k", "k") if any(time in name for time in EARLIER_ATTEMPT) else sheet


def download(tmp_path, listing, signed=False):
    names = (DATA / listing).read_text(encoding="utf-8").splitlines()
    platform = listing.partition("_")[0]
    return zip_of(
        tmp_path / "download.zip", {name: content(name, platform, signed) for name in names}
    )


def check_sample_class(run, results):
    assert [f"{results[id].score:g}" for id in IDS] == SCORES
    assert [results[id].late for id in IDS] == [student["late"] for student in SAMPLES]
    for student in SAMPLES:
        [file] = results[student["id"]].files
        assert file.endswith(student["files"][0]) or file.endswith("answers-1.txt")
    assert any("working - page 1.pdf" in file for file in unmatched(run))
    assert "working - page 1.pdf" in dashpot("accept", run)
    grade(run, feedback="hint" if (run / "graded/feedback").exists() else "none")


@pytest.mark.parametrize("export", ["canvas_gradebook.csv", "canvas_gradebook_semicolon_bom.csv"])
def test_a_week_on_canvas(tmp_path, export):
    run = run_from(tmp_path, export)
    check_sample_class(run, grade(run, download(tmp_path, "canvas_zip_names.txt")))

    dashpot("export", run, DATA / export)

    lines = (run / "graded/canvas-import.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0] == "Student,ID,SIS User ID,SIS Login ID,Section,PS3 (90312)"
    assert lines[6] == '"van der Berg, Zoë",39814,00731905,z_vanderberg,DYN 201-01,20'
    assert [line.rpartition(",")[2] for line in lines[2:]] == SCORES


@pytest.mark.parametrize("listing", ["", "_before_4.1", "_flat"])
def test_a_week_on_moodle(tmp_path, listing):
    worksheet = DATA / "moodle_grading_worksheet.csv"
    run = run_from(tmp_path, "moodle_participants.csv")
    files = download(tmp_path, f"moodle_zip_names{listing}.txt")
    check_sample_class(run, grade(run, files, worksheet, feedback="hint"))

    dashpot("export", run, worksheet)

    expected = [
        row | {"Grade": score} for row, score in zip(rows_of(worksheet), SCORES, strict=True)
    ]
    for row in expected:
        del row["Feedback comments"]
    assert rows_of(run / "graded/moodle-import.csv") == expected
    with zipfile.ZipFile(run / "graded/moodle-feedback.zip") as archive:
        sent = archive.read("Sam Taylor_88304_assignsubmission_file_/feedback.pdf")
    assert sent == (run / "graded/feedback/20538842.pdf").read_bytes()


def test_moodles_zip_alone_is_never_matched_by_name(tmp_path):
    run = run_from(tmp_path, "moodle_participants.csv")

    results = grade(run, download(tmp_path, "moodle_zip_names.txt"))

    assert all(student.pending == 2 for student in results.values())
    assert all(
        "grading worksheet" in reason or "same name" in reason for reason in unmatched(run).values()
    )
    assert grade(run, DATA / "moodle_grading_worksheet.csv")[IDS[0]].score == 20


@pytest.mark.parametrize("export", ["blackboard_gradecenter.csv", "blackboard_gradecenter.xls"])
def test_a_week_on_blackboard(tmp_path, export):
    run = run_from(tmp_path, export)
    results = grade(run, download(tmp_path, "blackboard_zip_names.txt"))
    check_sample_class(run, results)
    assert "resubmitted" in results[IDS[5]].notes[0]

    dashpot("export", run, DATA / export)

    lines = (run / "graded/blackboard-import.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0].endswith('"Username","Student ID","PS3 [Total Pts: 20 Score] |731205"')
    assert lines[2] == '"O\'Connell","Siobhán","soconnell","20517764","18"'


@pytest.mark.parametrize("listing", ["", "_flat"])
def test_a_week_on_brightspace(tmp_path, listing):
    run = run_from(tmp_path, "brightspace_grades.csv")
    check_sample_class(
        run, grade(run, download(tmp_path, f"brightspace_zip_names{listing}.txt", signed=True))
    )

    dashpot("export", run, DATA / "brightspace_grades.csv")

    lines = (run / "graded/brightspace-import.csv").read_text(encoding="utf-8").splitlines()
    assert (
        lines[0]
        == "OrgDefinedId,Username,PS3 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator"
    )
    assert lines[5] == "#00731905,#z_vanderberg,20,#"


def test_namesakes_on_brightspace_wait_and_are_left_out_of_the_import(tmp_path):
    run = run_from(tmp_path, "brightspace_grades.csv")

    results = grade(run, download(tmp_path, "brightspace_zip_names.txt"))
    said = dashpot("export", run, DATA / "brightspace_grades.csv")

    assert [results[id].pending for id in IDS] == [0, 0, 2, 2, 0, 0]
    assert f"{IDS[2]}: the total is not final" in said
    assert len(rows_of(run / "graded/brightspace-import.csv")) == 4


def test_a_week_with_gradescopes_export(tmp_path):
    run = run_from(tmp_path, "gradescope_roster.csv")
    check_sample_class(run, grade(run, download(tmp_path, "gradescope_zip_names.txt")))

    dashpot("export", run, DATA / "moodle_gradebook.csv")

    rows = rows_of(run / "graded/moodle-import.csv")
    assert [(row["ID number"], row["Assignment: PS3 (Real)"]) for row in rows] == list(
        zip(IDS, SCORES, strict=True)
    )


def test_a_forms_export_is_graded_by_its_latest_row(tmp_path):
    run = run_from(tmp_path, "gradescope_roster.csv")

    results = grade(run, DATA / "google_forms_responses.csv")

    laws = [results[id].parts[0].status for id in IDS]
    assert laws == ["correct", "correct", "correct", "incorrect", "correct", "correct"]
    assert [results[id].late for id in IDS] == [student["late"] for student in SAMPLES]
    assert list(unmatched(run)) == ["google_forms_responses.csv, row 5"]


def test_the_platforms_word_outweighs_a_sheet_that_names_someone_else(tmp_path):
    run = run_from(tmp_path, "canvas_gradebook.csv")
    files = {"taylorsam_40956_1_a.txt": right(0, IDS[0])}

    results = grade(run, zip_of(tmp_path / "download.zip", files))

    assert results[IDS[0]].score == results[IDS[2]].score == 0
    assert results[IDS[2]].pending == 2


def test_text_typed_into_blackboards_box_is_read_from_the_receipt(tmp_path):
    run = run_from(tmp_path, "blackboard_gradecenter.csv")
    stock = "There is no student submission text data for this assignment."
    receipt = (DATA / "blackboard_receipt.txt").read_text(encoding="utf-8")
    receipt = receipt.replace(stock, f"<p>1a: -k*x/m</p><p>2a: {frequency(2)}</p>")
    files = {"PS3_staylor_attempt_2027-02-12-10-30-02.txt": receipt}

    assert grade(run, zip_of(tmp_path / "download.zip", files))[IDS[2]].score == 20


def test_an_import_is_refused_while_it_would_mislead(tmp_path):
    export = DATA / "canvas_gradebook.csv"
    run = run_from(tmp_path, export.name)
    check_sample_class(run, grade(run, download(tmp_path, "canvas_zip_names.txt")))

    assert "PS3 (90312)" in refusal("export", run, export, "--column", "PS3 (903)")
    assert f"{IDS[1]}: excused" in dashpot("export", run, export, "--column", "PS2")
    dashpot("amend", run, "1a", "--points", 28)
    assert "after the last grading" in refusal("export", run, export)
    grade(run)
    assert "out of 20, and the run out of 40" in refusal("export", run, export)
    dashpot("export", run, export, "--scale")
    assert [row["PS3 (90312)"] for row in rows_of(run / "graded/canvas-import.csv")[1:]] == SCORES
