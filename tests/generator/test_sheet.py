import json
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from dashpot.classroom.intake.typed import parse_sheet
from dashpot.classroom.plain_text import plain_text
from dashpot.classroom.scoring.verdicts import is_misread
from dashpot.grader.judge import public_spec
from dashpot.record.store import open_run
from tests.commands import assignment_file, dashpot, keys_of, roster_file
from tests.generator.answering import (
    QUICK,
    accessibility_faults,
    answer,
    downloaded,
    field,
    graded,
    opened,
    scrolls_sideways,
)
from tests.grader.random_typing import mangled

SAMPLE = Path(__file__).parents[2] / "examples" / "problem-set.toml"
NAME = r"</script><script>alert(1)</script> \input{x} 王"

TYPE_ALL = """(typed) => {
  for (const [label, text] of Object.entries(JSON.parse(typed))) {
    const area = document.querySelector(`#part-${label} textarea`);
    area.value = text;
    area.dispatchEvent(new Event("input"));
  }
  return document.getElementById("text").value;
}"""
# What a paste can bring along, and lines that mean something in the saved file.
LITTER = [*"\u202a\u00ad\ufeff\u00a0\u2028\x0b\x01\ud83d\u0308\t", "\n  ", "\n2m\n", "\n```\n"]
LITTER += ["#", "\n---", "\n5: ", "\n# a note\n", '\n#= 1b: "x"\n']


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    roster = roster_file(folder, f"00123,{NAME}")
    dashpot("generate", SAMPLE, "--roster", roster, "-o", folder / "run", *QUICK)
    return folder / "run"


@pytest.fixture(scope="module")
def parts(run):
    return [part for problem in keys_of(run)["00123"] for part in problem["parts"]]


def address(run, paper="00123"):
    return (run / f"sheets/{paper}.html").as_uri()


def pasted(random, key):
    text = key.text.replace("; ", "\n")
    text = mangled(random, text, key) if random.random() < 0.3 else text
    place = random.choice([0, len(text), random.randint(0, len(text))])
    return text[:place] + random.choice(LITTER) + text[place:]


def test_a_whole_problem_set_answered_on_the_sheet_earns_full_marks(browser, run, parts, tmp_path):
    with opened(browser, address(run)) as (page, requests):
        for part in parts[:12]:
            answer(page, part)
        before = page.locator("#text").input_value()
        page.reload()
        assert page.locator("#text").input_value() == before

        field(page, "Answer to 2i").fill("M1 x1'' = -K1 (x1 - x3")
        expect(page.locator("#part-2i")).to_contain_text("Cannot be read: ( is never closed")
        expect(page.locator("#part-2i mark")).to_have_text("(")
        expect(page.locator("#progress")).to_contain_text("1 unreadable")
        assert accessibility_faults(page) == []
        for part in parts[11:]:
            answer(page, part)
        expect(page.locator(".fault")).to_have_count(0)
        assert page.locator("#part-2i .reading .line").count() == 2
        assert page.locator("#part-1a .diagram polygon").count() >= 10
        assert not scrolls_sideways(page)
        saved = downloaded(page, "Save answers")

    result = graded(run, saved, tmp_path)["00123"]
    assert [part for part in result["parts"] if part["status"] != "correct"] == []
    assert result["score"] == result["out_of"]
    assert saved.count(b"\n#= ") == len(parts) - 1  # a function is not read in the browser
    assert set(requests) == {address(run)}


def test_a_name_stays_text(browser, run):
    with opened(browser, address(run)) as (page, _):
        expect(page.locator("header")).to_contain_text(NAME)


def test_arrows_are_placed_by_keyboard_or_by_pointing(browser, run):
    with opened(browser, address(run)) as (page, _):
        field(page, "1a: m_1: add a force, up").focus()
        page.keyboard.press("Enter")
        page.keyboard.type("k x1")
        diagram = page.locator("#part-1a .diagram").first
        box = diagram.bounding_box()
        diagram.click(position={"x": box["width"] / 2, "y": box["height"] - 5})
        page.keyboard.type("m1 g")
        assert "1a: m_1: k x1 up, m1 g down\n" in page.locator("#text").input_value()
        field(page, "1a: m_1, force 1: remove").click()
        assert "1a: m_1: m1 g down\n" in page.locator("#text").input_value()


def test_switching_editors_or_shrinking_a_grid_loses_nothing(browser, run):
    with opened(browser, address(run)) as (page, _):
        place, text = page.locator("#part-2e"), page.locator("#text")
        field(page, "2e: A, row 2, column 2").fill("-K1 / M1")
        field(page, "2e: A: remove a row").click()
        field(page, "2e: A: add a row").click()
        place.get_by_role("button", name="Type it as text").click()
        expect(field(page, "Answer to 2e")).to_have_value("A = [0, 0; 0, -K1 / M1]")
        field(page, "Answer to 2e").fill("A=[1 -K1; 0 0]")
        place.get_by_role("button", name="Back to the grids").click()
        expect(field(page, "2e: A, row 1, column 2")).to_have_value("-K1")
        assert "2e: A=[1 -K1; 0 0]\n" in text.input_value()


