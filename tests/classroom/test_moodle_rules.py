"""What Moodle's downloads hide, and what its uploads skip or overwrite."""

from datetime import timedelta

import pytest

from dashpot.classroom.roster.reading import read_roster
from tests.classroom.course import SAMPLES, grade, make_run, right, rows_of, zip_of
from tests.classroom.stand_in_moodle import DRAFT, OVERRIDE_BOX, Moodle
from tests.commands import dashpot, refusal

IDS = [student["id"] for student in SAMPLES]
LATE = {"percent_per_day": 10}


@pytest.fixture
def moodle(tmp_path):
    moodle = Moodle(tmp_path)
    moodle.submit(0, right(0))
    moodle.submit(1, "1a: -k*x/m")
    return moodle


@pytest.fixture
def run(tmp_path, moodle):
    return make_run(tmp_path, read_roster(moodle.worksheet()).students, late=LATE)


def graded(run, moodle, **options):
    return grade(run, moodle.submissions(), moodle.worksheet(), **options)


def upload_as_told(run, moodle, worksheet):
    said = dashpot("export", run, worksheet)
    moodle.upload_worksheet(run / "graded/moodle-import.csv", overriding=OVERRIDE_BOX in said)
    return said


def grades(moodle):
    return [person.grade for person in moodle.people[:3]]


def test_the_printed_steps_work_after_feedback_and_for_a_second_export(run, moodle):
    graded(run, moodle, feedback="hint")
    worksheet = moodle.worksheet()
    said = dashpot("export", run, worksheet)
    assert said.index("moodle-import.csv") < said.index("Then upload") < said.index("feedback.zip")
    moodle.upload_feedback(run / "graded/moodle-feedback.zip")
    assert moodle.upload_worksheet(run / "graded/moodle-import.csv") == 0

    upload_as_told(run, moodle, worksheet)
    assert grades(moodle) == [20, 8, 0]

    dashpot("override", run, IDS[1], "--score", 14)
    grade(run)
    upload_as_told(run, moodle, worksheet)
    assert grades(moodle) == [20, 14, 0]


def test_a_teachers_comments_survive_the_upload(run, moodle):
    moodle.people[0].comment = "<p>See <b>me</b></p>"
    graded(run, moodle)
    worksheet = moodle.worksheet()
    moodle.people[1].comment = "Written after the download"

    upload_as_told(run, moodle, worksheet)

    comments = [person.comment for person in moodle.people[:2]]
    assert comments == ["<p>See <b>me</b></p>", "Written after the download"]
    assert "Online text" not in rows_of(run / "graded/moodle-import.csv")[0]


def test_scores_that_moodle_would_skip_are_listed(run, moodle):
    moodle.people[1].locked = True
    graded(run, moodle)
    dashpot("override", run, IDS[0], "--score", 22, "--bonus")
    grade(run)

    said = upload_as_told(run, moodle, moodle.worksheet())

    assert f"{IDS[0]}: Moodle's worksheet takes no grade above" in said
    assert f"{IDS[1]}: Moodle does not let" in said and "4 scores" in said


@pytest.mark.parametrize("status", [DRAFT, "Reopened"])
def test_work_that_was_never_handed_in_is_not_final(run, moodle, status):
    moodle.submit(1, right(1), status)

    result = graded(run, moodle)[IDS[1]]
    upload_as_told(run, moodle, moodle.worksheet())

    assert (result.score, result.final) == (20, False) and status in " ".join(result.notes)
    assert grades(moodle) == [20, None, 0]


def test_a_draft_that_was_graded_without_the_worksheet_is_not_exported(tmp_path, moodle):
    run = make_run(tmp_path, read_roster(moodle.worksheet()).students)
    moodle.submit(1, right(1), DRAFT)
    grade(run, moodle.submissions())

    assert DRAFT in upload_as_told(run, moodle, moodle.worksheet())
    assert grades(moodle) == [20, None, 0]


def test_work_that_came_after_the_grading_is_not_exported(run, moodle):
    graded(run, moodle)
    moodle.submit(1, right(1), hours=1)
    moodle.submit(2, right(2), hours=1)

    upload_as_told(run, moodle, moodle.worksheet())
    assert grades(moodle) == [20, None, None]

    graded(run, moodle)
    upload_as_told(run, moodle, moodle.worksheet())
    assert grades(moodle) == [20, 18, 18]


def test_a_submission_that_is_listed_but_not_in_the_zip_is_no_final_zero(run, moodle):
    early_zip = moodle.submissions()
    moodle.submit(2, right(2))

    results = grade(run, early_zip, moodle.worksheet())

    assert [results[id].final for id in IDS[:4]] == [True, True, False, True]


def in_groups(moodle):
    """The first group's id is also the number of a participant in the other group."""
    for index, person in enumerate(moodle.people):
        person.text, person.time, person.status = "", None, "No submission"
        person.group = ("Team Red", moodle.people[4].number) if index < 2 else ("Team Blue", 7)


