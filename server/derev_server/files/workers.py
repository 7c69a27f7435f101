"""Where batches are scored: in this process, or on this computer's other cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from derev_model.errors import DerevError
from derev_server.files.batches import (
    LARGEST_PRODUCT,
    PART_REVIEWS,
    Batch,
    ScoredBatch,
    score_batch,
)

if TYPE_CHECKING:
    from derev_model import Detector

# A worker takes about as long to start as this many reviews take to score.
ROWS_PER_WORKER = 2500


@cache
def detector_at(model: Path | None) -> "Detector":
    from derev_model import Detector

    return Detector.load(model)


def score_with(model: Path | None, batch: Batch) -> ScoredBatch:
    return score_batch(detector_at(model), batch)


class BatchRunner:
    """Scores in this process."""

    def __init__(self, detector: Callable[[], "Detector"]) -> None:
        self.detector = detector

    def expect(self, rows: int) -> None:
        """Hear how many rows have been read so far."""

    def score(self, batches: Iterable[Batch]) -> Iterator[ScoredBatch]:
        """The scores of every batch, in any order."""
        return (score_batch(self.detector(), batch) for batch in batches)

    def close(self) -> None:
        pass


class ProcessPool(BatchRunner):
    """Starts worker processes once a file proves large enough, while the rest of it is read."""

    def __init__(self, model: Path | None, jobs: int) -> None:
        super().__init__(partial(detector_at, model))
        self._model, self._jobs = model, jobs
        self._pool: Executor | None = None
        self._started = 0
        self._others = set(multiprocessing.active_children())

    def expect(self, rows: int) -> None:
        wanted = min(self._jobs, rows // ROWS_PER_WORKER)
        while wanted > 1 and self._started < wanted:
            if self._pool is None:
                from concurrent.futures import ProcessPoolExecutor

                spawn = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self._jobs, spawn, initializer=_follow_parent)
            self._pool.submit(_load, self._model)
            self._started += 1

    def score(self, batches: Iterable[Batch]) -> Iterator[ScoredBatch]:
        if self._pool is None:
            yield from super().score(batches)
            return
        try:
            yield from in_flight(self._pool, self._model, batches, lambda: self._started)
        except BrokenExecutor as error:
            raise DerevError(
                "A worker process was stopped, perhaps for lack of memory. Try fewer --jobs."
            ) from error

    def close(self) -> None:
        if self._pool is not None:
            # After an error or Ctrl+C nobody wants to wait for the batches under way.
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.terminate()
            self._pool.shutdown(cancel_futures=True)


def in_flight(
    pool: Executor, model: Path | None, batches: Iterable[Batch], workers: Callable[[], int]
) -> Iterator[ScoredBatch]:
    """Keep every worker busy, with no more reviews in memory than that takes."""
    pending: dict[Future[ScoredBatch], int] = {}

    def finished() -> Iterator[ScoredBatch]:
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            del pending[future]
            yield future.result()

    for batch in batches:
        places = workers()
        room = max(LARGEST_PRODUCT, places * PART_REVIEWS) - batch.size
        while pending and (len(pending) > places + 1 or sum(pending.values()) > room):
            yield from finished()
        pending[pool.submit(score_with, model, batch)] = batch.size
    while pending:
        yield from finished()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most processes that Windows can wait for.


def _load(model: Path | None) -> None:
    detector_at(model)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