def test_a_saved_file_opens_again_and_a_strangers_does_not(browser, run, tmp_path):
    code = "def rhs(t, y, params):\n    return [y[1], 0]"
    with opened(browser, address(run)) as (page, _):
        field(page, "Answer to 2f").fill(code)
        saved = downloaded(page, "Save answers")
        page.get_by_role("button", name="Clear this sheet").click()
        expect(field(page, "Answer to 2f")).to_have_value("")

        (tmp_path / "other.txt").write_bytes(saved.replace(b"00123", b"00999"))
        page.locator("#file").set_input_files(tmp_path / "other.txt")
        expect(page.locator("#outcome")).to_contain_text("another student")
        (tmp_path / "own.txt").write_bytes(b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n"))
        page.locator("#file").set_input_files(tmp_path / "own.txt")
        expect(field(page, "Answer to 2f")).to_have_value(code)


def test_the_copied_text_is_the_saved_text(browser, run):
    with opened(browser, address(run)) as (page, _):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        field(page, "Answer to 4a").fill("3.13 rad/s")
        page.get_by_role("button", name="Copy as text").click()
        expect(page.locator("#outcome")).to_contain_text("Copied")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.encode() == downloaded(page, "Save answers")


def test_a_line_that_would_pass_for_a_label_is_flagged(browser, run):
    with opened(browser, address(run)) as (page, _):
        field(page, "Answer to 1b").fill("m1 x1'' = 0\n2a: 5")
        expect(page.locator("#part-1b")).to_contain_text("taken for a label")


def test_a_form_that_the_grader_would_call_ambiguous_is_flagged(browser, run):
    with opened(browser, address(run)) as (page, _):
        field(page, "Answer to 4a").fill("1,200 rad/s")
        field(page, "Answer to 2k").fill("K1/2M1")
        for label in ("4a", "2k"):
            expect(page.locator(f"#part-{label}")).to_contain_text("Can be read in two ways")
        field(page, "Answer to 2k").fill("K1/(2M1)")
        expect(page.locator("#part-2k .fault")).to_have_count(0)


def test_whatever_is_typed_reaches_the_grader_with_the_same_reading(browser, run):
    keys = {
        part.label: part.key for part in open_run(run).parts().values() if public_spec(part.key)
    }
    random, compared = Random(0), 0
    with opened(browser, address(run)) as (page, _):
        page.evaluate("document.querySelectorAll('button.quiet').forEach((b) => b.click())")
        for _ in range(12):
            typed = {label: pasted(random, key) for label, key in keys.items()}
            saved = page.evaluate(TYPE_ALL, json.dumps(typed))
            # As if two more parts were on paper, whose labels are then not in the file.
            sheet = parse_sheet(plain_text(saved.encode(), "", "symbols"), [*keys, "2m", "5a"])
            answers = [each for each in sheet.answers if each.label in keys]

            assert [each.label for each in answers] == list(keys)
            assert [each for each in answers if is_misread(each, keys[each.label])] == []
            compared += sum(bool(each.reading) for each in answers)
    assert compared > 60


def test_an_answer_that_is_edited_after_saving_goes_to_review(browser, run, tmp_path):
    with opened(browser, address(run)) as (page, _):
        field(page, "Answer to 4a").fill("3.13 rad/s")
        saved = downloaded(page, "Save answers")
    result = graded(run, saved.replace(b"4a: 3.13", b"4a: 3.31"), tmp_path)["00123"]
    assert [part["label"] for part in result["parts"] if part["status"] == "review"] == ["4a"]


def test_a_second_tab_does_not_undo_the_first(browser, run):
    with opened(browser, address(run)) as (page, _):
        other = page.context.new_page()
        other.goto(address(run))
        field(page, "Answer to 2a").fill("5")
        expect(field(other, "Answer to 2a")).to_have_value("5")


def test_a_shared_version_asks_for_the_id_and_is_graded(browser, tmp_path):
    assignment = assignment_file(tmp_path, "constraints", top="versions = 1")
    run = tmp_path / "run"
    dashpot("generate", assignment, "--count", 1, "-o", run, *QUICK)
    ((student, (problem,)),) = keys_of(run).items()
    with opened(browser, address(run, "version-A")) as (page, _):
        for part in problem["parts"]:
            answer(page, part)
        page.get_by_role("button", name="Save answers").click()
        expect(field(page, "Your student ID")).to_be_focused()
        page.keyboard.type(student)
        saved = downloaded(page, "Save answers")
    assert graded(run, saved, tmp_path)[student]["score"] == 10
