"""As much of Canvas's REST API as dashpot uses, with short pages, throttling and failures.

Its rules for grades, groups, lateness and posting follow the models in Canvas's published source.
"""

import json
import re
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from math import ceil
from urllib.parse import parse_qs, urlsplit

from tests.classroom.course import SAMPLES

TOKEN = "1234~a-token-for-tests"
ASSIGNMENT = "/api/v1/courses/7/assignments/9"
PAGE = 2
DAY = 86_400
NOW = "2027-02-20T12:00:00Z"
SETTINGS = {
    "id": 9,
    "course_id": 7,
    "points_possible": 20,
    "grading_type": "points",
    "published": True,
    "post_manually": False,
    "moderated_grading": False,
    "group_category_id": None,
    "grade_group_students_individually": False,
}
NOT_AUTHORIZED = {"status": "unauthorized", "errors": [{"message": "user not authorized"}]}


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), ReviewHandler)
        self.site = f"http://127.0.0.1:{self.server_address[1]}"
        self.url = f"{self.site}/courses/7/assignments/9"
        self.assignment = dict(SETTINGS)
        self.groups = []  # lists of user ids
        self.scheme = {}  # the percentage for each name in the grading scheme
        self.percent_per_day = 0  # the course's late policy
        self.shows_late_policy = True
        self.knows_prefer_points = True  # older versions ignore the parameter
        self.closed = set()  # users whose grading period has closed
        self.before_change = lambda user: None
        self.submissions = {int(s["canvas_user_id"]): submission_of(s) for s in SAMPLES}
        self.files = []
        self.requests = 0
        self.changes = []
        self.fails_after = None  # so many changes; the next takes effect, but is answered by 500

    def add_file(self, name, data):
        self.files.append(data)
        id = len(self.files) - 1
        return {"id": id, "display_name": name, "size": len(data), "url": f"{self.site}/files/{id}"}

    def submit(self, user, text, when="2027-02-12T15:00:00Z", seconds_late=0):
        submission = self.submissions[user]
        submission |= {
            "attempt": (submission["attempt"] or 0) + 1,
            "attachments": [self.add_file("answers.txt", text.encode())],
            "submitted_at": when,
            "seconds_late": seconds_late,
            "late_policy_status": None,
        }

    def shown(self, user):
        """A submission as the API gives it. Waiving lateness leaves `seconds_late` as it is."""
        submission = self.submissions[user]
        status, entered = submission["late_policy_status"], submission["entered_score"]
        late = status == "late" if status else submission["seconds_late"] > 0
        deducted = None
        if late and entered is not None and self.percent_per_day:
            percent = ceil(submission["seconds_late"] / DAY) * self.percent_per_day
            deducted = min(entered, self.assignment["points_possible"] * percent / 100)
        score = entered and entered - (deducted or 0)
        return submission | {"late": late, "points_deducted": deducted, "score": score}

    def grade(self, user, grade, prefers_points):
        settings, score = self.assignment, float(grade)
        kind, possible = settings["grading_type"], settings["points_possible"]
        by_name = not (prefers_points and self.knows_prefer_points)
        if kind in ("letter_grade", "gpa_scale") and by_name and grade in self.scheme:
            score = possible * self.scheme[grade] / 100
        if kind == "not_graded" or (kind == "pass_fail" and score not in (0, possible)):
            score = None
        members = [user]
        if settings["group_category_id"] and not settings["grade_group_students_individually"]:
            members = next((group for group in self.groups if user in group), members)
        for member in () if settings["moderated_grading"] else members:
            self.submissions[member]["entered_score"] = score
            self.post(member)

    def comment(self, user, text, files, attempt):
        comment = {"comment": text, "files": files, "attempt": attempt}
        self.submissions[user]["submission_comments"].append(comment)
        self.post(user)

    def post(self, user):
        if not self.assignment["post_manually"]:
            self.submissions[user]["posted_at"] = NOW

    def seen_by(self, user):
        """The score and the comments that a student sees on their latest attempt."""
        submission = self.shown(user)
        if not submission["posted_at"]:
            return None, []
        latest, comments = submission["attempt"] or 1, submission["submission_comments"]
        texts = [each["comment"] for each in comments if (each["attempt"] or 1) == latest]
        return submission["score"], texts


