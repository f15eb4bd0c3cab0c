"""The examples of docs/extending.md, each made in a copy of the source and then run."""

import ast
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.source import ROOT, packages
from tests.test_docs import FENCED, text_of

TOUCHES = {
    "An element": ["mechanics/elements.py", "drawing/mechanics/connectors.py"],
    "An ask": ["problems/asks/gain.py", "problems/asks/table.py"],
    "An answer kind": [
        "grader/kinds/ranking.py",
        "grader/kinds/table.py",
        "notation/browser/reader.js",
    ],
    "A domain": [
        "mechanics/compartments/system.py",
        "drawing/compartments/figure.py",
        "problems/domains/compartments/domain.py",
    ],
    "A platform": ["classroom/platforms/acme.py"],
}
SECTIONS = dict(each.split("\n", 1) for each in text_of("docs/extending.md").split("\n## ")[1:])


def extended(section, folder):
    """Makes a section's changes in a copy. Returns the files changed, and the other examples."""
    for package in packages():
        shutil.copytree(ROOT / package, folder / "dashpot" / package)
    changed, examples = [], []
    for _, code in FENCED.findall(SECTIONS[section]):
        if named := re.match(r"(?:#|//) (\S+\.(?:py|js))\n", code):
            file = folder / "dashpot" / named[1]
            if not file.parent.exists():
                file.parent.mkdir()
                file.with_name("__init__.py").touch()
            with file.open("a", encoding="utf-8") as stream:
                stream.write(code)
            changed.append(named[1])
        else:
            examples.append(code)
    return changed, examples


def run(code, folder):
    path = os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))
    settings = {"env": os.environ | {"PYTHONPATH": path}, "capture_output": True, "text": True}
    ended = subprocess.run([sys.executable, "-c", code], cwd=folder, check=False, **settings)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.mark.parametrize("section", SECTIONS)
def test_an_example_works_and_touches_no_other_file(section, tmp_path):
    changed, (example,) = extended(section, tmp_path)

    assert changed == TOUCHES[section]
    assert "assert " in example
    run(example, tmp_path)


def test_a_domain_refuses_the_elements_of_another(tmp_path):
    _, (example,) = extended("A domain", tmp_path)
    mixed = example.replace("[system]", '[system]\nm = { mass = "2 kg", moves = "x" }')

    with pytest.raises(AssertionError, match="this mass cannot be in one system"):
        run(mixed, tmp_path)


def test_the_sheet_reads_the_new_kind(browser, tmp_path):
    extended("An answer kind", tmp_path)
    script = run("from dashpot.notation.browser import script; print(ascii(script()))", tmp_path)
    spec = {"kind": "ranking", "symbols": [], "varying": [], "items": ["A", "B"]}
    page = browser.new_page()
    page.add_script_tag(content=ast.literal_eval(script))
    read = [
        page.evaluate("it => dashpotReader.read(...it)", [text, spec]) for text in ("B; A", "B")
    ]
    page.close()

    assert read[0]["readAs"] == "B, A"
    assert "List each item once" in str(read[1]["error"])
