"""Practising in a browser, with the real grader in its worker."""

import json
import shutil
from threading import Event

import pytest
from playwright.sync_api import expect

from dashpot.generator.practice import runtime as runtimes
from dashpot.generator.practice import site as sites
from dashpot.record.archives import own_source
from tests.commands import assignment_file, dashpot
from tests.generator.answering import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    field,
    opened,
    scrolls_sideways,
)
from tests.grader.cases import CORPUS
from tests.hosting import QuietHandler, hosted
from tests.practice import two_graders
from tests.practice.practising import checked, outcome, practice_keys, press, typed

BLOCK = """
title = "A block <b>&</b> its spring"
ask = ["fbd", "eom", "modes"]
[system]
m = { mass = "2 to 6 kg", moves = "x" }
k = { spring = "100 to 400 by 10 N/m", ends = ["ground", "m"] }
f = { force = "10 N", on = "m" }
"""
# No real answer is known to hang the grader or to crash it, so two are made to.
FAULTY = b"""
_grade_part = grade_part
def grade_part(key, answer, *others):
    while answer == "for ever":
        pass
    return _grade_part(key, answer, *others) if answer != "crash" else 1 / 0
"""


def made(folder, *flags):
    (folder / "block.toml").write_text(BLOCK)
    assignment = assignment_file(folder, "block.toml", 'random-translational\nparts = ["eom"]')
    dashpot("practice", assignment, "-o", folder / "site", "--variants", 2, *flags)
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory, runtime):
    return made(tmp_path_factory.mktemp("practice"), "--runtime", runtime)


def test_a_wrong_answer_gets_its_cause_and_the_mended_one_passes(each_browser, site):
    """On a phone in one browser, and on a laptop from disk in the other."""
    is_firefox = each_browser.browser_type.name == "firefox"
    with hosted(site) as host:
        address = (site / "index.html").as_uri() if is_firefox else host
        with opened(each_browser, address, DESKTOP if is_firefox else PHONE) as (page, requests):
            expect(page.locator("#problems")).to_contain_text("A block <b>&</b> its spring")
            for number, (size, direction) in enumerate([("f", "right"), ("k x", "right")], 1):
                field(page, f"1a: m: add a force, {direction}").click()
                field(page, f"1a: m, force {number}").fill(size)
            press(page, "Check", "1a")
            expect(outcome(page, "1a")).to_contain_text("Check which way each force")
            expect(outcome(page, "1a")).not_to_contain_text("reversed")
            press(page, "Show the cause", "1a")
            expect(outcome(page, "1a")).to_contain_text("is reversed")
            assert outcome(page, "1a").locator("math").count()
            checked(page, "1b", "m x'' = f + k x", "Correct for your earlier answer")
            assert is_firefox or accessibility_faults(page) == []
            assert not scrolls_sideways(page)

            field(page, "1a: m, force 2, direction").select_option("left")
            expect(outcome(page, "1a")).to_contain_text("Before your change")
            field(page, "Check, 1a").dblclick()
            expect(outcome(page, "1a")).to_have_text("Correct")
            expect(outcome(page, "1b")).not_to_contain_text("Correct for")
            checked(page, "1b", "m x'' + k x = f", "Correct$")
            checked(page, "1c", practice_keys(site)["1c"].text, "Correct$")
            expect(page.locator("#score")).to_contain_text("10 of 20")
            expect(page.locator("#variant")).to_contain_text("About this problem")

            page.get_by_role("button", name="New variant").click(click_count=2 - is_firefox)
            expect(page.locator("#part-1b textarea")).to_have_value("")
            checked(page, "1c", practice_keys(site)["1c"].text, "(Incorrect|Partly)")
            checked(page, "1c", practice_keys(site, 0, 1)["1c"].text, "Correct$")

            page.locator("#problems button").nth(1).click()
            page.get_by_role("button", name="New system").click()
            expect(page.locator("#variant")).not_to_have_attribute("inert", "")
            press(page, "Worked solution", "2a")
            expect(page.locator("#check-2a")).to_contain_text("Solution 2a")
            copied = checked(page, "2a", practice_keys(site, 1, 1)["2a"].text, "Correct$")
            expect(copied).to_contain_text("adds no points")
            page.get_by_role("button", name="Clear this variant").click()
            expect(page.locator("#part-2a textarea")).to_have_value("")
            copied = checked(page, "2a", practice_keys(site, 1, 1)["2a"].text, "Correct$")
            expect(copied).to_contain_text("adds no points")
            expect(page.locator("#score")).to_contain_text("10 of 20")

    assert [each for each in requests if not each.startswith((host, "blob:", "file:"))] == []


