"""The ready-made course."""

import tomllib
from pathlib import Path

import pytest

from benchmarks.course import WEEKS, copied_points
from dashpot.generator.papers.key_listing import answer_lines
from dashpot.problems import catalog, starters
from dashpot.record.run import paper_id
from dashpot.record.store import open_run
from tests.commands import dashpot, refusal, results_of

FILES = list(starters.course("system-dynamics"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term") / "my course"
    dashpot("new", "course", folder, "--from", "system-dynamics")
    return folder


def test_it_has_twelve_weeks_and_two_exams_each_with_a_seed_of_its_own(course):
    written = [tomllib.loads(path.read_text("utf-8")) for path in course.glob("*.toml")]
    used = {problem["use"] for each in written for problem in each["problem"]}

    assert sorted(each.get("mode", "week") for each in written) == ["exam"] * 2 + ["week"] * 12
    assert len({each["seed"] for each in written} - {"SEED"}) == 14
    assert len(used & catalog.files().keys()) >= 40


@pytest.mark.parametrize("name", FILES)
def test_each_assignment_generates_and_its_keys_earn_every_point(course, tmp_path, name):
    run, answers = tmp_path / "run", tmp_path / "answers.txt"
    dashpot("generate", course / name, "--count", 1, "-o", run, "--engine", "none", "--jobs", 1)
    stored = open_run(run)
    (student,) = stored.run.students
    parts = [part for each in stored.paper(paper_id(student)).problems for part in each.parts]
    lines = [answer_lines(part.label, part.key.text) for part in parts]
    answers.write_text("\n".join([f"student: {student.id}", *lines]), "utf-8")
    dashpot("grade", run, answers, "--no-feedback", "--jobs", 1)
    graded = results_of(run)[student.id]["parts"]

    assert {part["status"] for part in graded} == {"correct"}
    assert sum(part["score"] for part in graded) == pytest.approx(100)


def test_a_neighbours_answers_earn_under_a_third_of_the_homework():
    weeks = [copied_points(path, pairs=1) for path in WEEKS]

    assert sum(earned.total() for earned, _ in weeks) < 1200 / 3


def test_a_second_course_in_the_same_folder_replaces_nothing(course):
    before = {path: path.read_bytes() for path in course.glob("*.toml")}

    assert "exists already" in refusal("new", "course", course, "--from", "system-dynamics")
    assert before == {path: path.read_bytes() for path in course.glob("*.toml")}


def test_a_misspelt_course_is_named(tmp_path):
    assert "system-dynamics" in refusal("new", "course", tmp_path / "a", "--from", "systems")
    assert not (tmp_path / "a").exists()


def test_the_catalogue_has_every_built_in_problem_with_its_parts():
    page = (Path(__file__).parents[2] / "docs/catalogue.md").read_text("utf-8")

    for problem in catalog.built_in():
        parts = ", ".join(f"`{name}`" for name in problem.parts)
        assert f"**`{problem.id}`** asks for {parts}." in page
