"""The editors as views of a text, and the faults that are marked in them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from dashpot.documents import templating
from dashpot.documents.html.scripts import script_data
from dashpot.generator.papers.drafting import AssignedPart
from dashpot.generator.sheets.editors import page_script, part_data
from dashpot.problems.loading import load_problem
from tests.commands import assignment_file, dashpot
from tests.generator.answering import (
    DESKTOP,
    PHONE,
    field,
    graded,
    open_file,
    opened,
    scrolls_sideways,
    sheet_of,
)

EXAMPLES = Path(__file__).parents[2] / "examples"
SLOPE = "m_1: m1 g down\nm_2: k2 x2 left"
MODEL = "y = [x1, v1]\nA = [0, 1; 2, 3]\nb = [0; 1]"
CELL = "2a: A, row 2, column 1"
GRID = """(grid) => {
  const { clientWidth, scrollWidth } = grid.querySelector(".scroller");
  const isWhole = (copy) =>
    copy.scrollWidth <= copy.clientWidth && copy.scrollHeight <= copy.clientHeight;
  return scrollWidth <= clientWidth + 1 && [...grid.querySelectorAll(".cell span")].every(isWhole);
}"""


@pytest.fixture(scope="module")
def page(browser, editors_run):
    with opened(browser, sheet_of(editors_run)) as (page, _):
        yield page


def give(page, label, text):
    open_file(page, f"{label}:\n{text}".encode())
    return page.locator(f"#part-{label}")


def marked(page):
    return page.evaluate("[...document.querySelectorAll('[aria-invalid]')].map((x) => x.ariaLabel)")


@pytest.mark.parametrize(
    ("label", "text", "name", "value"),
    [
        ("1a", "m1: m1 g down; m2: k2 x2 left", "1a: m_2, force 1", "k2 x2"),
        ("1a", "mass 2: k2 x2 (to the left)\nb2 x2' left", "1a: m_2, force 2", "b_2*x_2'"),
        ("1c", "x2 = m1 g/k2, x1 = (", "1c: x_1", "("),
        ("1c", "x1 = x2 = g", "1c: x_2", "g"),
        ("1d", "G1 = 1/m1; S2 = minus", "1d: S2", "-"),
        ("2a", "y = [x1 v1]; A = [0 1\n -K1/M1 -B1/M1]; b = [0; fa / M1]", CELL, "-K1/M1"),
        ("2a", "states: [x1, v1]\nA = [0 2; 1 0]'", CELL, "2"),
        ("2a", "y = [p, v1]\np = x1\nA = [[0, 1], [K9, 0]]\nB = [0; 1]", "2a: p", "x1"),
        ("3a", "gain = 3 dB\ncorners = \nslopes = ", "3a: gain of the first line at 1 rad/s", "3"),
        ("3c", "K = [1 2; 3 4]", "3c, row 2, column 1", "3"),
    ],
)
def test_typed_text_fills_the_editor_and_stays_as_typed(page, label, text, name, value):
    give(page, label, text)
    assert field(page, name).input_value() == value
    assert all(line.strip() in page.input_value("#text") for line in text.split("\n"))


@pytest.mark.parametrize(
    ("label", "text", "why"),
    [
        ("1a", "m1: m1 g down (the weight)", "no place"),
        ("1a", "m2: k2 x2 along -x2", "no place"),
        ("1c", "# from 1b\nx1 = g", "a comment"),
        ("1c", "k1 x1 = m1 g", "no place"),
        ("3c", "[1, 2; 3]", "the fault above"),
        ("3d", "red or blue", "the fault above"),
    ],
)
def test_text_that_an_editor_cannot_hold_stays_text_and_says_why(page, label, text, why):
    place = give(page, label, text)
    place.get_by_role("button", name="Back to").click()
    assert field(page, f"Answer to {label}").input_value() == text
    assert why in place.locator(".why").inner_text()


@pytest.mark.parametrize(
    ("label", "text", "name", "typed", "message"),
    [
        ("1a", SLOPE, "1a: m_2, force 1", "k9 x2", "m_2, arrow 1. Cannot be read: k9 is not in"),
        ("1a", SLOPE, "1a: m_2, force 1", "k2 x2 up", "type only the size here"),
        ("1a", SLOPE, "1a: m_2, force 1", "", "type the size of this arrow"),
        ("1a", SLOPE, "1a: m_1, force 1", "W", "only names the weight"),
        ("1c", "x1 = g; x2 = g", "1c: x_1", "k1/2m1", "x_1. Can be read in two ways"),
        ("1c", "x1 = g; x2 = g", "1c: x_1", "g; x2 = g", "more than its own value"),
        ("1c", "x1 = g; x2 = g", "1c: x_2", "?", "Not filled in: x_2"),
        ("2a", MODEL, CELL, "K1/(M1", "A, row 2, column 1. Cannot be read: ( is never closed"),
        ("2a", MODEL, CELL, "1,5", "type decimals with a point"),
        ("2a", MODEL, "2a: y", "[x1, q]", "y. Cannot be read: q is not in"),
        ("3a", "gain = 3 dB; corners = 5; slopes = 0, 20", "3a: corner 1", "5 +", "Corner 1."),
        ("3b", "omega_n = 1 Hz; zeta = 1", "3b: omega_n", "3 s", "s cannot be converted to rad/s"),
        ("3e", "1 ft", "Answer to 3e", "2.5 kg", "kg cannot be converted to m"),
    ],
)
def test_a_fault_is_marked_in_its_field_and_survives(page, label, text, name, typed, message):
    place = give(page, label, text)
    assert marked(page) == []
    field(page, name).fill(typed)
    saved = page.input_value("#text")
    give(page, "1b", "x1 = 0")
    open_file(page, saved.encode())
    page.get_by_role("button", name=f"Go to part {label}").click()

    expect(field(page, name)).to_be_focused()
    assert field(page, name).input_value() == typed
    assert marked(page) == [name]
    assert message in place.locator(".fault").inner_text()
    expect(place.locator(".fault")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("label", "text", "message"),
    [
        ("1a", "m1: m1 g down\nm2: k2 x2", "has no direction"),
        ("1a", "m1: m1 g down\nm2: k2 x2 up the slope", "not a direction for m_2"),
        ("1a", "m1: m1 g down\nm7: k2 x2 left", "there is no body m_7"),
        ("1a", "m1: m1 g down", "m_2. Not filled in"),
        ("1d", "G1 = 1; G2 = 1; G3 = 1; G4 = 1; G5 = 1; G6 = 1; S1 = +", "S2, S3, S4, S5, S6."),
        ("2a", MODEL.replace("v1", "v1, x2"), "it is 2 by 2, but there are 3 states"),
        ("2a", "A = [0, 1, 2; 2, 3, 4]\nb = [0; 1]", "it must be square"),
        ("2a", "y = [x1, v1]\nA = [0, 1; 2, 3]", "b. Not filled in"),
        ("3a", "gain = 3 dB; corners = [6, 80]; slopes = [-20, 0]", "one after each corner"),
        ("3a", "gain = 3 dB; corners = [-6]; slopes = [-20, 0]", "a frequency above zero"),
        ("3a", "gain = 3 dB; corners = [6 kg]; slopes = [-20, 0]", "kg cannot be converted"),
        ("3a", "gain = 3 dB", "First slope. Not filled in"),
    ],
)
def test_an_answer_that_the_grader_cannot_use_is_not_passed_as_done(page, label, text, message):
    assert message in " ".join(give(page, label, text).locator(".fault").all_inner_texts())
    assert page.inner_text("#progress").endswith(("1 unfinished", "1 unreadable"))


def test_what_the_grader_accepts_is_not_flagged(page):
    text = "m_1: N, m1 g down, T = k1 (x2 - x1) up the slope\nblock 2: T left, W down"
    assert give(page, "1a", text).locator(".fault").count() == 0


def test_a_corner_may_be_in_hertz(page):
    text = "gain = 3 dB; corners = [6 Hz, 900 rpm]; slopes = [-20, 0, 20]"
    assert give(page, "3a", text).locator(".fault").count() == 0


def test_a_removed_arrow_comes_back_by_undo(page):
    give(page, "1a", SLOPE)
    field(page, "1a: m_2, force 1: remove").click()
    page.keyboard.press("Control+z")
    assert field(page, "1a: m_2, force 1").input_value() == "k2 x2"
    assert "m_2: k2 x2 left" in page.input_value("#text")


def test_work_comes_back_however_often_a_file_was_opened_or_the_sheet_cleared(page):
    give(page, "3e", "1 m")
    field(page, "Answer to 3e").fill("typed here")
    for text in ("2 m", "2 m", "3 m"):
        give(page, "3e", text)
    for name in ("Clear this sheet", "Clear this sheet", "Undo clearing", *["Undo opening"] * 2):
        page.get_by_role("button", name=name).click()
    assert field(page, "Answer to 3e").input_value() == "typed here"


def test_grids_have_the_size_of_the_states_that_a_question_lists(browser, tmp_path):
    problem = tmp_path / "own.toml"
    problem.write_bytes((EXAMPLES / "linkages/upright-pendulum.toml").read_bytes())
    assignment = assignment_file(tmp_path, 'own.toml\nparts = ["state_space"]')
    dashpot("generate", assignment, "--count", 1, "-o", tmp_path / "run", "--engine", "none")
    with opened(browser, (tmp_path / "run/sheets/001.html").as_uri()) as (page, _):
        field(page, "1a: A, row 4, column 4").fill("1")
        place = give(page, "1a", "A = [0, 1; 2, 3]")
        assert "there are 4 states" in place.locator(".fault").first.inner_text()


def test_a_question_mark_is_no_answer(page):
    give(page, "3e", "1 m")
    for name in ("Answer to 3e", "1c: x_1", "3c, row 1, column 1"):
        field(page, name).fill("?")
    assert page.inner_text("#progress").startswith("0 of 12 answered")


def test_grids_follow_the_states_and_keep_their_size_and_entries(page):
    place = give(page, "2a", MODEL)
    field(page, "2a: y").fill("[x1 v1 x2 v2]")
    field(page, "2a: A, row 4, column 3").fill("K2")
    field(page, "2a: y").fill("[x1")
    field(page, "3c: add a row").click()
    page.reload()
    assert field(page, "2a: A, row 4, column 3").input_value() == "K2"
    assert page.locator("#part-3c input").count() == 6

    field(page, "2a: A: remove a row").click()
    for words in ("Type it as text", "Back to the grids"):
        place.get_by_role("button", name=words).click()
    field(page, "2a: A: add a row").click()
    assert field(page, "2a: A, row 4, column 3").input_value() == "K2"
    field(page, "3c, row 1, column 1").fill("0")
    assert "3c: [0, 0; 0, 0; 0, 0]\n" in page.input_value("#text")


def test_what_is_unfinished_takes_no_credit_from_the_rest(page, editors_run, tmp_path):
    key = dashpot("key", editors_run, "--student", "7")
    open_file(page, key.encode())
    for name in (
        "1a: m_1, force 2",
        "1c: x_1",
        *(f"2a: b, row {n}, column 1" for n in range(1, 5)),
    ):
        field(page, name).fill("")
    field(page, "2a: b: add a row").click()
    field(page, "1d: S2").select_option("")
    assert page.inner_text("#progress") == "8 of 12 answered, 4 unfinished"

    parts = graded(editors_run, page.input_value("#text").encode(), tmp_path)["7"]["parts"]
    shares = {x["label"]: x["score"] / x["points"] for x in parts if x["status"] != "correct"}
    # Each loses the share of one arrow, value, blank or entry.
    assert shares == pytest.approx({"1a": 6 / 7, "1c": 1 / 2, "1d": 11 / 12, "2a": 6 / 7}, abs=0.01)


def test_a_message_comes_on_screen_while_its_field_is_typed_in(browser, editors_run):
    with opened(browser, sheet_of(editors_run), PHONE) as (page, _):
        field(page, "2a: y").fill("[x1 v1 x2 v2]")
        field(page, CELL).evaluate("(cell) => cell.scrollIntoView({ block: 'end' })")
        field(page, CELL).press_sequentially("k9")
        expect(page.locator("#part-2a .fault").first).to_be_in_viewport(ratio=1)
        expect(field(page, CELL)).to_be_in_viewport(ratio=1)


def test_a_caption_describes_what_is_on_show(page):
    place = give(page, "1d", "G1 = 1")
    assert page.inner_text("#how-1d") == "Type each gain, and choose each sign."
    place.locator(".quiet").click()
    assert page.inner_text("#how-1d").startswith("Every blank by name")


@pytest.mark.parametrize(("device", "size"), [(DESKTOP, 6), (PHONE, 4)], ids=["laptop", "phone"])
def test_a_usual_grid_fits_and_a_larger_one_says_that_it_scrolls(
    each_browser, editors_run, device, size
):
    def matrix(count):
        return "A = [" + "; ".join([", ".join(["-(K_1 + K_2)/M_1"] * count)] * count) + "]"

    with opened(each_browser, sheet_of(editors_run), device) as (page, _):
        grid = give(page, "2a", matrix(size)).locator(".matrix-editor").first
        field(page, CELL).focus()
        assert grid.evaluate(GRID)
        expect(grid.get_by_text("Scroll sideways")).to_be_hidden()
        give(page, "2a", matrix(2 * size))
        expect(grid.get_by_text("Scroll sideways")).to_be_visible()
        assert not scrolls_sideways(page)


def test_wrong_arrows_stay_marked_until_the_next_edit(browser):
    part = AssignedPart("1a", 1, False, load_problem("incline-pulley").nominal({}).parts[0])
    stored = script_data({"text": "m_1: m1 g down, ? up, fa up\nm_2: k2 x2 left"})
    own = (
        f"showPart({script_data(part_data(part))}, {stored}, () => {{}}).markArrows([['m_1', 1]]);"
    )
    with opened(browser, "about:blank") as (page, _):
        page.set_content('<div id="part-1a"><div id="how-1a"></div></div>')
        page.add_style_tag(content=templating.asset("sheet", "sheet.css"))
        page.add_script_tag(content=page_script(own))
        assert page.locator(".arrow.marked input").input_value() == "fa"
        assert page.locator(".diagram g.marked").count() == 1
        field(page, "1a: m_2, force 1").fill("k2")
        assert page.locator(".marked").count() == 0
