"""`amend --key` on parts of every kind, in a run that the release made."""

import re
import shutil
from dataclasses import replace

import pytest

from dashpot.grader.key import Key
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run
from dashpot.record.store import open_run
from tests.classroom.course import DATA, ONE, STUDENTS, TWO, hand_in, make_run, right
from tests.commands import attempt, dashpot, keys_of, refusal
from tests.record.saving import save_run

WHO = "00101"
ISSUED = {
    label: part.key.text for label, part in open_run(DATA / "format_1/run").paper(WHO).parts.items()
}
# The damper on the first block is twice as strong.
EOM = ISSUED["1d"].replace("B_1", "2*B_1")
STATE_SPACE = ISSUED["1e"].replace("B_1", "2*B_1")
FUNCTION = ISSUED["1f"].replace("B1*y", "2*B1*y")


@pytest.fixture
def run(tmp_path):
    shutil.copytree(DATA / "format_1/run/record", tmp_path / "run/record")
    return tmp_path / "run"


def amend(run, label, key, student=WHO):
    ended = attempt("amend", run, label, "--key", key, *(("--student", student) if student else ()))
    assert ended.code == 0, ended.err
    return ended.err


def graded(run, answers, student=WHO):
    sheet = "".join(f"{label}:\n{answer}\n" for label, answer in answers.items())
    results = hand_in(run, {f"{student}.txt": sheet}, fresh=True)
    return {part.label: part for part in results[student].parts}


def small_run(folder, key, values):
    paper = Paper(ONE, (IssuedProblem("p", "p", "P", values, (IssuedPart("1a", "a", 1, key),)),))
    save_run(folder / "small", Run("ps", "PS", "", None, STUDENTS[:1]), [paper])
    return folder / "small"


@pytest.mark.parametrize(
    ("label", "key", "equal"),
    [
        ("1a", "6", "six"),
        ("1b", "[x_1, x_1', x_2, x_2', x_3, x_3']", "x_1 - x_3, x_2, x_3, x_1', x_2', x_3'"),
        (
            "1c",
            ISSUED["1c"].replace("f_a right", "f_a left"),
            ISSUED["1c"].replace("f_a right", "-f_a right"),
        ),
        ("1d", EOM, EOM.replace("2*B_1*x_1'", "B_1*x_1' - B_1*x_1'")),
        (
            "1e",
            STATE_SPACE,
            "y = [x1, x2, x1', x2']; A = [0,0,1,0; 0,0,0,1; -(K1+K2)/M1, K2/M1, -2*B1/M1, 0; "
            "K2/M2, -K2/M2, 0, -B2/M2]; b = [0; 0; f_a/M1; 0]",
        ),
        ("1f", FUNCTION, FUNCTION.replace("2*B1*y(2)", "y(2)").replace("params.F0", "14")),
        ("1f", ISSUED["1f"].replace("t < 2", "t < 3"), ISSUED["1f"].replace("t < 2", "3 > t")),
        (
            "1g",
            ISSUED["1g"].replace("2.6513638", "3"),
            ISSUED["1g"].replace("2.6513638 m", "300 cm"),
        ),
        ("2c", "x_1 = m_1*g/k_1; x_2 = 0", "x2 = 0; x1 = g m1/k1"),
        (
            "2d",
            ISSUED["2d"].replace("G3 = k_1", "G3 = 2*k_1"),
            ISSUED["2d"].replace("k_1", "k1 + k1"),
        ),
        ("3a", "{{sqrt(2*g/L)}} rad/s", "5.29 rad/s"),
        ("4a", "nonholonomic", "b"),
        ("5a", "w_j*Q_a", "Q_a w_j"),
        ("5b", "M_0*v' = Q*w", "v' = Q w/M_0"),
        ("6a", "[[k, -k], [-k, k]]", "[k, -k; -k, k]"),
        ("6b", "0; sqrt(2*k/m)", "sqrt(2k/m); 0"),
    ],
    ids=lambda value: value[:12],
)
def test_the_corrected_key_decides_the_verdict_and_is_shown(run, label, key, equal):
    amend(run, label, key)

    assert graded(run, {label: equal})[label].status == "correct"
    old = graded(run, {label: ISSUED[label]})[label]
    assert old.status == "incorrect"
    shown = {part["label"]: part["key"] for each in keys_of(run)[WHO] for part in each["parts"]}
    assert shown[label] == old.key == key.replace("{{sqrt(2*g/L)}}", "5.2942017")
    assert old.key.splitlines()[0].split("; ")[0] in dashpot("explain", run, WHO, label)


