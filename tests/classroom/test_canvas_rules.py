"""What Canvas does to a grade or a comment after it has been sent."""

import pytest

from dashpot.record.run import Student
from tests.classroom.course import SAMPLES, folder_of, grade, make_run, right, zip_of
from tests.classroom.stand_in_canvas import DAY
from tests.commands import attempt, dashpot, refusal

IDS = [student["id"] for student in SAMPLES]
USERS = [int(student["canvas_user_id"]) for student in SAMPLES]
FIRST, SECOND, THIRD = USERS[:3]
EIGHT_POINTS = "1a: -k*x/m"
LATER = "2027-02-13T15:00:00Z"


def run_with(tmp_path, **settings):
    folder = make_run(tmp_path, [Student(id) for id in IDS], **settings)
    return folder_of(folder, {f"handouts/{id}.pdf": f"handout of {id}" for id in IDS})


@pytest.fixture
def run(tmp_path, canvas):
    canvas.submit(FIRST, right(0))
    canvas.submit(SECOND, EIGHT_POINTS)
    return run_with(tmp_path, late={"percent_per_day": 10})


def fetch_and_grade(run, canvas, **options):
    dashpot("canvas", "fetch", run, canvas.url)
    return grade(run, run / "canvas", **options)


def send(what, run, canvas):
    return "canvas", what, run, canvas.url, "--send"


def scores(canvas):
    return [canvas.shown(user)["score"] for user in USERS[:3]]


def test_a_group_is_graded_only_if_its_members_can_have_different_grades(run, canvas):
    canvas.assignment["group_category_id"], canvas.groups = 3, [[FIRST, SECOND]]
    fetch_and_grade(run, canvas)

    assert "each student individually" in refusal(*send("grades", run, canvas))
    assert canvas.changes == []

    canvas.assignment["grade_group_students_individually"] = True
    dashpot(*send("grades", run, canvas))
    assert scores(canvas) == [20, 8, 0]


@pytest.mark.parametrize("status, score", [(None, 16), ("none", 20), ("extended", 20)])
def test_lateness_that_was_waived_in_canvas_costs_nothing(run, canvas, status, score):
    canvas.submit(FIRST, right(0), "2027-02-14T06:00:00Z", DAY + 3600)
    canvas.submissions[FIRST]["late_policy_status"] = status

    result = fetch_and_grade(run, canvas)[IDS[0]]

    assert (result.score, result.final) == (score, True)


def test_a_penalty_is_not_posted_if_it_was_waived_after_the_fetch(run, canvas):
    canvas.submit(FIRST, right(0), LATER, 36_000)
    fetch_and_grade(run, canvas)
    canvas.submissions[FIRST]["late_policy_status"] = "none"

    ended = attempt(*send("grades", run, canvas))
    assert ended.code == 1 and "no longer" in ended.err and scores(canvas) == [None, 8, 0]

    fetch_and_grade(run, canvas)
    dashpot(*send("grades", run, canvas))
    assert scores(canvas) == [20, 8, 0]


def test_without_a_due_date_in_canvas_the_runs_own_counts(run, canvas):
    canvas.submit(FIRST, right(0), LATER)
    canvas.submissions[FIRST]["cached_due_date"] = None
    fetch_and_grade(run, canvas)

    dashpot(*send("grades", run, canvas))

    assert scores(canvas) == [18, 8, 0]


def test_a_score_is_not_taken_for_the_name_of_a_grade(run, canvas):
    canvas.assignment["grading_type"], canvas.scheme = "letter_grade", {"8": 84}
    fetch_and_grade(run, canvas)

    dashpot(*send("grades", run, canvas))

    assert scores(canvas) == [20, 8, 0]


def test_a_score_that_canvas_changed_is_reported_and_stops_the_sending(run, canvas):
    canvas.assignment["grading_type"], canvas.scheme = "letter_grade", {"8": 84}
    canvas.knows_prefer_points = False
    fetch_and_grade(run, canvas)

    ended = attempt(*send("grades", run, canvas))

    assert ended.code == 1 and "16.8" in ended.err and "same command" not in ended.err
    assert canvas.changes == [FIRST, SECOND]


@pytest.mark.parametrize(
    "setting, advice",
    [
        ({"grading_type": "pass_fail"}, "Points"),
        ({"grading_type": "not_graded"}, "Points"),
        ({"moderated_grading": True}, "moderated"),
        ({"published": False}, "Publish"),
    ],
)
def test_an_assignment_that_cannot_take_the_scores_is_refused(run, canvas, setting, advice):
    fetch_and_grade(run, canvas)
    canvas.assignment |= setting

    assert advice in refusal(*send("grades", run, canvas))
    assert advice in refusal("canvas", "grades", run, canvas.url)
    assert canvas.changes == []


def test_scores_are_never_scaled_to_nothing(run, canvas):
    fetch_and_grade(run, canvas)
    canvas.assignment["points_possible"] = 0

    assert "out of 0" in refusal(*send("grades", run, canvas), "--scale")


def test_no_handout_is_uploaded_to_an_unpublished_assignment(run, canvas):
    canvas.assignment["published"] = False
    before = len(canvas.files)

    assert "Publish" in refusal(*send("handouts", run, canvas))
    assert len(canvas.files) == before


