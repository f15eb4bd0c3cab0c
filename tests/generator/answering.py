"""Answering the HTML sheet in a browser, as a student does."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds, for a busy machine
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DIRECTION = re.compile(r"(.+?) ((?:up|down|left|right|out|into|clockwise|counterclockwise)\b.*)")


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
    page.on("console", lambda said: faults.extend([said.text] * ("Policy" in said.text)))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    try:
        yield page, requests
    finally:
        context.close()
    assert faults == []


def field(page, label):
    """By the name that a screen reader says. A selector is far quicker than `get_by_label`."""
    if re.match(r"\d+[a-z]|Answer to", label):
        return page.locator(f'[aria-label="{label}"]')
    return page.get_by_label(label, exact=True)


def answer(page, part):
    """Give a part's key through the part's own editor."""
    label, key = part["label"], part["key"]
    place = page.locator(f"#part-{label}")
    if place.locator("textarea").count():
        place.locator("textarea").fill(
            key if part["kind"] == "function" else key.replace("; ", "\n")
        )
    elif part["kind"] == "forces":
        _draw_arrows(page, label, key)
    elif part["kind"] == "choice":
        field(place, key).check()
    else:
        for name, value in (line.split(" = ") for line in key.split("; ")):
            _fill_named(page, f"{label}: {name}", value)


def _draw_arrows(page, label, key):
    for body, forces in (line.split(": ") for line in key.split("; ")):
        for number, force in enumerate(forces.split(", "), start=1):
            size, direction = DIRECTION.fullmatch(force).groups()
            field(page, f"{label}: {body}: add a force, {direction}").dispatch_event("click")
            field(page, f"{label}: {body}, force {number}").fill(size)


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
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def accessibility_faults(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(fault["id"], [node["html"][:120] for node in fault["nodes"][:3]]) for fault in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
