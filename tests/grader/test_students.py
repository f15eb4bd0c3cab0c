import pytest

from dashpot.grader import check
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from tests.grader.students import TYPED, key_of, variant_of


@pytest.mark.parametrize(("name", "part", "answer", "status"), TYPED)
def test_each_way_of_typing_gets_its_verdict(name, part, answer, status):
    keys, values = {part: key_of(name, part)}, variant_of(name).parameters

    verdict = grade_problem(keys, {part: answer}, Policy.from_data({}), values)[part]

    assert verdict.status == status, verdict.message


def test_the_prompt_asks_for_the_output_of_a_canonical_form():
    prompt = variant_of("zero").parts[0].prompt[0].text

    assert "For a canonical form" in prompt
    assert r"$y = C\mathbf{x} + Du$" in prompt


@pytest.mark.parametrize(
    ("answer", "symbols", "varying", "status"),
    [
        ("V(s)/(L s + R)", "L R s", "V", "correct"),
        ("V(s)/(L s - R)", "L R s", "V", "incorrect"),
        ("V(s)/(L s + R)", "L R s V", "", "invalid"),
        ("V/(L(s) + R)", "L R s V", "", "correct"),
    ],
)
def test_a_transform_is_never_silently_a_product(answer, symbols, varying, status):
    assert check(answer, "V/(L*s + R)", "expression", symbols, varying).status == status


def test_a_repeated_pole_that_may_be_triple_is_not_marked_wrong():
    assert check("-2 (repeated)", "-2; -2; -2", "set").status == "invalid"


def test_bars_that_touch_are_not_a_parallel_pair():
    assert check("|R||L|", "abs(R*L)", "expression", "R L").status == "correct"
