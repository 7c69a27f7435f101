"""Every command that DeRev shows must run in a new terminal, where its folder is not on PATH."""

import html
import json
import os
import re
import signal
import subprocess
import sys

import pytest
import requests

from derev_server.autostart.entries import login_entry
from tests.browser.live_server import DEREV, LiveServer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fresh shell is a POSIX one")


@pytest.fixture
def shell(home, monkeypatch):
    """Starts a line in a fresh shell. DeRev itself is started from an activated environment."""
    monkeypatch.setenv("PATH", f"{DEREV.parent}{os.pathsep}{os.defpath}")
    fresh = {"HOME": str(home), "PATH": os.defpath}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    yield lambda line: subprocess.Popen(
        line, shell=True, cwd=home, env=fresh, start_new_session=True, **pipes
    )
    login_entry().remove()


def finished(process):
    output = process.communicate(timeout=120)[0]
    assert process.returncode == 0, output
    return output


def test_the_home_pages_commands_run_with_the_port_in_use(shell, home):
    with LiveServer() as server:
        page = requests.get(server.url, timeout=60).text
    found = re.findall(r'<code>([^<]+)</code>|-command="([^"]+)"|`([^`]+)`', page)
    lines = [line for line in map(html.unescape, map("".join, found)) if "derev" in line]
    [serve] = [line for line in lines if " serve" in line]
    [autostart] = [line for line in lines if " autostart" in line]

    with shell(serve) as started:
        first_words = started.stdout.readline()
        os.killpg(started.pid, signal.SIGTERM)
    assert server.url in first_words
    assert server.url in finished(shell(autostart))
    for line in set(lines) - {serve, autostart}:
        finished(shell(line))
    assert (home / "derev-extension" / "manifest.json").exists()


def test_the_commands_that_the_extension_and_its_writer_show_run(shell, home):
    printed = subprocess.check_output([DEREV, "extension", home], text=True)
    [serve] = re.findall("`(.+)`", printed)
    derev = json.loads((home / "command.json").read_bytes())["derev"]

    assert serve == f"{derev} serve"
    assert "--port" in finished(shell(f"{serve} --help"))
