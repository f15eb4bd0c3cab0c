"""Building a straight-line Bode plot on the answer sheet."""

import pytest
from playwright.sync_api import expect

from dashpot.notation.browser import script
from tests.commands import assignment_file, dashpot, results_of, roster_file
from tests.generator.answering import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    downloaded,
    field,
    opened,
    scrolls_sideways,
)
from tests.grader.two_readers import disagreements, random_answers
from tests.problems.asks.test_bode import RIGHT, given

FILTER = """
title = "A filter"
ask = ["bode"]
model.transfer_function = "500*s/((s + 100)*(s + 5000))"
"""
BUILT = "gain = -60 dB\ncorners = [100, 5000] rad/s\nslopes = [20, 0, -20] dB/decade"
GAIN = "1a: gain of the first line at 1 rad/s"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bode")
    (folder / "filter.toml").write_text(FILTER, encoding="utf-8")
    files = assignment_file(folder, "filter.toml"), "--roster", roster_file(folder, "7,Ada")
    dashpot("generate", *files, "-o", folder / "run", "--engine", "none", "--no-keys")
    return folder / "run"


def sheet(browser, run, device=DESKTOP):
    return opened(browser, (run / "sheets/7.html").as_uri(), device)


def type_with_tabs(page, keys):
    for key in keys:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_plot_that_is_built_out_of_order_earns_full_marks(browser, run, device, tmp_path):
    with sheet(browser, run, device) as (page, _):
        field(page, GAIN).focus()
        type_with_tabs(page, "-60\t20\t\n5000\t-20\t\t\n7\t40\t\t\n100\t0")
        field(page, "1a: remove corner 2").click()

        expect(field(page, "Answer to 1a")).to_have_value(BUILT)
        assert page.locator(".bode .corner").count() == 2
        assert accessibility_faults(page) == []
        assert not scrolls_sideways(page)
        (tmp_path / "upload.txt").write_bytes(downloaded(page, "Save answers"))
    dashpot("grade", run, tmp_path / "upload.txt")

    assert results_of(run)["7"]["score"] == 10


def test_a_click_on_the_axes_adds_a_corner_there(browser, run):
    with sheet(browser, run) as (page, _):
        field(page, "Answer to 1a").fill("gain = 0.5; corners = 1 kHz; slopes = 0, -20")
        page.locator(".bode text", has_text="100").first.click()
        type_with_tabs(page, "\t20 dB/decade")

        expect(field(page, "Answer to 1a")).to_have_value(
            "gain = 0.5\ncorners = [100 rad/s, 1 kHz]\nslopes = [0, 20, -20] dB/decade"
        )


@pytest.mark.parametrize(
    ("typed", "first_corner"),
    [
        ("Gain: -60dB, corners: 5000 and 1/0.01, slopes: 20 0 -20", "5000"),
        ("gain = 3 dB\ncorners = [?, (1,5)] rad/s\nslopes = [?, 0, -] dB/decade", ""),
        ("gain = 3 dB; corners = 10, 10; slopes = 0, -40", None),
        ("corners = [1 kHz, ? rad/s]\nslopes = [0, 20, 0] dB/decade", "1"),
        (f"{BUILT} I think", None),
        (BUILT.replace("dB/decade", "maybe"), None),
        ("see <b>my</b> sketch [", None),
    ],
)
def test_reloading_and_reopening_never_change_the_text(browser, run, typed, first_corner, tmp_path):
    with sheet(browser, run) as (page, _):
        text = field(page, "Answer to 1a")
        text.fill(typed)
        page.reload()
        expect(text).to_have_value(typed)
        (tmp_path / "saved.txt").write_bytes(downloaded(page, "Save answers"))
        text.fill(BUILT)
        page.set_input_files("#file", tmp_path / "saved.txt")

        expect(text).to_have_value(typed)
        assert page.locator(".bode[inert]").count() == (first_corner is None)
        if first_corner is not None:
            expect(field(page, "1a: corner 1")).to_have_value(first_corner)


def test_stray_and_double_clicks_cost_nothing(browser, run, tmp_path):
    with sheet(browser, run) as (page, _):
        text = field(page, "Answer to 1a")
        text.fill(BUILT)
        field(page, "1a: remove corner 1").dblclick()
        expect(text).to_have_value(
            "gain = -60 dB\ncorners = [5000] rad/s\nslopes = [20, -20] dB/decade"
        )
        page.keyboard.press("Control+z")
        expect(text).to_have_value(BUILT)

        page.locator(".bode text", has_text="1e4").first.dblclick()
        page.get_by_role("button", name="Add a corner").dblclick()
        assert page.locator(".bode-row").count() == 1 + 4
        expect(text).to_have_value(
            "gain = -60 dB\ncorners = [100, 5000, 10000] rad/s\n"
            "slopes = [20, 0, -20, -20] dB/decade"
        )
        (tmp_path / "upload.txt").write_bytes(downloaded(page, "Save answers"))
        field(page, "1a: slope after corner 4").fill("0")
        expect(page.locator(".fault")).to_contain_text("Fill in the empty field")
    dashpot("grade", run, tmp_path / "upload.txt")

    assert results_of(run)["7"]["score"] == 10


def test_both_readers_agree_on_plots(browser):
    cases = [(answer, given(transfer)["bode"].key) for transfer, answer in RIGHT]
    with opened(browser, "about:blank") as (page, _):
        page.add_script_tag(content=script())

        assert disagreements(page, [*cases, *random_answers(cases, 900, seed=3)]) == []
