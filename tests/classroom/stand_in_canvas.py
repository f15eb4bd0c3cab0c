"""As much of Canvas's REST API as dashpot uses, with short pages, throttling and failures."""

import json
import re
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.classroom.course import SAMPLES

TOKEN = "1234~a-token-for-tests"
ASSIGNMENT = "/api/v1/courses/7/assignments/9"
PAGE = 2


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), ReviewHandler)
        self.site = f"http://127.0.0.1:{self.server_address[1]}"
        self.url = f"{self.site}/courses/7/assignments/9"
        self.assignment = {"id": 9, "course_id": 7, "points_possible": 20, "post_manually": False}
        self.submissions = {int(s["canvas_user_id"]): submission_of(s) for s in SAMPLES}
        self.files = []
        self.requests = 0
        self.changes = []
        self.fails_after = None  # so many changes; the next takes effect, but is answered by 500

    def add_file(self, name, data):
        self.files.append(data)
        id = len(self.files) - 1
        return {"id": id, "display_name": name, "size": len(data), "url": f"{self.site}/files/{id}"}


def submission_of(student):
    user = {"name": student["name"], "sis_user_id": student["id"], "login_id": student["username"]}
    user["sortable_name"] = f"{student['last_name']}, {student['first_name']}"
    facts = {"user_id": int(student["canvas_user_id"]), "assignment_id": 9, "entered_score": None}
    return facts | {"user": user, "submission_comments": []}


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
        return self.reply(200 if address.path in known else 404, known.get(address.path, {}))

    do_GET = do_POST = do_PUT = serve

    def page(self, start):
        everyone = list(self.server.submissions.values())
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
        canvas, submission = self.server, self.server.submissions[user]
        if canvas.fails_after is not None and len(canvas.changes) > canvas.fails_after:
            return self.reply(500, {})
        if "submission[posted_grade]" in form:
            submission["entered_score"] = float(form["submission[posted_grade]"][0])
        else:
            files = [int(id) for id in form["comment[file_ids][]"]]
            submission["submission_comments"].append(
                {"comment": form["comment[text_comment]"][0], "files": files}
            )
        canvas.changes.append(user)
        return self.reply(500 if len(canvas.changes) - 1 == canvas.fails_after else 200, submission)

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
