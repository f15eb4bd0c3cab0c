"""A variant depends on the seed, the assignment's id, the student's id and the problem alone."""

from itertools import count

import pytest

from dashpot.problems.sampling.chance import Chance
from tests.commands import assignment_file, dashpot, keys_of, roster_file


@pytest.fixture
def numbers(tmp_path):
    runs = count()

    def drawn(*entries, top="", students=("007,",)):
        run = tmp_path / f"run{next(runs)}"
        file = assignment_file(tmp_path, *entries, top=top)
        roster = roster_file(tmp_path, *students)
        dashpot("generate", file, "--roster", roster, "-o", run, "--engine", "none", "--no-keys")
        return [problem["parameters"] for problem in keys_of(run)["007"]]

    return drawn


def test_points_parts_and_tolerance_do_not_change_a_variant(numbers):
    changed = 'pendulum-wall\npoints = 3\nparts = ["period"]\nrtol = 0.005'

    assert numbers(changed, top='course = "Other"') == numbers("pendulum-wall")


def test_other_problems_and_other_students_do_not_change_a_variant(numbers):
    crowded = numbers("hanging-masses", "pendulum-wall", students=("001,", "007,Sample", "9,"))

    assert crowded[1:] == numbers("pendulum-wall")


@pytest.mark.parametrize("top", ['seed = "another"', 'id = "another"'])
def test_the_seed_and_the_assignment_do(numbers, top):
    assert numbers("pendulum-wall", top=top) != numbers("pendulum-wall")


def test_a_problem_used_twice_is_drawn_twice(numbers):
    first, second = numbers("pendulum-wall", "pendulum-wall")

    assert [first] == numbers("pendulum-wall")
    assert second != first


def test_an_entry_can_fix_a_parameter_or_ask_for_the_textbook_instance(numbers):
    fixed, nominal = numbers('pendulum-wall\nset = { L = "70 cm" }', "hanging-masses\nnominal=true")

    assert fixed["L"] == pytest.approx(0.7)
    assert (nominal["m_1"], nominal["k"]) == (2, 200)


def test_the_stream_of_choices_is_sha256_in_counter_mode():
    from hashlib import sha256

    state = sha256(sha256(b"seed").digest()).digest()
    first = int.from_bytes(sha256(state + (1).to_bytes(8, "big")).digest(), "big")

    assert Chance("seed").below(1000) == first % 1000
