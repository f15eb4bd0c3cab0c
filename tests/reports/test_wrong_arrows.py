"""Which arrows of a free-body diagram the grader holds to be wrong."""

import pytest

from dashpot.grader.judge import judge
from dashpot.grader.kinds.forces.bodies import key_arrows, reversed_arrow
from dashpot.grader.kinds.forces.marking import marked_diagrams
from tests.grader.models.marking import keys_of
from tests.grader.models.test_forces import FIRST, LEVEL, PULLED, SECOND


@pytest.mark.parametrize(
    ("second", "places", "missing"),
    [
        (SECOND, [], []),
        ("M2: B2x2' left", [], ["K_2*(x_2 - x_1) left"]),
        ("block 2: B2x2' left, K2(x2-x1) right", [1], ["K_2*(x_2 - x_1) left"]),
        ("M2: K2x2 right, B2x2' left, K2x1 left", [0, 2], ["K_2*(x_2 - x_1) left"]),
        ("M2: K2x2 left, K2x1 right, B2x2' right", [2], ["B_2*x_2' left"]),
        (f"{SECOND}, B2x2' left", [2], []),
        ("M2: M2 x2'' left, fa right, K2(x2-x1) left, B2x2' left", [1], []),
        (f"{SECOND}, M2 g down, K1 x1 up", [3], []),
        ("M2: K2(x2-x1) + B2x2' left", [0], ["K_2*(x_2 - x_1) left", "B_2*x_2' left"]),
    ],
)
def test_the_wrong_arrows_are_those_that_the_matching_left_over(second, places, missing):
    key, answer = keys_of("cart-force")["fbd"], f"{FIRST}\n{second}"

    assert wrong_places(answer, key) == [("M_2", place) for place in places]
    found = marked_diagrams(answer, key).bodies[1].missing
    assert sorted(arrow.text for arrow in found) == sorted(missing)


def wrong_places(answer, key):
    return marked_diagrams(answer, key).wrong_places


def test_both_parts_of_a_wrongly_resolved_weight_are_wrong():
    weight = "m1 g cos theta down the slope, m1 g sin theta into the slope"

    places = wrong_places(f"{PULLED}, {weight}\n{LEVEL}", keys_of("incline-pulley")["fbd"])

    assert places == [("m_1", 3), ("m_1", 4)]


@pytest.mark.parametrize(
    "answer", ["", "(((", "M1: K1 x1 clockwise up the slope", "M1: fa left, K1( left", "x" * 30_000]
)
def test_an_unreadable_answer_has_no_wrong_arrow(answer):
    assert wrong_places(answer, keys_of("cart-force")["fbd"]) == []


@pytest.mark.parametrize("problem", ["cart-force", "incline-pulley", "hanging-masses"])
def test_any_one_reversed_arrow_is_the_wrong_one(problem):
    key = keys_of(problem)["fbd"]
    arrows = key_arrows(key)
    for at, arrow in enumerate(arrows):
        drawn = [*arrows[:at], reversed_arrow(arrow), *arrows[at + 1 :]]
        answer = "\n".join(f"{each.body}: {each.text}" for each in drawn)
        place = sum(each.body == arrow.body for each in arrows[:at])

        assert judge(answer, key).status == "incorrect"
        assert wrong_places(answer, key) == [(arrow.body, place)]
