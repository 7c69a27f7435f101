"""Turning autostart on and off."""

import time
from pathlib import Path
from typing import Literal

from derev_model.errors import DerevError
from derev_server.autostart import background
from derev_server.autostart.entries import login_entry
from derev_server.autostart.obstacles import refuse_obstacles
from derev_server.http.listener import listen


def turn_on(port: int, model: Path | None) -> Path:
    """Write the login entry and return its path."""
    refuse_obstacles(model)
    if model:
        from derev_model import Detector

        # At login nobody would see what is wrong with the folder.
        Detector.load(model)
    entry = login_entry()
    command = background.server_command(background.server_options(port, model))
    try:
        if entry.read() not in (None, entry.content(command)):
            turn_off()
        entry.add(command)
    except OSError as error:
        raise DerevError(f"Cannot write {entry.path}: {error.strerror}") from error
    return entry.path


def start_now(port: int, model: Path | None) -> Literal["background", "terminal"] | None:
    """Start the server with no window unless it is running, and tell what was at the port before.

    Beside a terminal's server it waits its turn. If it cannot start, autostart is left off.
    """
    earlier = background.server_at(port)
    try:
        if earlier is None:
            listen(port).close()
        if earlier != "background":
            background.start(background.server_options(port, model), port)
    except DerevError as error:
        login_entry().remove()
        raise DerevError(f"{error} For now, autostart is off.") from error
    return earlier


def turn_off() -> bool:
    """Remove the login entry, and tell whether there was one."""
    entry = login_entry()
    try:
        was_on = entry.read() is not None
        entry.remove()
    except OSError as error:
        raise DerevError(f"Cannot remove {entry.path}: {error.strerror}") from error
    if was_on:
        # What comes next is often an update, and Windows cannot replace a running program.
        time.sleep(background.STOP_SECONDS)
    return was_on
