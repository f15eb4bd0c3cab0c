"""Feedback on work that was done on paper and marked with the rubric."""

from dataclasses import replace
from html import unescape
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.reports.explanation import explanation
from dashpot.classroom.reports.feedback import write_feedback
from dashpot.classroom.reports.own_work import own_pictures
from dashpot.classroom.scoring.leftovers import Leftover
from dashpot.classroom.scoring.results import AppliedItem, Results, encode_results
from dashpot.classroom.scoring.reuse import FINGERPRINTS_FILE, Fingerprints
from dashpot.classroom.scoring.scorer import Scorer
from dashpot.record.decisions import Decisions
from dashpot.record.store import open_run
from dashpot.record.transaction import staged
from tests.classroom.course import ONE, WRONG_SIGN, hand_in, make_run
from tests.documents.reading import text_of

PAGE, LOOSE, RIVAL = "paper/aaaa", "paper/bbbb.jpg", "paper/cccc-1.jpg"
PATHS = (f"{PAGE}-1.jpg", f"{PAGE}-2.jpg", f"{PAGE}-3.jpg", LOOSE, RIVAL)
SIGN = AppliedItem("sign", WRONG_SIGN.say, WRONG_SIGN.hint, 0.75)
CAUSE = SIGN.cause.removesuffix("-k*x/m.")  # the formula is typeset
OWN = AppliedItem("own:1", "Costs $5 & <b>more</b>", "", 0.875, is_own=True)


@pytest.fixture
def run(tmp_path):
    return make_run(tmp_path)


@pytest.fixture
def student(run):
    """Part 1a was given two items, and 2a was transcribed."""
    result = hand_in(run, {f"{ONE}.txt": "2a: 10"})[ONE]
    first, second = (replace(part, decided=True, answer="") for part in result.parts)
    first = replace(first, status="incorrect", score=5, items=(SIGN, OWN), comment="See me.")
    first = replace(first, crop=PATHS[0], pictures=(PATHS[2], LOOSE), rivals=(RIVAL,))
    second = replace(second, transcribed="10", crop=PATHS[1], pictures=(LOOSE,))
    return replace(result, parts=(first, second), pages=(f"{PAGE}.jpg", LOOSE))


def jpeg(shade):
    Image.new("L", (1200, 200), shade).save(picture := BytesIO(), "JPEG")
    return picture.getvalue()


def feedback(run, student, level="hint", new=PATHS):
    """The HTML and the PDF's text. The `new` pictures come with this grading."""
    out, results = run / "graded", Results("ps3", (student,))
    reuse = Fingerprints(Scorer(open_run(run), Decisions()), out, results)
    with staged(out) as stage:
        for shade, path in enumerate(new):
            stage.write(path, jpeg(40 * shade))
        assert write_feedback(stage, results, level, reuse, 0, lambda done: None) == []
        stage.write(FINGERPRINTS_FILE, reuse.encode())
    pdf = text_of((out / f"feedback/{ONE}.pdf").read_bytes())
    return (out / f"feedback/{ONE}.html").read_text("utf-8"), " ".join(pdf.split())


@pytest.mark.parametrize(
    ("level", "told"), [("verdict", None), ("hint", SIGN.hint), ("full", CAUSE)]
)
def test_each_level_says_no_more_of_an_item_than_it_may(run, student, level, told):
    html, pdf = feedback(run, student, level)

    assert html.count("<img") == 4 and "<b>" not in html
    for text in (unescape(html), pdf):
        assert f"1 point off: {OWN.cause}" in text and "See me." in text
        assert [x for x in (SIGN.hint, CAUSE) if x in text] == [told] * bool(told)
        assert (f"2 points off: {told}" in text) == bool(told)


@pytest.mark.parametrize(("level", "times"), [("hint", 1), ("full", 2)])
def test_a_hint_that_two_items_share_is_said_once_with_both_costs(run, student, level, times):
    twin = replace(SIGN, id="other", cause="The mass is left out.", credit=0.875)
    _, pdf = feedback(
        run, replace(student, parts=(replace(student.parts[0], items=(SIGN, twin)),)), level
    )

    assert pdf.count(" off: ") == times
    assert (f"3 points off: {SIGN.hint}" in pdf) == (level == "hint")


def test_a_transcription_gets_the_graders_words(run, student):
    _, pdf = feedback(run, student)

    assert "The marker read 10" in pdf and student.parts[1].hint in pdf


def test_a_mistake_that_is_carried_over_says_so(run, student):
    first = replace(student.parts[0], items=(replace(SIGN, credit=1, follow_through=True),))
    _, pdf = feedback(run, replace(student, parts=(first,)))

    assert f"No points off: {SIGN.hint} It is carried over from an earlier part." in pdf


def test_a_loose_page_is_shown_once_and_a_rival_scan_never(student):
    assert own_pictures(student) == {"1a": [PATHS[2], PATHS[0]], "2a": [PATHS[1]], "": [LOOSE]}
    in_doubt = replace(student, leftovers=(Leftover("page", "", "another scan differs"),))
    assert own_pictures(in_doubt) == {"2a": [PATHS[1]], "": [LOOSE]}


def test_a_missing_picture_is_said_to_be_and_is_shown_once_it_is_back(run, student):
    (run / "graded/paper").mkdir(exist_ok=True)
    (run / "graded" / PATHS[1]).write_bytes(jpeg(0)[:200])

    html, pdf = feedback(run, student, new=PATHS[2:])
    assert html.count("<img") == 2 and pdf.count("cannot be shown") == 2

    html, pdf = feedback(run, student)
    assert html.count("<img") == 4 and "cannot be shown" not in pdf

    written = (run / f"graded/feedback/{ONE}.pdf").stat().st_mtime_ns
    feedback(run, student, new=())
    assert (run / f"graded/feedback/{ONE}.pdf").stat().st_mtime_ns == written


def test_a_pdf_holds_its_own_picture_and_not_that_of_the_one_before(run, student):
    for shade, path in enumerate(PATHS[:3]):
        part = replace(student.parts[0], crop=path, pictures=())
        feedback(run, replace(student, parts=(part,)))

        with pikepdf.open(run / f"graded/feedback/{ONE}.pdf") as pdf:
            (image,) = pdf.pages[0].Resources.XObject.values()
            found = pikepdf.PdfImage(image).as_pil_image().getpixel((5, 5))
        assert found == pytest.approx(40 * shade, abs=3)


def test_explain_names_the_crop_the_items_and_the_transcription(run, student):
    (run / "graded/results.json").write_bytes(encode_results(Results("ps3", (student,))))
    first, second = (explanation(DecisionContext(run), ONE, label) for label in ("1a", "2a"))

    assert str(run / "graded" / PATHS[0]) in first and f"2 points off: {SIGN.cause}" in first
    assert "Written:   10" in second and "(nothing)" not in second
