import pytest

from dashpot.record.run import Student
from tests.classroom.course import SAMPLES, folder_of, grade, hand_in, make_run, right
from tests.classroom.stand_in_canvas import TOKEN
from tests.commands import attempt, dashpot, files_in, refusal

IDS = [student["id"] for student in SAMPLES]


@pytest.fixture
def run(tmp_path):
    folder = make_run(tmp_path, [Student(id) for id in IDS], late={"percent_per_day": 10})
    return folder_of(folder, {f"handouts/{id}.pdf": f"handout of {id}" for id in IDS})


def received(canvas):
    comments = (submission["submission_comments"] for submission in canvas.submissions.values())
    return [
        [canvas.files[id] for comment in theirs for id in comment["files"]] for theirs in comments
    ]


def test_nothing_is_sent_unless_asked(run, canvas):
    said = dashpot("canvas", "handouts", run, canvas.url)

    assert "6 to send" in said
    assert canvas.changes == canvas.files == []


def test_a_failure_half_way_is_resumed_and_nobody_is_sent_anything_twice(run, canvas):
    canvas.fails_after = 2
    failed = attempt("canvas", "handouts", run, canvas.url, "--send")
    assert failed.code == 1 and "again" in failed.err
    canvas.fails_after = None

    assert "3 done now, 3 before" in dashpot("canvas", "handouts", run, canvas.url, "--send")
    assert "0 done now, 6 before" in dashpot("canvas", "handouts", run, canvas.url, "--send")

    assert received(canvas) == [[f"handout of {id}".encode()] for id in IDS]
    assert TOKEN not in failed.out + failed.err
    assert not any(TOKEN.encode() in data for data in files_in(run).values())


def test_handouts_that_students_could_not_see_are_not_sent(run, canvas):
    canvas.assignment["post_manually"] = True

    assert "posting policy" in refusal("canvas", "handouts", run, canvas.url, "--send")


def test_fetched_submissions_are_graded_with_canvass_lateness_and_latest_attempt(run, canvas):
    first, second, *_ = canvas.submissions.values()
    first |= {"attachments": [canvas.add_file("../a.txt", b"1a: k")], "seconds_late": 0}
    first["submitted_at"] = second["submitted_at"] = "2027-02-14T06:00:00Z"
    second |= {"body": f"<p>{right(1)}</p>", "attempt": 1, "seconds_late": 90_000}
    dashpot("canvas", "fetch", run, canvas.url)
    assert [student.score for student in grade(run, run / "canvas").values()][:3] == [0, 16, 0]

    first["attachments"] = [canvas.add_file("a.txt", right(0).encode())]
    assert "1 done now, 1 before" in dashpot("canvas", "fetch", run, canvas.url)

    assert grade(run, run / "canvas")[IDS[0]].score == 20


def test_final_grades_and_feedback_are_sent_once(run, canvas):
    hand_in(run, {IDS[0]: right(0), IDS[1]: b"\x89PNG", IDS[2]: "1a: -k*x/m"})
    assert f"{IDS[0]}: the total is not final" in dashpot("canvas", "grades", run, canvas.url)
    dashpot("accept", run)  # the files have no times
    grade(run, feedback="hint")
    list(canvas.submissions.values())[3]["excused"] = True

    for command in ("grades", "feedback", "grades", "feedback"):
        dashpot("canvas", command, run, canvas.url, "--send")

    posted = [submission["entered_score"] for submission in canvas.submissions.values()]
    assert posted == [20, None, 8, None, 0, 0]
    assert received(canvas)[:2] == [[(run / f"graded/feedback/{IDS[0]}.pdf").read_bytes()], []]
    assert len(canvas.changes) == 4 + 5


def test_a_missing_or_wrong_token_is_explained_and_never_shown(run, canvas, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", "an-expired-token")
    ended = attempt("canvas", "fetch", run, canvas.url)
    assert ended.code == 1 and "Invalid access token" in ended.err and "expired" not in ended.err

    monkeypatch.delenv("CANVAS_TOKEN")
    assert "CANVAS_TOKEN" in refusal("canvas", "fetch", run, canvas.url)
    assert "https address" in refusal("canvas", "fetch", run, canvas.site)
