from datetime import date

import pytest

from dashpot.classroom.times import parse_time, puts_day_first


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("Feb 13, 2027 105 AM", "2027-02-13T01:05:00"),
        ("Feb 12, 2027 115 PM", "2027-02-12T13:15:00"),
        ("Feb 12, 2027 1205 AM", "2027-02-12T00:05:00"),
        ("Thursday, 11 February 2027, 4:42 PM", "2027-02-11T16:42:00"),
        ("2027/02/12 9:07:55\u202fAM EST", "2027-02-12T09:07:55"),
        ("2027/02/12 9:07:55 PM GMT+5:30", "2027-02-12T21:07:55+05:30"),
        ("2027-02-12 09:07:55.418206000 -0500", "2027-02-12T09:07:55-05:00"),
        ("2027-02-12T14:07:55Z", "2027-02-12T14:07:55+00:00"),
        ("12.02.2027 09:07", "2027-02-12T09:07:00"),
        ("2/13/27 1:05", "2027-02-13T01:05:00"),
        ("2027-02-15", "2027-02-15T23:59:59"),
    ],
)
def test_a_time_is_read_as_its_writer_meant_it(text, moment):
    assert parse_time(text).isoformat() == moment


@pytest.mark.parametrize("text", ["2/12/2027 9:07", "-", "", "2027-02-30", "2027-02-12 25:00"])
def test_an_ambiguous_or_impossible_time_is_not_guessed(text):
    assert parse_time(text) is None


def test_the_order_of_day_and_month_comes_from_the_column_or_the_due_day():
    assert puts_day_first(["2/12/2027", "13/2/2027"], None) is True
    assert puts_day_first(["2/12/2027"], date(2027, 2, 12)) is False
    assert puts_day_first(["2/12/2027"], None) is None
