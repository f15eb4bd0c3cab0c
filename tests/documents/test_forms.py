from io import BytesIO

import pikepdf
import pytest

from dashpot.documents import binding, forms
from dashpot.documents.engines import make_pdfs
from dashpot.documents.forms import read_fields
from dashpot.documents.tree import AnswerBox, PageBreak, Paragraph
from tests.documents.reading import box_places, filled_in, flattened, page_texts, pdf_of, scanned
from tests.documents.sampler import sampler

ANSWERS = {"1a": "m₁ẍ₁ = -k x1 (θ)\nm2 x2'' = \\frac{f}{2}", "1b": "3.13 rad/s"}


@pytest.fixture(scope="module")
def handout(engine):
    return make_pdfs([sampler()], engine)[0].data


def changed(data, change, **options):
    output = BytesIO()
    with pikepdf.open(BytesIO(data)) as pdf:
        change(pdf)
        pdf.save(output, **options)
    return output.getvalue()


def test_answers_typed_in_pdfium_are_read_back_with_their_student(handout):
    form = read_fields(filled_in(handout, ANSWERS))
    assert form == forms.FilledForm(ANSWERS | {"student": "00123", "assignment": "ps8"})


def test_an_untouched_handout_is_blank_and_sound(handout):
    assert read_fields(handout) == forms.FilledForm(
        {"1a": "", "1b": "", "student": "00123", "assignment": "ps8"}
    )
    with pikepdf.open(BytesIO(handout), attempt_recovery=False) as pdf:
        assert pdf.check_pdf_syntax() == []


def test_a_flattened_scanned_locked_or_damaged_file_is_reported_as_such(handout):
    filled = filled_in(handout, ANSWERS)
    locked = changed(filled, id, encryption=pikepdf.Encryption(user="word", owner="word"))
    assert read_fields(flattened(filled)).fault == forms.FLATTENED
    assert read_fields(scanned(filled)).fault == forms.SCANNED
    assert read_fields(locked).fault == forms.ENCRYPTED
    assert read_fields(filled[:200]).fault == forms.DAMAGED
    assert read_fields(b"").fault == forms.DAMAGED


@pytest.mark.filterwarnings("ignore:This document has")
def test_a_file_that_a_viewer_restricted_or_rewrote_is_still_read(handout):
    filled = filled_in(handout, ANSWERS)
    restricted = changed(filled, id, encryption=pikepdf.Encryption(user="", owner="word"))
    without_form = changed(filled, lambda pdf: pdf.Root.__delitem__("/AcroForm"))
    for data in (restricted, without_form):
        assert read_fields(data) == read_fields(filled)


def test_an_empty_box_beside_handwriting_is_not_blank(handout):
    def write_on(pdf):
        ink = pikepdf.Dictionary(Subtype=pikepdf.Name.Ink, Rect=[0, 0, 9, 9])
        pdf.pages[1].Annots.append(pdf.make_indirect(ink))

    assert read_fields(changed(handout, write_on)).fault == forms.WRITTEN_ON
    half = read_fields(changed(filled_in(handout, {"1a": "x"}), write_on))
    assert (half.fault, half.doubtful) == ("", ("1b",))


def test_a_box_that_repeats_is_one_field():
    data = pdf_of([AnswerBox("student"), PageBreak(), AnswerBox("student")]).data
    assert read_fields(filled_in(data, {"student": "00123"})).fields == {"student": "00123"}


def test_boxes_lie_within_the_text_and_grow_with_their_lines(engine):
    places = box_places(pdf_of([AnswerBox("1a"), PageBreak(), AnswerBox("1b", 5)], engine).data)
    assert [place[0] for place in places.values()] == [1, 2]
    assert [(left, right) for _, left, _, right, _ in places.values()] == [(76, 536)] * 2
    short, tall = (top - bottom for _, _, bottom, _, top in places.values())
    assert tall - short == pytest.approx(4 * 0.5 * 72 / 2.54, abs=1.5)


def test_a_screen_reader_is_told_of_every_figure_formula_and_field():
    with pikepdf.open(BytesIO(make_pdfs([sampler()], "typst")[0].data)) as pdf:
        tags = [
            item for item in pdf.objects if isinstance(item, pikepdf.Dictionary) and "/S" in item
        ]
        by_kind = {
            kind: [t for t in tags if kind == t.S] for kind in ("/Figure", "/Formula", "/Form")
        }
        assert pdf.open_metadata()["pdfuaid:part"] == "1"
        assert {str(tag.Alt) for tag in by_kind["/Figure"]} == {"A cart on a spring", "A blue disc"}
        assert all(str(tag.Alt) for tag in by_kind["/Formula"])
        children = [list(tag.K) for tag in by_kind["/Form"]]
        assert [[str(child.Obj.TU) for child in each] for each in children] == [
            ["Answer to 1a"],
            ["Answer to 1b"],
        ]


def test_each_paper_starts_on_a_fresh_sheet(monkeypatch):
    monkeypatch.setattr(binding, "AT_ONCE", 2)
    lengths = (1, 2, 3, 1, 1)
    papers = [
        pdf_of([Paragraph("words"), AnswerBox("1a"), PageBreak()] * length, title=f"Paper{n}").data
        for n, length in enumerate(lengths)
    ]
    joined = binding.join_for_print(papers)
    pages = page_texts(joined)
    starts = [next(at for at, text in enumerate(pages) if f"Paper{n}" in text) for n in range(5)]
    assert (starts, len(pages)) == ([0, 2, 4, 8, 10], 12)
    assert box_places(joined) == {}
