"""The forms in which one student's answers arrive."""

import io
from html import escape

import pytest

from dashpot.classroom.intake.attempts import without_prompts
from dashpot.classroom.intake.hand_in import Answer
from dashpot.classroom.intake.typed import parse_sheet
from tests.classroom.course import ONE, hand_in, right, statuses, unmatched, zip_of

SHEET = right(0, ONE)
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def answers(text):
    return {answer.label: answer.text for answer in parse_sheet(text, {"1a", "2a", "2b"}).answers}


def words(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def word_file(*paragraphs):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    document = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zip_of(
        io.BytesIO(), {"[Content_Types].xml": "", "word/document.xml": document}
    ).getvalue()


def test_an_answer_runs_to_the_next_label_and_keeps_its_indentation():
    text = "# a comment\n1a: def f(t, y):\n    # why\n    return y\n\n2a:\n  m1: k x up\n  m2: 0\n"

    assert answers(text) == {"1a": "def f(t, y):\n    return y", "2a": "m1: k x up\nm2: 0"}


@pytest.mark.parametrize(
    "label", ["2A:", " 2a :", "2a)", "2a.", "(2a)", "2(a):", "Q2a:", "2a：", "2a\t"]
)
def test_a_label_may_be_written_as_students_write_it(label):
    assert answers(f"1a: x\n{label} 5 m") == {"1a": "x", "2a": "5 m"}


def test_the_number_alone_labels_a_problem_of_one_part():
    assert answers("1: x\n2a: y\n2: z") == {"1a": "x", "2a": "y\n2: z"}


def test_a_rule_or_a_heading_before_the_next_label_is_no_part_of_the_answer():
    text = "1a: k\n---\nm\n-----\n\nProblem 2. Two blocks on a cart\n2a: 5 m\nQuestion 3"

    assert answers(text) == {"1a": "k\n---\nm", "2a": "5 m"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("x_1 = a; x_2 = b\nx_1 =\nx_2 =", "x_1 = a; x_2 = b"),
        ("x_1 =\nx_2 =\n\nx1 = a\nx2 = b", "x1 = a\nx2 = b"),
        ("x_1 =\na\nx_2 =", "x_1 =\na"),
        ("x_2 =", ""),
    ],
)
def test_the_blank_sheets_prompts_that_were_left_empty_spoil_nothing(typed, kept):
    assert without_prompts(Answer("1a", typed), "x_1 = \nx_2 = ").text == kept


def test_blank_parts_beside_an_unread_file_are_pointed_out(run):
    student = hand_in(run, {f"{ONE}/a.txt": "1a: 0", f"{ONE}/rest.png": b"\x89PNG"})[ONE]

    assert "rest.png" in student.notes[0]


def test_a_formulas_second_line_is_not_taken_for_a_label():
    assert answers("1a: k(a +\n2b) x\n2b: 1")["1a"] == "k(a +\n2b) x"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", SHEET.replace("\n", "\r\n").encode("utf-8-sig")),
        (
            "a.txt",
            SHEET.upper().replace("-K*X/M", "-k*x/m").replace("RAD/S", "rad/s").encode("utf-16"),
        ),
        ("a.txt", SHEET.replace("*", "·").replace("\n", "\r").encode("cp1252")),
        ("a", SHEET.replace(" ", "\u00a0")),
        ("a.docx", word_file(*map(words, SHEET.splitlines()))),
        ("a.html", "<h1>PS3</h1>" + "".join(f"<p>{line}&nbsp;</p>" for line in SHEET.splitlines())),
        ("a.html", f"<div>{SHEET.replace(chr(10), '<br>')}</div>"),
        ("a.rtf", "{\\rtf1\\ansi{\\fonttbl\\f0 Menlo;}\\f0 " + SHEET.replace("\n", "\\\n") + "}"),
        ("a.csv", f"Student ID;1A;2a\n{ONE};'-k*x/m;10,0 rad/s\n"),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_the_same_answers_earn_the_same_however_they_were_saved(run, name, content):
    assert hand_in(run, {name: content})[ONE].score == 20
    assert unmatched(run) == {}


