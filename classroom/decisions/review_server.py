"""Serves the review page on this computer only, protected by a token in its address."""

import json
import secrets
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Lock
from typing import Any
from urllib.parse import parse_qs, urlsplit

from dashpot.classroom.decisions.accepting import acceptances, still_open, withdrawals
from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.decisions.review_groups import (
    decisions_for,
    groups_of,
    is_accepted,
    standing_mark,
)
from dashpot.classroom.reports.pages import render
from dashpot.classroom.tables import parse_number
from dashpot.errors import InputError
from dashpot.record.decisions import read_decisions

LOOPBACK = "127.0.0.1"
LONGEST_REQUEST = 50_000


class ReviewServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, context: DecisionContext, port: int = 0) -> None:
        self.context = context
        self.groups = {group.id: group for group in groups_of(context.results)}
        self.token = secrets.token_urlsafe(24)
        self.nonce = secrets.token_urlsafe(12)
        self.deciding = Lock()
        try:
            super().__init__((LOOPBACK, port), ReviewHandler)
        except OSError as error:
            cause = f"port {port} cannot be used ({error.strerror})"
            raise InputError("--port", cause, "Give another, or leave it out.") from None
        self.port = self.server_address[1]
        self.address = f"http://{LOOPBACK}:{self.port}/?token={self.token}"

    def page(self) -> bytes:
        decisions = read_decisions(self.context.stored.folder)
        groups = [
            (group, *standing_mark(group, decisions), is_accepted(group, decisions))
            for group in self.groups.values()
        ]
        students = self.context.results.students
        held = [(each, left) for each in students if (left := still_open(each, decisions))]
        values = {
            "run": self.context.stored.run,
            "marker": self.context.marker,
            "nonce": self.nonce,
            "held": held,
            "accepted": len(withdrawals(students, decisions)),
        }
        return render("review.html.j2", values | {"groups": groups})

    def decide(self, request: dict[str, Any]) -> str:
        """Save the decision, and return the score that now stands."""
        group, typed = self.groups[request["group"]], request["score"]
        score = None if typed is None else parse_number(typed)
        if typed is not None and score is None:
            raise InputError("", f"{typed!r} is not a score", "Type a number of points.")
        with self.deciding:
            before = read_decisions(self.context.stored.folder)
            self.context.decide(decisions_for(group, score, request["comment"].strip(), before))
            return standing_mark(group, read_decisions(self.context.stored.folder))[0]

    def accept(self, request: dict[str, Any]) -> str:
        """Accept what is left of one student or of all, or withdraw all that was accepted."""
        results = self.context.results
        students = [results.by_id[request["student"]]] if request["student"] else results.students
        with self.deciding:
            before = read_decisions(self.context.stored.folder)
            made = [
                decision
                for decision, leftover in acceptances(students, before)
                if not (request["student"] and leftover.is_of_a_part)  # it is on another card
            ]
            self.context.decide(withdrawals(students, before) if request["undo"] else made)
        return ""


class ReviewHandler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        if self.admitted("/"):
            try:
                self.reply(HTTPStatus.OK, self.server.page(), "text/html")
            except InputError as error:
                self.reply(HTTPStatus.CONFLICT, str(error).encode())

    def do_POST(self) -> None:
        if not self.admitted("/decide", "/accept", "/finish"):
            return
        if self.path.startswith("/finish"):
            self.reply(HTTPStatus.OK, b"")
            self.server.shutdown()
            return
        try:
            length = int(self.headers.get("Content-Length", ""))
            if not 0 <= length <= LONGEST_REQUEST:
                raise InputError("", "the comment is too long", "Shorten it.")
            action = self.server.accept if self.path.startswith("/accept") else self.server.decide
            self.reply(HTTPStatus.OK, action(json.loads(self.rfile.read(length))).encode())
        except (InputError, OSError) as error:
            self.reply(HTTPStatus.BAD_REQUEST, str(error).encode())
        except (ValueError, KeyError, TypeError, AttributeError):
            self.reply(HTTPStatus.BAD_REQUEST, b"The request makes no sense. Reload the page.")

    def admitted(self, *paths: str) -> bool:
        """Check the token and path, or send a refusal. The host is checked against rebinding."""
        address = urlsplit(self.path)
        token = parse_qs(address.query).get("token", [""])[0]
        is_local = self.headers.get("Host", "").partition(":")[0] in (LOOPBACK, "localhost")
        if not (is_local and secrets.compare_digest(token.encode(), self.server.token.encode())):
            self.reply(HTTPStatus.FORBIDDEN, b"Open the address that `dashpot review` printed.")
            return False
        if address.path not in paths:
            self.reply(HTTPStatus.NOT_FOUND, b"There is no such page.")
        return address.path in paths

    def reply(self, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> None:
        own = f"'nonce-{self.server.nonce}'"
        policy = f"default-src 'none'; script-src {own}; style-src {own}; connect-src 'self'"
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", f"{policy}; frame-ancestors 'none'")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, because every address holds the token."""
