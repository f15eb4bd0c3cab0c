"""Reading a practice site, and practising on it as a student does."""

import gzip
import json
import re
from base64 import b64decode

from playwright.sync_api import expect

from dashpot.grader.key import Key


def unpacked(path):
    return gzip.decompress(b64decode(path.read_bytes().split(b'"')[1]))


def site_data(folder):
    page = (folder / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="site">(.*?)</script>', page)[1])


def variant_data(folder, problem=0, variant=0):
    path = site_data(folder)["problems"][problem]["variants"][variant]["question"]
    data = json.loads(unpacked(folder / path))
    return data | {"grading": json.loads(data["grading"])}


def practice_keys(folder, problem=0, variant=0):
    """By label."""
    data = variant_data(folder, problem, variant)
    labels = {part["name"]: part["label"] for part in data["parts"]}
    return {labels[name]: Key.from_data(key) for name, key in data["grading"]["keys"]}


def press(page, words, label):
    page.locator(f'[aria-label="{words}, {label}"]').click()


def outcome(page, label):
    return page.locator(f"#check-{label} .outcome")


def typed(page, label, text):
    place = page.locator(f"#part-{label}")
    expect(place.locator("textarea, input, select, button").first).to_be_visible()
    if not place.locator("textarea").count():
        place.get_by_role("button", name="Type it as text").click()
    place.locator("textarea").fill(text)


def checked(page, label, text, title):
    typed(page, label, text)
    press(page, "Check", label)
    expect(outcome(page, label).locator(".title")).to_have_text(re.compile(f"^{title}"))
    return outcome(page, label)
