"""Score batches on a Dask cluster. Only this machine needs to see the files."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from derev_model.errors import DerevError
from derev_model.invocation import install_line
from derev_server.files.batches import ProductBatch
from derev_server.files.runner import BatchRunner, Done
from derev_server.files.tasks import ScoredBatch, detector_at
from derev_server.files.workers import in_flight

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 120


class Cluster(BatchRunner):
    """The scheduler keeps each batch until it is scored, so a lost worker's share is run again."""

    def __init__(self, address: str, model: Path | None) -> None:
        try:
            dask: Any = import_module("distributed")
        except ImportError as error:
            raise DerevError(f"--scheduler needs Dask: {install_line('cluster')}") from error
        super().__init__(model and model.resolve())
        self._info = detector_at(self.model).info
        try:
            self._client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise DerevError(f"No Dask scheduler answers at {address}.") from error

    def score(self, batches: Iterable[ProductBatch], report: bool) -> Iterator[ScoredBatch]:
        for scored in super().score(batches, report):
            if scored.model != self._info:
                raise DerevError("A worker has another version of the model than this machine.")
            yield scored

    def map(
        self, task: Callable[[ProductBatch], Done], batches: Iterable[ProductBatch]
    ) -> Iterator[Done]:
        pool = self._client.get_executor(pure=False)
        # A batch travels in the task itself on purpose: scattered data dies with its worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
            yield from in_flight(pool, task, batches, self._places)
        except DerevError:
            raise
        except Exception as error:  # Whatever a worker raises comes back as it was raised.
            cause = str(error).strip().split("\n")[0] or type(error).__name__
            raise DerevError(f"The cluster could not score the reviews: {cause}") from error

    def _places(self) -> int:
        """Two batches for each thread hide the network's delay, and workers may come and go."""
        return 2 * sum(self._client.nthreads().values())

    def close(self) -> None:
        self._client.close()
