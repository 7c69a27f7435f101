import gzip
import select
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.request import urlopen

import psutil
import pytest

from derev_server.http import limits
from tests.browser.live_server import LiveServer

TABLE = (
    b"text,rating\nThe strap broke after two weeks of light use and nobody answered my emails,1\n"
)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def upload(client, name, body, **query):
    return client.post("/report", query_string={"name": name, **query}, data=body)


@pytest.mark.parametrize(("port", "mentioned"), [(8731, False), (9000, True)])
def test_the_page_says_to_set_the_port_only_when_it_is_not_the_default(client, port, mentioned):
    page = client.get("/", base_url=f"http://127.0.0.1:{port}").text
    assert (f"set the port to {port}" in page) is mentioned


@pytest.mark.parametrize(
    ("name", "body"),
    [("mine.csv", TABLE), ("mine.v2.csv.gz", gzip.compress(TABLE)), ("../../mine.csv", TABLE)],
    ids=["plain", "gzipped", "a path"],
)
def test_a_file_gets_its_report_and_is_not_kept(client, scratch, name, body):
    response = upload(client, name, body)
    assert (response.status_code, response.mimetype) == (200, "text/html")
    assert name in response.text
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "body"), [("mine.csv", b""), ("mine.xlsx", b"PK\3\4 cut"), ("mine", b"PAR1 cut")]
)
def test_an_unreadable_file_is_refused_by_its_own_name(client, scratch, name, body):
    response = upload(client, name, body)
    assert (response.status_code, response.json["error"]["code"]) == (400, "unreadable_file")
    assert name in response.json["error"]["message"]
    assert str(scratch) not in response.json["error"]["message"]
    assert list(scratch.iterdir()) == []


def test_an_open_question_comes_with_choices_that_settle_it(client):
    table = b"text,date\nThe strap broke,01/02/2024\n"
    asked = upload(client, "mine.csv", table).json
    assert "--" not in asked["error"]["message"]
    assert len(asked["choices"]) == 2
    assert upload(client, "mine.csv", table, **asked["choices"][0]["query"]).status_code == 200


def test_a_file_that_unpacks_past_the_limit_is_refused(client, scratch):
    response = upload(client, "mine.json.gz", gzip.compress(b'{"a": "' + b"x" * 2**27, 1))
    assert (response.status_code, response.json["error"]["code"]) == (413, "file_too_large")
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MAX_UPLOAD_MEMORY_BYTES", 2**24, "16 MB of memory"), ("MAX_UPLOAD_SECONDS", 0, "0 seconds")],
)
def test_work_past_a_cap_is_stopped(client, scratch, monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    response = upload(client, "mine.csv", TABLE)
    assert response.status_code == 413
    assert words in response.json["error"]["message"]
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to stop")
def test_a_server_that_is_stopped_leaves_no_upload_behind(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with LiveServer() as server, closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", "/report", gzip.compress(TABLE + TABLE[12:] * 90_000))
        while not list(tmp_path.glob("*/rows")):
            time.sleep(0.01)
    assert list(tmp_path.iterdir()) == []
    assert "still running" not in capfd.readouterr().err


def test_uploads_wait_their_turn_leave_health_free_and_stop_when_their_clients_leave(server):
    process, table = psutil.Process(server._process.pid), TABLE + TABLE[12:] * 90_000
    body, connections = gzip.compress(table), []
    for _ in range(limits.MAX_UPLOADS + 1):
        connections.append(HTTPConnection("127.0.0.1", server.port, timeout=30))
        connections[-1].request("POST", "/report?name=mine.csv.gz", body)
    [refused] = select.select([one.sock for one in connections], [], [], 30)[0]
    assert refused.recv(12) == b"HTTP/1.1 429"
    with urlopen(f"{server.url}/v1/health", timeout=30) as health:
        assert health.status == 200
    while len(scoring := process.children()) < limits.UPLOADS_AT_ONCE:
        time.sleep(0.01)
    assert len(scoring) == limits.UPLOADS_AT_ONCE
    for one in connections:
        one.close()
    # Scoring so many rows takes far more processor time than this.
    with suppress(psutil.NoSuchProcess):
        while True:
            assert max(one.cpu_times().user for one in scoring) < 2
            time.sleep(0.05)
