"""The ready-made courses."""

import re
import tomllib
from pathlib import Path

import pytest

from benchmarks.course import WEEKS, copied_share
from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.papers.key_listing import answer_lines
from dashpot.problems import catalog, starters
from dashpot.record.run import paper_id
from dashpot.record.store import open_run
from tests.commands import dashpot, refusal, results_of

COURSES = list(starters.courses())
FILES = [(course, name) for course in COURSES for name in starters.course(course)]


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term") / "my courses"
    for course in COURSES:
        dashpot("new", "course", folder / course, "--from", course)
    return folder


def assignments(folder, pattern="*.toml"):
    return [tomllib.loads(path.read_text("utf-8")) for path in folder.glob(pattern)]


def problems(folder, pattern="*.toml"):
    return [problem for each in assignments(folder, pattern) for problem in each["problem"]]


@pytest.mark.parametrize("course", COURSES)
def test_each_has_twelve_weeks_and_two_exams_each_with_a_seed_of_its_own(term, course):
    written = assignments(term / course)

    assert sorted(each.get("mode", "week") for each in written) == ["exam"] * 2 + ["week"] * 12
    assert len({each["seed"] for each in written} - {"SEED"}) == 14


def test_each_sets_the_problems_of_its_subject(term):
    used = {course: {problem["use"] for problem in problems(term / course)} for course in COURSES}
    dynamics = {each.id for each in catalog.built_in() if each.topic == catalog.TOPICS["dynamics"]}

    assert len(used["system-dynamics"] & catalog.files().keys()) >= 40
    assert used["dynamics"] >= dynamics | {"double-pendulum", "sympathetic-pendulums"}


@pytest.mark.parametrize("course", COURSES)
def test_an_exam_repeats_no_formula_of_the_homework(term, course):
    def formulas(pattern):
        return {
            (problem["use"], str(problem.get("options")), part)
            for problem in problems(term / course, pattern)
            for part in problem["weights"]
            if not part.endswith("_value") and not problem["use"].startswith("random-")
        }

    assert not formulas("exam-*.toml") & formulas("week-*.toml")


@pytest.mark.parametrize(("course", "name"), FILES)
def test_each_assignment_generates_and_its_keys_earn_every_point(term, tmp_path, course, name):
    path, run, answers = term / course / name, tmp_path / "run", tmp_path / "answers.txt"
    dashpot("generate", path, "--count", 1, "-o", run, "--engine", "none", "--jobs", 1)
    stored = open_run(run)
    (student,) = stored.run.students
    parts = [part for each in stored.paper(paper_id(student)).problems for part in each.parts]
    lines = [answer_lines(part.label, part.key.text) for part in parts]
    answers.write_text("\n".join([f"student: {student.id}", *lines]), "utf-8")
    dashpot("grade", run, answers, "--no-feedback", "--jobs", 1)
    graded = results_of(run)[student.id]["parts"]

    assert {part["status"] for part in graded} == {"correct"}
    assert sum(part["score"] for part in graded) == pytest.approx(100)


# The problems of dynamics are slow to derive, so the benchmark alone tries all their weeks.
@pytest.mark.parametrize("weeks", [WEEKS["system-dynamics"], WEEKS["dynamics"][::3]])
def test_a_neighbours_answers_earn_under_a_third_of_the_homework(weeks):
    assert copied_share(weeks, pairs=1) < 1 / 3


def test_a_second_course_in_the_same_folder_replaces_nothing(term):
    course = term / "dynamics"
    before = {path: path.read_bytes() for path in course.glob("*.toml")}

    assert "exists already" in refusal("new", "course", course, "--from", "system-dynamics")
    assert before == {path: path.read_bytes() for path in course.glob("*.toml")}


def test_a_misspelt_course_is_named(tmp_path):
    assert "system-dynamics" in refusal("new", "course", tmp_path / "a", "--from", "systems")
    assert not (tmp_path / "a").exists()


def test_the_help_names_every_course():
    assert set(COURSES) <= set(re.findall(r"[\w-]+", dashpot("new", "--help")))


def test_the_catalogue_has_every_built_in_problem_with_its_parts():
    page = (Path(__file__).parents[2] / "docs/catalogue.md").read_text("utf-8")

    for problem in catalog.built_in():
        parts = ", ".join(f"`{name}`" for name in problem.parts)
        assert f"**`{problem.id}`** asks for {parts}." in page


def test_a_section_that_is_left_out_takes_its_data_with_it(term):
    file = term / "dynamics/exam-2-final.toml"
    draft = Drafter(read_assignment(file), file).draft("A")
    (rocket,) = (each for each in draft.problems if each.ref == "variable-mass-3d")

    assert {"R_n", "M_0"} <= {each.latex.replace("{", "").strip("}") for each in rocket.givens}
    assert len(rocket.givens) == 10
