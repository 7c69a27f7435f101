"""What `derev` and `derev-train` share."""

from collections.abc import Callable
from typing import Any

import click

from derev_model.errors import DerevError


class Commands(click.Group):
    """A group that shows a DerevError as one line and exits with status 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DerevError as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from error


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options on how to read a file: `columns`, `day_first` and `encoding`."""
    columns = click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=COLUMN",
        help="Say which column holds a field, as in text=Body. FIELD= leaves the field unread.",
    )
    order = click.option(
        "--day-first/--month-first", default=None, help="How to read a date like 01/02/2024."
    )
    encoding = click.option(
        "--encoding", metavar="NAME", help="The text encoding, if it is misjudged."
    )
    return columns(order(encoding(command)))
