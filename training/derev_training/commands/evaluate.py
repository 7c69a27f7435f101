"""`derev-train evaluate`."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from derev_model.errors import DerevError
from derev_training.commands import options as shared

if TYPE_CHECKING:
    from derev_training.data.corpus import FileOptions


@click.command()
@shared.files
@click.option("--model", metavar="DIR", type=shared.PATH, help="[default: the shipped model]")
@shared.reading
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def evaluate(
    files: tuple[Path, ...], model: Path | None, options: "FileOptions", as_json: bool
) -> None:
    """Measure a model, leaving out the rows that it was fitted on."""
    from derev_model.folder.reading import read_folder
    from derev_training.commands import console
    from derev_training.data.corpus import read_corpus
    from derev_training.evaluation import report

    say = partial(click.echo, err=as_json)
    folder = read_folder(model)
    corpus = report.unseen(read_corpus(files, options, say), folder, say)
    if not corpus.rows:
        raise DerevError("No rows are left to measure: the model was fitted on them all.")
    figures = report.evaluate(folder, corpus)
    if as_json:
        content = {heading: [f.model_dump() for f in listed] for heading, listed in figures.items()}
        click.echo(json.dumps(content, indent=1))
    else:
        console.show_report(figures)
