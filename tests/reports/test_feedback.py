"""What feedback shows: the questions, a student's own arrows and names, and whole formulas."""

import gzip
import re
import shutil
from html import unescape
from itertools import combinations

import pypdfium2
import pytest

from dashpot.classroom.reports.arrows import own_diagrams
from dashpot.classroom.reports.typesetting import as_maths
from dashpot.documents.free_body import MISSING, WRONG
from dashpot.documents.html import inline_html
from dashpot.documents.layout.wrapping import wrapping_pieces
from dashpot.documents.scene import Label, Polyline
from dashpot.documents.speech import spoken
from dashpot.documents.subset.maths import parse_maths
from dashpot.drawing.canvas.outlines import Outline, label_box
from dashpot.grader.judge import judge, read_as
from dashpot.grader.key import Key
from dashpot.grader.own_names import in_own_names
from tests.classroom.course import grade, hand_in
from tests.commands import assignment_file, dashpot
from tests.documents.reading import text_of
from tests.generator.answering import accessibility_faults, scrolls_sideways
from tests.grader.models.marking import CART_A, CART_B, keys_of
from tests.grader.models.test_forces import FIRST, LEVEL, PULLED, SECOND

REVERSED = f"{FIRST}\nM2: K2(x2-x1) right, B2x2' left"
LONG_SUM = " + ".join(f"{n} K1 x1" for n in range(2, 30))
WIDE_ROW = "-(K1+K2+K1+K2)/M1, -(B1+B2+B1)/M1, (K2+K1+K1)/M1, 0"
ANSWERS = f"""1a:\n{REVERSED}
1b:\nM1 x1'' = ({LONG_SUM})/2\nM2 x2'' = {"*".join(["K1"] * 90)} x1 + sqrt({LONG_SUM})
1c: q = [x1 v1 x2 v2]; A = [0 1 0 0; {WIDE_ROW}; 0 0 0 1; {WIDE_ROW}]; {CART_B}
"""
PROBLEM = 'cart-force\nparts = ["fbd", "eom", "state_space"]'
STATEMENT, PROMPT = "rolls horizontally", "Draw free-body diagrams"


def generate(folder, top=""):
    (folder / "roster.csv").write_text("id\n11\n12\n")
    options = ("--roster", folder / "roster.csv", "--engine", "none", "--no-keys")
    dashpot("generate", assignment_file(folder, PROBLEM, top=top), "-o", folder / "run", *options)
    return folder / "run"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    run = generate(tmp_path_factory.mktemp("feedback"))
    hand_in(run, {"11.txt": ANSWERS}, feedback="hint")
    return run


@pytest.fixture
def run(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "run")


def html_of(run, student="11"):
    return unescape((run / f"graded/feedback/{student}.html").read_text("utf-8"))


def pdf_text(run, student="11"):
    return text_of((run / f"graded/feedback/{student}.pdf").read_bytes())


def marks(run):
    """How many arrows the diagrams' descriptions call wrong, and how many missing."""
    said = " ".join(re.findall(r'aria-label="(Your free-body[^"]*)', html_of(run)))
    assert said
    return said.count("(wrong)"), said.count("(missing")


def test_the_statement_and_data_stand_once_and_each_question_above_its_verdict(graded):
    for text in (html_of(graded), pdf_text(graded)):
        words = (STATEMENT, "Quantity", PROMPT, "1a. Partly", "equations of motion", "1b. ")
        assert text.count(STATEMENT) == text.count("Quantity") == 1
        assert [text.index(x) for x in words] == sorted(text.index(x) for x in words)


def test_every_letter_of_a_figure_is_defined_once(graded):
    defined = re.findall(r'<symbol id="(\w+)"', html_of(graded))

    assert sorted(defined) == sorted(set(re.findall(r'<use href="#(\w+)', html_of(graded))))


def test_the_graders_words_have_no_raw_name(graded):
    words = re.sub(r"<(style|pre|svg).*?</\1>", "", html_of(graded), flags=re.DOTALL)

    assert "Check which way each force on <math>" in words
    assert not re.search(r"[A-Za-z]_\d", words)


@pytest.mark.parametrize("folder", ["questions", "pictures"])
def test_feedback_goes_without_damaged_questions_and_has_them_again_once_they_are_back(run, folder):
    files = {file: file.read_bytes() for file in (run / "record" / folder).iterdir()}
    for file in files:
        file.write_bytes(b"damaged")
    grade(run, feedback="hint")
    assert STATEMENT not in html_of(run) and "1a. Partly" in pdf_text(run)

    for file, content in files.items():
        file.write_bytes(content)
    grade(run, feedback="hint")
    assert STATEMENT in html_of(run)