def test_a_change_that_canvas_forbids_is_not_advised_again(run, canvas):
    fetch_and_grade(run, canvas)
    canvas.closed = {SECOND}

    ended = attempt(*send("grades", run, canvas))

    assert ended.code == 1 and "grading period" in ended.err and "same command" not in ended.err
    assert scores(canvas) == [20, None, 0]


def test_another_courses_assignment_is_refused(tmp_path, canvas):
    run = folder_of(make_run(tmp_path), {"handouts/00123.pdf": "a handout"})

    assert "none of the run's students" in refusal(*send("handouts", run, canvas))


def test_grades_that_would_show_despite_manual_posting_wait_until_hidden(run, canvas):
    assert "Hide grades" in dashpot(*send("handouts", run, canvas))
    canvas.assignment["post_manually"] = True
    fetch_and_grade(run, canvas, feedback="hint")

    for what in ("grades", "feedback"):
        assert "Hide grades" in refusal(*send(what, run, canvas))
    assert canvas.seen_by(FIRST)[0] is None

    for submission in canvas.submissions.values():
        submission["posted_at"] = None
    assert "Post grades" in dashpot(*send("grades", run, canvas))
    assert scores(canvas) == [20, 8, 0] and canvas.seen_by(FIRST)[0] is None


def test_a_resubmitter_sees_the_feedback_on_their_latest_attempt(run, canvas):
    canvas.submit(FIRST, right(0), "2027-02-12T16:00:00Z")
    fetch_and_grade(run, canvas, feedback="hint")

    for _ in range(2):
        dashpot(*send("feedback", run, canvas))

    [comment] = canvas.seen_by(FIRST)[1]
    assert "feedback" in comment


def test_feedback_that_sits_on_an_earlier_attempt_is_sent_again(run, canvas):
    canvas.submit(FIRST, right(0), "2027-02-12T16:00:00Z")
    fetch_and_grade(run, canvas, feedback="hint")
    dashpot(*send("feedback", run, canvas))
    canvas.submissions[FIRST]["submission_comments"][0]["attempt"] = None

    assert "1 done now" in dashpot(*send("feedback", run, canvas))
    assert canvas.seen_by(FIRST)[1]


def test_two_late_policies_are_refused_before_anything_is_sent(run, canvas):
    canvas.submit(SECOND, right(1), LATER, 36_000)
    canvas.percent_per_day = 10
    fetch_and_grade(run, canvas)

    said = refusal(*send("grades", run, canvas))

    assert "late policy" in said and IDS[1] in said and canvas.changes == []


def test_a_second_penalty_that_shows_only_in_the_reply_is_never_called_done(run, canvas):
    canvas.submit(SECOND, right(1), LATER, 36_000)
    canvas.percent_per_day, canvas.shows_late_policy = 10, False
    fetch_and_grade(run, canvas)

    ended = attempt(*send("grades", run, canvas))

    assert ended.code == 1 and "late policy" in ended.err
    assert "late policy" in refusal(*send("grades", run, canvas))


def test_canvass_late_policy_alone_is_allowed_and_mentioned(tmp_path, canvas):
    run = run_with(tmp_path)
    canvas.submit(FIRST, right(0), LATER, 36_000)
    canvas.percent_per_day = 10
    fetch_and_grade(run, canvas)

    assert "late policy" in dashpot(*send("grades", run, canvas))
    assert scores(canvas) == [18, 0, 0]


@pytest.mark.parametrize("what", ["grades", "feedback"])
def test_nothing_is_sent_for_work_that_came_after_the_fetch(run, canvas, what):
    fetch_and_grade(run, canvas, feedback="hint")
    canvas.submit(SECOND, right(1), "2027-02-12T16:00:00Z")
    canvas.submit(THIRD, right(2), "2027-02-12T16:00:00Z")

    ended = attempt(*send(what, run, canvas))
    assert ended.code == 1 and IDS[1] in ended.err and IDS[2] in ended.err and "fetch" in ended.err
    assert FIRST in canvas.changes and not {SECOND, THIRD} & set(canvas.changes)

    fetch_and_grade(run, canvas)
    dashpot(*send("grades", run, canvas))
    assert scores(canvas) == [20, 20, 20]


def test_a_text_entry_that_was_replaced_after_the_fetch_is_noticed(run, canvas):
    canvas.submissions[SECOND] |= {"attachments": [], "body": EIGHT_POINTS}
    fetch_and_grade(run, canvas)
    canvas.submissions[SECOND] |= {"body": right(1), "attempt": 2, "submitted_at": LATER}

    assert attempt(*send("grades", run, canvas)).code == 1
    assert scores(canvas) == [20, None, 0]


def test_a_resubmission_since_the_zip_was_downloaded_is_noticed(run, canvas, tmp_path):
    files = {
        f"a_{FIRST}_0_a.txt": right(0, IDS[0]),
        f"b_{SECOND}_1_a.txt": f"student: {IDS[1]}\n{EIGHT_POINTS}",
    }
    grade(run, zip_of(tmp_path / "submissions.zip", files))
    canvas.submit(SECOND, right(1))

    assert attempt(*send("grades", run, canvas)).code == 1
    assert scores(canvas) == [20, None, 0]


def test_a_resubmission_while_the_grades_are_sent_is_noticed(run, canvas):
    fetch_and_grade(run, canvas)
    canvas.before_change = lambda user: user == SECOND and canvas.submit(user, right(1), LATER)

    ended = attempt(*send("grades", run, canvas))

    assert ended.code == 1 and IDS[1] in ended.err and "fetch" in ended.err
