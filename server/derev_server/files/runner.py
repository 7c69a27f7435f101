"""Where batches are worked on: in this process, until a file proves large enough for more."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from derev_server.files.batches import ProductBatch
from derev_server.files.tasks import ScoredBatch, score_batch

if TYPE_CHECKING:
    from derev_server.files.workers import Workers

Done = TypeVar("Done")

# A worker takes about as long to start as this many reviews take to score.
ROWS_PER_WORKER = 2500


class BatchRunner:
    def __init__(self, model: Path | None, jobs: int = 1) -> None:
        self.model = model
        self._jobs = jobs
        self._workers: Workers | None = None

    def expect(self, rows: int) -> None:
        """Hear how many rows have been read so far. Workers start while the rest are read."""
        wanted = min(self._jobs, rows // ROWS_PER_WORKER)
        if wanted > 1:
            from derev_server.files.workers import Workers

            self._workers = self._workers or Workers(self.model, self._jobs)
            self._workers.start(wanted)

    def map(
        self, task: Callable[[ProductBatch], Done], batches: Iterable[ProductBatch]
    ) -> Iterator[Done]:
        """The task's result for every batch, in any order."""
        return self._workers.map(task, batches) if self._workers else map(task, batches)

    def score(self, batches: Iterable[ProductBatch], report: bool) -> Iterator[ScoredBatch]:
        return self.map(partial(score_batch, self.model, report), batches)

    def close(self) -> None:
        if self._workers:
            self._workers.close()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most processes that Windows can wait for.
