"""Processes that work on batches with this computer's other cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager
from pathlib import Path

from derev_model.errors import DerevError
from derev_server.files.batches import LARGEST_PRODUCT, PART_REVIEWS, ProductBatch
from derev_server.files.runner import Done
from derev_server.files.tasks import detector_at
from derev_server.garbage import collect_seldom


class Workers:
    def __init__(self, model: Path | None, most: int) -> None:
        self._model = model
        self._started = 0
        self._others = set(multiprocessing.active_children())
        spawn = multiprocessing.get_context("spawn")
        with _hangup_blocked():
            self._pool = ProcessPoolExecutor(most, spawn, initializer=_follow_parent)

    def start(self, wanted: int) -> None:
        while self._started < wanted:
            self._pool.submit(_load, self._model)
            self._started += 1

    def map(
        self, task: Callable[[ProductBatch], Done], batches: Iterable[ProductBatch]
    ) -> Iterator[Done]:
        try:
            yield from in_flight(self._pool, task, batches, lambda: self._started)
        except BrokenExecutor as error:
            raise DerevError(
                "A worker process was stopped, perhaps for lack of memory. Try fewer --jobs."
            ) from error

    def close(self) -> None:
        # After an error or Ctrl+C nobody wants to wait for the batches under way.
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.terminate()
        self._pool.shutdown(cancel_futures=True)


def in_flight(
    pool: Executor,
    task: Callable[[ProductBatch], Done],
    batches: Iterable[ProductBatch],
    workers: Callable[[], int],
) -> Iterator[Done]:
    """Keep every worker busy, with no more reviews in memory than that takes."""
    pending: dict[Future[Done], int] = {}

    def finished() -> Iterator[Done]:
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            del pending[future]
            yield future.result()

    for batch in batches:
        places = workers()
        room = max(LARGEST_PRODUCT, places * PART_REVIEWS) - batch.size
        while pending and (len(pending) > places + 1 or sum(pending.values()) > room):
            yield from finished()
        pending[pool.submit(task, batch)] = batch.size
    while pending:
        yield from finished()


@contextmanager
def _hangup_blocked() -> Iterator[None]:
    """A pool starts a process that tracks its locks, which must outlast a closed terminal."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _load(model: Path | None) -> None:
    collect_seldom()
    detector_at(model)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
