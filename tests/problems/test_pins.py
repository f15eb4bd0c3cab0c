"""The same problem and seed give the draws, keys and mistakes that they gave when released."""

import json
from pathlib import Path

import pytest

from tests.problems.pins import CASES, pins

LINES = (Path(__file__).parent / "data/pins.jsonl").read_text(encoding="utf-8").splitlines()
PINNED = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", dict.fromkeys([*CASES, *(line[0] for line in PINNED)]))
def test_a_problem_is_as_it_was_released(case):
    assert list(pins(case)) == [line for line in PINNED if line[0] == case]