def test_a_passage_that_needs_tex_costs_the_pdf_only_that_passage(run):
    file = run / "record/questions/11.json.gz"
    content = gzip.decompress(file.read_bytes())
    file.write_bytes(
        gzip.compress(content.replace(b"Draw free-body", rb"\\ce{H2O} Draw free-body"))
    )
    grade(run, feedback="hint")

    assert STATEMENT in pdf_text(run) and "See the handout" in pdf_text(run)
    assert r"\ce{H2O}" in html_of(run)


def test_an_exam_shows_the_version_that_was_answered_and_nothing_to_an_absentee(tmp_path):
    run = generate(tmp_path, 'mode = "exam"\nversions = 2')
    tables = set()
    for letter in "AB":
        answers = {"11.txt": f"version: {letter}\n1a: {FIRST}"}
        hand_in(run, answers, feedback="verdict", fresh=True)
        stored = gzip.decompress((run / f"record/questions/version-{letter}.json.gz").read_bytes())
        table = re.search("<table>.*?</table>", html_of(run))[0]
        values = re.findall(r'"\$([\d.]+)\\\\,', stored.decode())
        assert values and all(f"<mn>{value}</mn>" in table for value in values)
        tables.add(table)

    assert len(tables) == 2
    assert STATEMENT not in html_of(run, "12")


@pytest.mark.parametrize(
    ("level", "shown"), [("verdict", (0, 0)), ("hint", (1, 0)), ("full", (1, 1))]
)
def test_each_level_marks_no_more_arrows_than_it_may(run, level, shown):
    grade(run, feedback=level, release_keys=True)

    assert marks(run) == shown
    assert ("A crossed arrow is wrong" in pdf_text(run)) == bool(shown[0])
    assert ("A dashed arrow" in pdf_text(run)) == (">Key<" in html_of(run)) == bool(shown[1])


@pytest.mark.parametrize(
    ("decision", "wrong"),
    [
        (("override", "11", "--part", "1a", "--score", 0.25), 0),
        (("amend", "1a", "--accept", REVERSED, "--credit", 0.9), 0),
        (("amend", "1a", "--key", REVERSED), 0),
        (("amend", "1a", "--key", REVERSED.replace("left", "right")), 3),
    ],
)
def test_the_marks_follow_what_the_instructor_decided(run, decision, wrong):
    dashpot(decision[0], run, *decision[1:])
    grade(run, feedback="hint")

    assert marks(run) == (wrong, 0)


def drawn(problem, answer, shows_missing=True):
    key = keys_of(problem)["fbd"]
    return list(own_diagrams(answer, key, judge(answer, key).message, shows_missing))


def headings(scene):
    """Of the straight arrows, as rounded unit vectors."""
    lines = [x.points for x in scene.shapes if isinstance(x, Polyline) and len(x.points) == 2]
    runs = [complex(*end) - complex(*start) for start, end in lines]
    return {(round(x.real / abs(x), 1), round(x.imag / abs(x), 1)) for x in runs if abs(x) > 0.5}


@pytest.mark.parametrize(
    ("problem", "arrow", "heading"),
    [
        ("incline-pulley", "m1: m1 g down", (0, -1)),
        ("incline-pulley", "m1: fa down the slope", (-0.9, -0.4)),
        ("incline-pulley", "m1: fa along +x1", (0.9, 0.4)),
        ("incline-pulley", "m1: fa toward the pulley", (0.9, 0.4)),
        ("incline-pulley", "m1: N out of the slope", (-0.4, 0.9)),
        ("hanging-masses", "m1: k x1 along -x", (0, 1)),
        ("double-pendulum", "M1: M1 g along +x", (0, -1)),
    ],
)
def test_an_arrow_points_as_the_grader_reads_it(problem, arrow, heading):
    assert headings(drawn(problem, arrow, False)[0].pictures[0]) == {heading}


@pytest.mark.parametrize(("word", "sense"), [("clockwise", -1), ("counterclockwise", 1)])
def test_a_torque_turns_as_it_was_typed(word, sense):
    arc = drawn("winch", f"J: tau {word}", False)[0].pictures[0].shapes[0].points
    start, end = complex(*arc[0]), complex(*arc[-1])

    assert (end / start).imag * sense > 0


def test_wrong_and_missing_arrows_differ_in_more_than_colour():
    shapes = drawn("cart-force", REVERSED)[0].pictures[1].shapes
    strokes = [x for x in shapes if isinstance(x, Polyline) and not x.closed]

    assert sum(x.pen.color == WRONG.color for x in strokes) == 3  # a shaft and a cross
    assert [x.pen.dashed for x in strokes if x.pen.color == MISSING.color] == [True]


@pytest.mark.parametrize(
    ("extra", "note"),
    [("M3: fa up", "want of a body"), ("M2: fa up the slope", "want of a direction")],
)
def test_an_arrow_that_cannot_be_drawn_is_listed(extra, note):
    _, remark = drawn("cart-force", f"{FIRST}\n{SECOND}\n{extra}")

    assert note in inline_html(remark.text)


