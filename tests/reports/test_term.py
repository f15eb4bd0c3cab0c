"""One gradebook from many runs."""

import shutil
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from dashpot.classroom.term.syllabus import Drop
from dashpot.classroom.term.totals import best_to_drop
from dashpot.grader.key import Key
from dashpot.record.decisions import Decision, add_decisions
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run, Student
from tests.classroom.course import DATA, ONE, STUDENTS, THREE, TWO, grade, hand_in, rows_of
from tests.commands import attempt, dashpot, refusal
from tests.record.saving import save_run

KNOWN = {student.id: student for student in STUDENTS}
UNREADABLE, UNMARKED = "1a: (", "pending"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(name, points, scores, key="7", graded=True, **settings):
        """A score is a number, a sheet, or None for nothing handed in."""
        students = tuple(KNOWN.get(each, each) for each in scores)
        kind = Key("expression", key)
        part = IssuedPart("1a", "a", points, kind, manual=UNMARKED in scores.values())
        papers = (Paper(x.id, (IssuedProblem("p", "p", "P", {}, (part,)),)) for x in students)
        run = tmp_path / name
        save_run(run, Run(settings.pop("id", name), name, "", None, students, **settings), papers)
        given = dict(zip((each.id for each in students), scores.values(), strict=True))
        numbers = {id: x for id, x in given.items() if isinstance(x, int | float)}
        add_decisions(
            run, "me", [Decision("override", x, id, "p", "a") for id, x in numbers.items()]
        )
        if graded:
            shutil.rmtree(tmp_path / "in", ignore_errors=True)
            sheets = {
                id: x if x == UNREADABLE else "1a: 1" for id, x in given.items() if x is not None
            }
            hand_in(run, {f"{id}.txt": text for id, text in sheets.items()})
        return run

    return make


class Listed(Student):
    __hash__ = object.__hash__


def term(*arguments):
    dashpot("term", *arguments)
    return {row["id"]: row for row in rows_of(Path("term.csv"))}


def cells(row, columns):
    return [row[column] for column in columns.split()]


def test_runs_count_by_their_points_and_only_for_those_on_their_roster(here):
    here("ps1", 10, {ONE: 8, TWO: None})
    here("ps2", 30, {ONE: 33, TWO: 15, THREE: 24})
    here("extra", 0, {ONE: 2, TWO: None, THREE: None})

    rows = term("ps1", "ps2", "extra")

    shown = "score out_of percent final ps1"
    assert cells(rows[ONE], shown) == ["43", "40", "107.5", "yes", "8"]
    assert cells(rows[TWO], shown) == ["15", "40", "37.5", "yes", "0"]
    assert cells(rows[THREE], shown) == ["24", "30", "80", "yes", ""]
    assert "ps2 is above full marks" in rows[ONE]["notes"]
    assert "nothing was handed in: ps1" in rows[TWO]["notes"]
    assert "not on the roster, so not counted: ps1" in rows[THREE]["notes"]
    assert cells(term("ps1", "ps2", "extra", "--drop", 1)[THREE], "percent dropped") == ["80", ""]


def test_the_usual_syllabus(here):
    for name, score in (("ps1", 2), ("ps2", 9), ("ps3", 0), ("ps4", 7)):
        here(name, 10, {ONE: score, TWO: 10})
    here("midterm", 50, {ONE: 5, TWO: 50}, mode="exam")
    here("final", 200, {ONE: 120})
    runs = ("ps1", "ps2", "ps3", "ps4", "midterm", "final")

    rows = term(
        *runs, "--weight", "ps*=40", "--weight=midterm=25%", "--weight=final=35", "--drop=2"
    )

    # 0.4*80 + 0.25*10 + 0.35*60
    assert cells(rows[ONE], "percent final dropped") == ["55.5", "yes", "ps1, ps3"]
    assert (rows[ONE]["ps* (%)"], rows[ONE]["final (score)"]) == ("80", "120")
    assert rows[TWO]["final"] == "not final" and "lacks final" in rows[TWO]["notes"]
    assert "midterm" not in term(*runs, "--drop", 2)[ONE]["dropped"]
    assert term(*runs, "--drop", "midterm,final=1")[ONE]["dropped"] == "midterm"
    for options, said in {
        "--drop 5": "would leave none of ps1",
        "--drop -1": "not a number",
        "--weight ps*=40": "no weight is given for midterm, final",
        "--weight hw*=40": "no run is named 'hw*'",
        "--weight 40": "not a name and a percentage",
        "--weight *=40 --weight final=60": "has a weight already",
        "--weight *=0": "every weight is 0",
        "--weight ps1,ps2=1 --weight ps3,ps4,m*,f*=1 --drop 1": "different weights",
    }.items():
        assert said in refusal("term", *runs, *options.split())


def test_the_drop_is_the_best_of_all_that_could_be_made():
    random = Random(17)
    for _ in range(200):
        sizes = {name: random.choice((5, 10, 100)) for name in "abcdef"}
        points = {x: (Fraction(random.randint(0, n + 1)), Fraction(n)) for x, n in sizes.items()}
        among, count = tuple("abcdef"[: random.randint(4, 6)]), random.randint(1, 3)

        def share(dropped, points=points):
            kept = [pair for name, pair in points.items() if name not in dropped]
            return sum(earned for earned, _ in kept) / sum(out_of for _, out_of in kept)

        dropped = best_to_drop(points, [Drop(count, among)])

        choices = (each for n in range(count + 1) for each in combinations(among, n))
        assert share(dropped) == max(map(share, choices))
        assert len(dropped) == count or len(among) < 6


