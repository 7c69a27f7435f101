import socket
import sys
import time

import pytest
from click.testing import CliRunner

from derev_server.autostart.background import is_answering
from derev_server.autostart.entries import login_entry
from derev_server.cli import main
from tests.browser.live_server import free_port

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="a temporary home does not shield the user's registry"
)


@pytest.fixture
def autostart(home):
    yield lambda *words: CliRunner().invoke(main, ["autostart", *map(str, words)])
    login_entry().remove()


def stops(port):
    deadline = time.monotonic() + 30
    while is_answering(port) and time.monotonic() < deadline:
        time.sleep(0.1)
    return not is_answering(port)


def test_on_starts_the_server_and_off_leaves_nothing(autostart, home):
    first, second = free_port(), free_port()
    assert "running now" in autostart("on", "--port", first).output
    assert "already running" in autostart("on", "--port", first).output
    assert is_answering(first)

    assert autostart("on", "--port", second).exit_code == 0
    assert is_answering(second)
    assert stops(first)

    assert "no longer" in autostart("off").output
    assert stops(second)
    assert list(home.iterdir()) == []


def test_not_now_only_writes_the_entry(autostart):
    port = free_port()
    assert str(login_entry().path) in autostart("on", "--port", port, "--not-now").output
    assert str(port).encode() in login_entry().read()
    assert not is_answering(port)


def test_off_without_on_is_no_error(autostart):
    result = autostart("off")
    assert (result.exit_code, result.output) == (0, "Autostart was not on.\n")


def test_a_bad_model_is_refused_before_anything_is_written(autostart, home):
    result = autostart("on", "--port", free_port(), "--model", home / "absent")
    assert result.exit_code == 1
    assert "absent" in result.output
    assert list(home.iterdir()) == []


def test_a_port_that_another_program_holds_leaves_autostart_off(autostart, home):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        result = autostart("on", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "already in use" in result.output
    assert "autostart is off" in result.output
    assert list(home.iterdir()) == []
