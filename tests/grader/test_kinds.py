"""What holds for every entry in the table of kinds."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from dashpot.grader.details import NameDetails
from dashpot.grader.kinds.table import KINDS, kind_named, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.problems.catalog import built_in_ids
from dashpot.problems.files.description import OwnKind
from tests.grader.models.marking import keys_of

ROOT = Path(__file__).parents[2]
# Any part may be posed in numbers, or about an operating point.
OF_ANY_KIND = {"numbers", "numeric", "symbolic", *NameDetails.__dataclass_fields__}


@pytest.mark.parametrize("problem", built_in_ids())
def test_every_stored_detail_is_one_that_its_kind_declares(problem):
    keys = list(keys_of(problem, seed=None).values())
    keys += [each for key in keys if key.kind == "values" for each in members_of(key).values()]

    for key in keys:
        declared = {field.name for field in fields(kind_of(key).details)}
        assert set(key.details) <= declared | OF_ANY_KIND, key.kind


def test_a_browser_has_a_reader_for_each_kind_that_says_so():
    table = (ROOT / "notation/browser/reader.js").read_text(encoding="utf-8")
    declared = {name for name in KINDS if kind_named(name).is_read_in_browser}

    assert set(re.findall(r"(?m)^  (\w+): read\w+,$", table)) == declared


def test_each_kind_that_an_author_may_ask_for_says_how_it_is_typed():
    silent = [name for name in get_args(OwnKind) if not kind_named(name).how_to_type]

    assert silent == ["manual"]


def loaded_after(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_checking_a_formula_loads_neither_numpy_nor_the_large_kinds():
    loaded = loaded_after("from dashpot.grader import check; check('k', 'k', symbols='k')")

    assert "dashpot.grader.kinds.expression" in loaded
    assert not loaded & {"numpy", "dashpot.grader.kinds.forces", "dashpot.grader.kinds.blocks"}


def test_grading_needs_no_library_but_numpy_and_flint():
    code = "import dashpot.grader.problem, dashpot.grader.kinds.table as table"
    added = loaded_after(f"{code}; [*map(table.kind_named, table.KINDS)]")
    added -= loaded_after("import numpy, flint")

    assert {name.partition(".")[0] for name in added} - sys.stdlib_module_names == {"dashpot"}
