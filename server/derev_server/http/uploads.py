"""Scores a dropped file in a process of its own, under a cap on memory and time.

A small file can unpack to a huge one, and a thread could be neither capped nor stopped.
"""

import os
import pickle
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from derev_model.scratch import scratch_folder
from derev_model.tables import Options
from derev_server.files.intake import Source
from derev_server.http import limits
from derev_server.http.errors import Refusal, file_too_large, use_the_command
from derev_server.http.upload_process import Task

_POLL_SECONDS = 0.02
_SUFFIXES = re.compile(r"(?:\.[A-Za-z0-9]{1,10}){0,2}\Z")
_admitted = threading.Semaphore(limits.MAX_UPLOADS)
_running = threading.Semaphore(limits.UPLOADS_AT_ONCE)


def score_upload(
    body: bytes,
    name: str,
    options: Options,
    kind: str,
    model: Path | None,
    has_left: Callable[[], bool],
) -> bytes:
    """The output in the format `kind`. A file that cannot be read raises its DerevError."""
    with _turn(has_left), scratch_folder() as folder:
        # The table readers need a path. Of the sender's name only the suffixes go into it.
        suffixes = _SUFFIXES.search(name)
        path = folder / f"reviews{suffixes[0] if suffixes else ''}"
        path.write_bytes(body)
        task = Task(Source(path, name), options, kind, model, folder)
        _supervise(task, has_left)
        if task.error.exists():
            raise pickle.loads(task.error.read_bytes())
        return task.output.read_bytes()


@contextmanager
def _turn(has_left: Callable[[], bool]) -> Iterator[None]:
    if not _admitted.acquire(blocking=False):
        message = f"{limits.MAX_UPLOADS} files are being scored already. Try again shortly."
        raise Refusal(429, "too_many_files", message)
    try:
        while not _running.acquire(timeout=_POLL_SECONDS):
            _stop_if(has_left)
        try:
            yield
        finally:
            _running.release()
    finally:
        _admitted.release()


def _supervise(task: Task, has_left: Callable[[], bool]) -> None:
    settings = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(task.folder))
    with psutil.Popen(
        # -P keeps the folder that the server was started in off the import path.
        [sys.executable, "-P", "-m", Task.__module__],
        stdin=subprocess.PIPE,
        # A crash's message may quote a review, and the server logs none.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings | {"OPENBLAS_NUM_THREADS": "1"},
    ) as process:
        try:
            assert process.stdin is not None
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            while process.poll() is None:
                _stop_if(has_left)
                memory, seconds = _usage(process)
                if memory > limits.MAX_UPLOAD_MEMORY_BYTES:
                    raise _over(task, f"{limits.MAX_UPLOAD_MEMORY_BYTES // 2**20:,} MB of memory")
                if seconds > limits.MAX_UPLOAD_SECONDS:
                    raise _over(task, f"{limits.MAX_UPLOAD_SECONDS} seconds")
                time.sleep(_POLL_SECONDS)
        finally:
            with suppress(psutil.Error):
                for member in _family(process):
                    member.kill()
    if process.returncode:
        message = f"Scoring {task.source.name} failed. {use_the_command('To see why')}"
        raise Refusal(500, "internal_error", message)


def _family(process: psutil.Process) -> list[psutil.Process]:
    """In a virtual environment on Windows, python.exe only starts the real one."""
    return [*(process.children() if sys.platform == "win32" else ()), process]


def _usage(process: psutil.Process) -> tuple[int, float]:
    """Bytes of memory, and seconds of processor time, which other programs cannot stretch."""
    with suppress(psutil.Error):
        family = _family(process)
        memory = sum(member.memory_info().rss for member in family)
        return memory, sum(sum(member.cpu_times()[:2]) for member in family)
    return 0, 0


def _stop_if(has_left: Callable[[], bool]) -> None:
    if has_left():
        raise Refusal(400, "client_left", "The connection was closed before the file was scored.")


def _over(task: Task, limit: str) -> Refusal:
    return file_too_large(f"{task.source.name}: scoring it takes over the limit of {limit}.")
