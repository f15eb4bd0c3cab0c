"""What the class report and the terminal tell an instructor."""

import html
import re
from dataclasses import replace

import pytest

from dashpot.classroom.grading import grade_run
from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.reports.class_report import report_page
from dashpot.classroom.reports.gradebook import gradebook_rows
from dashpot.classroom.reports.summary import describe
from dashpot.classroom.scoring.leftovers import Leftover
from dashpot.classroom.scoring.results import AppliedItem, PartResult, Results, StudentResult
from dashpot.grader.credit import FORMAT_1_POLICY
from dashpot.grader.key import Key, Mistake
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run, Student
from dashpot.record.store import open_run
from tests.classroom.course import ONE, THREE, TWO, folder_of, hand_in, make_run, right
from tests.commands import dashpot
from tests.record.saving import save_run


def section(page, heading):
    found = re.search(rf"<h2[^>]*>{heading}.*?(?=<h2|</main)", page, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", found[0])).split())


def report(run):
    return (run / "graded/report.html").read_text("utf-8")


def class_of(size):
    return [Student(f"s{index}", f"Sample {index}") for index in range(size)]


def run_with(tmp_path, size, key_of, **settings):
    """Its one part is worth 4."""
    students = tuple(class_of(size))
    parts = ((IssuedPart("1a", "answer", 4, key_of(index)),) for index in range(size))
    papers = (
        Paper(student.id, (IssuedProblem("p", "p", "A problem", {}, own),))
        for student, own in zip(students, parts, strict=True)
    )
    save_run(tmp_path / "run", Run("ps", "PS", "", None, students, **settings), papers)
    return tmp_path / "run"


def page_of(run, *students, **fields):
    return report_page(open_run(run), Results("ps3", students, **fields)).decode()


def marked(id, *parts, **fields):
    """A student whose work is on paper. Each part is its score of 10, and then its items."""
    results = tuple(
        PartResult(
            label,
            "review" if score is None else "correct" if score == 10 else "incorrect",
            score,
            10,
            problem="spring",
            name=label,
            decided=score is not None,
            items=tuple(items),
            follow_through=any(each.follow_through for each in items),
        )
        for label, (score, *items) in zip(("1a", "1b", "1c"), parts, strict=False)
    )
    scores = [part.score for part in results]
    total = sum(filter(None, scores))
    fields = {"name": f"Sample {id}", "pages": ("page.jpg",)} | fields
    return StudentResult(id, total, 10 * len(parts), scores.count(None), results, **fields)


def test_the_right_half_of_an_answer_is_no_common_mistake(tmp_path):
    key = Key("system", "m*x'' = -k*x; m*y'' = -k*y", ("k", "m"), varying=("x", "y"))
    run = run_with(tmp_path, 2, lambda index: key)
    hand_in(run, dict.fromkeys(("s0", "s1"), "1a: m*x'' = -k*x; m*y'' = -k*(y"))
    dashpot("marks", run, folder_of(tmp_path, {"m.csv": "id,1a\ns0,2\ns1,2"}) / "m.csv")

    dashpot("grade", run, "--no-feedback", "--jobs", 1)

    assert "k*x" not in section(report(run), "Most common mistakes")


@pytest.mark.parametrize("credit", [{}, FORMAT_1_POLICY.to_data()])
def test_a_missing_unit_and_a_factor_of_two_pi_are_counted_alone_and_together(tmp_path, credit):
    run = run_with(tmp_path, 5, lambda index: Key("quantity", "10 rad/s"), credit=credit)
    answers = ("10", "10.0", "62.83", "62.83 rad/s", "1.592 rad/s")

    hand_in(run, {f"s{index}": f"1a: {answer}" for index, answer in enumerate(answers)})

    listed = section(report(run), "Most common mistakes")
    assert re.search(r"3 [\d.]+ 1a The unit is missing\.", listed)
    assert re.search(r"3 [\d.]+ 1a It is off by a factor of 2π", listed)


def test_a_cause_is_not_told_in_one_students_numbers(tmp_path):
    def key_of(index):
        say = f"The radius is used for the diameter. It is {index + 2}.5 m."
        return Key("quantity", f"{index + 2} m", mistakes=(Mistake("radius", "77 m", say, ""),))

    run = run_with(tmp_path, 3, key_of)

    hand_in(run, {"s0": "1a: 77 m", "s1": "1a: 77 m", "s2": "1a: 77"})

    listed = section(report(run), "Most common mistakes")
    assert "3 5.25 1a The radius is used for the diameter." in listed and ".5 m" not in listed


def test_the_mean_counts_neither_absent_students_nor_totals_with_no_score(tmp_path):
    run = make_run(tmp_path, manual=True)
    hand_in(run, {ONE: right(0), TWO: right(1)})
    marks = folder_of(tmp_path, {"m.csv": f"id,2b\n{ONE},4\n{THREE},0"})
    dashpot("marks", run, marks / "m.csv")

    said = dashpot("grade", run, "--no-feedback", "--jobs", 1)

    assert "mean 24 of 25" in said and "<b>24</b> mean" in report(run)
    assert "Sample Three 00789 Handed in nothing" in section(report(run), "Who needs help")


def test_the_report_opens_with_what_cost_most_and_who_needs_help(tmp_path):
    run = make_run(tmp_path, class_of(5))
    sheets = {f"s{index}": right(index).replace("-k", "k") for index in range(3)}
    sheets |= {"s2": "1a: k*x/m", "s3": right(3)}

    hand_in(run, sheets)

    page = report(run)
    assert re.findall("<h2>(.*)</h2>", page)[:2] == ["What to teach again", "Who needs help"]
    teach, help = section(page, "What to teach again"), section(page, "Who needs help")
    assert "The spring pulls back" in teach and "3 students lost 24 points" in teach
    assert teach.index("A spring") < teach.index("Its motion")
    assert "Sample 2 s2 Earned 0%" in help and "Sample 4 s4 Handed in nothing" in help
    assert "Sample 0" not in help and "Sample 3" not in help


def test_rubric_items_are_causes_but_verdicts_and_followed_parts_are_not(tmp_path):
    sign = AppliedItem("sign", "The damper pushes the wrong way.", "", 0.5)
    again = replace(sign, credit=0.8, follow_through=True)
    own = AppliedItem("own:1", "No axes are drawn.", "", 0.9, is_own=True)
    wrong = AppliedItem("wrong", "Wrong.", "", 0)
    students = [marked(id, (4, sign, own), (8, again), (0, wrong)) for id in (ONE, TWO)]

    listed = section(page_of(make_run(tmp_path), *students), "Most common mistakes")

    assert "2 10 1a The damper pushes the wrong way. 2 2 1a No axes are drawn." in listed
    assert "Wrong." not in listed and "1b" not in listed


def test_a_repeated_mistake_is_a_reason_for_help_and_an_unmarked_part_is_none(tmp_path):
    unit = (7.5, AppliedItem("missing-unit", "The unit is missing.", "", 0.75))
    students = marked(ONE, unit, unit, unit), marked(TWO, (0,), (None,), (None,))

    help = section(page_of(make_run(tmp_path), *students), "Who needs help")

    assert f"The unit is missing. Sample {ONE}" in help and TWO not in help


def test_every_page_is_accounted_for_and_a_stack_of_exams_takes_a_few_lines(tmp_path):
    run = make_run(tmp_path)
    students = []
    for index in range(30):
        labels = [f"{n}a" for n in range(1, 6) if index >> (n - 1) & 1]
        left = [Leftover("empty", label, "it looks empty") for label in labels]
        left += [Leftover("unmarked", "6a", ""), Leftover("page", "", "a copy awaits its owner")]
        students.append(marked(f"s{index}", (None,), final=False, leftovers=tuple(left)))
    pages = [PageAccount(f"p{n}", "placed", f"scans.pdf, page {n}") for n in range(10, 68)]
    pages += [
        PageAccount("a", "unknown", "scans.pdf, page 7", "no code was read", is_open=True),
        PageAccount("b", "foreign", "scans.pdf, page 8"),
        PageAccount("", "missing", "page 2", student="s1", number=2),
    ]
    copy = CopyAccount("c", "Version B, copy 12", (), (), is_open=True)
    results = Results("ps3", tuple(students), pages=tuple(pages), copies=(copy,))

    said = describe(replace(grade_run(run, [], feedback="none"), results=results))
    listed = section(report_page(open_run(run), results).decode(), "Scanned pages")

    counts = "58 placed, 1 missing, 1 of another assignment, 1 unknown"
    assert counts in said and counts in listed
    assert len(said.splitlines()) < 14 and "dashpot review" in said
    assert "mean" not in said and "dashpot accept" not in said
    assert all(words in listed for words in ("page 7", "no code was read", "Sample s1", "copy 12"))
    assert "page 10" not in listed
    assert "boxes that look empty: 1a, 2a" in gradebook_rows(results)[4][-1]
