"""A small version of benchmarks/simulated_class."""

import ast
from collections import Counter
from pathlib import Path

from benchmarks import simulated_class


def test_valid_forms_are_correct_and_slips_are_named_and_cost_once():
    problems = ["incline-pulley", "rolling-cylinder", "relaxing-mount"]
    results = simulated_class.simulate(problems, answers=5, slips=4)
    valid, slipped = (sum(each.values(), Counter()) for each in (results.valid, results.slipped))

    assert len(results.valid) == 6
    assert set(valid) == {"correct"}, results.failures
    assert slipped["correct"] == slipped["wrongly named"] == 0, results.failures
    assert slipped["rightly named"] >= 0.95 * slipped.total() > 50, results.failures
    assert set(results.followed) == {"once"}, results.failures


def test_the_students_use_nothing_of_dashpot():
    folder = Path(simulated_class.__file__).parent
    for name in ("student.py", "writing.py", "coding.py"):
        nodes = ast.walk(ast.parse((folder / name).read_bytes()))
        imports = [
            ast.unparse(each) for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)
        ]
        assert imports and not any("dashpot" in line for line in imports)
