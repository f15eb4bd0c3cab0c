"""What grading writes."""

import json
import re
from datetime import date

import pypdfium2
import pytest
from openpyxl import load_workbook

from dashpot.classroom.reports.analysis import analyse_parts, distribution
from dashpot.classroom.reports.lookalikes import lookalikes
from dashpot.classroom.reports.mistakes import common_mistakes
from dashpot.record.run import Student
from dashpot.record.store import open_run
from tests.classroom.course import (
    ONE,
    THREE,
    TWO,
    WRONG_SIGN,
    folder_of,
    grade,
    hand_in,
    make_run,
    right,
    rows_of,
)
from tests.commands import dashpot

PAST = date(2020, 1, 1)
CAUSE = WRONG_SIGN.say.removesuffix(" -k*x/m.")  # its formula is typeset
MISTAKEN = {ONE: "1a: k*x/m\n2a: 3 rad/s"}


def feedback(run, student=ONE):
    """The page, and the text of the PDF."""
    folder = run / "graded/feedback"
    pdf = pypdfium2.PdfDocument((folder / f"{student}.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    return (folder / f"{student}.html").read_text(encoding="utf-8"), text


def test_results_have_the_fixed_form_and_hold_every_student(run, tmp_path):
    files = folder_of(tmp_path / "in", {"a.txt": right(0, ONE), "b.txt": "student: 9\n1a: 0"})

    said = dashpot("grade", run, files, "-o", tmp_path / "out", "--no-feedback", "--jobs", 1)

    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert [student["id"] for student in results["students"]] == [ONE, TWO, THREE]
    first = results["students"][0]
    assert (first["score"], first["out_of"], first["pending"]) == (20, 20, 0)
    fixed = {"label": "1a", "status": "correct", "score": 8, "points": 8, "answer": "-k*x/m"}
    assert first["parts"][0].items() >= (fixed | {"follow_through": False}).items()
    assert first["parts"][0].keys() >= {"read_as", "message"}
    assert [unused["file"] for unused in results["unmatched"]] == ["in/b.txt"]
    assert "in/b.txt" in said and str(tmp_path / "out" / "report.html") in said
    assert not (tmp_path / "out/feedback").exists()


@pytest.mark.parametrize(
    ("level", "shown"),
    [("verdict", ()), ("hint", (WRONG_SIGN.hint,)), ("full", (CAUSE, "10 rad/s"))],
)
def test_feedback_says_as_much_as_its_level_allows(tmp_path, level, shown):
    run = make_run(tmp_path, feedback=level, due=PAST)

    hand_in(run, MISTAKEN, feedback=None)

    for text in feedback(run):
        assert "1a. Incorrect: 0 of 8" in text and "3 rad/s" in text
        assert tuple(w for w in (WRONG_SIGN.hint, CAUSE, "10 rad/s") if w in text) == shown
    words = re.sub("<[^>]*>", "", feedback(run)[0])
    assert (f"{CAUSE} −kx/m." in words) == (level == "full")


def test_keys_are_held_back_from_everyone_until_the_last_extension_has_ended(tmp_path):
    run = make_run(tmp_path, feedback="full", due=PAST)
    dashpot("extend", run, TWO, "2099-01-01")

    hand_in(run, MISTAKEN, feedback=None)
    assert all("10 rad/s" not in text and "-k*x/m" not in text for text in feedback(run))

    grade(run, feedback=None, release_keys=True)
    assert all("10 rad/s" in text for text in feedback(run))


def test_feedback_never_outlives_the_grades_that_it_shows(run):
    hand_in(run, MISTAKEN, feedback="hint")

    hand_in(run, {ONE: right(0)}, feedback="none")

    assert not list((run / "graded/feedback").iterdir())


def test_what_students_write_stays_text_everywhere(tmp_path):
    run = make_run(tmp_path, [Student(ONE, "=1+1", "@x"), Student(TWO, "<script>x</script>")])
    typed = r"<script>alert(1)</script> \input{x} #read('x')"

    hand_in(run, {ONE: f"1a: {typed}\n2a: =1+1", "b.txt": "student: <script>"}, feedback="hint")

    page, text = feedback(run)
    assert typed in text and "=1+1" in text
    for html in (
        page,
        feedback(run, TWO)[0],
        (run / "graded/report.html").read_text(encoding="utf-8"),
    ):
        assert "<script" not in html and "&lt;script&gt;" in html
    assert list(rows_of(run / "graded/gradebook.csv")[0].values())[:3] == [ONE, "'=1+1", "'@x"]
    cells = load_workbook(run / "graded/gradebook.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells[:4]] == [
        (ONE, "s"),
        ("=1+1", "s"),
        ("@x", "s"),
        (0, "n"),
    ]


def class_of(tmp_path, size, sheet):
    run = make_run(tmp_path, [Student(f"s{index}") for index in range(size)])
    results = hand_in(run, {f"s{index}": sheet(index) for index in range(size)})
    return run, list(results.values())


def test_difficulty_and_discrimination_are_the_textbooks(tmp_path):
    laws, frequencies = [1, 1, 1, 0, 0, 0], [1, 1, 0, 1, 0, 0]

    def sheet(index):
        text = right(index).replace("-k", "-k" if laws[index] else "k")
        return text if frequencies[index] else text.partition("2a")[0]

    _, students = class_of(tmp_path, 6, sheet)

    # For two right-or-wrong items the correlation is phi: (2*2 - 1*1) / sqrt(3*3*3*3).
    for part in analyse_parts(students):
        assert (part.difficulty, part.discrimination) == pytest.approx((1 / 2, 1 / 3))
    assert distribution(students) == [2, 0, 0, 0, 1, 0, 1, 0, 0, 2]
    [mistake] = common_mistakes(students)
    assert mistake.count == 3 and WRONG_SIGN.say in mistake.words


def test_an_answer_that_is_right_on_another_paper_is_pointed_out(tmp_path):
    run, students = class_of(tmp_path, 20, lambda index: right({3: 11, 4: 99}.get(index, index)))

    found = lookalikes(open_run(run), students)

    assert [(each.student.id, each.labels, each.paper) for each in found] == [
        ("s3", ("2a",), "s11")
    ]


def test_a_deeply_nested_answer_still_gets_its_feedback(run):
    hand_in(run, {ONE: f"1a: {'k/(m+' * 14}k{')' * 14}"}, feedback="hint")

    assert all("1a. Incorrect" in text for text in feedback(run))
