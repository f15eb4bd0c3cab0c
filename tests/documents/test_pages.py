"""What is on the page, under both engines."""

import subprocess
from dataclasses import replace

import pytest
from PIL import ImageOps

from dashpot.documents import fonts, tree
from dashpot.documents.engines import make_pdfs
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.picture import save_png
from dashpot.documents.scene import Label, Polyline, Scene
from tests.documents.reading import box_places, page_texts, pdf_of, pictures_of, text_of
from tests.documents.sampler import LONG_SUM, SCENE, sampler

NAMES = (
    r"\input{x} <script>", "#let x = $5 & 100% _a_ *b* @c // d", "O'Connell--Łukasz ~^|",
    "Nguyễn Thị Ánh", "Иван Петров", "Αλέξης", "محمد بن سلمان", "王小明", "สมชาย",
    "🙂 \x00\u202e\ud800",
)  # fmt: skip


@pytest.fixture(scope="module")
def sampled(engine):
    return make_pdfs([sampler()], engine)[0]


def test_every_page_is_numbered_and_says_whose_it_is(sampled):
    pages = page_texts(sampled.data)
    assert len(pages) == 4
    for number, text in enumerate(pages, start=1):
        assert f"Page {number}" in text
        assert "00123" in text
        assert "Linear Systems" in text


def test_the_latex_compiles_as_it_stands_whatever_the_names(pdflatex, tmp_path):
    facts = tuple(("Name", name) for name in NAMES)
    source = to_latex(replace(sampler(), title=NAMES[0], course=NAMES[1], facts=facts))
    (tmp_path / "figures").mkdir()
    for path, graphic in source.files.items():
        (tmp_path / path).write_bytes(file_bytes(path, graphic))
    (tmp_path / "key.tex").write_text(source.text, encoding="utf-8")

    command = [pdflatex, "-interaction=batchmode", "-halt-on-error", "key.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    log = (tmp_path / "key.log").read_text(encoding="latin-1")
    assert "Overfull" not in log
    assert "Missing character" not in log
    assert NAMES[0] in text_of((tmp_path / "key.pdf").read_bytes())


def test_names_stay_text_in_any_script(engine):
    facts = tuple(("Name", name) for name in NAMES)
    text = text_of(pdf_of([], engine, facts=facts, footer=NAMES[1]).data)
    for name in NAMES[:6]:
        assert name.replace(" ", "") in text.replace(" ", "")


def test_a_name_that_no_font_has_is_left_out_with_a_warning(engine):
    unassigned = "\U0003fff0"
    assert fonts.font_source(unassigned) == "none"
    pdf = pdf_of([], engine, facts=(("Name", f"{unassigned} Lee"), ("ID", "00123")))
    assert "Name Lee ID 00123" in text_of(pdf.data)
    assert unassigned in pdf.warnings[0]


def test_nothing_runs_into_the_margin(engine):
    matrix = r"\begin{bmatrix}" + "&".join([r"\dfrac{k_1 + k_2}{m}"] * 25) + r"\end{bmatrix}"
    wide = Scene((Polyline(((0, 0), (40, 1))), Label((39, 1), "end")), (0, 0, 40, 1.5), "A line")
    blocks = (
        tree.Equations((f"x &= {LONG_SUM} + {LONG_SUM}",), boxed=True),
        tree.Equations((f"{LONG_SUM} &= 0", f"A &= {matrix}")),
        tree.Equations((rf"\frac{{{LONG_SUM}}}{{2}}",)),
        tree.Paragraph(f"In a sentence, ${matrix}$ or ${LONG_SUM}$ too."),
        tree.Paragraph(tree.Plain("k*x_1+" * 80, code=True)),
        tree.Figure((wide, SCENE)),
        tree.Table(("a",) * 20, (("$12345.678$",) * 20,)),
        tree.Table(("a", "b"), (("word " * 60, "word " * 60),) * 12),
        tree.Listing("x = " + "1 + " * 60 + "1\n" + "y" * 200, "python"),
    )
    nested = tree.Question("1a", "", (tree.Callout("solution", "Solution", blocks),))
    for page in pictures_of(pdf_of([nested], engine, title="A long title " * 12).data):
        left, _, right, bottom = ImageOps.invert(page.convert("L")).getbbox()
        assert left >= 70
        assert right <= 612 - 70
        assert bottom <= 792 - 35


def test_a_heading_a_prompt_and_its_box_stay_on_one_page(engine):
    blocks = []
    for n in range(12):
        parts = (tree.Paragraph(f"Prompt{n}."), tree.Room(1), tree.AnswerBox(f"{n}a", 2))
        blocks += [tree.PageBreak(), tree.Paragraph("Filler."), tree.Room(16 + 0.36 * n)]
        blocks += [tree.Room(0.1), tree.Heading(f"Heading{n}.", 2), tree.Question("a", "", parts)]
    data = pdf_of(blocks, engine).data
    pages = page_texts(data)
    for n in range(12):
        page = pages[box_places(data)[f"{n}a"][0] - 1]
        assert f"Prompt{n}." in page
        assert f"Heading{n}." in page


def test_a_prompt_stays_with_the_start_of_its_solution(engine):
    blocks = []
    for n in range(10):
        steps = tuple(tree.Paragraph(f"Step{n}-{step}.") for step in range(6))
        parts = (tree.Paragraph(f"Prompt{n}."), tree.Callout("solution", "Solution", steps))
        blocks += [tree.PageBreak(), tree.Paragraph("Filler."), tree.Room(18 + 0.2 * n)]
        blocks += [tree.Room(1), tree.Question("a", "", parts)]
    pages = page_texts(pdf_of(blocks, engine).data)
    for n in range(10):
        assert f"Step{n}-0." in next(page for page in pages if f"Prompt{n}." in page)


def test_a_marking_key_fits_one_page_however_long(engine):
    answer = tree.Equations((r"x = \frac{a}{b}",), boxed=True)
    questions = [tree.Question(f"{n}z", "1 point", (answer,)) for n in range(60)]
    (page,) = page_texts(pdf_of(questions, engine, one_page=True).data)
    assert all(f"{n}z" in page for n in range(60))


def test_a_lapse_in_accessibility_is_a_warning_and_stops_nothing():
    (warning,) = pdf_of([tree.Heading("A section without a problem", 2)]).warnings
    assert "PDF/UA-1" in warning


def test_a_picture_of_a_scene_is_as_wide_as_the_scene(tmp_path):
    save_png(SCENE, tmp_path / "scene.png", ppi=254)
    picture = (tmp_path / "scene.png").read_bytes()
    assert int.from_bytes(picture[16:20]) == pytest.approx(670 + 70, abs=2)
