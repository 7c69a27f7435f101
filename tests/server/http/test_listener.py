import http.client
import json
import socket
import tempfile
import threading
from contextlib import closing

import pytest
import requests
from waitress import wasyncore

from derev_server.http.listener import create_server, listen

LIMIT = 16 * 2**20


def post(server, body):
    return requests.post(f"{server.url}/v1/analyze", data=body, timeout=60)


def test_only_loopback_is_listened_on():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_body_of_exactly_16_mb_is_read(server):
    assert post(server, b'{"reviews": []}'.ljust(LIMIT)).status_code == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_more_can_read_why_it_was_refused(server, chunked):
    # Unlike requests, http.client gives up when its connection is reset while it sends.
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        parts = [b" " * 2**20] * 40
        connection.request("POST", "/v1/analyze", iter(parts) if chunked else b"".join(parts))
        response = connection.getresponse()
        assert response.status == 413
        assert "16 MB" in json.load(response)["error"]["message"]


@pytest.mark.parametrize(
    ("lines", "status", "code"),
    [
        (f"Host: localhost\r\nContent-Length: {LIMIT + 1}", 413, "request_too_large"),
        (
            f"Host: localhost\r\nContent-Length: {LIMIT + 1}\r\nExpect: 100-continue",
            413,
            "request_too_large",
        ),
        ("Host: localhost\r\nContent-Length: many", 400, "bad_request"),
        ("Content-Length: 0", 403, "forbidden_host"),
    ],
)
def test_bad_headers_get_a_json_error_without_waiting_for_a_body(server, lines, status, code):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(f"POST /v1/analyze HTTP/1.1\r\n{lines}\r\n\r\n".encode())
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            assert (response.status, json.load(response)["error"]["code"]) == (status, code)


def test_large_requests_and_answers_stay_off_the_disk(monkeypatch):
    def echo(environ, start_response):
        start_response("200 OK", [])
        return [environ["wsgi.input"].read()]

    monkeypatch.delattr(tempfile, "TemporaryFile")
    with listen(0) as listener:
        server = create_server(echo, listener)
        loop = threading.Thread(target=server.run, daemon=True)
        loop.start()
        body = b"review " * 1_000_000
        answer = requests.post(f"http://127.0.0.1:{server.effective_port}", body, timeout=60)
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        loop.join()
    assert answer.content == body
