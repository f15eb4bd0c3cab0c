from http.client import HTTPConnection
from threading import Thread

import pytest

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.desk.server import DeskServer
from tests.classroom.course import ONE, hand_in, make_run
from tests.desk.marker import jpeg

TRAILER = b"<script>alert(1)</script>"


@pytest.fixture
def server(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {f"{ONE}/photo.jpg": jpeg() + TRAILER, f"{ONE}/page.html": TRAILER})
    with DeskServer(DecisionContext(run, marker="sample")) as started:
        Thread(target=started.serve_forever, args=(0.02,), daemon=True).start()
        yield started
        started.shutdown()


def fetch(server, path, method="GET", token=None, host="127.0.0.1", body=None):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, f"{path}?token={token or server.token}", body, {"Host": host})
    response = connection.getresponse()
    answer = response.status, response.headers["Content-Type"], response.read()
    connection.close()
    return answer


def test_only_the_token_on_loopback_opens_the_page(server):
    assert server.server_address[0] == "127.0.0.1"
    assert fetch(server, "/")[0] == 200
    assert fetch(server, "/", token="wrong")[0] == 403
    assert fetch(server, "/card", "POST", token="wrong")[0] == 403
    assert fetch(server, "/", host="other.example")[0] == 403
    assert fetch(server, "/card", "POST", body=b"[]")[0] == 400


def test_a_students_file_is_served_only_as_a_picture_of_it(server):
    (picture,) = server.desk.live.results[ONE].pages
    status, kind, content = fetch(server, f"/{picture}")

    assert (status, kind) == (200, "image/jpeg")
    assert TRAILER not in content
    assert fetch(server, f"/{picture}", token="wrong")[0] == 403
    for other in ("/results.json", "/paper/../results.json", f"/in/{ONE}/page.html"):
        assert fetch(server, other)[0] == 404


def test_the_port_can_be_used_again_at_once(tmp_path):
    run = make_run(tmp_path)
    hand_in(run, {ONE: "1a: 0"})
    context, port = DecisionContext(run, marker="sample"), 0
    for _ in range(2):
        with DeskServer(context, port) as server:
            port, serving = server.port, Thread(target=server.serve_forever, args=(0.02,))
            serving.start()
            assert b"3 totals are final" in fetch(server, "/finish", "POST", body=b"{}")[2]
            serving.join()
