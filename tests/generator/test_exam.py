import re

import pytest

from tests.commands import assignment_file, dashpot, keys_of, results_of, roster_file
from tests.documents.reading import box_places, filled_in, page_texts, text_of

PROBLEMS = ('hanging-masses\nmanual = ["fbd"]', "random-translational", "pendulum-wall")
EXAM = 'mode = "exam"\ninstructions = "You have ninety minutes."\n'
LETTERS = "ABC"


@pytest.fixture(scope="module", params=["typst", "pdflatex"])
def run(request, tmp_path_factory):
    if request.param != "typst":
        request.getfixturevalue(request.param)
    folder = tmp_path_factory.mktemp("exam")
    assignment = assignment_file(folder, *PROBLEMS, top=f"{EXAM}versions = {len(LETTERS)}")
    dashpot("generate", assignment, "--count", 7, "-o", folder / "run", "--engine", request.param)
    return folder / "run"


def versions(run, folder):
    return [(run / folder / f"version-{letter}.pdf").read_bytes() for letter in LETTERS]


def test_every_version_has_its_boxes_where_the_template_has(run):
    template = (run / "template.pdf").read_bytes()
    places = box_places(template)

    assert list(places)[:4] == ["name", "student", "1b", "1c"]
    assert [box_places(paper) for paper in versions(run, "handouts")] == [places] * 3
    assert len({text_of(paper).split("Blocks")[-1] for paper in versions(run, "handouts")}) == 3
    assert not re.search("Version|spring", text_of(template))


def test_the_questions_begin_on_a_sheet_after_the_answer_pages(run):
    answer_pages = len(page_texts((run / "template.pdf").read_bytes()))
    pages = page_texts(versions(run, "handouts")[0])

    assert answer_pages % 2 == 0
    assert "ninety minutes" in pages[0]
    assert "hanging masses" in pages[answer_pages]


def test_an_exam_gives_no_hints(run):
    sheet = (run / "sheets/version-A.html").read_text(encoding="utf-8")
    assert "Hint" not in sheet + text_of(versions(run, "handouts")[0])


def test_each_marking_key_has_its_own_results_on_its_first_page(run):
    periods = {
        f"{float(problems[-1]['parts'][1]['key'].split()[0]):.4g}"
        for problems in keys_of(run).values()
    }
    shown = set()
    for letter, key in zip(LETTERS, versions(run, "marking"), strict=True):
        page, *rubric = page_texts(key)
        assert "Rubric" in rubric[0] and "earns" in rubric[-1]
        assert f"Version {letter}" in page
        assert "1a" in page and "3g" in page
        shown |= {period for period in periods if period in page}
    assert shown == periods


def test_the_printed_stack_deals_the_versions_in_turn(run):
    dashpot("print", run)
    fronts = page_texts((run / "class.pdf").read_bytes())[::2]
    covers = [page for page in fronts if "ninety minutes" in page]
    assert [re.search("Version (.)", page)[1] for page in covers] == list("ABCABCA")


def test_a_version_that_is_filled_in_is_graded_by_the_id_in_its_box(run, tmp_path):
    letter = (run / "versions.csv").read_text(encoding="utf-8-sig").split()[1][-1]
    parts = keys_of(run)["001"][-1]["parts"]
    typed = {"student": "001", **{part["label"]: part["key"] for part in parts}}
    paper = (run / f"handouts/version-{letter}.pdf").read_bytes()
    (tmp_path / "exam.pdf").write_bytes(filled_in(paper, typed))
    dashpot("grade", run, tmp_path / "exam.pdf")

    marked = results_of(run)["001"]["parts"][-len(parts) :]
    assert {part["status"] for part in marked} == {"correct"}


def test_a_long_name_moves_no_box(tmp_path):
    assignment = assignment_file(tmp_path, "pendulum-wall", top=EXAM)
    roster = roster_file(tmp_path, "1,A", f"2,{'Long Name ' * 12}")
    run = tmp_path / "run"
    dashpot("generate", assignment, "--roster", roster, "-o", run, "--no-keys")
    papers = (run / "handouts/1.pdf", run / "handouts/2.pdf", run / "template.pdf")

    first, *others = (list(box_places(path.read_bytes()).values()) for path in papers)
    assert others == [first, first]
