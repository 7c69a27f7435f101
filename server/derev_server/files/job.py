"""What `derev score` does, from its arguments to its files."""

import io
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from derev_model.destination import check_destinations, draft_of
from derev_model.errors import DerevError
from derev_model.tables.formats import blamed_on, is_parquet
from derev_model.tables.reader import Options
from derev_server.files.columns import ADDED, SUMMARY, with_joined_reasons
from derev_server.files.intake import Source
from derev_server.files.progress import shown
from derev_server.files.run import Run, started
from derev_server.files.workers import BatchRunner, ProcessPool, usable_cores
from derev_server.files.writers import WRITERS, Output, writer_for
from derev_server.files.writers.text import write_delimited

STANDARD_STREAM = Path("-")
_REPORT = ".html"


@dataclass(frozen=True)
class Job:
    files: Sequence[Path]
    options: Options
    output: Path | None = None
    summary: Path | None = None
    model: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None


def score_files(job: Job) -> None:
    piped = job.output == STANDARD_STREAM or (job.output is None and not sys.stdout.isatty())
    output = None if piped else job.output
    kind = output and _kind(output, [*WRITERS, _REPORT])
    summary_kind = job.summary and _kind(job.summary, list(WRITERS))
    check_destinations([path for path in (output, job.summary) if path], _identities(job.files))
    with ExitStack() as stack:
        sources = [
            _source(*named, stack) for named in zip(job.files, _names(job.files), strict=True)
        ]
        paths = [source.path for source in sources]
        # Parquet columns are copied straight across, which keeps their types exactly.
        beside = paths if kind == ".parquet" and all(map(is_parquet, paths)) else []
        bar = sys.stderr.isatty() and not (piped and sys.stdout.isatty())
        with shown(bar) as progress, ExitStack() as drafts:
            keep_rows = piped or (kind in WRITERS and not beside)
            run = stack.enter_context(started(sources, progress, keep_rows))
            with closing(_runner(job)) as runner:
                run.read(job.options, runner)
                header = [*run.intake.header, *ADDED]
                if kind == ".xlsx":
                    _check_worksheet(run.intake.count, len(header))
                run.score(runner, report=kind == _REPORT)
            rows = Output(header, run.rows(), ADDED, beside)
            if output and kind:
                draft = drafts.enter_context(draft_of(output))
                _write_report(run, draft) if kind == _REPORT else writer_for(kind)(rows, draft)
            if job.summary and summary_kind:
                if summary_kind == ".xlsx":
                    _check_worksheet(run.totals["products"], len(SUMMARY))
                products = Output(list(SUMMARY), map(with_joined_reasons, run.summaries()), SUMMARY)
                writer_for(summary_kind)(products, drafts.enter_context(draft_of(job.summary)))
            if piped:
                drafts.close()
                _pipe(rows)
        if not piped and sys.stdout.isatty():
            _show(run, hint=output is None)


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


def _source(path: Path, name: str, stack: ExitStack) -> Source:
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
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="derev-")), "input")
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
    return ProcessPool(job.model, job.jobs or usable_cores())


def _check_worksheet(rows: int, columns: int) -> None:
    from derev_server.files.writers.workbook import check_size

    check_size(rows, columns)


def _write_report(run: Run, path: Path) -> None:
    from derev_server.files.report.page import render

    with path.open("w", encoding="utf-8") as file:
        file.writelines(render(run))


def _pipe(rows: Output) -> None:
    """UTF-8 whatever the locale, and with no byte-order mark to trip the next program."""
    text = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    write_delimited(rows, text, ",")
    text.detach()


def _show(run: Run, hint: bool) -> None:
    from rich.console import Console

    from derev_server.files.terminal import show_summary

    console = Console(highlight=False)
    show_summary(run, console)
    if hint:
        console.print("Add -o report.html to read the flagged reviews, or -o scored.csv for all.")
