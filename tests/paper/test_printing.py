"""Page codes on handouts, the layouts in the record, and numbered copies."""

import json
from io import BytesIO
from unittest import mock

import numpy as np
import pikepdf
import pytest
import zxingcpp

from benchmarks.scans.sheets import printed
from dashpot.documents.stamps import stamped
from dashpot.documents.tree import AnswerBox, Paragraph, Question, Room
from dashpot.generator.papers.printing import stamper
from dashpot.record.printed import PageCode, parse_code, printed_layout
from tests.commands import assignment_file, attempt, dashpot, refusal, roster_file
from tests.documents.reading import box_places, page_texts, pdf_of, pictures_of

PROBLEM = 'hanging-masses\nmanual = ["fbd"]'
EXAM = 'mode = "exam"\nversions = 2'


def generate(folder, top="", *more, count=1):
    assignment = assignment_file(folder, PROBLEM, top=top)
    who = ("--count", count) if count else ()
    dashpot("generate", assignment, *who, "-o", folder / "run", *more)
    return folder / "run"


def codes_on(data):
    pages = (zxingcpp.read_barcodes(page) for page in pictures_of(data, 1.5))
    return [sorted(code.text for code in page) for page in pages]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("exam"), EXAM, count=3)


def test_every_page_of_a_handout_has_four_codes_and_a_key_has_none(exam):
    pages = codes_on((exam / "handouts/version-B.pdf").read_bytes())
    code = pages[0][0][:11]

    assert code.endswith("00000")
    assert printed_layout(exam, code).paper == "version-B"
    assert pages == [
        [PageCode(code, page, corner).text for corner in range(4)]
        for page in range(1, len(pages) + 1)
    ]
    assert not any(codes_on((exam / "marking/version-B.pdf").read_bytes()))


def test_a_code_with_a_wrong_digit_is_not_ours():
    text = PageCode("12345600012", 3, 2).text
    others = [f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}" for at in range(17)]

    assert parse_code(text) == PageCode("12345600012", 3, 2)
    assert not any(map(parse_code, [*others, text[1:], "https://example.org", "²" * 17]))


def test_rooms_are_recorded_and_leave_no_field_or_link(exam):
    data = (exam / "handouts/version-A.pdf").read_bytes()
    boxes = printed_layout(exam, codes_on(data)[0][0][:11]).boxes

    assert [box.label for box in boxes if box.kind == "answer"] == ["1a", "1b", "1c"]
    assert {box.label for box in boxes if box.kind == "working"} >= {"1a", "1b", "1c"}
    assert list(box_places(data)) == ["name", "student", "1b", "1c"]
    with pikepdf.open(BytesIO(data)) as pdf:
        kinds = {str(each.Subtype) for page in pdf.pages for each in page.get("/Annots", ())}
        tags = {str(each.get("/S")) for each in pdf.objects if isinstance(each, pikepdf.Dictionary)}
        assert kinds == {"/Widget"}
        assert "/Form" in tags and "/Link" not in tags
        assert not pdf.get_warnings()


OWN_ROOMS = {
    "typst": ("typ", "#block(width: 100%, height: << height >>cm, fill: black)"),
    "pdflatex": ("tex", r"\par\noindent\rule{\linewidth}{<< height >>cm}\par"),
}


@pytest.mark.parametrize(("engine", "paper"), [("typst", "a4"), ("pdflatex", "letter")])
def test_a_room_is_found_where_an_instructors_own_macro_draws_it(engine, paper, tmp_path, request):
    if engine != "typst":
        request.getfixturevalue(engine)
    ending, room = OWN_ROOMS[engine]
    macro = f"<% macro room(height, framed, sticks) %>{room}<% endmacro %>"
    (tmp_path / f"blocks.{ending}.j2").write_text(macro)
    part = Question("1a", "", (Paragraph("Why?"), Room(4, area="room"), AnswerBox("1a")))
    made = stamped(pdf_of([part], engine, tmp_path, paper=paper).data, "1", stamper("1" * 11))
    black = np.asarray(pictures_of(made.data, 25.4 / 72 * 4)[0].convert("L")) < 20
    rows = np.flatnonzero(black.sum(axis=1) > 600)
    columns = np.flatnonzero(black[rows[5]])
    (place,) = (each for each in made.places if not each.is_field)

    drawn = np.array([columns[0], rows[0], columns[-1], rows[-1]]) / 4
    assert place.rectangle == pytest.approx(drawn, abs=0.6)
    assert len(codes_on(made.data)[0]) == 4


def test_each_printed_copy_has_a_new_number(exam, tmp_path):
    def copies(*options):
        dashpot("print", exam, "-o", tmp_path / "stack.pdf", *options)
        sheets = printed(tmp_path / "stack.pdf", exam, dpi=100)
        words = page_texts((tmp_path / "stack.pdf").read_bytes())
        assert all(f"Copy {s.copy}" in text for s, text in zip(sheets, words, strict=True))
        return [(sheet.paper[-1], sheet.copy) for sheet in sheets if sheet.number == 1]

    assert copies() == [("A", 1), ("B", 2), ("A", 3)]
    assert copies("--copies", 2) == [("A", 4), ("B", 5)]
    with mock.patch("dashpot.generator.run.delivery.is_read_only", return_value=True):
        assert copies("--copies", 1)[0][1] > 50_000
    assert json.loads((exam / "record/printed/copies.json").read_bytes())["used"] == 5


def test_the_page_that_pads_a_copy_has_its_codes(tmp_path):
    run = generate(tmp_path, "", "--no-keys")
    dashpot("print", run)
    *own, pad = printed(run / "class.pdf", run, dpi=100)

    assert len(own) == len(printed_layout(run, pad.code).pages)
    assert (pad.paper, pad.code, pad.number) == ("001", own[0].code, len(own) + 1)
    assert "lettered versions" in refusal("print", run, "--copies", 2)


def test_an_earlier_printout_is_still_known_after_an_edit(tmp_path):
    def code(run):
        return printed(run / "handouts/1.pdf", run, dpi=100)[0].code

    roster = ("--no-keys", "--roster", roster_file(tmp_path, "1,Sample One"))
    before = code(generate(tmp_path, "", *roster, count=0))
    run = generate(tmp_path, 'paper = "a4"', *roster, count=0)

    assert code(run) != before
    assert printed_layout(run, before).boxes != printed_layout(run, code(run)).boxes


def test_handouts_without_codes_are_printed_with_a_warning(tmp_path):
    with mock.patch("dashpot.generator.papers.writer.add_codes"):
        run = generate(tmp_path, EXAM, "--no-keys")
    ended = attempt("print", run)

    assert ended.code == 0 and "no page codes" in ended.err
    assert not any(codes_on((run / "class.pdf").read_bytes()))


def test_two_layouts_never_share_a_number(tmp_path):
    assignment = assignment_file(tmp_path, PROBLEM, top=EXAM)
    with mock.patch("dashpot.generator.papers.printing.numbered", return_value=("123456", "")):
        said = refusal("generate", assignment, "--count", 1, "--no-keys", "-o", tmp_path / "run")

    assert "page codes of another handout" in said
