"""Turning autostart on and off."""

import time
from pathlib import Path

from derev_model.errors import DerevError
from derev_server.autostart import background
from derev_server.autostart.entries import login_entry


def turn_on(port: int, model: Path | None) -> Path:
    """Write the login entry and return its path."""
    if model:
        from derev_model import Detector

        # At login nobody would see what is wrong with the folder.
        Detector.load(model)
    entry = login_entry()
    command = background.server_command(port, model)
    try:
        if entry.read() not in (None, entry.content(command)):
            turn_off()
        entry.add(command)
    except OSError as error:
        raise DerevError(f"Cannot write {entry.path}: {error.strerror}") from error
    return entry.path


def start_now(port: int, model: Path | None) -> bool:
    """Start the server unless one is running. If it cannot start, autostart is left off."""
    from derev_server.http.listener import listen

    if background.is_answering(port):
        return False
    try:
        listen(port).close()
        background.start(background.server_command(port, model), port)
    except DerevError as error:
        login_entry().remove()
        raise DerevError(f"{error} For now, autostart is off.") from error
    return True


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
