from base64 import b64decode

import pytest
from playwright.sync_api import expect

from dashpot.generator.run.class_page import class_page
from dashpot.record.store import open_run
from tests.commands import assignment_file, dashpot, refusal, roster_file
from tests.generator.answering import (
    PHONE,
    accessibility_faults,
    downloaded,
    field,
    opened,
    scrolls_sideways,
)
from tests.hosting import hosted

ROSTER = {"00123456": "Sample Ångström", "AB-98765": "Sample Second"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    roster = roster_file(folder, *(f"{id},{name}" for id, name in ROSTER.items()))
    assignment = assignment_file(folder, "pendulum-wall")
    dashpot("generate", assignment, "--roster", roster, "-o", folder / "run", "--no-keys")
    return folder / "run"


def published(run, folder, password=""):
    dashpot("site", run, "-o", folder, "--password", password)
    return (folder / "index.html").as_uri()


@pytest.fixture
def host(run, tmp_path):
    published(run, tmp_path)
    with hosted(tmp_path) as address:
        yield address


def look_up(page, student):
    field(page, "Your student ID").fill(student)
    page.keyboard.press("Enter")


def test_an_id_opens_that_students_own_paper(browser, run, host):
    with opened(browser, host, PHONE) as (page, requests):
        look_up(page, "123456")
        expect(page.locator("#outcome")).to_contain_text("No paper was found")
        look_up(page, " ab-98765 ")
        assert (
            downloaded(page, "Download the handout") == (run / "handouts/AB-98765.pdf").read_bytes()
        )
        assert accessibility_faults(page) == []
        assert not scrolls_sideways(page)

        page.get_by_role("button", name="Open the answer sheet").click()
        expect(page.locator("header")).to_contain_text("Sample Second")
        field(page, "Answer to 1a").fill("3.13 rad/s")
        page.reload()
        expect(field(page, "Answer to 1a")).to_have_value("3.13 rad/s")
        assert b"student: AB-98765" in downloaded(page, "Save answers")
        page.go_back()
        expect(page.get_by_role("button", name="Find my paper")).to_be_visible()
    assert all(url.startswith(host) and "98765" not in url for url in requests)


def test_with_a_password_an_id_alone_opens_nothing(browser, run, tmp_path):
    with opened(browser, published(run, tmp_path, "Blue Heron")) as (page, _):
        field(page, "Class password").fill("a guess")
        look_up(page, "00123456")
        expect(page.locator("#outcome")).to_contain_text("No paper was found")
        field(page, "Class password").fill("blue heron")
        look_up(page, "00123456")
        expect(page.locator("#outcome")).to_contain_text("Here is the paper for 00123456")


def test_a_new_password_removes_the_papers_that_the_old_one_opened(run, tmp_path):
    published(run, tmp_path, "old")
    old = set(tmp_path.glob("papers/*.js"))
    published(run, tmp_path, "new")
    new = set(tmp_path.glob("papers/*.js"))
    assert (len(new), new & old) == (len(ROSTER), set())


def test_another_site_is_not_written_over(run, tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert "holds another site" in refusal("site", run, "-o", tmp_path)
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "mine"


def test_the_site_shows_no_id_name_or_paper(run):
    site = dict(class_page(open_run(run)))
    papers = {
        path: b64decode(data.split(b'"')[1]) for path, data in site.items() if path.endswith(".js")
    }
    everything = b"".join([*map(str.encode, site), site["index.html"], *papers.values()]).lower()
    for secret in (*ROSTER, "Sample", "%PDF-", "private phrase", "pendulum"):
        assert secret.lower().encode() not in everything
    assert len(papers) == len(ROSTER)
    assert list(papers) == sorted(papers)
    assert dict(class_page(open_run(run))) == site
