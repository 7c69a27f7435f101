"""The server that runs with no window. It lives as long as its login entry is unchanged.

That lets `derev autostart off` stop it on every system with no process id to keep, and with no
route by which a request could stop the server.
"""

import _thread
import contextlib
import http.client
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from derev_model.errors import DerevError
from derev_model.invocation import command_line
from derev_server import HOST
from derev_server.autostart.entries import CREATE_NO_WINDOW, LoginEntry
from derev_server.http.listener import listen

if TYPE_CHECKING:
    from flask import Response

WATCH_SECONDS = 1.0
# Time for a server to see that its entry has changed, and to leave.
STOP_SECONDS = 3 * WATCH_SECONDS
START_SECONDS = 120.0
#: Tells the server with no window from one that a terminal keeps alive.
BACKGROUND_HEADER = "DeRev-Background"


def server_options(port: int, model: Path | None) -> list[str]:
    return ["--port", str(port), *(["--model", str(model.resolve())] if model else [])]


def server_command(options: Sequence[str]) -> list[str]:
    # -P keeps the folder that the server starts in off the import path.
    return [sys.executable, "-P", "-m", "derev_server", "serve", "--at-login", *options]


def stop_when_changed(entry: LoginEntry) -> None:
    """Interrupt the main thread, as SIGTERM would, once the entry is removed or rewritten."""
    first = entry.read()
    if first is None:
        raise DerevError("Autostart is off.")

    def watch() -> None:
        while entry.read() == first:
            time.sleep(WATCH_SECONDS)
        _thread.interrupt_main(signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def mark_answer(response: "Response") -> "Response":
    response.headers[BACKGROUND_HEADER] = "1"
    return response


def server_at(port: int) -> Literal["background", "terminal"] | None:
    """Which kind of DeRev server answers at the port, if any does."""
    connection = http.client.HTTPConnection(HOST, port, timeout=5)
    with contextlib.closing(connection):
        try:
            connection.request("GET", "/v1/health")
            headers = connection.getresponse().headers
        except (OSError, http.client.HTTPException):
            return None
    if headers["Server"] != "DeRev":
        return None
    return "background" if BACKGROUND_HEADER in headers else "terminal"


def listen_after_terminal(port: int) -> socket.socket:
    """Take the port, once a server that a terminal runs there has stopped."""
    waiting = server_at(port) == "terminal"
    while True:
        try:
            return listen(port)
        except DerevError:
            if not waiting or server_at(port) == "background":
                raise
        time.sleep(WATCH_SECONDS)


def start(options: Sequence[str], port: int) -> None:
    """Start the server apart from this terminal, and return once it or another answers."""
    server = subprocess.Popen(
        server_command(options),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path.home(),
        start_new_session=True,
        creationflags=CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )
    deadline = time.monotonic() + START_SECONDS
    while not server_at(port):
        if server.poll() is not None or time.monotonic() > deadline:
            serve = command_line("derev", "serve", *options)
            raise DerevError(f"The server did not start. Run `{serve}` to see why.")
        time.sleep(0.1)
