import json
import tomllib

import jsonschema
import pytest

from dashpot.problems import catalog
from tests.commands import attempt, dashpot, refusal
from tests.problems.authored import CARTS, DOCS, REBOUND, edited, examples


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parts_of(problem):
    listing = json.loads(dashpot("key", problem, "--nominal", "--format", "json"))
    return listing["variants"][0]["problems"][0]["parts"]


@pytest.mark.parametrize("kind", ["problem", "formula"])
def test_a_new_problem_validates_as_it_is(kind):
    dashpot("new", kind, "mine")
    assert "No faults" in dashpot("validate", "mine.toml", "--draws", 3)


def test_a_new_course_generates_as_it_is(tmp_path):
    command = dashpot("new", "course").splitlines()[-1].split()[2:]
    dashpot(*command, "--engine", "none", "--jobs", 1)
    assert len(list((tmp_path / "course/run/sheets").glob("*.txt"))) == 5


def test_each_new_assignment_has_a_seed_of_its_own(tmp_path):
    for name in "ab":
        dashpot("new", "assignment", name)
    seeds = {tomllib.loads(path.read_text("utf-8"))["seed"] for path in tmp_path.glob("*.toml")}
    assert len(seeds) == 2


@pytest.mark.parametrize("id", ["cart-displacement", "hanging-masses"])
def test_a_copy_of_a_built_in_problem_is_whole_and_has_its_keys(tmp_path, id):
    dashpot("new", "--from", id)
    assert "[system]" in (tmp_path / f"my-{id}.toml").read_text("utf-8")
    assert parts_of(f"my-{id}.toml") == parts_of(id)


def test_an_instructors_file_is_not_displaced_by_a_newer_built_in_of_its_name(tmp_path):
    for name in ("loudspeaker", "hanging-masses"):
        (tmp_path / f"{name}.toml").write_text(CARTS, "utf-8")

    assert "Two carts" in dashpot("key", "loudspeaker")
    assert "Three hanging masses" in dashpot("key", "hanging-masses")  # as it was released


def test_new_replaces_no_file(tmp_path):
    (tmp_path / "problem.toml").write_text("mine", "utf-8")
    assert "exists already" in refusal("new")
    assert (tmp_path / "problem.toml").read_text("utf-8") == "mine"


def test_validate_counts_the_variants_and_the_rejected_share(tmp_path):
    text = edited(REBOUND, "30 to 70 by 5 deg", "30 deg").replace("0.50 to 0.85 by 0.05", "0.5")
    (tmp_path / "a.toml").write_text(text, "utf-8")
    report = dashpot("validate", "a.toml", "--draws", 200)
    assert "Distinct variants: 8 " in report  # of 11 lengths, 0.9, 1.0 and 1.1 are unfair
    assert "L is within 10% of 1" in report
    assert 20 <= int(report.split("Rejected share: ")[1].split("%")[0]) <= 35


def test_validate_fails_when_a_mistake_would_pass(tmp_path):
    (tmp_path / "a.toml").write_text(REBOUND + "[parts.v_2]\nrtol = 0.2", "utf-8")
    ended = attempt("validate", "a.toml", "--draws", 20)
    assert ended.code == 1
    assert "v_2: the mistake energy_ratio would pass" in ended.out


def test_validate_notes_latex_that_needs_tex(tmp_path):
    (tmp_path / "a.toml").write_text(edited(REBOUND, "A bob", r"\marginpar{A} bob"), "utf-8")
    assert "marginpar" in dashpot("validate", "a.toml", "--draws", 1)


def test_the_schema_takes_every_example_and_refuses_a_misspelt_key():
    checker = jsonschema.Draft202012Validator(json.loads(dashpot("schema", "problem")))
    checker.check_schema(checker.schema)
    texts = [text for page in DOCS.glob("*.md") for text in examples(page.name)]
    texts += [path.read_text("utf-8") for path in catalog.files().values()]
    for text in texts:
        checker.validate(tomllib.loads(text))
    assert not checker.is_valid(tomllib.loads(edited(CARTS, "ends", "end")))


def test_the_assignment_schema_takes_a_new_assignment(tmp_path):
    dashpot("new", "assignment")
    data = tomllib.loads((tmp_path / "assignment.toml").read_text("utf-8"))
    jsonschema.validate(data, json.loads(dashpot("schema", "assignment")))


def test_the_seed_that_validate_names_shows_the_fault(tmp_path):
    (tmp_path / "a.toml").write_text(REBOUND + "[parts.v_2]\nrtol = 0.1", "utf-8")
    report = attempt("validate", "a.toml", "--draws", 40).out
    first = int(report.split("--seed ")[1].split(",")[0].split(".")[0])
    listings = [dashpot("key", "a.toml", "--seed", n + 1, "--format", "json") for n in range(first)]
    drawn = [json.loads(each)["variants"][0]["problems"][0]["parameters"]["e"] for each in listings]
    assert drawn.index(0.85) == first - 1  # only there is sqrt(e) within 10% of e
