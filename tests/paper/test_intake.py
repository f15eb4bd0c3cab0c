"""Real handouts, written on and scanned, through `dashpot grade`."""

import io
import json
import shutil
import zipfile

import pikepdf
import pytest
from PIL import Image, ImageDraw

from benchmarks.scans.degrading import as_jpeg, as_pdf
from benchmarks.scans.sheets import printed
from dashpot.classroom import limits
from dashpot.classroom.grading import grade_run
from dashpot.classroom.paper.scanning import reading
from tests.classroom.course import folder_of, zip_of
from tests.classroom.test_answer_files import word_file, words
from tests.classroom.test_week import filled
from tests.commands import assignment_file, dashpot, files_in, keys_of, refusal, roster_file

ONE, TWO, THREE = IDS = ("1001", "1002", "1003")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("intake")
    assignment = assignment_file(folder, "hanging-masses\npoints = 10")
    roster = roster_file(folder, *(f"{id},Sample {id}" for id in IDS))
    options = ("--no-keys", "--jobs", 1, "--engine", "typst")
    dashpot("generate", assignment, "--roster", roster, "-o", folder / "run", *options)
    return folder / "run"


@pytest.fixture
def run(made, tmp_path):
    return shutil.copytree(made, tmp_path / "run")


def written(run, student, *labels):
    """The second page of their handout, which has the boxes."""
    sheet = printed(run / f"handouts/{student}.pdf", run)[1]
    for label in labels:
        assert sheet.write(label, "12 N")
    return sheet.image


def own_paper(text="my own work"):
    image = Image.new("L", (640, 820), 255)
    ImageDraw.Draw(image).text((80, 200), text, 0, font_size=40)
    return image


def graded(run, files=None, **options):
    """The files are given in a folder that is then deleted."""
    given = [folder_of(run.parent / "in", files)] if files else []
    summary = grade_run(run, given, **{"feedback": "none"} | options)
    shutil.rmtree(run.parent / "in", ignore_errors=True)
    return summary


def part(summary, student, label):
    return next(each for each in summary.results.by_id[student].parts if each.label == label)


def key(run, student, label):
    return next(x["key"] for x in keys_of(run)[student][0]["parts"] if x["label"] == label)


def test_scans_add_up_and_are_read_only_once(run, monkeypatch):
    first = as_pdf([written(run, ONE, "1a")])
    graded(run, {f"{TWO}.txt": f"1a: {key(run, TWO, '1a')}", "scan.pdf": first})
    summary = graded(run, {"scan.pdf": as_pdf([written(run, TWO, "1b")])})

    statuses = [part(summary, id, label).status for id in (ONE, TWO) for label in ("1a", "1b")]
    assert statuses == ["review", "blank", "correct", "review"]
    assert (run / "graded" / part(summary, ONE, "1a").crop).is_file()
    assert summary.results.by_id[THREE].is_missing and not summary.results.unmatched

    graded(run)
    before = files_in(run / "graded")
    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_page", None)
        graded(run, {"scan.pdf": first})
    assert files_in(run / "graded") == before

    (run / "graded" / part(summary, ONE, "1a").crop).unlink()
    assert "in/scan.pdf" in graded(run).warnings[0]
    assert not graded(run, {"scan.pdf": first}).warnings
    graded(run, {f"{TWO}.txt": "1a: 0"}, fresh=True)
    assert not list((run / "graded/paper").iterdir())


def test_a_rescan_is_told_from_a_page_that_was_written_on_since(run):
    crop = part(graded(run, {"b.jpg": as_jpeg(written(run, ONE, "1a"))}), ONE, "1a").crop
    again = written(run, ONE, "1a").rotate(180)
    changed = written(run, ONE, "1a", "1b")
    summary = graded(run, {"a.jpg": as_jpeg(again, 80), "c.jpg": as_jpeg(changed)})

    pages = [(x.where, x.status, x.is_open) for x in summary.results.pages if x.id]
    assert pages == [
        ("in/b.jpg", "placed", False),
        ("in/a.jpg", "duplicate", False),
        ("in/c.jpg", "duplicate", True),
    ]
    assert part(summary, ONE, "1a").crop == crop


