"""The main job from end to end."""

import json
import re
import subprocess
from pathlib import Path

import pypdfium2
import pytest

from tests.commands import dashpot, keys_of, refusal, results_of


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a démo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")  # no TeX
        return folder / "run", dashpot("demo", "-o", folder)


def statuses(run, student):
    return {part["status"] for part in results_of(run)[student]["parts"]}


def test_every_file_that_it_names_is_there(demo):
    named = re.findall(r"^  (/.*\.\w+)  ", demo[1], re.MULTILINE)

    assert len(named) == 7
    assert all(Path(path).stat().st_size for path in named)


def test_each_student_has_other_numbers(demo):
    papers = keys_of(demo[0]).values()

    assert len({json.dumps([each["parameters"] for each in paper]) for paper in papers}) == 5


def test_the_sample_answers_get_the_verdicts_that_they_were_written_for(demo):
    run, results = demo[0], results_of(demo[0])

    assert statuses(run, "00101") == statuses(run, "00102") == {"correct"}
    assert results["00101"]["score"] == results["00102"]["score"] == 84
    assert statuses(run, "00103") == {"correct", "incorrect"}
    assert statuses(run, "00104") == {"correct", "incorrect", "invalid"}
    assert statuses(run, "00105") == {"blank"}


@pytest.mark.parametrize(("name", "folder"), [("handout", "handouts"), ("key", "keys")])
def test_the_latex_compiles_as_it_stands_and_has_every_part(demo, pdflatex, tmp_path, name, folder):
    run = demo[0]
    flags = ["-interaction=batchmode", "-halt-on-error", f"-output-directory={tmp_path}"]
    command = [pdflatex, *flags, f"00101-{name}.tex"]
    subprocess.run(command, cwd=run / "source", check=True, capture_output=True)
    labels = [part["label"] for problem in keys_of(run)["00101"] for part in problem["parts"]]

    assert "Overfull" not in (tmp_path / f"00101-{name}.log").read_text(errors="replace")
    for pdf in (tmp_path / f"00101-{name}.pdf", run / folder / "00101.pdf"):
        pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
        assert re.findall(r"(\d[a-z])\s*\([\d.]+ points?\)", " ".join(pages)) == labels


def test_it_does_not_write_over_a_course(tmp_path):
    (tmp_path / "problem-set.toml").write_text("mine")

    assert "Give a new folder" in refusal("demo", "-o", tmp_path)
