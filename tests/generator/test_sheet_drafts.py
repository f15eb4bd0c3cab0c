"""The drafts that a browser keeps: whose they are, and what may hide them."""

import json
import shutil
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.commands import assignment_file, dashpot
from tests.generator.answering import (
    QUICK,
    accessibility_faults,
    field,
    open_file,
    opened,
    sheet_of,
)

# What the sheet of release 30d4527 stored, as did every later one that kept editors' states.
OLD_PARTS = {
    "1a fbd": {
        "bodies": {
            "m_1": [{"direction": "down", "size": "m1 g"}],
            "m_2": [{"direction": "left", "size": ""}],
        }
    },
    "1b eom": {"text": "m1 x1'' = 0"},
    "1c equilibrium": {
        "values": {"x_2": "g"},
        "copied": "x_2 = g",
        "text": "x2 = 2 g",
        "asText": True,
    },
    "1d blocks": {"values": {"S1": "-"}},
    "2a state_space": {
        "grids": {
            "A": {"cells": {"2,0": "K1 / M1"}, "rows": 3, "columns": 3},
            "b": {"cells": {}, "rows": 3, "columns": 1},
        },
        "values": {"y": "[x1, v1, x2]"},
    },
    "2b rhs": {},
    "3a bode": {"text": "gain = 3 dB"},
    "3b damping": {"values": {}, "asText": False, "text": "zeta = 0.5"},  # opened, and then hidden
    "3c own": {"cells": {"0,1": "5"}, "rows": 2, "columns": 2},
    "3d pick": {"chosen": ["red"]},
}
MIGRATED = {
    "1a: m_1, force 1": "m1 g",
    "1a: m_2, force 1, direction": "left",
    "Answer to 1b": "m1 x1'' = 0",
    "1c: x_2": "2 g",
    "1d: S1": "-",
    "2a: y": "[x1, v1, x2]",
    "2a: A, row 3, column 1": "K1 / M1",
    "2a: b, row 3, column 1": "",
    "3a: gain of the first line at 1 rad/s": "3",
    "3b: zeta": "0.5",
    "3c, row 1, column 2": "5",
}
ID, FIRST, SECOND = "Your student ID", "Answer to 1a", "Answer to 1b"


@pytest.fixture(scope="module")
def version(tmp_path_factory):
    """Makes the sheet of a lettered version. All have one address, as on a course's site."""
    folder, numbers = tmp_path_factory.mktemp("versions"), count()

    def make(top="", problem="constraints"):
        run = folder / f"run{next(numbers)}"
        assignment = assignment_file(folder, problem, top=f"versions = 1\n{top}", name="ps1.toml")
        dashpot("generate", assignment, "--count", 1, "-o", run, *QUICK)
        return shutil.copy(run / "sheets/version-A.html", folder / "sheet.html").as_uri()

    return make


def store_old(page, name, student, parts):
    stored = [
        json.dumps(["dashpot", *name], separators=(",", ":")),
        json.dumps({"student": student, "parts": parts}),
    ]
    page.evaluate("([name, draft]) => localStorage.setItem(name, draft)", stored)
    page.reload()


def new_tab(page, student=""):
    tab = page.context.new_page()
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(page.url)
    if student:
        give_id(tab, student)
    return tab


def give_id(page, student):
    page.bring_to_front()
    field(page, ID).fill(student)
    page.keyboard.press("Tab")


def seen(page):
    return [field(page, name).input_value() for name in (ID, FIRST, SECOND)]


def press(page, words):
    page.get_by_role("button", name=words).click()


def test_a_draft_of_an_earlier_release_is_taken_over_once(browser, editors_run):
    with opened(browser, sheet_of(editors_run)) as (page, _):
        store_old(page, ["Set 1", "set", "7", ""], "", OLD_PARTS)
        assert {name: field(page, name).input_value() for name in MIGRATED} == MIGRATED
        expect(field(page.locator("#part-3d"), "red")).to_be_checked()

        field(page, "Answer to 1b").fill("newer")
        page.reload()
        expect(field(page, "Answer to 1b")).to_have_value("newer")
        expect(page.locator("#question")).to_be_empty()
        press(page, "Clear this sheet")
        assert page.evaluate("localStorage.length") == 0


