"""Anonymous and translated downloads, and the ways in which exports write their points."""

import pytest

from dashpot.classroom.intake.origins import origin_of
from dashpot.classroom.roster.reading import read_roster
from tests.classroom.course import DATA, SAMPLES, grade, make_run, right, rows_of, unmatched, zip_of
from tests.classroom.test_platforms import download, run_from
from tests.commands import dashpot, refusal

IDS = [student["id"] for student in SAMPLES]
RECEIPT = """\
Naam: Sam Taylor (staylor)
Opdracht: PS3
Verzenddatum: zaterdag 13 februari 2027 1:05:27 uur CET
Huidig cijfer: Moet worden beoordeeld

Inzendingsveld:
{box}

Opmerkingen:
{comment}

Bestanden:
\tOorspronkelijke bestandsnaam: answers.txt
"""
EMPTY = "Er zijn geen gegevens voor deze opdracht."


def test_canvass_anonymous_files_go_by_the_sheet_and_keep_their_late_mark(tmp_path):
    run = run_from(tmp_path, "canvas_gradebook.csv")
    files = {
        "anon_a7Kq2_501_answers.txt": right(0, IDS[0]),
        "LATE_anon_Zx9mB_502_answers.txt": right(1, IDS[1]),
        f"LATE_anon_{SAMPLES[0]['canvas_user_id']}_text.html": f"<pre>{right(2, IDS[2])}</pre>",
    }

    results = grade(run, zip_of(tmp_path / "submissions.zip", files))

    assert [results[id].score for id in IDS[:3]] == [20, 18, 18]
    assert [results[id].late for id in IDS[:3]] == [False, True, True]
    assert results[IDS[0]].final


@pytest.mark.parametrize("word", ["poging", "Versuch", "tentative", "intento", "försök"])
def test_blackboard_in_another_language(tmp_path, word):
    run = run_from(tmp_path, "blackboard_gradecenter.csv")
    stem = f"PS3_staylor_{word}_2027-02-13-01-05-27"
    files = {
        f"{stem}_answers.txt": right(2),
        f"{stem}.txt": RECEIPT.format(box=EMPTY, comment=EMPTY),
    }

    result = grade(run, zip_of(tmp_path / "download.zip", files))[IDS[2]]

    assert (result.score, result.late, result.final) == (18, True, True)
    assert unmatched(run) == {}


@pytest.mark.parametrize(
    "text",
    [
        RECEIPT.format(box=right(2), comment=EMPTY),
        RECEIPT.format(box=EMPTY, comment=right(2)),
        right(2),
    ],
)
def test_answers_in_a_translated_receipt_are_not_dropped(tmp_path, text):
    run = run_from(tmp_path, "blackboard_gradecenter.csv")
    files = {"PS3_staylor_poging_2027-02-12-10-30-02.txt": text}

    assert grade(run, zip_of(tmp_path / "download.zip", files))[IDS[2]].score == 20


def test_a_time_in_a_students_own_file_name_is_not_blackboards():
    assert origin_of("taylorsam_40956_1_answers_2027-02-12-10-00-00.txt").platform == "canvas"


def test_a_translated_grade_center_keeps_its_usernames(tmp_path):
    export = tmp_path / "gc.csv"
    heading = "PS3 [Totaal aantal punten: 20 Score] |731205"
    export.write_text(
        f"Achternaam,Voornaam,Gebruikersnaam,Student-ID,Laatste toegang,{heading}\n"
        "One,Sample,sone,00123,,\n"
    )
    run = make_run(tmp_path, read_roster(export).students)
    grade(run, zip_of(tmp_path / "d.zip", {"PS3_sone_poging_2027-02-12-10-30-02_a.txt": right(0)}))

    dashpot("export", run, export)

    [row] = rows_of(run / "graded/blackboard-import.csv")
    assert (row["Gebruikersnaam"], row[heading]) == ("sone", "20")


