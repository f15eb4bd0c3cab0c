import re
from pathlib import Path

import pytest

from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate
from tests.drawing.systems import EXAMPLES, NAMES, example

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_short_and_its_keys_earn_full_marks(name):
    path = EXAMPLES / f"{name}.toml"

    findings = validate(load_problem(str(path)), draws=1)

    assert findings.faults == {}
    assert len(path.read_text(encoding="utf-8").splitlines()) <= 15


def test_the_examples_have_every_kind_of_element():
    every = [example(name) for name in NAMES]
    bodies = [body for system in every for body in system.bodies.values()]
    spans = [span for system in every for span in system.spans]

    assert {body.kind for body in bodies} == {"mass", "node", "disk", "pulley", "bar", "lever"}
    assert {span.kind for span in spans} == {
        "spring", "damper", "friction", "rope", "rod", "mesh", "rolling", "shaft",
    }  # fmt: skip
    assert {load.kind for system in every for load in system.loads} == {"force", "torque"}
    assert any(body.status == "driven" for body in bodies)
    assert any(span.over for span in spans)


def test_the_gallery_shows_every_example_as_it_is_now():
    page = (DOCS / "gallery.md").read_text(encoding="utf-8")

    for name in NAMES:
        assert (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8") in page
    assert all((DOCS / path).is_file() for path in re.findall(r"\]\((gallery/.*?)\)", page))
