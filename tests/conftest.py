"""The optional programs. A test that needs a missing one is skipped, except in CI."""

import os
import shutil

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def missing(reason):
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(f"{names[0]} is not installed")


@pytest.fixture(scope="session")
def pdflatex():
    return program("pdflatex")


@pytest.fixture(scope="session")
def lualatex():
    return program("lualatex")


@pytest.fixture(scope="session")
def octave():
    return program("octave-cli", "octave")


@pytest.fixture(scope="session")
def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    with playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM) as started:
        yield started


@pytest.fixture(scope="session")
def firefox(playwright):
    """The system's own Firefox, driven through WebDriver BiDi."""
    path = program("firefox-esr", "firefox")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as started:
        yield started


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def each_browser(request):
    return request.getfixturevalue(request.param)
