import shutil
from dataclasses import replace

import pytest

from dashpot.grader.credit import FORMAT_1_POLICY
from dashpot.problems.loading import load_problem
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run
from dashpot.record.transaction import locked
from tests.classroom.course import ONE, STUDENTS, THREE, TWO, grade, hand_in, make_run, rows_of
from tests.commands import dashpot
from tests.desk.marker import Marker, jpeg, scan_in
from tests.record.saving import save_run

BOTH = {"1a": True, "2a": True}


@pytest.fixture
def run(tmp_path):
    """Three exams on paper. 1a is worth 8 and has a typical mistake; 2a is worth 12."""
    made = make_run(tmp_path, credit={})
    scan_in(made, {ONE: BOTH, TWO: BOTH, THREE: {"1a": True, "2a": False}})
    return made


def scores(run, label="1a"):
    return [next(x.score for x in each.parts if x.label == label) for each in grade(run).values()]


def test_a_written_box_is_for_review_and_an_empty_one_is_blank_but_not_final(run):
    written, empty = grade(run)[THREE].parts

    assert (written.status, written.score) == ("review", None)
    assert (empty.status, empty.score) == ("blank", 0)
    assert all((run / "graded" / each.crop).is_file() for each in (written, empty))
    Marker(run).opens("1a", THREE).does("item", id="right")
    dashpot("accept", run)
    assert not grade(run)[THREE].final

    Marker(run).opens("empty").does("confirm")

    assert grade(run)[THREE].final
    assert grade(run)[THREE].parts[1].status == "blank"


def test_an_item_earns_what_the_grader_gives_and_items_add_up(run):
    marker = Marker(run).opens("1a", ONE).does("item", id="sign")
    assert scores(run)[0] == 4

    assert "Saved: 3 of 8" in marker.does("new_item", words="No working", off="-1").sees
    assert "Saved: 7 of 8" in marker.does("item", id="sign").sees
    assert "Saved: 0 of 8" in marker.does("item", id="wrong").sees
    assert scores(run) == [0, None, None]


def test_an_items_worth_changes_for_everyone_who_has_it_on_paper_or_typed(tmp_path):
    run = make_run(tmp_path, credit={})
    hand_in(run, {THREE: "1a: x*k/m"})
    scan_in(run, {ONE: BOTH, TWO: BOTH})
    marker = Marker(run).opens("1a", ONE).does("item", id="sign")
    marker.opens("1a", TWO).does("item", id="sign").does("worth", id="sign", off="1,5", words="")

    assert "Computed: 6.5 of 8" in marker.opens("1a", THREE).sees
    assert scores(run) == [6.5, 6.5, 6.5]
    marker.does("restore_item", id="sign")
    assert scores(run) == [4, 4, 4]


@pytest.mark.parametrize(
    ("action", "fields", "before"),
    [
        ("transcribe", {"text": "x"}, 0),
        ("transcribe", {"text": "k*x/m"}, 4),
        ("item", {"id": "wrong"}, 0),
        ("item", {"id": "right"}, 8),
        ("score", {"score": "6"}, 6),
    ],
)
def test_a_markers_own_item_comes_off_the_score_as_it_stands(run, action, fields, before):
    marker = Marker(run).opens("1a", ONE).does(action, **fields)

    marker.does("new_item", words="Untidy", off="1")

    part = grade(run)[ONE].parts[0]
    assert part.score == max(before - 1, 0)
    if fields != {"id": "right"}:
        assert f"Saved: {before} of 8" in marker.does("item", id=part.items[0].id).sees


