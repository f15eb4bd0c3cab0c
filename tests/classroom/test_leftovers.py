"""Nothing in doubt is final: what a score does not use is shown, until someone settles it."""

import json
from dataclasses import replace
from random import Random

import pytest

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Received, Sheet
from dashpot.classroom.intake.kept import KEPT_FILE, encode_received
from dashpot.classroom.reports.feedback import still_to_see
from dashpot.record.run import Student
from tests.classroom.course import (
    ONE,
    STUDENTS,
    THREE,
    TWO,
    folder_of,
    frequency,
    grade,
    hand_in,
    make_run,
    right,
    rows_of,
    statuses,
)
from tests.commands import assignment_file, dashpot, refusal, results_of

OPEN_BRACKET = "1a: -k*(x/m\n2a: 10 rad/s"
PHOTO = b"\x89PNG\r\n"


def attempt(student, hour, name="a.txt"):
    return f"PS3_{student}_attempt_2027-02-12-{hour}-00-00_{name}"


def test_an_unreadable_part_keeps_its_score_and_every_output_says_why_it_is_not_final(run):
    said = dashpot("grade", run, folder_of(run.parent / "in", {ONE: OPEN_BRACKET}), "--jobs", 1)

    student, out = results_of(run)[ONE], run / "graded"
    assert (student["score"], student["pending"], student["final"]) == (12, 0, False)
    assert f"{ONE}: unreadable: 1a" in said and "dashpot accept" in said
    row = rows_of(out / "gradebook.csv")[0]
    assert (row["final"], row["notes"]) == ("not final", "unreadable: 1a")
    assert "unreadable: 1a" in (out / "report.html").read_text("utf-8")
    assert "what could not be read in 1a" in (out / f"feedback/{ONE}.html").read_text("utf-8")
    assert "Because:   unreadable: 1a" in dashpot("explain", run, ONE, "2a")


@pytest.mark.parametrize(
    ("command", "score"),
    [
        (["accept"], 12),
        (["accept", ONE], 12),
        (["override", ONE, "--part", "1a", "--score", 3], 15),
        (["override", ONE, "--score", 19], 19),
        (["amend", "1a", "--everyone"], 20),
    ],
    ids=str,
)
def test_a_decision_settles_it(run, command, score):
    hand_in(run, {ONE: OPEN_BRACKET})

    dashpot(command[0], run, *command[1:])

    student = grade(run)[ONE]
    assert (student.score, student.final) == (score, True)


def test_an_acceptance_covers_only_what_was_seen_and_can_be_withdrawn(run):
    hand_in(run, {ONE: OPEN_BRACKET, TWO: f"x = 3\n{right(1)}", THREE: f"x = 4\n{right(2)}"})
    assert "x = 3" in dashpot("accept", run)
    assert "nothing to accept" in dashpot("accept", run)

    results = hand_in(run, {ONE: "1a: -k*(x/(m", TWO: f"x = 5\n{right(1)}"})
    assert [student.final for student in results.values()] == [False, False, True]

    dashpot("accept", run, THREE, "--undo")
    assert not grade(run)[THREE].final


def test_accepting_gives_no_score_to_a_part_that_has_none(tmp_path):
    run = make_run(tmp_path, manual=True)
    hand_in(run, {ONE: OPEN_BRACKET})

    assert "still needs its score" in dashpot("accept", run)

    assert grade(run)[ONE].reasons == ["to be marked: 2b"]
    assert "no student" in refusal("accept", run, "999")


def test_an_assignment_can_opt_out_for_unreadable_parts_alone(tmp_path):
    run = make_run(tmp_path, credit={"hold_unreadable": False})

    results = hand_in(run, {ONE: OPEN_BRACKET, TWO: f"{right(1)}7c: 12"})

    assert [student.final for student in results.values()] == [True, False, True]