def test_words_formatting_is_read_as_what_it_shows(run):
    power = words("1a: -k x m") + words("-1", '<w:vertAlign w:val="superscript"/>')
    deleted = f"<w:del>{words('+ 1')}</w:del>{words('+ 2', '<w:strike/>')}"
    fraction = f"<m:f><m:num>{words('20')}</m:num><m:den>{words('2')}</m:den></m:f>"
    file = word_file(
        power + deleted, f"{words('2a: ')}<m:oMath>{fraction}</m:oMath>{words(' rad/s')}"
    )

    assert hand_in(run, {f"{ONE}.docx": file})[ONE].score == 20


def test_an_answer_pasted_as_a_picture_awaits_review(run):
    page = '<p>1a: <img src="x.png"></p><p>2a: <img data-equation-content="10"> rad/s</p>'

    assert statuses(hand_in(run, {f"{ONE}.html": page})[ONE]) == ["review", "correct"]


def test_two_different_answers_to_one_part_await_review(run):
    student = hand_in(run, {"a.txt": f"1a:\n{SHEET}2a: 11 rad/s"})[ONE]

    assert statuses(student) == ["correct", "review"]
    assert "10 rad/s" in student.parts[1].answer and "11 rad/s" in student.parts[1].answer


def test_an_answer_under_an_unknown_label_is_reported_and_spoils_no_other(run):
    student = hand_in(run, {"a.txt": f"{SHEET}7c: 12"})[ONE]

    assert student.score == 20
    assert "7c" in student.notes[0]


@pytest.mark.parametrize(
    ("reading", "status"),
    [('"-k*x/m"', "correct"), ("“-k*x/m”", "correct"), ('"k"', "review"), ("null", "correct")],
)
def test_an_answer_that_the_sheet_read_otherwise_awaits_review(run, reading, status):
    student = hand_in(run, {f"{ONE}.txt": f"1a: -k*x/m\n#= 1a: {reading}\n"})[ONE]

    assert statuses(student) == [status, "blank"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\x89PNG\r\n",
        bytes(range(256)),
        b"%PDF-1.4 cut",
        b"PK\x03\x04 cut",
        "See attached.",
        "1a: " + "x" * 10**6,
    ],
    ids=lambda value: repr(value)[:12],
)
def test_an_unreadable_file_is_listed_and_is_never_a_plain_zero(run, content):
    student = hand_in(run, {f"{ONE}.txt": content})[ONE]

    assert (student.pending, student.final) == (2, False)
    assert [part.score for part in student.parts] == [None, None]
    assert list(unmatched(run)) == [f"in/{ONE}.txt"]


def filled_handout(**typed):
    import pikepdf

    from dashpot.documents.engines import make_pdfs
    from dashpot.documents.tree import AnswerBox, Document

    handout = Document("PS3", (AnswerBox("1a"), AnswerBox("2a")), hidden_fields=(("student", ONE),))
    saved = io.BytesIO()
    with pikepdf.open(io.BytesIO(make_pdfs([handout], "typst")[0].data)) as pdf:
        for field in pdf.Root.AcroForm.Fields:
            if str(field.T) in typed:
                field.V = typed[str(field.T)]
        pdf.save(saved)
    return saved.getvalue()


def test_a_filled_handout_counts_under_any_name(run):
    handout = filled_handout(**{"1a": "-k x/m", "2a": "10 rad/s"})

    assert hand_in(run, {"homework (2).pdf": handout})[ONE].score == 20


def test_a_handout_with_empty_fields_may_be_written_on_and_awaits_review(run):
    assert hand_in(run, {"homework.pdf": filled_handout()})[ONE].pending == 2
