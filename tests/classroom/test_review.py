from http.client import HTTPConnection
from threading import Thread

import pytest

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.decisions.review_server import ReviewServer
from tests.classroom.course import ONE, THREE, TWO, grade, hand_in, make_run

SCRIPT = "<script>document.title='ran'</script>"


@pytest.fixture
def server(tmp_path):
    run = make_run(tmp_path, manual=True)
    hand_in(run, {ONE: "1a: minus kx over m", TWO: "1a: minus  kx over m", THREE: f"1a: {SCRIPT}"})
    with ReviewServer(DecisionContext(run, marker="sample")) as started:
        Thread(target=started.serve_forever, args=(0.02,), daemon=True).start()
        yield started
        started.shutdown()


def status_of(server, method, path, host="127.0.0.1"):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers={"Host": host})
    status = connection.getresponse().status
    connection.close()
    return status


def test_only_the_token_on_loopback_opens_the_page(server):
    assert server.server_address[0] == "127.0.0.1"
    assert status_of(server, "GET", f"/?token={server.token}") == 200
    assert status_of(server, "GET", "/") == 403
    assert status_of(server, "POST", "/decide?token=wrong") == 403
    assert status_of(server, "GET", f"/?token={server.token}", host="other.example") == 403


def test_one_button_accepts_all_that_are_left(tmp_path, browser):
    from playwright.sync_api import expect

    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: k*(x", TWO: f"x = {SCRIPT}\n1a: 0", THREE: "1a: 0\n7c: 5"})
    with ReviewServer(DecisionContext(run, marker="sample")) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        expect.set_options(timeout=30_000)
        page = browser.new_page()
        page.goto(server.address)
        expect(page.locator("#left")).to_have_text("3 of 3 left to decide")
        expect(page.locator(".held").first).to_contain_text(SCRIPT)
        page.get_by_role("button", name="Accept as graded").first.click()
        expect(page.locator("#left")).to_have_text("2 of 2 left to decide")
        page.get_by_role("button", name="Undo accepting").click()
        expect(page.locator("#left")).to_have_text("3 of 3 left to decide")
        page.get_by_role("button", name="Accept all that are left").click()
        expect(page.locator("#left")).to_have_text("Nothing is left to decide")
        expect(page.locator("form.group")).to_contain_text("the computed score stands")
        page.close()
        server.shutdown()

    assert all(student.final for student in grade(run).values())


def test_one_decision_settles_everyone_who_gave_that_answer(server, browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    page = browser.new_page()
    page.goto(server.address)
    groups = page.locator("form.group")
    expect(page.locator("#left")).to_have_text("5 of 5 left to decide")
    expect(groups.nth(0)).to_contain_text("2 students")
    expect(groups.nth(1)).to_contain_text(SCRIPT)
    assert page.title() == "PS3: review"

    groups.nth(0).get_by_label("Score").fill("9")
    page.keyboard.press("Enter")
    expect(groups.nth(0)).to_contain_text("Not saved")
    groups.nth(0).get_by_label("Comment").fill("Use symbols")
    groups.nth(0).get_by_label("Score").fill("6,5")
    page.keyboard.press("Enter")
    expect(groups.nth(0)).to_contain_text("Saved: 6.5 of 8")
    for index in (2, 3):
        groups.nth(index).get_by_role("button", name="Full credit").click()
        expect(groups.nth(index)).to_contain_text("Saved: 5 of 5")
    page.reload()
    groups.nth(3).get_by_role("button", name="Undo").click()
    expect(page.locator("#left")).to_have_text("3 of 5 left to decide")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator("#left")).to_contain_text("Finished")
    page.close()

    results = grade(server.context.stored.folder)
    assert [(s.score, s.pending) for s in results.values()] == [(11.5, 0), (6.5, 1), (0, 1)]
    assert results[TWO].parts[0].comment == "Use symbols"
