from pathlib import Path

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.grader.rubric import MISSING_UNIT, rubric
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance


def key_of(use, name):
    variant = load_problem(use, {}, Path()).draw(Chance("1"), {})
    return next(variant.issued(part.key) for part in variant.parts if part.name == name)


@pytest.mark.parametrize(
    ("use", "name"),
    [
        ("hanging-masses", "fbd"),
        ("hanging-masses", "eom"),
        ("pendulum-wall", "period"),
        ("buck-converter", "state_space"),
    ],
)
def test_the_answer_of_each_item_gets_that_items_cause_and_credit_from_the_grader(use, name):
    key = key_of(use, name)
    items = [each for each in rubric(key, Policy()) if each.id != MISSING_UNIT]
    shortcuts = [each.shortcut for each in items if each.shortcut]

    assert items and len(set(shortcuts)) == len(shortcuts)
    for item in (each for each in items if not each.is_model):
        verdict = grade_problem({"": key}, {"": item.answer}, Policy())[""]
        assert (verdict.status, verdict.credit) == ("incorrect", item.credit)
        assert item.id.rstrip("'") in verdict.mistake


def test_a_wrong_model_is_shown_as_matrices_in_the_students_numbers():
    key = key_of("buck-converter", "state_space")
    shown = [each.shown for each in rubric(key, Policy()) if not each.is_model]

    assert any(text.startswith("A = [[") for text in shown)
    assert not any(name in text for text in shown for name in ("R_1", "R_2"))


def test_a_diagram_has_an_item_for_each_arrow_left_out_and_reversed():
    first, second, *_ = rubric(key_of("car-suspension", "fbd"), Policy())

    assert first.answer == "m: b*(y' - u') down"
    assert second.answer == "m: k*(y - u) up, b*(y' - u') down"