def test_a_markers_own_item_does_not_raise_a_wrong_typed_answer(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: x"})

    assert "Saved: 0 of 8" in Marker(run).opens("1a", ONE).does("new_item", words="A", off="1").sees


def test_a_transcription_with_an_item_is_graded_again_by_an_amended_key(run):
    marker = Marker(run)
    for student, text in ((ONE, "-k*x/m"), (TWO, "k*x/m")):
        marker.opens("1a", student).does("transcribe", text=text)
        marker.does("new_item", words="Untidy", off="1")

    dashpot("amend", run, "1a", "--key", "k*x/m")

    first, second, _ = scores(run)
    assert first <= 3 and second == 7


def test_a_cleared_mark_and_its_comment_come_back_at_the_items_present_worth(run):
    marker = Marker(run).opens("1a", ONE).does("item", id="sign").does("comment", comment="Sign")

    assert "Keep 7" in marker.does("clear").does("worth", id="sign", off="1", words="").sees
    marker.does("keep")

    part = grade(run)[ONE].parts[0]
    assert (part.score, part.comment) == (7, "Sign")


def test_a_mark_is_offered_to_the_pages_new_owner_and_not_for_other_handwriting(run):
    marker = Marker(run).opens("1a", ONE).does("score", score="6")
    marker.opens("1a", TWO).does("score", score="2")

    dashpot("assign", run, "scan.pdf, page 1", TWO)
    dashpot("assign", run, "scan.pdf, page 2", ONE)

    assert scores(run) == [None, None, None]
    assert "Keep 2" in marker.opens("1a", ONE).sees
    assert "Keep 6" in marker.opens("1a", TWO).sees


def test_an_item_that_is_in_use_is_not_removed(run):
    marker = Marker(run).opens("1a", ONE).does("new_item", words="<b>Untidy</b>", off="1")
    (item,) = grade(run)[ONE].parts[0].items

    assert "<b>" not in marker.html.split('id="rubric"')[1]
    assert ONE in marker.opens("1a", TWO).tries("restore_item", id=item.id)


def test_own_items_keep_their_keys_when_one_is_changed_or_removed(run):
    marker = Marker(run).opens("1a", ONE)
    for words in ("Untidy", "No working", "No sketch"):
        marker.does("new_item", words=words, off="1")
    first, second, _ = grade(run)[ONE].parts[0].items

    marker.does("clear").does("worth", id=second.id, off="2", words="").does(
        "restore_item", id=first.id
    )

    assert "y No working −2 x No sketch −1" in marker.sees


def test_a_mark_lapses_when_the_work_turns_out_to_be_of_another_version(tmp_path):
    run = make_run(tmp_path, [replace(each, version="A") for each in STUDENTS], versions=("A", "B"))
    hand_in(run, {f"{ONE}.jpg": jpeg()})
    Marker(run).opens("2a", ONE).does("item", id="right")

    dashpot("assign", run, f"{ONE}.jpg", ONE, "--version", "B")

    assert scores(run, "2a")[0] is None


@pytest.fixture
def chained(tmp_path):
    """A pendulum's frequency and its period, with L = 1 m. One mistake reaches both."""
    asked = {
        part.name: part.key
        for part in load_problem("pendulum-wall", {}, tmp_path).nominal({}).parts
    }
    parts = (
        IssuedPart("1a", "omega_n", 4, asked["omega_n"]),
        IssuedPart("1b", "period", 4, asked["period"]),
    )
    papers = (Paper(s.id, (IssuedProblem("p", "p", "P", {}, parts),)) for s in STUDENTS)
    save_run(tmp_path / "run", Run("ps3", "PS3", "", None, STUDENTS), papers)
    scan_in(tmp_path / "run", {ONE: {"1a": True, "1b": True}})
    return tmp_path / "run"


def test_a_mistake_that_is_carried_on_is_charged_once_in_whichever_order_it_is_marked(chained):
    marker = Marker(chained).opens("1b", ONE).does("item", id="inverted")
    assert scores(chained, "1b")[0] == 2

    marker.opens("1a", ONE).does("item", id="inverted")

    assert [(x.score, x.follow_through) for x in grade(chained)[ONE].parts] == [
        (2, False),
        (4, True),
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [({"text": "2 rad/s"}, "3.142 s"), ({"id": "inverted"}, "19.68 s")],
)
def test_what_the_marker_types_is_graded_with_follow_through(chained, first, second):
    marker = (
        Marker(chained).opens("1a", ONE).does("transcribe" if "text" in first else "item", **first)
    )
    marker.opens("1b", ONE).does("transcribe", text=second)

    part = grade(chained)[ONE].parts[1]
    assert (part.score, part.follow_through, part.transcribed) == (4, True, second)


def test_credit_for_following_lapses_when_the_earlier_answer_turns_out_right(chained):
    marker = Marker(chained).opens("1a", ONE).does("item", id="wrong")
    marker.opens("1b", ONE).does("item", id="follows")
    assert scores(chained, "1b")[0] == 4

    marker.opens("1a", ONE).does("item", id="right")

    assert scores(chained, "1b")[0] is None
    assert "every earlier part is right" in marker.opens("1b", ONE).tries("item", id="follows")


def test_a_transcription_that_cannot_be_read_is_refused_with_the_cause(run):
    assert "never closed" in Marker(run).opens("1a", ONE).tries("transcribe", text="-k*(x/m")
    assert scores(run)[0] is None


@pytest.mark.parametrize("score", ["9", "-1", "nan", "", "four"])
def test_a_score_that_is_none_is_refused(run, score):
    assert "from 0 to 8" in Marker(run).opens("1a", ONE).tries("score", score=score)


def test_after_the_key_is_amended_paper_is_looked_at_again_and_transcriptions_are_regraded(run):
    marker = Marker(run).opens("1a", ONE).does("item", id="right")
    marker.opens("1a", TWO).does("transcribe", text="k*x/m")

    dashpot("amend", run, "1a", "--key", "k*x/m")

    assert scores(run) == [None, 8, None]
    assert "before the key was amended" in marker.opens("1a", ONE).sees


def test_a_marker_never_replaces_what_they_have_not_seen(run):
    first, second = (Marker(run, name).opens("1a", ONE) for name in ("first", "second"))
    first.does("score", score="6").does("comment", comment="Nearly")

    assert "Not saved" in second.tries("item", id="wrong")
    assert "marked 6 by first" in second.sees
    assert scores(run)[0] == 6
    second.does("item", id="wrong")
    part = grade(run)[ONE].parts[0]
    assert (part.score, part.comment) == (0, "Nearly")


def test_markers_of_two_copies_disagree_in_points_on_that_card_alone(run, tmp_path):
    copy = shutil.copytree(run, tmp_path / "copy")
    Marker(run).opens("2a", ONE).does("score", score="10").does("comment", comment="Good")
    Marker(copy, "second").opens("2a", ONE).does("score", score="6").does("comment", comment="Hm")
    shutil.copy(copy / "decisions/second.jsonl", run / "decisions")
    marker = Marker(run)

    assert "first gave 10 of 12, second gave 6 of 12" in marker.opens("2a", ONE).sees
    assert "disagree" not in marker.opens("1a", ONE).sees
    marker.opens("2a", ONE).does("score", score="8")
    part = grade(run)[ONE].parts[1]
    assert (part.score, part.comment) == (8, "Good\nHm")


def test_a_marker_does_not_wait_for_a_grading(run):
    from concurrent.futures import ThreadPoolExecutor

    marker = Marker(run).opens("1a", ONE)
    with locked(run), ThreadPoolExecutor() as other:
        other.submit(marker.does, "item", id="right").result()

    assert scores(run)[0] == 8


def test_clearing_a_mark_clears_its_comment(run):
    Marker(run).opens("1a", ONE).does("item", id="right").does("comment", comment="Ok").does(
        "clear"
    )

    part = grade(run)[ONE].parts[0]
    assert (part.score, part.comment) == (None, "")


@pytest.mark.parametrize("work", [{f"{ONE}.jpg": jpeg()}, {ONE: "1a: 0"}, {ONE: "2b: a sine"}])
def test_a_zero_for_missing_work_and_its_comment_lapse_when_the_work_arrives(tmp_path, work):
    run = make_run(tmp_path, manual=True)
    grade(run)
    marker = Marker(run).opens("2b", ONE).does("item", id="blank").does("comment", comment="None")

    part = hand_in(run, work)[ONE].parts[2]

    assert (part.score, part.comment) == (None, "")
    assert "Not saved" in marker.tries("item", id="wrong")
    marker.does("item", id="right")
    part = grade(run)[ONE].parts[2]
    assert (part.score, part.comment) == (5, "")


def test_a_mark_for_paper_that_was_never_scanned_outlasts_the_typed_answers(tmp_path):
    run = make_run(tmp_path, manual=True)
    grade(run)
    Marker(run).opens("2b", ONE).does("score", score="3")

    assert hand_in(run, {ONE: "1a: 0"})[ONE].parts[2].score == 3


def test_a_lapsed_mark_is_kept_with_one_key(run, tmp_path):
    marker = Marker(run).opens("1a", ONE).does("item", id="sign").does("comment", comment="Sign")
    hand_in(run, {f"{ONE}.jpg": jpeg()})
    assert scores(run)[0] is None

    marker.opens("1a", ONE).does("keep")

    part = grade(run)[ONE].parts[0]
    assert (part.score, part.comment, part.items[0].id) == (4, "Sign", "sign")


def test_blank_parts_beside_a_photo_get_cards_that_show_it(tmp_path):
    run = make_run(tmp_path)
    files = {f"{ONE}/answers.txt": "1a: -k*x/m", f"{ONE}/photo.jpg": jpeg()}
    assert not hand_in(run, files)[ONE].final
    marker = Marker(run)

    assert marker.waiting() == [("2a", ONE)]
    assert 'alt="A loose page"' in marker.html
    marker.does("item", id="right")
    assert grade(run)[ONE].final


def test_a_loose_page_may_correct_a_wrong_typed_answer_and_so_holds_the_total(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {f"{ONE}/answers.txt": "1a: x", f"{ONE}/photo.jpg": jpeg()})
    marker = Marker(run).does("item", id="right")
    assert not grade(run)[ONE].final

    marker.opens("left", ONE).does("accept")
    assert grade(run)[ONE].final
    assert not hand_in(run, {f"{ONE}/more.jpg": jpeg(180)})[ONE].final


def test_an_imported_mark_does_not_bring_back_a_comment_on_missing_work(tmp_path):
    run = make_run(tmp_path, manual=True)
    grade(run)
    Marker(run).opens("2b", ONE).does("item", id="blank").does("comment", comment="None")
    hand_in(run, {f"{ONE}.jpg": jpeg()})
    (tmp_path / "marks.csv").write_text(f"id,2b\n{ONE},5")

    dashpot("marks", run, tmp_path / "marks.csv")

    part = grade(run)[ONE].parts[2]
    assert (part.score, part.comment) == (5, "")


def test_the_few_who_handed_in_nothing_share_a_card_but_an_unscanned_class_does_not(tmp_path):
    more = [replace(STUDENTS[0], id=id, email="") for id in ("a", "b")]
    run = make_run(tmp_path, (*STUDENTS, *more), manual=True)
    grade(run)
    assert len(Marker(run).waiting()) == 5

    hand_in(run, dict.fromkeys((ONE, TWO, THREE), "1a: 0"))

    assert Marker(run).waiting() == [("2b", ONE), ("2b", TWO), ("2b", THREE), ("2b", "a", "b")]


def test_students_who_point_to_a_photo_do_not_share_a_card(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, dict.fromkeys((ONE, TWO), "1a: see the attached photo"))

    assert Marker(run).waiting() == [("1a", ONE), ("1a", TWO)]


def test_right_numbers_with_no_unit_are_one_decision_and_a_wrong_one_is_another(tmp_path):
    run = make_run(tmp_path, credit=FORMAT_1_POLICY.to_data())
    hand_in(run, {ONE: "2a: 10", TWO: "2a: 15.0", THREE: "2a: 21.7"})
    marker = Marker(run)

    assert marker.waiting() == [("2a", ONE, TWO), ("2a", THREE)]
    marker.does("score", score="9")
    assert scores(run, "2a") == [9, 9, 0]


def test_spaces_and_spelling_do_not_split_a_group(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: k*(x/m", TWO: "1a: k * (x / m", THREE: "1a: 2*(x"})
    assert Marker(run).waiting() == [("1a", ONE, TWO), ("1a", THREE)]

    hand_in(run, {ONE: "1a: k*x/m", TWO: "1a: x/m*k", THREE: "1a: x"})
    assert "2 students" in Marker(run).opens("1a", TWO).sees


def test_late_work_that_joins_a_group_is_not_marked_unseen(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: k*(x"})
    marker = Marker(run)
    hand_in(run, {TWO: "1a: k*(x"})

    assert "Not saved" in marker.tries("score", score="2")
    assert "2 students" in marker.sees


def test_leftovers_are_accepted_one_student_at_a_time_or_all_at_once(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: k*(x", TWO: "x = <i>3\n1a: 0", THREE: "1a: 0\n7c: 5"})
    marker = Marker(run).opens("left", TWO)

    assert "x = <i>3" in marker.sees
    marker.does("accept")
    assert [each.final for each in grade(run).values()] == [False, True, False]
    assert "3 of 3 totals are final" in marker.opens("totals").does("accept").sees
    assert "0 of 3 totals are final" in marker.does("unaccept").sees


def test_finishing_writes_the_grades_with_the_feedback_that_was_last_asked_for(run):
    grade(run, feedback="verdict")
    marker = Marker(run).opens("1a", ONE).does("item", id="sign")

    assert "up to date" in marker.desk.finish()
    assert rows_of(run / "graded/gradebook.csv")[0]["1a"] == "4"
    assert "Check a direction" not in (run / f"graded/feedback/{ONE}.html").read_text()