def test_nothing_is_drawn_of_an_answer_with_no_readable_arrow():
    assert drawn("cart-force", "M1: K1( left") == []


def test_many_and_long_arrows_stay_apart():
    ways = ("up", "down", "left", "right", "up the slope", "into the slope", "clockwise")
    many = ", ".join(f"{n} k1 (x2 - x1)/3 {ways[n % 7]}" for n in range(2, 20))
    answer = f"{PULLED}, {many}\n{LEVEL}, {LONG_SUM.lower()} left"
    figure, remark = drawn("incline-pulley", answer)

    assert "9 more arrows" in remark.text and "your arrow 4" in figure.pictures[1].alt
    for scene in figure.pictures:
        boxes = [label_box(x).grown(-0.05) for x in scene.shapes if isinstance(x, Label)][:-1]
        lines = [Outline.of(x) for x in scene.shapes if not isinstance(x, Label)]
        assert not any(one.meets(other) for one, other in combinations(boxes, 2))
        assert not any(line.cuts(box) for line in lines for box in boxes)


MODEL = f"A = {CART_A}; {CART_B}"
TWINS = Key("expression", "2*v_C", varying=("v_C", "v_c"))


@pytest.mark.parametrize(
    ("problem", "part", "answer", "start"),
    [
        ("cart-force", "state_space", f"y = [x1, x1', x2, x2']; {MODEL}", "y = [x_1, x_1', x_2,"),
        ("cart-force", "state_space", f"q = [x1 v1 x2 v2]; {MODEL}", "q = [x_1, v_1, x_2, v_2]"),
        ("cart-force", "state_space", f"[x1, x1', x2, x2']; {MODEL}", "states = [x_1, x_1',"),
        ("cart-force", "fbd", "M1: B1 v1 left", "M_1: B_1*v_1 left"),
        ("cart-force", "states", "v1 = x2'; y = [x1, v1]", "[x_1, x_2']"),
        ("hardening-mount", "linearize", "2 x'' + 3 dx = df", "2*x'' + 3*dx = df"),
        ("", "", "2 v_c", "2*v_c"),
    ],
)
def test_an_answer_is_shown_in_its_own_names(problem, part, answer, start):
    key = keys_of(problem)[part] if problem else TWINS

    assert in_own_names(judge(answer, key).read_as, answer, key).startswith(start)


def test_the_reading_that_saved_sheets_are_compared_with_keeps_its_name_for_the_states():
    key = keys_of("cart-force")["state_space"]

    assert read_as(f"y = [x1, v1, x2, v2]; {MODEL}", key).read_as.startswith("x = [x_1, x_1',")


def test_a_force_along_an_axis_is_typeset():
    assert as_maths("m: k*x along -x_1") == (r"m\text{: } k x\ \text{along } {-}x_1",)


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"y = \frac{a + b + c + d}{e} - f", "y = (a + b + c + d)/(e) - f"),
        (r"\frac{a + b + c + d}{e} x", "((a + b + c + d)/(e)) x"),
        (r"2\left(a + b + c + d\right)", "2(a + b + c + d)"),
    ],
)
def test_a_formula_means_the_same_in_pieces(latex, same):
    pieces = wrapping_pieces(parse_maths(latex), 5)

    assert len(pieces) > 3
    assert " ".join(map(spoken, pieces)) == spoken(parse_maths(same))


CLIPPED = """() => [...document.querySelectorAll("math, pre, svg")].filter((each) => {
    const box = each.closest(".long, .display, .table");
    const shows = box && box.tabIndex === 0 && getComputedStyle(box).backgroundImage !== "none";
    const edge = (box || document.querySelector("main")).getBoundingClientRect().right;
    return !shows && each.getBoundingClientRect().right > edge + 1;
}).length"""
SCROLLING = """() => [...document.querySelectorAll("main *")]
    .filter((x) => getComputedStyle(x).overflowX === "auto" && x.scrollWidth > x.clientWidth + 1)
    .filter((x) => !x.querySelector("mtable.matrix, msqrt")).length"""


def test_on_a_phone_formulas_wrap_and_only_a_matrix_or_a_root_scrolls(graded, each_browser):
    page = each_browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((graded / "graded/feedback/11.html").as_uri())

    assert not scrolls_sideways(page)
    assert (page.evaluate(CLIPPED), page.evaluate(SCROLLING)) == (0, 0)
    assert accessibility_faults(page) == []
    page.close()


def test_nothing_runs_into_the_margin_of_the_pdf(graded):
    for page in pypdfium2.PdfDocument((graded / "graded/feedback/11.pdf").read_bytes()):
        text = page.get_textpage()
        right = max(text.get_charbox(at)[2] for at in range(text.count_chars()))
        assert right < page.get_width() - 60
