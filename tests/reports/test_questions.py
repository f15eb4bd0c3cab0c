"""The questions and keys that a run stores for its markers, and the printed rubric."""

import gzip
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest

from dashpot.classroom.platforms.autograder.packing import autograder_zip
from dashpot.classroom.reports.questions import shown_parts
from dashpot.documents import tree
from dashpot.documents.engines import make_pdfs
from dashpot.documents.html import to_html
from dashpot.documents.scene import Circle, Label, Pen, Polyline, Scene
from dashpot.documents.stored import from_stored, picture_bytes, picture_name, to_stored
from dashpot.record.store import open_run
from tests.commands import assignment_file, dashpot
from tests.documents.reading import page_texts
from tests.grader.models.marking import variant

PROBLEMS = (
    'incline-pulley\nparts = ["fbd", "blocks"]\nmanual = ["fbd"]',
    'treble-control\nparts = ["bode"]',
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    options = ("--count", 2, "--engine", "none", "--no-keys")
    dashpot("generate", assignment_file(folder, *PROBLEMS), "-o", folder / "run", *options)
    return folder / "run"


@pytest.fixture
def copy(run, tmp_path):
    return shutil.copytree(run, tmp_path / "run")


def pictures_in(blocks):
    return [x for block in blocks if isinstance(block, tree.Figure) for x in block.pictures]


def test_blocks_come_back_as_they_were_stored():
    shapes = (Polyline(((0, 0), (1.5, 1)), True, Pen(fill="#fff")), Circle((1, 1), 0.5))
    scene = Scene((*shapes, Label((0, 1), "k")), (0, 0, 2, 2), "A spring.")
    inner = (tree.Paragraph(("$x$ is", tree.Plain("a_b", code=True)), "Given"), tree.PageBreak())
    blocks = (
        tree.Question("1a", "2 points", (tree.Callout("hint", "Hint", inner),)),
        tree.Table(("a", "b"), (("1", ("é", tree.Plain("2"))),), align="ll"),
        tree.Figure((scene,), "Its caption."),
        tree.Equations(("x &= 1",), boxed=True),
    )
    files = {picture_name(scene): picture_bytes(scene)}

    assert from_stored(to_stored({"blocks": blocks}), files.get) == {"blocks": blocks}


def test_each_part_has_its_figure_its_prompt_as_printed_and_its_drawn_answer(run):
    parts = shown_parts(open_run(run), "001")

    assert list(parts) == ["1a", "1b", "2a"]
    assert all(pictures_in(x.statement) and pictures_in(x.answer) for x in parts.values())
    assert "label each arrow" in to_html(parts["1a"].prompt)
    assert "<table>" in to_html(parts["2a"].statement)
    assert "data:image/svg+xml" in to_html(parts["2a"].answer)
    blocks = tuple(block for part in parts.values() for block in part.answer)
    assert "corners" in page_texts(make_pdfs([tree.Document("", blocks)], "typst")[0].data)[-1]


def test_papers_have_their_own_answers_and_share_their_figures(run):
    first, second = (shown_parts(open_run(run), paper) for paper in ("001", "002"))
    blocks = [b for x in (*first.values(), *second.values()) for y in vars(x).values() for b in y]

    assert first["2a"].answer != second["2a"].answer
    assert len(list(run.glob("record/pictures/*"))) == len(set(pictures_in(blocks)))


def test_showing_a_question_loads_no_problem(run):
    script = f"""
import pathlib, sys
from dashpot.classroom.reports.questions import shown_parts
from dashpot.record.store import open_run
assert shown_parts(open_run(pathlib.Path({str(run)!r})), "001")
assert not {{"sympy", "matplotlib", "dashpot.problems"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("pattern", ["questions/001*", "pictures/*"])
@pytest.mark.parametrize(
    "damage", [None, lambda data: data[:-9], lambda data: data[:30] + b"??" + data[32:]]
)
def test_a_missing_or_damaged_file_shows_nothing(copy, pattern, damage):
    for path in (copy / "record").glob(pattern):
        path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()

    assert shown_parts(open_run(copy), "001") == {}


@pytest.mark.parametrize("text", ["[]", '{"is": "Video"}', '{"is": "File", "name": "../run.json"}'])
def test_a_file_that_holds_something_else_shows_nothing(copy, text):
    (copy / "record/questions/001.json.gz").write_bytes(gzip.compress(text.encode()))

    assert shown_parts(open_run(copy), "001") == {}


def test_removing_a_student_leaves_the_others_their_figures(copy):
    dashpot("remove", copy, "002")

    assert shown_parts(open_run(copy), "001") and not shown_parts(open_run(copy), "002")
    assert len(list(copy.glob("record/pictures/*.svg.gz"))) == 1


def test_the_autograder_carries_no_questions(run):
    names = zipfile.ZipFile(BytesIO(autograder_zip(open_run(run), "hint"))).namelist()

    assert "run/record/run.json" in names
    assert not [name for name in names if name.endswith(".gz")]


def test_a_short_marking_key_is_one_page_whose_rubric_follows_the_credit_table(tmp_path):
    def marking_key(credit):
        top = f'mode = "exam"\nversions = 2\ncredit = {{ recognised_mistake = {credit} }}'
        assignment = assignment_file(tmp_path, 'treble-control\nparts = ["bode"]', top=top)
        dashpot("generate", assignment, "--count", 2, "-o", tmp_path / "run")
        (page,) = page_texts((tmp_path / "run/marking/version-A.pdf").read_bytes())
        return " ".join(page.split())

    before, after = marking_key(0.8), marking_key(0.9)

    assert "Mark the working" in before and "These corners are in Hz" in before
    assert "earns 8, loses 2" in before
    assert "earns 9, loses 1" in after and "earns 8, loses 2" not in after


@pytest.mark.parametrize("own", ["true", "false"])
def test_a_block_diagram_in_numbers_is_drawn_in_numbers(own):
    settings = f"parts.blocks = {{ own = {own}, numbers = true }}"
    part = next(x for x in variant("incline-pulley", settings).parts if x.name == "blocks")
    labels = [x.latex for x in pictures_in(part.drawn())[0].shapes if isinstance(x, Label)]

    assert any("." in label for label in labels) and not any("k_1" in label for label in labels)
