"""`dashpot quiz`, as an instructor runs it."""

import html
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from dashpot.generator.quizzes.export import export_quiz
from tests.commands import assignment_file, attempt, dashpot, in_new_process, refusal
from tests.quizzes import canvas, moodle
from tests.quizzes.checking import CHECKS

AWKWARD = Path(__file__).parent / "data/awkward.toml"
FILES = {"moodle": "quiz.xml", "canvas": "quiz.zip"}


def words(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Each platform's quiz and file, for a problem whose text holds every reserved character."""
    folder = tmp_path_factory.mktemp("awkward")
    shutil.copy(AWKWARD, folder)
    file = assignment_file(folder, "awkward.toml\npoints = 14")
    file.write_text(file.read_text().replace("Set 1", r"A/B <i>\u0001/"))
    return {
        format: (export_quiz(file, format, 2, folder / name).quiz, folder / name)
        for format, name in FILES.items()
    }


@pytest.mark.parametrize("format", FILES)
def test_an_authors_own_questions_are_marked_as_dashpot_marks_them(awkward, format):
    quiz, out = awkward[format]

    assert quiz.left_out == ("1l (explain): it is marked by hand",)
    CHECKS[format](quiz, out)


def test_an_authors_text_stays_text_in_moodle(awkward):
    question = moodle.read(awkward["moodle"][1])[0]
    ticks = question.fields[1].answers

    top, quiz, problem = question.category
    assert top == "top"
    assert re.fullmatch(r"Quiz: A/B ‹i›/ \(\w{6}\)", quiz)
    assert problem == r'Problem 1: Odd ‹b›/ "ones" & ]]› {1:SA:=x} \#1/ (13 points)'
    assert r"& a coil {1:SA:=x} {#1} ]]> \(a < b\)" in words(question.text)
    assert "$$" not in question.text
    assert [words(each.text) for each in ticks] == [
        r"(a) \(\{1,2\}\)",
        "(b) =50% #1\xa0off",
        r"(c) \(\left\{\frac{a}{b}\right\}\)",
        "(d) R & D",
    ]
    assert words(ticks[1].feedback) == "Not } this ~ one # <i> &amp; \\} x<y \\"
    assert "(b)" not in question.text


def test_a_known_wrong_number_has_its_feedback_in_moodle_and_is_not_listed_in_canvas(awkward):
    box = moodle.read(awkward["moodle"][1])[0].fields[2]
    twice = box.matching(2 * float(box.answers[0].text))
    item = canvas.read(awkward["canvas"][1]).groups[2].items[0]

    assert (twice.fraction, words(twice.feedback)) == (0.5, "Twice } too ~ much.")
    assert len(item.ranges) == 1


def test_a_zero_is_a_box_in_moodle_and_a_choice_in_canvas(awkward):
    box = moodle.read(awkward["moodle"][1])[0].fields[3]
    item = canvas.read(awkward["canvas"][1]).groups[3].items[0]

    assert (box.mark(0), box.mark(0.001)) == (1, 0)
    assert [words(each).split() for each in item.options] == [["−2", "A"], ["0", "A"], ["1", "A"]]
    assert item.right == {1}


def test_nothing_needs_a_style_sheet_or_what_canvas_strips(awkward):
    groups = canvas.read(awkward["canvas"][1]).groups
    shown = "".join(x.text + x.solution + "".join(x.options) for g in groups for x in g.items)

    assert not re.search("class=|<svg|<mspace|<style|data:", shown)
    assert "<mo>[</mo><mtable" in shown
    assert '<menclose notation="box">' in shown


@pytest.mark.parametrize(("format", "name"), FILES.items())
def test_the_command_says_what_it_made_and_makes_the_same_again(tmp_path, format, name):
    file = assignment_file(tmp_path, "cruise-control", "defibrillator\nnominal = true")
    arguments = ("quiz", file, "--format", format, "--variants", 2, "-o")

    said = dashpot(*arguments, tmp_path / name)
    again = in_new_process(*arguments, tmp_path / "again", env={"PYTHONHASHSEED": "7"})

    assert re.search(r"Problem 1, .*: 2 variants, 3 of 4 parts, [\d.]+ points", said)
    assert "1 variant (no more were found), 3 of 3 parts, 10 points" in said
    assert "Left out 1d (design): it is a design" in said
    assert f"In {format.title()}, open" in said
    assert f"expects a file whose name ends in {Path(name).suffix}" in again.err
    data = (tmp_path / name).read_bytes()
    assert data == (tmp_path / "again").read_bytes()
    if format == "canvas":
        with zipfile.ZipFile(tmp_path / name) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    assert b"private phrase" not in data
    assert b"PNG" in data or b'encoding="base64"' in data


def test_another_export_goes_into_other_categories(tmp_path):
    file, out = assignment_file(tmp_path, "defibrillator"), tmp_path / "quiz.xml"
    folders = set()
    for count in (1, 2):
        dashpot("quiz", file, "--format", "moodle", "--variants", count, "-o", out)
        folders |= {question.category[1] for question in moodle.read(out)}

    assert len(folders) == 2


def test_an_assignment_with_nothing_to_export_is_refused(tmp_path):
    file = assignment_file(tmp_path, 'defibrillator\nparts = ["tau"]\nmanual = ["tau"]')

    said = refusal("quiz", file, "--format", "canvas", "-o", tmp_path / "quiz.zip")

    assert "1a (tau): it is marked by hand" in said
    assert not (tmp_path / "quiz.zip").exists()


@pytest.mark.parametrize("name", ["set.toml", "other/../awkward.toml", "other", "in.zip"])
def test_a_file_that_is_no_quiz_is_never_overwritten(tmp_path, name):
    shutil.copy(AWKWARD, tmp_path)
    (tmp_path / "other").mkdir()
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as submissions:
        submissions.writestr("001.txt", "1a: 5")
    file = assignment_file(tmp_path, "awkward.toml")
    before = file.read_bytes()

    assert "quiz.xml" in refusal("quiz", file, "--format", "moodle", "-o", tmp_path / name)
    assert file.read_bytes() == before
    assert (tmp_path / "awkward.toml").read_bytes() == AWKWARD.read_bytes()


@pytest.mark.parametrize("problem", ["anti-alias-filter", "engine-mount"])
def test_a_gain_is_asked_only_in_the_unit_that_is_marked(tmp_path, problem):
    file = assignment_file(tmp_path, f'{problem}\nparts = ["frequency_response"]')
    dashpot("quiz", file, "--format", "moodle", "--variants", 1, "-o", tmp_path / "q.xml")
    text = (tmp_path / "q.xml").read_text(encoding="utf-8")

    assert "Give the gain in dB" in text
    assert "as a ratio" not in text


def test_latex_that_only_tex_can_set_is_warned_of(tmp_path):
    (tmp_path / "own.toml").write_text(
        "title = 'Own'\ntext = 'A mass {{m}} is $\\mine{x}$.'\nask = ['w']\n[given]\n"
        "m = '1 to 9 kg'\n[parts.w]\nprompt = 'Double it.'\nkey = '2*m'\nunit = 'kg'\n"
    )
    file = assignment_file(tmp_path, "own.toml", top=r"preamble = '\newcommand{\mine}[1]{#1}'")

    ended = attempt("quiz", file, "--format", "moodle", "--variants", 1, "-o", tmp_path / "q.xml")

    assert ended.code == 0, ended.err
    assert r"\mine{x}" in ended.err
