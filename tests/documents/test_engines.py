import pytest
from PIL import ImageChops

from dashpot.documents.engines import make_pdfs, plan_of, tex
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.tree import Document, Figure, Paragraph
from dashpot.documents.typst import to_typst
from dashpot.drawing.plots import Panel, Plot, Series
from dashpot.errors import InputError
from tests.documents.reading import pdf_of, pictures_of, text_of
from tests.documents.sampler import Drawing, sampler

ORDINARY = Document("Title", (Paragraph("$x$"),))
UNUSUAL = Document("Title", (Paragraph(r"\textsc{Small capitals}"),))


def test_a_pdf_is_the_same_whatever_it_is_made_with(engine):
    other = Document(
        "Other", (Paragraph(r"\textbf{Zürich} $\Xi \mathbb{Q}$"), Figure((Drawing("b"),)))
    )
    (alone,) = make_pdfs([sampler()], engine)
    assert make_pdfs([other, sampler("Quixote Жук", "98765"), sampler()], engine)[2] == alone


def test_cutting_a_batch_down_changes_no_pixel(pdflatex):
    source = to_latex(sampler())
    files = {path: file_bytes(path, graphic) for path, graphic in source.files.items()}
    whole = tex.run_tex("pdflatex", source.text, files).pdf
    cut = make_pdfs([UNUSUAL, sampler()], "pdflatex")[1].data
    for ours, texs in zip(pictures_of(cut, 2), pictures_of(whole, 2), strict=True):
        assert ImageChops.difference(ours, texs).getbbox() is None


def test_lualatex_makes_the_same_bytes_twice(lualatex):
    first, second = make_pdfs([ORDINARY, ORDINARY], "lualatex")
    assert first == second
    assert "Title" in text_of(first.data)


def engine_of(document, templates=None):
    return plan_of(document, "auto", templates)[0]


def test_auto_takes_tex_only_for_what_needs_it(pdflatex, tmp_path):
    (tmp_path / "style.tex.j2").write_text('<% include "dashpot/style.tex.j2" %>')
    assert engine_of(ORDINARY) == "typst"
    assert engine_of(UNUSUAL) == "pdflatex"
    assert engine_of(Document("T", (), preamble=r"\usepackage{bm}")) == "pdflatex"
    assert engine_of(ORDINARY, templates=tmp_path) == "pdflatex"


def test_without_tex_unusual_latex_is_refused_and_a_preamble_is_warned_of(without_tex):
    with pytest.raises(InputError, match=r"\\textsc"):
        make_pdfs([UNUSUAL])
    with pytest.raises(InputError, match="pdflatex is not installed"):
        make_pdfs([ORDINARY], "pdflatex")
    assert "preamble" in pdf_of([], "auto", preamble=r"\usepackage{bm}").warnings[0]


def test_an_authors_macro_works_through_tex(pdflatex):
    pdf = pdf_of([Paragraph(r"Use \answer, 5% more.")], "auto", preamble=r"\newcommand\answer{42}")
    assert "Use 42, 5% more." in text_of(pdf.data)


@pytest.mark.parametrize(
    ("text", "preamble", "blamed", "cause"),
    [
        (r"The \mystery mass", "", r"The \mystery mass", r"\mystery is not defined"),
        (r"\textsc{a} x_1", "", r"\textsc{a} x_1", "Missing $"),
        ("Fine", r"\usepackage{no-such-package}", "the preamble", "no-such-package.sty' not found"),
    ],
)
def test_a_failure_of_tex_names_the_authors_text(pdflatex, text, preamble, blamed, cause):
    blocks = [Paragraph(r"\textsc{Before}"), Paragraph(text), Paragraph(r"\textsc{After}")]
    with pytest.raises(InputError) as failure:
        pdf_of(blocks, "auto", preamble=preamble)
    assert blamed in failure.value.place
    assert cause in failure.value.cause


