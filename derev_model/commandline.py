"""What `derev` and `derev-train` share."""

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
