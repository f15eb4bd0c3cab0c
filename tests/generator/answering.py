"""Answering the HTML sheet in a browser, as a student does."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.commands import assignment_file, dashpot, results_of, roster_file

PATIENCE = 60_000  # milliseconds, for a busy machine
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DIRECTION = re.compile(r"(.+?) ((?:up|down|left|right|out|into|clockwise|counterclockwise)\b.*)")
SCRIPT_FAULT = r".*(?:Policy|TypeError|ReferenceError).*"
QUICK = ("--engine", "none", "--no-keys")
FILTER = """
title = "A filter"
ask = ["bode", "damping", "own", "pick", "length"]
model.transfer_function = "500*s/((s + 100)*(s + 5000))"
parts.own = { prompt = "Give a matrix.", kind = "matrix", key = "[1 0 2; 0 -3 0; 4 0 0]" }
parts.pick = { prompt = "Pick.", choices = ["red", "green", "blue"], key = "C" }
parts.length = { prompt = "How long?", kind = "quantity", key = "2.5 m" }
"""


def run_with_every_editor(folder):
    """For the student 7. 1a has arrows, 1c blanks, 1d signs, 2a a model, 2b code, 3a a plot,
    3b blanks with units, 3c a grid, 3d choices and 3e a quantity."""
    (folder / "filter.toml").write_text(FILTER, encoding="utf-8")
    problems = "incline-pulley", 'cart\nparts = ["state_space", "rhs"]', "filter.toml"
    files = assignment_file(folder, *problems), "--roster", roster_file(folder, "7,Ada")
    dashpot("generate", *files, "-o", folder / "run", *QUICK)
    return folder / "run"


def sheet_of(run, paper="7"):
    return (run / f"sheets/{paper}.html").as_uri()


def graded(run, saved, folder):
    (folder / "upload.txt").write_bytes(saved)
    dashpot("grade", run, folder / "upload.txt", "--fresh")
    return results_of(run)


@contextmanager
def opened(browser, address, device=DESKTOP):
    """The page, and the list of what it asks for. A fault in its script fails the test."""
    context = browser.new_context(**device)
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    page = context.new_page()
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: faults.extend(re.findall(SCRIPT_FAULT, said.text)))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    try:
        yield page, requests
    finally:
        context.close()
    assert faults == [], faults


def field(page, label):
    """By the name that a screen reader says. A selector is far quicker than `get_by_label`."""
    if re.match(r"\d+[a-z]|Answer to", label):
        return page.locator(f'[aria-label="{label}"]')
    return page.get_by_label(label, exact=True)


def answer(page, part):
    """Give a part's key through the part's own editor."""
    label, key = part["label"], part["key"]
    place = page.locator(f"#part-{label}")
    if part["kind"] == "bode":
        _draw_plot(page, label, key)
    elif place.locator("textarea").count():
        place.locator("textarea").fill(
            key if part["kind"] == "function" else key.replace("; ", "\n")
        )
    elif part["kind"] == "forces":
        _draw_arrows(page, label, key)
    elif part["kind"] == "choice":
        field(place, key).check()
    elif part["kind"] == "matrix":
        for side, count in (
            ("row", key.count("[") - 1),
            ("column", key.split("]")[0].count(",") + 1),
        ):
            for _ in range(count - 2):
                field(page, f"{label}: add a {side}").click()
        _fill_named(page, label, key)
    else:
        for name, value in (line.split(" = ") for line in key.split("; ")):
            _fill_named(page, f"{label}: {name}", value)


def _draw_arrows(page, label, key):
    for body, forces in (line.split(": ") for line in key.split("; ")):
        for number, force in enumerate(forces.split(", "), start=1):
            size, direction = DIRECTION.fullmatch(force).groups()
            field(page, f"{label}: {body}: add a force, {direction}").dispatch_event("click")
            field(page, f"{label}: {body}, force {number}").fill(size)


def _draw_plot(page, label, key):
    (gain,), corners, slopes = (re.findall(r"-?[\d.]+", line) for line in key.split("; "))
    field(page, f"{label}: gain of the first line at 1 rad/s").fill(gain)
    field(page, f"{label}: slope of the first line").fill(slopes[0])
    for number, (corner, slope) in enumerate(zip(corners, slopes[1:], strict=True), start=1):
        page.locator(f"#part-{label} .adder").dispatch_event("click")
        field(page, f"{label}: corner {number}").fill(corner)
        field(page, f"{label}: slope after corner {number}").fill(slope)


def _fill_named(page, name, value):
    if value.startswith("[["):
        for row, entries in enumerate(value[2:-2].split("], ["), start=1):
            for column, entry in enumerate(entries.split(", "), start=1):
                if entry != "0":
                    field(page, f"{name}, row {row}, column {column}").fill(entry)
    elif value in ("+", "-"):
        field(page, name).select_option(value)
    else:
        field(page, name).fill(value)


def downloaded(page, button):
    if page.context.browser.browser_type.name != "chromium":
        return _downloaded_unannounced(page, button)
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def _downloaded_unannounced(page, button):
    """Firefox writes the file to Playwright's folder, but sends no event for a blob."""

    def files():
        return set(Path(tempfile.gettempdir()).glob("playwright-artifacts-*/*.txt"))

    before = files()
    page.get_by_role("button", name=button).click()
    for _ in range(PATIENCE // 50):
        if saved := next(filter(None, map(Path.read_bytes, files() - before)), None):
            return saved
        page.wait_for_timeout(50)
    raise AssertionError("nothing was downloaded")


def open_file(page, saved):
    """Opens these bytes with "Open saved answers", and gives what the sheet then says."""
    page.evaluate("document.getElementById('outcome').replaceChildren()")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "answers.txt").write_bytes(saved)
        page.set_input_files("#file", Path(folder) / "answers.txt")
        page.locator("#outcome:not(:empty)").wait_for()
    return page.inner_text("#outcome")


def accessibility_faults(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(fault["id"], [node["html"][:120] for node in fault["nodes"][:3]]) for fault in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
