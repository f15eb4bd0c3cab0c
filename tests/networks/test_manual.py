import pytest

from dashpot.problems.validation import validate
from tests.problems.authored import examples, load

FILES = [*examples("circuits.md"), *examples("heat-and-liquids.md")]


@pytest.mark.parametrize("text", FILES, ids=lambda text: text.split('"')[1])
def test_each_example_of_the_manual_has_no_fault(tmp_path, text):
    findings = validate(load(tmp_path, text), draws=3)

    assert (findings.faults, findings.notes, findings.distinct) == ({}, {}, 3)
