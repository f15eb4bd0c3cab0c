"""Whole answers of invented students, beside their model-made labels."""

import pytest

from benchmarks.sheets import SETS, graded, tally

FULL_MARKS = {"fresh-2.jsonl": 0.9}  # its styles include arithmetic in words


@pytest.mark.parametrize("path", sorted(SETS.iterdir()), ids=lambda path: path.name)
def test_right_answers_earn_their_marks_and_wrong_ones_are_explained(path):
    results = list(graded(path))
    counts = tally(results)
    right, wrong = counts["right"], counts["wrong"]

    misjudged = [each.label for each in results if each.outcome in ("accepted", "marked wrong")]
    assert misjudged == []
    assert right["full marks"] >= FULL_MARKS.get(path.name, 0.95) * sum(right.values())
    assert wrong["cause named"] >= 0.8 * sum(wrong.values())