def test_a_long_key_comes_from_a_file_however_it_was_saved(run, tmp_path):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "rhs.m").write_bytes(f"{FUNCTION}\n\n".replace("\n", "\r\n").encode(encoding))
        dashpot("amend", run, "1f", "--key-file", tmp_path / "rhs.m")
        assert FUNCTION in dashpot("key", run, "--student", WHO)

    assert "cannot be read" in refusal("amend", run, "1f", "--key-file", tmp_path / "none.m")
    (tmp_path / "key.docx").write_bytes(b"PK\x03\x04\0\0\x08\0\xff\xfe")
    assert "not plain text" in refusal("amend", run, "1f", "--key-file", tmp_path / "key.docx")


@pytest.mark.parametrize(
    ("label", "key", "said"),
    [
        ("1c", "M_9: K_1*x_1 left", "must begin with one of M_1:, M_2:"),
        ("1c", "M_1: K_1*x_1", "needs a direction"),
        ("1c", "M_1: K_1*x_1 up the slope", "cannot be a key"),
        ("1b", "x_1^2", "cannot be a key"),
        ("1e", "A = [[0, 1]]", "cannot be a key"),
        ("1e", "y = [x_1, x_1']; A = [[0, 1]]", "cannot be a key"),
        ("1e", "A = [[0, 1], [-K_1/M_1, 0]]", "must name its states"),
        ("1f", "function d = f(t, y, params)\nd = [y(2); -y(1)];\nend", "2 values for 4 states"),
        ("1f", "hello", "cannot be a key"),
        ("2d", "G1 = (", "cannot be a key"),
        ("3a", "{{g/L} rad/s", "do not match"),
        ("3a", "{{sqrt(-g)}} rad/s", "no real value"),
        ("4a", "perhaps", "cannot be a key"),
        ("5a", " ", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_is_no_key_is_refused(run, label, key, said):
    assert said in refusal("amend", run, label, "--key", key, "--student", WHO)
    assert not (run / "decisions").exists()


def test_a_negative_value_is_squared_whole(tmp_path):
    run = small_run(tmp_path, Key("expression", "e", ("u", "e")), {"u": -3, "e": 0.5})
    amend(run, "1a", "{{u}}^2*e", None)

    assert "1a: 9*e" in dashpot("key", run)
    assert graded(run, {"1a": "9e"}, ONE)["1a"].status == "correct"
    assert graded(run, {"1a": "-9e"}, ONE)["1a"].status == "incorrect"


def test_zero_is_wrong_for_a_key_that_is_truly_tiny(tmp_path):
    run = small_run(tmp_path, Key("quantity", "3e-15 m"), {"r_0": 1.2e-15, "A": 16})

    assert graded(run, {"1a": "0 m"}, ONE)["1a"].status == "incorrect"


def test_what_follows_from_a_corrected_key_is_right_in_later_parts(run):
    said = amend(run, "1d", EOM)

    assert "1d no longer has follow-through from 1c" in said
    assert "1e, 1f, 1g, 1h came from the old key of 1d" in said
    for state_space, function in ((STATE_SPACE, FUNCTION), (ISSUED["1e"], ISSUED["1f"])):
        parts = graded(run, {"1d": EOM, "1e": state_space, "1f": function})
        assert [parts[x].score for x in ("1d", "1e", "1f")] == [4, 4, 3]
    assert graded(run, {"1d": EOM, "1e": STATE_SPACE.replace("2*", "3*")})["1e"].score < 4


def test_parts_that_are_corrected_alike_keep_their_follow_through(run):
    amend(run, "1c", ISSUED["1c"].replace("B_1", "2*B_1"))
    for label, key in (("1d", EOM), ("1e", STATE_SPACE), ("1f", FUNCTION)):
        assert "no longer has follow-through" not in amend(run, label, key)

    slip = {"1d": EOM, "1e": STATE_SPACE, "1f": FUNCTION}
    parts = graded(run, {x: re.sub(r"(- ?)(B_?2)", r"\g<1>2*\2", text) for x, text in slip.items()})
    assert [parts[label].follow_through for label in slip] == [False, True, True]


def test_a_rest_position_follows_from_corrected_equations(run):
    amend(run, "2b", ISSUED["2b"].replace("- k_2*x_2", "- 2*k_2*x_2"))

    def rest(k):
        return ISSUED["2c"].replace("k_2", f"({k}*k_2)")

    assert "no longer has follow-through" not in amend(run, "2c", rest(2))
    parts = graded(run, {"2b": ISSUED["2b"], "2c": rest(1)})
    assert parts["2b"].status == "incorrect"
    assert parts["2c"].follow_through


def test_a_step_keeps_its_follow_through_only_if_its_rule_gives_the_new_key(run):
    assert "3b, 3c came from the old key of 3a" in amend(run, "3a", "{{sqrt(2*g/L)}} rad/s")
    assert graded(run, {"3a": "5.294 rad/s", "3b": "1.187 s"})["3b"].score == 2
    inverted = {"3a": "0.2671 rad/s", "3b": "23.52 s"}

    assert "no longer" not in amend(run, "3b", "{{2*pi/sqrt(2*g/L)}} s")
    parts = graded(run, inverted)
    assert parts["3a"].mistake == "inverted"
    assert parts["3b"].follow_through

    assert "3b no longer has follow-through from 3a" in amend(run, "3b", "{{pi/sqrt(2*g/L)}} s")


def test_a_respelt_key_changes_nothing_else(run):
    assert "Warning" not in amend(run, "1d", "; ".join(reversed(ISSUED["1d"].split("; "))))


def test_the_key_of_a_part_marked_by_hand_is_shown_but_decides_nothing(run):
    key = ISSUED["2a"].replace(", k_2*x_2 left", "")

    assert "2a is marked by hand" in amend(run, "2a", key)
    assert f"2a: {key}\n" in dashpot("key", run, "--student", WHO)


def test_a_key_that_leaves_out_a_value_is_pointed_out(run):
    assert "leaves out x_2" in amend(run, "2c", "x_1 = m_1*g/k_1")


def test_amendments_for_single_papers_are_never_passed_over_in_silence(tmp_path):
    run = make_run(tmp_path / "course")
    amend(run, "1a", "k*x/m", TWO)

    assert f"for one paper ({TWO}) prevails" in amend(run, "1a", "2*k*x/m", None)
    assert f"for one paper ({TWO}) still stands" in attempt("amend", run, "1a", "--undo").err
    assert f"It has one for {TWO}" in refusal("amend", run, "1a", "--undo")


def test_a_student_stands_for_the_version_that_they_answered(tmp_path):
    students = [replace(each, version="B") for each in STUDENTS]
    run = make_run(tmp_path / "course", students, versions=("A", "B", "C"))
    hand_in(run, {f"{ONE}.txt": f"version: C\n{right(2)}"})

    assert "version: C" in dashpot("key", run, "--student", ONE)
    assert "everyone who answered version C" in amend(run, "2a", "7 rad/s", ONE)
    assert "2a: 7 rad/s" in dashpot("key", run, "--student", "C")
    assert "2a: 15 rad/s" in dashpot("key", run, "--student", TWO)
    dashpot("amend", run, "2a", "--undo", "--student", "C")
    assert "2a: 20 rad/s" in dashpot("key", run, "--student", ONE)
