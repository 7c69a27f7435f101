"""Temporary files and folders that outlive neither an error nor, for long, a killed process.

Each has a lock file beside it, which its process holds. The system lets go of the lock however the
process ends, so a lock that can be taken marks what was abandoned.
"""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_PREFIX, _RANDOM_BYTES, _LOCK = ".derev-", 8, ".lock"


@contextmanager
def scratch_path(folder: Path) -> Iterator[Path]:
    """A free, hidden name. Whatever has that name at the end of the block is removed."""
    path = folder / f"{_PREFIX}{os.urandom(_RANDOM_BYTES).hex()}"
    with ExitStack() as stack:
        stack.callback(_remove, path.with_suffix(_LOCK))
        lock = stack.enter_context(path.with_suffix(_LOCK).open("xb"))
        with suppress(OSError):  # Some network folders have no locks. Nothing is swept there.
            _hold(lock)
        stack.callback(_remove, path)
        # A server's threads are not unwound when it stops.
        stack.callback(atexit.unregister, atexit.register(lambda: stack.close()))
        yield path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, in the system's temporary one, that only this user can read."""
    with scratch_path(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(0o700)
        yield folder


def sweep(folder: Path) -> None:
    """Remove what killed processes left in a folder, and nothing that is in use."""
    for lock in folder.glob(_PREFIX + "[0-9a-f]" * 2 * _RANDOM_BYTES + _LOCK):
        with suppress(OSError), lock.open("r+b") as file:
            _hold(file)
            _remove(lock.with_suffix(""))
            file.close()
            lock.unlink()


def sweep_temporary_folder() -> None:
    with suppress(OSError):
        sweep(Path(tempfile.gettempdir()))


def _hold(lock: BinaryIO) -> None:
    """Raises OSError if the lock is held already."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
