"""Serves the marking page on this computer only, protected by a token in its address."""

import json
import os
import re
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.desk.desk import Desk
from dashpot.classroom.paper.pages import PICTURES
from dashpot.errors import InputError

LOOPBACK = "127.0.0.1"
LONGEST_REQUEST = 50_000
# Only pictures that dashpot drew itself are served, and never a file as it was handed in.
PICTURE = rf"/{PICTURES}/[\w-]+\.jpg"


class DeskServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # So that a port can be used again at once. On Windows it would let two servers share one.
    allow_reuse_address = os.name == "posix"

    def __init__(self, context: DecisionContext, port: int = 0) -> None:
        self.token = secrets.token_urlsafe(24)
        self.nonce = secrets.token_urlsafe(12)
        self.desk = Desk(context, self.token)
        try:
            super().__init__((LOOPBACK, port), DeskHandler)
        except OSError as error:
            cause = f"port {port} cannot be used ({error.strerror})"
            raise InputError("--port", cause, "Give another, or leave it out.") from None
        self.port = self.server_address[1]
        self.address = f"http://{LOOPBACK}:{self.port}/?token={self.token}"

    def server_close(self) -> None:
        self.desk.regrader.stop()
        super().server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser drops what it left
            super().handle_error(request, client_address)


class DeskHandler(BaseHTTPRequestHandler):
    server: DeskServer
    timeout = 30

    def do_GET(self) -> None:
        desk = self.server.desk
        if not (path := self.admitted(f"/|{PICTURE}")):
            return
        if path == "/":
            page = desk.views.page(self.server.nonce).encode("utf-8", "replace")
            self.reply(HTTPStatus.OK, page, "text/html; charset=utf-8")
        elif (picture := desk.live.graded / path[1:]).is_file():
            self.reply(HTTPStatus.OK, picture.read_bytes(), "image/jpeg")
        else:
            self.reply(HTTPStatus.NOT_FOUND, b"This picture is missing.")

    def do_POST(self) -> None:
        if not (path := self.admitted("/card|/finish")):
            return
        try:
            length = int(self.headers.get("Content-Length", ""))
            if not 0 <= length <= LONGEST_REQUEST:
                raise InputError("", "the text is too long", "Shorten it.")
            request, desk = json.loads(self.rfile.read(length)), self.server.desk
            answer = {"status": desk.finish()} if path == "/finish" else desk.answer(request)
            self.reply(HTTPStatus.OK, json.dumps(answer).encode(), "application/json")
        except ConnectionError:
            pass
        except (InputError, OSError) as error:
            self.reply(HTTPStatus.BAD_REQUEST, str(error).encode("utf-8", "replace"))
        except (ValueError, KeyError, TypeError, AttributeError):
            if os.environ.get("DASHPOT_DEBUG"):
                raise
            self.reply(HTTPStatus.BAD_REQUEST, b"The request makes no sense. Reload the page.")
        if path == "/finish":
            self.server.shutdown()

    def admitted(self, paths: str) -> str:
        """The path if it matches, or else a refusal. The host is checked against rebinding."""
        address = urlsplit(self.path)
        token = parse_qs(address.query).get("token", [""])[0]
        is_local = self.headers.get("Host", "").partition(":")[0] in (LOOPBACK, "localhost")
        if not (is_local and secrets.compare_digest(token.encode(), self.server.token.encode())):
            self.reply(HTTPStatus.FORBIDDEN, b"Open the address that `dashpot review` printed.")
        elif not re.fullmatch(paths, address.path):
            self.reply(HTTPStatus.NOT_FOUND, b"There is no such page.")
        else:
            return address.path
        return ""

    def reply(
        self, status: HTTPStatus, body: bytes, kind: str = "text/plain; charset=utf-8"
    ) -> None:
        policy = (
            f"default-src 'none'; script-src 'nonce-{self.server.nonce}'; connect-src 'self'; "
            "style-src 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
        )
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, because every address holds the token."""