def test_an_export_leaves_out_a_total_until_it_is_accepted(run, tmp_path):
    hand_in(run, {ONE: f"{right(0)}# 2a: 11 rad/s"})
    export = tmp_path / "export.csv"
    export.write_text(f"OrgDefinedId,PS3 Points Grade,End-of-Line Indicator\n#{ONE},,#\n")
    assert f"{ONE}: the total is not final" in dashpot("export", run, export)

    dashpot("accept", run)
    grade(run)

    assert "1 scores" in dashpot("export", run, export)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"omega = 11 rad/s\n{right(0)}", "omega = 11"),
        (f"11 rad/s\n{right(0)}", "11 rad/s"),
        (f"-kx/m\n{right(0)}", "-kx/m"),
        ("nonholonomic\n2a: 10 rad/s", "nonholonomic"),
        (f"My laptop broke, so I put a new try in your mailbox at night\n{right(0)}", "mailbox"),
        (f"{right(0)}# 2a: 11 rad/s", "11 rad/s"),
        ("1a: -k*x/m\n2a:\n# 10 rad/s", "10 rad/s"),
        ("1a:\n# holonomic\n2a: 10 rad/s", "holonomic"),
        (f"{right(0)}7c: twelve", "twelve"),
        (f"{right(0)}7c) twelve", "twelve"),
        (f"{right(0)}Problem 7\nx = 12", "x = 12"),
        (f"name: Sample One 2a: 11 rad/s\n{right(0)}", "11 rad/s"),
        ('1a: -k*x/m\n#= 1a: "-k*x/m"\n2a:\n#= 2a: "10 rad/s"', "10 rad/s"),
        ("1a: -k*x/m; 2a 10 rad/s", "2a is blank"),
    ],
)  # fmt: skip
def test_text_that_may_be_an_answer_is_shown_and_holds_the_total(run, text, shown):
    student = hand_in(run, {ONE: text})[ONE]

    assert not student.final
    assert shown in rows_of(run / "graded/gradebook.csv")[0]["notes"]
    assert shown in (run / "graded/report.html").read_text("utf-8")
    assert "under no part's label" in still_to_see(student)


@pytest.mark.parametrize(
    "top",
    [
        "Problem Set 3\n=============",
        "# PS3\n## Sample One (00123)",
        "Sample One\nME 340, Section 2, Spring 2027\nHomework #3 - due Feb 12, 2027",
        "Name: Sample O'One\nDate: 2/12/2027 4:15 pm\nEmail: s.1@example.edu",
        "**Dynamics: PS3 answers**\n\nDear Professor,\nHere are my answers:",
        "# I worked on this with two friends from the other section, and we all checked it twice",
        "Problem 1. A spring",
        "Übungsblatt 3\nSam Example-Person",
    ],
)
@pytest.mark.parametrize("answers", [right(0), "1a:\n2a: 10 rad/s"])
def test_a_title_or_a_name_holds_nothing_up(run, top, answers):
    student = hand_in(run, {ONE: f"{top}\n{answers}"})[ONE]

    assert (student.final, student.notes) == (True, ())


def test_scoring_the_part_settles_an_answer_that_was_typed_as_a_comment(run):
    hand_in(run, {ONE: "Sam Example\n2a:\n# 10 rad/s"})

    dashpot("override", run, ONE, "--part", "2a", "--score", 12)

    assert grade(run)[ONE].final


def test_the_blank_sheets_own_lines_hold_nothing_up_unless_they_are_typed_into(tmp_path):
    run, problems = tmp_path / "run", ("pendulum-wall", "hanging-masses")
    options = ("--count", 3, "--engine", "none", "--no-keys", "--jobs", 1)
    dashpot("generate", assignment_file(tmp_path, *problems), "-o", run, *options)
    sheets = {path.name: path.read_text("utf-8") for path in (run / "sheets").glob("*.txt")}
    sheets["002.txt"] = sheets["002.txt"].replace("such as 1.234 rad/s", "such as 2.696 rad/s", 1)
    sheets["003.txt"] = sheets["003.txt"].replace("\n1a:", "\n# 2.696 rad/s\n1a:")

    results = hand_in(run, sheets)
    assert results["001"].leftovers == ()
    assert all("2.696 rad/s" in results[id].open[0].text for id in ("002", "003"))

    for path in (run / "sheets").iterdir():
        path.unlink()
    assert [grade(run)[id].final for id in ("001", "003")] == [True, False]


def test_a_label_that_may_be_a_formula_in_the_problems_symbols_is_shown(tmp_path):
    options = ("--count", 1, "--engine", "none", "--no-keys", "--jobs", 1)
    dashpot(
        "generate", assignment_file(tmp_path, "hanging-masses"), "-o", tmp_path / "run", *options
    )

    student = hand_in(tmp_path / "run", {"001.txt": "1a: m_1: m1 g down\n1b = k x1"})["001"]

    assert any("may go on with the formula of 1a" in reason for reason in student.reasons)
    student = hand_in(tmp_path / "run", {"001.txt": "1a m_1: m1 g down\n1b k x1 = 0"})["001"]
    assert [each for each in student.leftovers if each.kind == "text"] == []


