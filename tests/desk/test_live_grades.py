"""The desk scores only what a decision reaches. It must end where a whole grading does."""

from dataclasses import replace
from random import Random

import pytest

from dashpot.problems.loading import load_problem
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run
from tests.classroom.course import ONE, STUDENTS, THREE, TWO, grade, hand_in
from tests.commands import attempt
from tests.desk.marker import Marker, jpeg, scan_in
from tests.record.saving import save_run

IDS = (ONE, TWO, THREE)
LABELS = ("1a", "1b", "2a")
TEXTS = ("3.132 rad/s", "0.3193 rad/s", "2.006 s", "19.68 s", "7", "(")


@pytest.fixture
def run(tmp_path):
    keys = {x.name: x.key for x in load_problem("pendulum-wall", {}, tmp_path).nominal({}).parts}
    first = (
        IssuedPart("1a", "omega_n", 4, keys["omega_n"]),
        IssuedPart("1b", "period", 3, keys["period"]),
    )
    second = (replace(first[0], label="2a", manual=True),)
    problems = (IssuedProblem("p", "p", "P", {}, first), IssuedProblem("q", "q", "Q", {}, second))
    save_run(
        tmp_path / "run", Run("ps3", "PS3", "", None, STUDENTS), (Paper(x, problems) for x in IDS)
    )
    hand_in(tmp_path / "run", {THREE: "1a: 0.3193 rad/s\n1b: 19.68"})
    scan_in(tmp_path / "run", {ONE: dict.fromkeys(LABELS, True), TWO: {"1a": True, "1b": False}})
    return tmp_path / "run"


def decide(marker, rng):
    marker.at["by_student"] = rng.random() < 0.3
    marker.opens(rng.choice(LABELS), rng.choice(IDS))
    student, part = next(
        x for x in marker.desk._latest.in_order if x.is_at(marker.at["section"], marker.at["id"])
    ).members[0]
    own = [each.id for each in marker.desk.live.rubric(student, part).own() if each]
    id = rng.choice(
        ["right", "wrong", "blank", "follows", "inverted", "inverted", "missing-unit", *own]
    )
    action = rng.choice(
        ["item"] * 4
        + ["transcribe", "score", "comment", "clear", "keep", "new_item", "worth", "restore_item"]
    )
    words = rng.choice("AB") if action == "new_item" else ""
    number = rng.choice(("0", "1", "2.5"))
    marker.tries(
        action, id=id, text=rng.choice(TEXTS), score=number, off=number, words=words, comment=number
    )


def interfere(run, rng):
    student, label = rng.choice(IDS), rng.choice(LABELS)
    commands = [
        ("amend", run, label, "--points", rng.choice((2, 5))),
        ("amend", run, "1a", "--key", rng.choice(TEXTS[:2])),
        ("amend", run, label, "--undo"),
        ("override", run, student, "--part", label, "--score", 1),
        ("assign", run, f"scan.pdf, page {rng.choice((1, 2))}", student),
    ]
    if rng.random() < 0.2:
        hand_in(run, {f"{student}.jpg": jpeg(rng.randrange(130, 250))})
    else:
        assert attempt(*rng.choice(commands)).code in (0, 2)


@pytest.mark.parametrize("seed", [1, 18])
def test_after_any_decisions_each_desk_has_the_grades_of_a_whole_grading(run, seed):
    rng, markers = Random(seed), [Marker(run, name) for name in ("first", "second")]
    for step in range(1, 61):
        decide(rng.choice(markers), rng) if rng.random() < 0.85 else interfere(run, rng)
        if step % 15 == 0:
            shown = [dict(each.opens("totals").desk.live.results) for each in markers]
            (run / "graded/fingerprints.json").unlink()
            graded = grade(run)
            assert shown == [graded, graded]
            assert all(0 <= (x.score or 0) <= x.points for s in graded.values() for x in s.parts)


def test_a_mark_a_comment_or_an_own_item_has_no_typed_answer_judged_again(run, monkeypatch):
    marker = Marker(run).opens("1a", THREE)
    monkeypatch.delattr("dashpot.classroom.scoring.verdicts.grade_problem")
    marker.does("item", id="right").does("comment", comment="See me.")
    marker.does("new_item", words="No working.", off="1")
    assert marker.desk.live.results[THREE].parts[0].score == 3


def test_typed_answers_are_judged_again_after_an_amendment_or_a_new_worth(run):
    marker = Marker(run).opens("1a", THREE).does("comment", comment="See me.")
    marker.does("worth", id="inverted", off="0.5", words="")
    assert marker.desk.live.results[THREE].parts[0].score == 3.5
    assert attempt("amend", run, "1a", "--key", TEXTS[1]).code == 0
    assert marker.does("show").desk.live.results[THREE].parts[0].score == 4