def test_an_earlier_draft_under_another_title_is_offered(browser, editors_run):
    with opened(browser, sheet_of(editors_run)) as (page, _):
        store_old(page, ["Dynamcs, Set 1", "set", "7", ""], "", OLD_PARTS)
        expect(field(page, "Answer to 1b")).to_have_value("")
        press(page, "They are mine")
        expect(field(page, "Answer to 1b")).to_have_value("m1 x1'' = 0")


def test_an_earlier_draft_of_a_version_waits_for_its_id(browser, version):
    with opened(browser, version()) as (page, _):
        store_old(page, ["Set 1", "ps1", "", "A"], "1001", {"1a dof": {"text": "2"}})
        assert seen(page) == ["", "", ""]
        assert seen(new_tab(page, "1002")) == ["1002", "", ""]
        assert seen(new_tab(page, "1001")) == ["1001", "2", ""]


def test_a_new_title_keeps_a_draft_and_another_course_has_its_own(browser, version):
    with opened(browser, version('course = "Dynamcs"')) as (page, _):
        give_id(page, "1001")
        field(page, FIRST).fill("2")
        for other in ({"top": 'seed = "another"'}, {"problem": "pendulum-wall"}):
            version(**other)
            tab = new_tab(page, "1001")
            assert seen(tab) == ["1001", "", ""]
            field(tab, FIRST).fill("9")
            press(tab, "Clear this sheet")
        version('course = "Dynamics"')
        assert seen(new_tab(page, "1001")) == ["1001", "2", ""]


def test_students_who_share_a_browser_each_keep_their_own(each_browser, version):
    with opened(each_browser, version()) as (page, _):
        field(page, FIRST).fill("2")
        page.reload()
        give_id(page, "1010")
        give_id(page, "1001")
        press(page, "I corrected my ID")
        page.reload()
        assert seen(page) == ["1001", "2", ""]

        second = new_tab(page)
        assert seen(second) == ["", "", ""]
        expect(second.locator("#question")).to_be_empty()
        give_id(second, "1010")
        field(second, SECOND).fill("3")
        assert seen(second) == ["1010", "", "3"]

        give_id(page, "1003")  # a third sits down at the first one's tab
        press(page, "I am another student")
        assert seen(page) == ["1003", "", ""]
        field(page, ID).fill("1001")
        expect(field(page, FIRST)).to_have_value("2")


def test_answers_without_an_id_are_offered_and_never_replace_others(browser, version):
    with opened(browser, version()) as (page, _):
        field(new_tab(page, "1001"), FIRST).fill("2")
        field(page, FIRST).fill("5")
        field(page, SECOND).fill("3")

        later = new_tab(page)
        page.close()
        assert seen(later) == ["", "", ""]
        assert accessibility_faults(later) == []
        press(later, "They are mine")
        give_id(later, "1001")
        assert seen(later) == ["1001", "2", "3"]
        press(later, "They are mine")
        assert seen(later) == ["1001", "5", "3"]


def test_a_file_brings_its_id_and_clearing_takes_it_away(browser, version):
    with opened(browser, version()) as (page, _):
        open_file(page, b"student: 1001\nversion: A\n1a: 2")
        assert seen(page) == ["1001", "2", ""]
        press(page, "Clear this sheet")
        assert (seen(page), page.evaluate("localStorage.length")) == (["", "", ""], 0)
        press(page, "Undo clearing")
        assert seen(new_tab(page, "1001")) == seen(page) == ["1001", "2", ""]


def test_a_tab_that_missed_a_change_does_not_undo_it(browser, editors_run):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    with opened(browser, sheet_of(editors_run)) as (page, _):
        page.add_init_script(deaf)
        page.reload()
        other = new_tab(page)
        field(other, "1c: x_1").fill("g")
        page.wait_for_function("localStorage.length")
        field(page, "Answer to 1b").fill("x1 = 0")
        expect(field(other, "Answer to 1b")).to_have_value("x1 = 0")
        expect(field(other, "1c: x_1")).to_have_value("g")
        expect(field(other, "1c: x_1")).to_be_focused()


def test_a_full_storage_is_announced_and_takes_nothing_from_the_page(browser, editors_run):
    with opened(browser, sheet_of(editors_run)) as (page, _):
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        field(page, "Answer to 1b").fill("x1 = 0")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#no-draft")).to_be_visible()
        assert "1b: x1 = 0" in page.input_value("#text")
