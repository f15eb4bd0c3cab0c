"""A sheet loses nothing on its way through editors, reloads, files and devices."""

import json
from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dashpot.documents import templating
from dashpot.documents.html.scripts import script_data
from dashpot.generator.papers.drafting import AssignedPart
from dashpot.generator.papers.key_listing import answer_lines
from dashpot.generator.sheets.editors import page_script, part_data
from dashpot.grader.judge import judge
from dashpot.grader.kinds.table import kind_of
from dashpot.problems.catalog import built_in_ids
from dashpot.problems.loading import load_problem
from tests.commands import dashpot, keys_of
from tests.generator.answering import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    answer,
    downloaded,
    field,
    graded,
    open_file,
    opened,
    scrolls_sideways,
    sheet_of,
)

MISTAKES = 2  # of each part. With None, all are tried, in three times as long.
CLUMSY_STUDENT = (Path(__file__).parent / "clumsy_student.js").read_text(encoding="utf-8")
FIELDS = """() => [...document.querySelectorAll(".part :is(input, select, textarea)")].map(
  (each) => [each.ariaLabel, each.checked, each.value || each.placeholder])"""
# Opens each file in its part, and then changes a field and changes it back.
EDIT_AND_UNDO = """(cases) => JSON.stringify(JSON.parse(cases).map(([place, file]) => {
  document.body.innerHTML = '<div id="part-1a"><div id="how-1a"></div></div>';
  const stored = { text: parseSheetText(file).answers.get("1a") };
  const { fault } = showPart(PARTS[place], stored, () => {});
  const input = document.querySelector("input");
  if (!input || input.closest("[inert]")) return null;
  for (const value of [`${input.value}(`, input.value]) {
    if (input.type === "checkbox") input.click();
    else Object.assign(input, { value }).dispatchEvent(new Event("input"));
  }
  return [handedIn(stored.text), fault && fault.title + fault.reason];
}))"""


@pytest.fixture(scope="module")
def parts(editors_run):
    return [part for problem in keys_of(editors_run)["7"] for part in problem["parts"]]


def test_a_sheet_goes_to_a_phone_and_back_and_earns_full_marks(
    each_browser, editors_run, parts, tmp_path
):
    address = sheet_of(editors_run)
    with (
        opened(each_browser, address) as (laptop, _),
        opened(each_browser, address, PHONE) as (phone, _),
    ):
        for part in parts:
            answer(laptop, part)
        unfinished = [
            "1a: m_1, force 1",
            "1c: x_1",
            "2a: A, row 2, column 1",
            "3c, row 1, column 1",
        ]
        unfinished += ["3a: slope of the first line"]
        right = {name: field(laptop, name).input_value() for name in unfinished}
        for name, typed in zip(unfinished, ["", "(k_1; x_2 = #", "1,5", "2)", "(2"], strict=True):
            field(laptop, name).fill(typed)
        sign = field(laptop, "1d: S2").input_value()
        field(laptop, "1d: S2").select_option("")

        open_file(phone, downloaded(laptop, "Save answers"))
        assert phone.evaluate(FIELDS) == laptop.evaluate(FIELDS)
        assert accessibility_faults(phone) == []
        assert not scrolls_sideways(phone)
        phone.evaluate(
            "for (_ of [1, 2]) document.querySelectorAll('.quiet').forEach((b) => b.click())"
        )
        for name, typed in right.items():
            field(phone, name).fill(typed)
        field(phone, "1d: S2").select_option(sign)
        phone.reload()

        open_file(laptop, downloaded(phone, "Save answers"))
        assert laptop.evaluate(FIELDS) == phone.evaluate(FIELDS)
        expect(laptop.locator("#summary")).to_contain_text("Every part is answered")
        result = graded(editors_run, downloaded(laptop, "Save answers"), tmp_path)["7"]
    assert {part["status"] for part in result["parts"]} == {"correct"}
    assert result["score"] == result["out_of"]


def wander(page, parts, seed, reloads, steps):
    keys = {f"part-{part['label']}": part["key"] for part in parts}
    state = {"seed": 7919 * seed + 1, "log": [], "files": [], "opened": 0}
    for _ in range(reloads):
        run = f"async (data) => JSON.stringify(await (\n{CLUMSY_STUDENT})(JSON.parse(data)))"
        state = json.loads(page.evaluate(run, json.dumps([state, steps, keys])))
        page.reload()
    return state