@pytest.mark.parametrize("setting", ["p", "a"])
def test_tex_cannot_read_outside_its_folder(pdflatex, tmp_path, monkeypatch, setting):
    monkeypatch.setitem(tex.SETTINGS, "openin_any", setting)  # some versions of TeX ignore it
    (tmp_path / "grades.tex").write_text("private words")
    with pytest.raises(InputError, match="grades") as refusal:
        pdf_of([Paragraph(f"\\input{{{(tmp_path / 'grades.tex').as_posix()}}}")], "auto")
    assert "private words" not in str(refusal.value)


def test_tex_cannot_write_outside_its_folder_or_run_a_command(pdflatex, tmp_path):
    target = (tmp_path / "made.txt").as_posix()
    with pytest.raises(InputError, match="openout"):
        pdf_of([Paragraph(rf"\immediate\openout9={target} a")], "auto")
    pdf = pdf_of([Paragraph(r"Shell escape is \the\pdfshellescape.")], "auto")
    assert "Shell escape is 0." in text_of(pdf.data)
    assert list(tmp_path.iterdir()) == []


def test_a_problem_can_neither_choose_lua_nor_call_it(lualatex):
    calling = Document("T", (), preamble=r"\directlua{tex.print(1)}")
    assert engine_of(calling) == "pdflatex"
    with pytest.raises(InputError, match="could run a Lua program"):
        make_pdfs([calling], "lualatex")


def test_tex_that_never_ends_is_stopped(pdflatex, monkeypatch):
    monkeypatch.setattr(tex, "SECONDS", 1)
    with pytest.raises(InputError, match="still running"):
        pdf_of([Paragraph(r"\def\again{\again}\again")], "auto")


def test_a_damaged_picture_is_named(engine):
    class Damaged(Drawing):
        def render(self, format):
            return b"<svg"

    with pytest.raises(InputError, match="A blue disc: the picture cannot be read"):
        pdf_of([Figure((Damaged(),))], engine)


@pytest.mark.parametrize(
    ("engine_name", "file", "macro"),
    [
        ("typst", "blocks.typ.j2", "Changed: << text >>"),
        ("pdflatex", "blocks.tex.j2", "Changed: << text >>"),
    ],
)
def test_one_macro_can_be_overridden_alone(request, tmp_path, engine_name, file, macro):
    if engine_name != "typst":
        request.getfixturevalue(engine_name)
    text = f"\ufeff<% macro paragraph(text, lead, opening, sticks) %>\r\n{macro}\r\n<% endmacro %>"
    (tmp_path / file).write_bytes(text.encode())
    assert "Changed: words" in text_of(pdf_of([Paragraph("words")], "auto", tmp_path).data)


def test_a_template_can_use_a_file_beside_it(tmp_path):
    (tmp_path / "logo.svg").write_bytes(Drawing().render("svg"))
    page = '<% include "dashpot/document.typ.j2" %>\n#image("logo.svg", alt: "Logo", width: 2cm)'
    (tmp_path / "document.typ.j2").write_text(page)
    assert b"Logo" in pdf_of([], "auto", tmp_path).data


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("document.typ.j2", "\n<< title.__class__.__mro__ >>", "line 2: .*unsafe"),
        ("document.typ.j2", "<< titel >>", "line 1: .*'titel' is undefined"),
        ("document.typ.j2", "<% if %>", "line 1"),
        ("document.typ.j2", '<% include "../other.txt" %>', "other.txt"),
        ("style.typ.j2", "#let house-style(body) = nonsense", "Typst fails"),
        ("documents.typ.j2", "", "Did you mean 'document.typ.j2'"),
    ],
)
def test_a_faulty_template_is_reported(tmp_path, file, text, message):
    (tmp_path / file).write_text(text)
    with pytest.raises(InputError, match=f"(?s){message}"):
        pdf_of([], "typst", tmp_path)


def test_a_class_reuses_the_names_of_its_plots_and_each_paper_shows_its_own():
    def document(height):
        plot = Plot((Panel((Series([0, 1, 2], [0, height, 1]),)),))
        return Document("Key", (Figure((plot,)),))

    names = [list(to_typst(document(height)).everything()) for height in (2, 3)]
    first, second, again = make_pdfs([document(2), document(3), document(2)], "typst")

    assert names[0] == names[1]
    assert first.data == again.data != second.data
