from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashpot.generator.papers.points import part_label, share_points


def test_letters_run_on_after_z():
    assert [part_label(2, index) for index in (0, 25, 26, 27)] == ["2a", "2z", "2aa", "2ab"]


@pytest.mark.parametrize(
    ("total", "weights", "shares"),
    [
        (10, [1, 1], [5, 5]),
        (10, [3, 4, 3], [3, 4, 3]),
        (7.5, [1, 2], [2.5, 5]),
        (1, [1, 1, 1, 1], [0.25] * 4),
        (0, [1, 2], [0, 0]),
    ],
)
def test_shares_are_round(total, weights, shares):
    assert share_points(total, tuple(weights)) == tuple(shares)


@given(st.integers(2, 200), st.lists(st.integers(1, 5), min_size=1, max_size=12))
def test_shares_add_up_and_leave_no_part_without_points(halves, weights):
    shares = share_points(halves / 2, tuple(weights))

    assert sum(map(Fraction, shares)) == pytest.approx(halves / 2, abs=1e-9)
    assert min(shares) > 0