@pytest.mark.parametrize(("device", "seed"), [(DESKTOP, 1), (PHONE, 2)], ids=["laptop", "phone"])
def test_random_edits_switches_reloads_and_openings_lose_nothing(
    each_browser, editors_run, parts, device, seed
):
    with opened(each_browser, sheet_of(editors_run), device) as (page, _):
        assert wander(page, parts, seed, reloads=3, steps=50)["opened"]


def test_a_key_opens_in_the_editors_however_it_was_saved(browser, editors_run):
    key = dashpot("key", editors_run, "--student", "7").replace("\n", "\r\n")
    with opened(browser, sheet_of(editors_run)) as (page, _):
        open_file(page, key.encode())
        text = page.input_value("#text")
        assert page.locator(".quiet", has_text="Back to").count() == 0
        expect(page.locator("#summary")).to_contain_text("Every part is answered")
        for saved in (key.encode("utf-16"), key.encode("utf-16-be"), key.encode("utf-8-sig")):
            assert open_file(page, saved) == "Opened 12 of 12 answers."
            assert page.input_value("#text") == text
        open_file(page, "3e: 2.5 µm".encode("cp1252"))
        expect(field(page, "Answer to 3e")).to_have_value("2.5 µm")


def test_opening_replaces_and_can_be_undone_as_clearing_can(browser, editors_run):
    blank = (editors_run / "sheets/7.txt").read_text(encoding="utf-8")
    code = "# by Newton\ndef rhs(t, y, params):\n# 2a: the rates\n    # both\n    return [y[1], 0]"
    with opened(browser, sheet_of(editors_run)) as (page, _):
        field(page, "1c: x_2").fill("m_1 g")
        mine = page.input_value("#text")
        assert "nothing was changed" in open_file(page, blank.encode())
        assert page.input_value("#text") == mine

        filled = blank.replace("x_1 = ", "x_1 = g").replace("2b: ", f"2b:\n{code}")
        assert open_file(page, filled.encode()) == "Opened 2 of 12 answers."
        assert [field(page, f"1c: x_{n}").input_value() for n in (1, 2)] == ["g", ""]
        open_file(page, downloaded(page, "Save answers"))
        expect(field(page, "Answer to 2b")).to_have_value(code)
        theirs = page.input_value("#text")

        open_file(page, mine.encode())
        for button, text in [("Undo opening", theirs), ("Redo opening", mine)]:
            page.get_by_role("button", name=button).click()
            assert page.input_value("#text") == text
        page.get_by_role("button", name="Clear this sheet").click()
        assert page.evaluate("localStorage.length") == 0
        page.get_by_role("button", name="Undo clearing").click()
        page.reload()
        assert page.input_value("#text") == mine


def mistaken_answers(key):
    """Some mistakes of a diagram or a model are stored as wrong equations, and are no answers."""
    start = {"blocks": "G1 =", "state_space": "A ="}.get(key.kind, "")
    return (x.answer for x in kind_of(key).typical_mistakes(key) if start in x.answer)


def test_built_in_keys_and_mistakes_fill_their_editors_and_grade_alike(browser):
    posed = [part for id in built_in_ids() for part in load_problem(id).nominal({}).parts]
    guided = [
        part
        for part in posed
        if part.entry.names or part.entry.bodies or part.entry.choices or part.key.kind == "bode"
    ]
    cases = [
        (place, text)
        for place, part in enumerate(guided)
        for text in (part.key.text, *islice(mistaken_answers(part.key), MISTAKES))
    ]
    data = script_data([part_data(AssignedPart("1a", 1, False, part)) for part in guided])
    own = f"{templating.asset('sheet', 'saved.js')}const PARTS = {data};"
    with opened(browser, "about:blank") as (page, _):
        page.add_script_tag(content=page_script(f"{own} window.editAndUndo = {EDIT_AND_UNDO};"))
        files = json.dumps([(place, answer_lines("1a", text)) for place, text in cases])
        results = json.loads(page.evaluate("(files) => editAndUndo(files)", files))

    assert len(cases) > 200
    assert [case for case, result in zip(cases, results, strict=True) if not result] == []
    for (place, text), (edited, fault) in zip(cases, results, strict=True):
        key = guided[place].key
        assert not (fault and text == key.text), text
        if edited != text:
            before, after = judge(text, key), judge(edited, key)
            assert (after.status, after.credit) == (before.status, before.credit), edited
