"""The server that runs with no window. It lives as long as its login entry is unchanged.

That lets `derev autostart off` stop it on every system with no process id to keep, and with no
route by which a request could stop the server.
"""

import _thread
import contextlib
import http.client
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from derev_model.errors import DerevError
from derev_server import HOST
from derev_server.autostart.entries import CREATE_NO_WINDOW, LoginEntry

WATCH_SECONDS = 1.0
# Time for a server to see that its entry has changed, and to leave.
STOP_SECONDS = 3 * WATCH_SECONDS
START_SECONDS = 120.0


def server_command(port: int, model: Path | None) -> list[str]:
    # -P keeps the folder that the server starts in off the import path.
    command = [sys.executable, "-P", "-m", "derev_server", "serve", "--at-login"]
    return [*command, "--port", str(port), *(["--model", str(model.resolve())] if model else [])]


def stop_when_changed(entry: LoginEntry) -> None:
    """Interrupt the main thread, as SIGTERM would, once the entry is removed or rewritten."""
    first = entry.read()
    if first is None:
        raise DerevError("Autostart is off. Turn it on with `derev autostart on`.")

    def watch() -> None:
        while entry.read() == first:
            time.sleep(WATCH_SECONDS)
        _thread.interrupt_main(signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def is_answering(port: int) -> bool:
    connection = http.client.HTTPConnection(HOST, port, timeout=5)
    with contextlib.closing(connection):
        try:
            connection.request("GET", "/v1/health")
            return connection.getresponse().getheader("Server") == "DeRev"
        except (OSError, http.client.HTTPException):
            return False


def start(command: Sequence[str], port: int) -> None:
    """Start the server apart from this terminal, and return once it answers."""
    server = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path.home(),
        start_new_session=True,
        creationflags=CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )
    deadline = time.monotonic() + START_SECONDS
    while not is_answering(port):
        if server.poll() is not None or time.monotonic() > deadline:
            raise DerevError(
                "The server did not start. Run `derev serve` with the same options to see why."
            )
        time.sleep(0.1)