def test_work_that_blackboard_has_and_the_grading_lacks_gets_no_zero(tmp_path):
    run = run_from(tmp_path, "blackboard_gradecenter.csv")
    files = {"PS3_staylor_attempt_2027-02-12-10-30-02_a.txt": right(2)}
    grade(run, zip_of(tmp_path / "download.zip", files))

    said = dashpot("export", run, DATA / "blackboard_gradecenter.csv")

    assert f"{IDS[0]}: the platform has a submission that was not graded" in said
    assert [row["Username"] for row in rows_of(run / "graded/blackboard-import.csv")] == ["staylor"]


@pytest.mark.parametrize(
    "written, time",
    [
        ("Feb 13, 2027 105 AM", "2027-02-13T01:05:00"),
        ("Feb 13, 2027 1205\u202fAM", "2027-02-13T00:05:00"),
        ("13 February, 2027 115 PM", "2027-02-13T13:15:00"),
        ("13 maart 2027 1305", "2027-03-13T13:05:00"),
        ("13 mei 2027 2027", "2027-05-13T20:27:00"),
        ("13 févr. 2027 13 h 05", "2027-02-13T13:05:00"),
        ("mar. 16 févr. 2027 905", "2027-02-16T09:05:00"),
        ("13 de dic de 2027 105 p. m.", "2027-12-13T13:05:00"),
        ("13. Oktober 2027 1305", "2027-10-13T13:05:00"),
        ("2027-02-13 1305", "2027-02-13T13:05:00"),
        ("13 marraskuuta 2027 1305", ""),
        ("03-04-2027 1305", ""),
        ("13 Feb 2027", ""),
        ("Feb 13 2027", ""),
    ],
)
def test_brightspaces_time_is_read_rightly_or_not_at_all(written, time):
    origin = origin_of(f"download.zip/7-9 - Sam Taylor - {written}/answers.txt")

    assert (origin.platform, origin.time) == ("brightspace", time)


def test_a_gradescope_groups_other_member_gets_no_final_zero(tmp_path):
    run = run_from(tmp_path, "gradescope_roster.csv")
    members = "".join(f"  - :email: {student['email']}\n" for student in SAMPLES[:2])
    listing = f"submission_5:\n  :submitters:\n{members}  :created_at: 2027-02-13 06:00:00 Z\n"
    files = {"submission_metadata.yml": listing, "submission_5/a.txt": right(1, IDS[1])}

    results = grade(run, zip_of(tmp_path / "export.zip", files))

    assert results[IDS[1]].score == 18 and not results[IDS[0]].final


def with_points(tmp_path, points):
    text = (DATA / "canvas_gradebook.csv").read_text(encoding="utf-8")
    path = tmp_path / "grades.csv"
    path.write_text(text.replace("20.00,20.00,(", f'20.00,"{points}",('), encoding="utf-8")
    run = run_from(tmp_path, "canvas_gradebook.csv")
    grade(run, download(tmp_path, "canvas_zip_names.txt"))
    return run, path


@pytest.mark.parametrize("points", ["1,000.00", "1.000,00", "1\u202f000,00", "1'000.00", "1,000"])
def test_a_thousand_points_are_a_thousand(tmp_path, points):
    run, export = with_points(tmp_path, points)

    assert "out of 1000," in refusal("export", run, export)
    dashpot("export", run, export, "--scale")
    assert rows_of(run / "graded/canvas-import.csv")[1]["PS3 (90312)"] == "1000"


@pytest.mark.parametrize("points, cause", [("twenty", "not a number"), ("0.00", "out of 0")])
def test_points_that_cannot_be_used_are_refused(tmp_path, points, cause):
    run, export = with_points(tmp_path, points)

    assert cause in refusal("export", run, export)
    assert cause in refusal("export", run, export, "--scale")


def test_a_row_that_blackboard_could_not_place_is_listed(tmp_path):
    run = run_from(tmp_path, "blackboard_gradecenter.csv")
    grade(run, download(tmp_path, "blackboard_zip_names.txt"))
    export = tmp_path / "gc.csv"
    export.write_bytes((DATA / "blackboard_gradecenter.csv").read_bytes().replace(b"jalvarez", b""))

    assert f"{IDS[0]}: the row has no username" in dashpot("export", run, export)
