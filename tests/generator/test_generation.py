from dataclasses import replace

import pytest

from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.papers.preview import specimen
from dashpot.grader.kinds.table import KINDS, kind_named
from tests.commands import (
    assignment_file,
    attempt,
    dashpot,
    files_in,
    hand_in_keys,
    keys_of,
    refusal,
    results_of,
    roster_file,
)

QUICK = ("--engine", "none", "--no-keys")


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def generate(tmp_path, run):
    def arguments(entry="pendulum-wall", top="", students=("001,A", "002,B")):
        file = assignment_file(tmp_path, entry, top=top)
        return "generate", file, "--roster", roster_file(tmp_path, *students), "-o", run, *QUICK

    return arguments


def test_without_an_engine_there_is_latex_and_a_record_but_no_pdf(generate, run):
    dashpot(*generate())

    assert {"source/001-handout.tex", "sheets/001.txt", "record/run.json"} <= set(files_in(run))
    assert not [path for path in files_in(run) if path.endswith((".pdf", "-key.tex"))]


def test_generating_again_makes_nothing(generate, run):
    dashpot(*generate())
    before = files_in(run)

    assert "0 papers made, 2 unchanged" in dashpot(*generate())
    assert files_in(run) == before


def test_a_late_student_changes_no_other_paper(generate, run):
    dashpot(*generate())
    before = files_in(run)

    assert "1 paper made" in dashpot(*generate(students=("000,Late", "001,A", "002,B")))
    changed = {path for path, data in before.items() if files_in(run)[path] != data}
    assert changed == {"record/run.json", "record/build.json"}
    assert set(keys_of(run)) == {"000", "001", "002"}


def test_a_student_who_has_left_keeps_their_paper(generate, run):
    dashpot(*generate())

    assert "(002) are not on this roster" in attempt(*generate(students=("001,A",))).err
    assert set(keys_of(run)) == {"001", "002"}


def test_a_deleted_file_is_made_again(generate, run):
    dashpot(*generate())
    before = files_in(run)
    (run / "sheets/002.txt").unlink()

    assert "1 paper made" in dashpot(*generate())
    assert files_in(run) == before


def test_new_wording_and_points_reach_the_papers(generate, run):
    dashpot(*generate())
    dashpot(*generate("pendulum-wall\npoints = 21", top='instructions = "Work alone."'))

    assert b"Work alone." in files_in(run)["source/001-handout.tex"]
    assert sum(part["points"] for part in keys_of(run)["001"][0]["parts"]) == 21


def test_an_edit_to_a_problem_file_reaches_the_papers(generate, run, tmp_path):
    problem = 'title = "{}"\nask = ["eom"]\n[system]\nm = {{ mass = "2 kg", moves = "x" }}\n'
    problem += 'k = {{ spring = "9 N/m", ends = ["ground", "m"] }}\n'
    for title in ("First wording", "Second wording"):
        (tmp_path / "own.toml").write_text(problem.format(title), encoding="utf-8")
        dashpot(*generate("own.toml"))
        assert title.encode() in files_in(run)["source/001-handout.tex"]


@pytest.mark.parametrize(
    "edit",
    [
        {"top": 'seed = "another"'},
        {"top": "versions = 2"},
        {"entry": "hanging-masses"},
        {"entry": 'pendulum-wall\nparts = ["period"]'},
    ],
)
def test_keys_never_change_silently(generate, run, edit):
    dashpot(*generate())
    before = files_in(run)

    assert "--replace" in refusal(*generate(**edit))
    assert files_in(run) == before


def test_a_replaced_run_is_set_aside_with_its_grades(generate, run, tmp_path):
    dashpot(*generate())
    dashpot("grade", run, hand_in_keys(run, tmp_path / "in"))
    before, keys = files_in(run), keys_of(run)

    dashpot(*generate(top='seed = "another"'), "--replace")

    assert files_in(run / "replaced/1") == before
    assert keys_of(run) != keys
    assert not (run / "graded").exists()


def test_a_run_is_graded_after_its_assignment_has_gone(generate, run, tmp_path):
    dashpot(*generate())
    (tmp_path / "set.toml").unlink()
    dashpot("grade", run, hand_in_keys(run, tmp_path / "in"))

    assert [student["score"] for student in results_of(run).values()] == [10, 10]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"entry": "hanging-mases"}, "Did you mean 'hanging-masses'"),
        ({"entry": 'hanging-masses\nparts = ["eoms"]'}, "problem[1].parts"),
        ({"entry": 'hanging-masses\nparts = ["eom"]\nmanual = ["fbd"]'}, "problem[1].manual"),
        ({"entry": "pendulum-wall\nset = { l_0 = 2 }"}, "l_0"),
        ({"students": ()}, "roster.csv"),
        ({"students": ("001,A", "001,B")}, "001"),
        ({"students": ("../x,A",)}, "../x"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(generate, tmp_path, edit, message):
    assert message in refusal(*generate(**edit))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["roster.csv", "set.toml"]


def test_a_folder_of_other_work_is_not_written_over(generate, run):
    (run / "keys").mkdir(parents=True)

    assert "not a run" in refusal(*generate())


def test_a_fault_in_one_paper_costs_that_paper_until_the_next_try(generate, run, monkeypatch):
    draft = Drafter.draft

    def fail_for_one(drafter, paper):
        return 1 / 0 if paper == "002" else draft(drafter, paper)

    with monkeypatch.context() as patched:
        patched.delenv("DASHPOT_DEBUG", raising=False)
        patched.setattr(Drafter, "draft", fail_for_one)
        ended = attempt(*generate())

    assert (ended.code, set(keys_of(run))) == (1, {"001"})
    assert "Paper 002 was not made" in ended.err
    assert "1 paper made, 1 unchanged" in dashpot(*generate())


def test_lettered_versions_are_shared_and_graded(generate, run, tmp_path):
    dashpot(*generate(top="versions = 3", students=[f"{n},S" for n in range(10, 40)]))
    dashpot("grade", run, hand_in_keys(run, tmp_path / "in"))

    assert sorted(path.stem for path in run.glob("sheets/*.txt")) == [
        "version-A",
        "version-B",
        "version-C",
    ]
    assert len({str(problems) for problems in keys_of(run).values()}) == 3
    assert len((run / "versions.csv").read_text(encoding="utf-8-sig").split()) == 31
    assert {student["score"] for student in results_of(run).values()} == {10}


def test_a_manual_part_has_no_box_and_waits_for_a_mark(generate, run, tmp_path):
    dashpot(*generate('hanging-masses\nmanual = ["fbd"]'))
    dashpot("grade", run, hand_in_keys(run, tmp_path / "in"))

    assert "\n1a:" not in (run / "sheets/001.txt").read_text(encoding="utf-8")
    student = results_of(run)["001"]
    assert (student["pending"], student["parts"][0]["score"]) == (1, None)


def test_a_part_is_marked_by_hand_if_its_kind_says_so_whatever_its_name(monkeypatch):
    monkeypatch.setitem(KINDS, "forces", replace(kind_named("forces"), is_manual=True))
    parts = specimen("hanging-masses", None, {}, {}).draft.issue().parts.values()

    assert [part.name for part in parts if part.manual] == ["fbd"]