def submission_of(student):
    user = {"name": student["name"], "sis_user_id": student["id"], "login_id": student["username"]}
    user["sortable_name"] = f"{student['last_name']}, {student['first_name']}"
    unset = ("entered_score", "attempt", "submitted_at", "posted_at", "late_policy_status")
    return dict.fromkeys(unset) | {
        "user_id": int(student["canvas_user_id"]),
        "assignment_id": 9,
        "cached_due_date": "2027-02-13T04:59:59Z",
        "seconds_late": 0,
        "user": user,
        "submission_comments": [],
    }


class ReviewHandler(BaseHTTPRequestHandler):
    def serve(self):
        canvas, address = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        canvas.requests += 1
        if canvas.requests % 7 == 0:
            return self.reply(
                429 if canvas.requests % 2 else 403, b"403 Forbidden (Rate Limit Exceeded)"
            )
        if address.path == "/store":
            return self.store(body)
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return self.reply(401, {"errors": [{"message": "Invalid access token."}]})
        if address.path.startswith("/files/"):
            return self.reply(200, canvas.files[int(address.path[7:])])
        if address.path.endswith("/comments/files"):
            return self.reply(
                200, {"upload_url": f"{canvas.site}/store", "upload_params": {"a": "b"}}
            )
        if user := re.fullmatch(rf"{ASSIGNMENT}/submissions/(\d+)", address.path):
            return self.change(int(user[1]), parse_qs(body.decode()))
        if address.path == f"{ASSIGNMENT}/submissions":
            return self.page(int(parse_qs(address.query).get("page", [0])[0]))
        known = {"/api/v1/courses/7": {"id": 7}, ASSIGNMENT: canvas.assignment}
        if canvas.percent_per_day and canvas.shows_late_policy:
            policy = {"late_submission_deduction": canvas.percent_per_day}
            policy["late_submission_deduction_enabled"] = True
            known["/api/v1/courses/7/late_policy"] = {"late_policy": policy}
        return self.reply(200 if address.path in known else 404, known.get(address.path, {}))

    do_GET = do_POST = do_PUT = serve

    def page(self, start):
        everyone = list(map(self.server.shown, self.server.submissions))
        following = f'<{self.server.site}{ASSIGNMENT}/submissions?page={start + PAGE}>; rel="next"'
        self.reply(
            200, everyone[start : start + PAGE], following if everyone[start + PAGE :] else ""
        )

    def store(self, body):
        assert "Authorization" not in self.headers
        form = message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body
        )
        [file] = [part for part in form.get_payload() if part.get_filename()]
        self.reply(201, self.server.add_file(file.get_filename(), file.get_payload(decode=True)))

    def change(self, user, form):
        canvas = self.server
        if not canvas.assignment["published"] or user in canvas.closed:
            return self.reply(401, NOT_AUTHORIZED)
        if canvas.fails_after is not None and len(canvas.changes) > canvas.fails_after:
            return self.reply(500, {})
        canvas.before_change(user)
        if "submission[posted_grade]" in form:
            prefers_points = form.get("prefer_points_over_scheme") == ["true"]
            canvas.grade(user, form["submission[posted_grade]"][0], prefers_points)
        else:
            files = [int(id) for id in form["comment[file_ids][]"]]
            attempt = int(form["comment[attempt]"][0]) if "comment[attempt]" in form else None
            canvas.comment(user, form["comment[text_comment]"][0], files, attempt)
        canvas.changes.append(user)
        status = 500 if len(canvas.changes) - 1 == canvas.fails_after else 200
        return self.reply(status, canvas.shown(user))

    def reply(self, status, content, link=""):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if link:
            self.send_header("Link", link)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