def test_a_scan_in_a_zip_may_be_over_the_limit_for_other_files(run, tmp_path, monkeypatch):
    scan = as_pdf([written(run, ONE, "1a"), own_paper(), own_paper("more")])
    archive = zip_of(tmp_path / "all.zip", {"scans.pdf": scan, "bad.jpg": b"\xff\xd8\xff junk"})
    monkeypatch.setattr(limits, "FILE_BYTES", len(scan) - 1)
    seen = []
    summary = grade_run(run, [archive], feedback="none", reading=lambda *x: seen.append(x))

    assert part(summary, ONE, "1a").crop and seen[-1] == (3, 3)
    assert "damaged" in summary.results.unmatched[0].reason
    assert any("bad.jpg" in reason for reason in summary.results.by_id[ONE].reasons)

    assert "scans.pdf, page 2" in refusal("assign", run, "all.zip/scans.pdf, page 22", TWO)
    dashpot("assign", run, "scans.pdf, page 2", TWO)
    dashpot("assign", run, "all.zip/scans.pdf, page 3", "--nobody")
    pages = graded(run).results.pages
    assert [(x.status, x.student) for x in pages[1:3]] == [("placed", TWO), ("set aside", "")]

    monkeypatch.setattr(limits, "SCAN_BYTES", len(scan) - 1)
    unmatched = grade_run(run, [archive], feedback="none", fresh=True).results.unmatched
    assert "limit of 0 MB for a scan" in unmatched[1].reason


def test_a_photo_that_is_assigned_joins_the_typed_answers(run):
    graded(run, {f"{ONE}.txt": f"1a: {key(run, ONE, '1a')}", "IMG_7.jpg": as_jpeg(own_paper())})
    dashpot("assign", run, "IMG_7.jpg", ONE)
    summary = graded(run)

    assert [part(summary, ONE, label).status for label in ("1a", "1b")] == ["correct", "review"]
    assert part(summary, ONE, "1b").pictures and summary.results.by_id[TWO].final


def test_a_later_upload_to_canvas_replaces_the_scan_but_not_unseen(run):
    graded(run, {f"sample_77_1_{ONE}.jpg": as_jpeg(own_paper("first"))})
    late = {f"sample_LATE_77_2_{ONE}.jpg": as_jpeg(own_paper("second"))}
    student = graded(run, late).results.by_id[ONE]

    assert student.files == tuple(f"in/{name}" for name in late) and student.late
    assert any("earlier attempt" in reason for reason in student.reasons)


def test_a_filled_in_pdf_is_read_as_pages_only_if_it_is_also_drawn_on(run):
    typed = filled((run / f"handouts/{ONE}.pdf").read_bytes(), {"1a": key(run, ONE, "1a")})
    assert not graded(run, {"work.pdf": typed}).results.pages

    drawn = io.BytesIO()
    with pikepdf.open(io.BytesIO(typed)) as pdf:
        box = next(x for x in pdf.pages[1].Annots if x.get("/T") == "1b")
        left, bottom, right, top = map(float, box.Rect)
        stroke = [[left + 20, bottom + 5, right - 20, top - 5]]
        ink = {"Subtype": pikepdf.Name.Ink, "Rect": box.Rect, "InkList": stroke, "C": [0, 0, 0]}
        pdf.pages[1].Annots.append(pikepdf.Dictionary(**ink))
        pdf.save(drawn)
    summary = graded(run, {"work.pdf": drawn.getvalue()})

    assert [part(summary, ONE, label).status for label in ("1a", "1b")] == ["correct", "review"]
    assert part(summary, ONE, "1b").crop and not part(summary, ONE, "1b").is_empty


@pytest.mark.parametrize("text", ["1a: 0", "The tension is T = 12 N"])
def test_pictures_in_a_word_file_are_loose_pages_and_its_text_is_kept(run, text):
    document = io.BytesIO(word_file(words(text)))
    with zipfile.ZipFile(document, "a") as archive:
        archive.writestr("word/media/image1.jpeg", as_jpeg(own_paper()))
        archive.writestr("word/media/image2.wmf", b"a formula's preview")
    summary = graded(run, {f"{ONE}.docx": document.getvalue()})

    assert (
        part(summary, ONE, "1b").status == "review" and len(part(summary, ONE, "1b").pictures) == 1
    )
    student = json.loads((run / "graded/results.json").read_bytes())["students"][0]
    assert text.removeprefix("1a: ") in (
        student["parts"][0]["answer"],
        student["leftovers"][0]["text"],
    )
