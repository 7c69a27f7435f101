import re
import socket
import subprocess
import sys

import pytest
import requests

from tests.browser.live_server import DEREV


def failure(*options):
    run = subprocess.run([DEREV, "serve", *options], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout) == (1, "")
    [line] = run.stderr.splitlines()
    return line


def test_a_busy_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is already in use" in failure("--port", port)


def test_a_missing_model_is_one_line(tmp_path):
    assert "absent" in failure("--port", "0", "--model", tmp_path / "absent")


def test_a_damaged_model_is_one_line(tmp_path):
    (tmp_path / "manifest.json").write_text('{"format')
    assert "manifest" in failure("--port", "0", "--model", tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_the_server_prints_its_address_keeps_nothing_and_stops_quietly(home):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([DEREV, "serve", "--port", "0"], cwd=home, text=True, **pipes) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0] + "/v1/analyze"
            for rating, status in ((5, 200), (9, 400)):
                body = {"reviews": [{"text": "private words " * 20, "rating": rating}]}
                assert requests.post(url, json=body, timeout=60).status_code == status
        finally:
            server.terminate()
        assert (server.stdout.read(), server.wait()) == ("", 0)
    assert list(home.iterdir()) == []
