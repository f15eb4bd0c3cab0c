"""The PDF that a student is given, from `generate` to `grade`, and what students may not find."""

import re
import unicodedata
from html import unescape
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest

from tests.commands import assignment_file, dashpot, keys_of, refusal, results_of, roster_file
from tests.documents.reading import filled_in, flattened, page_texts, scanned, text_of

SAMPLE = Path(__file__).parents[2] / "examples" / "problem-set.toml"
HOSTILE = r"<script>alert(1)</script> \input{x} #panic()"
NAMES = {"01": HOSTILE, "02": "Nguyễn Иван Αλέξης", "03": "王小明 محمد สมชาย"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    dashpot("generate", SAMPLE, "--count", 1, "-o", folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def answers(run):
    parts = [part for problem in keys_of(run)["001"] for part in problem["parts"]]
    return {part["label"]: part["key"] for part in parts}


@pytest.fixture(scope="module")
def filled(run, answers):
    return filled_in((run / "handouts/001.pdf").read_bytes(), answers)


def graded(run, upload, data):
    upload.write_bytes(data)
    dashpot("grade", run, upload)
    return results_of(run)["001"]


def test_a_handout_filled_in_with_pdfium_earns_full_marks_under_any_name(run, filled, tmp_path):
    result = graded(run, tmp_path / "homework (final).pdf", filled)
    assert result["score"] == result["out_of"] == 84


@pytest.mark.parametrize("spoil", [flattened, scanned])
def test_a_handout_without_its_fields_is_read_as_paper(tmp_path, spoil):
    run = tmp_path / "run"
    assignment = assignment_file(tmp_path, "pendulum-wall")
    dashpot("generate", assignment, "--count", 1, "-o", run, "--no-keys")
    filled = filled_in((run / "handouts/001.pdf").read_bytes(), {"1a": "3.13 rad/s"})

    result = graded(run, tmp_path / "001.pdf", spoil(filled))
    first, *others = result["parts"]
    assert (first["status"], first["score"], result["final"]) == ("review", None, False)
    assert all(part["crop"] if part["status"] == "blank" else part["pictures"] for part in others)


def test_each_figure_is_described_from_its_model(run):
    with pikepdf.open(run / "handouts/001.pdf") as pdf:
        tags = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary)]
        described = [str(tag.Alt) for tag in tags if tag.get("/S") == "/Figure"]
        assert pdf.Root.MarkInfo.Marked
    assert len(set(described)) == len(described) >= 5
    assert all(len(words.split()) > 10 for words in described)
    assert any("Spring k joins m_1 to m_2" in words for words in described)


def squeezed(text):
    """Letters, digits and points alone, which typing and typesetting have in common."""
    return re.sub(r"[^A-Za-z0-9.]", "", unicodedata.normalize("NFKD", text))


def all_text_in(path):
    data = path.read_bytes()
    if path.suffix == ".pdf":
        with pikepdf.open(BytesIO(data)) as pdf:
            tagged = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary)]
            strings = [v for item in tagged for v in item.values() if isinstance(v, pikepdf.String)]
            metadata = pdf.Root.Metadata.read_bytes().decode() if "/Metadata" in pdf.Root else ""
            return " ".join([text_of(data), metadata, *map(str, strings)])
    text = re.sub(r' (?:d|points)="[^"]*"', "", data.decode())  # outlines hold any digits
    return text + unescape(re.sub(r"<[^<>]*>", "", text))


def telling_pieces(answers):
    for key in answers.values():
        for piece in [] if key.startswith("function") else key.split(";"):
            value = piece.rpartition("=")[2]
            if number := re.fullmatch(r" ?-?([0-9]+\.[0-9]{5,}) \S+", value):
                yield f"{float(number[1]):#.4g}"
                yield number[1]
            elif len(squeezed(value)) > 11:
                yield squeezed(value)


def test_nothing_that_students_receive_holds_a_key_or_the_seed(run, answers):
    dashpot("print", run)
    dashpot("site", run)
    received = [*run.glob("handouts/*"), *run.glob("sheets/*"), run / "class.pdf"]
    received += [run / "site/index.html"]  # its papers are these handouts and sheets, sealed
    secrets = [*telling_pieces(answers), squeezed("a sample phrase: choose your own")]

    def found_in(path):
        text = squeezed(all_text_in(path))
        return [secret for secret in secrets if secret in text]

    assert len(found_in(run / "keys/001.pdf")) > 15, "the search is too weak to find a key"
    assert {path.name: found_in(path) for path in received} == {path.name: [] for path in received}


@pytest.mark.parametrize("engine", ["typst", "pdflatex"])
def test_names_and_titles_stay_text_and_never_stop_a_run(request, tmp_path, engine):
    if engine != "typst":
        request.getfixturevalue(engine)
    assignment = assignment_file(tmp_path, "pendulum-wall", top=f"course = '{HOSTILE}'")
    text = assignment.read_text(encoding="utf-8").replace('"Set 1"', f"'{HOSTILE}'")
    assignment.write_text(text, encoding="utf-8")
    roster = roster_file(tmp_path, *(f"{id},{name}" for id, name in NAMES.items()))
    run = tmp_path / "run"
    dashpot("generate", assignment, "--roster", roster, "-o", run, "--engine", engine, "--no-keys")
    dashpot("site", run)

    cover = page_texts((run / "handouts/01.pdf").read_bytes())[0]
    assert "".join(cover.split()).count("".join(HOSTILE.split())) == 3
    for id, name in NAMES.items():
        assert f"Student {id}" in text_of((run / f"handouts/{id}.pdf").read_bytes())
        assert name in unescape((run / f"sheets/{id}.html").read_text(encoding="utf-8"))
    for page in (run / "sheets/01.html", run / "site/index.html"):
        assert "<script>alert" not in page.read_text(encoding="utf-8")


def test_printing_starts_each_student_on_a_new_sheet(tmp_path):
    run = tmp_path / "run"
    arguments = ("generate", assignment_file(tmp_path, "constraints"), "--count", 3, "-o", run)
    dashpot(*arguments, "--no-keys", "--engine", "none")
    assert "this handout is missing" in refusal("print", run)
    dashpot(*arguments, "--no-keys")
    dashpot("print", run)

    pages = page_texts((run / "class.pdf").read_bytes())
    sheets = [front + back for front, back in zip(pages[::2], pages[1::2], strict=True)]
    owners = [set(re.findall(r"Student (00\d)", sheet)) for sheet in sheets]
    assert all(len(each) == 1 for each in owners)
    assert list(dict.fromkeys(each.pop() for each in owners)) == ["001", "002", "003"]
