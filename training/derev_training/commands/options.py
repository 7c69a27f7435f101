"""Options that several commands have."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from derev_model.commandline import reading_options

PATH = click.Path(path_type=Path)

files = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
out = click.option("--out", metavar="DIR", required=True, type=PATH, help="The folder to write.")
base = click.option(
    "--base",
    metavar="DIR",
    type=PATH,
    help="The model that supplies the other parts.  [default: --out's, else the shipped one]",
)
language = click.option(
    "--language",
    metavar="CODE",
    callback=lambda _context, _option, tag: tag and tag.replace("_", "-").split("-")[0].lower(),
    help="Train for this language, such as de.  [default: that of most reviews]",
)
seed = click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), show_default=True)


def reading(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options on how to read the files, and passes them on as one: `options`."""

    @reading_options
    @click.option("--label", metavar="COLUMN", help="The column of known labels.  [default: fake]")
    @click.option("--fake-value", metavar="VALUE", help="The label that means fake.  [default: 1]")
    @wraps(command)
    def with_options(
        columns: tuple[str, ...],
        label: str | None,
        fake_value: str | None,
        day_first: bool | None,
        encoding: str | None,
        **others: object,
    ) -> None:
        from derev_model.tables import named_columns
        from derev_training.data.corpus import FileOptions

        options = FileOptions(named_columns(columns), day_first, encoding, label, fake_value)
        command(options=options, **others)

    return with_options
