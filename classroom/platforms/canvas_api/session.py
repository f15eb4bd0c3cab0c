"""A connection to one Canvas assignment, which waits when throttled and keeps its token secret."""

import os
import re
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from canvasapi import Canvas
from canvasapi.exceptions import CanvasException, Forbidden, ResourceDoesNotExist, Unauthorized
from requests import RequestException, Response
from requests.adapters import HTTPAdapter

from dashpot.errors import InputError

TOKEN_VARIABLE = "CANVAS_TOKEN"
ADDRESS = re.compile(r"(https?://([^/@:]+)(?::\d+)?)/courses/(\d+)/assignments/(\d+)(?:[/?#].*)?")
LOOPBACK = ("127.0.0.1", "localhost")
SECONDS_TO_ANSWER = 120
WAITS = (0.5, 1, 2, 4, 8, 16, 32)  # seconds, after each throttled request
NOT_ALLOWED = (
    "Check that your token is valid and may grade these students, that the assignment is "
    "published and assigned to them, and that its grading period is open."
)


class CanvasFailed(Exception):
    """A request that did not succeed, in words that are safe to print."""

    def __init__(self, words: str, cure: str = "") -> None:
        super().__init__(words)
        self.cure = cure  # empty if trying again may succeed


class RetryWhenThrottled(HTTPAdapter):
    """Repeats a throttled request. No other is repeated, since it may have taken effect."""

    def send(self, *args: Any, **options: Any) -> Response:
        options["timeout"] = SECONDS_TO_ANSWER
        response = super().send(*args, **options)
        for seconds in WAITS:
            is_old_style = response.status_code == 403 and "Rate Limit Exceeded" in response.text
            if response.status_code != 429 and not is_old_style:
                break
            response.close()
            time.sleep(seconds)
            response = super().send(*args, **options)
        return response


class Connection:
    def __init__(self, address: str) -> None:
        found = ADDRESS.fullmatch(address.strip())
        if not found or not (found[1].startswith("https") or found[2] in LOOPBACK):
            cure = "Copy it from the browser: https://canvas.example.edu/courses/1/assignments/2"
            raise InputError("URL", "this is not the https address of a Canvas assignment", cure)
        self.site = found[1]
        self.token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", self.token):
            cure = "Make a token in Canvas, under Account > Settings, and put it in that variable."
            raise InputError("", f"the environment variable {TOKEN_VARIABLE} holds no token", cure)
        with warnings.catch_warnings(action="ignore"):  # of plain HTTP, allowed on loopback only
            canvas = Canvas(self.site, self.token)
        # canvasapi offers no public way to set a time-out or to wait out throttling.
        self.requester = canvas._Canvas__requester
        for scheme in ("http://", "https://"):
            self.requester._session.mount(scheme, RetryWhenThrottled())
        with self.guarded():
            self.course = canvas.get_course(int(found[3]))
            self.assignment = self.course.get_assignment(int(found[4]))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except RequestException as error:  # its text would show signed addresses
            raise CanvasFailed(f"Canvas did not answer properly ({type(error).__name__})") from None
        except (CanvasException, ValueError, KeyError, AttributeError) as error:
            words = str(error).replace(self.token, "[token]")[:200]
            is_denied = isinstance(error, Unauthorized | Forbidden) and "Rate Limit" not in words
            cure = NOT_ALLOWED if is_denied else ""
            raise CanvasFailed(f"Canvas said: {words} ({type(error).__name__})", cure) from None

    def setting(self, name: str) -> Any:
        """A setting of the assignment. None if this version of Canvas does not have it."""
        return getattr(self.assignment, name, None)

    def has_late_policy(self) -> bool:
        """Whether the course takes points off late work, as far as this token may know."""
        with self.guarded(), suppress(ResourceDoesNotExist, Unauthorized, Forbidden):
            policy = self.course.get_late_policy()
            return bool(
                policy.late_submission_deduction_enabled and policy.late_submission_deduction
            )
        return False

    def submissions(self) -> list[Any]:
        with self.guarded():
            return list(self.assignment.get_submissions(include=["user", "submission_comments"]))

    def download(self, url: str) -> bytes:
        """A submitted file. The token is sent to Canvas itself, never to a file store elsewhere."""
        is_canvas = url.startswith(f"{self.site}/")
        with self.guarded():
            return bytes(self.requester.request("GET", _url=url, use_auth=is_canvas).content)