@pytest.mark.parametrize(
    ("files", "is_final"),
    [
        ({f"{ONE}/a.txt": right(0), f"{ONE}/rest.png": PHOTO}, False),
        ({f"{ONE}/a.txt": right(0), f"{ONE}/copy.txt": right(0)}, True),
        ({attempt(ONE, 10): OPEN_BRACKET, attempt(ONE, 11): right(0)}, True),
        ({attempt(ONE, 10): PHOTO, attempt(ONE, 11): right(0)}, True),
        ({attempt(ONE, 10): "1a: -k*x/m", attempt(ONE, 11): "2a: 10 rad/s"}, False),
        ({attempt(ONE, 10): PHOTO, attempt(ONE, 11): "2a: 10 rad/s"}, False),
        ({ONE: right(0), "mine.txt": right(0, "Sample One")}, False),
        ({ONE: right(0), "old.txt": f"assignment: ps2\n{right(0, ONE)}"}, False),
        ({ONE: "1a: -k*x/m", "rest.txt": "2a: 10 rad/s"}, False),
        ({ONE: "1a: -k*x/m", "somebodys.txt": right(1)}, True),
    ],
)
def test_a_file_that_is_not_graded_holds_the_total_unless_it_is_plainly_spare(run, files, is_final):
    assert hand_in(run, files)[ONE].final == is_final

    dashpot("accept", run)

    assert all(student.final for student in grade(run).values())


def test_a_later_commands_file_does_not_silently_wipe_the_answers_that_it_lacks(run, tmp_path):
    hand_in(run, {f"{ONE}.txt": "1a: -k*x/m"})

    student = grade(run, folder_of(tmp_path / "late", {f"{ONE}.txt": "2a: 10 rad/s"}))[ONE]
    assert (student.score, student.final) == (12, False)
    assert "answers 1a" in student.notes[0]

    student = grade(run, folder_of(tmp_path / "later", {f"{ONE}.txt": right(0)}))[ONE]
    assert (student.score, student.final) == (20, True)


def test_choosing_an_attempt_does_not_cover_one_that_comes_later(run):
    hand_in(run, {attempt(ONE, 10): right(0), attempt(ONE, 11): "1a: 0"})
    dashpot("assign", run, attempt(ONE, 10), ONE)
    assert grade(run)[ONE].final

    student = hand_in(run, {attempt(ONE, 12): "1a: k"})[ONE]

    assert (student.score, student.final) == (20, False)


def test_marking_every_part_settles_the_file_that_could_not_be_read(run):
    hand_in(run, {f"{ONE}.png": PHOTO})

    dashpot("marks", run, folder_of(run.parent, {"m.csv": f"id,1a,2a\n{ONE},8,6"}) / "m.csv")

    assert grade(run)[ONE].final


ANSWERS = (Answer("1a", "-k*x/m"), Answer("2a", "10 rad/s"))
CLEAN = HandIn(f"{ONE}.txt", "1", Origin(), Sheet(ANSWERS))


@pytest.mark.parametrize(
    "hand_ins",
    [
        [replace(CLEAN, origin=Origin(doubt="look here"))],
        [replace(CLEAN, sheet=Sheet(ANSWERS, remarks=("look here",)))],
        [replace(CLEAN, sheet=Sheet((*ANSWERS, Answer("9a", "", doubt="look here"))))],
        [CLEAN, HandIn(f"{ONE}.pdf", "2", sheet=Sheet((Answer("1a", "", doubt="look here"),)))],
        [CLEAN, HandIn(f"{ONE}.odd", "2", fault="look here")],
    ],
)
def test_every_doubt_that_a_reader_or_a_platform_raises_holds_the_total(run, hand_ins):
    folder_of(run / "graded", {KEPT_FILE: encode_received(Received(tuple(hand_ins)), "ps3")})

    student = grade(run)[ONE]

    assert (student.score, student.final) == (20, False)
    assert "look here" in student.notes[0]


def test_each_column_of_a_form_is_used_or_shown(run):
    rows = [
        "Student ID,Section,Score,1a,2a,Q7. Extra,Anything else?",
        f"{ONE},2,0 / 20,-k*x/m,{frequency(0)},,no thanks",
        f"{TWO},2,0 / 20,-k*x/m,{frequency(1)},seven,",
        f"{THREE},2,0 / 20,-k*x/m,{frequency(2)},,or 21 rad/s",
    ]

    results = hand_in(run, {"form.csv": "\n".join(rows)})

    assert [student.final for student in results.values()] == [True, False, False]
    shown = [[each.text for each in student.leftovers] for student in results.values()]
    assert shown == [["no thanks"], ["7: seven"], ["or 21 rad/s"]]


