"""Tolerances on a paper, and what generating again does to those of papers that were issued."""

import json
import re

import pytest

from dashpot.grader.judge import judge
from dashpot.record.store import open_run
from tests.commands import assignment_file, attempt, dashpot, roster_file
from tests.problems.test_fair_keys import COMPONENT

PENDULUM = 'pendulum-wall\nnominal = true\nparts = ["period", "t_peak_1"]\n'


@pytest.fixture
def generate(tmp_path):
    def run(entry, top="", students=("001,A",)):
        file, roster = assignment_file(tmp_path, entry, top=top), roster_file(tmp_path, *students)
        quick = ("--engine", "none", "--no-keys")
        return attempt("generate", file, "--roster", roster, "-o", tmp_path / "run", *quick)

    return run


def key_of(folder, label, student="001"):
    return open_run(folder / "run").paper(student).parts[label].key


def as_the_release_stored(folder, label, **fields):
    path = folder / "run/record/papers/001.json"
    line = re.search(rf'(?m)^{{"label": "{label}".*', path.read_text(encoding="utf-8"))
    part = json.loads(line[0])
    part["key"] |= fields
    path.write_text(line.string.replace(line[0], json.dumps(part)), encoding="utf-8")


def test_the_handout_and_both_sheets_ask_for_the_figures(generate, tmp_path):
    generate(PENDULUM)

    for name in ("source/001-handout.tex", "sheets/001.txt", "sheets/001.html"):
        text = (tmp_path / "run" / name).read_text(encoding="utf-8")
        assert text.count("at least four significant figures") == 1, name


def test_a_wider_rtol_stops_short_of_a_known_mistake_and_says_so(generate, tmp_path):
    said = generate(PENDULUM + "rtol = 0.05").err

    assert "Part 1b: the assignment's rtol would let a known mistake pass" in said
    assert "Part 1a" not in said
    assert judge("2.09 s", key_of(tmp_path, "1a")).status == "correct"
    assert judge("1.003 s", key_of(tmp_path, "1b")).status == "incorrect"


def test_a_new_due_date_narrows_no_issued_tolerance(generate, tmp_path):
    generate(PENDULUM)
    as_the_release_stored(tmp_path, "1b", rtol=0.01, mistakes=[], follows={})

    ended = generate(PENDULUM, "due = 2027-03-01", ("001,A", "002,Late"))

    assert ended.code == 0
    assert "Part 1b keeps the tolerance with which it was issued" in ended.err
    assert key_of(tmp_path, "1b").rtol == 0.01
    assert key_of(tmp_path, "1b").mistakes
    assert key_of(tmp_path, "1b", "002").rtol < 0.005


def test_the_instructors_own_change_of_tolerance_is_made_and_reported(generate, tmp_path):
    generate(PENDULUM)

    assert "Part 1a: the tolerance now differs" in generate(PENDULUM + "rtol = 0.002").err
    assert key_of(tmp_path, "1a").rtol == key_of(tmp_path, "1b").rtol == 0.002


def test_an_old_key_of_round_off_goes_to_the_instructor_and_does_not_block_generating(
    generate, tmp_path
):
    (tmp_path / "zero.toml").write_text(COMPONENT, encoding="utf-8")
    generate("zero.toml\nnominal = true")
    as_the_release_stored(tmp_path, "1a", text="1.2246468e-15 N", atol=None)
    (tmp_path / "001.txt").write_text("1a: 0 N", encoding="utf-8")

    dashpot("grade", tmp_path / "run", tmp_path / "001.txt", "--no-feedback")
    said = dashpot("explain", tmp_path / "run", "001", "1a")
    assert "round-off of a zero" in said
    assert "not final" in said

    assert generate("zero.toml\nnominal = true", "due = 2027-03-01").code == 0
    assert key_of(tmp_path, "1a").text == "0 N"


def test_a_key_that_changes_within_its_tolerance_is_still_refused(generate, tmp_path):
    (tmp_path / "zero.toml").write_text(COMPONENT, encoding="utf-8")
    generate("zero.toml\nnominal = true")
    (tmp_path / "zero.toml").write_text(COMPONENT.replace('"F*sin', '"1.001*F*sin'), "utf-8")

    assert "keys would change" in generate("zero.toml\nnominal = true").err
