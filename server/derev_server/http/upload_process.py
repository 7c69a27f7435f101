"""The process that scores one dropped file. Its task comes on standard input."""

import os
import pickle
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.tables import Options
from derev_server.files.intake import Source


@dataclass(frozen=True)
class Task:
    """`kind` is the suffix of the format wanted. All that the process writes goes in `folder`."""

    source: Source
    options: Options
    kind: str
    model: Path | None
    folder: Path

    @property
    def output(self) -> Path:
        return self.folder / "output"

    @property
    def error(self) -> Path:
        """Holds the pickled DerevError of a file that could not be scored."""
        return self.folder / "error"


def main() -> None:
    from derev_server.files.job import write_rows
    from derev_server.files.progress import Progress
    from derev_server.files.run import REPORT, Run
    from derev_server.files.runner import BatchRunner

    task: Task = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    try:
        run = Run(task.folder, [task.source], Progress(), keep_rows=task.kind != REPORT)
        run.score(task.options, BatchRunner(task.model), task.kind)
        write_rows(run, task.kind, task.output)
    except DerevError as error:
        # A library's part of the message may name the copy, which means nothing to the user.
        error.args = (str(error).replace(str(task.source.path), task.source.name),)
        task.error.write_bytes(pickle.dumps(error))


def _exit_with_server() -> None:
    """The server keeps the pipe open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