def test_work_goes_on_while_the_grader_loads_and_outlives_a_failure(browser, site):
    released, is_lost = Event(), [True]

    class SlowHost(QuietHandler):
        def do_GET(self):
            if "wasm" in self.path and released.wait(60) and is_lost:
                return self.send_error(404)
            return super().do_GET()

    with hosted(site, SlowHost) as address, opened(browser, address) as (page, _):
        checked(page, "1b", "m x'' + k x = f", "Checking")
        typed(page, "1c", "half a thought")
        expect(page.locator("#grader")).to_contain_text("Loading")
        released.set()
        expect(outcome(page, "1b")).to_contain_text("could not be started")

        other = page.context.new_page()
        other.goto(f"{address}index.html")
        expect(other.locator("#part-1c textarea")).to_have_value("half a thought")
        typed(other, "1c", "a whole one")
        expect(page.locator("#part-1c textarea")).to_have_value("a whole one")
        other.close()
        page.get_by_role("button", name="New variant").click()
        page.reload()
        expect(page.locator("#part-1b textarea")).to_have_value("")
        page.locator("#which").select_option(index=0)
        expect(page.locator("#part-1c textarea")).to_have_value("a whole one")
        expect(outcome(page, "1b")).to_contain_text("could not be started")

        is_lost.clear()
        press(page, "Check", "1b")
        expect(outcome(page, "1b")).to_have_text("Correct")
        page.get_by_role("button", name="Forget all my progress").click()
        expect(page.locator("#part-1b textarea")).to_have_value("")
        expect(page.locator("#score")).to_contain_text("0 of 20")


@pytest.mark.usefixtures("runtime")
def test_a_runaway_answer_costs_only_its_own_verdict(browser, tmp_path, monkeypatch):
    def faulty_source(packages):
        for name, data in own_source(packages):
            yield name, data + FAULTY * name.endswith("grader/practice.py")

    monkeypatch.setattr(runtimes, "own_source", faulty_source)
    site = made(tmp_path)
    with opened(browser, (site / "index.html").as_uri()) as (page, _):
        expect(page.locator("#grader")).to_contain_text("ready")
        page.clock.install()
        checked(page, "1b", "for ever", "Checking")
        checked(page, "1c", practice_keys(site)["1c"].text, "Checking")
        page.clock.fast_forward(1000 * sites.SECONDS_PER_PART)
        expect(outcome(page, "1b")).to_contain_text("could not finish")
        expect(outcome(page, "1c")).to_have_text("Correct")
        expect(checked(page, "1b", "crash", "Not decided")).to_contain_text("could not finish")


def test_the_browsers_verdicts_are_the_commands(each_browser, site, tmp_path):
    problems = ("bathroom-scale", "geared-servo", "antenna-pointing")
    attempts = two_graders.of_cases(CORPUS) + two_graders.of_sheets("ten-styles.jsonl")
    attempts += [each for id in problems for each in two_graders.of_problem(id)]
    address = two_graders.bare_page(shutil.copytree(site, tmp_path / "site"))
    with opened(each_browser, address) as (page, _):
        results = two_graders.in_browser(page, attempts)

    assert list(two_graders.disagreements(attempts, results)) == []
    assert 'follow_through": true' in json.dumps(results)