def test_what_is_not_final_is_neither_a_zero_nor_dropped(here):
    here("ps1", 10, {ONE: 9, TWO: 9})
    here("ps2", 10, {ONE: 6, TWO: UNREADABLE})
    here("ps3", 10, {ONE: UNMARKED, TWO: 3})

    rows = term("ps1", "ps2", "ps3", "--drop", 1)

    assert cells(rows[ONE], "ps3 percent final dropped") == ["pending", "90", "not final", "ps2"]
    assert "ps3 is pending, and not yet in the total (to be marked: 1a)" in rows[ONE]["notes"]
    assert cells(rows[TWO], "ps2 final dropped") == ["0 (not final)", "not final", "ps3"]


def test_a_student_whose_work_may_be_in_an_unclaimed_file_has_no_zero_yet(here):
    hand_in(here("ps1", 10, {ONE: 9, TWO: None}), {"answers.txt": "1a: 7"})

    assert cells(term("ps1")[TWO], "ps1 score percent final") == ["pending", "", "", "not final"]


def test_grades_that_are_older_than_a_decision_are_not_final_wherever_they_are(here, tmp_path):
    run = here("ps1", 10, {ONE: 9}, graded=False)
    assert "has not been graded" in refusal("term", "ps1")
    grade(run, out=tmp_path / "marks")
    assert term("ps1", "marks")[ONE]["final"] == "yes"
    assert "name their run as well" in attempt("term", "marks").err

    add_decisions(run, "me", [Decision("override", 3, ONE)])

    assert "Run `dashpot grade ps1 -o marks`" in attempt("term", "marks", "ps1").err
    assert cells(term("ps1", "marks")[ONE], "ps1 final") == ["9 (not final)", "not final"]


def test_no_run_counts_twice_and_sections_share_an_id(here, tmp_path):
    shutil.copytree(here("a", 10, {ONE: 9}, id="ps"), tmp_path / "copy")
    here("b", 10, {TWO: 4}, id="ps")
    here("again", 10, {ONE: 5}, id="ps", key="8")
    (tmp_path / "a.toml").touch()

    assert term("a", "a.toml", tmp_path / "a", "a/graded")[ONE]["score"] == "9"
    assert "would count twice" in refusal("term", "a", "copy")
    assert cells(term("a", "b", "--weight", "ps=100")[TWO], "a b percent notes") == [
        "",
        "4",
        "40",
        "",
    ]
    assert cells(term("a", "again")[ONE], "a again") == ["9", "5"]


def test_like_ids_are_joined_on_evidence_and_otherwise_asked_about(here):
    here("ps1", 10, {ONE: 9, Listed("AB1"): 1, Listed("7"): 2, Listed("07"): 3})
    here("ps2", 10, {Listed("123", "One, Sample"): 7, Listed("ab1"): 4, Listed("7"): 5})

    rows = term("ps1", "ps2")

    assert cells(rows[ONE], "score final notes") == ["16", "yes", "also listed as 123"]
    assert [rows[id]["final"] for id in ("AB1", "ab1", "7", "07")] == ["not final"] * 2 + [
        "yes"
    ] * 2
    assert cells(term("ps1", "ps2", "--same", "AB1=ab1")["AB1"], "score final") == ["5", "yes"]
    assert list(term("ps1", "ps2", "--same", "all")) == [ONE, "AB1", "7", "07"]
    assert term("ps1", "ps2", "--different", "ab1=AB1")["ab1"]["final"] == "yes"
    assert "both are on the roster of ps1" in refusal("term", "ps1", "ps2", "--same", "7=07")


def test_both_files_are_written_as_text_and_replace_only_their_like(here, tmp_path):
    here("ps1", 10, {Listed("007", "=1+1"): 9, Listed("é1", "样本 Ünï"): 1})
    for _ in range(2):
        dashpot("term", "ps1", "-o", "out/fall.xlsx")

    book = load_workbook(tmp_path / "out/fall.xlsx")
    first = [(cell.value, cell.data_type) for cell in book.active[2][:4]]
    assert first[:2] == [("007", "s"), ("=1+1", "s")] and first[3] == (9, "n")
    assert [row["name"] for row in rows_of(tmp_path / "out/fall.csv")] == ["'=1+1", "样本 Ünï"]
    book.create_sheet("Letters")
    book.save(tmp_path / "out/fall.xlsx")
    (tmp_path / "mine.xlsx").write_text("not a workbook")
    for name in ("out/fall.csv", "mine.csv", "ps1/graded/gradebook.csv"):
        assert "would be overwritten" in refusal("term", "ps1", "-o", name)
    assert "cannot be written as .ods" in refusal("term", "ps1", "-o", "term.ods")


def test_a_run_of_format_1_keeps_its_scores_and_its_doubts(tmp_path):
    shutil.copytree(DATA / "format_1/run", tmp_path / "old")

    rows = term("old")

    assert cells(rows["00102"], "format-1 out_of final") == ["32.6214", "49", "yes"]
    assert cells(rows["00103"], "format-1 final") == ["pending", "not final"]
