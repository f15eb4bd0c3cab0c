from threading import Thread

import pytest

from dashpot.classroom.platforms.canvas_api import session as canvas_session
from tests.classroom.course import make_run
from tests.classroom.stand_in_canvas import TOKEN, StandIn


@pytest.fixture
def run(tmp_path):
    return make_run(tmp_path)


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(canvas_session, "WAITS", (0, 0))
    with StandIn() as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