def test_a_sheet_that_names_no_version_waits_until_the_instructor_says_which(tmp_path):
    run = make_run(tmp_path, [replace(s, version="A") for s in STUDENTS], versions=("A", "B"))
    results = hand_in(run, {ONE: right(1), TWO: f"version: A\n{right(0)}"})
    assert [student.final for student in results.values()] == [False, True, True]
    assert "8 as A, 20 as B" in results[ONE].open[0].cure
    assert "no version 'C'" in refusal("assign", run, ONE, ONE, "--version", "C")

    dashpot("assign", run, ONE, ONE, "--version", "b")
    student = grade(run)[ONE]
    assert (student.score, student.final, student.paper) == (20, True, "version-B")

    dashpot("assign", run, ONE, "--undo")
    assert statuses(grade(run)[ONE]) == ["correct", "incorrect"]


LABEL_STYLES = ["{}: ", "{}) ", "{} ", "### {}\n", "**{}** ", "# {}: ", "| {} | ", "{} = ", "Q{}. "]
STRAY_LINES = [
    "{}", "# {}", "## {}", "x = {}", "name: {}", "Problem 2 {}", "Problem 9\n{}", "7c: {}",
    "2b) {}", "(a) {}", "(b) {}", "1. {}", "| {} | y |", "#= 2a: {}", "---\n{}",
    "student: {id} {}", "Question 2. About the {}", "| Part | {} |\n|---|---|",
]  # fmt: skip
TIMES = ["2027-02-11 10:00", "2027-02-14 10:00", "03/01/2027 10:00", "last night", ""]


def random_work(random, id, tokens):
    """A student's files, and their row of a form. Each typed token is added to `tokens`."""

    def token():
        letters = "".join(random.choices("bcdfghjklmnpqrstvwxz", k=9))
        tokens.append(random.choice([letters, f"{random.randrange(10**6, 10**7)}.5"]))
        return tokens[-1]

    def sheet():
        answers = {"1a": "-k*x/m", "2a": "10 rad/s"}
        lines = [
            random.choice(LABEL_STYLES).format(label) + (token() if random.random() < 0.2 else text)
            for label, text in answers.items()
            if random.random() < 0.9
        ]
        for _ in range(random.choice([0, 0, 1, 1, 2, 3])):
            line = random.choice(STRAY_LINES).format(token(), id=id)
            lines.insert(random.randint(0, len(lines)), line)
        return "\n".join(lines)

    if random.random() < 0.25:
        cells = [id, random.choice(TIMES), "-k*x/m", "10 rad/s"]
        return {}, ",".join(cells + [random.choice([str, str, token])() for _ in range(3)])
    names = [attempt(id, 10), attempt(id, 10, "b.txt"), f"{id}/c.txt"]
    return {name: sheet() for name in names[: random.choice([1, 1, 1, 2, 3])]}, ""


@pytest.mark.parametrize("seed", range(2))
def test_every_typed_token_is_graded_or_shown_and_no_unknown_time_is_final(tmp_path, seed):
    random, ids = Random(seed), [f"s{number:04}" for number in range(120)]
    run = make_run(tmp_path, [Student(id) for id in ids], late={"percent_per_day": 10})
    tokens, files, rows = {id: [] for id in ids}, {}, {}
    for id in ids:
        own, rows[id] = random_work(random, id, tokens[id])
        files |= own
    files["form.csv"] = "\n".join(["id,Timestamp,1a,2a,Remarks,9z,", *rows.values()])

    results = hand_in(run, files)

    for id, student in results.items():
        shown = json.dumps([student.parts, student.leftovers], default=vars)
        lost = [token for token in tokens[id] if token not in shown]
        assert not (lost and student.final), (lost, student)
        graded = " ".join(part.answer for part in student.parts)
        numbers = [token for token in tokens[id] if token[0].isdigit() and token not in graded]
        assert not (numbers and student.final), (numbers, student)
        has_time = "c.txt" not in " ".join(student.files) and (not rows[id] or "2027-" in rows[id])
        assert has_time or not student.final
    assert 10 < sum(student.final for student in results.values()) < 110
