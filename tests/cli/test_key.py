import json
import math
import subprocess

import pypdfium2
import pytest

from tests.commands import (
    assignment_file,
    attempt,
    dashpot,
    hand_in_keys,
    keys_of,
    refusal,
    results_of,
)


def problem(*arguments):
    (variant,) = json.loads(dashpot("key", *arguments, "--format", "json"))["variants"]
    assert variant["student"] is None
    return variant["problems"][0]


def words_in(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


@pytest.fixture
def run(tmp_path):
    file = assignment_file(tmp_path, "pendulum-wall")
    dashpot("generate", file, "--count", 2, "-o", tmp_path / "run")
    return tmp_path / "run"


def test_the_list_names_each_problem_with_the_parts_of_its_key():
    listed = {each["id"]: each for each in json.loads(dashpot("list", "--json"))}

    assert listed["hanging-masses"]["parts"] == ["fbd", "eom", "equilibrium"]
    assert listed["cart-force"]["parts"] == [
        part["name"] for part in problem("cart-force")["parts"]
    ]
    assert all(f"{id} " in dashpot("list") for id in listed)


def test_the_list_is_grouped_by_topic_in_the_order_of_a_course():
    headings = [line for line in dashpot("list").splitlines() if line[:1].isalpha()]

    assert headings[0] == "First-order systems"
    assert headings.index("Electrical models") < headings.index("Feedback")


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (["Loudspeakers"], "loudspeaker"),
        (["voice", "coil"], "loudspeaker"),
        (["pendulum modes"], "double-pendulum"),
        (["phase margin"], "antenna-pointing"),
        (["Routh"], "antenna-pointing"),
        (["linearization"], "magnetic-levitation"),
    ],
)
def test_the_list_is_searched_by_every_word_in_any_spelling(words, found):
    ids = [each["id"] for each in json.loads(dashpot("list", *words, "--json"))]

    assert found in ids
    assert "hanging-masses" not in ids


def test_a_search_that_finds_nothing_says_so():
    assert "No built-in problem has" in dashpot("list", "zeppelin")


def test_a_value_is_set_in_si_or_as_a_quantity():
    found = problem("pendulum-wall", "--set", "L=2", "--set", "theta_0=5 deg")
    omega = found["parts"][0]["key"]

    assert found["parameters"]["theta_0"] == pytest.approx(math.radians(5))
    assert float(omega.removesuffix("rad/s")) == pytest.approx(math.sqrt(9.81 / 2), rel=1e-6)


def test_a_seed_names_a_variant():
    first, again, second = (problem("pendulum-wall", "--seed", seed) for seed in (1, 1, 2))

    assert first == again
    assert first["parameters"] != second["parameters"]


def test_the_text_is_worked_and_ends_with_the_answers_as_typed():
    text = dashpot("key", "pendulum-wall", "--nominal")

    assert "ω_n = √(g/L) = √((9.81 m/s²)/(1 m)) = 3.132 rad/s" in text
    assert "\n1a: 3.13209" in text


def test_a_key_as_pdf(tmp_path):
    dashpot("key", "pendulum-wall", "--format", "pdf", "-o", tmp_path / "key.pdf")

    assert "Common pitfall" in words_in(tmp_path / "key.pdf")


@pytest.mark.parametrize("of_run", [False, True])
def test_a_key_as_latex_compiles_with_its_plots(pdflatex, run, tmp_path, of_run):
    source = (run, "--student", "002") if of_run else ("pendulum-wall",)
    dashpot("key", *source, "--format", "latex", "-o", tmp_path / "out" / "key.tex")
    command = [pdflatex, "-interaction=batchmode", "-halt-on-error", "key.tex"]
    subprocess.run(command, cwd=tmp_path / "out", check=True, capture_output=True)

    assert "Common pitfall" in words_in(tmp_path / "out" / "key.pdf")


def test_the_keys_of_a_class_are_joined(run, tmp_path):
    dashpot("key", run, "--format", "pdf", "-o", tmp_path / "all.pdf")
    words = words_in(tmp_path / "all.pdf")

    assert words.index("Student 001") < words.index("Student 002")


def test_an_amended_key_is_the_one_that_is_listed_and_earns_full_marks(run, tmp_path):
    dashpot("amend", run, "1a", "--key", "77 rad/s", "--student", "001")
    dashpot("grade", run, hand_in_keys(run, tmp_path / "in"))
    keys = {student: problems[0]["parts"][0]["key"] for student, problems in keys_of(run).items()}

    assert keys["001"] == "77 rad/s" != keys["002"]
    assert [each["score"] for each in results_of(run).values()] == [10, 10]
    assert "as they were issued" in attempt("key", run, "--format", "latex").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hanging-mases"], "hanging-masses"),
        (["pendulum-wall", "--nominal", "--seed", 1], "Give only one"),
        (["pendulum-wall", "--set", "L"], "NAME=VALUE"),
        (["pendulum-wall", "--set", "Length=2"], "Length"),
        (["pendulum-wall", "--set", "L=2 kg"], "kg"),
        (["pendulum-wall", "--set", "L=-1"], "not physical"),
        (["nowhere", "--student", "001"], "no such folder"),
    ],
)
def test_unusable_input_is_explained(arguments, message):
    assert message in refusal("key", *arguments)


def test_an_unknown_student_is_named(run):
    assert "no student '003'" in refusal("key", run, "--student", "003")
