import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from click.testing import CliRunner

from derev_model import DerevError
from derev_server.autostart.background import listen_after_terminal, server_at
from derev_server.autostart.entries import login_entry
from derev_server.autostart.switch import turn_on
from derev_server.cli import main
from tests.browser.live_server import LiveServer, free_port

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="a temporary home does not shield the user's registry"
)


@pytest.fixture
def autostart(home):
    yield lambda *words: CliRunner().invoke(main, ["autostart", *map(str, words)])
    login_entry().remove()


def becomes(port, kind):
    deadline = time.monotonic() + 30
    while server_at(port) != kind and time.monotonic() < deadline:
        time.sleep(0.1)
    return server_at(port) == kind


def test_on_starts_the_server_and_off_leaves_nothing(autostart, home):
    first, second = free_port(), free_port()
    assert "running now" in autostart("on", "--port", first).output
    assert "already running" in autostart("on", "--port", first).output
    assert server_at(first)

    assert autostart("on", "--port", second).exit_code == 0
    assert server_at(second)
    assert becomes(first, None)

    assert "no longer" in autostart("off").output
    assert becomes(second, None)
    assert list(home.iterdir()) == []


def test_closing_the_terminal_of_a_running_server_hands_its_port_over(autostart):
    with LiveServer() as terminal:
        assert "takes over" in autostart("on", "--port", terminal.port).output
        assert server_at(terminal.port) == "terminal"

    assert becomes(terminal.port, "background")
    autostart("off")
    assert becomes(terminal.port, None)


def test_a_server_that_waits_its_turn_starts_when_the_port_is_free():
    with ThreadPoolExecutor() as threads:
        with LiveServer() as terminal:
            waiting = threads.submit(listen_after_terminal, terminal.port)
            assert not wait([waiting], timeout=0.5).done
        with waiting.result(timeout=30) as listener:
            assert listener.getsockname()[1] == terminal.port


def test_microsoft_store_python_is_refused(autostart, home, monkeypatch):
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_x64__qbz5n2kfra8p0"
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "base_prefix", store)
        with pytest.raises(DerevError, match="Microsoft Store"):
            turn_on(8731, None)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("folder", ["Downloads", "Documents", "desktop"])
@pytest.mark.parametrize("holds", ["installation", "model"])
def test_a_mac_refuses_a_folder_that_it_guards_at_login(
    autostart, home, monkeypatch, folder, holds
):
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        if holds == "installation":
            mac.setattr(sys, "prefix", str(home / folder / "derev-main" / ".venv"))
        model = ["--model", home / folder / "model"] if holds == "model" else []
        result = autostart("on", "--not-now", *model)
    assert result.exit_code == 1
    assert f"read {home / folder.title()}." in result.output
    assert list(home.iterdir()) == []


def test_a_mac_accepts_a_folder_with_a_similar_name(autostart, home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "prefix", str(home / "Documents2" / ".venv"))
    assert autostart("on", "--not-now").exit_code == 0


def test_not_now_only_writes_the_entry(autostart):
    port = free_port()
    assert str(login_entry().path) in autostart("on", "--port", port, "--not-now").output
    assert str(port).encode() in login_entry().read()
    assert not server_at(port)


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
