import os
import time

import pytest

from dashpot.errors import InputError
from dashpot.record.workers import Lost, work_through


def square(item):
    if item == "die":
        os._exit(1)
    if item == "hang":
        time.sleep(600)
    if item == "refuse":
        raise InputError("here", "it is refused", "Mend it.")
    return item * item


@pytest.mark.parametrize("jobs", [0, 1, 3])
def test_results_do_not_depend_on_the_number_of_workers(jobs):
    assert dict(work_through(square, range(20), jobs, 300)) == {n: n * n for n in range(20)}


def test_a_worker_that_dies_or_faults_costs_one_item():
    results = dict(work_through(square, [1, "die", 2, None, 3], 1, 300))

    assert [results[n] for n in (1, 2, 3)] == [1, 4, 9]
    assert "died" in results["die"].reason
    assert "TypeError" in results[None].reason


def test_an_item_that_hangs_is_given_up():
    assert list(work_through(square, ["hang"], 1, 0.5)) == [
        ("hang", Lost("it took more than 0.5 seconds"))
    ]


@pytest.mark.parametrize("jobs", [0, 1])
def test_bad_input_stops_the_work(jobs):
    with pytest.raises(InputError, match="here: it is refused"):
        list(work_through(square, [1, "refuse"], jobs, 300))
