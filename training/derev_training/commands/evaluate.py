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
    from derev_training.folder.figure import Report

#: What --model calls the shipped model, unless a folder has that name.
_SHIPPED = Path("default")


@click.command()
@shared.files
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="DIR",
    type=shared.PATH,
    help="A model folder, or `default` for the shipped model. Give two to compare them.",
)
@shared.reading
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def evaluate(
    files: tuple[Path, ...], models: tuple[Path, ...], options: "FileOptions", as_json: bool
) -> None:
    """Measure a model or compare two, each part on the rows that it was not trained on."""
    from derev_model.folder.reading import read_folder
    from derev_training.commands import console
    from derev_training.data.corpus import read_corpus
    from derev_training.evaluation import report

    if len(models) > 2:
        raise click.UsageError("Give --model once, or twice to compare two models.")
    say = partial(click.echo, err=as_json)
    paths = [None if path == _SHIPPED and not path.is_dir() else path for path in models]
    folders = [read_folder(path) for path in paths or [None]]
    found = report.evaluate(folders, read_corpus(files, options, say), say)
    if not found.reports[0]:
        raise DerevError("No rows are left to measure: the model was trained on them all.")
    if len(folders) == 1 and as_json:
        click.echo(json.dumps(_plain(found.reports[0]), indent=1))
    elif len(folders) == 1:
        console.show_report(found.reports[0])
    elif as_json:
        named = zip(
            ("first", "second", "difference"), [*found.reports, found.differences], strict=True
        )
        click.echo(json.dumps({name: _plain(figures) for name, figures in named}, indent=1))
    else:
        console.show_comparison(list(map(str, models)), found.reports, found.differences)


def _plain(report: "Report") -> dict[str, list[dict[str, object]]]:
    return {heading: [one.model_dump() for one in figures] for heading, figures in report.items()}
