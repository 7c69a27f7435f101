"""What `derev score` does, from its arguments to its files."""

import csv
import io
import os
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from derev_model.commandline import printable
from derev_model.destination import check_destinations, draft_of
from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder
from derev_model.tables.formats import blamed_on, is_parquet
from derev_model.tables.reader import Options
from derev_server.files.columns import ADDED, REVIEWERS, SUMMARY, with_joined_reasons
from derev_server.files.intake import Source
from derev_server.files.progress import shown
from derev_server.files.run import REPORT, Run
from derev_server.files.runner import BatchRunner, usable_cores
from derev_server.files.writers import WRITERS, Output, writer_for
from derev_server.files.writers.text import text_rows

STANDARD_STREAM = Path("-")


@dataclass(frozen=True)
class Job:
    files: Sequence[Path]
    options: Options
    output: Path | None = None
    summary: Path | None = None
    reviewers: Path | None = None
    model: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None


def score_files(job: Job) -> None:
    piped = job.output == STANDARD_STREAM or (job.output is None and not sys.stdout.isatty())
    output = None if piped else job.output
    kind = _kind(output, [*WRITERS, REPORT]) if output else None
    for table in filter(None, (job.summary, job.reviewers)):
        _kind(table, list(WRITERS))
    outputs = list(filter(None, (output, job.summary, job.reviewers)))
    check_destinations(outputs, _identities(job.files))
    with scratch_folder() as folder:
        sources = [
            _source(path, name, folder / f"input-{at}")
            for at, (path, name) in enumerate(zip(job.files, _names(job.files), strict=True))
        ]
        paths = [source.path for source in sources]
        # Parquet columns are copied straight across, which keeps their types exactly.
        beside = paths if kind == ".parquet" and all(map(is_parquet, paths)) else []
        bar = sys.stderr.isatty() and not (piped and sys.stdout.isatty())
        with shown(bar) as progress, ExitStack() as drafts:
            run = Run(folder, sources, progress, piped or (kind in WRITERS and not beside))
            with closing(_runner(job)) as runner:
                run.score(job.options, runner, kind)

            def write(path: Path, table: Output) -> None:
                writer_for(path.suffix.lower())(table, drafts.enter_context(draft_of(path)))

            if output and kind:
                write_rows(run, kind, drafts.enter_context(draft_of(output)), beside)
            if job.summary:
                products = map(with_joined_reasons, run.summaries())
                write(job.summary, Output(list(SUMMARY), products, SUMMARY))
            if job.reviewers:
                reviewers = drafts.enter_context(closing(run.reviewers()))
                write(job.reviewers, Output(list(REVIEWERS), reviewers, REVIEWERS))
            if piped:
                drafts.close()
                _pipe(Output(run.header, run.rows(), ADDED))
        if not piped and sys.stdout.isatty():
            _show(run, hint=output is None)


def write_rows(run: Run, kind: str, path: Path, beside: Sequence[Path] = ()) -> None:
    """Write the scored rows, or the report on them, in the format that the suffix `kind` names."""
    if kind == REPORT:
        from derev_server.files.report.page import render

        with path.open("w", encoding="utf-8") as file:
            file.writelines(render(run))
    else:
        writer_for(kind)(Output(run.header, run.rows(), ADDED, beside), path)


def _kind(path: Path, suffixes: Sequence[str]) -> str:
    if path.suffix.lower() not in suffixes:
        raise DerevError(f"Cannot write {path}: its name must end in {', '.join(suffixes)}.")
    return path.suffix.lower()


def _identities(files: Sequence[Path]) -> list[os.stat_result]:
    identities = []
    for path in files:
        if path == STANDARD_STREAM:
            with suppress(OSError):
                identities.append(os.fstat(sys.stdin.fileno()))
        else:
            with blamed_on(str(path)):
                identities.append(path.stat())
    return identities


def _source(path: Path, name: str, copy: Path) -> Source:
    """The readers go back and forth in a file, so a pipe is copied to one."""
    with blamed_on(name):
        if path != STANDARD_STREAM and path.is_dir():
            raise DerevError("this is a folder. Name the files in it.")
        stream = sys.stdin.buffer
        if path != STANDARD_STREAM:
            stream = path.open("rb")
            if path.is_file():
                stream.close()
                return Source(path, name)
        with stream, copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
    return Source(copy, name)


def _names(files: Sequence[Path]) -> list[str]:
    """Names go into outputs that are passed on, so folders are left out unless two files clash."""
    uses = Counter(path.name for path in files)
    names = [path.name if path.name and uses[path.name] == 1 else str(path) for path in files]
    # A file's name need not be valid Unicode.
    valid = (name.encode("utf-8", "surrogateescape").decode("utf-8", "replace") for name in names)
    return ["standard input" if name == str(STANDARD_STREAM) else name for name in valid]


def _runner(job: Job) -> BatchRunner:
    if job.scheduler:
        from derev_server.files.cluster import Cluster

        return Cluster(job.scheduler, job.model)
    return BatchRunner(job.model, job.jobs or usable_cores())


def _pipe(output: Output) -> None:
    """UTF-8 whatever the locale, with no byte-order mark or apostrophe to trip the next program."""
    rows = text_rows(output)
    if sys.stdout.isatty():
        rows = (list(map(printable, row)) for row in rows)
    text = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    csv.writer(text).writerows(rows)
    text.detach()


def _show(run: Run, hint: bool) -> None:
    from rich.console import Console

    from derev_server.files.terminal import show_summary

    console = Console(highlight=False)
    show_summary(run, console)
    if hint:
        console.print("Add -o report.html to read the flagged reviews, or -o scored.csv for all.")
