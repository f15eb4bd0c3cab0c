from datetime import date, datetime, timedelta, timezone

import pytest

from dashpot.errors import InputError
from dashpot.generator.assignment.due_date import show_due
from dashpot.generator.assignment.file import read_assignment

PROBLEM = '\n[[problem]]\nuse = "hanging-masses"\n'


def read(tmp_path, top="", entry=""):
    path = tmp_path / "ps8.toml"
    path.write_text(f'title = "Set 8"\nseed = 42\n{top}{PROBLEM}{entry}', encoding="utf-8")
    return read_assignment(path)


def test_the_id_is_the_files_name_unless_given(tmp_path):
    assert read(tmp_path).id == "ps8"
    assert read(tmp_path, 'id = "spring"').id == "spring"


@pytest.mark.parametrize(
    "due",
    [
        "2027-02-13",
        '"2027-02-13"',
        '"2027/2/13"',
        '"13.02.2027"',
        '"2/13/2027"',
        '"13 February 2027"',
        '"13-Feb-2027"',
        '"Saturday, Feb 13th, 2027"',
    ],
)
def test_a_date_with_one_reading_is_read(tmp_path, due):
    assert read(tmp_path, f"due = {due}").due == date(2027, 2, 13)


def test_a_date_with_two_readings_is_refused_with_both(tmp_path):
    with pytest.raises(InputError, match=r"(?s)due.*12 February 2027 or 2 December 2027"):
        read(tmp_path, 'due = "02/12/2027"')


@pytest.mark.parametrize("due", ["2027-02-12T23:59:00-05:00", '"2027-02-12 23:59-05:00"'])
def test_a_time_keeps_its_zone(tmp_path, due):
    read_back = read(tmp_path, f"due = {due}").due

    assert read_back == datetime(2027, 2, 12, 23, 59, tzinfo=timezone(timedelta(hours=-5)))
    assert show_due(read_back) == "12 February 2027, 23:59 UTC-05:00"


@pytest.mark.parametrize(
    ("due", "clock"),
    [
        ("Feb 13, 2027 11:59 PM", (23, 59)),
        ("13.02.2027, 9:30", (9, 30)),
        ("2/13/2027 at 12pm", (12, 0)),
    ],
)
def test_a_time_may_follow_any_spelling_of_the_date(tmp_path, due, clock):
    assert read(tmp_path, f'due = "{due}"').due == datetime(2027, 2, 13, *clock)


def test_keywords_may_be_in_capitals_and_numbers_in_quotes(tmp_path):
    assignment = read(tmp_path, 'paper = "A4"\nlate = { percent_per_day = "12,5", zone = "UTC" }')

    assert (assignment.paper, assignment.late) == ("a4", {"percent_per_day": 12.5, "zone": "UTC"})


def test_accents_as_macos_stores_them_do_not_change_the_id(tmp_path):
    assert read(tmp_path, 'id = "se\u0301rie"').id == "s\u00e9rie"


def test_midnight_stays_a_time(tmp_path):
    assert isinstance(read(tmp_path, "due = 2027-02-12T00:00:00Z").due, datetime)


@pytest.mark.parametrize(
    ("top", "entry", "message"),
    [
        ('cuorse = "x"', "", "cuorse.*Did you mean 'course'"),
        ("", "ponits = 3", r"problem\[1\].ponits.*Did you mean 'points'"),
        ("", "points = -1", r"problem\[1\].points"),
        ("", "points = true", r"problem\[1\].points"),
        ("", "parts = []", r"problem\[1\].parts"),
        ('due = "soon"', "", "due.*2027-02-12"),
        ("due = 2027", "", "due.*2027-02-12"),
        ('mode = "exm"', "", "Did you mean 'exam'"),
        ('templates = "nowhere"', "", "templates.*no folder"),
        ("credit = { partail = 1 }", "", "credit.*Did you mean 'partial'"),
    ],
)
def test_a_mistake_is_named_with_its_file_place_and_cure(tmp_path, top, entry, message):
    with pytest.raises(InputError, match=f"(?s)ps8.toml.*{message}"):
        read(tmp_path, top, entry)
