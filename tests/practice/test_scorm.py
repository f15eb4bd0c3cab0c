"""The SCORM package under scorm-again, which enforces the data model as a platform does."""

import zipfile
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import expect

from dashpot.generator.assignment.file import MOST_PROBLEMS
from tests.commands import assignment_file, dashpot
from tests.generator.answering import opened
from tests.hosting import hosted
from tests.practice.practising import checked, practice_keys, typed

PLATFORM = """<!DOCTYPE html><script src="scorm12.js"></script>
<iframe width="900" height="800"></iframe>
<script>
var API, errors = [], committed;
function launch(kept) {
  API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(kept);
  API.on("LMSCommit", () => { committed = JSON.parse(API.renderCMIToJSONString()); });
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...given) => {
      const result = call(...given);
      if (API.LMSGetLastError() !== "0") errors.push([name, given[0], API.LMSGetLastError()]);
      return result;
    };
  }
  document.querySelector("iframe").src = "package/index.html";
}
</script>"""
QUESTION = """
title = "Weight"
ask = ["equilibrium"]
[system]
m = { mass = "2 to 6 by 0.1 kg", moves = "x" }
k = { spring = "100 to 400 by 10 N/m", ends = ["ground", "m"] }
f = { force = "10 N", on = "m" }
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory, runtime, scorm_again):
    """The largest assignment that there can be, unpacked on a platform."""
    folder = tmp_path_factory.mktemp("scorm")
    (folder / "weight.toml").write_text(QUESTION)
    entries = ['pendulum-wall\nparts = ["omega_n", "period"]\npoints = 51']
    entries += ["weight.toml\npoints = 1"] * (MOST_PROBLEMS - 1)
    out = folder / "package.zip"
    dashpot("practice", assignment_file(folder, *entries), "-o", out, "--scorm", "--variants", 2)
    with zipfile.ZipFile(out) as package:
        package.extractall(folder / "package")
    (folder / "scorm12.js").write_bytes(scorm_again)
    (folder / "index.html").write_text(PLATFORM)
    with hosted(folder) as address:
        yield folder / "package", address


@contextmanager
def launched(page, kept):
    """The package's frame. On leaving, `kept` holds what the platform has stored."""
    page.evaluate("(kept) => launch(kept)", kept)
    yield page.frame_locator("iframe")
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    stored = page.evaluate("committed.cmi")
    core = {name: stored["core"][name] for name in ("score", "lesson_status")}
    kept.update(cmi={"suspend_data": stored["suspend_data"], "core": core})
    assert stored["core"]["exit"] == "suspend"
    assert len(stored["suspend_data"]) <= 4096
    assert page.evaluate("errors") == []


def test_the_package_reports_its_score_and_resumes_on_another_device(each_browser, course):
    package, address = course
    answers, kept = {x: key.text for x, key in practice_keys(package, 0, 1).items()}, {}
    with opened(each_browser, address) as (laptop, _):
        with launched(laptop, kept) as frame:
            frame.get_by_role("button", name="New variant").click()
            expect(frame.locator("#variant")).not_to_have_attribute("inert", "")
            for label, text in answers.items():
                checked(frame, label, text, "Correct")
            expect(frame.locator("#score")).to_contain_text("51 of 100")
            laptop.wait_for_function("committed.cmi.core.score.raw === '51'")
        assert kept["cmi"]["core"] == {
            "score": {"raw": "51", "min": "0", "max": "100"},
            "lesson_status": "incomplete",
        }

        with opened(each_browser, address) as (phone, _), launched(phone, kept) as frame:
            expect(frame.locator("#score")).to_contain_text("51 of 100")
            expect(frame.locator("#part-1b textarea")).to_have_value(answers["1b"])
            before = phone.evaluate("API.cmi.suspend_data")
            typed(frame, "1b", "from the phone")
            phone.wait_for_function("(before) => API.cmi.suspend_data !== before", arg=before)

        with launched(laptop, kept) as frame:
            expect(frame.locator("#part-1b textarea")).to_have_value("from the phone")
        assert kept["cmi"]["core"]["score"]["raw"] == "51"

        kept["cmi"]["suspend_data"] = "damaged?"
        with launched(laptop, kept) as frame:
            expect(frame.locator("#part-1b textarea")).to_be_visible()
        assert kept["cmi"]["core"]["score"]["raw"] == "51"

        with launched(laptop, {}) as frame:  # another student, or a new attempt
            expect(frame.locator("#part-1b textarea")).to_have_value("")
            expect(frame.locator("#score")).to_contain_text("0 of 100")


def test_work_that_is_too_long_for_the_platform_stays_in_the_browser(browser, course):
    random, kept = Random(0), {}
    texts = {1: random.randbytes(5000).hex()}
    texts |= {number: random.randbytes(500).hex() for number in range(44, MOST_PROBLEMS + 1)}
    with opened(browser, course[1]) as (page, _):
        with launched(page, kept) as frame:
            for number, text in texts.items():
                frame.locator("#problems button").nth(number - 1).click()
                typed(frame, f"{number}a", text)
            page.wait_for_timeout(300)
        assert len(kept["cmi"]["suspend_data"]) > 3000
        elsewhere = dict(kept)

        with launched(page, kept) as frame:
            frame.locator("#problems button").first.click()
            expect(frame.locator("#part-1a textarea")).to_have_value(texts[1])
    with opened(browser, course[1]) as (page, _), launched(page, elsewhere) as frame:
        last = frame.locator(f"#part-{MOST_PROBLEMS}a textarea")
        expect(last).to_have_value(texts[MOST_PROBLEMS])


def test_a_student_is_told_when_the_platform_takes_no_score(browser, course):
    with opened(browser, course[1]) as (page, _):
        frame = page.frame_locator("iframe")
        page.evaluate("launch({}); API.LMSCommit = () => 'false'")
        typed(frame, "1a", "3 rad/s")
        expect(frame.locator("#no-platform")).to_be_in_viewport()
        page.frames[1].evaluate("location.reload()")  # the platform has ended the session
        page.wait_for_function("API.isTerminated()")
        expect(frame.locator("#part-1a textarea")).to_have_value("3 rad/s")
        expect(frame.locator("#no-platform")).to_be_visible()

        page.goto(f"{course[1]}package/")
        expect(page.locator("#part-1a textarea")).to_be_visible()
        expect(page.locator("#no-platform")).to_be_hidden()