@pytest.mark.parametrize("with_worksheet", [True, False])
def test_a_groups_id_is_never_taken_for_a_participants(run, moodle, with_worksheet):
    in_groups(moodle)
    moodle.submit(0, right(0))

    results = grade(run, moodle.submissions(), *[moodle.worksheet()] * with_worksheet)

    assert results[IDS[4]].files == () and results[IDS[4]].score == 0
    assert not results[IDS[0]].final and not results[IDS[1]].final


def test_a_groups_work_holds_its_members_and_gets_no_feedback_zip(run, moodle):
    in_groups(moodle)
    moodle.submit(0, right(0, IDS[0]))

    results = graded(run, moodle, feedback="hint")
    said = dashpot("export", run, moodle.worksheet())

    assert results[IDS[0]].score == 20 and "Team Red" in " ".join(results[IDS[0]].notes)
    assert [results[id].final for id in IDS] == [False, False, True, True, True, True]
    assert "whole group" in said and not (run / "graded/moodle-feedback.zip").exists()


@pytest.mark.parametrize(
    "name",
    ["Participant", "jalvarez José Álvarez-Núñez", "Álvarez-Núñez, José", "Jose AlvarezNunez"],
)
def test_other_spellings_of_a_folders_name_are_no_group(run, moodle, tmp_path, name):
    files = {f"{name}_{moodle.people[0].number}_assignsubmission_file/a.txt": right(0)}

    result = grade(run, zip_of(tmp_path / "one.zip", files), moodle.worksheet())[IDS[0]]

    assert (result.score, result.final) == (20, True)


@pytest.mark.parametrize(
    "minutes, score", [(66, 18), (1440, 18), (1441, 16), (1470, 16), (1500, 16), (2890, 14)]
)
def test_each_day_begun_is_charged_though_moodle_drops_the_minutes(run, moodle, minutes, score):
    moodle.submit(0, right(0), minutes=minutes, seconds=20)

    result = graded(run, moodle)[IDS[0]]

    assert (result.score, result.final) == (score, True)


@pytest.mark.parametrize(
    "hours, score, final", [(24.5, 18, False), (26.5, 16, True), (0, 20, True)]
)
def test_after_an_extension_in_moodle_only_its_rough_count_is_known(
    run, moodle, hours, score, final
):
    moodle.people[0].due += timedelta(days=3)
    moodle.submit(0, right(0), days=3, hours=hours)

    result = graded(run, moodle)[IDS[0]]

    assert (result.score, result.final) == (score, final)


GERMAN = """\
ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,{most},\
Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),\
Feedback als Kommentar
Teilnehmer/in88301,José Álvarez-Núñez,20481937,jalvarez@example.edu,\
{status},,"{points}",Ja,"{time}",-,gut
"""


def translated(tmp_path, status, time, most="Bestwertung", points="20,00"):
    path = tmp_path / "Bewertungen.csv"
    path.write_text(GERMAN.format(status=status, time=time, most=most, points=points), "utf-8")
    return path


@pytest.mark.parametrize(
    "status, time, score, final",
    [
        ("Zur Bewertung abgegeben -  - ", "Freitag, 12. März 2027, 10:37", 20, True),
        ("Zur Bewertung abgegeben - 1 Tag zu spät -  - ", "14. Februar 2027, 00:29", 16, True),
        ("Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät", "15. Februar 2027, 03:00", 14, True),
        (
            "Remis pour évaluation - En retard de 5 min 3 s",
            "samedi 13 février 2027, 00:04",
            18,
            True,
        ),
        (
            "Enviado para calificar - 3 días después",
            "martes, 16 de febrero de 2027, 00:30",
            12,
            True,
        ),
        ("Entwurf (nicht abgegeben)", "Freitag, 12. Februar 2027, 10:37", 20, False),
    ],
)
def test_a_worksheet_in_another_language(run, moodle, tmp_path, status, time, score, final):
    result = grade(run, moodle.submissions(), translated(tmp_path, status, time))[IDS[0]]

    assert (result.score, result.final) == (score, final)


def test_a_translated_worksheet_is_filled_in_without_its_comments(run, moodle, tmp_path):
    worksheet = translated(
        tmp_path, "Zur Bewertung abgegeben", "12. Februar 2027, 10:37", points="12,50"
    )
    grade(run, moodle.submissions(), worksheet)

    dashpot("export", run, worksheet, "--scale")

    [row] = rows_of(run / "graded/moodle-import.csv")
    assert row["Bewertung"] == "12,5" and list(row)[-1] == "Zuletzt geändert (Bewertung)"


def test_a_scale_in_place_of_points_is_refused(run, moodle, tmp_path):
    graded(run, moodle)
    worksheet = translated(tmp_path, "Keine Abgabe", "-", "Skala", "nicht bestanden  bestanden")

    assert "not a number of points" in refusal("export", run, worksheet)
    assert not (run / "graded/moodle-import.csv").exists()
