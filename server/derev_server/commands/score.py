"""`derev score`."""

import errno
import os
import sys
from pathlib import Path

import click

from derev_model.commandline import reading_options
from derev_model.errors import DerevError
from derev_server.commands.serve import model_option
from derev_server.garbage import collect_seldom

_FILE = click.Path(path_type=Path, allow_dash=True, readable=False)


@click.command()
@click.argument("files", nargs=-1, type=_FILE, metavar="FILE...")
@click.option(
    "-o",
    "--output",
    type=_FILE,
    metavar="FILE",
    help="Write every row with its verdict to a .csv, .tsv, .json, .jsonl, .parquet or .xlsx "
    "file, or a report to an .html file.",
)
@click.option(
    "--summary", type=_FILE, metavar="FILE", help="Also write a row for each product, worst first."
)
@click.option(
    "--reviewers",
    type=_FILE,
    metavar="FILE",
    help="Also write a row for each reviewer who appears under several products.",
)
@reading_options
@click.option("--group-by", metavar="COLUMN", help="The column that tells products apart.")
@model_option
@click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Cores to use.  [default: all]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Score on this Dask scheduler's workers.")
def score(
    files: tuple[Path, ...],
    output: Path | None,
    summary: Path | None,
    reviewers: Path | None,
    columns: tuple[str, ...],
    group_by: str | None,
    day_first: bool | None,
    encoding: str | None,
    model: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Score files of reviews.

    FILE is CSV, TSV, JSON, JSON Lines, xlsx or Parquet, gzipped or not; - is standard input.
    Without -o, a terminal shows a summary by product, and a pipe gets every row as CSV.
    """
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name a file of reviews, or pipe one in.")
    # Each process keeps to one core, and numpy would start a thread for every core in each.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # DeRev uses no plugin, and pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    collect_seldom()

    from derev_model.tables import Options, named_columns
    from derev_server.files.job import STANDARD_STREAM, Job, score_files

    try:
        named = named_columns(columns) | ({} if group_by is None else {"product_id": group_by})
        options = Options(named, day_first, encoding)
        inputs = files or [STANDARD_STREAM]
        score_files(Job(inputs, options, output, summary, reviewers, model, jobs, scheduler))
    except OSError as error:
        if error.errno == errno.EPIPE:  # click ends quietly when the reader has gone.
            raise
        raise DerevError(f"Cannot write the output or a temporary file: {error}") from error
