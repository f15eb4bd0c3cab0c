"""An exam of thirty, from the printer through a shuffled scan to final totals, by keyboard."""

import os
import subprocess
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from benchmarks.scans.degrading import as_jpeg, as_pdf, degrade
from benchmarks.scans.sheets import printed
from dashpot.grader.credit import Policy
from dashpot.grader.rubric import rubric
from dashpot.record.store import open_run
from tests.classroom.course import rows_of
from tests.commands import COMMAND, assignment_file, dashpot, results_of, roster_file
from tests.generator.answering import accessibility_faults

STUDENTS = [str(100 + number) for number in range(1, 31)]
PAUSE = 700  # milliseconds, after which the page heeds keys again
LATE = STUDENTS[-1]  # whose pages are photographed while the marking is under way
PROBLEM = 'car-suspension\nparts = ["fbd", "eom"]\npoints = 10'


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    """The run, and for each student and part the key to press and the score that it must give."""
    folder, rng = tmp_path_factory.mktemp("exam"), Random(17)
    run, roster = folder / "run", roster_file(folder, *(f"{id},Sample {id}" for id in STUDENTS))
    assignment = assignment_file(folder, PROBLEM, top='mode = "exam"\nversions = 3')
    dashpot("generate", assignment, "--roster", roster, "-o", run, "--no-keys")
    dashpot("print", run)
    stored, wanted, pages = open_run(run), {}, []
    (folder / "late").mkdir()
    for sheet in printed(run / "class.pdf", run):
        student = STUDENTS[sheet.copy - 1]
        sheet.sign(f"Sample {student}", student)
        for label, part in stored.paper(sheet.paper).parts.items():
            item = rng.choice(rubric(part.key, Policy()))
            key, text, credit = rng.choices(
                [("r", part.key.text, 1), (item.shortcut, item.answer, item.credit), ("b", "", 0)],
                [4, 4, 1],
            )[0]
            if any((box.kind, box.label) == ("answer", label) for box in sheet.boxes):
                wanted[student, label] = key, credit * part.points
                assert not text or sheet.write(label, text)
        image = degrade(sheet.image, rng)
        if student == LATE:
            (folder / f"late/{sheet.number}.jpg").write_bytes(as_jpeg(image))
        else:
            pages.append(image)
    rng.shuffle(pages)
    (folder / "scans.pdf").write_bytes(as_pdf(pages))
    dashpot("grade", run, folder / "scans.pdf", "--no-feedback")
    dashpot("grade", run)
    return run, wanted


class Desk:
    """`dashpot review` in its own process, and its page."""

    def __init__(self, process, page):
        self.process, self.page = process, page
        self.settle()

    def settle(self):
        self.page.wait_for_selector("main[aria-busy=false]", state="attached")

    def press(self, *keys, typing=""):
        for key in keys[:1]:
            self.page.keyboard.press(f"Shift+{key}" if key.isupper() and not key[1:] else key)
        self.page.keyboard.type(typing)
        for key in keys[1:]:
            self.page.keyboard.press(key)
        self.settle()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    @property
    def at(self):
        return tuple(self.page.evaluate("[at.id, at.section]"))

    def work(self, wanted, cards, audited):
        """Go through so many cards. The result is the keys that each answer took."""
        counts = Counter()
        for _ in range(cards):
            id, section = self.at
            if (kind := section if section.isalpha() else "part") not in audited:
                audited[kind] = accessibility_faults(self.page)
            if section == "totals":
                break
            if section == "names":
                self.page.keyboard.type(STUDENTS[int(self.text("h2").split()[-1]) - 1])
                self.press("Enter", "Enter")
                continue
            keys = {"empty": "b", "left": "a"}.get(section) or wanted[id, section][0], "Enter"
            self.press(*keys)
            counts[id, section] += len(keys)
            assert self.text("#refusal") == ""
        return counts


@contextmanager
def desk_of(browser, run, marker):
    command = [*COMMAND, "review", run, "--no-browser", "--marker", marker]
    environment = os.environ | {"DASHPOT_DEBUG": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        page, faults = browser.new_page(viewport={"width": 1366, "height": 768}), []
        try:
            page.on("pageerror", lambda fault: faults.append(fault))
            page.set_default_timeout(120_000)
            page.goto(process.stdout.readline().split()[-1])
            yield Desk(process, page)
        finally:
            page.close()
            process.kill()
    assert faults == []


def test_an_exam_is_marked_by_keyboard_and_nothing_is_lost(exam, browser):
    run, wanted = exam
    audited = {}
    with desk_of(browser, run, "first") as first:
        counts = first.work(wanted, 40, audited)
        with desk_of(browser, run, "second") as second:
            contested = first.at
            assert second.at == contested
            first.press("s", "Enter", typing="1")
            first.press("c", "Escape", typing="Look at r, b & <signs>")
            while first.page.evaluate("unsaved().length"):
                first.page.wait_for_timeout(100)
            second.press("0", "Enter")
            second.page.wait_for_timeout(PAUSE)
            assert "Not saved" in second.text("#refusal")
            assert "marked 1 by first" in second.text(".basis")
            counts += second.work(wanted, 1, audited)

        # A sentence that is begun before its card is shown must not be taken for marks.
        press = "(key) => document.dispatchEvent(new KeyboardEvent('keydown', {key}))"
        first.page.evaluate(f"['Enter', ...'carrow'].forEach({press})")
        first.settle()
        assert "were ignored" in first.text("#refusal")
        assert "Not marked" in first.text(".verdict")
        first.page.wait_for_timeout(PAUSE)
        clicked = first.at
        first.page.locator('#rubric [data-key="1"]').dblclick()
        first.settle()
        assert (first.at, first.page.locator("[aria-pressed=true]").count()) == (clicked, 1)
        first.press("Backspace")
        first.page.get_by_role("button", name="Next").dblclick()
        first.settle()
        first.press("ArrowLeft")
        assert first.at == clicked

        dashpot("grade", run, run.parent / "late")
        counts += first.work(wanted, 10, audited)
        first.process.kill()
        first.press("r")
        assert "no longer running" in first.text("#refusal")

    with desk_of(browser, run, "first") as again:
        counts += again.work(wanted, 100, audited)
        assert again.text("h2") == "30 of 30 totals are final."
        again.press("f")
        assert "up to date" in again.text("main")
        assert again.process.wait(60) == 0

    results = results_of(run)
    parts = {(id, part["label"]): part for id in STUDENTS for part in results[id]["parts"]}
    assert {at: part["score"] for at, part in parts.items()} == pytest.approx(
        {at: score for at, (_, score) in wanted.items()}, abs=1e-4
    )
    assert {row["final"] for row in rows_of(run / "graded/gradebook.csv")} == {"yes"}
    assert max(counts.values()) == 2
    assert audited == {kind: [] for kind in {*audited, "names", "empty", "part", "totals"}}
    feedback = (run / f"graded/feedback/{contested[0]}.html").read_text()
    assert "Look at r, b &amp; &lt;signs&gt;" in feedback
    assert "data:image/jpeg" in feedback
